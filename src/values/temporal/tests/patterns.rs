use super::{create_reader, read};
use crate::values::FieldType::{Date, Datetime, Time};
use crate::values::temporal::pattern::Pattern;
use crate::values::temporal::{ValueFormat, convert_java_to_strptime, get_java_pattern_type};

/// A Java pattern, the same for `strptime` or "", a cell, and its value.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("dd/MM/yyyy", "%d/%m/%Y", "01/02/2024", "2024-02-01"),
    ("dd/MM/yyyy", "%d/%m/%Y", " 1/2/2024 ", "2024-02-01"),
    ("dd/MM/yyyy", "%d/%m/%Y", "01/13/2024", "no-such-date"),
    ("dd/MM/yyyy", "%d/%m/%Y", "01/02/24", "date-pattern"),
    ("dd/MM/yyyy", "%d/%m/%Y", "2024-02-01", "date-pattern"),
    ("yyyy-dd-MM", "%Y-%d-%m", "2024-01-02", "2024-02-01"),
    ("M/d/yy", "%m/%d/%y", "1/2/68", "2068-01-02"),
    ("M/d/yy", "%m/%d/%y", "1/2/69", "1969-01-02"),
    ("uuuuMMdd", "%Y%m%d", "20241101", "2024-11-01"),
    ("yyyyMMdd", "%Y%m%d", "2024111", "date-pattern"),
    ("ddMMMyyyy", "%d%b%Y", "01JAN2024", "2024-01-01"),
    ("EEEE, d MMMM yyyy", "%A, %d %B %Y", "Friday,  1 March 2024", "2024-03-01"),
    ("EEE d MMM yyyy", "%a %d %b %Y", "Sat 1 Mar 2024", "wrong-weekday"),
    ("d MMM yyyy", "%d %b %Y", "3 févr. 2024", "2024-02-03"),
    ("d MMM. yyyy", "%d %b. %Y", "3 Feb. 2024", "2024-02-03"),
    ("MM/yyyy", "%m/%Y", "02/2024", "2024-02-01"),
    ("yyyy-DDD", "%Y-%j", "2024-366", "2024-12-31"),
    ("yyyy-DDD", "%Y-%j", "2023-366", "no-such-date"),
    ("mm:ss.SSS", "%M:%S.%f", "59:45.5", "00:59:45.5"),
    ("mm:ss", "%M:%S", "60:00", "no-such-time"),
    ("yyyy-MM-dd'T'kk:mm:ss", "", "2026-03-04T24:30:00", "2026-03-04T00:30:00"),
    ("kk:mm", "", "23:05", "23:05:00"),
    ("yyyy-MM-ddXXX", "%Y-%m-%d%z", "2026-03-04+01:00", "2026-03-04"),
    ("yyyy-MM-ddXXX", "%Y-%m-%d%z", "2026-03-04Z", "2026-03-04"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 Europe/Paris", "2026-03-04T11:00:00Z"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-07-04 12:00 America/Port-au-Prince", "2026-07-04T16:00:00Z"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 Etc/GMT+5", "2026-03-04T17:00:00Z"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 UTC+01:00", "2026-03-04T11:00:00Z"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 Z", "2026-03-04T12:00:00Z"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 BST", "zone-abbreviation"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-04 12:00 Mars/Base", "unknown-time-zone"),
    ("yyyy-MM-dd HH:mm VV", "", "2026-03-29 02:30 Europe/Paris", "skipped-local-time"),
    ("yyyy-MM-dd HH:mmXXX'['VV']'", "", "2026-03-04 12:00+05:00[Europe/Paris]", "2026-03-04T07:00:00Z"),
    ("yyyy-MM-dd HH:mm['Z']", "", "2026-03-04 12:00Z", "2026-03-04T12:00:00Z"),
    ("yyyy-MM-dd HH:mm['Z']", "", "2026-03-04 12:00", "2026-03-04T12:00:00"),
    ("HH:mm 'UTC' d.M.yyyy", "%H:%M UTC %d.%m.%Y", "12:00 UTC 4.3.2026", "2026-03-04T12:00:00Z"),
    ("yyyy-MM-dd HH:mm'+01:00'", "%Y-%m-%d %H:%M+01:00", "2026-03-04 12:00+01:00", "2026-03-04T11:00:00Z"),
    ("yyyy-MM-dd HH:mm 'GMT'Z", "%Y-%m-%d %H:%M GMT%z", "2026-03-04 12:00 GMT-0200", "2026-03-04T14:00:00Z"),
    ("yyyy-MM-dd HH:mm 'Uhr'", "%Y-%m-%d %H:%M Uhr", "2026-03-04 12:00 Uhr", "2026-03-04T12:00:00"),
    ("yyyy年M月d日", "%Y年%m月%d日", "2024年2月1日", "2024-02-01"),
    ("dd.MM.''yy", "%d.%m.'%y", "01.02.'24", "2024-02-01"),
    ("h:mm a", "%I:%M %p", "12:05 am", "00:05:00"),
    ("h:mm a", "%I:%M %p", "13:05 PM", "no-such-time"),
    ("Hmm", "", "930", "09:30:00"),
    ("HH:mm:ss.SSS", "%H:%M:%S.%f", "10:30:00.5", "10:30:00.5"),
    ("yyyyMMddHHmmssSSS", "%Y%m%d%H%M%S%f", "20240201103000120", "2024-02-01T10:30:00.120"),
    ("yyyy-MM-dd'T'HH:mmXXX", "%Y-%m-%dT%H:%M%z", "2024-02-01T00:30+01:00", "2024-01-31T23:30:00Z"),
    ("yyyy-MM-dd'T'HH:mmZ", "%Y-%m-%dT%H:%M%z", "2024-02-01T00:30Z", "2024-02-01T00:30:00Z"),
    ("yyyy-MM-dd'T'HH:mm:ss'Z'", "%Y-%m-%dT%H:%M:%SZ", "2024-02-01T00:30:00Z", "2024-02-01T00:30:00Z"),
    ("yyyy-MM-dd HH:mm z", "%Y-%m-%d %H:%M %Z", "2024-02-01 00:30 EST", "zone-abbreviation"),
    ("yyyy-MM-dd[ HH:mm[:ss]]", "", "2024-02-01", "2024-02-01T00:00:00"),
    ("yyyy-MM-dd[ HH:mm[:ss]]", "", "2024-02-01 10:30", "2024-02-01T10:30:00"),
    ("[yyyy-MM-dd][dd.MM.yyyy]", "", "01.02.2024", "2024-02-01"),
    ("[yyyy-MM-dd][dd.MM.yyyy]", "", "", "date-pattern"),
];

#[test]
fn both_syntaxes_read_alike() {
    for &(java_pattern, strptime, cell, expected) in CASES {
        let field_type = get_java_pattern_type(java_pattern).unwrap();
        let read = |format, java_pattern| {
            read(
                &create_reader(field_type, format, java_pattern, false).unwrap(),
                cell,
                ValueFormat::default(),
            )
        };
        assert_eq!(read(None, Some(java_pattern)), expected, "{java_pattern} on {cell}");
        assert_eq!(convert_java_to_strptime(java_pattern).unwrap_or_default(), strptime);
        if !strptime.is_empty() {
            assert_eq!(read(Some(strptime), None), expected, "{strptime} on {cell}");
        }
    }
}

#[test]
fn a_pattern_reads_its_own_example() {
    for &(java_pattern, ..) in CASES {
        let example = Pattern::from_java(java_pattern, true).unwrap().format_example();
        assert!(
            create_reader(get_java_pattern_type(java_pattern).unwrap(), None, Some(java_pattern), true)
                .unwrap()
                .fits(example.as_bytes()),
            "{java_pattern}"
        );
    }
}

#[test]
fn parses_strptime_formats() {
    let cases = [
        (Date, "fmt:%d.%m.%Y", false, "01.02.2024", "2024-02-01"),
        (Date, "%-d.%-m.%Y", false, "1.2.2024", "2024-02-01"),
        (Date, "%F %R", false, "2024-02-01 10:30", "2024-02-01"),
        (Time, "%F %T", false, "2024-02-01 10:30:00", "10:30:00"),
        (Datetime, "%c", false, "Thu Feb  1 10:30:00 2024", "2024-02-01T10:30:00"),
        (Date, "%G-W%V-%u", false, "2025-W01-1", "2024-12-30"),
        (Date, "%G-%V %a", false, "2026-10 Sun", "2026-03-08"),
        (Date, "%Y-%W-%w", false, "2026-00-1", "2025-12-29"),
        (Date, "%Y-%W-%w", false, "2024-01-1", "2024-01-01"),
        (Date, "%Y-%W-%w", false, "2026-54-1", "no-such-date"),
        (Date, "%Y-%W-%u", false, "2026-10-7", "2026-03-15"),
        (Date, "%Y%U%w", false, "2026100", "2026-03-08"),
        (Date, "%Y-W%W", false, "2026-W10", "2026-03-09"),
        (Date, "%Y-%m-%d %W", false, "2026-03-04 09", "2026-03-04"),
        (Date, "%Y-%m-%d %W", false, "2026-03-04 10", "no-such-date"),
        (Date, "any", false, "2026-01", "2026-01-01"),
        (Date, "any", true, "Feb 2026", "2026-02-01"),
        (Date, "any", false, "2026-13", "no-such-date"),
        (Date, "default", false, "2026-01", "not-a-date"),
        (Datetime, "any", false, "03/2026", "2026-03-01T00:00:00"),
        (Date, "any", true, "1 Feb 2024", "2024-02-01"),
        (Date, "%d/%m/%Y", true, "1/2/2024", "2024-02-01"),
        (Date, "%d/%m/%Y", true, "01/02/2024 ", "date-pattern"),
        (Date, "%d %b %Y", true, "01 February 2024", "date-pattern"),
    ];
    for (field_type, format, strict, cell, expected) in cases {
        let reader = create_reader(field_type, Some(format), None, strict).unwrap();
        assert_eq!(read(&reader, cell, ValueFormat::default()), expected, "{format} on {cell}");
    }
    let strict_java = create_reader(Date, None, Some("dd/MM/yyyy"), true).unwrap();
    assert_eq!(read(&strict_java, "1/2/2024", ValueFormat::default()), "date-pattern");
}

#[test]
fn literal_digits_are_checked_in_every_cell() {
    let reader = create_reader(Date, Some("%Y-%m-%d 00:00"), None, false).unwrap();
    assert_eq!(read(&reader, "2024-02-01 00:00", ValueFormat::default()), "2024-02-01");
    assert_eq!(read(&reader, "2024-02-01 10:30", ValueFormat::default()), "date-pattern");
}

#[test]
fn suggests_the_corrected_pattern() {
    let java_pattern = [
        ("YYYY-mm-DD", "yyyy-MM-dd"),
        ("DD/MM/YYYY", "dd/MM/yyyy"),
        ("dd-mmm-yy", "dd-MMM-yy"),
        ("yyyymmdd", "yyyyMMdd"),
        ("HH:MM:SS", "HH:mm:ss"),
        ("mm/dd/yyyy hh:mm", "MM/dd/yyyy HH:mm"),
        ("HH:mm dd/mm/yyyy", "HH:mm dd/MM/yyyy"),
        ("yyyy-MM-ddTHH:mm:ss.fff", "yyyy-MM-dd'T'HH:mm:ss.SSS"),
        ("ddd, M/d/yyyy h:mm tt", "EEE, M/d/yyyy h:mm a"),
    ];
    for (parsed, corrected) in java_pattern {
        let error = get_java_pattern_type(parsed).unwrap_err();
        assert!(error.ends_with(&format!("Did you mean \"{corrected}\"?")), "{error}");
    }
    let strptime = [
        ("%Y-%M-%d", "%Y-%m-%d"),
        ("%Y-%m-%D %h:%m:%s", "%Y-%m-%d %H:%M:%S"),
        ("%G-%m-%d %I:%M", "%Y-%m-%d %H:%M"),
        ("dd/MM/yyyy", "%d/%m/%Y"),
        ("YYYY-MM-DD", "%Y-%m-%d"),
    ];
    for (parsed, corrected) in strptime {
        let error = create_reader(Datetime, Some(parsed), None, false).err().unwrap();
        assert!(error.ends_with(&format!("Did you mean \"{corrected}\"?")), "{error}");
    }
}

#[test]
fn reports_invalid_patterns() {
    let cases = [
        (None, Some("dd/MM"), "has a month but no year"),
        (None, Some("yyyy-MM-dd-dd"), "has a day twice"),
        (None, Some("yyyy-QQ"), "has \"QQ\", which can't be read"),
        (None, Some("yyyy 'at"), "never closed"),
        (None, Some("yyyy]"), "never opened"),
        (None, Some(""), "needs a year or an hour"),
        (None, Some("HH:mm"), "has no date"),
        (None, Some("YYYY-ww-e"), "%G-%V-%u"),
        (Some("%Y-%m-%W"), None, "in two ways"),
        (Some("%s"), None, "has %s, which can't be read"),
        (Some("%Y%"), None, "ends with a lone %"),
        (Some("iso"), None, "has no % directive"),
    ];
    for (format, java_pattern, expected) in cases {
        let error = create_reader(Date, format, java_pattern, false).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}
