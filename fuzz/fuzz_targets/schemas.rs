//! Any schema is enforced or rejected. The input is a schema on one line, then a file.

#![no_main]

use csv_preflight_fuzz::convert_and_check;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if let Some((schema, file)) = input.split_once('\n')
        && let Ok(schema) = serde_json::from_str::<Value>(schema)
    {
        convert_and_check(file.as_bytes(), &json!({ "schema": schema }));
    }
});
