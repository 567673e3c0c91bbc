//! Picks the reader for a field's type, and runs it over a column.

use super::formats::Format;
use super::list::{push_items, read_lists, split_items};
use super::{Column, ParseError, boolean, country, full_width, number, phone, temporal};
use crate::core::batch::{Span, Text};
use crate::core::host::Host;
use crate::core::report::Diagnostic;
use crate::core::report::codes::values as codes;
use crate::values::{FieldType, TypeSpec};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

/// How one column of one file writes its values, as far as that is known.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ValueFormat {
    pub numbers: number::ValueFormat,
    pub dates: temporal::ValueFormat,
}

impl ValueFormat {
    /// This format without the parts that a question can ask for.
    pub fn clear_resolved(self) -> Self {
        Self { dates: temporal::ValueFormat::default(), ..self.with_mark(None) }
    }

    pub fn with_mark(self, mark: Option<number::DecimalSeparator>) -> Self {
        Self { numbers: number::ValueFormat { mark, ..self.numbers }, ..self }
    }

    /// The answers that reproduce this format, as pairs of question code and choice id.
    pub fn to_answers(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.numbers.mark.map(number::FormatStats::to_answer).into_iter().chain(self.dates.to_answers())
    }
}

/// The parser settings that all fields of a table share.
#[derive(Clone)]
pub struct ParseContext {
    pub host: Rc<dyn Host>,
    pub is_strict: bool,
    pub region: Option<String>,
    pub max_depth: usize,
}

pub enum Cast {
    Text,
    Phone { host: Rc<dyn Host>, region: Option<String> },
    Country(Box<country::Reader>),
    Number(number::Reader),
    Boolean(boolean::Reader),
    Temporal(temporal::Reader),
    Format { format: Format, is_strict: bool, max_depth: usize },
    List { item: Box<Cast>, delimiter: String, trims: bool },
}

impl Cast {
    /// `java_pattern` is the field's entry in `datePatterns`. The error is a user-facing message.
    pub fn new(
        spec: &TypeSpec,
        java_pattern: Option<&str>,
        parse_context: &ParseContext,
    ) -> Result<Self, String> {
        use FieldType::*;
        let ParseContext { host, is_strict, max_depth, .. } = parse_context.clone();
        let (field_type, format) = (spec.scalar_type, spec.format);
        if spec.time_zone.is_some() && field_type != Datetime {
            return Err("timeZone needs the type \"datetime\".".into());
        }
        if let Some(delimiter) = spec.list_delimiter {
            if !matches!(field_type, String | Integer | Number | Boolean | Date | Time | Datetime) {
                return Err(
                    "itemType must be string, integer, number, boolean, date, time or datetime.".into()
                );
            }
            let item = Self::new(&TypeSpec { list_delimiter: None, ..*spec }, java_pattern, parse_context)?;
            if delimiter.is_empty() {
                return Err("delimiter needs at least one character.".into());
            }
            return Ok(Self::List {
                item: Box::new(item),
                delimiter: delimiter.to_owned(),
                trims: !is_strict,
            });
        }
        match (field_type, format) {
            (String, Some("phone")) => {
                let region = spec.region.or(parse_context.region.as_deref()).map(str::to_uppercase);
                Ok(Self::Phone { host, region })
            }
            (String, Some("country")) => Ok(Self::Country(Box::new(country::Reader::new(host)))),
            (Date | Time | Datetime, _) => {
                temporal::Reader::new(field_type, format, java_pattern, spec.time_zone, is_strict, &host)
                    .map(Self::Temporal)
            }
            (Integer | Number | Boolean | Any, Some(format)) if format != "default" => {
                Err(format!("this type has no format \"{format}\". Leave the format out."))
            }
            (Integer | Number, _) => number::Reader::new(spec, is_strict).map(Self::Number),
            (Boolean, _) => boolean::Reader::new(spec, is_strict).map(Self::Boolean),
            _ => Ok(Format::resolve(field_type, format)?.map_or(Self::Text, |format| Self::Format {
                format,
                is_strict,
                max_depth,
            })),
        }
    }

    /// Replaces each of `cells` by its canonical value. An invalid cell is unchanged, and its index is added to
    /// `errors`.
    pub fn read_all(
        &self,
        text: &mut Text,
        cells: &mut [Span],
        value_format: ValueFormat,
        errors: &mut Vec<(u32, ParseError)>,
    ) {
        let earlier_error_count = errors.len();
        self.read_column(Column { text, cells, errors }, value_format);
        if errors.len() > earlier_error_count && self.accepts_full_width() {
            let failed = errors.split_off(earlier_error_count);
            self.retry_full_width(Column { text, cells, errors }, &failed, value_format);
        }
    }

    fn accepts_full_width(&self) -> bool {
        match self {
            Self::Number(reader) => !reader.is_strict,
            Self::Temporal(reader) => !reader.is_strict,
            Self::Format { format: Format::Year | Format::YearMonth, is_strict, .. } => !is_strict,
            _ => false,
        }
    }

    /// Folding only the `failed` cells costs valid ones nothing.
    #[inline(never)]
    fn retry_full_width(&self, column: Column, failed: &[(u32, ParseError)], value_format: ValueFormat) {
        let Column { text, cells, errors } = column;
        for &(row, error) in failed {
            let result = match full_width::fold(text.get(cells[row as usize])) {
                Cow::Borrowed(_) => Err(error),
                Cow::Owned(folded) => {
                    let cell = text.push(&folded);
                    self.read(text, cell, value_format)
                }
            };
            match result {
                Ok(value) => cells[row as usize] = value,
                Err(error) => errors.push((row, error)),
            }
        }
    }

    fn read_column(&self, column: Column, value_format: ValueFormat) {
        match self {
            Self::Text => {}
            Self::Number(reader) => reader.read_all(column, value_format.numbers),
            Self::Temporal(reader) => reader.read_all(column, value_format.dates),
            Self::Boolean(reader) => reader.read_all(column),
            Self::Country(reader) => reader.read_all(column),
            Self::Format { format, is_strict, max_depth } => {
                column.read(|text, cell| {
                    format.read(text, cell, *is_strict, *max_depth).map_err(ParseError::Invalid)
                });
            }
            Self::Phone { host, region } => column.read(|text, cell| {
                let number = phone::parse(text.get(cell), region.as_deref(), &**host);
                Ok(text.push(number.ok_or(ParseError::Invalid(&codes::NOT_A_PHONE))?.as_bytes()))
            }),
            Self::List { item, delimiter, trims } => {
                read_lists(column, item, delimiter, *trims, value_format)
            }
        }
    }

    pub fn read(&self, text: &mut Text, cell: Span, value_format: ValueFormat) -> Result<Span, ParseError> {
        let (mut cells, mut errors) = ([cell], Vec::new());
        self.read_all(text, &mut cells, value_format, &mut errors);
        errors.first().map_or(Ok(cells[0]), |errors| Err(errors.1))
    }

    /// The reader of single values: a list's items, or else the cells.
    pub fn scalar(&self) -> &Self {
        match self {
            Self::List { item, .. } => item,
            _ => self,
        }
    }

    /// Fills `split_items` with the single values in a cell.
    pub fn collect_scalars(&self, text: &Text, cell: Span, items: &mut Vec<Span>) {
        items.clear();
        match self {
            Self::List { delimiter, trims, .. } => push_items(text, cell, delimiter, *trims, items),
            _ => items.push(cell),
        }
    }

    /// Bytes that are equal exactly when two values are.
    #[inline]
    pub fn get_key<'a>(&self, value: &'a [u8]) -> Cow<'a, [u8]> {
        match self {
            Self::Number(_) => number::get_key(value),
            Self::Temporal(_) => temporal::get_key(value),
            Self::Format { format, .. } => format.get_key(value),
            Self::List { item, delimiter, .. } => {
                let keys: Vec<_> = split_items(value, delimiter).map(|value| item.get_key(value)).collect();
                Cow::Owned(keys.join(delimiter.as_bytes()))
            }
            _ => Cow::Borrowed(value),
        }
    }

    /// The order of two values; `None` if they, or the type, have none.
    #[inline]
    pub fn compare(&self, one: &[u8], other: &[u8]) -> Option<Ordering> {
        match self {
            Self::Number(_) => number::compare(one, other),
            Self::Temporal(_) => Some(temporal::compare(one, other)),
            Self::Format { format, .. } => format.compare(one, other),
            _ => None,
        }
    }

    /// A value's characters, items or members.
    pub fn get_length(&self, value: &[u8]) -> usize {
        let counted = match self {
            Self::Format { format, .. } => format.get_length(value),
            Self::List { delimiter, .. } => Some(split_items(value, delimiter).count()),
            _ => None,
        };
        counted.unwrap_or_else(|| value.iter().filter(|&&byte| byte & 0xc0 != 0x80).count())
    }

    /// Adds the details that the message of a parse error needs.
    pub fn describe(&self, diagnostic: Diagnostic, value_format: ValueFormat) -> Diagnostic {
        match self.scalar() {
            Self::Number(reader) if diagnostic.code == &codes::NOT_A_NUMBER => {
                diagnostic.detail("example", reader.format_example(value_format.numbers))
            }
            Self::Boolean(reader) => {
                let [yes, no] = reader.examples.each_ref().map(|word| crate::core::report::quote_text(word));
                diagnostic.detail("true", yes).detail("false", no)
            }
            Self::Temporal(reader) => reader.describe(diagnostic),
            _ => diagnostic,
        }
    }
}
