//! Applies the `jsonRules` that concern the whole call or whole rows.

use super::column_batch::ColumnBatch;
use crate::core::batch::{RecordBatch, Text};
use crate::core::error::{Error, Result};
use crate::core::protocol::{Call, RowCheck};
use crate::core::report::codes::input::CELL_ERROR;
use crate::core::report::codes::values as codes;
use crate::options::{ExtraColumns, Options};
use crate::schema::Schema;
use crate::sink::{write_cell, write_string};
use crate::validate::{CellError, ErrorDetail, Rules, get_json_rule};
use crate::values::output_type::ValueKind;

/// Sets the options that `schema` implies, and fails if the call lacks the validator that it depends on.
pub fn apply_json_rules(schema: &Schema, call: &Call, options: &mut Options) -> Result<()> {
    if get_json_rule(&schema.source, "validator").is_some() && !call.row_checks.contains(&RowCheck::Schema) {
        return Err(Error::schema(
            "This is only the JSON of a schema that also has functions, such as refinements or transforms. \
             Give the original schema object as \"schema\".",
        ));
    }
    if get_json_rule(&schema.source, "keepsExtraColumns").is_some() {
        options.extra_columns.get_or_insert(ExtraColumns::Keep);
    }
    Ok(())
}

/// Runs after the columns of `batch` are checked. `indexes` gives each column's index in the file.
pub fn check_json_rules(
    call: &Call,
    rules: &Rules,
    batch: &mut RecordBatch,
    indexes: &[Option<usize>],
    checked: &mut ColumnBatch,
) {
    let ColumnBatch { columns, errors, .. } = checked;
    errors.retain(|error| {
        let (row, Some(column)) = (error.row as usize, error.column) else { return true };
        let column = column as usize;
        let is_invalid_text =
            ![&codes::REQUIRED, &codes::CONVERTER, &codes::AMBIGUOUS, &CELL_ERROR].contains(&error.code);
        let own = &rules.fields[column].json_rules;
        // Only a cell that something else will check may stay text.
        let is_lenient =
            own.is_lenient && (own.schema.is_some() || call.row_checks.contains(&RowCheck::Schema));
        match indexes[column] {
            Some(index) if is_lenient && is_invalid_text => {
                let raw = batch.cell(batch.rows[row], index).into_owned();
                columns[column].set_value_with_kind(row, batch.text.push(&raw), ValueKind::Text);
                false
            }
            _ => true,
        }
    });
    if !rules.has_json_schemas() {
        return;
    }
    let mut is_rejected = vec![false; batch.rows.len()];
    errors.iter().for_each(|error| is_rejected[error.row as usize] = true);
    let mut json = Text::default();
    for row in (0..batch.rows.len()).filter(|&row| !is_rejected[row]) {
        let error_count = errors.len();
        json.clear();
        json.push(b"{");
        for (column, (rules, cells)) in rules.fields.iter().zip(&*columns).enumerate() {
            let is_missing = cells.spans[row].is_missing();
            if is_missing && !rules.json_rules.is_nullable {
                continue;
            }
            json.push(if json.len() > 1 { b"," } else { b"" });
            write_string(&mut json, cells.name.as_bytes());
            json.push(if is_missing { b":null" } else { b":" });
            if is_missing {
                continue;
            }
            let start = json.len();
            write_cell(&mut json, &batch.text, cells, row);
            if let Some(schema) = &rules.json_rules.schema
                && let Some(reason) = schema.violation(&String::from_utf8_lossy(&json.bytes()[start..]))
            {
                errors.push(CellError::new(row, column, &codes::JSON_SCHEMA).with_reason(reason));
            }
        }
        json.push(b"}");
        if let Some(schema) = rules.json_rules.schema.as_ref().filter(|_| errors.len() == error_count)
            && let Some(reason) = schema.violation(&String::from_utf8_lossy(json.bytes()))
        {
            let name = schema.find_invalid_property(&String::from_utf8_lossy(json.bytes()));
            let column = columns.iter().position(|cells| Some(&cells.name) == name.as_ref());
            let (column, detail) = (column.map(|column| column as u32), ErrorDetail::Reason(reason));
            errors.push(CellError { row: row as u32, column, code: &codes::ROW_JSON_SCHEMA, detail });
        }
    }
}
