//! Errors that end a call. Bad rows are not errors: they are issues in the report.

use crate::core::report::Details;
use serde::Serialize;
use tsify::Tsify;

/// The category of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    Empty,
    NotCsv,
    Encoding,
    Archive,
    Decrypt,
    Limit,
    Unreadable,
    Options,
    Schema,
    Internal,
    Invalid,
}

/// The reason why a call failed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub code: ErrorCode,
    /// What happened, and what to do about it.
    pub message: String,
    /// The data in `message`, by name: `option`, `limit`, `maximum`, `file` and `line`, where they apply.
    pub details: Details,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: Details::new() }
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Options, message)
    }

    /// An invalid value of the option `name`. `predicate` completes the sentence that starts with that name.
    pub(crate) fn option(name: &str, predicate: impl AsRef<str>) -> Self {
        Self::options(format!("The option \"{name}\" {}", predicate.as_ref())).with_detail("option", name)
    }

    pub(crate) fn no_header_line(line: u64) -> Self {
        Self::option("header", format!("names line {line}, but no row of the file starts there."))
            .with_detail("line", line)
    }

    pub(crate) fn empty_file() -> Self {
        Self::new(ErrorCode::Empty, "The file is empty. Export it again, and check that it has rows.")
    }

    pub(crate) fn schema(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Schema, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Limit, message)
    }

    pub(crate) fn with_detail(mut self, name: &'static str, value: impl ToString) -> Self {
        self.details.insert(name, value.to_string());
        self
    }

    /// Records which property of the option `limits` was exceeded, and its value.
    pub(crate) fn with_limit(self, name: &str, maximum: usize) -> Self {
        self.with_detail("limit", name).with_detail("maximum", maximum)
    }

    /// Records which of several files caused the error.
    pub(crate) fn in_file(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => {
                Self { message: format!("{name}: {}", self.message), ..self }.with_detail("file", name)
            }
            None => self,
        }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
