//! What a column's dates show of the order of day, month and year.

use super::example::Example;
use super::fields::DateTimeFields;
use super::value_format::{Century, Order, Orders};
use crate::core::report::codes::formats::{DATE_ORDER, MIXED_DATE_ORDER};
use crate::core::report::{Choice, Diagnostic, quote_text};
use crate::values::evidence::{CONCLUSIVE_COUNT, SATURATED_COUNT, is_sufficient};

const ORDER_LABELS: [&str; 3] = ["Day, month, year", "Month, day, year", "Year, month, day"];

#[derive(Debug, Clone, Default)]
pub struct OrderStats {
    /// The orders that read every cell so far, up to a contradiction. Empty until a cell depends on one.
    pub possible: Orders,
    /// The one possible order, once further cells that it reads can change nothing.
    pub confirmed: Option<Order>,
    /// The cell that last narrowed `possible`.
    narrowing_example: Option<Box<Example>>,
    /// The first cell that reads only in other orders.
    contradiction: Option<Box<Example>>,
    /// For each order, how many cells rule it out.
    exclusion_counts: [u32; 3],
    /// For each order, how many cells the other two read as different dates, and the first of those.
    disagreement_counts: [u32; 3],
    disagreements: [Option<Box<Example>>; 3],
    /// For each set of orders, whether one more cell that reads in just those would change no count.
    saturated: [bool; 8],
    /// A bit for each number up to 31 that occurs first in a date, and for each that occurs last.
    firsts: u32,
    lasts: u32,
    /// No cell decides another. See `find_canonical::format_stats::FormatStats::new`.
    pub is_mixed_source: bool,
}

impl OrderStats {
    /// `readable` are the orders in which the cell is a date.
    pub fn observe(&mut self, fields: &DateTimeFields, readable: Orders, example: impl Fn() -> Box<Example>) {
        if self.has_conflict() {
            return;
        }
        let [last, _, first] = fields.get_numbers(Order::DayFirst);
        self.firsts |= 1 << first.min(31);
        self.lasts |= 1 << last.min(31);
        if !self.saturated[readable.as_index()] {
            self.count_cell(fields, readable, example);
        }
    }

    #[inline(never)]
    fn count_cell(&mut self, fields: &DateTimeFields, readable: Orders, example: impl Fn() -> Box<Example>) {
        let mut is_saturated = true;
        let possible = readable.filter(|order| self.possible.is_empty() || self.possible.contains(order));
        if possible.is_empty() {
            self.contradiction = Some(example());
        } else if possible != self.possible {
            (self.possible, self.narrowing_example) = (possible, Some(example()));
        }
        for (index, order) in Order::ALL.into_iter().enumerate() {
            let exclusion_count = self.exclusion_counts[index] + u32::from(!readable.contains(order));
            self.exclusion_counts[index] = exclusion_count.min(CONCLUSIVE_COUNT);
            let [one, other] = get_other_orders(index);
            let may_disagree = readable.contains(one) && readable.contains(other);
            is_saturated &= (readable.contains(order) || exclusion_count >= CONCLUSIVE_COUNT)
                && (!may_disagree || self.disagreement_counts[index] == SATURATED_COUNT);
            let get_date = |order| fields.get_date(order, Century::TwentyFirst);
            if may_disagree
                && self.disagreement_counts[index] < SATURATED_COUNT
                && get_date(one) != get_date(other)
            {
                self.disagreement_counts[index] += 1;
                self.disagreements[index].get_or_insert_with(&example);
            }
        }
        self.saturated[readable.as_index()] = is_saturated;
        let excluded_count = self.exclusion_counts.iter().filter(|&&count| count == CONCLUSIVE_COUNT).count();
        self.confirmed =
            self.possible.get_only_member().filter(|_| excluded_count == 2 && !self.is_mixed_source);
    }

    pub fn has_conflict(&self) -> bool {
        self.contradiction.is_some()
    }

    /// The possible orders, and those that too few cells rule out.
    pub fn get_candidates(&self) -> Orders {
        let is_ruled_out = |alternative: Order, order: Order| {
            let exclusion_count =
                if self.is_mixed_source { 0 } else { self.exclusion_counts[alternative as usize] };
            is_sufficient(
                exclusion_count,
                self.disagreement_counts[3 - alternative as usize - order as usize],
            )
        };
        Orders::ALL.filter(|alternative| {
            self.possible.contains(alternative)
                || self.possible.iter().any(|order| !is_ruled_out(alternative, order))
        })
    }

    /// Whether dates like `15/01/24` would, with the year first, be scattered over many years and yet all fall
    /// on the same few days. A series on a fixed day does that, but it skips no year.
    pub fn is_likely_day_first(&self) -> bool {
        const RECENT_YEARS: u32 = (1 << 30) - (1 << 16);
        let span = |bits: u32| 32_u32.saturating_sub(bits.leading_zeros() + bits.trailing_zeros());
        let (days, years) = (self.firsts.count_ones(), span(self.lasts));
        !self.has_conflict()
            && !self.is_mixed_source
            && self.possible.contains(Order::DayFirst)
            && self.get_candidates() == Orders::ALL.filter(|order| order != Order::MonthFirst)
            && self.lasts & !RECENT_YEARS == 0
            && years <= 6
            && days >= 3 + years
            && (span(self.firsts) > days.max(12) || days >= 28)
    }

    /// `None` if all candidates give the same dates.
    pub fn create_question(&self) -> Option<(Diagnostic, Vec<Choice>)> {
        if let (Some(contradiction), Some(narrowing_example)) = (&self.contradiction, &self.narrowing_example)
        {
            let diagnostic = contradiction
                .create_diagnostic(&MIXED_DATE_ORDER)
                .detail("other", quote_text(&String::from_utf8_lossy(&narrowing_example.cell)))
                .detail("otherLine", narrowing_example.line);
            return Some((diagnostic, create_choices(Orders::ALL, &[narrowing_example, contradiction])));
        }
        let candidates = self.get_candidates();
        let is_open =
            |index: &usize| get_other_orders(*index).iter().all(|&order| candidates.contains(order));
        let disagreements: Vec<_> =
            (0..3).rev().filter(is_open).filter_map(|index| self.disagreements[index].as_deref()).collect();
        Some((
            disagreements.first()?.create_diagnostic(&DATE_ORDER),
            create_choices(candidates, &disagreements),
        ))
    }
}

/// A choice for each of `get_orders` that reads one of `examples`.
fn create_choices(orders: Orders, examples: &[&Example]) -> Vec<Choice> {
    let create_choice = |order: Order| {
        let example = examples.iter().find(|example| example.is_valid_in(order))?;
        let index = order as usize;
        Some(example.create_choice(Order::IDS[index], ORDER_LABELS[index], order, Century::TwentyFirst))
    };
    orders.iter().filter_map(create_choice).collect()
}

/// The two orders other than the one at `index`.
fn get_other_orders(index: usize) -> [Order; 2] {
    [1, 2].map(|step| Order::ALL[(index + step) % 3])
}
