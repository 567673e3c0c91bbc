//! Finds where a record ends: as its quotes indicate, unless a stray quote encloses the rows below it.

use super::{LOOKAHEAD_BYTES, RecordRecovery};
use crate::core::error::{Error, Result};
use crate::core::simd::Lane;
use crate::source::Position;
use crate::source::cells::Quoting;
use crate::source::csv::scan::split::count_breaks;
use crate::source::csv::{RowFormat, Window};
use crate::source::record::RawRecord;
use crate::source::stats::ColumnStats;
use crate::source::stats::char_classes::strip_stray_quote;

/// The maximum number of lines that are tested as rows.
const MAX_LINES: usize = 24;

impl RecordRecovery {
    /// Reads `record` at `start`. `false` if the window does not show where it ends.
    pub(super) fn read_extent(
        &mut self,
        window: Window,
        start: Position,
        record: &mut RawRecord,
        is_comment: bool,
    ) -> Result<bool> {
        let (text, max_bytes) = (window.text, self.max_record_bytes);
        let get_line = |format: &RowFormat| &text[..format.find_next_line(text, start.at)];
        let is_one_line = is_comment || self.misquoted_lines.contains(&start.line);
        self.format.read(if is_one_line { get_line(&self.format) } else { text }, start, record);
        let is_truncated = |record: &RawRecord| !window.is_last && record.next.at == text.len();
        let is_open = is_truncated(record)
            || !is_one_line && !window.is_last && record.split.quoting == Quoting::Unclosed;
        // Allows two more bytes for a CRLF.
        if is_open && text.len() - start.at <= max_bytes.saturating_add(2) {
            return Ok(false);
        }
        // If most lines below an unclosed quote are rows, the quote is literal.
        let below = window.truncate(record.next.at + 16 * LOOKAHEAD_BYTES);
        let is_too_long =
            is_open && (is_truncated(record) || self.get_row_fraction(below, record.next.at) <= 0.5);
        if !is_too_long && record.split.line_count > 1 && self.has_misquoted_rows(window, record) {
            self.misquoted_lines = start.line..record.next.line - 1;
            self.format.read(get_line(&self.format), start, record);
        }
        if is_too_long || record.end - start.at > max_bytes {
            return Err(Error::limit(format!(
                "The record on line {} is longer than {max_bytes} bytes. Check that its quotes are closed and that rows end in line breaks, or raise limits.recordBytes.",
                start.line
            )).with_limit("recordBytes", max_bytes).with_detail("line", start.line));
        }
        Ok(!is_truncated(record))
    }

    /// Whether a record of several lines is to be read line by line.
    fn has_misquoted_rows(&mut self, window: Window, record: &RawRecord) -> bool {
        if self.format.is_well_formed(record) {
            return self.splits_multiline_cells && self.has_rows_in_cell(window, record);
        }
        self.update_profile(window);
        let is_finished = record.is_terminated || window.is_last;
        if is_finished && self.is_complete_row(record) {
            return self.are_lines_rows(window, record);
        }
        let second_line = self.format.find_next_line(window.text, record.start.at);
        let (row_fraction, line_count) = (
            self.get_row_fraction(window.truncate(record.next.at), second_line),
            record.split.line_count as usize,
        );
        // Stray quotes on many lines have paired up, from each line to the next.
        let is_chain = line_count > 2 && record.width() >= line_count.min(MAX_LINES) + self.format.width;
        is_chain
            || row_fraction >= 0.5
            || row_fraction > 0.0 && is_finished && self.columns().iter().any(ColumnStats::is_selective)
    }

    /// Whether a well-formed record may be rows between two stray quotes. A doubled quote shows that it is not.
    pub(super) fn has_rows_in_cell(&mut self, window: Window, record: &RawRecord) -> bool {
        let is_candidate = !self.is_strict && self.format.is_well_formed(record);
        if !is_candidate || !may_hold_rows(&record.text, record.split.line_count - 1, &self.format) {
            return false;
        }
        self.update_profile(window);
        let has_quote = |cell: &[u8]| cell.iter().any(|&byte| Some(byte) == self.format.dialect.quote);
        let mut multiline = record.cells().zip(self.columns()).filter(|(cell, _)| count_breaks(cell) > 0);
        let is_intended = multiline.any(|(cell, column)| column.has_breaks() || has_quote(cell));
        drop(multiline);
        !is_intended && self.are_lines_rows(window, record)
    }

    /// Whether the first, the last and most other lines of `record` are rows by themselves.
    fn are_lines_rows(&mut self, window: Window, record: &RawRecord) -> bool {
        let (window, start) = (window.truncate(record.next.at), record.start.at);
        let last_start =
            memchr::memrchr2(b'\n', b'\r', &window.text[..record.end]).map_or(start, |at| at + 1);
        let outer_lines = [last_start, start].map(|at| self.format.read_lines(window, at).next());
        outer_lines.iter().flatten().all(|line| self.fits_as_row(line))
            && self.get_row_fraction(window, start) > 0.5
    }

    /// The fraction of the non-blank lines from the offset `at` that are rows by themselves.
    fn get_row_fraction(&mut self, window: Window, at: usize) -> f32 {
        self.update_profile(window);
        let lines = self.format.read_lines(window, at).take(4 * MAX_LINES);
        let lines = Vec::from_iter(lines.filter(|line| line.filled_count > 0).take(MAX_LINES));
        lines.iter().filter(|line| self.fits_as_row(line)).count() as f32 / lines.len().max(1) as f32
    }

    fn fits_as_row(&mut self, line: &RawRecord) -> bool {
        let quote = self.format.dialect.quote;
        let is_accepted = |(cell, column): (&[u8], &ColumnStats)| {
            !column.is_selective() || column.accepts(strip_stray_quote(cell, quote))
        };
        self.get_logical_width(line) <= self.format.width
            && self.is_complete_row(line)
            && self.repairer.best.cells().zip(self.columns()).all(is_accepted)
    }
}

/// Whether a record has line breaks and enough delimiters, apart from prose, for half of its lines to be rows.
#[inline]
pub fn may_hold_rows(raw: &[u8], break_count: u64, format: &RowFormat) -> bool {
    let min_count = (format.width - 1) * (break_count as usize / 2 + 1).max(2);
    break_count > 0
        && format.width > 1
        && count_delimiters(raw, format.dialect.delimiter.as_bytes()) >= min_count
}

/// An upper bound on the delimiters that no space follows. It only filters, so the last byte of a lane is not checked.
fn count_delimiters(raw: &[u8], delimiter: &[u8]) -> usize {
    let ((lanes, rest), first) = (raw.as_chunks::<16>(), delimiter[0]);
    let count_in_lane = |lane: Lane| {
        let spaced = if delimiter.len() > 1 { 0 } else { lane.any_of(*b" \n\r") >> 1 };
        (lane.equal(first) & !spaced).count_ones() as usize
    };
    lanes.iter().map(Lane::new).map(count_in_lane).sum::<usize>()
        + rest.iter().filter(|&&it| it == first).count()
}
