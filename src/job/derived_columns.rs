//! The parts of a pass that involve fields with `derive`.

use super::column_batch::ColumnBatch;
use super::file::File;
use super::parsing::{ParsedColumn, parse_column};
use super::value_format_resolver::FormatResolver;
use super::value_questions::strip_percent_signs;
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::table::edits::find_edited_rows;
use crate::validate::{Derivation, Rules};
use crate::values::cast::ValueFormat;

impl ColumnBatch {
    /// The text inputs of the derived number and date fields, each with its column, for a batch that is read only as
    /// evidence of formats. `convert` must have run for the operands.
    pub fn derive_evidence(
        &self,
        file: &File,
        rules: &Rules,
        batch: &mut RecordBatch,
        indexes: &[Option<usize>],
    ) -> Result<Vec<(usize, Vec<Span>)>> {
        let mut evidence = Vec::new();
        if !rules.derives_formatted_text() {
            return Ok(evidence);
        }
        let mut columns = self.columns.clone();
        for (column, derivation) in rules.iterate_in_dependency_order() {
            let field = &rules.fields[column];
            match (derivation, indexes[column]) {
                (Some(derivation), _) => {
                    for input in 0..derivation.count_text_inputs() {
                        derivation.prepare_text_input(input, field, &mut batch.text, &mut columns);
                        strip_percent_signs(file, field, &batch.text, &mut columns[column].spans)?;
                        if field.has_value_format() {
                            evidence.push((column, columns[column].spans.clone()));
                        }
                    }
                    if derivation.is_sum() {
                        columns[column].fill_missing(batch.rows.len());
                    }
                }
                _ if !field.is_operand => {}
                (None, None) => columns[column].fill_missing(batch.rows.len()),
                (None, Some(_)) if field.has_converter => {}
                (None, Some(index)) => field.prepare(batch, index, &mut columns[column], true),
            }
            if field.is_operand {
                // An operand that needs its column's format yields a canonical value, which would be no evidence.
                let (cells, mut errors) = (&mut columns[column], Vec::new());
                field.match_members(&mut batch.text, cells);
                field.cast().read_all(&mut batch.text, &mut cells.spans, ValueFormat::default(), &mut errors);
                field.restore_converted(&mut batch.text, cells, &mut errors);
                field.apply_default(&mut batch.text, cells);
                errors.iter().for_each(|error| cells.spans[error.0 as usize] = Span::MISSING);
            }
        }
        Ok(evidence)
    }

    /// The rows in which an operand of `derivation` has an error, and the `rejected` ones. A row may occur twice.
    pub fn find_invalid_operands(&self, derivation: &Derivation, rejected: &[u32]) -> Vec<u32> {
        let is_operand = |column: u32| derivation.depends_on[column as usize];
        let errors = self.errors.iter().filter(|error| error.column.is_some_and(is_operand));
        errors.map(|error| error.row).chain(rejected.iter().copied()).collect()
    }

    /// Computes and parses a derived column, except in the rows `skipped`.
    #[expect(clippy::too_many_arguments, reason = "each is a separate borrow of the pass")]
    pub async fn derive(
        &mut self,
        file: &File,
        rules: &Rules,
        derivation: &Derivation,
        batch: &mut RecordBatch,
        indexes: &[Option<usize>],
        skipped: &[u32],
        resolver: &mut FormatResolver<'_>,
    ) -> Result<ParsedColumn> {
        let (column, field) = (derivation.column, &rules.fields[derivation.column]);
        let mut edited_rows = Vec::new();
        for index in indexes
            .iter()
            .zip(&derivation.depends_on)
            .filter_map(|(index, &is_used)| index.filter(|_| is_used))
        {
            edited_rows.extend(find_edited_rows(batch, index).map(|(row, _)| row));
        }
        let mut has_no_value = vec![false; batch.rows.len()];
        skipped.iter().for_each(|&row| has_no_value[row as usize] = true);
        // The text that issues and the review show, and the cell that each error is about.
        let (mut shown, mut invalid_cells) = (vec![Span::MISSING; batch.rows.len()], Vec::new());
        let (mut result, mut parsed_inputs) = (ParsedColumn::default(), Vec::new());
        for input in 0..derivation.count_text_inputs() {
            let text = derivation.prepare_text_input(input, field, &mut batch.text, &mut self.columns);
            let cells = &mut self.columns[column];
            let parsed = parse_column(file, field, column, batch, cells, &edited_rows, resolver).await?;
            (result.is_asked, result.are_members) = (parsed.is_asked, parsed.are_members);
            for (row, error) in parsed.errors {
                if !std::mem::replace(&mut has_no_value[row as usize], true) {
                    result.errors.push((row, error));
                    invalid_cells.push(cells.spans[row as usize]);
                    shown[row as usize] = text[row as usize];
                }
            }
            match derivation.is_sum() {
                true => parsed_inputs.push(std::mem::take(&mut cells.spans)),
                false => shown = text,
            }
        }
        skipped.iter().for_each(|&row| shown[row as usize] = Span::MISSING);
        self.columns[column].derived_text = shown;
        if derivation.is_sum() {
            let (text, errors) = (&mut batch.text, &mut result.errors);
            derivation.compute_sums(field, text, &mut self.columns, &parsed_inputs, &has_no_value, errors);
            for (error, cell) in result.errors.iter().zip(invalid_cells) {
                self.columns[column].spans[error.0 as usize] = cell;
            }
        }
        Ok(result)
    }
}
