use crate::support::*;
use csv_preflight::{Verb, run_files};
use serde_json::json;

#[test]
fn counts_are_exact_past_max_issues() {
    let csv = format!("a,b\n1,1\n2,2\n3,x\n{}", "y,4\n".repeat(5));
    let report =
        validate(&csv, json!({ "maxIssues": 2, "head": 1, "fields": { "a": { "type": "integer" } } }));
    assert_eq!(list_issues(&report), ["5 not-an-integer", "6 not-an-integer"]);
    assert_eq!(report["issueCounts"], json!({ "not-an-integer": 5, "outlier": 1 }));
    assert_eq!(
        report["counts"],
        json!({ "records": 8, "accepted": 3, "rejected": 5, "repaired": 0, "skipped": 0 })
    );
    assert_eq!(report["head"], json!([{ "a": 1, "b": "1" }]));
}

#[test]
fn a_file_level_error_cannot_be_skipped() {
    let schema = json!({ "fields": [{ "name": "item" }, { "name": "price" }] });
    let outcome = convert("item\nLamp\n", json!({ "schema": schema }));
    assert!(outcome.refusal.unwrap().contains("\"price\""));
}

#[test]
#[rustfmt::skip]
fn edits_change_cells() {
    let cases = [
        (json!([{ "line": 3, "column": "b", "value": "\"2\"" }]), "1,x\r\n2,\"\"\"2\"\"\"\r\n"),
        (json!([{ "line": 2, "column": "b", "value": "y" }, { "line": 2, "column": "b", "value": "z" }]), "1,z\r\n2,x\r\n"),
        (json!([{ "line": 2, "column": "b", "value": "y" }, { "column": "b", "from": "x", "value": "z" }]), "1,y\r\n2,z\r\n"),
        (json!([{ "file": "other.csv", "line": 2, "column": "b", "value": "y" }]), "1,x\r\n2,x\r\n"),
    ];
    for (edits, expected) in cases {
        assert_eq!(as_text(&convert("a,b\n1,x\n2,x\n", json!({ "edits": edits })).output), format!("a,b\r\n{expected}"));
    }
    assert_eq!(list_issues(&validate("a,b\n1,x\n", json!({ "edits": [{ "line": 9, "column": "b", "value": "y" }] }))), ["9 cell-edit-unused"]);
}

#[test]
fn several_files_are_one_table() {
    let files: [(_, &[u8]); 3] = [
        (Some("us.csv"), b"due,price\n12/31/2024,1.5\n"),
        (Some("none.csv"), b""),
        (Some("de.csv"), b"Price;Due;note\n1.200,5;30.01.2025;x\n"),
    ];
    let outcome = run_files(Verb::Convert, &files, &json!({ "extraColumns": "keep" }), 3).unwrap();
    assert_eq!(as_text(&outcome.output), "due,price,note\r\n2024-12-31,1.5,\r\n2025-01-30,1200.5,x\r\n");
    assert_eq!(list_issues(&outcome.report), ["null file-empty"]);
    assert_eq!(outcome.report["settings"]["files"]["de.csv"]["delimiter"], ";");
    assert_eq!(
        run_files(Verb::Convert, &files, &outcome.report["settings"], 100).unwrap().output,
        outcome.output
    );
}
