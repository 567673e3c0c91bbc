use crate::support::*;
use serde_json::{Value, json};

fn infer_field(cells: &[&str], mut options: Value) -> Value {
    options["header"] = true.into();
    let report = validate(&build_column_file(cells), options.clone());
    let mut field = report["schema"]["fields"][1].clone();
    assert_eq!(report["valid"], true, "{cells:?}");

    // The schema is saved and passed back, and must read the file in the same way.
    let first = convert(&build_column_file(cells), options);
    let again = convert(&build_column_file(cells), json!({ "schema": report["schema"], "header": true }));
    assert_eq!(as_text(&again.output), as_text(&first.output), "{cells:?}");
    assert_eq!(first.report["columns"], report["columns"], "{cells:?}");
    field.as_object_mut().unwrap().shift_remove("name");
    field
}

#[test]
#[rustfmt::skip]
fn infers_a_lossless_type() {
    let string = || json!({ "type": "string" });
    let cases: Vec<(&[&str], Value)> = vec![
        (&["1", "-20", "0"], json!({ "type": "integer" })),
        (&["1", "2.50"], json!({ "type": "number" })),
        (&["1.5e-7", "1e-05", "INF"], json!({ "type": "number" })),
        (&["1.5", "2e3"], json!({ "type": "number" })),
        (&["+5", "-3"], json!({ "type": "integer" })),
        (&["1.299,50", "3"], json!({ "type": "number", "decimalChar": ",", "groupChar": "." })),
        (&["1,204,000", "12,500"], json!({ "type": "integer", "groupChar": "," })),
        (&["9007199254740991"], json!({ "type": "integer" })),
        (&["9007199254740993", "1"], json!({ "type": "integer", "as": "bigint" })),
        (&["0.30000000000000004"], json!({ "type": "number" })),
        (&["0.12345678901234567890123"], json!({ "type": "number", "as": "string" })),
        (&["1", "NULL", "n/a", "", " "], json!({ "type": "integer", "missingValues": ["", "NULL", "n/a"] })),
        (&["true", "TRUE"], json!({ "type": "boolean" })),
        (&["ИСТИНА", "ЛОЖЬ"], json!({ "type": "boolean", "trueValues": ["истина", "Истина", "ИСТИНА"], "falseValues": ["ложь", "Ложь", "ЛОЖЬ"] })),
        (&["31/12/2525", "31/12/2526"], json!({ "type": "string" })),
        (&["Pravda", "Pravda"], json!({ "type": "string" })),
        (&["Yes", "no"], json!({ "type": "boolean", "trueValues": ["yes", "Yes", "YES"], "falseValues": ["no", "No", "NO"] })),
        (&["2024-01-31", "None"], json!({ "type": "date", "missingValues": ["", "None"] })),
        (&["01.02.2024", "31.12.2026"], json!({ "type": "date", "format": "%d.%m.%Y" })),
        (&["2024-01-31T10:00:00Z"], json!({ "type": "datetime" })),
        (&["09:30:00"], json!({ "type": "time" })),
        (&["1,5", "2,5", "5"], json!({ "type": "number", "decimalChar": "," })),
        (&["1,2", "3,1"], json!({ "type": "number", "decimalChar": "," })),
        (&["(555)", "212"], string()),
        (&["(555)", "(2.50)"], json!({ "type": "number" })),
        (&["1,2", "2,3", "1", "1,2,3"], string()),
        (&["123", "00123"], string()),
        (&["+6621234567"], string()),
        (&["12E3", "47E1"], string()),
        (&["1.2.3", "10.11.12"], string()),
        (&["600 123 456", "512 300 200"], string()),
        (&["4006381333931", "4.00638E+12"], string()),
        (&["$1", "$2"], string()),
        (&["NO", "NO"], string()),
        (&["yes", "no", "NA"], string()),
        (&["NA", "NULL"], string()),
        (&["Inf"], string()),
        (&["", ""], string()),
    ];
    for (cells, expected) in cases {
        assert_eq!(infer_field(cells, json!({})), expected, "{cells:?}");
    }
    assert_eq!(infer_field(&["1,5", "2"], json!({ "strict": true })), string());
    assert_eq!(infer_field(&["31.12.2026"], json!({ "strict": true })), string());
    assert_eq!(infer_field(&["1|2", "3"], json!({ "arraySeparator": "|" })), json!({ "type": "list", "delimiter": "|", "itemType": "integer" }));
    assert_eq!(infer_field(&["a", "b|NA"], json!({ "arraySeparator": "|" })), json!({ "type": "list", "delimiter": "|", "itemType": "string" }));
    assert_eq!(infer_field(&["1,250"], json!({ "answers": { "decimal-mark:x": "comma" } })), json!({ "type": "number", "decimalChar": "," }));
    assert_eq!(infer_field(&["1,250"], json!({ "fields": { "x": { "decimalChar": "," } } })), json!({ "decimalChar": ",", "type": "number" }));
    assert_eq!(infer_field(&["5"], json!({ "fields": { "x": { "constraints": { "minimum": 1 } } } })), json!({ "constraints": { "minimum": 1 }, "type": "integer" }));
}

#[test]
fn choices_and_codes_are_numbers_by_an_answer_or_by_evidence() {
    let first = |csv: &str, options: Value| validate(csv, options)["head"][0]["x"].clone();
    let answer = |choice| json!({ "answers": { "number-or-text:x": choice } });
    assert_eq!(first(&build_column_file(&["(555)"]), answer("number")), -555);
    assert_eq!(first(&build_column_file(&["1,2", "2,3"]), answer("text")), "1,2");
    assert_eq!(first("n;x\na;1,3\nb;2,7\n", json!({})), 1.3);
    assert_eq!(first("n;x\na;1,5\nb;2,5\nc;1,2\nd;2\n", json!({})), 1.5);
    assert_eq!(first(&format!("n;x\n{}", "a;1,3\nb;3\nc;2,4\nd;1,2\ne;4\n".repeat(4)), json!({})), "1,3");
    assert_eq!(first(&build_column_file(&[&["1,2"; 500][..], &["4,0"]].concat()), json!({})), "1,2");
    assert_eq!(first(&build_column_file(&[&["1,2"; 500][..], &["4,0"; 10]].concat()), json!({})), 1.2);
}

#[test]
fn the_last_row_counts() {
    for (last, expected, warnings) in
        [("1.5", "number", 0), ("007", "string", 0), ("n.d.", "string", 1), ("2024-01-01", "string", 1)]
    {
        let mut cells = vec!["12"; 60_000];
        cells.push(last);
        let report = validate(&build_column_file(&cells), json!({}));
        assert_eq!(report["schema"]["fields"][1]["type"], expected, "{last}");
        assert_eq!(list_issues(&report), vec!["60002 outlier"; warnings], "{last}");
        assert_eq!(report["head"][0]["x"], if expected == "string" { json!("12") } else { json!(12) });
    }
}

#[test]
fn an_ambiguous_column_stays_text_with_a_question() {
    for (cells, id) in [
        (["1,250", "3,400"], "decimal-mark:x"),
        (["1.5", "2,5"], "decimal-mark:x"),
        (["1,2", "2,3"], "number-or-text:x"),
        (["1,3", "4"], "number-or-text:x"),
        (["(555)", "(212)"], "number-or-text:x"),
        (["01/02/2024", "03/04/2024"], "date-order:x"),
    ] {
        let report = validate(&build_column_file(&cells), json!({}));
        assert_eq!((&report["valid"], &report["head"][0]["x"]), (&json!(true), &json!(cells[0])));
        assert_eq!(Vec::from_iter(iterate(&report, "questions").map(|question| &question["id"])), [id]);
    }
}
