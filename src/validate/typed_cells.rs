//! The cells of a workbook that have a type. They bypass the column's format, and are no evidence of it.

use super::cells::{Cells, ConvertedValue};
use super::field::FieldRules;
use crate::core::batch::{RecordBatch, Span};
use crate::source::workbook::TypedCell;
use crate::values::FieldType;
use crate::values::cast::Cast;
use crate::values::formats::Format;
use crate::values::output_type::ValueKind;

impl FieldRules {
    /// Moves error cells from `cells.spans` to `error_rows`. With `moves_values`, it also moves the cells that have the
    /// field's type to `converted_values`, unless a transform or a converter has changed them.
    pub fn separate_typed_cells(
        &self,
        batch: &RecordBatch,
        index: usize,
        cells: &mut Cells,
        moves_values: bool,
    ) {
        cells.error_rows.clear();
        for (row, (span, raw)) in cells.spans.iter_mut().zip(batch.column(index)).enumerate() {
            let cell = batch.text.get(raw);
            match (TypedCell::classify(cell), self.cast().scalar()) {
                (Some(TypedCell::Error), _) => cells.error_rows.push(row),
                (Some(TypedCell::Number), Cast::Number(_))
                | (Some(TypedCell::Temporal), Cast::Temporal(_))
                | (Some(TypedCell::Boolean), Cast::Boolean(_))
                    if moves_values && (*span == raw || batch.text.get(*span) == cell) =>
                {
                    // A space precedes a time that the cell's format does not show.
                    let omits_time =
                        cell.get(10) == Some(&b' ') && self.field.scalar_type() == FieldType::Date;
                    let value = if omits_time { Span { end: raw.start + 10, ..raw } } else { raw };
                    cells.converted_values.push(ConvertedValue { row, value, kind: ValueKind::Text });
                }
                // A spreadsheet stores a month as its first day.
                (Some(TypedCell::Temporal), Cast::Format { format: Format::YearMonth, .. })
                    if moves_values
                        && cell.get(7..) == Some(b"-01")
                        && !span.is_missing()
                        && batch.text.get(*span) == cell =>
                {
                    *span = Span { end: raw.start + 7, ..raw };
                    continue;
                }
                _ => continue,
            }
            *span = Span::MISSING;
        }
    }
}

/// The address of a cell, such as `C7`. `index` counts columns from 0.
pub fn format_cell_address(index: usize, line: u64) -> String {
    let (mut address, mut remaining) = (line.to_string(), index + 1);
    while remaining > 0 {
        address = format!("{}{address}", char::from(b'A' + ((remaining - 1) % 26) as u8));
        remaining = (remaining - 1) / 26;
    }
    address
}
