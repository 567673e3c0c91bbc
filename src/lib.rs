#![doc = include_str!("../docs/rust.md")]

mod bindings;
mod core;
mod infer;
mod job;
mod options;
mod schema;
mod sink;
mod source;
mod table;
mod validate;
mod values;

#[cfg(not(target_arch = "wasm32"))]
pub use bindings::native::{Job, Outcome, RunOptions, output_schema, run, run_files};
#[cfg(not(target_arch = "wasm32"))]
pub use bindings::native_writers::create_template;
pub use core::batch::SkipReason;
pub use core::error::{Error, ErrorCode};
pub use core::protocol::{Destination, FilePreview, PreviewColumn, PreviewLine, Request, Verb};
pub use core::report::codes::get_codes;
pub use core::report::{
    Choice, Code, Column, Counts, Details, Issue, Question, Repair, Report, Severity, Sheet, SkippedLine,
    UnmatchedValue,
};
#[cfg(not(target_arch = "wasm32"))]
pub use csv_preflight_schemas::{Language, generate_code};
pub use options::{
    Columns, Edit, ExtraColumns, FailOn, Format, Header, HeaderCase, Limits, LineEnd, OnInvalid, Options,
    SpreadsheetFormat,
};
