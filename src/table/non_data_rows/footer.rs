//! Closing text: the last records of a file, if none of them fits the table.

use super::records::{Record, Records};
use super::{RowClassifier, get_source_suspicion, totals};
use crate::source::record::RawRecord;
use crate::source::stats::char_classes::is_phrase;
use crate::values::cell_type::{CellType, is_placeholder};

/// The most lines that wait for the end of the file. Longer text is rejected line by line.
const MAX_DEFERRED_LINES: u64 = 100_000;

/// How the cells of a record compare with the table's columns.
#[derive(Debug, Clone, Copy, Default)]
pub struct RowFit {
    /// Cells that have the type or the pattern of their column, and cells that cannot be in it.
    pub match_count: usize,
    pub conflict_count: usize,
    /// Blank cells in columns that are otherwise always filled.
    pub gap_count: usize,
}

impl RowClassifier {
    pub(super) fn measure_fit(&self, cells: &RawRecord) -> RowFit {
        let mut fit = RowFit::default();
        for (cell, column) in cells.cells().zip(&self.columns) {
            match cell {
                [] => fit.gap_count += usize::from(column.is_never_blank()),
                _ if is_placeholder(cell) => {}
                _ if column.accepts(cell) => fit.match_count += usize::from(column.is_selective()),
                _ => fit.conflict_count += 1,
            }
        }
        fit
    }

    pub(super) fn fits_table(&self, record: &Record) -> bool {
        let fit = self.measure_fit(&record.cells);
        record.has_table_width && fit.conflict_count + fit.gap_count <= fit.match_count
    }

    /// The first line of the closing text, or of what may become that in a later batch; `u64::MAX` if there is none.
    pub(super) fn find_footer(&mut self, records: &Records) -> u64 {
        let is_candidate =
            |record: &Record| !records.is_edited(record.line) && self.is_text_line(record, true);
        let start = records
            .iterate_back_from(u64::MAX)
            .take_while(is_candidate)
            .last()
            .map_or(u64::MAX, |it| it.line);
        let line_count = records.find_previous(u64::MAX).unwrap_or(0).saturating_sub(start);
        self.is_in_long_text = self.is_in_long_text && records.find_previous(start).is_none()
            || !records.is_last() && line_count > MAX_DEFERRED_LINES;
        // Without a blank line above it, a line has to contradict the columns.
        let starts_text = |it: &Record| match it.follows_blank && self.sampled_count > 0 {
            true => true,
            false => self.is_text_line(it, false) && get_source_suspicion(records, it.line).is_none(),
        };
        match records.is_last() {
            _ if self.is_in_long_text || self.width() == 1 => u64::MAX,
            true => records.iterate_from(start).find(starts_text).map_or(u64::MAX, |record| record.line),
            false => start,
        }
    }

    /// Whether it is a label and a number that fit the first columns, as both `Rows,2` and a truncated row do.
    pub(super) fn may_be_short_row(&self, record: &Record) -> bool {
        let cells = &record.cells;
        let is_pair = cells.types() == [CellType::Text, CellType::Number] && cells.continuation_count == 0;
        is_pair && !record.is_row && !totals::has_label(cells) && self.measure_fit(cells).conflict_count == 0
    }

    /// Whether `record` is text and not a row, if it `is_set_apart` by a blank line or otherwise.
    pub(super) fn is_text_line(&self, record: &Record, is_set_apart: bool) -> bool {
        let (cells, column, fit) = (&record.cells, &self.columns[0], self.measure_fit(&record.cells));
        let has_caption = cells.cell(0).windows(2).any(|pair| pair == b": ");
        let is_foreign_phrase =
            (is_phrase(cells.cell(0)) || has_caption) && self.sampled_count > 1 && !column.has_spaces();
        let has_foreign_start =
            !is_placeholder(cells.cell(0)) && !column.accepts(cells.cell(0)) || is_foreign_phrase;
        if record.has_table_width {
            let is_sparse = fit.gap_count > fit.match_count || cells.value_count() * 2 <= self.width();
            return match is_set_apart {
                true => !self.fits_table(record) || has_foreign_start && (is_sparse || has_caption),
                false => has_foreign_start && (is_sparse && fit.gap_count > 0 || cells.logical_width() == 1),
            };
        }
        // A damaged row has too many cells, or enough with another delimiter, or starts with a value.
        let count_unspaced =
            |it: &u8| cells.text.windows(2).filter(|pair| pair[0] == *it && pair[1] != b' ').count();
        let has_other_delimiter =
            cells.width() == 1 && b",;\t|".iter().any(|it| count_unspaced(it) + 1 >= self.width());
        let is_wide =
            cells.extent.saturating_sub(cells.continuation_count) >= self.width() || has_other_delimiter;
        let starts_with_value = cells.cell_type(0).is_value() || cells.cell_type(0) == CellType::Code;
        let is_sentence = is_phrase(&cells.text) || cells.text.contains(&b':');
        let is_text = match is_set_apart {
            true => {
                has_foreign_start
                    || fit.conflict_count > fit.match_count
                    || cells.value_count() == 1 && (fit.match_count == 0 || cells.continuation_count > 0)
                    || self.may_be_short_row(record)
            }
            false => {
                let is_one_text = cells.value_count() == 1 || fit.conflict_count > fit.match_count;
                has_foreign_start && is_sentence && is_one_text && !record.is_row
            }
        };
        !is_wide && !starts_with_value && (is_text || totals::has_label(cells) && !record.is_row)
    }
}
