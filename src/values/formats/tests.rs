use super::Format::{self, *};
use super::email;
use crate::core::batch::{Span, Text};
use crate::values::FieldType;
use std::cmp::Ordering::{Equal, Greater, Less};

/// The value, or the error code.
fn read(format: Format, cell: &str, strict: bool) -> String {
    let mut text = Text::from(format!("{cell}a@b.c").as_bytes());
    match format.read(&mut text, Span::new(0, cell.len()), strict, 8) {
        Ok(value) => String::from_utf8_lossy(text.get(value)).into_owned(),
        Err(code) => code.id.into(),
    }
}

#[test]
fn accepts_valid_cells() {
    let cases: &[(Format, &[&str])] = &[
        (Email, &["a@b.co", "Ann.O'Neil+x@mail.example.ie", "jörg@münchen.de", "a__b@xn--p1ai.xn--p1ai"]),
        (Uri, &["https://example.com/a%20b?c=d#e", "mailto:a@b.co", "urn:isbn:0451450523", "file:///tmp/a"]),
        (Uuid, &["123e4567-e89b-12d3-A456-426614174000"]),
        (Binary, &["aGk=", "aA==", "aGVs\r\nbG8h"]),
        (Year, &["2024", "0476"]),
        (YearMonth, &["2024-01", "2024-12"]),
        (Duration, &["P1Y2M3DT4H5M6.50S", "-P1M", "PT1M", "PT36H", "P0D"]),
        (Point, &["13.4, 52.5", "-180,90"]),
        (PointArray, &["[13.40,52]"]),
        (PointObject, &[r#"{"lat":52.5,"lon":13.4}"#]),
        (Object, &["{}", r#"{"a b":" \" ","n":12345678901234567890.10}"#]),
        (Array, &["[]", "[1E400,null,[[[[[[[]]]]]]]]"]),
        (GeoJson, &[r#"{"type":"Point","coordinates":[1,2]}"#, r#"{"type":"Feature","geometry":null}"#]),
        (GeoJson, &[r#"{"type":"MultiPolygon","coordinates":[[[[0,0],[1,0],[1,1],[0.0,0]]]]}"#]),
        (TopoJson, &[r#"{"type":"Topology","objects":{"a":{"type":"Polygon","arcs":[[0]]}},"arcs":[]}"#]),
    ];
    for &(format, cells) in cases {
        for cell in cells {
            assert_eq!(read(format, cell, true), *cell);
        }
    }
}

#[test]
fn rejects_invalid_cells() {
    let cases: &[(Format, &[&str])] = &[
        (
            Email,
            &["a@b", "@b.co", "a@@b.co", "a..b@c.co", "a@b.co.", "a@-b.co", "a b@c.co", "a@b_c.co", "a@b.c"],
        ),
        (Email, &["a@b.co, c@d.co", "Ann <a@b.co>", "a@1.2.3.44", "a\u{200b}@b.co", "a@b,co"]),
        (
            Uri,
            &["example.com", "http://", "http:/a.co", "http://a.co/b c", "http://a.co/%2", r"C:\a", "1a:b"],
        ),
        (Uuid, &["123e4567e89b12d3a456426614174000", "123e4567-e89b-12d3-a456-42661417400g"]),
        (Uuid, &["123e4567-e89b-12d3-a45-6426614174000", "123e4567-e89b-12d3-a456-4266141740000"]),
        (Binary, &["aGk", "a===", "aG=k", "a-_k"]),
        (Year, &["24", "20245", "2024.0"]),
        (YearMonth, &["2024-13", "2024-00", "2024-01-01", "01/24", "Jan 24", "122012", "2024"]),
        (
            Duration,
            &["P", "PT", "P1DT", "P1S", "P1M1Y", "P1.5D", "PT1.S", "1D", "P-1D", "P9999999999999999D"],
        ),
        (Point, &["13.4", "13,4, 52,5", "NaN, 1", "1,2,3"]),
        (PointArray, &["[1]", r#"["1",2]"#, r#"{"lon":1,"lat":2}"#]),
        (PointObject, &[r#"{"lon":1,"lat":2,"up":3}"#, "[1,2]"]),
        (Object, &["[]", "{'a':1}", r#"{"a":1,}"#, "{} {}", ""]),
        (Array, &["{}", "1,2", "[01]", "[1"]),
        (GeoJson, &["{}", r#"{"type":"Point","coordinates":[1]}"#, r#"{"type":"Feature"}"#]),
        (GeoJson, &[r#"{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,1]]]}"#]),
        (TopoJson, &[r#"{"type":"Point","coordinates":[1,2]}"#]),
    ];
    for &(format, cells) in cases {
        for cell in cells {
            assert_eq!(read(format, cell, false), format.get_error_code().id, "{cell}");
        }
    }
    assert_eq!(read(Point, "52.5, 113.4", false), "geopoint-range");
    assert_eq!(read(Email, "a@b.co ", true), "spaces-around");
    assert_eq!(read(Binary, "aGk= ", false), "spaces-around");
    assert_eq!(read(Array, &("[".repeat(100_000) + &"]".repeat(100_000)), false), "json-too-deep");
}

#[test]
fn reads_other_formats_unless_strict() {
    let cases = [
        (Year, " 2024 ", "2024"),
        (YearMonth, "2024/1", "2024-01"),
        (YearMonth, "01.2024", "2024-01"),
        (YearMonth, "Dec 2024", "2024-12"),
        (YearMonth, "202412", "2024-12"),
        (Duration, "P2W", "P14D"),
        (Uri, "https://de.wikipedia.org/wiki/Köln", "https://de.wikipedia.org/wiki/Köln"),
    ];
    for (format, cell, expected) in cases {
        assert_eq!(read(format, cell, false), expected);
        assert_eq!(read(format, cell, true), format.get_error_code().id);
    }
    assert_eq!(read(Object, " { \"a b\" : [ 1.50 ,\n true ] } ", true), r#"{"a b":[1.50,true]}"#);
}

#[test]
fn the_email_fast_path_accepts_only_valid_addresses() {
    let mut random = fastrand::Rng::with_seed(1);
    let parts = ["a", "Zb", "example", "co", "longer0name", "7", ".", ".", "@", "-", "_", "+", " ", "é"];
    let mut accepted = 0;
    for _ in 0..50_000 {
        let mut generate = |max_count| {
            (0..random.usize(1..max_count)).map(|_| random.choice(parts).unwrap()).collect::<String>()
        };
        let cell = format!("{}@{}.{}", generate(5), generate(5), generate(3));
        if email::is_simple_ascii(&Text::from(cell.as_bytes()), Span::new(0, cell.len())) {
            assert!(email::is_valid(cell.as_bytes()), "{cell}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn durations_are_partly_ordered() {
    let cases = [
        ("P1Y", "P12M", Some(Equal)),
        ("P1D", "PT24H", Some(Equal)),
        ("P1M", "P27D", Some(Greater)),
        ("P1M", "P30D", None),
        ("P1M", "P32D", Some(Less)),
        ("P1Y", "P365D", None),
        ("-PT0.5S", "PT0S", Some(Less)),
        ("P999999999999999Y", "P999999999999999DT999999999999999H", Some(Greater)),
    ];
    for (one, other, expected) in cases {
        assert_eq!(Duration.compare(one.as_bytes(), other.as_bytes()), expected, "{one} and {other}");
    }
}

#[test]
fn equal_values_have_equal_keys() {
    let cases = [
        (Duration, "PT1H", "PT60M", true),
        (Duration, "P1M", "P30D", false),
        (Point, "1.50, -0", "1.5,0", true),
        (Uuid, "ABCDEF00-0000-0000-0000-000000000000", "abcdef00-0000-0000-0000-000000000000", true),
        (Object, r#"{"a":{"x":1.50,"y":"\u00e9"},"b":0}"#, r#"{"b":-0.0,"a":{"y":"é","x":15e-1}}"#, true),
        (Array, "[1,2]", "[2,1]", false),
        (Array, "[10]", "[1]", false),
        (Array, "[12345678901234567890]", "[12345678901234567891]", false),
    ];
    for (format, one, other, is_equal) in cases {
        assert_eq!(
            format.get_key(one.as_bytes()) == format.get_key(other.as_bytes()),
            is_equal,
            "{one} and {other}"
        );
    }
}

#[test]
fn counts_items_and_members() {
    for (json, length) in [("[]", 0), ("[0]", 1), (r#"[[1,2],",",{}]"#, 3), (r#"{"a":[1,2],"b":3}"#, 2)] {
        assert_eq!(Array.get_length(json.as_bytes()), Some(length), "{json}");
    }
}

#[test]
fn an_unknown_format_is_an_error() {
    assert!(Format::resolve(FieldType::String, Some("url")).unwrap_err().ends_with("Did you mean \"uri\"?"));
    assert!(Format::resolve(FieldType::Year, Some("%y")).is_err());
}
