//! Translates between Table Schema and other schema languages.

mod generate;
mod json_schema;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use generate::{Language, generate_code};
pub use json_schema::translate_json_schema;
