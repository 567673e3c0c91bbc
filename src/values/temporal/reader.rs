//! Reads the cells of a `get_date`, `get_time` or `datetime` field.

use super::fields::{DAY, DateTimeFields, Digits};
use super::layout::{Layout, Offset, Part};
use super::layout_cache::{CachedLayout, DateLayoutCache};
use super::pattern::Pattern;
use super::value::{self, DateTimeValue};
use super::value_format::{Century, Order, ValueFormat};
use super::zone::{Zone, ZoneCache};
use super::{fast_path, free_form};
use crate::core::batch::{Span, Text};
use crate::core::host::Host;
use crate::core::report::codes::formats as codes;
use crate::core::report::{Code, Diagnostic};
use crate::values::FieldType;
use crate::values::{Column, ParseError};
use chrono::NaiveDate;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
enum Grammar {
    Free,
    Iso,
    Pattern(Pattern),
}

#[derive(Clone)]
pub struct Reader {
    field_type: FieldType,
    grammar: Grammar,
    pub is_strict: bool,
    /// With the format `any`, a year and month is the first day of that month.
    accepts_year_month: bool,
    zone: Option<Zone>,
    cell_zones: ZoneCache,
    layout_cache: RefCell<DateLayoutCache>,
}

impl Reader {
    /// `infer_strptime_format` is the Table Schema's, and `java_pattern` a pattern from `datePatterns`, which wins.
    /// `zone` is for date-times only. The error is a user-facing message.
    pub fn new(
        field_type: FieldType,
        format: Option<&str>,
        java_pattern: Option<&str>,
        zone: Option<&str>,
        strict: bool,
        host: &Rc<dyn Host>,
    ) -> Result<Self, String> {
        let format = format.map(|format| format.strip_prefix("fmt:").unwrap_or(format));
        let grammar = match (java_pattern, format) {
            (Some(java_pattern), _) => {
                Grammar::Pattern(Pattern::from_java(java_pattern, strict)?.require_type(field_type)?)
            }
            (None, None | Some("default")) if strict => Grammar::Iso,
            (None, None | Some("default" | "any")) => Grammar::Free,
            (None, Some(format)) => {
                Grammar::Pattern(Pattern::from_strptime(format, strict)?.require_type(field_type)?)
            }
        };
        let zone = zone.map(|name| Zone::new(name, host)).transpose()?;
        let layout_cache = match &grammar {
            Grammar::Pattern(pattern) if pattern.has_literal_digits() => DateLayoutCache::disabled(),
            _ => DateLayoutCache::default(),
        };
        Ok(Self {
            field_type,
            grammar,
            is_strict: strict,
            accepts_year_month: format == Some("any"),
            zone,
            cell_zones: ZoneCache::new(host),
            layout_cache: layout_cache.into(),
        })
    }

    pub fn has_date(&self) -> bool {
        self.field_type != FieldType::Time
    }

    /// Reads a column, as `Cast::read_all` does.
    pub fn read_all(&self, column: Column, value_format: ValueFormat) {
        let find_canonical = |text: &Text, cells: &[Span]| match self.layout_cache.borrow().recent() {
            Some(cached) if cached.fast_path_type == Some(self.field_type) && self.zone.is_none() => {
                cached.find_canonical(text, cells)
            }
            _ => 0,
        };
        column.read_with_prefilter(find_canonical, |text, cell| self.read(text, cell, value_format));
    }

    /// The cell in ISO 8601: itself if it is so already, or else appended to `text`.
    #[inline]
    pub fn read(&self, text: &mut Text, cell: Span, value_format: ValueFormat) -> Result<Span, ParseError> {
        let mut layout_cache = self.layout_cache.borrow_mut();
        let Some(cached) = layout_cache.find(text, cell, &|cell| self.parse_layout(cell)) else {
            return Err(ParseError::Invalid(self.diagnose_mismatch(text.get(cell))));
        };
        if cached.fast_path_type == Some(self.field_type)
            && self.zone.is_none()
            && let Some(digits) =
                fast_path::try_order_digits(&cached.layout, cached.get_digits(text, cell), value_format.order)
        {
            return Ok(if cached.is_canonical {
                cell
            } else {
                self.write(text, cell, &cached.layout, digits)
            });
        }
        self.read_slow_path(text, cell, cached, value_format)
    }

    #[inline(never)]
    fn read_slow_path(
        &self,
        text: &mut Text,
        cell: Span,
        cached: &CachedLayout,
        value_format: ValueFormat,
    ) -> Result<Span, ParseError> {
        let value = self.parse_value(&cached.parse_fields(text, cell), value_format)?;
        let is_unchanged =
            cached.is_canonical && cached.layout.get_type() == self.field_type && self.zone.is_none();
        if is_unchanged && value.time < DAY && value.offset == 0 {
            return Ok(cell);
        }
        match value.to_utc() {
            Some(utc) => Ok(self.write(text, cell, &cached.layout, utc.get_digits())),
            None => self.write_with_offset(text, cell, &cached.layout, value),
        }
    }

    /// Writes a value whose year in UTC is 0 or 10000, such as the sentinel `9999-12-31 23:59:59` in New York.
    #[cold]
    fn write_with_offset(
        &self,
        text: &mut Text,
        cell: Span,
        layout: &Layout,
        value: DateTimeValue,
    ) -> Result<Span, ParseError> {
        // Historical offsets have seconds, which ISO 8601 cannot express. Rounding up keeps the local date in range.
        let offset = (value.offset.unsigned_abs().next_multiple_of(60) as i32) * value.offset.signum();
        let local = DateTimeValue { time: value.time - value.offset + offset, offset: 0, ..value };
        let local = local.to_utc().ok_or(ParseError::Invalid(&codes::NO_SUCH_DATE))?;
        let written = self.write(text, cell, layout, local.get_digits());
        let without_zone = &text.get(written)[..written.len() - 1];
        let with_offset = [without_zone, value::format_offset(offset).as_bytes()].concat();
        Ok(text.push(&with_offset))
    }

    /// The offset that `cell` states, in seconds east of UTC; zero if it has none.
    pub fn get_offset(&self, cell: &[u8]) -> Option<i32> {
        DateTimeFields::parse(&self.parse_layout(cell)?, cell).get_offset()
    }

    #[inline(always)]
    fn write(&self, text: &mut Text, cell: Span, layout: &Layout, digits: Digits) -> Span {
        let (start, fraction) = (cell.start as usize, layout[Part::Fraction].range());
        let is_utc = layout.offset != Offset::Absent || self.zone.is_some();
        let fraction = Span::new(start + fraction.start, start + fraction.end);
        value::write(text, self.field_type, digits, fraction, is_utc)
    }

    /// Whether the cell is a value in any format.
    pub fn fits(&self, cell: &[u8]) -> bool {
        self.parse_layout(cell).is_some_and(|layout| DateTimeFields::parse(&layout, cell).is_valid())
    }

    /// Adds the details that the message of a code from `read` needs.
    pub fn describe(&self, diagnostic: Diagnostic) -> Diagnostic {
        match (&self.grammar, &self.zone) {
            (Grammar::Pattern(pattern), _) if *diagnostic.code == codes::DATE_PATTERN => {
                diagnostic.detail("pattern", &pattern.source).detail("example", pattern.format_example())
            }
            (_, zone) if diagnostic.code.template.contains("{zone}") => {
                let cell = diagnostic.value.as_deref().unwrap_or_default();
                let layout = self.parse_layout(cell.as_bytes()).filter(|layout| layout.has(Part::ZoneId));
                let in_cell = layout.map(|layout| &cell[layout[Part::ZoneId].range()]);
                let name =
                    in_cell.or(zone.as_ref().map(|zone| zone.name.as_str())).unwrap_or(cell).to_owned();
                diagnostic.detail("zone", name)
            }
            _ => diagnostic,
        }
    }

    fn parse_layout(&self, cell: &[u8]) -> Option<Layout> {
        let has_expected_type =
            |layout: &Layout| layout.has(Part::Year) != (self.field_type == FieldType::Time);
        match &self.grammar {
            Grammar::Free => free_form::parse_layout(cell)
                .or_else(|| self.accepts_year_month.then(|| free_form::parse_year_month_layout(cell))?)
                .filter(has_expected_type),
            Grammar::Iso => free_form::parse_layout(cell)
                .filter(|layout| layout.get_type() == self.field_type && layout.is_iso(cell)),
            Grammar::Pattern(pattern) => pattern.parse_layout(cell),
        }
    }

    #[cold]
    fn diagnose_mismatch(&self, cell: &[u8]) -> &'static Code {
        match (&self.grammar, self.field_type) {
            (Grammar::Pattern(_), _) => &codes::DATE_PATTERN,
            (_, FieldType::Time) => &codes::NOT_A_TIME,
            _ if super::parse_serial(cell).is_some() => &codes::DATE_SERIAL,
            (_, FieldType::Date) => &codes::NOT_A_DATE,
            _ => &codes::NOT_A_DATETIME,
        }
    }

    #[inline]
    fn get_date(&self, fields: &DateTimeFields, value_format: ValueFormat) -> Result<NaiveDate, ParseError> {
        let orders = fields.layout.orders;
        let order = if orders.is_empty() { Some(Order::DayFirst) } else { value_format.order };
        let date = order.filter(|&order| orders.is_empty() || orders.contains(order)).and_then(|order| {
            let century = match value_format.century {
                _ if matches!(self.grammar, Grammar::Pattern(_)) => Century::TwentyFirst,
                Some(century) => century,
                None if fields.needs_century(order) => return None,
                None if fields.get_short_year(order).intersects(value_format.unseen_years) => return None,
                None => Century::TwentyFirst,
            };
            fields.get_date(order, century)
        });
        let date = date.ok_or_else(|| self.diagnose_date(fields, order, value_format.century))?;
        if fields.has_buddhist_year() && matches!(self.grammar, Grammar::Free) {
            return Err(ParseError::Invalid(&codes::BUDDHIST_YEAR));
        }
        Ok(date)
    }

    #[cold]
    fn diagnose_date(
        &self,
        fields: &DateTimeFields,
        order: Option<Order>,
        century: Option<Century>,
    ) -> ParseError {
        let is_open = century.is_none() && matches!(self.grammar, Grammar::Free);
        match order {
            None if fields.has_valid_date() => ParseError::Ambiguous,
            Some(order) if fields.is_valid_in(order) && is_open => ParseError::Ambiguous,
            Some(order) if !fields.is_valid_in(order) && fields.has_valid_date() => {
                ParseError::OtherFormat(&codes::OTHER_DATE_ORDER)
            }
            _ if fields.layout.weekday.is_some() => ParseError::Invalid(&codes::WRONG_WEEKDAY),
            _ => ParseError::Invalid(&codes::NO_SUCH_DATE),
        }
    }

    #[inline]
    fn parse_value(
        &self,
        fields: &DateTimeFields,
        value_format: ValueFormat,
    ) -> Result<DateTimeValue, ParseError> {
        let layout = fields.layout;
        let (Some(time), Some(mut offset)) = (fields.get_time(), fields.get_offset()) else {
            return Err(ParseError::Invalid(&codes::NO_SUCH_TIME));
        };
        let date = if layout.has(Part::Year) { Some(self.get_date(fields, value_format)?) } else { None };
        if self.field_type == FieldType::Date {
            // A pattern that has a time for a date field says that it is to be dropped.
            let is_lossless = time == 0 && !fields.has_fraction();
            if !is_lossless && matches!(self.grammar, Grammar::Free) {
                return Err(ParseError::Invalid(&codes::TIME_IN_DATE));
            }
            return Ok(DateTimeValue { date, time: 0, offset: 0 });
        }
        match (layout.offset, &self.zone, date) {
            (Offset::Abbreviated, ..) => return Err(ParseError::Invalid(&codes::ZONE_ABBREVIATION)),
            (Offset::Zoned, _, Some(date)) => {
                offset = self
                    .cell_zones
                    .get_offset(fields.get_zone_id(), date, time)
                    .map_err(ParseError::Invalid)?
            }
            // An optional section has omitted the date, without which a zone has no offset.
            (Offset::Zoned, _, None) => return Err(ParseError::Invalid(&codes::DATE_PATTERN)),
            (Offset::Absent, Some(zone), Some(date)) => {
                offset = zone.get_offset(date, time).map_err(ParseError::Invalid)?
            }
            _ => {}
        }
        Ok(DateTimeValue { date, time, offset })
    }
}
