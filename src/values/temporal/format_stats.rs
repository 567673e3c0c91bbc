//! Collects a column's evidence of its date format, and asks about the parts that remain ambiguous.

use super::clock::ClockStats;
use super::example::Example;
use super::fields::{DateTimeFields, combine_digit_pairs};
use super::layout::Part;
use super::layout_cache::{CachedLayout, DateLayoutCache};
use super::order_stats::OrderStats;
use super::value_format::{Century, Order, ValueFormat, YearSet};
use super::year_stats::YearStats;
use super::{fast_path, free_form, pattern};
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::report::codes::formats::{CENTURY, DATE_ORDER, MIXED_DATE_ORDER};
use crate::core::report::{Code, Questions};
use crate::values::FieldType;

/// The evidence of one column in one file.
#[derive(Debug, Clone, Default)]
pub struct FormatStats {
    layout_cache: DateLayoutCache,
    evidence: Evidence,
}

#[derive(Debug, Clone, Default)]
struct Evidence {
    orders: OrderStats,
    /// By `Order`, as an answer may yet overrule `get_orders`.
    years: [YearStats; 3],
    clock: ClockStats,
    has_nonstandard_hour: bool,
}

impl FormatStats {
    pub fn new(is_mixed_source: bool) -> Self {
        let mut stats = Self::default();
        stats.evidence.orders.is_mixed_source = is_mixed_source;
        stats
    }

    /// Returns the type of a cell that is a date or time even without a schema. Other dates give `None`, but still
    /// count as evidence.
    #[inline]
    pub fn observe(&mut self, text: &Text, cell: Span, line: u64) -> Option<FieldType> {
        let cached = self.layout_cache.find(text, cell, &free_form::parse_layout)?;
        if cached.fast_path_type.is_some()
            && let Some(digits) = fast_path::try_order_digits(
                &cached.layout,
                cached.get_digits(text, cell),
                self.evidence.orders.confirmed,
            )
        {
            if cached.fast_path_type == Some(FieldType::Time) {
                let numbers = combine_digit_pairs(digits.time);
                self.evidence.clock.observe(numbers as u8, (numbers >> 16) as u8);
            }
            return cached.fast_path_type.filter(|_| !cached.layout.requires_schema);
        }
        self.evidence.observe(cached, text, cell, line)
    }

    /// Every cached layout, if none has any of `parts`; otherwise none.
    fn get_layouts_without(&self, parts: &[Part]) -> &[CachedLayout] {
        let is_bare = |cached: &CachedLayout| parts.iter().all(|&part| !cached.layout.has(part));
        self.layout_cache.all().filter(|layout_cache| layout_cache.iter().all(is_bare)).unwrap_or_default()
    }

    /// Whether the column as a whole may be inferred to hold what `observe` says. Cells such as `3:45`,
    /// with no seconds or AM among them, are as likely to be ratios, verses or minutes and seconds.
    pub fn is_inferable(&self) -> bool {
        self.get_layouts_without(&[Part::Year, Part::Second, Part::Meridiem, Part::Offset])
            .iter()
            .all(|cached| cached.layout[Part::Hour].len != 1)
    }

    /// Whether some cells are like `03:45`, and nothing shows that they are times of day.
    pub fn may_be_durations(&self, has_date_column: bool) -> bool {
        let layouts = self.get_layouts_without(&[Part::Year, Part::Meridiem, Part::Offset]);
        layouts
            .iter()
            .any(|cached| !cached.layout.has(Part::Second) && cached.sample().trim_ascii().ends_with(b"0:00"))
            && !self.evidence.clock.is_time_of_day(has_date_column)
    }

    pub fn is_conclusive(&self) -> bool {
        self.evidence.orders.confirmed.is_some()
    }

    pub fn has_conflict(&self) -> bool {
        self.evidence.orders.has_conflict()
    }

    /// `answered`, completed by the evidence, once no cell so far is ambiguous.
    pub fn infer_format(&self, answered: ValueFormat) -> Option<ValueFormat> {
        let orders = &self.evidence.orders;
        let order =
            answered.order.or(orders.get_candidates().get_only_member().filter(|_| !orders.has_conflict()));
        let years = self.evidence.get_years(order);
        let is_resolved = (order.is_some() || orders.possible.is_empty())
            && (answered.century.is_some() || years.find_ambiguous(orders.is_mixed_source).is_none());
        is_resolved.then_some(ValueFormat { order, unseen_years: years.years.complement(), ..answered })
    }

    /// The parts of a column's format that answers have fixed.
    pub fn get_answered(column: &str, questions: &Questions) -> Result<ValueFormat> {
        let answer = |code: &Code, ids: &[&str]| questions.answer(code.id, Some(column), ids);
        let order = answer(&DATE_ORDER, &Order::IDS)?.or(answer(&MIXED_DATE_ORDER, &Order::IDS)?);
        Ok(ValueFormat {
            order: order.map(|index| Order::ALL[index]),
            is_order_arbitrary: false,
            century: answer(&CENTURY, &Century::IDS)?.map(|index| Century::ALL[index]),
            unseen_years: YearSet::EMPTY.complement(),
        })
    }

    /// The format after the last cell. Where evidence and answers leave it open, asks one question.
    pub fn resolve_format(&self, column: &str, questions: &mut Questions) -> Result<Option<ValueFormat>> {
        let (orders, ValueFormat { order, century, .. }) =
            (&self.evidence.orders, Self::get_answered(column, questions)?);
        let order = order.or(orders.is_likely_day_first().then_some(Order::DayFirst));
        let question = order.is_none().then(|| orders.create_question()).flatten();
        // With no question, all the orders that remain give the same dates.
        let is_order_arbitrary = order.is_none() && orders.possible.iter().count() > 1;
        let order = order.or(orders.possible.iter().next());
        let years = self.evidence.get_years(order);
        let question = question.or_else(|| {
            century
                .is_none()
                .then(|| years.create_question(order.unwrap_or(Order::DayFirst), orders.is_mixed_source))?
        });
        let Some((diagnostic, choices)) = question else {
            return Ok(Some(ValueFormat {
                order,
                is_order_arbitrary,
                century,
                unseen_years: years.years.complement(),
            }));
        };
        questions.ask(diagnostic.column(column), choices)?;
        Ok(None)
    }

    /// A `strptime` pattern that reads every cell as `value_format` does, unless they are in the default format.
    pub fn infer_strptime_format(&self, value_format: ValueFormat) -> Option<String> {
        let years = self.evidence.get_years(value_format.order);
        let is_unlike_strptime = self.evidence.has_nonstandard_hour
            || value_format.century.is_some_and(|century| years.differs_from_strptime(century));
        // An order that made no difference in this file may make one in the next.
        (!value_format.is_order_arbitrary && !is_unlike_strptime)
            .then(|| pattern::infer_shared_pattern(self.layout_cache.all()?, value_format.order))?
    }
}

impl Evidence {
    #[inline(never)]
    fn observe(&mut self, cached: &CachedLayout, text: &Text, cell: Span, line: u64) -> Option<FieldType> {
        let (layout, fields) = (&cached.layout, cached.parse_fields(text, cell));
        if !fields.has_valid_time() {
            return None;
        }
        self.has_nonstandard_hour |= fields.has_nonstandard_hour();
        let order = if layout.orders.is_empty() { Some(Order::DayFirst) } else { self.orders.confirmed };
        let is_redundant =
            || order.is_some_and(|order| fields.is_valid_in(order)) && !self.has_new_year(&fields);
        let is_read =
            !layout.has(Part::Year) || is_redundant() || self.observe_date(&fields, text.get(cell), line);
        (is_read && fields.is_inferable()).then(|| layout.get_type())
    }

    /// Records a cell. Returns whether it is a valid date in any order.
    #[inline(never)]
    fn observe_date(&mut self, fields: &DateTimeFields, cell: &[u8], line: u64) -> bool {
        let example = || Box::new(Example { line, cell: cell.to_vec(), layout: *fields.layout });
        let readable = fields.get_orders().filter(|order| fields.is_valid_in(order));
        if readable.is_empty() {
            return false;
        }
        if self.has_new_year(fields) {
            for (years, order) in self.years.iter_mut().zip(Order::ALL) {
                years.observe(fields, fields.get_applied_order(order), readable, example);
            }
        }
        if !fields.layout.orders.is_empty() {
            self.orders.observe(fields, readable, example);
        }
        true
    }

    #[inline(always)]
    fn has_new_year(&self, fields: &DateTimeFields) -> bool {
        let is_new = |order: Order| {
            self.years[order as usize].is_new(fields.get_numbers(fields.get_applied_order(order))[0])
        };
        fields.layout[Part::Year].len <= 2
            && (is_new(Order::DayFirst) || is_new(Order::MonthFirst) || is_new(Order::YearFirst))
    }

    fn get_years(&self, order: Option<Order>) -> &YearStats {
        &self.years[order.unwrap_or(Order::DayFirst) as usize]
    }
}
