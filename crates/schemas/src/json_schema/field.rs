//! Translates the subschema of one property into a field.
//!
//! The adapters of schema libraries add what JSON Schema cannot say, as flags in the keyword `jsonRules`:
//!
//! | Flag | Meaning |
//! |---|---|
//! | `text` | A function receives the cell as text, before any keyword applies |
//! | `unchecked` | Only the validator applies the constraints |
//! | `lenient` | A cell that fails may still be accepted |
//! | `optional` | A blank cell may be accepted, even if the property is `required` |
//! | `conditional` | `default` and `transforms` may not apply |
//! | `local` | A `date-time` needs no offset |

use super::flatten::{Flattener, Shape};
use super::pattern::translate_pattern;
use serde_json::{Map, Value, json};

/// Annotations that are field properties of the same name.
#[rustfmt::skip]
pub const FIELD_KEYWORDS: [&str; 20] = [
    "title", "description", "example", "aliases", "categories", "missingValues", "transforms", "as", "timeZone", "region",
    "decimalChar", "groupChar", "bareNumber", "trueValues", "falseValues", "delimiter", "messages", "warnings", "derive",
    "output",
];
/// Keywords that are about the column, and so hold whatever type its cells are read as.
#[rustfmt::skip]
const COLUMN_KEYWORDS: [&str; 12] = [
    "title", "description", "example", "examples", "aliases", "missingValues", "region", "warnings", "derive", "output",
    "unique", "field",
];
/// Formats that JSON Schema defines and a field does not. Any other unknown format is an annotation.
#[rustfmt::skip]
const ASSERTED_FORMATS: [&str; 13] = [
    "duration", "hostname", "idn-hostname", "idn-email", "ipv4", "ipv6", "iri", "iri-reference", "uri-reference",
    "uri-template", "json-pointer", "relative-json-pointer", "regex",
];

/// Returns the field, and whether it enforces the whole of `property`.
pub fn create_field(
    name: &str,
    property: &Value,
    is_required: bool,
    flattener: &mut Flattener,
) -> Result<(Value, bool), String> {
    let mut shape = flattener.flatten(property)?;
    let flags = shape.take("jsonRules").unwrap_or_default();
    let has_flag = |name: &str| flags[name] == true;
    let accepts_anything = shape.is_translated();
    let has_conditional_transforms = has_flag("conditional") && shape.take("transforms").is_some();
    // No validator knows these formats, so only the engine can enforce them.
    let has_engine_format = matches!(shape.get("format").as_str(), Some("phone" | "country"));
    if has_flag("text") {
        shape.keywords.retain(|keyword, _| {
            COLUMN_KEYWORDS.contains(&keyword.as_str()) || keyword == "format" && has_engine_format
        });
        shape.is_exact = false;
    }
    let is_unchecked = has_flag("unchecked") || has_conditional_transforms;
    let is_temporal = matches!(shape.get("format").as_str(), Some("date" | "time" | "date-time"));
    if is_unchecked && !is_temporal && !has_engine_format {
        shape.is_exact &= shape.take("format").is_none();
    }

    let mut field = json!({ "name": name });
    let mut rules = Map::new();
    let field_type = take_type(&mut shape, &mut field, &mut rules, flattener)?;
    shape.copy_keywords(&FIELD_KEYWORDS, &mut field);
    if let Some(example) = shape.get("examples").get(0) {
        field["example"] = example.clone();
    }
    let default = shape.take("default").filter(|_| !has_flag("optional") && !has_flag("conditional"));
    let is_nullable = shape.allows_null || accepts_anything;
    let mut constraints = Map::new();
    let blank_rule = match default {
        Some(Value::Null) => Some("nullable"),
        Some(default) if default == "" => Some("empty"),
        Some(default) => {
            field["default"] = default;
            None
        }
        None if !is_required => None,
        None if is_nullable => Some("nullable"),
        None if shape.allows_empty => Some("empty"),
        None => {
            constraints.extend((!has_flag("optional")).then(|| ("required".to_owned(), true.into())));
            None
        }
    };
    constraints.extend(shape.take("unique").map(|is_unique| ("unique".to_owned(), is_unique)));
    if !is_unchecked {
        take_constraints(&mut shape, field_type, &mut constraints);
    }
    if !constraints.is_empty() {
        field["constraints"] = constraints.into();
    }
    let rule_names = [
        blank_rule,
        (field_type == "list").then_some("array"),
        (field_type == "number" || field["itemType"] == "number").then_some("finite"),
        (field_type == "datetime" && !has_flag("local") && field["as"] != "date").then_some("zoned"),
        (field_type == "datetime" && field["as"] == "date").then_some("utc"),
        (has_flag("lenient")
            && !has_engine_format
            && (field_type != "string" || field.get("format").is_some() || has_flag("optional")))
        .then_some("lenient"),
    ];
    rules.extend(rule_names.into_iter().flatten().map(|name| (name.to_owned(), true.into())));
    let is_exact = shape.is_translated() && !has_flag("lenient");
    if !rules.is_empty() {
        field["jsonRules"] = rules.into();
    }
    apply_overrides(&mut field, shape.get("field"));
    Ok((field, is_exact))
}

/// The annotation `field` has any properties of a field. They replace the translated ones, but add to `constraints`.
fn apply_overrides(field: &mut Value, overrides: &Value) {
    for (name, value) in overrides.as_object().into_iter().flatten().filter(|(name, _)| *name != "name") {
        match (&mut field[name], value) {
            (Value::Object(own), Value::Object(added)) => own.extend(added.clone()),
            (own, _) => *own = value.clone(),
        }
    }
}

/// Sets the `type`, `itemType` and `format` of `field`, and returns the first. `rules` is its `jsonRules`.
fn take_type(
    shape: &mut Shape,
    field: &mut Value,
    rules: &mut Map<String, Value>,
    flattener: &mut Flattener,
) -> Result<&'static str, String> {
    let (mut field_type, mut format) = take_scalar_type(shape);
    field["type"] = field_type.into();
    if field_type == "array" && shape.get("items").is_object() && shape.get("prefixItems").is_null() {
        let mut item = flattener.flatten(shape.get("items"))?;
        let (item_type, item_format) = take_scalar_type(&mut item);
        if !matches!(item_type, "array" | "object") {
            (field_type, format) = ("list", item_format.filter(|_| item.get("jsonRules").is_null()));
            field["type"] = field_type.into();
            field["itemType"] = item_type.into();
            item.copy_keywords(&["as"], field);
            if item_type == "string" && format.is_none() && item.get("enum").is_array() {
                rules.insert("itemEnum".to_owned(), item.get("enum").clone());
            }
            let has_rules =
                item.keywords.contains_key("jsonRules") || item.keywords.contains_key("transforms");
            if item.is_translated() && !has_rules && item_type != "datetime" {
                shape.take("items");
            }
        }
    }
    if let Some(format) = format {
        field["format"] = format.into();
    }
    Ok(field_type)
}

/// Returns the field's type and format.
fn take_scalar_type(shape: &mut Shape) -> (&'static str, Option<&'static str>) {
    let has_bound = shape.get_assertions().any(|keyword| keyword.ends_with("imum"));
    let type_name = shape.take("type");
    let format = shape.take("format");
    let format = format.as_ref().and_then(Value::as_str).unwrap_or_default();
    let field_type = match type_name.as_ref().and_then(Value::as_str) {
        None if has_bound => "number",
        None if shape.keywords.contains_key("properties") => "object",
        None | Some("string") => match format {
            "date" => "date",
            "time" => "time",
            "date-time" => "datetime",
            _ => {
                shape.is_exact &= !ASSERTED_FORMATS.contains(&format);
                return (
                    "string",
                    ["email", "uri", "uuid", "phone", "country"].into_iter().find(|it| *it == format),
                );
            }
        },
        Some(name) => {
            let known =
                ["integer", "number", "boolean", "array", "object"].into_iter().find(|it| *it == name);
            // The validator reports an unknown type.
            shape.is_exact &= known.is_some();
            known.unwrap_or("string")
        }
    };
    (field_type, None)
}

/// Moves the keywords that a constraint of `field_type` can express from `shape` to `constraints`.
fn take_constraints(shape: &mut Shape, field_type: &str, constraints: &mut Map<String, Value>) {
    let mut move_keyword = |keyword: &str, constraint: &str, translate: &dyn Fn(&Value) -> Option<Value>| {
        if let Some(value) = translate(shape.get(keyword)) {
            shape.take(keyword);
            constraints.insert(constraint.to_owned(), value);
        }
    };
    let copy_length = |value: &Value| value.is_u64().then(|| value.clone());
    match field_type {
        "integer" | "number" => {
            let copy_bound = |value: &Value| {
                (value.is_number() && (field_type == "number" || !value.is_f64())).then(|| value.clone())
            };
            for keyword in ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"] {
                move_keyword(keyword, keyword, &copy_bound);
            }
        }
        "string" => {
            move_keyword("minLength", "minLength", &copy_length);
            move_keyword("maxLength", "maxLength", &copy_length);
            move_keyword("pattern", "pattern", &|value| translate_pattern(value.as_str()?).map(Value::from));
        }
        // The keywords of ajv-formats, which the adapters also use for the bounds of a `Date`.
        "date" | "datetime" => {
            for (keyword, constraint) in [
                ("formatMinimum", "minimum"),
                ("formatMaximum", "maximum"),
                ("formatExclusiveMinimum", "exclusiveMinimum"),
                ("formatExclusiveMaximum", "exclusiveMaximum"),
            ] {
                move_keyword(keyword, constraint, &|value| value.is_string().then(|| value.clone()));
            }
        }
        "list" | "array" => {
            move_keyword("minItems", "minLength", &copy_length);
            move_keyword("maxItems", "maxLength", &copy_length);
        }
        _ => {}
    }
    if matches!(field_type, "string" | "integer" | "number" | "boolean" | "date") {
        move_keyword("enum", "enum", &|members| members.get(0).map(|_| members.clone()));
    }
    // In draft 4 and OpenAPI 3.0, a boolean makes the bound beside it exclusive.
    for (bound, exclusive) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
        if shape.get(exclusive).is_boolean()
            && shape.take(exclusive) == Some(true.into())
            && let Some(limit) = constraints.shift_remove(bound)
        {
            constraints.insert(exclusive.to_owned(), limit);
        }
    }
}
