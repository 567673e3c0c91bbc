//! A date or time in ISO 8601: how it is written, and how two such texts compare.

use super::fields::{DAY, Digits};
use crate::core::batch::{Span, Text};
use crate::values::FieldType;
use chrono::{Datelike, NaiveDate};
use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub struct DateTimeValue {
    pub date: Option<NaiveDate>,
    /// Seconds since midnight.
    pub time: i32,
    /// Seconds east of UTC.
    pub offset: i32,
}

impl DateTimeValue {
    /// The same instant with no offset, and a time within its day. `None` outside the years 1 to 9999.
    #[inline]
    pub fn to_utc(self) -> Option<Self> {
        let time = self.time - self.offset;
        let date = match (self.date, time) {
            (Some(date), ..0) => date.pred_opt(),
            (Some(date), DAY..) => date.succ_opt(),
            (date, _) => date,
        };
        let value = Self { date, time: time.rem_euclid(DAY), offset: 0 };
        date.is_none_or(|date| (1..=9999).contains(&date.year())).then_some(value)
    }

    #[inline]
    pub fn get_digits(self) -> Digits {
        let date = self.date.map_or(0, |date| {
            let year = date.year() as u32;
            pack_digits([year / 100, year % 100, date.month(), date.day()])
        });
        let time = self.time as u32;
        Digits { date, time: pack_digits([time / 3600, time / 60 % 60, time % 60, 0]) }
    }
}

/// Two digits for each of four numbers below 100.
#[inline(always)]
fn pack_digits([first, second, third, fourth]: [u32; 4]) -> u64 {
    let packed = u64::from(first | second << 16) | u64::from(third | fourth << 16) << 32;
    // Multiplying by 103 / 1024 divides them all by ten at once.
    let tens = (packed * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (packed - tens * 10) << 8
}

/// Appends a value of `field_type`. `fraction` is the span of the original fractional seconds.
#[inline(always)]
pub fn write(
    text: &mut Text,
    field_type: FieldType,
    Digits { date, time }: Digits,
    fraction: Span,
    is_utc: bool,
) -> Span {
    let framed = |frame: &[u8; 8], digits: u64| (u64::from_le_bytes(*frame) | digits).to_le_bytes();
    let start = text.len();
    if field_type != FieldType::Time {
        let spare = &mut text.spare(16)[..16];
        spare[..8].copy_from_slice(&framed(b"0000-00-", date & 0xffff_ffff | (date >> 32 & 0xffff) << 40));
        spare[8..].copy_from_slice(&framed(b"00T     ", date >> 48));
        if field_type == FieldType::Date {
            return text.advance(10);
        }
        text.advance(11);
    }
    text.push(&framed(b"00:00:00", time & 0xffff | (time >> 16 & 0xffff) << 24 | (time >> 32) << 48));
    if !fraction.is_empty() {
        text.push_replacing(Span { start: fraction.start - 1, ..fraction }, 0, b'.');
    }
    if is_utc {
        text.push(b"Z");
    }
    Span::new(start, text.len())
}

/// Such as `-08:00`.
pub fn format_offset(seconds: i32) -> String {
    let minutes = seconds.abs() / 60;
    format!("{}{:02}:{:02}", if seconds < 0 { '-' } else { '+' }, minutes / 60, minutes % 60)
}

/// The canonical `get_time` as a clock `get_offset` seconds east of UTC shows it, without a `Z`.
pub fn to_local_time(time: &[u8], offset: i32) -> Vec<u8> {
    let minutes = (parse_minutes(time) + offset / 60).rem_euclid(DAY / 60);
    let seconds = &time.strip_suffix(b"Z").unwrap_or(time)["00:00".len()..];
    [format!("{:02}:{:02}", minutes / 60, minutes % 60).as_bytes(), seconds].concat()
}

/// The minutes in the `hh:mm` that starts `text`.
fn parse_minutes(text: &[u8]) -> i32 {
    let parse_pair = |index: usize| i32::from(text[index] - b'0') * 10 + i32::from(text[index + 1] - b'0');
    parse_pair(0) * 60 + parse_pair(3)
}

/// Whether a canonical value ends in an offset. Only date-times whose year in UTC is 0 or 10000 do.
#[inline]
pub fn has_offset(canonical: &[u8]) -> bool {
    matches!(canonical, [.., b'+' | b'-', _, _, b':', _, _])
}

/// A text that sorts a value with `has_offset` by its instant: 31 December of the year 0, or of 9999 past hour 23.
#[cold]
fn to_sortable(canonical: &[u8]) -> Vec<u8> {
    let (local, offset) = canonical.split_at(canonical.len() - "+00:00".len());
    let (time, offset_minutes) = (&local["0000-00-00T".len()..], parse_minutes(&offset[1..]));
    let (year, minutes) = match offset[0] {
        b'+' => ("0000", parse_minutes(time) - offset_minutes + DAY / 60),
        _ => ("9999", parse_minutes(time) + offset_minutes),
    };
    let start = format!("{year}-12-31T{:02}:{:02}", minutes / 60, minutes % 60);
    [start.as_bytes(), &time["00:00".len()..], b"Z"].concat()
}

/// Orders two canonical values of one kind. One without `Z` is compared as if it were in UTC.
#[inline]
pub fn compare(one: &[u8], other: &[u8]) -> Ordering {
    if has_offset(one) || has_offset(other) {
        return trim_fraction(&get_key(one)).cmp(trim_fraction(&get_key(other)));
    }
    trim_fraction(one).cmp(trim_fraction(other))
}

/// Text that is the same for equal values, however many zeros end their fractions.
#[inline]
pub fn get_key(canonical: &[u8]) -> Cow<'_, [u8]> {
    if has_offset(canonical) {
        return Cow::Owned(get_key(&to_sortable(canonical)).into_owned());
    }
    let significant = trim_fraction(canonical);
    match canonical.strip_suffix(b"Z") {
        None => Cow::Borrowed(significant),
        Some(local) if local.len() == significant.len() => Cow::Borrowed(canonical),
        Some(_) => Cow::Owned([significant, b"Z"].concat()),
    }
}

#[inline]
fn trim_fraction(canonical: &[u8]) -> &[u8] {
    let mut value = canonical.strip_suffix(b"Z").unwrap_or(canonical);
    // The mark follows the seconds of a time, or of a date-time.
    if value.get(8) == Some(&b'.') || value.get(19) == Some(&b'.') {
        while let Some(shorter) = value.strip_suffix(b"0") {
            value = shorter;
        }
    }
    value.strip_suffix(b".").unwrap_or(value)
}
