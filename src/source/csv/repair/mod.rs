//! Repairs one malformed record, if it has exactly one plausible interpretation.
//!
//! `whole_row` repairs errors that affect the whole row, and `punctuation` splits by the record's spaces and
//! quotes. Otherwise `search` computes each `candidate`'s cost from the `profile` of the columns, and the cheapest
//! is accepted only if every other costs at least `AMBIGUITY_MARGIN` more.

mod candidate;
mod profile;
mod punctuation;
mod search;
mod whole_row;

pub use candidate::RepairCandidate;
pub use profile::TableProfile;

use super::scan::Dialect;
use super::scan::dump::QUOTE_NULL;
use super::scan::split::count_breaks;
use crate::source::cells::{Cell, CellSplit, Quoting};
use crate::source::stats::cost::AMBIGUITY_MARGIN;
use candidate::{CellRange, RepairKind};
use search::{CellEnumerator, Search, SearchMode, SearchPath, Tokenizer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RepairResult {
    /// Exactly one candidate fits: `RowRepairer::best`.
    Unique,
    /// `RowRepairer::best` fits, and so does `RowRepairer::runner_up`.
    Ambiguous,
    NoMatch,
}

pub struct RowRepairer {
    pub profile: TableProfile,
    pub best: RepairCandidate,
    pub runner_up: RepairCandidate,
    dialect: Dialect,
    ranges: Vec<CellRange>,
    tokens: Tokenizer,
    search: Search,
}

impl RowRepairer {
    pub fn new(dialect: Dialect, profile: TableProfile) -> Self {
        let (best, runner_up, ranges, tokens, search) = Default::default();
        Self { profile, best, runner_up, dialect, ranges, tokens, search }
    }

    fn width(&self) -> usize {
        self.profile.columns.len()
    }

    /// Adds `record` to the profile, if it is well-formed or `punctuation` can split it. `joins_amounts` is for a
    /// file with no such record: each may have an unquoted `1,250.00`.
    pub fn add_sample(&mut self, text: &[u8], record: &CellSplit, joins_amounts: bool) {
        let width = self.width();
        if record.unsplit_count > 0
            || record.get_wrapped_row(text, &self.dialect).is_some_and(|inner| self.resembles_row(&inner))
        {
            return;
        }
        if record.cells.len() == width && record.quoting <= Quoting::Padded {
            self.set_ranges(&record.cells);
        } else if !punctuation::split_record(text, record, &self.dialect, &self.profile, &mut self.ranges) {
            return;
        }
        if joins_amounts {
            punctuation::join_amounts(text, &mut self.ranges);
        }
        if self.ranges.len() == width {
            self.profile.add_row(text, &self.ranges, &self.dialect);
        } else if !joins_amounts && (self.ranges.len() > 1 || width == 2) {
            self.profile.add_short_row(self.ranges.len());
        }
    }

    /// Repairs `record`, which spans all of `text`.
    pub fn repair_record(&mut self, text: &[u8], record: &CellSplit) -> RepairResult {
        if self.repair_wrapped_row(text, record)
            || self.has_unspaced_quote(text, record) && self.repair_delimiter_spacing(text)
        {
            return RepairResult::Unique;
        }
        match self.repair_cells(text, record) {
            RepairResult::NoMatch if self.repair_delimiter_spacing(text) => RepairResult::Unique,
            result => result,
        }
    }

    /// Repairs the lines of `text` as one record.
    pub fn repair_lines(&mut self, text: &[u8]) -> RepairResult {
        let result = self.search(text, SearchMode::LineBreaks);
        self.best.repair = self.best.repair.max(RepairKind::DoubledQuotes);
        result
    }

    /// The columns in which the last repair of `text` has an unquoted line break.
    pub fn get_broken_columns(&self, text: &[u8]) -> Vec<usize> {
        let is_broken = |range: &CellRange| {
            range.repair >= RepairKind::CompletedQuotes && count_breaks(&text[range.start..range.end]) > 0
        };
        (0..self.ranges.len()).filter(|&column| is_broken(&self.ranges[column])).collect()
    }

    fn repair_cells(&mut self, text: &[u8], record: &CellSplit) -> RepairResult {
        let width = self.width();
        if record.unsplit_count > 0 {
            return RepairResult::NoMatch;
        }
        if record.cells.len() == width && record.quoting <= Quoting::Padded {
            self.set_ranges(&record.cells);
            let is_valid = record.quoting == Quoting::Valid;
            return self
                .accept(text, if is_valid { RepairKind::None } else { RepairKind::TrimmedAroundQuotes });
        }
        if let Some(cells) = record.join_json_cells(text, &self.dialect).filter(|it| it.len() == width) {
            self.set_ranges(&cells);
            return self.accept(text, RepairKind::JoinedCells);
        }
        if record.cells.len() == width && punctuation::has_only_quote_nulls(text, record) {
            self.set_ranges(&record.cells);
            let cells = self.ranges.iter_mut().zip(&self.profile.columns);
            for (range, column) in cells.filter(|(it, _)| text[it.start..it.end] == *QUOTE_NULL) {
                // The column has the value `N`, so this may be that value without its closing quote.
                if column.has_category(b"N") {
                    return RepairResult::NoMatch;
                }
                range.end = range.start;
            }
            return self.accept(text, RepairKind::NullMarker);
        }
        let is_obvious = record.quoting != Quoting::Padded
            && punctuation::split_record(text, record, &self.dialect, &self.profile, &mut self.ranges)
            && self.ranges.len() <= width
            && punctuation::fits_columns(text, &self.ranges, &self.dialect, &self.profile);
        if is_obvious {
            self.best.fill(text, &self.ranges, &self.dialect);
            if self.ranges.len() == width {
                return RepairResult::Unique;
            }
            if record.cells.len() != width && self.profile.allows_padding(self.best.cells()) {
                self.best.pad(width);
                return RepairResult::Unique;
            }
        }
        let is_unchanged = record.quoting == Quoting::Valid && self.ranges.len() == record.cells.len();
        if is_unchanged && punctuation::has_extra_trailing_cells(text, &self.ranges, &self.profile) {
            self.ranges.truncate(width);
            return self.accept(text, RepairKind::DroppedEmptyCell);
        }
        match self.search(text, SearchMode::Any) {
            RepairResult::NoMatch if record.quoting != Quoting::Valid => {
                self.search(text, SearchMode::Quotes)
            }
            result => result,
        }
    }

    fn set_ranges(&mut self, cells: &[Cell]) {
        self.ranges.clear();
        self.ranges.extend(cells.iter().map(|&cell| CellRange::from(cell)));
    }

    fn accept(&mut self, text: &[u8], repair: RepairKind) -> RepairResult {
        self.best.fill(text, &self.ranges, &self.dialect);
        self.best.repair = repair;
        RepairResult::Unique
    }

    fn search(&mut self, text: &[u8], mode: SearchMode) -> RepairResult {
        let Some(tokens) = self.tokens.split(text, &self.dialect, &self.profile) else {
            return RepairResult::NoMatch;
        };
        let enumerator =
            CellEnumerator { text, tokens, dialect: &self.dialect, profile: &self.profile, mode };
        let result = self.search.find_best_paths(&enumerator);
        let [Some(best), second] = result.best_paths else { return RepairResult::NoMatch };
        let mut fill_candidate = |path: SearchPath, candidate: &mut RepairCandidate| {
            self.search.trace(path, &mut self.ranges);
            candidate.fill(text, &self.ranges, &self.dialect);
        };
        let is_within_margin = |weight: u32| weight < best.cost.weight + AMBIGUITY_MARGIN;
        match second.filter(|second| is_within_margin(second.cost.weight)) {
            _ if best.cost.is_implausible => RepairResult::NoMatch,
            Some(second) => {
                fill_candidate(best, &mut self.best);
                fill_candidate(second, &mut self.runner_up);
                RepairResult::Ambiguous
            }
            None if result.extra_cells_weight.is_some_and(is_within_margin) => RepairResult::NoMatch,
            None => {
                fill_candidate(best, &mut self.best);
                RepairResult::Unique
            }
        }
    }
}
