//! The input of the writers in `crates/writers`, which are loaded on demand and produce the actual file.
//!
//! The engine only copies values here, so that its own download stays small. `frame.rs` in that crate describes
//! the layout.

use super::{SinkOutput, TableSink};
use crate::core::batch::{RecordBatch, Text};
use crate::core::error::Result;
use crate::validate::{Cells, ValidatedBatch};
use crate::values::number::ShortNumber;
use crate::values::output_type::ValueKind;

type Slot = [u8; 8];

pub struct FrameSink;

impl TableSink for FrameSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if !checked.accepted.is_empty() {
            write_frame(&mut output.bytes, checked.file, checked.batch, checked.columns, checked.accepted);
        }
        Ok(())
    }

    /// A frame without rows names the columns of an empty table.
    fn finish(&mut self, columns: &[Cells], output: &mut SinkOutput) {
        write_frame(&mut output.bytes, None, &RecordBatch::default(), columns, &[]);
    }
}

#[inline(never)]
fn write_frame(out: &mut Text, file: Option<&str>, batch: &RecordBatch, columns: &[Cells], rows: &[u32]) {
    push_block(out, &(columns.len() as u32).to_le_bytes());
    push_block(out, file.unwrap_or_default().as_bytes());
    push_block(out, batch.text.bytes());
    for (slot, &row) in push_slots(out, rows.len()).iter_mut().zip(rows) {
        *slot = batch.rows[row as usize].line.to_le_bytes();
    }
    for cells in columns {
        push_block(out, cells.name.as_bytes());
        let slots = push_slots(out, rows.len());
        let has_short_numbers = cells.output_type.kind == ValueKind::Number
            && cells.output_type.list_delimiter.is_none()
            && cells.kind_overrides.is_empty()
            && fill_short_numbers(slots, &batch.text, cells, rows).is_some();
        if !has_short_numbers {
            for (slot, &row) in slots.iter_mut().zip(rows) {
                let span = cells.spans[row as usize];
                *slot = (u64::from(span.end) << 32 | u64::from(span.start)).to_le_bytes();
            }
        }
        push_block(out, &[u8::from(has_short_numbers)]);
        let kind_count = if cells.kind_overrides.is_empty() { 0 } else { rows.len() };
        for (kind, &row) in allocate_block(out, kind_count).iter_mut().zip(rows) {
            *kind = cells.kind_overrides[row as usize].map_or(u8::MAX, |kind| kind as u8);
        }
    }
}

/// `None` if any number is not short.
#[inline(never)]
fn fill_short_numbers(slots: &mut [Slot], text: &Text, cells: &Cells, rows: &[u32]) -> Option<()> {
    for (slot, &row) in slots.iter_mut().zip(rows) {
        let span = cells.spans[row as usize];
        *slot = if span.is_missing() { u64::MAX } else { ShortNumber::parse(text, span)?.0 }.to_le_bytes();
    }
    Some(())
}

/// Appends a block of `length` bytes, which the caller must fill.
#[inline(never)]
fn allocate_block(out: &mut Text, length: usize) -> &mut [u8] {
    out.push(&(length as u32).to_le_bytes());
    out.allocate(length)
}

fn push_slots(out: &mut Text, count: usize) -> &mut [Slot] {
    allocate_block(out, count * size_of::<Slot>()).as_chunks_mut().0
}

#[inline(never)]
fn push_block(out: &mut Text, bytes: &[u8]) {
    allocate_block(out, bytes.len()).copy_from_slice(bytes);
}
