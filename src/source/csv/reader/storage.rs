//! Stores the outcome of the slow path in the batch.

use super::CsvReader;
use crate::core::batch::{MalformedRecord, RecordBatch, RepairEntry, Row, SkipReason, SkippedLines, Span};
use crate::source::TableBounds;
use crate::source::csv::format::{Window, get_blank_reason, get_preamble_reason};
use crate::source::csv::recovery::RecordOutcome;

impl CsvReader {
    /// Lists the physical lines above the body that are not the header.
    pub(super) fn store_preamble(&self, batch: &mut RecordBatch, bounds: &TableBounds) {
        let (format, mut line) = (self.format(), 1);
        let window = Window { text: &batch.text.bytes()[..bounds.body.at], is_last: true };
        for record in format.read_lines(window, 0) {
            let raw = Span::new(record.start.at, record.end);
            let reason = match get_blank_reason(&record, batch.text.get(raw)) {
                Some(reason) => reason,
                None if format.starts_comment(&record.text) => SkipReason::Comment,
                None => get_preamble_reason(&record),
            };
            if !bounds.header_rows.iter().any(|lines| lines.contains(&line)) {
                batch.skipped.push(SkippedLines { line, count: 1, raw, reason });
            }
            line += record.next.line;
        }
    }

    /// `raw` is the record's text in the batch.
    pub(super) fn store(&self, batch: &mut RecordBatch, line: u64, raw: Span, outcome: RecordOutcome) {
        match outcome {
            RecordOutcome::WellFormed => self.store_record(batch, line, raw),
            RecordOutcome::MayHoldRows => {
                batch.multiline_suspects.push(line..self.record.next.line);
                self.store_record(batch, line, raw);
            }
            RecordOutcome::Repaired => self.store_repaired(batch, line, raw),
            RecordOutcome::ExtendsPreviousRow => {
                let Some(previous) = batch.rows.pop() else { return };
                batch.repairs.pop_if(|repair| repair.line == previous.line);
                self.store_repaired(batch, previous.line, Span { start: previous.raw.start, end: raw.end });
            }
            RecordOutcome::Skipped(reason) => batch.skip_lines(line, 1, raw, reason),
            RecordOutcome::Rejected(diagnostic) => {
                let diagnostic = diagnostic.line(line).value(batch.text.get(raw));
                batch.malformed.push(MalformedRecord { line, raw, diagnostic });
            }
        }
    }

    fn store_record(&self, batch: &mut RecordBatch, line: u64, raw: Span) {
        let (dialect, record) = (&self.format().dialect, &self.record);
        if dialect.escape.is_some() || dialect.delimiter.len() != 1 {
            return store_cells(batch, line, raw, record.split.texts(&record.text, dialect));
        }
        batch.rows.push(Row { line, first: batch.bounds_used as u32, raw });
        let start = batch.text.push(&record.text).start as usize;
        batch.text.push(b"\n");
        batch.push_bound(start);
        for cell in &record.split.cells {
            batch.push_bound(start + cell.end + 1);
        }
    }

    fn store_repaired(&self, batch: &mut RecordBatch, line: u64, raw: Span) {
        let (dialect, repaired) = (&self.format().dialect, &self.recovery.repairer.best);
        let first = batch.bounds_used as u32;
        batch.push_bound(batch.text.len());
        batch.bounds.resize(batch.bounds.len().max(batch.bounds_used + self.format().width), 0);
        let after = repaired.write(dialect, &mut batch.text, |end| {
            batch.bounds[batch.bounds_used] = end as u32 + 1;
            batch.bounds_used += 1;
        });
        batch.text.push(b"\n");
        // If the dialect matches the batch's cell format, the logged row also serves as the cells.
        if dialect.delimiter.len() == 1 && dialect.quote.is_some() {
            batch.rows.push(Row { line, first, raw });
        } else {
            store_cells(batch, line, raw, repaired.cells());
        }
        batch.repairs.extend(repaired.repair.code().map(|code| RepairEntry {
            line,
            code,
            before: raw,
            after,
        }));
    }
}

fn store_cells(batch: &mut RecordBatch, line: u64, raw: Span, cells: impl Iterator<Item = impl AsRef<[u8]>>) {
    batch.push_row(line, cells);
    if let Some(row) = batch.rows.last_mut() {
        row.raw = raw;
    }
}
