//! A spreadsheet's day numbers, as they appear in a CSV file whose date column lost its format.

use crate::core::batch::{Span, Text};
use chrono::{Datelike, NaiveDate};

const SECONDS_PER_DAY: u64 = 86_400;

/// The day from which a workbook counts, as days from 0001-01-01 plus one.
#[derive(Clone, Copy)]
pub struct SerialEpoch(i32);

impl SerialEpoch {
    /// 1899-12-30, which makes up for the 29 February 1900 that spreadsheets count, and 1904-01-01.
    pub const ALL: [Self; 2] = [Self(693_594), Self(695_056)];

    /// Appends a result of `parse_serial` in ISO 8601, without a time at midnight.
    pub fn write_iso(self, text: &mut Text, seconds: u64) -> Span {
        let date = NaiveDate::from_num_days_from_ce_opt(self.0 + (seconds / SECONDS_PER_DAY) as i32)
            .expect("five digits are in range");
        let (year, time) = (date.year() as u32, (seconds % SECONDS_PER_DAY) as u32);
        let out = text.spare(19);
        out[..19].copy_from_slice(b"0000-00-00T00:00:00");
        let pairs =
            [year / 100, year % 100, date.month(), date.day(), time / 3600, time / 60 % 60, time % 60];
        for (pair, offset) in pairs.into_iter().zip([0, 2, 5, 8, 11, 14, 17]) {
            (out[offset], out[offset + 1]) = (b'0' + (pair / 10) as u8, b'0' + (pair % 10) as u8);
        }
        text.advance(if time == 0 { 10 } else { 19 })
    }
}

/// The seconds since the epoch, if `cell` is a day number from 10000 to 69999 (1927 to 2091). A fraction is the time
/// of day, rounded to a second.
pub fn parse_serial(cell: &[u8]) -> Option<u64> {
    let (days, fraction) = match cell.split_at_checked(5)? {
        (days @ [b'1'..=b'6', ..], fraction @ [] | [b'.' | b',', fraction @ ..]) => (days, fraction),
        _ => return None,
    };
    if !days.iter().chain(fraction).all(u8::is_ascii_digit) {
        return None;
    }
    let parse = |digits: &[u8]| digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
    let fraction = &fraction[..fraction.len().min(12)];
    let unit = 10_u64.pow(fraction.len() as u32);
    Some(parse(days) * SECONDS_PER_DAY + (parse(fraction) * SECONDS_PER_DAY + unit / 2) / unit)
}
