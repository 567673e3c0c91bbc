//! The interface to libraries that are too large to load for every file.
//!
//! Each method but `zone_offset` works only once its `protocol::Module` is loaded. `bindings` has the implementations.

use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::limits::Limits;
use crate::core::report::Sheet;
use serde_json::Value;
use std::rc::Rc;

pub trait Host {
    /// `Module::Encodings`. The lower-case name of the encoding that a WHATWG label stands for.
    fn resolve_encoding_label(&self, label: &str) -> Option<String>;
    /// `Module::Encodings`. A decoder for a name from `resolve_encoding_label` or a detector.
    fn create_decoder(&self, name: &str) -> Box<dyn Decoder>;
    /// `Module::Encodings`.
    fn create_detector(&self) -> Box<dyn EncodingDetector>;
    /// `Module::Patterns`. The error describes why the XML Schema regular expression is invalid.
    fn pattern(&self, source: &str) -> Result<Box<dyn Pattern>, String>;
    /// `Module::JsonSchema`. The error describes why the schema is invalid.
    fn json_schema(&self, schema: &str) -> Result<Box<dyn JsonSchema>, String>;
    /// `Module::Phone`. Whether numbers can be read for this upper-case country code.
    fn knows_phone_region(&self, region: &str) -> bool;
    /// `Module::Phone`. The number in E.164, if it is a valid one.
    fn phone(&self, raw: &str, region: Option<&str>) -> Option<String>;
    /// `Module::Countries`. A line for each country, with its three ISO 3166-1 codes and its names, separated by tabs.
    fn get_countries(&self) -> String;
    /// `Module::Workbook`.
    fn create_workbook(&self) -> Rc<dyn Workbook>;
    /// Seconds east of UTC in an IANA zone at an instant; `None` if the zone is unknown.
    fn zone_offset(&self, zone: &str, unix_seconds: i64) -> Option<i32>;
}

pub trait Decoder {
    /// Appends the next bytes as UTF-8, with 0xFF for each malformed sequence. False if there was one.
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Text) -> bool;
}

/// Detects the encoding of a file that has no byte order mark and is not valid UTF-8.
pub trait EncodingDetector {
    /// Consumes the next bytes of the file. Returns false if further input cannot change the result.
    fn feed(&mut self, bytes: &[u8]) -> bool;
    /// Returns one candidate, or several if the file is ambiguous. `region` is a country code.
    fn finish(&mut self, region: Option<&str>) -> Vec<EncodingCandidate>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EncodingCandidate {
    pub encoding: String,
    /// A word on which the candidates differ, decoded with `encoding`, and its line number.
    pub example: String,
    pub line: u64,
}

pub trait Pattern {
    /// Adds to `failed` the index of each of `cells` that is not a full match.
    fn mismatches(&self, text: &Text, cells: &[Span], failed: &mut Vec<u32>);
}

pub trait JsonSchema {
    /// The reason why `json` violates the schema, if it does.
    fn violation(&self, json: &str) -> Option<String>;
    /// The property of the object `json` that `violation` is about, if it is about one.
    fn find_invalid_property(&self, json: &str) -> Option<String>;
}

/// A workbook file. `crates/workbook` defines the syntax of its lines. `sheet` is an index in `list_sheets`.
pub trait Workbook {
    /// Appends the next bytes of the file.
    fn push(&self, chunk: &[u8]);
    /// Must succeed before the methods below are called. The code `NotCsv` means that the file is no workbook.
    fn open(&self, limits: &Limits) -> Result<()>;
    /// All sheets, and the indexes of those that have data and match the option `sheet`: at least one.
    fn list_sheets(&self, option: Option<&Value>) -> Result<(Vec<Sheet>, Vec<usize>)>;
    /// The first lines. With `min_line`, they reach that line, are padded to one width, and mark merged cells.
    fn read_sample(&self, sheet: usize, min_line: Option<u32>) -> Result<Vec<u8>>;
    /// Such as `C:C, 5:7`. It must follow a `read_sample` with `min_line`.
    fn format_hidden_ranges(&self, sheet: usize) -> String;
    fn open_lines(&self, sheet: usize) -> Result<Box<dyn SheetLines>>;
}

pub trait SheetLines {
    /// The next whole lines, or none after the last; and the offset in the file that corresponds to their end.
    fn read_chunk(&mut self) -> Result<(Vec<u8>, usize)>;
}
