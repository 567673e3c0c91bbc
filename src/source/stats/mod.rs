//! Statistics of a column's sampled cells, from which `fit` computes the cost of placing another cell there.

pub mod char_classes;
pub mod cost;
mod fit;

use super::CellValidator;
use crate::values::cell_type::{CellType, is_placeholder};
use char_classes::{AT, BREAK, COLON, CharClassSet, DIGIT, DOT, LETTER, LOWER, SLASH, SPACE};
use cost::Cost;
use memchr::memchr_iter;
use std::rc::Rc;

/// A column with more distinct values than this is not categorical.
const MAX_CATEGORIES: usize = 32;
/// A longer cell is not looked up, since a search may try thousands of them for one record.
const MAX_CATEGORY_BYTES: usize = 200;
const MAX_SHAPES: usize = 16;
/// The sample sizes at which the absence of a feature is weak evidence, and strong evidence.
const WEAK_EVIDENCE_COUNT: u32 = 5;
const STRONG_EVIDENCE_COUNT: u32 = 20;

#[derive(Default)]
pub struct ColumnStats {
    validator: Option<Rc<dyn CellValidator>>,
    is_constrained: bool,
    cell_type: CellType,
    new_value_cost: Cost,
    /// Counts of sampled cells.
    filled: u32,
    blank: u32,
    /// Rows that end before this column.
    omitted: u32,
    quoted: u32,
    indented: u32,
    placeholders: u32,
    type_counts: [u32; CellType::PARSED.len()],
    delimited: u32,
    /// With a delimiter that no space follows.
    unspaced_delimited: u32,
    decimal_commas: u32,
    phrases: u32,
    lower_initials: u32,
    /// The classes that some cell lacked, and that some cell had.
    missing_classes: CharClassSet,
    seen_classes: CharClassSet,
    /// The minimum and maximum digit count, and byte length, of a cell.
    digit_range: Option<(usize, usize)>,
    size_range: Option<(usize, usize)>,
    /// Cache of the `CellType` by `hash_shape`, so that each shape is parsed once.
    shapes: Vec<(u32, CellType)>,
    /// Hashes of the distinct values, and whether each occurs more than once.
    categories: Vec<(u32, bool)>,
}

impl ColumnStats {
    pub fn new(validator: Option<Rc<dyn CellValidator>>) -> Self {
        let is_constrained = validator.as_ref().is_some_and(|validator| validator.is_selective());
        let mut column = Self { validator, is_constrained, ..Self::default() };
        column.cell_type = column.get_dominant_type();
        column
    }

    pub fn add(&mut self, cell: &[u8], is_quoted: bool, delimiter: &[u8]) {
        let text = cell.trim_ascii();
        if text.is_empty() {
            self.blank += 1;
            return;
        }
        self.filled += 1;
        self.quoted += u32::from(is_quoted);
        self.indented += u32::from(!is_quoted && cell[0] == b' ');
        self.add_category(text);
        if is_placeholder(text) {
            self.placeholders += 1;
            return;
        }
        let (classes, cell_type) = (char_classes::classify(text), self.get_cell_type(text));
        self.lower_initials += u32::from(text[0].is_ascii_lowercase());
        self.seen_classes |= classes;
        self.missing_classes |= !classes;
        self.phrases += u32::from(char_classes::is_phrase(text));
        if cell_type != CellType::Text {
            self.type_counts[cell_type as usize] += 1;
            let shape = (char_classes::hash_shape(text), cell_type);
            if self.shapes.len() < MAX_SHAPES && !self.shapes.contains(&shape) {
                self.shapes.push(shape);
            }
        }
        if classes & DIGIT != 0 {
            extend_range(&mut self.digit_range, char_classes::count_digits(text));
        }
        extend_range(&mut self.size_range, text.len());
        self.add_delimiters(text, cell_type, delimiter);
        self.cell_type = self.get_dominant_type();
        self.new_value_cost = self.compute_new_value_cost();
    }

    pub fn add_omitted(&mut self) {
        self.omitted += 1;
    }

    fn add_category(&mut self, text: &[u8]) {
        if self.categories.len() <= MAX_CATEGORIES {
            let hash = char_classes::hash_ignoring_case(text);
            match self.categories.iter_mut().find(|known| known.0 == hash) {
                Some(known) => known.1 = true,
                None => self.categories.push((hash, false)),
            }
        }
    }

    fn add_delimiters(&mut self, text: &[u8], cell_type: CellType, delimiter: &[u8]) {
        let offsets = memchr_iter(delimiter[0], text).filter(|&at| text[at..].starts_with(delimiter));
        let mut following = offsets.map(|at| text.get(at + delimiter.len())).peekable();
        if following.peek().is_some() {
            self.delimited += 1;
            self.unspaced_delimited += u32::from(following.any(|byte| byte != Some(&b' ')));
            self.decimal_commas +=
                u32::from(cell_type == CellType::Number && !char_classes::is_grouped(text));
        }
    }

    fn count_values(&self) -> u32 {
        self.filled - self.placeholders
    }

    /// The type that the schema declares, or else the one that nearly all cells have.
    fn get_dominant_type(&self) -> CellType {
        let declared = self
            .validator
            .as_ref()
            .and_then(|validator| validator.field().field_type)
            .map_or(CellType::Text, CellType::from);
        let is_dominant = |&cell_type: &CellType| {
            let matching_count = self.type_counts[cell_type as usize];
            let other_count = self.count_values() - matching_count;
            matching_count > 2 * other_count && other_count <= 1 + matching_count / 20
        };
        if declared == CellType::Text {
            CellType::PARSED.into_iter().find(is_dominant).unwrap_or_default()
        } else {
            declared
        }
    }

    fn get_cell_type(&self, text: &[u8]) -> CellType {
        if self.shapes.is_empty() || text.iter().all(u8::is_ascii_digit) {
            return CellType::parse(text);
        }
        let shape = char_classes::hash_shape(text);
        self.shapes
            .iter()
            .find(|known| known.0 == shape)
            .map_or_else(|| CellType::parse(text), |known| known.1)
    }

    /// Whether `text` has the column's type. `classes` rejects most mismatches without parsing.
    fn has_column_type(&self, text: &[u8], classes: CharClassSet) -> bool {
        let is_possible = match self.cell_type {
            CellType::Boolean if self.has_category(text) => return !is_placeholder(text),
            CellType::Boolean => classes & !(LETTER | LOWER) == 0 || text.len() == 1,
            CellType::Number => {
                classes & (DIGIT | AT | COLON | SLASH) == DIGIT
                    && !text[1..text.len().max(2) - 1].contains(&b'-')
            }
            CellType::Temporal => classes & (DIGIT | AT) == DIGIT,
            _ => false,
        };
        is_possible && self.get_cell_type(text) == self.cell_type
    }

    pub fn has_delimiters(&self) -> bool {
        self.delimited > 0
    }

    pub fn cell_type(&self) -> CellType {
        self.cell_type
    }

    /// Whether the schema restricts the column's values.
    pub fn is_constrained(&self) -> bool {
        self.is_constrained
    }

    pub fn is_required(&self) -> bool {
        self.validator.as_ref().is_some_and(|validator| !validator.fits(b""))
    }

    /// Whether most text would not fit, so that a cell that does is evidence.
    pub fn is_selective(&self) -> bool {
        self.is_constrained || self.cell_type != CellType::Text || self.is_code()
    }

    /// Whether its cells are like `LM20417` or `ada@example.com`.
    pub fn is_code(&self) -> bool {
        self.count_values() >= 2 && self.has_only_codes()
    }

    fn has_only_codes(&self) -> bool {
        self.count_values() > 0 && self.seen_classes & SPACE == 0 && !self.missing_classes & (DIGIT | AT) != 0
    }

    /// Whether a token with `classes` is so unlike the column's cells that it must belong to an adjacent column.
    pub fn rules_out_part(&self, classes: CharClassSet) -> bool {
        let is_number_among_words = classes & LETTER == 0 && self.missing_classes & LETTER == 0;
        let is_not_code = classes & SPACE != 0 || !self.missing_classes & !classes & (DIGIT | AT) != 0;
        self.cell_type == CellType::Text && (is_number_among_words || self.has_only_codes() && is_not_code)
    }

    pub fn has_only_decimals(&self) -> bool {
        self.cell_type == CellType::Number && self.count_values() > 0 && self.missing_classes & DOT == 0
    }

    pub fn is_unknown(&self) -> bool {
        self.filled == 0 && !self.is_selective()
    }

    pub fn is_prose(&self) -> bool {
        self.cell_type == CellType::Text && self.phrases * 2 >= self.count_values().max(1)
    }

    pub fn has_spaces(&self) -> bool {
        self.seen_classes & SPACE != 0
    }

    pub fn is_capitalized(&self) -> bool {
        self.count_values() >= 2 && self.lower_initials * 4 <= self.count_values()
    }

    pub fn has_single_words(&self) -> bool {
        self.count_values() >= WEAK_EVIDENCE_COUNT && !self.has_spaces()
    }

    pub fn has_breaks(&self) -> bool {
        self.seen_classes & BREAK != 0
    }

    pub fn is_indented(&self) -> bool {
        self.indented >= 2 && self.indented * 4 >= self.filled
    }

    pub fn is_never_blank(&self) -> bool {
        self.filled > 0 && self.blank + self.omitted == 0
    }

    /// Whether the file quotes this column's cells: all of them, or those that hold a delimiter.
    pub fn is_quoted(&self, holds_delimiter: bool) -> bool {
        self.quoted > 0 && (self.quoted * 4 >= self.filled * 3 || holds_delimiter && self.delimited > 0)
    }

    /// Whether most rows leave the column empty. Fewer than `min_omitted` short rows count as errors, not as blanks.
    pub fn is_mostly_blank(&self) -> bool {
        let min_omitted = if self.blank > 0 || self.cell_type == CellType::Text { 3 } else { 8 };
        self.blank > self.filled || self.omitted >= min_omitted && self.blank + self.omitted > self.filled
    }

    /// Whether the cell is one of the few values that the column repeats.
    pub fn has_category(&self, text: &[u8]) -> bool {
        self.categories.len() <= MAX_CATEGORIES && text.len() <= MAX_CATEGORY_BYTES && {
            let hash = char_classes::hash_ignoring_case(text.trim_ascii());
            self.categories.iter().any(|known| known.0 == hash)
        }
    }
}

fn extend_range(range: &mut Option<(usize, usize)>, size: usize) {
    *range = Some(range.map_or((size, size), |(min, max)| (min.min(size), max.max(size))));
}
