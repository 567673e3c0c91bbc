//! Fast path for cells whose digits only need reordering.
//!
//! It reports no errors. Every other cell, including 29 February, falls back to `DateTimeFields`.

use super::fields::{CENTURIES, Digits, combine_digit_pairs};
use super::layout::{Calendar, Layout, Offset, Part};
use super::value_format::Order;
use crate::values::FieldType;
use chrono::NaiveDate;

/// The days of each month in a common year, and none for any other number of two digits.
static DAYS: [u8; 256] = {
    let mut days = [0; 256];
    let mut month = 1;
    while month <= 12 {
        while NaiveDate::from_ymd_opt(2001, month as u32, days[month] as u32 + 1).is_some() {
            days[month] += 1;
        }
        month += 1;
    }
    days
};

/// The type of a layout's cells, if they are eligible for the fast path.
pub fn get_type(layout: &Layout) -> Option<FieldType> {
    let has_full_date =
        layout[Part::Year].len == 4 && layout.has(Part::Day) && layout.calendar == Calendar::Months;
    let is_plain = (has_full_date || layout.get_type() == FieldType::Time)
        && [Part::Weekday, Part::Meridiem, Part::OffsetHours].iter().all(|&part| !layout.has(part))
        && !layout.has_week_parts()
        && !matches!(layout.offset, Offset::Abbreviated | Offset::Zoned);
    is_plain.then(|| layout.get_type())
}

/// The digits in their right order, if they are surely a date and time in one of the `CENTURIES`.
#[inline(always)]
pub fn try_order_digits(layout: &Layout, digits: Digits, order: Option<Order>) -> Option<Digits> {
    let date = match order {
        _ if layout.orders.is_empty() => digits.date,
        Some(Order::DayFirst) => digits.date,
        Some(Order::MonthFirst) => {
            digits.date & 0xffff_ffff | u64::from(((digits.date >> 32) as u32).rotate_left(16)) << 32
        }
        _ => return None,
    };
    let digits = Digits { date, ..digits };
    is_certainly_valid(digits, layout.has(Part::Year)).then_some(digits)
}

/// The same test, for digits that are in order.
#[inline(always)]
pub fn is_certainly_valid(digits: Digits, has_date: bool) -> bool {
    let numbers = combine_digit_pairs(digits.date);
    let (century, month, day) = (numbers as u8, (numbers >> 32) as u8, (numbers >> 48) as u8);
    // Each sum reaches 128 once the hour is past 23, or the minute or second past 59.
    let is_time = (combine_digit_pairs(digits.time) + 0x0044_0044_0068) & 0x0080_0080_0080 == 0;
    let is_date = CENTURIES.contains(&century) & (day.wrapping_sub(1) < DAYS[usize::from(month)]);
    (is_date | !has_date) & is_time
}
