//! Arbitrary bytes between well-formed rows never affect the rows before them.

#![no_main]

use csv_preflight_fuzz::{convert_and_check, decode_utf8};
use serde_json::json;

const BEFORE: &str = "title,notes,price,sku\r\nLamp,Small,12.50,LM204\r\nShelf,\"Oak, ash\",1250.00,SH903\r\nMat,,3.10,MT001\r\n";
const AFTER: &str = "\r\nDesk,Wide,99.00,DK100\r\nJug,Blue and white,8.25,JG555\r\n";

libfuzzer_sys::fuzz_target!(|damage: &[u8]| {
    let mut options = json!({ "delimiter": ",", "quote": "\"", "header": 1, "encoding": "utf-8" });
    if damage.len().is_multiple_of(2) {
        let price = json!({ "name": "price", "type": "number", "decimalChar": ".", "groupChar": "," });
        options["schema"] =
            json!({ "fields": [{ "name": "title" }, { "name": "notes" }, price, { "name": "sku" }] });
    }
    let outcome = convert_and_check(&[BEFORE.as_bytes(), damage, AFTER.as_bytes()].concat(), &options);
    if let Some(outcome) = outcome.filter(|outcome| outcome.refusal.is_none()) {
        assert!(
            decode_utf8(&outcome.output).starts_with(BEFORE),
            "an intact row was lost: {}",
            outcome.report
        );
    }
});
