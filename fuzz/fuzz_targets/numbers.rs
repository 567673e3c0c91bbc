//! A number is written with the digits of its source text. The input is one cell per line.

#![no_main]

use csv_preflight_fuzz::convert_column;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let fields = [
        json!({}),
        json!({ "type": "integer" }),
        json!({ "type": "number" }),
        json!({ "type": "number", "decimalChar": ",", "groupChar": "." }),
        json!({ "type": "number", "constraints": { "minimum": -1e3, "maximum": 1e20, "unique": true } }),
    ];
    let options = json!({ "fields": { "x": fields[input.len() % fields.len()] } });
    let get_digits =
        |number: &str| number.replace(|it: char| !it.is_ascii_digit(), "").trim_matches('0').to_owned();
    for (raw, written) in convert_column(&Vec::from_iter(input.lines()), options) {
        // An integer is expanded: 1e+05 as 100000.
        let raw = raw.split_once("e+").filter(|_| !written.contains('e')).map_or(raw, |parts| parts.0);
        assert_eq!(get_digits(raw), get_digits(&written), "{raw:?} became {written:?}");
    }
});
