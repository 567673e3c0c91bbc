//! Finds one shape that accepts what any of several alternatives does.

use super::TABLE_KEYWORDS;
use super::field::FIELD_KEYWORDS;
use super::flatten::Shape;
use serde_json::{Map, Value, json};

pub fn merge_alternatives(mut shapes: Vec<Shape>) -> Shape {
    let allows_null = shapes.iter().any(|shape| shape.allows_null);
    let allows_empty = shapes.iter().any(|shape| shape.allows_empty);
    shapes.retain(|shape| !shape.is_blank());
    let merged = match shapes.len() {
        0 => Shape::new(Map::from_iter([("enum".to_owned(), json!([]))])),
        1 => shapes.remove(0),
        _ if shapes.iter().all(|shape| shape.get("properties").is_object()) => merge_objects(&shapes),
        _ => merge_values(&shapes),
    };
    Shape { allows_null, allows_empty, ..merged }
}

/// The fields of a union of rows are those of all its members.
fn merge_objects(shapes: &[Shape]) -> Shape {
    let mut properties = Map::new();
    for (name, property) in shapes.iter().filter_map(|shape| shape.get("properties").as_object()).flatten() {
        // A default or a transform holds for only one of the members.
        let merged =
            properties.entry(name).or_insert(json!({ "anyOf": [], "jsonRules": { "conditional": true } }));
        if let Some(members) = merged["anyOf"].as_array_mut().filter(|members| !members.contains(property)) {
            members.push(property.clone());
        }
    }
    let is_required = |name: &&String| {
        shapes.iter().all(|shape| {
            shape.get("required").as_array().is_some_and(|names| names.iter().any(|it| it == *name))
        })
    };
    let mut merged = Shape { is_exact: false, ..Shape::new(Map::new()) };
    merged.set("type", "object");
    merged.set("required", Value::from_iter(properties.keys().filter(is_required).cloned()));
    merged.set("properties", properties);
    copy_common_keywords(shapes, &["additionalProperties"], &mut merged);
    copy_common_keywords(shapes, &TABLE_KEYWORDS, &mut merged);
    merged
}

fn merge_values(shapes: &[Shape]) -> Shape {
    let mut merged = Shape::new(Map::new());
    let is_enum =
        |shape: &Shape| shape.get("enum").is_array() && shape.get("jsonRules").get("unchecked").is_none();
    // Text is lossless, so a cell stays text if an alternative takes any.
    let takes_text =
        |shape: &&Shape| shape.get("type").as_str().is_none_or(|name| name == "string") && !is_enum(shape);
    let main = (shapes.iter().find(takes_text))
        .or_else(|| shapes.iter().find(|shape| shape.get("type") == "number"))
        .or_else(|| shapes.iter().find(|shape| shape.get("type") != "string"))
        .unwrap_or(&shapes[0]);
    let main_type = main.get("type").as_str().unwrap_or("string");
    let has_main_type = |shape: &Shape| {
        shape.get("type") == main_type || shape.get("type") == "integer" && main_type == "number"
    };
    merged.set("type", main_type);
    copy_common_keywords(shapes, &["format", "unique", "field"], &mut merged);
    copy_common_keywords(shapes, &FIELD_KEYWORDS, &mut merged);
    let is_plain_enum = |shape: &Shape| {
        is_enum(shape)
            && shape.is_exact
            && shape.get_assertions().count() == 2
            && shape.get("transforms").is_null()
    };
    if !shapes.iter().all(|shape| has_main_type(shape) && is_plain_enum(shape)) {
        merged.is_exact = false;
        merged.set("jsonRules", json!({ "lenient": true }));
        return merged;
    }
    let (mut members, mut categories) = (Vec::new(), Vec::new());
    for shape in shapes {
        let own = shape.get("enum").as_array().map_or(&[][..], Vec::as_slice);
        members.extend_from_slice(own);
        categories.extend(own.iter().map(|value| match shape.get("title") {
            label @ Value::String(_) if own.len() == 1 => json!({ "value": value, "label": label }),
            _ => json!({ "value": value }),
        }));
    }
    merged.set("enum", members);
    if merged.get("title").is_null() && categories.iter().any(|category| category.get("label").is_some()) {
        merged.set("categories", categories);
    }
    merged
}

fn copy_common_keywords(shapes: &[Shape], keywords: &[&str], merged: &mut Shape) {
    for keyword in keywords {
        let value = shapes[0].get(keyword);
        if !value.is_null() && shapes.iter().all(|shape| shape.get(keyword) == value) {
            merged.set(keyword, value.clone());
        }
    }
}
