//! Rows for staging in the browser, where write time grows with size, so names are not repeated.
//!
//! A row is a line that has, after a tab each, its values as JSON. A missing value is empty. Rows are cut into
//! blocks by size. A job is identified by the bytes of its blocks, so they hold nothing that depends on how the file
//! was saved or where a batch ends. Users have jobs stored in this form.

use super::encode::{JsonColumns, NumberStyle};
use super::{SinkOutput, TableSink};
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::protocol::{Block, FileStart, Request};
use crate::validate::{Cells, ValidatedBatch};
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// A block ends with the row that brings it to either size.
const BLOCK_BYTES: usize = 512 << 10;
const BLOCK_ROWS: usize = 8192;

pub struct BlockSink {
    records_file_names: bool,
    // The remaining fields describe the open block.
    first_row: u64,
    files: Vec<FileStart>,
    lines: Vec<u64>,
    values: Text,
}

impl BlockSink {
    pub fn new(records_file_names: bool) -> Self {
        Self {
            records_file_names,
            first_row: 1,
            files: Vec::new(),
            lines: Vec::new(),
            values: Text::default(),
        }
    }

    fn end_block(&mut self, output: &mut SinkOutput) {
        if self.lines.is_empty() {
            return;
        }
        output.requests.push(Request::Block(Block {
            first_row: self.first_row,
            count: self.lines.len(),
            files: std::mem::take(&mut self.files),
            line_steps: encode_line_steps(&self.lines),
            values: self.values.bytes().to_vec(),
            digest: format!("{:032x}", xxh3_128_with_seed(self.values.bytes(), 0)),
        }));
        self.first_row = self.get_next_row_number();
        self.lines.clear();
        self.values.clear();
    }

    fn get_next_row_number(&self) -> u64 {
        self.first_row + self.lines.len() as u64
    }

    fn record_file_start(&mut self, name: Option<&str>) {
        if let Some(name) = name.filter(|&name| self.files.last().is_none_or(|last| last.name != name)) {
            self.files.push(FileStart { first_row: self.get_next_row_number(), name: name.to_owned() });
        }
    }
}

impl TableSink for BlockSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        let values = JsonColumns::new(checked, NumberStyle::Shortest);
        let mut rows = checked.accepted;
        while !rows.is_empty() {
            self.record_file_start(checked.file.filter(|_| self.records_file_names));
            let max_rows = rows.len().min(BLOCK_ROWS - self.lines.len());
            let max_bytes = BLOCK_BYTES - self.values.len();
            let buffer = self.values.spare(values.size + max_rows * (values.columns.len() + 1));
            let (count, size) = join_rows(buffer, &values, &rows[..max_rows], max_bytes);
            self.values.advance(size);
            let written = rows.split_off(..count).unwrap_or_default();
            self.lines.extend(written.iter().map(|&row| checked.batch.rows[row as usize].line));
            if self.values.len() >= BLOCK_BYTES || self.lines.len() == BLOCK_ROWS {
                self.end_block(output);
            }
        }
        Ok(())
    }

    fn finish(&mut self, _: &[Cells], output: &mut SinkOutput) {
        self.end_block(output);
    }

    fn uses_doubles(&self) -> bool {
        true
    }
}

/// Lines mostly rise by the same step, and storing each would take a tenth of the time of staging.
fn encode_line_steps(lines: &[u64]) -> Vec<u8> {
    let before = std::iter::once(&0).chain(lines);
    let steps: Vec<_> =
        lines.iter().zip(before).map(|(&line, &before)| line as i64 - before as i64).collect();
    let runs = steps.chunk_by(|a, b| a == b).flat_map(|run| [run[0] as f64, run.len() as f64]);
    runs.flat_map(f64::to_le_bytes).collect()
}

/// Writes rows until they take `max_bytes`, and returns how many it wrote and their size.
#[inline(never)]
fn join_rows(out: &mut [u8], values: &JsonColumns, rows: &[u32], max_bytes: usize) -> (usize, usize) {
    let (sources, mut end) = (values.sources(), 0);
    for (index, &row) in rows.iter().enumerate() {
        let mut offset = end;
        for column in &values.columns {
            out[offset] = b'\t';
            let start = offset + 1;
            offset = column.write_segment(out, start, sources, row, Span::MISSING);
            // A column that `rowSchema` adds later must leave no trace in the rows before.
            end = if offset > start { offset } else { end };
        }
        out[end] = b'\n';
        end += 1;
        if end >= max_bytes {
            return (index + 1, end);
        }
    }
    (rows.len(), end)
}
