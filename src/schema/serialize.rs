//! Serializes a schema for the report, with the unknown properties and the property order of its source.

use super::{ArrayItem, Constraints, Derive, Field, Schema};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

impl Schema {
    pub fn to_json(&self) -> Value {
        let mut properties = serialize_properties(self);
        properties["fields"] = self.fields.iter().map(Field::to_json).collect();
        // These are never modified, and their source may have unknown properties or another notation.
        properties.shift_remove("foreignKeys");
        properties.shift_remove("fieldsMatch");
        merge_into_source(&self.source, properties)
    }
}

impl Field {
    fn to_json(&self) -> Value {
        let mut properties = serialize_properties(self);
        properties["constraints"] = self.constraints.as_ref().map(Constraints::to_json).into();
        properties["derive"] = self.derive.as_ref().and(self.source.get("derive")).cloned().into();
        properties["warnings"] = self.warnings.as_ref().map(Constraints::to_json).into();
        merge_into_source(&self.source, properties)
    }
}

impl From<ArrayItem> for Map<String, Value> {
    fn from(item: ArrayItem) -> Self {
        item.0.source
    }
}

impl Constraints {
    fn to_json(&self) -> Value {
        merge_into_source(&self.source, serialize_properties(self))
    }
}

/// A placeholder that keeps the property's position, until `Schema::to_json` replaces it.
pub(super) fn serialize_fields<S: Serializer>(_: &[Field], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_none()
}

/// For a property that is never modified, and that `to_json` therefore copies from the source.
pub(super) fn serialize_presence<S: Serializer>(
    value: &Option<Derive>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().map(|_| true).serialize(serializer)
}

/// Every known property of `descriptor`, with `null` for those that are not set.
pub(super) fn serialize_properties(descriptor: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(descriptor) {
        Ok(Value::Object(properties)) => properties,
        _ => unreachable!("a descriptor is a struct of JSON values"),
    }
}

fn merge_into_source(source: &Map<String, Value>, properties: Map<String, Value>) -> Value {
    let mut merged = source.clone();
    for (name, value) in properties {
        if !value.is_null() {
            merged.insert(name, value);
        } else if merged.get(&name).is_some_and(|given| !given.is_null()) {
            merged.shift_remove(&name);
        }
    }
    merged.into()
}
