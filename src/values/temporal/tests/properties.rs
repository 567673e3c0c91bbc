use super::{DAY_FIRST, create_cell, create_reader, read};
use crate::values::FieldType::{Date, Datetime, Time};
use crate::values::temporal::value_format::Order;
use crate::values::temporal::{FormatStats, ValueFormat, get_java_pattern_type, infer_type};
use chrono::{Datelike, NaiveDate, TimeDelta, Timelike};
use fastrand::Rng;

#[test]
fn offsets_shift_as_chrono_does() {
    let mut random = Rng::with_seed(1);
    let free_form = create_reader(Datetime, None, None, false).unwrap();
    let pattern = create_reader(Datetime, Some("%d.%m.%Y %H:%M:%S%z"), None, false).unwrap();
    for _ in 0..3000 {
        let day = NaiveDate::from_epoch_days(random.i32(-719_000..2_932_000)).unwrap();
        let utc = day.and_hms_opt(random.u32(..24), random.u32(..60), random.u32(..60)).unwrap();
        let east = random.i64(-840..=840);
        let local = utc + TimeDelta::minutes(east);
        let (date, sign) = (
            format!("{}.{}.{:04}", local.day(), local.month(), local.year()),
            if east < 0 { '-' } else { '+' },
        );
        let cell = format!("{date} {}{sign}{:02}:{:02}", local.time(), east.abs() / 60, east.abs() % 60);
        let expected = format!("{day}T{:02}:{:02}:{:02}Z", utc.hour(), utc.minute(), utc.second());
        let is_buddhist = matches!(local.year(), 2443..=2498 | 2501..=2598 | 2601..=2642);
        assert_eq!(read(&free_form, &cell, DAY_FIRST), if is_buddhist { "buddhist-year" } else { &expected });
        assert_eq!(read(&pattern, &cell, DAY_FIRST), expected);
    }
}

#[test]
fn the_fast_path_agrees_with_chrono() {
    let mut random = Rng::with_seed(4);
    let reader = create_reader(Datetime, None, None, false).unwrap();
    let month_first = ValueFormat { order: Some(Order::MonthFirst), ..ValueFormat::default() };
    for _ in 0..3000 {
        let (year, month, day) = (random.i32(1490..2210), random.u32(..14), random.u32(..33));
        let (hour, minute, second) = (random.u32(..26), random.u32(1..62), random.u32(..62));
        let expected =
            NaiveDate::from_ymd_opt(year, month, day).and_then(|day| day.and_hms_opt(hour, minute, second));
        let time = format!("{hour:02}:{minute:02}:{second:02}");
        for (cell, value_format) in [
            (format!("{year}-{month:02}-{day:02}T{time}"), DAY_FIRST),
            (format!("{day}.{month}.{year} {time}"), DAY_FIRST),
            (format!("{month:02}/{day:02}/{year} {time}"), month_first),
        ] {
            let value = Some(read(&reader, &cell, value_format)).filter(|value| value.contains('T'));
            assert_eq!(value, expected.map(|date_time| format!("{date_time:?}")), "{cell}");
        }
    }
}

fn mutate(random: &mut Rng, samples: &[&str], alphabet: &str) -> String {
    let mut characters: Vec<char> = random.choice(samples).unwrap().chars().collect();
    for _ in 0..random.usize(..4) {
        let at = random.usize(..characters.len());
        let other = alphabet.chars().nth(random.usize(..alphabet.chars().count()));
        characters.splice(at..at + random.usize(..2), other.filter(|_| random.u8(..4) > 0));
    }
    characters.into_iter().collect()
}

const CELLS: [&str; 7] = [
    "2024-03-05",
    "13/01/24",
    "5. März 2024",
    "10:30:00.5 PM",
    "2024-03-05T10:30:00.123456789+01:00",
    "Tuesday, March 5th, 2024 at 10:30:00 AM GMT+01:00",
    "20240305T103000Z",
];
const CELL_ALPHABET: &str = "00112233456789 -/.:,+TZä年\0";

#[test]
fn earlier_cells_change_nothing_and_values_read_back() {
    let mut random = Rng::with_seed(2);
    let mut stats = FormatStats::default();
    let used = [Date, Time, Datetime]
        .map(|field_type| (field_type, create_reader(field_type, None, None, false).unwrap()));
    for _ in 0..3000 {
        let cell = mutate(&mut random, &CELLS, CELL_ALPHABET);
        let (text, span) = create_cell(&cell);
        assert_eq!(stats.observe(&text, span, 1), infer_type(cell.as_bytes()), "{cell:?}");
        for (field_type, used) in &used {
            let value = read(used, &cell, DAY_FIRST);
            assert_eq!(
                value,
                read(&create_reader(*field_type, None, None, false).unwrap(), &cell, DAY_FIRST),
                "{cell:?}"
            );
            if value.starts_with(|first: char| first.is_ascii_digit()) {
                assert_eq!(
                    read(&create_reader(*field_type, None, None, true).unwrap(), &value, DAY_FIRST),
                    value,
                    "{cell:?}"
                );
            }
        }
    }
}

#[test]
fn any_pattern_is_rejected_or_gives_iso_values() {
    let mut random = Rng::with_seed(3);
    let patterns =
        ["yyyy-MM-dd", "[d/M/yy][ H:mm]", "HH:mm:ss.S a", "%Y-%m-%dT%H:%M:%S.%f%z", "yyyyMMdd'T'HHmmssX"];
    for _ in 0..3000 {
        let java_pattern = mutate(&mut random, &patterns, "yYMdDEHhmsSaXwe'[]% -0é");
        let Ok(field_type) = get_java_pattern_type(&java_pattern) else { continue };
        let (by_pattern, iso) = (
            create_reader(field_type, None, Some(&java_pattern), random.bool()).unwrap(),
            create_reader(field_type, None, None, true).unwrap(),
        );
        for _ in 0..10 {
            let value = read(&by_pattern, &mutate(&mut random, &CELLS, CELL_ALPHABET), DAY_FIRST);
            assert!(
                value.starts_with(char::is_alphabetic) || read(&iso, &value, DAY_FIRST) == value,
                "{java_pattern}: {value}"
            );
        }
    }
}
