//! ods: an OpenDocument spreadsheet.

mod styles;

use crate::OpenedFormat;
use crate::cell::{MAX_COLUMNS, check_position};
use crate::error::{Budget, Error, Result};
use crate::loaded::{BYTES_PER_CELL, ScannedSheet, load_sheets};
use crate::number_format::NumberFormat;
use crate::package::Package;
use crate::temporal::Epoch;
use crate::xml::{Token, XmlReader};
use calamine::{Ods, Reader};
use std::io::{Cursor, Read};
use styles::Styles;

const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
/// calamine drops the rows beyond this count.
const MAX_ROWS: u32 = 1 << 20;

pub fn open(package: Package) -> Result<OpenedFormat> {
    let mut media_type = Vec::new();
    package.open_part("mimetype")?.take(MEDIA_TYPE.len() as u64).read_to_end(&mut media_type)?;
    if media_type != MEDIA_TYPE.as_bytes() {
        return Err(Error::not_workbook());
    }
    let mut manifest = package.open_xml("META-INF/manifest.xml")?;
    while manifest.next_element()? {
        if manifest.get_name() == b"encryption-data" {
            return Err(Error::password());
        }
    }
    let mut scanner =
        Scanner { budget: package.budget, styles: Styles::default(), sheets: Vec::new(), loaded_bytes: 0 };
    if package.contains("styles.xml") {
        scanner.scan_part(package.open_xml("styles.xml")?)?;
        scanner.sheets.clear();
    }
    scanner.scan_part(package.open_xml("content.xml")?)?;
    let reader = Ods::new(Cursor::new(package.bytes)).map_err(Error::corrupt)?;
    load_sheets(reader, scanner.sheets, Epoch::Iso)
}

struct Scanner {
    budget: Budget,
    styles: Styles,
    sheets: Vec<ScannedSheet>,
    /// An estimate of what calamine will allocate, as it expands each repeated row and cell.
    loaded_bytes: u64,
}

/// The state of the scan of one sheet.
#[derive(Default)]
struct Table {
    sheet: ScannedSheet,
    /// By column: the format of a cell that has no style of its own.
    column_formats: Vec<NumberFormat>,
    row_format: Option<NumberFormat>,
    /// The rows that the current row element stands for.
    rows: std::ops::Range<u32>,
    next_column: u32,
}

impl Scanner {
    fn scan_part(&mut self, mut xml: XmlReader) -> Result<()> {
        loop {
            match (xml.next_token()?, xml.get_name()) {
                (Token::EndOfFile, _) => return Ok(()),
                (token @ (Token::Start | Token::Empty), b"table") if xml.get_attribute("name").is_some() => {
                    let sheet = if token == Token::Start {
                        self.scan_table(&mut xml)?
                    } else {
                        ScannedSheet::default()
                    };
                    self.add_loaded_bytes(
                        sheet.outline.rows.len() as u64 * sheet.outline.width() as u64 * BYTES_PER_CELL,
                    )?;
                    self.sheets.push(sheet);
                }
                (token @ (Token::Start | Token::Empty), _) => self.styles.read_element(&mut xml, token)?,
                _ => {}
            }
        }
    }

    fn add_loaded_bytes(&mut self, bytes: u64) -> Result<()> {
        self.loaded_bytes = self.loaded_bytes.saturating_add(bytes);
        self.budget.check_expansion(self.loaded_bytes)
    }

    fn scan_table(&mut self, xml: &mut XmlReader) -> Result<ScannedSheet> {
        let mut table = Table::default();
        loop {
            let token = xml.next_inner_token()?;
            let is_hidden = || matches!(xml.get_attribute("visibility"), Some(b"collapse" | b"filter"));
            let get_default_format =
                || xml.get_attribute("default-cell-style-name").map(|it| self.styles.get_format(it));
            match (token, xml.get_name()) {
                (Token::End, b"table") => return Ok(table.sheet),
                (Token::End, _) => {}
                (_, b"table-column") => {
                    let start = table.column_formats.len() as u32;
                    let end =
                        start.saturating_add(get_count(xml, "number-columns-repeated")?).min(MAX_COLUMNS);
                    table.column_formats.resize(end as usize, get_default_format().unwrap_or_default());
                    if is_hidden() {
                        table.sheet.outline.hide_columns(start..end);
                    }
                }
                (_, b"table-row") => {
                    table.rows = table.rows.end
                        ..table.rows.end.saturating_add(get_count(xml, "number-rows-repeated")?);
                    (table.row_format, table.next_column) = (get_default_format(), 0);
                    if is_hidden() {
                        table.sheet.outline.hide_rows(table.rows.clone());
                    }
                }
                (_, b"table-cell" | b"covered-table-cell") => self.scan_cell(xml, token, &mut table)?,
                _ => {}
            }
        }
    }

    fn scan_cell(&mut self, xml: &mut XmlReader, token: Token, table: &mut Table) -> Result<()> {
        let columns =
            table.next_column..table.next_column.saturating_add(get_count(xml, "number-columns-repeated")?);
        table.next_column = columns.end;
        let own_format =
            xml.get_attribute("style-name").map(|name| self.styles.get_format(name)).or(table.row_format);
        let span = get_count(xml, "number-columns-spanned")?;
        let is_value = |name: &[u8]| name == b"value" || name == b"value-type" || name.ends_with(b"-value");
        let (has_value, has_formula) =
            (xml.iterate_attributes().any(|it| is_value(it.0)), xml.get_attribute("formula").is_some());
        let (mut size, mut has_paragraph) = (xml.get_token_size() as u64, false);
        let mut depth = u32::from(token == Token::Start);
        while depth > 0 {
            let token = xml.next_inner_token()?;
            has_paragraph |= depth == 1 && xml.get_name() == b"p";
            depth = depth + u32::from(token == Token::Start) - u32::from(token == Token::End);
            // `<text:s text:c="3"/>` stands for three spaces.
            let space_count = if xml.get_name() == b"s" { xml.get_integer("c").unwrap_or(1) } else { 0 };
            size += xml.get_token_size() as u64 + u64::from(space_count);
        }
        if !has_value && !has_formula || table.rows.is_empty() {
            return Ok(());
        }
        check_position(table.rows.end - 1, columns.end - 1)?;
        if table.rows.end > MAX_ROWS {
            return Err(self.budget.create_expansion_error());
        }
        self.add_loaded_bytes(size.saturating_mul(table.rows.len() as u64 * columns.len() as u64))?;
        let ScannedSheet { outline, uncalculated } = &mut table.sheet;
        for column in columns.clone() {
            let format =
                own_format.or(table.column_formats.get(column as usize).copied()).unwrap_or_default();
            outline.add_numbers(table.rows.clone(), column, format)?;
            if !has_value && !has_paragraph {
                uncalculated.extend(table.rows.clone().map(|row| (row, column)));
            }
        }
        outline.add_merged_range(table.rows.start, columns.start, columns.start.saturating_add(span - 1));
        Ok(())
    }
}

/// A count of rows or columns, which is 1 if the attribute `name` is absent.
fn get_count(xml: &XmlReader, name: &str) -> Result<u32> {
    match xml.get_attribute(name) {
        None => Ok(1),
        Some(_) => xml
            .get_integer(name)
            .filter(|&count| count > 0)
            .ok_or_else(|| Error::corrupt(format_args!("{name} is invalid"))),
    }
}
