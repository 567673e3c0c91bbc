//! Headers, lines that are no rows, and edits work as they do in CSV, by the sheet's row numbers.

use super::files::{Xlsx, create_xlsx};
use super::{convert, summarize};
use crate::support::{iterate, list_issues};
use csv_preflight::{Verb, run, run_files};
use serde_json::json;

#[test]
fn a_sheet_has_the_layout_of_its_csv() {
    let sheets = [
        "Stock report|| / || / id|name|price / 1|a|2.5 / 2|b|3.5",
        "id|name|price / 1|a|2.5 / || / 2|| / id|name|price / 3|c|1",
        "id|name|price / 1|a|2 / 2|b|3 / 3|c|4 / Total||9",
        "'# exported| / id|name / 1|a / 2|b",
        "1|a|2.5 / 2|b|3.5 / 3|c|4.5",
        "|May||June| / id|in|out|in|out / 1|2|3|4|5 / 2|3|4|5|6",
        "id|name / 1|a / 2|b / | / Printed by Jo|",
    ];
    for rows in sheets {
        let csv = rows.replace(" / ", "\n").replace('|', ",").replace('\'', "");
        let [expected, found] = [csv.into_bytes(), create_xlsx(rows)].map(|file| {
            let outcome = convert(&file, json!({}));
            let skipped = Vec::from_iter(
                iterate(&outcome.report, "skipped").map(|it| json!([it["line"], it["reason"]])),
            );
            let questions = Vec::from_iter(iterate(&outcome.report, "questions").map(|it| &it["id"]));
            json!([
                String::from_utf8(outcome.output).unwrap(),
                outcome.report["counts"],
                list_issues(&outcome.report),
                skipped,
                questions
            ])
        });
        assert_eq!(found, expected, "{rows}");
    }
}

#[test]
fn empty_columns_before_a_header_are_no_columns() {
    let file = create_xlsx(" / ||id|name / ||1|a / ||2|#N/A");
    assert_eq!(summarize(&file, json!({})), "id,name / 1,a / !D4 cell-error");
    assert_eq!(
        summarize(&create_xlsx("|id|name / |1|a / x|2|b"), json!({ "header": 1 })),
        "column_1,id,name / ,1,a / x,2,b"
    );
}

#[test]
fn a_line_break_in_a_cell_is_no_line() {
    let file = create_xlsx("Stock\nreport / id|long\nname / 1|a\nb,c\nd,e / x|f / 3|g");
    let schema = json!({ "fields": [{ "name": "id", "type": "integer" }, { "name": "long name" }] });
    assert_eq!(
        summarize(&file, json!({ "schema": schema })),
        "id,long name / 1,\"a\nb,c\nd,e\" / 3,g / !A4 not-an-integer"
    );
}

#[test]
fn merged_header_cells_carry_over() {
    let create_file = |rows: &str, ranges: &[&str]| {
        let cells: String = ranges.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
        Xlsx::default()
            .add_sheet_with("Data", rows, |data| format!("{data}<mergeCells>{cells}</mergeCells>"))
            .write()
    };
    let file =
        create_file("Stock / id|Size| / |width|height / 1|2|3 / 2|4|", &["A1:C1", "A2:A3", "B2:C2", "B5:C5"]);
    assert_eq!(summarize(&file, json!({})), "id,Size width,Size height / 1,2,3 / 2,4,");
    let file = create_file("id|Size||note / 1|2|3|a / 2|4|5|b", &["B1:C1", "D1:E1"]);
    assert_eq!(summarize(&file, json!({})), "id,Size,Size_2,note / 1,2,3,a / 2,4,5,b");
    // The rows are text, like the second row of the header.
    let file = create_file("id|Name| / |first|last / a|Ann|Lee / b|Bo|Xi", &["A1:A2", "B1:C1"]);
    assert_eq!(summarize(&file, json!({})), "id,Name first,Name last / a,Ann,Lee / b,Bo,Xi");
    // A column that is empty in every row is no gap.
    let file = create_file("note|Name| / |Ann|Lee / |Bo|Xi", &["B1:C1"]);
    assert_eq!(summarize(&file, json!({})), "note,Name,Name_2 / ,Bo,Xi / !2 header-row / ?header-continues");
    // If every cell is merged, no gap tells a header from a row.
    for body in ["Ann|Lee|Elm St|Rome", "Ann|Lee|Elm St|Rome / Bo|Xi|Oak St|Oslo / Cy|Fu|Ash St|Bonn"] {
        let file =
            create_file(&format!("Name||Address| / first|last|street|city / {body}"), &["A1:B1", "C1:D1"]);
        assert!(summarize(&file, json!({})).ends_with("?header-continues"), "{body}");
        assert_eq!(
            summarize(&file, json!({ "answers": { "table-start": "1", "header-continues": "names" } })),
            format!("Name first,Name last,Address street,Address city / {}", body.replace('|', ","))
        );
    }
}

#[test]
fn hidden_rows_and_columns_are_read_with_a_warning() {
    let hide = |data: String| {
        let data = data
            .replace(r#"<row r="3""#, r#"<row hidden="1" r="3""#)
            .replace(r#"<row r="4""#, r#"<row r="4" hidden="true""#);
        format!(
            r#"<cols><col min="2" max="2" hidden="1"/><col min="4" max="16384" hidden="1"/></cols>{data}"#
        )
    };
    let file = Xlsx::default().add_sheet_with("Data", "id|name|sum / 1|a|1 / 2|b|2 / 3|c|3", hide).write();
    let report = convert(&file, json!({})).report;
    assert_eq!((&report["valid"], &report["counts"]["accepted"]), (&json!(true), &json!(3)));
    assert_eq!(list_issues(&report), ["null hidden-cells"]);
    assert_eq!(report["issues"][0]["details"]["ranges"], "B:B, 3:4");
}

#[test]
fn edits_change_cells_and_rows() {
    let file = create_xlsx("id|sum / 1|1.125 / 2|#N/A / 3|3 / 4|4 / 5|5 / 6|6 / 7|7");
    let edits = json!([
        { "line": 2, "column": "sum", "value": "1.135" },
        { "line": 3, "column": "sum", "value": "2,5" },
        { "line": 4, "remove": true },
        { "line": 5, "text": "40" },
        { "line": 6, "text": "5,5,5" },
        { "line": 7, "text": "6,6\n7,7" },
        { "line": 8, "column": "id", "value": "#7" },
        { "line": 20, "remove": true },
    ]);
    let options = json!({ "schema": { "fields": [{ "name": "id" }, { "name": "sum", "type": "number" }] }, "edits": edits });
    assert_eq!(
        summarize(&file, options.clone()),
        "id,sum / 1,1.135 / 2,2.5 / 40, / #7,7 / !6 too-many-cells / !7 edit-not-one-row"
    );
    assert_eq!(list_issues(&convert(&file, options).report).last().unwrap(), "20 unmatched-edit");
}

#[test]
fn many_batches_lose_no_row_and_no_late_column() {
    const ROW_COUNT: usize = 20_000;
    let format_row = |id: usize| match id {
        _ if id.is_multiple_of(1000) => " / ".to_owned(),
        19_999 => format!(" / {id}|a long enough name|{id}.125||late"),
        _ => format!(" / {id}|a long enough name|{id}.125"),
    };
    let rows = format!("id|name|sum{}", (1..ROW_COUNT).map(format_row).collect::<String>());
    let (file, csv) = (create_xlsx(&rows), rows.replace(" / ", "\n").replace('|', ","));
    let options = json!({ "edits": [{ "line": 15_002, "remove": true }] });
    let outcome = run_files(Verb::Convert, &[(None, &file)], &options, 1000).unwrap();
    let kept = csv.lines().skip(1).filter(|line| !line.is_empty() && !line.starts_with("15001,"));
    let expected =
        kept.map(|line| if line.ends_with("late") { line.to_owned() } else { format!("{line},,") });
    let found = String::from_utf8(outcome.output).unwrap();
    assert_eq!(found.lines().skip(1).zip(expected).find(|(found, expected)| found != expected), None);
    assert_eq!(outcome.report["counts"]["accepted"], ROW_COUNT - 21);
    assert_eq!(outcome.report["counts"]["skipped"], 20);
    assert_eq!(run(Verb::Convert, &file, &outcome.report["settings"]).unwrap().report, outcome.report);
}
