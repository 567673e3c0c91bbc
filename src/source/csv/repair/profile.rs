//! The evidence for repairs: the statistics of each column, and the format's use of spaces and trailing delimiters.

use super::candidate::{CellEncoding, CellRange, RepairKind};
use crate::source::CellValidator;
use crate::source::csv::RowFormat;
use crate::source::csv::scan::Dialect;
use crate::source::stats::ColumnStats;
use crate::source::stats::cost::{AMBIGUITY_MARGIN, Cost};
use std::rc::Rc;

pub struct TableProfile {
    pub columns: Vec<ColumnStats>,
    /// How many intact rows were sampled.
    pub row_count: u32,
    /// Whether real delimiters are followed by spaces, so that a space does not indicate prose.
    pub is_spaced: bool,
    /// Whether the dialect or the header sets `is_spaced`, regardless of the sampled rows.
    pub is_always_spaced: bool,
    /// Whether rows often end in an extra delimiter.
    pub has_trailing_delimiters: bool,
}

impl TableProfile {
    pub fn new(validators: Vec<Option<Rc<dyn CellValidator>>>, format: &RowFormat) -> Self {
        let validators = validators.into_iter().chain(std::iter::repeat(None));
        Self {
            columns: validators.take(format.width).map(ColumnStats::new).collect(),
            row_count: 0,
            is_spaced: format.is_spaced,
            is_always_spaced: format.is_spaced,
            has_trailing_delimiters: format.has_optional_trailing_cells,
        }
    }

    pub(super) fn add_row(&mut self, text: &[u8], ranges: &[CellRange], dialect: &Dialect) {
        // Whether a quote at the end of a cell is text depends on the profile.
        let is_certain = |range: &CellRange| {
            range.encoding == CellEncoding::Quoted
                || range.repair == RepairKind::None
                || !dialect.is_quote_at(text, range.end - 1)
        };
        for (range, column) in ranges.iter().zip(&mut self.columns).filter(|(range, _)| is_certain(range)) {
            column.add(
                &text[range.start..range.end],
                range.encoding == CellEncoding::Quoted,
                dialect.delimiter.as_bytes(),
            );
        }
        self.row_count += 1;
        self.is_spaced = self.is_always_spaced || self.columns.iter().skip(1).any(ColumnStats::is_indented);
    }

    pub(super) fn add_short_row(&mut self, cell_count: usize) {
        self.columns.iter_mut().skip(cell_count).for_each(ColumnStats::add_omitted);
    }

    /// Whether `cell`, which follows a delimiter, looks like the rest of a sentence.
    #[inline]
    pub fn continues_prose(&self, cell: &[u8]) -> bool {
        cell.first() == Some(&b' ') && !self.is_spaced && !cell.trim_ascii().is_empty()
    }

    /// Whether `cells` may be a row whose trailing blank cells are omitted.
    pub fn allows_padding<'a>(&self, cells: impl ExactSizeIterator<Item = &'a [u8]> + Clone) -> bool {
        let Some((present, missing @ [_, ..])) = self.columns.split_at_checked(cells.len()) else {
            return false;
        };
        let (Some(last), Some(last_column)) = (cells.clone().last(), present.last()) else { return false };
        // With no complete row in the sample, the missing cell might be in any column.
        let also_accepts_last = |column: &ColumnStats| column.is_selective() && column.accepts(last);
        let is_anchored =
            self.row_count > 0 || last_column.is_selective() && !missing.iter().any(also_accepts_last);
        if !is_anchored || !missing.iter().all(ColumnStats::is_mostly_blank) {
            return false;
        }

        // If an earlier cell is missing, the last cell is shifted into the wrong column.
        let is_shifted = match last_column.get_cost(last) {
            _ if last.is_empty() => !last_column.is_mostly_blank(),
            Some(Cost { weight: last_weight @ AMBIGUITY_MARGIN.., .. }) => missing[0]
                .get_cost(last)
                .is_some_and(|shifted| !shifted.is_implausible && shifted.weight <= last_weight),
            _ => false,
        };
        !is_shifted && cells.zip(present).all(|(cell, column)| column.accepts(cell))
    }
}
