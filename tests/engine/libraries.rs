//! The native host's libraries: time zones and, with their features, JSON Schema, phone numbers and the writers.

use crate::support::*;
use csv_preflight::ErrorCode;
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

fn get_schema_error(mut field: Value) -> Option<String> {
    field["name"] = "x".into();
    let error = run(Verb::Validate, b"x\n1\n", &json!({ "schema": { "fields": [field] } })).err()?;
    assert_eq!(error.code, ErrorCode::Schema, "{error}");
    Some(error.message)
}

#[test]
fn zones_come_from_the_system() {
    let in_zone = |zone| json!({ "type": "datetime", "timeZone": zone });
    let cases = [
        ("2024-01-15T12:00:00", "2024-01-15T11:00:00Z"),
        ("2024-07-15T12:00:00", "2024-07-15T10:00:00Z"),
        ("2100-07-15T12:00:00", "2100-07-15T10:00:00Z"),
    ];
    assert_column(in_zone("Europe/Berlin"), &cases);
    for zone in ["Europe/Berlim", "localtime", "Etc/../UTC", "CET-1CEST", "+01:00", "CST", ""] {
        assert!(get_schema_error(in_zone(zone)).is_some(), "{zone}");
    }
}

#[test]
fn a_feature_that_is_off_is_named() {
    let cases = [
        (
            json!({ "type": "array", "constraints": { "jsonSchema": {} } }),
            "json-schema",
            cfg!(feature = "json-schema"),
        ),
        (json!({ "format": "phone" }), "phone", cfg!(feature = "phone")),
    ];
    for (field, feature, is_on) in cases {
        assert_eq!(
            get_schema_error(field).map(|message| message.contains(feature)),
            (!is_on).then_some(true)
        );
    }
}

#[cfg(feature = "json-schema")]
#[test]
fn json_cells_are_validated_against_their_schema() {
    let field =
        json!({ "type": "array", "constraints": { "jsonSchema": { "items": { "type": "integer" } } } });
    assert_column(field, &[("[1]", "[1]"), ("[1.5]", "!json-schema")]);
}

#[cfg(feature = "phone")]
#[test]
fn phone_numbers_become_e164() {
    let cases = [
        ("020 7946 0958", "+442079460958"),
        ("+1 (213) 373-4253", "+12133734253"),
        ("+491234", "!not-a-phone-number"),
        ("call 020 7946 0958", "!not-a-phone-number"),
        ("020 7946 0958 ext. 12", "!not-a-phone-number"),
    ];
    assert_column(json!({ "format": "phone", "region": "GB" }), &cases);
}

#[test]
fn a_writer_produces_its_format_or_names_its_feature() {
    let cases: [(_, &[u8], _); 3] = [
        ("xlsx", b"PK\x03\x04", cfg!(feature = "xlsx")),
        ("parquet", b"PAR1", cfg!(feature = "parquet")),
        ("arrow", b"\xff\xff\xff\xff", cfg!(any(feature = "arrow", feature = "parquet"))),
    ];
    for (format, signature, is_on) in cases {
        match run(Verb::Convert, b"id,name\n1,Ada\n", &json!({ "format": format })) {
            Ok(outcome) => assert!(is_on && outcome.output.starts_with(signature), "{format}"),
            Err(error) => {
                assert!(!is_on && error.message.contains(&format!("\"{format}\" feature")), "{error}")
            }
        }
    }
}

#[cfg(feature = "xlsx")]
#[test]
fn written_workbooks_are_read_again() {
    use csv_preflight::{SpreadsheetFormat, create_template};

    let schema = json!({ "fields": [{ "name": "sku" }, { "name": "price", "type": "number" }] });
    let options = json!({ "schema": schema, "format": "xlsx", "rejectedFormat": "xlsx" });
    let outcome = convert("sku;price\n007;1.299,50\n=1+1;free\n", options);
    let template = create_template(&schema, SpreadsheetFormat::Xlsx).unwrap();
    let options = json!({ "schema": schema, "edits": [{ "column": "price", "from": "free", "value": "0" }] });
    for (workbook, expected) in
        [(outcome.output, "007,1299.5"), (outcome.rejected, "=1+1,0"), (template, "Text,19.95")]
    {
        let csv = run(Verb::Convert, &workbook, &options).unwrap().output;
        assert_eq!(as_text(&csv), format!("sku,price\r\n{expected}\r\n"));
    }
}

#[cfg(any(feature = "arrow", feature = "parquet"))]
#[test]
fn a_late_value_determines_its_arrow_type() {
    let csv =
        format!("note,id\n{}last,{}\n", format!("{},1\n", "x".repeat(1000)).repeat(4000), i128::pow(10, 30));
    let schema = json!({ "fields": [{ "name": "note" }, { "name": "id", "type": "integer" }] });
    let output = convert(&csv, json!({ "schema": schema, "format": "arrow" })).output;
    assert!(output.windows(16).any(|bytes| bytes == i128::pow(10, 30).to_le_bytes()));
}
