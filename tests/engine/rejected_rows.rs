//! The rejected-rows file, corrected and read again, gives the same values or a question.

use crate::support::*;
use csv_preflight::{Verb, run_files};
use serde_json::{Value, json};

fn create_options(field_type: &str) -> Value {
    json!({ "schema": { "fields": [{ "name": "count", "type": "integer" }, { "name": "x", "type": field_type }] } })
}

/// The rejected rows of `csv`, with each `many` corrected to 7.
fn correct_rejected(csv: &str, options: &Value) -> String {
    as_text(&convert(csv, options.clone()).rejected).replace(",many,", ",7,")
}

#[test]
fn annotations_and_formula_guards_are_removed() {
    let options = create_options("string");
    let csv = "count;x\nmany;+44 20 7946\nmany;'=typed\nmany;'plain\nmany;\"=\"\"007\"\"\"\nmany;@home\n";
    let rejected = correct_rejected(csv, &options);
    assert!(rejected.contains("\"'+44 20 7946\"") && rejected.contains("\"'@home\""), "{rejected}");
    let expected = "7,+44 20 7946 | 7,'=typed | 7,'plain | 7,007 | 7,@home";
    assert_eq!(summarize_conversion(&csv.replace("many", "7"), options.clone()), expected);
    assert_eq!(summarize_conversion(&rejected, options.clone()), expected);
    assert_eq!(validate(&rejected, options)["issues"], json!([]));
}

#[test]
fn a_file_saved_by_a_spreadsheet_or_the_element_is_recognised() {
    let files = [
        "line;reason;count;x\r\n2;;7;'-4,5\r\n3;fixed;8;'-0,25\r\n",
        "File,Line,Reason,count,x\na.csv,2,No.,7,'-4.5\nb.csv,3,No.,8,'-0.25\n",
        "Zeile;Grund;count;x\n2;Nein.;7;'-4,5\n3;Nein.;8;'-0,25\n",
    ];
    for csv in files {
        assert_eq!(summarize_conversion(csv, create_options("number")), "7,-4.5 | 8,-0.25", "{csv}");
    }
}

#[test]
fn a_cell_whose_format_the_original_file_resolved_raises_the_question() {
    let cases = [
        ("number", "0,5", "2.750", "8.25", "decimal-mark:x", "comma", "7,2750"),
        ("integer", "1.000.000", "2.750", "8", "decimal-mark:x", "comma", "7,2750"),
        ("date", "25/05/2031", "04/05/2031", "06/27/2031", "date-order:x", "day-first", "7,2031-05-04"),
        ("date", "2031-05-25", "4-May-27", "4-May-28", "century:x", "1900-1999", "7,1927-05-04"),
    ];
    for (field_type, proof, cell, correction, question, choice, expected) in cases {
        let mut options = create_options(field_type);
        let rejected = correct_rejected(&format!("count;x\n1;{proof}\nmany;{cell}\n"), &options);
        let corrected = rejected.clone() + &format!("9,,7,{correction}\r\n").repeat(20);
        for csv in [&rejected, &corrected] {
            assert_eq!(summarize_conversion(csv, options.clone()), format!("?{question}"), "{csv}");
            assert_eq!(get_question_ids(&validate(csv, json!({}))), [question], "{csv}");
        }
        options["answers"] = json!({ question: choice });
        assert_eq!(summarize_conversion(&rejected, options), expected);
    }
}

#[test]
fn without_a_schema_the_columns_are_the_original_ones() {
    let options = json!({ "fields": { "count": { "type": "integer" } } });
    let rejected = correct_rejected("count;line;=x\n1;a;0,5\nmany;b;-3,25\n", &options);
    assert_eq!(as_text(&convert(&rejected, options).output), "count,line,=x\r\n7,b,-3.25\r\n");
}

#[test]
fn the_rejected_rows_of_several_files_are_recognised() {
    let mut options = create_options("string");
    options["onInvalid"] = "skip".into();
    let files = ["a.csv", "b.csv"].map(|name| (Some(name), &b"count,x\n1,u\nmany,-v\n"[..]));
    let rejected = run_files(Verb::Convert, &files, &options, 7).unwrap().rejected;
    assert_eq!(summarize_conversion(&as_text(&rejected).replace(",many,", ",7,"), options), "7,-v | 7,-v");
}

#[test]
fn a_table_with_columns_of_those_names_keeps_them() {
    let csv = "line,reason,x\n4,Belt jammed,'-a\n";
    let schema = json!({ "fields": [{ "name": "line" }, { "name": "reason" }, { "name": "x" }] });
    for options in [json!({}), json!({ "schema": schema })] {
        assert_eq!(summarize_conversion(csv, options), "4,Belt jammed,'-a");
    }
    let options = json!({ "schema": { "fields": [{ "name": "x" }] }, "extraColumns": "keep" });
    assert_eq!(summarize_conversion(csv, options), "'-a,4,Belt jammed");
}

#[test]
fn a_record_that_is_still_unsplit_is_rejected_again() {
    let options = json!({ "schema": { "fields": [{ "name": "a" }, { "name": "b" }] }, "strict": true });
    let rejected = as_text(&convert("a,b\nu,v\nw,x,y\n", options.clone()).rejected).to_owned();
    assert_eq!(summarize_conversion(&rejected, options.clone()), "!2 unsplit-record");
    assert_eq!(summarize_conversion(&rejected.replace("\"w,x,y\",", "w,x y"), options), "w,x y");
}
