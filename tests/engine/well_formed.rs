//! With default options, any well-formed table comes back unchanged or with a question.

use crate::support::*;
use fastrand::Rng;
use serde_json::json;

const NAMES: [&str; 12] = [
    "id",
    "name",
    "Total",
    "# of items",
    "due date",
    "price",
    "note",
    "Q1",
    "unit (kg)",
    "state",
    "a, b",
    "to:",
];
const TRICKY_CELLS: [&str; 36] = [
    "Total",
    "Subtotal",
    "Total:",
    "Grand Total",
    "Total Care",
    "# x",
    "#",
    "#12",
    "TBD",
    "----",
    "-",
    "===",
    "***",
    "",
    "",
    " ",
    "max",
    "kg",
    "(cm)",
    "name",
    "price",
    "2024",
    "n/a",
    "End of report",
    "a, b",
    "x;y",
    "p|q",
    "one\ntwo",
    "1,2\n3,4",
    "12\"",
    "\"q\"",
    "'s'",
    "C:\\temp\\",
    "{\"a\":1,\"b\":2}",
    "Note: see below",
    "sep=;",
];

fn generate_value(random: &mut Rng, column_kind: usize) -> String {
    match column_kind {
        0 => random.u32(..3000).to_string(),
        1 => format!("{}.{:02}", random.u32(..900), random.u32(..100)),
        2 => format!("2025-{:02}-{:02}", random.u32(1..13), random.u32(1..29)),
        3 => format!("AB{}", random.u32(100..999)),
        4 => random.choice(["Ada", "Ben Moss", "Cy", "Di Reed", "Ed"]).unwrap().to_owned(),
        5 => random.choice(["", "", "", "late", "call us first"]).unwrap().to_owned(),
        _ => random.choice(TRICKY_CELLS).unwrap().to_owned(),
    }
}

fn format_row(cells: &[String], delimiter: char) -> String {
    let format_cell = |cell: &String| match cell.contains([delimiter, ',', '"', '\n']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    Vec::from_iter(cells.iter().map(format_cell)).join(&delimiter.to_string())
}

#[test]
fn a_well_formed_table_is_unchanged_or_raises_a_question() {
    let table_count = std::env::var("WELL_FORMED_TABLES").map_or(3000, |count| count.parse().unwrap());
    let (mut failures, mut asked_count) = (Vec::new(), 0);
    for seed in 0..table_count {
        let random = &mut Rng::with_seed(seed);
        let (width, delimiter) = (random.usize(1..6), random.choice([',', ',', ';', '\t']).unwrap());
        let mut header = random.choose_multiple(NAMES.map(String::from), width);
        random.shuffle(&mut header);
        let kinds = Vec::from_iter((0..width).map(|_| random.usize(..7)));
        let (mut lines, mut expected) = (vec![format_row(&header, delimiter)], Vec::new());
        for _ in 0..random.usize(1..if seed % 4 == 0 { 40 } else { 8 }) {
            let tricky_share = random.choice([0, 0, 0, 1, 4]).unwrap();
            let generate_cell = |&kind: &usize| {
                let kind = if random.u8(..4) < tricky_share { usize::MAX } else { kind };
                generate_value(random, kind)
            };
            let cells = Vec::from_iter(kinds.iter().map(generate_cell));
            if random.u8(..8) == 0 {
                lines.push(format_row(&vec![String::new(); random.choice([1, width]).unwrap()], delimiter));
            }
            lines.push(format_row(&cells, delimiter));
            expected.push(cells);
        }
        // These are the well-formed records that the manual says are no rows.
        expected.retain(|cells| cells.iter().any(|cell| !cell.trim().is_empty()) && *cells != header);
        let is_dashes = |cells: &Vec<String>| {
            cells.iter().all(|cell| cell.chars().all(|it| "-= ".contains(it)))
                && cells.iter().any(|cell| cell.len() > 2)
        };
        expected.drain(..usize::from(expected.first().is_some_and(is_dashes)));

        let csv = lines.join("\n") + "\n";
        let outcome = convert(&csv, json!({ "inferTypes": false, "format": "json" }));
        if iterate(&outcome.report, "questions").next().is_some() {
            asked_count += 1;
            continue;
        }
        let create_object = |cells: &Vec<String>| {
            serde_json::Value::from_iter(header.iter().cloned().zip(cells.iter().cloned()))
        };
        let actual: serde_json::Value = serde_json::from_slice(&outcome.output).unwrap();
        if actual != json!(Vec::from_iter(expected.iter().map(create_object)))
            || outcome.report["valid"] == false
        {
            failures.push(format!(
                "seed {seed}: {csv:?} gave {:?} {} {actual}",
                list_issues(&outcome.report),
                outcome.report["skipped"]
            ));
        }
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} tables changed:\n{}", failures.len(), failures.join("\n"));
    assert!(asked_count * 3 < table_count, "{asked_count} tables raised a question");
}
