//! Reads a window into a batch: runs of well-formed rows on the `fast_path`, and each record between them through
//! `recovery` and the caller's `line_edits`.

mod fast_path;
mod line_edits;
mod storage;

pub use line_edits::{LineEdit, LineEdits};

use super::format::{CONTROL_Z, FORM_FEED, RowFormat, Window};
use super::recovery::{Neighbors, RecordOutcome, RecordRecovery};
use crate::core::batch::{RecordBatch, SkipReason, Span};
use crate::core::error::Result;
use crate::core::report::Diagnostic;
use crate::core::report::codes::rows as codes;
use crate::options::Options;
use crate::source::record::RawRecord;
use crate::source::{CellValidator, Position, TableBounds};
use std::rc::Rc;

/// A window that an open quote has grown to many megabytes is delivered in batches of about this size.
const BATCH_BYTES: usize = 512 << 10;
const BATCH_RECORDS: usize = 16_384;

pub struct ReaderConfig<'a> {
    pub format: &'a RowFormat,
    pub bounds: &'a TableBounds,
    pub options: &'a Options,
    /// Indexed by the file's columns.
    pub validators: Vec<Option<Rc<dyn CellValidator>>>,
    /// The answer `join` to the question `broken-cell`.
    pub joins_stray_lines: bool,
    /// The answer `split` to the question `rows-in-cell`.
    pub splits_multiline_cells: bool,
}

pub struct CsvReader {
    recovery: RecordRecovery,
    edits: LineEdits,
    /// `Some` until the lines above the body have been stored.
    bounds: Option<TableBounds>,
    next: Position,
    is_paused: bool,
    /// A batch may exceed `BATCH_RECORDS` by this count, so that it advances beyond the lines that it reads again.
    extra_record_count: usize,
    record: RawRecord,
}

impl CsvReader {
    /// `text` is the first window.
    pub fn new(config: ReaderConfig, text: &[u8], is_last: bool) -> Self {
        Self {
            edits: LineEdits::new(config.bounds, config.options),
            bounds: Some(config.bounds.clone()),
            next: config.bounds.body,
            recovery: RecordRecovery::new(config, Window { text, is_last }),
            is_paused: false,
            extra_record_count: 0,
            record: RawRecord::default(),
        }
    }

    pub fn format(&self) -> &RowFormat {
        &self.recovery.format
    }

    /// Whether the last `read` stopped because its batch was full. The window then needs no more bytes.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Clears `batch` and drops the text that has been read. Returns the line on which its window now starts.
    pub fn advance(&mut self, batch: &mut RecordBatch) -> u64 {
        let resumed = batch.resume_at.map_or(self.next, |(line, at)| Position { at, line });
        self.extra_record_count = 2 * (self.next.line - resumed.line) as usize;
        batch.advance(resumed.at);
        self.next = Position { at: 0, ..resumed };
        self.edits.seek(resumed.line);
        self.recovery.has_new_window = true;
        resumed.line
    }

    /// Fills `batch` from its window.
    pub fn read(&mut self, batch: &mut RecordBatch, is_at_end: bool) -> Result<()> {
        batch.quote = self.format().dialect.quote;
        if let Some(bounds) = self.bounds.take() {
            self.store_preamble(batch, &bounds);
        }
        let text = &batch.text.bytes()[..batch.window];
        let has_end_marker = is_at_end && !self.recovery.is_strict;
        let end = if has_end_marker { find_end_marker(text).max(self.next.at) } else { text.len() };
        let mut pause_at = self.next.at + BATCH_BYTES;
        self.is_paused = false;
        while !self.is_paused {
            self.scan_rows(batch, end.min(pause_at));
            self.edits.report_unmatched(self.next.line, &mut batch.warnings);
            if self.next.at == end || !self.read_record(batch, end, is_at_end)? {
                break;
            }
            if self.next.at >= pause_at {
                pause_at = self.next.at + BATCH_BYTES;
                self.is_paused =
                    batch.rows.len() + batch.malformed.len() >= BATCH_RECORDS + self.extra_record_count;
            }
        }
        batch.is_last = is_at_end && !self.is_paused;
        if batch.is_last {
            self.edits.report_unmatched(u64::MAX, &mut batch.warnings);
        }
        Ok(())
    }

    /// Reads one record on the slow path. `false` if that needs more of the file.
    fn read_record(&mut self, batch: &mut RecordBatch, end: usize, is_at_end: bool) -> Result<bool> {
        let window = Window { text: &batch.text.bytes()[..end], is_last: is_at_end };
        let line = self.next.line;
        if window.text[self.next.at] == FORM_FEED && self.next.at + 1 < end && !self.recovery.is_strict {
            self.next.at += 1;
        }
        let neighbors = Neighbors {
            previous_row: batch.rows.last().copied(),
            next_edited_line: self.edits.get_next_line(line + 1),
            is_edited: self.edits.get_next_line(line) == line,
        };
        let Some(outcome) = self.recovery.classify_record(window, self.next, &mut self.record, neighbors)?
        else {
            return Ok(false);
        };
        self.next = self.record.next;
        let raw = Span::new(self.record.start.at, self.record.end);
        // An edit of a blank line is not consumed, so it is reported as unmatched.
        if matches!(outcome, RecordOutcome::Skipped(SkipReason::Blank)) {
            let count = 1 + self.skip_equal_lines(window.text);
            batch.skip_lines(line, count, raw, SkipReason::Blank);
            return Ok(true);
        }
        let is_repaired =
            matches!(outcome, RecordOutcome::Repaired) && self.recovery.repairer.best.repair.code().is_some();
        match self.edits.take(line) {
            Some(LineEdit::Remove) => batch.skip_lines(line, 1, raw, SkipReason::Removed),
            Some(LineEdit::Replace(text)) => {
                self.replace_record(batch, line, raw, text.trim_end_matches(['\r', '\n']))
            }
            Some(LineEdit::RefuseRepair) if is_repaired => {
                self.store(
                    batch,
                    line,
                    raw,
                    RecordOutcome::Rejected(Diagnostic::new(&codes::REPAIR_REFUSED)),
                );
            }
            _ => self.store(batch, line, raw, outcome),
        }
        Ok(true)
    }

    /// Skips the lines that repeat a blank record, of which a spreadsheet may save a million. Returns their count.
    fn skip_equal_lines(&mut self, text: &[u8]) -> u64 {
        let (start, next) = (self.record.start.at, self.record.next.at);
        let blank = &text[start..next];
        // The last line is not skipped, as a CR at its end may be half of a CRLF.
        let count = text[next..]
            .chunks_exact(blank.len())
            .take_while(|&line| line == blank)
            .count()
            .saturating_sub(1);
        self.next.at += count * blank.len();
        self.next.line += count as u64 * self.record.split.line_count;
        count as u64
    }

    fn replace_record(&mut self, batch: &mut RecordBatch, line: u64, original_raw: Span, text: &str) {
        let original = self.format().is_well_formed(&self.record).then(|| {
            self.store(batch, line, original_raw, RecordOutcome::WellFormed);
            batch.rows.pop()
        });
        batch.edited_originals.push((line, original.flatten()));
        batch.replaced_spans.push((line, original_raw));
        self.record = self.format().parse(text.as_bytes());
        let outcome = match self.record.next.at < text.len() {
            true => RecordOutcome::Rejected(Diagnostic::new(&codes::EDIT_NOT_ONE_ROW)),
            false if text.is_empty() => return batch.skip_lines(line, 1, original_raw, SkipReason::Removed),
            false => self.recovery.repair_record(
                Window { text: &batch.text.bytes()[..batch.window], is_last: false },
                &self.record,
            ),
        };
        let raw = batch.text.push(text.as_bytes());
        self.store(batch, line, raw, outcome);
    }
}

/// The length of `text` without the Ctrl-Z bytes with which DOS programs end or pad a file.
fn find_end_marker(text: &[u8]) -> usize {
    let tail =
        text.iter().rposition(|byte| ![CONTROL_Z, b'\r', b'\n'].contains(byte)).map_or(0, |last| last + 1);
    memchr::memchr(CONTROL_Z, &text[tail..]).map_or(text.len(), |at| tail + at)
}
