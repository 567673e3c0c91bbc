//! What a column's two-digit years show of their century.

use super::example::Example;
use super::fields::DateTimeFields;
use super::value_format::{Century, Order, Orders, YearSet};
use crate::core::report::codes::formats::CENTURY;
use crate::core::report::{Choice, Diagnostic};

const CENTURY_LABELS: [&str; 3] =
    ["Years from 1930 to 2029", "Years from 1969 to 2068", "Years from 1900 to 1999"];

/// The years of a column if its dates are read in one order.
#[derive(Debug, Clone, Default)]
pub struct YearStats {
    pub years: YearSet,
    /// The first cell with a year from 30 to 68.
    ambiguous: Option<Box<Example>>,
    /// The cell with the highest year below 30.
    latest: Option<Box<Example>>,
}

impl YearStats {
    /// Whether a cell with this `short_year` could change anything.
    #[inline(always)]
    pub fn is_new(&self, short_year: u8) -> bool {
        match Century::is_ambiguous_year(short_year) {
            true => self.ambiguous.is_none(),
            false => !YearSet::from_short_year(short_year).intersects(self.years),
        }
    }

    /// `readable` are the orders in which the cell is a date.
    pub fn observe(
        &mut self,
        fields: &DateTimeFields,
        order: Order,
        readable: Orders,
        example: impl Fn() -> Box<Example>,
    ) {
        if self.years.insert(fields.get_short_year(order)) && readable.contains(order) {
            self.latest = Some(example());
        }
        if fields.needs_century(order) && readable.contains(order) {
            self.ambiguous.get_or_insert_with(example);
        }
    }

    /// A cell whose century is open. With `is_mixed_source`, the cells that would scatter it may be absent.
    pub fn find_ambiguous(&self, is_mixed_source: bool) -> Option<&Example> {
        let latest = self.latest.as_deref().filter(|_| is_mixed_source || self.years.has_wide_span());
        self.ambiguous.as_deref().or(latest)
    }

    /// Whether `century` reads some year otherwise than `strptime` does.
    pub fn differs_from_strptime(&self, century: Century) -> bool {
        century != Century::TwentyFirst && self.ambiguous.is_some()
            || century == Century::TwentiethOnly && self.latest.is_some()
    }

    /// Offers each century that gives the column other dates, with a cell that shows the difference.
    pub fn create_question(&self, order: Order, is_mixed_source: bool) -> Option<(Diagnostic, Vec<Choice>)> {
        let example = self.find_ambiguous(is_mixed_source)?;
        let examples = [self.ambiguous.as_deref(), Some(example), self.latest.as_deref()];
        let choices = Century::ALL.into_iter().zip(examples).filter_map(|(century, example)| {
            let index = century as usize;
            Some(example?.create_choice(Century::IDS[index], CENTURY_LABELS[index], order, century))
        });
        Some((example.create_diagnostic(&CENTURY), choices.collect()))
    }
}
