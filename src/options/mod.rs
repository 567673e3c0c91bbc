//! The plain (JSON) options of a call. Functions, streams and secrets stay with the caller.

mod check;
mod json;
mod per_file;

pub use crate::core::limits::Limits;

use crate::core::host::Host;
use crate::values::cast::ParseContext;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;
use tsify::Tsify;

/// The options that are plain JSON. `report.settings` has this shape too.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename = "Settings", rename_all = "camelCase", deny_unknown_fields, default)]
#[tsify(rename = "Settings")]
pub struct Options {
    /// A Frictionless Table Schema v2. Without one, types are inferred from the whole file.
    #[tsify(type = "Schema")]
    pub schema: Option<Value>,
    /// `false`: with no schema, every cell stays the text it was.
    pub infer_types: Option<bool>,
    /// What separates cells; it may be several characters.
    pub delimiter: Option<String>,
    /// The character that encloses a cell.
    pub quote: Option<String>,
    /// The character that makes a quote literal: the quote itself, or a backslash.
    pub escape: Option<String>,
    /// Lines that start with this are skipped.
    pub comment: Option<String>,
    /// The only line end that ends a row. By default any of the three does.
    #[tsify(type = r#""\r\n" | "\n" | "\r""#)]
    pub line_end: Option<LineEnd>,
    /// `false`: a quote is an ordinary character.
    pub process_quotes: Option<bool>,
    /// A WHATWG encoding label, such as `"windows-1252"`.
    pub encoding: Option<String>,
    /// A country code: the hint for naming an encoding, and the default for phone numbers.
    pub region: Option<String>,
    /// The sheet of a workbook to read: its name, or its position from 1.
    #[tsify(type = "string | number")]
    pub sheet: Option<Value>,
    /// Whether there is a header, or its line number or numbers.
    pub header: Option<Header>,
    /// `{ inFile: name }` renames, filters and orders; `[names]` names a headerless file's columns.
    pub columns: Option<Columns>,
    /// Rewrites the header's names.
    pub header_case: Option<HeaderCase>,
    /// What happens to columns that the schema lacks.
    pub extra_columns: Option<ExtraColumns>,
    /// Partial fields, merged into the given or inferred schema.
    #[tsify(type = "Record<string, Partial<Field>>")]
    pub fields: Option<IndexMap<String, Value>>,
    /// By field, the value for a text in the file: `{ status: { Aktiv: "active" } }`. `null` makes the cell missing.
    #[tsify(type = "Record<string, Record<string, unknown>>")]
    pub value_map: Option<IndexMap<String, Value>>,
    /// Date patterns by column, in Java's syntax: `{ due: "dd/MM/yyyy" }`.
    #[tsify(type = "Record<string, string>")]
    pub date_patterns: Option<IndexMap<String, String>>,
    /// A column in which this occurs becomes a `list`.
    pub array_separator: Option<String>,
    /// Columns that are required and unique together, in addition to the schema's `primaryKey`.
    #[tsify(type = "readonly string[]")]
    pub keys: Option<Vec<String>>,
    /// Follows the specifications exactly: no repair, no approximate name matching, no locale formats.
    pub strict: Option<bool>,
    /// Whether `convert` and `read` throw on a rejected row, or deliver the accepted ones.
    pub on_invalid: Option<OnInvalid>,
    /// Answers to the report's questions: `{ [question.id]: choice.id }`.
    #[tsify(type = "Record<string, string>")]
    pub answers: Option<IndexMap<String, String>>,
    /// Options for one file of several, by its name.
    #[tsify(type = "Record<string, Settings>")]
    pub files: Option<IndexMap<String, Options>>,
    /// Corrections that are applied as the file is read.
    #[tsify(type = "readonly Edit[]")]
    pub edits: Option<Vec<Edit>>,
    /// What `convert` writes.
    pub format: Option<Format>,
    /// The format of the file of rejected rows. `"csv"` by default.
    pub rejected_format: Option<SpreadsheetFormat>,
    /// Which members of an archive or directory to read.
    pub glob: Option<String>,
    pub limits: Option<Limits>,
    /// How many rows the report's `head` holds. 10 by default.
    pub head: Option<usize>,
    /// How many issues, and how many repairs, the report keeps. 1,000 by default.
    pub max_issues: Option<usize>,
    /// The name of an added column that holds each row's file name.
    pub source_column: Option<String>,
    /// Fewer accepted rows than this are an error.
    #[tsify(type = "number")]
    pub min_rows: Option<u64>,
    /// What makes the report invalid, in addition to errors.
    #[tsify(type = "readonly FailOn[]")]
    pub fail_on: Option<Vec<FailOn>>,
    /// The CSV text of each table that a foreign key refers to, by its `resource`.
    #[cfg(not(target_arch = "wasm32"))]
    pub references: Option<IndexMap<String, String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineEnd {
    #[serde(rename = "\r\n")]
    CrLf,
    #[serde(rename = "\n")]
    Lf,
    #[serde(rename = "\r")]
    Cr,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected true, false, a line number or a list of line numbers")]
pub enum Header {
    Present(bool),
    Line(u64),
    Lines(#[tsify(type = "readonly number[]")] Vec<u64>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a list of names, or an object of { inFile: name }")]
pub enum Columns {
    Names(#[tsify(type = "readonly string[]")] Vec<String>),
    Mapping(#[tsify(type = "Record<string, string>")] IndexMap<String, String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum HeaderCase {
    Snake,
    Camel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ExtraColumns {
    Error,
    Ignore,
    Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Warning,
    Repair,
    Question,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum OnInvalid {
    Error,
    Skip,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Csv,
    Spreadsheet,
    Json,
    Ndjson,
    Xlsx,
}

impl Format {
    /// Whether a writer of `crates/writers` produces the file.
    pub(crate) fn needs_writer(self) -> bool {
        matches!(self, Self::Xlsx)
    }
}

/// The format of a file that a person edits: the rejected rows, or a template.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SpreadsheetFormat {
    #[default]
    Csv,
    Xlsx,
}

/// A correction to the record that starts on `line`: a cell's `value`, the record's whole `text`,
/// `remove: true`, or `repair: false` to refuse its repair. With `from` in place of `line`, the `value`
/// goes to every cell of the column that holds that text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    #[tsify(optional, type = "string | null")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub line: u64,
    #[tsify(optional)]
    pub column: Option<String>,
    #[tsify(optional)]
    pub from: Option<String>,
    #[tsify(optional)]
    pub value: Option<String>,
    #[tsify(optional)]
    pub text: Option<String>,
    #[tsify(optional)]
    pub remove: Option<bool>,
    #[tsify(optional)]
    pub repair: Option<bool>,
}

fn is_zero(line: &u64) -> bool {
    *line == 0
}

impl Columns {
    /// An empty list or mapping selects all columns.
    fn is_empty(&self) -> bool {
        match self {
            Self::Names(names) => names.is_empty(),
            Self::Mapping(mapping) => mapping.is_empty(),
        }
    }
}

impl Options {
    pub fn is_strict(&self) -> bool {
        self.strict == Some(true)
    }

    /// The header's line numbers, if `header` gives them.
    pub fn get_header_lines(&self) -> &[u64] {
        match &self.header {
            Some(Header::Line(line)) => std::slice::from_ref(line),
            Some(Header::Lines(lines)) => lines,
            _ => &[],
        }
    }

    pub fn create_parse_context(&self, host: Rc<dyn Host>) -> ParseContext {
        ParseContext {
            host,
            is_strict: self.is_strict(),
            region: self.region.clone(),
            max_depth: self.limits().depth,
        }
    }

    pub fn limits(&self) -> Limits {
        self.limits.unwrap_or_default()
    }
}
