//! Invariants that hold for any input, shared by the targets.

use csv_core::{ReadFieldResult, ReaderBuilder};
use csv_preflight::{ErrorCode, Outcome, Verb, output_schema, run, run_files};
use serde_json::{Value, json};

/// Converts the accepted rows. `None` if the call fails with an error other than `internal`.
pub fn convert(file: &[u8], options: &Value) -> Option<Outcome> {
    let mut options = options.clone();
    options["onInvalid"] = "skip".into();
    let result = run(Verb::Convert, file, &options);
    let outcome = result.inspect_err(|error| assert_ne!(error.code, ErrorCode::Internal, "{error}")).ok()?;
    let count = |name: &str| outcome.report["counts"][name].as_u64().expect("a count");
    assert_eq!(count("records"), count("accepted") + count("rejected"), "a record is unaccounted for");
    assert!(
        count("rejected") == 0 || outcome.report["valid"] == false,
        "a row was rejected but the report is valid"
    );
    assert!(str::from_utf8(&outcome.output).is_ok(), "the output is not UTF-8");
    Some(outcome)
}

/// Converts, and checks every invariant on the result.
pub fn convert_and_check(file: &[u8], options: &Value) -> Option<Outcome> {
    let mut options = options.clone();
    (options["onInvalid"], options["format"]) = ("skip".into(), "csv".into());
    let outcome = convert(file, &options)?;
    let report = &outcome.report;

    let validated = run_files(Verb::Validate, &[(None, file)], &options, 7).expect("only validate fails");
    assert_eq!(&validated.report, report, "validate, in small chunks, disagrees with convert");

    let replayed = convert(file, &report["settings"]).expect("the settings are rejected");
    assert_eq!(replayed.report["counts"], report["counts"], "the settings give different counts");
    assert_eq!(
        decode_utf8(&replayed.output),
        decode_utf8(&outcome.output),
        "the settings give different output"
    );

    if outcome.refusal.is_none() && report["counts"]["accepted"] != 0 {
        assert_eq!(
            report["counts"]["accepted"],
            parse_rows(&outcome.output).len() - 1,
            "a row was not written"
        );
        options["format"] = "json".into();
        if let Some(as_json) = convert(file, &options).filter(|it| it.refusal.is_none()) {
            let parsed = serde_json::from_slice::<Box<serde_json::value::RawValue>>(&as_json.output);
            assert!(parsed.is_ok(), "the output is not JSON");
        }
        assert_is_fixed_point(&outcome);
    }
    Some(outcome)
}

fn assert_is_fixed_point(outcome: &Outcome) {
    let schema = &outcome.report["schema"];
    // A row may refer to one that was rejected, which leaves a dangling foreign key in the output.
    if schema.get("foreignKeys").is_some() {
        return;
    }
    let schema = output_schema(schema).expect("the report's schema is rejected");
    let options = json!({ "schema": schema, "strict": true, "delimiter": ",", "quote": "\"", "header": 1 });
    // Output that is full of control characters may be rejected as binary data.
    if let Some(reconverted) = convert(&outcome.output, &options) {
        assert_eq!(
            decode_utf8(&reconverted.output),
            decode_utf8(&outcome.output),
            "the output changes: {}",
            reconverted.report["issues"]
        );
    }
}

pub fn decode_utf8(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("UTF-8")
}

/// Parses well-formed CSV with csv-core.
pub fn parse_rows(mut csv: &[u8]) -> Vec<Vec<String>> {
    let (mut reader, mut cell, mut size) = (ReaderBuilder::new().build(), vec![0; csv.len() + 1], 0);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    loop {
        let (result, consumed, written) = reader.read_field(csv, &mut cell[size..]);
        (csv, size) = (&csv[consumed..], size + written);
        match result {
            ReadFieldResult::End => return rows,
            ReadFieldResult::Field { record_end } => {
                row.push(decode_utf8(&cell[..std::mem::take(&mut size)]).to_owned());
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
            }
            _ => {}
        }
    }
}

pub fn quote_cell(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

/// Converts cells as the column `x`, with a partial field. Returns the input and output text of each accepted cell.
pub fn convert_column<'a>(cells: &[&'a str], mut options: Value) -> Vec<(&'a str, String)> {
    let lines = cells.iter().enumerate().map(|(row, cell)| format!("{row},{}\n", quote_cell(cell)));
    (options["delimiter"], options["header"]) = (",".into(), 1.into());
    let outcome = convert_and_check(format!("n,x\n{}", lines.collect::<String>()).as_bytes(), &options);
    let written = parse_rows(&outcome.unwrap_or_default().output).into_iter().skip(1);
    written.map(|row| (cells[row[0].parse::<usize>().expect("a row number")], row[1].clone())).collect()
}
