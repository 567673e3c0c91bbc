use crate::support::*;
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

fn list_described(report: &Value) -> Vec<String> {
    let describe =
        |issue: &Value| format!("{} {} {}", issue["line"], issue["severity"], issue["code"]).replace('"', "");
    iterate(report, "issues").map(describe).collect()
}

#[test]
fn warnings_reject_nothing() {
    let schema = json!({ "fields": [
        { "name": "id", "warnings": { "unique": true, "pattern": "[a-z]+", "maxLength": 3 } },
        { "name": "n", "type": "number", "warnings": { "required": true, "maximum": 10 } },
        { "name": "size", "warnings": { "enum": ["S"] } },
    ] });
    let csv = "id,n,size\na,11,s\na,,S\nB,1,XL\nlong,1,\n";
    let outcome = run(Verb::Convert, csv.as_bytes(), &json!({ "schema": schema })).unwrap();
    assert_eq!(as_text(&outcome.output), csv.replace(",s\n", ",S\n").replace('\n', "\r\n"));
    assert_eq!((&outcome.report["valid"], &outcome.report["counts"]["accepted"]), (&json!(true), &json!(4)));
    let expected = [
        "2 warning maximum",
        "3 warning duplicate",
        "3 warning required",
        "4 warning pattern",
        "4 warning enum",
        "5 warning max-length",
    ];
    assert_eq!(list_described(&outcome.report), expected);
    assert_eq!(outcome.report["issues"][0]["details"]["limit"], "10");
    assert_eq!(outcome.report["schema"], schema);
}

#[test]
fn a_cell_with_an_error_gets_no_warning() {
    let field = json!({ "name": "n", "type": "integer", "constraints": { "maximum": 100 }, "warnings": { "maximum": 10, "required": true } });
    let report = validate("n\n11\n101\nx\n", json!({ "schema": { "fields": [field] } }));
    assert_eq!(list_described(&report), ["2 warning maximum", "3 error maximum", "4 error not-an-integer"]);
    assert_eq!(report["issues"][1]["details"]["limit"], "100");
}

#[test]
fn errors_and_file_warnings_displace_row_warnings() {
    let schema = json!({ "primaryKeys": [], "fields": [{ "name": "n", "type": "integer", "warnings": { "maximum": 1 } }] });
    let report = validate("n\n2\n2\n2\nx\n", json!({ "schema": schema, "maxIssues": 2 }));
    assert_eq!(list_described(&report), ["null warning schema-property-ignored", "5 error not-an-integer"]);
    assert_eq!(report["issueCounts"]["maximum"], 3);
}

#[test]
fn warnings_apply_to_inferred_fields() {
    let report =
        validate("a,n\nx,5\ny,50\n", json!({ "fields": { "n": { "warnings": { "maximum": 10 } } } }));
    assert_eq!(list_described(&report), ["3 warning maximum"]);
}

#[test]
fn messages_replace_sentences() {
    let messages = json!({ "pattern": "Use {2} letters.", "required": "Needed.", "unique": "Taken." });
    let options = json!({ "fields": { "n": { "messages": { "type": "Digits only." } } }, "schema": { "fields": [
        { "name": "sku", "constraints": { "pattern": "[A-Z]{2}", "required": true, "unique": true }, "messages": messages },
        { "name": "n", "type": "integer", "constraints": { "minimum": 0 }, "warnings": { "maximum": 9 }, "messages": { "maximum": "Sure?" } },
    ] } });
    let outcome = convert("sku,n\nabc,1\n,1\nAA,x\nAA,10\nBB,-1\n", options);
    let messages: Vec<_> =
        iterate(&outcome.report, "issues").map(|issue| issue["message"].as_str().unwrap()).collect();
    let unchanged = r#"Line 6 has "-1" in column "n", which must be at least 0."#;
    assert_eq!(messages, ["Use {2} letters.", "Needed.", "Digits only.", "Taken.", "Sure?", unchanged]);
    assert_eq!(
        (&outcome.report["issues"][0]["code"], &outcome.report["issues"][0]["value"]),
        (&json!("pattern"), &json!("abc"))
    );
    assert!(as_text(&outcome.rejected).contains(r#"2,"Line 2, column ""sku"": Use {2} letters.",abc,1"#));
}

#[test]
fn wrong_warnings_and_messages_are_schema_errors() {
    #[rustfmt::skip]
    let cases = [
        (json!({ "name": "a", "messages": { "patern": "x" } }), "Did you mean \"pattern\"?"),
        (json!({ "name": "a", "warnings": { "maximun": 1 } }), "Did you mean \"maximum\"?"),
        (json!({ "name": "a", "warnings": { "maximum": 1 } }), "in its warnings, maximum does not apply"),
        (json!({ "name": "a", "categories": [{ "value": "x", "aliases": "y" }] }), "list of strings"),
    ];
    for (field, expected) in cases {
        let message =
            run(Verb::Validate, b"a\n1\n", &json!({ "schema": { "fields": [field] } })).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}
