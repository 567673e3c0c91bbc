//! Helpers that run the engine and summarize its results.

use csv_preflight::{Outcome, Verb, run};
use serde_json::{Value, json};

pub fn validate(csv: &str, options: Value) -> Value {
    run(Verb::Validate, csv.as_bytes(), &options).unwrap_or_else(|error| panic!("{csv:?}: {error}")).report
}

/// Converts, leaving rejected rows out.
pub fn convert(csv: &str, mut options: Value) -> Outcome {
    options["onInvalid"] = "skip".into();
    run(Verb::Convert, csv.as_bytes(), &options).unwrap_or_else(|error| panic!("{csv:?}: {error}"))
}

pub fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("UTF-8")
}

/// Each issue as `line code`.
pub fn list_issues(report: &Value) -> Vec<String> {
    iterate(report, "issues")
        .map(|issue| format!("{} {}", issue["line"], issue["code"].as_str().unwrap()))
        .collect()
}

pub fn iterate<'a>(object: &'a Value, list: &str) -> impl Iterator<Item = &'a Value> {
    object[list].as_array().expect("a list").iter()
}

/// The ids of the open questions.
pub fn get_question_ids(report: &Value) -> Vec<&str> {
    iterate(report, "questions").map(|question| question["id"].as_str().unwrap()).collect()
}

/// The data rows that `convert` writes, then `!line code` for each rejected row and `?id` for each question.
pub fn summarize_conversion(csv: &str, options: Value) -> String {
    let Outcome { output, report, .. } = convert(csv, options);
    let errors = iterate(&report, "issues")
        .filter(|issue| issue["severity"] == "error" && issue["code"] != "ambiguous");
    let errors = errors.map(|issue| format!("!{} {}", issue["line"], issue["code"].as_str().unwrap()));
    let questions = get_question_ids(&report).into_iter().map(|id| format!("?{id}"));
    as_text(&output)
        .lines()
        .skip(1)
        .map(str::to_owned)
        .chain(errors)
        .chain(questions)
        .collect::<Vec<_>>()
        .join(" | ")
}

/// A tab-separated file with these cells in the column `x`, beside a row number `n`.
pub fn build_column_file(cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(row, cell)| format!("{row}\t{cell}\n"));
    format!("n\tx\n{}", rows.collect::<String>())
}

/// The result of each cell under `field`: its value as `convert` writes it, or `!` and its error's code.
pub fn convert_cells(mut field: Value, mut options: Value, cells: &[&str]) -> Vec<String> {
    field["name"] = "x".into();
    options["schema"] = json!({ "fields": [{ "name": "n", "type": "integer" }, field] });
    (options["delimiter"], options["processQuotes"], options["header"]) =
        ("\t".into(), false.into(), true.into());
    let outcome = convert(&build_column_file(cells), options);
    let result = |row: usize| {
        let error = iterate(&outcome.report, "issues")
            .find(|issue| issue["line"] == row + 2 && issue["severity"] == "error");
        let value = as_text(&outcome.output).lines().find_map(|line| line.strip_prefix(&format!("{row},")));
        error
            .map(|issue| format!("!{}", issue["code"].as_str().unwrap()))
            .or(value.map(str::to_owned))
            .unwrap_or("?".into())
    };
    (0..cells.len()).map(result).collect()
}

/// Checks `(cell, expected)` pairs, all in one column.
#[track_caller]
pub fn assert_column(field: Value, cases: &[(&str, &str)]) {
    assert_column_with(field, json!({}), cases);
}

#[track_caller]
pub fn assert_column_with(field: Value, options: Value, cases: &[(&str, &str)]) {
    let (cells, expected): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    assert_eq!(convert_cells(field.clone(), options, &cells), expected, "{cells:?} as {field}");
}

/// The converted file with `/` for line ends; or `!code:column` for each error and `?id` for each question;
/// or the message of the error.
fn describe_outcome(csv: &str, options: &Value) -> String {
    let report = match run(Verb::Validate, csv.as_bytes(), options) {
        Ok(outcome) => outcome.report,
        Err(error) => return error.message,
    };
    assert_eq!(validate(csv, report["settings"].clone()), report, "{csv:?} with its own settings");
    let to_string = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let errors = iterate(&report, "issues").filter(|issue| issue["severity"] == "error");
    let errors =
        errors.map(|issue| format!("!{}:{}", to_string(&issue["code"]), to_string(&issue["column"])));
    let questions = iterate(&report, "questions").map(|question| format!("?{}", to_string(&question["id"])));
    let problems: Vec<_> = errors.chain(questions).collect();
    if !problems.is_empty() {
        return problems.join(" ");
    }
    as_text(&run(Verb::Convert, csv.as_bytes(), options).unwrap().output).trim_end().replace("\r\n", "/")
}

#[track_caller]
pub fn assert_outcomes(options: Value, cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(csv, _)| (*csv, describe_outcome(csv, &options))).collect();
    let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found.1 != case.1).collect();
    assert!(wrong.is_empty(), "{options}: {wrong:#?}");
}
