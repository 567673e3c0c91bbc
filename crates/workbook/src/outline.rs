//! What must be known of a whole sheet before its rows are read.

use crate::cell::{MAX_COLUMNS, check_position, format_column};
use crate::error::Result;
use crate::number_format::NumberFormat;
use std::ops::Range;

/// Rows and columns count from 0.
#[derive(Debug, Default)]
pub struct Outline {
    /// By column: the row after its last value.
    column_ends: Vec<u32>,
    /// From the first to the last row that has a value.
    pub rows: Range<u32>,
    /// The first row and the columns of each merged range.
    merged_ranges: Vec<(u32, Range<u32>)>,
    hidden_rows: Vec<Range<u32>>,
    hidden_columns: Vec<Range<u32>>,
    /// By column: the rows whose format is not `NumberFormat::Number`.
    format_runs: Vec<Vec<(Range<u32>, NumberFormat)>>,
}

impl Outline {
    pub fn width(&self) -> usize {
        self.column_ends.len()
    }

    /// Records a cell that has a value.
    #[inline]
    pub fn add_cell(&mut self, row: u32, column: u32) -> Result<()> {
        check_position(row, column)?;
        if self.column_ends.is_empty() || row < self.rows.start {
            self.rows.start = row;
        }
        if self.column_ends.len() <= column as usize {
            self.column_ends.resize(column as usize + 1, 0);
        }
        let end = &mut self.column_ends[column as usize];
        *end = (row + 1).max(*end);
        self.rows.end = self.rows.end.max(row + 1);
        Ok(())
    }

    /// Records a cell that has a value and a number format.
    pub fn add_number(&mut self, row: u32, column: u32, format: NumberFormat) -> Result<()> {
        self.add_numbers(row..row.saturating_add(1), column, format)
    }

    /// `rows` is not empty.
    pub fn add_numbers(&mut self, rows: Range<u32>, column: u32, format: NumberFormat) -> Result<()> {
        self.add_cell(rows.start, column)?;
        self.add_cell(rows.end - 1, column)?;
        if format == NumberFormat::Number {
            return Ok(());
        }
        self.format_runs.resize_with(self.column_ends.len(), Vec::new);
        let runs = &mut self.format_runs[column as usize];
        // Only a run in the adjacent row is extended, as an xls file may store a cell between them later.
        match runs.last_mut() {
            Some((last_rows, last_format)) if last_rows.end == rows.start && *last_format == format => {
                last_rows.end = rows.end
            }
            _ => runs.push((rows, format)),
        }
        Ok(())
    }

    pub fn get_format(&self, row: u32, column: u32) -> NumberFormat {
        let runs = self.format_runs.get(column as usize).map_or(&[][..], Vec::as_slice);
        let run = runs.get(runs.partition_point(|run| run.0.end <= row)).filter(|run| run.0.contains(&row));
        run.map_or(NumberFormat::Number, |run| run.1)
    }

    pub fn add_merged_range(&mut self, row: u32, first_column: u32, last_column: u32) {
        /// Only a header's merged cells matter.
        const MAX_HEADER_ROW: u32 = 1000;
        if first_column < last_column
            && last_column < MAX_COLUMNS
            && row < self.rows.start.saturating_add(MAX_HEADER_ROW)
        {
            self.merged_ranges.push((row, first_column..last_column + 1));
        }
    }

    /// Must be called once the sheet has been scanned.
    pub fn finish(mut self) -> std::rc::Rc<Self> {
        self.merged_ranges.sort_by_key(|(row, columns)| (*row, columns.start));
        self.format_runs.iter_mut().for_each(|runs| runs.sort_by_key(|run| run.0.start));
        self.into()
    }

    /// The columns of the merged range that starts at this cell, without those at its end that have no value below.
    pub fn get_merged_columns(&self, row: u32, column: u32) -> Range<u32> {
        let index =
            self.merged_ranges.binary_search_by_key(&(row, column), |(row, columns)| (*row, columns.start));
        let columns = index.map_or(0..0, |index| self.merged_ranges[index].1.clone());
        let has_values = |&it: &u32| self.column_ends.get(it as usize).is_some_and(|&end| end > row + 1);
        column..columns.into_iter().rfind(has_values).unwrap_or(column) + 1
    }

    pub fn hide_rows(&mut self, rows: Range<u32>) {
        add_range(&mut self.hidden_rows, rows);
    }

    pub fn hide_columns(&mut self, columns: Range<u32>) {
        add_range(&mut self.hidden_columns, columns);
    }

    pub fn format_hidden_ranges(&self) -> String {
        const MAX_LISTED: usize = 10;
        let filled = Vec::from_iter((0..).zip(&self.column_ends).filter(|it| *it.1 > 0).map(|it| it.0));
        let columns = self.hidden_columns.iter().filter_map(|range| {
            let [start, end] = [range.start, range.end].map(|bound| filled.partition_point(|&it| it < bound));
            (start < end)
                .then(|| format!("{}:{}", format_column(filled[start]), format_column(filled[end - 1])))
        });
        let rows = self.hidden_rows.iter().filter_map(|range| {
            let (start, end) = (range.start.max(self.rows.start), range.end.min(self.rows.end));
            (start < end).then(|| format!("{}:{end}", start + 1))
        });
        let mut ranges = Vec::from_iter(columns.chain(rows).take(MAX_LISTED + 1));
        ranges.iter_mut().skip(MAX_LISTED).for_each(|range| *range = "…".into());
        ranges.join(", ")
    }
}

fn add_range(ranges: &mut Vec<Range<u32>>, range: Range<u32>) {
    match ranges.last_mut() {
        Some(last) if last.end == range.start => last.end = range.end,
        _ => ranges.push(range),
    }
}
