//! The types and string formats that have one representation, so that no evidence is needed to read them.

mod duration;
mod email;
mod geo;
mod json;
mod strings;

#[cfg(test)]
mod tests;

pub use json::{get_depth as get_json_depth, split_array as split_json_array};

use super::transforms::trim;
use super::{number, temporal};
use crate::core::batch::{Span, Text};
use crate::core::report::Code;
use crate::core::report::codes::formats as codes;
use crate::core::suggest;
use crate::values::FieldType;
use duration::Duration;
use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Email,
    Uri,
    Uuid,
    Binary,
    Year,
    YearMonth,
    Duration,
    Point,
    PointArray,
    PointObject,
    Object,
    Array,
    GeoJson,
    TopoJson,
}

impl Format {
    /// `None` for plain text and for the types that are read elsewhere. The error is a user-facing message.
    pub fn resolve(field_type: FieldType, format: Option<&str>) -> Result<Option<Self>, String> {
        let known: &[(&str, Option<Self>)] = match field_type {
            FieldType::Date | FieldType::Time | FieldType::Datetime => return Ok(None),
            FieldType::String => &[
                ("default", None),
                ("email", Some(Self::Email)),
                ("uri", Some(Self::Uri)),
                ("uuid", Some(Self::Uuid)),
                ("binary", Some(Self::Binary)),
                ("phone", None),
                ("country", None),
            ],
            FieldType::Year => &[("default", Some(Self::Year))],
            FieldType::Yearmonth => &[("default", Some(Self::YearMonth))],
            FieldType::Duration => &[("default", Some(Self::Duration))],
            FieldType::Geopoint => &[
                ("default", Some(Self::Point)),
                ("array", Some(Self::PointArray)),
                ("object", Some(Self::PointObject)),
            ],
            FieldType::Object => &[("default", Some(Self::Object))],
            FieldType::Array => &[("default", Some(Self::Array))],
            FieldType::Geojson => &[("default", Some(Self::GeoJson)), ("topojson", Some(Self::TopoJson))],
            _ => &[("default", None)],
        };
        let name = format.map_or("default", |format| format.strip_prefix("fmt:").unwrap_or(format));
        known.iter().find(|known| known.0 == name).map(|known| known.1).ok_or_else(|| {
            let names: Vec<_> = known.iter().map(|known| known.0).collect();
            format!("\"{name}\" is no format of this type. {}", suggest::format_suggestion(name, &names))
        })
    }

    /// The cell's canonical text: a part of the cell, or appended to `text`. Strings are only trimmed.
    #[inline]
    pub fn read(
        &self,
        text: &mut Text,
        cell: Span,
        strict: bool,
        depth_limit: usize,
    ) -> Result<Span, &'static Code> {
        match self {
            Self::Email if email::is_simple_ascii(text, cell) => Ok(cell),
            Self::Uuid if strings::is_uuid(text, cell) => Ok(cell),
            _ => self.read_slow_path(text, cell, strict, depth_limit),
        }
    }

    fn accepts_string(self, text: &Text, cell: Span, strict: bool) -> bool {
        match self {
            Self::Email => email::is_simple_ascii(text, cell) || email::is_valid(text.get(cell)),
            Self::Uuid => strings::is_uuid(text, cell),
            Self::Uri => strings::is_uri(text.get(cell), strict),
            Self::Binary => strings::is_base64(text.get(cell)),
            _ => false,
        }
    }

    #[inline(never)]
    fn read_slow_path(
        self,
        text: &mut Text,
        raw: Span,
        strict: bool,
        depth_limit: usize,
    ) -> Result<Span, &'static Code> {
        let trimmed = trim(text, raw);
        let cell = if strict { raw } else { trimmed };
        let value = match self {
            Self::Email | Self::Uri | Self::Uuid | Self::Binary => {
                let is_valid = self.accepts_string(text, trimmed, strict);
                if is_valid && trimmed != raw && (strict || self == Self::Binary) {
                    return Err(&codes::SPACES_AROUND);
                }
                is_valid.then_some(trimmed)
            }
            Self::Year => (cell.len() == 4 && text.get(cell).iter().all(u8::is_ascii_digit)).then_some(cell),
            Self::YearMonth => read_year_month(text, cell, strict),
            Self::Duration => duration::read(text, cell, strict),
            Self::Point => Some(cell),
            _ => {
                let opening = if matches!(self, Self::Array | Self::PointArray) { b'[' } else { b'{' };
                json::read(text, cell, opening, depth_limit)?
            }
        };
        let value = value.ok_or(self.get_error_code())?;
        let is_valid = match self {
            Self::Point | Self::PointArray | Self::PointObject => {
                let point = geo::parse_point(self, text.get(value)).ok_or(self.get_error_code())?;
                return if geo::is_in_range(point) { Ok(value) } else { Err(&codes::GEOPOINT_RANGE) };
            }
            Self::GeoJson => geo::is_geojson(text.get(value)),
            Self::TopoJson => geo::is_topojson(text.get(value)),
            _ => true,
        };
        if is_valid { Ok(value) } else { Err(self.get_error_code()) }
    }

    fn get_error_code(self) -> &'static Code {
        match self {
            Self::Email => &codes::NOT_AN_EMAIL,
            Self::Uri => &codes::NOT_A_URI,
            Self::Uuid => &codes::NOT_A_UUID,
            Self::Binary => &codes::NOT_BASE64,
            Self::Year => &codes::NOT_A_YEAR,
            Self::YearMonth => &codes::NOT_A_YEARMONTH,
            Self::Duration => &codes::NOT_A_DURATION,
            Self::Point => &codes::NOT_A_GEOPOINT,
            Self::PointArray => &codes::NOT_A_GEOPOINT_ARRAY,
            Self::PointObject => &codes::NOT_A_GEOPOINT_OBJECT,
            Self::Object => &codes::NOT_AN_OBJECT,
            Self::Array => &codes::NOT_AN_ARRAY,
            Self::GeoJson => &codes::NOT_GEOJSON,
            Self::TopoJson => &codes::NOT_TOPOJSON,
        }
    }

    /// Whether its canonical text is JSON, to be written as such.
    pub fn is_json(&self) -> bool {
        use Format::*;
        matches!(self, PointArray | PointObject | Object | Array | GeoJson | TopoJson)
    }

    /// The number of items or members, for the formats that have them.
    pub fn get_length(&self, canonical: &[u8]) -> Option<usize> {
        self.is_json().then(|| json::get_length(canonical))
    }

    /// `None` where there is no order, as between one month and 30 days.
    pub fn compare(&self, one: &[u8], other: &[u8]) -> Option<Ordering> {
        match self {
            Self::Year => number::compare(one, other),
            Self::YearMonth => Some(one.cmp(other)),
            Self::Duration => Duration::parse(one)?.compare(Duration::parse(other)?),
            _ => None,
        }
    }

    /// Bytes that are the same for equal values.
    #[inline]
    pub fn get_key<'a>(&self, canonical: &'a [u8]) -> Cow<'a, [u8]> {
        let rewritten = match self {
            Self::Email | Self::Uri | Self::Binary | Self::Year | Self::YearMonth => None,
            Self::Uuid => {
                canonical.iter().any(u8::is_ascii_uppercase).then(|| canonical.to_ascii_lowercase())
            }
            Self::Duration => Duration::parse(canonical).map(Duration::get_key),
            Self::Point => geo::parse_point(*self, canonical).map(geo::get_key),
            _ => Some(json::get_key(canonical)),
        };
        rewritten.map_or(Cow::Borrowed(canonical), Cow::Owned)
    }
}

fn read_year_month(text: &mut Text, cell: Span, strict: bool) -> Option<Span> {
    let raw = text.get(cell);
    if let [year @ .., b'-', b'0', b'1'..=b'9'] | [year @ .., b'-', b'1', b'0'..=b'2'] = raw
        && year.len() == 4
        && year.iter().all(u8::is_ascii_digit)
    {
        return Some(cell);
    }
    let (year, month) =
        temporal::parse_year_month(raw).filter(|(_, month)| !strict && (1..=12).contains(month))?;
    let digit = |number: i32| b'0' + (number % 10) as u8;
    let [a, b, c, d] = [1000, 100, 10, 1].map(|unit| digit(year / unit));
    Some(text.push(&[a, b, c, d, b'-', digit(month / 10), digit(month)]))
}
