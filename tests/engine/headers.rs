//! Naming a file's columns, and pairing them with a schema's fields.

use crate::support::{assert_outcomes, iterate, validate};
use serde_json::{Value, json};

/// Options with a schema of a text `name` and an integer `age`.
fn add_people_schema(mut options: Value) -> Value {
    let name = json!({ "name": "name", "title": "Full name", "aliases": ["Nom"] });
    options["schema"]["fields"] = json!([name, { "name": "age", "type": "integer" }]);
    options
}

#[test]
fn gives_each_column_a_unique_name() {
    assert_outcomes(
        json!({}),
        &[
            (" a ,\u{200b}b\n1,2\n", "a,b/1,2"),
            ("a,a,a\n1,2,3\n", "a,a_2,a_3/1,2,3"),
            ("a,a,a_2\n1,2,3\n", "a,a_3,a_2/1,2,3"),
            ("a,,c\n1,2,3\n", "a,column_2,c/1,2,3"),
            (",column_1,c\n1,2,3\n", "column_1_2,column_1,c/1,2,3"),
            ("7,8\n3,4\n", "column_1,column_2/7,8/3,4"),
        ],
    );
}

#[test]
fn rewrites_names_in_any_script() {
    let cases = [
        ("First Name", "first_name", "firstName"),
        ("E-mail", "e_mail", "eMail"),
        ("Price ($)", "price", "price"),
        ("orderID", "order_id", "orderId"),
        ("HTTPCode", "http_code", "httpCode"),
        ("User IDs", "user_ids", "userIds"),
        ("Owner's line 2", "owners_line_2", "ownersLine2"),
        ("Größe\u{a0}Ärmel", "größe_ärmel", "größeÄrmel"),
        ("ชื่อ ผู้ใช้", "ชื่อ_ผู้ใช้", "ชื่อผู้ใช้"),
        ("名前", "名前", "名前"),
        ("%", "%", "%"),
    ];
    for (header, snake, camel) in cases {
        for (case, name) in [("snake", snake), ("camel", camel)] {
            assert_outcomes(
                json!({ "headerCase": case }),
                &[(&format!("{header},n\n1,2\n"), &format!("{name},n/1,2"))],
            );
        }
    }
    assert_outcomes(json!({ "headerCase": "snake" }), &[("A b,a-B\n1,2\n", "a_b,a_b_2/1,2")]);
}

#[test]
fn a_mapping_renames_filters_and_orders() {
    assert_outcomes(
        json!({ "columns": { "Age": "years", "Full name": "who" } }),
        &[
            ("Full name,town,Age\nJo,Hull,31\n", "years,who/31,Jo"),
            ("FULL_NAME,age\nJo,31\n", "years,who/31,Jo"),
            (
                "Full name,Ages\nJo,31\n",
                r#"The option "columns" asks for "Age", but the file's columns are "Full name", "Ages". Did you mean "Ages"?"#,
            ),
        ],
    );
    assert_outcomes(json!({ "columns": { "column_2": "age" } }), &[("Jo,31\nWu,45\n", "age/31/45")]);
    assert_outcomes(
        add_people_schema(json!({ "columns": { "a": "age", "b": "name" } })),
        &[("a,b,c\n31,Jo,x\n", "name,age/Jo,31")],
    );
    let twice = r#"The option "columns" must give each column a name of its own, but has "x" twice."#;
    assert_outcomes(json!({ "columns": { "a": "x", "b": "x" } }), &[("a,b\n1,2\n", twice)]);
}

#[test]
fn a_list_names_a_headerless_file() {
    assert_outcomes(
        json!({ "columns": ["name", "age"] }),
        &[
            ("Jo,31\nWu,45\n", "name,age/Jo,31/Wu,45"),
            ("Jo,red\nWu,blue\n", "name,age/Jo,red/Wu,blue"),
            ("Jo,31,\nWu,45,\n", "name,age/Jo,31/Wu,45"),
            ("Name,Age\nJo,31\n", "name,age/Jo,31"),
            ("Age,Name\n31,Jo\n", "name,age/Jo,31"),
            ("who,years\nJo,31\nWu,45\n", "!unanswered-question: ?header"),
            (
                "Jo,31,red\n",
                r#"The option "columns" has 2 names, but the file has 3 columns. Give one name for each."#,
            ),
        ],
    );
    assert_outcomes(json!({ "columns": ["x", "y"], "header": true }), &[("a,b\nc,d\n", "x,y/c,d")]);
}

#[test]
fn pairs_by_name_and_asks_about_the_rest() {
    assert_outcomes(
        add_people_schema(json!({})),
        &[
            ("AGE , Name.\n31,Jo\n", "name,age/Jo,31"),
            ("full_name,age\nJo,31\n", "name,age/Jo,31"),
            ("nom,age\nJo,31\n", "name,age/Jo,31"),
            ("Club,Elm\nage,name\n31,Jo\n", "name,age/Jo,31"),
            ("Full,\nname,age\nJo,31\n", "name,age/Jo,31"),
            ("name,age\nname,age\nJo,31\n", "name,age/Jo,31"),
            (",name,age\n,Jo,31\n", "name,age/Jo,31"),
            ("name,age\nJo,old\nWu,45\n", "!not-an-integer:age"),
            ("name\nJo\n", "!missing-column:age"),
            ("name,age,town\nJo,31,Hull\n", "!extra-column:town"),
            ("nmae,age\nJo,31\n", "!missing-column:name !extra-column:nmae ?column:name"),
            ("Name,NAME,age\nJo,Wu,31\n", "!ambiguous-column:name ?column:name"),
        ],
    );
    assert_outcomes(
        add_people_schema(json!({ "extraColumns": "ignore" })),
        &[
            ("Name,name,age\nJo,Wu,31\n", "name,age/Wu,31"),
            ("name,name,age\nJo,Wu,31\n", "!ambiguous-column:name ?column:name"),
        ],
    );
}

#[test]
fn pairs_by_position_only_on_evidence() {
    assert_outcomes(
        add_people_schema(json!({})),
        &[
            ("Jo,31\nWu,45\n", "name,age/Jo,31/Wu,45"),
            ("Jo,31\n", "name,age/Jo,31"),
            ("Jo,\nWu,45\n", "!unclear-header: ?header"),
            ("31,Jo\n45,Wu\n", "!unclear-header: !not-an-integer:age !not-an-integer:age ?header"),
        ],
    );
    let texts = json!({ "fields": [{ "name": "first" }, { "name": "last" }] });
    let csv = "Jo,Roe\nWu,Li\n";
    assert_outcomes(json!({ "schema": texts }), &[(csv, "!unclear-header: ?header")]);
    assert_outcomes(json!({ "schema": texts, "header": false }), &[(csv, "first,last/Jo,Roe/Wu,Li")]);
    assert_outcomes(
        json!({ "schema": texts, "answers": { "header": "data" } }),
        &[(csv, "first,last/Jo,Roe/Wu,Li")],
    );
}

#[test]
fn follows_fields_match() {
    let files = ["age,name\n31,Jo\n", "name,age,town\nJo,31,Hull\n", "name\nJo\n"];
    let (both, lacking) = ("name,age/Jo,31", "name,age/Jo,");
    let (extra, missing) = ("!extra-column:town", "!missing-column:age");
    for (rule, outcomes) in [
        ("exact", ["!column-order:age", extra, missing]),
        ("equal", [both, extra, missing]),
        ("subset", [both, both, missing]),
        ("superset", [both, extra, lacking]),
        ("partial", [both, both, lacking]),
    ] {
        assert_outcomes(
            add_people_schema(json!({ "schema": { "fieldsMatch": rule } })),
            &Vec::from_iter(files.into_iter().zip(outcomes)),
        );
    }
    assert_outcomes(
        add_people_schema(json!({ "schema": { "fieldsMatch": "partial" } })),
        &[
            ("town,size\nHull,9\n", "!no-known-column:"),
            ("name,ages\nJo,31\n", "!missing-column:age ?column:age"),
        ],
    );
    assert_outcomes(
        add_people_schema(json!({ "extraColumns": "keep" })),
        &[("town,age,name\nHull,31,Jo\n", "name,age,town/Jo,31,Hull")],
    );
    assert_outcomes(
        add_people_schema(json!({ "strict": true })),
        &[
            (files[0], "!column-order:age"),
            ("Name,age\nJo,31\n", "!missing-column:name !extra-column:Name ?column:name"),
        ],
    );
}

#[test]
fn offers_every_unpaired_column_ranked_by_similarity() {
    let report =
        validate("name,town,years,aged\nJo,Hull,31,no\nWu,Bath,45,no\n", add_people_schema(json!({})));
    let choices =
        iterate(&report["questions"][0], "choices").map(|choice| [&choice["id"], &choice["example"]]);
    assert_eq!(
        json!(Vec::from_iter(choices)),
        json!([["aged", "no"], ["years", "31, 45"], ["town", "Hull, Bath"]])
    );
}

#[test]
fn an_answer_gives_any_column_to_any_field() {
    let answered = |answers: Value| add_people_schema(json!({ "answers": answers, "extraColumns": "keep" }));
    assert_outcomes(
        answered(json!({ "column:age": "years" })),
        &[
            ("name,years\nJo,31\n", "name,age/Jo,31"),
            ("name,age\nJo,31\n", "name,age/Jo,31"),
            ("name,age,years\nJo,old,31\n", "name,age,age_2/Jo,31,old"),
            (
                "name,year\nJo,31\n",
                r#""years" is no answer to the question "column:age". Did you mean "year"?"#,
            ),
        ],
    );
    assert_outcomes(
        answered(json!({ "column:age": "(none)" })),
        &[("name,ages\nJo,31\n", "!missing-column:age")],
    );
    let twice = r#"The answers give the column "x" to both "name" and "age". Choose it for one of them."#;
    assert_outcomes(answered(json!({ "column:age": "x", "column:name": "x" })), &[("x,y\n1,2\n", twice)]);
}

#[test]
fn pairs_thousands_of_columns() {
    const COLUMNS: usize = 5000;
    let fields: Vec<_> = (0..COLUMNS).map(|index| json!({ "name": format!("day_{index}") })).collect();
    let header: Vec<_> = (0..COLUMNS).rev().map(|index| format!("Day {index}")).collect();
    let report = validate(&header.join(","), json!({ "schema": { "fields": fields } }));
    assert_eq!((&report["valid"], &report["columns"][0]["index"]), (&json!(true), &json!(COLUMNS - 1)));
}

#[test]
fn distinguishes_names_by_their_punctuation() {
    let options = json!({ "schema": { "fields": [{ "name": "tax" }, { "name": "tax %" }] } });
    assert_outcomes(options, &[("Tax %,Tax\n20,3\n", "tax,tax %/3,20")]);
}

#[test]
fn matches_names_however_their_letters_are_composed() {
    let options = json!({ "schema": { "fields": [{ "name": "Pr\u{e9}nom" }, { "name": "ID" }] } });
    assert_outcomes(options, &[("Pre\u{301}nom,ＩＤ\nJo,7\n", "Pr\u{e9}nom,ID/Jo,7")]);
}

#[test]
fn a_list_without_a_delimiter_takes_the_array_separator() {
    let fields = json!([{ "name": "id" }, { "name": "sizes", "type": "list", "itemType": "integer" }]);
    assert_outcomes(
        json!({ "schema": { "fields": fields }, "arraySeparator": "|" }),
        &[("id,sizes\nx,1|2\n", "id,sizes/x,1|2")],
    );
}

#[test]
fn asks_about_units_below_the_names_of_a_schema() {
    for answer in ["skip", "names"] {
        let options = add_people_schema(json!({ "answers": { "header-continues": answer } }));
        assert_outcomes(options, &[("name,age\n,(years)\nJo,31\n", "name,age/Jo,31")]);
    }
    assert_outcomes(
        add_people_schema(json!({})),
        &[
            ("name,age\n,(years)\nJo,31\n", "!header-row: ?header-continues"),
            ("name,age\n,sec\nJo,31\n", "!header-row: ?header-continues"),
            ("name,age\nNAME,Age\nJo,31\n", "name,age/Jo,31"),
            ("name,age\nJo,old\nWu,45\nAl,28\n", "!not-an-integer:age"),
        ],
    );
}

#[test]
fn rows_that_repeat_each_other_are_no_notes_under_a_schemas_names() {
    let fields = ["name", "state", "size"].map(|name| json!({ "name": name }));
    let csv = "name,state,size\nCy,open,max\nCy,open,max\nBob,shut,40\nAnn,shut,38\n";
    assert_eq!(
        crate::support::convert(csv, json!({ "schema": { "fields": fields } })).report["counts"]["accepted"],
        4
    );
}
