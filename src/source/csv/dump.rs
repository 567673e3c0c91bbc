//! Distinguishes a database dump, in which backslashes are escapes, from text with literal backslashes.

use super::scan::{Dialect, dump};
use crate::core::error::Result;
use crate::core::report::codes::header as codes;
use crate::core::report::{Choice, Diagnostic, Questions};
use crate::source::cells::CellSplit;
use std::ops::Range;

pub const CHOICE_IDS: [&str; 2] = ["text", "escapes"];

pub enum BackslashUsage {
    None,
    /// Some backslash is not one that a database writes.
    Literal,
    /// Every backslash could be an escape. `first` is the byte range of the first cell that has one.
    Escapes {
        first: Range<usize>,
        has_null: bool,
        has_other_escapes: bool,
    },
}

/// Inspects the complete lines of `text`. Only tab-separated dumps have codes such as `\n`.
pub fn inspect_backslashes(text: &[u8], is_last: bool, dialect: &Dialect) -> BackslashUsage {
    let Some(offset) = memchr::memchr(b'\\', text) else { return BackslashUsage::None };
    let dialect = &Dialect { quote: None, escape: Some(b'\\'), ..dialect.clone() };
    let (mut first, mut has_null, mut has_other_escapes) = (None, false, false);
    let next = memchr::memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |line_end| line_end + 1);
    let mut split = CellSplit { next, ..CellSplit::default() };
    while split.next < text.len() {
        split.read(text, split.next, dialect);
        let is_row = split.cells.len() > 1 && (is_last || split.line_end.is_some());
        for cell in split.cells.iter().filter(|cell| is_row && cell.inner(text).contains(&b'\\')) {
            match cell.inner(text) {
                dump::NULL => has_null = true,
                raw if dialect.delimiter == "\t" && dump::unescape_cell(raw, "\t").is_some() => {
                    has_other_escapes = true
                }
                raw if dump::has_only_quoted_escapes(raw) => has_other_escapes = true,
                _ => return BackslashUsage::Literal,
            }
            first.get_or_insert(cell.start..cell.end);
        }
    }
    first.map_or(BackslashUsage::None, |first| BackslashUsage::Escapes { first, has_null, has_other_escapes })
}

/// Asks whether backslashes are escapes. Returns the question's diagnostic if it is unanswered.
pub fn ask_about_backslashes(
    cell: &[u8],
    line: u64,
    questions: &mut Questions,
) -> Result<Option<Diagnostic>> {
    let value = ["\"", ",", ";"].iter().find_map(|it| dump::unescape_cell(cell, it)).unwrap_or_default();
    let choices = vec![
        Choice::new(CHOICE_IDS[0], "They are part of the text", String::from_utf8_lossy(cell)),
        Choice::new(CHOICE_IDS[1], "They are a database's escapes", String::from_utf8_lossy(&value)),
    ];
    Ok(questions.require(Diagnostic::new(&codes::BACKSLASHES).line(line).value(cell), choices)?.1)
}
