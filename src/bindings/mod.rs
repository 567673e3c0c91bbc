//! The entry points and hosts: wasm-bindgen for JavaScript, and plain functions for Rust.

#[cfg(target_arch = "wasm32")]
mod js_host;
#[cfg(target_arch = "wasm32")]
mod js_workbook;
#[cfg(not(target_arch = "wasm32"))]
pub mod native;
#[cfg(not(target_arch = "wasm32"))]
pub mod native_host;
#[cfg(not(target_arch = "wasm32"))]
mod native_workbook;
#[cfg(not(target_arch = "wasm32"))]
pub mod native_writers;
#[cfg(target_arch = "wasm32")]
mod wasm;

use crate::core::error::Result;
use crate::core::host::Host;
use crate::options::Options;
use crate::schema::Schema;
use crate::validate::create_output_schema;
use serde_json::Value;
use std::rc::Rc;

fn convert_to_output_schema(schema: &Value, host: Rc<dyn Host>) -> Result<Value> {
    let parse_context = Options::default().create_parse_context(host);
    let schema = Schema::from_json(schema, parse_context.max_depth)?;
    Ok(create_output_schema(schema, &parse_context)?.to_json())
}
