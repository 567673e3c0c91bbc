//! Streams the cells of a worksheet part, and collects its outline on the way.

use super::Globals;
use super::strings::{decode_escapes, read_rich_text};
use crate::cell::{Cell, CellReader, UNCALCULATED, Value};
use crate::error::{Error, Result};
use crate::lines::is_canonical_decimal;
use crate::number_format::NumberFormat;
use crate::outline::Outline;
use crate::xml::{Token, XmlReader, is_true, parse_integer};
use std::rc::Rc;

/// The attribute `t` of a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum CellType {
    #[default]
    Number,
    SharedString,
    String,
    Boolean,
    Error,
    Date,
}

impl CellType {
    #[inline]
    fn parse(value: &[u8]) -> Self {
        match value {
            b"n" => Self::Number,
            b"s" => Self::SharedString,
            b"b" => Self::Boolean,
            b"e" => Self::Error,
            b"d" => Self::Date,
            _ => Self::String,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct CellTag {
    row: u32,
    column: u32,
    style: u32,
    cell_type: CellType,
}

/// A cell whose value is not parsed yet. `content` is `None` for a formula without a result, and never empty.
struct RawCell<'a> {
    tag: CellTag,
    content: Option<&'a [u8]>,
}

pub struct SheetReader {
    scanner: CellScanner,
    globals: Rc<Globals>,
}

struct CellScanner {
    xml: XmlReader,
    /// The position of the next row and cell, if they have no reference of their own.
    next_row: u32,
    next_column: u32,
    is_in_data: bool,
    content: String,
    /// Only `read_outline` adds the cells.
    outline: Option<Outline>,
}

impl SheetReader {
    pub fn new(xml: XmlReader, globals: Rc<Globals>) -> Self {
        let content = String::new();
        let scanner =
            CellScanner { xml, next_row: 0, next_column: 0, is_in_data: false, content, outline: None };
        Self { scanner, globals }
    }

    pub fn read_outline(mut self) -> Result<Rc<Outline>> {
        self.scanner.outline = Some(Outline::default());
        while let Some(RawCell { tag, .. }) = self.scanner.next_raw_cell()? {
            if let Some(outline) = &mut self.scanner.outline {
                outline.add_cell(tag.row, tag.column)?;
            }
        }
        Ok(self.scanner.outline.unwrap_or_default().finish())
    }
}

impl CellReader for SheetReader {
    fn next_cell(&mut self) -> Result<Option<Cell<'_>>> {
        let Some(RawCell { tag, content }) = self.scanner.next_raw_cell()? else { return Ok(None) };
        let Globals { strings, formats, epoch } = &*self.globals;
        let get_format = || formats.get(tag.style as usize).copied().unwrap_or_default();
        let value = match (tag.cell_type, content) {
            (_, None) => UNCALCULATED,
            (CellType::SharedString, Some(index)) => Value::Text(strings.get(parse_integer(index))?),
            (CellType::String, Some(text)) => Value::Text(text),
            (CellType::Boolean, Some(text)) => Value::Boolean(is_true(text)),
            (CellType::Error, Some(name)) => Value::Error(name),
            (CellType::Date, Some(text)) => Value::from_iso(text, get_format()),
            (CellType::Number, Some(digits)) => match get_format() {
                NumberFormat::Number if is_canonical_decimal(digits) => Value::Decimal(digits),
                format => {
                    let parse_float = || str::from_utf8(digits).ok()?.trim().parse().ok();
                    let number = parse_integer(digits).map(f64::from).or_else(parse_float);
                    number.map_or(Value::Text(digits), |number| Value::Number(number, format, *epoch))
                }
            },
        };
        Ok(Some(Cell { row: tag.row, column: tag.column, value }))
    }
}

impl CellScanner {
    #[inline(always)]
    fn next_raw_cell(&mut self) -> Result<Option<RawCell<'_>>> {
        loop {
            if let Some((tag, content_start, length)) = match_plain_cell(self.xml.get_pending()) {
                self.next_column = tag.column.saturating_add(1);
                let content = &self.xml.take_pending(length)[content_start..length - PLAIN_CELL_END.len()];
                return Ok(Some(RawCell { tag, content: Some(content) }));
            }
            match (self.xml.next_token()?, self.xml.get_name()) {
                (Token::EndOfFile, _) if self.is_in_data => {
                    return Err(Error::corrupt("a sheet ends too early"));
                }
                (Token::EndOfFile, _) => return Ok(None),
                (token, b"sheetData") => self.is_in_data = token == Token::Start,
                (Token::End, _) => {}
                (token, b"c") if self.is_in_data => {
                    let tag = self.read_cell_tag()?;
                    self.content.clear();
                    let is_uncalculated = token == Token::Start && self.read_cell_content(tag.cell_type)?;
                    if is_uncalculated || !self.content.is_empty() {
                        let content = (!is_uncalculated).then_some(self.content.as_bytes());
                        return Ok(Some(RawCell { tag, content }));
                    }
                }
                (_, b"row") if self.is_in_data => self.start_row(),
                _ => self.add_to_outline(),
            }
        }
    }

    fn start_row(&mut self) {
        let mut is_hidden = false;
        (self.next_row, self.next_column) = (self.next_row.saturating_add(1), 0);
        for attribute in self.xml.iterate_attributes() {
            match attribute {
                (b"r", number) => self.next_row = parse_integer(number).unwrap_or(self.next_row),
                (b"hidden", value) => is_hidden = is_true(value),
                _ => {}
            }
            if self.outline.is_none() && attribute.0 == b"r" {
                break;
            }
        }
        if let Some(outline) = self.outline.as_mut().filter(|_| is_hidden) {
            outline.hide_rows(self.next_row.saturating_sub(1)..self.next_row);
        }
    }

    fn add_to_outline(&mut self) {
        let (xml, Some(outline)) = (&self.xml, &mut self.outline) else { return };
        match xml.get_name() {
            b"col" if xml.get_attribute("hidden").is_some_and(is_true) => {
                let [min, max] = ["min", "max"].map(|name| xml.get_integer(name).unwrap_or(0));
                outline.hide_columns(min.saturating_sub(1)..max);
            }
            b"mergeCell" => {
                if let Some(((row, first_column), [b':', rest @ ..])) =
                    xml.get_attribute("ref").and_then(parse_reference)
                    && let Some(((_, last_column), _)) = parse_reference(rest)
                {
                    outline.add_merged_range(row, first_column, last_column);
                }
            }
            _ => {}
        }
    }

    fn read_cell_tag(&mut self) -> Result<CellTag> {
        let mut tag =
            CellTag { row: self.next_row.saturating_sub(1), column: self.next_column, ..CellTag::default() };
        for attribute in self.xml.iterate_attributes() {
            match attribute {
                (b"r", reference) => {
                    let parsed = parse_reference(reference)
                        .ok_or_else(|| Error::corrupt("a cell reference is invalid"));
                    (tag.row, tag.column) = parsed?.0;
                }
                (b"s", style) => tag.style = parse_integer(style).unwrap_or(0),
                (b"t", name) => tag.cell_type = CellType::parse(name),
                _ => {}
            }
        }
        self.next_column = tag.column.saturating_add(1);
        Ok(tag)
    }

    /// Reads the children of a cell into `content`. Returns whether it is a formula without a result.
    fn read_cell_content(&mut self, cell_type: CellType) -> Result<bool> {
        let (mut has_formula, mut has_result) = (false, false);
        loop {
            match (self.xml.next_inner_token()?, self.xml.get_name()) {
                (Token::End, b"c") => break,
                (Token::Start | Token::Empty, b"f") => has_formula = true,
                (Token::Empty, b"v") => has_result = true,
                (Token::Start, b"v") if !has_result => {
                    has_result = true;
                    self.xml.read_text(&mut self.content)?;
                    decode_escapes(&mut self.content, 0);
                }
                (Token::Start, b"is") => {
                    has_result = true;
                    self.content.clear();
                    read_rich_text(&mut self.xml, b"is", &mut self.content)?;
                }
                _ => {}
            }
        }
        // Only a string can be an empty result.
        Ok(has_formula && self.content.is_empty() && !(has_result && cell_type == CellType::String))
    }
}

const PLAIN_CELL_END: &[u8; 8] = b"</v></c>";

/// The fast path, for `<c r="B2" s="1" t="s"><v>12</v></c>` with `s` and `t` optional. Returns the tag, the offset of
/// the value, and the length of the element.
#[inline(always)]
fn match_plain_cell(bytes: &[u8]) -> Option<(CellTag, usize, usize)> {
    let ((row, column), mut rest) = parse_reference(bytes.strip_prefix(b"<c r=\"")?)?;
    let mut tag = CellTag { row, column, ..CellTag::default() };
    if let Some(after) = rest.strip_prefix(b"\" s=\"") {
        (tag.style, rest) = parse_leading_integer(after)?;
    }
    if let [b'"', b' ', b't', b'=', b'"', name @ (b's' | b'n' | b'b'), after @ ..] = rest {
        (tag.cell_type, rest) = (CellType::parse(&[*name]), after);
    }
    let value = rest.strip_prefix(b"\"><v>")?;
    let (start, length) =
        (bytes.len() - value.len(), value.iter().position(|byte| !matches!(byte, b'-'..=b'9'))?);
    (length > 0 && value[length..].starts_with(PLAIN_CELL_END)).then_some((
        tag,
        start,
        start + length + PLAIN_CELL_END.len(),
    ))
}

/// The row and column, from 0, of the reference such as `B2` with which `bytes` start; and the bytes after it.
#[inline(always)]
fn parse_reference(mut bytes: &[u8]) -> Option<((u32, u32), &[u8])> {
    let mut column = 0_u32;
    while let [letter @ (b'A'..=b'Z' | b'a'..=b'z'), rest @ ..] = bytes
        && column < 1 << 20
    {
        (column, bytes) = (column * 26 + u32::from(letter & 0x1f), rest);
    }
    let (row, rest) = parse_leading_integer(bytes)?;
    Some(((row.checked_sub(1)?, column.checked_sub(1)?), rest))
}

#[inline(always)]
fn parse_leading_integer(mut bytes: &[u8]) -> Option<(u32, &[u8])> {
    let mut number = 0_u32;
    while let [digit @ b'0'..=b'9', rest @ ..] = bytes {
        if number >= 100_000_000 {
            return None;
        }
        (number, bytes) = (number * 10 + u32::from(digit - b'0'), rest);
    }
    Some((number, bytes))
}
