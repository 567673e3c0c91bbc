//! Writes a Table Schema as source code. Names come from a file's header, so each is quoted or escaped.

mod sql;
mod typescript;
mod zod;

use serde_json::Value;

/// A language that [`generate_code`] writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// A `CREATE TABLE` statement for PostgreSQL and DuckDB, into which the CSV of `convert` loads.
    Sql,
    /// The type of the rows that `read` gives.
    TypeScript,
    /// A Zod object that reads a file as the Table Schema does.
    Zod,
}

/// `head` holds rows as in a report, since only values tell whether times have a zone. `table_name` is for SQL.
pub fn generate_code(language: Language, schema: &Value, head: &[Value], table_name: &str) -> String {
    let table = Table { schema, head };
    match language {
        Language::Sql => sql::write_create_table(table, table_name),
        Language::TypeScript => typescript::write_interface(table),
        Language::Zod => zod::write_object(table),
    }
}

#[derive(Clone, Copy)]
struct Table<'a> {
    schema: &'a Value,
    head: &'a [Value],
}

impl<'a> Table<'a> {
    fn iterate_fields(self) -> impl Iterator<Item = &'a Value> {
        self.schema["fields"].as_array().into_iter().flatten()
    }

    fn iterate_written_fields(self) -> impl Iterator<Item = &'a Value> {
        self.iterate_fields().filter(|field| field["output"] != false)
    }

    fn is_required(self, field: &Value) -> bool {
        field["constraints"]["required"] == true
            || list_names(&self.schema["primaryKey"]).contains(&get_name(field))
    }

    fn has_time_zone(self, field: &Value) -> bool {
        let is_zoned = |row: &Value| row[get_name(field)].as_str().is_some_and(|value| value.ends_with('Z'));
        field["timeZone"].is_string() || self.head.iter().any(is_zoned)
    }
}

fn get_name(field: &Value) -> &str {
    field["name"].as_str().unwrap_or_default()
}

/// The type of the value or, in a list, of its items.
fn get_scalar_type(field: &Value) -> &str {
    let is_sum = field["derive"]["add"].is_array() || field["derive"]["subtract"].is_array();
    let property = if field["type"] == "list" { "itemType" } else { "type" };
    field[property].as_str().unwrap_or(if is_sum { "number" } else { "string" })
}

/// The names in a key, which is one name or a list.
fn list_names(key: &Value) -> Vec<&str> {
    key.as_array().map_or(std::slice::from_ref(key), Vec::as_slice).iter().filter_map(Value::as_str).collect()
}

/// JSON on one line, without the characters that could end a comment, move a terminal's cursor or reorder a line.
fn format_literal(value: &Value) -> String {
    let mut literal = String::new();
    for character in value.to_string().chars() {
        match is_display_control(character) {
            true => literal.push_str(&format!("\\u{:04x}", u32::from(character))),
            false => literal.push(character),
        }
    }
    literal
}

fn is_display_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A property name in JavaScript.
fn format_key(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_identifier { name.to_owned() } else { format_literal(&name.into()) }
}
