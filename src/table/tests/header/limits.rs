//! Files with no table, and samples that are too short for detection.

use super::outline::format_outline;
use crate::core::error::ErrorCode;
use crate::options::Options;
use crate::table::tests::detection::detect;

#[test]
fn rejects_empty_input_and_exceeded_limits() {
    let cases: &[(&str, bool, &str, ErrorCode)] = &[
        ("", true, "{}", ErrorCode::Empty),
        (" \r\n\n\t\n", true, "{}", ErrorCode::Empty),
        (",,\n,,\n", true, "{}", ErrorCode::Empty),
        ("sep=;\n", true, "{}", ErrorCode::Empty),
        ("a,b\n1,2\n", true, r#"{"header":9}"#, ErrorCode::Options),
        ("a,b,c\n1,2,3\n", true, r#"{"limits":{"columns":2}}"#, ErrorCode::Limit),
        ("a,b,c,d,e,f", false, r#"{"limits":{"columns":2}}"#, ErrorCode::Limit),
        (",,,,,,", false, r#"{"limits":{"columns":2}}"#, ErrorCode::Limit),
        ("a,b,,,,,,", false, r#"{"limits":{"columns":2}}"#, ErrorCode::Limit),
        ("abcdefghij", false, r#"{"limits":{"recordBytes":10}}"#, ErrorCode::Limit),
    ];
    for &(text, is_complete, options, code) in cases {
        let result = detect(text.as_bytes(), is_complete, &Options::from_json(options).unwrap());
        assert_eq!(result.err().map(|error| error.code), Some(code), "{text:?}");
    }
}

#[test]
fn waits_for_enough_lines() {
    for (text, is_enough) in [
        ("a,b", false),
        ("a,b\n1,2\n3,", false),
        ("\"a\nb\nc\nd\ne\nf", false),
        ("a,b\n1,2\n3,4\n5,6\n7,", true),
    ] {
        assert_eq!(
            detect(text.as_bytes(), false, &Options::default()).unwrap().is_some(),
            is_enough,
            "{text:?}"
        );
    }
}

#[test]
fn does_not_wait_for_rows_after_a_long_run_of_blank_rows() {
    let text = format!("a,b\n1,2\n{}", ",\n".repeat(2000));
    assert_eq!(
        format_outline(&detect(text.as_bytes(), false, &Options::default()).unwrap().unwrap()),
        "a/b @2"
    );
}

#[test]
fn a_sample_may_end_inside_a_quote_that_the_first_line_opens() {
    let text =
        b"s\"encoding\":\"gb1,250\"\\\",\",iw\n--;--;--\n0;'Jo; l\x0c,; 1w\n--;--;--\n0;'Jo; l\x0c,; 1'\n";
    assert!(detect(text, false, &Options::default()).unwrap().is_none(), "the sample is too short");
}
