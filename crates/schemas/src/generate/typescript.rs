//! The TypeScript type of a row, as `read` gives it.

use super::{Table, format_key, format_literal, get_name, get_scalar_type};
use serde_json::Value;

pub fn write_interface(table: Table) -> String {
    let write_member = |field: &Value| {
        let is_never_missing = table.is_required(field) || !field["default"].is_null();
        let suffix = if is_never_missing { "" } else { " | null" };
        format!("  {}: {}{suffix};\n", format_key(get_name(field)), format_type(field))
    };
    format!(
        "export interface Row {{\n{}}}\n",
        table.iterate_written_fields().map(write_member).collect::<String>()
    )
}

fn format_type(field: &Value) -> String {
    let scalar = match (field["as"].as_str(), get_scalar_type(field)) {
        (Some("bigint"), _) => "bigint",
        (Some("date"), _) => "Date",
        (Some(_), _) => "string",
        (None, "integer" | "number" | "year") => "number",
        (None, "boolean") => "boolean",
        (None, "object" | "geojson") => "Record<string, unknown>",
        (None, "array") => "unknown[]",
        (None, "geopoint") => "unknown",
        (None, _) => "string",
    };
    match field["constraints"]["enum"].as_array().map(Vec::as_slice) {
        _ if field["type"] == "list" => format!("{scalar}[]"),
        Some(members @ [_, ..])
            if get_scalar_type(field) == "string" && members.iter().all(Value::is_string) =>
        {
            members.iter().map(format_literal).collect::<Vec<_>>().join(" | ")
        }
        _ => scalar.to_owned(),
    }
}
