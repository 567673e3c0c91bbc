//! Other dialects, `strict` and `edits`.

use super::{COLOURS, NOTES, SPARSE, STOCK, assert_cases};

#[test]
#[rustfmt::skip]
fn reads_and_repairs_rows_in_other_dialects() {
    assert_cases("{}", &[
        ("\"id,name\"\n\"1,Ada\"\n", "\"2,\"\"Moss, Ben\"\"\"\n\"3,Cy, Jr\"\n\"id,name\"\n", &["2|Moss, Ben", "3|Cy, Jr (joined-cells)", "-RepeatedHeader"]),
    ]);
    assert_cases(r#"{ "delimiter": ", " }"#, &[
        ("sku, name, price\nA-1, Lamp, 9.50\nA-3, Stool, 5.25\n", "A-2,\"Shelf, oak\", 12.00\n", &["A-2|Shelf, oak|12.00 (respaced-delimiter)"]),
        ("id, name, city\n1, Ada, Leeds\n2, Ben, York\n", "3, \"Moss, Cy\", Bath\n4,Di, Hull\n5, Ed,\n", &["3|Moss, Cy|Bath", "4|Di|Hull (respaced-delimiter)", "5|Ed| (respaced-delimiter)"]),
    ]);
    assert_cases(r#"{ "delimiter": "||" }"#, &[("a||b||c\n", "x|y||||\"p||q\"\n", &["x|y||p||q"])]);
    assert_cases(r#"{ "processQuotes": false }"#, &[(STOCK, "\"nut,\"Hex, big,9\n", &["\"nut|\"Hex, big|9 (joined-cells)"])]);
    assert_cases(r#"{ "lineEnd": "\r\n" }"#, &[("a,b\r\n", "1,x\ny\r\n2,z\r\n", &["1|x\ny", "2|z"])]);
}

#[test]
#[rustfmt::skip]
fn strict_repairs_nothing() {
    assert_cases(r#"{ "strict": true }"#, &[
        (STOCK, "pipe,3/4\" bent,5\nnut,Hex, big,9\nrod,Long,6,\n", &["!stray-quote", "!too-many-cells", "!too-many-cells"]),
        (STOCK, "=\"007\",Hex,5\npipe,\"Bent,5\nrod,Long,6\n", &["!stray-quote", "!unclosed-quote", "rod|Long|6"]),
        (STOCK, "\n,,\npart,about,count\n\nTotal,65\n", &["||", "part|about|count", "!too-few-cells"]),
        (SPARSE, "Ed,30\n", &["!too-few-cells"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn applies_line_edits_and_reports_unmatched_ones() {
    let cases: &[(&str, &str, &[&str])] = &[
        (r#"{ "line": 5, "text": "4,\"red,green\",small" }"#, "4,red,green,small\n5,a,b\n", &["4|red,green|small", "5|a|b"]),
        (r#"{ "line": 5, "text": "4,red" }"#, "4,a,b\n", &["!too-few-cells"]),
        (r#"{ "line": 5, "text": "4,a,b\n5,c,d" }"#, "4,a,b\n", &["!edit-not-one-row"]),
        (r#"{ "line": 5, "remove": true }"#, "4,\"a\nb\",c\n5,a,b\n", &["-Removed", "5|a|b"]),
        (r#"{ "line": 5, "remove": true }, { "line": 5, "text": "4,x,y" }"#, "4,a,b\n", &["4|x|y"]),
        (r#"{ "line": 5, "repair": false }"#, "4,red, dark,tan\n", &["!repair-refused"]),
        (r#"{ "line": 5, "repair": false }"#, "4,red,tan\n", &["4|red|tan"]),
        (r#"{ "line": 6, "remove": true }"#, "4,\"a\nb\",c\n5,a,b\n", &["4|a\nb|c", "?unmatched-edit", "5|a|b"]),
        (r#"{ "line": 5, "remove": true }, { "line": 9, "remove": true }"#, "\n5,a,b\n", &["?unmatched-edit", "5|a|b", "?unmatched-edit"]),
    ];
    for &(edits, lines, expected) in cases {
        assert_cases(&format!(r#"{{ "edits": [{edits}] }}"#), &[(COLOURS, lines, expected)]);
    }
    assert_cases(r#"{ "edits": [{ "line": 5, "remove": true }] }"#, &[(NOTES, "4,Di,Asked us to ring\nafter six\n", &["-Removed", "!too-few-cells"])]);
}

#[test]
fn repairs_apostrophes_like_other_quotes() {
    assert_cases(
        r#"{ "quote": "'" }"#,
        &[(
            STOCK,
            "Men's,'Hex',9\nnut,'It won't rust',9\n",
            &["Men's|Hex|9 (kept-quote)", "nut|It won't rust|9 (doubled-quotes)"],
        )],
    );
}
