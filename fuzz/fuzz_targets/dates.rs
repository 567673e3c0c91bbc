//! Dates satisfy the invariants. The input is a pattern, which may be empty, and then one cell per line.

#![no_main]

use csv_preflight_fuzz::convert_column;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines();
    let field_type = ["date", "datetime", "time", "yearmonth", "duration"][input.len() % 5];
    let options = match lines.next().unwrap_or_default() {
        "" => json!({}),
        "-" => json!({ "fields": { "x": { "type": field_type } } }),
        "zone" => json!({ "fields": { "x": { "type": "datetime", "timeZone": "America/New_York" } } }),
        format if format.contains('%') => {
            json!({ "fields": { "x": { "type": field_type, "format": format } } })
        }
        pattern => json!({ "datePatterns": { "x": pattern } }),
    };
    convert_column(&Vec::from_iter(lines), options);
});
