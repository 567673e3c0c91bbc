//! Takes records out of a batch: to skip them, to reject them, or to read them again with the next batch.

use super::{MalformedRecord, RecordBatch, Span};
use crate::core::report::Diagnostic;
use serde::Serialize;
use tsify::Tsify;

/// Why a line is no record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SkipReason {
    /// Counted, but never listed.
    #[serde(skip)]
    Blank,
    Preamble,
    Comment,
    Separator,
    Header,
    RepeatedHeader,
    Totals,
    Footer,
    SecondTable,
    Removed,
}

/// A skipped record, or `count` consecutive blank lines of which `raw` is the first.
#[derive(Debug, Clone, Copy)]
pub struct SkippedLines {
    pub line: u64,
    pub count: u64,
    pub raw: Span,
    pub reason: SkipReason,
}

impl RecordBatch {
    /// Adds skipped lines below all others in the batch.
    pub fn skip_lines(&mut self, line: u64, count: u64, raw: Span, reason: SkipReason) {
        self.skipped.push(SkippedLines { line, count, raw, reason });
    }

    fn find_record(&self, line: u64) -> Option<Span> {
        let row = self.rows.binary_search_by_key(&line, |row| row.line).map(|index| self.rows[index].raw);
        row.or_else(|_| {
            self.malformed.binary_search_by_key(&line, |it| it.line).map(|index| self.malformed[index].raw)
        })
        .ok()
    }

    /// The source text of the record that starts on `line`.
    pub fn get_record_text(&self, line: u64) -> &[u8] {
        self.text.get(self.find_record(line).unwrap_or_default())
    }

    /// `lines` is sorted.
    fn remove_records(&mut self, lines: &[u64]) {
        let is_kept = |line: u64| lines.binary_search(&line).is_err();
        self.rows.retain(|row| is_kept(row.line));
        self.malformed.retain(|record| is_kept(record.line));
        self.repairs.retain(|repair| is_kept(repair.line));
    }

    /// Skips the records that start on these lines, which are in order.
    pub fn skip_records(&mut self, records: impl IntoIterator<Item = (u64, SkipReason)>) {
        let create_entry =
            |(line, reason)| Some(SkippedLines { line, count: 1, raw: self.find_record(line)?, reason });
        let entries = Vec::from_iter(records.into_iter().filter_map(create_entry));
        if !entries.is_empty() {
            self.remove_records(&Vec::from_iter(entries.iter().map(|entry| entry.line)));
            self.skipped.extend(entries);
            self.skipped.sort_by_cached_key(|entry| entry.line);
        }
    }

    /// Rejects the record on the line of each diagnostic. They are in line order.
    pub fn reject_records(&mut self, diagnostics: Vec<Diagnostic>) {
        let create_record = |diagnostic: Diagnostic| {
            let line = diagnostic.line?;
            Some(MalformedRecord { line, raw: self.find_record(line)?, diagnostic })
        };
        let records = Vec::from_iter(diagnostics.into_iter().filter_map(create_record));
        if !records.is_empty() {
            self.remove_records(&Vec::from_iter(records.iter().map(|record| record.line)));
            self.malformed.extend(records);
            self.malformed.sort_by_cached_key(|record| record.line);
        }
    }

    /// Drops everything from `line` on, which starts at `offset` in the window, for the next batch to repeat.
    pub fn defer_from(&mut self, line: u64, offset: usize) {
        self.rows.truncate(self.rows.partition_point(|it| it.line < line));
        self.malformed.truncate(self.malformed.partition_point(|it| it.line < line));
        self.repairs.truncate(self.repairs.partition_point(|it| it.line < line));
        self.edited_originals.truncate(self.edited_originals.partition_point(|it| it.0 < line));
        self.skipped.truncate(self.skipped.partition_point(|it| it.line < line));
        self.resume_at = Some((line, offset));
    }
}
