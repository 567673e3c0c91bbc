//! Formats file content and numbers for a report.

/// A number with an English noun: `1 column`, `2 columns`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats `text` for a message: quoted, on one line and truncated.
pub fn quote_text(text: &str) -> String {
    let mut message = String::new();
    push_quoted(&mut message, text);
    message
}

pub(super) fn push_quoted(message: &mut String, text: &str) {
    const MAX_LENGTH: usize = 80;
    message.push('"');
    match text.len() {
        ..=MAX_LENGTH => message.extend(text.chars().map(to_visible)),
        _ => message.extend(shorten_text(text, MAX_LENGTH).chars().map(to_visible)),
    }
    message.push('"');
}

/// Replaces a character that could move a terminal's cursor, break a line or reverse one.
pub(super) fn to_visible(character: char) -> char {
    match character {
        // Unicode's Control Pictures block mirrors the ASCII controls.
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or(' '),
        '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Decodes and truncates `raw`. A malformed record may be megabytes long, and a report may list a thousand.
pub(super) fn to_report_text(raw: &[u8]) -> String {
    const MAX_LENGTH: usize = 10_000;
    match raw.len() {
        ..=MAX_LENGTH => String::from_utf8_lossy(raw).into_owned(),
        // A character has at most four bytes.
        length => shorten_text(&String::from_utf8_lossy(&raw[..length.min(4 * MAX_LENGTH + 4)]), MAX_LENGTH),
    }
}

/// `text` with an ellipsis in place of what exceeds `max_characters`.
pub fn shorten_text(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth(max_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
