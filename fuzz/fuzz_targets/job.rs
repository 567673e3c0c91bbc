//! Any bytes satisfy the invariants. If the first line is a JSON object, it is the options.

#![no_main]

use csv_preflight_fuzz::convert_and_check;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (first, rest) = input.split_at(input.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    match serde_json::from_slice(first) {
        Ok(options @ Value::Object(_)) => convert_and_check(rest, &options),
        _ => convert_and_check(input, &json!({})),
    };
});
