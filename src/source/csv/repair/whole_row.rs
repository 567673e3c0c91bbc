//! Repairs that apply to a whole row: quotes around it, or delimiters without their usual space.

use super::search::SearchMode;
use super::{RepairKind, RepairResult, RowRepairer};
use crate::source::cells::{Cell, CellSplit, Quoting};
use crate::source::csv::scan::Dialect;

impl RowRepairer {
    /// Repairs a row that is enclosed in quotes, whether or not the inner quotes are doubled.
    pub(super) fn repair_wrapped_row(&mut self, text: &[u8], record: &CellSplit) -> bool {
        if self.width() == 1 || !self.dialect.is_quote_at(text, 0) {
            return false;
        }
        if let Some(inner) = record.get_wrapped_row(text, &self.dialect) {
            return record.cells.len() != self.width() && self.repair_inner(&inner);
        }
        let [opening, inner @ .., closing] = text else { return false };
        record.quoting > Quoting::Stray
            && opening == closing
            && !self.profile.columns[0].is_quoted(false)
            && CellSplit::at(inner, 0, &self.dialect).quoting == Quoting::Valid
            && self.repair_inner(inner)
    }

    pub(super) fn resembles_row(&self, cell: &[u8]) -> bool {
        let cells = CellSplit::at(cell, 0, &self.dialect).cells;
        let is_prose = |part: &Cell| self.profile.continues_prose(&cell[part.start..part.end]);
        self.width() > 2 && cells.iter().filter(|part| !is_prose(part)).count() == self.width()
    }

    /// Parses the cell content `inner` as the row. This repair is invasive, so every cell must fit its column.
    fn repair_inner(&mut self, inner: &[u8]) -> bool {
        let record = CellSplit::at(inner, 0, &self.dialect);
        let is_row = record.end == inner.len() && self.search(inner, SearchMode::Any) == RepairResult::Unique;
        self.best.repair = RepairKind::UnwrappedRow;
        is_row
    }

    /// Whether a quote that seems stray follows a delimiter that lacks its space, and so opens a cell.
    pub(super) fn has_unspaced_quote(&self, text: &[u8], record: &CellSplit) -> bool {
        let (&[unspaced, b' '], Some(quote)) = (self.dialect.delimiter.as_bytes(), self.dialect.quote) else {
            return false;
        };
        record.quoting != Quoting::Valid && text.windows(2).any(|pair| pair == [unspaced, quote])
    }

    /// In a file delimited by `, `, repairs a row in which some of the spaces are missing.
    pub(super) fn repair_delimiter_spacing(&mut self, text: &[u8]) -> bool {
        let Some(unspaced) =
            self.dialect.delimiter.strip_suffix(' ').filter(|unspaced| unspaced.trim().len() == 1)
        else {
            return false;
        };
        let dialect = Dialect { delimiter: unspaced.trim().into(), ..self.dialect.clone() };
        let Some(tokens) = self.tokens.split(text, &dialect, &self.profile) else { return false };
        // Delimiters inside quotes keep their spacing.
        let mut respaced = Vec::with_capacity(text.len() * 2);
        let mut is_in_quotes = false;
        for (index, token) in tokens.iter().enumerate() {
            let start = if is_in_quotes { token.start } else { token.text_start };
            is_in_quotes ^= token.quote_count % 2 == 1 && (is_in_quotes || token.starts_with_quote);
            respaced.extend(&text[start..if is_in_quotes { token.end } else { token.text_end }]);
            if index + 1 < tokens.len() {
                respaced.extend(
                    if is_in_quotes { &dialect.delimiter } else { &self.dialect.delimiter }.as_bytes(),
                );
            }
        }
        let is_row = CellSplit::at(&respaced, 0, &self.dialect).cells.len() == self.width()
            && respaced != text
            && self.search(&respaced, SearchMode::Any) == RepairResult::Unique;
        self.best.repair = RepairKind::RespacedDelimiter;
        is_row
    }
}
