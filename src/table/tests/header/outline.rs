//! Summarizes a detection in one line, and compares that with the expected one.

use crate::options::Options;
use crate::table::tests::detection::{Detection, detect};

pub fn detect_complete(text: &str, options: &Options) -> Detection {
    detect(text.as_bytes(), true, options).unwrap().unwrap()
}

/// The names (or the width, without a header), `@` the line where the rows start, `?` each question and `!` each
/// other issue.
pub fn format_outline(Detection { layout, questions, .. }: &Detection) -> String {
    let names =
        layout.header.as_ref().map_or(format!("{} bare", layout.bounds.width), |_| layout.names.join("/"));
    let question_ids = questions.open.iter().map(|question| format!(" ?{}", question.id));
    let issues = layout
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.code.id)
        .filter(|&code| code != "unanswered-question");
    let issues = issues.map(|code| format!(" !{code}"));
    format!("{names} @{}{}", layout.bounds.body.line, question_ids.chain(issues).collect::<String>())
}

/// Checks each text's outline, and that the detected settings reproduce it.
pub fn assert_outlines_with(options: &str, cases: &[(&str, &str)]) {
    let options = Options::from_json(options).unwrap();
    let mut failures = Vec::new();
    for (text, expected) in cases {
        let first = detect_complete(text, &options);
        let header = first.layout.setting.clone().filter(|_| first.questions.open.is_empty());
        let mut settings = options.to_json();
        settings.extend(Options { header, ..first.format.get_settings(&first.questions) }.to_json());
        let second =
            detect_complete(text, &Options::from_json(&serde_json::to_string(&settings).unwrap()).unwrap());
        let get_format = |it: &Detection| {
            (it.format.dialect.clone(), it.format.wrapping, it.layout.bounds.trailing_cell_count)
        };
        if format_outline(&first) != *expected {
            failures.push(format!("{text:?} is {:?}, not {expected:?}", format_outline(&first)));
        } else if format_outline(&second) != *expected || get_format(&first) != get_format(&second) {
            failures.push(format!("{text:?} is {:?} with its own settings", format_outline(&second)));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

pub fn assert_outlines(cases: &[(&str, &str)]) {
    assert_outlines_with("{}", cases);
}
