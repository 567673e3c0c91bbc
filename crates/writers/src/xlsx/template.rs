//! A template as a workbook: typed columns, input validation, and drop-down lists.

use super::cell::{Cell, NumberFormat};
use super::sheet::{ColumnLayout, MAX_ROW_COUNT, Sheet, Style, create_format, write_cell_at};
use crate::description::{Description, ValueType};
use crate::template::{TemplateColumn, list_columns};
use crate::{Result, Writer};
use rust_xlsxwriter::{DataValidation, DataValidationRule, Formula, Worksheet, utility};

/// The hidden sheet that has the lists which cannot be written inline.
const LIST_SHEET_NAME: &str = "Lists";
/// A spreadsheet rounds a longer integer.
const MAX_INTEGER: f64 = 999_999_999_999_999.0;
/// The serial number of 10000-01-01.
const END_DATE_SERIAL: f64 = 2_958_466.0;

pub struct TemplateWriter(pub Description);

impl Writer for TemplateWriter {
    fn write(&mut self, _: &[u8], _: &mut Vec<u8>) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        let columns = list_columns(&self.0);
        let mut sheet = Sheet::new(&Vec::from_iter(columns.iter().map(create_layout)), 0)?;
        let (mut list_sheet, mut list_count) = (Worksheet::new(), 0);
        for (index, column) in columns.iter().enumerate() {
            if let Some(description) = column.field.description.as_deref().filter(|text| !text.is_empty()) {
                sheet.add_note(index, description)?;
            }
            let validation = match list_choices(column) {
                choices if choices.is_empty() => create_range_validation(column),
                choices => Some(create_list_validation(&choices, &mut list_sheet, &mut list_count)?),
            };
            if let Some(validation) = validation {
                let index = index as u16;
                sheet.get_worksheet()?.add_data_validation(
                    1,
                    index,
                    MAX_ROW_COUNT - 1,
                    index,
                    &validation,
                )?;
            }
        }
        sheet.start_row("format")?;
        for (index, column) in columns.iter().enumerate() {
            // The user overwrites this row, so it has the formats of the columns.
            sheet.write_formatted_cell(index, &create_example_cell(column), None, Style::Plain)?;
        }
        if list_count > 0 {
            list_sheet.set_name(LIST_SHEET_NAME)?.set_hidden(true);
            sheet.workbook.push_worksheet(list_sheet);
        }
        sheet.finish(output)
    }
}

/// Numbers that may be too long for a typed cell are text. So are booleans, whose words the field defines.
fn get_input_type(TemplateColumn { field, .. }: &TemplateColumn) -> ValueType {
    match field.get_cell_type() {
        ValueType::Integer | ValueType::Number if field.read_as.is_some() => ValueType::Text,
        ValueType::Boolean => ValueType::Text,
        value_type => value_type,
    }
}

fn create_layout<'a>(column: &TemplateColumn<'a>) -> ColumnLayout<'a> {
    ColumnLayout {
        header: column.header,
        header_style: if column.is_required { Style::RequiredHeader } else { Style::Header },
        format: match get_input_type(column) {
            ValueType::Integer => NumberFormat::Fixed(0),
            value_type => NumberFormat::for_type(value_type),
        },
        width: list_choices(column)
            .iter()
            .chain([&create_example_cell(column)])
            .map(Cell::get_width)
            .max()
            .unwrap_or(0),
    }
}

fn create_example_cell<'a>(column: &'a TemplateColumn) -> Cell<'a> {
    let canonical = column.example.canonical.as_ref();
    canonical
        .and_then(|value| Cell::parse_typed(value.as_bytes(), get_input_type(column)))
        .unwrap_or_else(|| Cell::from_text(&column.example.text))
}

/// The entries of the column's drop-down list, if it has one.
fn list_choices(column: &TemplateColumn) -> Vec<Cell<'static>> {
    let create_cell = |value: &str| {
        Cell::parse_typed(value.as_bytes(), get_input_type(column))
            .unwrap_or_else(|| Cell::from_text(column.format_value(value).unwrap_or_default()))
    };
    match column.field.get_cell_type() {
        ValueType::Boolean if column.allowed_values.is_empty() => ["true", "false"].map(create_cell).into(),
        _ => column.allowed_values.iter().map(|value| create_cell(value)).collect(),
    }
}

/// An inline list has at most 255 characters, and spreadsheets split, trim and parse its entries. Any list that this
/// would alter becomes a further column of `list_sheet`.
fn create_list_validation(
    choices: &[Cell],
    list_sheet: &mut Worksheet,
    list_count: &mut u16,
) -> Result<DataValidation> {
    let is_plain_word = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !text.ends_with(' ')
            && text.chars().all(|character| character.is_alphanumeric() || " -".contains(character))
    };
    let get_word = |cell: &Cell| match cell {
        Cell::Text(text) if is_plain_word(text) => Some(text.to_string()),
        _ => None,
    };
    if let Some(words) = choices.iter().map(get_word).collect::<Option<Vec<_>>>()
        && let Ok(validation) = DataValidation::new().allow_list_strings(&words)
    {
        return Ok(validation);
    }
    for (row, cell) in (0..).zip(choices) {
        let format = cell.get_format().map(|format| create_format(format, Style::Plain));
        write_cell_at(list_sheet, row, *list_count, cell, format.as_ref())?;
    }
    let range = utility::cell_range_absolute(0, *list_count, choices.len() as u32 - 1, *list_count);
    *list_count += 1;
    Ok(DataValidation::new().allow_list_formula(Formula::new(format!("{LIST_SHEET_NAME}!{range}"))))
}

/// Restricts a typed column to its type and bounds. An exclusive bound is left for the import to enforce exactly.
fn create_range_validation(column: &TemplateColumn) -> Option<DataValidation> {
    let value_type = get_input_type(column);
    let create_rule = |default_minimum: f64, default_maximum: f64| {
        let get_bound = |names: [&str; 2], default| {
            let bound = names.into_iter().find_map(|name| column.get_bound(name));
            match bound.and_then(|bound| Cell::parse_typed(bound.as_bytes(), value_type)) {
                Some(Cell::Number(number, _)) => Formula::new(number.to_string()),
                _ => Formula::new(f64::to_string(&default)),
            }
        };
        DataValidationRule::Between(
            get_bound(["minimum", "exclusiveMinimum"], default_minimum),
            get_bound(["maximum", "exclusiveMaximum"], default_maximum),
        )
    };
    let validation = DataValidation::new();
    Some(match value_type {
        ValueType::Text | ValueType::Boolean => return None,
        ValueType::Integer => validation.allow_whole_number_formula(create_rule(-MAX_INTEGER, MAX_INTEGER)),
        ValueType::Number => validation.allow_decimal_number_formula(create_rule(-MAX_INTEGER, MAX_INTEGER)),
        ValueType::Date | ValueType::Datetime => {
            validation.allow_date_formula(create_rule(1.0, END_DATE_SERIAL))
        }
        ValueType::Time => validation.allow_time_formula(create_rule(0.0, 1.0)),
    })
}
