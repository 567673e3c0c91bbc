//! The rules on a field's values, checked on their canonical text.

use super::cells::CellError;
use super::literal::FieldCasts;
use crate::core::batch::{Span, Text, for_each_slow_cell};
use crate::core::host::{Host, JsonSchema, Pattern};
use crate::core::json_cell::to_cell_text;
use crate::core::report::codes::values as codes;
use crate::core::report::{Code, Diagnostic};
use crate::core::suggest;
use crate::schema::{Field, FieldType};
use crate::values::cast::Cast;
use crate::values::formats::Format;
use crate::values::word_map::WordMap;
use crate::values::{number, temporal};
use serde_json::Value;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::RangeInclusive;

/// Two numbers of up to this many bytes are equal if their doubles are.
const MAX_EXACT_LENGTH: usize = 15;

struct Bound {
    code: &'static Code,
    limit: Vec<u8>,
    allowed: &'static [Ordering],
    /// The offset of a `time` bound. Times are compared in it, as a range may span midnight in UTC.
    time_offset: i32,
}

/// Two sufficient conditions for a number to satisfy all bounds, both cheaper than an exact comparison.
struct FastBounds {
    /// A number of up to `MAX_EXACT_LENGTH` bytes passes if its double is in this range.
    range: RangeInclusive<f64>,
    /// A number passes if its first byte is a digit of at least `min_digit`, and it has at most `max_digits` bytes.
    min_digit: u8,
    max_digits: usize,
}

#[derive(Default)]
pub struct Constraints {
    bounds: Vec<Bound>,
    fast_bounds: Option<FastBounds>,
    lengths: Option<RangeInclusive<usize>>,
    allowed: Option<WordMap<()>>,
    pattern: Option<Box<dyn Pattern>>,
    json_schema: Option<Box<dyn JsonSchema>>,
    /// For each code, the name and value of the detail that its message needs.
    details: Vec<(&'static Code, &'static str, String)>,
}

impl Constraints {
    /// Compiles the `constraints` of `field` or, with `is_warning`, its `warnings`. The error is a user-facing message.
    pub fn new(field: &Field, is_warning: bool, casts: &FieldCasts, host: &dyn Host) -> Result<Self, String> {
        use FieldType::*;
        let given = if is_warning { &field.warnings } else { &field.constraints }.clone().unwrap_or_default();
        let require_type = |property: &str, types: &[FieldType]| match field.field_type.unwrap_or_default() {
            field_type if types.contains(&field_type) => Ok(()),
            field_type => {
                Err(format!("{property} does not apply to the type {}.", serde_json::json!(field_type)))
            }
        };
        let mut constraints = Self::default();
        for (property, value, code, allowed) in [
            ("minimum", &given.minimum, &codes::MINIMUM, &[Greater, Equal][..]),
            ("maximum", &given.maximum, &codes::MAXIMUM, &[Less, Equal]),
            ("exclusiveMinimum", &given.exclusive_minimum, &codes::EXCLUSIVE_MINIMUM, &[Greater]),
            ("exclusiveMaximum", &given.exclusive_maximum, &codes::EXCLUSIVE_MAXIMUM, &[Less]),
        ] {
            let Some(value) = value else { continue };
            require_type(property, &[Integer, Number, Date, Time, Datetime, Duration, Year, Yearmonth])?;
            constraints.details.push((code, "limit", to_cell_text(value, None).unwrap_or_default()));
            let limit = match (value, &casts.input) {
                // An integer field may have a bound such as 0.5 or 1e21.
                (Value::Number(number), Cast::Number(_) | Cast::Format { format: Format::Year, .. }) => {
                    number.to_string().into_bytes()
                }
                _ => casts.parse_literal(property, value)?,
            };
            let time_offset = casts.get_time_offset(field, value);
            let limit = if time_offset == 0 { limit } else { temporal::to_local_time(&limit, time_offset) };
            constraints.bounds.push(Bound { code, limit, allowed, time_offset });
        }
        if let Cast::Number(reader) = &casts.input
            && !constraints.bounds.is_empty()
        {
            constraints.fast_bounds = Some(create_fast_bounds(&constraints.bounds, reader.is_integer));
        }
        if given.min_length.is_some() || given.max_length.is_some() {
            require_type("minLength or maxLength", &[String, Any, Array, Object, Geojson, List])?;
            let (min, max) = (given.min_length.unwrap_or(0), given.max_length.unwrap_or(usize::MAX));
            constraints.lengths = Some(min..=max);
            constraints.details.push((&codes::MIN_LENGTH, "limit", min.to_string()));
            constraints.details.push((&codes::MAX_LENGTH, "limit", max.to_string()));
        }
        if let Some(source) = &given.pattern {
            require_type("pattern", &[String, Any])?;
            let compiled =
                host.pattern(source).map_err(|problem| format!("its pattern cannot be used: {problem}."));
            constraints.pattern = Some(compiled?);
            constraints.details.push((&codes::PATTERN, "pattern", source.clone()));
        }
        if let Some(schema) = &given.json_schema {
            require_type("jsonSchema", &[Array, Object, Geojson])?;
            let compiled = host.json_schema(&schema.to_string());
            constraints.json_schema =
                Some(compiled.map_err(|problem| format!("its jsonSchema cannot be used: {problem}."))?);
        }
        if !is_warning || given.allowed.is_some() {
            constraints.compile_enum(field, given.allowed.as_deref(), casts)?;
        }
        Ok(constraints)
    }

    /// Compiles the `enum`, or else the `categories`. An `enum` must be a subset of the categories.
    fn compile_enum(
        &mut self,
        field: &Field,
        members: Option<&[Value]>,
        casts: &FieldCasts,
    ) -> Result<(), String> {
        let keys = |property: &str, members: &[Value]| {
            let key =
                |member| Ok((casts.input.get_key(&casts.parse_literal(property, member)?).into_owned(), ()));
            members.iter().map(key).collect::<Result<Vec<_>, String>>()
        };
        let categories: Option<Vec<Value>> =
            field.categories.as_ref().map(|all| all.iter().map(get_entry_value).cloned().collect());
        if let (Some(members), Some(categories)) = (members, &categories) {
            let known = WordMap::new(keys("categories", categories)?);
            if keys("enum", members)?.iter().any(|key| known.find_bytes(&key.0).is_none()) {
                return Err("its enum has a member that is not among its categories.".into());
            }
        }
        let Some((property, members)) =
            members.map(|it| ("enum", it)).or(categories.as_deref().map(|it| ("categories", it)))
        else {
            return Ok(());
        };
        self.allowed = Some(WordMap::new(keys(property, members)?));
        let labels: Vec<_> = members.iter().filter_map(|member| to_cell_text(member, None)).collect();
        self.details.push((&codes::ENUM, "allowed", suggest::format_list(labels.iter().map(String::as_str))));
        Ok(())
    }

    /// The byte length up to which any non-empty text passes.
    pub fn max_unchecked_length(&self) -> usize {
        match &self.lengths {
            _ if self.is_selective() => 0,
            Some(lengths) if *lengths.start() > 1 => 0,
            Some(lengths) => *lengths.end(),
            None => usize::MAX,
        }
    }

    pub fn has_enum(&self) -> bool {
        self.allowed.is_some()
    }

    /// Whether most text fails.
    pub fn is_selective(&self) -> bool {
        self.allowed.is_some() || self.pattern.is_some()
    }

    /// With `are_members`, the values are known to be in the `enum`.
    pub fn check(
        &self,
        cast: &Cast,
        text: &Text,
        values: &[Span],
        are_members: bool,
        column: usize,
        errors: &mut Vec<CellError>,
    ) {
        let present = || values.iter().copied().enumerate().filter(|(_, value)| !value.is_missing());
        if let Some(fast_bounds) = &self.fast_bounds {
            let is_within = |value: Span| {
                let bytes = text.load::<1>(value.start as usize);
                (bytes[0].wrapping_sub(fast_bounds.min_digit) <= b'9' - fast_bounds.min_digit)
                    & (value.len() <= fast_bounds.max_digits)
            };
            for_each_slow_cell(values, is_within, |row, value| {
                if value.len() > MAX_EXACT_LENGTH
                    || !fast_bounds.range.contains(&number::to_double(text, value))
                {
                    errors.extend(
                        self.find_violated_bound(cast, text.get(value))
                            .map(|code| CellError::new(row, column, code)),
                    );
                }
            });
        } else if !self.bounds.is_empty() {
            errors.extend(present().filter_map(|(row, value)| {
                Some(CellError::new(row, column, self.find_violated_bound(cast, text.get(value))?))
            }));
        }
        if let Some(lengths) = &self.lengths {
            // A character has one to four bytes, so the byte length decides most cells.
            let is_text = matches!(cast, Cast::Text);
            let (min, max) = (*lengths.start(), *lengths.end());
            let count = |row, value| {
                let length = cast.get_length(text.get(value));
                if !lengths.contains(&length) {
                    errors.push(CellError::new(
                        row,
                        column,
                        if length < min { &codes::MIN_LENGTH } else { &codes::MAX_LENGTH },
                    ));
                }
            };
            let fits = |value: Span| is_text & (value.len() <= max) & (value.len() >= min);
            match min {
                0 | 1 => for_each_slow_cell(values, fits, count),
                _ => for_each_slow_cell(
                    values,
                    |value| {
                        fits(value)
                            & (value.len() / 4 >= min || !text.has(value, |lane| lane.between(0x80, 0xff)))
                    },
                    count,
                ),
            }
        }
        if let Some(allowed) = self.allowed.as_ref().filter(|_| !are_members) {
            // A value whose bytes equal a member's key needs no normalization.
            for_each_slow_cell(
                values,
                |value| allowed.contains_in_first_slot(text, value),
                |row, value| {
                    if allowed.find_bytes(&cast.get_key(text.get(value))).is_none() {
                        errors.push(CellError::new(row, column, &codes::ENUM));
                    }
                },
            );
        }
        if let Some(pattern) = &self.pattern {
            let mut failed = Vec::new();
            pattern.mismatches(text, values, &mut failed);
            let failed = failed.into_iter().map(|row| row as usize).filter(|&row| !values[row].is_missing());
            errors.extend(failed.map(|row| CellError::new(row, column, &codes::PATTERN)));
        }
        if let Some(schema) = &self.json_schema {
            errors.extend(present().filter_map(|(row, value)| {
                let reason = schema.violation(&String::from_utf8_lossy(text.get(value)))?;
                Some(CellError::new(row, column, &codes::JSON_SCHEMA).with_reason(reason))
            }));
        }
    }

    fn find_violated_bound(&self, cast: &Cast, value: &[u8]) -> Option<&'static Code> {
        let is_satisfied = |bound: &Bound| {
            let order = match bound.time_offset {
                0 => cast.compare(value, &bound.limit),
                offset => cast.compare(&temporal::to_local_time(value, offset), &bound.limit),
            };
            order.is_some_and(|order| bound.allowed.contains(&order))
        };
        self.bounds.iter().find(|bound| !is_satisfied(bound)).map(|bound| bound.code)
    }

    /// Adds the message details if `diagnostic` is about one of these constraints, and otherwise returns it as
    /// `Err`.
    pub fn describe(&self, diagnostic: Diagnostic) -> Result<Diagnostic, Diagnostic> {
        match self.details.iter().find(|detail| std::ptr::eq(detail.0, diagnostic.code)) {
            Some((_, name, value)) => Ok(diagnostic.detail(name, value)),
            None => Err(diagnostic),
        }
    }
}

/// The value of a category or missing value, which may be written as `{ value, label }`.
pub fn get_entry_value(entry: &Value) -> &Value {
    entry.get("value").unwrap_or(entry)
}

fn create_fast_bounds(bounds: &[Bound], is_integer: bool) -> FastBounds {
    let (mut low, mut high) = (f64::MIN, f64::MAX);
    for bound in bounds {
        let limit = number::to_double(&Text::from(&bound.limit[..]), Span::new(0, bound.limit.len()));
        let takes_limit = bound.allowed.contains(&Equal) && bound.limit.len() <= MAX_EXACT_LENGTH;
        match bound.allowed[0] {
            Greater => low = low.max(if takes_limit { limit } else { limit.next_up() }),
            _ => high = high.min(if takes_limit { limit } else { limit.next_down() }),
        }
    }
    // A short number may have a large exponent, so only an integer's length bounds its magnitude.
    let max_digits = match is_integer {
        _ if low > f64::from(u8::from(is_integer)) => 0,
        _ if high == f64::MAX => usize::MAX,
        true => std::iter::successors(Some(9.0), |nines| Some(nines * 10.0 + 9.0))
            .take(MAX_EXACT_LENGTH)
            .take_while(|nines| *nines <= high)
            .count(),
        false => 0,
    };
    FastBounds { range: low..=high, min_digit: if low > 0.0 { b'1' } else { b'0' }, max_digits }
}
