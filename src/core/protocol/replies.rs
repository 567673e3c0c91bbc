//! The caller's replies.

use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct Start {
    /// Whether the source may hold more than one file: a list of several, a directory or an archive.
    pub several: bool,
}

/// A file to read, or with `leftOut` one that is only named in the report.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct FileEntry {
    /// Unique within the source.
    pub name: Option<String>,
    pub left_out: bool,
    /// The encoding label that came with the file, as in an HTTP `Content-Type`.
    pub charset: Option<String>,
}

/// A converter's result for a cell: text that is still to be parsed with its field's format,
/// `null` for a missing value, a final value, or the error that it threw.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Converted {
    Text(String),
    /// A number, boolean, array or object.
    Json {
        #[tsify(type = "unknown")]
        json: Value,
    },
    /// A value that JSON cannot represent, in the format that `convert` writes: a bigint, `NaN`, `INF`, a `Date` as ISO 8601.
    Canonical {
        canonical: String,
    },
    Thrown {
        error: String,
    },
    Missing(#[tsify(type = "null")] ()),
}

/// The results of a `RowCheck` for a batch. `row` is an index in that batch.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct RowCheckResults {
    pub failures: Vec<Failure>,
    /// Cells to which a validator gave another value. Only keys are checked after that.
    pub changes: Vec<Change>,
    /// The fields that a transform of the whole row leaves out.
    pub dropped: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct Failure {
    pub row: usize,
    pub warns: bool,
    #[tsify(optional)]
    pub column: Option<String>,
    pub message: String,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
pub struct Change {
    pub row: usize,
    pub column: String,
    pub value: Converted,
}
