//! Splits one record into cells, in any dialect, and classifies its quoting.
//!
//! Nothing is repaired here. An opening quote that isn't properly closed is read as an ordinary character, so the
//! record never extends over the following lines.

use super::{Dialect, dump};
use crate::core::simd::Lane;
use crate::options::LineEnd;
use crate::source::cells::{Cell, CellSplit, Quoting};
use memchr::{memchr2, memchr2_iter};
use serde::de::IgnoredAny;
use std::borrow::Cow;

impl CellSplit {
    /// The record that starts at `start`.
    pub fn at(text: &[u8], start: usize, dialect: &Dialect) -> Self {
        let mut record = Self::default();
        record.read(text, start, dialect);
        record
    }

    /// Like `at`, but reuses the memory of `self`.
    pub fn read(&mut self, text: &[u8], start: usize, dialect: &Dialect) {
        self.cells.clear();
        (self.quoting, self.unsplit_count) = (Quoting::Valid, 0);
        let mut at = start;
        loop {
            let (cell, end) = self.read_cell(text, at, dialect);
            match self.cells.get_mut(dialect.max_cells - 1) {
                Some(last) => {
                    (last.end, last.is_quoted) = (cell.end, false);
                    self.unsplit_count += 1;
                }
                None => self.cells.push(cell),
            }
            if !dialect.is_delimiter_at(text, end) {
                self.end = end;
                break;
            }
            at = end + dialect.delimiter.len();
        }
        self.line_end = dialect.line_end_at(text, self.end);
        self.next = self.end + self.line_end.map_or(0, LineEnd::size);
        let may_hold_breaks = dialect.line_end.is_some()
            || dialect.escape.is_some()
            || self.unsplit_count > 0
            || self.cells.iter().any(|cell| cell.is_quoted);
        self.line_count = match may_hold_breaks {
            true => count_breaks(&text[start..self.next]) + u64::from(self.line_end.is_none()),
            false => 1,
        };
    }

    /// The text of each cell.
    pub fn texts<'a>(&self, text: &'a [u8], dialect: &Dialect) -> impl Iterator<Item = Cow<'a, [u8]>> {
        self.cells.iter().map(move |cell| cell.text(text, dialect))
    }

    /// The content of the first cell, if it is quoted and the others are empty: it may be a whole row in quotes.
    pub fn get_wrapped_row<'a>(&self, text: &'a [u8], dialect: &Dialect) -> Option<Cow<'a, [u8]>> {
        let (first, others) = self.cells.split_first()?;
        (first.is_quoted && others.iter().all(|cell| cell.start == cell.end))
            .then(|| first.text(text, dialect))
    }

    /// The cells with each unquoted JSON array or object as one cell. `None` unless such a value holds a delimiter.
    pub fn join_json_cells(&self, text: &[u8], dialect: &Dialect) -> Option<Vec<Cell>> {
        let opens_json = |start: usize| matches!(text.get(start), Some(b'{' | b'['));
        self.cells.iter().any(|cell| opens_json(cell.start)).then_some(())?;
        let text = &text[..self.cells.last()?.end];
        let (mut cells, mut at, mut rest) = (Vec::new(), self.cells[0].start, Self::default());
        while at <= text.len() {
            let (cell, end) = if opens_json(at) {
                // One invalid value ends the attempt, or each of many brackets would be parsed to the record's end.
                let mut values = serde_json::Deserializer::from_slice(&text[at..]).into_iter::<IgnoredAny>();
                values.next()?.ok()?;
                let end = Some(at + values.byte_offset()).filter(|&end| dialect.ends_cell_at(text, end))?;
                (Cell { start: at, end, is_quoted: false }, end)
            } else {
                rest.read_cell(text, at, dialect)
            };
            cells.push(cell);
            at = end + dialect.delimiter.len().max(1);
        }
        (cells.len() < self.cells.len() && rest.quoting == Quoting::Valid).then_some(cells)
    }

    /// The cell at `start`, and the offset of the delimiter or line end after it.
    #[inline]
    fn read_cell(&mut self, text: &[u8], start: usize, dialect: &Dialect) -> (Cell, usize) {
        if dialect.is_quote_at(text, start) {
            match find_closing_quote(text, start, dialect) {
                Some(at) => {
                    let is_padding =
                        |&at: &usize| !dialect.ends_cell_at(text, at) && matches!(text[at], b' ' | b'\t');
                    let end = at + 1 + (at + 1..).take_while(is_padding).count();
                    if dialect.ends_cell_at(text, end) {
                        self.quoting =
                            self.quoting.max(if end > at + 1 { Quoting::Padded } else { Quoting::Valid });
                        return (Cell { start, end: at + 1, is_quoted: true }, end);
                    }
                    self.quoting = self.quoting.max(Quoting::Broken);
                }
                None => self.quoting = Quoting::Unclosed,
            }
        }
        let mut end = dialect.find_special_byte(text, start);
        while !dialect.ends_cell_at(text, end) {
            if dialect.is_quote_at(text, end) {
                self.quoting = self.quoting.max(Quoting::Stray);
            }
            let is_escape = dialect.is_escape_at(text, end);
            let escaped = match is_escape.then(|| dialect.line_end_at(text, end + 1)).flatten() {
                // A line end at the end of `text` is not escaped, as no line follows to continue the cell.
                Some(line_end) if end + 1 + line_end.size() == text.len() => 0,
                Some(line_end) => line_end.size(),
                None => usize::from(is_escape),
            };
            end = dialect.find_special_byte(text, end + 1 + escaped);
        }
        (Cell { start, end, is_quoted: false }, end)
    }
}

impl Cell {
    /// The cell's value, without enclosing quotes, doubled quotes and escapes.
    pub fn text<'a>(self, text: &'a [u8], dialect: &Dialect) -> Cow<'a, [u8]> {
        dialect.unescape(self.inner(text), self.is_quoted)
    }
}

/// The first quote after the one at `opening` that is neither doubled nor escaped.
pub fn find_closing_quote(text: &[u8], opening: usize, dialect: &Dialect) -> Option<usize> {
    let quote = text[opening];
    let mut at = opening + 1;
    loop {
        at += memchr2(quote, dialect.escape.unwrap_or(quote), &text[at..])?;
        match text[at] == quote {
            true if text.get(at + 1) == Some(&quote) => at += 2,
            true => return Some(at),
            false => at += 1 + usize::from(dialect.is_escape_at(text, at)),
        }
    }
}

/// Line breaks as an editor counts them: CRLF, LF or CR.
pub fn count_breaks(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

impl Dialect {
    pub fn is_dump(&self) -> bool {
        self.quote.is_none() && self.escape == Some(b'\\')
    }

    /// The offset of the next quote, escape, line break or first delimiter byte, or else `text.len()`.
    #[inline]
    pub fn find_special_byte(&self, text: &[u8], mut at: usize) -> usize {
        let delimiter = self.delimiter.as_bytes().first().copied();
        let or_newline = |byte: Option<u8>| byte.unwrap_or(b'\n');
        let special = [or_newline(delimiter), or_newline(self.quote), or_newline(self.escape), b'\n', b'\r'];
        while let Some(bytes) = text[at..].first_chunk() {
            match Lane::new(bytes).any_of(special) {
                0 => at += bytes.len(),
                found => return at + found.trailing_zeros() as usize,
            }
        }
        at + text[at..].iter().take_while(|byte| special.iter().all(|special| special != *byte)).count()
    }

    /// The value of a cell. `inner` is its text without enclosing quotes.
    #[inline]
    pub fn unescape<'a>(&self, mut inner: &'a [u8], was_quoted: bool) -> Cow<'a, [u8]> {
        if self.find_escape(inner, was_quoted).is_none() {
            return Cow::Borrowed(inner);
        }
        if self.has_null_marker && !was_quoted && inner == dump::NULL {
            return Cow::Owned(Vec::new());
        }
        if self.is_dump() {
            return dump::unescape_cell(inner, &self.delimiter).map_or(Cow::Borrowed(inner), Cow::Owned);
        }
        let mut value = Vec::with_capacity(inner.len());
        while let Some(at) = self.find_escape(inner, was_quoted) {
            let is_doubled_quote = self.is_quote_at(inner, at) && self.is_quote_at(inner, at + 1);
            let literal = at + usize::from(is_doubled_quote || self.is_escape_at(inner, at));
            value.extend_from_slice(&inner[..at]);
            value.push(inner[literal]);
            inner = &inner[literal + 1..];
        }
        value.extend_from_slice(inner);
        Cow::Owned(value)
    }

    #[inline]
    fn find_escape(&self, inner: &[u8], was_quoted: bool) -> Option<usize> {
        let first_byte = self.quote.filter(|_| was_quoted).or(self.escape)?;
        memchr2(first_byte, self.escape.unwrap_or(first_byte), inner)
    }

    #[inline]
    pub fn is_quote_at(&self, text: &[u8], at: usize) -> bool {
        self.quote.is_some() && text.get(at).copied() == self.quote
    }

    #[inline]
    pub fn is_delimiter_at(&self, text: &[u8], at: usize) -> bool {
        match self.delimiter.as_bytes() {
            [] => false,
            [byte] => text.get(at) == Some(byte),
            bytes => text.len() - at >= bytes.len() && bytes.iter().zip(&text[at..]).all(|(a, b)| a == b),
        }
    }

    /// Whether the byte at `at` makes the next one literal: a quote, a delimiter, a line break or another escape.
    #[inline]
    pub fn is_escape_at(&self, text: &[u8], at: usize) -> bool {
        Some(text[at]) == self.escape
            && text.get(at + 1).is_some_and(|&next| {
                [text[at], b'\n', b'\r'].contains(&next)
                    || Some(next) == self.quote
                    || self.is_delimiter_at(text, at + 1)
            })
    }

    /// The line end at `at`, if it is one that ends a record.
    #[inline]
    pub fn line_end_at(&self, text: &[u8], at: usize) -> Option<LineEnd> {
        let found = match text[at..] {
            [b'\r', b'\n', ..] if self.line_end.is_none_or(|allowed| allowed == LineEnd::CrLf) => {
                LineEnd::CrLf
            }
            [b'\r', ..] => LineEnd::Cr,
            [b'\n', ..] => LineEnd::Lf,
            _ => return None,
        };
        self.line_end.is_none_or(|allowed| allowed == found).then_some(found)
    }

    #[inline]
    pub fn ends_cell_at(&self, text: &[u8], at: usize) -> bool {
        at == text.len() || self.is_delimiter_at(text, at) || self.line_end_at(text, at).is_some()
    }

    /// The offset of the first line end from `at` on, ignoring quotes, or else `text.len()`.
    pub fn find_line_end(&self, text: &[u8], at: usize) -> usize {
        memchr2_iter(b'\n', b'\r', &text[at..])
            .map(|offset| at + offset)
            .find(|&end| self.line_end_at(text, end).is_some())
            .unwrap_or(text.len())
    }
}
