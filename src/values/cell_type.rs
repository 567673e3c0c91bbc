//! The type that a cell appears to have, without a schema. Detection, repair and inference compare cells by it.

pub use super::null_words::is_placeholder;

use super::infer_type;
use crate::values::FieldType;

/// No number, date or boolean is longer than this many bytes.
const MAX_VALUE_LENGTH: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CellType {
    Number,
    /// A date or a time.
    Temporal,
    Boolean,
    #[default]
    Text,
    /// Blank, or a placeholder for a missing value.
    Empty,
    /// One word with letters and at least three digits, such as `LM20417`.
    Code,
    /// Digits and punctuation that are no number or date, such as `555-0134` or `10.0.0.1`.
    Digits,
    /// An email or web address.
    Address,
}

impl CellType {
    pub const COUNT: usize = Self::Address as usize + 1;
    /// The results of `parse` other than `Text`.
    pub const PARSED: [Self; 3] = [Self::Number, Self::Temporal, Self::Boolean];

    /// One of `PARSED` if the engine can read the trimmed `cell` in some format, and otherwise `Text`.
    pub fn parse(cell: &[u8]) -> Self {
        match cell {
            [] => Self::Text,
            _ if cell.iter().all(u8::is_ascii_digit) => Self::Number,
            _ if cell.len() > MAX_VALUE_LENGTH => Self::Text,
            _ => infer_type(cell).map_or(Self::Text, Self::from),
        }
    }

    /// Like `parse`, and also tells the kinds of text apart.
    pub fn classify(cell: &[u8]) -> Self {
        let cell = cell.trim_ascii();
        if is_placeholder(cell) {
            return Self::Empty;
        }
        let is_one_word = !cell.contains(&b' ');
        let is_email = || cell.iter().skip(1).skip_while(|&&byte| byte != b'@').any(|&byte| byte == b'.');
        if is_one_word && (cell.starts_with(b"http://") || cell.starts_with(b"https://") || is_email()) {
            return Self::Address;
        }
        let parsed = Self::parse(cell);
        if parsed != Self::Text || cell.len() > MAX_VALUE_LENGTH {
            return parsed;
        }
        let has_letters = String::from_utf8_lossy(cell).chars().any(char::is_alphabetic);
        match cell.iter().filter(|byte| byte.is_ascii_digit()).count() {
            3.. if has_letters && is_one_word => Self::Code,
            1.. if !has_letters && cell.ends_with(b"%") => Self::Number,
            1.. if !has_letters => Self::Digits,
            _ => Self::Text,
        }
    }

    /// Whether a column name is unlikely to have this type.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Temporal | Self::Digits | Self::Address)
    }
}

impl From<FieldType> for CellType {
    fn from(field_type: FieldType) -> Self {
        match field_type {
            FieldType::Number | FieldType::Integer | FieldType::Year => Self::Number,
            FieldType::Date | FieldType::Time | FieldType::Datetime => Self::Temporal,
            FieldType::Boolean => Self::Boolean,
            _ => Self::Text,
        }
    }
}
