//! The options `minRows`, `failOn` and `sourceColumn`.

use crate::support::{as_text, convert, list_issues, validate};
use csv_preflight::{Verb, run, run_files};
use serde_json::json;

#[test]
fn min_rows_counts_accepted_rows_and_cannot_be_skipped() {
    let options = |limit: u32| json!({ "fields": { "id": { "type": "integer" } }, "minRows": limit });
    assert_eq!(list_issues(&validate("id,name\n", json!({ "minRows": 1 }))), ["null too-few-rows"]);
    assert_eq!(convert("id,name\n1,a\nx,b\n", options(1)).refusal, None);
    let outcome = convert("id,name\n1,a\nx,b\n", options(2));
    assert_eq!(outcome.refusal.unwrap(), "The number of accepted rows is 1, but must be at least 2.");
    assert!(outcome.output.is_empty());
}

#[test]
fn fail_on_makes_only_its_own_kinds_invalid() {
    let files = [
        (
            "warning",
            "id,size\n1,1\n2,2\n".to_owned(),
            json!({ "size": { "type": "integer", "warnings": { "maximum": 1 } } }),
        ),
        ("repair", "id,name\n1,\"a \"b\" c\"\n2,d\n".to_owned(), json!({})),
        ("question", "id,day\n1,01/02/2026\n2,03/04/2026\n".to_owned(), json!({})),
    ];
    for (kind, csv, fields) in &files {
        for (given, ..) in &files {
            // The count does not depend on how many issues are listed.
            let report = validate(csv, json!({ "fields": fields, "failOn": [given], "maxIssues": 0 }));
            assert_eq!(report["valid"], kind != given, "{kind} with {given}");
            assert_eq!(report["issueCounts"].get(format!("fail-on-{given}")).is_some(), kind == given);
        }
    }
}

#[test]
fn fail_on_prevents_output_unless_invalid_rows_are_skipped() {
    let (csv, options) = ("id,name\n1,\"a \"b\" c\"\n", json!({ "failOn": ["repair"] }));
    let refusal = run(Verb::Convert, csv.as_bytes(), &options).unwrap().refusal;
    assert_eq!(refusal.unwrap(), "No repaired rows are allowed, but their number is 1.");
    let outcome = convert(csv, options);
    assert!(outcome.report["valid"] == false && outcome.output.starts_with(b"id,name\r\n1,"));
}

#[test]
fn source_column_holds_the_name_of_each_file() {
    let files = [(Some("a,1.csv"), &b"id\n1\n"[..]), (Some("b.csv"), b"id\n2\n3\n"), (None, b"id\n4\n")];
    let outcome = run_files(Verb::Convert, &files, &json!({ "sourceColumn": "file" }), 3).unwrap();
    assert_eq!(as_text(&outcome.output), "id,file\r\n1,\"a,1.csv\"\r\n2,b.csv\r\n3,b.csv\r\n4,\r\n");
    assert_eq!(outcome.report["head"][1], json!({ "id": 2, "file": "b.csv" }));
    assert_eq!(as_text(&convert("id,name\n", json!({ "sourceColumn": "file" })).output), "id,name,file\r\n");
    let error = run(Verb::Validate, b"id,name\n1,a\n", &json!({ "sourceColumn": "id" })).unwrap_err();
    assert_eq!(error.details["option"], "sourceColumn");
}
