//! Infers a column's format from its cells.

use super::cast::{Cast, ValueFormat};
use super::{full_width, number, temporal};
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::report::Questions;
use std::borrow::Cow;

/// The evidence from one column of one file. Cells are counted, so each must be observed once.
#[derive(Debug, Clone, Default)]
pub struct FormatStats {
    pub numbers: number::FormatStats,
    pub dates: temporal::FormatStats,
}

impl FormatStats {
    /// With `is_mixed_source`, no cell decides another, and each ambiguous one raises the question. That
    /// suits a rejected-rows file, in which corrections can't be told from the original cells.
    pub fn new(is_mixed_source: bool) -> Self {
        Self {
            numbers: number::FormatStats::new(is_mixed_source),
            dates: temporal::FormatStats::new(is_mixed_source),
        }
    }

    /// `cells` come with their lines.
    pub fn observe(&mut self, cast: &Cast, text: &Text, cells: impl Iterator<Item = (Span, u64)>) {
        let mut items = Vec::new();
        for (cell, line) in cells.filter(|(cell, _)| !cell.is_missing()) {
            cast.collect_scalars(text, cell, &mut items);
            for &item in &items {
                if matches!(cast.scalar(), Cast::Number(_))
                    && self.numbers.find_redundant_mark(text, item).is_some()
                {
                    continue;
                }
                match (cast.scalar(), full_width::fold(text.get(item))) {
                    (Cast::Number(reader), item) => {
                        if let Some(parts) = reader.split(&item) {
                            self.numbers.observe(&parts, &item, line, reader.is_integer);
                        }
                    }
                    (Cast::Temporal(_), Cow::Borrowed(_)) => _ = self.dates.observe(text, item, line),
                    (Cast::Temporal(_), Cow::Owned(item)) => {
                        self.dates.observe(&Text::from(&item[..]), Span::new(0, item.len()), line);
                    }
                    _ => return,
                }
            }
        }
    }

    /// The parts of the format that answers determine.
    pub fn get_answered(column: &str, questions: &Questions) -> Result<ValueFormat> {
        Ok(ValueFormat {
            numbers: number::ValueFormat {
                mark: number::FormatStats::get_answered(column, questions)?,
                currency: None,
                sign_convention: number::SignConvention::get_answered(column, questions)?,
            },
            dates: temporal::FormatStats::get_answered(column, questions)?,
        })
    }

    /// `get_answered`, completed by the cells so far, if that reads all of them.
    pub fn infer_format(&self, cast: &Cast, answered: ValueFormat) -> Option<ValueFormat> {
        match cast.scalar() {
            Cast::Number(_) => {
                Some(answered.with_mark(Some(answered.numbers.mark.or(self.numbers.get_decided_mark())?)))
            }
            _ => Some(ValueFormat { dates: self.dates.infer_format(answered.dates)?, ..answered }),
        }
    }

    /// Whether the mark or order that `infer_format` gives holds for any number of further ambiguous cells.
    pub fn is_conclusive(&self) -> bool {
        self.numbers.is_conclusive() || self.dates.is_conclusive()
    }

    /// Whether cells prove two marks or two orders.
    pub fn has_conflict(&self) -> bool {
        self.numbers.has_conflict() || self.dates.has_conflict()
    }

    /// The final format of a column of numbers (`is_integer` is `Some`) or dates. `None` if a question is open.
    pub fn resolve_format(
        &self,
        column: &str,
        is_integer: Option<bool>,
        file_context: number::FileContext,
        known: ValueFormat,
        questions: &mut Questions,
    ) -> Result<Option<ValueFormat>> {
        Ok(match is_integer {
            Some(is_integer) => self
                .numbers
                .resolve_format(column, is_integer, file_context, questions)?
                .map(|mark| known.with_mark(mark)),
            None => self.dates.resolve_format(column, questions)?.map(|dates| ValueFormat { dates, ..known }),
        })
    }
}
