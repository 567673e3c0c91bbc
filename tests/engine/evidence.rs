//! How many cells it takes to resolve a column's decimal mark, date order or century.

use crate::support::*;
use csv_preflight::{Verb, run_files};
use serde_json::{Value, json};

/// Enough rows for several batches.
const ROW_COUNT: usize = 24_000;

fn create_options(field_type: &str) -> [Value; 2] {
    [json!({}), json!({ "schema": { "fields": [{ "name": "n" }, { "name": "x", "type": field_type }] } })]
}

/// `ROW_COUNT` cells `common`, and `outlier_count` cells `outlier` at `position`.
fn create_file(common: &str, outlier: &str, outlier_count: usize, position: usize) -> String {
    let mut cells = vec![common; ROW_COUNT];
    cells.splice(position..position, vec![outlier; outlier_count]);
    build_column_file(&cells)
}

#[test]
fn one_cell_against_many_is_a_question_at_any_position() {
    let cases = [
        ("number", "4.375", "6,5", "decimal-mark:x"),
        ("number", "4,375", "6.5", "decimal-mark:x"),
        ("number", "4.75", "6,5", "decimal-mark:x"),
        ("date", "04/01/2031", "25/03/2031", "date-order:x"),
        ("date", "04/21/2031", "25/03/2031", "mixed-date-order:x"),
        ("date", "14-Jun-81", "14-Jun-27", "century:x"),
        ("date", "14-Jun-27", "14-Jun-81", "century:x"),
    ];
    for (field_type, common, outlier, expected) in cases {
        for (position, chunk_size) in [(0, 1000), (ROW_COUNT / 2, usize::MAX), (ROW_COUNT, 70_001)] {
            let csv = create_file(common, outlier, 1, position);
            for options in create_options(field_type) {
                let report = run_files(Verb::Validate, &[(None, csv.as_bytes())], &options, chunk_size)
                    .unwrap()
                    .report;
                assert_eq!(get_question_ids(&report), [expected], "{outlier} at {position} with {options}");
                assert_eq!(report["valid"], options.get("schema").is_none());
            }
        }
    }
}

#[test]
fn ten_cells_resolve_any_number() {
    let cases =
        [("number", "4.375", "0,5", json!(4375)), ("date", "04/01/2031", "25/03/2031", json!("2031-01-04"))];
    for (field_type, common, outlier, expected) in cases {
        for position in [1, ROW_COUNT] {
            for options in create_options(field_type) {
                let report = validate(&create_file(common, outlier, 10, position), options.clone());
                assert_eq!((&report["head"][0]["x"], get_question_ids(&report).len()), (&expected, 0));
                assert_eq!(
                    get_question_ids(&validate(&create_file(common, outlier, 9, position), options)).len(),
                    1
                );
            }
        }
    }
}

#[test]
fn thresholds_are_the_same_with_and_without_a_schema() {
    let cases = [
        // With no default reading, one cell settles twelve.
        ("number", "4,375", 12, "0.5", 1, true),
        ("number", "4,375", 13, "0.5", 1, false),
        ("number", "4,375", 13, "0.5", 2, true),
        ("date", "04/01/2031", 12, "25/03/2031", 1, true),
        ("date", "04/01/2031", 13, "25/03/2031", 1, false),
        // Against the lone dot, it takes as many.
        ("number", "4.375", 3, "0,5", 3, true),
        ("number", "4.375", 3, "0,5", 2, false),
        ("number", "4.375", 500, "0.5", 1, true),
        // Two cells that repeat the separator resolve any number, but one does not.
        ("number", "983,727", 500, "2,192,098", 2, true),
        ("number", "983.727", 500, "2.192.098", 2, true),
        ("number", "983,727", 500, "2,192,098", 1, false),
        ("number", "1.250", 1000, "2.192.098", 1, false),
        ("number", "1.250", 1000, "2,5", 1, false),
        ("number", "1,250", 3, "2,5", 1, true),
        ("number", "1,250", 4, "2,5", 1, false),
    ];
    for (field_type, common, common_count, outlier, outlier_count, is_resolved) in cases {
        let csv = build_column_file(&[vec![common; common_count], vec![outlier; outlier_count]].concat());
        for options in create_options(field_type) {
            assert_eq!(get_question_ids(&validate(&csv, options)).is_empty(), is_resolved, "{csv}");
        }
    }
}

#[test]
fn one_cell_of_another_column_does_not_override_a_lone_dot() {
    let csv = format!("n,x\n\"0,5\",4.375\n{}", "3,4.375\n".repeat(40));
    let fields = json!({ "n": { "type": "number" }, "x": { "type": "number" } });
    for options in [json!({}), json!({ "fields": fields })] {
        assert_eq!(get_question_ids(&validate(&csv, options)), ["decimal-mark:x"]);
    }
}

#[test]
fn a_lone_dot_is_open_beside_whole_numbers_or_a_currency() {
    for options in create_options("number") {
        for position in [0, ROW_COUNT] {
            for (common, outlier) in [("4.300", "75"), ("75", "-4.300")] {
                let report = validate(&create_file(common, outlier, 1, position), options.clone());
                assert_eq!(get_question_ids(&report), ["decimal-mark:x"], "{outlier} at {position}");
            }
        }
    }
    let [_, typed] = create_options("number");
    assert_eq!(summarize_conversion("n,x\na,45.000 ₫\nb,8.500 ₫\n", typed.clone()), "?decimal-mark:x");
    assert_eq!(summarize_conversion("n,x\na,$3.459\nb,$3.50\n", typed), "a,3.459 | b,3.50");
    assert_eq!(summarize_conversion("n,x\na,4.300\nb,75\n", json!({ "strict": true })), "a,4.300 | b,75");
    assert_eq!(summarize_conversion("n,x\n0.5,4.300\n1.5,75\n", json!({})), "0.5,4.300 | 1.5,75");
}

#[test]
fn scattered_two_digit_years_raise_the_question() {
    let csv = "n,x\na,19/04/26\nb,22/11/78\n";
    for mut options in create_options("date") {
        let question = &validate(csv, options.clone())["questions"][0];
        let examples = Vec::from_iter(iterate(question, "choices").map(|choice| &choice["example"]));
        assert_eq!(examples, ["19/04/26 → 19 April 2026", "19/04/26 → 19 April 1926"]);
        assert_eq!(
            summarize_conversion("n,x\na,19/04/03\nb,22/11/96\n", options.clone()),
            "a,2003-04-19 | b,1996-11-22"
        );
        for (choice, year) in [("1900-1999", 1926), ("2000s", 2026)] {
            options["answers"] = json!({ "century:x": choice });
            assert_eq!(summarize_conversion(csv, options.clone()), format!("a,{year}-04-19 | b,1978-11-22"));
        }
    }
    // `%y` would read the year as 2026, so the saved schema must not have it.
    let report = validate(csv, json!({ "answers": { "century:x": "1900-1999" } }));
    assert_eq!(report["schema"]["fields"][1], json!({ "name": "x", "type": "date" }));
}
