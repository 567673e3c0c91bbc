//! One field of a schema, compiled.

use super::array_item::ItemRules;
use super::cells::{CellError, Cells, ConvertedValue};
use super::constraints::{Constraints, get_entry_value};
use super::json_rules::JsonRules;
use super::literal::FieldCasts;
use super::members::Members;
use super::messages::check_message_keys;
use super::value_map::ValueMap;
use crate::core::batch::{RecordBatch, Span, Text};
use crate::core::protocol::Converted;
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, quote_text};
use crate::schema::{Field, FieldType};
use crate::source::CellValidator;
use crate::values::cast::{Cast, ParseContext, ValueFormat};
use crate::values::number::{self, DecimalSeparator, SignConvention};
use crate::values::output_type::{OutputType, ValueKind};
use crate::values::word_map::WordMap;
use crate::values::{ParseError, full_width, transforms, trim};
use serde_json::Value;
use std::borrow::Cow;
use std::cell::RefCell;

pub struct FieldRules {
    pub field: Field,
    pub output_type: OutputType,
    /// Whether a missing cell is an error. It is not if the field has a `default`.
    pub is_required: bool,
    /// Whether a derived field reads this one.
    pub is_operand: bool,
    /// Whether the option `converters` has a function for this column.
    pub has_converter: bool,
    pub is_strict: bool,
    /// Whether white space around a value, and therefore around a missing value, is ignored.
    ignores_padding: bool,
    pub empty_is_missing: bool,
    missing_words: Option<WordMap<()>>,
    pub(super) casts: FieldCasts,
    constraints: Constraints,
    warnings: Option<Box<Constraints>>,
    pub(super) members: Option<Box<Members>>,
    /// The `enum` of a list's items. It only matches spellings; the schema's validator rejects other items.
    item_members: Option<Box<Members>>,
    pub(super) value_map: Option<Box<ValueMap>>,
    /// The canonical text of the field's `default`.
    default: Option<Vec<u8>>,
    array_item: Option<Box<ItemRules>>,
    pub json_rules: JsonRules,
    scratch: RefCell<Text>,
}

impl FieldRules {
    /// `missing` is the schema's `missingValues`. The error is a user-facing message.
    pub fn new(
        field: &Field,
        missing: Option<&[Value]>,
        java_pattern: Option<&str>,
        parse_context: &ParseContext,
    ) -> Result<Self, String> {
        let casts = FieldCasts::new(field, java_pattern, parse_context)?;
        if let Cast::Phone { region: Some(region), host } = casts.input.scalar()
            && !host.knows_phone_region(region)
        {
            return Err(format!(
                "the region {} is unknown. Use a country code such as \"GB\".",
                quote_text(region)
            ));
        }
        let missing = get_missing_values(field, missing)?;
        let words: Vec<_> = missing.iter().filter(|word| !word.is_empty()).map(|word| (word, ())).collect();
        check_message_keys(field)?;
        let compile = |is_warning| Constraints::new(field, is_warning, &casts, &*parse_context.host);
        let warnings = field.warnings.as_ref().map(|_| compile(true).map(Box::new)).transpose();
        let mut rules = Self {
            field: field.clone(),
            output_type: OutputType::new(&field.as_type_spec())?,
            is_required: field.is_required() && field.default.is_none(),
            is_operand: false,
            has_converter: false,
            is_strict: parse_context.is_strict,
            ignores_padding: !parse_context.is_strict && !matches!(casts.input, Cast::Text),
            array_item: ItemRules::new(field, parse_context)?.map(Box::new),
            empty_is_missing: missing.contains(&"") || field.derive.is_some(),
            missing_words: (!words.is_empty()).then(|| WordMap::new(words)),
            constraints: compile(false)?,
            warnings: warnings.map_err(|problem| format!("in its warnings, {problem}"))?,
            members: Members::new(field, &casts)?.map(Box::new),
            item_members: Members::for_list_items(field, parse_context)?.map(Box::new),
            value_map: None,
            default: None,
            json_rules: JsonRules::new(&field.source, &*parse_context.host)?,
            casts,
            scratch: RefCell::default(),
        };
        rules.default = field.default.as_ref().map(|value| rules.parse_default(value)).transpose()?;
        Ok(rules)
    }

    /// The error is a user-facing message.
    fn parse_default(&self, value: &Value) -> Result<Vec<u8>, String> {
        let member =
            self.get_matchable_members().and_then(|it| it.find_canonical(value.as_str()?.as_bytes()));
        let canonical = match member {
            Some(canonical) => canonical.to_vec(),
            None => self.casts.parse_literal("default", value)?,
        };
        let (mut text, mut errors) = (Text::from(&b" "[..]), Vec::new());
        let span = text.push(&canonical);
        self.check(&text, &[span], false, 0, &mut errors);
        match errors.first() {
            Some(error) => Err(format!("its default {value} violates a constraint ({}).", error.code.id)),
            None => Ok(canonical),
        }
    }

    /// Parses a local date or date-time in ISO 8601, whatever the field's `format`.
    pub fn get_local_iso_cast(&self) -> &Cast {
        self.casts.zoned.as_deref().unwrap_or(&self.casts.canonical)
    }

    pub fn is_derived(&self) -> bool {
        self.field.derive.is_some()
    }

    /// Whether the field has an `enum` among its constraints, or `categories`.
    pub fn has_enum(&self) -> bool {
        self.constraints.has_enum()
    }

    /// Whether the column's cells are evidence of a number or date format.
    pub fn has_value_format(&self) -> bool {
        matches!(self.cast().scalar(), Cast::Number(_) | Cast::Temporal(_))
    }

    pub fn cast(&self) -> &Cast {
        &self.casts.input
    }

    /// Whether the field accepts a converter result of any type.
    pub fn is_untyped(&self) -> bool {
        matches!(self.field.field_type, None | Some(FieldType::Any)) && matches!(self.casts.input, Cast::Text)
    }

    /// The byte length up to which no rule inspects a non-empty cell.
    fn max_unchecked_length(&self) -> usize {
        let is_plain = matches!(self.casts.input, Cast::Text) && self.missing_words.is_none();
        let is_inspected =
            self.field.transforms.is_some() || self.value_map.is_some() || self.warnings.is_some();
        if is_plain && !is_inspected { self.constraints.max_unchecked_length() } else { 0 }
    }

    /// Fills `cells` from the file's column `index`, and normalizes them.
    pub fn prepare(&self, batch: &mut RecordBatch, index: usize, cells: &mut Cells, needs_text: bool) {
        if cells.gather(batch, index) {
            cells.unescape(
                batch,
                index,
                self.is_strict,
                if needs_text { 0 } else { self.max_unchecked_length() },
            );
        }
        self.normalize(&mut batch.text, cells);
        self.json_rules.unwrap_arrays(&self.casts.input, &mut batch.text, &mut cells.spans);
        if batch.is_sheet {
            self.separate_typed_cells(batch, index, cells, !self.has_converter);
        }
    }

    /// Applies `valueMap`, and to the other cells the transforms and `missingValues`.
    pub(super) fn normalize(&self, text: &mut Text, cells: &mut Cells) {
        if !self.empty_is_missing {
            cells.spans.iter_mut().filter(|span| span.is_missing()).for_each(|span| *span = Span::EMPTY);
        }
        if let Some(value_map) = &self.value_map {
            value_map.apply(text, cells);
        }
        if let Some(transforms) = &self.field.transforms {
            for span in cells.spans.iter_mut().filter(|span| !span.is_missing()) {
                // A missing value matches both before and after the transforms.
                if !self.mark_missing(text, *span).is_missing() {
                    *span = transforms::apply(transforms, text, *span);
                }
                *span = self.mark_missing(text, *span);
            }
        } else if self.missing_words.is_some() {
            cells
                .spans
                .iter_mut()
                .filter(|span| !span.is_empty())
                .for_each(|span| *span = self.mark_missing(text, *span));
        }
        cells.converted_values.retain(|mapped| {
            if mapped.kind == ValueKind::Text {
                cells.spans[mapped.row] = mapped.value;
            }
            mapped.kind != ValueKind::Text
        });
    }

    fn get_matchable_members(&self) -> Option<&Members> {
        self.members.as_deref().filter(|members| !self.is_strict && members.has_other_spellings())
    }

    /// Replaces other spellings of the field's members. Returns whether all cells are then known to be members.
    pub fn match_members(&self, text: &mut Text, cells: &mut Cells) -> bool {
        if let (Some(members), Cast::List { .. }) = (&self.item_members, self.cast()) {
            members.match_items(text, &mut cells.spans, self.field.list_delimiter());
        }
        let is_missing = |cell: &[u8]| self.is_padded_missing(cell);
        self.get_matchable_members().is_some_and(|members| members.match_cells(text, cells, &is_missing))
    }

    /// Gives the missing cells the field's `default`, if it has one.
    pub fn apply_default(&self, text: &mut Text, cells: &mut Cells) {
        let Some(default) = &self.default else { return };
        let value = if default.is_empty() { Span::EMPTY } else { text.push(default) };
        cells.spans.iter_mut().for_each(|span| *span = if span.is_missing() { value } else { *span });
    }

    #[inline]
    pub(super) fn mark_missing(&self, text: &Text, cell: Span) -> Span {
        match &self.missing_words {
            _ if cell.is_empty() && !self.empty_is_missing => Span::EMPTY,
            Some(words) if words.find(text, cell).is_some() => Span::MISSING,
            _ if cell.is_empty() => Span::MISSING,
            Some(words) if self.ignores_padding && is_padded_word(words, text.get(cell)) => Span::MISSING,
            _ => cell,
        }
    }

    /// Spaces around a typed value don't count, so neither do those around a missing one.
    pub fn is_padded_missing(&self, cell: &[u8]) -> bool {
        !self.is_strict
            && match trim(cell) {
                [] => self.empty_is_missing,
                word => self.missing_words.as_ref().is_some_and(|words| words.find_bytes(word).is_some()),
            }
    }

    /// Stores a converter's result for `row`: a string in `spans`, any other value in `converted_values`.
    pub fn apply_converted(
        &self,
        converted: Converted,
        text: &mut Text,
        cells: &mut Cells,
        row: usize,
        column: usize,
    ) -> Result<(), CellError> {
        cells.spans[row] = Span::MISSING;
        match converted.into_value(self.output_type.list_delimiter.as_deref()) {
            Ok(None) => {}
            Ok(Some((value, ValueKind::Text))) => {
                let cell = text.push(value.as_bytes());
                cells.spans[row] = self.mark_missing(text, cell);
            }
            Ok(Some((value, kind))) => {
                cells.converted_values.push(ConvertedValue { row, value: text.push(value.as_bytes()), kind })
            }
            Err(Some(reason)) => {
                return Err(CellError::new(row, column, &codes::CONVERTER).with_reason(reason));
            }
            Err(None) => return Err(CellError::new(row, column, &codes::NOT_A_LIST)),
        }
        Ok(())
    }

    /// Moves `converted_values` into `spans`. Each must have the field's type, if there is one.
    pub fn restore_converted(&self, text: &mut Text, cells: &mut Cells, errors: &mut Vec<(u32, ParseError)>) {
        for ConvertedValue { row, value, kind } in std::mem::take(&mut cells.converted_values) {
            if kind == ValueKind::Plain {
                cells.spans[row] = value;
                continue;
            }
            if self.is_untyped() {
                cells.set_value_with_kind(row, value, kind);
                continue;
            }
            // Only a workbook has values of the kind `Text` here, and its date-times are local.
            let cast =
                if kind == ValueKind::Text { self.get_local_iso_cast() } else { &self.casts.canonical };
            let read = cast.read(text, value, ValueFormat::default());
            cells.spans[row] = read.unwrap_or(value);
            errors.extend(read.err().map(|error| (row as u32, error)));
        }
    }

    /// Whether `cell` is in the output format, and has no other interpretation.
    pub fn is_unambiguous_output(&self, text: &mut Text, cell: Span) -> bool {
        let (cast, mut items) = (&self.casts.canonical, Vec::new());
        cast.collect_scalars(text, cell, &mut items);
        cast.read(text, cell, ValueFormat::default()).is_ok_and(|value| text.get(value) == text.get(cell))
            && !items.iter().any(|&item| number::is_ambiguous(text.get(item)))
    }

    /// `are_members` is the result of `match_members`.
    pub fn check(
        &self,
        text: &Text,
        values: &[Span],
        are_members: bool,
        column: usize,
        errors: &mut Vec<CellError>,
    ) {
        self.constraints.check(&self.casts.input, text, values, are_members, column, errors);
        self.json_rules.check(&self.casts.input, text, values, column, errors);
        if let Some(item_rules) = &self.array_item {
            item_rules.check(text, values, column, errors);
        }
    }

    /// Checks the field's `warnings`, except `required` and `unique`.
    pub fn check_warnings(&self, text: &Text, values: &[Span], column: usize, warnings: &mut Vec<CellError>) {
        if let Some(constraints) = &self.warnings {
            constraints.check(&self.casts.input, text, values, false, column, warnings);
        }
    }

    /// Like `describe`, for a violation of the field's `warnings`.
    pub fn describe_warning(&self, diagnostic: Diagnostic) -> Diagnostic {
        let Some(constraints) = &self.warnings else { return diagnostic };
        let (Ok(diagnostic) | Err(diagnostic)) = constraints.describe(diagnostic);
        diagnostic
    }

    /// `Cast::get_key` for a value that a callback returned, which may not have the field's type.
    #[inline(never)]
    pub fn get_replacement_key<'a>(&self, value: &'a [u8]) -> Cow<'a, [u8]> {
        let text = &mut *self.scratch.borrow_mut();
        text.clear();
        let cell = text.push(value);
        let read = self.casts.canonical.read(text, cell, ValueFormat::default());
        if read.is_ok_and(|read| text.get(read) == value) {
            self.casts.input.get_key(value)
        } else {
            value.into()
        }
    }

    /// The rows whose integers a double would round.
    pub fn find_large_integers(&self, text: &Text, cells: &Cells) -> Vec<usize> {
        let applies =
            self.output_type.kind == ValueKind::Number && self.field.scalar_type() == FieldType::Integer;
        let values = if applies && cells.has_long_cell() { &cells.spans[..] } else { &[] };
        let mut items = Vec::new();
        let is_large = |&row: &usize| {
            self.casts.input.collect_scalars(text, values[row], &mut items);
            !items.iter().all(|&item| number::is_safe_integer(text.get(item)))
        };
        (0..values.len()).filter(is_large).collect()
    }

    /// Adds the details that the message needs.
    pub fn describe(&self, diagnostic: Diagnostic, value_format: ValueFormat) -> Diagnostic {
        if diagnostic.code == &codes::NOT_A_LIST {
            return diagnostic.detail("delimiter", quote_text(self.field.list_delimiter()));
        }
        self.constraints
            .describe(diagnostic)
            .unwrap_or_else(|diagnostic| self.casts.input.describe(diagnostic, value_format))
    }
}

#[inline]
fn is_padded_word(words: &WordMap<()>, cell: &[u8]) -> bool {
    let trimmed = trim(cell);
    trimmed.len() < cell.len() && words.find_bytes(trimmed).is_some()
}

pub(super) fn get_missing_values<'a>(
    field: &'a Field,
    schema_values: Option<&'a [Value]>,
) -> Result<Vec<&'a str>, &'static str> {
    let Some(entries) = field.missing_values.as_deref().or(schema_values) else { return Ok(vec![""]) };
    let texts = entries.iter().map(|entry| get_entry_value(entry).as_str()).collect::<Option<_>>();
    texts.ok_or("missingValues must hold strings, or objects with a string as their value.")
}

impl CellValidator for FieldRules {
    fn field(&self) -> &Field {
        &self.field
    }

    fn is_selective(&self) -> bool {
        !self.has_converter
            && (!matches!(self.casts.input.scalar(), Cast::Text) || self.constraints.is_selective())
    }

    fn fits(&self, cell: &[u8]) -> bool {
        let text = &mut *self.scratch.borrow_mut();
        text.clear();
        let raw = text.push(cell);
        if let Some((target, _)) = self.value_map.as_ref().and_then(|value_map| value_map.find(text, raw)) {
            return !(target.is_missing() && self.is_required);
        }
        let raw = match &self.field.transforms {
            Some(transforms) if !self.mark_missing(text, raw).is_missing() => {
                transforms::apply(transforms, text, raw)
            }
            _ => raw,
        };
        let raw = self.mark_missing(text, raw);
        if raw.is_missing() || self.is_selective() && self.is_padded_missing(cell) {
            return !self.is_required;
        }
        if self.get_matchable_members().is_some_and(|members| members.find_canonical(text.get(raw)).is_some())
        {
            return true;
        }
        let currency = number::NumberParts::split(cell, true).and_then(|parts| parts.affixes.currency);
        self.has_converter
            || DecimalSeparator::BOTH.into_iter().any(|mark| {
                let value_format = ValueFormat {
                    numbers: number::ValueFormat {
                        mark: Some(mark),
                        currency,
                        sign_convention: Some(SignConvention::Unsigned),
                    },
                    ..ValueFormat::default()
                };
                let mut errors = Vec::new();
                match (self.casts.input.read(text, raw, value_format), &self.casts.input) {
                    (Ok(value), _) => self.check(text, &[value], false, 0, &mut errors),
                    (Err(ParseError::Ambiguous), Cast::Temporal(reader)) => {
                        return reader.fits(&full_width::fold(text.get(raw)));
                    }
                    (Err(error), _) => return error == ParseError::Ambiguous,
                }
                errors.is_empty()
            })
    }
}
