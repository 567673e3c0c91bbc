use crate::support::{
    as_text, assert_column, assert_column_with, build_column_file, convert, iterate, list_issues, validate,
};
use csv_preflight::{Verb, run_files};
use serde_json::{Value, json};

/// The column `x` as `convert` writes it, and then the ids of the open questions.
fn convert_cells(cells: &[&str], options: Value) -> String {
    let outcome = convert(&build_column_file(cells), options);
    let values = as_text(&outcome.output).lines().skip(1).filter_map(|line| Some(line.split_once(',')?.1));
    let questions = iterate(&outcome.report, "questions").filter_map(|question| question["id"].as_str());
    values.chain(questions).collect::<Vec<_>>().join(" | ")
}

#[test]
#[rustfmt::skip]
fn infers_only_unambiguous_dates() {
    let cases: &[(&[&str], &str)] = &[
        (&["01/02/2024", "13/02/2024"], "2024-02-01 | 2024-02-13"),
        (&["1/2/24", "2/13/24"], "2024-01-02 | 2024-02-13"),
        (&["2024-01-02", "3 Jan 2024", "14.1.2024"], "2024-01-02 | 2024-01-03 | 2024-01-14"),
        (&["2024-01-02", "2024-01-02 9:30"], "2024-01-02T00:00:00 | 2024-01-02T09:30:00"),
        (&["9:30 AM", "12:15 AM"], "09:30:00 | 00:15:00"),
        (&["01/02/2024", "03/02/2024"], "01/02/2024 | 03/02/2024 | date-order:x"),
        (&["13/02/2024", "02/13/2024"], "13/02/2024 | 02/13/2024 | mixed-date-order:x"),
        (&["15/01/24", "03/02/24", "28/02/24", "09/03/24"], "2024-01-15 | 2024-02-03 | 2024-02-28 | 2024-03-09"),
        (&["15.12.23", "28.12.23", "05.01.24", "09.01.24", "17.02.24"], "2023-12-15 | 2023-12-28 | 2024-01-05 | 2024-01-09 | 2024-02-17"),
        (&["15/01/24", "03/02/24"], "15/01/24 | 03/02/24 | date-order:x"),
        (&["21/01/25", "22/01/25", "23/01/25", "24/01/25"], "21/01/25 | 22/01/25 | 23/01/25 | 24/01/25 | date-order:x"),
        (&["05/12/31", "10/12/31", "15/12/31", "20/12/31"], "05/12/31 | 10/12/31 | 15/12/31 | 20/12/31 | date-order:x"),
        (&["05/01/17", "10/03/28", "15/06/22", "20/11/19"], "05/01/17 | 10/03/28 | 15/06/22 | 20/11/19 | date-order:x"),
        (&["5-Mar-55", "6-Mar-85"], "5-Mar-55 | 6-Mar-85 | century:x"),
        (&["1.2.3", "10.11.12"], "1.2.3 | 10.11.12"),
        (&["3:45", "12:10"], "3:45 | 12:10"),
        (&["09:00-10:00", "10:00-11:00"], "09:00-10:00 | 10:00-11:00"),
        (&["20240102", "20240103"], "20240102 | 20240103"),
        (&["09:30", "2024-01-02"], "09:30 | 2024-01-02"),
    ];
    for (cells, expected) in cases {
        assert_eq!(convert_cells(cells, json!({})), *expected);
    }
}

#[test]
fn late_rows_resolve_the_date_order() {
    for (late, first) in [("13/01/2024", "2024-02-01"), ("01/13/2024", "2024-01-02")] {
        let cells = [vec!["01/02/2024"; 40_000], vec![late; 10]].concat();
        for options in [json!({}), json!({ "fields": { "x": { "type": "date" } } })] {
            let report = validate(&build_column_file(&cells), options);
            assert_eq!((&report["head"][0]["x"], &report["valid"]), (&json!(first), &json!(true)));
        }
    }
}

#[test]
fn a_late_row_in_another_order_is_a_question() {
    let cells = [vec!["13/01/2024"], vec!["01/02/2024"; 40_000], vec!["01/13/2024"]].concat();
    let mut options = json!({ "fields": { "x": { "type": "date" } } });
    let report = validate(&build_column_file(&cells), options.clone());
    assert_eq!(
        (&report["questions"][0]["id"], &report["valid"]),
        (&json!("mixed-date-order:x"), &json!(false))
    );
    options["answers"] = json!({ "mixed-date-order:x": "day-first" });
    assert_eq!(list_issues(&validate(&build_column_file(&cells), options)), ["40003 other-date-order"]);
}

#[test]
fn answers_and_patterns_resolve_the_date_order() {
    let cases = [
        (json!({ "answers": { "date-order:x": "month-first", "century:x": "1900s" } }), "1955-01-02"),
        (json!({ "answers": { "date-order:x": "day-first", "century:x": "2000s" } }), "2055-02-01"),
        (json!({ "datePatterns": { "x": "MM/dd/yy" } }), "2055-01-02"),
        (json!({ "fields": { "x": { "type": "date", "format": "%d/%m/%y" } } }), "2055-02-01"),
    ];
    for (options, expected) in cases {
        assert_eq!(convert_cells(&["01/02/55"], options.clone()), expected);
        let settings = validate(&build_column_file(&["01/02/55"]), options)["settings"].take();
        assert_eq!(convert_cells(&["01/02/55"], settings), expected);
    }
}

#[test]
fn each_file_has_its_own_order() {
    let files =
        [("de.csv", "n,x\n1,01.02.2024\n2,13.02.2024\n"), ("us.csv", "n,x\n3,1/2/2024\n4,2/13/2024\n")];
    let files = files.map(|(name, csv)| (Some(name), csv.as_bytes()));
    let report = run_files(Verb::Validate, &files, &json!({}), 7).unwrap().report;
    let dates: Vec<_> = iterate(&report, "head").map(|row| &row["x"]).collect();
    assert_eq!(dates, ["2024-02-01", "2024-02-13", "2024-01-02", "2024-02-13"]);
}

#[test]
fn a_schema_allows_more_formats() {
    let cases = [
        ("20240102", "2024-01-02"),
        ("1.2.24", "2024-02-01"),
        ("13.1.2024 00:00:00", "2024-01-13"),
        ("13.1.2024 09:30", "!time-in-date"),
        ("31.4.2024", "!no-such-date"),
        ("45293", "!date-serial"),
    ];
    assert_column(json!({ "type": "date" }), &cases);
    let cases = [("2024-01-02", "2024-01-02"), ("20240102", "!not-a-date")];
    assert_column_with(json!({ "type": "date" }), json!({ "strict": true }), &cases);
}

#[test]
fn a_pattern_is_explained_by_an_example() {
    let report =
        validate(&build_column_file(&["2024-01-02"]), json!({ "datePatterns": { "x": "dd MMM yyyy" } }));
    let expected =
        r#"Line 2 has "2024-01-02" in column "x", which must be written like 31 Dec 2024 (dd MMM yyyy)."#;
    assert_eq!(report["issues"][0]["message"], expected);
}

#[test]
fn constraints_apply_to_parsed_values() {
    let unique = |field_type| json!({ "type": field_type, "constraints": { "unique": true } });
    let pairs = [
        ("date", "2024-01-13", "13 Jan 2024"),
        ("datetime", "2024-01-13T10:00:00.50Z", "2024-01-13 11:00:00.5+01:00"),
        ("duration", "PT1H", "PT60M"),
        ("yearmonth", "2024-01", "Jan 2024"),
        ("array", "[1.0]", "[ 1 ]"),
    ];
    for (field_type, first, second) in pairs {
        assert_column(unique(field_type), &[(first, first), (second, "!duplicate")]);
    }
}

#[test]
fn transforms_come_before_the_format() {
    assert_column(json!({ "type": "string", "format": "email" }), &[("Ann@Example.com ", "Ann@Example.com")]);
    let field = json!({ "type": "string", "format": "email", "transforms": ["trim", "lower"] });
    assert_column(field, &[("Ann@Example.com ", "ann@example.com")]);
}

#[test]
fn a_file_may_have_a_pattern_of_its_own() {
    let files = ["us.csv", "uk.csv", "ca.csv"].map(|name| (Some(name), &b"n,x\n1,01/02/2024\n"[..]));
    let own = json!({ "uk.csv": { "datePatterns": { "x": "dd/MM/yyyy" } } });
    let options = json!({ "datePatterns": { "x": "MM/dd/yyyy" }, "files": own });
    let report = run_files(Verb::Validate, &files, &options, 7).unwrap().report;
    let dates: Vec<_> = iterate(&report, "head").map(|row| &row["x"]).collect();
    assert_eq!(dates, ["2024-01-02", "2024-02-01", "2024-01-02"]);
}
