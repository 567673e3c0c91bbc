//! The host in WebAssembly: a JavaScript object that forwards to modules loaded on demand.

use super::js_workbook::JsWorkbook;
use crate::core::batch::{Span, Text};
use crate::core::host::{Decoder, EncodingCandidate, EncodingDetector, Host, JsonSchema, Pattern, Workbook};
use js_sys::Uint8Array;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type JsHost;
    #[wasm_bindgen(method, js_name = resolveEncodingLabel)]
    fn js_resolve_encoding_label(this: &JsHost, label: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = createDecoder)]
    fn js_create_decoder(this: &JsHost, name: &str) -> ForeignObject;
    #[wasm_bindgen(method, js_name = createDetector)]
    fn js_create_detector(this: &JsHost) -> ForeignObject;
    #[wasm_bindgen(method, catch, js_name = pattern)]
    fn js_pattern(this: &JsHost, source: &str) -> Result<ForeignObject, JsValue>;
    #[wasm_bindgen(method, catch, js_name = jsonSchema)]
    fn js_json_schema(this: &JsHost, schema: &str) -> Result<ForeignObject, JsValue>;
    #[wasm_bindgen(method, js_name = knowsPhoneRegion)]
    fn js_knows_phone_region(this: &JsHost, region: &str) -> bool;
    #[wasm_bindgen(method, js_name = phone)]
    fn js_phone(this: &JsHost, raw: &str, region: Option<&str>) -> Option<String>;
    #[wasm_bindgen(method, js_name = getCountries)]
    fn js_get_countries(this: &JsHost) -> String;
    #[wasm_bindgen(method, js_name = createWorkbook)]
    fn js_create_workbook(this: &JsHost) -> JsWorkbook;
    #[wasm_bindgen(method, js_name = zoneOffset)]
    fn js_zone_offset(this: &JsHost, zone: &str, unix_seconds: f64) -> Option<i32>;

    /// An object in another module's memory. Each kind has `free` and its own few of the other methods.
    type ForeignObject;
    #[wasm_bindgen(method)]
    fn free(this: &ForeignObject);
    #[wasm_bindgen(method)]
    fn decode(this: &ForeignObject, bytes: &[u8], is_last: bool) -> Uint8Array;
    #[wasm_bindgen(method, getter, js_name = wasValid)]
    fn was_valid(this: &ForeignObject) -> bool;
    #[wasm_bindgen(method)]
    fn feed(this: &ForeignObject, bytes: &[u8]) -> bool;
    #[wasm_bindgen(method)]
    fn finish(this: &ForeignObject, region: Option<&str>) -> String;
    #[wasm_bindgen(method)]
    fn mismatches(this: &ForeignObject, packed: &[u8], ends: &[u32]) -> Vec<u32>;
    #[wasm_bindgen(method)]
    fn violation(this: &ForeignObject, json: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = findInvalidProperty)]
    fn find_invalid_property(this: &ForeignObject, json: &str) -> Option<String>;
}

struct OwnedObject(ForeignObject);

impl Drop for OwnedObject {
    fn drop(&mut self) {
        self.0.free();
    }
}

/// The modules throw a string for an invalid schema. Any other exception is a bug, and is rethrown.
fn to_schema_error(thrown: JsValue) -> String {
    thrown.as_string().unwrap_or_else(|| wasm_bindgen::throw_val(thrown))
}

impl Host for JsHost {
    fn resolve_encoding_label(&self, label: &str) -> Option<String> {
        self.js_resolve_encoding_label(label)
    }

    fn create_decoder(&self, name: &str) -> Box<dyn Decoder> {
        Box::new(OwnedObject(self.js_create_decoder(name)))
    }

    fn create_detector(&self) -> Box<dyn EncodingDetector> {
        Box::new(OwnedObject(self.js_create_detector()))
    }

    fn pattern(&self, source: &str) -> Result<Box<dyn Pattern>, String> {
        let pattern = OwnedObject(self.js_pattern(source).map_err(to_schema_error)?);
        Ok(Box::new(PackingPattern { pattern, scratch: RefCell::default() }))
    }

    fn json_schema(&self, schema: &str) -> Result<Box<dyn JsonSchema>, String> {
        Ok(Box::new(OwnedObject(self.js_json_schema(schema).map_err(to_schema_error)?)))
    }

    fn knows_phone_region(&self, region: &str) -> bool {
        self.js_knows_phone_region(region)
    }

    fn phone(&self, raw: &str, region: Option<&str>) -> Option<String> {
        self.js_phone(raw, region)
    }

    fn get_countries(&self) -> String {
        self.js_get_countries()
    }

    fn create_workbook(&self) -> Rc<dyn Workbook> {
        Rc::new(self.js_create_workbook())
    }

    fn zone_offset(&self, zone: &str, unix_seconds: i64) -> Option<i32> {
        self.js_zone_offset(zone, unix_seconds as f64)
    }
}

impl Decoder for OwnedObject {
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Text) -> bool {
        let decoded = self.0.decode(bytes, is_last);
        let size = decoded.length() as usize;
        decoded.copy_to(&mut text.spare(size)[..size]);
        text.advance(size);
        self.0.was_valid()
    }
}

impl EncodingDetector for OwnedObject {
    fn feed(&mut self, bytes: &[u8]) -> bool {
        self.0.feed(bytes)
    }

    fn finish(&mut self, region: Option<&str>) -> Vec<EncodingCandidate> {
        let lines = self.0.finish(region);
        let mut parts = lines.split('\n');
        let create_candidate = || {
            let (encoding, example) = (parts.next()?.to_owned(), parts.next()?.to_owned());
            Some(EncodingCandidate { encoding, example, line: parts.next()?.parse().ok()? })
        };
        std::iter::from_fn(create_candidate).collect()
    }
}

impl JsonSchema for OwnedObject {
    fn violation(&self, json: &str) -> Option<String> {
        self.0.violation(json)
    }

    fn find_invalid_property(&self, json: &str) -> Option<String> {
        self.0.find_invalid_property(json)
    }
}

/// Concatenates a column's cells, so that one call copies only them to the other module.
struct PackingPattern {
    pattern: OwnedObject,
    scratch: RefCell<(Text, Vec<u32>)>,
}

impl Pattern for PackingPattern {
    fn mismatches(&self, text: &Text, cells: &[Span], failed: &mut Vec<u32>) {
        let (packed, ends) = &mut *self.scratch.borrow_mut();
        packed.clear();
        ends.clear();
        ends.extend(cells.iter().map(|&cell| {
            packed.copy(text, cell);
            packed.len() as u32
        }));
        failed.extend(self.pattern.0.mismatches(packed.bytes(), ends));
    }
}
