//! A date cell that is kept to be shown in a question.

use super::fields::DateTimeFields;
use super::layout::Layout;
use super::names;
use super::value_format::{Century, Order};
use crate::core::report::{Choice, Code, Diagnostic};
use chrono::Datelike;

#[derive(Debug, Clone)]
pub struct Example {
    pub line: u64,
    pub cell: Vec<u8>,
    pub layout: Layout,
}

impl Example {
    pub fn is_valid_in(&self, order: Order) -> bool {
        DateTimeFields::parse(&self.layout, &self.cell).is_valid_in(order)
    }

    pub fn create_diagnostic(&self, code: &'static Code) -> Diagnostic {
        Diagnostic::new(code).line(self.line).value(&self.cell)
    }

    /// A choice with an example such as `01/02/2024 → 1 February 2024`.
    pub fn create_choice(&self, id: &str, label: &str, order: Order, century: Century) -> Choice {
        // A weekday fits only one century, but each choice needs its example.
        let layout = Layout { weekday: None, ..self.layout };
        let fields = DateTimeFields::parse(&layout, &self.cell);
        let date = fields.get_date(fields.get_applied_order(order), century).unwrap_or_default();
        let (raw, month) =
            (String::from_utf8_lossy(&self.cell), names::get_english_month(date.month() as u8));
        let example = format!("{} → {} {month} {}", raw.trim(), date.day(), date.year());
        let date = format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day());
        Choice { date: Some(date), ..Choice::new(id, label, example) }
    }
}
