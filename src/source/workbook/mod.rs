//! A sheet of a workbook. `Module::Workbook` parses the file, and yields each row as a line of comma-separated cells.
//!
//! Unlike CSV these lines are never malformed, and a line break in a cell does not count as a line.

mod typed_cell;

pub use typed_cell::TypedCell;

use super::cells::{Cell, CellSplit, Quoting};
use super::csv::{LineEdit, LineEdits, RowFormat, Window, get_preamble_reason};
use super::record::RawRecord;
use super::{Position, ReadFuture, TableBounds, TableSource};
use crate::core::batch::{MalformedRecord, RecordBatch, Row, SkipReason, Span};
use crate::core::error::Result;
use crate::core::host::SheetLines;
use crate::core::protocol::ByteStream;
use crate::core::report::Diagnostic;
use crate::core::report::codes::rows as codes;
use crate::options::Options;

/// In a sample, a cell that is merged with the one before it.
const MERGED_MARKER: &[u8] = b"\x01";

/// The records of `sample` that are not blank, with their cells unescaped.
pub fn parse_sample(sample: &[u8]) -> Vec<RawRecord> {
    let (format, mut rows) = (RowFormat::default(), Vec::<RawRecord>::new());
    for (mut row, line) in format.read_records(Window { text: sample, is_last: true }, 0).zip(1..) {
        let values = Vec::from_iter(row.split.texts(&row.text, &format.dialect).map(Vec::from));
        row.set_cells(values.iter().map(|value| if value == MERGED_MARKER { &[] } else { &value[..] }));
        for (cell, _) in row.split.cells.iter_mut().zip(&values).filter(|it| it.1 == MERGED_MARKER) {
            *cell = Cell::MERGED;
        }
        (row.start.line, row.next.line, row.continuation_count) = (line, line + 1, 0);
        row.follows_blank = rows.last().is_some_and(|last| last.next.line < line);
        if row.filled_count > 0 {
            rows.push(row);
        }
    }
    rows
}

pub struct SheetSource {
    lines: Box<dyn SheetLines>,
    /// The module has the whole file. Reading it again in step with the rows reports progress, and lets the caller
    /// yield or abort.
    progress_stream: ByteStream,
    file_offset: usize,
    format: RowFormat,
    bounds: TableBounds,
    edits: LineEdits,
    batch: RecordBatch,
    split: CellSplit,
    next: Position,
}

impl SheetSource {
    pub fn new(
        lines: Box<dyn SheetLines>,
        progress_stream: ByteStream,
        bounds: &TableBounds,
        options: &Options,
    ) -> Self {
        Self {
            lines,
            progress_stream,
            file_offset: 0,
            format: RowFormat::default(),
            bounds: bounds.clone(),
            edits: LineEdits::new(bounds, options),
            batch: RecordBatch::default(),
            split: CellSplit::default(),
            next: Position { at: 0, line: 1 },
        }
    }

    async fn read_next_batch(&mut self) -> Result<bool> {
        if self.batch.is_last {
            return Ok(false);
        }
        let end_offset = self.fill_batch()?;
        while self.file_offset < end_offset
            && let skipped @ 1.. = self.progress_stream.take(end_offset - self.file_offset).await.len()
        {
            self.file_offset += skipped;
        }
        Ok(true)
    }

    /// Returns the offset in the file that corresponds to the end of the batch.
    fn fill_batch(&mut self) -> Result<usize> {
        let (line, at) = self.batch.resume_at.unwrap_or((self.next.line, self.next.at));
        self.batch.advance(at);
        self.edits.seek(line);
        self.next = Position { at: 0, line };
        let (batch, (chunk, file_offset)) = (&mut self.batch, self.lines.read_chunk()?);
        batch.text.push(&chunk);
        (batch.window, batch.is_last) = (batch.text.len(), chunk.is_empty());
        (batch.quote, batch.has_scanned_quote, batch.is_sheet) = (self.format.dialect.quote, true, true);
        while self.next.at < self.batch.window {
            self.read_record();
        }
        let end_line = if self.batch.is_last { u64::MAX } else { self.next.line };
        self.edits.report_unmatched(end_line, &mut self.batch.warnings);
        Ok(file_offset)
    }

    fn read_record(&mut self) {
        let (batch, Position { at, line }) = (&mut self.batch, self.next);
        self.split.read(batch.text.bytes(), at, &self.format.dialect);
        self.next = Position { at: self.split.next, line: line + 1 };
        let raw = Span::new(at, self.split.end);
        if self.count_cells(0) == 0 {
            match self.batch.skipped.last_mut() {
                Some(last) if last.reason == SkipReason::Blank && last.line + last.count == line => {
                    last.count += 1
                }
                _ => self.batch.skip_lines(line, 1, raw, SkipReason::Blank),
            }
        } else if line >= self.bounds.body.line {
            self.edits.report_unmatched(line, &mut self.batch.warnings);
            match self.edits.take(line) {
                Some(LineEdit::Replace(text)) if !text.is_empty() => self.replace_record(line, raw, &text),
                Some(LineEdit::Replace(_) | LineEdit::Remove) => {
                    self.batch.skip_lines(line, 1, raw, SkipReason::Removed)
                }
                _ => self.store_record(line, raw),
            }
        } else if !self.bounds.header_rows.iter().any(|lines| lines.start == line) {
            let record = parse_sample(self.batch.text.get(raw)).pop().unwrap_or_default();
            let reason = get_preamble_reason(&record);
            self.batch.skip_lines(line, 1, raw, reason);
        }
    }

    /// The cells of the current record up to its last that is not blank; at least `min_count`.
    #[inline]
    fn count_cells(&self, min_count: usize) -> usize {
        let is_filled = |&column: &usize| {
            !self.split.cells[column].inner(self.batch.text.bytes()).trim_ascii().is_empty()
        };
        (min_count..self.split.cells.len()).rfind(is_filled).map_or(min_count, |last| last + 1)
    }

    fn replace_record(&mut self, line: u64, original_raw: Span, text: &str) {
        self.store_record(line, original_raw);
        let batch = &mut self.batch;
        batch.malformed.pop_if(|record| record.line == line);
        batch.edited_originals.push((line, batch.rows.pop_if(|row| row.line == line)));
        batch.replaced_spans.push((line, original_raw));
        let start = batch.text.push(text.as_bytes()).start as usize;
        self.split.read(batch.text.bytes(), start, &self.format.dialect);
        self.store_record(line, Span::new(start, self.split.end));
    }

    /// Adds the current record, whose text is `raw`, with empty cells up to the table's width.
    fn store_record(&mut self, line: u64, raw: Span) {
        let (width, cell_count) = (self.bounds.width, self.count_cells(self.bounds.width));
        let (batch, split) = (&mut self.batch, &self.split);
        let is_edit = raw.start as usize >= batch.window;
        let code = match () {
            _ if split.quoting >= Quoting::Broken => &codes::UNCLOSED_QUOTE,
            _ if is_edit && split.next < batch.text.len() => &codes::EDIT_NOT_ONE_ROW,
            _ if cell_count > width => &codes::TOO_MANY_CELLS,
            _ => {
                let mut end = raw.start;
                if split.cells.len() < width {
                    end = batch.text.push_within(raw).start;
                }
                batch.rows.push(Row { line, first: batch.bounds_used as u32, raw });
                batch.push_bound(end as usize);
                let shift = (end - raw.start) as usize;
                split.cells.iter().take(width).for_each(|cell| batch.push_bound(cell.end + shift + 1));
                for _ in split.cells.len()..width {
                    let end = batch.text.push(b",").end;
                    batch.push_bound(end as usize + 1);
                }
                // The first byte of an empty last cell must not be taken for a quote.
                batch.text.push(b"\n");
                return;
            }
        };
        let diagnostic = Diagnostic::new(code).line(line).value(batch.text.get(raw));
        let diagnostic = diagnostic.detail("found", cell_count).detail("expected", width);
        batch.malformed.push(MalformedRecord { line, raw, diagnostic });
    }
}

impl TableSource for SheetSource {
    fn read_batch(&mut self) -> ReadFuture<'_> {
        Box::pin(self.read_next_batch())
    }

    fn batch_mut(&mut self) -> &mut RecordBatch {
        &mut self.batch
    }

    fn batch(&self) -> &RecordBatch {
        &self.batch
    }

    fn split_record(&self, raw: &[u8]) -> RawRecord {
        self.format.parse(raw)
    }
}
