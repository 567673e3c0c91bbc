//! A Zod object. What Zod cannot say about a cell, such as its date format, goes into the annotation `field`.

use super::{Table, format_key, format_literal, get_name, get_scalar_type};
use serde_json::{Map, Value, json};

pub fn write_object(table: Table) -> String {
    let write_property = |field: &Value| {
        // As a plain key, `__proto__` would set the prototype of the shape.
        let key = if get_name(field) == "__proto__" {
            r#"["__proto__"]"#.into()
        } else {
            format_key(get_name(field))
        };
        format!("    {key}: {},\n", format_property(table, field))
    };
    let properties: String = table.iterate_fields().map(write_property).collect();
    let mut metadata = json!({ "fieldsMatch": "equal" });
    for (name, value) in table.schema.as_object().into_iter().flatten() {
        if crate::json_schema::TABLE_KEYWORDS.contains(&name.as_str()) {
            metadata[name] = value.clone();
        }
    }
    format!(
        "import {{ z }} from \"zod\";\n\nexport const schema = z\n  .strictObject({{\n{properties}  }})\n  .meta({});\n",
        format_object(&metadata)
    )
}

fn format_property(table: Table, field: &Value) -> String {
    let mut rest = field.as_object().cloned().unwrap_or_default();
    let mut constraints =
        rest.shift_remove("constraints").and_then(|it| it.as_object().cloned()).unwrap_or_default();
    let (mut code, is_exact) = format_scalar(table, field, &mut constraints);
    if field["type"] == "list" {
        code = format!("z.array({code})");
    }
    rest.retain(|name, _| match name.as_str() {
        "name" | "jsonRules" => false,
        "type" | "itemType" | "as" => !is_exact,
        _ => true,
    });
    constraints.shift_remove("required");
    rest.extend((!constraints.is_empty()).then(|| ("constraints".to_owned(), constraints.into())));
    if !table.is_required(field) {
        code.push_str(".nullable()");
    }
    if !rest.is_empty() {
        code.push_str(&format!(".meta({})", format_object(&json!({ "field": rest }))));
    }
    code
}

/// Returns the code, and whether it implies the field's `type` and `as`. The constraints in it are removed.
fn format_scalar(table: Table, field: &Value, constraints: &mut Map<String, Value>) -> (String, bool) {
    let (code, is_exact) = match (get_scalar_type(field), field["as"].as_str()) {
        (_, Some("bigint")) => ("z.bigint()", true),
        (scalar_type, Some("date")) => ("z.date()", scalar_type == "datetime"),
        ("integer", None) => ("z.int()", true),
        ("number", None) => ("z.number()", true),
        ("year", None) => ("z.int()", false),
        ("boolean", None) => ("z.boolean()", true),
        ("date", None) => ("z.iso.date()", true),
        ("datetime", None) => ("z.iso.datetime({ local: true })", true),
        ("time", None) if !table.has_time_zone(field) && field["type"] == "time" => ("z.iso.time()", true),
        ("object" | "array" | "geojson" | "geopoint", None) => ("z.unknown()", false),
        (scalar_type, _) => ("z.string()", scalar_type == "string"),
    };
    let is_text_enum =
        |members: &Value| members.as_array().is_some_and(|all| all.iter().all(Value::is_string));
    let methods: &[_] = match code {
        _ if !is_exact || field["type"] == "list" => &[],
        "z.string()" if constraints.get("enum").is_some_and(is_text_enum) => {
            let members = constraints.shift_remove("enum").unwrap_or_default();
            return (format!("z.enum({})", format_object(&members)), true);
        }
        "z.string()" => &[("minLength", "min"), ("maxLength", "max")],
        "z.int()" | "z.number()" => {
            &[("minimum", "min"), ("maximum", "max"), ("exclusiveMinimum", "gt"), ("exclusiveMaximum", "lt")]
        }
        _ => &[],
    };
    let mut code = code.to_owned();
    for (constraint, method) in methods {
        if constraints.get(*constraint).is_some_and(Value::is_number) {
            code.push_str(&format!(
                ".{method}({})",
                constraints.shift_remove(*constraint).unwrap_or_default()
            ));
        }
    }
    (code, is_exact)
}

/// `value` as a JavaScript literal on one line.
fn format_object(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(format_object).collect::<Vec<_>>().join(", "))
        }
        Value::Object(members) => {
            let members =
                members.iter().map(|(name, value)| format!("{}: {}", format_key(name), format_object(value)));
            format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
        }
        _ => format_literal(value),
    }
}
