//! The sheets of the formats that calamine loads whole: xls and ods.

use crate::cell::{Cell, CellReader, UNCALCULATED, Value};
use crate::error::{Error, Result};
use crate::outline::Outline;
use crate::temporal::Epoch;
use crate::{Format, OpenedFormat, Sheet};
use calamine::{Data, Range, Reader, SheetVisible};
use std::collections::{HashMap, HashSet};
use std::io::{Read, Seek};
use std::rc::Rc;

/// calamine allocates about this much for each cell in the bounding box of a sheet, even an empty one.
pub const BYTES_PER_CELL: u64 = 32;

/// What a format's own scan finds in a sheet.
#[derive(Default)]
pub struct ScannedSheet {
    pub outline: Outline,
    /// The row and column of each formula without a result.
    pub uncalculated: HashSet<(u32, u32)>,
}

struct LoadedSheet {
    values: Range<Data>,
    outline: Rc<Outline>,
    uncalculated: HashSet<(u32, u32)>,
    epoch: Epoch,
}

struct LoadedWorkbook(Vec<Rc<LoadedSheet>>);

pub fn list_sheets<Source: Read + Seek>(reader: &impl Reader<Source>) -> Vec<Sheet> {
    let sheets = reader.sheets_metadata().iter();
    sheets.map(|it| Sheet { name: it.name.clone(), is_hidden: it.visible != SheetVisible::Visible }).collect()
}

/// `scanned` is in the order of the tabs.
pub fn load_sheets<Source: Read + Seek>(
    mut reader: impl Reader<Source>,
    scanned: Vec<ScannedSheet>,
    epoch: Epoch,
) -> Result<OpenedFormat> {
    let (sheets, mut values) = (list_sheets(&reader), HashMap::<_, _>::from_iter(reader.worksheets()));
    if scanned.len() != sheets.len() || values.len() != sheets.len() {
        return Err(Error::corrupt("its list of sheets is invalid"));
    }
    let load_sheet = |(sheet, ScannedSheet { outline, uncalculated }): (&Sheet, _)| {
        let values = values.remove(&sheet.name).unwrap_or_default();
        Rc::new(LoadedSheet { values, outline: outline.finish(), uncalculated, epoch })
    };
    Ok((Box::new(LoadedWorkbook(sheets.iter().zip(scanned).map(load_sheet).collect())), sheets))
}

impl Format for LoadedWorkbook {
    fn read_outline(&self, sheet: usize) -> Result<Rc<Outline>> {
        Ok(self.0[sheet].outline.clone())
    }

    fn open_cells(&self, sheet: usize, _: Option<Rc<Outline>>) -> Result<Box<dyn CellReader>> {
        let sheet = self.0[sheet].clone();
        let first_index = u64::from(sheet.outline.rows.start) * sheet.outline.width() as u64;
        let indexes = first_index..u64::from(sheet.outline.rows.end) * sheet.outline.width() as u64;
        Ok(Box::new(LoadedCells { sheet, indexes, scratch: String::new() }))
    }
}

struct LoadedCells {
    sheet: Rc<LoadedSheet>,
    /// The remaining cells of the outline, in row-major order.
    indexes: std::ops::Range<u64>,
    scratch: String,
}

impl CellReader for LoadedCells {
    fn next_cell(&mut self) -> Result<Option<Cell<'_>>> {
        let Some(index) = self.indexes.next() else { return Ok(None) };
        let LoadedSheet { values, outline, uncalculated, epoch } = &*self.sheet;
        let (row, column) =
            ((index / outline.width() as u64) as u32, (index % outline.width() as u64) as u32);
        let value = match values.get_value((row, column)) {
            None | Some(Data::Empty) if uncalculated.contains(&(row, column)) => UNCALCULATED,
            None | Some(Data::Empty) => Value::Text(b""),
            Some(data) => {
                Value::from_calamine(data, outline.get_format(row, column), *epoch, &mut self.scratch)
            }
        };
        Ok(Some(Cell { row, column, value }))
    }
}
