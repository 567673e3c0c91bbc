//! An issue before its message is formatted.

use super::text::{push_quoted, quote_text, to_report_text, to_visible};
use super::{Issue, Severity};
use indexmap::IndexMap;

/// A kind of issue, repair or question, with its one English sentence.
///
/// The sentence may hold `{line}`, `{column}`, `{value}` and any detail by name. The column and the value
/// are put in quotes. Details hold data, never English, so that a sentence can be translated by its code.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub id: &'static str,
    pub severity: Severity,
    pub template: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub line: Option<u64>,
    pub column: Option<String>,
    pub value: Option<String>,
    pub details: Vec<(&'static str, String)>,
}

impl Diagnostic {
    pub fn new(code: &'static Code) -> Self {
        Self { code, line: None, column: None, value: None, details: Vec::new() }
    }

    pub fn line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn column(self, name: &str) -> Self {
        Self { column: Some(name.to_owned()), ..self }
    }

    pub fn value(self, raw: &[u8]) -> Self {
        Self { value: Some(to_report_text(raw)), ..self }
    }

    pub fn detail(mut self, name: &'static str, value: impl ToString) -> Self {
        self.details.push((name, value.to_string()));
        self
    }

    /// The app's sentence from the field's `messages`, which replaces the template.
    fn get_custom_message(&self) -> Option<&str> {
        self.details.iter().find(|detail| detail.0 == "message").map(|detail| detail.1.as_str())
    }

    /// `message`, for a reader who sees neither the line nor the column beside it.
    pub fn format_with_location(&self) -> String {
        match (self.get_custom_message(), self.line, &self.column) {
            (Some(_), Some(line), Some(column)) => {
                format!("Line {line}, column {}: {}", quote_text(column), self.message())
            }
            _ => self.message(),
        }
    }

    pub fn message(&self) -> String {
        if let Some(message) = self.get_custom_message() {
            return message.to_owned();
        }
        let template = self.code.template;
        let mut message = String::with_capacity(template.len() + 64);
        let (mut braces, mut start) = (memchr::memchr2_iter(b'{', b'}', template.as_bytes()), 0);
        while let (Some(open), Some(close)) = (braces.next(), braces.next()) {
            message.push_str(&template[start..open]);
            start = close + 1;
            match &template[open + 1..close] {
                "line" => message.push_str(&self.line.unwrap_or(1).to_string()),
                "column" => push_quoted(&mut message, self.column.as_deref().unwrap_or_default()),
                "value" => push_quoted(&mut message, self.value.as_deref().unwrap_or_default()),
                name => {
                    let detail = self.details.iter().find(|detail| detail.0 == name);
                    debug_assert!(detail.is_some(), "{} lacks the detail {name}", self.code.id);
                    message.extend(detail.map_or("", |detail| &detail.1).chars().map(to_visible));
                }
            }
        }
        message + &template[start..]
    }

    pub fn into_issue(self, file: Option<&str>) -> Issue {
        Issue {
            code: self.code.id,
            severity: self.code.severity,
            message: self.message(),
            file: file.map(str::to_owned),
            line: self.line,
            column: self.column,
            value: self.value,
            details: IndexMap::from_iter(self.details),
        }
    }
}
