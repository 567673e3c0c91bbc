//! Extra formatting around each row, which is removed before the row is split.

use super::Dialect;
use crate::core::batch::{Text, push_quoted};
use crate::source::cells::CellSplit;
use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    /// A spreadsheet expected another delimiter, and so saved the lines quoted or padded.
    Spreadsheet,
    /// A table with borders and space-padded cells, as in Markdown or a database console. With `has_side_borders`,
    /// a vertical bar starts and ends each line.
    AsciiTable { has_side_borders: bool },
}

impl Wrapping {
    /// The dialect of the lines, where that of the rows inside them is `inner`.
    pub fn get_outer_dialect(self, inner: &Dialect) -> Dialect {
        match self {
            Self::Spreadsheet => Dialect {
                delimiter: if inner.delimiter.contains(';') { "," } else { ";" }.into(),
                ..inner.clone()
            },
            Self::AsciiTable { .. } => Dialect { quote: None, escape: None, ..inner.clone() },
        }
    }

    /// The row inside a `line` that was split in the `outer` dialect.
    pub fn unwrap_row(self, line: &CellSplit, text: &[u8], outer: &Dialect, inner: &Dialect) -> Vec<u8> {
        match self {
            Self::Spreadsheet => {
                let mut cells: Vec<_> = line.texts(text, outer).collect();
                while cells.pop_if(|cell| cell.is_empty()).is_some() {}
                cells.join(outer.delimiter.as_bytes())
            }
            Self::AsciiTable { has_side_borders } => {
                unwrap_ascii_table_row(line, text, has_side_borders, inner)
            }
        }
    }
}

/// Whether `line` is a horizontal border, such as `+---+---+`, `|:--|--:|` or `├───┼───┤`.
pub fn is_border(line: &[u8]) -> bool {
    let Ok(line) = str::from_utf8(line) else { return false };
    let is_border_character = |it| matches!(it, '-' | '=' | '+' | ':' | '|' | ' ' | '─'..='╿');
    line.chars().all(is_border_character)
        && ["---", "===", "──", "══"].iter().any(|pattern| line.contains(pattern))
}

/// A border, or the count that psql prints below the last row, gives an empty row.
fn unwrap_ascii_table_row(
    line: &CellSplit,
    text: &[u8],
    has_side_borders: bool,
    dialect: &Dialect,
) -> Vec<u8> {
    let raw = &text[line.cells[0].start..line.cells[line.cells.len() - 1].end];
    let is_row_count = line.cells.len() == 1 && matches!(raw, [b'(', b'0'..=b'9', .., b')']);
    if is_border(raw) || is_row_count {
        return Vec::new();
    }
    let delimiter = dialect.delimiter.as_bytes();
    let mut cells: Vec<Cow<[u8]>> = Vec::new();
    for cell in line.cells.iter().map(|cell| cell.inner(text)) {
        // Markdown writes `\|` for a bar in a cell.
        match cells.last_mut().filter(|last| has_side_borders && last.ends_with(b"\\")) {
            Some(last) => {
                let last = last.to_mut();
                last.pop();
                last.extend(delimiter.iter().chain(cell));
            }
            None => cells.push(cell.into()),
        }
    }
    let mut cells = &cells[..];
    if has_side_borders
        && let [first, inside @ .., last] = cells
        && first.trim_ascii().is_empty()
    {
        cells = if last.trim_ascii().is_empty() { inside } else { &cells[1..] };
    }
    let mut row = Text::default();
    for (column, cell) in cells.iter().map(|cell| cell.trim_ascii()).enumerate() {
        row.push(if column > 0 { delimiter } else { b"" });
        match dialect.quote.filter(|quote| cell.contains(quote) || cell.contains(&delimiter[0])) {
            Some(quote) => push_quoted(&mut row, cell, quote),
            None => _ = row.push(cell),
        }
    }
    row.bytes().to_vec()
}
