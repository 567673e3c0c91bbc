//! Serializers for the fields of a request that are too large to convert value by value.

use serde::ser::Error;
use serde::{Serialize, Serializer};

/// Serializes `bytes` as a view of the WebAssembly memory. A copy would cost more in page faults than in copying.
#[cfg(target_arch = "wasm32")]
pub fn serialize_view<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    use js_sys::{Uint8Array, WebAssembly};
    use wasm_bindgen::JsCast;

    let memory = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer();
    let view =
        Uint8Array::new_with_byte_offset_and_length(&memory, bytes.as_ptr() as u32, bytes.len() as u32);
    serde_wasm_bindgen::preserve::serialize(&view, serializer)
}

#[cfg(not(target_arch = "wasm32"))]
pub fn serialize_view<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// Serializes `value` as one string of JSON, which is cheap to post between threads.
pub fn serialize_as_json<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&serde_json::to_string(value).map_err(S::Error::custom)?)
}
