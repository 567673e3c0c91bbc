//! WebAssembly bindings.

use crate::Candidate;
use js_sys::{Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = resolveLabel)]
pub fn resolve_label(label: &str) -> Option<String> {
    crate::resolve_label(label)
}

#[wasm_bindgen]
pub struct Decoder {
    decoder: crate::Decoder,
    /// Whether the input of the last `decode` had no malformed sequence.
    #[wasm_bindgen(readonly, js_name = wasValid)]
    pub was_valid: bool,
}

#[wasm_bindgen]
impl Decoder {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Result<Decoder, JsError> {
        let decoder = crate::Decoder::new(name).ok_or_else(|| JsError::new("unknown encoding name"))?;
        Ok(Self { decoder, was_valid: true })
    }

    /// Returns a view of this module's memory that is valid until the next call.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> Uint8Array {
        let (text, is_valid) = self.decoder.decode(bytes, is_last);
        self.was_valid = is_valid;
        let memory = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer();
        Uint8Array::new_with_byte_offset_and_length(&memory, text.as_ptr() as u32, text.len() as u32)
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Detector(crate::Detector);

#[wasm_bindgen]
impl Detector {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn feed(&mut self, bytes: &[u8]) -> bool {
        self.0.feed(bytes)
    }

    /// Returns three lines for each candidate: `encoding`, `example` and `line`.
    pub fn finish(&mut self, region: Option<String>) -> String {
        let candidates = self.0.finish(region.as_deref()).into_iter();
        candidates
            .map(|Candidate { encoding, example, line }| format!("{encoding}\n{example}\n{line}\n"))
            .collect()
    }
}
