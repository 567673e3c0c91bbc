//! Words for true and false.

use super::word_map::WordMap;
use super::{Column, ParseError, trim};
use crate::core::batch::{Span, Text, build_mask};
use crate::core::report::codes::values::NOT_A_BOOLEAN;
use crate::values::TypeSpec;
use std::sync::LazyLock;

const STANDARD: [[&str; 4]; 2] = [["true", "True", "TRUE", "1"], ["false", "False", "FALSE", "0"]];

/// Unambiguous pairs: a column of them is inferred to be boolean. The first `SPREADSHEET_PAIR_COUNT` are what
/// programs and spreadsheets write, and need not both occur.
#[rustfmt::skip]
pub const PAIRS: [[&str; 2]; 29] = [
    ["true", "false"], ["wahr", "falsch"], ["vrai", "faux"], ["verdadero", "falso"], ["verdadeiro", "falso"],
    ["vero", "falso"], ["waar", "onwaar"], ["yes", "no"], ["ja", "nein"], ["ja", "nee"], ["ja", "nej"], ["oui", "non"],
    ["sí", "no"], ["sim", "não"], ["sant", "falskt"], ["sand", "falsk"], ["sann", "usann"], ["tosi", "epätosi"],
    ["prawda", "fałsz"], ["pravda", "nepravda"], ["igaz", "hamis"], ["doğru", "yanlış"], ["истина", "ложь"], ["ja", "nei"],
    ["tak", "nie"], ["ano", "ne"], ["igen", "nem"], ["evet", "hayır"], ["да", "нет"],
];
pub const SPREADSHEET_PAIR_COUNT: usize = 5;

/// Pairs that are read only where the field says that it is boolean.
const SHORT_PAIRS: [[&str; 2]; 10] = [
    ["1", "0"],
    ["y", "n"],
    ["t", "f"],
    ["j", "n"],
    ["on", "off"],
    ["si", "no"],
    ["sì", "no"],
    ["kyllä", "ei"],
    ["是", "否"],
    ["はい", "いいえ"],
];

const MAX_WORD_LENGTH: usize = "истина".len();

/// A word's value, and a bit for each of `PAIRS` that holds it.
#[derive(Debug, Clone, Copy)]
pub struct BooleanWord {
    pub value: bool,
    pub pairs: u32,
}

static KNOWN_WORDS: LazyLock<WordMap<BooleanWord>> = LazyLock::new(|| {
    let words = PAIRS.iter().chain(&SHORT_PAIRS).flat_map(|pair| [(pair[0], true), (pair[1], false)]);
    WordMap::new(words.flat_map(|(word, value)| {
        let pairs = PAIRS.iter().rev().fold(0, |bits, pair| bits << 1 | u32::from(pair.contains(&word)));
        get_case_variants(word).map(|variant| (variant, BooleanWord { value, pairs }))
    }))
});

/// A lower-case word in lower, title and upper case.
pub fn get_case_variants(word: &str) -> [String; 3] {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    [word.to_owned(), first.to_uppercase() + rest, word.to_uppercase()]
}

/// Looks up a known word in lower, title or upper case, without padding.
#[inline]
pub fn find_exact_word(text: &Text, cell: Span) -> Option<BooleanWord> {
    KNOWN_WORDS.find(text, cell)
}

pub fn find_word(cell: &[u8]) -> Option<BooleanWord> {
    let word = Some(trim(cell)).filter(|word| word.len() <= MAX_WORD_LENGTH)?;
    KNOWN_WORDS.find_bytes(word).or_else(|| KNOWN_WORDS.find_bytes(&word.to_ascii_lowercase()))
}

#[derive(Debug, Clone)]
pub struct Reader {
    /// The field's own words, or the standard's.
    given: Option<WordMap<bool>>,
    is_strict: bool,
    /// One word for each value, for messages.
    pub examples: [String; 2],
}

impl Reader {
    pub fn new(spec: &TypeSpec, is_strict: bool) -> Result<Self, String> {
        let given_lists = [spec.true_values, spec.false_values];
        let [trues, falses] = [0, 1].map(|side| {
            given_lists[side].map_or_else(|| STANDARD[side].map(str::to_owned).into(), <[_]>::to_vec)
        });
        if let (Some(word), [Some(_), Some(_)]) =
            (trues.iter().find(|word| falses.contains(word)), given_lists)
        {
            return Err(format!("\"{word}\" is among both trueValues and falseValues."));
        }
        let examples = [&trues, &falses].map(|words| words.first().cloned().unwrap_or_default());
        let mut words: Vec<_> =
            trues.iter().map(|word| (word, true)).chain(falses.iter().map(|word| (word, false))).collect();
        // The field's own list comes before a default one.
        if given_lists[0].is_none() {
            words.reverse();
        }
        let given =
            (is_strict || given_lists.iter().any(|words| words.is_some())).then(|| WordMap::new(words));
        Ok(Self { given, is_strict, examples })
    }

    pub fn read_all(&self, column: Column) {
        let (values, known_words) = ([column.text.push(b"false"), column.text.push(b"true")], &*KNOWN_WORDS);
        let to_canonical = |value: Option<bool>| {
            value.map(|value| values[usize::from(value)]).ok_or(ParseError::Invalid(&NOT_A_BOOLEAN))
        };
        match &self.given {
            None => column.read_with_prefilter(find_canonical, |text, cell| {
                to_canonical(
                    known_words
                        .find(text, cell)
                        .or_else(|| find_word(text.get(cell)))
                        .map(|word_info| word_info.value),
                )
            }),
            Some(words) => column.read(|text, cell| {
                to_canonical(
                    words
                        .find(text, cell)
                        .or_else(|| words.find_bytes(trim(text.get(cell))).filter(|_| !self.is_strict)),
                )
            }),
        }
    }
}

/// A bit for each cell that is `true` or `false`.
#[inline(always)]
fn find_canonical(text: &Text, cells: &[Span]) -> u64 {
    build_mask(cells, |cell| {
        let word = u64::from_le_bytes(*text.load(cell.start as usize));
        let is = |known: &[u8; 8], length: usize| {
            (cell.len() == length) & ((word ^ u64::from_le_bytes(*known)) << (64 - 8 * length) == 0)
        };
        is(b"true    ", 4) | is(b"false   ", 5)
    })
}
