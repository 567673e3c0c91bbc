//! Other formats are identified in the error, and CSV with a similar prefix is accepted.

use csv_preflight::ErrorCode;
use csv_preflight::{Verb, run};
use serde_json::json;

#[rustfmt::skip]
const REJECTED: &[(&[u8], &str)] = &[
    (b"PK\x03\x04\x14\0\0\0[Content_Types].xml\x08\0PK\x03\x04word/document.xml", "a text document"),
    (b"PK\x03\x04\x14\0Index/Document.iwa", "Numbers"),
    (b"PK\x03\x04\x14\0orders.csv", "a compressed archive"),
    (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "a PDF"),
    (b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n", "a PDF"),
    (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "an image"),
    (b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", "an image"),
    (b"GIF89a\x01\0\x01\0\x80\0\0", "an image"),
    (b"GIF89a\x01\0\x01\0\x80\0\0,\0\0\x02\x02D\x01\0;", "an image"),
    (b"RIFF\x24\0\0\0WEBPVP8 ", "an image"),
    (b"7z\xBC\xAF\x27\x1C\0\x04", "a compressed archive"),
    (b"SQLite format 3\0\x10\0", "an SQLite database"),
    (b"PAR1\x15\x04\x15\x10\0", "a Parquet file"),
    (b"\0\0\0\0\0\0\0\0\0\0\0\0", "binary data"),
    (b"\n  <!DOCTYPE html>\n<title>Please, sign in</title>\n", "a web page"),
    (b"\xEF\xBB\xBF<html><body><p>Sorry, no access</p></body></html>", "a web page"),
    (b"<table>\n\t<tr><td>1,5</td></tr>\n\t<tr><td>2,5</td></tr>\n</table>", "a web page"),
    (b"\xFF\xFE<\0h\0t\0m\0l\0>\0<\0b\0o\0d\0y\0>\0", "a web page"),
    (b"<?xml version=\"1.0\"?>\n<Workbook xmlns=\"urn:schemas-microsoft-com:office:spreadsheet\">", "a workbook"),
    (b"<?xml version=\"1.0\"?>\n<Error><Code>AccessDenied</Code></Error>", "XML"),
    (b"<orders>\n  <order id=\"1\"/>\n</orders>\n", "XML"),
    (b"<svg viewBox=\"0 0 1 1\"><path d=\"M0 0\"/></svg>", "an image"),
    (b"{\\rtf1\\ansi\n{\\fonttbl\\f0 Helvetica;}\nid,name\\\n1,Jo}", "RTF"),
    (b"[{\"id\":1,\"name\":\"Jo\"},{\"id\":2,\"name\":\"Al\"}]", "JSON"),
    (b"{\n  \"error\": \"unauthorized\"\n}\n", "JSON"),
    (b"{\"id\":1,\"name\":\"Jo\"}\n{\"id\":2,\"name\":\"Al\"}\n", "JSON"),
];

#[rustfmt::skip]
const ACCEPTED: &[&[u8]] = &[
    b"PK,name\n1,Jo\n",
    b"BMI,age\n22.5,40\n",
    b"BMI,age\n22.5,40\n\0\0",
    b"ID3,ID4\n1,2\n",
    b"PAR1;PAR2\n1;2\n",
    b"GIF89a\nGIF87a\n",
    b"%PDF-1.4,pages\n12,3\n",
    b"%PDF-share\n12\n",
    b"<html>,uses\n<body>,3\n",
    b"<html>,<body>",
    b"<!DOCTYPE html>,1\n<p>Hi</p>,2\n",
    b"<TICKER>,<DATE>,<CLOSE>\nABC,20240102,1.5\n",
    b"<name>\nJo\nAl\n",
    b"<b>Sales</b>\n\nid,name\n1,Jo\n2,Al\n",
    b"[id],[name]\n1,Jo\n",
    b"[1],Jo\n[2],Al\n",
    b"[2024] sales\nid,name\n1,Jo\n",
    b"{\"a\":1}\t5\n{\"a\":2}\t6\n",
    b"{6B29FC40-CA47-1067-B31D-00DD010662DA},Jo\n",
    b"id\x01name\n1\x01Jo\n2\x01Al\n",
    b"id,name\n1,Jo\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\n2,Al\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\n",
    b"id,note\0\n10,abcd\0\n11,efgh\0\n",
];

fn get_error_message(bytes: &[u8]) -> Option<String> {
    let error = run(Verb::Validate, bytes, &json!({})).err()?;
    assert_eq!(error.code, ErrorCode::NotCsv, "{}: {error}", bytes.escape_ascii());
    Some(error.message)
}

#[test]
fn other_formats_are_identified() {
    let misidentified = REJECTED.iter().filter(|(bytes, description)| {
        !get_error_message(bytes).is_some_and(|message| message.contains(description))
    });
    assert_eq!(misidentified.map(|case| case.0.escape_ascii().to_string()).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(
        get_error_message(REJECTED[0].0).unwrap(),
        "The file is a text document, not CSV. Copy its table into a spreadsheet, and save that as CSV UTF-8."
    );
}

#[test]
fn long_json_and_random_bytes_are_identified_by_their_prefix() {
    for padding in 0..32 {
        let row = r#"{"a":-1.5e3,"b":"\u00e9","c":null},"#;
        let json = format!("[{}{}1]", " ".repeat(padding), row.repeat(1000));
        assert!(
            get_error_message(json.as_bytes()).is_some_and(|message| message.contains("JSON")),
            "{padding}"
        );
    }
    let mut random = fastrand::Rng::with_seed(1);
    for size in [500, 5_000, 50_000] {
        let noise: Vec<_> = (0..size).map(|_| random.u8(..)).collect();
        assert!(get_error_message(&noise).is_some_and(|message| message.contains("binary data")), "{size}");
    }
}

#[test]
fn csv_with_a_similar_prefix_is_accepted() {
    let rejected = ACCEPTED.iter().filter(|bytes| get_error_message(bytes).is_some());
    assert_eq!(rejected.map(|bytes| bytes.escape_ascii().to_string()).collect::<Vec<_>>(), [""; 0]);
}
