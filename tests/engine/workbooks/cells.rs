//! A cell is read by its type, and text as in CSV.

use super::files::{Xlsx, create_xlsx, create_zip, get_xlsb_parts};
use super::{convert, summarize};
use crate::support::{iterate, list_issues};
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

/// The values of a column `x` with these `cells`, or `!cell code`. A `field` of null is inferred.
fn read_column(cells: &str, field: Value) -> String {
    let rows: String = cells.split('|').map(|cell| format!(" / k|{cell}")).collect();
    let mut options = json!({ "header": true });
    if !field.is_null() {
        options["schema"] = json!({ "fields": [{ "name": "key" }, { "name": "x" }] });
        options["fields"] = json!({ "x": field });
    }
    summarize(&create_xlsx(&format!("key|x{rows}")), options)
        .replace("key,x / ", "")
        .replace("k,", "")
        .replace(" / ", "|")
}

#[test]
fn a_number_is_its_value_to_15_digits() {
    let cases = [
        ("0.30000000000000004", "0.3"),
        ("4915123456789", "4915123456789"),
        ("4.915123456789E+12", "4915123456789"),
        ("19.989999999999998@7", "19.99"),
        ("1234.5678@7", "1234.5678"),
        ("0.125@6", "0.125"),
        ("0.99999999999999989", "1"),
        ("-1.50", "-1.5"),
        ("-0", "0"),
        ("1.2E-7", "0.00000012"),
        ("999999999999999", "999999999999999"),
        ("1234567890123456789", "1.23456789012346E+18"),
        ("1234@5", "01234"),
        ("1234567@5", "1234567"),
        ("12.5@5", "12.5"),
        ("12345678@8", "012-34-5678"),
    ];
    for (cell, expected) in cases {
        assert_eq!(read_column(cell, json!({ "type": "string" })), expected, "{cell}");
    }
}

#[test]
fn every_double_keeps_15_digits() {
    let mut random = fastrand::Rng::with_seed(1);
    let numbers = Vec::from_iter((0..2000).map(|_| (random.f64() - 0.5) * 10_f64.powi(random.i32(-20..20))));
    let found = read_column(
        &Vec::from_iter(numbers.iter().map(f64::to_string)).join("|"),
        json!({ "type": "number" }),
    );
    let expected = numbers.iter().map(|number| format!("{number:.14e}").parse::<f64>().unwrap());
    assert_eq!(
        Vec::from_iter(found.split('|').map(|it| it.parse::<f64>().unwrap())),
        Vec::from_iter(expected)
    );
}

#[test]
fn dates_times_and_durations_follow_the_format() {
    let cases = [
        ("46053@1", "2026-01-31"),
        ("46053@3", "2026-01-31T00:00:00"),
        ("46053.520833333336@3", "2026-01-31T12:30:00"),
        ("46053.99999999999@3", "2026-02-01T00:00:00"),
        ("0.52083912037037@2", "12:30:00.500"),
        ("1.5208333333333333@4", "PT36H30M"),
        ("1.5@2", "PT36H"),
        ("0@4", "PT0S"),
        ("59@1", "1900-02-28"),
        ("61@1", "1900-03-01"),
        ("-18261@1", "1849-12-31"),
        ("2958465@1", "9999-12-31"),
        ("2958466@1", "2958466"),
    ];
    for (cell, expected) in cases {
        assert_eq!(read_column(cell, json!({ "type": "string" })), expected, "{cell}");
    }
    let workbook =
        Xlsx { is_1904: true, ..Xlsx::default() }.add_sheet("Data", "day|at / 44591@1|0.5@2 / 0@1|0.25@2");
    assert_eq!(summarize(&workbook.write(), json!({})), "day,at / 2026-01-31,12:00:00 / 1904-01-01,06:00:00");
}

#[test]
fn typed_cells_ignore_the_formats_of_text() {
    let cases = [
        ("1.125|2.375|3", json!(null), "1.125|2.375|3"),
        ("1.125|2", json!({ "type": "number" }), "1.125|2"),
        ("1.125|2", json!({ "type": "integer" }), "2|!B2 not-an-integer"),
        ("1.125|'1.125", json!({ "type": "number", "decimalChar": ",", "groupChar": "." }), "1.125|1125"),
        ("1.125|'2,5|'1.000,25", json!({ "type": "number" }), "1.125|2.5|1000.25"),
        ("1.125|'2,5|'1.000,25", json!(null), "1.125|2.5|1000.25"),
        ("46054@1|'01/02/2026", json!({ "type": "date", "format": "%m/%d/%Y" }), "2026-02-01|2026-01-02"),
        ("46054@1|'31/01/2026|'01/03/2026", json!({ "type": "date" }), "2026-02-01|2026-01-31|2026-03-01"),
        ("46054@1|'31/01/2026|'01/03/2026", json!(null), "2026-02-01|2026-01-31|2026-03-01"),
        ("46054@3|60@1", json!({ "type": "date" }), "2026-02-01|!B3 no-such-date"),
        ("46054.5@1", json!({ "type": "date" }), "2026-02-01"),
        ("46054.5@1", json!({ "type": "datetime" }), "2026-02-01T12:00:00"),
        ("46054.5@3", json!({ "type": "datetime", "timeZone": "Europe/Berlin" }), "2026-02-01T11:00:00Z"),
        ("0.15625@2|0.25@2", json!(null), "03:45:00|06:00:00"),
        ("1.5@4", json!({ "type": "duration" }), "PT36H"),
        (
            "TRUE|'J|'N",
            json!({ "type": "boolean", "trueValues": ["J"], "falseValues": ["N"] }),
            "true|true|false",
        ),
        (
            "1|9|'Low",
            json!({ "type": "integer", "categories": [{ "value": 1, "label": "Low" }] }),
            "1|1|!B3 enum",
        ),
        ("#N/A|", json!({ "type": "integer", "default": 7 }), "7|!B2 cell-error"),
        ("TRUE|FALSE", json!(null), "true|false"),
        (
            "'007|'=1+1|'#N/A|'TRUE|' a,\"b\" ",
            json!({ "type": "string" }),
            "007|=1+1|#N/A|TRUE|\" a,\"\"b\"\" \"",
        ),
    ];
    let found = cases.iter().map(|(cells, field, _)| (*cells, read_column(cells, field.clone())));
    assert_eq!(Vec::from_iter(found), cases.each_ref().map(|case| (case.0, case.2.to_owned())));
}

#[test]
fn ambiguous_text_is_asked_about_even_among_typed_cells() {
    let number = read_column("12.5|1.125|'1.250", json!({ "type": "number" }));
    assert!(number.ends_with("?decimal-mark:x"), "{number}");
    let date = read_column("46053@1|'01/02/2026", json!({ "type": "date" }));
    assert!(date.ends_with("?date-order:x"), "{date}");
}

#[test]
fn types_are_inferred_from_typed_cells() {
    let file = create_xlsx("a|b|c|d|e|f / 1|1.125|46053@1|TRUE|12@5|0.5@3 / 2||46054@1|FALSE|13@5|0.5@2");
    let report = run(Verb::Infer, &file, &json!({})).unwrap().report;
    let types = iterate(&report["schema"], "fields").map(|field| field["type"].as_str().unwrap());
    assert_eq!(Vec::from_iter(types), ["integer", "number", "date", "boolean", "string", "time"]);
    assert_eq!(Vec::from_iter(iterate(&report, "columns").map(|it| &it["missing"])), [0, 1, 0, 0, 0, 0]);
}

#[test]
fn an_error_cell_is_an_issue_and_never_missing() {
    let file = create_xlsx("id|price|note / 1|#DIV/0!|a / 2|2.5|#N/A / 3|=A4*2|c / 4|4.5|d");
    let errors = "!B2 cell-error / !C3 cell-error / !B4 cell-error";
    let schema = json!({ "fields": [{ "name": "id" }, { "name": "price", "type": "number", "constraints": { "required": true } },
        { "name": "note", "missingValues": ["#N/A"] }] });
    for options in [json!({}), json!({ "inferTypes": false }), json!({ "schema": schema })] {
        assert_eq!(
            summarize(&file, options.clone()),
            format!("id,price,note / 4,4.5,d / {errors}"),
            "{options}"
        );
        let report = run(Verb::Validate, &file, &options).unwrap().report;
        assert_eq!(list_issues(&report), ["2 cell-error", "3 cell-error", "4 cell-error"]);
        assert_eq!(report["issues"][0]["value"], "#DIV/0!");
    }
    assert_eq!(summarize(&file, json!({ "columns": { "id": "id" } })), "id / 1 / 2 / 3 / 4");
}

#[test]
fn a_warning_about_a_column_has_the_address_of_its_cell() {
    let report =
        convert(&create_xlsx("|name|id / |a|1234567890123456789 / |b|2234567890123456789"), json!({})).report;
    assert_eq!(list_issues(&report), ["2 shortened-number"]);
    assert_eq!(report["issues"][0]["details"]["cell"], "C2");
}

#[test]
fn strings_are_read_in_each_of_their_forms() {
    let cells = [
        r#"<c t="s"><v>0</v></c>"#,
        r#"<x:c t='inlineStr'><x:is><x:t><![CDATA[a<b]]> &amp; &#233;</x:t></x:is></x:c>"#,
        "<c t = \"str\" note=\"a>b\">\n<f>A1</f><!-- <v>no</v> --><v>a_x000D_\r\nb_x005F_x0041_</v></c>",
        r#"<c t="str"><f>""</f><v></v></c>"#,
        r#"<c t="d"><v>2026-01-31T12:30:00Z</v></c>"#,
    ];
    let mut workbook = Xlsx::default()
        .add_raw_sheet("Data", &format!("<sheetData><row>{}</row></sheetData>", cells.concat()));
    workbook
        .strings
        .push("<r><t>東</t></r><r><rPr><b/></rPr><t>京</t></r><rPh><t>トウキョウ</t></rPh>".into());
    let report = convert(&workbook.write(), json!({ "header": false, "inferTypes": false })).report;
    let values = Vec::from_iter(report["head"][0].as_object().unwrap().values().cloned());
    assert_eq!(json!(values), json!(["東京", "a<b & é", "a\r\nb_x0041_", "", "2026-01-31T12:30:00"]));
}

#[test]
fn xlsb_reads_as_xlsx_does() {
    let rows = "id|zip|day|at|sum|is|note / 1|1067@5|46053@1|0.5@2|1.125|TRUE|Zoë / 2|2@5|46054@1|0.25@2|0.30000000000000004|FALSE|'007 / 3|3@5|46055@1|0@2|#N/A|TRUE|c";
    let (xlsb, xlsx) = (create_zip(&get_xlsb_parts(rows)), create_xlsx(rows));
    assert_eq!(summarize(&xlsb, json!({})), summarize(&xlsx, json!({})));
    assert!(summarize(&xlsb, json!({})).contains("1,01067,2026-01-31,12:00:00,1.125,true,Zoë"));
    assert_eq!(convert(&xlsb, json!({})).report["issues"][0]["details"]["ranges"], "B:B, 3:3");
}

#[test]
fn the_first_day_of_a_month_is_a_yearmonth() {
    assert_eq!(
        read_column("46082@1|'2026-04|46083@1", json!({ "type": "yearmonth" })),
        "2026-03|2026-04|!B4 not-a-yearmonth"
    );
}

#[test]
fn a_rejected_number_is_read_again_with_its_value() {
    let amount = json!({ "name": "x", "type": "number", "decimalChar": ",", "groupChar": "." });
    let key = json!({ "name": "key", "constraints": { "enum": ["good"] } });
    let options = json!({ "schema": { "fields": [key, amount] } });
    let rejected = convert(&create_xlsx("key|x / wrong|1.125"), options.clone()).rejected;
    let corrected = String::from_utf8(rejected).unwrap().replace("wrong", "good");
    assert_eq!(summarize(corrected.as_bytes(), options), "key,x / good,1.125");
}
