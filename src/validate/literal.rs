//! Values that arrive as JSON: a schema's bounds and `enum` members, and what the app's functions return.

use crate::core::batch::Text;
use crate::core::json_cell::to_cell_text;
use crate::core::protocol::Converted;
use crate::schema::{Field, FieldType};
use crate::values::TypeSpec;
use crate::values::cast::{Cast, ParseContext, ValueFormat};
use crate::values::formats::Format;
use crate::values::number::DecimalSeparator;
use crate::values::output_type::{OutputType, ValueKind};
use serde_json::Value;

/// The field that parses the output of `field`.
pub fn create_canonical_field(field: &Field) -> Field {
    Field {
        name: field.name.clone(),
        field_type: field.field_type,
        format: field.format.clone().filter(|format| !format.contains('%')),
        decimal_char: Some(".".into()),
        item_type: field.item_type,
        delimiter: field.delimiter.clone(),
        region: field.region.clone(),
        read_as: field.read_as,
        ..Field::default()
    }
}

/// The two parsers of one field.
pub struct FieldCasts {
    /// Parses the file's cells.
    pub input: Cast,
    /// Parses the output of `convert`.
    pub canonical: Cast,
    /// For a field with a `timeZone`: like `canonical`, but in that zone.
    pub zoned: Option<Box<Cast>>,
}

impl FieldCasts {
    pub fn new(
        field: &Field,
        java_pattern: Option<&str>,
        parse_context: &ParseContext,
    ) -> Result<Self, String> {
        let lenient = ParseContext { is_strict: false, ..parse_context.clone() };
        let input = Cast::new(&field.as_type_spec(), java_pattern, parse_context)?;
        let create_zoned =
            |_| Cast::new(&TypeSpec { format: None, ..field.as_type_spec() }, None, &lenient).map(Box::new);
        Ok(Self {
            input,
            zoned: field.time_zone.as_ref().map(create_zoned).transpose()?,
            canonical: Cast::new(&create_canonical_field(field).as_type_spec(), None, &lenient)?,
        })
    }

    /// The offset of the `time` literal `value`, in seconds east of UTC. Zero for any other literal.
    pub fn get_time_offset(&self, field: &Field, value: &Value) -> i32 {
        let get_offset = |cast: &Cast| match (cast, field.field_type) {
            (Cast::Temporal(reader), Some(FieldType::Time)) => reader.get_offset(value.as_str()?.as_bytes()),
            _ => None,
        };
        get_offset(&self.input).or_else(|| get_offset(&self.canonical)).unwrap_or(0)
    }

    /// The canonical text of a value in the schema. A string is written as the field's cells are, or canonically.
    pub fn parse_literal(&self, property: &str, value: &Value) -> Result<Vec<u8>, String> {
        let delimiter = match &self.input {
            Cast::List { delimiter, .. } => Some(delimiter.as_str()),
            _ => None,
        };
        let value_format = ValueFormat::default().with_mark(Some(DecimalSeparator::Dot));
        let casts = [value.is_string().then_some(&self.input), Some(&self.canonical)];
        let read = |cell: String| {
            let mut text = Text::from(&b" "[..]);
            let cell = text.push(cell.as_bytes());
            let value =
                casts.into_iter().flatten().find_map(|cast| cast.read(&mut text, cell, value_format).ok())?;
            Some(text.get(value).to_vec())
        };
        let cell = match (&self.input, value.as_u64()) {
            (Cast::Format { format: Format::Year, .. }, Some(year)) => Some(format!("{year:04}")),
            _ => to_cell_text(value, delimiter),
        };
        cell.and_then(read).ok_or_else(|| {
            format!("{value} in {property} is no value of its type and format, or is ambiguous.")
        })
    }
}

impl Converted {
    /// The value's canonical text and kind. The error is what was thrown, or `None` for what a list can't hold.
    pub fn into_value(
        self,
        list_delimiter: Option<&str>,
    ) -> Result<Option<(String, ValueKind)>, Option<String>> {
        Ok(Some(match self {
            Self::Missing(()) | Self::Json { json: Value::Null } => return Ok(None),
            Self::Thrown { error } => return Err(Some(error)),
            Self::Text(text) | Self::Json { json: Value::String(text) } => (text, ValueKind::Text),
            Self::Json { json } => {
                let kind = match json {
                    Value::Number(_) => ValueKind::Number,
                    Value::Bool(_) => ValueKind::Boolean,
                    _ => ValueKind::Json,
                };
                (to_cell_text(&json, list_delimiter).ok_or(None)?, kind)
            }
            Self::Canonical { canonical } => {
                let kind = match canonical.as_bytes() {
                    [.., b'Z'] => ValueKind::Date,
                    [.., b'0'..=b'9'] if !canonical.contains(['.', 'e']) => ValueKind::BigInt,
                    _ => ValueKind::Number,
                };
                (canonical, kind)
            }
        }))
    }

    /// The cell of a list column, if this is an array whose items are of the column's kind.
    pub fn format_list_cell(&self, output_type: &OutputType) -> Option<String> {
        let Self::Json { json } = self else { return None };
        let fits = |item: &Value| {
            matches!(
                (item, output_type.kind),
                (Value::String(_), ValueKind::Text)
                    | (Value::Number(_), ValueKind::Number)
                    | (Value::Bool(_), ValueKind::Boolean)
            )
        };
        to_cell_text(json, Some(output_type.list_delimiter.as_deref()?))
            .filter(|_| json.as_array().is_some_and(|items| items.iter().all(fits)))
    }
}
