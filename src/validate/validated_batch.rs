//! A batch with its validation results: the input of the report and the sinks.

use super::cells::{CellError, Cells, ErrorDetail};
use super::keys::KeyIndex;
use super::messages::{TYPE_KEY, get_constraint_name, to_warning_code};
use super::rules::Rules;
use super::typed_cells::format_cell_address;
use crate::core::batch::{MalformedRecord, RecordBatch};
use crate::core::report::Diagnostic;
use crate::core::report::codes::input::CELL_ERROR;
use crate::core::report::codes::values as codes;
use crate::source::workbook::TypedCell;
use crate::values::cast::{Cast, ValueFormat};
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub struct ValidatedBatch<'a> {
    pub file: Option<&'a str>,
    pub batch: &'a RecordBatch,
    pub rules: &'a Rules,
    pub keys: &'a KeyIndex,
    /// By column: its position in the file, and its format there.
    pub indexes: &'a [Option<usize>],
    pub value_formats: &'a [ValueFormat],
    pub columns: &'a [Cells],
    /// In row order.
    pub errors: &'a [CellError],
    /// In row order. They reject nothing, whatever the severity of their codes.
    pub warnings: &'a [CellError],
    /// Positions in `batch.rows`.
    pub accepted: &'a [u32],
}

#[derive(Clone, Copy)]
pub enum Record<'a> {
    /// An index into `batch.rows`, and that row's errors.
    Row(usize, &'a [CellError]),
    Malformed(&'a MalformedRecord),
}

impl<'a> ValidatedBatch<'a> {
    /// Every record, in file order.
    pub fn records(self) -> impl Iterator<Item = Record<'a>> {
        let mut errors = self.errors;
        self.merge_malformed((0..self.batch.rows.len()).map(move |row| {
            let count = errors.iter().take_while(|error| error.row as usize == row).count();
            Record::Row(row, errors.split_off(..count).unwrap_or_default())
        }))
    }

    /// The records that have an error, in file order.
    pub fn rejections(self) -> impl Iterator<Item = Record<'a>> {
        self.merge_malformed(
            self.errors
                .chunk_by(|a, b| a.row == b.row)
                .map(|errors| Record::Row(errors[0].row as usize, errors)),
        )
    }

    fn merge_malformed(self, rows: impl Iterator<Item = Record<'a>>) -> impl Iterator<Item = Record<'a>> {
        let (mut rows, mut malformed) = (rows.peekable(), self.batch.malformed.iter().peekable());
        std::iter::from_fn(move || {
            let next_row = rows.peek().map_or(u64::MAX, |&row| self.line(row));
            malformed
                .next_if(|malformed| malformed.line < next_row)
                .map(Record::Malformed)
                .or_else(|| rows.next())
        })
    }

    pub fn line(self, record: Record) -> u64 {
        match record {
            Record::Row(row, _) => self.batch.rows[row].line,
            Record::Malformed(malformed) => malformed.line,
        }
    }

    /// The cell's original text, or the text of a derived cell before it was parsed; empty if the file lacks the column.
    pub fn get_raw_cell(self, row: usize, column: usize) -> Cow<'a, [u8]> {
        self.columns[column].get_raw(self.batch, self.indexes.get(column).copied().flatten(), row)
    }

    /// The cell, if it is a workbook's number in a number field.
    pub fn get_typed_number(self, row: usize, column: usize) -> Option<&'a [u8]> {
        let index = self.indexes.get(column).copied().flatten().filter(|_| self.batch.is_sheet)?;
        let cell = self.batch.text.get(self.batch.outer_span(self.batch.rows[row], index));
        let is_number_field = matches!(self.rules.fields[column].cast().scalar(), Cast::Number(_));
        (is_number_field && TypedCell::classify(cell) == Some(TypedCell::Number)).then_some(cell)
    }

    /// Like `get_raw_cell`, but a workbook's number gets the decimal mark with which the column reads text.
    pub fn get_cell_as_text(self, row: usize, column: usize) -> Cow<'a, [u8]> {
        match (self.get_typed_number(row, column), self.rules.fields[column].cast().scalar()) {
            (Some(number), Cast::Number(reader)) => {
                let mark = reader.get_mark(self.value_formats[column].numbers);
                String::from_utf8_lossy(number).replace('.', mark).into_bytes().into()
            }
            _ => self.get_raw_cell(row, column),
        }
    }

    /// The value of a derived field, or its text if that is invalid; or the `default` of a column that the file lacks.
    pub fn get_computed_cell(self, row: usize, column: usize) -> Option<Cow<'a, [u8]>> {
        let (field, value) = (&self.rules.fields[column].field, self.columns[column].spans.get(row));
        let is_computed =
            self.indexes[column].is_none() && (field.derive.is_some() || field.default.is_some());
        is_computed.then(|| match value.filter(|value| !value.is_missing()) {
            Some(&value) => self.batch.text.get(value).into(),
            None => self.get_raw_cell(row, column),
        })
    }

    /// A record's errors.
    pub fn diagnostics(self, record: Record<'a>) -> impl Iterator<Item = Diagnostic> {
        let (errors, malformed_diagnostic) = match record {
            Record::Row(_, errors) => (errors, None),
            Record::Malformed(malformed) => (&[][..], Some(malformed.diagnostic.clone())),
        };
        errors.iter().map(move |error| self.diagnostic(error)).chain(malformed_diagnostic)
    }

    pub fn diagnostic(self, error: &CellError) -> Diagnostic {
        self.apply_custom_message(error, self.describe(error, false))
    }

    /// Like `diagnostic`, for one of `warnings`.
    pub fn describe_warning(self, warning: &CellError) -> Diagnostic {
        let diagnostic = self.apply_custom_message(warning, self.describe(warning, true));
        Diagnostic { code: to_warning_code(warning.code), ..diagnostic }
    }

    /// Adds the sentence that the field's `messages` has for `error`, if any.
    fn apply_custom_message(self, error: &CellError, diagnostic: Diagnostic) -> Diagnostic {
        let find_message = || {
            let messages = self.rules.fields.get(error.column? as usize)?.field.messages.as_ref()?;
            let key = match (&error.detail, get_constraint_name(error.code)) {
                (&ErrorDetail::Key { key, .. }, Some(_)) if self.rules.unique_keys[key].len() > 1 => None,
                (_, Some(name)) => Some(name),
                _ if [&codes::AMBIGUOUS, &codes::UNSAFE_INTEGER, &CELL_ERROR].contains(&error.code) => None,
                (ErrorDetail::None | ErrorDetail::Asked, None) => Some(TYPE_KEY),
                _ => None,
            };
            messages.get(key?)
        };
        match find_message() {
            Some(message) => diagnostic.detail("message", message),
            None => diagnostic,
        }
    }

    fn describe(self, error: &CellError, is_warning: bool) -> Diagnostic {
        let row = error.row as usize;
        let mut diagnostic = Diagnostic::new(error.code).line(self.batch.rows[row].line);
        let column = error.column.map(|column| column as usize);
        if let Some(column) = column {
            diagnostic = diagnostic.column(&self.columns[column].name).value(&self.get_raw_cell(row, column));
            if let (true, Some(&Some(index))) = (self.batch.is_sheet, self.indexes.get(column)) {
                diagnostic = diagnostic.detail("cell", format_cell_address(index, self.batch.rows[row].line));
            }
        }
        match (&error.detail, column) {
            (ErrorDetail::Reason(reason), _) => diagnostic.detail("reason", reason),
            (ErrorDetail::AbsentColumn { name, reason }, _) => {
                diagnostic.column(name).detail("reason", reason)
            }
            (ErrorDetail::Item { index, cause }, _) => {
                diagnostic.detail("item", index + 1).detail("cause", cause)
            }
            (&ErrorDetail::Key { key, first }, _) => self
                .keys
                .describe(diagnostic, key, first, |column| self.get_raw_cell(row, column).into_owned()),
            (ErrorDetail::None, Some(column)) if is_warning => {
                self.rules.fields[column].describe_warning(diagnostic)
            }
            (ErrorDetail::None | ErrorDetail::Asked, Some(column)) if error.code != &codes::REQUIRED => {
                self.rules.fields[column].describe(diagnostic, self.value_formats[column])
            }
            _ => diagnostic,
        }
    }
}
