//! The columns and the example row of a template, and its CSV form.

use crate::description::{Description, Field, ValueType, format_entry};
use crate::temporal::Temporal;
use crate::{Result, Writer};
use csv_preflight_formula_guard::looks_like_formula;
use serde_json::Value;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt::Write;

pub struct TemplateColumn<'a> {
    pub field: &'a Field,
    pub header: &'a str,
    pub is_required: bool,
    /// The field's constraints, with canonical values.
    pub constraints: &'a Value,
    /// The canonical values that the field allows, if it lists them.
    pub allowed_values: Vec<String>,
    /// Empty unless a value is certain to pass the field's constraints.
    pub example: Example,
}

#[derive(Default)]
pub struct Example {
    /// In the field's input format.
    pub text: String,
    pub canonical: Option<String>,
}

/// A column for each field that is read from the file.
pub fn list_columns(Description { schema, output_schema, .. }: &Description) -> Vec<TemplateColumn<'_>> {
    let fields: Vec<_> = schema.fields.iter().filter(|field| !field.is_derived()).collect();
    let titles: Vec<_> = fields.iter().map(|field| field.title.as_deref().unwrap_or(&field.name)).collect();
    let has_unique_titles = HashSet::<&&str>::from_iter(&titles).len() == titles.len();
    let output_fields = output_schema.index_fields();
    let create_column = |(field, title)| {
        let field: &Field = field;
        let constraints = &output_fields.get(field.name.as_str()).copied().unwrap_or(field).constraints;
        let entries = constraints["enum"].as_array().or(field.categories.as_ref());
        let mut column = TemplateColumn {
            field,
            header: if has_unique_titles { title } else { &field.name },
            is_required: schema.is_required(field),
            constraints,
            allowed_values: entries.into_iter().flatten().map(|entry| format_literal(field, entry)).collect(),
            example: Example::default(),
        };
        column.example = column.create_example().unwrap_or_default();
        column
    };
    fields.into_iter().zip(titles).map(create_column).collect()
}

fn format_literal(field: &Field, literal: &Value) -> String {
    match (literal.as_array(), field.get_list_delimiter()) {
        (Some(items), Some(delimiter)) => Vec::from_iter(items.iter().map(format_entry)).join(delimiter),
        _ => format_entry(literal),
    }
}

impl TemplateColumn<'_> {
    /// The canonical value of the constraint `name`.
    pub fn get_bound(&self, name: &str) -> Option<String> {
        self.constraints.get(name).filter(|bound| !bound.is_null()).map(format_entry)
    }

    fn create_example(&self) -> Option<Example> {
        let field = self.field;
        let canonical = match &field.example {
            Value::Null => {
                self.list_candidates().into_iter().find(|value| self.satisfies_constraints(value))?
            }
            Value::String(text) => {
                let has_own_format = field.get_date_pattern().is_some()
                    || field.decimal_char.is_some()
                    || field.group_char.is_some();
                return Some(Example {
                    text: text.clone(),
                    canonical: (!has_own_format).then(|| text.clone()),
                });
            }
            example => format_literal(field, example),
        };
        Some(Example { text: self.format_value(&canonical).unwrap_or_default(), canonical: Some(canonical) })
    }

    /// Canonical values, the preferred first.
    fn list_candidates(&self) -> Vec<String> {
        let has_opaque_rule = ["pattern", "jsonSchema"].iter().any(|name| !self.constraints[name].is_null());
        if !self.allowed_values.is_empty() || has_opaque_rule {
            return self.allowed_values.clone();
        }
        let get_number = |name| self.get_bound(name)?.parse::<f64>().ok();
        let lower = get_number("exclusiveMinimum").or(get_number("minimum"));
        let upper = get_number("exclusiveMaximum").or(get_number("maximum"));
        let midpoint = lower.zip(upper).map(|(lower, upper)| lower.midpoint(upper));
        let inner_values =
            [lower.map(|bound| bound.floor() + 1.0), upper.map(|bound| bound.ceil() - 1.0), midpoint];
        let candidates = [self.get_default_example(), self.get_bound("minimum"), self.get_bound("maximum")];
        candidates.into_iter().flatten().chain(inner_values.iter().flatten().map(f64::to_string)).collect()
    }

    fn get_default_example(&self) -> Option<String> {
        let example = match (self.field.get_scalar_type_name(), self.field.format.as_deref()) {
            ("string", Some("email")) => "ada@example.com",
            ("string", Some("uri")) => "https://example.com",
            ("string", Some("uuid")) => "123e4567-e89b-42d3-a456-426614174000",
            ("string", Some("phone")) => "+44 20 7946 0958",
            ("string", Some("country")) => "GB",
            ("string" | "any", None | Some("default")) => {
                let get_length = |name| self.constraints[name].as_u64().map(|length| length as usize);
                let length = get_length("minLength").unwrap_or(0).clamp(4, 255);
                let length = length.min(get_length("maxLength").unwrap_or(length));
                return Some("Text".chars().cycle().take(length).collect());
            }
            ("integer", _) => "42",
            ("number", _) => "19.95",
            ("boolean", _) => "true",
            ("date", _) => "2026-03-31",
            ("time", _) => "14:30:00",
            ("datetime", _) => "2026-03-31T14:30:00",
            ("year", _) => "2026",
            ("yearmonth", _) => "2026-03",
            ("duration", _) => "PT1H30M",
            ("geopoint", Some("array")) => "[13.40, 52.52]",
            ("geopoint", Some("object")) => r#"{"lon": 13.40, "lat": 52.52}"#,
            ("geopoint", _) => "13.40, 52.52",
            ("object", _) => "{}",
            ("array", _) => "[]",
            _ => return None,
        };
        Some(example.to_owned())
    }

    fn satisfies_constraints(&self, value: &str) -> bool {
        let type_name = self.field.get_scalar_type_name();
        let compare = |bound: &str| match (value.parse::<f64>(), bound.parse::<f64>()) {
            (Ok(value), Ok(bound)) => value.partial_cmp(&bound),
            // Unlike ISO dates and times, durations do not sort as their text does.
            _ if type_name == "duration" => (value == bound).then_some(Ordering::Equal),
            _ => Some(value.cmp(bound)),
        };
        let satisfies_bound = |name, test: fn(Ordering) -> bool| {
            self.get_bound(name).is_none_or(|bound| compare(&bound).is_some_and(test))
        };
        let length = match self.field.get_list_delimiter() {
            Some(delimiter) => value.split(delimiter).count(),
            None if matches!(value, "[]" | "{}") => 0,
            None => value.chars().count(),
        } as u64;
        satisfies_bound("minimum", Ordering::is_ge)
            && satisfies_bound("maximum", Ordering::is_le)
            && satisfies_bound("exclusiveMinimum", Ordering::is_gt)
            && satisfies_bound("exclusiveMaximum", Ordering::is_lt)
            && self.constraints["minLength"].as_u64().is_none_or(|minimum| length >= minimum)
            && self.constraints["maxLength"].as_u64().is_none_or(|maximum| length <= maximum)
    }

    /// A `canonical` value in the field's input format. `None` if the field's date pattern cannot be written.
    pub fn format_value(&self, canonical: &str) -> Option<String> {
        let (field, value_type) = (self.field, self.field.get_scalar_type());
        if let Some(pattern) = field.get_date_pattern() {
            let value = Temporal::parse(canonical.as_bytes(), value_type)?;
            let (instant, mut text) =
                (chrono::DateTime::from_timestamp(value.seconds, value.nanoseconds)?, String::new());
            // chrono's `%f` has nine digits, and that of `strptime` six.
            return write!(text, "{}", instant.format(&pattern.replace("%f", "%6f"))).ok().map(|()| text);
        }
        let words = if canonical == "true" { &field.true_values } else { &field.false_values };
        Some(match value_type {
            ValueType::Boolean => words.iter().flatten().next().map_or(canonical, String::as_str).to_owned(),
            ValueType::Number => {
                let implied_mark = if field.group_char.as_deref() == Some(".") { "," } else { "." };
                canonical.replace('.', field.decimal_char.as_deref().unwrap_or(implied_mark))
            }
            _ => canonical.to_owned(),
        })
    }
}

pub struct CsvTemplateWriter(pub Description);

impl Writer for CsvTemplateWriter {
    fn write(&mut self, _: &[u8], _: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        let columns = list_columns(&self.0);
        let header = Vec::from_iter(columns.iter().map(|column| format_csv_cell(column.header))).join(",");
        let row =
            Vec::from_iter(columns.iter().map(|column| format_csv_cell(&column.example.text))).join(",");
        output.extend(format!("\u{feff}{header}\r\n{row}\r\n").bytes());
        Ok(())
    }
}

/// Text that a spreadsheet could run as a formula gets an apostrophe. A signed number or a phone number does not,
/// since the example must stay valid.
fn format_csv_cell(text: &str) -> String {
    let is_numeric = text.chars().all(|character| character.is_ascii_digit() || "+-., ".contains(character));
    let guard = if !is_numeric && looks_like_formula(text.as_bytes()) { "'" } else { "" };
    if text.contains(['"', ',', ';', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
