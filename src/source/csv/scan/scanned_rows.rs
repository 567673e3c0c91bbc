//! The rows of one chunk, as the scanner passes them to its caller's filter.

use crate::core::batch::{Row, Span, Text};
use std::ops::Range;

/// Consecutive, correctly quoted rows of `width` cells. The caller may still send some to the slow path.
#[derive(Clone, Copy)]
pub struct ScannedRows<'a> {
    pub text: &'a Text,
    pub rows: &'a [Row],
    /// As in a batch, but with whole delimiters between cells.
    pub bounds: &'a [u32],
    pub width: usize,
    pub delimiter_size: u32,
    /// The line number after the last row.
    pub next_line: u64,
    /// Lines per row, without line breaks in cells: 2 in a double-spaced file, otherwise 1.
    pub(super) lines_per_row: u64,
}

impl ScannedRows<'_> {
    /// The source text of the `columns` of `row`, with the delimiters between them.
    #[inline]
    pub fn get_span(&self, row: Row, columns: Range<usize>) -> Span {
        let bounds = &self.bounds[row.first as usize..];
        let gap = if columns.end == self.width { 1 } else { self.delimiter_size };
        Span { start: bounds[columns.start], end: bounds[columns.end] - gap }
    }

    #[inline]
    pub fn are_empty(&self, row: Row, columns: Range<usize>) -> bool {
        columns.is_empty()
            || self.get_span(row, columns.clone()).len() == (columns.len() - 1) * self.delimiter_size as usize
    }

    /// Line breaks inside the quoted cells of the row at `index`.
    #[inline]
    pub fn count_breaks(&self, index: usize) -> u64 {
        self.rows.get(index + 1).map_or(self.next_line, |next| next.line)
            - self.rows[index].line
            - self.lines_per_row
    }

    pub fn have_breaks(&self) -> bool {
        self.rows
            .first()
            .is_some_and(|first| self.next_line - first.line > self.rows.len() as u64 * self.lines_per_row)
    }

    /// Drops the row at `index`, if there is one, and all after it.
    pub fn truncate(&mut self, index: Option<usize>) {
        if let Some(index) = index {
            (self.next_line, self.rows) = (self.rows[index].line, &self.rows[..index]);
        }
    }
}
