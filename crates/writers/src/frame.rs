//! Decodes the accepted rows of a batch, as `src/sink/frames.rs` of the engine encodes them.
//!
//! A frame is a sequence of blocks, each a little-endian `u32` length and that many bytes:
//!
//! | Block | Content |
//! |---|---|
//! | head | the column count as a `u32` |
//! | file | the file's name; empty if it has none |
//! | text | the buffer that spans refer to |
//! | lines | a `u64` for each row |
//! | name, for each column | the column's name |
//! | slots, for each column | 8 bytes for each row |
//! | encoding, for each column | 1 if the slots are `ShortNumber`s, and 0 if they are spans |
//! | kinds, for each column | empty, or a byte for each row: the kind of a value that a callback returned |
//!
//! Each pass over the table ends with a frame that has no rows.
//!
//! A span is two `u32` offsets of a canonical value, which is the text that the format `"csv"` has.

use crate::description::ValueType;
use crate::error::{Error, ErrorCode, Result, quote_text};
use crate::number::ShortNumber;
use std::borrow::Cow;
use std::ops::Range;

pub type Slot = [u8; 8];

pub struct Frame<'a> {
    /// The frame's encoded form.
    pub bytes: &'a [u8],
    file: &'a [u8],
    lines: &'a [Slot],
    pub columns: Vec<Column<'a>>,
}

pub struct Column<'a> {
    pub name: Cow<'a, str>,
    pub text: &'a [u8],
    pub slots: &'a [Slot],
    pub has_short_numbers: bool,
    pub kinds: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Missing,
    Short(ShortNumber),
    /// A value of the field's type.
    Canonical(&'a [u8]),
    /// A value that a callback returned, with the type that it had in JavaScript.
    Returned(&'a [u8], ValueType),
}

pub fn iterate_frames(mut input: &[u8]) -> impl Iterator<Item = Frame<'_>> {
    std::iter::from_fn(move || (!input.is_empty()).then(|| Frame::parse(&mut input)))
}

fn take_block<'a>(input: &mut &'a [u8]) -> &'a [u8] {
    let (length, rest) = input.split_first_chunk().expect("the engine writes whole frames");
    let (block, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
    *input = rest;
    block
}

impl<'a> Frame<'a> {
    fn parse(input: &mut &'a [u8]) -> Self {
        let start = *input;
        let [head, file, text, lines] = [(); 4].map(|()| take_block(input));
        let column_count = u32::from_le_bytes(head.as_chunks().0[0]);
        let parse_column = |_| {
            let [name, slots, encoding, kinds] = [(); 4].map(|()| take_block(input));
            let slots = slots.as_chunks().0;
            Column {
                name: String::from_utf8_lossy(name),
                text,
                slots,
                has_short_numbers: encoding == [1],
                kinds,
            }
        };
        let columns = (0..column_count).map(parse_column).collect();
        Self { bytes: &start[..start.len() - input.len()], file, lines: lines.as_chunks().0, columns }
    }

    pub fn get_row_count(&self) -> usize {
        self.lines.len()
    }

    /// A file's columns cannot change once its header is written.
    pub fn check_column_count(&self, expected_count: usize) -> Result<()> {
        let Some(added) = self.columns.get(expected_count).filter(|_| self.get_row_count() > 0) else {
            return Ok(());
        };
        let name = quote_text(&added.name);
        let message = format!(
            "rowSchema added {name} only after the header was written. Give every row that property."
        );
        Err(Error::new(ErrorCode::Options, message).with_detail("option", "rowSchema"))
    }

    /// Prefixes the message of `error`, which is a predicate, with the position of the cell that caused it.
    pub fn locate_error(&self, error: Error, row: usize, column: usize) -> Error {
        let (line, name) = (u64::from_le_bytes(self.lines[row]), &self.columns[column].name);
        let message = format!("Line {line}, column {}, {}", quote_text(name), error.message);
        let error = Error { message, ..error }.with_detail("line", line).with_detail("column", name);
        match String::from_utf8_lossy(self.file) {
            file if file.is_empty() => error,
            file => {
                Error { message: format!("{file}: {}", error.message), ..error }.with_detail("file", file)
            }
        }
    }
}

impl<'a> Column<'a> {
    /// The offsets of a span. The range is empty for a missing value, and may then lie outside the text.
    #[inline(always)]
    pub fn get_range(slot: Slot) -> Range<usize> {
        let span = u64::from_le_bytes(slot);
        span as u32 as usize..(span >> 32) as usize
    }

    pub fn get_missing_slot(&self) -> Slot {
        [if self.has_short_numbers { u8::MAX } else { 0 }; 8]
    }

    /// The text of a span; `None` if the value is missing.
    #[inline(always)]
    pub fn get_text(&self, slot: Slot) -> Option<&'a [u8]> {
        let range = Self::get_range(slot);
        (range.end != 0).then(|| self.text.get(range).unwrap_or_default())
    }

    pub fn select_row(&self, row: usize) -> Self {
        let kinds = self.kinds.get(row..=row).unwrap_or_default();
        Self { name: "".into(), slots: &self.slots[row..=row], kinds, ..*self }
    }

    /// The spans of all items of a column of lists, and each list's length. The empty text has no items.
    pub fn split_lists(&self, delimiter: &str) -> (Vec<Slot>, Vec<usize>) {
        let (mut items, finder) = (Vec::new(), memchr::memmem::Finder::new(delimiter));
        let split_list = |&slot: &Slot| {
            let Some(list) = self.get_text(slot).filter(|list| !list.is_empty()) else { return 0 };
            let (first_item, list_start) = (items.len(), Self::get_range(slot).start);
            let mut start = list_start;
            for end in finder.find_iter(list).chain([list.len()]).map(|offset| list_start + offset) {
                // An empty item at offset 0 would be taken for a missing one.
                let span = if start == end { 1 << 32 | 1 } else { (end as u64) << 32 | start as u64 };
                items.push(span.to_le_bytes());
                start = end + delimiter.len();
            }
            items.len() - first_item
        };
        let lengths = self.slots.iter().map(split_list).collect();
        (items, lengths)
    }

    #[inline]
    pub fn get_value(&self, row: usize) -> Value<'a> {
        if self.has_short_numbers {
            return ShortNumber::from_slot(self.slots[row]).map_or(Value::Missing, Value::Short);
        }
        let Some(text) = self.get_text(self.slots[row]) else { return Value::Missing };
        // The discriminants of the engine's `ValueKind`.
        let value_type = match self.kinds.get(row) {
            None | Some(&u8::MAX) => return Value::Canonical(text),
            Some(2) => ValueType::Number,
            Some(3) => ValueType::Integer,
            Some(4) => ValueType::Boolean,
            Some(5) => ValueType::Datetime,
            Some(_) => ValueType::Text,
        };
        Value::Returned(text, value_type)
    }
}

impl<'a> Value<'a> {
    /// The canonical text, which is empty for a missing value.
    pub fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Missing => "".into(),
            Self::Short(number) => number.to_string().into(),
            Self::Canonical(text) | Self::Returned(text, _) => String::from_utf8_lossy(text),
        }
    }
}
