use crate::support::*;
use csv_preflight::{Verb, run_files};
use serde_json::{Value, json};

fn create_schema(mut keys: Value) -> Value {
    keys["fields"] = json!([{ "name": "a", "type": "integer" }, { "name": "b", "type": "number" }]);
    json!({ "schema": keys })
}

#[test]
#[rustfmt::skip]
fn keys_compare_values() {
    let refers = json!({ "foreignKeys": [{ "fields": "b", "reference": { "resource": "", "fields": ["a"] } }] });
    let cases: [(Value, &str, &[&str]); 5] = [
        (json!({ "primaryKey": "a" }), "1,1\n01,2\n,3\n", &["3 duplicate", "4 required"]),
        (json!({ "primaryKey": ["a", "b"] }), "1,23\n12,3\n1,23.0\n", &["4 duplicate"]),
        (json!({ "uniqueKeys": [["a", "b"]] }), "1,\n1,\nx,1\nx,1\n", &["4 not-an-integer", "5 not-an-integer"]),
        (refers.clone(), "1,3\n2,\n3,1.0\n", &[]),
        (refers, "1,4\n2,2\n", &["2 foreign-key"]),
    ];
    for (keys, rows, expected) in cases {
        assert_eq!(list_issues(&validate(&format!("a,b\n{rows}"), create_schema(keys))), expected, "{rows}");
    }
}

#[test]
fn a_duplicate_names_both_lines() {
    let rows: String = (0..50_000).map(|row| format!("{row},1\n")).collect();
    let report = validate(&format!("a,b\n{rows}7,2\n"), json!({ "keys": ["a"] }));
    assert_eq!(
        report["issues"][0]["message"],
        "Line 50002 repeats \"7\" from line 9, but \"a\" must be unique."
    );

    let files: [(_, &[u8]); 3] = [
        (Some("x.csv"), b"a,b\n5,1\n"),
        (Some("y.csv"), b"b;a\n1;6\n1,5;7\n"),
        (Some("z.csv"), b"a,b\n7,1\n"),
    ];
    let report =
        run_files(Verb::Validate, &files, &create_schema(json!({ "primaryKey": "a" })), 5).unwrap().report;
    assert_eq!(report["issues"][0]["file"], "z.csv");
    assert_eq!(
        report["issues"][0]["message"],
        "Line 2 repeats \"7\" from line 3 of y.csv, but \"a\" must be unique."
    );
}

#[test]
fn the_keys_option_adds_to_the_primary_key() {
    let schema = json!({ "fields": [{ "name": "id" }, { "name": "email" }], "primaryKey": "id" });
    let csv = "id,email\n1,a\n1,b\n,c\n2,a\n3,\n4,d\n";
    let expected = ["3 duplicate", "4 required", "5 duplicate", "6 required"];
    let report = validate(csv, json!({ "schema": schema, "keys": ["email"] }));
    assert_eq!(list_issues(&report), expected);
    for options in
        [json!({ "schema": report["schema"] }), json!({ "schema": report["schema"], "keys": ["email"] })]
    {
        assert_eq!(list_issues(&validate(csv, options)), expected);
    }
}
