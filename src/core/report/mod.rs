//! What a run found: the report, its issues, repairs and questions.

pub mod codes;
mod collector;
mod diagnostic;
mod question;
mod text;

pub use collector::{FileId, IssueCollector};
pub use diagnostic::{Code, Diagnostic};
pub use question::{Choice, Question, Questions};
pub use text::{format_count, quote_text, shorten_text};

use crate::core::batch::SkipReason;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tsify::Tsify;

/// The variable parts of a message, by name.
pub type Details = IndexMap<&'static str, String>;

/// Everything that a run found, as plain JSON.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// No issue has the severity `"error"`.
    pub valid: bool,
    pub counts: Counts,
    /// What was given and what was inferred. Passed back as options, it repeats the run.
    #[tsify(type = "Settings")]
    pub settings: Map<String, Value>,
    /// The given schema, or the inferred one.
    #[tsify(type = "Schema")]
    pub schema: Value,
    /// The table's columns, in the output's order. Those with `output: false` are not written.
    pub columns: Vec<Column>,
    /// The first accepted rows, in the form that `"json"` writes.
    #[tsify(type = "Record<string, unknown>[]")]
    pub head: Box<RawValue>,
    /// At most `maxIssues`, in file order. Errors displace warnings.
    pub issues: Vec<Issue>,
    /// Exact counts by code, past `maxIssues` too.
    #[tsify(type = "Record<string, number>")]
    pub issue_counts: IndexMap<&'static str, u64>,
    /// At most `maxIssues`.
    pub repairs: Vec<Repair>,
    /// The skipped lines that are not blank; at most `maxIssues`.
    pub skipped: Vec<SkippedLine>,
    pub questions: Vec<Question>,
    /// The tabs of each workbook, in order. The one that was read is `settings.sheet`.
    pub sheets: Vec<Sheet>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    /// The workbook's name, if the source has several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub file: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct Counts {
    /// Accepted plus rejected.
    pub records: u64,
    pub accepted: u64,
    pub rejected: u64,
    /// Records that were repaired, whether or not their values then passed.
    pub repaired: u64,
    /// Lines that are no records: blanks, titles, comments, repeated headers, a footer, removed rows.
    pub skipped: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Column {
    pub name: String,
    /// The header's text in the file; `null` without a header, or if the file lacks the column.
    #[tsify(type = "string | null")]
    pub header: Option<String>,
    /// The column's position in the file, from 0; `null` if the file lacks it.
    #[tsify(type = "number | null")]
    pub index: Option<usize>,
    /// How many of its cells hold no value.
    pub missing: u64,
    /// Present only for a field that is not written.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional, type = "false")]
    pub output: Option<bool>,
    /// The currency sign or code that was removed from its amounts. If files differ, all of them, separated by `", "`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub currency: Option<String>,
    /// For a field with `enum` or `categories`: the texts that match no member, the commonest first; at most 1,000.
    #[serde(rename = "unmatchedValues", skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub unmatched_values: Option<Vec<UnmatchedValue>>,
    /// Only from `validateCells`: the text of a derived value, or of the `default` for an absent column.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub value: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct UnmatchedValue {
    /// The text in the file, as a key for `valueMap`.
    pub value: String,
    /// How many rows have it.
    pub count: u64,
    /// The most similar member, if one stands out. It is never applied.
    #[tsify(type = "string | number | null")]
    pub suggestion: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Issue {
    pub code: &'static str,
    pub severity: Severity,
    /// A sentence that the file's owner can act on.
    pub message: String,
    /// The file's name; `null` if it has none.
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    /// The physical line on which the record starts, from 1.
    #[tsify(type = "number | null")]
    pub line: Option<u64>,
    /// The column's name; `null` if the issue is about a whole row or file.
    #[tsify(type = "string | null")]
    pub column: Option<String>,
    /// The cell, or the row, as typed.
    #[tsify(type = "string | null")]
    pub value: Option<String>,
    /// The other parts of the message, for translating or rewording it.
    #[tsify(type = "Record<string, string>")]
    pub details: Details,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Repair {
    pub code: &'static str,
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    pub line: u64,
    /// The record as typed.
    pub before: String,
    /// The record as it was read, properly quoted in the file's dialect.
    pub after: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct SkippedLine {
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    pub line: u64,
    /// The line as typed.
    pub text: String,
    pub reason: SkipReason,
}
