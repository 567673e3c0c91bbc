//! Parses phone numbers with the host's library.

use super::full_width;
use crate::core::host::Host;

/// The number in E.164, if `cell` is exactly one valid number. Phone libraries drop dots and slashes as punctuation,
/// which would append a fraction or a second number to the first.
pub fn parse(cell: &[u8], region: Option<&str>, host: &dyn Host) -> Option<String> {
    let normalized = normalize(&full_width::fold(cell));
    let number = strip_zero_fraction(&normalized)?;
    let has_second_number =
        number.match_indices('/').any(|(index, _)| host.phone(number[..index].trim(), region).is_some());
    let parsed = host.phone(number, region).filter(|_| !has_second_number)?;
    // A floating-point column also drops a leading `+`, so the digits may start with a country code.
    let was_float = number.len() < normalized.len();
    let is_ambiguous =
        was_float && host.phone(&format!("+{number}"), None).is_some_and(|other| other != parsed);
    (!is_ambiguous).then_some(parsed)
}

/// Removes the `.0` that a floating-point column adds. `None` for any other fraction after a complete number.
fn strip_zero_fraction(number: &str) -> Option<&str> {
    const MIN_COMPLETE_DIGITS: usize = 7;
    let Some((integer, fraction)) = number.split_once('.') else { return Some(number) };
    let digit_count = integer.bytes().filter(u8::is_ascii_digit).count();
    if digit_count < MIN_COMPLETE_DIGITS {
        return Some(number);
    }
    let is_float = digit_count == integer.len() && !integer.starts_with('0');
    match fraction.len() {
        _ if is_float && fraction.bytes().all(|digit| digit == b'0') => Some(integer),
        1 | 2 => None,
        _ => Some(number),
    }
}

/// Removes direction marks, replaces typographic spaces and dashes, and rewrites a country code like `(+44)`.
fn normalize(cell: &[u8]) -> String {
    let normalize_char = |character: char| match character {
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' => Some(' '),
        _ => Some(character),
    };
    let number: String = String::from_utf8_lossy(cell).chars().filter_map(normalize_char).collect();
    match number.trim().strip_prefix("(+") {
        Some(rest) => format!("+({rest}"),
        None => number.trim().to_owned(),
    }
}
