//! One column of a batch. Its spans refer to raw text before parsing, and to canonical values after.

use crate::core::batch::{RecordBatch, Span, undouble};
use crate::core::report::Code;
use crate::values::output_type::{OutputType, ValueKind};
use std::borrow::Cow;

#[derive(Debug, Clone)]
pub struct Cells {
    pub name: String,
    pub output_type: OutputType,
    /// One for each row.
    pub spans: Vec<Span>,
    /// By row: the kind of a value that a callback returned. Empty if there is none.
    pub kind_overrides: Vec<Option<ValueKind>>,
    /// Values that bypass the column's format. Their `spans` are missing until `FieldRules::restore_converted`.
    pub converted_values: Vec<ConvertedValue>,
    /// The rows in which a workbook has an error value. Their `spans` are missing.
    pub error_rows: Vec<usize>,
    /// For a derived field, by row: the text that its value was parsed from. Otherwise empty.
    pub derived_text: Vec<Span>,
    /// False for a field with `output: false`.
    pub is_output: bool,
}

/// A value for `row` from a converter, `valueMap`, a label, an operand or a workbook. One of the kind `Plain` is canonical already.
#[derive(Debug, Clone)]
pub struct ConvertedValue {
    pub row: usize,
    pub value: Span,
    pub kind: ValueKind,
}

/// The cause of a rejection. It is formatted lazily, because errors past `maxIssues` are only counted.
#[derive(Debug, Clone)]
pub struct CellError {
    pub row: u32,
    pub column: Option<u32>,
    pub code: &'static Code,
    pub detail: ErrorDetail,
}

#[derive(Debug, Clone)]
pub enum ErrorDetail {
    None,
    /// Like `None`, for a cell that an open question stands for. The report does not list the error.
    Asked,
    Reason(String),
    /// A `Reason` about a property for which the table has no column.
    AbsentColumn {
        name: Box<str>,
        reason: Box<str>,
    },
    /// The invalid item of an array, and the id of its error.
    Item {
        index: usize,
        cause: &'static str,
    },
    /// The index of the key and, for a duplicate, the global line of its first occurrence.
    Key {
        key: usize,
        first: u64,
    },
}

impl CellError {
    pub fn new(row: usize, column: usize, code: &'static Code) -> Self {
        Self { row: row as u32, column: Some(column as u32), code, detail: ErrorDetail::None }
    }

    pub fn with_reason(self, reason: String) -> Self {
        Self { detail: ErrorDetail::Reason(reason), ..self }
    }
}

impl Cells {
    pub fn new(name: &str, output_type: OutputType) -> Self {
        Self {
            name: name.to_owned(),
            output_type,
            spans: Vec::new(),
            kind_overrides: Vec::new(),
            converted_values: Vec::new(),
            derived_text: Vec::new(),
            is_output: true,
            error_rows: Vec::new(),
        }
    }

    /// Makes every cell missing.
    pub fn fill_missing(&mut self, rows: usize) {
        self.kind_overrides.clear();
        self.converted_values.clear();
        self.error_rows.clear();
        self.spans.clear();
        self.spans.resize(rows, Span::MISSING);
    }

    /// Copies the spans of the file's column `index`; an empty cell is missing. Returns whether any cell was
    /// quoted, in which case `unescape` must follow.
    #[inline(never)]
    pub fn gather(&mut self, batch: &RecordBatch, index: usize) -> bool {
        let or_missing = |span: Span| std::hint::select_unpredictable(span.is_empty(), Span::MISSING, span);
        let mut any_quoted = false;
        self.fill_missing(0);
        match batch.quote.filter(|_| batch.may_have_quotes()) {
            None => self.spans.extend(batch.column(index).map(or_missing)),
            Some(quote) => self.spans.extend(batch.column(index).map(|mut span| {
                if batch.text.load(span.start as usize) == &[quote] {
                    // Most columns have no quotes, and a branch costs them less than arithmetic.
                    span = strip_quotes(span, &mut any_quoted);
                }
                or_missing(span)
            })),
        }
        any_quoted
    }

    /// Unless `is_strict`, this also unwraps `="00123"`, which exporters write to keep zeros from a spreadsheet.
    /// Cells of up to `max_unchecked_length` bytes may be left as they are.
    #[inline(never)]
    pub fn unescape(
        &mut self,
        batch: &mut RecordBatch,
        index: usize,
        is_strict: bool,
        max_unchecked_length: usize,
    ) {
        let Some(quote) = batch.quote else { return };
        for (row, span) in self.spans.iter_mut().enumerate() {
            // `=""""` is the one cell that turns out to be empty.
            if (6..=max_unchecked_length).contains(&span.len())
                || !batch.text.has(*span, |lane| lane.equal(quote))
                || !batch.inner_span(batch.rows[row], index).1
            {
                continue;
            }
            *span = match batch.text.get(*span) {
                [b'=', b'"', b'"', inner @ .., b'"', b'"'] if !is_strict && !inner.contains(&b'"') => {
                    match inner {
                        [] => Span::MISSING,
                        _ => Span { start: span.start + 3, end: span.end - 2 },
                    }
                }
                _ => batch
                    .text
                    .rewrite(*span, 0, |inner, cell| Ok::<_, ()>(undouble(inner, quote, cell)))
                    .unwrap_or(*span),
            };
        }
    }

    #[inline(never)]
    pub fn count_missing(&self) -> usize {
        self.spans.iter().filter(|span| span.is_missing()).count()
    }

    /// Whether any cell has sixteen bytes or more.
    #[inline(never)]
    pub fn has_long_cell(&self) -> bool {
        self.spans.iter().fold(0, |bits, span| bits | span.len()) >= 16
    }

    /// Sets the value in `row`, with a `kind` that overrides the column's.
    pub fn set_value_with_kind(&mut self, row: usize, value: Span, kind: ValueKind) {
        self.kind_overrides.resize(self.spans.len(), None);
        (self.spans[row], self.kind_overrides[row]) = (value, Some(kind));
    }

    /// The text in `row` before it was parsed: that of the file's column `index`, or else the derived text, if any.
    pub fn get_raw<'a>(&self, batch: &'a RecordBatch, index: Option<usize>, row: usize) -> Cow<'a, [u8]> {
        match index {
            Some(index) => batch.cell(batch.rows[row], index),
            None => batch.text.get(self.derived_text.get(row).copied().unwrap_or_default()).into(),
        }
    }

    /// A cell's kind, and its delimiter if it is a list.
    #[inline]
    pub fn get_output_type(&self, row: usize) -> (ValueKind, Option<&str>) {
        match self.kind_overrides.get(row) {
            Some(&Some(kind)) => (kind, None),
            _ => (self.output_type.kind, self.output_type.list_delimiter.as_deref()),
        }
    }
}

#[cold]
#[inline]
fn strip_quotes(span: Span, any_quoted: &mut bool) -> Span {
    *any_quoted = true;
    Span { start: span.start + 1, end: span.end - 1 }
}
