//! The schema that a table's output meets.

use super::field::get_missing_values;
use super::literal::{FieldCasts, create_canonical_field};
use crate::core::error::Result;
use crate::schema::{Constraints, Field, FieldType, ForeignKey, Names, Schema};
use crate::values::cast::{Cast, ParseContext};
use crate::values::temporal;
use serde_json::Value;

pub fn create_output_schema(mut schema: Schema, parse_context: &ParseContext) -> Result<Schema> {
    let missing_values = schema.missing_values.take();
    for field in schema.fields.iter_mut().filter(|field| field.is_output()) {
        field.apply_derived_type();
        let is_key = schema.primary_key.as_ref().is_some_and(|key| key.as_slice().contains(&field.name));
        // The transforms of a library's schema are rules, which `validateRows` must apply too. They are idempotent.
        let transforms = field.transforms.clone().filter(|_| schema.source.contains_key("jsonRules"));
        *field = create_output_field(field, is_key, missing_values.as_deref(), parse_context)
            .map_err(|problem| field.create_error(&problem))?;
        field.transforms = transforms;
    }
    remove_unwritten_fields(&mut schema);
    Ok(schema)
}

/// Removes the fields that have `output: false`, and the keys that they are part of.
fn remove_unwritten_fields(schema: &mut Schema) {
    let removed: Vec<_> =
        schema.fields.extract_if(.., |field| !field.is_output()).map(|field| field.name).collect();
    let is_written = |names: &Names| !names.as_slice().iter().any(|name| removed.contains(name));
    schema.primary_key.take_if(|names| !is_written(names));
    schema.unique_keys.iter_mut().for_each(|keys| keys.retain(is_written));
    let (Some(keys), Some(Value::Array(sources))) =
        (&mut schema.foreign_keys, schema.source.get_mut("foreignKeys"))
    else {
        return;
    };
    for index in (0..keys.len()).rev() {
        let ForeignKey { fields, reference } = &keys[index];
        let is_local = reference.resource.as_deref().is_none_or(str::is_empty);
        if !is_written(fields) || is_local && !is_written(&reference.fields) {
            keys.remove(index);
            sources.remove(index);
        }
    }
}

/// `field` without the properties that describe only the input.
fn create_output_field(
    field: &Field,
    is_key: bool,
    schema_missing_values: Option<&[Value]>,
    parse_context: &ParseContext,
) -> Result<Field, String> {
    let casts = FieldCasts::new(field, None, parse_context)?;
    // A missing value is written as an empty cell. If no value can be missing, that cell is the empty string.
    let missing = get_missing_values(field, schema_missing_values)?;
    let is_never_missing = field.derive.is_none()
        && (missing.is_empty() || (is_key || field.is_required()) && !missing.contains(&""));
    let mut output = Field {
        format: create_canonical_field(field).format,
        decimal_char: (field.scalar_type() == FieldType::Number).then(|| ".".into()),
        missing_values: is_never_missing.then(Vec::new),
        group_char: None,
        bare_number: None,
        true_values: None,
        false_values: None,
        transforms: None,
        time_zone: None,
        aliases: None,
        derive: None,
        ..field.clone()
    };
    if matches!(casts.input.scalar(), Cast::Text | Cast::Phone { .. } | Cast::Country(_)) {
        return Ok(output);
    }
    for constraints in output.constraints.iter_mut().chain(&mut output.warnings) {
        canonicalize_literals(constraints, field, &casts)?;
    }
    // A default that is no literal is a category's label, which the output's field has too.
    if let Some(default @ Value::String(_)) = &mut output.default
        && let Ok(canonical) = casts.parse_literal("default", default)
    {
        *default = String::from_utf8_lossy(&canonical).into();
    }
    Ok(output)
}

#[inline(never)]
fn canonicalize_literals(
    constraints: &mut Constraints,
    field: &Field,
    casts: &FieldCasts,
) -> Result<(), String> {
    let properties = [
        ("enum", constraints.allowed.as_deref_mut().unwrap_or_default()),
        ("minimum", constraints.minimum.as_mut_slice()),
        ("maximum", constraints.maximum.as_mut_slice()),
        ("exclusiveMinimum", constraints.exclusive_minimum.as_mut_slice()),
        ("exclusiveMaximum", constraints.exclusive_maximum.as_mut_slice()),
    ];
    for (property, literals) in properties {
        for literal in literals.iter_mut().filter(|literal| literal.is_string()) {
            let mut canonical = casts.parse_literal(property, literal)?;
            // A time bound keeps its offset, which determines where the day starts.
            let offset = casts.get_time_offset(field, literal);
            if offset != 0 {
                canonical = temporal::to_local_time(&canonical, offset);
                canonical.extend(temporal::format_offset(offset).bytes());
            }
            *literal = String::from_utf8_lossy(&canonical).into();
        }
    }
    Ok(())
}
