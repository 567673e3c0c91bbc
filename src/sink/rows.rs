//! Rows in flat buffers, from which JavaScript builds its objects.

use super::encode::write_list;
use super::{SinkOutput, TableSink};
use crate::core::batch::{RecordBatch, Span, Text};
use crate::core::error::Result;
use crate::core::protocol::{CellKind, Request, RowBatch};
use crate::core::simd::Lane;
use crate::validate::{Cells, ValidatedBatch};
use crate::values::list::split_items;
use crate::values::number::{self, ShortNumber};
use crate::values::output_type::ValueKind;
use crate::values::temporal::has_offset;

pub struct RowSink;

impl TableSink for RowSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if !checked.accepted.is_empty() {
            let columns = Vec::from_iter(checked.columns);
            let rows = encode_rows(checked.file, checked.batch, &columns, checked.accepted, false);
            output.requests.push(Request::Rows { rows });
        }
        Ok(())
    }

    fn uses_doubles(&self) -> bool {
        true
    }
}

/// With `as_text`, every cell that has a value is a string, whatever its column's type.
pub fn encode_rows(
    file: Option<&str>,
    batch: &RecordBatch,
    columns: &[&Cells],
    rows: &[u32],
    as_text: bool,
) -> RowBatch {
    let text = &batch.text;
    let mut kinds = vec![CellKind::Null as u8; rows.len() * columns.len()];
    let mut numbers = vec![[0; 8]; kinds.len()];
    let mut strings = StringBuffers::default();
    let column_slices = kinds.chunks_mut(rows.len().max(1)).zip(numbers.chunks_mut(rows.len().max(1)));
    for (cells, (kinds, numbers)) in columns.iter().zip(column_slices) {
        let slots = Slots { cells: &cells.spans, rows, kinds, numbers };
        let is_uniform = cells.kind_overrides.is_empty() && cells.output_type.list_delimiter.is_none();
        match if as_text { Some(ValueKind::Text) } else { is_uniform.then_some(cells.output_type.kind) } {
            Some(ValueKind::Number) => slots.fill_numbers(text),
            Some(ValueKind::Boolean) => slots.fill(|_, cell| encode_boolean(cell)),
            Some(ValueKind::Text | ValueKind::Plain) => {
                strings.ascii.spare(cells.spans.iter().map(|cell| cell.len()).sum());
                slots.fill(|_, cell| strings.add_string(text, cell));
            }
            _ => slots.fill(|row, cell| strings.add_any(text, cell, cells.get_output_type(row))),
        }
    }
    RowBatch {
        file: file.map(str::to_owned),
        names: columns.iter().map(|cells| cells.name.clone()).collect(),
        lines: Vec::from_iter(rows.iter().map(|&row| (batch.rows[row as usize].line as f64).to_le_bytes()))
            .into_flattened(),
        kinds,
        numbers: numbers.into_flattened(),
        ascii: strings.ascii.into_bytes(),
        text: strings.out.into_bytes(),
    }
}

/// A cell's entry in `RowBatch::numbers`.
type Slot = [u8; 8];

/// One column's slices of the output buffers.
struct Slots<'a> {
    cells: &'a [Span],
    rows: &'a [u32],
    kinds: &'a mut [u8],
    numbers: &'a mut [Slot],
}

impl Slots<'_> {
    /// Each kind gets a loop of its own.
    #[inline(never)]
    fn fill(self, mut value: impl FnMut(usize, Span) -> (CellKind, Slot)) {
        for ((&row, kind), slot) in self.rows.iter().zip(self.kinds).zip(self.numbers) {
            let cell = self.cells[row as usize];
            if !cell.is_missing() {
                let value = value(row as usize, cell);
                (*kind, *slot) = (value.0 as u8, value.1);
            }
        }
    }

    /// Two short loops keep their constants in registers, and let the processor overlap many cells.
    fn fill_numbers(self, text: &Text) {
        let mut has_long = false;
        Slots { kinds: self.kinds, numbers: self.numbers, ..self }.fill(|_, cell| {
            let short = ShortNumber::parse(text, cell);
            has_long |= short.is_none();
            (CellKind::Number, short.unwrap_or_default().0.to_le_bytes())
        });
        if has_long {
            return self.fill(|_, cell| encode_number(text, cell));
        }
        for slot in self.numbers {
            *slot = ShortNumber(u64::from_le_bytes(*slot)).to_double().to_le_bytes();
        }
    }
}

#[inline(always)]
fn encode_number(text: &Text, cell: Span) -> (CellKind, Slot) {
    (CellKind::Number, number::to_double(text, cell).to_le_bytes())
}

#[inline(always)]
fn encode_boolean(cell: Span) -> (CellKind, Slot) {
    (if cell.len() == "true".len() { CellKind::True } else { CellKind::False }, [0; 8])
}

/// The texts of all cells. Each method adds one, and returns where it starts and ends in UTF-16.
#[derive(Default)]
struct StringBuffers {
    ascii: Text,
    out: Text,
    utf16_units: u32,
}

impl StringBuffers {
    #[inline(always)]
    fn add_string(&mut self, text: &Text, cell: Span) -> (CellKind, Slot) {
        let start = self.ascii.len();
        if cell.len() > 32 && text.has(cell, |lane| lane.between(0x80, 0xff))
            || self.ascii.copy_with(text, cell, b"", |lane| lane.between(0x80, 0xff))
        {
            self.ascii.truncate(start);
            return (CellKind::String, self.add(text, cell));
        }
        (CellKind::Ascii, encode_range(start as u32, self.ascii.len() as u32))
    }

    #[inline(never)]
    fn add(&mut self, text: &Text, cell: Span) -> Slot {
        self.out.copy(text, cell);
        self.allocate_slot(utf16_length(text, cell))
    }

    #[inline(always)]
    fn allocate_slot(&mut self, utf16_units: usize) -> Slot {
        let start = self.utf16_units;
        self.utf16_units += utf16_units as u32;
        encode_range(start, self.utf16_units)
    }

    fn add_any(&mut self, text: &Text, cell: Span, shape: (ValueKind, Option<&str>)) -> (CellKind, Slot) {
        let start = self.out.len();
        let kind = match shape {
            (kind, Some(delimiter)) => self.write_list(text, cell, kind, delimiter),
            (ValueKind::Number, _) => return encode_number(text, cell),
            (ValueKind::Boolean, _) => return encode_boolean(cell),
            (kind, _) => {
                self.out.push(text.get(cell));
                self.out.push(if kind == ValueKind::Date { get_zone_suffix(text.get(cell)) } else { b"" });
                match kind {
                    ValueKind::Date => CellKind::Date,
                    ValueKind::BigInt => CellKind::BigInt,
                    ValueKind::Json => CellKind::Json,
                    _ => CellKind::String,
                }
            }
        };
        (kind, self.allocate_slot(utf16_length(&self.out, Span::new(start, self.out.len()))))
    }

    fn write_list(&mut self, text: &Text, list: Span, kind: ValueKind, delimiter: &str) -> CellKind {
        if kind != ValueKind::Date {
            write_list(&mut self.out, text, list, kind, delimiter);
            return if kind == ValueKind::BigInt { CellKind::BigIntList } else { CellKind::Json };
        }
        let dates: Vec<_> = split_items(text.get(list), delimiter)
            .map(|date| [date, get_zone_suffix(date)].concat())
            .collect();
        let dates = dates.join(delimiter.as_bytes());
        write_list(&mut self.out, &Text::from(&dates[..]), Span::new(0, dates.len()), kind, delimiter);
        CellKind::DateList
    }
}

#[inline(always)]
fn encode_range(start: u32, end: u32) -> Slot {
    (u64::from(end) << 32 | u64::from(start)).to_le_bytes()
}

/// Continuation bytes are no units of their own, but a character of four bytes is two.
#[inline(always)]
fn utf16_length(text: &Text, cell: Span) -> usize {
    let utf16_units = |at: u32| {
        let (lane, length_mask) = (Lane::new(text.load(at as usize)), (1 << (cell.end - at).min(16)) - 1);
        (!lane.between(0x80, 0xbf) & length_mask | (lane.between(0xf0, 0xff) & length_mask) << 16)
            .count_ones() as usize
    };
    (cell.start..cell.end).step_by(16).map(utf16_units).sum()
}

/// `new Date` would read a time without a zone in the device's time zone.
fn get_zone_suffix(date: &[u8]) -> &'static [u8] {
    if date.contains(&b'T') && !date.ends_with(b"Z") && !has_offset(date) { b"Z" } else { b"" }
}
