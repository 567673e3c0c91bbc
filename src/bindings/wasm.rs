//! The WebAssembly exports. They only convert arguments and results.

use super::js_host::JsHost;
use crate::core::protocol::Request;
use serde::Serialize;
use std::arch::wasm32::memory_size;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Job {
    job: crate::job::Job,
    /// Owns the bytes of which JavaScript holds views.
    request: Option<Request>,
}

#[wasm_bindgen]
impl Job {
    /// `call` and `options` are JSON of a `Call` and of `Settings`.
    #[wasm_bindgen(constructor)]
    pub fn new(call: &str, options: String, host: JsHost) -> Result<Job, JsError> {
        Ok(Self {
            job: crate::job::Job::new(serde_json::from_slice(call.as_bytes())?, options, Rc::new(host)),
            request: None,
        })
    }

    /// Runs until the next request. Its byte arrays are views that are valid until the next call.
    #[wasm_bindgen(js_name = next, unchecked_return_type = "Request")]
    pub fn next_request(&mut self) -> Result<JsValue, JsValue> {
        // Freed first, so that the next request reuses its allocation.
        self.request = None;
        self.request = self.job.next();
        let serializer = serde_wasm_bindgen::Serializer::new()
            .serialize_missing_as_null(true)
            .serialize_maps_as_objects(true);
        loop {
            let pages = memory_size::<0>();
            let request = self.request.serialize(&serializer)?;
            // Growing the memory detaches every view of it.
            if pages == memory_size::<0>() {
                return Ok(request);
            }
        }
    }

    /// Answers a `read` request.
    pub fn push(&mut self, chunk: Vec<u8>) {
        self.job.reply(chunk);
    }

    /// Answers any other request.
    pub fn reply(&mut self, json: String) {
        self.job.reply(json.into_bytes());
    }
}

/// The schema that the output of a run with `schema` meets. Both are JSON.
#[wasm_bindgen(js_name = outputSchema)]
pub fn output_schema(schema: &str, host: JsHost) -> Result<String, JsError> {
    Ok(super::convert_to_output_schema(&serde_json::from_slice(schema.as_bytes())?, Rc::new(host))?
        .to_string())
}
