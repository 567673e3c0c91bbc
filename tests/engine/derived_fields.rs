use crate::support::*;
use csv_preflight::{Verb, output_schema, run};
use serde_json::{Value, json};

fn create_bank_options(amount: Value) -> Value {
    let mut amount = amount;
    (amount["name"], amount["derive"]) = ("amount".into(), json!({ "subtract": ["credit", "debit"] }));
    json!({ "schema": { "fields": [
        { "name": "id" },
        amount,
        { "name": "credit", "type": "number", "output": false },
        { "name": "debit", "type": "number", "output": false },
    ] } })
}

/// A schema whose only written field is `field`, derived from the text fields `a` and `b`.
fn create_options(mut field: Value) -> Value {
    field["name"] = "x".into();
    json!({ "delimiter": ";", "header": true, "schema": { "fields": [field, { "name": "a", "output": false }, { "name": "b", "output": false }] } })
}

#[track_caller]
fn assert_derived(field: Value, rows: &str, expected: &str) {
    assert_eq!(summarize_conversion(&format!("a;b\n{rows}\n"), create_options(field)), expected);
}

#[test]
fn sums_are_exact() {
    #[rustfmt::skip]
    let cases = [
        ("0.30,0.10", "0.20"), ("0.1,0.3", "-0.2"), ("5,", "5"), (",2.50", "-2.50"), (",", ""), ("1.5,1.50", "0.00"),
        ("-0,0", "0"), ("007,-1", "8"), ("1e3,0.001", "999.999"), ("1.5E-3,1", "-0.9985"),
        ("9999999999999999,0.00000000000001", "9999999999999998.99999999999999"),
        ("0.1,123456789012345678901234567890", "-123456789012345678901234567889.9"),
        ("INF,1", "INF"), ("1,INF", "-INF"), ("INF,INF", "NaN"), ("NaN,1", "NaN"),
    ];
    for (operands, expected) in cases {
        let mut options = create_bank_options(json!({}));
        options["answers"] = json!({ "decimal-mark:credit": "dot", "decimal-mark:debit": "dot" });
        let csv = format!("id,credit,debit\nr,{operands}\n");
        assert_eq!(summarize_conversion(&csv, options), format!("r,{expected}"), "{operands}");
    }
}

#[test]
fn sums_equal_integer_arithmetic() {
    let mut random = fastrand::Rng::with_seed(17);
    let format_decimal = |digits: i128, scale: u32| {
        let (sign, unit) = (if digits < 0 { "-" } else { "" }, 10_i128.pow(scale));
        let fraction = format!(".{:01$}", digits.abs() % unit, scale as usize);
        format!("{sign}{}{}", digits.abs() / unit, if scale > 0 { &fraction } else { "" })
    };
    let (mut csv, mut expected) = ("id,credit,debit\n".to_owned(), Vec::new());
    for _ in 0..3000 {
        let [(a, a_scale), (b, b_scale)] = [(); 2].map(|()| {
            let bound = 10_i128.pow(random.u32(1..22));
            (random.i128(-bound..bound), random.u32(0..15))
        });
        let scale = a_scale.max(b_scale);
        csv += &format!("r,{},{}\n", format_decimal(a, a_scale), format_decimal(b, b_scale));
        let difference = a * 10_i128.pow(scale - a_scale) - b * 10_i128.pow(scale - b_scale);
        expected.push(format!("r,{}", format_decimal(difference, scale)));
    }
    assert_eq!(summarize_conversion(&csv, create_bank_options(json!({}))), expected.join(" | "));
}

#[test]
fn a_sum_out_of_range_is_an_error() {
    let options = create_bank_options(json!({}));
    assert_eq!(summarize_conversion("id,credit,debit\nr,1e308,-1e308\n", options), "!2 out-of-range");
    let fields = json!([{ "name": "a", "type": "number", "as": "string" }, { "name": "x", "derive": { "add": ["a", "a"] } }]);
    let options = json!({ "schema": { "fields": fields } });
    assert_eq!(
        summarize_conversion("a\n1e999999999\n1e5000\n", options),
        "!2 out-of-range | !3 out-of-range"
    );
}

#[test]
fn an_invalid_operand_is_the_only_error_of_its_row() {
    let options = create_bank_options(json!({ "constraints": { "required": true, "minimum": 0 } }));
    let csv = "id,credit,debit\na,lots,5\nb,,\nc,1,2\nd,2,1\n";
    let report = validate(csv, options.clone());
    assert_eq!(list_issues(&report), ["2 not-a-number", "3 required", "4 minimum"]);
    assert_eq!(
        (&report["issues"][2]["column"], &report["issues"][2]["value"]),
        (&json!("amount"), &json!("-1"))
    );
    assert_eq!(report["head"], json!([{ "id": "d", "amount": 1 }]));

    // The rejected rows have the operands, so they can be corrected and read again.
    let rejected = as_text(&convert(csv, options.clone()).rejected).replace(",lots,", ",9,");
    assert!(rejected.starts_with("\u{feff}line,reason,id,credit,debit\r\n"), "{rejected}");
    assert!(summarize_conversion(&rejected, options).starts_with("a,4 | !3"));
}

#[test]
fn split_selects_a_part() {
    let rows = "Mary  Ann Lee;\n Cher ;\n;x\n山田\u{3000}太郎;";
    for (part, expected) in [
        ("first", "Mary | Cher | \"\" | 山田"),
        ("rest", "Ann Lee | \"\" | \"\" | 太郎"),
        ("initial", "Mary  Ann | \"\" | \"\" | 山田"),
        ("last", "Lee | Cher | \"\" | 太郎"),
    ] {
        assert_derived(json!({ "derive": { "split": "a", "part": part } }), rows, expected);
    }
    let field = json!({ "derive": { "split": "a", "separator": ",", "part": "rest" } });
    assert_derived(field, "Lee, Ann, Jr.;\n\"Lee,\"\"A\"\"\";", r#""Ann, Jr." | """A""""#);
}

#[test]
fn join_and_coalesce_skip_blank_operands() {
    let rows = "Ada ;Lovelace\n ;Lee\nCher;";
    assert_derived(
        json!({ "derive": { "join": ["a", "b"], "separator": ", " } }),
        rows,
        "\"Ada, Lovelace\" | Lee | Cher",
    );
    assert_derived(
        json!({ "derive": { "join": ["b", "a"], "separator": "" } }),
        rows,
        "LovelaceAda | Lee | Cher",
    );
    assert_derived(json!({ "derive": { "coalesce": ["a", "b"] } }), rows, "Ada  | Lee | Cher");
}

#[test]
fn derived_text_is_read_like_a_column() {
    let join = json!({ "join": ["a", "b"] });
    let datetime = json!({ "type": "datetime", "timeZone": "Europe/Berlin", "derive": join });
    assert_derived(
        datetime.clone(),
        "01/02/2026;10:00\n13/02/2026;11:30",
        "2026-02-01T09:00:00Z | 2026-02-13T10:30:00Z",
    );
    assert_eq!(
        get_question_ids(&validate("a;b\n01/02/2026;10:00\n", create_options(datetime))),
        ["date-order:x"]
    );
    let first = json!({ "split": "a", "part": "first" });
    assert_derived(
        json!({ "type": "number", "derive": first }),
        "1.250 kg;\n0,5 kg;\nsome kg;",
        "1250 | 0.5 | !4 not-a-number",
    );
    assert_derived(
        json!({ "derive": first, "transforms": ["upper"], "constraints": { "unique": true } }),
        "a b;\nA c;",
        "A | !3 duplicate",
    );
    assert_derived(
        json!({ "derive": first, "constraints": { "enum": ["Mr"] }, "default": "Mr" }),
        "MR Lee;\n;x\nDr Who;",
        "Mr | Mr | !4 enum",
    );
    let sum = json!({ "add": ["a", "b"] });
    assert_derived(json!({ "derive": sum }), "1.250;0,5\n;2,25\nx;y", "1250.5 | 2.25 | !4 not-a-number");
    assert_derived(json!({ "type": "integer", "derive": sum }), "1;2", "3");
}

#[test]
fn evidence_for_a_derived_field_may_come_late() {
    let rows = "01/02/2026 x;filler text to reach a second batch\n".repeat(8000);
    let options = create_options(json!({ "type": "date", "derive": { "split": "a", "part": "first" } }));
    let report = validate(&format!("a;b\n{rows}{}", "01/13/2026 x;\n".repeat(10)), options);
    assert_eq!((&report["valid"], &report["head"][0]["x"]), (&json!(true), &json!("2026-01-02")));
}

#[test]
fn typed_operands_keep_their_own_formats() {
    let options = json!({ "schema": { "fields": [
        { "name": "x", "type": "integer", "derive": { "add": ["first", "b"] } },
        { "name": "first", "type": "number", "derive": { "coalesce": ["a", "b"] } },
        { "name": "a", "type": "number", "decimalChar": "," },
        { "name": "b", "type": "number", "decimalChar": "." },
    ] } });
    let converted = summarize_conversion("a;b\n1,250;0.750\n;0.500\n0,1;1\n", options);
    assert_eq!(converted, "2,1.250,1.250,0.750 | 1,0.500,,0.500 | !4 not-an-integer");
}

#[test]
fn derived_values_follow_edits() {
    let mut options = create_bank_options(json!({}));
    options["edits"] = json!([{ "line": 2, "column": "debit", "value": "0,10" }]);
    assert_eq!(summarize_conversion("id;credit;debit\na;0,30;x\nb;;1,50\n", options), "a,0.20 | b,-1.50");

    // An edit of an operand is no evidence of the derived field's format.
    let mut options = create_options(json!({ "type": "date", "derive": { "coalesce": ["a", "b"] } }));
    options["edits"] = json!([{ "line": 3, "column": "a", "value": "01/13/2026" }]);
    assert_eq!(get_question_ids(&validate("a;b\n01/02/2026;\n03/04/2026;\n", options)), ["date-order:x"]);
}

#[test]
fn a_file_needs_no_column_for_a_derived_field() {
    #[rustfmt::skip]
    assert_outcomes(create_bank_options(json!({})), &[
        ("debit,id,credit\n1,a,3\n", "id,amount/a,2"),
        ("a,3,1\nb,5,1\n", "id,amount/a,2/b,4"),
        ("id,credit,debit\n", "id,amount"),
        ("id,credit,debit,amount\na,3,1,7\n", "!extra-column:amount"),
    ]);
    let fields =
        json!({ "total": { "derive": { "add": ["a", "b"] } }, "b": { "output": false, "default": 10 } });
    assert_outcomes(json!({ "fields": fields }), &[("a,b,c\n1,2.5,x\n3,,y\n", "a,c,total/1,x,3.5/3,y,13")]);
    assert_outcomes(
        json!({ "fields": fields, "inferTypes": false }),
        &[("a,b\n1,2.5\n3,\n", "a,total/1,3.5/3,13")],
    );
}

#[test]
fn keys_may_use_derived_and_unwritten_fields() {
    let mut options = create_options(json!({ "derive": { "split": "a", "part": "last" } }));
    options["schema"]["primaryKey"] = "x".into();
    options["schema"]["foreignKeys"] = json!([{ "fields": "b", "reference": { "fields": "x" } }]);
    let converted = summarize_conversion("a;b\nA Lee;Wu\nB Wu;\nC Lee;\nD Ng;Li\n", options.clone());
    assert_eq!(converted, "Lee | Wu | !4 duplicate | !5 foreign-key");
    let expected = json!({ "fields": [{ "name": "x" }], "primaryKey": "x", "foreignKeys": [] });
    assert_eq!(output_schema(&options["schema"]).unwrap(), expected);
}

#[test]
fn a_default_fills_missing_cells_and_absent_columns() {
    let schema = json!({ "fields": [
        { "name": "id" },
        { "name": "price", "type": "number", "decimalChar": ",", "default": "1,5", "constraints": { "required": true } },
        { "name": "due", "type": "date", "format": "%d.%m.%Y", "default": "31.12.2026" },
        { "name": "tags", "type": "list", "default": ["a", "b"] },
        { "name": "size", "type": "integer", "categories": [{ "value": 1, "label": "S" }], "default": "s" },
    ] });
    #[rustfmt::skip]
    assert_outcomes(json!({ "schema": schema }), &[
        ("id\nx\n", "id,price,due,tags,size/x,1.5,2026-12-31,\"a,b\",1"),
        ("id;price;due\nx; ;01.02.2026\ny;2;\n", "id,price,due,tags,size/x,1.5,2026-02-01,\"a,b\",1/y,2,2026-12-31,\"a,b\",1"),
        ("id;price\nx;free\n", "!not-a-number:price"),
        ("id;prize\nx;2\n", "!missing-column:price !extra-column:prize ?column:price"),
    ]);
    let output = output_schema(&schema).unwrap();
    assert_outcomes(
        json!({ "schema": output }),
        &[("id\nx\n", "id,price,due,tags,size/x,1.5,2026-12-31,\"a,b\",1")],
    );
    let fields = json!([{ "name": "id" }, { "name": "note", "default": "" }, { "name": "on", "type": "boolean", "default": false }]);
    assert_eq!(
        validate("id,note\nx,\n", json!({ "schema": { "fields": fields } }))["head"],
        json!([{ "id": "x", "note": "", "on": false }])
    );
}

#[test]
fn the_output_meets_the_output_schema() {
    let options = create_bank_options(json!({ "constraints": { "maximum": 5 } }));
    let schema = output_schema(&options["schema"]).unwrap();
    let converted = convert("id;credit;debit\na;0,30;0,10\nb;;\n", options);
    assert_eq!(converted.report["columns"][2]["output"], false);
    let report = validate(as_text(&converted.output), json!({ "schema": schema }));
    assert_eq!((&report["valid"], &report["head"]), (&json!(true), &converted.report["head"]));
    assert_outcomes(json!({ "schema": schema }), &[("id,amount\na,6\n", "!maximum:amount")]);
}

#[test]
fn a_wrong_descriptor_is_a_schema_error() {
    #[rustfmt::skip]
    let cases = [
        (json!({ "derive": {} }), "exactly one of"),
        (json!({ "derive": { "add": ["a"], "join": ["a"] } }), "exactly one of"),
        (json!({ "derive": { "sum": ["a"] } }), "\"sum\" is unknown"),
        (json!({ "derive": { "add": [] } }), "at least one field"),
        (json!({ "derive": { "add": ["aa"] } }), "Did you mean \"a\"?"),
        (json!({ "derive": { "coalesce": ["x"] } }), "circular"),
        (json!({ "derive": { "split": "a" } }), "needs a part"),
        (json!({ "derive": { "split": "a", "part": "first", "separator": "" } }), "at least one character"),
        (json!({ "derive": { "coalesce": ["a"], "separator": "-" } }), "separator only"),
        (json!({ "type": "date", "derive": { "add": ["a"] } }), "must be a number field"),
        (json!({ "type": "integer", "default": "many" }), "in default is no value"),
        (json!({ "type": "integer", "default": 0, "constraints": { "minimum": 1 } }), "violates a constraint (minimum)"),
        (json!({ "output": false }), "nothing to write"),
    ];
    for (field, expected) in cases {
        let message = run(Verb::Validate, b"a;b\n1;2\n", &create_options(field)).unwrap_err().message;
        assert!(message.contains(expected), "{message}");
    }
}
