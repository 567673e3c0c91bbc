//! Matches a pattern with look-ahead in time linear in the value's length.
//!
//! The pattern and each of its look-aheads get an NFA, and all are simulated from the end of the value to its start.
//! At each position, an NFA's live states are those from which it reaches a match. A look-ahead matches there if its
//! start state is live. Inner ones run first, so that the enclosing NFA can use their result as an edge condition.

use crate::{MAX_NFA_BYTES, TOO_LARGE};
use regex_automata::nfa::thompson::{self, NFA, State};
use regex_automata::util::look::{Look, LookMatcher};
use regex_automata::util::primitives::StateID;
use regex_syntax::hir::{Capture, Hir, HirKind, Repetition};
use std::ops::RangeInclusive;

/// The start of the group name by which `translate` marks a negative look-ahead.
pub const NEGATIVE_PREFIX: &str = "not";
const MAX_LOOKAHEADS: usize = 100;

pub struct LookaheadMatcher {
    /// The look-aheads, inner before outer, and last the pattern itself.
    automata: Vec<Automaton>,
    /// For each of `automata`, whether its assertion holds at the current position.
    results: Vec<bool>,
}

#[derive(Clone, Copy)]
enum Condition {
    Always,
    Anchor(Look),
    /// An index into `results`.
    Lookahead(usize),
}

/// A state's incoming edges, each with its source state.
#[derive(Clone, Default)]
struct Predecessors {
    by_byte: Vec<(RangeInclusive<u8>, usize)>,
    by_epsilon: Vec<(Condition, usize)>,
}

struct Automaton {
    is_negative: bool,
    predecessors: Vec<Predecessors>,
    start: usize,
    match_states: Vec<usize>,
    /// The live states, as a list and by state.
    live: Vec<usize>,
    is_live: Vec<bool>,
    pending: Vec<usize>,
}

impl LookaheadMatcher {
    pub fn new(tree: Hir) -> Result<Self, String> {
        if tree.properties().explicit_captures_len() > MAX_LOOKAHEADS {
            return Err(format!("it has more than {MAX_LOOKAHEADS} look-aheads"));
        }
        let mut trees = Vec::new();
        let outer = extract_lookaheads(tree, &mut trees);
        trees.push((outer, false));
        let (mut automata, mut remaining_bytes) = (Vec::new(), MAX_NFA_BYTES);
        for (tree, is_negative) in trees {
            let config = thompson::Config::new().nfa_size_limit(Some(remaining_bytes));
            let nfa =
                thompson::Compiler::new().configure(config).build_from_hir(&tree).map_err(|_| TOO_LARGE)?;
            remaining_bytes = remaining_bytes.saturating_sub(nfa.memory_usage());
            automata.push(Automaton::new(&nfa, is_negative));
        }
        Ok(Self { results: vec![false; automata.len()], automata })
    }

    pub fn matches(&mut self, value: &[u8]) -> bool {
        let outer = self.automata.len() - 1;
        for position in (0..=value.len()).rev() {
            for (index, automaton) in self.automata.iter_mut().enumerate() {
                // A look-ahead may end anywhere, but the pattern only at the end of the value.
                let may_end = index != outer || position == value.len();
                self.results[index] = automaton.step_back(value, position, may_end, &self.results);
            }
        }
        self.results[outer]
    }
}

/// Moves each look-ahead of `tree` to `lookaheads`, and leaves an empty group whose index is its own plus one.
fn extract_lookaheads(tree: Hir, lookaheads: &mut Vec<(Hir, bool)>) -> Hir {
    if tree.properties().explicit_captures_len() == 0 {
        return tree;
    }
    let mut extract = |tree| extract_lookaheads(tree, lookaheads);
    match tree.into_kind() {
        HirKind::Concat(parts) => Hir::concat(parts.into_iter().map(extract).collect()),
        HirKind::Alternation(branches) => Hir::alternation(branches.into_iter().map(extract).collect()),
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: Box::new(extract(*repetition.sub)), ..repetition })
        }
        HirKind::Capture(Capture { name, sub, .. }) => {
            let body = extract(*sub);
            lookaheads.push((body, name.is_some_and(|name| name.starts_with(NEGATIVE_PREFIX))));
            Hir::capture(Capture { index: lookaheads.len() as u32, name: None, sub: Box::new(Hir::empty()) })
        }
        _ => unreachable!("a leaf has no capture groups"),
    }
}

impl Automaton {
    fn new(nfa: &NFA, is_negative: bool) -> Self {
        let mut predecessors = vec![Predecessors::default(); nfa.states().len()];
        let mut match_states = Vec::new();
        for (source, state) in nfa.states().iter().enumerate() {
            let (transitions, targets, condition): (&[_], &[StateID], _) = match state {
                State::ByteRange { trans } => (std::slice::from_ref(trans), &[], Condition::Always),
                State::Sparse(sparse) => (&sparse.transitions, &[], Condition::Always),
                State::Union { alternates } => (&[], alternates, Condition::Always),
                State::BinaryUnion { alt1, alt2 } => (&[], &[*alt1, *alt2], Condition::Always),
                State::Look { look, next } => (&[], &[*next], Condition::Anchor(*look)),
                // Group 0 is the whole match.
                State::Capture { next, group_index, .. } => (
                    &[],
                    &[*next],
                    group_index.as_usize().checked_sub(1).map_or(Condition::Always, Condition::Lookahead),
                ),
                State::Match { .. } => {
                    match_states.push(source);
                    continue;
                }
                State::Fail => continue,
                State::Dense(_) => unreachable!("the Thompson compiler emits no dense states"),
            };
            for transition in transitions {
                predecessors[transition.next].by_byte.push((transition.start..=transition.end, source));
            }
            for &target in targets {
                predecessors[target].by_epsilon.push((condition, source));
            }
        }
        Self {
            is_negative,
            is_live: vec![false; predecessors.len()],
            predecessors,
            start: nfa.start_anchored().as_usize(),
            match_states,
            live: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// Derives the live states at `position` from those after it. Returns whether the assertion holds there.
    fn step_back(&mut self, value: &[u8], position: usize, may_end: bool, results: &[bool]) -> bool {
        for state in self.live.drain(..) {
            self.is_live[state] = false;
            if let Some(byte) = value.get(position) {
                let edges = self.predecessors[state].by_byte.iter();
                self.pending.extend(edges.filter(|edge| edge.0.contains(byte)).map(|edge| edge.1));
            }
        }
        if may_end {
            self.pending.extend(&self.match_states);
        }
        let is_satisfied = |condition| match condition {
            Condition::Always => true,
            Condition::Anchor(look) => LookMatcher::new().matches(look, value, position),
            Condition::Lookahead(index) => results[index],
        };
        while let Some(state) = self.pending.pop() {
            if !std::mem::replace(&mut self.is_live[state], true) {
                self.live.push(state);
                let edges = self.predecessors[state].by_epsilon.iter();
                self.pending.extend(edges.filter(|edge| is_satisfied(edge.0)).map(|edge| edge.1));
            }
        }
        self.is_live[self.start] != self.is_negative
    }
}
