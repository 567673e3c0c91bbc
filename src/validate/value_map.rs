//! One field's entry of the option `valueMap`.

use super::cells::{Cells, ConvertedValue};
use super::field::FieldRules;
use crate::core::batch::{Span, Text};
use crate::core::error::{Error, Result};
use crate::core::json_cell::to_cell_text;
use crate::core::report::quote_text;
use crate::values::cast::{Cast, ValueFormat};
use crate::values::output_type::ValueKind;
use crate::values::trim;
use crate::values::word_map::WordMap;
use serde_json::Value;

pub struct ValueMap {
    /// By the text in the file, an index into `targets`.
    keys: WordMap<u32>,
    /// Spans of `target_text`. The kind is `Plain` for a canonical value, and `Text` for one that is still to be parsed.
    targets: Vec<(Span, ValueKind)>,
    target_text: Text,
    ignores_padding: bool,
}

impl ValueMap {
    pub fn new(entries: &Value, rules: &FieldRules) -> Result<Self> {
        let create_error = |problem: &str| {
            Error::option("valueMap", format!("is wrong for {}: {problem}.", quote_text(&rules.field.name)))
        };
        let entries =
            entries.as_object().ok_or_else(|| create_error("expected an object of { textInFile: value }"))?;
        // The first byte keeps spans apart from `Span::MISSING`.
        let (mut target_text, mut targets) = (Text::from(&b" "[..]), Vec::new());
        for value in entries.values() {
            let cell = match value {
                Value::Null => Span::MISSING,
                _ => {
                    let cell = to_cell_text(value, rules.output_type.list_delimiter.as_deref());
                    target_text.push(
                        cell.ok_or_else(|| create_error("a value is no list of plain items"))?.as_bytes(),
                    )
                }
            };
            targets.push(match parse_target(value, cell, &mut target_text, rules) {
                Some(canonical) => (target_text.push(&canonical), ValueKind::Plain),
                None if value.is_null() || cell.is_empty() && rules.empty_is_missing => {
                    (Span::MISSING, ValueKind::Text)
                }
                None => (cell, ValueKind::Text),
            });
        }
        let keys =
            WordMap::from_indexed(entries.keys().map(|key| key.clone().into_bytes()).zip(0..).collect());
        Ok(Self { keys, targets, target_text, ignores_padding: !rules.is_strict })
    }

    /// The target of `cell`, which may be `Span::MISSING`.
    #[inline]
    pub fn find(&self, text: &Text, cell: Span) -> Option<(Span, ValueKind)> {
        let index = self.keys.find(text, cell).or_else(|| {
            let trimmed = trim(text.get(cell));
            (self.ignores_padding && trimmed.len() < cell.len()).then(|| self.keys.find_bytes(trimmed))?
        })?;
        Some(self.targets[index as usize])
    }

    /// Makes each mapped cell missing, and adds its target to `converted_values`.
    #[inline(never)]
    pub fn apply(&self, text: &mut Text, cells: &mut Cells) {
        for (row, cell) in cells.spans.iter_mut().enumerate() {
            let Some((target, kind)) = self.find(text, *cell) else { continue };
            *cell = Span::MISSING;
            if !target.is_missing() {
                let value = text.push_from(&self.target_text, target);
                cells.converted_values.push(ConvertedValue { row, value, kind });
            }
        }
    }
}

/// The canonical text of `value`, if it must not be parsed in the column's format: `0.5` is a half even among decimal
/// commas. `cell` is its text.
fn parse_target(value: &Value, cell: Span, text: &mut Text, rules: &FieldRules) -> Option<Vec<u8>> {
    match (value, rules.cast()) {
        (Value::Null, _) | (_, Cast::Text) => None,
        (Value::String(_), cast) => {
            let depends_on_column = matches!(cast.scalar(), Cast::Number(_))
                || cast.read(text, cell, ValueFormat::default()).is_err();
            (depends_on_column && rules.is_unambiguous_output(text, cell)).then(|| text.get(cell).to_vec())
        }
        _ => rules.casts.parse_literal("valueMap", value).ok(),
    }
}
