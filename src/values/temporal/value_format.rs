//! The parts of a date format that one cell may leave ambiguous: the field order and the century.

use crate::core::report::codes::formats::{CENTURY, DATE_ORDER};

/// The order of day, month and year in a date such as `01/02/03`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "the variants are named after the choice ids")]
pub enum Order {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];
    pub(super) const IDS: [&str; 3] = ["day-first", "month-first", "year-first"];
}

/// The hundred years that two-digit years stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Century {
    /// 1930 to 2029, as in spreadsheets.
    Twentieth,
    /// 1969 to 2068, as in `strptime`.
    TwentyFirst,
    /// 1900 to 1999.
    TwentiethOnly,
}

impl Century {
    pub const ALL: [Self; 3] = [Self::Twentieth, Self::TwentyFirst, Self::TwentiethOnly];
    pub(super) const IDS: [&str; 3] = ["1900s", "2000s", "1900-1999"];

    /// Whether spreadsheets and `strptime` disagree on the year.
    #[inline]
    pub(super) fn is_ambiguous_year(short_year: u8) -> bool {
        (30..=68).contains(&short_year)
    }

    #[inline]
    pub(super) fn get_year(self, short_year: u8) -> i32 {
        let pivot = [30, 69, 0][self as usize];
        i32::from(short_year) + if short_year < pivot { 2000 } else { 1900 }
    }
}

/// A set of the years 1969 to 2029, on whose two digits spreadsheets and `strptime` agree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct YearSet(u64);

impl YearSet {
    pub(super) const EMPTY: Self = Self(0);
    const BIT_OF_2000: u32 = 31;
    /// The longest span across the year 2000 that needs no question.
    const MAX_SPAN: u32 = 20;

    /// Empty for a `short_year` from 30 to 68.
    #[inline]
    pub(super) fn from_short_year(short_year: u8) -> Self {
        let bit = (u32::from(short_year) + Self::BIT_OF_2000) % 100;
        Self(if Century::is_ambiguous_year(short_year) { 0 } else { 1 << bit })
    }

    #[inline]
    pub(super) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(super) fn complement(self) -> Self {
        Self(!self.0)
    }

    /// Returns whether `years` has one from 2000 on that is later than all before.
    pub(super) fn insert(&mut self, years: Self) -> bool {
        let is_latest = years.0 > self.0 && years.0 >> Self::BIT_OF_2000 != 0;
        self.0 |= years.0;
        is_latest
    }

    pub(super) fn has_wide_span(self) -> bool {
        let first = self.0.trailing_zeros();
        let last = self.0.checked_ilog2().unwrap_or(0);
        first < Self::BIT_OF_2000 && last >= Self::BIT_OF_2000 && last - first > Self::MAX_SPAN
    }
}

/// A column's date format. A part that is `None` is unresolved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ValueFormat {
    pub order: Option<Order>,
    /// Another order gives the same dates for the column's cells, so `order` says nothing of an edit.
    pub is_order_arbitrary: bool,
    pub century: Option<Century>,
    /// Two-digit years that the column has not shown yet. Each needs `century`, as it may scatter the column.
    pub unseen_years: YearSet,
}

impl ValueFormat {
    /// The question codes and choice ids that reproduce the resolved parts.
    pub fn to_answers(self) -> Vec<(&'static str, &'static str)> {
        let order = self.order.filter(|_| !self.is_order_arbitrary);
        let order = order.map(|order| (DATE_ORDER.id, Order::IDS[order as usize]));
        let century = self.century.map(|century| (CENTURY.id, Century::IDS[century as usize]));
        order.into_iter().chain(century).collect()
    }
}

/// A set of orders.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Orders(u8);

impl Orders {
    pub const ALL: Self = Self(0b111);

    #[inline]
    pub fn contains(self, order: Order) -> bool {
        self.0 >> order as u8 & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Order> {
        Order::ALL.into_iter().filter(move |&order| self.contains(order))
    }

    #[inline]
    pub fn filter(self, mut keep: impl FnMut(Order) -> bool) -> Self {
        Self(self.iter().fold(0, |layouts, order| layouts | u8::from(keep(order)) << order as u8))
    }

    /// A number below 8 that is distinct for each set.
    #[inline]
    pub fn as_index(self) -> usize {
        usize::from(self.0 & Self::ALL.0)
    }

    /// Its member, if it has exactly one.
    #[inline]
    pub fn get_only_member(self) -> Option<Order> {
        self.0.is_power_of_two().then(|| Order::ALL[self.0 as usize / 2 % 3])
    }
}
