//! Parses options from JSON, with errors that name the option and the likely fix, and serializes them.

use super::Options;
use crate::core::deserialize::{Cause, deserialize};
use crate::core::error::{Error, Result};
use crate::values::formats::get_json_depth;
use serde_json::{Map, Value};

/// Options that the caller handles. They are listed as suggestions for a misspelled name.
const CALLER_OPTIONS: [&str; 12] = [
    "converters",
    "rowSchema",
    "checkRows",
    "checkRowsBatchSize",
    "references",
    "to",
    "compress",
    "encryptTo",
    "decryptWith",
    "onProgress",
    "signal",
    "log",
];

/// The nesting depth at which `serde_json` stops parsing.
const PARSER_DEPTH_LIMIT: usize = 128;

impl Options {
    pub fn from_json(json: &str) -> Result<Self> {
        let value: Value = serde_json::from_slice(json.as_bytes()).map_err(|error| {
            if get_json_depth(json.as_bytes()) >= PARSER_DEPTH_LIMIT {
                Error::limit("The options or the schema are nested too deeply. Flatten them.")
            } else {
                Error::options(format!("The options are not JSON: {error}."))
            }
        })?;
        let options: Self = deserialize(&value).map_err(|mut error| {
            if let (None, Cause::UnknownProperty { known, .. }) = (&error.property, &mut error.cause) {
                known.extend(CALLER_OPTIONS);
            }
            match &error.property {
                Some(name) => Error::option(name, format!("is wrong{}", error.format_suffix())),
                None => Error::options(format!("The options are wrong{}", error.format_suffix())),
            }
        })?;
        options.check()?;
        Ok(options)
    }

    /// The options that were set, as JSON.
    pub fn to_json(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut set)) = serde_json::to_value(self) else { return Map::new() };
        set.retain(|_, value| !value.is_null());
        if let Some(files) = &self.files {
            set["files"] = files
                .iter()
                .map(|(name, options)| (name.clone(), Value::Object(options.to_json())))
                .collect();
        }
        let edits = set.get_mut("edits").and_then(Value::as_array_mut).into_iter().flatten();
        edits.filter_map(Value::as_object_mut).for_each(|edit| edit.retain(|_, value| !value.is_null()));
        set
    }
}
