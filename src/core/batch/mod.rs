//! A window of the file and the rows found in it: the unit of data between layers.
//!
//! Cells are never copied out. They are positions in one buffer, which holds the window and, after it,
//! whatever had to be rewritten: repaired rows, unescaped cells, normalised values.

mod mask;
mod removal;
mod text;

pub use mask::{MASK_WIDTH, build_mask, for_each_slow_cell, get_presence_mask, is_dense};
pub use removal::{SkipReason, SkippedLines};
pub use text::{SLACK, Span, Text, push_quoted, undouble};

use crate::core::report::{Code, Diagnostic};
use std::borrow::Cow;

/// A record with exactly as many cells as the file has columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Row {
    /// The physical line on which it starts, from 1.
    pub line: u64,
    /// Where its cells begin in `RecordBatch::bounds`.
    pub first: u32,
    /// The record as typed, without its line end. It lies in the window, unless an edit replaced it.
    pub raw: Span,
}

/// A record that could not be made into a row. It is rejected.
#[derive(Debug, Clone)]
pub struct MalformedRecord {
    pub line: u64,
    /// The record as typed, without its line end.
    pub raw: Span,
    pub diagnostic: Diagnostic,
}

/// How the row on `line` was repaired.
#[derive(Debug, Clone, Copy)]
pub struct RepairEntry {
    pub line: u64,
    pub code: &'static Code,
    pub before: Span,
    pub after: Span,
}

#[derive(Debug, Clone, Default)]
pub struct RecordBatch {
    /// UTF-8, unless the file has bytes that aren't valid; rows that hold those are rejected later.
    pub text: Text,
    /// How much of `text` is the file's own.
    pub window: usize,
    /// A cell that starts with this byte is wrapped in it, and doubles it inside.
    pub quote: Option<u8>,
    /// The scanner has found that byte.
    pub has_scanned_quote: bool,
    /// Cell `c` of a row runs from `bounds[first + c]` to one byte before `bounds[first + c + 1]`.
    /// Entries from `bounds_used` on are scratch, so that the scanner can write past the last one.
    pub bounds: Vec<u32>,
    pub bounds_used: usize,
    /// The scanner's scratch, and how many bytes it took last time.
    pub line_ends: Vec<u32>,
    pub last_scan: usize,
    /// `rows`, `malformed` and `repairs` are each in line order.
    pub rows: Vec<Row>,
    pub malformed: Vec<MalformedRecord>,
    pub repairs: Vec<RepairEntry>,
    /// For each line that an edit replaced, in line order: the original record, unless it was malformed.
    pub edited_originals: Vec<(u64, Option<Row>)>,
    /// Where each of those original records lies in the window.
    pub replaced_spans: Vec<(u64, Span)>,
    /// The lines of each row that may be several rows between two stray quotes.
    pub multiline_suspects: Vec<std::ops::Range<u64>>,
    /// Findings that reject no record, such as a skipped footer.
    pub warnings: Vec<Diagnostic>,
    /// Lines that are no records, in line order.
    pub skipped: Vec<SkippedLines>,
    /// The line and the window offset at which the next batch starts, if the last records were deferred to it.
    pub resume_at: Option<(u64, usize)>,
    pub is_last: bool,
    /// The rows are those of a workbook, in which an unquoted cell may be a `TypedCell`.
    pub is_sheet: bool,
    /// Some bytes so far were not valid in the file's encoding.
    pub has_invalid_bytes: bool,
}

impl RecordBatch {
    /// Discards the rows and the first `consumed` bytes of the window.
    pub fn advance(&mut self, consumed: usize) {
        self.text.keep(Span::new(consumed, self.window));
        self.window -= consumed;
        self.bounds_used = 0;
        self.rows.clear();
        self.malformed.clear();
        self.repairs.clear();
        self.warnings.clear();
        self.edited_originals.clear();
        self.replaced_spans.clear();
        self.multiline_suspects.clear();
        self.skipped.clear();
        self.resume_at = None;
        self.has_scanned_quote = false;
    }

    /// `N` writable entries after the used bounds.
    #[inline]
    pub fn spare_bounds<const N: usize>(&mut self) -> &mut [u32; N] {
        if self.bounds.len() < self.bounds_used + N {
            self.bounds.resize(self.bounds_used * 2 + N, 0);
        }
        self.bounds[self.bounds_used..].first_chunk_mut().expect("just grown")
    }

    pub fn push_bound(&mut self, at: usize) {
        self.spare_bounds::<1>()[0] = at as u32;
        self.bounds_used += 1;
    }

    /// Adds a row from the text of its cells.
    pub fn push_row(&mut self, line: u64, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let (first, start) = (self.bounds_used as u32, self.text.len());
        self.push_bound(start);
        for cell in cells {
            self.push_cell(cell.as_ref());
            self.text.push(b",");
            self.push_bound(self.text.len());
        }
        self.rows.push(Row {
            line,
            first,
            raw: Span::new(start, start.max(self.text.len().saturating_sub(1))),
        });
    }

    /// Appends the text of one cell, quoted if it would otherwise be taken for a quoted cell.
    pub fn push_cell(&mut self, cell: &[u8]) {
        match self.quote {
            Some(quote) if cell.first() == Some(&quote) => push_quoted(&mut self.text, cell, quote),
            _ => _ = self.text.push(cell),
        }
    }

    /// Returns `row` with `width` new cells. `push_cell` appends the cell at each index, with its quotes, to `text`.
    pub fn rebuild_row(
        &mut self,
        row: Row,
        width: usize,
        mut push_cell: impl FnMut(&mut Self, usize),
    ) -> Row {
        let first = self.bounds_used as u32;
        self.push_bound(self.text.len());
        for index in 0..width {
            push_cell(self, index);
            self.text.push(b",");
            self.push_bound(self.text.len());
        }
        Row { first, ..row }
    }

    /// A row's record as typed, without its line end.
    pub fn get_raw(&self, row: Row) -> &[u8] {
        self.text.get(row.raw)
    }

    /// Whether any cell may be quoted. Rows that the scanner did not take lie after the window.
    pub fn may_have_quotes(&self) -> bool {
        self.has_scanned_quote || self.text.len() > self.window
    }

    /// A cell with its quotes.
    #[inline]
    pub fn outer_span(&self, row: Row, column: usize) -> Span {
        let at = row.first as usize + column;
        let end = self.bounds[at + 1] - 1;
        Span { start: self.bounds[at], end }
    }

    /// Each row's `outer_span` in a column.
    #[inline(always)]
    pub fn column(&self, column: usize) -> impl Iterator<Item = Span> {
        let starts = self.bounds.get(column..self.bounds.len().saturating_sub(1)).unwrap_or_default();
        // Equal lengths let one bounds check cover both slices.
        let ends = &self.bounds.get(column + 1..).unwrap_or_default()[..starts.len()];
        self.rows
            .iter()
            .map(|row| Span { start: starts[row.first as usize], end: ends[row.first as usize] - 1 })
    }

    /// A cell without its wrapping quotes, and whether it had them: if so, quotes inside are still doubled.
    #[inline]
    pub fn inner_span(&self, row: Row, column: usize) -> (Span, bool) {
        let Span { start, end } = self.outer_span(row, column);
        let quoted = Some(self.text.load::<1>(start as usize)[0]) == self.quote;
        (Span { start: start + u32::from(quoted), end: end - u32::from(quoted) }, quoted)
    }

    /// A cell's text.
    pub fn cell(&self, row: Row, column: usize) -> Cow<'_, [u8]> {
        let (span, quoted) = self.inner_span(row, column);
        let inner = self.text.get(span);
        match self.quote {
            Some(quote) if quoted && inner.contains(&quote) => {
                let mut cell = vec![0; inner.len() + SLACK];
                let length = undouble(inner, quote, &mut cell);
                cell.truncate(length);
                Cow::Owned(cell)
            }
            _ => Cow::Borrowed(inner),
        }
    }
}
