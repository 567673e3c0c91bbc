//! Converts serial numbers, which count days, to and from ISO 8601.

use crate::number_format::NumberFormat;
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};
use std::io::Write;

const DAY_MS: i64 = 86_400_000;
/// 1899-12-30, in days from the start of the common era.
const DAY_ZERO: i64 = 693_594;

/// The day from which a serial number counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Epoch {
    /// Day 1 is 1900-01-01, and day 60 is 1900-02-29, which did not exist.
    Excel1900,
    /// Day 0 is 1904-01-01.
    Excel1904,
    /// Day 0 is 1899-12-30. The file stores the date itself.
    Iso,
}

impl Epoch {
    pub fn from_flag(is_1904: bool) -> Self {
        if is_1904 { Self::Excel1904 } else { Self::Excel1900 }
    }

    /// The year, month and day. `None` outside the years 1 to 9999.
    fn get_date(self, day: i64) -> Option<(u32, u32, u32)> {
        let offset = match (self, day) {
            // As Excel shows them. Neither is a valid date, so a date field rejects them.
            (Self::Excel1900, 0) => return Some((1900, 1, 0)),
            (Self::Excel1900, 60) => return Some((1900, 2, 29)),
            (Self::Excel1900, 1..60) => 1,
            (Self::Excel1904, _) => 1462,
            _ => 0,
        };
        let date = NaiveDate::from_num_days_from_ce_opt((DAY_ZERO + offset + day).try_into().ok()?)?;
        (1..=9999).contains(&date.year()).then(|| (date.year() as u32, date.month(), date.day()))
    }
}

/// Appends `serial` as `format` types it, to the millisecond. `None` if the format is not temporal, or the serial is
/// out of its range.
pub fn write_serial(text: &mut Vec<u8>, serial: f64, format: NumberFormat, epoch: Epoch) -> Option<()> {
    use NumberFormat::{Date, DateTime, Duration, Time};
    /// Under a time format, a larger serial is a timestamp and a smaller one a sum of hours.
    const MIN_TIMESTAMP_DAY: i64 = 10_000;
    let total_ms = (serial.abs() < 1e8).then(|| (serial * DAY_MS as f64).round() as i64)?;
    let (day, time_ms) = (total_ms.div_euclid(DAY_MS), total_ms.rem_euclid(DAY_MS) as u32);
    match format {
        Time if day == 0 => write_time(text, time_ms),
        Date | DateTime if day == 0 && time_ms > 0 && epoch == Epoch::Excel1900 => write_time(text, time_ms),
        Duration => write_duration(text, total_ms),
        Time if day < MIN_TIMESTAMP_DAY => write_duration(text, total_ms),
        Date | DateTime | Time => {
            let (year, month, day) = epoch.get_date(day)?;
            write_pair(text, year / 100, b"");
            write_pair(text, year % 100, b"-");
            write_pair(text, month, b"-");
            write_pair(text, day, b"");
            if format != Date || time_ms > 0 {
                text.push(if format == Date { b' ' } else { b'T' });
                write_time(text, time_ms);
            }
        }
        _ => return None,
    }
    Some(())
}

#[inline(always)]
fn write_pair(text: &mut Vec<u8>, number: u32, suffix: &[u8]) {
    text.extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]);
    text.extend_from_slice(suffix);
}

fn write_time(text: &mut Vec<u8>, time_ms: u32) {
    let seconds = time_ms / 1000;
    write_pair(text, seconds / 3600, b":");
    write_pair(text, seconds / 60 % 60, b":");
    write_pair(text, seconds % 60, b"");
    if !time_ms.is_multiple_of(1000) {
        _ = write!(text, ".{:03}", time_ms % 1000);
    }
}

fn write_duration(text: &mut Vec<u8>, total_ms: i64) {
    let (sign, length) = (if total_ms < 0 { "-" } else { "" }, total_ms.abs());
    _ = write!(text, "{sign}PT");
    for (count, unit) in [(length / 3_600_000, 'H'), (length / 60_000 % 60, 'M')] {
        if count > 0 {
            _ = write!(text, "{count}{unit}");
        }
    }
    if length % 60_000 > 0 || length == 0 {
        _ = write!(text, "{}S", (length % 60_000) as f64 / 1000.0);
    }
}

/// The serial for `Epoch::Iso`, and its format: `format` if that is temporal, or else the one that `text` implies.
pub fn parse_iso(text: &str, format: NumberFormat) -> Option<(f64, NumberFormat)> {
    let parse_time = |text: &str| {
        let time: NaiveTime = text.trim_end_matches('Z').parse().ok()?;
        Some((f64::from(time.num_seconds_from_midnight()) + f64::from(time.nanosecond()) / 1e9) / 86_400.0)
    };
    let parse_date =
        |text: &str| Some((i64::from(text.parse::<NaiveDate>().ok()?.num_days_from_ce()) - DAY_ZERO) as f64);
    let (serial, implied) = match text.split_once('T') {
        _ if text.contains('P') => (parse_duration(text)?, NumberFormat::Time),
        Some(("", time)) => (parse_time(time)?, NumberFormat::Time),
        Some((date, time)) => (parse_date(date)? + parse_time(time)?, NumberFormat::DateTime),
        None if text.contains(':') => (parse_time(text)?, NumberFormat::Time),
        None => (parse_date(text)?, NumberFormat::Date),
    };
    let is_temporal = !matches!(format, NumberFormat::Number | NumberFormat::ZeroPadded { .. });
    let applies = is_temporal && (implied != NumberFormat::Time || format == NumberFormat::Duration);
    Some((serial, if applies { format } else { implied }))
}

/// In days. Years and months have no fixed length, and are not supported.
fn parse_duration(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (days, mut rest) = text.strip_prefix('P')?.split_once('T').unwrap_or((&text[1..], ""));
    let mut total = if days.is_empty() { 0.0 } else { days.strip_suffix('D')?.parse().ok()? };
    for (unit, count_per_day) in [('H', 24.0), ('M', 1440.0), ('S', 86_400.0)] {
        if let Some((count, after)) = rest.split_once(unit) {
            (total, rest) = (total + count.parse::<f64>().ok()? / count_per_day, after);
        }
    }
    rest.is_empty().then_some(sign * total)
}
