//! xlsb: BIFF12 records in a zip archive, as [MS-XLSB] defines them.

use crate::binary::{get_bytes, get_integer};
use crate::cell::{Cell, CellReader, Value};
use crate::error::{Error, Result};
use crate::loaded::list_sheets;
use crate::number_format::NumberFormat;
use crate::outline::Outline;
use crate::package::{Bytes, Package};
use crate::temporal::Epoch;
use crate::{Format, OpenedFormat, Sheet};
use calamine::{Data, Reader};
use self_cell::{MutBorrow, self_cell};
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

const ROW_HEADER: u32 = 0x00;
const CELL_BLANK: u32 = 0x01;
const FORMULA_ERROR: u32 = 0x0b;
const SHORT_BLANK: u32 = 0x0c;
const SHORT_SHARED_STRING: u32 = 0x12;
const SHARED_STRING: u32 = 0x13;
const NUMBER_FORMAT: u32 = 0x2c;
const XF: u32 = 0x2f;
const COLUMN_INFO: u32 = 0x3c;
const BUNDLE_SHEET: u32 = 0x9c;
const MERGE_CELL: u32 = 0xb0;
const BEGIN_CELL_XFS: u32 = 0x269;
const END_CELL_XFS: u32 = 0x26a;

/// calamine reads these paths, whatever the relationships say.
const STRINGS_PATH: &str = "xl/sharedStrings.bin";
const STYLES_PATH: &str = "xl/styles.bin";

type Source = calamine::Xlsb<Cursor<Bytes>>;
/// Returns the row, column and value of the next cell. calamine does not export the type of its reader.
type NextCell<'a> = Box<dyn FnMut() -> Result<Option<(u32, u32, Data)>> + 'a>;

self_cell!(
    struct OpenSheet {
        owner: MutBorrow<Source>,
        #[not_covariant]
        dependent: NextCell,
    }
);

struct Xlsb {
    package: Package,
    sheets: Vec<Sheet>,
    /// By sheet; `None` for a chart.
    paths: Vec<Option<String>>,
    /// By XF index.
    formats: Vec<NumberFormat>,
    /// A source reads one sheet at a time and has its own copy of the shared strings, so an idle one is reused.
    idle_source: Rc<RefCell<Option<Source>>>,
}

pub fn open(package: Package, path: &str) -> Result<OpenedFormat> {
    let (mut relationships, mut paths) = (package.read_relationships(path)?, Vec::new());
    visit_records(&package, path, |record_type, data| {
        // A macro module has the null string in place of an id.
        if record_type == BUNDLE_SHEET && get_integer(data, 8, 4)? != u32::MAX {
            paths.push(relationships.take_worksheet_path(&get_string(data, 8)?)?);
        }
        Ok(())
    })?;
    if package.contains(STRINGS_PATH) {
        package.budget.check_shared_strings(package.get_size(STRINGS_PATH))?;
        // calamine stops before the part's checksum.
        visit_records(&package, STRINGS_PATH, |record_type, data| match record_type {
            SHARED_STRING => get_integer(data, 1, 4).map(drop),
            _ => Ok(()),
        })?;
    }
    let has_styles = package.contains(STYLES_PATH) || relationships.find_path("styles").is_some();
    let formats = if has_styles { read_formats(&package)? } else { Vec::new() };
    let source = open_source(&package)?;
    let sheets = list_sheets(&source);
    if sheets.len() != paths.len() {
        return Err(Error::corrupt("its list of sheets is invalid"));
    }
    let idle_source = Rc::new(RefCell::new(Some(source)));
    Ok((Box::new(Xlsb { package, sheets: sheets.clone(), paths, formats, idle_source }), sheets))
}

fn open_source(package: &Package) -> Result<Source> {
    Source::new(Cursor::new(package.bytes.clone())).map_err(Error::corrupt)
}

/// Calls `visit` with the type and data of each record of a part.
fn visit_records(
    package: &Package,
    path: &str,
    mut visit: impl FnMut(u32, &[u8]) -> Result<()>,
) -> Result<()> {
    let (mut part, mut data) = (BufReader::with_capacity(1 << 16, package.open_part(path)?), Vec::new());
    while !part.fill_buf()?.is_empty() {
        let (record_type, length) = (read_varint(&mut part, 2)?, read_varint(&mut part, 4)? as usize);
        package.budget.check_record(length.saturating_sub(1 << 16))?;
        data.resize(length, 0);
        part.read_exact(&mut data)?;
        visit(record_type, &data)?;
    }
    Ok(())
}

fn read_varint(part: &mut impl Read, max_size: u32) -> Result<u32> {
    let (mut value, mut byte) = (0, [0]);
    for index in 0..max_size {
        part.read_exact(&mut byte)?;
        value |= u32::from(byte[0] & 0x7f) << (7 * index);
        if byte[0] < 0x80 {
            break;
        }
    }
    Ok(value)
}

fn get_string(record: &[u8], offset: usize) -> Result<String> {
    let size = (get_integer(record, offset, 4)? as usize).saturating_mul(2);
    let units =
        get_bytes(record, offset + 4, size)?.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit));
    Ok(String::from_utf16_lossy(&Vec::from_iter(units)))
}

fn read_formats(package: &Package) -> Result<Vec<NumberFormat>> {
    let (mut custom, mut formats, mut is_in_cell_styles) = (HashMap::new(), Vec::new(), false);
    visit_records(package, STYLES_PATH, |record_type, data| {
        match record_type {
            BEGIN_CELL_XFS | END_CELL_XFS => is_in_cell_styles = record_type == BEGIN_CELL_XFS,
            NUMBER_FORMAT => {
                _ = custom.insert(get_integer(data, 0, 2)?, NumberFormat::from_code(&get_string(data, 2)?))
            }
            XF if is_in_cell_styles => formats.push(NumberFormat::from_id(get_integer(data, 2, 2)?, &custom)),
            _ => {}
        }
        Ok(())
    })?;
    Ok(formats)
}

impl Format for Xlsb {
    fn read_outline(&self, sheet: usize) -> Result<Rc<Outline>> {
        let (mut outline, mut row, mut next_column) = (Outline::default(), 0, 0);
        let Some(path) = &self.paths[sheet] else { return Ok(outline.finish()) };
        visit_records(&self.package, path, |record_type, data| {
            let get_long = |offset: usize| get_integer(data, offset, 4);
            match record_type {
                ROW_HEADER => {
                    (row, next_column) = (get_long(0)?, 0);
                    // calamine takes a row beyond Excel's limit for the end of the sheet.
                    if row >= 1 << 20 {
                        return Err(Error::corrupt("a row lies outside its sheet"));
                    }
                    if get_integer(data, 11, 1)? & 0x10 != 0 {
                        outline.hide_rows(row..row + 1);
                    }
                }
                CELL_BLANK..=SHORT_SHARED_STRING => {
                    // A short record has no column, and follows the previous cell.
                    let (column, offset) =
                        if record_type <= FORMULA_ERROR { (get_long(0)?, 4) } else { (next_column, 0) };
                    next_column = column.saturating_add(1);
                    if !matches!(record_type, CELL_BLANK | SHORT_BLANK) {
                        let format = self.formats.get(get_integer(data, offset, 3)? as usize);
                        outline.add_number(row, column, format.copied().unwrap_or_default())?;
                    }
                }
                COLUMN_INFO if get_integer(data, 16, 1)? & 1 != 0 => {
                    outline.hide_columns(get_long(0)?..get_long(4)?.saturating_add(1));
                }
                MERGE_CELL => outline.add_merged_range(get_long(0)?, get_long(8)?, get_long(12)?),
                _ => {}
            }
            Ok(())
        })?;
        Ok(outline.finish())
    }

    fn open_cells(&self, sheet: usize, outline: Option<Rc<Outline>>) -> Result<Box<dyn CellReader>> {
        let source = self.idle_source.take().map_or_else(|| open_source(&self.package), Ok)?;
        let epoch = Epoch::from_flag(source.has_1904_epoch());
        let sheet = OpenSheet::try_new(MutBorrow::new(source), |source| -> Result<NextCell> {
            if self.paths[sheet].is_none() {
                return Ok(Box::new(|| Ok(None)));
            }
            let mut cells = source
                .borrow_mut()
                .worksheet_cells_reader(&self.sheets[sheet].name)
                .map_err(Error::corrupt)?;
            Ok(Box::new(move || {
                let cell = cells.next_cell().map_err(Error::corrupt)?;
                Ok(cell.map(|it| (it.get_position().0, it.get_position().1, it.get_value().clone().into())))
            }))
        })?;
        Ok(Box::new(XlsbCells {
            sheet: Some(sheet),
            idle_source: self.idle_source.clone(),
            outline: outline.unwrap_or_default(),
            epoch,
            data: Data::Empty,
            scratch: String::new(),
        }))
    }
}

struct XlsbCells {
    /// `None` only while it is dropped.
    sheet: Option<OpenSheet>,
    idle_source: Rc<RefCell<Option<Source>>>,
    outline: Rc<Outline>,
    epoch: Epoch,
    data: Data,
    scratch: String,
}

impl CellReader for XlsbCells {
    fn next_cell(&mut self) -> Result<Option<Cell<'_>>> {
        let Some(sheet) = &mut self.sheet else { return Ok(None) };
        let Some((row, column, data)) = sheet.with_dependent_mut(|_, next_cell| next_cell())? else {
            return Ok(None);
        };
        self.data = data;
        let value = Value::from_calamine(
            &self.data,
            self.outline.get_format(row, column),
            self.epoch,
            &mut self.scratch,
        );
        Ok(Some(Cell { row, column, value }))
    }
}

impl Drop for XlsbCells {
    fn drop(&mut self) {
        self.idle_source.replace(self.sheet.take().map(|sheet| sheet.into_owner().into_inner()));
    }
}
