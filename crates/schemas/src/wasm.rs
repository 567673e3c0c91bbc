//! The WebAssembly bindings. Schemas are JSON, and an error is thrown as a string.

use crate::Language;
use serde_json::Value;
use wasm_bindgen::prelude::*;

fn parse_json(json: &str) -> Result<Value, String> {
    serde_json::from_str(json).map_err(|error| format!("The schema cannot be read: {error}."))
}

#[wasm_bindgen(js_name = translateJsonSchema)]
pub fn translate_json_schema(schema: &str) -> Result<String, String> {
    Ok(crate::translate_json_schema(&parse_json(schema)?)?.to_string())
}

/// `request` is JSON of `{ format, schema, head, tableName }`.
#[wasm_bindgen(js_name = generateCode)]
pub fn generate_code(request: &str) -> Result<String, String> {
    let request = parse_json(request)?;
    let language = match request["format"].as_str() {
        Some("sql") => Language::Sql,
        Some("typescript") => Language::TypeScript,
        Some("zod") => Language::Zod,
        _ => return Err(format!("The format {} is unknown.", request["format"])),
    };
    let head = request["head"].as_array().map_or(&[][..], Vec::as_slice);
    Ok(crate::generate_code(
        language,
        &request["schema"],
        head,
        request["tableName"].as_str().unwrap_or_default(),
    ))
}
