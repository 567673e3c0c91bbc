//! The apostrophe that keeps a spreadsheet from evaluating a cell. Sinks add it, and the engine removes it when
//! it reads a file of rejected rows.

/// Some spreadsheets drop spaces before they look for a formula, and some take full-width signs.
pub fn looks_like_formula(cell: &[u8]) -> bool {
    let visible = match cell.first() {
        Some(b'\t' | b'\r' | b'\n') => return true,
        Some(b'!'..=b'~') => cell,
        // Bytes that are not UTF-8 are visible, as U+FFFD.
        _ => cell
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid())
            .trim_start_matches(is_invisible)
            .as_bytes(),
    };
    matches!(visible, [b'=' | b'+' | b'-' | b'@', ..])
        || ["＝", "＋", "－", "＠"].iter().any(|sign| visible.starts_with(sign.as_bytes()))
}

/// Whitespace, a control character or a zero-width format character, which a program may trim.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// Whether `cell` starts with an apostrophe that was added to keep a spreadsheet from running it as a formula.
pub fn has_formula_guard(cell: &[u8]) -> bool {
    let apostrophe_count = cell.iter().take_while(|&&byte| byte == b'\'').count();
    apostrophe_count > 0 && looks_like_formula(&cell[apostrophe_count..])
}
