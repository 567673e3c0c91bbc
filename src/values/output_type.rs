//! What a column's values become in JSON and in JavaScript.

use crate::values::{FieldType, ReadAs, TypeSpec};

/// `crates/writers/src/frame.rs` depends on the discriminants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Text,
    /// Text that the engine wrote, and that therefore needs no escaping: a date, or a number kept as text.
    Plain,
    Number,
    BigInt,
    Boolean,
    Date,
    Json,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutputType {
    /// Of the value or, in a list, of its items.
    pub kind: ValueKind,
    pub list_delimiter: Option<String>,
}

impl OutputType {
    pub fn new(spec: &TypeSpec) -> Result<Self, &'static str> {
        use FieldType::*;
        let kind = match (spec.scalar_type, spec.read_as) {
            (Integer, Some(ReadAs::Bigint)) => ValueKind::BigInt,
            (_, Some(ReadAs::Bigint)) => return Err("as: \"bigint\" needs the type \"integer\"."),
            (Date | Datetime, Some(ReadAs::Date)) => ValueKind::Date,
            (_, Some(ReadAs::Date)) => return Err("as: \"date\" needs the type \"date\" or \"datetime\"."),
            (Integer | Number | Year, None) => ValueKind::Number,
            (Boolean, None) => ValueKind::Boolean,
            (Object | Array | Geojson, None) => ValueKind::Json,
            (Geopoint, None) if matches!(spec.format, Some("array" | "object")) => ValueKind::Json,
            (Integer | Number | Year | Yearmonth | Boolean | Date | Time | Datetime | Duration, _) => {
                ValueKind::Plain
            }
            _ => ValueKind::Text,
        };
        Ok(Self { kind, list_delimiter: spec.list_delimiter.map(str::to_owned) })
    }
}
