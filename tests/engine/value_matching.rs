use crate::support::*;
use csv_preflight::{Verb, run};
use serde_json::{Value, json};

fn create_enum(members: Value) -> Value {
    json!({ "constraints": { "enum": members } })
}

fn validate_column(mut field: Value, mut options: Value, cells: &[&str]) -> Value {
    field["name"] = "x".into();
    options["schema"] = json!({ "fields": [{ "name": "n", "type": "integer" }, field] });
    validate(&build_column_file(cells), options)
}

#[test]
fn a_member_matches_in_any_case_padding_and_unicode_form() {
    #[rustfmt::skip]
    assert_column(create_enum(json!(["active", "Café", "Straße", "aktif", "more than fifteen bytes"])), &[
        ("Active ", "active"), ("\u{a0}ACTIVE", "active"), ("ａｃｔｉｖｅ", "active"), ("CAFE\u{301}", "Café"),
        ("STRASSE", "Straße"), ("AKTİF", "aktif"), ("More Than Fifteen Bytes", "more than fifteen bytes"), ("  ", ""),
        ("Cafe", "!enum"), ("act ive", "!enum"), ("activ", "!enum"),
    ]);
}

#[test]
fn a_cell_that_fits_two_members_is_rejected() {
    assert_column(create_enum(json!(["mB", "MB"])), &[("mB", "mB"), (" MB ", "MB"), ("mb", "!enum")]);
    let categories = json!([{ "value": "a", "label": "Same" }, { "value": "b", "aliases": ["same", "a"] }]);
    assert_column(
        json!({ "categories": categories }),
        &[("a", "a"), ("Same", "a"), ("same", "b"), ("SAME", "!enum"), ("A", "!enum")],
    );
}

#[test]
fn a_category_matches_by_label_and_alias() {
    let categories =
        json!([{ "value": 1, "label": "Low", "aliases": ["L", "2"] }, { "value": 2, "label": "High" }, 3]);
    let field = json!({ "type": "integer", "categories": categories, "constraints": { "enum": [1, 3] } });
    assert_column(
        field.clone(),
        &[
            ("low ", "1"),
            ("l", "1"),
            (" 3", "3"),
            ("High", "!enum"),
            ("2", "!enum"),
            ("Mid", "!not-an-integer"),
        ],
    );
    assert_column_with(field, json!({ "strict": true }), &[("1", "1"), ("Low", "!not-an-integer")]);
    let field = json!({ "categories": [{ "value": "a", "label": "Ant" }, { "value": "b", "label": "Bee" }], "constraints": { "enum": ["a"] } });
    assert_column(field, &[("ant", "a"), ("Bee", "!enum"), ("b", "!enum")]);
}

#[test]
fn strict_matches_nothing_loosely() {
    let strict = json!({ "strict": true, "valueMap": { "x": { "on": "active" } } });
    assert_column_with(
        create_enum(json!(["active"])),
        strict,
        &[
            ("active", "active"),
            ("Active", "!enum"),
            ("active ", "!enum"),
            ("on", "active"),
            ("on ", "!enum"),
        ],
    );
    assert_column_with(
        json!({ "format": "email" }),
        json!({ "strict": true }),
        &[("a@example.com ", "!spaces-around")],
    );
}

#[test]
fn spaces_around_an_email_uri_or_uuid_are_dropped() {
    let uuid = "123e4567-e89b-12d3-a456-426614174000";
    for (format, value) in [("email", "Ann@Example.com"), ("uri", "https://example.com/a"), ("uuid", uuid)] {
        let field = json!({ "format": format, "constraints": { "unique": true } });
        assert_column(field, &[(&format!(" {value}\u{a0}"), value), (value, "!duplicate")]);
    }
    let field = json!({ "type": "array", "arrayItem": { "type": "string", "format": "email" } });
    assert_column(field, &[(r#"["a@example.com "]"#, "!array-item")]);
}

#[test]
fn matching_holds_past_the_cache() {
    let cells: Vec<_> = (0..5000).map(|index| format!("v{index}")).chain(["ON".into()]).collect();
    let cells: Vec<_> = cells.iter().map(String::as_str).collect();
    let report = validate_column(create_enum(json!(["on"])), json!({}), &cells);
    assert_eq!(report["head"], json!([{ "n": 5000, "x": "on" }]));
    assert_eq!(iterate(&report["columns"][1], "unmatchedValues").count(), 1000);
}

#[test]
fn unmatched_values_are_counted_and_get_suggestions() {
    let field =
        json!({ "categories": ["active", "inactive", { "value": "x", "label": "Closed" }, "cat", "car"] });
    let cells = ["Close", "Aktiv", "active", "Aktiv ", "y", "Aktiv", "caw", "y", ""];
    let report = validate_column(field.clone(), json!({ "maxIssues": 1 }), &cells);
    let expected = json!([
        { "value": "Aktiv", "count": 3, "suggestion": "active" },
        { "value": "y", "count": 2, "suggestion": null },
        { "value": "Close", "count": 1, "suggestion": "x" },
        { "value": "caw", "count": 1, "suggestion": null },
    ]);
    assert_eq!(report["columns"][1]["unmatchedValues"], expected);
    assert_eq!(report["columns"][0].get("unmatchedValues"), None);

    let value_map = json!({ "x": { "Aktiv": "active", "y": null, "Close": "Closed", "caw": "cow" } });
    let report = validate_column(field, json!({ "valueMap": value_map }), &cells);
    assert_eq!(
        report["columns"][1]["unmatchedValues"],
        json!([{ "value": "caw", "count": 1, "suggestion": null }])
    );
    assert_eq!(validate(&build_column_file(&cells), report["settings"].clone()), report);

    let field = json!({ "type": "integer", "categories": [{ "value": 1, "label": "Low" }, 10] });
    let expected = json!([{ "value": "Lwo", "count": 1, "suggestion": 1 }, { "value": "11", "count": 1, "suggestion": null }]);
    assert_eq!(validate_column(field, json!({}), &["Lwo", "11"])["columns"][1]["unmatchedValues"], expected);
}

#[test]
fn each_unmatched_value_is_a_key_for_value_map() {
    let csv = "a,b\n1,=\"007\"\n2,\"=\"\"008\"\"\"\n3,\" say \"\"y\"\"\"\n4,Z\n";
    let schema =
        json!({ "fields": [{ "name": "a" }, { "name": "b", "transforms": ["lower"], "categories": ["x"] }] });
    let report = validate(csv, json!({ "schema": schema }));
    let keys = iterate(&report["columns"][1], "unmatchedValues").map(|it| it["value"].as_str().unwrap());
    let options =
        json!({ "schema": schema, "valueMap": { "b": Value::from_iter(keys.map(|key| (key, "x"))) } });
    assert_eq!(summarize_conversion(csv, options), "1,x | 2,x | 3,x | 4,x");
}

#[test]
fn value_map_applies_before_everything_else() {
    let assert_mapped = |field: Value, entries: Value, cases: &[(&str, &str)]| {
        assert_column_with(field, json!({ "valueMap": { "x": entries } }), cases);
    };
    let entries = json!({ "a": "b", "b": "c", "NA": "Namibia", "": "empty", "none": null, "one": 1 });
    #[rustfmt::skip]
    assert_mapped(json!({ "transforms": ["upper"], "missingValues": ["", "NA"] }), entries, &[
        ("a", "b"), (" b ", "c"), ("A", "A"), ("NA", "Namibia"), ("", "empty"), ("none", ""), ("one", "1"), ("z", "Z"),
    ]);
    #[rustfmt::skip]
    assert_mapped(json!({ "type": "number" }), json!({ "half": 0.5, "big": 1.25, "text": "2.5", "local": "3,5", "bad": "x" }), &[
        ("1.250,5", "1250.5"), ("half", "0.5"), ("big", "1.25"), ("text", "2.5"), ("local", "3.5"), ("bad", "!not-a-number"),
    ]);
    assert_mapped(
        json!({ "type": "date", "format": "%d.%m.%Y" }),
        json!({ "end": "2026-12-31", "start": "01.02.2026" }),
        &[("end", "2026-12-31"), ("start", "2026-02-01")],
    );
    assert_mapped(json!({ "type": "boolean", "trueValues": ["+"] }), json!({ "x": true }), &[("x", "true")]);
    assert_mapped(json!({ "type": "list" }), json!({ "all": ["a", "b"] }), &[("all", "\"a,b\"")]);
    assert_mapped(
        json!({ "constraints": { "required": true } }),
        json!({ "-": null }),
        &[("-", "!required")],
    );
    assert_mapped(json!({ "default": "d" }), json!({ "-": null }), &[("-", "d")]);
}

#[test]
fn value_map_applies_to_quoted_cells_edits_and_inference() {
    let options = json!({ "valueMap": { "b": { "say \"none\"": null, "free": 0 } } });
    let report = validate("a,b\nx,\"say \"\"none\"\"\"\ny,free\nz,5\n", options.clone());
    assert_eq!(report["head"], json!([{ "a": "x", "b": null }, { "a": "y", "b": 0 }, { "a": "z", "b": 5 }]));
    let options =
        json!({ "valueMap": options["valueMap"], "edits": [{ "line": 2, "column": "b", "value": "free" }] });
    assert_eq!(summarize_conversion("a,b\nx,1\ny,2\n", options), "x,0 | y,2");
}

#[test]
fn a_wrong_value_map_is_an_option_error() {
    for (value_map, expected) in
        [(json!({ "nam": {} }), "Did you mean \"name\"?"), (json!({ "name": ["a"] }), "expected an object")]
    {
        let message =
            run(Verb::Validate, b"name,n\na,1\n", &json!({ "valueMap": value_map })).unwrap_err().message;
        assert!(message.contains("\"valueMap\"") && message.contains(expected), "{message}");
    }
}

#[test]
fn countries_become_alpha_2_codes() {
    #[rustfmt::skip]
    assert_column(json!({ "type": "string", "format": "country", "default": "France" }), &[
        ("DE", "DE"), (" de", "DE"), ("deu", "DE"), ("276", "DE"), ("Germany", "DE"), ("DEUTSCHLAND", "DE"), ("Allemagne", "DE"),
        ("ドイツ", "DE"), ("U.S.A.", "US"), ("United States of America", "US"), ("UK", "GB"), ("Côte d’Ivoire", "CI"),
        ("cote d'ivoire", "CI"), ("Turkey", "TR"), ("Türkiye", "TR"), ("Viet Nam", "VN"), ("Bosnia and Herzegovina", "BA"),
        ("Saint Lucia", "LC"), ("St Lucia", "LC"), ("Niger", "NE"), ("NA", "NA"), ("Kosovo", "XK"), ("", "FR"),
        ("Congo", "!not-a-country"), ("Korea", "!not-a-country"), ("EU", "!not-a-country"), ("XX", "!not-a-country"),
        ("4", "!not-a-country"), ("Germny", "!not-a-country"), ("N/A", "!not-a-country"),
    ]);
    let field = json!({ "format": "country", "constraints": { "enum": ["DE", "AT"] } });
    assert_column(field, &[("Österreich", "AT"), ("Spain", "!enum")]);
}

#[test]
fn every_country_is_found_by_its_codes_and_english_name() {
    let lines = include_str!("../../data/countries.tsv").lines().filter(|line| !line.starts_with('#'));
    let countries: Vec<Vec<_>> = lines.map(|line| line.split('\t').take(4).collect()).collect();
    let cases = countries
        .iter()
        .flat_map(|names| names.iter().filter(|it| !it.is_empty()).map(|name| (*name, names[0])));
    assert_eq!(countries.len(), 250);
    assert_column(json!({ "format": "country" }), &cases.collect::<Vec<_>>());
}

/// The result for a column of `cells`, with `answer` to `question` if that is given.
fn convert_answered(mut field: Value, answer: Option<(&str, &str)>, cells: &[&str]) -> String {
    field["name"] = "x".into();
    let answers = answer.map(|(question, choice)| json!({ format!("{question}:x"): choice }));
    let fields = json!([{ "name": "n", "type": "integer", "output": false }, field]);
    summarize_conversion(
        &build_column_file(cells),
        json!({ "schema": { "fields": fields }, "answers": answers }),
    )
}

#[test]
fn percentages_are_one_question() {
    let (number, cells) = (json!({ "type": "number" }), ["50%", "12,5 %", "-0,07％", "3", "100%", "x%"]);
    assert_eq!(
        convert_answered(number.clone(), None, &cells),
        "3 | !2 percentage | !7 not-a-number | ?percentage:x"
    );
    let convert_as = |field: &Value, choice, cells: &[&str]| {
        convert_answered(field.clone(), Some(("percentage", choice)), cells)
    };
    assert_eq!(convert_as(&number, "number", &cells), "50 | 12.5 | -0.07 | 3 | 100 | !7 not-a-number");
    assert_eq!(convert_as(&number, "fraction", &cells), "0.5 | 0.125 | -0.0007 | 3 | 1 | !7 not-a-number");
    assert_eq!(
        convert_as(&json!({ "type": "integer" }), "fraction", &["200%", "50%"]),
        "2 | !3 not-an-integer"
    );
    let cells: Vec<_> = std::iter::repeat_n("1,250%", 30_000).chain(["0,5%"; 10]).collect();
    assert!(convert_as(&number, "number", &cells).starts_with("1.250 | "));
}

#[test]
fn day_numbers_are_one_question() {
    let (date, cells) = (
        json!({ "type": "date", "format": "%d.%m.%Y" }),
        ["46387", "01.02.2026", " 45351", "46387.5", "2026"],
    );
    assert_eq!(
        convert_answered(date.clone(), None, &cells),
        "2026-02-01 | !2 date-pattern | !6 date-pattern | ?date-serial:x"
    );
    let convert_as = |field: &Value, choice, cells: &[&str]| {
        convert_answered(field.clone(), Some(("date-serial", choice)), cells)
    };
    assert_eq!(
        convert_as(&date, "1900", &cells),
        "2026-12-31 | 2026-02-01 | 2024-02-29 | !5 time-in-date | !6 date-pattern"
    );
    assert_eq!(convert_as(&json!({ "type": "date" }), "1904", &["44925"]), "2026-12-31");
    assert_eq!(
        convert_as(&json!({ "type": "date" }), "reject", &["46387", "46388"]),
        "!2 date-serial | !3 date-serial"
    );
    let datetime = json!({ "type": "datetime", "timeZone": "Europe/Berlin" });
    assert_eq!(
        convert_as(&datetime, "1900", &["46387,33333", "46387.9999999"]),
        "2026-12-31T07:00:00Z | 2026-12-31T23:00:00Z"
    );
    let report = validate_column(json!({ "type": "date" }), json!({}), &["46387"]);
    assert_eq!(report["questions"][0]["choices"][0]["date"], "2026-12-31");
}

#[test]
fn placeholders_are_one_question() {
    let (date, cells) =
        (json!({ "type": "date" }), ["2026-01-02", "  /  /    ", "-", "n/a", "0000-00-00", "soon"]);
    assert_eq!(
        convert_answered(date.clone(), None, &cells),
        "2026-01-02 | !3 not-a-date | !7 not-a-date | ?placeholder:x"
    );
    let missing = Some(("placeholder", "missing"));
    assert_eq!(convert_answered(date, missing, &cells), r#"2026-01-02 | "" | "" | "" | "" | !7 not-a-date"#);
    let number = json!({ "type": "number", "default": 0 });
    assert_eq!(convert_answered(number.clone(), missing, &["–", "1"]), "0 | 1");
    assert_eq!(
        convert_answered(number, Some(("placeholder", "reject")), &["-", "-"]),
        "!2 not-a-number | !3 not-a-number"
    );
    let required = json!({ "type": "number", "constraints": { "required": true } });
    assert_eq!(convert_answered(required, None, &["-", "1", "-"]), "1 | !2 not-a-number | !4 not-a-number");
    assert_eq!(convert_answered(json!({}), missing, &["n/a", "a"]), "n/a | a");
}

#[test]
fn an_open_question_accounts_for_each_row() {
    let schema = json!({ "fields": [{ "name": "n" }, { "name": "x", "type": "number" }] });
    let csv = build_column_file(&["5%", "6%", "7", "-", "-"]);
    let outcome = convert(&csv, json!({ "schema": schema }));
    assert_eq!((&outcome.report["valid"], &outcome.report["counts"]["rejected"]), (&json!(false), &json!(4)));
    assert_eq!(
        as_text(&outcome.rejected).lines().filter(|line| line.contains("which expects a number")).count(),
        4
    );
    let report = validate(&csv, json!({ "schema": schema, "strict": true }));
    assert_eq!((list_issues(&report).len(), get_question_ids(&report).len()), (4, 0));
}

#[test]
fn a_stripped_currency_is_reported() {
    let report = validate_column(json!({ "type": "number" }), json!({}), &["€5.50", "6.25 €"]);
    assert_eq!(
        (report["columns"][0].get("currency"), &report["columns"][1]["currency"]),
        (None, &json!("€"))
    );
}
