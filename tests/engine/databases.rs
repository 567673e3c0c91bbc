//! Tables as databases dump them, and as their consoles and Markdown print them.

use crate::support::assert_outcomes;
use serde_json::json;

#[test]
fn reads_the_escapes_of_a_dump() {
    assert_outcomes(
        json!({}),
        &[
            ("id\tnote\n1\ta\\nb\\tc\n2\t\\N\n", "id,note/1,\"a\nb\tc\"/2,"),
            ("id\tnote\n1\tC:\\\\temp\\\\new\n2\t\\N\n3\t\\\\N\n", "id,note/1,C:\\temp\\new/2,/3,\\N"),
            ("id\tnote\n2\t\\N\n3\t\"open\n", "id,note/2,/3,\"\"\"open\""),
            ("id\tnote\n1\ta\\\nb\\\tc\n2\t\\N\n", "id,note/1,\"a\nb\tc\"/2,"),
            ("id\tnote\n1\t\\\\x0a\n2\t\\N\n", "id,note/1,\\x0a/2,"),
            ("id,note\n1,\"a \\\"b\\\"\"\n2,\\N\n3,\"\\\\N\"\n", "id,note/1,\"a \"\"b\"\"\"/2,/3,\\N"),
        ],
    );
}

#[test]
fn keeps_the_backslashes_of_other_text() {
    assert_outcomes(
        json!({}),
        &[
            ("id\tpath\n1\tC:\\temp\\new\n", "id,path/1,C:\\temp\\new"),
            ("id\tpath\n1\t\\\\nas\\reports\n", "id,path/1,\\\\nas\\reports"),
            ("id\tpath\n1\t..\\bin\n2\tnew\\tab\n", "id,path/1,..\\bin/2,new\\tab"),
            ("id\tpath\n\\N\tC:\\temp\n2\tELM\\tom\n", "id,path/,C:\\temp/2,ELM\\tom"),
            ("id\ttitle\n\\N\tBack\\forward\n2\tUp\n", "id,title/,Back\\forward/2,Up"),
            ("id\tuser\n1\tELM\\tom\n2\tELM\\jo\n", "id,user/1,ELM\\tom/2,ELM\\jo"),
            ("id\tnote\n\\N\t\"a\tb\"\n2\tc\\nd\n", "id,note/,a\tb/2,c\\nd"),
            ("note\na\\nb, c\nd\ne\n", "note/\"a\\nb, c\"/d/e"),
            ("id,note\n1,a\\nb\n", "id,note/1,a\\nb"),
        ],
    );
}

#[test]
fn keeps_a_path_that_comes_after_the_first_lines() {
    let (rows, read) = ("1\t\\N\n".repeat(30_000), "1,/".repeat(30_000));
    let (file, result) = (format!("id\tpath\n{rows}2\tC:\\temp\n"), format!("id,path/{read}2,C:\\temp"));
    assert_outcomes(json!({}), &[(&file, &result)]);
}

#[test]
fn asks_whether_quotes_beside_a_missing_value_are_text() {
    let file = "id\tname\n1\t\"Roe, Jo\"\n\\N\tWu\n3\tAl\n";
    assert_outcomes(json!({}), &[(file, "!unanswered-question: ?backslashes")]);
    for (answer, name) in [("text", "\"Roe, Jo\""), ("escapes", "\"\"\"Roe, Jo\"\"\"")] {
        let options = json!({ "answers": { "backslashes": answer } });
        assert_outcomes(options, &[(file, &format!("id,name/1,{name}/,Wu/3,Al"))]);
    }
}

#[test]
fn asks_about_backslashes_where_no_value_is_missing() {
    let file = "id\tnote\n1\ta\\tb\n";
    assert_outcomes(json!({}), &[(file, "!unanswered-question: ?backslashes")]);
    assert_outcomes(json!({ "answers": { "backslashes": "text" } }), &[(file, "id,note/1,a\\tb")]);
    assert_outcomes(json!({ "answers": { "backslashes": "escapes" } }), &[(file, "id,note/1,a\tb")]);
    assert_outcomes(json!({ "escape": "\\", "processQuotes": false }), &[(file, "id,note/1,a\tb")]);
}

#[test]
fn keeps_the_null_marker_if_the_options_handle_it() {
    let file = "id\tn\n1\t\\N\n2\t5\n";
    let fields = json!([{ "name": "id" }, { "name": "n", "type": "integer" }]);
    let own = json!({ "n": { "type": "integer", "missingValues": ["\\N"] } });
    assert_outcomes(json!({ "schema": { "fields": fields } }), &[(file, "id,n/1,/2,5")]);
    assert_outcomes(
        json!({ "schema": { "fields": fields, "missingValues": ["\\N"] } }),
        &[(file, "id,n/1,/2,5")],
    );
    assert_outcomes(json!({ "fields": own }), &[(file, "id,n/1,/2,5")]);
    assert_outcomes(json!({ "inferTypes": false }), &[(file, "id,n/1,\\N/2,5")]);
}

#[test]
fn reads_an_ascii_table() {
    assert_outcomes(
        json!({}),
        &[
            (
                "+----+------+\n| id | name |\n+----+------+\n|  1 | Jo   |\n+----+------+\n1 row in set (0.00 sec)\n",
                "id,name/1,Jo",
            ),
            ("+------+\n| name |\n+------+\n| Jo   |\n| Wu   |\n+------+\n", "name/Jo/Wu"),
            ("+---+----+\n| 7 | Jo |\n| 9 | Wu |\n+---+----+\n", "column_1,column_2/7,Jo/9,Wu"),
            (
                " id | name  | n \n----+-------+---\n  1 | Jo    |\n    | Wu Li | 2\n(2 rows)\n\n",
                "id,name,n/1,Jo,/,Wu Li,2",
            ),
            (
                "| id | note |\n|---:|:--|\n| 1 | a \\| b |\n|2|\"Big\" mat|\n| 3 | |\n",
                "id,note/1,a | b/2,\"\"\"Big\"\" mat\"/3,",
            ),
            (
                "Here it is:\n\n| name | town |\n| - | - |\n| Jo | Hull |\n| - | - |\n",
                "name,town/Jo,Hull/-,-",
            ),
            ("name | town\n--- | ---\nJo   | Hull\r\nWu|Bath\r\n", "name,town/Jo,Hull/Wu,Bath"),
            ("┌────┬──────┐\n│ id │ name │\n├────┼──────┤\n│  1 │ a|b  │\n└────┴──────┘\n", "id,name/1,a|b"),
            (
                "Stock list\n-----------\n|Item |Qty|\n|---------|\n|Lamp |  3|\n-----------\n",
                "Item,Qty/Lamp,3",
            ),
            ("+---+---+\n| a | b |\n+===+===+\n| 1 | x |\n+---+---+\n| 2 | y |\n+---+---+\n", "a,b/1,x/2,y"),
        ],
    );
}

#[test]
fn detects_no_other_file_as_an_ascii_table() {
    assert_outcomes(
        json!({}),
        &[
            ("Sales | May\n-----------\nid,tags\n1,x|y\n2,y|z\n3,z|w\n", "id,tags/1,x|y/2,y|z/3,z|w"),
            ("name|id\n Jo |1\n", "name,id/ Jo ,1"),
            ("id,body\n1,\"\n| a |\n|---|\n| b |\"\n", "id,body/1,\"\n| a |\n|---|\n| b |\""),
            ("+-------+\n| Stock |\n+-------+\nitem,left\npen,3\nink,4\n", "item,left/pen,3/ink,4"),
        ],
    );
}

#[test]
fn finds_a_null_marker_however_late_it_comes() {
    for (row_count, is_asked) in [(200, false), (40_000, true)] {
        let file = format!("id\tnote\n{}2\t\\N\n3\ta\\tb\n", "1\tplain\n".repeat(row_count));
        let as_dump = format!("id,note/{}2,/3,a\tb", "1,plain/".repeat(row_count));
        let unanswered = if is_asked { "!unanswered-question: ?backslashes" } else { &as_dump };
        assert_outcomes(json!({}), &[(&file, unanswered)]);
        assert_outcomes(json!({ "answers": { "backslashes": "escapes" } }), &[(&file, &as_dump)]);
    }
}

#[test]
fn reads_what_mysql_encloses_in_quotes() {
    let escaped = "1,\"Jo\",\"C:\\\\temp\"\n2,\"Wu\",\"plain\"\n";
    assert_outcomes(json!({}), &[(escaped, "!unanswered-question: ?backslashes")]);
    for (answer, path) in [("escapes", "C:\\temp"), ("text", "C:\\\\temp")] {
        let expected = format!("column_1,column_2,column_3/1,Jo,{path}/2,Wu,plain");
        assert_outcomes(json!({ "answers": { "backslashes": answer } }), &[(escaped, &expected)]);
    }
    assert_outcomes(
        json!({}),
        &[
            (
                "1,\"Jo\",\"C:\\users\"\n2,\"Wu\",\"plain\"\n",
                "column_1,column_2,column_3/1,Jo,C:\\users/2,Wu,plain",
            ),
            (
                "1,\"Jo\",4\n2,\"N,5\n3,\"Al\",\"N\n4,\"N,\"N\n",
                "column_1,column_2,column_3/1,Jo,4/2,,5/3,Al,/4,,",
            ),
            ("1,\"Jo\",4\n2,\"Wu\",\"N\n", "column_1,column_2,column_3/1,Jo,4/2,Wu,"),
            ("1,\"Y\",4\n2,\"N\",5\n3,\"N,6\n", "!unclosed-quote:"),
        ],
    );
}
