//! frictionless's `arrayItem`: a field that each item of an `array` must satisfy. Items are checked, never rewritten.

use super::cells::{CellError, ErrorDetail};
use super::field::FieldRules;
use crate::core::batch::{Span, Text};
use crate::core::report::codes::formats::SPACES_AROUND;
use crate::core::report::codes::values as codes;
use crate::schema::{Field, FieldType};
use crate::values::cast::{Cast, ParseContext, ValueFormat};
use crate::values::formats::{Format, split_json_array};
use crate::values::number::DecimalSeparator;
use crate::values::{ParseError, transforms};

/// The cause for an item whose JSON type cannot be the field's type.
const WRONG_TYPE: &str = "type";

pub struct ItemRules(FieldRules);

impl ItemRules {
    /// `None` if `field` has no `arrayItem`. The error is a user-facing message.
    pub fn new(field: &Field, parse_context: &ParseContext) -> Result<Option<Self>, String> {
        let Some(item) = field.get_array_item() else { return Ok(None) };
        if item.constraints.as_ref().is_some_and(|constraints| constraints.unique == Some(true)) {
            return Err("unique does not apply to arrayItem. Use jsonSchema with uniqueItems.".into());
        }
        if item.default.is_some() || item.derive.is_some() || item.warnings.is_some() {
            return Err("default, derive and warnings do not apply to arrayItem.".into());
        }
        let item = Field { field_type: item.field_type.or(Some(FieldType::Any)), ..item.clone() };
        let rules = FieldRules::new(&item, None, None, parse_context);
        rules.map(|rules| Some(Self(rules))).map_err(|problem| format!("in its arrayItem, {problem}"))
    }

    /// Adds an error for the first invalid item of each of `arrays`.
    pub fn check(&self, text: &Text, arrays: &[Span], column: usize, errors: &mut Vec<CellError>) {
        let mut scratch = Text::default();
        for (row, &array) in arrays.iter().enumerate().filter(|(_, array)| !array.is_missing()) {
            let detail = split_json_array(text.get(array)).enumerate().find_map(|(index, item)| {
                Some(ErrorDetail::Item { index, cause: self.check_item(item, &mut scratch).err()? })
            });
            errors.extend(
                detail.map(|detail| CellError { detail, ..CellError::new(row, column, &codes::ARRAY_ITEM) }),
            );
        }
    }

    /// The error is `WRONG_TYPE`, or the id of the code that a cell with this value would get.
    fn check_item(&self, json: &[u8], text: &mut Text) -> Result<(), &'static str> {
        use FieldType::*;
        let Self(rules) = self;
        text.clear();
        let (cast, cell) = match (json, rules.field.scalar_type()) {
            (b"null", _) => (&rules.casts.input, Span::MISSING),
            ([b'"', ..], _) => {
                let string: std::string::String = serde_json::from_slice(json).map_err(|_| WRONG_TYPE)?;
                let cell = text.push(string.as_bytes());
                let cell =
                    transforms::apply(rules.field.transforms.as_deref().unwrap_or_default(), text, cell);
                (&rules.casts.input, rules.mark_missing(text, cell))
            }
            ([b'-' | b'0'..=b'9', ..], Integer | Number | Year)
            | (b"true" | b"false", Boolean)
            | ([b'[' | b'{', ..], Array | Object | Geojson | Geopoint)
            | (_, Any) => (&rules.casts.canonical, text.push(json)),
            _ => return Err(WRONG_TYPE),
        };
        if cell.is_missing() {
            return if rules.is_required { Err(codes::REQUIRED.id) } else { Ok(()) };
        }
        let value_format = ValueFormat::default().with_mark(Some(DecimalSeparator::Dot));
        let value = cast.read(text, cell, value_format).map_err(|error| match error {
            ParseError::Ambiguous => codes::AMBIGUOUS.id,
            ParseError::OtherFormat(code) | ParseError::Invalid(code) => code.id,
        })?;
        // An item is not rewritten, so it would keep the spaces that a cell loses.
        if matches!(cast, Cast::Format { format: Format::Email | Format::Uri | Format::Uuid, .. })
            && value != cell
        {
            return Err(SPACES_AROUND.id);
        }
        let mut errors = Vec::new();
        rules.check(text, &[value], false, 0, &mut errors);
        errors.first().map_or(Ok(()), |error| Err(error.code.id))
    }
}
