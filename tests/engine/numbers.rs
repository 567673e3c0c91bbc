use crate::support::*;
use serde_json::json;

#[test]
#[rustfmt::skip]
fn reads_each_number_format() {
    let columns: &[&[(&str, &str)]] = &[
        &[("1.50", "1.50"), ("-0.5", "-0.5"), ("+7", "7"), (".5", "0.5"), ("5.", "5"), ("007", "007"), (" 12.5 ", "12.5")],
        &[("1e3", "1e3"), ("-1.5E-7", "-1.5E-7"), ("1e999", "!out-of-range"), ("1e-999", "!out-of-range"), ("1e", "!not-a-number")],
        &[("nan", "NaN"), ("INF", "INF"), ("-inf", "-INF"), ("info", "!not-a-number"), ("  ", "")],
        &[("1.299,50", "1299.50"), ("2.000", "2000"), ("-0,5", "-0.5"), ("1 204,10", "1204.10"), ("12,-", "12")],
        &[("1,250", "1250"), ("1,204,000.5", "1204000.5"), ("12,34,567.8", "1234567.8"), ("1,2,3", "!not-a-number")],
        &[("1'299.50", "1299.50"), ("1\u{a0}299.50", "1299.50"), ("1\u{202f}000", "1000"), ("12 34", "!not-a-number")],
        &[("(12.50)", "-12.50"), ("12.50-", "-12.50"), ("−3", "-3"), ("(-1)", "!not-a-number"), ("(1", "!not-a-number"), ("--1", "!not-a-number")],
        &[("$1,250.00", "1250.00"), ("-$3.10", "-3.10"), ("($4.00)", "-4.00"), ("$5", "5"), ("0", "0"), ("€6", "!other-currency")],
        &[("12,50 €", "12.50"), ("3 €", "3"), ("-1.200,00\u{a0}€", "-1200.00")],
        &[("1 299,50 руб.", "1299.50"), ("-12,00 руб.", "-12.00")],
        &[("$1", "!other-currency"), ("€2", "!other-currency")],
        &[("1.5", "1.5"), ("2.5", "2.5"), ("£3", "!other-currency"), ("12,5 %", "!percentage"), ("up 5%", "!not-a-number"), ("12 CR", "!not-a-number")],
        &[("0.1234567890123456789012345678901234567890", "0.1234567890123456789012345678901234567890")],
    ];
    for cases in columns {
        assert_column(json!({ "type": "number" }), cases);
    }
}

#[test]
#[rustfmt::skip]
fn reads_integers() {
    let integer = || json!({ "type": "integer" });
    assert_column(integer(), &[("-12", "-12"), ("12.0", "12"), ("12.5", "!not-an-integer"), ("1.000", "!not-an-integer"), ("4,5", "!not-an-integer"), ("1e3", "!not-an-integer"), ("$5", "!not-an-integer")]);
    assert_column(integer(), &[("1.23457E+15", "!lost-digits"), ("1,23457E+15", "!lost-digits"), ("123456789012345678901234567890123456", "123456789012345678901234567890123456")]);
    assert_column(integer(), &[("1e+05", "100000"), ("-1.2e+07", "-12000000"), ("1e+15", "1000000000000000"), ("1.23457e+06", "!not-an-integer"), ("1.23457e+15", "!lost-digits"), ("1E+05", "!not-an-integer")]);
    assert_column(integer(), &[("1,250", "1250"), ("3 000", "3000")]);
    assert_column(integer(), &[("1.250", "!not-an-integer")]);
    assert_column(integer(), &[("1.250", "1250"), ("1.000.000", "1000000")]);
}

#[test]
#[rustfmt::skip]
fn an_explicit_format_takes_precedence() {
    assert_column(json!({ "type": "number", "decimalChar": "," }), &[("1,250", "1.250"), ("1.250", "1250"), ("1.5", "!not-a-number")]);
    assert_column(json!({ "type": "number", "groupChar": "," }), &[("1,250", "1250"), ("1,5", "!not-a-number"), ("1 250", "!not-a-number")]);
    assert_column(json!({ "type": "number", "decimalChar": "·" }), &[("1·5", "1.5")]);
    assert_column(json!({ "type": "number", "bareNumber": false }), &[("95%", "95"), ("EUR -9.5", "-9.5"), ("none", "!not-a-number")]);
    assert_column_with(json!({ "type": "number" }), json!({ "strict": true }), &[("+1.5", "1.5"), ("1,5", "!not-a-number"), ("1,250.0", "!not-a-number"), ("(1)", "!not-a-number"), (" 1", "!not-a-number")]);
    assert_column_with(json!({ "type": "integer", "groupChar": "," }), json!({ "strict": true }), &[("1,2,3", "123")]);
}

#[test]
#[rustfmt::skip]
fn reads_booleans_and_lists() {
    assert_column(json!({ "type": "boolean" }), &[("TRUE", "true"), ("0", "false"), ("Yes", "true"), (" nO ", "false"), ("Ja", "true"), ("2", "!not-a-boolean")]);
    assert_column(json!({ "type": "boolean" }), &[("ИСТИНА", "true"), (" Ложь ", "false"), ("FAŁSZ", "false"), ("YANLIŞ", "false"), ("Tak", "true"), ("否", "false")]);
    assert_column(json!({ "type": "boolean", "trueValues": ["x"], "falseValues": ["-"] }), &[("x", "true"), ("-", "false"), ("true", "!not-a-boolean")]);
    assert_column(json!({ "type": "boolean", "falseValues": ["1"] }), &[("1", "false"), ("true", "true")]);
    assert_column_with(json!({ "type": "boolean" }), json!({ "strict": true }), &[("True", "true"), ("yes", "!not-a-boolean")]);
    assert_column(json!({ "type": "list", "delimiter": "|", "itemType": "number" }), &[("1,5| 2", "1.5|2"), ("1|x", "!not-a-number"), ("1||2", "!not-a-number")]);
    assert_column(json!({ "type": "list", "delimiter": "::" }), &[("a :: b:c", "a::b:c"), ("a::", "a::"), ("  ", ""), ("", "")]);
}

#[test]
fn other_columns_resolve_the_mark_or_a_question_is_asked() {
    let schema = json!({ "fields": [{ "name": "a", "type": "number" }, { "name": "b", "type": "number" }] });
    let filler = "7;7\n".repeat(100_000);
    let cases = [
        ("a,b\n1.250,2\n".to_owned(), Some("1.250")),
        ("a;b\n1.250;2\n".to_owned(), None),
        ("a,b\n\"1,250\",2\n".to_owned(), None),
        ("a;b\n1.250;2,5\n".to_owned(), Some("1250")),
        ("a;b\n1.250;2.5\n".to_owned(), Some("1.250")),
        ("a,b\n1.250,\"2,5\"\n".to_owned(), Some("1250")),
        ("a;b\n1.5;2\n1,5;2\n".to_owned(), None),
        (format!("a;b\n1,250;2.5\n{filler}0,5;1\n"), Some("1.250")),
        (format!("a;b\n1,250;2\n{filler}1;0.5\n"), Some("1250")),
        (format!("a;b\n1.5;2\n{filler}0,5;1\n"), None),
    ];
    for (csv, expected) in cases {
        let outcome = convert(&csv, json!({ "schema": schema }));
        let first = as_text(&outcome.output).lines().nth(1).and_then(|line| line.split(',').next());
        assert_eq!(first, expected, "{:.40}", csv);
        let asked: Vec<_> = iterate(&outcome.report, "questions").map(|question| &question["id"]).collect();
        assert_eq!(asked, Vec::from_iter(expected.is_none().then_some("decimal-mark:a")), "{:.40}", csv);
        assert_eq!(outcome.report["valid"], expected.is_some());
    }
    let question = &validate("a;b\n1,250;2\n", json!({ "schema": schema }))["questions"][0];
    assert_eq!(
        Vec::from_iter(iterate(question, "choices").map(|choice| &choice["example"])),
        ["1,250 → 1250", "1,250 → 1.250"]
    );
    let answered =
        convert("a;b\n1.5;2\n1,5;2\n", json!({ "schema": schema, "answers": { "decimal-mark:a": "comma" } }));
    assert_eq!(
        (as_text(&answered.output), list_issues(&answered.report)),
        ("a,b\r\n1.5,2\r\n", vec!["2 not-a-number".to_owned()])
    );
}

/// A trailing space forces the slow path, and changes nothing else.
#[test]
fn the_fast_paths_agree_with_the_slow_path() {
    let mut random = fastrand::Rng::with_seed(9);
    let pieces = ["1", "0", "25", "300", ".000", ".123", ",456", ",789", " 100", ",5", ".50", ",", ".", "-"];
    let mut cell = || {
        String::from_iter(
            (0..random.usize(1..9)).map(|at| pieces[random.usize(..14) / if at == 0 { 3 } else { 1 }]),
        )
    };
    let cells = Vec::from_iter((0..6000).map(|at| ["", "-"][at % 2].to_owned() + &cell()));
    for spelling in [
        json!({ "decimalChar": "," }),
        json!({ "groupChar": "," }),
        json!({ "decimalChar": ".", "groupChar": " " }),
    ] {
        let mut field = json!({ "name": "n", "type": "number" });
        field.as_object_mut().unwrap().extend(spelling.as_object().unwrap().clone());
        let options = json!({ "schema": { "fields": [{ "name": "id" }, field] }, "delimiter": "\t", "onInvalid": "skip" });
        let [short, long] = ["", " "].map(|end| {
            let rows =
                String::from_iter(cells.iter().enumerate().map(|(at, cell)| format!("r{at}\t{cell}{end}\n")));
            as_text(&convert(&format!("id\tn\n{rows}"), options.clone()).output).to_owned()
        });
        assert!(short.lines().count() > 500);
        // "1." is a number only with nothing after it.
        let ends_well = |line: &&str| {
            line[1..].split(',').next().unwrap().parse().is_ok_and(|at: usize| !cells[at].ends_with('.'))
        };
        assert_eq!(
            Vec::from_iter(short.lines().filter(ends_well)),
            Vec::from_iter(long.lines().filter(ends_well))
        );
    }
}

#[test]
fn a_dash_beside_the_currency_is_zero() {
    assert_column(
        json!({ "type": "number" }),
        &[(" $1.50 ", "1.50"), (" $-   ", "0"), ("-", "!not-a-number")],
    );
}

#[test]
#[rustfmt::skip]
fn punctuation_in_stripped_text_is_no_sign() {
    let field = json!({ "type": "integer", "bareNumber": false });
    for cell in ["5-pack", "5 - High", "(5 pcs)", "Pre-paid 5", "A-5", "High - 5", "Large (5)", "5)", "5 m²", "5 (a-b)", "+5 kg"] {
        assert_column(field.clone(), &[(cell, "5")]);
    }
    for cell in ["-5 kg", "- 5 kg", "Balance: -5", "net -$5", "EUR-5", "5-", "(5)", "($5)", "(5%)", "5 EUR-", "(-5 kg)", "−5 °C", "－5 kg"] {
        assert_column(field.clone(), &[(cell, "-5")]);
    }
    for cell in ["5- kg", "5 kg-", "--5", "+/-5"] {
        assert_column(field.clone(), &[(cell, "!not-an-integer")]);
    }
}

#[test]
fn debit_and_credit_markers_are_a_question() {
    let fields = json!({ "x": { "type": "number", "bareNumber": false } });
    let csv = format!("n,x\n{}a,120.50 DR\nb,Cr. 80.25\n", "c,0.5\n".repeat(60_000));
    let report = validate(&csv, json!({ "fields": fields }));
    assert_eq!((get_question_ids(&report), &report["valid"]), (vec!["debit-credit:x"], &json!(false)));
    let csv = "n,x\na,120.50 DR\nb,Cr. 80.25\nc,-3.5\nd,-1.5 DR\n";
    assert_eq!(summarize_conversion(csv, json!({ "fields": fields })), "?debit-credit:x");
    for (choice, expected) in [
        ("debit-negative", "a,-120.50 | b,80.25 | c,-3.5 | !5 not-a-number"),
        ("credit-negative", "a,120.50 | b,-80.25 | c,-3.5 | !5 not-a-number"),
        ("unsigned", "a,120.50 | b,80.25 | c,-3.5 | d,-1.5"),
    ] {
        let options = json!({ "fields": fields, "answers": { "debit-credit:x": choice } });
        assert_eq!(summarize_conversion(csv, options), expected);
    }
}

#[test]
#[rustfmt::skip]
fn typed_fields_read_full_width_digits() {
    assert_column(json!({ "type": "integer" }), &[("１２３", "123"), ("－４5", "-45"), ("１，２００", "1200"), ("１ａ", "!not-an-integer")]);
    assert_column(json!({ "type": "number" }), &[("￥１２．５", "12.5"), ("￥３", "3"), ("￥１，２", "!not-a-number")]);
    assert_column(json!({ "type": "integer", "bareNumber": false }), &[("１2個", "12")]);
    assert_column(json!({ "type": "date" }), &[("２０２６年３月４日", "2026-03-04"), ("０１／０２／２０２６", "2026-02-01"), ("１３／０２／２０２６", "2026-02-13")]);
    assert_column(json!({ "type": "year" }), &[("２０２６", "2026")]);
    assert_column(json!({ "type": "string" }), &[("１２３", "１２３")]);
    assert_column_with(json!({ "type": "integer" }), json!({ "strict": true }), &[("１２３", "!not-an-integer")]);
}
