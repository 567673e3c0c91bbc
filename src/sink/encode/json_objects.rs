//! Rows as JSON objects.

use super::json_values::{JsonColumns, NumberStyle, write_string};
use super::segments::{get_rewritten_segment, sum_lengths, write_segment};
use crate::core::batch::Text;
use crate::validate::ValidatedBatch;

/// Writes each accepted row, with `separator` before all but the first.
pub fn write_objects(out: &mut Text, checked: ValidatedBatch, separator: &[u8]) {
    let mut values = JsonColumns::new(checked, NumberStyle::Original);
    let mut segment = |write: &dyn Fn(&mut Text)| {
        let start = values.rewritten.len();
        write(&mut values.rewritten);
        get_rewritten_segment(start, &values.rewritten)
    };
    let null = segment(&|text| _ = text.push(b"null"));
    let end = segment(&|text| _ = text.push(&[b"}", separator].concat()));
    let names = checked.columns.iter().enumerate().map(|(index, cells)| {
        segment(&|text| {
            text.push(if index == 0 { b"{" } else { b"," });
            write_string(text, cells.name.as_bytes());
            text.push(b":");
        })
    });
    let names: Vec<_> = names.collect();

    let row_overhead = sum_lengths(&names) + names.len() * null.len() + end.len();
    let (buffer, mut offset) = (out.spare(values.size + checked.accepted.len() * row_overhead), 0);
    let sources = values.sources();
    for &row in checked.accepted {
        for (column, &name) in values.columns.iter().zip(&names) {
            offset = write_segment(buffer, offset, sources, name);
            offset = column.write_segment(buffer, offset, sources, row, null);
        }
        offset = write_segment(buffer, offset, sources, end);
    }
    out.advance(offset.saturating_sub(separator.len()));
}
