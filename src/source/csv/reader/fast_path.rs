//! Runs the SIMD scanner until a record needs the slow path.

use super::CsvReader;
use crate::core::batch::{RecordBatch, Row, SkipReason, SkippedLines, Span};
use crate::options::LineEnd;
use crate::source::csv::format::FORM_FEED;
use crate::source::csv::recovery::{RecordRecovery, may_hold_rows};
use crate::source::csv::scan::{ScannedRows, Spacing, scan};

impl CsvReader {
    /// Adds the well-formed rows from the next line on, up to the offset `end`.
    pub(super) fn scan_rows(&mut self, batch: &mut RecordBatch, end: usize) {
        let (recovery, format) = (&self.recovery, &self.recovery.format);
        let is_empty_line = matches!(batch.text.load(self.next.at), b"\r" | b"\n");
        if is_empty_line || end <= self.next.at || format.wrapping.is_some() {
            return;
        }
        let (edited_line, first_index) = (self.edits.get_next_line(self.next.line), batch.rows.len());
        let (width, spacing) = (format.width + format.trailing_cell_count, self.get_spacing(batch));
        self.next = scan(batch, &format.dialect, width, self.next, end, spacing, |scanned| {
            truncate_at_slow_row(scanned, recovery, edited_line)
        });
        if let Some(spacing) = spacing {
            let rows = &batch.rows[first_index..];
            let next_lines = rows.iter().skip(1).map(|row| row.line).chain([self.next.line]);
            batch.skipped.extend(rows.iter().zip(next_lines).map(|(row, next_line)| {
                let at = row.raw.end as usize + spacing.get_line_end_size();
                SkippedLines {
                    line: next_line - 1,
                    count: 1,
                    raw: Span::new(at, at),
                    reason: SkipReason::Blank,
                }
            }));
        }
    }

    /// The bytes between rows, if an empty line follows each of the last two.
    fn get_spacing(&self, batch: &RecordBatch) -> Option<Spacing> {
        let [.., before, last] = batch.rows[..] else { return None };
        let (between, after) = (
            Span { start: before.raw.end, end: last.raw.start },
            Span::new(last.raw.end as usize, self.next.at),
        );
        let is_repeated = between.start <= between.end
            && after.start <= after.end
            && between.len() == after.len()
            && self.format().dialect.line_end.is_none();
        is_repeated.then(|| Spacing::from_span(&batch.text, after))?
    }
}

/// Truncates `scanned` at the first row that needs the slow path. Each test has its own loop, which most files skip.
#[inline]
fn truncate_at_slow_row(scanned: &mut ScannedRows, recovery: &RecordRecovery, edited_line: u64) {
    let RecordRecovery { ref format, is_strict, max_record_bytes, .. } = *recovery;
    let (Some(first), Some(last)) = (scanned.rows.first(), scanned.rows.last()) else { return };
    if last.line >= edited_line || (last.raw.end - first.raw.start) as usize > max_record_bytes {
        truncate_at(scanned, |_, row| row.line >= edited_line || row.raw.len() > max_record_bytes);
    }
    if let Some(allowed) = format.dialect.line_end {
        truncate_at(scanned, |it, row| LineEnd::at(it.text.bytes(), row.raw.end as usize) != allowed);
    }
    if format.trailing_cell_count > 0 {
        truncate_at(scanned, |it, row| !it.are_empty(row, format.width..it.width));
    }
    if format.dialect.comment.is_some() {
        truncate_at(scanned, |it, row| format.starts_comment(it.text.get(row.raw)));
    }
    // In a table of one column the scanner also accepts empty lines.
    truncate_at(scanned, |it, row| {
        matches!(it.text.load(row.raw.start as usize), [b'\n' | FORM_FEED | b'\r'])
    });
    if !is_strict && scanned.have_breaks() {
        let is_suspect = |(index, row): (usize, &Row)| {
            may_hold_rows(scanned.text.get(row.raw), scanned.count_breaks(index), format)
        };
        scanned.truncate(scanned.rows.iter().enumerate().position(is_suspect));
    }
}

#[inline]
fn truncate_at(scanned: &mut ScannedRows, needs_slow_path: impl Fn(&ScannedRows, Row) -> bool) {
    scanned.truncate(scanned.rows.iter().position(|&row| needs_slow_path(scanned, row)));
}
