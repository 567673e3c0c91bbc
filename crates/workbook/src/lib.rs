//! Reads the sheets of xlsx, xlsm, xlsb, xls and ods files as lines of typed cells. `lines` defines their syntax.
//!
//! ```text
//! bytes ─▶ xlsx | xlsb | xls | ods ─▶ cells ─▶ lines
//!                     └─▶ outline ───────────────┘
//! ```
//!
//! calamine reads the values of xlsb, xls and ods. It does not expose their number formats or hidden rows, so each
//! format also scans its sheets for an `Outline`. For xlsx that scanner reads the values too, as a second parse of the
//! XML would double the time.

mod binary;
mod cell;
mod error;
mod lines;
mod loaded;
mod number_format;
mod ods;
mod outline;
mod package;
mod temporal;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod xls;
mod xlsb;
mod xlsx;
mod xml;

pub use error::{Error, ErrorKind, Limits};
pub use lines::LineReader;

use cell::CellReader;
use error::{Budget, Result, catch_panic};
use outline::Outline;
use package::{Bytes, Package};
use std::cell::OnceCell;
use std::rc::Rc;

/// A tab of the workbook.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
}

/// The sheet that the caller asks for.
#[derive(Debug, Clone, Copy)]
pub enum Selector<'a> {
    /// Any visible sheet that has data.
    Any,
    /// If no sheet has this name and it is a number, it is a position.
    Name(&'a str),
    /// From 1.
    Position(u32),
}

/// One file format. `sheet` is an index in the list that the format's `open` returns.
trait Format {
    fn read_outline(&self, sheet: usize) -> Result<Rc<Outline>>;
    /// `outline` is `None` if only the text of cells matters.
    fn open_cells(&self, sheet: usize, outline: Option<Rc<Outline>>) -> Result<Box<dyn CellReader>>;
}

type OpenedFormat = (Box<dyn Format>, Vec<Sheet>);

pub struct Workbook {
    pub sheets: Vec<Sheet>,
    format: Box<dyn Format>,
    outlines: Vec<OnceCell<Rc<Outline>>>,
    budget: Budget,
}

impl Workbook {
    pub fn open(bytes: Vec<u8>, limits: Limits) -> Result<Self> {
        let budget = Budget { limits, file_size: bytes.len() as u64 };
        let (format, sheets) = catch_panic(|| match bytes.starts_with(b"PK") {
            true => open_package(Package::open(Bytes::new(bytes), budget)?),
            false => xls::open(&bytes, budget),
        })?;
        Ok(Self { outlines: vec![OnceCell::new(); sheets.len()], sheets, format, budget })
    }

    /// The indexes of the sheets that have data and match `selector`. There is at least one.
    pub fn find_sheets(&self, selector: Selector) -> Result<Vec<usize>> {
        let find_position =
            |position: u32| (position as usize).checked_sub(1).filter(|&it| it < self.sheets.len());
        let (index, label) = match selector {
            Selector::Any => return self.find_visible_sheets(),
            Selector::Position(position) => (find_position(position), position.to_string()),
            Selector::Name(name) => {
                // Spreadsheets do not allow two names that differ only in case.
                let index = (self.sheets.iter().position(|it| it.name == name)).or_else(|| {
                    self.sheets.iter().position(|it| it.name.to_lowercase() == name.to_lowercase())
                });
                (index.or_else(|| find_position(name.parse().ok()?)), format!("{name:?}"))
            }
        };
        let index = index.ok_or_else(|| Error::unknown_sheet(&label, &self.sheets))?;
        match self.has_data(index)? {
            true => Ok(vec![index]),
            false => Err(Error::empty(format!("The sheet {:?} is empty.", self.sheets[index].name))),
        }
    }

    fn find_visible_sheets(&self) -> Result<Vec<usize>> {
        let find = |is_hidden: bool| {
            let indexes = (0..self.sheets.len()).filter(|&it| self.sheets[it].is_hidden == is_hidden);
            indexes.filter_map(|it| self.has_data(it).map(|has| has.then_some(it)).transpose()).collect()
        };
        let visible: Result<Vec<usize>> = find(false);
        if !visible.as_ref().is_ok_and(Vec::is_empty) {
            return visible;
        }
        Err(Error::empty(match find(true)?.first() {
            Some(&index) => format!(
                "The workbook's visible sheets are empty. To read its hidden sheet {:?}, unhide it or name it in the option \"sheet\".",
                self.sheets[index].name
            ),
            None => "The workbook is empty. Export it again, and check that it has rows.".into(),
        }))
    }

    fn has_data(&self, sheet: usize) -> Result<bool> {
        catch_panic(|| {
            let mut cells = self.format.open_cells(sheet, None)?;
            while let Some(cell) = cells.next_cell()? {
                if !cell.value.is_blank() {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    fn get_outline(&self, sheet: usize) -> Result<Rc<Outline>> {
        if let Some(outline) = self.outlines[sheet].get() {
            return Ok(outline.clone());
        }
        let outline = catch_panic(|| self.format.read_outline(sheet))?;
        Ok(self.outlines[sheet].get_or_init(|| outline).clone())
    }

    /// The first lines of a sheet. With `min_line`, they reach at least that line, have the width of the whole sheet,
    /// and mark merged cells. Without it the sheet is not scanned, so the formats of its numbers may be unknown.
    pub fn read_sample(&self, sheet: usize, min_line: Option<u32>) -> Result<Vec<u8>> {
        if let Some(min_line) = min_line {
            return self.open_lines(sheet)?.read_sample(min_line);
        }
        let cells = catch_panic(|| self.format.open_cells(sheet, self.outlines[sheet].get().cloned()))?;
        LineReader::new(cells, None, self.budget).read_sample(0)
    }

    pub fn open_lines(&self, sheet: usize) -> Result<LineReader> {
        let outline = self.get_outline(sheet)?;
        let cells = catch_panic(|| self.format.open_cells(sheet, Some(outline.clone())))?;
        Ok(LineReader::new(cells, Some(outline), self.budget))
    }

    /// The hidden columns and rows among the data, such as `C:C, 5:7`. Empty until the sheet has been scanned.
    pub fn format_hidden_ranges(&self, sheet: usize) -> String {
        self.outlines[sheet].get().map(|outline| outline.format_hidden_ranges()).unwrap_or_default()
    }
}

fn open_package(package: Package) -> Result<OpenedFormat> {
    if package.contains("mimetype") {
        return ods::open(package);
    }
    let path = package.find_workbook_path()?;
    if path.ends_with(".bin") { xlsb::open(package, &path) } else { xlsx::open(package, &path) }
}
