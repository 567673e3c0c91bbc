//! The property `jsonRules` of a field or a schema: the rules of a JSON Schema that Table Schema has no property for.
//! `crates/schemas` writes it.

use super::cells::CellError;
use crate::core::batch::{Span, Text};
use crate::core::host::{Host, JsonSchema};
use crate::core::json_cell::to_cell_text;
use crate::core::report::codes::values as codes;
use crate::values::cast::Cast;
use crate::values::temporal::has_offset;
use crate::values::trim;
use serde_json::{Map, Value};

#[derive(Default)]
pub struct JsonRules {
    /// `NaN` and `INF` are rejected.
    is_finite: bool,
    /// A date-time needs an offset.
    is_zoned: bool,
    /// A list may also be written as a JSON array.
    is_array: bool,
    /// A cell that fails the field's type or constraints stays text, for `schema` or the app's validator to check.
    pub is_lenient: bool,
    /// A missing cell is `null`, where it would otherwise be an absent property.
    pub is_nullable: bool,
    /// What the JSON of the cell, or of the row, must satisfy.
    pub schema: Option<Box<dyn JsonSchema>>,
}

/// `descriptor` is a field or a schema.
pub fn get_json_rule<'a>(descriptor: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    descriptor.get("jsonRules")?.get(name)
}

pub fn has_json_schema(descriptor: &Map<String, Value>) -> bool {
    get_json_rule(descriptor, "schema").is_some()
}

impl JsonRules {
    pub fn new(descriptor: &Map<String, Value>, host: &dyn Host) -> Result<Self, String> {
        let is_set = |name| get_json_rule(descriptor, name).is_some();
        let schema = get_json_rule(descriptor, "schema").map(|schema| host.json_schema(&schema.to_string()));
        Ok(Self {
            is_finite: is_set("finite"),
            is_zoned: is_set("zoned"),
            is_array: is_set("array"),
            is_lenient: is_set("lenient"),
            is_nullable: is_set("nullable"),
            schema: schema
                .transpose()
                .map_err(|problem| format!("its JSON Schema cannot be used: {problem}."))?,
        })
    }

    /// Rewrites each of `cells` that is a JSON array as a list. `check` rejects one that no list can hold.
    pub fn unwrap_arrays(&self, cast: &Cast, text: &mut Text, cells: &mut [Span]) {
        let (Cast::List { delimiter, .. }, true) = (cast, self.is_array) else { return };
        for cell in cells {
            if let Some(list) =
                parse_array(text.get(*cell)).and_then(|array| to_cell_text(&array, Some(delimiter)))
            {
                *cell = if list.is_empty() { Span::EMPTY } else { text.push(list.as_bytes()) };
            }
        }
    }

    pub fn check(
        &self,
        cast: &Cast,
        text: &Text,
        values: &[Span],
        column: usize,
        errors: &mut Vec<CellError>,
    ) {
        // The option `fields` may have changed the type.
        let code = match cast.scalar() {
            Cast::Number(_) if self.is_finite => &codes::NOT_A_NUMBER,
            Cast::Temporal(_) if self.is_zoned => &codes::NO_TIME_ZONE,
            _ if self.is_array => &codes::NOT_A_LIST,
            _ => return,
        };
        for (row, &value) in values.iter().enumerate().filter(|(_, value)| !value.is_missing()) {
            let value = text.get(value);
            let is_valid = match cast {
                Cast::Number(_) => value.last() <= Some(&b'9'),
                _ if std::ptr::eq(code, &codes::NOT_A_LIST) => parse_array(value).is_none(),
                Cast::List { .. } => !value.contains(&b'N'),
                _ => value.ends_with(b"Z") || has_offset(value),
            };
            if !is_valid {
                errors.push(CellError::new(row, column, code));
            }
        }
    }
}

fn parse_array(cell: &[u8]) -> Option<Value> {
    serde_json::from_slice(Some(trim(cell)).filter(|cell| cell.starts_with(b"["))?).ok()
}
