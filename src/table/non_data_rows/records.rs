//! The rows and the malformed records of a batch, as one sequence in line order.

use crate::core::batch::{RecordBatch, SkipReason, Span};
use crate::source::TableSource;
use crate::source::record::RawRecord;
use std::borrow::Cow;

/// After so many blank lines, nothing is likely to follow.
const MAX_BLANK_LINES: u64 = 1000;

pub struct Record {
    pub line: u64,
    pub cells: RawRecord,
    /// It is a row, if need be after a repair.
    pub is_row: bool,
    /// It is a row, and no repair had to change its number of cells.
    pub has_table_width: bool,
    pub follows_blank: bool,
}

pub struct Records<'a> {
    pub batch: &'a RecordBatch,
    source: &'a dyn TableSource,
    width: usize,
    /// The lines that follow a blank or separator line, unless the file is double-spaced there.
    pub lines_after_blank: Vec<u64>,
}

impl<'a> Records<'a> {
    pub fn new(source: &'a dyn TableSource, width: usize) -> Self {
        let batch = source.batch();
        let blanks =
            batch.skipped.iter().filter(|it| matches!(it.reason, SkipReason::Blank | SkipReason::Separator));
        let blanks = Vec::from_iter(blanks.map(|it| it.line..it.line + it.count));
        let is_spacing = |index: usize| {
            index > 1
                && blanks[index].end - blanks[index - 2].start == 5
                && blanks[index - 1].start + 2 == blanks[index].start
        };
        let lines_after_blank =
            (0..blanks.len()).filter(|&it| !is_spacing(it)).map(|it| blanks[it].end).collect();
        Self { batch, source, width, lines_after_blank }
    }

    /// Whether the file ends with this batch, or is likely to.
    pub fn is_last(&self) -> bool {
        let last_line = self.find_previous(u64::MAX).unwrap_or(0);
        let trailing = self.batch.skipped.iter().rev().take_while(|it| it.line > last_line);
        self.batch.is_last || trailing.map(|it| it.count).sum::<u64>() > MAX_BLANK_LINES
    }

    /// The line and the source text of the first record from `line` on, and its index if it is a row.
    pub fn find_next(&self, line: u64) -> Option<(u64, Span, Option<usize>)> {
        let RecordBatch { rows, malformed, .. } = self.batch;
        let index = rows.partition_point(|it| it.line < line);
        let row = rows.get(index).map(|it| (it.line, it.raw, Some(index)));
        let other =
            malformed.get(malformed.partition_point(|it| it.line < line)).map(|it| (it.line, it.raw, None));
        row.into_iter().chain(other).min_by_key(|record| record.0)
    }

    /// The line of the last record above `line`.
    pub fn find_previous(&self, line: u64) -> Option<u64> {
        let RecordBatch { rows, malformed, .. } = self.batch;
        let row_line = rows[..rows.partition_point(|it| it.line < line)].last().map(|it| it.line);
        row_line.max(malformed[..malformed.partition_point(|it| it.line < line)].last().map(|it| it.line))
    }

    /// The first record from `line` on.
    pub fn get(&self, line: u64) -> Option<Record> {
        let (batch, (line, raw, index)) = (self.batch, self.find_next(line)?);
        let is_well_formed =
            index.is_some() && batch.repairs.binary_search_by_key(&line, |it| it.line).is_err();
        let split = (!is_well_formed).then(|| self.source.split_record(batch.text.get(raw)));
        let row = index
            .filter(|_| split.as_ref().is_none_or(|it| it.width() == self.width))
            .map(|it| batch.rows[it]);
        let mut cells =
            row.map(|row| RawRecord::from_cells((0..self.width).map(|it| batch.cell(row, it)))).or(split)?;
        // A space inside quotes does not show that the delimiter before it is punctuation.
        if row.is_some_and(|row| (0..self.width).any(|column| batch.inner_span(row, column).1)) {
            cells.continuation_count = 0;
        }
        let follows_blank = self.lines_after_blank.binary_search(&line).is_ok();
        Some(Record { line, cells, is_row: index.is_some(), has_table_width: row.is_some(), follows_blank })
    }

    /// A cell of the last row above `line`.
    pub fn get_cell_above(&self, line: u64, column: usize) -> Option<Cow<'a, [u8]>> {
        let rows = &self.batch.rows;
        Some(self.batch.cell(*rows[..rows.partition_point(|it| it.line < line)].last()?, column))
    }

    pub fn iterate_from(&self, line: u64) -> impl Iterator<Item = Record> {
        std::iter::successors(self.get(line), |record| self.get(record.line + 1))
    }

    /// The records above `line`, nearest first.
    pub fn iterate_back_from(&self, line: u64) -> impl Iterator<Item = Record> {
        std::iter::successors(self.find_previous(line), |&it| self.find_previous(it))
            .filter_map(|it| self.get(it))
    }

    pub fn is_edited(&self, line: u64) -> bool {
        self.batch.edited_originals.binary_search_by_key(&line, |edit| edit.0).is_ok()
    }

    /// The line and the window offset from which the source repeats the record on `line`, with a blank line above it.
    pub fn get_resume_position(&self, line: u64) -> Option<(u64, usize)> {
        let RecordBatch { skipped, replaced_spans, .. } = self.batch;
        let raw = replaced_spans.iter().find(|it| it.0 == line).map_or(self.find_next(line)?.1, |it| it.1);
        let above = skipped[..skipped.partition_point(|it| it.line < line)].last();
        let blank = above.filter(|it| {
            it.reason == SkipReason::Blank && it.line + it.count == line && self.find_previous(line).is_some()
        });
        Some(blank.map_or((line, raw.start as usize), |it| (it.line, it.raw.start as usize)))
    }
}
