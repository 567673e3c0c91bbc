//! The WebAssembly bindings.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Pattern(crate::Pattern);

#[wasm_bindgen]
impl Pattern {
    /// Throws a string that says what is wrong.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str) -> Result<Pattern, String> {
        crate::Pattern::new(source).map(Self)
    }

    /// The indices of the values that do not match. `packed` is their concatenation, and `ends` their end offsets.
    pub fn mismatches(&mut self, packed: &[u8], ends: &[u32]) -> Vec<u32> {
        let mut start = 0;
        let value = |&end: &u32| &packed[std::mem::replace(&mut start, end as usize)..end as usize];
        self.0.mismatches(ends.iter().map(value)).collect()
    }
}
