//! Properties of every file, tested on seeded random ones with malformed rows.

use crate::support::*;
use csv_preflight::{Verb, output_schema, run, run_files};
use fastrand::Rng;
use serde_json::{Value, json};

#[rustfmt::skip]
const COLUMNS: [(&str, &[&str]); 7] = [
    ("integer", &["1", "-20", "300", "1 200", "", "x"]),
    ("number", &["1.5", "0.25", "(3.10)", "1,204.00", "", "NULL"]),
    ("number", &["1,5", "1.299,50", "7", "2.000"]),
    ("date", &["31.12.2026", "01.02.2024", "", "30.02.2024"]),
    ("datetime", &["2024-01-31 10:00:00+01:00", "2024-06-01T00:00:00.5Z"]),
    ("boolean", &["yes", "No", ""]),
    ("string", &["Lamp", "é, ü; 図", "12\" x 3", "two\nlines", " padded ", "", "=1+1", "NA"]),
];

/// A file, and options that give its schema or don't.
fn generate_sample(random: &mut Rng) -> (String, Value) {
    let columns: Vec<_> = (0..random.usize(1..6)).map(|_| COLUMNS[random.usize(..COLUMNS.len())]).collect();
    let (delimiter, line_end) = ([",", ";", "\t"][random.usize(..3)], ["\n", "\r\n"][random.usize(..2)]);
    let names: Vec<_> = ["code", "first", "second", "third", "fourth", "fifth"][..=columns.len()].into();
    let mut csv = names.join(delimiter) + line_end;
    for row in 0..if random.u8(..40) == 0 { 9000 } else { random.usize(..30) } {
        csv += &format!("K{row}");
        for (_, cells) in &columns {
            let cell = cells[random.usize(..cells.len())];
            let is_quoted = cell.contains(['"', '\n']) || cell.contains(delimiter);
            csv += delimiter;
            csv += &if is_quoted && random.u8(..20) > 0 {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.to_owned()
            };
        }
        csv += &line_end.repeat(1 + usize::from(random.u8(..30) == 0));
    }
    let types = ["string"].into_iter().chain(columns.iter().map(|column| column.0));
    let fields: Vec<_> = names
        .iter()
        .zip(types)
        .map(|(name, field_type)| json!({ "name": name, "type": field_type }))
        .collect();
    (
        csv,
        if random.bool() {
            json!({ "schema": { "fields": fields }, "onInvalid": "skip" })
        } else {
            json!({ "onInvalid": "skip" })
        },
    )
}

fn for_each_sample(seed: u64, check: impl Fn(&str, &Value)) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..150 {
        let (csv, options) = generate_sample(&mut random);
        check(&csv, &options);
    }
}

#[test]
fn chunking_changes_nothing() {
    for_each_sample(1, |csv, options| {
        let chunked = |size| run_files(Verb::Convert, &[(None, csv.as_bytes())], options, size);
        for size in [if csv.len() < 5000 { 1 } else { 4099 }, 67] {
            assert_eq!(chunked(size), chunked(usize::MAX), "{csv:.500}");
        }
    });
}

#[test]
fn the_verbs_agree_and_account_for_every_record() {
    for_each_sample(2, |csv, options| {
        let report = validate(csv, options.clone());
        for verb in [Verb::Infer, Verb::Convert, Verb::Read] {
            assert_eq!(run(verb, csv.as_bytes(), options).unwrap().report, report, "{verb:?} {csv:.500}");
        }
        let count = |name: &str| report["counts"][name].as_u64().unwrap();
        assert_eq!(count("records"), count("accepted") + count("rejected"));
        let mut as_lines = options.clone();
        as_lines["format"] = "ndjson".into();
        let outcome = convert(csv, as_lines);
        if outcome.refusal.is_none() {
            assert_eq!(as_text(&outcome.output).lines().count() as u64, count("accepted"), "{csv:.500}");
        }
    });
}

#[test]
fn settings_repeat_a_run() {
    for_each_sample(3, |csv, options| {
        let first = convert(csv, options.clone());
        assert_eq!(convert(csv, first.report["settings"].clone()), first, "{csv:.500}");
    });
}

#[test]
fn output_is_a_fixed_point_under_its_schema() {
    for_each_sample(4, |csv, options| {
        let first = convert(csv, options.clone());
        if first.refusal.is_none() {
            let schema = output_schema(&first.report["schema"]).unwrap();
            for strict in [false, true] {
                let again = convert(as_text(&first.output), json!({ "schema": schema, "strict": strict }));
                assert_eq!(as_text(&again.output), as_text(&first.output), "{csv:.500}");
            }
        }
    });
}

#[test]
fn a_double_spaced_file_reads_like_a_plain_one() {
    let row = |id: usize| match id % 997 {
        0 => format!("{id},\"two\nlines\",1.5"),
        1 => format!("{id},oak,none"),
        2 => format!("{id},oak, waxed,2.5"),
        _ => format!("{id},oak lamp,{}.25", id % 50),
    };
    let lines = Vec::from_iter(["id,name,price".to_owned()].into_iter().chain((3..30_000).map(row)));
    let options = json!({ "fields": { "price": { "type": "number" } }, "onInvalid": "skip" });
    let plain = convert(&format!("{}\n\nExported by Ann\n", lines.join("\n")), options.clone());
    for spacing in ["\n\n", "\r\r\n", "\r\n\r\n"] {
        let spaced = convert(&format!("{}{spacing}Exported by Ann\n", lines.join(spacing)), options.clone());
        assert!(spaced.output == plain.output, "{spacing:?}");
        assert_eq!(spaced.report["issueCounts"], plain.report["issueCounts"]);
        assert_eq!(spaced.report["counts"]["skipped"], lines.len() + 1);
        // Row 998 is the 997th record, and one above it takes two lines.
        assert_eq!(spaced.report["issues"][0]["line"], 2 * 997);
    }
}
