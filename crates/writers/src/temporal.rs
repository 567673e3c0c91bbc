//! Parses canonical dates, times and date-times.

use crate::description::ValueType;
use chrono::NaiveDate;

pub const SECONDS_PER_DAY: i64 = 86_400;

#[derive(Clone, Copy, Default)]
pub struct Temporal {
    /// Since 1970-01-01T00:00:00 or, for a time, since midnight. In UTC if `is_zoned`.
    pub seconds: i64,
    pub nanoseconds: u32,
    /// The digits of the fraction of a second, without trailing zeros. `nanoseconds` has the first nine.
    pub fraction_digit_count: usize,
    pub is_zoned: bool,
}

impl Temporal {
    /// `None` unless `text` is a canonical value of `value_type`.
    #[inline(always)]
    pub fn parse(text: &[u8], value_type: ValueType) -> Option<Self> {
        match value_type {
            ValueType::Date => Some(Self { seconds: parse_date(text)?, ..Self::default() }),
            ValueType::Time => parse_time(text),
            ValueType::Datetime => {
                let (date, time) = text.split_first_chunk::<10>()?;
                let time = parse_time(time.strip_prefix(b"T")?)?;
                Some(Self { seconds: parse_date(date)? + time.seconds, ..time })
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn parse_pair(tens: u8, ones: u8) -> Option<u32> {
    let (tens, ones) = (u32::from(tens.wrapping_sub(b'0')), u32::from(ones.wrapping_sub(b'0')));
    ((tens < 10) & (ones < 10)).then_some(tens * 10 + ones)
}

/// Seconds from 1970-01-01 to the start of the day.
#[inline(always)]
fn parse_date(text: &[u8]) -> Option<i64> {
    let &[y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2] = text else { return None };
    let year = parse_pair(y1, y2)? * 100 + parse_pair(y3, y4)?;
    let date = NaiveDate::from_ymd_opt(year as i32, parse_pair(m1, m2)?, parse_pair(d1, d2)?)?;
    Some(i64::from(date.to_epoch_days()) * SECONDS_PER_DAY)
}

/// Seconds in `hh:mm`.
#[inline(always)]
fn parse_hours_and_minutes(text: &[u8]) -> Option<i64> {
    let &[h1, h2, b':', m1, m2] = text else { return None };
    let (hours, minutes) = (parse_pair(h1, h2)?, parse_pair(m1, m2)?);
    ((hours < 24) & (minutes < 60)).then_some(i64::from(hours * 3600 + minutes * 60))
}

#[inline(always)]
fn parse_time(text: &[u8]) -> Option<Temporal> {
    let (hours_and_minutes, &[b':', s1, s2, ref suffix @ ..]) = text.split_at_checked(5)? else {
        return None;
    };
    let seconds = parse_pair(s1, s2).filter(|&seconds| seconds < 60)?;
    let mut time = Temporal {
        seconds: parse_hours_and_minutes(hours_and_minutes)? + i64::from(seconds),
        ..Temporal::default()
    };
    let mut zone = suffix;
    if let [b'.', rest @ ..] = suffix {
        let fraction;
        (fraction, zone) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        time.fraction_digit_count =
            fraction.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
        let get_digit = |index| fraction.get(index).map_or(0, |digit: &u8| u32::from(digit - b'0'));
        time.nanoseconds = (0..9).fold(0, |sum, index| sum * 10 + get_digit(index));
    }
    time.is_zoned = !zone.is_empty();
    match zone {
        [] | [b'Z'] => {}
        [b'+', offset @ ..] => time.seconds -= parse_hours_and_minutes(offset)?,
        [b'-', offset @ ..] => time.seconds += parse_hours_and_minutes(offset)?,
        _ => return None,
    }
    Some(time)
}
