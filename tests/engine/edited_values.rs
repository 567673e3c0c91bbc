//! An edit changes its own cell and nothing else.

use crate::support::*;
use serde_json::{Value, json};

/// Replaces the cell `old` on line 3 by `new` with each kind of edit, with and without a type.
#[track_caller]
fn assert_edit(field_type: &str, [first, old]: [&str; 2], new: &str, expected: &str) {
    let csv = format!("n\tx\na\t{first}\nb\t{old}\n");
    let edits = [
        json!({ "line": 3, "column": "x", "value": new }),
        json!({ "column": "x", "from": old, "value": new }),
        json!({ "line": 3, "text": format!("b\t{new}") }),
    ];
    for edit in edits {
        for fields in [json!({}), json!({ "x": { "type": field_type } })] {
            let options = json!({ "edits": [edit], "fields": fields, "header": true });
            assert_eq!(summarize_conversion(&csv, options.clone()), expected, "{options}");
        }
    }
}

#[test]
fn the_replaced_text_is_evidence_and_the_edit_is_not() {
    assert_edit("number", ["2.750", "0,40"], "8.25", "a,2750 | b,8.25");
    assert_edit("number", ["2.750", "0,40"], "", "a,2750 | b,");
    assert_edit("number", ["2.750", "1.375"], "8,25", "a,2.750 | !3 not-a-number");
    assert_edit("date", ["04/05/2031", "25/05/2031"], "2031-06-07", "a,2031-05-04 | b,2031-06-07");
    assert_edit("date", ["04/05/2031", "25/05/2031"], "06/27/2031", "a,2031-05-04 | !3 other-date-order");
}

#[test]
fn an_edit_is_read_in_the_format_of_its_column() {
    assert_edit("number", ["0,5", "0,40"], "2.750", "a,0.5 | b,2750");
    assert_edit("number", ["0.5", "0.40"], "2.750", "a,0.5 | b,2.750");
    assert_edit("date", ["04/25/2031", "04/26/2031"], "06/07/2031", "a,2031-04-25 | b,2031-06-07");
    assert_edit("date", ["25-Apr-24", "26-Apr-24"], "3-May-25", "a,2024-04-25 | b,2025-05-03");
}

#[test]
fn without_a_column_format_an_edit_must_be_unambiguous() {
    assert_edit("number", ["5", "6"], "8,25", "a,5 | b,8.25");
    assert_edit("number", ["5", "unknown"], "8.25", "a,5 | b,8.25");
    assert_edit("number", ["5", "6"], "8.250", "a,5 | ?decimal-mark:x");
    assert_edit("date", ["2031-05-04", "2031-05-05"], "27/06/2031", "a,2031-05-04 | b,2031-06-27");
    assert_edit("date", ["01/01/2031", "01/01/2032"], "06/07/2031", "a,2031-01-01 | ?date-order:x");
    assert_edit("date", ["25-Apr-74", "26-Apr-81"], "3-May-27", "a,1974-04-25 | ?century:x");
}

#[test]
fn the_output_format_is_accepted_if_unambiguous() {
    let convert_edit = |field: Value, value: &str| {
        let edits = json!([{ "line": 2, "column": "x", "value": value }]);
        summarize_conversion("n,x\na,?\n", json!({ "fields": { "x": field }, "edits": edits }))
    };
    let french = || json!({ "type": "number", "decimalChar": ",", "groupChar": " " });
    assert_eq!(convert_edit(french(), "8.25"), "a,8.25");
    assert_eq!(convert_edit(french(), "8.250"), "!2 not-a-number");
    assert_eq!(convert_edit(json!({ "type": "date", "format": "%d.%m.%Y" }), "2031-06-07"), "a,2031-06-07");
    assert_eq!(convert_edit(json!({ "type": "number" }), "8,25 €"), "a,8.25");
}

#[test]
fn an_edit_resolves_no_open_question() {
    for (field_type, cell, value, expected) in
        [("number", "2,750", "8.25", "decimal-mark:x"), ("date", "04/05/2031", "25/05/2031", "date-order:x")]
    {
        for fields in [json!({}), json!({ "x": { "type": field_type } })] {
            let options =
                json!({ "fields": fields, "edits": [{ "line": 3, "column": "x", "value": value }] });
            assert_eq!(get_question_ids(&validate(&build_column_file(&[cell, cell]), options)), [expected]);
        }
    }
}

#[test]
fn replaced_cells_in_a_late_batch_are_evidence() {
    let csv = build_column_file(&[vec!["2.750"; 30_000], vec!["0,40"; 10]].concat());
    for fields in [json!({}), json!({ "x": { "type": "number" } })] {
        let edits = json!([{ "column": "x", "from": "0,40", "value": "0.4" }]);
        let outcome = convert(&csv, json!({ "fields": fields, "edits": edits }));
        assert_eq!(outcome.report["valid"], true);
        assert!(as_text(&outcome.output).ends_with("30009,0.4\r\n"));
        assert_eq!(as_text(&outcome.output).matches(",2750\r\n").count(), 30_000);
    }
}

#[test]
fn an_edit_changes_no_other_cell() {
    let set_cell =
        |column: &str, value: &str| json!({ "edits": [{ "line": 2, "column": column, "value": value }] });
    let csv = "n;x\na;1.300,50\nb;0,25\n";
    assert_eq!(summarize_conversion(csv, set_cell("x", "soon")), "b,0.25 | !2 not-a-number");
    assert_eq!(list_issues(&validate(csv, set_cell("x", "soon"))), ["2 not-a-number"]);
    assert_eq!(summarize_conversion("n,x\na,\"=\"\"007\"\"\"\n", set_cell("n", "c")), "c,007");
    let options = json!({ "fields": { "x": { "type": "number" } }, "edits": [{ "line": 2, "column": "x", "value": "€2" }] });
    assert_eq!(summarize_conversion("n,x\na,$1\nb,$3\n", options), "b,3 | !2 other-currency");
}

#[test]
fn a_retyped_malformed_line_is_no_evidence() {
    let csv = "n,x,y\na,2.750,u\nb,1,2,3,4,5\nc,1.375,v\n";
    let options = json!({ "edits": [{ "line": 3, "text": "b,\"0,5\",w" }] });
    assert_eq!(summarize_conversion(csv, options), "a,2.750,u | c,1.375,v | !3 not-a-number");
}
