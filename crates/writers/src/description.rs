//! The parts of a table's schema and settings that writers need. The engine has validated them.

use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub schema: Schema,
    /// The call's options, as in `report.settings`.
    #[serde(default)]
    pub settings: Value,
    #[serde(default)]
    pub has_several_files: bool,
    /// The frames of a survey pass precede those of the output.
    #[serde(default)]
    pub has_survey: bool,
    /// For rejected rows: the translated headers of the columns file, line and reason.
    pub annotations: Option<[String; 3]>,
    /// For rejected rows: the translation of the reason that is added for a cell that is too long.
    pub long_cell_reason: Option<String>,
    /// For a template: `schema` with its bounds and `enum` members in canonical form.
    #[serde(default)]
    pub output_schema: Schema,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    pub fields: Vec<Field>,
    #[serde(default)]
    pub primary_key: Value,
    pub missing_values: Option<Vec<Value>>,
}

impl Schema {
    pub fn index_fields(&self) -> HashMap<&str, &Field> {
        self.fields.iter().map(|field| (field.name.as_str(), field)).collect()
    }

    pub fn is_required(&self, field: &Field) -> bool {
        let needs_value =
            field.constraints["required"] == true || contains_name(&self.primary_key, &field.name);
        needs_value && field.default.is_null()
    }
}

/// `names` is one name or a list of them.
fn contains_name(names: &Value, name: &str) -> bool {
    names == name || names.as_array().is_some_and(|names| names.iter().any(|entry| entry == name))
}

#[derive(Default, Clone, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Field {
    pub name: String,
    #[serde(rename = "type")]
    pub field_type: Option<String>,
    pub item_type: Option<String>,
    pub delimiter: Option<String>,
    pub format: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub example: Value,
    pub constraints: Value,
    pub categories: Option<Vec<Value>>,
    pub missing_values: Option<Vec<Value>>,
    pub decimal_char: Option<String>,
    pub group_char: Option<String>,
    pub true_values: Option<Vec<String>>,
    pub false_values: Option<Vec<String>>,
    pub time_zone: Option<String>,
    #[serde(rename = "as")]
    pub read_as: Option<String>,
    pub derive: Value,
    pub default: Value,
}

/// The types that the file formats distinguish. Every other type of a schema is written as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    Text,
    Integer,
    Number,
    Boolean,
    Date,
    Time,
    Datetime,
}

impl Field {
    /// The name of the type of the value or, in a list, of its items.
    pub fn get_scalar_type_name(&self) -> &str {
        let name = if self.get_list_delimiter().is_some() { &self.item_type } else { &self.field_type };
        name.as_deref().unwrap_or("string")
    }

    pub fn get_scalar_type(&self) -> ValueType {
        match self.get_scalar_type_name() {
            "integer" | "year" => ValueType::Integer,
            "number" => ValueType::Number,
            "boolean" => ValueType::Boolean,
            "date" => ValueType::Date,
            "time" => ValueType::Time,
            "datetime" => ValueType::Datetime,
            _ => ValueType::Text,
        }
    }

    /// The type of the whole cell, in a format without lists.
    pub fn get_cell_type(&self) -> ValueType {
        if self.get_list_delimiter().is_some() { ValueType::Text } else { self.get_scalar_type() }
    }

    pub fn get_list_delimiter(&self) -> Option<&str> {
        (self.field_type.as_deref() == Some("list")).then(|| self.delimiter.as_deref().unwrap_or(","))
    }

    pub fn is_derived(&self) -> bool {
        !self.derive.is_null()
    }

    pub fn has_operand(&self, name: &str) -> bool {
        ["add", "subtract", "coalesce", "join", "split"]
            .iter()
            .any(|operator| contains_name(&self.derive[operator], name))
    }

    /// `format`, if it is a `strptime` pattern.
    pub fn get_date_pattern(&self) -> Option<&str> {
        self.format.as_deref().filter(|format| format.contains('%'))
    }
}

/// The text of a value in a schema, which may also have the form `{ value, label }`.
pub fn format_entry(entry: &Value) -> String {
    let value = entry.get("value").unwrap_or(entry);
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
