use crate::support::*;
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

fn create_field(field_type: &str, constraints: Value) -> Value {
    json!({ "type": field_type, "constraints": constraints })
}

#[test]
#[rustfmt::skip]
fn bounds_are_exact() {
    assert_column(create_field("number", json!({ "minimum": 0, "maximum": 0.3 })), &[("-0", "-0"), ("0.30", "0.30"), ("0.30000000000000000001", "!maximum"), ("-1e-9", "!minimum"), ("NaN", "!minimum"), ("INF", "!maximum"), ("", "")]);
    assert_column(create_field("integer", json!({ "exclusiveMinimum": 1, "exclusiveMaximum": "3" })), &[("1", "!exclusive-minimum"), ("02", "02"), ("3", "!exclusive-maximum")]);
    assert_column(create_field("integer", json!({ "maximum": "9007199254740992" })), &[("9007199254740992", "9007199254740992"), ("9007199254740993", "!maximum")]);
    assert_column(json!({ "type": "number", "decimalChar": ",", "constraints": { "minimum": "1,5", "maximum": 2.5 } }), &[("1,4", "!minimum"), ("2,5", "2.5")]);
    assert_column(json!({ "type": "date", "format": "%d/%m/%Y", "constraints": { "minimum": "31/01/2024", "maximum": "2024-12-31" } }), &[("30/01/2024", "!minimum"), ("01/02/2024", "2024-02-01"), ("01/01/2025", "!maximum")]);
    assert_column(create_field("datetime", json!({ "maximum": "2024-01-01T00:00:00Z" })), &[("2024-01-01T01:00:00+01:00", "2024-01-01T00:00:00Z"), ("2024-01-01T00:00:00.1Z", "!maximum")]);
    assert_column(create_field("integer", json!({ "minimum": 1, "maximum": 999 })), &[("0", "!minimum"), ("1", "1"), ("999", "999"), ("1000", "!maximum"), ("0007", "0007")]);
    assert_column(create_field("number", json!({ "exclusiveMinimum": 0, "maximum": 9999 })), &[("0.0", "!exclusive-minimum"), ("1e-9", "1e-9"), ("1e9", "!maximum")]);
    assert_column(create_field("year", json!({ "minimum": 2000 })), &[("1999", "!minimum"), ("2000", "2000")]);
    assert_column(create_field("duration", json!({ "maximum": "PT1H" })), &[("PT60M", "PT60M"), ("PT61M", "!maximum")]);
}

#[test]
#[rustfmt::skip]
fn lengths_members_and_patterns() {
    assert_column(create_field("string", json!({ "minLength": 2, "maxLength": 3 })), &[("é", "!min-length"), ("🥭🍍🍐", "🥭🍍🍐"), ("abcd", "!max-length"), ("", "")]);
    assert_column(create_field("array", json!({ "maxLength": 1 })), &[("[100]", "[100]"), ("[1,2]", "!max-length")]);
    assert_column(create_field("list", json!({ "minLength": 2 })), &[("abc", "!min-length")]);
    assert_column(create_field("string", json!({ "enum": ["red", "a rather long name, one", "a rather long name, two"] })), &[("red", "red"), ("Red", "red"), ("Rod", "!enum"), ("a rather long name, six", "!enum"), ("red\0", "!enum")]);
    assert_column(create_field("number", json!({ "enum": [1, "2.50"] })), &[("01.0", "01.0"), ("2.5", "2.5"), ("25", "!enum")]);
    assert_column(create_field("boolean", json!({ "enum": [true] })), &[("yes", "true"), ("no", "!enum")]);
    assert_column(json!({ "type": "integer", "categories": [{ "value": 0, "label": "low" }, { "value": 1 }] }), &[("0", "0"), ("2", "!enum"), ("low", "0")]);
    assert_column(create_field("string", json!({ "pattern": "a|b" })), &[("a", "a"), ("ax", "!pattern"), ("", "")]);
}

#[test]
#[rustfmt::skip]
fn missing_values() {
    assert_column(create_field("integer", json!({ "required": true })), &[("", "!required"), (" ", "!required"), ("NA", "!not-an-integer")]);
    assert_column(json!({ "type": "integer", "missingValues": [{ "value": "-" }] }), &[("-", ""), (" - ", ""), ("", "!not-an-integer")]);
    assert_column(json!({ "missingValues": [], "constraints": { "required": true } }), &[("", "\"\"")]);
    assert_column(json!({ "missingValues": ["", "NA"], "transforms": ["trim", "lower"], "constraints": { "required": true } }), &[("  ", "!required"), ("NA", "!required"), (" Ab", "ab")]);
}

#[test]
#[rustfmt::skip]
fn a_padded_missing_value_is_missing_even_if_it_parses() {
    assert_column(json!({ "type": "number", "missingValues": ["-999"] }), &[("  -999", ""), ("-999\u{a0}", ""), (" -9990", "-9990")]);
    assert_column(json!({ "type": "date", "missingValues": ["1900-01-01"] }), &[(" 1900-01-01", "")]);
    assert_column(json!({ "type": "boolean", "missingValues": ["0"], "constraints": { "required": true } }), &[("0 ", "!required")]);
    assert_column(json!({ "missingValues": ["NA"] }), &[(" NA", " NA")]);
}

#[test]
#[rustfmt::skip]
fn time_bounds_apply_in_their_own_offset() {
    let west = create_field("time", json!({ "minimum": "09:00:00-08:00", "maximum": "17:00:00-08:00" }));
    assert_column(west.clone(), &[("10:00:00-08:00", "18:00:00Z"), ("17:00:00-08:00", "01:00:00Z"), ("17:00:00.5-08:00", "!maximum"), ("08:59:00-08:00", "!minimum"), ("00:30:00Z", "00:30:00Z")]);
    assert_column(create_field("time", json!({ "minimum": "05:00:00+05:30" })), &[("12:00:00+05:30", "06:30:00Z"), ("04:00:00+05:30", "!minimum")]);
    let mut field = west;
    field["name"] = "x".into();
    let rows = b"{\"x\":\"18:00:00Z\"}\n{\"x\":\"01:00:00Z\"}\n{\"x\":\"02:00:00Z\"}";
    let report = run(Verb::ValidateRows, rows, &json!({ "schema": { "fields": [field] } })).unwrap().report;
    assert_eq!(list_issues(&report), ["3 maximum"]);
}

#[test]
#[rustfmt::skip]
fn year_constraints_take_any_number() {
    assert_column(create_field("year", json!({ "minimum": 0, "maximum": 10000 })), &[("0001", "0001"), ("9999", "9999")]);
    assert_column(create_field("year", json!({ "minimum": 500 })), &[("0476", "!minimum"), ("1066", "1066")]);
    assert_column(create_field("year", json!({ "enum": [476] })), &[("0476", "0476"), ("1066", "!enum")]);
}

#[test]
#[rustfmt::skip]
fn a_sentinel_outside_the_utc_range_keeps_its_offset() {
    let create_zoned = |zone: &str, constraints| json!({ "type": "datetime", "timeZone": zone, "constraints": constraints });
    assert_column(create_zoned("America/New_York", json!({ "unique": true })), &[("9999-12-31 23:59:59", "9999-12-31T23:59:59-05:00"), ("9999-12-31T22:59:59.0-06:00", "!duplicate")]);
    assert_column(create_zoned("America/New_York", json!({ "maximum": "9999-12-31T23:59:59Z" })), &[("9999-12-31 20:00:00", "!maximum"), ("9999-12-31 18:00:00", "9999-12-31T23:00:00Z")]);
    assert_column(create_zoned("Europe/Berlin", json!({})), &[("9999-12-31 23:59:59", "9999-12-31T22:59:59Z"), ("0001-01-01 00:00:00", "0001-01-01T00:00:32+00:54")]);
}

#[test]
#[rustfmt::skip]
fn array_items_are_validated() {
    let create_array = |item| json!({ "type": "array", "arrayItem": item });
    let integers = create_array(json!({ "type": "integer", "constraints": { "minimum": 1, "required": true } }));
    assert_column(integers.clone(), &[("[]", "[]"), ("[ 1 ]", "[1]"), ("[1,0]", "!array-item"), ("[1.5]", "!array-item"), ("[null]", "!array-item"), ("[[1]]", "!array-item"), ("", "")]);
    assert_column(create_array(json!({ "type": "string", "constraints": { "pattern": "a,.", "enum": ["a,é"] } })), &[(r#"["a,\u00e9"]"#, r#""[""a,\u00e9""]""#), (r#"["a,b"]"#, "!array-item"), ("[1]", "!array-item"), ("[null]", "[null]")]);
    assert_column(create_array(integers.clone()), &[("[[2]]", "[[2]]"), ("[[2],[3,0]]", "!array-item")]);
    let report = validate("n,x\n1,\"[3,0]\"\n", json!({ "fields": { "x": integers } }));
    assert_eq!(report["issues"][0]["details"], json!({ "item": "2", "cause": "minimum" }));
}
