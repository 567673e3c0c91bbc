use super::{DAY_FIRST, create_reader, read};
use crate::values::FieldType::{self, Date, Datetime, Time};
use crate::values::temporal::value_format::{Century, Order};
use crate::values::temporal::{ValueFormat, compare, get_key, infer_type};

fn assert_values(field_type: FieldType, strict: bool, value_format: ValueFormat, cases: &[(&str, &str)]) {
    let reader = create_reader(field_type, None, None, strict).unwrap();
    let read: Vec<_> = cases.iter().map(|case| (case.0, read(&reader, case.0, value_format))).collect();
    let mismatches: Vec<_> = read.iter().zip(cases).filter(|(read, case)| read.1 != case.1).collect();
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn parses_one_date_in_many_formats() {
    let cells = [
        "2024-03-05",
        " 2024-03-05\u{a0}",
        "2024/3/5",
        "2024. 03. 05.",
        "2024年3月5日",
        "2024년 3월 5일",
        "20240305",
        "2024-Mar-05",
        "05-MAR-2024",
        "5-Mar-24",
        "05MAR2024",
        "5 Mar '24",
        "2024-03-05 (Tue)",
        "5 March 2024, Tuesday",
        "March 5, 2024",
        "Mar. 5th 2024",
        "Tuesday, March 5, 2024",
        "Tue 5th of March 2024",
        "5. März 2024",
        "Di., 5. MRZ. 2024",
        "mardi 5 mars 2024",
        "5 de marzo de 2024",
        "5 MARÇO 2024",
        "5 mrt 2024",
        "5 марта 2024 г.",
        "05.МАР.24",
        "5 березня 2024 року",
        "5 Mart 2024",
        "2024-03-05 r.",
        "2024-03-05 00:00:00",
        "2024-03-05T00:00:00.000Z",
        "Mar 5 2024 12:00AM",
    ];
    assert_values(Date, false, ValueFormat::default(), &cells.map(|cell| (cell, "2024-03-05")));
    let cells = ["05.03.2024", "5.3.2024", "5. 3. 2024", "05/03/24", "5-3-2024", "5 3 2024", "5/3-2024"];
    assert_values(Date, false, DAY_FIRST, &cells.map(|cell| (cell, "2024-03-05")));
    assert_values(Date, false, ValueFormat::default(), &cells.map(|cell| (cell, "ambiguous")));
}

#[test]
fn parses_dates() {
    let cases = [
        ("2024-02-29", "2024-02-29"),
        ("2023-02-29", "no-such-date"),
        ("1900-02-29", "no-such-date"),
        ("0000-01-01", "no-such-date"),
        ("9999-12-31", "9999-12-31"),
        ("2024-13-01", "no-such-date"),
        ("31/04/2024", "no-such-date"),
        ("01/13/2024", "other-date-order"),
        ("24/1/5", "other-date-order"),
        ("Monday, March 5, 2024", "wrong-weekday"),
        ("2024-03-05 00:00:01", "time-in-date"),
        ("2024-03-05 00:00:00.5", "time-in-date"),
        ("2024-03-05 24:00", "time-in-date"),
        ("5 Şubat 2024", "2024-02-05"),
        ("5 ию 2024", "not-a-date"),
        ("5 listopada 2024", "not-a-date"),
        ("05/03/2567", "buddhist-year"),
        ("31/12/2499", "2499-12-31"),
        ("2567-03-05", "2567-03-05"),
        ("45356", "date-serial"),
        ("05032024", "no-such-date"),
        ("2024035", "not-a-date"),
        ("5 jui 2024", "not-a-date"),
        ("5 marble 2024", "not-a-date"),
        ("March 2024", "not-a-date"),
        ("Mar 5", "not-a-date"),
        ("5/3/202", "not-a-date"),
        ("5/3.24", "not-a-date"),
        ("2024-03-05x", "not-a-date"),
        ("10:30", "not-a-date"),
        ("", "not-a-date"),
    ];
    assert_values(Date, false, DAY_FIRST, &cases);
}

#[test]
fn applies_order_and_century() {
    let value_format = |order, century| ValueFormat { order: Some(order), century, ..ValueFormat::default() };
    assert_values(
        Date,
        false,
        value_format(Order::MonthFirst, None),
        &[("01/02/03", "2003-01-02"), ("1/2/55", "ambiguous")],
    );
    assert_values(
        Date,
        false,
        value_format(Order::YearFirst, None),
        &[("01/02/03", "2001-02-03"), ("99/2/3", "1999-02-03")],
    );
    let cases = [("13/01/2024", "ambiguous"), ("5-Mar-55", "ambiguous"), ("13/13/2024", "no-such-date")];
    assert_values(Date, false, ValueFormat::default(), &cases);
    let cases = [("1/2/29", "2029-02-01"), ("1/2/30", "1930-02-01"), ("1/2/68", "1968-02-01")];
    assert_values(Date, false, value_format(Order::DayFirst, Some(Century::Twentieth)), &cases);
    assert_values(Date, false, DAY_FIRST, &[("1/2/68", "2068-02-01"), ("1/2/69", "1969-02-01")]);
}

#[test]
fn parses_times() {
    let cases = [
        ("09:05:03", "09:05:03"),
        ("9:05", "09:05:00"),
        ("9h05", "09:05:00"),
        ("9:05 Uhr", "09:05:00"),
        ("09:05:03,120", "09:05:03.120"),
        ("12:00 AM", "00:00:00"),
        ("12:30 p.m.", "12:30:00"),
        ("9pm", "21:00:00"),
        ("下午 03:04:05", "15:04:05"),
        ("오전 12:30", "00:30:00"),
        ("午後3:04 am", "not-a-time"),
        ("9:05:03\u{202f}PM", "21:05:03"),
        ("13:00 PM", "13:00:00"),
        ("00:30:00+02:00", "22:30:00Z"),
        ("13:00 AM", "no-such-time"),
        ("24:00:00", "no-such-time"),
        ("23:59:60", "no-such-time"),
        ("10:60", "no-such-time"),
        ("09:00-10:00", "not-a-time"),
        ("09:00 -10:00", "not-a-time"),
        ("10.30", "not-a-time"),
        ("45:30.0", "not-a-time"),
        ("9", "not-a-time"),
        ("2024-03-05 09:05", "not-a-time"),
    ];
    assert_values(Time, false, ValueFormat::default(), &cases);
}

#[test]
fn parses_date_times() {
    let cases = [
        ("2024-03-05T10:30:00", "2024-03-05T10:30:00"),
        ("2024-03-05 10:30", "2024-03-05T10:30:00"),
        ("2024-03-05", "2024-03-05T00:00:00"),
        ("2024-03-05t10:30:00z", "2024-03-05T10:30:00Z"),
        ("2024-03-05T10:30:00.500Z", "2024-03-05T10:30:00.500Z"),
        ("2024-03-05T10:30:00.123456789-05:00", "2024-03-05T15:30:00.123456789Z"),
        ("2024-03-05T10:30-05:00", "2024-03-05T15:30:00Z"),
        ("2024-03-01 00:15:00+0530", "2024-02-29T18:45:00Z"),
        ("2024-12-31 23:00:00-03", "2025-01-01T02:00:00Z"),
        ("2024-12-31T24:00:00", "2025-01-01T00:00:00"),
        ("2024-03-05 10:30:00 +0100 CET", "2024-03-05T09:30:00Z"),
        ("2024-03-05T10:30+01:00[Europe/Paris]", "2024-03-05T09:30:00Z"),
        ("20240305T103000Z", "2024-03-05T10:30:00Z"),
        ("2024-03-05-10.30.00.000001", "2024-03-05T10:30:00.000001"),
        ("05.03.2024, 10:30 Uhr", "2024-03-05T10:30:00"),
        ("5.3.2024 10.30.15", "2024-03-05T10:30:15"),
        ("10:30 05/03/2024", "2024-03-05T10:30:00"),
        ("05/Mar/2024:10:30:00 -0700", "2024-03-05T17:30:00Z"),
        ("05-MAR-24 10.30.00.000000 PM", "2024-03-05T22:30:00.000000"),
        ("March 5, 2024 at 3:07 PM GMT+1", "2024-03-05T14:07:00Z"),
        ("Tue, 05 Mar 2024 10:30:00 GMT", "2024-03-05T10:30:00Z"),
        ("Tue Mar  5 10:30:00 UTC 2024", "2024-03-05T10:30:00Z"),
        ("Tue Mar 05 2024 10:30:00 GMT+0100 (Central European Standard Time)", "2024-03-05T09:30:00Z"),
        ("2024-03-05 10:30:00 CST", "zone-abbreviation"),
        ("2024-03-05T10:30:00+15:00", "no-such-time"),
        ("2024-03-05T24:00:00.1", "no-such-time"),
        ("0001-01-01T00:00:00+01:00", "0001-01-01T00:00:00+01:00"),
        ("9999-12-31T24:00:00", "no-such-date"),
        ("2024-03-05 09:00-10:00", "not-a-datetime"),
        ("2024-03-05-05:00", "not-a-datetime"),
        ("Mar 15 10:20:30", "not-a-datetime"),
        ("45356.4375", "date-serial"),
    ];
    assert_values(Datetime, false, DAY_FIRST, &cases);
}

#[test]
fn strict_takes_only_the_default_format() {
    let cases = [("2024-03-05", "2024-03-05"), ("2024-3-5", "not-a-date"), (" 2024-03-05", "not-a-date")];
    assert_values(Date, true, DAY_FIRST, &cases);
    assert_values(Time, true, DAY_FIRST, &[("10:30:00", "10:30:00"), ("10:30", "not-a-time")]);
    let cases = [
        ("2024-03-05T10:30:00.30-05:00", "2024-03-05T15:30:00.30Z"),
        ("2024-03-05 10:30:00", "not-a-datetime"),
        ("2024-03-05T10:30:00+0100", "not-a-datetime"),
        ("2024-03-05", "not-a-datetime"),
    ];
    assert_values(Datetime, true, DAY_FIRST, &cases);
}

#[test]
fn infers_a_type_only_for_unambiguous_cells() {
    let dates = ["4712-05-06", "1/2/24", "01.02.24", "1.2.2024", "31.12.9999", "1/1/0001", "5 May 2024"];
    for cell in dates {
        assert_eq!(infer_type(cell.as_bytes()), Some(Date), "{cell}");
    }
    let others = ["1.2.3", "2.1.10", "2024.1.2", "6.1.7601", "1-2-10", "16:9", "1/2", "20240305", "1 2 2024"];
    for cell in others.into_iter().chain(["15/02/2567", "10.0.0.1", "1h30", "May", "2024-02-30", "12:30 CST"])
    {
        assert_eq!(infer_type(cell.as_bytes()), None, "{cell}");
    }
}

#[test]
fn zeros_that_end_a_fraction_do_not_count() {
    let ascending = ["10:30:00", "10:30:00.05", "10:30:00.5", "10:30:00.51", "10:30:01", "10:30:10"];
    assert!(ascending.is_sorted_by(|one, other| compare(one.as_bytes(), other.as_bytes()).is_lt()));
    for (one, other) in [("10:30:00.50", "10:30:00.5"), ("2024-03-05T10:30:00.000Z", "2024-03-05T10:30:00Z")]
    {
        assert!(compare(one.as_bytes(), other.as_bytes()).is_eq());
        assert_eq!(get_key(one.as_bytes()), get_key(other.as_bytes()));
    }
    assert_ne!(get_key(b"2024-03-05T10:30:00Z"), get_key(b"2024-03-05T10:30:00"));
}
