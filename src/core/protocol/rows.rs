//! The formats in which rows are sent to the caller.

use super::serialize::serialize_view;
use serde::Serialize;
use tsify::Tsify;

/// Some records of one file, for review.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct Page {
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    /// The line of the first record.
    pub line: u64,
    /// How many records there are, how many have an error or a warning, and how many were repaired.
    pub records: u32,
    pub errors: u32,
    pub warnings: u32,
    pub repaired: u32,
    pub causes: Vec<Cause>,
    /// JSON of `{ line, text, cells, issues?, warnings?, repair? }[]`. `cells` is `null` if the record could not be split.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

/// How many records of a page have one kind of error.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Cause {
    pub code: &'static str,
    #[tsify(type = "string | null")]
    pub column: Option<String>,
    pub count: u32,
}

/// Consecutive accepted rows, as they are staged.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    /// Rows are numbered from 1.
    pub first_row: u64,
    pub count: usize,
    /// Empty unless the source has several files.
    pub files: Vec<FileStart>,
    /// The rows' lines, as pairs of little-endian float64: the difference from the previous line (from 0 for
    /// the first), and the number of consecutive rows with that difference.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub line_steps: Vec<u8>,
    /// In the form that `sink::staged` describes.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub values: Vec<u8>,
    /// XXH3-128 of `values`, in hexadecimal.
    pub digest: String,
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileStart {
    pub first_row: u64,
    pub name: String,
}

/// Rows in a few flat buffers, which cross to another thread without a copy. Cells are in column-major order.
#[derive(Debug, Clone, Default, Serialize, Tsify)]
pub struct RowBatch {
    pub file: Option<String>,
    pub names: Vec<String>,
    /// A little-endian float64 for each row: its line.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub lines: Vec<u8>,
    /// A `CellKind` for each cell.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub kinds: Vec<u8>,
    /// Eight little-endian bytes for each cell: its number as a float64 or, for the kinds that have text, where
    /// that starts and ends in `text` or `ascii`, as two int32 that count UTF-16 code units.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub numbers: Vec<u8>,
    /// The text of the `Ascii` cells. Kept apart, it is decoded faster and into strings of half the size.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub ascii: Vec<u8>,
    /// UTF-8. A byte order mark at its start belongs to a cell.
    #[serde(serialize_with = "serialize_view")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub text: Vec<u8>,
}

/// What a cell of a `RowBatch` holds. The kinds from `Ascii` on have text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum CellKind {
    Null = 0,
    False = 1,
    True = 2,
    Number = 3,
    /// A string.
    Ascii = 4,
    String = 5,
    BigInt = 6,
    /// ISO 8601, as `new Date` reads it, in UTC.
    Date = 7,
    Json = 8,
    /// A JSON array of strings, each the digits of a bigint.
    BigIntList = 9,
    /// A JSON array of strings, each a `Date`.
    DateList = 10,
}
