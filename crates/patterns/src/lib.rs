//! XML Schema regular expressions, matched against a whole value in time linear in its length.

mod classes;
mod dfa;
mod lookahead;
mod translate;
#[cfg(target_arch = "wasm32")]
mod wasm;

use dfa::DfaMatcher;
use lookahead::LookaheadMatcher;

const MAX_SOURCE_LENGTH: usize = 100_000;
/// Each may be hundreds of ranges, which are worked out before the size of the automaton is known.
const MAX_CLASSES: usize = 2_000;
/// Bytes of automaton. A counted repeat is laid out in full, at about 20 kB for each `\p{L}`.
const MAX_NFA_BYTES: usize = 24 << 20;
const TOO_LARGE: &str =
    "it is too large. Write * or + for a long counted repeat, and limit the length with maxLength";

pub struct Pattern(Matcher);

enum Matcher {
    Dfa(Box<DfaMatcher>),
    Lookahead(LookaheadMatcher),
}

impl Pattern {
    /// The error says what is wrong, as a clause with no full stop.
    pub fn new(source: &str) -> Result<Self, String> {
        let classes = ["[", r"\p", r"\P", r"\w", r"\W", r"\i", r"\I", r"\c", r"\C"]
            .map(|it| source.matches(it).count());
        if source.len() > MAX_SOURCE_LENGTH || classes.iter().sum::<usize>() > MAX_CLASSES {
            return Err("it is too long. To list the allowed values, use enum".to_owned());
        }
        let tree = regex_syntax::parse(&translate::translate(source)?).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        })?;
        // `translate` makes a capture group of each look-ahead, and of nothing else.
        Ok(Self(match tree.properties().explicit_captures_len() {
            0 => Matcher::Dfa(Box::new(DfaMatcher::new(&tree)?)),
            _ => Matcher::Lookahead(LookaheadMatcher::new(tree)?),
        }))
    }

    /// Whether all of the value matches. Bytes that are not UTF-8 never do.
    #[inline]
    pub fn matches(&mut self, value: &[u8]) -> bool {
        match &mut self.0 {
            Matcher::Dfa(matcher) => matcher.matches(value),
            Matcher::Lookahead(matcher) => matcher.matches(value),
        }
    }

    /// The positions of the values that do not match.
    pub fn mismatches<'a>(&mut self, values: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = u32> {
        values.zip(0..).filter_map(|(value, position)| (!self.matches(value)).then_some(position))
    }
}
