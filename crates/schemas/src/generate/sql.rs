//! A `CREATE TABLE` statement in the SQL that PostgreSQL and DuckDB share.

use super::{Table, format_literal, get_name, get_scalar_type, is_display_control, list_names};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

/// PostgreSQL truncates a longer identifier, which may make two equal.
const MAX_IDENTIFIER_BYTES: usize = 63;
/// PostgreSQL refuses these as column names, even in quotes.
const SYSTEM_COLUMNS: [&str; 6] = ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"];

pub fn write_create_table(table: Table, table_name: &str) -> String {
    let mut used_names = HashSet::from(SYSTEM_COLUMNS.map(String::from));
    let (mut identifiers, mut definitions) = (HashMap::new(), Vec::new());
    for field in table.iterate_written_fields() {
        let name = get_name(field);
        let unique_name = create_unique_name(name, &mut used_names);
        let comment = match unique_name == name {
            true => String::new(),
            false => format!("-- Renamed from {}\n  ", format_literal(&name.into())),
        };
        let identifier = quote_identifier(&unique_name);
        let required = if table.is_required(field) { " NOT NULL" } else { "" };
        let unique = if field["constraints"]["unique"] == true { " UNIQUE" } else { "" };
        definitions.push(format!("{comment}{identifier} {}{required}{unique}", get_sql_type(table, field)));
        identifiers.insert(name, identifier);
    }
    let unique_keys = table.schema["uniqueKeys"].as_array().into_iter().flatten().map(|key| ("UNIQUE", key));
    for (kind, key) in [("PRIMARY KEY", &table.schema["primaryKey"])].into_iter().chain(unique_keys) {
        let columns: Option<Vec<_>> =
            list_names(key).iter().map(|name| identifiers.get(name).cloned()).collect();
        definitions
            .extend(columns.filter(|it| !it.is_empty()).map(|it| format!("{kind} ({})", it.join(", "))));
    }
    let table_name = quote_identifier(&create_unique_name(table_name, &mut HashSet::new()));
    format!("CREATE TABLE {table_name} (\n  {}\n);\n", definitions.join(",\n  "))
}

fn get_sql_type(table: Table, field: &Value) -> &'static str {
    match get_scalar_type(field) {
        // In CSV, a list is text with delimiters.
        _ if field["type"] == "list" => "TEXT",
        "integer" if field["as"].is_string() => "NUMERIC(38, 0)",
        "integer" | "year" => "BIGINT",
        // DuckDB's NUMERIC has three decimals unless told otherwise, and the schema does not say how many there are.
        "number" if field["as"] == "string" => "TEXT",
        "number" => "DOUBLE PRECISION",
        "boolean" => "BOOLEAN",
        "date" => "DATE",
        "time" if table.has_time_zone(field) => "TIME WITH TIME ZONE",
        "time" => "TIME",
        "datetime" if table.has_time_zone(field) => "TIMESTAMP WITH TIME ZONE",
        "datetime" => "TIMESTAMP",
        "object" | "array" | "geojson" => "JSON",
        _ => "TEXT",
    }
}

/// `name`, changed only if a database would refuse it. DuckDB compares names regardless of ASCII case.
fn create_unique_name(name: &str, used_names: &mut HashSet<String>) -> String {
    let name =
        name.replace(|character| is_display_control(character) && !matches!(character, '\n' | '\t'), "_");
    let name = if name.is_empty() { "_" } else { &name };
    let mut suffixes = std::iter::once(String::new()).chain((2u64..).map(|number| format!("_{number}")));
    let create_candidate = |suffix: String| {
        let candidate =
            format!("{}{suffix}", &name[..name.floor_char_boundary(MAX_IDENTIFIER_BYTES - suffix.len())]);
        used_names.insert(candidate.to_ascii_lowercase()).then_some(candidate)
    };
    suffixes.find_map(create_candidate).expect("the suffixes do not end")
}

fn quote_identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
