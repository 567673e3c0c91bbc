//! The WebAssembly bindings. Each method throws the JSON of an `Error`.

use crate::{Error, create_writer};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Writer {
    writer: Box<dyn crate::Writer>,
    /// The bytes of the last call. JavaScript reads them in place, and the allocation is reused.
    output: Vec<u8>,
}

fn serialize_error(error: impl Into<Error>) -> String {
    serde_json::to_string(&error.into()).expect("an error has only string keys")
}

#[wasm_bindgen]
impl Writer {
    #[wasm_bindgen(constructor)]
    pub fn new(content: &str, format: &str, description: &str) -> Result<Writer, String> {
        let content = serde_json::from_value(content.into()).map_err(serialize_error)?;
        let writer = create_writer(content, format, description).map_err(serialize_error)?;
        Ok(Self { writer, output: Vec::new() })
    }

    /// Returns the length of the output, which is at `output_address` until the next call.
    pub fn write(&mut self, input: &[u8]) -> Result<usize, String> {
        self.output.clear();
        self.writer.write(input, &mut self.output).map(|()| self.output.len()).map_err(serialize_error)
    }

    /// Like `write`.
    pub fn finish(&mut self) -> Result<usize, String> {
        self.output.clear();
        self.writer.finish(&mut self.output).map(|()| self.output.len()).map_err(serialize_error)
    }

    #[wasm_bindgen(getter, js_name = outputAddress)]
    pub fn output_address(&self) -> usize {
        self.output.as_ptr().addr()
    }
}
