//! Resolves `$ref`, `allOf`, `anyOf` and `oneOf` into one set of keywords.

use super::union::merge_alternatives;
use serde_json::{Map, Value, json};
use std::collections::HashSet;

/// The keywords that can reject a value. Any other is an annotation.
#[rustfmt::skip]
const ASSERTIONS: [&str; 37] = [
    "type", "enum", "const", "not", "if", "then", "else", "$dynamicRef", "$recursiveRef",
    "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
    "minLength", "maxLength", "pattern", "format",
    "items", "prefixItems", "additionalItems", "unevaluatedItems", "minItems", "maxItems", "uniqueItems", "contains",
    "properties", "required", "additionalProperties", "unevaluatedProperties", "patternProperties", "propertyNames",
    "minProperties", "maxProperties", "dependencies", "dependentRequired", "dependentSchemas",
];
/// References can make the expanded schema exponentially large.
const MAX_SUBSCHEMAS: usize = 200_000;
const MAX_DEPTH: usize = 64;

/// A subschema without applicators. It accepts every value that the subschema does.
#[derive(Clone)]
pub struct Shape {
    pub keywords: Map<String, Value>,
    /// Whether it also rejects every value that the subschema does.
    pub is_exact: bool,
    /// `null` and `""` are taken out of `type` and `enum`, because a blank cell stands for them.
    pub allows_null: bool,
    pub allows_empty: bool,
}

impl Shape {
    pub fn new(keywords: Map<String, Value>) -> Self {
        Self { keywords, is_exact: true, allows_null: false, allows_empty: false }
    }

    pub fn get(&self, keyword: &str) -> &Value {
        self.keywords.get(keyword).unwrap_or(&Value::Null)
    }

    pub fn set(&mut self, keyword: &str, value: impl Into<Value>) {
        self.keywords.insert(keyword.to_owned(), value.into());
    }

    /// Removes a keyword, which the caller then translates.
    pub fn take(&mut self, keyword: &str) -> Option<Value> {
        self.keywords.shift_remove(keyword)
    }

    pub fn copy_keywords(&self, keywords: &[&str], target: &mut Value) {
        for (keyword, value) in
            self.keywords.iter().filter(|(keyword, _)| keywords.contains(&keyword.as_str()))
        {
            target[keyword] = value.clone();
        }
    }

    pub fn get_assertions(&self) -> impl Iterator<Item = &str> {
        self.keywords.keys().map(String::as_str).filter(|keyword| ASSERTIONS.contains(keyword))
    }

    /// Whether the keywords that were taken have the meaning of the whole subschema.
    pub fn is_translated(&self) -> bool {
        self.is_exact && self.get_assertions().next().is_none()
    }

    /// Whether only a blank cell can pass.
    pub fn is_blank(&self) -> bool {
        self.get("enum").as_array().is_some_and(Vec::is_empty)
    }

    fn restricts_type(&self) -> bool {
        self.keywords.contains_key("type") || self.keywords.contains_key("enum")
    }

    /// Adds the keywords of `other`, which a value must also satisfy. For annotations, those of `self` take precedence.
    fn merge(&mut self, other: Self) {
        let (is_open, is_other_open) = (!self.restricts_type(), !other.restricts_type());
        let merge_flags =
            |own: bool, other: bool| (own || other) && (own || is_open) && (other || is_other_open);
        self.allows_null = merge_flags(self.allows_null, other.allows_null);
        self.allows_empty = merge_flags(self.allows_empty, other.allows_empty);
        // `additionalProperties` depends on the `properties` beside it.
        let has_keyword = |shape: &Self, keyword| shape.keywords.contains_key(keyword);
        self.is_exact &= other.is_exact
            && !(has_keyword(self, "additionalProperties") && has_keyword(&other, "properties"))
            && !(has_keyword(&other, "additionalProperties") && has_keyword(self, "properties"));
        for (keyword, added) in other.keywords {
            match (keyword.as_str(), self.keywords.get_mut(&keyword), added) {
                (_, None, added) => _ = self.keywords.insert(keyword, added),
                (_, Some(own), added) if *own == added => {}
                ("required", Some(Value::Array(own)), Value::Array(added)) => own.extend(added),
                ("properties", Some(Value::Object(own)), Value::Object(added)) => {
                    for (name, property) in added {
                        let merged = own
                            .get(&name)
                            .map_or(property.clone(), |own| json!({ "allOf": [own, property] }));
                        own.insert(name, merged);
                    }
                }
                ("jsonRules" | "messages", Some(Value::Object(own)), Value::Object(added)) => {
                    added.into_iter().for_each(|(name, value)| _ = own.entry(name).or_insert(value));
                }
                (keyword, ..) => self.is_exact &= !ASSERTIONS.contains(&keyword),
            }
        }
    }
}

pub struct Flattener<'a> {
    root: &'a Value,
    subschema_count: usize,
    depth: usize,
}

impl<'a> Flattener<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, subschema_count: 0, depth: 0 }
    }

    pub fn flatten(&mut self, schema: &Value) -> Result<Shape, String> {
        self.subschema_count += 1;
        if self.subschema_count > MAX_SUBSCHEMAS || self.depth > MAX_DEPTH {
            return Err("Its references form a cycle, or expand to too many subschemas.".into());
        }
        let Some(keywords) = schema.as_object() else {
            return Ok(Shape { is_exact: schema == true, ..Shape::new(Map::new()) });
        };
        let is_applicator = |keyword: &str| matches!(keyword, "$ref" | "allOf" | "anyOf" | "oneOf");
        let own =
            keywords.iter().filter(|(keyword, _)| !is_applicator(keyword) && !keyword.ends_with("defs"));
        let mut shape = Shape::new(own.map(|(keyword, value)| (keyword.clone(), value.clone())).collect());
        shape.take("definitions");
        self.depth += 1;
        let mut parts = extract_types(&mut shape);
        for (keyword, value) in keywords.iter().filter(|(keyword, _)| is_applicator(keyword)) {
            match (keyword.as_str(), value) {
                ("$ref", Value::String(target)) => parts.push(self.flatten(self.resolve_reference(target)?)?),
                (_, Value::Array(subschemas)) => {
                    let shapes =
                        subschemas.iter().map(|it| self.flatten(it)).collect::<Result<Vec<_>, _>>()?;
                    match keyword.as_str() {
                        "allOf" => parts.extend(shapes),
                        "oneOf" if has_shared_member(&shapes) => {
                            shape.is_exact = false;
                            parts.push(merge_alternatives(shapes));
                        }
                        _ => parts.push(merge_alternatives(shapes)),
                    }
                }
                _ => shape.is_exact = false,
            }
        }
        self.depth -= 1;
        parts.into_iter().for_each(|part| shape.merge(part));
        shape.allows_null |= schema["nullable"] == true;
        Ok(shape)
    }

    fn resolve_reference(&self, target: &str) -> Result<&'a Value, String> {
        let pointer = target.strip_prefix('#').and_then(decode_percent_escapes);
        pointer.and_then(|pointer| self.root.pointer(&pointer)).ok_or_else(|| {
            format!(
                "The $ref {} is no JSON pointer into this schema. Put its target under $defs.",
                json!(target)
            )
        })
    }
}

/// Removes `type`, `enum` and `const` from `shape`. Each becomes a shape with at most one type, and without blanks.
fn extract_types(shape: &mut Shape) -> Vec<Shape> {
    let create_shape =
        |keyword: &str, value: Value| Shape::new(Map::from_iter([(keyword.to_owned(), value)]));
    let create_member = |member: Value| {
        let (allows_null, allows_empty) = (member.is_null(), member == "");
        let type_name = get_type_name(&member);
        let members = if allows_null || allows_empty { json!([]) } else { json!([member]) };
        let mut shape = Shape { allows_null, allows_empty, ..create_shape("enum", members) };
        shape.set("type", type_name);
        shape
    };
    let create_type =
        |name: Value| if name == "null" { create_member(Value::Null) } else { create_shape("type", name) };
    let to_list = |value: Value| if let Value::Array(items) = value { items } else { vec![value] };
    let types = shape.take("type").map(to_list).unwrap_or_default();
    let member_lists = [shape.take("enum").map(to_list), shape.take("const").map(|member| vec![member])];
    let has_type = |member: &Value| {
        let name = get_type_name(member);
        types.is_empty() || types.iter().any(|it| it == name || it == "number" && name == "integer")
    };
    let parts: Vec<_> = member_lists
        .into_iter()
        .flatten()
        .map(|members| merge_alternatives(members.into_iter().filter(has_type).map(create_member).collect()))
        .collect();
    if parts.is_empty() && !types.is_empty() {
        return vec![merge_alternatives(types.into_iter().map(create_type).collect())];
    }
    parts
}

/// Whether two of `shapes` list the same value, which `oneOf` then rejects.
fn has_shared_member(shapes: &[Shape]) -> bool {
    let mut seen = HashSet::new();
    shapes
        .iter()
        .filter_map(|shape| shape.get("enum").as_array())
        .flatten()
        .any(|it| !seen.insert(it.to_string()))
}

fn get_type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn decode_percent_escapes(fragment: &str) -> Option<String> {
    let mut parts = fragment.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
