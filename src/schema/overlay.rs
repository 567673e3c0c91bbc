//! Applies the options `fields`, `arraySeparator`, `datePatterns` and `keys` to a schema.

use super::{Constraints, Field, Names, Schema};
use crate::core::error::{Error, Result};
use crate::core::report::quote_text;
use crate::core::suggest;
use crate::values::{FieldType, ReadAs, temporal};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};

pub struct Overlay {
    /// Partial fields, by name.
    pub fields: IndexMap<String, Field>,
    pub array_separator: Option<String>,
    /// By field name.
    pub date_patterns: IndexMap<String, Vec<DatePattern>>,
    pub keys: Vec<String>,
    /// Whether a partial field without a `type` takes the one that its other properties imply.
    pub implies_types: bool,
}

pub struct DatePattern {
    /// In Java's syntax.
    pub source: String,
    /// A pattern for only one of the files sets the field's type, but not its `format`.
    pub is_for_all_files: bool,
}

impl Overlay {
    /// Unless `is_complete`, later files may add columns, so a name that `schema` lacks is no error.
    pub fn apply(&self, mut schema: Schema, is_complete: bool) -> Result<Schema> {
        // A partial field with `derive` needs no column, so it may add a field.
        for (name, _) in self.fields.iter().filter(|(_, partial)| is_complete && partial.derive.is_some()) {
            if !schema.fields.iter().any(|field| field.name == *name) {
                schema.fields.push(Field::new(name));
            }
        }
        let mut name_counts = HashMap::new();
        for field in &mut schema.fields {
            // Table Schema v1 allows duplicate names. They get the same suffixes as duplicate columns.
            let count = *name_counts.entry(field.name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 {
                field.name = format!("{}_{count}", field.name);
            }
            self.apply_to_field(field)?;
        }
        if !is_complete {
            return Ok(schema);
        }
        let names: Vec<_> = schema.fields.iter().map(|field| &field.name).collect();
        let references = (self.fields.keys().map(|name| ("fields", name)))
            .chain(self.date_patterns.keys().map(|name| ("datePatterns", name)))
            .chain(self.keys.iter().map(|name| ("keys", name)));
        for (option, name) in references.filter(|(_, name)| !name_counts.contains_key(*name)) {
            suggest::find_column_index(option, name, &names)?;
        }
        if !self.keys.is_empty() {
            add_key(&mut schema, &self.keys);
        }
        Ok(schema)
    }

    fn apply_to_field(&self, field: &mut Field) -> Result<()> {
        if let Some(partial) = self.fields.get(&field.name) {
            merge_field(field, partial.clone());
            if self.implies_types && field.field_type.is_none() {
                field.field_type = get_implied_type(field);
            }
        }
        field.apply_derived_type();
        if field.field_type == Some(FieldType::List) && field.delimiter.is_none() {
            field.delimiter = self.array_separator.clone();
        }
        for pattern in self.date_patterns.get(&field.name).into_iter().flatten() {
            apply_date_pattern(field, pattern).map_err(|problem| {
                Error::option("datePatterns", format!("is wrong for {}: {problem}", quote_text(&field.name)))
            })?;
        }
        // A library's `Date` is an instant, so its text needs an offset too. Only now is the type final.
        let is_instant = field.source.get("jsonRules").is_some_and(|rules| rules.get("utc").is_some());
        if is_instant && field.field_type == Some(FieldType::Datetime) {
            field.time_zone.get_or_insert_with(|| "UTC".into());
        }
        Ok(())
    }
}

/// Makes `names` the primary key. If the schema has another, they become required and unique together instead.
fn add_key(schema: &mut Schema, names: &[String]) {
    let is_same = |key: &Names| HashSet::<&String>::from_iter(key.as_slice()) == HashSet::from_iter(names);
    let key = Names::Several(names.to_vec());
    if schema.primary_key.as_ref().is_none_or(|primary| primary.as_slice().is_empty() || is_same(primary)) {
        schema.primary_key = Some(key);
        return;
    }
    for field in schema.fields.iter_mut().filter(|field| names.contains(&field.name)) {
        field.constraints.get_or_insert_default().required = Some(true);
    }
    let is_unique = |field: &Field| {
        names == [field.name.as_str()] && field.constraints.as_ref().is_some_and(|it| it.unique == Some(true))
    };
    if !schema.unique_keys.iter().flatten().any(is_same) && !schema.fields.iter().any(is_unique) {
        schema.unique_keys.get_or_insert_default().push(key);
    }
}

/// Copies each property that `$partial` has, even as `null`, to `$target`. The destructuring is exhaustive, so a
/// member that is added to the struct must be listed.
macro_rules! merge_properties {
    ($target:ident, $partial:ident: $type:ident { $($ignored:ident),* } $($member:ident = $property:literal),*) => {
        let $type { source, $($ignored: _,)* $($member),* } = $partial;
        $(if source.contains_key($property) {
            $target.$member = $member;
        })*
        $target.source.extend(source);
    };
}

/// Makes `partial` the result of merging it into `base`, if both are given.
fn merge_constraints(base: &Option<Constraints>, partial: &mut Option<Constraints>) {
    if let (Some(mut merged), Some(added)) = (base.clone(), partial.clone()) {
        merge_properties!(merged, added: Constraints {}
            required = "required", unique = "unique", allowed = "enum", min_length = "minLength",
            max_length = "maxLength", minimum = "minimum", maximum = "maximum", exclusive_minimum = "exclusiveMinimum",
            exclusive_maximum = "exclusiveMaximum", pattern = "pattern", json_schema = "jsonSchema"
        );
        *partial = Some(merged);
    }
}

fn merge_field(field: &mut Field, mut partial: Field) {
    merge_constraints(&field.constraints, &mut partial.constraints);
    merge_constraints(&field.warnings, &mut partial.warnings);
    if let (Some(base), Some(messages)) = (&field.messages, &mut partial.messages) {
        for (key, message) in base {
            messages.entry(key.clone()).or_insert_with(|| message.clone());
        }
    }
    merge_properties!(field, partial: Field { name }
        field_type = "type", format = "format", title = "title", description = "description", example = "example",
        rdf_type = "rdfType", constraints = "constraints", missing_values = "missingValues", categories = "categories",
        categories_ordered = "categoriesOrdered", decimal_char = "decimalChar", group_char = "groupChar",
        bare_number = "bareNumber", true_values = "trueValues", false_values = "falseValues", delimiter = "delimiter",
        item_type = "itemType", array_item = "arrayItem",
        aliases = "aliases", transforms = "transforms", time_zone = "timeZone",
        region = "region", read_as = "as",
        default = "default", derive = "derive", output = "output", warnings = "warnings", messages = "messages"
    );
}

/// The only type to which the properties of `field` apply.
fn get_implied_type(field: &Field) -> Option<FieldType> {
    let has_directive = |directives: [&str; 4]| {
        field
            .format
            .as_ref()
            .is_some_and(|format| directives.iter().any(|directive| format.contains(directive)))
    };
    let has_text_constraint = field.constraints.as_ref().is_some_and(|constraints| {
        constraints.pattern.is_some() || constraints.min_length.or(constraints.max_length).is_some()
    });
    Some(match (has_directive(["%Y", "%y", "%F", "%D"]), has_directive(["%H", "%I", "%T", "%R"])) {
        _ if field.item_type.is_some() || field.delimiter.is_some() => FieldType::List,
        _ if field.array_item.is_some() => FieldType::Array,
        _ if field.time_zone.is_some() => FieldType::Datetime,
        (true, true) => FieldType::Datetime,
        (true, false) => FieldType::Date,
        (false, true) => FieldType::Time,
        _ if field.decimal_char.is_some() || field.group_char.is_some() || field.bare_number.is_some() => {
            FieldType::Number
        }
        _ if field.true_values.is_some() || field.false_values.is_some() => FieldType::Boolean,
        _ if field.format.is_some() || has_text_constraint => FieldType::String,
        _ if field.read_as == Some(ReadAs::Bigint) => FieldType::Integer,
        _ => return None,
    })
}

fn apply_date_pattern(field: &mut Field, pattern: &DatePattern) -> Result<(), String> {
    let pattern_type = temporal::get_java_pattern_type(&pattern.source)?;
    let scalar_type =
        if field.field_type == Some(FieldType::List) { &mut field.item_type } else { &mut field.field_type };
    match scalar_type {
        None | Some(FieldType::Any | FieldType::String) => *scalar_type = Some(pattern_type),
        Some(FieldType::Date | FieldType::Time | FieldType::Datetime) => {}
        Some(other) => return Err(format!("the field's type is {}.", serde_json::json!(other))),
    }
    if pattern.is_for_all_files {
        field.format = temporal::convert_java_to_strptime(&pattern.source);
    }
    Ok(())
}
