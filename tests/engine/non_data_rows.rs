//! Skipped lines, and the questions about lines that may not be rows.

use crate::support::*;
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

const TABLE: &str =
    "day,note,amount\n2024-05-01,Bus pass,12.50\n2024-05-02,Lunch,8.00\n2024-05-03,Desk lamp,9.25\n";

/// Each skipped line as `line reason text`.
fn get_skipped(report: &Value) -> Vec<String> {
    let format_line = |it: &Value| {
        format!("{} {} {}", it["line"], it["reason"].as_str().unwrap(), it["text"].as_str().unwrap())
    };
    iterate(report, "skipped").map(format_line).collect()
}

fn get_question_ids(report: &Value) -> Vec<&str> {
    iterate(report, "questions").map(|question| question["id"].as_str().unwrap()).collect()
}

#[test]
fn lists_each_skipped_line_that_is_not_blank() {
    let csv = "sep=,\n# by hand\nCard statement,,\n\nday,note,amount\n---,----,------\n2024-05-01,Bus,2.50\n,,\nday,note,amount\n2024-05-02,Tea,1.00\n2024-05-03,Jam,3.00\n\nEnd of report\n";
    let report = validate(csv, json!({ "edits": [{ "line": 11, "remove": true }] }));
    let expected = [
        "1 preamble sep=,",
        "2 comment # by hand",
        "3 preamble Card statement,,",
        "6 separator ---,----,------",
        "9 repeated-header day,note,amount",
        "11 removed 2024-05-03,Jam,3.00",
        "13 footer End of report",
    ];
    assert_eq!(get_skipped(&report), expected);
    assert_eq!(
        report["counts"],
        json!({ "records": 2, "accepted": 2, "rejected": 0, "repaired": 0, "skipped": 10 })
    );
    assert_eq!(report["valid"], true);
    assert_eq!(get_skipped(&validate(csv, json!({ "maxIssues": 2 }))), expected[..2]);
}

#[test]
fn a_suspect_line_is_rejected_until_its_question_is_answered() {
    let cases = [
        ("totals", "Subtotal,,29.75\n2024-05-04,Tea,1.00\nTotal,,30.75\n", "5, 7", "totals"),
        ("footer", ",,\nPrinted on Monday,,\n", "6", "footer"),
        ("second-table", "\nshop,town,manager\nNorth,Leeds,Ada\nSouth,Bath,Ben\n", "6, 7, 8", "second-table"),
        ("repeated-header", "DAY,NOTE,AMOUNT\n2024-05-04,Tea,1.00\n", "5", "repeated-header"),
        ("separator", "----,----,----\n2024-05-04,Tea,1.00\n", "5", "separator"),
    ];
    for (id, lines, listed, reason) in cases {
        let csv = format!("{TABLE}{lines}");
        let get_report = |answers: Value| validate(&csv, json!({ "answers": answers }));
        let (open, suspect_count) = (get_report(json!({})), listed.split(", ").count() as u64);
        let accepted_count = open["counts"]["accepted"].as_u64().unwrap();
        assert_eq!(
            (get_question_ids(&open), &open["questions"][0]["details"]["lines"]),
            (vec![id], &json!(listed))
        );
        assert_eq!(
            (&open["valid"], &open["counts"]["rejected"]),
            (&json!(false), &json!(suspect_count)),
            "{id}"
        );
        assert_eq!(validate(&csv, open["settings"].clone()), open, "{id}");

        let skipped = get_report(json!({ id: "skip" }));
        assert_eq!(
            (&skipped["valid"], &skipped["counts"]["records"]),
            (&json!(true), &json!(accepted_count)),
            "{id}"
        );
        assert_eq!(
            Vec::from_iter(iterate(&skipped, "skipped").map(|it| &it["reason"])),
            vec![reason; suspect_count as usize]
        );

        let kept = get_report(json!({ id: "keep" }));
        assert_eq!(get_question_ids(&kept), [""; 0], "{id}");
        assert_eq!(
            (&kept["valid"], &kept["counts"]["accepted"]),
            (&json!(true), &json!(accepted_count + suspect_count)),
            "{id}"
        );
    }
}

#[test]
fn a_malformed_row_after_a_blank_one_affects_no_other_row() {
    let csv = "item,price,qty\nBolt,1.50,4\nNut,0.20,9\nCog,3.10,2\n,,\nHinge,soon,some\nGear,4.00,7\nPin,0.05,100\n";
    let report = validate(csv, json!({}));
    assert_eq!(
        (list_issues(&report), &report["counts"]["accepted"]),
        (vec!["6 header-row".to_owned()], &json!(5))
    );
}

#[test]
fn a_stray_line_is_rejected_alone_and_joined_on_request() {
    let csv = "id,note\n1,Wants a paper invoice\n2,Asked us to ring\nafter six\nor on Monday\n3,Moved to the coast\n";
    let report = validate(csv, json!({}));
    assert_eq!(list_issues(&report), ["4 broken-cell", "5 broken-cell"]);
    assert_eq!(report["issues"][0]["details"]["reading"], "2,\"Asked us to ring\nafter six\"");
    assert_eq!((get_question_ids(&report), &report["counts"]["accepted"]), (vec!["broken-cell"], &json!(3)));
    let joined = "id,note/1,Wants a paper invoice/2,\"Asked us to ring\nafter six\nor on Monday\"/3,Moved to the coast";
    assert_outcomes(json!({ "answers": { "broken-cell": "join" } }), &[(csv, joined)]);
}

#[test]
fn rows_between_two_quotes_are_one_cell_or_rows_as_answered() {
    let csv = "id,note\n1,ok\n2,\"open\n3,shut\n4,pipe 3\"\n5,ok\n";
    assert_outcomes(json!({}), &[(csv, "!rows-in-cell: ?rows-in-cell")]);
    for (answer, rows) in [
        ("keep", "2,\"open\n3,shut\n4,pipe 3\"/"),
        ("split", "2,\"\"\"open\"/3,shut/4,\"pipe 3\"\"\"/"),
        ("skip", ""),
    ] {
        assert_outcomes(
            json!({ "answers": { "rows-in-cell": answer } }),
            &[(csv, &format!("id,note/1,ok/{rows}5,ok"))],
        );
    }
}

#[test]
fn an_open_question_about_the_layout_stops_convert_unless_rows_may_be_skipped() {
    let csv = "a,b;c\nd,e;f\n";
    let refusal = run(Verb::Convert, csv.as_bytes(), &json!({})).unwrap().refusal.unwrap();
    assert!(refusal.contains("\"delimiter\"") && refusal.contains("\"answers\""), "{refusal}");
    assert_eq!(as_text(&convert(csv, json!({})).output), "a,b;c\r\nd,e;f\r\n");
}

#[test]
fn a_value_under_a_blank_last_name_makes_a_column_however_late_it_comes() {
    for row_count in [3, 200, 30_000] {
        let rows = "C100,Oak desk,\n".repeat(row_count);
        let output = convert(&format!("code,name,\n{rows}C900,Lamp,check stock\n"), json!({})).output;
        assert!(
            as_text(&output).starts_with("code,name,column_3\r\n")
                && as_text(&output).ends_with("C900,Lamp,check stock\r\n")
        );
        assert!(
            as_text(&convert(&format!("code,name,\n{rows}"), json!({})).output).starts_with("code,name\r\n")
        );
    }
}

#[test]
fn the_end_of_a_table_reads_alike_wherever_a_window_ends() {
    const FIRST_WINDOW: usize = 128 << 10;
    let closing_text = "Past returns are no guide to future ones.\n".repeat(30);
    let ending = format!(
        "2024-05-04,Asked us to ring,1.00\n\nshop,staff\nYork,4\nBath,6\n\nday,note,amount\n2024-05-05,Tea,2.00\nTotal,,9.00\n\n{closing_text}"
    );
    let row = "2024-05-03,Desk lamp,9.25\n";
    for distance in (0..400).step_by(13) {
        let row_count = (FIRST_WINDOW - TABLE.len() - distance) / row.len();
        let padding = format!("2024-05-03,{},1.00\n", "x".repeat(distance % row.len() + 1));
        let report = validate(
            &format!("{TABLE}{}{padding}{ending}", row.repeat(row_count)),
            json!({ "inferTypes": false }),
        );
        assert_eq!(
            report["issueCounts"],
            json!({ "second-table": 3, "totals-row": 1, "footer": 30 }),
            "{distance}"
        );
        assert_eq!(
            (&report["counts"]["accepted"], &report["counts"]["skipped"]),
            (&json!(row_count + 6), &json!(34)),
            "{distance}"
        );
    }
}

#[test]
fn closing_text_is_skipped_however_long() {
    let report =
        validate(&format!("{TABLE}\n{}", "This is not advice, and no offer.\n".repeat(30_000)), json!({}));
    assert_eq!(
        (&report["valid"], &report["counts"]["records"], &report["counts"]["skipped"]),
        (&json!(true), &json!(3), &json!(30_001))
    );
}

#[test]
fn damaged_last_rows_are_no_closing_text() {
    for lines in
        ["2024-05-04,Te", "2024-05", "\n2024-05-04,Tea\n", "\n2024-05-04;Tea;1.00\n2024-05-05;Jam;2.00\n"]
    {
        let report = validate(&format!("{TABLE}{lines}"), json!({}));
        assert_eq!((&report["valid"], get_skipped(&report)), (&json!(false), vec![]), "{lines:?}");
    }
}

#[test]
fn under_strict_an_empty_line_of_one_column_is_a_record() {
    let schema = json!({ "fields": [{ "name": "id", "constraints": { "required": true } }] });
    let report = validate("id\na\n\nb\n", json!({ "schema": schema, "strict": true }));
    assert_eq!(
        (list_issues(&report), &report["counts"]["records"]),
        (vec!["3 required".to_owned()], &json!(3))
    );
}
