//! The byte ranges of the parts of a date or time in a cell.

use super::value_format::Orders;
use crate::values::FieldType;
use chrono::Weekday;
use std::ops::{Index, IndexMut, Range};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Fraction,
    Weekday,
    Meridiem,
    /// All of `Z`, `UTC` or `+01:00`.
    Offset,
    OffsetHours,
    OffsetMinutes,
    /// A name such as `Europe/Paris`.
    ZoneId,
    Week,
    WeekdayNumber,
}

/// A range of a cell's bytes. It is empty if the cell lacks the part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ByteRange {
    pub start: u8,
    pub len: u8,
}

impl ByteRange {
    #[inline]
    pub fn range(self) -> Range<usize> {
        usize::from(self.start)..usize::from(self.start) + usize::from(self.len)
    }

    #[inline]
    pub fn parse_number(self, cell: &[u8]) -> i32 {
        cell[self.range()].iter().fold(0, |number, digit| number * 10 + i32::from(digit & 0xf))
    }

    /// Its first `len` bytes, and the rest.
    pub fn split(self, len: u8) -> (Self, Self) {
        (Self { len, ..self }, Self { start: self.start + len, len: self.len - len })
    }
}

/// What the numbers at `Month` and `Day` count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Calendar {
    #[default]
    Months,
    /// The hundreds and the rest of the day of the year.
    Days,
}

/// What the number at `Week` counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WeekNumbering {
    #[default]
    Iso,
    /// Week 1 starts on the year's first such weekday, and the days before it are week 0.
    StartingOn(Weekday),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Offset {
    #[default]
    Absent,
    /// UTC itself is zero hours east.
    East,
    West,
    /// Such as `CST`, which means different things in different countries.
    Abbreviated,
    /// The offset depends on the zone at `ZoneId`.
    Zoned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meridiem {
    Am,
    Pm,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Layout {
    pub ranges: [ByteRange; 15],
    /// The orders that the widths of three numbers allow. The numbers are then stored in `Day`, `Month` and `Year`,
    /// in the cell's order. Empty if the order is known.
    pub orders: Orders,
    pub calendar: Calendar,
    pub week_numbering: WeekNumbering,
    /// Whether `WeekdayNumber` is 0 for Sunday, and not 7.
    pub is_sunday_zero: bool,
    /// From 1, if `Month` is a name.
    pub named_month: Option<u8>,
    pub weekday: Option<Weekday>,
    pub meridiem: Option<Meridiem>,
    /// Whether the hour must be from 1 to 12. Without this, `13:00 PM` and `0:30 AM` are read.
    pub is_twelve_hour: bool,
    /// Whether hour 24 is the first hour of its day, as in Java's `kk`.
    pub is_clock_hour: bool,
    pub offset: Offset,
    /// Codes and version numbers are written this way too, so only a schema makes it a date.
    pub requires_schema: bool,
    /// Its date is `yyyy-mm-dd`, which is taken for one whatever its year.
    pub has_iso_date: bool,
}

impl Layout {
    #[inline]
    pub fn has_week_parts(&self) -> bool {
        self.has(Part::Week) || self.has(Part::WeekdayNumber)
    }

    #[inline]
    pub fn has(&self, part: Part) -> bool {
        self[part].len != 0
    }

    #[inline]
    pub fn get_type(&self) -> FieldType {
        match (self.has(Part::Year), self.has(Part::Hour)) {
            (true, true) => FieldType::Datetime,
            (true, false) => FieldType::Date,
            (false, _) => FieldType::Time,
        }
    }

    /// Whether `cell` is written as Table Schema's default format for its kind asks.
    pub fn is_iso(&self, cell: &[u8]) -> bool {
        let date: &[u8] = if self.has(Part::Year) { b"0000-00-00" } else { b"" };
        let date_time_separator: &[u8] = if self.get_type() == FieldType::Datetime { b"T" } else { b"" };
        let time: &[u8] = if self.has(Part::Hour) { b"00:00:00" } else { b"" };
        let mut shape = cell.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte });
        let fraction = usize::from(self[Part::Fraction].len);
        let fraction = b".".iter().take(fraction).chain(std::iter::repeat_n(&b'0', fraction));
        let is_in_order = [Part::Year, Part::Month, Part::Day, Part::Hour, Part::Minute, Part::Second]
            .iter()
            .filter(|&&part| self.has(part))
            .is_sorted_by_key(|&part| self[part].start);
        is_in_order
            && (self.has(Part::Hour) || !self.has(Part::Offset))
            && !self.is_clock_hour
            && date
                .iter()
                .chain(date_time_separator)
                .chain(time)
                .chain(fraction)
                .all(|&byte| shape.next() == Some(byte))
            && match self[Part::Offset].len {
                0 => shape.next().is_none(),
                1 => shape.eq(*b"Z"),
                _ => matches!(shape.next(), Some(b'+' | b'-')) && shape.eq(*b"00:00"),
            }
    }
}

impl Index<Part> for Layout {
    type Output = ByteRange;

    #[inline]
    fn index(&self, part: Part) -> &ByteRange {
        &self.ranges[part as usize]
    }
}

impl IndexMut<Part> for Layout {
    fn index_mut(&mut self, part: Part) -> &mut ByteRange {
        &mut self.ranges[part as usize]
    }
}
