//! Maps values to cells. A value that a spreadsheet would alter as a number is written as text.

use crate::description::ValueType;
use crate::number::{DOUBLE_DIGITS, Decimal, ShortNumber, parse_double};
use crate::temporal::{SECONDS_PER_DAY, Temporal};
use std::borrow::Cow;

/// The serial number of 1970-01-01.
const UNIX_EPOCH_SERIAL: i64 = 25_569;
/// The serial number of 1900-03-01. Spreadsheets disagree on earlier ones, since Excel has a 29 February 1900.
const MIN_DATE_SERIAL: i64 = 61;
/// From here on, the format "General" shows a number with an exponent.
const MIN_EXPONENT_DISPLAY: f64 = 1e11;

#[derive(Clone)]
pub enum Cell<'a> {
    Blank,
    Text(Cow<'a, str>),
    Boolean(bool),
    Number(f64, NumberFormat),
    /// An error value, which is rejected when the workbook is read.
    Error(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NumberFormat {
    General,
    /// What is typed into the cell stays text.
    Text,
    /// With this many decimals.
    Fixed(u8),
    Date,
    Time {
        has_milliseconds: bool,
    },
    Datetime {
        has_milliseconds: bool,
    },
}

impl NumberFormat {
    /// The format of a column's empty cells, in which a spreadsheet parses input as `value_type`.
    pub fn for_type(value_type: ValueType) -> Self {
        match value_type {
            ValueType::Text => Self::Text,
            ValueType::Integer | ValueType::Number | ValueType::Boolean => Self::General,
            ValueType::Date => Self::Date,
            ValueType::Time => Self::Time { has_milliseconds: false },
            ValueType::Datetime => Self::Datetime { has_milliseconds: false },
        }
    }

    pub fn to_code(self) -> String {
        let get_fraction = |has_milliseconds| if has_milliseconds { ".000" } else { "" };
        match self {
            Self::General => "General".into(),
            Self::Text => "@".into(),
            Self::Fixed(0) => "0".into(),
            Self::Fixed(decimal_count) => format!("0.{}", "0".repeat(decimal_count.into())),
            Self::Date => "yyyy\\-mm\\-dd".into(),
            Self::Time { has_milliseconds } => format!("hh:mm:ss{}", get_fraction(has_milliseconds)),
            Self::Datetime { has_milliseconds } => {
                format!("yyyy\\-mm\\-dd\\ hh:mm:ss{}", get_fraction(has_milliseconds))
            }
        }
    }
}

impl<'a> Cell<'a> {
    pub fn from_text(text: impl Into<Cow<'a, str>>) -> Self {
        Some(text.into()).filter(|text| !text.is_empty()).map_or(Self::Blank, Self::Text)
    }

    pub fn from_short_number(number: ShortNumber) -> Self {
        match number.has_double_precision() {
            true => Self::from_double(number.to_double(), number.get_scale()),
            false => Self::from_text(number.to_string()),
        }
    }

    /// The cell shows all `decimal_count` decimals, as the source did.
    fn from_double(number: f64, decimal_count: usize) -> Self {
        let is_general = decimal_count == 0 && number.abs() < MIN_EXPONENT_DISPLAY;
        Self::Number(
            number,
            if is_general { NumberFormat::General } else { NumberFormat::Fixed(decimal_count as u8) },
        )
    }

    /// A typed cell if one holds the value exactly, and else its text.
    pub fn from_canonical(text: &'a [u8], value_type: ValueType) -> Self {
        Self::parse_typed(text, value_type).unwrap_or_else(|| Self::from_text(String::from_utf8_lossy(text)))
    }

    /// `None` unless `text` is a canonical value of `value_type` that a typed cell holds exactly.
    pub fn parse_typed(text: &[u8], value_type: ValueType) -> Option<Self> {
        match value_type {
            ValueType::Text => None,
            ValueType::Boolean => str::from_utf8(text).ok()?.parse().ok().map(Self::Boolean),
            ValueType::Integer | ValueType::Number => Self::parse_number(text),
            ValueType::Date | ValueType::Time | ValueType::Datetime => Self::parse_temporal(text, value_type),
        }
    }

    fn parse_number(text: &[u8]) -> Option<Self> {
        let decimal = Decimal::parse(text).filter(|decimal| decimal.has_double_precision())?;
        let number = parse_double(text)?;
        let decimal_count =
            text.iter().position(|&byte| byte == b'.').map_or(0, |mark| text.len() - mark - 1);
        if text.iter().any(u8::is_ascii_alphabetic) || decimal_count as i64 > DOUBLE_DIGITS {
            return Some(Self::Number(number, NumberFormat::General));
        }
        // A long identifier is text even if it ends in zeros.
        (decimal.get_magnitude() <= DOUBLE_DIGITS).then(|| Self::from_double(number, decimal_count))
    }

    /// A serial number has no time zone, and spreadsheets round it to milliseconds.
    fn parse_temporal(text: &[u8], value_type: ValueType) -> Option<Self> {
        let value =
            Temporal::parse(text, value_type).filter(|it| !it.is_zoned && it.fraction_digit_count <= 3)?;
        let has_milliseconds = value.fraction_digit_count > 0;
        let (epoch_serial, min_serial, format) = match value_type {
            ValueType::Time => (0, 0, NumberFormat::Time { has_milliseconds }),
            ValueType::Date => (UNIX_EPOCH_SERIAL, MIN_DATE_SERIAL, NumberFormat::Date),
            _ => (UNIX_EPOCH_SERIAL, MIN_DATE_SERIAL, NumberFormat::Datetime { has_milliseconds }),
        };
        let seconds = value.seconds + epoch_serial * SECONDS_PER_DAY;
        let milliseconds = seconds * 1000 + i64::from(value.nanoseconds / 1_000_000);
        (seconds >= min_serial * SECONDS_PER_DAY)
            .then(|| Self::Number(milliseconds as f64 / (SECONDS_PER_DAY * 1000) as f64, format))
    }

    /// The format that shows the cell; `None` if any does.
    pub fn get_format(&self) -> Option<NumberFormat> {
        match self {
            Self::Blank | Self::Error(_) => None,
            Self::Text(_) => Some(NumberFormat::Text),
            Self::Boolean(_) => Some(NumberFormat::General),
            Self::Number(_, format) => Some(*format),
        }
    }

    /// An estimate of the characters that the cell shows.
    pub fn get_width(&self) -> usize {
        match self {
            Self::Text(text) => text.chars().map(|character| character.len_utf8().div_ceil(2)).sum(),
            Self::Number(number, NumberFormat::Fixed(decimal_count)) => {
                format!("{number:.0$}", usize::from(*decimal_count)).len()
            }
            Self::Number(_, format @ (NumberFormat::Time { .. } | NumberFormat::Datetime { .. })) => {
                format.to_code().replace('\\', "").len()
            }
            _ => 0,
        }
    }
}
