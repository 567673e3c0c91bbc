//! Applies the `edits` that change a cell. Edits of whole lines change how records are split, so the source
//! applies those.
//!
//! `RecordBatch::edited_originals` keeps the original of each edited row, because that, and not the edit, is evidence.

use crate::core::batch::{RecordBatch, Row, push_quoted};
use crate::core::error::Result;
use crate::core::report::Diagnostic;
use crate::core::report::codes::values::CELL_EDIT_UNUSED;
use crate::core::suggest;
use crate::options::Options;
use crate::source::workbook::TypedCell;
use std::collections::{HashMap, VecDeque};

struct CellEdit {
    line: u64,
    column: String,
    index: Option<usize>,
    value: String,
}

#[derive(Default)]
pub struct CellEdits {
    /// In line order, and within a line as given, so that a later edit wins.
    by_line: VecDeque<CellEdit>,
    /// For a column of the file: what each value is replaced by.
    by_value: HashMap<usize, HashMap<Vec<u8>, String>>,
}

impl CellEdits {
    /// `names` are the table's columns, and `indexes` their indexes in the file that `options` are for.
    pub fn new(options: &Options, names: &[&str], indexes: &[Option<usize>]) -> Result<Self> {
        let mut edits = Self::default();
        for edit in options.edits.iter().flatten() {
            let (Some(column), Some(value)) = (edit.column.clone(), edit.value.clone()) else { continue };
            let index = indexes[suggest::find_column_index("edits", &column, names)?];
            match (&edit.from, index) {
                (Some(from), Some(index)) => {
                    let replaced = edits.by_value.entry(index).or_default();
                    // Cells that an earlier edit gave this value have it too.
                    replaced
                        .values_mut()
                        .filter(|earlier| *earlier == from)
                        .for_each(|earlier| earlier.clone_from(&value));
                    replaced.insert(from.clone().into_bytes(), value);
                }
                (Some(_), None) => {}
                (None, _) => edits.by_line.push_back(CellEdit { line: edit.line, column, index, value }),
            }
        }
        edits.by_line.make_contiguous().sort_by_cached_key(|edit| edit.line);
        Ok(edits)
    }

    pub fn apply(&mut self, batch: &mut RecordBatch, width: usize) {
        for row_index in 0..if self.by_value.is_empty() { 0 } else { batch.rows.len() } {
            for (&index, replaced) in &self.by_value {
                if let Some(value) = replaced.get(&*batch.cell(batch.rows[row_index], index)) {
                    set_cell(batch, row_index, index, value, width);
                }
            }
        }
        let last = if batch.is_last { u64::MAX } else { batch.rows.last().map_or(0, |row| row.line) };
        while self.by_line.front().is_some_and(|edit| edit.line <= last) {
            let Some(CellEdit { line, column, index, value }) = self.by_line.pop_front() else { break };
            match (batch.rows.binary_search_by_key(&line, |row| row.line), index) {
                (Ok(row_index), Some(index)) => set_cell(batch, row_index, index, &value, width),
                _ => batch.warnings.push(Diagnostic::new(&CELL_EDIT_UNUSED).line(line).column(&column)),
            }
        }
        // The sort is stable, so of several entries for a line the first remains, which has the file's text.
        batch.edited_originals.sort_by_cached_key(|entry| entry.0);
        batch.edited_originals.dedup_by_key(|entry| entry.0);
    }
}

fn set_cell(batch: &mut RecordBatch, row_index: usize, index: usize, value: &str, width: usize) {
    let row = batch.rows[row_index];
    batch.edited_originals.push((row.line, Some(row)));
    batch.rows[row_index] = batch.rebuild_row(row, width, |batch, cell_index| {
        let cell = batch.outer_span(row, cell_index);
        // In a sheet an edit is text, unless it replaces a value by one of the same type.
        let is_text = || {
            let cell_type = TypedCell::classify(value.as_bytes()).filter(|&it| it != TypedCell::Error);
            cell_type.is_none() || cell_type != TypedCell::classify(batch.text.get(cell))
        };
        if cell_index != index {
            batch.text.push_within(cell);
        } else if batch.is_sheet && is_text() {
            push_quoted(&mut batch.text, value.as_bytes(), b'"');
        } else {
            batch.push_cell(value.as_bytes());
        }
    });
}

/// Replaces `batch.rows` with the unedited rows, and returns the previous list; `None` if the batch has no edits.
pub fn swap_in_original_rows(batch: &mut RecordBatch) -> Option<Vec<Row>> {
    if batch.edited_originals.is_empty() {
        return None;
    }
    let is_unedited =
        |row: &Row| batch.edited_originals.binary_search_by_key(&row.line, |entry| entry.0).is_err();
    // A row with invalid bytes would have been rejected.
    let originals = batch
        .edited_originals
        .iter()
        .filter_map(|entry| entry.1)
        .filter(|&row| str::from_utf8(batch.get_raw(row)).is_ok());
    let mut rows: Vec<_> = batch.rows.iter().copied().filter(is_unedited).chain(originals).collect();
    rows.sort_by_cached_key(|row| row.line);
    Some(std::mem::replace(&mut batch.rows, rows))
}

/// The index of each row whose cell at `index` an edit has changed, and its original if that was well-formed.
pub fn find_edited_rows(batch: &RecordBatch, index: usize) -> impl Iterator<Item = (usize, Option<Row>)> {
    batch.edited_originals.iter().filter_map(move |&(line, original)| {
        let row_index = batch.rows.binary_search_by_key(&line, |row| row.line).ok()?;
        let is_unchanged = |row| batch.cell(row, index) == batch.cell(batch.rows[row_index], index);
        (!original.is_some_and(is_unchanged)).then_some((row_index, original))
    })
}
