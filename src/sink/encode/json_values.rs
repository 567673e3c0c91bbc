//! Values as JSON.

use super::segments::{get_rewritten_segment, is_rewritten, sum_lengths, write_segment};
use crate::core::batch::{Span, Text, for_each_slow_cell};
use crate::core::simd::Lane;
use crate::validate::{Cells, ValidatedBatch};
use crate::values::list::push_items;
use crate::values::number;
use crate::values::output_type::ValueKind;
use std::borrow::Cow;
use std::hint::select_unpredictable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberStyle {
    Original,
    /// `2.50` as `2.5`, which is what a spreadsheet saves.
    Shortest,
}

/// The values of a batch's accepted rows, as segments to be joined.
pub struct JsonColumns<'a> {
    text: &'a Text,
    pub rewritten: Text,
    pub columns: Vec<JsonColumn<'a>>,
    /// An upper bound of the size of all values.
    pub size: usize,
}

pub struct JsonColumn<'a> {
    segments: Cow<'a, [Span]>,
    /// Segments that are not rewritten still need quotes.
    is_string: bool,
}

impl<'a> JsonColumns<'a> {
    pub fn new(checked: ValidatedBatch<'a>, numbers: NumberStyle) -> Self {
        let (text, mut rewritten) = (&checked.batch.text, Text::default());
        let column = |cells| JsonColumn::new(cells, checked, numbers, &mut rewritten);
        let columns: Vec<_> = checked.columns.iter().map(column).collect();
        let size =
            columns.iter().map(|column| sum_lengths(&column.segments) + column.segments.len() * 2).sum();
        Self { text, rewritten, columns, size }
    }

    pub fn sources(&self) -> [&Text; 2] {
        [self.text, &self.rewritten]
    }
}

impl<'a> JsonColumn<'a> {
    #[inline(never)]
    fn new(cells: &'a Cells, checked: ValidatedBatch, numbers: NumberStyle, rewritten: &mut Text) -> Self {
        let (text, rows) = (&checked.batch.text, checked.accepted);
        let spans = &cells.spans[..rows.last().map_or(0, |&last| last as usize + 1)];
        let (mut segments, mut remaining_rows) = (Cow::Borrowed(spans), rows);
        let mut rewrite = |row: usize, mut cell: Span| {
            // The cells of a rejected row may be anything.
            remaining_rows =
                &remaining_rows[remaining_rows.iter().take_while(|&&it| (it as usize) < row).count()..];
            if remaining_rows.first() != Some(&(row as u32)) {
                return;
            }
            let (start, (kind, delimiter)) = (rewritten.len(), cells.get_output_type(row));
            if numbers == NumberStyle::Shortest && kind == ValueKind::Number && delimiter.is_none() {
                cell = trim_fraction(text, cell);
            }
            match delimiter {
                None => write_value(rewritten, text, cell, kind),
                Some(delimiter) => write_list(rewritten, text, cell, kind, delimiter),
            }
            segments.to_mut()[row] = get_rewritten_segment(start, rewritten);
        };
        let kind = cells.output_type.kind;
        match kind {
            _ if cells.output_type.list_delimiter.is_some() || !cells.kind_overrides.is_empty() => {
                for_each_slow_cell(spans, |_| false, &mut rewrite);
            }
            ValueKind::Number => {
                let redundant = if numbers == NumberStyle::Shortest { b'0' } else { 0 };
                let has_redundant_end =
                    |cell: Span| text.load::<1>(cell.end.saturating_sub(1) as usize)[0] == redundant;
                for_each_slow_cell(
                    spans,
                    |cell| is_json_number(text, cell) & !has_redundant_end(cell),
                    &mut rewrite,
                );
            }
            ValueKind::Boolean | ValueKind::Json | ValueKind::Plain => {}
            _ => for_each_slow_cell(spans, |cell| !text.has(cell, needs_escape), &mut rewrite),
        }
        Self {
            segments,
            is_string: !matches!(kind, ValueKind::Number | ValueKind::Boolean | ValueKind::Json),
        }
    }

    /// Writes a row's value, or else the segment `missing`, at `offset`, and returns where it ends.
    #[inline(always)]
    pub fn write_segment(
        &self,
        out: &mut [u8],
        offset: usize,
        sources: [&Text; 2],
        row: u32,
        missing: Span,
    ) -> usize {
        let segment = self.segments[row as usize];
        let quotes = usize::from(self.is_string & !is_rewritten(segment) & !segment.is_missing());
        out[offset] = b'"';
        let end = write_segment(
            out,
            offset + quotes,
            sources,
            select_unpredictable(segment.is_missing(), missing, segment),
        );
        out[end] = b'"';
        end + quotes
    }
}

/// The JSON of one cell that is not missing.
pub fn write_cell(out: &mut Text, text: &Text, cells: &Cells, row: usize) {
    match cells.get_output_type(row) {
        (kind, Some(delimiter)) => write_list(out, text, cells.spans[row], kind, delimiter),
        (kind, None) => write_value(out, text, cells.spans[row], kind),
    }
}

pub fn write_list(out: &mut Text, text: &Text, list: Span, kind: ValueKind, delimiter: &str) {
    let mut items = Vec::new();
    push_items(text, list, delimiter, false, &mut items);
    out.push(b"[");
    for (index, item) in items.into_iter().enumerate() {
        out.push(if index == 0 { b"" } else { b"," });
        write_value(out, text, item, kind);
    }
    out.push(b"]");
}

#[inline]
fn write_value(out: &mut Text, text: &Text, value: Span, kind: ValueKind) {
    match kind {
        ValueKind::Number => write_number(out, text, value),
        ValueKind::Boolean | ValueKind::Json => out.copy(text, value),
        _ => write_span(out, text, value),
    }
}

/// True for most numbers that are valid JSON unchanged.
#[inline(always)]
fn is_json_number(text: &Text, value: Span) -> bool {
    let bytes = text.load::<3>(value.start as usize);
    let sign = usize::from(bytes[0] == b'-');
    let is_padded = (bytes[sign] == b'0') & (bytes[sign + 1] != b'.') & (value.len() > sign + 1);
    (bytes[sign] <= b'9') & !is_padded & (value.len() < 16)
}

#[inline]
fn write_number(out: &mut Text, text: &Text, value: Span) {
    if is_json_number(text, value) {
        return out.copy(text, value);
    }
    let bytes = text.get(value);
    let (sign, digits) = bytes.split_at(usize::from(bytes.starts_with(b"-")));
    // Only `head` can contain an integer that a double would round: elsewhere its row is rejected.
    if digits.first() > Some(&b'9')
        || digits.iter().all(u8::is_ascii_digit) && !number::round_trips_through_double(digits)
    {
        return write_string(out, bytes);
    }
    let zeros = digits.windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit()).count();
    out.push(sign);
    out.push(&digits[zeros..]);
}

fn trim_fraction(text: &Text, value: Span) -> Span {
    let digits = text.get(value);
    let zeros = digits.iter().rev().take_while(|&&byte| byte == b'0').count();
    let kept = &digits[..digits.len() - zeros];
    let redundant = match kept.iter().rposition(|byte| !byte.is_ascii_digit()) {
        Some(point) if kept[point] == b'.' => zeros + usize::from(point + 1 == kept.len()),
        _ => 0,
    };
    Span { end: value.end - redundant as u32, ..value }
}

#[inline(always)]
fn needs_escape(lane: Lane) -> u32 {
    lane.any_of(*b"\"\\") | lane.between(0, 0x1f)
}

/// A JSON string. Most need no escapes, and are copied sixteen bytes at a time.
#[inline]
pub fn write_span(out: &mut Text, text: &Text, value: Span) {
    let start = out.push(b"\"").start as usize;
    if out.copy_with(text, value, b"\"", needs_escape) {
        out.truncate(start);
        write_string(out, text.get(value));
    }
}

#[inline(never)]
pub fn write_string(out: &mut Text, value: &[u8]) {
    write_json(out, &String::from_utf8_lossy(value));
}

pub fn write_json(out: &mut Text, value: &(impl serde::Serialize + ?Sized)) {
    serde_json::to_writer(out, value).expect("a buffer takes any JSON");
}
