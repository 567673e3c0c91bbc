//! Rows as CSV.

use super::column_runs::{find_runs, get_raw_spans};
use super::segments::{get_rewritten_segment, sum_lengths, write_segment};
use crate::core::batch::{Span, Text, for_each_slow_cell, push_quoted};
use crate::core::simd::Lane;
use crate::table::formula_guard::looks_like_formula;
use crate::validate::{Cells, ValidatedBatch};
use crate::values::output_type::ValueKind;
use std::borrow::Cow;

pub const BOM: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CsvFlavor {
    Plain,
    /// Also guards formulas, and quotes semicolons and tabs.
    Spreadsheet,
}

pub struct CsvEncoder {
    is_spreadsheet: bool,
    /// The empty text is written as `""`, which databases distinguish from a missing value.
    marks_empty: bool,
    /// The cells that cannot be copied from the batch unchanged.
    rewritten: Text,
}

impl CsvEncoder {
    pub fn new(flavor: CsvFlavor, marks_empty: bool) -> Self {
        Self { is_spreadsheet: flavor == CsvFlavor::Spreadsheet, marks_empty, rewritten: Text::default() }
    }

    /// Writes one record that is not in a batch, such as the header.
    pub fn write_record(&mut self, out: &mut Text, texts: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let start = out.len();
        self.rewritten.clear();
        for text in texts {
            let cell = self.rewritten.push(text.as_ref());
            // A reader would take it for the file's byte order mark.
            let must_quote = !self.is_spreadsheet && text.as_ref().starts_with(BOM);
            write_cell(out, &self.rewritten, cell, must_quote, self.is_spreadsheet, || false);
        }
        out.truncate(out.len().saturating_sub(1).max(start));
        quote_ambiguous_row(out, start);
        out.push(b"\r\n");
    }

    /// The accepted rows of a batch.
    pub fn write_rows(&mut self, out: &mut Text, checked: ValidatedBatch) {
        self.rewritten.clear();
        let (text, is_only_column) = (&checked.batch.text, checked.columns.len() == 1);
        let is_plain = |cell: Span| !(text.has(cell, needs_quotes) | (cell == Span::EMPTY));
        let mut segments = Vec::new();
        for run in find_runs(checked, !self.is_spreadsheet) {
            let (cells, mut slow_rows) = (&checked.columns[run.start], Vec::new());
            let mut spans = match run.len() {
                1 => Cow::Borrowed(&cells.spans[..]),
                _ => Cow::Owned(get_raw_spans(checked, run.clone(), &mut slow_rows)),
            };
            if is_only_column {
                slow_rows.extend(checked.accepted.iter().map(|&row| row as usize));
            } else if self.is_spreadsheet
                && (may_need_quotes(cells) || cells.output_type.kind != ValueKind::Number)
            {
                let is_fast = |cell: Span| is_plain(cell) && !may_need_guard(text, cell);
                for_each_slow_cell(&spans, is_fast, |row, _| slow_rows.push(row));
            } else if run.len() == 1 && may_need_quotes(cells) {
                for_each_slow_cell(&spans, is_plain, |row, _| slow_rows.push(row));
            }
            if !slow_rows.is_empty() {
                self.rewrite(text, &checked.columns[run], &slow_rows, spans.to_mut(), is_only_column);
            }
            segments.push(spans);
        }
        let segments: Vec<_> = segments.iter().map(|spans| &spans[..]).collect();
        let size = |spans: &&[Span]| sum_lengths(spans) + spans.len() * 2;
        let buffer = out.spare(segments.iter().map(size).sum::<usize>() + checked.accepted.len() * 2);
        let written = join_rows(buffer, [text, &self.rewritten], &segments, checked.accepted);
        out.advance(written);
    }

    /// Gives each of `rows` the written form of its cells in `columns`.
    #[inline(never)]
    fn rewrite(
        &mut self,
        text: &Text,
        columns: &[Cells],
        rows: &[usize],
        spans: &mut [Span],
        is_only_column: bool,
    ) {
        let out = &mut self.rewritten;
        for &row in rows {
            let start = out.len();
            for cells in columns {
                let cell = cells.spans[row];
                let must_quote = self.marks_empty & (cell == Span::EMPTY);
                let is_number =
                    || matches!(cells.get_output_type(row), (ValueKind::Number | ValueKind::BigInt, None));
                write_cell(out, text, cell, must_quote, self.is_spreadsheet, is_number);
            }
            out.truncate(out.len() - 1);
            if is_only_column {
                quote_ambiguous_row(out, start);
            }
            spans[row] = get_rewritten_segment(start, out);
        }
    }
}

/// Writes each row's segments with commas between them, and returns the size.
#[inline(never)]
fn join_rows(out: &mut [u8], sources: [&Text; 2], segments: &[&[Span]], rows: &[u32]) -> usize {
    let mut offset = 0;
    for &row in rows {
        for spans in segments {
            offset = write_segment(out, offset, sources, spans[row as usize]);
            out[offset] = b',';
            offset += 1;
        }
        offset -= usize::from(!segments.is_empty());
        out[offset..][..2].copy_from_slice(b"\r\n");
        offset += 2;
    }
    offset
}

/// Writes a cell and a comma. Most are copied as they are, and only the others are written a second time.
#[inline(always)]
fn write_cell(
    out: &mut Text,
    text: &Text,
    cell: Span,
    must_quote: bool,
    is_spreadsheet: bool,
    is_number: impl Fn() -> bool,
) {
    let is_quoted = out.copy_with(text, cell, b",", needs_quotes) | must_quote;
    if is_quoted || is_spreadsheet && may_need_guard(text, cell) {
        out.truncate(out.len() - cell.len() - 1);
        write_text(out, text.get(cell), is_quoted, is_spreadsheet && !is_number());
        out.push(b",");
    }
}

#[inline(always)]
fn needs_quotes(lane: Lane) -> u32 {
    lane.any_of(*b",\"\r\n")
}

fn may_need_quotes(cells: &Cells) -> bool {
    !cells.kind_overrides.is_empty()
        || cells.output_type.list_delimiter.is_some()
        || matches!(cells.output_type.kind, ValueKind::Text | ValueKind::Json)
}

/// Prefilter for cells that a spreadsheet may evaluate or split.
#[inline(always)]
fn may_need_guard(text: &Text, cell: Span) -> bool {
    !cell.is_empty()
        && (!text.load::<1>(cell.start as usize)[0].is_ascii_alphanumeric()
            || text.has(cell, |lane| lane.any_of(*b";\t")))
}

#[inline(never)]
fn write_text(out: &mut Text, cell: &[u8], needs_quotes: bool, is_spreadsheet: bool) {
    if is_spreadsheet && looks_like_formula(cell) {
        push_quoted(out, &[b"'", cell].concat(), b'"');
    } else if needs_quotes || is_spreadsheet && memchr::memchr2(b';', b'\t', cell).is_some() {
        push_quoted(out, cell, b'"');
    } else {
        out.push(cell);
    }
}

/// Quotes the row that begins at `start` if it would be taken for something else.
#[inline]
fn quote_ambiguous_row(out: &mut Text, start: usize) {
    // A blank line is no row to most readers, and `\.` alone ends the data for PostgreSQL.
    let quoted: &[u8] = match &out.bytes()[start..] {
        b"" => b"\"\"",
        b"\\." => b"\"\\.\"",
        _ => b"",
    };
    if !quoted.is_empty() {
        out.truncate(start);
        out.push(quoted);
    }
}
