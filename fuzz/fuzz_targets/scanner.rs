//! A well-formed table is read as csv-core reads it, or the report has a question. Only blank rows, exact repeats of
//! the header and a line of dashes right below it may be skipped. In the input, `|` separates cells and `/` rows.

#![no_main]

use csv_preflight_fuzz::{convert, parse_rows, quote_cell};
use serde_json::json;

const HEADER: [&str; 3] = ["first", "second", "third"];

fn build_table(input: &str) -> String {
    let mut csv = HEADER.join(",");
    for (index, row) in input.split('/').enumerate() {
        let mut cells = row.splitn(3, '|').map(|cell| match cell.contains([',', '"', '\r', '\n']) {
            true => quote_cell(cell),
            false => cell.to_owned(),
        });
        let [first, second, third] = [(); 3].map(|()| cells.next().unwrap_or_default());
        csv += &format!("{}{first},{second},{third}", ["\n", "\r\n", "\r"][index % 3]);
    }
    csv
}

/// `index` counts the rows that are not blank, and is 0 for the header.
fn is_skippable(index: usize, row: &[String]) -> bool {
    let bytes = || row.iter().flat_map(|cell| cell.bytes()).filter(|byte| !byte.is_ascii_whitespace());
    let is_underline = index == 1 && bytes().all(|byte| b"-=_*+:`".contains(&byte));
    bytes().count() == 0 || (index > 0 && row == HEADER) || is_underline
}

/// Whether `input` may have what the manual lists as file syntax: a form feed, Ctrl-Z, or Excel's `="007"`.
fn has_file_syntax(input: &str) -> bool {
    input.contains(['\x0c', '\x1a']) || input.contains("=\"")
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    if has_file_syntax(input) {
        return;
    }
    let csv = build_table(input);
    let options =
        json!({ "delimiter": ",", "quote": "\"", "escape": "\"", "header": 1, "inferTypes": false });
    let Some(outcome) = convert(csv.as_bytes(), &options) else { return };
    if outcome.report["questions"] != json!([]) {
        return;
    }
    let mut output = parse_rows(&outcome.output).into_iter().peekable();
    let mut index = 0;
    for row in &parse_rows(csv.as_bytes()) {
        let is_written = output.next_if_eq(row).is_some();
        assert!(
            is_written || is_skippable(index, row),
            "{row:?} is missing from {csv:?}: {}",
            outcome.report
        );
        index += usize::from(row.iter().any(|cell| !cell.trim_ascii().is_empty()));
    }
    assert_eq!(output.next(), None, "the output of {csv:?} has an extra row");
});
