//! Finds runs of adjacent columns whose source text equals their CSV output, so that one copy writes a run.

use crate::core::batch::{Row, Span};
use crate::validate::ValidatedBatch;
use std::ops::Range;

/// How many rows decide whether a run is worth trying. Each row is still tested.
const SAMPLE_ROW_COUNT: usize = 8;

/// All columns, in runs of one unless they `may_join`.
pub fn find_runs(checked: ValidatedBatch, may_join: bool) -> Vec<Range<usize>> {
    let batch = checked.batch;
    let index = |column: usize| checked.indexes.get(column).copied().flatten();
    let is_unchanged = |column: usize, index: usize| {
        checked.accepted.iter().take(SAMPLE_ROW_COUNT).all(|&row| {
            let (raw, cell) = (
                batch.outer_span(batch.rows[row as usize], index),
                checked.columns[column].spans[row as usize],
            );
            cell == raw || raw.is_empty() && cell.is_missing()
        })
    };
    let first_row = checked.accepted.first().filter(|_| may_join && batch.quote == Some(b'"'));
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut next_index = None;
    for column in 0..checked.columns.len() {
        let raw = index(column).filter(|&index| first_row.is_some() && is_unchanged(column, index));
        match runs.last_mut() {
            Some(run) if raw.is_some() && raw == next_index => run.end += 1,
            _ => runs.push(column..column + 1),
        }
        next_index = raw
            .zip(first_row)
            .filter(|&(index, &row)| has_comma_after(checked, batch.rows[row as usize], index))
            .map(|(index, _)| index + 1);
    }
    runs
}

/// Only the window is sure to hold unquoted cells that need no quotes.
#[inline]
fn has_comma_after(ValidatedBatch { batch, .. }: ValidatedBatch, row: Row, index: usize) -> bool {
    let end = batch.outer_span(row, index).end as usize;
    end < batch.window && batch.text.load(end) == b","
}

/// Each row's cells in a run, as typed. Rows in which that is not their written form are added to `slow_rows`.
///
/// A value in the window is a part of its own cell, so values that fill all of their cells are those cells.
#[inline(never)]
pub fn get_raw_spans(checked: ValidatedBatch, run: Range<usize>, slow_rows: &mut Vec<usize>) -> Vec<Span> {
    let (batch, window) = (checked.batch, checked.batch.window as u32);
    let mut sizes = vec![run.len() as u32 - 1; batch.rows.len()];
    for cells in &checked.columns[run.clone()] {
        for (size, cell) in sizes.iter_mut().zip(&cells.spans) {
            let is_changed = (cell.end > window) | (cell.start == cell.end) & (cell.end != 0);
            *size = (*size + cell.len() as u32) | u32::from(is_changed) << 31;
        }
    }
    let first = checked.indexes[run.start].unwrap_or_default();
    let ends = batch.column(first).zip(batch.column(first + run.len() - 1));
    let spans: Vec<_> = ends.map(|(first, last)| Span { start: first.start, end: last.end }).collect();
    let differs = |&row: &usize| {
        spans[row].len() != sizes[row] as usize || !has_comma_after(checked, batch.rows[row], first)
    };
    slow_rows.extend(checked.accepted.iter().map(|&row| row as usize).filter(differs));
    spans
}
