//! Turns one column's normalized text into values.

use super::file::File;
use super::value_format_resolver::FormatResolver;
use super::value_questions::{
    convert_to_fractions, remove_placeholders, restore_day_numbers, strip_percent_signs, take_day_numbers,
};
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::core::report::codes::input::CELL_ERROR;
use crate::validate::{Cells, FieldRules};
use crate::values::ParseError;

#[derive(Default)]
pub struct ParsedColumn {
    /// At most one for each row. Its span is still the invalid text.
    pub errors: Vec<(u32, ParseError)>,
    /// Whether an open question stands for the errors that are `Ambiguous`.
    pub is_asked: bool,
    /// Whether every value is known to be in the field's `enum`.
    pub are_members: bool,
}

/// `cells` are those of the table's `column`. The `edited_rows` are no evidence of its format.
pub async fn parse_column(
    file: &File,
    rules: &FieldRules,
    column: usize,
    batch: &mut RecordBatch,
    cells: &mut Cells,
    edited_rows: &[usize],
    resolver: &mut FormatResolver<'_>,
) -> Result<ParsedColumn> {
    let are_members = rules.match_members(&mut batch.text, cells);
    let fraction_rows = strip_percent_signs(file, rules, &batch.text, &mut cells.spans)?;
    let dates = take_day_numbers(file, rules, &mut batch.text, &mut cells.spans)?;
    let mut errors = Vec::new();
    if batch.edited_originals.is_empty() {
        resolver.read(column, batch, &mut cells.spans, &mut errors).await?;
    } else {
        resolver.read_with_edits(column, batch, &mut cells.spans, edited_rows, &mut errors).await?;
    }
    convert_to_fractions(rules, &mut batch.text, &mut cells.spans, &fraction_rows, &mut errors);
    rules.restore_converted(&mut batch.text, cells, &mut errors);
    errors.retain(|&(row, _)| {
        let cell = &mut cells.spans[row as usize];
        let is_missing = rules.is_padded_missing(batch.text.get(*cell));
        *cell = if is_missing { Span::MISSING } else { *cell };
        !is_missing
    });
    remove_placeholders(file, rules, &batch.text, &mut cells.spans, &mut errors)?;
    restore_day_numbers(rules, &mut batch.text, &mut cells.spans, dates, &mut errors);
    for row in cells.error_rows.drain(..) {
        errors.push((row as u32, ParseError::Invalid(&CELL_ERROR)));
    }
    Ok(ParsedColumn { errors, is_asked: resolver.is_asked(column), are_members })
}
