//! Resolves the number and date format of each column of a file before any row is delivered.
//!
//! The first batch is usually enough. Otherwise a second stream reads ahead until the evidence is conclusive or the
//! file ends. Only original cells are evidence, never edits.

use super::context::Context;
use super::file::File;
use super::lookahead::LookaheadReader;
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::core::report::Diagnostic;
use crate::core::report::codes::values as codes;
use crate::validate::Rules;
use crate::values::cast::{Cast, ValueFormat};
use crate::values::format_stats::FormatStats;
use crate::values::number::{DecimalSeparator, SignConvention, is_amount};
use crate::values::{ParseError, transforms};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Later cells may add to the format, or contradict it.
    Learning,
    /// The whole column has been seen.
    Final,
    /// A question is open.
    Asked,
}

struct ColumnState {
    state: State,
    /// The parts of the format that answers determine, and the currency.
    given: ValueFormat,
    /// The format that applies unless a cell contradicts it. Cells that it cannot parse are added to `stats`.
    confirmed: ValueFormat,
    stats: FormatStats,
    /// Whether the cells from which the currency was taken include an amount. `None` before the first value.
    has_amount: Option<bool>,
    /// The question `debit-credit` is open.
    is_sign_asked: bool,
}

pub struct FormatResolver<'a> {
    file: &'a Rc<File>,
    rules: &'a Rc<Rules>,
    /// By column: the format that reads the cells so far, confirmed or not.
    pub value_formats: Vec<ValueFormat>,
    columns: Vec<ColumnState>,
    lookahead: LookaheadReader<'a>,
    /// An error for each column with an open question.
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> FormatResolver<'a> {
    pub fn new(context: &'a Context, file: &'a Rc<File>, rules: &'a Rc<Rules>) -> Result<Self> {
        let (resolved, questions) = (file.resolved_formats.borrow(), file.metadata.questions.borrow());
        let create_state = |(column, name)| {
            let given = FormatStats::get_answered(name, &questions)?;
            let (confirmed, state) = match resolved.get(column) {
                Some(&Some(value_format)) => (value_format, State::Final),
                _ => (given, State::Learning),
            };
            let stats = FormatStats::new(file.metadata.has_rejected_rows);
            Ok(ColumnState {
                state,
                given,
                confirmed,
                stats,
                has_amount: (state == State::Final).then_some(true),
                is_sign_asked: false,
            })
        };
        let columns =
            rules.get_names().into_iter().enumerate().map(create_state).collect::<Result<Vec<_>>>()?;
        let value_formats = columns.iter().map(|column| column.confirmed).collect();
        let lookahead = LookaheadReader::new(context, file, rules);
        Ok(Self { file, rules, value_formats, columns, lookahead, diagnostics: Vec::new() })
    }

    pub fn is_asked(&self, column: usize) -> bool {
        self.columns[column].state == State::Asked || self.columns[column].is_sign_asked
    }

    /// Replaces each of `cells` by its value, or adds an entry to `errors`. The cells count as evidence.
    pub async fn read(
        &mut self,
        column: usize,
        batch: &mut RecordBatch,
        cells: &mut [Span],
        errors: &mut Vec<(u32, ParseError)>,
    ) -> Result<()> {
        self.read_and_observe(column, batch, cells, errors).await?;
        self.ask_about_sign(column, batch, cells, errors);
        Ok(())
    }

    /// Opens the question `debit-credit` if one of `errors` needs it, and makes those errors `Ambiguous`.
    fn ask_about_sign(
        &mut self,
        column: usize,
        batch: &RecordBatch,
        cells: &[Span],
        errors: &mut [(u32, ParseError)],
    ) {
        let name = &self.rules.fields[column].field.name;
        for (row, error) in errors.iter_mut().filter(|error| error.1 == ParseError::UNKNOWN_SIGN) {
            *error = ParseError::Ambiguous;
            if !std::mem::replace(&mut self.columns[column].is_sign_asked, true) {
                let (line, cell) = (batch.rows[*row as usize].line, batch.text.get(cells[*row as usize]));
                SignConvention::ask(name, line, cell, &mut self.file.metadata.questions.borrow_mut());
                self.diagnostics.push(Diagnostic::new(&codes::AMBIGUOUS).line(line).column(name).value(cell));
            }
        }
    }

    async fn read_and_observe(
        &mut self,
        column: usize,
        batch: &mut RecordBatch,
        cells: &mut [Span],
        errors: &mut Vec<(u32, ParseError)>,
    ) -> Result<()> {
        let (cast, column_state) = (self.rules.fields[column].cast(), &mut self.columns[column]);
        if let (Cast::Number(reader), None) = (cast, column_state.has_amount)
            && cells.iter().any(|cell| !cell.is_missing())
        {
            column_state.has_amount = Some(cells.iter().any(|&cell| is_amount(batch.text.get(cell))));
            let currency = reader.infer_currency(&batch.text, cells);
            for value_format in
                [&mut column_state.given, &mut column_state.confirmed, &mut self.value_formats[column]]
            {
                value_format.numbers.currency = currency;
            }
        }
        cast.read_all(&mut batch.text, cells, column_state.confirmed, errors);
        if column_state.state != State::Learning {
            return Ok(());
        }
        let pending = errors.extract_if(.., |error| !matches!(error.1, ParseError::Invalid(_)));
        let pending_rows: Vec<_> = pending.map(|error| error.0 as usize).collect();
        let Some(&first) = pending_rows.first() else { return Ok(()) };
        column_state.stats.observe(
            cast,
            &batch.text,
            pending_rows.iter().map(|&row| (cells[row], batch.rows[row].line)),
        );
        if !self.adopt_inferred_format(column) {
            self.resolve(column, batch, first, cells[first]).await?;
        }
        if self.columns[column].state == State::Final && matches!(cast.scalar(), Cast::Number(_)) {
            // A cell with a field's own `groupChar` may need a mark and yet be no evidence of one.
            self.value_formats[column].numbers.mark.get_or_insert(DecimalSeparator::Dot);
            self.columns[column].confirmed = self.value_formats[column];
        }
        let mut values: Vec<_> = pending_rows.iter().map(|&row| cells[row]).collect();
        let mut remaining_errors = Vec::new();
        cast.read_all(&mut batch.text, &mut values, self.value_formats[column], &mut remaining_errors);
        pending_rows.iter().zip(values).for_each(|(&row, value)| cells[row] = value);
        errors.extend(
            remaining_errors.into_iter().map(|(at, error)| (pending_rows[at as usize] as u32, error)),
        );
        Ok(())
    }

    /// Like `read`, for a batch whose original cells `read` has seen. Nothing here counts as evidence.
    pub async fn read_with_edits(
        &mut self,
        column: usize,
        batch: &mut RecordBatch,
        cells: &mut [Span],
        edited_rows: &[usize],
        errors: &mut Vec<(u32, ParseError)>,
    ) -> Result<()> {
        let take_cell = |&row: &usize| (row, std::mem::replace(&mut cells[row], Span::MISSING));
        let edits: Vec<_> = edited_rows.iter().map(take_cell).filter(|edit| !edit.1.is_missing()).collect();
        self.rules.fields[column].cast().read_all(&mut batch.text, cells, self.value_formats[column], errors);
        for (row, cell) in edits {
            let result = self.read_edit(column, batch, row, cell).await?;
            cells[row] = result.unwrap_or(cell);
            errors.extend(result.err().map(|error| (row as u32, error)));
        }
        self.ask_about_sign(column, batch, cells, errors);
        Ok(())
    }

    /// Parses an edit in the column's format, else in the output format, else in the only format that it fits.
    async fn read_edit(
        &mut self,
        column: usize,
        batch: &mut RecordBatch,
        row: usize,
        cell: Span,
    ) -> Result<Result<Span, ParseError>> {
        let rules = &self.rules.fields[column];
        let (cast, column_state) = (rules.cast(), &self.columns[column]);
        let currency = match cast {
            Cast::Number(reader) if column_state.has_amount != Some(true) => {
                reader.infer_currency(&batch.text, &[cell])
            }
            _ => None,
        };
        let read = |batch: &mut RecordBatch, mut value_format: ValueFormat| {
            value_format.numbers.currency = value_format.numbers.currency.or(currency);
            if value_format.dates.is_order_arbitrary {
                value_format.dates.order = None;
            }
            cast.read(&mut batch.text, cell, value_format)
        };
        let mut result = read(batch, column_state.confirmed);
        let trimmed = transforms::trim(&batch.text, cell);
        if result.is_err() && rules.is_unambiguous_output(&mut batch.text, trimmed) {
            return Ok(Ok(trimmed));
        }
        if result == Err(ParseError::Ambiguous) && column_state.state == State::Learning {
            self.resolve(column, batch, row, cell).await?;
            result = read(batch, self.value_formats[column]);
        }
        if result == Err(ParseError::Ambiguous) && self.columns[column].state != State::Asked {
            // The column leaves this part of its format open. The result applies to this cell alone.
            while self.lookahead.read_batch().await? {}
            let mut stats = self.lookahead.stats[column].clone();
            stats.observe(cast, &batch.text, [(cell, batch.rows[row].line)].into_iter());
            result =
                self.resolve_format(column, &stats)?.map_or(result, |value_format| read(batch, value_format));
        }
        Ok(result)
    }

    /// Adopts the format that the cells so far determine. Returns whether there is one.
    fn adopt_inferred_format(&mut self, column: usize) -> bool {
        let column_state = &mut self.columns[column];
        let Some(value_format) =
            column_state.stats.infer_format(self.rules.fields[column].cast(), column_state.given)
        else {
            return false;
        };
        self.value_formats[column] = value_format;
        column_state.confirmed = value_format;
        if !column_state.stats.is_conclusive() {
            (column_state.confirmed.numbers, column_state.confirmed.dates.order) =
                (column_state.given.numbers, column_state.given.dates.order);
        }
        true
    }

    /// Reads ahead until the column's format is confirmed or final, or a question is open. `cell` in `row` is the
    /// first cell that depends on it.
    async fn resolve(&mut self, column: usize, batch: &RecordBatch, row: usize, cell: Span) -> Result<()> {
        let (rules, last_line) = (&self.rules.fields[column], batch.rows.last().map_or(0, |row| row.line));
        let column_state = &mut self.columns[column];
        // Later cells cannot resolve a conflict, so reading ahead helps only if an answer overrides it.
        if !column_state.stats.has_conflict() || column_state.given.dates.order.is_some() {
            let is_confirmed = |lookahead: &LookaheadReader| {
                let stats = &lookahead.stats[column];
                lookahead.last_line >= last_line
                    && stats.is_conclusive()
                    && stats.infer_format(rules.cast(), column_state.given).is_some()
            };
            while !is_confirmed(&self.lookahead) && self.lookahead.read_batch().await? {}
            let is_confirmed = is_confirmed(&self.lookahead);
            column_state.stats = self.lookahead.stats[column].clone();
            if is_confirmed {
                self.adopt_inferred_format(column);
                return Ok(());
            }
        }
        let resolved = self.resolve_format(column, &self.columns[column].stats)?;
        let column_state = &mut self.columns[column];
        (column_state.confirmed, column_state.state) = match resolved {
            Some(value_format) => (value_format, State::Final),
            None => (column_state.given.clear_resolved(), State::Asked),
        };
        self.value_formats[column] = column_state.confirmed;
        if resolved.is_none() {
            let diagnostic =
                Diagnostic::new(&codes::AMBIGUOUS).line(batch.rows[row].line).column(&rules.field.name);
            self.diagnostics.push(diagnostic.value(batch.text.get(cell)));
        }
        Ok(())
    }

    /// The format that `stats` give for the whole column. `None`: a question is open.
    fn resolve_format(&self, column: usize, stats: &FormatStats) -> Result<Option<ValueFormat>> {
        let rules = &self.rules.fields[column];
        let is_integer = match rules.cast().scalar() {
            Cast::Number(reader) => Some(reader.is_integer),
            _ => None,
        };
        let (file_context, given) = (self.lookahead.get_file_context(column), self.columns[column].given);
        stats.resolve_format(
            &rules.field.name,
            is_integer,
            file_context,
            given,
            &mut self.file.metadata.questions.borrow_mut(),
        )
    }
}
