//! Cell texts that stand for a missing value.

const CASE_INSENSITIVE: [&str; 8] = ["na", "n/a", "#n/a", "n.a.", "null", "none", "nil", "nan"];
/// In another case, these are a line feed escape and a name.
const CASE_SENSITIVE: [&str; 2] = ["\\N", "NaT"];

/// Whether the trimmed `cell` is a word that programs write for null. Inference treats it as missing among numbers
/// and dates, but not among text: `NA` is Namibia.
pub fn is_null_word(cell: &[u8]) -> bool {
    cell.len() <= 4
        && (CASE_INSENSITIVE.iter().any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
            || CASE_SENSITIVE.iter().any(|word| cell == word.as_bytes()))
}

/// Whether the trimmed `cell` is no evidence of its column's type. The punctuation may carry a meaning such as
/// zero, so inference never discards it.
pub fn is_placeholder(cell: &[u8]) -> bool {
    matches!(cell, b"" | b"-" | b"--" | b"?") || is_null_word(cell)
}

/// Whether the trimmed `cell` may stand for an empty one: a null word, or only dashes and the punctuation of an input
/// mask. With `is_date`, the mask may be filled with zeros.
pub fn is_empty_marker(cell: &[u8], is_date: bool) -> bool {
    let is_filler = |character| {
        matches!(character, '-' | '–' | '—' | '−' | '_' | '?' | '/' | '.' | ',' | ':' | ' ' | '\u{a0}')
            || is_date && character == '0'
    };
    is_null_word(cell)
        || str::from_utf8(cell).is_ok_and(|cell| !cell.is_empty() && cell.chars().all(is_filler))
}
