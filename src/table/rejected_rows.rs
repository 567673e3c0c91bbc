//! Undoes what the writer of a rejected-rows file did to its cells, when that file is read again.

use super::formula_guard::has_formula_guard;
use crate::core::batch::{RecordBatch, Row, Span};
use crate::core::report::Diagnostic;
use crate::core::report::codes::values::UNSPLIT_RECORD;
use std::ops::Range;

/// Removes the apostrophe from each cell like `'+49 30 123`.
pub fn remove_formula_guards(batch: &mut RecordBatch, width: usize) {
    for row_index in 0..batch.rows.len() {
        batch.rows[row_index] = copy_without_guards(batch, batch.rows[row_index], width);
    }
    for row_index in 0..batch.edited_originals.len() {
        batch.edited_originals[row_index].1 =
            batch.edited_originals[row_index].1.map(|row| copy_without_guards(batch, row, width));
    }
}

fn copy_without_guards(batch: &mut RecordBatch, row: Row, width: usize) -> Row {
    let find_guard = |batch: &RecordBatch, index| {
        let cell = batch.inner_span(row, index).0;
        has_formula_guard(batch.text.get(cell)).then_some(cell.start)
    };
    if (0..width).all(|index| find_guard(batch, index).is_none()) {
        return row;
    }
    batch.rebuild_row(row, width, |batch, index| {
        let mut cell = batch.outer_span(row, index);
        if let Some(guard) = find_guard(batch, index) {
            batch.text.push_within(Span { end: guard, ..cell });
            cell.start = guard + 1;
        }
        batch.text.push_within(cell);
    })
}

/// Rejects each row that still has a malformed record whole in the first of the columns `indexes`. A text
/// field would accept it.
pub fn reject_unsplit_records(batch: &mut RecordBatch, indexes: Range<usize>) {
    let is_unsplit = |row: &&Row| {
        indexes.len() > 1
            && indexes.clone().skip(1).all(|index| batch.cell(**row, index).is_empty())
            && batch.cell(**row, indexes.start).iter().any(|byte| b",;\t|".contains(byte))
    };
    let create_diagnostic =
        |&row: &Row| Diagnostic::new(&UNSPLIT_RECORD).line(row.line).value(&batch.cell(row, indexes.start));
    batch.reject_records(batch.rows.iter().filter(is_unsplit).map(create_diagnostic).collect());
}
