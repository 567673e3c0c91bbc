//! The result of the operation `preview`.

use serde::Serialize;
use tsify::Tsify;

/// The start of one file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FilePreview {
    /// The file's name; `null` if it has none.
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    /// The first physical lines that are not empty, decoded.
    pub lines: Vec<PreviewLine>,
    /// The file's columns, including those that the schema lacks.
    pub file_columns: Vec<PreviewColumn>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct PreviewLine {
    /// The line number, from 1.
    pub line: u64,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct PreviewColumn {
    /// The name after `columns` and `headerCase`.
    pub name: String,
    /// The column's index in the file, from 0.
    pub index: usize,
    /// The first distinct cells that are not empty.
    pub samples: Vec<String>,
}
