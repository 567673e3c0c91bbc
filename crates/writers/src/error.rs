//! Errors that end a call.

use serde::Serialize;
use std::collections::BTreeMap;

/// The subset of the engine's error codes that a writer raises.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorCode {
    Limit,
    Options,
    Internal,
}

#[derive(Debug, Serialize)]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    pub details: BTreeMap<&'static str, String>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(code: ErrorCode, message: String) -> Self {
        Self { code, message, details: BTreeMap::new() }
    }

    /// The table exceeds a limit of the file format.
    pub(crate) fn format_limit(message: String) -> Self {
        Self::new(ErrorCode::Limit, message).with_detail("limit", "format")
    }

    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, format!("The output could not be written: {cause}."))
    }

    pub(crate) fn with_detail(mut self, name: &'static str, value: impl ToString) -> Self {
        self.details.insert(name, value.to_string());
        self
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}

/// `text` in quotes for a message, truncated if it is long.
pub fn quote_text(text: &str) -> String {
    const MAX_CHARACTERS: usize = 60;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
