//! The typed form of a schema's JSON.

use super::Derive;
use crate::values::transforms::Transform;
use crate::values::{FieldType, ReadAs, TypeSpec};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

/// A Frictionless Table Schema v2.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Schema {
    #[serde(rename = "$schema")]
    #[tsify(optional)]
    pub profile: Option<String>,
    #[serde(serialize_with = "super::serialize::serialize_fields")]
    #[tsify(type = "readonly Field[]")]
    pub fields: Vec<Field>,
    /// How the file's columns must relate to the fields.
    #[serde(default, deserialize_with = "super::parse::deserialize_fields_match")]
    #[tsify(optional, type = "FieldsMatch | readonly [FieldsMatch]")]
    pub fields_match: Option<FieldsMatch>,
    /// Cell texts that mean "no value". `[""]` by default.
    #[tsify(optional, type = "readonly (string | { value: string; label?: string })[]")]
    pub missing_values: Option<Vec<Value>>,
    #[tsify(optional)]
    pub primary_key: Option<Names>,
    #[tsify(optional, type = "readonly Names[]")]
    pub unique_keys: Option<Vec<Names>>,
    #[tsify(optional, type = "readonly ForeignKey[]")]
    pub foreign_keys: Option<Vec<ForeignKey>>,
    /// The object as it was given. `to_json` takes unknown properties and the property order from it.
    #[serde(skip)]
    pub source: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FieldsMatch {
    /// The same columns, in the same order.
    Exact,
    /// The same columns, in any order.
    Equal,
    /// The file has every field, and may have more columns.
    Subset,
    /// The file has only fields, and may lack some.
    Superset,
    /// The file has at least one field.
    Partial,
}

/// One field's name, or several.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "expected a name or a list of names")]
pub enum Names {
    One(String),
    Several(#[tsify(type = "readonly string[]")] Vec<String>),
}

impl Names {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct ForeignKey {
    pub fields: Names,
    pub reference: Reference,
}

#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Reference {
    /// A key of the option `references`. For this same table, leave it out.
    #[tsify(optional)]
    pub resource: Option<String>,
    pub fields: Names,
}

/// One column of a schema.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub name: String,
    /// A field with no type is text.
    #[serde(rename = "type")]
    #[tsify(optional)]
    pub field_type: Option<FieldType>,
    #[tsify(optional)]
    pub format: Option<String>,
    /// A human-readable name, which a column's header may also match.
    #[tsify(optional)]
    pub title: Option<String>,
    #[tsify(optional)]
    pub description: Option<String>,
    #[tsify(optional, type = "unknown")]
    pub example: Option<Value>,
    #[tsify(optional)]
    pub rdf_type: Option<String>,
    #[tsify(optional)]
    pub constraints: Option<Constraints>,
    /// Replaces the schema's `missingValues` for this field.
    #[tsify(optional, type = "readonly (string | { value: string; label?: string })[]")]
    pub missing_values: Option<Vec<Value>>,
    #[tsify(
        optional,
        type = "readonly (string | number | { value: string | number; label?: string; aliases?: readonly string[] })[]"
    )]
    pub categories: Option<Vec<Value>>,
    #[tsify(optional)]
    pub categories_ordered: Option<bool>,
    #[tsify(optional)]
    pub decimal_char: Option<String>,
    #[tsify(optional)]
    pub group_char: Option<String>,
    /// `false`: text around the number, such as `%` or `EUR`, is dropped.
    #[tsify(optional)]
    pub bare_number: Option<bool>,
    #[tsify(optional, type = "readonly string[]")]
    pub true_values: Option<Vec<String>>,
    #[tsify(optional, type = "readonly string[]")]
    pub false_values: Option<Vec<String>>,
    /// What separates the items of a `list`.
    #[tsify(optional)]
    pub delimiter: Option<String>,
    #[tsify(
        optional,
        type = "\"string\" | \"integer\" | \"number\" | \"boolean\" | \"date\" | \"time\" | \"datetime\""
    )]
    pub item_type: Option<FieldType>,
    /// The field that each item of an `array` must satisfy.
    #[tsify(optional, type = "Partial<Field>")]
    pub array_item: Option<ArrayItem>,
    /// Other header names that match this field.
    #[tsify(optional, type = "readonly string[]")]
    pub aliases: Option<Vec<String>>,
    /// Applied in order, before anything else.
    #[tsify(optional, type = "readonly Transform[]")]
    pub transforms: Option<Vec<Transform>>,
    /// The IANA zone of date-times that carry no offset.
    #[tsify(optional)]
    pub time_zone: Option<String>,
    /// The country of phone numbers that carry no country code.
    #[tsify(optional)]
    pub region: Option<String>,
    /// The JavaScript type that `read` gives.
    #[serde(rename = "as")]
    #[tsify(optional)]
    pub read_as: Option<ReadAs>,
    /// The value of a missing cell, and of every row if the file lacks the column.
    #[tsify(optional, type = "unknown")]
    pub default: Option<Value>,
    /// Computes the field from others. It then has no column in the file.
    #[serde(serialize_with = "super::serialize::serialize_presence")]
    #[tsify(optional)]
    pub derive: Option<Derive>,
    /// `false`: the field is read and checked, but not written.
    #[tsify(optional)]
    pub output: Option<bool>,
    /// Constraints that raise a warning and reject nothing.
    #[tsify(optional)]
    pub warnings: Option<Constraints>,
    /// Sentences in place of the engine's, by constraint. `type` is for a cell that is not of the field's type or format.
    #[tsify(optional, type = "{ readonly [Name in keyof Constraints | \"type\"]?: string }")]
    pub messages: Option<IndexMap<String, String>>,
    /// The object as it was given. `to_json` takes unknown properties and the property order from it.
    #[serde(skip)]
    pub source: Map<String, Value>,
}

/// A field whose `name` is optional.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>", into = "Map<String, Value>")]
pub struct ArrayItem(pub Box<Field>);

impl Field {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// `arrayItem`, if the type is `array`. As in frictionless, other types ignore it.
    pub fn get_array_item(&self) -> Option<&Self> {
        self.array_item.as_ref().filter(|_| self.field_type == Some(FieldType::Array)).map(|item| &*item.0)
    }

    pub fn is_required(&self) -> bool {
        self.constraints.as_ref().is_some_and(|constraints| constraints.required == Some(true))
    }

    pub fn is_output(&self) -> bool {
        self.output != Some(false)
    }

    /// Gives a sum without a `type` the type `number`.
    pub fn apply_derived_type(&mut self) {
        if self.derive.as_ref().is_some_and(Derive::is_sum) {
            self.field_type.get_or_insert(FieldType::Number);
        }
    }

    pub fn as_type_spec(&self) -> TypeSpec<'_> {
        TypeSpec {
            scalar_type: self.scalar_type(),
            list_delimiter: (self.field_type == Some(FieldType::List)).then(|| self.list_delimiter()),
            format: self.format.as_deref(),
            decimal_char: self.decimal_char.as_deref(),
            group_char: self.group_char.as_deref(),
            bare_number: self.bare_number,
            true_values: self.true_values.as_deref(),
            false_values: self.false_values.as_deref(),
            time_zone: self.time_zone.as_deref(),
            region: self.region.as_deref(),
            read_as: self.read_as,
        }
    }

    /// The type of the value or, in a list, of its items.
    pub fn scalar_type(&self) -> FieldType {
        match self.field_type {
            Some(FieldType::List) => self.item_type,
            other => other,
        }
        .unwrap_or_default()
    }

    pub fn list_delimiter(&self) -> &str {
        self.delimiter.as_deref().unwrap_or(",")
    }
}

/// Rules on a field's values. A bound or an `enum` member is written as the field's cells are.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Constraints {
    pub required: Option<bool>,
    pub unique: Option<bool>,
    #[serde(rename = "enum")]
    #[tsify(type = "readonly unknown[]")]
    pub allowed: Option<Vec<Value>>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    #[tsify(type = "string | number")]
    pub minimum: Option<Value>,
    #[tsify(type = "string | number")]
    pub maximum: Option<Value>,
    #[tsify(type = "string | number")]
    pub exclusive_minimum: Option<Value>,
    #[tsify(type = "string | number")]
    pub exclusive_maximum: Option<Value>,
    /// An XML Schema regular expression that the whole value must match.
    pub pattern: Option<String>,
    #[tsify(type = "object | boolean")]
    pub json_schema: Option<Value>,
    /// The object as it was given. `to_json` takes unknown properties and the property order from it.
    #[serde(skip)]
    pub source: Map<String, Value>,
}
