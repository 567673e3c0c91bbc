//! Integers and numbers. Digits are copied as text, so no precision is lost.

mod affixes;
mod debit_credit;
mod decimal;
mod format_stats;
mod grouped;
mod parts;
mod plain;
mod short;
mod sum;
#[cfg(test)]
mod tests;

pub use debit_credit::SignConvention;
pub use decimal::{compare, get_key, is_safe_integer, round_trips_through_double, to_double};
pub use format_stats::{FileContext, FormatStats, format_interpretation};
use grouped::remove_grouping;
pub use parts::{Digits, Grouping, NumberParts};
use plain::scan_long_plain;
pub use plain::{scan_plain, scan_short_plain};
pub use short::ShortNumber;
pub use sum::{Adder, trim_trailing_zeros};

use super::{Column, ParseError, full_width, transforms, trim};
use crate::core::batch::{Span, Text};
use crate::core::report::codes::values as codes;
use crate::values::{FieldType, ReadAs, TypeSpec};

/// The decimal mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum DecimalSeparator {
    Dot = b'.',
    Comma = b',',
}

impl DecimalSeparator {
    pub const BOTH: [Self; 2] = [Self::Dot, Self::Comma];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Dot => ".",
            Self::Comma => ",",
        }
    }
}

/// How one column of one file writes its numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ValueFormat {
    pub mark: Option<DecimalSeparator>,
    /// The sign that the column shares.
    pub currency: Option<&'static str>,
    pub sign_convention: Option<SignConvention>,
}

#[derive(Debug, Clone)]
pub struct Reader {
    pub is_integer: bool,
    /// The field's `decimalChar`, which overrides the column's evidence.
    mark: Option<String>,
    group: Option<String>,
    is_bare: bool,
    pub is_strict: bool,
    is_read_as_string: bool,
}

impl Reader {
    pub fn new(spec: &TypeSpec, is_strict: bool) -> Result<Self, String> {
        let (mark, group) = (spec.decimal_char, spec.group_char.filter(|it| !it.is_empty()));
        let mark = mark.or(match group {
            Some(".") => Some(","),
            _ => (is_strict || group == Some(",")).then_some("."),
        });
        if mark.is_some() && mark == group {
            return Err("decimalChar and groupChar must differ.".into());
        }
        if [mark, group].into_iter().flatten().any(|it| it.is_empty() || it.contains(char::is_numeric)) {
            return Err("decimalChar and groupChar need a character that is no digit.".into());
        }
        Ok(Self {
            is_integer: spec.scalar_type == FieldType::Integer,
            mark: mark.map(str::to_owned),
            group: group.map(str::to_owned),
            is_bare: spec.bare_number != Some(false),
            is_strict,
            is_read_as_string: spec.read_as == Some(ReadAs::String),
        })
    }

    /// Splits `cell`, if the field allows its prefix and suffix.
    pub fn split<'a>(&self, cell: &'a [u8]) -> Option<NumberParts<'a>> {
        NumberParts::split(cell, self.is_bare)
            .filter(|parts| !(self.is_strict && self.is_bare && parts.affixes.is_extended))
    }

    /// Reads a column, as `Cast::read_all` does.
    pub fn read_all(&self, column: Column, value_format: ValueFormat) {
        let mark = match self.mark.as_deref().map(str::as_bytes) {
            _ if self.is_integer => None,
            Some(&[mark]) => Some(mark),
            Some(_) => None,
            None => value_format.mark.map(|mark| mark as u8),
        };
        // No cell has a digit as its mark, so that admits whole numbers alone.
        let byte = mark.unwrap_or(b'0');
        let group = match (mark, self.group.as_deref().map(str::as_bytes)) {
            (Some(b'.' | b','), Some(&[group @ (b'.' | b',' | b' ' | b'\'')])) => Some(group),
            (Some(b'.'), None) if !self.is_strict => Some(b','),
            (Some(b','), None) if !self.is_strict => Some(b'.'),
            _ => None,
        };
        let currency = value_format.currency.filter(|_| !self.is_strict);
        let read = |text: &mut Text, raw: Span| {
            let cell = currency.map_or(raw, |sign| strip_currency(text, raw, sign));
            let mark_at = if cell.len() < 16 {
                scan_plain(text, cell, byte)
            } else {
                scan_long_plain(text, cell, byte)
            };
            match mark_at {
                Some(at) if byte == b'.' || at == cell.len() => Ok(cell),
                Some(at) => Ok(text.push_replacing(cell, at, b'.')),
                None => match group.and_then(|group| remove_grouping(text, cell, byte, group)) {
                    Some(value) => Ok(value),
                    None => self.read_slow_path(text, raw, value_format),
                },
            }
        };
        match mark {
            Some(b'.') => column
                .read_with_prefilter(|text, cells| scan_short_plain(text, cells, Some(b'.')).found, read),
            Some(_) => column.read(read),
            None => column.read_with_prefilter(|text, cells| scan_short_plain(text, cells, None).found, read),
        }
    }

    #[inline(never)]
    fn read_slow_path(
        &self,
        text: &mut Text,
        cell: Span,
        value_format: ValueFormat,
    ) -> Result<Span, ParseError> {
        let type_error =
            ParseError::Invalid(if self.is_integer { &codes::NOT_AN_INTEGER } else { &codes::NOT_A_NUMBER });
        let mut may_overflow = cell.len() > 200;
        let value = text.rewrite(cell, 16, |cell, out| {
            let Some(mut parts) = self.split(cell) else {
                if self.is_percentage(cell) {
                    return Err(ParseError::Invalid(&codes::PERCENTAGE));
                }
                let zero = value_format.currency.filter(|sign| is_accounting_zero(cell, sign)).map(|_| "0");
                let name =
                    zero.or(parse_non_finite(trim(cell))).filter(|_| !self.is_integer).ok_or(type_error)?;
                out[..name.len()].copy_from_slice(name.as_bytes());
                may_overflow = false;
                return Ok(name.len());
            };
            if self.is_integer && !parts.exponent.is_empty() {
                let error = if parts.has_lost_digits() {
                    ParseError::Invalid(&codes::LOST_DIGITS)
                } else {
                    type_error
                };
                return parts
                    .write_round(out)
                    .filter(|_| !self.is_strict && !parts.affixes.is_extended)
                    .ok_or(error);
            }
            if self.is_bare
                && parts.affixes.currency.is_some()
                && parts.affixes.currency != value_format.currency
            {
                return Err(if self.is_integer {
                    type_error
                } else {
                    ParseError::Invalid(&codes::OTHER_CURRENCY)
                });
            }
            may_overflow |= parts.exponent.len() > 3;
            let digits = self.parse_digits(&parts, value_format.mark, type_error)?;
            if let Some(marker) = parts.affixes.marker {
                let convention = value_format.sign_convention.ok_or(ParseError::UNKNOWN_SIGN)?;
                parts.affixes.is_negative =
                    convention.is_negative(marker, parts.affixes.is_negative).ok_or(type_error)?;
            }
            Ok(parts.write(digits, out))
        })?;
        if may_overflow
            && !self.is_read_as_string
            && !self.is_integer
            && !decimal::is_in_double_range(text, value)
        {
            return Err(ParseError::Invalid(&codes::OUT_OF_RANGE));
        }
        Ok(value)
    }

    fn is_percentage(&self, cell: &[u8]) -> bool {
        let number = trim(cell).strip_suffix(b"%").and_then(|number| self.split(trim(number)));
        number.is_some_and(|number| number.body.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')))
    }

    fn parse_digits<'a>(
        &self,
        parts: &NumberParts<'a>,
        mark: Option<DecimalSeparator>,
        type_error: ParseError,
    ) -> Result<Digits<'a>, ParseError> {
        let grouping = match &self.group {
            Some(group) => Grouping::Given { group, any_size: self.is_strict },
            None if self.is_strict => Grouping::None,
            None => Grouping::Usual,
        };
        let with = |mark: &str| {
            let digits = parts.parse_digits(mark, grouping)?;
            if self.is_integer { digits.as_whole(mark == "." && !self.is_strict) } else { Some(digits) }
        };
        if let Some(given) = &self.mark {
            return with(given).ok_or(type_error);
        }
        if let Some(digits) = mark.and_then(|mark| with(mark.as_str())) {
            return Ok(digits);
        }
        match (with("."), with(","), mark, type_error) {
            (None, None, ..) => Err(type_error),
            (Some(dot), Some(comma), ..) if dot == comma => Ok(dot),
            (_, _, Some(_), ParseError::Invalid(code)) => Err(ParseError::OtherFormat(code)),
            _ => Err(ParseError::Ambiguous),
        }
    }

    /// The decimal mark of the field, or else of the column.
    pub fn get_mark(&self, value_format: ValueFormat) -> &str {
        self.mark.as_deref().unwrap_or(value_format.mark.unwrap_or(DecimalSeparator::Dot).as_str())
    }

    pub fn format_example(&self, value_format: ValueFormat) -> String {
        format!("1234{}5", self.get_mark(value_format))
    }

    /// The currency sign on most of a column's first values.
    pub fn infer_currency(&self, text: &Text, cells: &[Span]) -> Option<&'static str> {
        const SAMPLE: usize = 100;
        let values = || cells.iter().filter(|cell| !cell.is_empty()).take(SAMPLE);
        let signs: Vec<_> = values()
            .filter(|&&cell| !self.is_integer && scan_plain(text, cell, b'.').is_none())
            .filter_map(|&cell| self.split(&full_width::fold(text.get(cell)))?.affixes.currency)
            .collect();
        let amounts = values().filter(|&&cell| is_amount(text.get(cell))).count();
        signs.iter().copied().find(|sign| signs.iter().filter(|other| *other == sign).count() * 2 > amounts)
    }
}

/// Whether the cell is evidence of a column's currency. A zero often has no currency sign.
pub fn is_amount(cell: &[u8]) -> bool {
    full_width::fold(cell).iter().any(|byte| matches!(byte, b'1'..=b'9'))
}

/// Whether the cell has one value with a decimal dot and another with a decimal comma.
pub fn is_ambiguous(cell: &[u8]) -> bool {
    let candidates = NumberParts::split(cell, true)
        .map(|parts| DecimalSeparator::BOTH.map(|it| parts.parse_digits(it.as_str(), Grouping::Usual)));
    matches!(candidates, Some([Some(dot), Some(comma)]) if dot != comma)
}

/// The cell without a currency sign at either end, and the space beside that.
fn strip_currency(text: &Text, cell: Span, sign: &str) -> Span {
    let (raw, size) = (text.get(cell), sign.len() as u32);
    let is_sign = |bytes: Option<&[u8]>| bytes.is_some_and(|bytes| bytes.iter().eq(sign.as_bytes()));
    match () {
        _ if is_sign(raw.get(..sign.len())) => {
            transforms::trim(text, Span { start: cell.start + size, ..cell })
        }
        _ if is_sign(raw.get(raw.len().wrapping_sub(sign.len())..)) => {
            transforms::trim(text, Span { end: cell.end - size, ..cell })
        }
        _ => cell,
    }
}

/// Excel's accounting format shows zero as a dash beside the currency sign.
fn is_accounting_zero(cell: &[u8], sign: &str) -> bool {
    let cell = trim(cell);
    cell.strip_prefix(sign.as_bytes())
        .or(cell.strip_suffix(sign.as_bytes()))
        .is_some_and(|rest| trim(rest) == b"-")
}

/// The name that `convert` writes for a value that is no finite number.
pub fn parse_non_finite(cell: &[u8]) -> Option<&'static str> {
    let names = [
        ("nan", "NaN"),
        ("inf", "INF"),
        ("+inf", "INF"),
        ("infinity", "INF"),
        ("-inf", "-INF"),
        ("-infinity", "-INF"),
    ];
    names.iter().find(|name| cell.eq_ignore_ascii_case(name.0.as_bytes())).map(|name| name.1)
}
