//! WebAssembly bindings, which `js/lazy/workbook.ts` adapts for the engine.

use crate::{Error, ErrorKind, Limits, Selector};
use wasm_bindgen::prelude::*;

/// Four fields, separated by NUL: the engine's error code, the name and the value of a limit, and the message.
impl From<Error> for JsValue {
    fn from(Error { kind, message }: Error) -> Self {
        let header = match kind {
            ErrorKind::NotWorkbook => "not-csv\0\0".into(),
            ErrorKind::Password | ErrorKind::Corrupt => "archive\0\0".into(),
            ErrorKind::Empty => "empty\0\0".into(),
            ErrorKind::UnknownSheet => "options\0\0".into(),
            ErrorKind::Limit { name, maximum } => format!("limit\0{name}\0{maximum}"),
        };
        format!("{header}\0{message}").into()
    }
}

/// Collects the bytes of a file.
#[wasm_bindgen]
pub struct FileBuffer(Vec<u8>);

#[wasm_bindgen]
impl FileBuffer {
    #[wasm_bindgen(constructor)]
    pub fn new(size: usize) -> Self {
        Self(Vec::with_capacity(size))
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.0.extend_from_slice(chunk);
    }

    /// The parameters are properties of the engine's option `limits`.
    pub fn open(
        self,
        record_bytes: f64,
        expansion: f64,
        expansion_free_bytes: f64,
        shared_string_bytes: f64,
    ) -> Result<Workbook, Error> {
        let [record_bytes, expansion, expansion_free_bytes, shared_string_bytes] =
            [record_bytes, expansion, expansion_free_bytes, shared_string_bytes].map(|limit| limit as u64);
        let limits = Limits { record_bytes, expansion, expansion_free_bytes, shared_string_bytes };
        crate::Workbook::open(self.0, limits).map(Workbook)
    }
}

#[wasm_bindgen]
pub struct Workbook(crate::Workbook);

#[wasm_bindgen]
impl Workbook {
    /// For each sheet: `H` if it is hidden or else `V`, `1` if it matches the selector or else `0`, its name and a NUL.
    #[wasm_bindgen(js_name = listSheets)]
    pub fn list_sheets(&self, name: Option<String>, position: Option<u32>) -> Result<String, Error> {
        let selector = name.as_deref().map(Selector::Name).or(position.map(Selector::Position));
        let matches = self.0.find_sheets(selector.unwrap_or(Selector::Any))?;
        let format_entry = |(index, sheet): (usize, &crate::Sheet)| {
            let (visibility, is_match) =
                (if sheet.is_hidden { 'H' } else { 'V' }, matches.binary_search(&index).is_ok());
            format!("{visibility}{}{}\0", u8::from(is_match), sheet.name.replace('\0', ""))
        };
        Ok(self.0.sheets.iter().enumerate().map(format_entry).collect())
    }

    #[wasm_bindgen(js_name = readSample)]
    pub fn read_sample(&self, sheet: usize, min_line: Option<u32>) -> Result<Vec<u8>, Error> {
        self.0.read_sample(sheet, min_line)
    }

    #[wasm_bindgen(js_name = formatHiddenRanges)]
    pub fn format_hidden_ranges(&self, sheet: usize) -> String {
        self.0.format_hidden_ranges(sheet)
    }

    #[wasm_bindgen(js_name = openLines)]
    pub fn open_lines(&self, sheet: usize) -> Result<LineReader, Error> {
        self.0.open_lines(sheet).map(LineReader)
    }
}

#[wasm_bindgen]
pub struct LineReader(crate::LineReader);

#[wasm_bindgen]
impl LineReader {
    #[wasm_bindgen(js_name = readChunk)]
    pub fn read_chunk(&mut self) -> Result<Vec<u8>, Error> {
        self.0.read_chunk().map(<[u8]>::to_vec)
    }

    #[wasm_bindgen(js_name = getFileOffset)]
    pub fn get_file_offset(&self) -> usize {
        self.0.get_file_offset() as usize
    }
}
