//! The selection of a sheet.

use super::files::{Xlsx, create_xlsx};
use super::{convert, summarize};
use crate::support::{as_text, get_question_ids};
use csv_preflight::{ErrorCode, Options, Verb, run, run_files};
use serde_json::{Value, json};

fn create_workbook() -> Vec<u8> {
    let sheets = [
        ("Cover", ""),
        ("Customers", "id|city|phone / 1|Ulm|a"),
        ("2026", "Orders / id|item|price / 7|lamp|2.5"),
        (".Archive", "id|item|price / 6|desk|1.5"),
    ];
    sheets.into_iter().fold(Xlsx::default(), |workbook, (name, rows)| workbook.add_sheet(name, rows)).write()
}

fn create_schema(names: &[&str]) -> Value {
    json!({ "fields": Vec::from_iter(names.iter().map(|name| json!({ "name": name }))) })
}

#[test]
fn the_only_visible_sheet_with_data_is_read() {
    let file = Xlsx::default()
        .add_sheet(".Lists", "a|b / 1|2")
        .add_sheet("Blank", "' ")
        .add_sheet("Data", "id|x / 3|4")
        .write();
    let report = convert(&file, json!({})).report;
    assert_eq!(report["settings"], json!({ "sheet": "Data", "header": true, "onInvalid": "skip" }));
    let sheets = json!([{ "name": "Lists", "hidden": true }, { "name": "Blank", "hidden": false }, { "name": "Data", "hidden": false }]);
    assert_eq!(report["sheets"], sheets);
}

#[test]
fn the_names_of_the_schema_select_a_sheet() {
    let options = json!({ "schema": create_schema(&["id", "item", "price"]) });
    assert_eq!(summarize(&create_workbook(), options.clone()), "id,item,price / 7,lamp,2.5");
    let twins =
        Xlsx::default().add_sheet("May", "id|item|price / 1|a|1").add_sheet("June", "id|item|price / 2|b|2");
    assert_eq!(summarize(&twins.write(), options), "!null sheet / ?sheet");
}

#[test]
fn the_question_cannot_be_skipped() {
    let outcome = convert(&create_workbook(), json!({}));
    assert!(outcome.refusal.is_some() && outcome.output.is_empty());
    let choices = json!([
        { "id": "Customers", "label": "Customers", "example": "id │ city │ phone" },
        { "id": "2026", "label": "2026", "example": "id │ item │ price" },
    ]);
    assert_eq!(outcome.report["questions"][0]["choices"], choices);
    assert_eq!(
        get_question_ids(&convert(&create_workbook(), outcome.report["settings"].clone()).report),
        ["sheet"]
    );
    assert_eq!(
        summarize(&create_workbook(), json!({ "answers": { "sheet": "2026" } })),
        "id,item,price / 7,lamp,2.5"
    );
}

#[test]
fn the_option_takes_a_name_or_a_position() {
    for (sheet, name) in [
        (json!("Archive"), "Archive"),
        (json!("customers"), "Customers"),
        (json!(3), "2026"),
        (json!("2026"), "2026"),
        (json!("2"), "Customers"),
    ] {
        assert_eq!(convert(&create_workbook(), json!({ "sheet": sheet })).report["settings"]["sheet"], name);
    }
    let options = Options { sheet: Some("Archive".into()), ..Options::default() };
    assert_eq!(run(Verb::Validate, &create_workbook(), &options).unwrap().report.sheets[3].name, "Archive");
    let cases = [
        (
            json!("Order"),
            ErrorCode::Options,
            r#"is "Order", but the workbook has no such sheet. It has "Cover", "Customers""#,
        ),
        (json!(2026), ErrorCode::Options, "is 2026, but"),
        (json!(0), ErrorCode::Options, "counted from 1"),
        (json!(true), ErrorCode::Options, "must be a name"),
        (json!("Cover"), ErrorCode::Empty, r#"The sheet "Cover" is empty"#),
    ];
    for (sheet, code, message) in cases {
        let error = run(Verb::Validate, &create_workbook(), &json!({ "sheet": sheet })).unwrap_err();
        assert!(error.code == code && error.message.contains(message), "{sheet}: {error:?}");
    }
}

#[test]
fn workbooks_and_csv_form_one_table() {
    let (several, single) = (create_workbook(), create_xlsx("price|id|item / 1.125|8|sofa"));
    let files = [
        (Some("a.xlsx"), &several[..]),
        (Some("b.csv"), b"id;item;price\n9;rug;3,5\n"),
        (Some("c.xlsx"), &single),
    ];
    assert_eq!(
        get_question_ids(&run_files(Verb::Validate, &files, &json!({}), 99).unwrap().report)[0],
        "a.xlsx:sheet"
    );
    let outcome =
        run_files(Verb::Convert, &files, &json!({ "files": { "a.xlsx": { "sheet": 3 } } }), 99).unwrap();
    assert_eq!(as_text(&outcome.output), "id,item,price\r\n7,lamp,2.5\r\n9,rug,3.5\r\n8,sofa,1.125\r\n");
    assert_eq!(outcome.report["settings"]["files"]["c.xlsx"]["sheet"], "Data");
    assert_eq!(outcome.report["sheets"][4], json!({ "name": "Data", "hidden": false, "file": "c.xlsx" }));
}
