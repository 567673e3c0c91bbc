//! xlsx and xlsm: SpreadsheetML, as ECMA-376 defines it.

mod cells;
mod strings;

use crate::cell::CellReader;
use crate::error::{Error, Result};
use crate::number_format::NumberFormat;
use crate::outline::Outline;
use crate::package::Package;
use crate::temporal::Epoch;
use crate::xml::{Token, XmlReader, is_true};
use crate::{Format, OpenedFormat, Sheet};
use cells::SheetReader;
use std::collections::HashMap;
use std::rc::Rc;
use strings::SharedStrings;

/// What the cells of all sheets refer to.
struct Globals {
    strings: SharedStrings,
    /// By style index.
    formats: Vec<NumberFormat>,
    epoch: Epoch,
}

struct Xlsx {
    package: Package,
    /// By sheet; `None` for a chart.
    paths: Vec<Option<String>>,
    globals: Rc<Globals>,
}

pub fn open(package: Package, path: &str) -> Result<OpenedFormat> {
    let mut xml = package.open_xml(path)?;
    if !xml.next_element()? || xml.get_name() != b"workbook" {
        return Err(Error::not_workbook());
    }
    let mut relationships = package.read_relationships(path)?;
    let (mut sheets, mut paths, mut is_1904) = (Vec::new(), Vec::new(), false);
    while xml.next_element()? {
        match xml.get_name() {
            b"workbookPr" => is_1904 |= xml.get_attribute("date1904").is_some_and(is_true),
            b"sheet" => {
                let is_hidden = matches!(xml.get_attribute("state"), Some(b"hidden" | b"veryHidden"));
                let id = xml.get_string("id")?;
                // A macro module may be listed as a sheet without a part.
                paths.push(if id.is_empty() { None } else { relationships.take_worksheet_path(&id)? });
                let mut name = xml.get_string("name")?;
                strings::decode_escapes(&mut name, 0);
                sheets.push(Sheet { name, is_hidden });
            }
            _ => {}
        }
    }
    // Some writers omit these links. A cell that needs missing strings fails, but dates would pass as numbers.
    let strings_path = relationships.find_path("sharedStrings").unwrap_or("xl/sharedStrings.xml");
    let strings =
        package.contains(strings_path).then(|| SharedStrings::read(&package, strings_path)).transpose()?;
    let styles_path =
        relationships.find_path("styles").or(Some("xl/styles.xml").filter(|it| package.contains(it)));
    let formats = styles_path.map(|path| read_formats(package.open_xml(path)?)).transpose()?;
    let (strings, formats) = (strings.unwrap_or_default(), formats.unwrap_or_default());
    let globals = Rc::new(Globals { strings, formats, epoch: Epoch::from_flag(is_1904) });
    Ok((Box::new(Xlsx { package, paths, globals }), sheets))
}

fn read_formats(mut xml: XmlReader) -> Result<Vec<NumberFormat>> {
    let (mut custom, mut ids) = (HashMap::new(), Vec::new());
    // Named and conditional styles have elements of the same names.
    let (mut is_in_formats, mut is_in_cell_styles) = (false, false);
    loop {
        match (xml.next_token()?, xml.get_name()) {
            (Token::EndOfFile, _) => break,
            (token, b"numFmts") => is_in_formats = token == Token::Start,
            (token, b"cellXfs") => is_in_cell_styles = token == Token::Start,
            (Token::End, _) => {}
            (_, b"numFmt") if is_in_formats => {
                let format = NumberFormat::from_code(&xml.get_string("formatCode")?);
                custom.extend(xml.get_integer("numFmtId").map(|id| (id, format)));
            }
            (_, b"xf") if is_in_cell_styles => ids.push(xml.get_integer("numFmtId").unwrap_or(0)),
            _ => {}
        }
    }
    Ok(ids.into_iter().map(|id| NumberFormat::from_id(id, &custom)).collect())
}

impl Xlsx {
    fn open_sheet(&self, sheet: usize) -> Result<SheetReader> {
        let xml = match &self.paths[sheet] {
            Some(path) => self.package.open_xml(path)?,
            None => XmlReader::new(Box::new(std::io::empty()), self.package.budget),
        };
        Ok(SheetReader::new(xml, self.globals.clone()))
    }
}

impl Format for Xlsx {
    fn read_outline(&self, sheet: usize) -> Result<Rc<Outline>> {
        self.open_sheet(sheet)?.read_outline()
    }

    fn open_cells(&self, sheet: usize, _: Option<Rc<Outline>>) -> Result<Box<dyn CellReader>> {
        Ok(Box::new(self.open_sheet(sheet)?))
    }
}
