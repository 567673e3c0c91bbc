//! `Module::Workbook` in WebAssembly: the objects of `js/lazy/workbook.ts`. The garbage collector frees them.

use crate::core::error::{Error, ErrorCode, Result};
use crate::core::host::{SheetLines, Workbook};
use crate::core::limits::Limits;
use crate::core::report::Sheet;
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A workbook, or a reader of its lines. A call that fails returns an empty result and sets `error`.
    pub type JsWorkbook;
    #[wasm_bindgen(method, js_name = push)]
    fn js_push(this: &JsWorkbook, chunk: &[u8]);
    #[wasm_bindgen(method, js_name = open)]
    fn js_open(this: &JsWorkbook, record: f64, expansion: f64, free: f64, strings: f64);
    #[wasm_bindgen(method, js_name = listSheets)]
    fn js_list_sheets(this: &JsWorkbook, option_json: &str) -> String;
    #[wasm_bindgen(method, js_name = readSample)]
    fn js_read_sample(this: &JsWorkbook, sheet: usize, min_line: Option<u32>) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = formatHiddenRanges)]
    fn js_format_hidden_ranges(this: &JsWorkbook, sheet: usize) -> String;
    #[wasm_bindgen(method, js_name = openLines)]
    fn js_open_lines(this: &JsWorkbook, sheet: usize) -> JsWorkbook;
    #[wasm_bindgen(method, js_name = readChunk)]
    fn js_read_chunk(this: &JsWorkbook) -> Vec<u8>;
    #[wasm_bindgen(method, getter, js_name = fileOffset)]
    fn file_offset(this: &JsWorkbook) -> usize;
    #[wasm_bindgen(method, getter)]
    fn error(this: &JsWorkbook) -> String;
}

impl JsWorkbook {
    /// `error` is empty, or has a code, the name and the value of a limit, and a message, separated by NUL.
    fn check_error(&self) -> Result<()> {
        let error = self.error();
        let [code, limit, maximum, message] = split_fields(&error)[..] else { return Ok(()) };
        let create_error = |code| Error::new(code, message);
        Err(match code {
            "not-csv" => create_error(ErrorCode::NotCsv),
            "empty" => create_error(ErrorCode::Empty),
            "options" => create_error(ErrorCode::Options).with_detail("option", "sheet"),
            "limit" => {
                create_error(ErrorCode::Limit).with_detail("limit", limit).with_detail("maximum", maximum)
            }
            _ => create_error(ErrorCode::Archive),
        })
    }
}

#[inline(never)]
fn split_fields(text: &str) -> Vec<&str> {
    text.split('\0').collect()
}

impl Workbook for JsWorkbook {
    fn push(&self, chunk: &[u8]) {
        self.js_push(chunk);
    }

    fn open(&self, limits: &Limits) -> Result<()> {
        let &Limits { record_bytes, expansion, expansion_free_bytes, shared_string_bytes, .. } = limits;
        self.js_open(
            record_bytes as f64,
            expansion as f64,
            expansion_free_bytes as f64,
            shared_string_bytes as f64,
        );
        self.check_error()
    }

    fn list_sheets(&self, option: Option<&Value>) -> Result<(Vec<Sheet>, Vec<usize>)> {
        let (mut sheets, mut matches) = (Vec::new(), Vec::new());
        for entry in split_fields(&self.js_list_sheets(&option.unwrap_or(&Value::Null).to_string())) {
            let [visibility, is_match, ..] = *entry.as_bytes() else { break };
            if is_match == b'1' {
                matches.push(sheets.len());
            }
            sheets.push(Sheet { name: entry[2..].to_owned(), hidden: visibility == b'H', file: None });
        }
        self.check_error()?;
        Ok((sheets, matches))
    }

    fn read_sample(&self, sheet: usize, min_line: Option<u32>) -> Result<Vec<u8>> {
        let sample = self.js_read_sample(sheet, min_line);
        self.check_error().map(|()| sample)
    }

    fn format_hidden_ranges(&self, sheet: usize) -> String {
        self.js_format_hidden_ranges(sheet)
    }

    fn open_lines(&self, sheet: usize) -> Result<Box<dyn SheetLines>> {
        Ok(Box::new(self.js_open_lines(sheet)))
    }
}

impl SheetLines for JsWorkbook {
    fn read_chunk(&mut self) -> Result<(Vec<u8>, usize)> {
        let chunk = self.js_read_chunk();
        self.check_error().map(|()| (chunk, self.file_offset()))
    }
}
