//! The cost of placing a cell in a column, given the column's statistics.

use super::{ColumnStats, MAX_CATEGORIES, STRONG_EVIDENCE_COUNT, WEAK_EVIDENCE_COUNT};
use crate::source::stats::char_classes::{
    self, AT, COLON, CharClassSet, DASH, DIGIT, DOT, LETTER, LOWER, SLASH, SPACE,
};
use crate::source::stats::cost::{AMBIGUITY_MARGIN, Cost, get_rarity};
use crate::values::cell_type::{CellType, is_placeholder};

/// A value that the schema forbids, or a blank where it requires one.
const INVALID: Cost = Cost::implausible(6);
/// A value in a column that has only had blanks.
const UNEXPECTED_VALUE: Cost = Cost::implausible(10);
const UNEXPECTED_PLACEHOLDER: Cost = Cost::new(2);

impl ColumnStats {
    /// The cost of a value that is not in the sample, which is high if the column repeats a few categories.
    pub fn new_value_cost(&self) -> Cost {
        self.new_value_cost
    }

    pub(super) fn compute_new_value_cost(&self) -> Cost {
        if self.filled < STRONG_EVIDENCE_COUNT
            || self.categories.len() > MAX_CATEGORIES
            || self.cell_type != CellType::Text
        {
            return Cost::ZERO;
        }
        let singleton_count = self.categories.iter().filter(|category| !category.1).count();
        Cost::new(get_rarity(singleton_count as u32, self.filled).min(AMBIGUITY_MARGIN))
    }

    /// The cost of a text cell that contains a delimiter which is not prose.
    pub fn get_delimiter_cost(&self, counts_spaced: bool) -> Cost {
        Cost::new(
            2 + get_rarity(if counts_spaced { self.delimited } else { self.unspaced_delimited }, self.filled),
        )
    }

    /// The cost of a number that holds a delimiter.
    pub fn get_number_cost(&self, number: &[u8]) -> Cost {
        match char_classes::is_grouped(number) {
            true if self.delimited > self.decimal_commas => Cost::new(1),
            true if number.contains(&b'.') => Cost::new(3),
            _ if self.decimal_commas > 0 => Cost::new(1),
            true => Cost::new(5),
            false => Cost::implausible(7),
        }
    }

    /// Whether `cell` is empty or plausible in this column.
    pub fn accepts(&self, cell: &[u8]) -> bool {
        cell.is_empty() || self.get_cost(cell).is_some_and(|cost| !cost.is_implausible)
    }

    /// The cost of `cell` in this column. `None` if it has the wrong type.
    pub fn get_cost(&self, cell: &[u8]) -> Option<Cost> {
        let text = cell.trim_ascii();
        let cost = self.get_classified_cost(text, char_classes::classify(text))?;
        let new_value_cost = self.new_value_cost();
        Some(
            cost + new_value_cost
                .only_if(new_value_cost != Cost::ZERO && !text.is_empty() && !self.has_category(text)),
        )
    }

    /// Like `get_cost` for a trimmed `text` and its `classes`, without `new_value_cost`.
    pub fn get_classified_cost(&self, text: &[u8], classes: CharClassSet) -> Option<Cost> {
        let total = self.filled + self.blank + self.omitted;
        if text.is_empty() {
            let is_required = self.is_required();
            let is_implausible = is_required || self.is_never_blank() && total >= STRONG_EVIDENCE_COUNT;
            let weight = if is_required { INVALID.weight } else { get_rarity(total - self.filled, total) };
            return Some(Cost { weight, is_implausible });
        }
        let presence = match self.filled {
            0 if self.blank >= 8 => UNEXPECTED_VALUE,
            _ if self.blank == 0 => Cost::ZERO,
            filled => Cost::new(get_rarity(filled, total)),
        };
        let has_type = || self.has_column_type(text, classes);
        let fits = match &self.validator {
            Some(validator) if self.is_constrained && validator.fits(text) => true,
            // A value of the right type that violates a constraint is invalid, but may be in the right column.
            Some(_) if self.is_constrained => return has_type().then_some(presence + INVALID),
            _ => self.cell_type == CellType::Text || has_type(),
        };
        if is_placeholder(text) {
            return Some(presence + UNEXPECTED_PLACEHOLDER.only_if(self.placeholders == 0));
        }
        fits.then(|| presence + self.get_dissimilarity(text, classes))
    }

    fn get_dissimilarity(&self, text: &[u8], classes: CharClassSet) -> Cost {
        let certainty = match self.count_values() {
            0..2 => return Cost::ZERO,
            2..WEAK_EVIDENCE_COUNT => 1,
            WEAK_EVIDENCE_COUNT..STRONG_EVIDENCE_COUNT => 2,
            STRONG_EVIDENCE_COUNT.. => 3,
        };
        let missing = !self.missing_classes & !classes;
        // Words in a column of codes, or a number in a column of words, belong to another column.
        let is_other_column = self.cell_type == CellType::Text
            && (missing & LETTER != 0 || self.is_code() && missing & (DIGIT | AT) != 0);
        Cost::new(self.weigh_classes(classes, certainty) + self.weigh_size(text, certainty))
            + Cost::implausible(AMBIGUITY_MARGIN).only_if(is_other_column)
    }

    /// The weight of lacking a character class that all cells have, and of having one that none has.
    fn weigh_classes(&self, classes: CharClassSet, certainty: u32) -> u32 {
        const MAX_WEIGHT: u32 = 8;
        let (expected, unexpected) = match self.cell_type {
            CellType::Text => (
                DIGIT | LETTER | SPACE | DOT | AT | SLASH | DASH | COLON,
                DIGIT | LETTER | LOWER | SPACE | AT,
            ),
            _ => (DOT | COLON | LETTER, DOT | COLON | LETTER),
        };
        let missing = !self.missing_classes & !classes & expected;
        let new = classes & !self.seen_classes & unexpected;
        (missing.count_ones() * (certainty + 1) + new.count_ones() * certainty).min(MAX_WEIGHT)
    }

    fn weigh_size(&self, text: &[u8], certainty: u32) -> u32 {
        match (self.cell_type, self.digit_range, self.size_range) {
            (CellType::Number, Some((min_digits, max_digits)), _) => {
                // Only the largest amounts are grouped.
                let max_digits = max_digits + if text.contains(&b',') { 2 } else { 0 };
                let digit_count = char_classes::count_digits(text);
                (digit_count.abs_diff(digit_count.clamp(min_digits, max_digits)) as u32).min(certainty + 1)
            }
            (CellType::Text, _, Some((min_size, max_size))) => {
                certainty * u32::from(text.len() > 2 * max_size + 16 || text.len() < min_size / 3)
            }
            _ => 0,
        }
    }
}
