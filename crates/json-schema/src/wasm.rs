//! The WebAssembly bindings.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct JsonSchema(crate::JsonSchema);

#[wasm_bindgen]
impl JsonSchema {
    /// Throws a string that says what is wrong.
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &str) -> Result<JsonSchema, String> {
        crate::JsonSchema::new(schema).map(Self)
    }

    pub fn violation(&self, json: &str) -> Option<String> {
        self.0.violation(json)
    }

    #[wasm_bindgen(js_name = findInvalidProperty)]
    pub fn find_invalid_property(&self, json: &str) -> Option<String> {
        self.0.find_invalid_property(json)
    }
}
