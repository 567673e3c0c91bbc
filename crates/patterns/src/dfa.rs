//! Matches a pattern without look-ahead by a lazy DFA.

use crate::{MAX_NFA_BYTES, TOO_LARGE};
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::Hir;

const CACHE_INVARIANT: &str = "the automaton has no limit on clearing its cache";

pub struct DfaMatcher {
    automaton: DFA,
    cache: Cache,
    /// The start state, and how often the cache had been cleared when it was made: clearing voids it.
    start: Option<(LazyStateID, usize)>,
}

impl DfaMatcher {
    pub fn new(tree: &Hir) -> Result<Self, String> {
        let limits =
            thompson::Config::new().which_captures(WhichCaptures::None).nfa_size_limit(Some(MAX_NFA_BYTES));
        let states =
            thompson::Compiler::new().configure(limits).build_from_hir(tree).map_err(|_| TOO_LARGE)?;
        // `All`, so that `a|ab` does not stop at `a`.
        let whole = DFA::config().match_kind(MatchKind::All).skip_cache_capacity_check(true);
        let automaton = DFA::builder().configure(whole).build_from_nfa(states).map_err(|_| TOO_LARGE)?;
        Ok(Self { cache: automaton.create_cache(), automaton, start: None })
    }

    /// Whether all of the value matches. Bytes that are not UTF-8 never do.
    #[inline]
    pub fn matches(&mut self, value: &[u8]) -> bool {
        let mut state = match self.start {
            Some((state, clears)) if clears == self.cache.clear_count() => state,
            _ => self.restart(),
        };
        for &byte in value {
            state = self.automaton.next_state(&mut self.cache, state, byte).expect(CACHE_INVARIANT);
        }
        self.automaton.next_eoi_state(&mut self.cache, state).expect(CACHE_INVARIANT).is_match()
    }

    #[cold]
    fn restart(&mut self) -> LazyStateID {
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let state = self.automaton.start_state(&mut self.cache, &anchored).expect(CACHE_INVARIANT);
        self.start = Some((state, self.cache.clear_count()));
        state
    }
}
