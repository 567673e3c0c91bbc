//! One interpretation of a malformed record: its cells, and the repair that produced them.

use crate::core::batch::{Span, Text, push_quoted};
use crate::core::report::Code;
use crate::core::report::codes::rows as codes;
use crate::source::cells::Cell;
use crate::source::csv::scan::Dialect;
use std::borrow::Cow;

/// The kinds of repair, from least to most invasive. A row is logged under the maximum of its cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairKind {
    #[default]
    None,
    KeptQuote,
    TrimmedAroundQuotes,
    Unescaped,
    NullMarker,
    DoubledQuotes,
    DroppedEmptyCell,
    JoinedCells,
    JoinedNumber,
    PaddedRow,
    CompletedQuotes,
    JoinedLines,
    RespacedDelimiter,
    UnwrappedRow,
}

impl RepairKind {
    pub fn code(self) -> Option<&'static Code> {
        Some(match self {
            Self::None => return None,
            Self::KeptQuote => &codes::KEPT_QUOTE,
            Self::TrimmedAroundQuotes => &codes::TRIMMED_AROUND_QUOTES,
            Self::Unescaped => &codes::UNESCAPED,
            Self::NullMarker => &codes::NULL_MARKER,
            Self::DoubledQuotes => &codes::DOUBLED_QUOTES,
            Self::DroppedEmptyCell => &codes::DROPPED_EMPTY_CELL,
            Self::JoinedCells => &codes::JOINED_CELLS,
            Self::JoinedNumber => &codes::JOINED_NUMBER,
            Self::PaddedRow => &codes::PADDED_ROW,
            Self::CompletedQuotes => &codes::COMPLETED_QUOTES,
            Self::JoinedLines => &codes::JOINED_LINES,
            Self::RespacedDelimiter => &codes::RESPACED_DELIMITER,
            Self::UnwrappedRow => &codes::UNWRAPPED_ROW,
        })
    }
}

/// How the bytes of a range become a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellEncoding {
    Unquoted,
    /// The inside of a quoted cell, in which a doubled quote is one.
    Quoted,
    /// With backslashes as escapes, although the file has none.
    BackslashEscaped,
}

/// The part of a record that is read as one cell, without enclosing quotes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellRange {
    pub start: usize,
    pub end: usize,
    pub encoding: CellEncoding,
    pub repair: RepairKind,
}

impl CellRange {
    /// Whether the quotes around this range pair with those inside it, as in `"Best" lamp "ever"`.
    pub fn has_two_quotations(self, text: &[u8], dialect: &Dialect) -> bool {
        let mut quotes = (self.start..self.end).filter(|&at| dialect.is_quote_at(text, at));
        let (Some(first), Some(last)) = (quotes.next(), quotes.next_back()) else { return false };
        text[first - 1].is_ascii_alphabetic() && text[last - 1] == b' ' && text[last + 1] != b' '
    }
}

impl From<Cell> for CellRange {
    fn from(cell: Cell) -> Self {
        let (quote_size, encoding) =
            if cell.is_quoted { (1, CellEncoding::Quoted) } else { (0, CellEncoding::Unquoted) };
        Self {
            start: cell.start + quote_size,
            end: cell.end - quote_size,
            encoding,
            repair: RepairKind::None,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct RepairCandidate {
    /// The record, and after it the cells that had to be unescaped.
    text: Text,
    cells: Vec<Span>,
    pub repair: RepairKind,
}

impl RepairCandidate {
    pub fn fill(&mut self, record: &[u8], ranges: &[CellRange], dialect: &Dialect) {
        self.text.clear();
        self.text.push(record);
        self.repair = ranges.iter().map(|range| range.repair).max().unwrap_or_default();
        self.cells.clear();
        for range in ranges {
            let inner = &record[range.start..range.end];
            let value = match range.encoding {
                CellEncoding::BackslashEscaped => {
                    Dialect { escape: Some(b'\\'), ..dialect.clone() }.unescape(inner, false)
                }
                encoding => dialect.unescape(inner, encoding == CellEncoding::Quoted),
            };
            self.cells.push(match value {
                Cow::Borrowed(_) => Span::new(range.start, range.end),
                Cow::Owned(value) => self.text.push(&value),
            });
        }
    }

    pub fn pad(&mut self, width: usize) {
        self.cells.resize(width, Span::default());
        self.repair = self.repair.max(RepairKind::PaddedRow);
    }

    pub fn cell(&self, column: usize) -> &[u8] {
        self.text.get(self.cells[column])
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        self.cells.iter().map(|&cell| self.text.get(cell))
    }

    /// Appends the cells to `row`, correctly quoted, and calls `on_cell_end` with each cell's end offset.
    pub fn write(&self, dialect: &Dialect, row: &mut Text, mut on_cell_end: impl FnMut(usize)) -> Span {
        let quote = dialect.quote.unwrap_or(b'"');
        let delimiter = dialect.delimiter.as_bytes();
        let special = [quote, b'\n', b'\r', delimiter.first().copied().unwrap_or(quote)];
        let start = row.len();
        for (column, &cell) in self.cells.iter().enumerate() {
            for &byte in delimiter.iter().filter(|_| column > 0) {
                row.push(&[byte]);
            }
            if row.copy_with(&self.text, cell, b"", |lane| lane.any_of(special)) {
                row.truncate(row.len() - cell.len());
                push_quoted(row, self.text.get(cell), quote);
            }
            on_cell_end(row.len());
        }
        Span::new(start, row.len())
    }
}
