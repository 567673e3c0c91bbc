//! A pass that validates rows: values, constraints, keys, then the app's own checks.

use super::batch_reader::BatchReader;
use super::column_batch::ColumnBatch;
use super::context::Context;
use super::file::File;
use super::file_set::FileSet;
use super::json_rules::check_json_rules;
use super::output::OutputWriter;
use super::parsing::{ParsedColumn, parse_column};
use super::value_format_resolver::FormatResolver;
use super::value_questions::{ValueQuestion, strip_percent_signs};
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::core::protocol::RowCheck;
use crate::core::report::codes::input::CELL_ERROR;
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, IssueCollector};
use crate::schema::Schema;
use crate::sink::Head;
use crate::table::edits::{find_edited_rows, swap_in_original_rows};
use crate::validate::{
    CellError, ErrorDetail, FieldRules, KeyIndex, OutputColumns, Record, Rules, UnmatchedValues,
    ValidatedBatch, to_warning_code,
};
use crate::values::ParseError;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PassMode {
    /// Only collect the keys that foreign keys may refer to.
    References,
    /// Stop once the report has its first rows.
    Head,
    Full,
}

pub struct Pass<'a> {
    context: &'a Context,
    rules: Rc<Rules>,
    mode: PassMode,
    pub keys: KeyIndex,
    pub collector: IssueCollector,
    pub head: Head,
    pub column_batch: ColumnBatch,
    pub output: OutputWriter,
    /// By column.
    pub missing: Vec<u64>,
    pub unmatched_values: Vec<UnmatchedValues>,
    /// For `validateCells`, by column: `ValidatedBatch::get_computed_cell` of its row.
    pub computed_cells: Vec<Option<String>>,
    /// By column of the current file, and by `ValueQuestion`.
    is_question_open: Vec<[bool; 3]>,
    is_keyed: Vec<bool>,
    /// Whether a callback or a JSON Schema reads the values after their column is checked.
    reads_rows: bool,
    has_large_integers: Vec<bool>,
    /// Rows of the current batch. One may be rejected without an error of its own, by an open question.
    rejected: Vec<u32>,
    accepted: Vec<u32>,
    /// Scratch buffer shared by columns whose spans are not read after validation; reuse keeps it in L1.
    scratch_spans: Vec<Span>,
}

impl<'a> Pass<'a> {
    pub fn new(context: &'a Context, rules: Rc<Rules>, keys: KeyIndex, mode: PassMode) -> Self {
        let width = rules.fields.len();
        Self {
            context,
            mode,
            keys,
            collector: context.create_collector(mode == PassMode::Full),
            head: Head::new(context.options.head.unwrap_or(10)),
            column_batch: ColumnBatch::new(&rules)
                .with_source_column(context.options.source_column.as_deref()),
            output: OutputWriter::new(context),
            missing: vec![0; width],
            unmatched_values: vec![UnmatchedValues::default(); width],
            computed_cells: Vec::new(),
            is_question_open: vec![[false; 3]; width],
            is_keyed: rules.get_key_flags(),
            reads_rows: context.call.checks_rows() || rules.has_json_schemas(),
            has_large_integers: vec![false; width],
            rejected: Vec::new(),
            accepted: Vec::new(),
            scratch_spans: Vec::new(),
            rules,
        }
    }

    /// The `schema` is that of the rules. It is compiled anew for a file with date patterns of its own.
    pub async fn run(&mut self, source: &mut FileSet, schema: &Schema) -> Result<()> {
        let shared = self.rules.clone();
        let mut file_index = 0;
        while !self.is_done()
            && let Some(file) = source.get_file(self.context, file_index).await?
        {
            self.rules = match file.metadata.options.date_patterns {
                Some(_) => self.context.compile_with(schema, &file.metadata.options).await?,
                None => shared.clone(),
            };
            self.read_file(&file).await?;
            file_index += 1;
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.mode == PassMode::Head && self.head.is_full()
    }

    async fn read_file(&mut self, file: &Rc<File>) -> Result<()> {
        let (context, rules) = (self.context, self.rules.clone());
        let mut records = BatchReader::open(context, file, &rules, self.mode == PassMode::Head).await?;
        let mut resolver = FormatResolver::new(context, file, &rules)?;
        let reads_all = self.mode != PassMode::References || context.call.changes_rows();
        let is_selected = |column: usize| reads_all || self.is_keyed[column];
        let indexes = records.select_indexes(is_selected);
        file.report_header_issues(&mut self.collector);
        self.is_question_open.fill([false; 3]);
        if self.mode != PassMode::References {
            self.keys.start_file(file.get_id().1);
        }
        while !self.is_done()
            && let Some(batch) = records.read_batch().await?
        {
            self.rejected.clear();
            if let Some(edited_rows) = swap_in_original_rows(batch) {
                self.observe_original_rows(file, batch, &indexes, &mut resolver).await?;
                batch.rows = edited_rows;
            }
            self.column_batch.convert(context, file, &rules, batch, &indexes).await?;
            for (column, derivation) in rules.iterate_in_dependency_order() {
                match (indexes[column], derivation) {
                    (Some(index), _) => self.check_column(file, column, index, batch, &mut resolver).await?,
                    (None, None) => self.check_absent_column(file, column, batch)?,
                    (None, Some(derivation)) => {
                        let columns = &mut self.column_batch;
                        let skipped = columns.find_invalid_operands(derivation, &self.rejected);
                        let parsed = columns
                            .derive(file, &rules, derivation, batch, &indexes, &skipped, &mut resolver)
                            .await?;
                        self.check_values(file, column, None, batch, parsed, &skipped)?;
                    }
                }
            }
            if reads_all {
                check_json_rules(&context.call, &rules, batch, &indexes, &mut self.column_batch);
                self.finalize_values(file, batch).await?;
            }
            if self.mode == PassMode::References {
                self.keys.collect(batch, &self.column_batch.columns)?;
                continue;
            }
            self.check_rows(file, batch).await?;
            for diagnostic in resolver.diagnostics.drain(..) {
                // Rows that were read before the question arose may be read otherwise after it.
                self.head.discard_rows();
                self.collector.add_file_issue(file.get_id(), diagnostic);
            }
            self.report_batch(file, batch, &indexes, &resolver).await?;
        }
        file.report_encoding_issues(&mut self.collector);
        file.final_formats.replace(resolver.value_formats);
        Ok(())
    }

    /// Gives `resolver` the evidence of a batch that has edits. The values are discarded.
    async fn observe_original_rows(
        &mut self,
        file: &File,
        batch: &mut RecordBatch,
        indexes: &[Option<usize>],
        resolver: &mut FormatResolver<'_>,
    ) -> Result<()> {
        let is_needed = |rules: &FieldRules| rules.has_value_format() || rules.is_operand;
        let selected: Vec<_> = indexes
            .iter()
            .zip(&self.rules.fields)
            .map(|(index, rules)| index.filter(|_| is_needed(rules)))
            .collect();
        self.column_batch.convert(self.context, file, &self.rules, batch, &selected).await?;
        let mut evidence = self.column_batch.derive_evidence(file, &self.rules, batch, &selected)?;
        for (column, index) in selected.into_iter().enumerate() {
            let (rules, cells) = (&self.rules.fields[column], &mut self.column_batch.columns[column]);
            let Some(index) = index.filter(|_| rules.has_value_format()) else { continue };
            if !rules.has_converter {
                rules.prepare(batch, index, cells, true);
            }
            strip_percent_signs(file, rules, &batch.text, &mut cells.spans)?;
            evidence.push((column, std::mem::take(&mut cells.spans)));
        }
        for (column, mut cells) in evidence {
            resolver.read(column, batch, &mut cells, &mut Vec::new()).await?;
        }
        Ok(())
    }

    /// Checks a column that the file has at `index`.
    async fn check_column(
        &mut self,
        file: &File,
        column: usize,
        index: usize,
        batch: &mut RecordBatch,
        resolver: &mut FormatResolver<'_>,
    ) -> Result<()> {
        let (rules, cells) = (&self.rules.fields[column], &mut self.column_batch.columns[column]);
        let is_output = self.output.is_active() || self.reads_rows || !self.head.is_full();
        let is_kept = is_output || self.is_keyed[column] || rules.has_converter;
        if !is_kept {
            std::mem::swap(&mut cells.spans, &mut self.scratch_spans);
        }
        if !rules.has_converter {
            rules.prepare(batch, index, cells, is_kept);
        }
        let edited_rows: Vec<_> = find_edited_rows(batch, index).map(|(row, _)| row).collect();
        let parsed = parse_column(file, rules, column, batch, cells, &edited_rows, resolver).await?;
        self.check_values(file, column, Some(index), batch, parsed, &[])?;
        if !is_kept {
            std::mem::swap(&mut self.column_batch.columns[column].spans, &mut self.scratch_spans);
        }
        Ok(())
    }

    /// Checks a column that the file lacks.
    fn check_absent_column(&mut self, file: &File, column: usize, batch: &mut RecordBatch) -> Result<()> {
        self.column_batch.columns[column].fill_missing(batch.rows.len());
        let rules = &self.rules.fields[column];
        // The file as a whole has an error if the column is required.
        if rules.is_required {
            self.missing[column] += batch.rows.len() as u64;
            return Ok(());
        }
        self.check_values(file, column, None, batch, ParsedColumn::default(), &[])
    }

    /// Applies the `default` and the constraints to a parsed column. The rows `skipped` get neither a value nor an issue.
    fn check_values(
        &mut self,
        file: &File,
        column: usize,
        index: Option<usize>,
        batch: &mut RecordBatch,
        parsed: ParsedColumn,
        skipped: &[u32],
    ) -> Result<()> {
        let (rules, cells) = (&self.rules.fields[column], &mut self.column_batch.columns[column]);
        let first_error = self.column_batch.errors.len();
        // An invalid cell is not missing.
        let invalid_rows =
            || parsed.errors.iter().map(|error| &error.0).chain(skipped).map(|&row| row as usize);
        let invalid_cells: Vec<_> =
            invalid_rows().map(|row| std::mem::replace(&mut cells.spans[row], Span::EMPTY)).collect();
        let missing = cells.count_missing();
        self.missing[column] += missing as u64;
        if missing > 0 {
            rules.apply_default(&mut batch.text, cells);
            let warns = rules.field.warnings.as_ref().is_some_and(|it| it.required == Some(true));
            if rules.is_required || warns {
                let issues = if rules.is_required {
                    &mut self.column_batch.errors
                } else {
                    &mut self.column_batch.warnings
                };
                let rows = cells.spans.iter().enumerate().filter(|(_, cell)| cell.is_missing());
                issues.extend(rows.map(|(row, _)| CellError::new(row, column, &codes::REQUIRED)));
            }
        }
        invalid_rows().for_each(|row| cells.spans[row] = Span::MISSING);
        self.record_parse_errors(file, column, batch, &parsed, &invalid_cells)?;
        let ColumnBatch { columns, errors, warnings } = &mut self.column_batch;
        let (rules, cells, parse_error_end) = (&self.rules.fields[column], &columns[column], errors.len());
        rules.check(&batch.text, &cells.spans, parsed.are_members, column, errors);
        rules.check_warnings(&batch.text, &cells.spans, column, warnings);
        for (position, error) in errors.iter().enumerate().skip(first_error).filter(|_| rules.has_enum()) {
            if error.code == &codes::ENUM
                || position < parse_error_end && ![&codes::REQUIRED, &CELL_ERROR].contains(&error.code)
            {
                self.unmatched_values[column].add(rules, &cells.get_raw(batch, index, error.row as usize));
            }
        }
        self.check_large_integers(file, column, index, batch);
        Ok(())
    }

    /// An open question replaces the errors of ambiguous cells. `cells` has the text for each error.
    fn record_parse_errors(
        &mut self,
        file: &File,
        column: usize,
        batch: &RecordBatch,
        parsed: &ParsedColumn,
        cells: &[Span],
    ) -> Result<()> {
        if parsed.errors.is_empty() {
            return Ok(());
        }
        let rules = &self.rules.fields[column];
        let is_answered = ValueQuestion::find_answered(file, rules)?;
        for (&(row, error), &cell) in parsed.errors.iter().zip(cells) {
            let code = match error {
                ParseError::Ambiguous if parsed.is_asked => {
                    self.rejected.push(row);
                    continue;
                }
                ParseError::Ambiguous => &codes::AMBIGUOUS,
                ParseError::Invalid(code) | ParseError::OtherFormat(code) => code,
            };
            let (mut error, cell) = (CellError::new(row as usize, column, code), batch.text.get(cell));
            if let Some(question) =
                ValueQuestion::find(rules, cell, code).filter(|it| !is_answered[*it as usize])
            {
                match std::mem::replace(&mut self.is_question_open[column][question as usize], true) {
                    true => error.detail = ErrorDetail::Asked,
                    false => question.ask(file, rules, batch.rows[row as usize].line, cell),
                }
            }
            self.column_batch.errors.push(error);
        }
        Ok(())
    }

    /// Each is an error if the output uses doubles. Elsewhere the column's first gets a warning.
    fn check_large_integers(
        &mut self,
        file: &File,
        column: usize,
        index: Option<usize>,
        batch: &RecordBatch,
    ) {
        let cells = &self.column_batch.columns[column];
        if !cells.is_output && !self.context.call.checks_rows() {
            return;
        }
        let large = self.rules.fields[column].find_large_integers(&batch.text, cells);
        if self.output.uses_doubles {
            let cell_errors =
                large.into_iter().map(|row| CellError::new(row, column, &codes::UNSAFE_INTEGER));
            self.column_batch.errors.extend(cell_errors);
        } else if !self.has_large_integers[column]
            && let Some(&row) = large.first()
        {
            self.has_large_integers[column] = true;
            let diagnostic =
                Diagnostic::new(&codes::LARGE_INTEGER).line(batch.rows[row].line).column(&cells.name);
            self.collector.add_file_issue(file.get_id(), diagnostic.value(&cells.get_raw(batch, index, row)));
        }
    }

    /// Fills `sourceColumn`, and runs the app's validators, which may replace values.
    async fn finalize_values(&mut self, file: &File, batch: &mut RecordBatch) -> Result<()> {
        self.column_batch.columns[self.rules.fields.len()..]
            .iter_mut()
            .for_each(|added| added.fill_missing(batch.rows.len()));
        if self.context.options.source_column.is_some()
            && let Some(name) = file.get_id().1
        {
            self.column_batch.columns[self.rules.fields.len()].spans.fill(batch.text.push(name.as_bytes()));
        }
        for check in [RowCheck::Schema, RowCheck::RowSchema] {
            self.run_row_check(check, file, batch).await?;
        }
        Ok(())
    }

    async fn check_rows(&mut self, file: &File, batch: &mut RecordBatch) -> Result<()> {
        if self.context.call.verb.checks_keys() {
            self.keys.check(batch, &self.column_batch.columns, &mut self.column_batch.errors)?;
        }
        self.run_row_check(RowCheck::CheckRows, file, batch).await?;
        self.partition_rows(batch);
        Ok(())
    }

    async fn run_row_check(&mut self, check: RowCheck, file: &File, batch: &mut RecordBatch) -> Result<()> {
        if !self.context.call.row_checks.contains(&check) {
            return Ok(());
        }
        self.partition_rows(batch);
        if self.accepted.is_empty() {
            return Ok(());
        }
        self.column_batch.check_rows(self.context, check, file, &self.rules, batch, &self.accepted).await
    }

    #[inline(never)]
    fn partition_rows(&mut self, batch: &RecordBatch) {
        self.column_batch.sort_issues(&self.rules);
        let cell_errors = &mut self.column_batch.errors;
        // A cell whose converter threw has no value, but that is no second error.
        cell_errors.dedup_by(|later, earlier| {
            (later.row, later.column) == (earlier.row, earlier.column) && later.code == &codes::REQUIRED
        });
        self.rejected.extend(cell_errors.iter().map(|error| error.row));
        self.rejected.sort_unstable();
        self.accepted.clear();
        let mut next = 0;
        for &row in self.rejected.iter().chain(&[batch.rows.len() as u32]) {
            self.accepted.extend(next..row);
            next = row + 1;
        }
    }

    async fn report_batch(
        &mut self,
        file: &File,
        batch: &RecordBatch,
        indexes: &[Option<usize>],
        resolver: &FormatResolver<'_>,
    ) -> Result<()> {
        let checked = ValidatedBatch {
            file: file.get_id().1,
            batch,
            rules: &self.rules,
            keys: &self.keys,
            indexes,
            value_formats: &resolver.value_formats,
            columns: &self.column_batch.columns,
            errors: &self.column_batch.errors,
            warnings: &self.column_batch.warnings,
            accepted: &self.accepted,
        };
        for record in checked.rejections() {
            match record {
                Record::Row(_, cell_errors) => {
                    for error in
                        cell_errors.iter().filter(|error| !matches!(error.detail, ErrorDetail::Asked))
                    {
                        self.collector.add(file.get_id(), error.code, || checked.diagnostic(error));
                    }
                }
                Record::Malformed(malformed) => {
                    self.collector
                        .add(file.get_id(), malformed.diagnostic.code, || malformed.diagnostic.clone())
                }
            }
        }
        for warning in checked.warnings {
            let code = to_warning_code(warning.code);
            self.collector.add_row_warning(file.get_id(), code, || checked.describe_warning(warning));
        }
        self.collector.add_batch(file.get_id(), batch, self.accepted.len());
        for column in
            (0..indexes.len()).filter(|_| file.metadata.single_row.is_some() && !batch.rows.is_empty())
        {
            let cell = checked.get_computed_cell(0, column);
            self.computed_cells.push(cell.map(|cell| String::from_utf8_lossy(&cell).into_owned()));
        }
        let is_written = self.output.is_active() || !self.head.is_full();
        let output_columns = is_written.then(|| OutputColumns::new(checked)).flatten();
        let written = output_columns.as_ref().map_or(checked, |columns| columns.select(checked));
        self.head.add(written);
        if self.mode == PassMode::Full {
            self.context.end_batch(&mut self.collector).await;
            let is_blocked = self.collector.blocks_output(self.output.skips_rows) || file.has_open_encoding();
            self.output.write_batch(checked, written, is_blocked).await?;
        }
        Ok(())
    }
}
