//! Workbooks as a source. tests/workbooks has the files that LibreOffice saves.

mod cells;
mod errors;
mod files;
mod layout;
mod sheets;

use crate::support::{as_text, get_question_ids, iterate};
use csv_preflight::{Outcome, Verb, run};
use serde_json::Value;

fn convert(file: &[u8], mut options: Value) -> Outcome {
    options["onInvalid"] = "skip".into();
    run(Verb::Convert, file, &options).unwrap_or_else(|error| panic!("{error}"))
}

/// The lines that `convert` writes, then `!cell code` for each error and `?id` for each question.
fn summarize(file: &[u8], options: Value) -> String {
    let Outcome { output, report, .. } = convert(file, options);
    let errors = iterate(&report, "issues").filter(|issue| issue["severity"] == "error").map(|issue| {
        let location = issue["details"]["cell"].as_str().map_or(issue["line"].to_string(), str::to_owned);
        format!("!{location} {}", issue["code"].as_str().unwrap())
    });
    let questions = get_question_ids(&report).into_iter().map(|id| format!("?{id}"));
    let lines = as_text(&output).split_terminator("\r\n").map(str::to_owned);
    Vec::from_iter(lines.chain(errors).chain(questions)).join(" / ")
}
