//! XML Schema durations: `PnYnMnDTnHnMnS`.

use crate::core::batch::{Span, Text};
use chrono::NaiveDate;
use std::cmp::Ordering;

/// The most digits of a number, and of a fraction. With these, no sum below can overflow.
const MAX_DIGITS: usize = 15;
const SECOND: i128 = 10_i128.pow(MAX_DIGITS as u32);
const DAY: i128 = 86_400 * SECOND;

/// Months and seconds don't convert into each other, so a duration has both.
#[derive(Clone, Copy, Default)]
pub struct Duration {
    months: i64,
    ticks: i128,
}

pub fn read(text: &mut Text, cell: Span, strict: bool) -> Option<Span> {
    match text.get(cell) {
        // ISO 8601 has weeks, which XML Schema left out.
        [b'P', weeks @ .., b'W'] if !strict => {
            let days = parse_digits(weeks)? * 7;
            Some(text.push(format!("P{days}D").as_bytes()))
        }
        raw => Duration::parse(raw).map(|_| cell),
    }
}

fn parse_digits(digits: &[u8]) -> Option<i64> {
    ((1..=MAX_DIGITS).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0')))
}

/// Takes the number before `unit` from the front of `rest`, if it comes next.
fn take_component(rest: &mut &[u8], unit: u8) -> i64 {
    let end = rest.iter().position(|byte| !byte.is_ascii_digit()).filter(|&end| rest[end] == unit);
    let Some((end, amount)) = end.and_then(|end| Some((end, parse_digits(&rest[..end])?))) else {
        return 0;
    };
    *rest = &rest[end + 1..];
    amount
}

impl Duration {
    pub fn parse(raw: &[u8]) -> Option<Self> {
        let unsigned = raw.strip_prefix(b"-");
        let mut rest = unsigned.unwrap_or(raw).strip_prefix(b"P").filter(|rest| !rest.is_empty())?;
        let months = take_component(&mut rest, b'Y') * 12 + take_component(&mut rest, b'M');
        let mut ticks = i128::from(take_component(&mut rest, b'D')) * DAY;
        if let Some(time) = rest.strip_prefix(b"T").filter(|time| !time.is_empty()) {
            rest = time;
            ticks += i128::from(take_component(&mut rest, b'H') * 60 + take_component(&mut rest, b'M'))
                * 60
                * SECOND;
            if let Some(seconds) = rest.strip_suffix(b"S") {
                let mut parts = seconds.splitn(2, |&byte| byte == b'.');
                ticks += i128::from(parse_digits(parts.next()?)?) * SECOND;
                if let Some(fraction) = parts.next() {
                    ticks += i128::from(
                        parse_digits(fraction)? * 10_i64.pow((MAX_DIGITS - fraction.len()) as u32),
                    );
                }
                rest = &[];
            }
        }
        let sign = if unsigned.is_some() { -1 } else { 1 };
        rest.is_empty().then_some(Self { months: months * sign, ticks: ticks * i128::from(sign) })
    }

    /// One is longer only if it is so from each of four dates, which XML Schema chose for their months.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let [first, rest @ ..] = [(1696, 9), (1697, 2), (1903, 3), (1903, 7)].map(|(year, month)| {
            Some(self.get_end_instant(year, month)?.cmp(&other.get_end_instant(year, month)?))
        });
        first.filter(|_| rest.iter().all(|&ordering| ordering == first))
    }

    /// The instant at which it ends, if it starts on the first of this month.
    fn get_end_instant(self, year: i64, month: i64) -> Option<i128> {
        // The calendar repeats every 400 years, which keeps the date within chrono's range.
        const CYCLE: (i64, i64) = (4800, 146_097);
        let months = year * 12 + month - 1 + self.months;
        let within = months.rem_euclid(CYCLE.0);
        let date = NaiveDate::from_ymd_opt((within / 12) as i32, (within % 12) as u32 + 1, 1)?;
        let days = months.div_euclid(CYCLE.0) * CYCLE.1 + i64::from(date.to_epoch_days());
        Some(i128::from(days) * DAY + self.ticks)
    }

    pub fn get_key(self) -> Vec<u8> {
        [&self.months.to_le_bytes()[..], &self.ticks.to_le_bytes()].concat()
    }
}
