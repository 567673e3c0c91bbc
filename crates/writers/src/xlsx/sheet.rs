//! A workbook whose first sheet is streamed row by row, below a frozen header.

use super::cell::{Cell, NumberFormat};
use crate::error::{Error, Result};
use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatBorder, Formula, IgnoreError, Note, Workbook, Worksheet,
    XlsxError,
};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Excel's limits. The length of a cell is in UTF-16 code units.
pub const MAX_ROW_COUNT: u32 = 1_048_576;
const MAX_COLUMN_COUNT: usize = 16_384;
pub const MAX_CELL_LENGTH: usize = 32_767;

const MAX_NOTE_LENGTH: usize = 1000;
/// In characters.
const COLUMN_WIDTHS: (usize, usize) = (12, 60);
/// Higher levels take twice the time, for a file that is a tenth smaller.
const COMPRESSION_LEVEL: u8 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Plain,
    Header,
    RequiredHeader,
    Invalid,
    Wrapped,
}

pub struct ColumnLayout<'a> {
    pub header: &'a str,
    pub header_style: Style,
    /// The format of the column's empty cells.
    pub format: NumberFormat,
    /// The characters of its widest known cell.
    pub width: usize,
}

/// The workbook owns its writer, so its output is read through a second reference.
#[derive(Clone, Default)]
struct SharedBuffer(Arc<Mutex<Vec<u8>>>);

impl SharedBuffer {
    fn lock(&self) -> std::sync::MutexGuard<'_, Vec<u8>> {
        self.0.lock().expect("no holder of the lock panics")
    }
}

impl std::io::Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.lock().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Sheet {
    pub workbook: Workbook,
    buffer: SharedBuffer,
    column_formats: Vec<NumberFormat>,
    formats: HashMap<(NumberFormat, Style), Format>,
    /// The index of the row that is being written.
    row: u32,
}

impl Sheet {
    /// Writes the header.
    pub fn new(columns: &[ColumnLayout], frozen_column_count: u16) -> Result<Self> {
        if columns.len() > MAX_COLUMN_COUNT {
            let message = format!(
                "The workbook would have {} columns, but Excel allows 16,384. Use the format \"csv\".",
                columns.len()
            );
            return Err(Error::format_limit(message).with_detail("maximum", MAX_COLUMN_COUNT));
        }
        let (mut workbook, buffer) = (Workbook::new(), SharedBuffer::default());
        // The output must not depend on the clock.
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        workbook.set_zip_compression_level(COMPRESSION_LEVEL).save_to_writer_start(buffer.clone())?;
        let worksheet = workbook.add_worksheet_with_streaming()?.set_freeze_panes(1, frozen_column_count)?;
        for (index, column) in (0..).zip(columns) {
            let width = column.width.max(Cell::from_text(column.header).get_width() + 2) + 2;
            worksheet.set_column_width(index, width.clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1) as f64)?;
            worksheet.set_column_format(index, &create_format(column.format, Style::Plain))?;
        }
        // Excel would offer to convert `007` to a number.
        let last_column = columns.len().saturating_sub(1) as u16;
        worksheet.ignore_error_range(
            0,
            0,
            MAX_ROW_COUNT - 1,
            last_column,
            IgnoreError::NumberStoredAsText,
        )?;
        let column_formats = columns.iter().map(|column| column.format).collect();
        let mut sheet = Self { workbook, buffer, column_formats, formats: HashMap::new(), row: 0 };
        for (index, column) in columns.iter().enumerate() {
            if exceeds_cell_length(column.header) {
                return Err(create_cell_length_error(&format!("The name of column {} ", index + 1)));
            }
            sheet.write_cell(index, &Cell::from_text(column.header), column.header_style)?;
        }
        Ok(sheet)
    }

    pub fn get_column_count(&self) -> usize {
        self.column_formats.len()
    }

    pub fn get_worksheet(&mut self) -> Result<&mut Worksheet> {
        Ok(self.workbook.worksheet_from_index(0)?)
    }

    /// `option` names the option that selected this format, for the error past Excel's last row.
    pub fn start_row(&mut self, option: &str) -> Result<()> {
        self.row += 1;
        if self.row < MAX_ROW_COUNT {
            return Ok(());
        }
        let message = format!(
            "An Excel sheet holds 1,048,575 rows below its header, and there are more. \
             Split the file, or set \"{option}\" to \"csv\"."
        );
        Err(Error::format_limit(message).with_detail("maximum", MAX_ROW_COUNT - 1))
    }

    pub fn write_cell(&mut self, column: usize, cell: &Cell, style: Style) -> Result<()> {
        self.write_formatted_cell(column, cell, cell.get_format(), style)
    }

    /// `format` is `None` for that of the column.
    pub fn write_formatted_cell(
        &mut self,
        column: usize,
        cell: &Cell,
        format: Option<NumberFormat>,
        style: Style,
    ) -> Result<()> {
        let column_format = self.column_formats[column];
        // A spreadsheet shows line breaks only in a cell that wraps.
        let has_line_break = matches!(cell, Cell::Text(text) if text.contains('\n'));
        let style = if style == Style::Plain && has_line_break { Style::Wrapped } else { style };
        let key = (format.unwrap_or(column_format), style);
        // A cell without a format gets that of its column, and the library need not hash one.
        let format = (key != (column_format, Style::Plain))
            .then(|| &*self.formats.entry(key).or_insert_with(|| create_format(key.0, key.1)));
        write_cell_at(self.workbook.worksheet_from_index(0)?, self.row, column as u16, cell, format)
    }

    /// Attaches `text` to a cell of the current row.
    pub fn add_note(&mut self, column: usize, text: &str) -> Result<()> {
        let (row, text) = (self.row, &text[..text.floor_char_boundary(MAX_NOTE_LENGTH)]);
        let height = 40 + 18 * (text.len() as u32 / 40);
        let note = Note::new(text).add_author_prefix(false).set_width(280).set_height(height);
        self.get_worksheet()?.insert_note(row, column as u16, &note)?;
        Ok(())
    }

    /// Moves the bytes that are complete to `output`.
    pub fn drain(&mut self, output: &mut Vec<u8>) {
        output.append(&mut self.buffer.lock());
    }

    pub fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        self.workbook.save_to_writer_finish()?;
        self.drain(output);
        Ok(())
    }
}

/// `subject` starts the message.
pub fn create_cell_length_error(subject: &str) -> Error {
    let message = format!(
        "{subject}has more than the 32,767 characters that an Excel cell holds. Use the format \"csv\"."
    );
    Error::format_limit(message).with_detail("maximum", MAX_CELL_LENGTH)
}

pub fn exceeds_cell_length(text: &str) -> bool {
    text.len() > MAX_CELL_LENGTH && text.encode_utf16().count() > MAX_CELL_LENGTH
}

pub fn write_cell_at(
    worksheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: &Cell,
    format: Option<&Format>,
) -> Result<()> {
    match (cell, format) {
        (Cell::Blank, None) => return Ok(()),
        (Cell::Blank, Some(format)) => worksheet.write_blank(row, column, format),
        (Cell::Text(text), _) if let Some(runs) = split_incomplete_escapes(text) => {
            let default_format = Format::new();
            let runs: Vec<_> = runs.into_iter().map(|run| (&default_format, run)).collect();
            let text_format = create_format(NumberFormat::Text, Style::Plain);
            worksheet.write_rich_string_with_format(row, column, &runs, format.unwrap_or(&text_format))
        }
        (Cell::Text(text), None) => worksheet.write_string(row, column, &**text),
        (Cell::Text(text), Some(format)) => worksheet.write_string_with_format(row, column, &**text, format),
        (&Cell::Boolean(value), None) => worksheet.write_boolean(row, column, value),
        (&Cell::Boolean(value), Some(format)) => {
            worksheet.write_boolean_with_format(row, column, value, format)
        }
        (&Cell::Number(value, _), None) => worksheet.write_number(row, column, value),
        (&Cell::Number(value, _), Some(format)) => {
            worksheet.write_number_with_format(row, column, value, format)
        }
        (&Cell::Error(code), _) => {
            let formula = Formula::new(code).set_result(code);
            worksheet.write_formula_with_format(row, column, formula, format.unwrap_or(&Format::new()))
        }
    }?;
    Ok(())
}

/// The library writes a control character as `_x0001_`, whose underscore would complete a preceding `_x0041` to an
/// escape. Returns runs of text that keep the two apart, if `text` has such a pair.
fn split_incomplete_escapes(text: &str) -> Option<Vec<&str>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for (index, _) in text.match_indices('_') {
        let is_escaped = |character: char| character < ' ' || matches!(character, '\u{fffe}' | '\u{ffff}');
        if text[index..].starts_with("_x")
            && text.get(index + 6..).is_some_and(|rest| rest.starts_with(is_escaped))
        {
            runs.push(&text[std::mem::replace(&mut start, index + 2)..index + 2]);
        }
    }
    (start > 0).then(|| [runs, vec![&text[start..]]].concat())
}

pub fn create_format(number_format: NumberFormat, style: Style) -> Format {
    let format = match number_format {
        NumberFormat::General => Format::new(),
        _ => Format::new().set_num_format(number_format.to_code()),
    };
    let to_header = |format: Format| format.set_bold().set_border_bottom(FormatBorder::Thin);
    match style {
        Style::Plain => format,
        Style::Header => to_header(format).set_background_color(0xEDEDED),
        // The asterisk belongs to the format, so the cell's value is still the field's name.
        Style::RequiredHeader => to_header(format).set_background_color(0xFFE699).set_num_format("@\" *\""),
        Style::Invalid => format.set_background_color(0xFFC7CE).set_font_color(0x9C0006),
        Style::Wrapped => format.set_text_wrap(),
    }
}

impl From<XlsxError> for Error {
    fn from(error: XlsxError) -> Self {
        match error {
            // The buffer cannot fail, so the zip writer has refused an entry that needs ZIP64.
            XlsxError::IoError(_) => Self::format_limit(
                "The sheet would exceed 4 GiB of XML. Split the file, or use the format \"csv\".".into(),
            ),
            error => Self::internal(error),
        }
    }
}
