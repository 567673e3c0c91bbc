//! Parses cells into their canonical text, which is the format that `convert` writes.

pub mod boolean;
pub mod cast;
pub mod cell_type;
mod column;
mod country;
pub mod evidence;
pub mod format_stats;
pub mod formats;
pub mod full_width;
pub mod list;
pub mod null_words;
pub mod number;
pub mod output_type;
mod phone;
pub mod temporal;
pub mod transforms;
mod type_spec;
pub mod word_map;

pub use column::Column;
pub use type_spec::{FieldType, ReadAs, TypeSpec};

use crate::core::report::Code;
use crate::core::report::codes::values::DEBIT_CREDIT;

/// Why a cell was not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParseError {
    /// Its value depends on a part of the column's format that is not known yet.
    Ambiguous,
    /// It is a value, but only in another format than the column's. The code is its issue if the
    /// column's format was chosen by an answer.
    OtherFormat(&'static Code),
    Invalid(&'static Code),
}

impl ParseError {
    /// An amount has `DR` or `CR`, and the question `debit-credit` has no answer.
    pub const UNKNOWN_SIGN: Self = Self::Invalid(&DEBIT_CREDIT);
}

/// A cell without the spaces around it, no-break ones included.
#[inline]
pub fn trim(cell: &[u8]) -> &[u8] {
    match cell {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => cell,
        _ => str::from_utf8(cell).map_or(cell, |cell| cell.trim().as_bytes()),
    }
}

/// The type of a cell that is a number, a boolean, a date or a time in some format.
pub fn infer_type(cell: &[u8]) -> Option<FieldType> {
    let candidates = number::NumberParts::split(cell, true).into_iter().flat_map(|parts| {
        let digits = number::DecimalSeparator::BOTH
            .map(|mark| parts.parse_digits(mark.as_str(), number::Grouping::Usual));
        digits.into_iter().flatten().map(move |digits| digits.fraction.is_none() && parts.exponent.is_empty())
    });
    match candidates.min() {
        Some(true) => Some(FieldType::Integer),
        Some(false) => Some(FieldType::Number),
        None if boolean::find_word(cell).is_some_and(|word| word.pairs != 0) => Some(FieldType::Boolean),
        None => temporal::infer_type(cell),
    }
}
