use crate::support::*;
use csv_preflight::{Verb, run};
use serde_json::json;

const FILE: &str = "name;price;tags\n\"=1+1\";-007,50;a|b\n\"say \"\"hi\"\",\nok\";NaN;\n";

#[test]
fn writes_the_four_formats() {
    let objects = [
        r#"{"name":"=1+1","price":-7.50,"tags":["a","b"]}"#,
        r#"{"name":"say \"hi\",\nok","price":"NaN","tags":null}"#,
    ];
    let cases = [
        ("csv", "name,price,tags\r\n=1+1,-007.50,a|b\r\n\"say \"\"hi\"\",\nok\",NaN,\r\n".to_owned()),
        (
            "spreadsheet",
            "\u{feff}name,price,tags\r\n\"'=1+1\",-007.50,a|b\r\n\"say \"\"hi\"\",\nok\",NaN,\r\n".to_owned(),
        ),
        ("json", format!("[\n{}\n]\n", objects.join(",\n"))),
        ("ndjson", format!("{}\n", objects.join("\n"))),
    ];
    let fields = json!({ "price": { "type": "number" }, "tags": { "type": "list", "delimiter": "|" } });
    for (format, expected) in cases {
        assert_eq!(as_text(&convert(FILE, json!({ "format": format, "fields": fields })).output), expected);
    }
}

/// Rows whose source text equals their output are copied whole. Any other row in the batch must be encoded.
#[test]
#[rustfmt::skip]
fn a_changed_row_among_unchanged_ones_is_encoded() {
    let cases = [
        ("\"x\",1,true,y", "x,1,true,y"),
        ("\"x,z\",1,true,y", "\"x,z\",1,true,y"),
        ("x, 1,true,y", "x,1,true,y"),
        ("x,+1,true,y", "x,1,true,y"),
        ("x,1,TRUE,y", "x,1,true,y"),
        ("x,NA,true,y", "x,,true,y"),
        ("x, 1,1,y", "x,1,true,y"),
        ("x,1,true,", "x,1,true,\"\""),
        ("x\",1,true,y", "\"x\"\"\",1,true,y"),
        (",,,y", ",,,y"),
    ];
    let schema = json!({ "fields": [
        { "name": "a" },
        { "name": "b", "type": "integer", "missingValues": ["", "NA"] },
        { "name": "c", "type": "boolean" },
        { "name": "d", "missingValues": [] },
    ] });
    let unchanged = "x,1,true,y\r\n".repeat(70);
    for (row, expected) in cases {
        let output = convert(&format!("a,b,c,d\n{unchanged}{row}\n{unchanged}"), json!({ "schema": schema })).output;
        assert_eq!(as_text(&output), format!("a,b,c,d\r\n{unchanged}{expected}\r\n{unchanged}"), "{row}");
    }
}

#[test]
#[rustfmt::skip]
fn edge_case_rows_are_written_correctly() {
    let cases = [
        ("a,b\n", json!({}), "a,b\r\n"),
        ("a;b\nx,y;z\n", json!({}), "a,b\r\n\"x,y\",z\r\n"),
        ("a,b\nx\"y,z\n", json!({ "processQuotes": false }), "a,b\r\n\"x\"\"y\",z\r\n"),
        ("a, b\nx,y, z\n", json!({ "delimiter": ", " }), "a,b\r\n\"x,y\",z\r\n"),
        ("a,b\r\nx\ny,z\r\n", json!({ "lineEnd": "\r\n" }), "a,b\r\n\"x\ny\",z\r\n"),
        ("a,b\n", json!({ "format": "json" }), "[]\n"),
        ("a,b\n\\.,1\n,2\n", json!({ "columns": { "a": "a" } }), "a\r\n\"\\.\"\r\n\"\"\r\n"),
        ("a,b\nx,\n", json!({ "inferTypes": false }), "a,b\r\nx,\r\n"),
        ("a,b\nx,\n", json!({ "inferTypes": false, "format": "ndjson" }), "{\"a\":\"x\",\"b\":\"\"}\n"),
        ("a,b\n\"=\"\"007\"\"\",1\n", json!({}), "a,b\r\n007,1\r\n"),
        ("a,b\n9007199254740993,1\n", json!({ "format": "ndjson" }), "{\"a\":\"9007199254740993\",\"b\":1}\n"),
        ("@a,b\n ＝1,x;=2\n", json!({ "format": "spreadsheet", "delimiter": "," }), "\u{feff}\"'@a\",b\r\n\"' ＝1\",\"x;=2\"\r\n"),
    ];
    for (csv, options, expected) in cases {
        assert_eq!(as_text(&convert(csv, options).output), expected, "{csv:?}");
    }
}

#[test]
fn an_integer_is_never_rounded() {
    let (csv, fields) = ("id,n\n9007199254740993,1\n", json!({ "id": { "type": "integer" } }));
    let as_csv = convert(csv, json!({ "fields": fields }));
    assert_eq!(as_text(&as_csv.output), "id,n\r\n9007199254740993,1\r\n");
    assert_eq!(
        (list_issues(&as_csv.report), &as_csv.report["head"][0]["id"]),
        (vec!["2 large-integer".to_owned()], &json!("9007199254740993"))
    );
    assert_eq!(
        list_issues(&convert(csv, json!({ "fields": fields, "format": "json" })).report),
        ["2 unsafe-integer"]
    );
}

#[test]
fn rejected_rows_block_the_output_or_are_written_separately() {
    let (csv, options) =
        ("item,count\nLamp,1\n=cmd(),two\n", json!({ "fields": { "count": { "type": "integer" } } }));
    let refusal = run(Verb::Convert, csv.as_bytes(), &options).unwrap().refusal.unwrap();
    assert!(refusal.starts_with("1 of 2 rows were rejected. Line 3 has \"two\""), "{refusal}");
    assert_eq!(
        as_text(&convert(csv, options).rejected),
        "\u{feff}line,reason,item,count\r\n\
         3,\"Line 3 has \"\"two\"\" in column \"\"count\"\", which expects a whole number.\",\"'=cmd()\",two\r\n"
    );
}
