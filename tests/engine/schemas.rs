use crate::support::*;
use csv_preflight::ErrorCode;
use csv_preflight::{Verb, run};
use serde_json::json;

#[test]
#[rustfmt::skip]
fn a_rule_that_cannot_be_enforced_is_an_error() {
    let create_schema = |field: serde_json::Value| json!({ "fields": [field] });
    let cases = [
        (json!([]), "must be a Table Schema"),
        (create_schema(json!({ "type": "integer" })), "field number 1"),
        (create_schema(json!({ "name": "a", "type": "intger" })), "Did you mean \"integer\"?"),
        (create_schema(json!({ "name": "a", "constraints": { "minimun": 1 } })), "Did you mean \"minimum\"?"),
        (create_schema(json!({ "name": "a", "constraints": { "minimum": 1 } })), "minimum does not apply to the type \"string\""),
        (create_schema(json!({ "name": "a", "type": "date", "constraints": { "minimum": "soon" } })), "\"soon\" in minimum"),
        (create_schema(json!({ "name": "a", "categories": ["x"], "constraints": { "enum": ["y"] } })), "not among its categories"),
        (create_schema(json!({ "name": "a", "type": "number", "format": "money" })), "no format \"money\""),
        (create_schema(json!({ "name": "a", "type": "number", "as": "bigint" })), "needs the type \"integer\""),
        (create_schema(json!({ "name": "a", "timeZone": "UTC" })), "needs the type \"datetime\""),
        (json!({ "fields": [{ "name": "code" }], "primaryKey": "cod" }), "Did you mean \"code\"?"),
        (json!({ "fields": [{ "name": "a" }], "fieldsMatch": ["subset", "exact"] }), "expected one value"),
        (json!({ "fields": [{ "name": "a" }], "fieldsMatch": ["subst"] }), "Did you mean \"subset\"?"),
        (create_schema(json!({ "name": "a", "type": "array", "arrayItem": { "type": "intger" } })), "Did you mean \"integer\"?"),
        (json!({ "fields": [{ "name": "a" }], "foreignKeys": [{ "fields": "a", "reference": { "resource": "other", "fields": "a" } }] }), "in the option \"references\""),
    ];
    for (schema, expected) in cases {
        let error = run(Verb::Validate, b"a\n1\n", &json!({ "schema": schema })).unwrap_err();
        assert!(error.code == ErrorCode::Schema && error.message.contains(expected), "{schema}: {error:?}");
    }
}

#[test]
#[rustfmt::skip]
fn an_invalid_option_gets_a_suggestion() {
    let cases = [
        (json!({ "delimeter": ";" }), "Did you mean \"delimiter\"?"),
        (json!({ "format": "jsn" }), "Did you mean \"json\"?"),
        (json!({ "head": -1 }), "\"head\""),
        (json!({ "keys": ["prce"] }), "Did you mean \"price\"?"),
        (json!({ "fields": { "cost": {} } }), "Use one of \"item\", \"price\"."),
        (json!({ "datePatterns": { "item": "YYYY-mm-DD" } }), "yyyy-MM-dd"),
        (json!({ "edits": [{ "line": 2, "column": "itm", "value": "x" }] }), "Did you mean \"item\"?"),
        (json!({ "answers": { "decimal-mark:price": "coma" } }), "Did you mean \"comma\"?"),
    ];
    for (options, expected) in cases {
        let error = run(Verb::Validate, b"item,price\nLamp,1\n", &options).unwrap_err();
        assert!(error.code == ErrorCode::Options && error.message.contains(expected), "{options}: {error:?}");
    }
}

#[test]
fn rows_in_json_are_checked_as_output() {
    let schema = json!({ "primaryKey": "id", "fields": [
        { "name": "id", "type": "integer" },
        { "name": "due", "type": "date", "format": "%d.%m.%Y", "constraints": { "minimum": "01.02.2024" } },
        { "name": "tags", "type": "list" },
    ] });
    let rows = [
        (r#"{"id":1,"due":"2024-02-01","tags":["a","b"]}"#, None),
        (r#"{"id":2}"#, None),
        (r#"{"id":1}"#, Some("duplicate")),
        (r#"{"id":null}"#, Some("required")),
        (r#"{"id":3,"due":"2024-01-31"}"#, Some("minimum")),
        (r#"{"id":4.5}"#, Some("not-an-integer")),
        (r#"{"id":[5]}"#, Some("nested-value")),
        (r#"{"id":6,"tags":["a,b"]}"#, Some("not-a-list")),
        (r#"{"id":7,"admin":true}"#, Some("unknown-property")),
        ("[8]", Some("not-a-row")),
    ];
    let ndjson = rows.map(|row| row.0).join("\n");
    let report = run(Verb::ValidateRows, ndjson.as_bytes(), &json!({ "schema": schema })).unwrap().report;
    let expected = rows.iter().enumerate().filter_map(|(row, case)| Some(format!("{} {}", row + 1, case.1?)));
    assert_eq!(list_issues(&report), Vec::from_iter(expected));
    assert_eq!(report["head"][0], json!({ "id": 1, "due": "2024-02-01", "tags": ["a", "b"] }));
    assert_eq!(run(Verb::ValidateRows, b"", &json!({ "schema": schema })).unwrap().report["valid"], true);
}

#[test]
fn quoted_json_is_no_sign_of_another_table() {
    let fields = json!([{ "name": "id", "type": "integer" }, { "name": "name" }, { "name": "meta", "type": "object" }]);
    let row = |id: &str| format!("{id},Ann,\"{{\"\"a\"\":1}}\"\n");
    for gap in ["", "\n"] {
        let csv = format!("id,name,meta\n{}{gap}{}{}{}", row("1"), row(""), row("3"), row("4"));
        let report = convert(&csv, json!({ "schema": { "fields": fields } })).report;
        assert_eq!((&report["counts"]["accepted"], list_issues(&report)), (&json!(4), vec![]), "{csv}");
    }
}

#[test]
fn the_report_keeps_the_schema_as_given() {
    let schema = json!({
        "x-owner": { "team": "sales" },
        "fields": [
            { "type": "integer", "name": "id", "unit": "m", "title": null, "constraints": { "unique": true, "minimum": 1 } },
            { "name": "parent", "type": "integer", "missingValues": [{ "value": "", "label": "root" }] },
        ],
        "foreignKeys": [{ "name": "tree", "fields": "parent", "reference": { "fields": ["id"], "note": 1 } }],
        "primaryKey": "id",
    });
    let report = validate("id,parent\n1,\n2,1\n", json!({ "schema": schema }));
    assert_eq!(report["schema"].to_string(), schema.to_string());
}

#[test]
fn a_partial_field_merges_constraints_and_unsets_by_null() {
    let schema = json!({ "fields": [{ "name": "a", "type": "integer", "constraints": { "minimum": 5, "maximum": 6 } }] });
    let fields = json!({ "a": { "unit": "m", "constraints": { "minimum": null, "required": true } } });
    let report = validate("a\n1\n7\n", json!({ "schema": schema, "fields": fields }));
    let constraints = json!({ "minimum": null, "maximum": 6, "required": true });
    assert_eq!(
        report["schema"]["fields"][0],
        json!({ "name": "a", "type": "integer", "constraints": constraints, "unit": "m" })
    );
    assert_eq!(list_issues(&report), ["3 maximum"]);
}

#[test]
#[rustfmt::skip]
fn a_type_error_gives_its_path() {
    let cases = [
        (json!({ "head": "3" }), r#"The option "head" is wrong: expected a non-negative integer, but got "3"."#),
        (json!({ "edits": [{ "line": [] }] }), r#"The option "edits" is wrong at edits[0].line: expected a non-negative integer, but got an array."#),
        (json!({ "limits": { "dept": 1 } }), r#"The option "limits" is wrong: "dept" is unknown. Did you mean "depth"?"#),
        (json!({ "signl": 1 }), r#"The options are wrong: "signl" is unknown. Did you mean "signal"?"#),
        (json!({ "fields": { "a": { "constraints": { "unique": 1 } } } }), r#"The field "a" has a wrong "constraints" at constraints.unique: expected true or false, but got 1."#),
    ];
    for (options, expected) in cases {
        assert_eq!(run(Verb::Validate, b"a\n1\n", &options).unwrap_err().message, expected);
    }
}

#[test]
fn extra_properties_are_accepted_with_a_warning_for_likely_mistakes() {
    let field = json!({ "name": "a", "type": "string", "dtype": "str", "unit": "m", "Description": "A", "pattern": "x" });
    let schema =
        json!({ "fields": [field], "primaryKeys": ["a"], "homepage": "", "fieldsMatch": ["subset"] });
    let report = validate("a,b\n1,2\n1,3\n", json!({ "schema": schema }));
    assert_eq!((&report["valid"], &report["schema"]), (&json!(true), &schema));
    let expected = [
        r#"The schema property "primaryKeys" is ignored. Did you mean "primaryKey"?"#,
        r#"The property "Description" of the field "a" is ignored. Did you mean "description"?"#,
        r#"The property "pattern" of the field "a" is ignored. Did you mean "constraints.pattern"?"#,
    ];
    assert_eq!(Vec::from_iter(iterate(&report, "issues").map(|issue| &issue["message"])), expected);
    let error =
        run(Verb::Validate, b"a\n1\n", &json!({ "fields": { "a": { "tpye": "date" } } })).unwrap_err();
    assert!(error.message.ends_with("Did you mean \"type\"?"), "{error}");
}

#[test]
fn an_empty_columns_option_selects_all_columns() {
    for columns in [json!({}), json!([])] {
        assert_eq!(
            validate("a,b\n1,2\n", json!({ "columns": columns }))["head"],
            json!([{ "a": 1, "b": 2 }])
        );
    }
}
