//! Translates the JSON Schema of an object into a Table Schema.
//!
//! No rule is dropped. A keyword becomes a constraint where one has the same meaning. Otherwise the whole subschema
//! goes into `jsonRules.schema` of the field or the table, which the engine checks with a JSON Schema validator.

mod field;
mod flatten;
mod pattern;
mod union;

use field::create_field;
use flatten::Flattener;
use serde_json::{Map, Value, json};

/// Keywords of the root that are copied to the Table Schema.
pub const TABLE_KEYWORDS: [&str; 7] =
    ["title", "description", "fieldsMatch", "missingValues", "primaryKey", "uniqueKeys", "foreignKeys"];

/// The error is a user-facing message.
pub fn translate_json_schema(root: &Value) -> Result<Value, String> {
    let mut flattener = Flattener::new(root);
    let mut shape = flattener.flatten(root)?;
    let mut properties = match shape.take("properties") {
        Some(Value::Object(properties)) if !properties.is_empty() => properties,
        _ if shape.get("type") == "array" => {
            return Err(
                "The schema describes an array. Give the schema of one row, which is an object.".into()
            );
        }
        _ => {
            return Err("The schema must be a Table Schema, such as { fields: [{ name: \"price\", type: \"number\" }] }, \
                 a JSON Schema with \"properties\", or an object schema of Zod, ArkType or Valibot."
                .into());
        }
    };
    let mut required_names = Map::new();
    for name in shape.take("required").iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str)
    {
        properties.entry(name).or_insert_with(|| json!({ "type": "string" }));
        required_names.insert(name.to_owned(), Value::Null);
    }
    let mut fields = Vec::new();
    for (name, property) in &properties {
        let (mut field, is_exact) =
            create_field(name, property, required_names.contains_key(name), &mut flattener)
                .map_err(|problem| format!("The property {} is wrong. {problem}", json!(name)))?;
        if !is_exact {
            field["jsonRules"]["schema"] = detach_subschema(root, property);
        }
        fields.push(field);
    }

    // A `jsonRules` property, even an empty one, marks a schema whose missing cells are absent properties.
    let mut table = json!({ "fields": fields, "fieldsMatch": "partial", "jsonRules": {} });
    match shape.take("additionalProperties") {
        None => {}
        Some(Value::Bool(false)) => table["fieldsMatch"] = "superset".into(),
        Some(additional) => {
            table["jsonRules"]["keepsExtraColumns"] = true.into();
            shape.is_exact &= additional == true || additional == json!({});
        }
    }
    shape.copy_keywords(&TABLE_KEYWORDS, &mut table);
    shape.take("type");
    if !shape.is_translated() {
        table["jsonRules"]["schema"] = root.clone();
    }
    Ok(table)
}

/// `subschema` as a document of its own, in which its references into `root` still resolve.
fn detach_subschema(root: &Value, subschema: &Value) -> Value {
    let mut document = json!({ "allOf": [subschema] });
    if rebase_references(&mut document) {
        let mut embedded = root.clone();
        rebase_references(&mut embedded);
        if let Some(keywords) = embedded.as_object_mut() {
            keywords.retain(|keyword, _| keyword != "$id" && keyword != "$schema");
        }
        document["definitions"] = json!({ "root": embedded });
    }
    if let Some(draft) = root.get("$schema") {
        document["$schema"] = draft.clone();
    }
    document
}

/// Makes JSON pointers start at `definitions.root`. Returns whether `schema` has any reference.
fn rebase_references(schema: &mut Value) -> bool {
    let mut has_reference = false;
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| has_reference |= rebase_references(item)),
        Value::Object(members) => {
            for (keyword, value) in members {
                match value {
                    Value::String(target) if keyword == "$ref" => {
                        if target == "#" || target.starts_with("#/") {
                            target.insert_str(1, "/definitions/root");
                        }
                        has_reference = true;
                    }
                    _ => has_reference |= rebase_references(value),
                }
            }
        }
        _ => {}
    }
    has_reference
}
