//! Parses a schema from JSON, with errors that name the field and the likely fix.

use super::{ArrayItem, Field, FieldsMatch, Schema};
use crate::core::deserialize::{DeserializeError, deserialize};
use crate::core::error::{Error, Result};
use crate::core::report::quote_text;
use serde::de::{Deserialize, Deserializer, Error as _, IntoDeserializer};
use serde_json::{Map, Value};

impl Schema {
    pub fn from_json(json: &Value, max_depth: usize) -> Result<Self> {
        check_depth(json, max_depth)?;
        let (Some(object), Some(fields @ [_, ..])) =
            (json.as_object(), json["fields"].as_array().map(Vec::as_slice))
        else {
            return Err(Error::schema(
                "The schema must be a Table Schema: an object with a list of fields, such as \
                 { fields: [{ name: \"price\", type: \"number\" }] }.",
            ));
        };
        let parse_field = |(index, json): (usize, &Value)| {
            Field::from_json(json).map_err(|error| {
                let name = json["name"].as_str().map_or_else(|| format!("number {}", index + 1), quote_text);
                create_error(&format!("field {name}"), &error)
            })
        };
        let fields = fields.iter().enumerate().map(parse_field).collect::<Result<Vec<_>>>()?;
        let copy_property = |(name, value): (&String, &Value)| {
            (name.clone(), if name == "fields" { Value::Array(Vec::new()) } else { value.clone() })
        };
        let source: Map<_, _> = object.iter().map(copy_property).collect();
        let schema: Self =
            deserialize(&source.clone().into()).map_err(|error| create_error("schema", &error))?;
        Ok(Self { fields, source, ..schema })
    }
}

impl Field {
    fn from_json(json: &Value) -> Result<Self, DeserializeError> {
        let mut field: Self = deserialize(json)?;
        field.source = json.as_object().cloned().unwrap_or_default();
        for (property, constraints) in
            [("constraints", &mut field.constraints), ("warnings", &mut field.warnings)]
        {
            if let Some(constraints) = constraints {
                constraints.source = json[property].as_object().cloned().unwrap_or_default();
            }
        }
        Ok(field)
    }

    /// Parses the entry `name` of the option `fields`.
    pub fn from_partial_json(name: &str, json: &Value, max_depth: usize) -> Result<Self> {
        // In a schema, a field is nested in two levels.
        check_depth(json, max_depth.saturating_sub(2))?;
        let mut object = json.as_object().cloned().ok_or_else(|| {
            Error::option(
                "fields",
                format!("needs an object for {}, such as {{ type: \"date\" }}.", quote_text(name)),
            )
        })?;
        if object.shift_insert(0, "name".into(), name.into()).is_some_and(|given| given != name) {
            return Err(Error::option("fields", "cannot rename a column. Use \"columns\"."));
        }
        let field = Self::from_json(&object.into())
            .map_err(|error| create_error(&format!("field {}", quote_text(name)), &error))?;
        // The option is not bound by the standard, which requires that unknown properties be accepted.
        match field.find_ignored_properties().first() {
            Some(ignored) => Err(field.create_error(&format!(
                "\"{}\" has no effect. Did you mean \"{}\"?",
                ignored.name, ignored.suggestion
            ))),
            None => Ok(field),
        }
    }

    pub fn create_error(&self, problem: &str) -> Error {
        Error::schema(format!("The field {} is wrong: {problem}", quote_text(&self.name)))
    }
}

fn check_depth(json: &Value, max_depth: usize) -> Result<()> {
    if get_depth(json) > max_depth {
        return Err(Error::limit("The schema is nested too deeply. Flatten it, or raise limits.depth.")
            .with_limit("depth", max_depth));
    }
    Ok(())
}

fn get_depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(get_depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(get_depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn create_error(subject: &str, error: &DeserializeError) -> Error {
    Error::schema(match &error.property {
        Some(property) => format!("The {subject} has a wrong \"{property}\"{}", error.format_suffix()),
        None => format!("The {subject} is wrong{}", error.format_suffix()),
    })
}

impl TryFrom<Map<String, Value>> for ArrayItem {
    type Error = String;

    fn try_from(source: Map<String, Value>) -> Result<Self, String> {
        let mut named = source.clone();
        named.entry("name").or_insert("".into());
        let field = Field::from_json(&named.into()).map_err(|error| {
            let message = format!(
                "{}{}",
                quote_text(error.property.as_deref().unwrap_or_default()),
                error.format_suffix()
            );
            message.trim_end_matches('.').to_owned()
        })?;
        Ok(Self(Box::new(Field { source, ..field })))
    }
}

/// Also accepts an array of one value: the standard's text says string, but its JSON Schema profile says array.
pub(super) fn deserialize_fields_match<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<FieldsMatch>, D::Error> {
    let json = Value::deserialize(deserializer)?;
    match if let Some([item]) = json.as_array().map(Vec::as_slice) { item } else { &json } {
        Value::Null => Ok(None),
        Value::String(name) => FieldsMatch::deserialize(name.as_str().into_deserializer()).map(Some),
        _ => Err(D::Error::custom("expected one value, such as \"subset\"")),
    }
}
