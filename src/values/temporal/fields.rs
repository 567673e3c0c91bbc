//! The numeric fields of one cell, and their interpretations as dates and times.

use super::layout::{Calendar, Layout, Meridiem, Offset, Part};
use super::value_format::{Century, Order, Orders, YearSet};
use super::week;
use chrono::{Datelike, NaiveDate};
use std::ops::RangeInclusive;

pub const DAY: i32 = 24 * 60 * 60;

/// The first two digits of the years that ordinary data has.
pub const CENTURIES: RangeInclusive<u8> = 15..=21;

/// For each digit of `yyyymmddhhmmss`, its position in the cell, or `NO_DIGIT`.
pub type ShuffleIndices = [u8; 16];
pub const NO_DIGIT: u8 = u8::MAX;

pub fn get_shuffle_indices(layout: &Layout) -> ShuffleIndices {
    let mut shuffle_indices = [NO_DIGIT; 16];
    let parts = [Part::Year, Part::Month, Part::Day, Part::Hour, Part::Minute, Part::Second];
    for (part, end) in parts.into_iter().zip((4..).step_by(2)) {
        if part != Part::Month || layout.named_month.is_none() {
            shuffle_indices[..end]
                .iter_mut()
                .rev()
                .zip(layout[part].range().rev())
                .for_each(|(gather, at)| *gather = at as u8);
        }
    }
    shuffle_indices
}

/// `yyyymmdd` and `hhmmss`, as the low halves of little-endian bytes.
#[derive(Clone, Copy)]
pub struct Digits {
    pub date: u64,
    pub time: u64,
}

impl Digits {
    /// `gathered` are the bytes of a cell at `picks(layout)`.
    #[inline(always)]
    pub fn new(layout: &Layout, gathered: [u8; 16]) -> Self {
        let Self { date, time } = Self::from_bytes(gathered);
        let month = u64::from(layout.named_month.unwrap_or(0));
        let month = if month < 10 { month << 40 } else { 1 << 32 | (month - 10) << 40 };
        Self { date: date | month, time }
    }

    /// The same where the month has no name.
    #[inline(always)]
    pub fn from_bytes(gathered: [u8; 16]) -> Self {
        let halves = gathered.as_chunks().0;
        Self { date: u64::from_le_bytes(halves[0]), time: u64::from_le_bytes(halves[1]) }
    }
}

/// Eight digits as four numbers, in 16 bits each.
#[inline(always)]
pub fn combine_digit_pairs(digits: u64) -> u64 {
    const LOW: u64 = 0x000f_000f_000f_000f;
    (digits & LOW) * 10 + (digits >> 8 & LOW)
}

#[derive(Clone, Copy)]
pub struct DateTimeFields<'a> {
    pub layout: &'a Layout,
    cell: &'a [u8],
    /// Century, year, month and day, in 16 bits each.
    date: u64,
    /// Hour, minute and second, likewise.
    time: u64,
}

impl<'a> DateTimeFields<'a> {
    pub fn parse(layout: &'a Layout, cell: &'a [u8]) -> Self {
        let gathered = get_shuffle_indices(layout).map(|at| cell.get(usize::from(at)).copied().unwrap_or(0));
        Self::new(layout, cell, Digits::new(layout, gathered))
    }

    #[inline]
    pub fn new(layout: &'a Layout, cell: &'a [u8], digits: Digits) -> Self {
        Self { layout, cell, date: combine_digit_pairs(digits.date), time: combine_digit_pairs(digits.time) }
    }

    /// The last two digits of the year, then the month and the day.
    #[inline]
    pub fn get_numbers(&self, order: Order) -> [u8; 3] {
        let [year, month, day] = [16, 32, 48].map(|shift| (self.date >> shift) as u8);
        match order {
            Order::DayFirst => [year, month, day],
            Order::MonthFirst => [year, day, month],
            Order::YearFirst => [day, month, year],
        }
    }

    /// The orders to try. A date whose order is known is stored as if it were day-first.
    #[inline]
    pub fn get_orders(&self) -> Orders {
        let orders = self.layout.orders;
        if orders.is_empty() { Orders::ALL.filter(|order| order == Order::DayFirst) } else { orders }
    }

    /// The order in which the cell is read if its column has `column_order`.
    #[inline]
    pub fn get_applied_order(&self, column_order: Order) -> Order {
        if self.layout.orders.is_empty() { Order::DayFirst } else { column_order }
    }

    #[inline]
    pub fn needs_century(&self, order: Order) -> bool {
        self.layout[Part::Year].len <= 2 && Century::is_ambiguous_year(self.get_numbers(order)[0])
    }

    /// Its year in this order, if that has two digits.
    #[inline]
    pub fn get_short_year(&self, order: Order) -> YearSet {
        match self.layout[Part::Year].len {
            1 | 2 => YearSet::from_short_year(self.get_numbers(order)[0]),
            _ => YearSet::EMPTY,
        }
    }

    #[inline]
    pub fn get_date(&self, order: Order, century: Century) -> Option<NaiveDate> {
        let layout = self.layout;
        let [short_year, month, day] = self.get_numbers(order);
        let year = match layout[Part::Year].len {
            4 => i32::from(self.date as u8) * 100 + i32::from(short_year),
            _ => century.get_year(short_year),
        };
        let date = if layout.calendar == Calendar::Months && layout.has(Part::Day) {
            NaiveDate::from_ymd_opt(year, month.into(), day.into())
        } else {
            create_partial_date(layout, year, month, day)
        };
        let date = if layout.has_week_parts() { week::resolve_date(layout, self.cell, date?) } else { date };
        date.filter(|date| year != 0 && layout.weekday.is_none_or(|weekday| weekday == date.weekday()))
    }

    /// Whether this order gives a date in either century.
    #[inline]
    pub fn is_valid_in(&self, order: Order) -> bool {
        self.get_orders().contains(order)
            && (self.get_date(order, Century::TwentyFirst).is_some()
                || self.needs_century(order) && self.get_date(order, Century::Twentieth).is_some())
    }

    pub fn has_valid_date(&self) -> bool {
        Order::ALL.into_iter().any(|order| self.is_valid_in(order))
    }

    /// Seconds since midnight. A date-time may have `24:00`, the end of its day.
    #[inline]
    pub fn get_time(&self) -> Option<i32> {
        let [hour, minute, second] = [0, 16, 32].map(|shift| i32::from((self.time >> shift) as u8));
        let hour = match (self.layout.meridiem, hour) {
            (None, 24) if self.layout.is_clock_hour => 0,
            (None, _) => hour,
            (Some(_), 0 | 13..) if self.layout.is_twelve_hour => return None,
            (Some(Meridiem::Am), 0..=12) => hour % 12,
            (Some(Meridiem::Pm), 1..=23) => hour % 12 + 12,
            _ => return None,
        };
        let time = hour * 3600 + minute * 60 + second;
        let ends_day = || time == DAY && self.layout.has(Part::Year) && !self.has_fraction();
        (minute < 60 && second < 60 && (time < DAY || ends_day())).then_some(time)
    }

    /// Whether it has an hour that `strptime` refuses: `24:00`, `0:30 AM` or `13:00 PM`.
    #[inline]
    pub fn has_nonstandard_hour(&self) -> bool {
        let hour = self.time as u8;
        if self.layout.meridiem.is_some() { !(1..=12).contains(&hour) } else { hour == 24 }
    }

    pub fn get_zone_id(&self) -> &[u8] {
        &self.cell[self.layout[Part::ZoneId].range()]
    }

    pub fn has_fraction(&self) -> bool {
        self.cell[self.layout[Part::Fraction].range()].iter().any(|&digit| digit != b'0')
    }

    /// Seconds east of UTC, zero if the cell has no offset. Real offsets are at most 14 hours.
    #[inline]
    pub fn get_offset(&self) -> Option<i32> {
        if !self.layout.has(Part::OffsetHours) {
            return Some(0);
        }
        let hours = self.layout[Part::OffsetHours].parse_number(self.cell);
        let minutes = self.layout[Part::OffsetMinutes].parse_number(self.cell);
        let size = hours * 3600 + minutes * 60;
        let sign = if self.layout.offset == Offset::West { -1 } else { 1 };
        (minutes < 60 && size <= 14 * 3600).then_some(sign * size)
    }

    /// Whether its time and offset, if it has them, are valid.
    #[inline]
    pub fn has_valid_time(&self) -> bool {
        !self.layout.has(Part::Hour) && !self.layout.has(Part::Minute)
            || self.get_time().is_some()
                && self.get_offset().is_some()
                && self.layout.offset != Offset::Abbreviated
    }

    pub fn is_valid(&self) -> bool {
        self.has_valid_time() && (!self.layout.has(Part::Year) || self.has_valid_date())
    }

    /// Thai programs count years from 543 BC. Years such as 2499 and 2500 are more likely sentinel values, and the
    /// ISO format or a weekday identifies the calendar.
    #[inline]
    pub fn has_buddhist_year(&self) -> bool {
        let (century, short_year) = (self.date as u8, self.get_numbers(Order::DayFirst)[0]);
        (1900 + 543..2100 + 543).contains(&(u32::from(century) * 100 + u32::from(short_year)))
            && !matches!(short_year, 99 | 0)
            && !self.layout.has_iso_date
            && self.layout.weekday.is_none()
    }

    /// Whether it is a date or time even without a schema. A distant year is more likely a build number or from
    /// another calendar, but its first or last day is a sentinel date.
    #[inline]
    pub fn is_inferable(&self) -> bool {
        let layout = self.layout;
        let is_plausible = || {
            let [_, month, day] = self.get_numbers(Order::DayFirst);
            let is_sentinel = matches!((month, day), (1, 1) | (12, 31) | (31, 12));
            layout[Part::Year].len != 4 || CENTURIES.contains(&(self.date as u8)) || is_sentinel
        };
        !layout.requires_schema && (layout.has_iso_date || is_plausible() && !self.has_buddhist_year())
    }
}

/// Dates that only a pattern can describe. As in `strptime`, a missing month or day is the first.
#[cold]
fn create_partial_date(layout: &Layout, year: i32, month: u8, day: u8) -> Option<NaiveDate> {
    match layout.calendar {
        Calendar::Months => {
            NaiveDate::from_ymd_opt(year, if layout.has(Part::Month) { month.into() } else { 1 }, 1)
        }
        Calendar::Days => NaiveDate::from_yo_opt(year, u32::from(month) * 100 + u32::from(day)),
    }
}
