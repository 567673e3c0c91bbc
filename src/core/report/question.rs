//! What the engine asks where a file has two readings, and how answers come back.

use super::codes::header::UNANSWERED;
use super::{Code, Details, Diagnostic};
use crate::core::error::{Error, Result};
use crate::core::suggest;
use indexmap::IndexMap;
use serde::Serialize;
use tsify::Tsify;

/// Something with two readings. Answer it by calling again with `answers: { [id]: choice.id }`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Question {
    /// `code`, then `:column` if it is about one, after `file:` if there are several files.
    pub id: String,
    pub code: &'static str,
    #[tsify(type = "string | null")]
    pub file: Option<String>,
    #[tsify(type = "string | null")]
    pub column: Option<String>,
    pub message: String,
    pub choices: Vec<Choice>,
    /// The parts of the message, for translating or rewording it.
    #[tsify(type = "Record<string, string>")]
    pub details: Details,
}

/// A possible answer to a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
pub struct Choice {
    pub id: String,
    pub label: String,
    /// What this choice makes of something in the file.
    pub example: String,
    /// The date in `example` as ISO 8601, if the question is about dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub date: Option<String>,
}

impl Choice {
    pub(crate) fn new(id: impl Into<String>, label: impl Into<String>, example: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into(), example: example.into(), date: None }
    }
}

/// One file's answers, and the questions that remain open about it.
#[derive(Debug, Clone, Default)]
pub struct Questions {
    file: Option<String>,
    /// Ids name their file only where there are several. An answer without a file holds for all of them.
    id_prefix: String,
    answers: IndexMap<String, String>,
    pub open: Vec<Question>,
}

impl Questions {
    pub fn new(file: Option<&str>, one_of_several: bool, answers: IndexMap<String, String>) -> Self {
        let id_prefix = file.filter(|_| one_of_several).map(|name| format!("{name}:")).unwrap_or_default();
        Self { file: file.map(str::to_owned), id_prefix, answers, open: Vec::new() }
    }

    /// The index in `choices` of the answer that was given, if one was.
    pub fn answer(&self, code: &str, column: Option<&str>, choices: &[&str]) -> Result<Option<usize>> {
        if self.answers.is_empty() {
            return Ok(None);
        }
        let id = format_local_id(code, column);
        let qualified_id = format!("{}:{id}", self.file.as_deref().unwrap_or_default());
        let Some(answer) = self.answers.get(&qualified_id).or_else(|| self.answers.get(&id)) else {
            return Ok(None);
        };
        choices.iter().position(|choice| choice == answer).map(Some).ok_or_else(|| {
            let suggestion = suggest::format_suggestion(answer, choices);
            Error::options(format!("\"{answer}\" is no answer to the question \"{id}\". {suggestion}"))
                .with_detail("option", "answers")
        })
    }

    /// The index in `choices` of the answer. Without one, the question is opened.
    pub fn ask(&mut self, subject: Diagnostic, choices: Vec<Choice>) -> Result<Option<usize>> {
        let ids: Vec<_> = choices.iter().map(|choice| choice.id.as_str()).collect();
        let answer = self.answer(subject.code.id, subject.column.as_deref(), &ids)?;
        if answer.is_none() {
            self.add(subject, choices);
        }
        Ok(answer)
    }

    /// Like `ask`, for a question that makes the report invalid. Without an answer, returns the first choice and the
    /// issue that stands for the question.
    pub fn require(
        &mut self,
        subject: Diagnostic,
        choices: Vec<Choice>,
    ) -> Result<(usize, Option<Diagnostic>)> {
        let issue = Diagnostic {
            code: &UNANSWERED,
            details: vec![("question", subject.code.id.into())],
            ..subject.clone()
        };
        Ok(self.ask(subject, choices)?.map_or((0, Some(issue)), |index| (index, None)))
    }

    /// Opens a question, unless it is open already.
    pub fn add(&mut self, subject: Diagnostic, choices: Vec<Choice>) {
        let id = format!("{}{}", self.id_prefix, format_local_id(subject.code.id, subject.column.as_deref()));
        if self.open.iter().any(|question| question.id == id) {
            return;
        }
        let message = subject.message();
        let location = [
            subject.line.map(|line| ("line", line.to_string())),
            subject.value.map(|value| ("value", value)),
        ];
        self.open.push(Question {
            id,
            code: subject.code.id,
            file: self.file.clone(),
            column: subject.column,
            message,
            choices,
            details: subject.details.into_iter().chain(location.into_iter().flatten()).collect(),
        });
    }

    pub fn is_open(&self, code: &Code) -> bool {
        self.open.iter().any(|question| question.code == code.id)
    }
}

fn format_local_id(code: &str, column: Option<&str>) -> String {
    column.map_or_else(|| code.to_owned(), |column| format!("{code}:{column}"))
}
