//! Files that cannot be read, and the limits.

use super::files::{Xlsx, create_xlsx, create_zip, get_xlsb_parts};
use super::summarize;
use csv_preflight::{Error, ErrorCode, Verb, run};
use serde_json::{Value, json};
use std::io::{Cursor, Write};

const ROWS: &str = "id|day|name|is / 1|46053@1|a & b|TRUE / 2|46054.5@3|'007|#N/A / 3|12@5|Zoë|FALSE";

fn get_error(file: &[u8], options: Value) -> Error {
    run(Verb::Validate, file, &options).expect_err("the file is refused")
}

fn create_compound_file(stream_name: &str, content: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream_name).unwrap().write_all(content).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn an_unreadable_file_has_an_error_that_names_the_cause() {
    use ErrorCode::{Archive, Empty, NotCsv};
    let create_raw = |content: &str| Xlsx::default().add_raw_sheet("Data", content).write();
    let manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>";
    let ods =
        [("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("META-INF/manifest.xml", manifest)];
    let cases = [
        (create_compound_file("EncryptedPackage", b"secret"), Archive, "password"),
        (create_compound_file("Workbook", b"\x2f\0\x02\0\0\0"), Archive, "password"),
        (create_zip(&ods), Archive, "password"),
        (create_compound_file("WordDocument", b"text"), NotCsv, "an Office document"),
        (create_zip(&[("orders.csv", "id\n1\n")]), NotCsv, "a compressed archive"),
        (create_compound_file("Workbook", b"\x09\x08\xff\0"), Archive, "damaged"),
        (create_xlsx(ROWS)[..700].to_vec(), Archive, "cut short"),
        (create_raw("<sheetData><row><c><v>1</v></c></row>"), Archive, "ends too early"),
        (
            create_raw(r#"<sheetData><c r="B1"><v>1</v></c><c r="A1"><v>2</v></c></sheetData>"#),
            Archive,
            "out of order",
        ),
        (create_raw(r#"<sheetData><c r="XFE1"><v>1</v></c></sheetData>"#), Archive, "outside its sheet"),
        (create_raw(r#"<sheetData><c r="A1" t="s"><v>9</v></c></sheetData>"#), Archive, "shared string"),
        (create_xlsx(""), Empty, "workbook is empty"),
        (
            Xlsx::default().add_sheet("Cover", "").add_sheet(".Data", ROWS).write(),
            Empty,
            "hidden sheet \"Data\"",
        ),
    ];
    for (file, code, message) in cases {
        let error = get_error(&file, json!({}));
        assert!(error.code == code && error.message.contains(message), "{message}: {error:?}");
    }
}

#[test]
fn each_limit_is_enforced() {
    let long_text = Xlsx { strings: vec![format!("<t>{}</t>", "a".repeat(30_000))], ..Xlsx::default() };
    let repeats = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(100);
    let amplified = long_text.add_raw_sheet("Data", &format!("<sheetData>{repeats}</sheetData>")).write();
    let cells: String = (2..200).map(|row| format!(r#"<c r="A{row}"><v>1</v></c>"#)).collect();
    let sparse = format!(r#"<sheetData><c r="XFD1"><v>1</v></c>{cells}</sheetData>"#);
    let small_expansion = json!({ "expansion": 2, "expansionFreeBytes": 1_000_000 });
    let cases = [
        (create_xlsx(&"1|2 / ".repeat(500)), json!({ "expansion": 2, "expansionFreeBytes": 0 }), "expansion"),
        (amplified.clone(), small_expansion.clone(), "expansion"),
        (Xlsx::default().add_raw_sheet("Data", &sparse).write(), small_expansion, "expansion"),
        (amplified.clone(), json!({ "sharedStringBytes": 1000 }), "sharedStringBytes"),
        (amplified, json!({ "recordBytes": 1000 }), "recordBytes"),
        (create_xlsx(ROWS), json!({ "columns": 3 }), "columns"),
    ];
    for (file, limits, name) in cases {
        let error = get_error(&file, json!({ "limits": limits }));
        assert_eq!((error.code, error.details["limit"].as_str()), (ErrorCode::Limit, name), "{error}");
    }
}

#[test]
fn declared_empty_rows_are_no_rows() {
    let pad = |data: String| {
        let last_row = r#"<row r="1048576"><c r="XFD1048576" s="1"/></row></sheetData>"#;
        format!(r#"<dimension ref="A1:XFD1048576"/>{}"#, data.replace("</sheetData>", last_row))
    };
    let file = Xlsx::default().add_sheet_with("Data", "id|name / 1|a", pad).write();
    assert_eq!(summarize(&file, json!({})), "id,name / 1,a");
    assert_eq!(
        get_error(&Xlsx::default().add_sheet_with("Data", "", pad).write(), json!({})).code,
        ErrorCode::Empty
    );
}

#[test]
fn a_changed_byte_is_an_error_or_changes_no_value() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in [create_xlsx(ROWS), create_zip(&get_xlsb_parts(ROWS))] {
        let options = json!({ "onInvalid": "skip" });
        let expected = run(Verb::Convert, &file, &options).unwrap().output;
        for _ in 0..300 {
            let (mut damaged, index) = (file.clone(), random.usize(4..file.len()));
            damaged[index] ^= random.u8(1..);
            if let Ok(outcome) = run(Verb::Convert, &damaged, &options) {
                assert_eq!(outcome.output, expected, "byte {index}");
            }
        }
    }
}

/// The checksums are valid, so the damage reaches the parsers.
#[test]
fn a_mutated_part_causes_no_panic() {
    let mut random = fastrand::Rng::with_seed(2);
    for parts in [Xlsx::default().add_sheet("Data", ROWS).get_parts(), get_xlsb_parts(ROWS)] {
        for _ in 0..500 {
            let mut parts = parts.clone();
            let index = random.usize(..parts.len());
            let content = &mut parts[index].1;
            let (at, other) = (random.usize(..content.len()), random.usize(..content.len()));
            match random.u8(..4) {
                0 => content[at] = random.u8(..),
                1 => content[at] = content[other],
                2 => _ = content.drain(at.min(other)..at.max(other)),
                _ => _ = content.splice(at..at, *b"99999"),
            }
            if let Err(error) = run(Verb::Convert, &create_zip(&parts), &json!({})) {
                assert_ne!(error.code, ErrorCode::Internal, "{error}");
            }
        }
    }
}
