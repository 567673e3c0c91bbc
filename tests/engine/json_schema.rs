//! A JSON Schema as the option `schema`. Rules that need the feature `json-schema` are tested through JavaScript.

use crate::support::{summarize_conversion, validate};
use csv_preflight::{ErrorCode, Verb, output_schema, run};
use serde_json::{Value, json};

/// The field for `property`, and whether the JSON Schema validator has to check it too.
fn translate_property(property: Value) -> (Value, bool) {
    let definitions = json!({ "size/€": { "type": "integer", "minimum": 1, "title": "Inner" } });
    let schema = json!({ "properties": { "x": property }, "$defs": definitions });
    let mut field =
        output_schema(&schema).unwrap_or_else(|error| panic!("{schema}: {error}"))["fields"][0].take();
    let properties = field.as_object_mut().unwrap();
    let needs_validator = properties.get("jsonRules").is_some_and(|rules| rules.get("schema").is_some());
    properties.retain(|name, _| !["name", "jsonRules", "decimalChar"].contains(&name.as_str()));
    (field, needs_validator)
}

#[test]
fn keywords_become_constraints_or_go_to_the_validator() {
    let size = "#/$defs/size~1%E2%82%AC";
    #[rustfmt::skip]
    let cases = [
        (json!({ "type": ["integer", "null"], "maximum": 5 }), json!({ "type": "integer", "constraints": { "maximum": 5 } }), false),
        (json!({ "type": "number", "minimum": 0, "exclusiveMinimum": true }), json!({ "type": "number", "constraints": { "exclusiveMinimum": 0 } }), false),
        (json!({ "$ref": size, "title": "Outer" }), json!({ "type": "integer", "title": "Outer", "constraints": { "minimum": 1 } }), false),
        (json!({ "enum": [1, 2.5, null] }), json!({ "type": "number", "constraints": { "enum": [1, 2.5] } }), false),
        (json!({ "oneOf": [{ "const": "a", "title": "A" }, { "const": "b" }] }), json!({ "type": "string", "categories": [{ "value": "a", "label": "A" }, { "value": "b" }], "constraints": { "enum": ["a", "b"] } }), false),
        (json!({ "type": "string", "pattern": "^\\d" }), json!({ "type": "string", "constraints": { "pattern": "[0-9][\\s\\S]*" } }), false),
        (json!({ "type": "string", "format": "password", "examples": ["a"] }), json!({ "type": "string", "example": "a" }), false),
        (json!({ "type": "array", "items": { "format": "date" }, "maxItems": 2 }), json!({ "type": "list", "itemType": "date", "constraints": { "maxLength": 2 } }), false),
        (json!({ "type": "integer", "maximum": 9, "field": { "type": "year", "constraints": { "unique": true } } }), json!({ "type": "year", "constraints": { "maximum": 9, "unique": true } }), false),
        (json!({ "allOf": [{ "$ref": size }, { "minimum": 2 }] }), json!({ "type": "integer", "title": "Inner", "constraints": { "minimum": 1 } }), true),
        (json!({ "type": "integer", "minimum": 0.5 }), json!({ "type": "integer" }), true),
        (json!({ "type": "string", "format": "ipv4" }), json!({ "type": "string" }), true),
        (json!({ "type": "string", "pattern": "^a|b" }), json!({ "type": "string" }), true),
        (json!({ "type": ["number", "string"] }), json!({ "type": "string" }), true),
        (json!({ "oneOf": [{ "const": "a" }, { "const": "a" }] }), json!({ "type": "string", "constraints": { "enum": ["a", "a"] } }), true),
        (json!({ "type": "array", "items": { "type": "object" } }), json!({ "type": "array" }), true),
        (json!({ "not": { "const": "a" } }), json!({ "type": "string" }), true),
        (json!(false), json!({ "type": "string" }), true),
    ];
    for (property, field, needs_validator) in cases {
        assert_eq!(translate_property(property.clone()), (field, needs_validator), "{property}");
    }
}

#[test]
fn a_json_schema_checks_a_file_and_its_settings_repeat_the_run() {
    let schema = json!({
        "properties": {
            "price": { "type": "number", "title": "Preis" },
            "sold": { "type": "string", "format": "date-time" },
            "state": { "enum": ["new", "used"], "default": "new" },
        },
        "required": ["price"],
    });
    let csv = "Preis;sold;note\n1.299,50;;a\n;;b\nNaN;;c\n2,00;2026-01-02 10:00;d\n";
    assert_eq!(
        summarize_conversion(csv, json!({ "schema": schema })),
        "1299.50,,new | !3 required | !4 not-a-number | !5 no-time-zone"
    );
    let report = validate(csv, json!({ "schema": schema }));
    assert_eq!(validate(csv, report["settings"].clone()), report);
}

#[test]
fn additional_properties_decide_what_happens_to_other_columns() {
    for (additional, expected) in [(json!(true), "1,b"), (json!(false), "!1 extra-column")] {
        let schema =
            json!({ "properties": { "id": { "type": "integer" } }, "additionalProperties": additional });
        assert_eq!(summarize_conversion("id,note\n1,b\n", json!({ "schema": schema })), expected);
    }
}

#[test]
fn an_unusable_json_schema_is_an_error() {
    // Each definition doubles the one before it.
    let double =
        |level: usize| json!({ "allOf": vec![json!({ "$ref": format!("#/$defs/{}", level + 1) }); 2] });
    let doubling = Value::from_iter((0..40).map(double).chain([json!({})]));
    for (schema, expected) in [
        (json!({ "type": "object" }), "a JSON Schema with \"properties\""),
        (json!({ "type": "array", "items": {} }), "schema of one row"),
        (json!({ "properties": { "a": { "$ref": "https://example.com/a.json" } } }), "no JSON pointer"),
        (json!({ "properties": { "a": { "$ref": "#/properties/a" } } }), "cycle"),
        (json!({ "properties": { "a": { "$ref": "#/$defs/0" } }, "$defs": doubling }), "too many"),
    ] {
        let error = run(Verb::Validate, b"a\n1\n", &json!({ "schema": schema })).unwrap_err();
        assert!(error.code == ErrorCode::Schema && error.message.contains(expected), "{error:?}");
    }
}
