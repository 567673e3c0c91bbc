//! The byte ranges of one record's cells.

use crate::options::LineEnd;

/// The validity of a record's quoting, from best to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quoting {
    #[default]
    Valid,
    /// Spaces or tabs follow a closing quote.
    Padded,
    /// A quote is inside an unquoted cell, as in `12" pipe`.
    Stray,
    /// Text follows the quote that would close a cell.
    Broken,
    /// The text ends inside a quoted cell. More text may close it.
    Unclosed,
}

/// A cell's byte range, including its enclosing quotes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub start: usize,
    pub end: usize,
    pub is_quoted: bool,
}

impl Cell {
    /// An empty cell of a sheet that is merged with the one before it. Only a first cell has this range otherwise.
    pub const MERGED: Self = Self { start: 0, end: 0, is_quoted: false };

    /// The cell's bytes without enclosing quotes. Inner quotes are still doubled or escaped.
    #[inline]
    pub fn inner(self, text: &[u8]) -> &[u8] {
        let quote_size = usize::from(self.is_quoted);
        &text[self.start + quote_size..self.end - quote_size]
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CellSplit {
    /// Never empty: a blank line has one empty cell.
    pub cells: Vec<Cell>,
    /// The cells beyond the dialect's `max_cells`. The last of `cells` then extends over them.
    pub unsplit_count: usize,
    /// The offset of its line end.
    pub end: usize,
    /// The offset of the next record.
    pub next: usize,
    pub line_count: u64,
    /// `None` if the text ends first.
    pub line_end: Option<LineEnd>,
    pub quoting: Quoting,
}
