//! A batch's columns, and the calls of the app's callbacks on them.

use super::context::Context;
use super::file::File;
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::core::protocol::{Change, Converted, Failure, Request, RowCheck, RowCheckResults};
use crate::core::report::codes::values as codes;
use crate::sink::encode_rows;
use crate::validate::{CellError, Cells, ErrorDetail, Rules};
use crate::values::output_type::{OutputType, ValueKind};

/// The columns of one batch, and their errors.
pub struct ColumnBatch {
    pub columns: Vec<Cells>,
    pub errors: Vec<CellError>,
    pub warnings: Vec<CellError>,
}

impl ColumnBatch {
    pub fn new(rules: &Rules) -> Self {
        let columns = rules.fields.iter().map(|rules| Cells {
            is_output: rules.field.is_output(),
            ..Cells::new(&rules.field.name, rules.output_type.clone())
        });
        Self { columns: columns.collect(), errors: Vec::new(), warnings: Vec::new() }
    }

    /// Adds the column of the option `sourceColumn`, which follows the fields.
    pub fn with_source_column(mut self, name: Option<&str>) -> Self {
        self.columns.extend(name.map(create_added_column));
        self
    }

    /// Moves the warnings out of `errors`, and puts both in row order. A cell that has an error gets no warning.
    pub fn sort_issues(&mut self, rules: &Rules) {
        self.warnings.extend(self.errors.extract_if(.., |error| rules.is_warning(error)));
        sort_by_position(&mut self.errors);
        sort_by_position(&mut self.warnings);
        self.warnings.retain(|it| {
            it.column.is_none() || self.errors.binary_search_by_key(&get_position(it), get_position).is_err()
        });
    }

    /// Starts a batch by running the converters. `indexes` gives the index in the file of each column
    /// to read. Those without a converter are left for `FieldRules::prepare`.
    pub async fn convert(
        &mut self,
        context: &Context,
        file: &File,
        rules: &Rules,
        batch: &mut RecordBatch,
        indexes: &[Option<usize>],
    ) -> Result<()> {
        self.errors.clear();
        self.warnings.clear();
        let converted: Vec<_> = (0..indexes.len())
            .filter(|&column| rules.fields[column].has_converter)
            .filter_map(|column| Some((column, indexes[column]?)))
            .collect();
        for &(column, index) in &converted {
            rules.fields[column].prepare(batch, index, &mut self.columns[column], true);
        }
        if converted.is_empty() || batch.rows.is_empty() {
            return Ok(());
        }
        let columns: Vec<_> = converted.iter().map(|&(column, _)| &self.columns[column]).collect();
        let cells =
            encode_rows(file.get_id().1, batch, &columns, &Vec::from_iter(0..batch.rows.len() as u32), true);
        let indexes = converted.iter().map(|pair| pair.1).collect();
        let results: Vec<Converted> = context.channel.request(Request::Convert { cells, indexes }).await?;
        let coordinates =
            (0..batch.rows.len()).flat_map(|row| converted.iter().map(move |pair| (row, pair.0)));
        for ((row, column), result) in coordinates.zip(results) {
            self.errors.extend(
                rules.fields[column]
                    .apply_converted(result, &mut batch.text, &mut self.columns[column], row, column)
                    .err(),
            );
        }
        for &(column, index) in converted.iter().filter(|_| batch.is_sheet) {
            rules.fields[column].separate_typed_cells(batch, index, &mut self.columns[column], true);
        }
        Ok(())
    }

    /// Runs the callback `by` on the `accepted` rows.
    pub async fn check_rows(
        &mut self,
        context: &Context,
        by: RowCheck,
        file: &File,
        rules: &Rules,
        batch: &mut RecordBatch,
        accepted: &[u32],
    ) -> Result<()> {
        let width = rules.fields.len() + usize::from(context.options.source_column.is_some());
        let columns: Vec<_> = self.columns.iter().take(width).collect();
        let rows = encode_rows(file.get_id().1, batch, &columns, accepted, false);
        let results: RowCheckResults =
            context.channel.request(Request::Check { by, rows, indexes: accepted.to_vec() }).await?;
        for Failure { row, warns, column: name, message } in results.failures {
            let Some(&row) = accepted.get(row) else { continue };
            let (code, reason) = match (by, &name) {
                (RowCheck::CheckRows, _) if warns => (&codes::CHECK_ROWS_WARNING, message),
                (RowCheck::CheckRows, _) => (&codes::CHECK_ROWS, message),
                // A library's message, such as "Too small", does not name the column.
                (_, Some(name)) => (&codes::ROW_SCHEMA, format!("{name}: {message}")),
                (_, None) => (&codes::ROW_SCHEMA, message),
            };
            let column = self.columns.iter().position(|cells| Some(&cells.name) == name.as_ref());
            let detail = match name.filter(|_| column.is_none()) {
                Some(name) => ErrorDetail::AbsentColumn { name: name.into(), reason: reason.into() },
                None => ErrorDetail::Reason(reason),
            };
            self.errors.push(CellError { row, column: column.map(|column| column as u32), code, detail });
        }
        for (cells, rules) in self.columns.iter_mut().zip(&rules.fields).filter(|_| by == RowCheck::Schema) {
            cells.is_output = rules.field.is_output() && !results.dropped.contains(&cells.name);
        }
        for Change { row, column: name, value } in results.changes {
            let Some(row) = accepted.get(row).map(|&row| row as usize) else { continue };
            let column = self.columns.iter().position(|cells| cells.name == name).unwrap_or_else(|| {
                let mut added = create_added_column(&name);
                added.fill_missing(batch.rows.len());
                self.columns.push(added);
                self.columns.len() - 1
            });
            let cells = &mut self.columns[column];
            let mut push = |value: String| {
                if value.is_empty() { Span::EMPTY } else { batch.text.push(value.as_bytes()) }
            };
            if let Some(list) = value.format_list_cell(&cells.output_type) {
                cells.spans[row] = push(list);
                continue;
            }
            match value.into_value(None) {
                Ok(Some((value, kind))) => cells.set_value_with_kind(row, push(value), kind),
                Ok(None) => cells.spans[row] = Span::MISSING,
                Err(reason) => self.errors.push(
                    CellError::new(row, column, &codes::ROW_SCHEMA).with_reason(reason.unwrap_or_default()),
                ),
            }
        }
        Ok(())
    }
}

fn create_added_column(name: &str) -> Cells {
    Cells::new(name, OutputType { kind: ValueKind::Text, list_delimiter: None })
}

fn get_position(issue: &CellError) -> u64 {
    u64::from(issue.row) << 32 | u64::from(issue.column.unwrap_or(u32::MAX))
}

#[inline(never)]
fn sort_by_position(issues: &mut [CellError]) {
    issues.sort_by_cached_key(get_position);
}
