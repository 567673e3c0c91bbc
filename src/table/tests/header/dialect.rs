//! Delimiters, quotes and escapes.

use super::outline::{assert_outlines, assert_outlines_with, detect_complete};
use crate::options::Options;

#[test]
fn finds_common_delimiters() {
    assert_outlines(&[
        ("a,b\n1,2\n", "a/b @2"),
        ("a;b\r1;2\r", "a/b @2"),
        ("a|b\r\n1|2", "a/b @2"),
        ("soup\tneeds\nleek\tsalt,oil,leek\npea\tsalt,mint,pea\n", "soup/needs @2"),
        ("Ware;Preis\nTee;3,50\nMehl;1,20\n", "Ware/Preis @2"),
        ("Tee;3,50\nMehl;1,20\n", "2 bare @1"),
        (
            "Savings;Jo;12;01/03/2025;4,50\n02/03/2025;Inn;-2,50\n03/03/2025;Bus;-1,20\n04/03/2025;Tea;-1,00\n",
            "3 bare @1",
        ),
        ("1,5;2,5\n3,5;4,5\n", "2 bare @1"),
        ("1,a;b\n2,c;d\n", "2 bare @1 ?delimiter"),
        ("Name, first;Town\nRoe, Jo;Hull\nLi, Wu;Bath\n", "Name, first/Town @2"),
        ("name;price,net;stock\n", "name/price,net/stock @2"),
        ("id,tags\n1,a|b|c\n2,d|e|f\n", "id/tags @2"),
        ("\"a;b\",c\n\"1;2\",3\n", "a;b/c @2"),
        ("\"a,b\";\"c\"\n\"1,2\";\"3\"\n", "a,b/c @2"),
        ("a,b,c\n1\n2\n", "a/b/c @2"),
        ("a,b;c\nd,e;f\ng,h;i\n", "a/b;c @2 ?delimiter"),
        ("sep=;\na,b;c\nd,e;f\n", "a,b/c @3"),
        ("\"sep=,\"\r\na,b\r\n1,2\r\n", "a/b @3"),
        ("SEP=;;;\na;b;c\n1;2;3\n", "a/b/c @3"),
        ("sep=\t\na\tb\n1\t2\n", "a/b @3"),
    ]);
    assert_outlines_with(r#"{"answers":{"delimiter":"semicolon"}}"#, &[("a,b;c\nd,e;f\n", "a,b/c @2")]);
    assert_outlines_with(
        r#"{"arraySeparator":";"}"#,
        &[("x,1;2;3\ny,4;5;6\n", "2 bare @1"), ("a;b\n1,5;2\n", "a/b @2")],
    );
    assert_outlines_with(r#"{"delimiter":"<>"}"#, &[("a,b<>c\n1,2<>3\n", "a,b/c @2")]);
}

#[test]
fn finds_other_delimiters_on_clear_evidence() {
    assert_outlines(&[
        ("a, b, c\n1, \"x, y\", 3\n4, z, 6\n", "a/b/c @2"),
        ("name, town\nJo, Hull\nWu, Bath\n", "name/town @2"),
        ("name, town\nJo,Hull\nWu,Bath\n", "name/ town @2"),
        ("a, b, c\n1, 2, 3\n4,5, 6\n7, 8,\n9, 1, 2\n", "a/b/c @2"),
        ("name, age, town\n", "name/age/town @2"),
        ("Staff list\nname, age\nJo, 31\nWu, 45\n", "name/age @3"),
        ("a | b\n1 | 2\n", "a/b @2"),
        ("a||b||c\n1||||3\n", "a/b/c @2"),
        ("a||b\nx|y||2\nz||3\n", "a/b @2"),
        ("a~|~b\n1~|~2\n", "a/b @2"),
        ("a~b\nx~y\nz~w\n", "a/b @2"),
        ("a^b\n1^2\n", "a/b @2"),
        ("a\x01b\nx\x01y, z\n", "a/b @2"),
        ("user:id\nroot:0\nmail:8\n", "user/id @2"),
        ("site depth flow\nweir 1.5 20\nford 0.4 12\n", "site/depth/flow @2"),
        ("\"id\" \"full name\"\n1 \"Jo Roe\"\n2 \"Wu Li\"\n", "id/full name @2"),
        ("x y z\n1 5 3\n4 9 6\n", "x y z @2 ?delimiter"),
    ]);
}

#[test]
fn does_not_split_a_single_column() {
    assert_outlines(&[
        ("email\njo@example.com\n", "email @2"),
        ("full name\nJo Roe\nWu Li\n", "full name @2"),
        ("Product name\nWidget 1\nWidget 2\n", "Product name @2"),
        ("Full street address\n12 High Street\n9 Low Road\n", "Full street address @2"),
        ("Date of birth\n1 Jan 1990\n2 Feb 1985\n", "Date of birth @2"),
        ("name\nRoe, Jo\nLi, Wu\nOde, Al\n", "name @2"),
        ("Betrag\n1,5\n2,75\n", "Betrag @2"),
        ("Net amount\n1,250.00\n2,100.50\n", "Net amount @2"),
        ("1,5\n2\n3,25\n", "1 bare @1"),
        ("remark\nfine\ngood; cheap\nslow, late, dear\n", "remark @2"),
        ("Name, in full\nJo\nWu\nAl\n", "Name, in full @2"),
        ("\"name\"\n\"Roe, Jo\"\n\"Li, Wu\"\n", "name @2"),
        ("start\n10:30\n11:45\n", "start @2"),
        ("10:30:00\n11:45:10\n09:00:00\n", "1 bare @1"),
        ("https://example.com/a\nhttps://example.com/b\n", "1 bare @1"),
        ("tags\nred;blue\ngreen\nred;grey;tan\npink\n", "tags @2"),
        ("tags\nred;blue\ngreen;tan\npink;grey\n", "red/blue @3 ?delimiter"),
        ("GPS position\n51.5,-0.1\n48.8,2.3\n", "2 bare @2 ?delimiter !title-skipped"),
        ("notes\nname: Jo\nage: 3\nsize: 4\n", "notes @2"),
        ("Mailing list\n\nemail\njo@example.com\nwu@example.com\n", "Mailing list @2 ?table-start"),
        ("# made by hand\nid\n1\n2\n", "# made by hand @2 ?table-start"),
    ]);
    for (answer, expected) in [("semicolon", "name/town @3"), ("none", "Staff @2")] {
        let options = format!(r#"{{"answers":{{"delimiter":"{answer}"}}}}"#);
        assert_outlines_with(&options, &[("Staff\nname;town\nJo;Hull\nWu;Bath\n", expected)]);
    }
}

#[test]
fn prefers_the_delimiter_that_splits_every_line_equally() {
    assert_outlines(&[
        ("a#b#street#n\n1#2#MAIN ST, 6#1\n3#4#MILL RD, 2#7\n", "a/b/street/n @2"),
        ("a#b#MAIN ST, 6#1\nc#d#HIGH ST#2\ne#f#MILL RD, 9#3\n", "4 bare @1"),
        ("a^b^MAIN ST,6^1\nc^d^HIGH ST,2^2\ne^f^MILL RD^3\n", "4 bare @1"),
        ("day,sum,unit\n2025-03-01,\"1,200.00\"\t,EUR\n2025-03-02,\"4.50\"\t,EUR\n", "day/sum/unit @2"),
        ("EXPORT\nid~name~sum\n1~Jo~4\n2~Wu~5\n", "id/name/sum @3"),
        ("20250301\n1|Jo|4.5\n2|Wu|5.5\n3|Al|1.5\n", "3 bare @1"),
        ("id,meta\n1,{\"a\":\"x\",\"b\":\"y\"}\n2,{\"a\":\"z\",\"b\":\"w\"}\n", "id/meta @2"),
    ]);
}

#[test]
fn finds_quotes_and_escapes() {
    let cases: &[(&str, Option<u8>, Option<u8>, bool)] = &[
        ("a,b\n1,2\n", Some(b'"'), None, false),
        ("'a','b'\n'x, y',2\n", Some(b'\''), None, false),
        ("a,b\n'x,y',2\nz,3\nw,4\n", Some(b'\''), None, false),
        ("a,b\n'00123,2\n'00456,3\n", Some(b'"'), None, false),
        ("a,b\n'tis,2\n'so',3\nx,4\ny,5\n", Some(b'"'), None, false),
        ("a,b\n\"['x', 'y']\",2\n", Some(b'"'), None, false),
        ("a,b\n\"say \\\"hi\\\" now\",2\n", Some(b'"'), Some(b'\\'), false),
        ("a,b\nx\\,y,2\nz,3\n", Some(b'"'), Some(b'\\'), false),
        ("a,b\nC:\\temp\\,2\nz,3\n", Some(b'"'), None, false),
        ("a,b\n\"C:\\temp\\\",2\n", Some(b'"'), None, false),
        ("a,b\n\"{\"\"k\"\":\"\"\\\"\"\"\"}\",2\n", Some(b'"'), None, false),
        ("a\tb\n\"Go\" he said\t1\n\"No\" she said\t2\n", None, None, false),
        ("\"a,b\"\n\"1,\"\"x,y\"\"\"\n", Some(b'"'), None, true),
        ("\"a;b;c\"\n\"1;2,5;3\"\n", Some(b'"'), None, true),
        ("a,b,c;;\n1,x;y,2;\n", Some(b'"'), None, true),
        ("a;b;c,\n1;2,5;3\n4;5;6,\n", Some(b'"'), None, true),
        ("a;b;\n1,5;2,5;\n", Some(b'"'), None, false),
        ("\"1,5\"\n\"2,5\"\n", Some(b'"'), None, false),
    ];
    for &(text, quote, escape, is_wrapped) in cases {
        let format = detect_complete(text, &Options::default()).format;
        let actual = (format.dialect.quote, format.dialect.escape, format.wrapping.is_some());
        assert_eq!(actual, (quote, escape, is_wrapped), "{text:?}");
    }
    assert_outlines(&[
        ("\"a,b\"\n\"1,2\"\n", "a/b @2"),
        ("=\"a\",=\"b\"\n1,2\n", "a/b @2"),
        ("\"a\nb\",c\n1,2\n", "a\nb/c @3"),
    ]);
    assert_outlines_with(r#"{"processQuotes":false}"#, &[("\"a,b\"\n\"1,2\"\n", "\"a/b\" @2")]);
}

#[test]
fn detects_unusual_dialects_without_a_question() {
    assert_outlines(&[
        ("id::title\n1::Up\n2::Heat, The\n", "id/title @2"),
        ("\"Town, County\"\n\"Ely, Cambs\"\n\"Rye, Sussex\"\n", "Town, County @2"),
        ("\"mpg\",\"cyl\"\n\"1\",21.5,6\n\"2\",22.8,4\n", "/mpg/cyl @2 !mended-header"),
    ]);
}

#[test]
fn process_quotes_keeps_apostrophes_as_text() {
    assert_outlines_with(r#"{"processQuotes":true}"#, &[("'a','b'\n'x',2\n'y',3\n", "'a'/'b' @2")]);
}
