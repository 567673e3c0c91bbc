//! Without a schema, a locale form is converted only on evidence.

use crate::support::*;
use serde_json::{Value, json};

/// The values of the column `x`, then the open questions.
fn convert_column(cells: &[&str], options: Value) -> String {
    let report = validate(&build_column_file(cells), options);
    let values = iterate(&report, "head").map(|row| row["x"].to_string());
    values.chain(get_question_ids(&report).into_iter().map(str::to_owned)).collect::<Vec<_>>().join(" ")
}

#[test]
#[rustfmt::skip]
fn a_form_without_evidence_stays_text() {
    let cases: &[(&[&str], &str)] = &[
        (&["1875-", "1900-"], " number-or-text:x"),
        (&["3", "1-", "2"], " number-or-text:x"),
        (&["17.5-", "22.5-"], " number-or-text:x"),
        (&["1987", "(2003)"], " number-or-text:x"),
        (&["65+", "-3"], " number-or-text:x"),
        (&["20,000-", "1,000,000-"], " number-or-text:x"),
        (&["311,312,318", "207,209", "140"], " number-or-text:x"),
        (&["250,128,114", "199,121,133", "34,139,134"], " number-or-text:x"),
        (&["311 312 318", "207 209"], " number-or-text:x"),
        (&["8", "17,23", "30", "41,44"], " number-or-text:x"),
        (&["2", "4,5", "9"], " number-or-text:x"),
        (&["10.120.130.140", "172.131.200.254"], ""),
        (&["10.120.130.140", "0"], " number-or-text:x"),
        (&["05:12", "02:48", "14:31"], " time-or-text:x"),
        (&["18:10", "48:45", "1:02:10"], ""),
        (&["03:45", "04:11", "1:02:10"], " time-or-text:x"),
        (&["21:40", "19:55", "22:10"], " time-or-text:x"),
    ];
    for (cells, questions) in cases {
        let expected = Vec::from_iter(cells.iter().map(|cell| format!("{cell:?}"))).join(" ") + questions;
        assert_eq!(convert_column(cells, json!({})), expected);
    }
}

#[test]
#[rustfmt::skip]
fn a_form_with_evidence_is_converted() {
    let cases: &[(&[&str], &str)] = &[
        (&["48,20-", "7-", "1.300,00"], "-48.2 -7 1300.0"),
        (&["48.20-", "3.15+"], "-48.2 3.15"),
        (&["(4,300)", "(12)", "2,150,000"], "-4300 -12 2150000"),
        (&["318,427", "652,913", "1,208,331"], "318427 652913 1208331"),
        (&["318,000,000", "652,913,114"], "318000000 652913114"),
        (&["318'427'115", "652'913"], "318427115 652913"),
        (&["1.500.000.000", "27.300.000"], "1500000000 27300000"),
        (&["14,95", "3,49"], "14.95 3.49"),
        (&["0,75", "6", "2,8"], "0.75 6 2.8"),
        (&["48,137154", "11,576124"], "48.137154 11.576124"),
        (&["12,-", "7,50"], "12 7.5"),
        (&["08:30", "13:15"], r#""08:30:00" "13:15:00""#),
        (&["08:30", "14:10", "09:15:40"], r#""08:30:00" "14:10:00" "09:15:40""#),
    ];
    for (cells, expected) in cases {
        assert_eq!(convert_column(cells, json!({})), *expected);
    }
}

#[test]
#[rustfmt::skip]
fn the_rest_of_the_file_is_evidence() {
    let cases = [
        ("a;x\nu;4,6\nv;7\n", "u,4.6 | v,7"),
        ("a,x\n\"0,25\",\"4,6\"\n\"3,05\",7\n", "0.25,4.6 | 3.05,7"),
        ("a;x\n0.25;4,6\n3.5;7\n", "0.25,\"4,6\" | 3.5,7 | ?number-or-text:x"),
        ("a,x\n0.5,\"311,312\"\n1.5,\"207,209\"\n", "0.5,\"311,312\" | 1.5,\"207,209\" | ?number-or-text:x"),
        ("a,x\n\"4,6\",1.250\n7,2.375\n", "\"4,6\",1.250 | 7,2.375 | ?number-or-text:a"),
        ("a,x\n2031-05-04,07:52\n2031-05-05,16:08\n", "2031-05-04,07:52:00 | 2031-05-05,16:08:00"),
        ("a,x\n2031-05-04,04:52\n2031-05-05,03:08\n", "2031-05-04,04:52 | 2031-05-05,03:08 | ?time-or-text:x"),
    ];
    for (csv, expected) in cases {
        assert_eq!(summarize_conversion(csv, json!({})), expected);
    }
}

#[test]
fn an_answer_or_a_type_decides() {
    let answer = |id: &str, choice: &str| json!({ "answers": { id: choice } });
    assert_eq!(convert_column(&["7-", "3"], answer("number-or-text:x", "number")), "-7 3");
    assert_eq!(convert_column(&["7-", "3"], answer("number-or-text:x", "text")), r#""7-" "3""#);
    assert_eq!(convert_column(&["311,312"], answer("decimal-mark:x", "dot")), "311312");
    assert_eq!(convert_column(&["05:12"], answer("time-or-text:x", "time")), r#""05:12:00""#);
    assert_eq!(convert_column(&["05:12"], answer("time-or-text:x", "text")), r#""05:12""#);
    assert_eq!(convert_column(&["7-"], json!({ "fields": { "x": { "type": "integer" } } })), "-7");
}

#[test]
fn one_cell_proves_no_form_for_many() {
    for (common, outlier) in [("1875-", "3.50-"), ("311,312,318", "4,312,318"), ("3,7", "0,5")] {
        for position in [0, 2500, 5000] {
            let mut cells = vec![common; 5000];
            cells.insert(position, outlier);
            let report = validate(&build_column_file(&cells), json!({}));
            assert_eq!(get_question_ids(&report), ["number-or-text:x"], "{outlier} at {position}");
        }
    }
}
