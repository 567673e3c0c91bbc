//! Small valid tables whose cells resemble totals or footers: no row is rejected, and no question is raised.

use crate::support::*;
use fastrand::Rng;
use serde_json::json;

/// A column's name, its type, and its cell in a row.
type Column = (&'static str, &'static str, fn(&mut Rng, usize) -> String);

fn choose_cell(random: &mut Rng, cells: &str) -> String {
    random.choice(cells.split('|').collect::<Vec<_>>()).unwrap().to_owned()
}

const COMPANIES: &str = "Shell|Total Wine|Colgate Total|Total Care|Bolt Ltd|Summer Hats|Acme|Eni|Total Gym";
const NOTES: &str = "Called about the late parcel|Wants a paper invoice|Moved to the coast|Paid in full";

#[rustfmt::skip]
const FIRST_COLUMNS: &[Column] = &[
    ("id", "integer", |_, row| (row + 1).to_string()),
    ("firm", "string", |random, _| choose_cell(random, COMPANIES)),
    ("remark", "string", |random, _| choose_cell(random, "|||new|sold out")),
    ("rank", "integer", |random, _| choose_cell(random, "|1|2|3")),
    ("day", "date", |_, row| format!("2024-05-{:02}", row + 1)),
];

#[rustfmt::skip]
const OTHER_COLUMNS: &[Column] = &[
    ("step", "integer", |_, row| (row + 1).to_string()),
    ("count", "integer", |random, _| random.u8(..10).to_string()),
    ("faults", "integer", |random, _| choose_cell(random, "0|0|0|0|1|")),
    ("zero", "integer", |_, _| "0".into()),
    ("year", "integer", |_, _| "2024".into()),
    ("fibonacci", "integer", |_, row| (0..row).fold((1, 1), |(one, next), _| (next, one + next)).0.to_string()),
    ("balance", "number", |_, row| format!("{}.25", 1000 + 75 * row)),
    ("price", "number", |random, _| format!("{},{}", random.u8(1..4), random.u8(1..10))),
    ("grade", "number", |random, _| choose_cell(random, "1|1,3|1,7|2|2,3|2,7|3")),
    ("profit", "integer", |random, row| choose_cell(random, if row == 0 { "212|480" } else { "212|(555)|(120)|305" })),
    ("note", "string", |random, _| choose_cell(random, NOTES)),
    ("status", "string", |random, _| choose_cell(random, "||open|on hold")),
];

#[test]
fn clean_tables_have_no_rejected_row_or_question() {
    let mut faults = Vec::new();
    for seed in 0..std::env::var("CLEAN_TABLES").map_or(400, |count| count.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let (mut columns, others) = (vec![random.choice(FIRST_COLUMNS).unwrap()], random.usize(1..4));
        columns.extend(random.choose_multiple(OTHER_COLUMNS, others));
        let names: Vec<_> = columns.iter().map(|column| column.0).collect();
        let mut lines = vec![names.join(";")];
        for row in 0..random.usize(1..if seed % 3 == 0 { 31 } else { 7 }) {
            let cells: Vec<_> = columns.iter().map(|column| column.2(random, row)).collect();
            lines.extend(cells.iter().any(|cell| !cell.is_empty()).then(|| cells.join(";")));
        }
        let fields: Vec<_> =
            columns.iter().map(|column| json!({ "name": column.0, "type": column.1 })).collect();
        let csv = lines.join("\n") + "\n";
        for options in [json!({}), json!({ "schema": { "fields": fields } })] {
            let report = validate(&csv, options);
            if lines.len() > 1
                && (report["counts"]["accepted"] != lines.len() - 1 || !list_issues(&report).is_empty())
            {
                faults.push(format!(
                    "seed {seed}: {csv:?} gave {:?}, {}",
                    list_issues(&report),
                    report["counts"]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
