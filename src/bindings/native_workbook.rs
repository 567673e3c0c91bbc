//! `Module::Workbook` outside WebAssembly.

use crate::core::error::{Error, ErrorCode, Result};
use crate::core::host::{SheetLines, Workbook};
use crate::core::limits::Limits;
use crate::core::report::Sheet;
use csv_preflight_workbook::{self as library, ErrorKind, Selector};
use serde_json::Value;
use std::cell::{OnceCell, RefCell};

#[derive(Default)]
pub struct NativeWorkbook {
    bytes: RefCell<Vec<u8>>,
    workbook: OnceCell<library::Workbook>,
}

impl NativeWorkbook {
    fn get_opened(&self) -> &library::Workbook {
        self.workbook.get().expect("`open` has succeeded")
    }
}

fn convert_error(library::Error { kind, message }: library::Error) -> Error {
    match kind {
        ErrorKind::NotWorkbook => Error::new(ErrorCode::NotCsv, message),
        ErrorKind::Password | ErrorKind::Corrupt => Error::new(ErrorCode::Archive, message),
        ErrorKind::Empty => Error::new(ErrorCode::Empty, message),
        ErrorKind::UnknownSheet => Error::options(message).with_detail("option", "sheet"),
        ErrorKind::Limit { name, maximum } => Error::limit(message).with_limit(name, maximum as usize),
    }
}

impl Workbook for NativeWorkbook {
    fn push(&self, chunk: &[u8]) {
        self.bytes.borrow_mut().extend_from_slice(chunk);
    }

    fn open(&self, limits: &Limits) -> Result<()> {
        let &Limits { record_bytes, expansion, expansion_free_bytes, shared_string_bytes, .. } = limits;
        let limits = library::Limits {
            record_bytes: record_bytes as u64,
            expansion,
            expansion_free_bytes,
            shared_string_bytes,
        };
        let workbook = library::Workbook::open(self.bytes.take(), limits).map_err(convert_error)?;
        self.workbook.get_or_init(|| workbook);
        Ok(())
    }

    fn list_sheets(&self, option: Option<&Value>) -> Result<(Vec<Sheet>, Vec<usize>)> {
        let selector = match option {
            None => Selector::Any,
            Some(Value::String(name)) => Selector::Name(name),
            Some(position) => Selector::Position(position.as_u64().unwrap_or(0).min(u32::MAX.into()) as u32),
        };
        let workbook = self.get_opened();
        let sheets = workbook.sheets.iter().map(|it| Sheet {
            name: it.name.clone(),
            hidden: it.is_hidden,
            file: None,
        });
        Ok((sheets.collect(), workbook.find_sheets(selector).map_err(convert_error)?))
    }

    fn read_sample(&self, sheet: usize, min_line: Option<u32>) -> Result<Vec<u8>> {
        self.get_opened().read_sample(sheet, min_line).map_err(convert_error)
    }

    fn format_hidden_ranges(&self, sheet: usize) -> String {
        self.get_opened().format_hidden_ranges(sheet)
    }

    fn open_lines(&self, sheet: usize) -> Result<Box<dyn SheetLines>> {
        Ok(Box::new(self.get_opened().open_lines(sheet).map_err(convert_error)?))
    }
}

impl SheetLines for library::LineReader {
    fn read_chunk(&mut self) -> Result<(Vec<u8>, usize)> {
        Ok((Self::read_chunk(self).map_err(convert_error)?.to_vec(), self.get_file_offset() as usize))
    }
}
