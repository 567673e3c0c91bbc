//! The reasons why a workbook cannot be read, and the limits on its size.

use crate::Sheet;
use std::fmt::Display;

/// The properties of the engine's option `limits` that apply to a workbook.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub record_bytes: u64,
    pub expansion: u64,
    pub expansion_free_bytes: u64,
    pub shared_string_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// Another kind of zip archive or Office file.
    NotWorkbook,
    Password,
    Corrupt,
    Empty,
    UnknownSheet,
    /// `name` is the property of `limits` that was exceeded.
    Limit {
        name: &'static str,
        maximum: u64,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn not_workbook() -> Self {
        Self { kind: ErrorKind::NotWorkbook, message: "The file is not a workbook.".into() }
    }

    pub(crate) fn password() -> Self {
        let message = "The file is protected by a password. Open it, remove the password, and save it again.";
        Self { kind: ErrorKind::Password, message: message.into() }
    }

    #[cold]
    pub fn corrupt(cause: impl Display) -> Self {
        const MAX_CAUSE_CHARS: usize = 120;
        // A library's message may quote the damaged content.
        let cause: String =
            cause.to_string().chars().filter(|it| !it.is_control()).take(MAX_CAUSE_CHARS).collect();
        let message = format!("The workbook is cut short or damaged ({cause}). Download or save it again.");
        Self { kind: ErrorKind::Corrupt, message }
    }

    pub(crate) fn empty(message: String) -> Self {
        Self { kind: ErrorKind::Empty, message }
    }

    pub(crate) fn unknown_sheet(label: &str, sheets: &[Sheet]) -> Self {
        const MAX_LISTED: usize = 20;
        let names = Vec::from_iter(sheets.iter().take(MAX_LISTED).map(|sheet| format!("{:?}", sheet.name)));
        let more = if sheets.len() > MAX_LISTED { ", …" } else { "" };
        let message = format!(
            "The option \"sheet\" is {label}, but the workbook has no such sheet. It has {}{more}.",
            names.join(", ")
        );
        Self { kind: ErrorKind::UnknownSheet, message }
    }

    fn limit(name: &'static str, maximum: u64, problem: String) -> Self {
        let message = format!("{problem} If that is right, raise limits.{name}.");
        Self { kind: ErrorKind::Limit { name, maximum }, message }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::corrupt(error)
    }
}

/// The limits for one file.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub limits: Limits,
    pub file_size: u64,
}

impl Budget {
    pub fn get_max_expanded_bytes(&self) -> u64 {
        self.limits.expansion.saturating_mul(self.file_size).max(self.limits.expansion_free_bytes)
    }

    pub fn check_expansion(&self, bytes: u64) -> Result<()> {
        if bytes > self.get_max_expanded_bytes() { Err(self.create_expansion_error()) } else { Ok(()) }
    }

    pub fn create_expansion_error(&self) -> Error {
        let maximum = self.limits.expansion;
        let problem = format!(
            "The workbook expands to over {maximum} times its size. Check it for cells far outside the table."
        );
        Error::limit("expansion", maximum, problem)
    }

    pub fn check_shared_strings(&self, bytes: u64) -> Result<()> {
        let maximum = self.limits.shared_string_bytes;
        if bytes <= maximum {
            return Ok(());
        }
        let problem = format!("The workbook's shared strings take more than {maximum} bytes.");
        Err(Error::limit("sharedStringBytes", maximum, problem))
    }

    pub fn check_record(&self, bytes: usize) -> Result<()> {
        let maximum = self.limits.record_bytes;
        if bytes as u64 <= maximum {
            return Ok(());
        }
        Err(Error::limit(
            "recordBytes",
            maximum,
            format!("A row of the workbook is longer than {maximum} bytes."),
        ))
    }
}

/// calamine indexes some records without a bounds check. In WebAssembly a panic traps, which the caller catches.
pub fn catch_panic<T>(action: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(action))
        .unwrap_or_else(|_| Err(Error::corrupt("a record is invalid")))
}
