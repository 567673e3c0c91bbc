//! Any text has a detected dialect and header or gives an error, and `report.settings` reproduces the detection.

#![no_main]

use csv_preflight_fuzz::convert;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Some(first) = convert(text, &json!({ "inferTypes": false })) else { return };
    let settings = &first.report["settings"];
    let replayed = convert(text, settings).expect("the settings are rejected");
    assert_eq!(replayed.report["columns"], first.report["columns"], "{settings}");
    assert_eq!(replayed.report["counts"], first.report["counts"], "{settings}");
});
