//! Classifies and repairs a record that the scanner did not accept. It never changes a well-formed record.
//!
//! `extent` finds where the record ends, `line_breaks` whether the next lines belong to it, and `repair` its cells.

mod extent;
mod line_breaks;

pub use extent::may_hold_rows;

use super::format::get_blank_reason;
use super::repair::{RepairCandidate, RepairResult, RowRepairer, TableProfile};
use super::{ReaderConfig, RowFormat, Window};
use crate::core::batch::{Row, SkipReason, Text};
use crate::core::error::Result;
use crate::core::report::codes::rows as codes;
use crate::core::report::{Diagnostic, shorten_text};
use crate::source::Position;
use crate::source::cells::Quoting;
use crate::source::record::RawRecord;
use crate::source::stats::ColumnStats;
use std::cmp::Ordering;
use std::ops::Range;

/// How many bytes after a malformed record may affect its outcome, and so must be in the window.
const LOOKAHEAD_BYTES: usize = 16 << 10;
/// Statistics come from the first records of the body, and from a few in each window with a malformed record.
const MAX_SAMPLE_BYTES: usize = 64 << 10;
const FIRST_SAMPLE_SIZE: usize = 256;
const LATER_SAMPLE_SIZE: usize = 8;

pub enum RecordOutcome {
    WellFormed,
    /// Well-formed, but the lines of a quoted cell look like rows.
    MayHoldRows,
    /// Its cells are those of `repairer.best`.
    Repaired,
    /// It is the rest of the previous row, whose cells are now those of `repairer.best`.
    ExtendsPreviousRow,
    Skipped(SkipReason),
    /// The diagnostic lacks its line and value.
    Rejected(Diagnostic),
}

#[derive(Debug, Clone, Copy)]
pub struct Neighbors {
    pub previous_row: Option<Row>,
    /// No record extends to this line, because an edit starts there.
    pub next_edited_line: u64,
    pub is_edited: bool,
}

pub struct RecordRecovery {
    pub format: RowFormat,
    pub is_strict: bool,
    pub max_record_bytes: usize,
    pub repairer: RowRepairer,
    pub has_new_window: bool,
    joins_stray_lines: bool,
    splits_multiline_cells: bool,
    /// The start of the body, and whether it is the whole body. Sampled lazily, so a clean file skips the work.
    initial_sample: Option<(Vec<u8>, bool)>,
    /// Lines enclosed by a stray quote, which are read one by one.
    misquoted_lines: Range<u64>,
    /// Lines that are known not to form a row when joined.
    unjoinable_lines: Range<u64>,
    /// The line after the last stray line that was proposed as the rest of the previous row.
    line_after_stray: u64,
}

impl RecordRecovery {
    pub fn new(config: ReaderConfig, window: Window) -> Self {
        let ReaderConfig { bounds, options, joins_stray_lines, splits_multiline_cells, .. } = config;
        let first = window.truncate(bounds.body.at + MAX_SAMPLE_BYTES);
        let mut format = RowFormat { width: bounds.width, ..config.format.clone() };
        if !options.is_strict() {
            format.fit_to_table(bounds, first);
        }
        Self {
            is_strict: options.is_strict(),
            max_record_bytes: options.limits().record_bytes,
            repairer: RowRepairer::new(format.dialect.clone(), TableProfile::new(config.validators, &format)),
            format,
            has_new_window: false,
            joins_stray_lines,
            splits_multiline_cells,
            initial_sample: Some((first.text[bounds.body.at..].to_vec(), first.is_last)),
            misquoted_lines: 0..0,
            unjoinable_lines: 0..0,
            line_after_stray: 0,
        }
    }

    /// Reads `record` at `start`. `None` if its outcome depends on more of the file.
    pub fn classify_record(
        &mut self,
        window: Window,
        start: Position,
        record: &mut RawRecord,
        neighbors: Neighbors,
    ) -> Result<Option<RecordOutcome>> {
        let is_comment = self.format.starts_comment(&window.text[start.at..]);
        if !self.read_extent(window, start, record, is_comment)? {
            return Ok(None);
        }
        let (raw, lookahead_end) = (&window.text[start.at..record.end], record.next.at + LOOKAHEAD_BYTES);
        // In a table of one column, `""` is a row with an empty cell, and under `strict` so is an empty line.
        let may_be_blank = match self.is_strict {
            true => raw.is_empty() && self.format.width > 1,
            false => self.format.width > 1 || raw != b"\"\"",
        };
        Ok(Some(match get_blank_reason(record, raw).filter(|_| may_be_blank) {
            _ if is_comment => RecordOutcome::Skipped(SkipReason::Comment),
            Some(reason) => RecordOutcome::Skipped(reason),
            None if self.has_rows_in_cell(window, record) => RecordOutcome::MayHoldRows,
            None if self.is_strict || self.format.is_well_formed(record) => {
                self.repair_record(window, record)
            }
            None if !window.is_last && window.text.len() < lookahead_end => return Ok(None),
            None if record.is_separator() => RecordOutcome::Skipped(SkipReason::Separator),
            None if record.is_comment() && record.logical_width() == 1 => {
                RecordOutcome::Skipped(SkipReason::Comment)
            }
            None => self.recover_with_neighbors(window.truncate(lookahead_end), record, neighbors),
        }))
    }

    /// Repairs or rejects `record` without considering adjacent lines.
    pub fn repair_record(&mut self, window: Window, record: &RawRecord) -> RecordOutcome {
        if self.format.is_well_formed(record) {
            return RecordOutcome::WellFormed;
        }
        // A value in a trailing cell is never joined to the last column. `read` has removed the empty ones.
        let has_unnamed_value = (1..=self.format.unnamed_cell_count)
            .contains(&record.width().wrapping_sub(self.format.width))
            && record.continuation_count == 0
            && record.text.len() == record.end - record.start.at;
        if self.is_strict || has_unnamed_value && record.split.quoting == Quoting::Valid {
            return self.reject(record);
        }
        self.update_profile(window);
        match self.repairer.repair_record(&record.text, &record.split) {
            RepairResult::Unique => RecordOutcome::Repaired,
            RepairResult::NoMatch => self.reject(record),
            RepairResult::Ambiguous => {
                let [first, second] =
                    [&self.repairer.best, &self.repairer.runner_up].map(|it| self.format_row(it));
                RecordOutcome::Rejected(
                    Diagnostic::new(&codes::AMBIGUOUS_ROW).detail("first", first).detail("second", second),
                )
            }
        }
    }

    fn reject(&self, record: &RawRecord) -> RecordOutcome {
        let (found, expected) = (record.width() + record.split.unsplit_count, self.format.width);
        let with_counts = |code| Diagnostic::new(code).detail("found", found).detail("expected", expected);
        RecordOutcome::Rejected(match found.cmp(&expected) {
            _ if record.split.quoting >= Quoting::Broken => Diagnostic::new(&codes::UNCLOSED_QUOTE),
            Ordering::Less => with_counts(&codes::TOO_FEW_CELLS),
            Ordering::Equal => Diagnostic::new(&codes::STRAY_QUOTE),
            Ordering::Greater => with_counts(&codes::TOO_MANY_CELLS),
        })
    }

    fn format_row(&self, candidate: &RepairCandidate) -> String {
        let mut row = Text::default();
        candidate.write(&self.format.dialect, &mut row, |_| {});
        shorten_text(&String::from_utf8_lossy(row.bytes()), 1000)
    }

    fn columns(&self) -> &[ColumnStats] {
        &self.repairer.profile.columns
    }

    fn get_logical_width(&self, record: &RawRecord) -> usize {
        if self.repairer.profile.is_spaced { record.width() } else { record.logical_width() }
    }

    /// Whether `record` is a row by itself, possibly after a repair, with no cell missing.
    fn is_complete_row(&mut self, record: &RawRecord) -> bool {
        record.width() >= self.format.width
            && self.repairer.repair_record(&record.text, &record.split) == RepairResult::Unique
            && self.repairer.best.repair.code() != Some(&codes::PADDED_ROW)
    }

    fn update_profile(&mut self, window: Window) {
        if let Some((text, is_last)) = self.initial_sample.take() {
            self.sample_records(Window { text: &text, is_last }, FIRST_SAMPLE_SIZE, false);
            if self.repairer.profile.row_count == 0 {
                self.sample_records(Window { text: &text, is_last }, FIRST_SAMPLE_SIZE, true);
            }
        }
        if std::mem::take(&mut self.has_new_window) {
            self.sample_records(window.truncate(MAX_SAMPLE_BYTES), LATER_SAMPLE_SIZE, false);
        }
    }

    fn sample_records(&mut self, window: Window, max_count: usize, joins_amounts: bool) {
        let (format, mut follows_blank) = (&self.format, false);
        for record in format.read_records(window, 0).take(max_count) {
            // A footer or another table would distort the statistics.
            if follows_blank
                && self.repairer.profile.row_count > 1
                && record.filled_count > 0
                && record.width() < format.width
            {
                break;
            }
            follows_blank = record.filled_count == 0;
            let is_excluded = follows_blank || record.is_separator() || format.starts_comment(&record.text);
            if !is_excluded && !may_hold_rows(&record.text, record.split.line_count - 1, format) {
                self.repairer.add_sample(&record.text, &record.split, joins_amounts);
            }
        }
    }
}
