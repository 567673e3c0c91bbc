//! The cells of a sheet, in any file format.

use crate::error::{Error, Result};
use crate::number_format::NumberFormat;
use crate::temporal::{self, Epoch};
use calamine::Data;

/// Excel's limit.
pub const MAX_COLUMNS: u32 = 1 << 14;
/// LibreOffice's limit, which is 16 times Excel's.
pub const MAX_ROWS: u32 = 1 << 24;

/// The error value of a formula that has no stored result.
pub const UNCALCULATED: Value = Value::Error(b"#UNCALCULATED");

/// Its text is UTF-8.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Text(&'a [u8]),
    /// The format decides whether it is a number, a date, a time or a duration.
    Number(f64, NumberFormat, Epoch),
    /// A number whose text is already canonical.
    Decimal(&'a [u8]),
    Boolean(bool),
    Error(&'a [u8]),
}

/// `row` and `column` count from 0.
pub struct Cell<'a> {
    pub row: u32,
    pub column: u32,
    pub value: Value<'a>,
}

/// Yields the cells of one sheet in row-major order. It may skip empty ones.
pub trait CellReader {
    fn next_cell(&mut self) -> Result<Option<Cell<'_>>>;
}

impl<'a> Value<'a> {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text) if text.trim_ascii().is_empty())
    }

    /// `scratch` receives the text that `data` does not hold itself.
    pub fn from_calamine(
        data: &'a Data,
        format: NumberFormat,
        epoch: Epoch,
        scratch: &'a mut String,
    ) -> Self {
        match data {
            Data::Empty => Self::Text(b""),
            Data::String(text) => Self::Text(text.as_bytes()),
            Data::Int(number) => Self::Number(*number as f64, format, epoch),
            Data::Float(number) => Self::Number(*number, format, epoch),
            Data::DateTime(serial) => Self::Number(serial.as_f64(), format, epoch),
            Data::Bool(value) => Self::Boolean(*value),
            Data::DateTimeIso(text) | Data::DurationIso(text) => Self::from_iso(text.as_bytes(), format),
            Data::Error(error) => {
                *scratch = error.to_string();
                Self::Error(scratch.as_bytes())
            }
        }
    }

    /// A date, time or duration in ISO 8601. Any other `text`, such as one with a UTC offset, stays text.
    pub fn from_iso(text: &'a [u8], format: NumberFormat) -> Self {
        let parsed = str::from_utf8(text).ok().and_then(|text| temporal::parse_iso(text.trim(), format));
        parsed.map_or(Self::Text(text), |(serial, format)| Self::Number(serial, format, Epoch::Iso))
    }
}

pub fn check_position(row: u32, column: u32) -> Result<()> {
    match row < MAX_ROWS && column < MAX_COLUMNS {
        true => Ok(()),
        false => Err(Error::corrupt("a cell lies outside its sheet")),
    }
}

/// The letters of the column at `index`, such as `AB`.
pub fn format_column(index: u32) -> String {
    let prefix = if index < 26 { String::new() } else { format_column(index / 26 - 1) };
    format!("{prefix}{}", char::from(b'A' + (index % 26) as u8))
}
