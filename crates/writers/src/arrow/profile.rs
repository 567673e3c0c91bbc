//! Chooses the narrowest type that holds all values of a column exactly.

use crate::description::{Field, ValueType};
use crate::frame::{Column, Value};
use crate::number::{Decimal, ShortNumber, parse_double};
use crate::temporal::{SECONDS_PER_DAY, Temporal};
use crate::{Error, Result};

/// The widest decimal that DuckDB, Spark and most warehouses read without rounding.
pub const DECIMAL_PRECISION: u8 = 38;
/// A count of nanoseconds fits 64 bits for any instant that is less than this many seconds from the epoch.
const MAX_NANOSECOND_SECONDS: i64 = i64::MAX / 1_000_000_000;
const TEXT_ADVICE: &str = "Give the field the type \"string\"";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScalarType {
    Text,
    Boolean,
    Integer,
    Double,
    Decimal { scale: u8 },
    Date,
    Time(Resolution),
    Timestamp(Resolution),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Resolution {
    /// Otherwise the unit is microseconds.
    pub has_nanoseconds: bool,
    pub is_utc: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ColumnType {
    /// Of the value or, in a list, of its items.
    pub scalar: ScalarType,
    pub list_delimiter: Option<String>,
}

#[derive(Clone)]
pub struct Profile {
    declared_type: ValueType,
    list_delimiter: Option<String>,
    /// The type that all values share; `None` before the first.
    value_type: Option<ValueType>,
    /// A callback has returned something else than a list of the declared items.
    has_returned_value: bool,
    /// The type is fixed as the declared one and is no decimal, so counts of digits no longer matter.
    skips_digit_counts: bool,
    numbers: NumberStats,
    times: TimeStats,
}

#[derive(Clone, Default)]
struct NumberStats {
    whole_digit_count: i64,
    scale: i64,
    exceeds_integer: bool,
    exceeds_double: bool,
    has_non_finite: bool,
}

#[derive(Clone, Default)]
struct TimeStats {
    fraction_digit_count: usize,
    exceeds_nanosecond_range: bool,
    has_zoned: bool,
    has_unzoned: bool,
    /// The column is in UTC unless it has an unzoned value.
    defaults_to_utc: bool,
}

impl Profile {
    /// `field` is `None` for a column that the schema lacks.
    pub fn new(field: Option<&Field>) -> Self {
        Self {
            declared_type: field.map_or(ValueType::Text, Field::get_scalar_type),
            list_delimiter: field.and_then(Field::get_list_delimiter).map(str::to_owned),
            value_type: None,
            has_returned_value: false,
            skips_digit_counts: false,
            numbers: NumberStats::default(),
            times: TimeStats {
                defaults_to_utc: field.is_some_and(|it| it.time_zone.is_some()),
                ..TimeStats::default()
            },
        }
    }

    pub fn observe_column(&mut self, column: &Column) {
        if column.has_short_numbers {
            return self.observe_short_numbers(column);
        }
        if !column.kinds.is_empty() {
            for row in 0..column.slots.len() {
                match column.get_value(row) {
                    Value::Returned(text, value_type) => self.observe_returned(text, value_type),
                    _ => self.observe_column(&Column { kinds: &[], ..column.select_row(row) }),
                }
            }
            return;
        }
        if column.slots.iter().all(|&slot| column.get_text(slot).is_none()) {
            return;
        }
        self.merge_type(self.declared_type);
        if matches!(self.declared_type, ValueType::Text | ValueType::Boolean | ValueType::Date) {
            return;
        }
        let items = self.list_delimiter.as_ref().map(|delimiter| column.split_lists(delimiter).0);
        for text in items.as_deref().unwrap_or(column.slots).iter().filter_map(|&slot| column.get_text(slot))
        {
            match self.declared_type {
                ValueType::Integer | ValueType::Number => self.numbers.observe(text),
                ValueType::Time => self.times.observe_canonical(text, 0),
                _ => self.times.observe_canonical(text, "0000-00-00T".len()),
            }
        }
    }

    fn observe_short_numbers(&mut self, column: &Column) {
        if self.skips_digit_counts {
            let upper_bound =
                column.slots.iter().fold(0, |bits, &slot| bits | i64::from_le_bytes(slot).max(0));
            if ShortNumber(upper_bound as u64).has_double_precision() {
                return;
            }
        }
        // Among numbers with the same sign and scale, which are the low five bits, the largest has the most digits.
        let mut largest = [-1; 32];
        for &slot in column.slots {
            // The slot of a missing value is -1.
            let bits = i64::from_le_bytes(slot);
            largest[bits as usize % 32] = bits.max(largest[bits as usize % 32]);
        }
        for number in largest.into_iter().filter(|&bits| bits >= 0).map(|bits| ShortNumber(bits as u64)) {
            self.merge_type(self.declared_type);
            let scale = number.get_scale() as i64;
            let digit_count = number.get_digits().checked_ilog10().map_or(0, |power| i64::from(power) + 1);
            self.numbers.add_digits(digit_count - scale, scale);
            if !number.has_double_precision() {
                let numbers = column.slots.iter().filter_map(|&slot| ShortNumber::from_slot(slot));
                numbers.for_each(|number| self.numbers.exceeds_double |= !number.is_exact_double());
            }
        }
    }

    fn observe_returned(&mut self, text: &[u8], returned_type: ValueType) {
        self.has_returned_value = true;
        let declared = Temporal::parse(text, self.declared_type);
        let instant = Temporal::parse(text, ValueType::Datetime);
        let value_type = match returned_type {
            ValueType::Text if declared.is_some() => {
                self.times.observe_parsed(declared, self.declared_type);
                self.declared_type
            }
            ValueType::Integer | ValueType::Number => {
                self.numbers.observe(text);
                let is_whole = Decimal::parse(text).is_some_and(|decimal| decimal.exponent >= 0);
                if is_whole && self.declared_type == ValueType::Integer {
                    ValueType::Integer
                } else {
                    returned_type
                }
            }
            // A `Date` stands for an unzoned value too, and for a date at midnight.
            ValueType::Datetime => match instant {
                None => ValueType::Text,
                Some(it)
                    if self.declared_type == ValueType::Date
                        && it.seconds % SECONDS_PER_DAY == 0
                        && it.nanoseconds == 0 =>
                {
                    ValueType::Date
                }
                Some(instant) => {
                    self.times.observe_range(instant);
                    self.times.defaults_to_utc = true;
                    ValueType::Datetime
                }
            },
            _ => returned_type,
        };
        self.merge_type(if self.list_delimiter.is_some() { ValueType::Text } else { value_type });
    }

    fn merge_type(&mut self, added: ValueType) {
        use ValueType::{Integer, Number, Text};
        self.value_type = Some(match (self.value_type.unwrap_or(added), added) {
            (Integer, Number) | (Number, Integer) => Number,
            (current, _) if current == added => added,
            _ => Text,
        });
    }

    /// An error's message continues a sentence that has named the last value.
    fn resolve_type(&self) -> Result<ColumnType> {
        let scalar = match self.value_type.unwrap_or(self.declared_type) {
            ValueType::Text => ScalarType::Text,
            ValueType::Boolean => ScalarType::Boolean,
            ValueType::Integer if !self.numbers.exceeds_integer => ScalarType::Integer,
            ValueType::Number if !self.numbers.exceeds_double => ScalarType::Double,
            ValueType::Integer | ValueType::Number => self.numbers.resolve_decimal()?,
            ValueType::Date => ScalarType::Date,
            ValueType::Time => ScalarType::Time(self.times.resolve("")?),
            ValueType::Datetime => ScalarType::Timestamp(self.times.resolve(", or a \"timeZone\"")?),
        };
        Ok(ColumnType {
            scalar,
            list_delimiter: self.list_delimiter.clone().filter(|_| !self.has_returned_value),
        })
    }

    pub fn fix_type(&mut self) -> Result<ColumnType> {
        let is_declared_type = *self.value_type.get_or_insert(self.declared_type) == self.declared_type;
        let column_type = self.resolve_type()?;
        self.skips_digit_counts =
            is_declared_type && !matches!(column_type.scalar, ScalarType::Decimal { .. });
        Ok(column_type)
    }

    /// Fails unless a type holds all values so far, and that is `fixed_type` if there is one.
    pub fn check_type(&self, fixed_type: Option<&ColumnType>) -> Result<()> {
        let column_type = self.resolve_type()?;
        if fixed_type.is_none_or(|fixed_type| *fixed_type == column_type) {
            return Ok(());
        }
        let advice = "Add as: \"string\" to a number or time field, or leave out \"to\", so that the whole file determines the types.";
        let message =
            format!(", which does not fit the type that was written for the rows before it. {advice}");
        Err(Error::format_limit(message).with_detail("limit", "column-type"))
    }
}

impl NumberStats {
    fn add_digits(&mut self, whole_digit_count: i64, scale: i64) {
        self.whole_digit_count = self.whole_digit_count.max(whole_digit_count);
        self.scale = self.scale.max(scale);
    }

    fn observe(&mut self, text: &[u8]) {
        let Some(decimal) = Decimal::parse(text) else {
            self.has_non_finite = true;
            return;
        };
        self.add_digits(decimal.get_magnitude(), -decimal.exponent);
        self.exceeds_integer |=
            decimal.get_magnitude() > 18 && decimal.rescale(0).is_none_or(|it| i64::try_from(it).is_err());
        self.exceeds_double = self.exceeds_double
            || !decimal.has_double_precision()
                && !parse_double(text).is_some_and(|it| decimal.is_printed_by(it));
    }

    fn resolve_decimal(&self) -> Result<ScalarType> {
        let problem = if self.has_non_finite {
            "The column has both a number that needs a decimal and NaN or an infinity, which a decimal cannot hold."
        } else if self.whole_digit_count + self.scale > DECIMAL_PRECISION.into() {
            "Neither a double nor a decimal of 38 digits holds all numbers of the column exactly."
        } else {
            return Ok(ScalarType::Decimal { scale: self.scale as u8 });
        };
        Err(Error::format_limit(format!(". {problem} {TEXT_ADVICE}.")))
    }
}

impl TimeStats {
    /// `time_offset` is where the time starts in `text`. Most values need not be parsed.
    #[inline]
    fn observe_canonical(&mut self, text: &[u8], time_offset: usize) {
        let value_type = if time_offset == 0 { ValueType::Time } else { ValueType::Datetime };
        let (has_z, suffix) =
            (text.ends_with(b"Z"), text.get(time_offset + "00:00:00".len()..).unwrap_or_default());
        // The years 1700 to 2199 are within the range of nanoseconds.
        let is_in_range =
            time_offset == 0 || matches!(text, [b'1', b'7'..=b'9', ..] | [b'2', b'0' | b'1', ..]);
        if is_in_range && suffix.len() <= ".000Z".len() {
            self.has_zoned |= has_z;
            self.has_unzoned |= !has_z;
        } else {
            self.observe_parsed(Temporal::parse(text, value_type), value_type);
        }
    }

    fn observe_parsed(&mut self, value: Option<Temporal>, value_type: ValueType) {
        let Some(value) = value.filter(|_| value_type != ValueType::Date) else { return };
        self.has_zoned |= value.is_zoned;
        self.has_unzoned |= !value.is_zoned;
        self.observe_range(value);
    }

    fn observe_range(&mut self, value: Temporal) {
        self.fraction_digit_count = self.fraction_digit_count.max(value.fraction_digit_count);
        self.exceeds_nanosecond_range |= value.seconds.abs() >= MAX_NANOSECOND_SECONDS;
    }

    /// `zone_advice` completes the advice for a column with mixed zones.
    fn resolve(&self, zone_advice: &str) -> Result<Resolution> {
        let has_nanoseconds = self.fraction_digit_count > 6;
        let (problem, advice) = if self.has_zoned && self.has_unzoned {
            ("The column has values both with and without a time zone, and no type holds both.", zone_advice)
        } else if self.fraction_digit_count > 9 {
            ("No type is more precise than nanoseconds.", "")
        } else if has_nanoseconds && self.exceeds_nanosecond_range {
            ("The column needs nanoseconds, and those cover only the years 1678 to 2261.", "")
        } else {
            return Ok(Resolution {
                has_nanoseconds,
                is_utc: self.has_zoned || self.defaults_to_utc && !self.has_unzoned,
            });
        };
        Err(Error::format_limit(format!(". {problem} {TEXT_ADVICE}{advice}.")))
    }
}
