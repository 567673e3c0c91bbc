//! Writes a sheet as text, with one record of comma-separated cells for each row, from row 1 on.
//!
//! The engine's `source::workbook::TypedCell` relies on this syntax:
//!
//! - A number, date, time, boolean or error is unquoted and canonical: `1.5`, `2026-01-31`, `TRUE`, `#N/A`.
//! - Text is quoted as in CSV, and also if it starts as one of those does.
//! - A date with a time has a `T` between them, or a space if its format shows only the date.
//! - Empty cells at the end of a row are omitted.

use crate::cell::{Cell, CellReader, Value, check_position};
use crate::error::{Budget, Error, Result, catch_panic};
use crate::number_format::NumberFormat;
use crate::outline::Outline;
use crate::temporal::write_serial;
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;

/// In a sample, this stands for a cell that is merged with the one before it.
const MERGED_MARKER: u8 = 1;
/// The size of a chunk, counting the cells that were omitted.
const CHUNK_BYTES: usize = 256 << 10;
const MAX_SAMPLE_ROWS: usize = 200;
/// A sample of more than `CHUNK_BYTES` ends after this many rows.
const MIN_SAMPLE_ROWS: usize = 12;
/// The precision with which spreadsheets show and compare numbers.
const SIGNIFICANT_DIGITS: usize = 15;

pub struct LineReader {
    cells: Box<dyn CellReader>,
    writer: LineWriter,
    /// The length of the last chunk, which is still at the start of the text.
    delivered_length: usize,
    is_at_end: bool,
}

struct LineWriter {
    text: Vec<u8>,
    outline: Option<Rc<Outline>>,
    budget: Budget,
    /// The position of the last cell that was written.
    last_position: Option<(u32, u32)>,
    row_offset: usize,
    /// Of the complete rows that have cells.
    row_count: usize,
    expanded_bytes: u64,
    is_sample: bool,
    /// In a sample, the columns that the last cell spans.
    merged_columns: Range<u32>,
}

impl LineReader {
    pub(crate) fn new(cells: Box<dyn CellReader>, outline: Option<Rc<Outline>>, budget: Budget) -> Self {
        let writer = LineWriter {
            text: Vec::new(),
            outline,
            budget,
            last_position: None,
            row_offset: 0,
            row_count: 0,
            expanded_bytes: 0,
            is_sample: false,
            merged_columns: 0..0,
        };
        Self { cells, writer, delivered_length: 0, is_at_end: false }
    }

    /// The next whole rows. Empty after the last.
    pub fn read_chunk(&mut self) -> Result<&[u8]> {
        self.writer.text.drain(..self.delivered_length);
        self.writer.row_offset = self.writer.row_offset.saturating_sub(self.delivered_length);
        let end = self.writer.expanded_bytes + CHUNK_BYTES as u64;
        self.delivered_length = catch_panic(|| self.fill(|writer, _| writer.expanded_bytes >= end))?;
        Ok(&self.writer.text[..self.delivered_length])
    }

    /// The share of the file's bytes that corresponds to the rows read so far, for reporting progress.
    pub fn get_file_offset(&self) -> u64 {
        let LineWriter { outline, budget, last_position, .. } = &self.writer;
        match (outline, last_position) {
            (Some(outline), &Some((row, _))) if !self.is_at_end => {
                budget.file_size * u64::from(row) / u64::from(outline.rows.end.max(row + 1))
            }
            _ => budget.file_size,
        }
    }

    pub(crate) fn read_sample(mut self, min_line: u32) -> Result<Vec<u8>> {
        self.writer.is_sample = true;
        let is_full = |writer: &LineWriter, line: u32| {
            let is_long = writer.expanded_bytes > CHUNK_BYTES as u64;
            line >= min_line && writer.row_count >= if is_long { MIN_SAMPLE_ROWS } else { MAX_SAMPLE_ROWS }
        };
        let length = catch_panic(|| self.fill(is_full))?;
        self.writer.text.truncate(length);
        Ok(self.writer.text)
    }

    /// Writes rows until `is_full`, which gets the line number of the last. Returns the length of those rows.
    fn fill(&mut self, is_full: impl Fn(&LineWriter, u32) -> bool) -> Result<usize> {
        let writer = &mut self.writer;
        while !self.is_at_end {
            let Some(cell) = self.cells.next_cell()? else {
                self.is_at_end = true;
                if writer.last_position.is_some() {
                    writer.end_row()?;
                }
                break;
            };
            if matches!(cell.value, Value::Text([])) {
                continue;
            }
            let mut full_length = None;
            if let Some((row, _)) = writer.last_position.filter(|last| last.0 < cell.row) {
                writer.end_row()?;
                full_length = is_full(writer, row + 1).then_some(writer.text.len());
            }
            writer.write_cell(cell)?;
            if let Some(length) = full_length {
                return Ok(length);
            }
        }
        Ok(writer.text.len())
    }
}

impl LineWriter {
    fn end_row(&mut self) -> Result<()> {
        let width = self.outline.as_ref().map_or(0, |outline| outline.width());
        let last_column = self.last_position.map_or(0, |last| last.1);
        if self.is_sample {
            self.skip_columns(last_column, width as u32);
        }
        // The engine fills each row to the width of the sheet.
        let omitted_count = width.saturating_sub(last_column as usize);
        self.expanded_bytes += (self.text.len() - self.row_offset + omitted_count) as u64;
        self.row_count += 1;
        self.text.push(b'\n');
        self.budget.check_expansion(self.expanded_bytes)
    }

    /// Writes the empty cells between the columns `previous` and `next`.
    fn skip_columns(&mut self, previous: u32, next: u32) {
        for column in previous + 1..next {
            self.text.push(b',');
            self.text.extend(self.merged_columns.contains(&column).then_some(MERGED_MARKER));
        }
    }

    #[inline]
    fn write_cell(&mut self, Cell { row, column, value }: Cell) -> Result<()> {
        check_position(row, column)?;
        match self.last_position.replace((row, column)) {
            Some(last) if last >= (row, column) => return Err(Error::corrupt("its cells are out of order")),
            Some((last_row, last_column)) if last_row == row => {
                self.skip_columns(last_column, column);
                self.text.push(b',');
            }
            last => {
                let blank_count = row - last.map_or(0, |last| last.0 + 1);
                self.row_offset = self.text.len() + blank_count as usize;
                self.text.resize(self.row_offset, b'\n');
                self.text.resize(self.row_offset + column as usize, b',');
            }
        }
        if let (true, Some(outline)) = (self.is_sample, &self.outline) {
            self.merged_columns = outline.get_merged_columns(row, column);
        }
        write_value(&mut self.text, value);
        self.budget.check_record(self.text.len() - self.row_offset)
    }
}

#[inline]
fn write_value(text: &mut Vec<u8>, value: Value) {
    match value {
        Value::Text(cell) => write_text(text, cell),
        Value::Decimal(digits) => text.extend_from_slice(digits),
        Value::Boolean(value) => text.extend_from_slice(if value { b"TRUE" } else { b"FALSE" }),
        Value::Error(name) => {
            // LibreOffice has errors such as `Err:502`.
            text.push(b'#');
            text.extend(name.iter().filter(|byte| byte.is_ascii_graphic() && !b"#,\"".contains(byte)));
        }
        Value::Number(number, NumberFormat::ZeroPadded { digit_count, dashes }, _)
            if number.fract() == 0.0 && (0.0..1e15).contains(&number) =>
        {
            let digits = format!("{:01$}", number as u64, usize::from(digit_count));
            text.push(b'"');
            for (remaining_count, digit) in (0..digits.len()).rev().zip(digits.bytes()) {
                text.push(digit);
                text.extend((dashes >> remaining_count & 1 == 1).then_some(b'-'));
            }
            text.push(b'"');
        }
        Value::Number(number, format, epoch) => {
            if write_serial(text, number, format, epoch).is_none() {
                write_number(text, number);
            }
        }
    }
}

#[inline]
fn write_text(text: &mut Vec<u8>, cell: &[u8]) {
    let resembles_typed = matches!(cell, [..=b' ' | b'#' | b'-' | b'0'..=b'9', ..] | b"TRUE" | b"FALSE");
    if !resembles_typed && !cell.iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        return text.extend_from_slice(cell);
    }
    text.push(b'"');
    for part in cell.split_inclusive(|&byte| byte == b'"') {
        text.extend_from_slice(part);
        text.extend(part.last().filter(|&&byte| byte == b'"'));
    }
    text.push(b'"');
}

/// Rounds to `SIGNIFICANT_DIGITS`. A number with more digits before its point keeps an exponent, by which the engine
/// recognizes that digits were lost.
fn write_number(text: &mut Vec<u8>, number: f64) {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        _ = write!(text, "{}", number as i64);
        return;
    }
    let scientific = format!("{:.1$e}", number.abs(), SIGNIFICANT_DIGITS - 1);
    let Some((mantissa, exponent)) = scientific.split_once('e') else {
        return text.extend_from_slice(b"#NUM!");
    };
    let (mantissa, exponent) = (mantissa.trim_end_matches('0'), exponent.parse::<i32>().unwrap_or(0));
    let (first, rest) = (&mantissa[..1], &mantissa[2..]);
    text.extend((number < 0.0).then_some(b'-'));
    _ = match (exponent, exponent.unsigned_abs() as usize) {
        (0..15, length) if rest.len() <= length => write!(text, "{first}{rest:0<length$}"),
        (0..15, length) => write!(text, "{first}{}.{}", &rest[..length], &rest[length..]),
        (-15..0, length) => write!(text, "0.{first:0>length$}{rest}"),
        _ => write!(text, "{}E{exponent:+03}", mantissa.trim_end_matches('.')),
    };
}

/// Whether `write_number` would reproduce `digits`.
#[inline]
pub fn is_canonical_decimal(digits: &[u8]) -> bool {
    let unsigned = digits.strip_prefix(b"-").unwrap_or(digits);
    let whole_length = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    unsigned.len() <= SIGNIFICANT_DIGITS
        && match unsigned.split_at(whole_length) {
            ([] | [b'0', _, ..], _) => false,
            (_, []) => digits != b"-0",
            (_, [b'.', fraction @ .., b'1'..=b'9']) => fraction.iter().all(u8::is_ascii_digit),
            _ => false,
        }
}
