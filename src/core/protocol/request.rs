//! What a job asks of its caller.

use super::serialize::{serialize_as_json, serialize_view};
use super::{Block, FilePreview, Page, RowBatch, RowCheck};
use crate::core::error::{Error, ErrorCode};
use crate::core::limits::Limits;
use crate::core::report::{Details, Report};
use serde::Serialize;
use tsify::Tsify;

/// A step that the caller of a job has to carry out.
#[derive(Debug, Serialize, Tsify)]
#[non_exhaustive]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    /// The first request, once the options are validated. Reply with a `Start`.
    Start {
        limits: Limits,
    },
    /// Reply with the `FileEntry` at this index in the source, or `null` after the last.
    /// Indexes are requested in order.
    File {
        index: usize,
    },
    /// Push the next bytes of a stream, ideally `size` of them; an empty chunk ends it. A stream with a new
    /// number starts at the first byte of `file`. At most three are open, and a file may be read many times.
    Read {
        stream: u32,
        file: usize,
        size: usize,
        progress: ReadPosition,
    },
    /// The stream will not be read again. It may not have ended.
    Close {
        stream: u32,
    },
    /// Make the `Host` methods of this module work.
    Load {
        module: Module,
    },
    /// Reply with a name for each header, as a list of strings.
    Rename {
        headers: Vec<String>,
    },
    /// Run the converters. `cells` holds text, or `null` where the cell is missing and skips its converter;
    /// `indexes` are the columns' positions in the file. Reply with a `Converted` for each cell, in order.
    Convert {
        cells: RowBatch,
        indexes: Vec<usize>,
    },
    /// Run the callback `by` on the rows that have passed so far. `indexes` identifies them in the requests for one
    /// batch. Reply with `RowCheckResults`.
    Check {
        by: RowCheck,
        rows: RowBatch,
        indexes: Vec<u32>,
    },
    /// Run `Verb::Keys` with the JSON `options` on the table `resource`. Reply with its output, or with nothing if
    /// there is no such table.
    Reference {
        resource: String,
        options: String,
    },
    /// Accepted rows, for `read`.
    Rows {
        rows: RowBatch,
    },
    /// Pass all further bytes for `to` through a writer of `crates/writers`, which is created from `description`.
    OpenWriter {
        to: Destination,
        description: String,
    },
    /// The next bytes of what `convert` writes.
    Write {
        to: Destination,
        #[serde(serialize_with = "serialize_view")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    Page(Page),
    Block(Block),
    Preview(FilePreview),
    /// JSON of `{ issues: Issue[], repairs: Repair[] }`: what was found since the last such request.
    Log {
        found: String,
    },
    /// The last request. `refusal` is set if the output must not be used, and says why.
    Done {
        #[serde(serialize_with = "serialize_as_json")]
        #[tsify(type = "string")]
        report: Box<Report>,
        refusal: Option<String>,
    },
    /// The last request of a job that has no table to report on.
    Failed {
        code: ErrorCode,
        message: String,
        #[tsify(type = "Record<string, string>")]
        details: Details,
    },
}

impl From<Error> for Request {
    fn from(Error { code, message, details }: Error) -> Self {
        Self::Failed { code, message, details }
    }
}

/// The position of a read within the job.
#[derive(Debug, Clone, Copy, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReadPosition {
    /// The zero-based index of this pass over all files, and the number of passes.
    pub pass: u32,
    pub passes: u32,
    /// This stream runs ahead of the pass to detect a format or an encoding, and may stop early.
    pub looks_ahead: bool,
    /// Records so far in this pass.
    pub rows: u64,
}

/// Modules that few files need, and that a browser therefore fetches on demand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Module {
    Encodings,
    Patterns,
    JsonSchema,
    Phone,
    Countries,
    Workbook,
}

/// The file that a `Request::Write` appends to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Destination {
    Output,
    Rejected,
}
