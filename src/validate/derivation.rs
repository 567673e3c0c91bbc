//! Computes the fields that have `derive`.
//!
//! An operation first yields its text inputs, which are parsed like a column of the file, with their own evidence and
//! questions. `join`, `split` and `coalesce` have one, which is their result. A sum has one for each operand that is text.

use super::cells::{Cells, ConvertedValue};
use super::field::FieldRules;
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::report::codes::values as codes;
use crate::core::report::quote_text;
use crate::core::suggest;
use crate::schema::{FieldType, Operation, SplitPart};
use crate::values::cast::{Cast, ValueFormat};
use crate::values::number::{Adder, trim_trailing_zeros};
use crate::values::output_type::ValueKind;
use crate::values::{ParseError, transforms, trim};
use std::mem::discriminant;

pub struct Derivation {
    pub column: usize,
    operation: Operation,
    operands: Vec<Operand>,
    /// By column: whether it is an operand, directly or through another derived field.
    pub depends_on: Vec<bool>,
}

struct Operand {
    column: usize,
    /// Its values are used as they are, instead of being parsed in the derived field's format.
    is_typed: bool,
}

impl Derivation {
    /// The derivations of `fields`, each after those that it depends on.
    pub fn compile_all(fields: &[FieldRules]) -> Result<Vec<Self>> {
        let mut pending = Vec::new();
        for (column, rules) in fields.iter().enumerate().filter(|(_, rules)| rules.is_derived()) {
            pending.push(Self::new(column, fields).map_err(|problem| rules.field.create_error(&problem))?);
        }
        let mut is_ready: Vec<_> = fields.iter().map(|rules| !rules.is_derived()).collect();
        let mut ordered: Vec<Self> = Vec::new();
        while let Some(first) = pending.first() {
            let has_operands = |next: &Self| next.operands.iter().all(|operand| is_ready[operand.column]);
            let Some(index) = pending.iter().position(has_operands) else {
                return Err(fields[first.column].field.create_error("its derive has a circular dependency."));
            };
            let mut next = pending.remove(index);
            for earlier in ordered.iter().filter(|it| next.operands.iter().any(|own| own.column == it.column))
            {
                next.depends_on.iter_mut().zip(&earlier.depends_on).for_each(|(own, other)| *own |= other);
            }
            is_ready[next.column] = true;
            ordered.push(next);
        }
        Ok(ordered)
    }

    /// The error is a user-facing message.
    fn new(column: usize, fields: &[FieldRules]) -> Result<Self, String> {
        let (field, cast) = (&fields[column].field, fields[column].cast());
        let derive = field.derive.as_ref().expect("the field is derived");
        let (operation, operand_names) = derive.get_operation()?;
        let names: Vec<_> = fields.iter().map(|rules| rules.field.name.as_str()).collect();
        let (mut operands, mut depends_on) = (Vec::new(), vec![false; fields.len()]);
        for name in operand_names {
            let quoted = quote_text(name);
            let column = names.iter().position(|known| known == name).ok_or_else(|| {
                format!(
                    "derive names {quoted}, which is no field. {}",
                    suggest::format_suggestion(name, &names)
                )
            })?;
            let operand = &fields[column];
            let is_typed = match (operand.cast(), cast) {
                (Cast::Number(_), _) if derive.is_sum() => true,
                (Cast::Text, Cast::Number(_)) if derive.is_sum() => false,
                _ if derive.is_sum() && operand.field.field_type == Some(FieldType::Year) => true,
                _ if derive.is_sum() => return Err(format!("its operand {quoted} must be a number field.")),
                (own @ (Cast::Number(_) | Cast::Temporal(_) | Cast::Boolean(_)), _) => {
                    discriminant(own) == discriminant(cast) && field.time_zone.is_none()
                }
                _ => false,
            };
            depends_on[column] = true;
            operands.push(Operand { column, is_typed });
        }
        Ok(Self { column, operation, operands, depends_on })
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.operation, Operation::Add | Operation::Subtract)
    }

    pub fn count_text_inputs(&self) -> usize {
        if self.is_sum() { self.operands.iter().filter(|operand| !operand.is_typed).count() } else { 1 }
    }

    /// Fills the derived column with the text input `index`, as `FieldRules::prepare` does from the file. Returns that
    /// text as it was before `valueMap` and the transforms.
    pub fn prepare_text_input(
        &self,
        index: usize,
        rules: &FieldRules,
        text: &mut Text,
        columns: &mut [Cells],
    ) -> Vec<Span> {
        let get_values = |operand: &Operand| &columns[operand.column].spans[..];
        let (first, mut typed_values) = (get_values(&self.operands[0]), Vec::new());
        let mut spans = vec![Span::MISSING; first.len()];
        match &self.operation {
            Operation::Add | Operation::Subtract => {
                let operand = self.operands.iter().filter(|operand| !operand.is_typed).nth(index);
                spans.copy_from_slice(operand.map_or(first, get_values));
            }
            Operation::Coalesce => {
                for (row, span) in spans.iter_mut().enumerate() {
                    let is_present = |it: &&Operand| !transforms::trim(text, get_values(it)[row]).is_empty();
                    let Some(operand) = self.operands.iter().find(is_present) else { continue };
                    *span = get_values(operand)[row];
                    if operand.is_typed {
                        typed_values.push(ConvertedValue { row, value: *span, kind: ValueKind::Number });
                    }
                }
            }
            Operation::Join { separator } => {
                let operands: Vec<_> = self.operands.iter().map(get_values).collect();
                join_columns(text, &operands, separator, &mut spans);
            }
            Operation::Split { separator, part } => {
                for (span, &value) in spans.iter_mut().zip(first) {
                    *span = select_part(text, value, separator, *part);
                }
            }
        }
        let cells = &mut columns[self.column];
        cells.fill_missing(0);
        cells.spans.extend(spans.iter().map(|&span| if span.is_empty() { Span::MISSING } else { span }));
        rules.normalize(text, cells);
        typed_values.iter().for_each(|typed| cells.spans[typed.row] = Span::MISSING);
        cells.converted_values.append(&mut typed_values);
        spans
    }

    /// Fills the derived column with the sums, except in each row that `is_skipped`. `parsed_inputs` are the values of the text inputs.
    #[inline(never)]
    pub fn compute_sums(
        &self,
        rules: &FieldRules,
        text: &mut Text,
        columns: &mut [Cells],
        parsed_inputs: &[Vec<Span>],
        is_skipped: &[bool],
        errors: &mut Vec<(u32, ParseError)>,
    ) {
        let mut parsed_inputs = parsed_inputs.iter();
        let get_values = |operand: &Operand| match operand.is_typed {
            true => &columns[operand.column].spans[..],
            false => &parsed_inputs.next().expect("one for each text operand")[..],
        };
        let operands: Vec<_> = self.operands.iter().map(get_values).collect();
        let (mut sums, mut adder) = (vec![Span::MISSING; operands[0].len()], Adder::default());
        let (subtracts, is_integer) =
            (self.operation == Operation::Subtract, rules.field.scalar_type() == FieldType::Integer);
        for (row, sum) in sums.iter_mut().enumerate().filter(|(row, _)| !is_skipped[*row]) {
            adder.terms.clear();
            for (index, values) in operands.iter().enumerate().filter(|(_, values)| !values[row].is_empty()) {
                adder.terms.push((values[row], subtracts && index > 0));
            }
            if adder.terms.is_empty() {
                continue;
            }
            match adder.write_sum(text, 0) {
                Some(value) => *sum = if is_integer { trim_trailing_zeros(text, value) } else { value },
                None => errors.push((row as u32, ParseError::Invalid(&codes::OUT_OF_RANGE))),
            }
        }
        let cells = &mut columns[self.column];
        cells.fill_missing(0);
        cells.spans.extend_from_slice(&sums);
        rules.casts.canonical.read_all(text, &mut cells.spans, ValueFormat::default(), errors);
        for (shown, sum) in cells.derived_text.iter_mut().zip(sums).filter(|(_, sum)| !sum.is_missing()) {
            *shown = sum;
        }
    }
}

/// Blank operands are left out, and the others are trimmed.
#[inline(never)]
fn join_columns(text: &mut Text, operands: &[&[Span]], separator: &str, results: &mut [Span]) {
    let (mut joined, separator) = (Text::default(), Text::from(separator.as_bytes()));
    let offset = text.len();
    for (row, result) in results.iter_mut().enumerate() {
        let start = joined.len();
        for values in operands {
            let value = transforms::trim(text, values[row]);
            if !value.is_empty() {
                joined.copy(&separator, Span::new(0, if joined.len() > start { separator.len() } else { 0 }));
                joined.copy(text, value);
            }
        }
        *result = Span::new(offset + start, offset + joined.len());
    }
    text.push(joined.bytes());
}

/// The separator `" "` stands for any run of white space. A value without the separator is its own first and last part.
fn select_part(text: &Text, value: Span, separator: &str, part: SplitPart) -> Span {
    let value = if separator == " " { transforms::trim(text, value) } else { value };
    let bytes = text.get(value);
    // The size of the separator that starts at `offset`, if one does.
    let match_separator = |offset: usize| {
        let size = match (separator, &bytes[offset..]) {
            (" ", [b' ' | b'\t'..=b'\r', ..]) => 1,
            (" ", rest @ [0xc2 | 0xe1..=0xe3, ..]) => {
                let character = &rest[..rest.len().min(if rest[0] == 0xc2 { 2 } else { 3 })];
                trim(character).is_empty().then_some(character.len())?
            }
            (_, rest) => (rest[0] == separator.as_bytes()[0] && rest.starts_with(separator.as_bytes()))
                .then_some(separator.len())?,
        };
        Some((offset, offset + size))
    };
    let (start, end) = match part {
        SplitPart::First | SplitPart::Rest => {
            (0..bytes.len()).find_map(match_separator).unwrap_or((bytes.len(), bytes.len()))
        }
        SplitPart::Initial | SplitPart::Last => {
            (0..bytes.len()).rev().find_map(match_separator).unwrap_or((0, 0))
        }
    };
    let selected = match part {
        SplitPart::First | SplitPart::Initial => Span { end: value.start + start as u32, ..value },
        SplitPart::Rest | SplitPart::Last => Span { start: value.start + end as u32, ..value },
    };
    transforms::trim(text, selected)
}
