//! Finds the two cheapest ways to split a record into cells.
//!
//! The record is split into `tokens`, and each cell is one of the `cell_options` of a run of them. Column by
//! column, the search keeps the two cheapest paths to each token, so the work grows with the columns times the
//! extra delimiters, not with the number of paths. A work budget bounds even that.

mod cell_options;
mod tokens;

pub use cell_options::{CellEnumerator, SearchMode};
pub use tokens::Tokenizer;

use super::candidate::{CellRange, RepairKind};
use crate::source::stats::ColumnStats;
use crate::source::stats::char_classes::{LETTER, SPACE};
use crate::source::stats::cost::Cost;
use crate::values::cell_type::CellType;
use cell_options::CellOption;

/// The weight of dropping an empty cell, unless it is trailing and the profile `has_trailing_delimiters`.
const EXTRA_EMPTY_CELL_WEIGHT: u32 = 5;
/// The weight of assuming that the row has more cells than the header.
const EXTRA_CELLS_WEIGHT: u32 = 8;

#[derive(Clone, Copy)]
struct Step {
    option: CellOption,
    before: Option<usize>,
}

/// A path through all columns: its cost, and the index of its last step.
#[derive(Debug, Clone, Copy)]
pub struct SearchPath {
    pub cost: Cost,
    last: usize,
    drops_cells: bool,
}

#[derive(Default)]
pub struct SearchResult {
    pub best_paths: [Option<SearchPath>; 2],
    /// The weight of the alternative with no repair: the first cells are correct, and the rest are extra.
    pub extra_cells_weight: Option<u32>,
}

#[derive(Default)]
pub struct Search {
    steps: Vec<Step>,
    /// The steps that end the previous column, and those that may end this one. Both are sorted by token and cost.
    frontier: Vec<Option<usize>>,
    candidates: Vec<Step>,
    options: Vec<CellOption>,
}

impl Search {
    /// Returns no paths if the work exceeds the budget.
    pub fn find_best_paths(&mut self, enumerator: &CellEnumerator) -> SearchResult {
        let (tokens, columns) = (enumerator.tokens, &enumerator.profile.columns);
        let mut budget = 4 * enumerator.text.len() + 1024 * columns.len() + 16_384;
        self.steps.clear();
        self.frontier.clear();
        self.frontier.push(None);
        for (index, column) in columns.iter().enumerate() {
            let Some(limit) = (tokens.len() + index).checked_sub(columns.len()) else {
                return SearchResult::default();
            };
            self.candidates.clear();
            let steps = &self.steps;
            let get_start = |step: &Option<usize>| step.map_or(0, |step| steps[step].option.next);
            for group in self.frontier.chunk_by(|left, right| get_start(left) == get_start(right)) {
                let work = list_options(enumerator, get_start(&group[0]), limit, column, &mut self.options);
                let Some(remaining) = budget.checked_sub(work) else { return SearchResult::default() };
                budget = remaining;
                for &before in group {
                    let path_cost = before.map_or(Cost::ZERO, |step| steps[step].option.cost);
                    let step = |&option: &CellOption| Step {
                        option: CellOption { cost: path_cost + option.cost, ..option },
                        before,
                    };
                    self.candidates.extend(self.options.iter().map(step));
                }
            }
            self.keep_cheapest();
        }
        self.finish(enumerator)
    }

    fn keep_cheapest(&mut self) {
        self.frontier.clear();
        self.candidates.sort_unstable_by_key(|step| (step.option.next, step.option.cost));
        for group in self.candidates.chunk_by(|left, right| left.option.next == right.option.next) {
            for &step in group.iter().take(2) {
                self.frontier.push(Some(self.steps.len()));
                self.steps.push(step);
            }
        }
    }

    fn finish(&self, enumerator: &CellEnumerator) -> SearchResult {
        let tokens = enumerator.tokens;
        let filled_end = tokens.iter().rposition(|token| !token.is_blank).map_or(0, |last| last + 1);
        let trailing_cost =
            Cost::new(if enumerator.profile.has_trailing_delimiters { 1 } else { EXTRA_EMPTY_CELL_WEIGHT });
        let mut result = SearchResult::default();
        for &last in self.frontier.iter().flatten() {
            let CellOption { next, cost, .. } = self.steps[last].option;
            if next < filled_end {
                if enumerator.mode == SearchMode::Any
                    && !continues_phrase(enumerator, next)
                    && !continues_anchored_text(enumerator, next)
                {
                    result.extra_cells_weight = Some(
                        result.extra_cells_weight.unwrap_or(u32::MAX).min(cost.weight + EXTRA_CELLS_WEIGHT),
                    );
                }
            } else if next == tokens.len() || enumerator.mode == SearchMode::Any {
                let drops_cells = next < tokens.len();
                let mut path =
                    Some(SearchPath { cost: cost + trailing_cost.only_if(drops_cells), last, drops_cells });
                for slot in &mut result.best_paths {
                    if path.is_some_and(|new| slot.is_none_or(|old| new.cost < old.cost)) {
                        std::mem::swap(slot, &mut path);
                    }
                }
            }
        }
        result
    }

    /// Fills `ranges` with the cells of `path`, which must come from the last search.
    pub fn trace(&self, path: SearchPath, ranges: &mut Vec<CellRange>) {
        let steps = std::iter::successors(Some(path.last), |&step| self.steps[step].before);
        ranges.clear();
        ranges.extend(steps.map(|step| self.steps[step].option.range));
        if path.drops_cells {
            ranges[0].repair = ranges[0].repair.max(RepairKind::DroppedEmptyCell);
        }
        ranges.reverse();
    }
}

/// Fills `options` with the cells that start at token `from`, or after blank tokens there. Returns the work, in bytes.
fn list_options(
    enumerator: &CellEnumerator,
    from: usize,
    limit: usize,
    column: &ColumnStats,
    options: &mut Vec<CellOption>,
) -> usize {
    options.clear();
    let mut work = enumerator.add_options(from, limit, column, options);
    // Of consecutive blank tokens, only the last ones are dropped, so no path is generated twice.
    let blank_count = enumerator.tokens[from..=limit].iter().take_while(|token| token.is_blank).count();
    if blank_count > 0 && from + blank_count <= limit && enumerator.mode == SearchMode::Any {
        let previous_count = options.len();
        work += enumerator.add_options(from + blank_count, limit, column, options);
        for option in &mut options[previous_count..] {
            option.cost += Cost::new(EXTRA_EMPTY_CELL_WEIGHT);
            option.range.repair = option.range.repair.max(RepairKind::DroppedEmptyCell);
        }
    }
    work + blank_count
}

/// Whether the token after a row's last cell is words, and a date before that cell shows where free text starts.
fn continues_anchored_text(enumerator: &CellEnumerator, next: usize) -> bool {
    let [.., anchor, last] = &enumerator.profile.columns[..] else { return false };
    let (before, token) = (enumerator.tokens[next - 1], enumerator.tokens[next]);
    let is_category =
        !last.has_spaces() && last.has_category(&enumerator.text[before.text_start..before.text_end]);
    anchor.cell_type() == CellType::Temporal
        && !last.is_selective()
        && !is_category
        && token.classes & LETTER != 0
}

/// Whether the token `next`, after a row's last cell, continues that cell's text and so is not an extra cell.
fn continues_phrase(enumerator: &CellEnumerator, next: usize) -> bool {
    let (before, token) = (enumerator.tokens[next - 1], enumerator.tokens[next]);
    let follows_words = enumerator.profile.columns.last().is_some_and(ColumnStats::is_prose)
        || before.classes & SPACE != 0
            && enumerator.text.get(token.text_start).is_some_and(u8::is_ascii_lowercase);
    token.is_prose || follows_words && token.classes & SPACE != 0
}
