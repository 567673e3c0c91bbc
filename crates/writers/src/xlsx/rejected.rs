//! The rejected rows as a workbook that can be corrected and read again.
//!
//! A number or date that the engine has parsed is a typed cell, so that reading it again does not depend on the
//! formats of the original file. Every other cell is the text that the file had.

use super::cell::{Cell, NumberFormat};
use super::sheet::{ColumnLayout, MAX_CELL_LENGTH, Sheet, Style, exceeds_cell_length};
use crate::description::{Description, Field, ValueType, format_entry};
use crate::number::DOUBLE_DIGITS;
use crate::{Result, Writer};
use csv_preflight_formula_guard::has_formula_guard;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;

/// Notes stay in memory until the end, and many of them slow a spreadsheet down.
const MAX_NOTE_COUNT: usize = 1000;
/// How many of the first rows determine the column widths.
const SAMPLE_ROW_COUNT: usize = 200;
/// In characters. The column is frozen, so it must leave room for the others.
const REASON_WIDTH: usize = 48;
const LONG_CELL_REASON: &str = "A cell is too long for a workbook and shows #VALUE!. Enter a shorter text, or correct the original file.";
/// The error values that a formula can state literally.
const ERROR_VALUES: [&str; 7] = ["#VALUE!", "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!"];

/// The input is a sequence of these. The rows have the form of the engine's review pages.
#[derive(Deserialize)]
struct Page {
    file: Option<String>,
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    /// Overrides that of the page.
    file: Option<String>,
    line: u64,
    text: String,
    /// `None` if the record could not be split.
    cells: Option<Vec<Option<String>>>,
    /// The canonical values of the numbers and dates that were parsed.
    #[serde(default)]
    values: Vec<Option<String>>,
    issues: Vec<Issue>,
}

#[derive(Deserialize)]
struct Issue {
    code: String,
    column: Option<String>,
    message: String,
}

struct Column {
    /// The index of its field, and of its cell in a `Row`.
    index: usize,
    name: String,
    /// The derived fields that have this one as an operand. They have no column, so it shows their issues.
    dependent_names: Vec<String>,
    value_type: ValueType,
    /// Whether the field rejects ISO 8601 text.
    has_date_pattern: bool,
    /// Texts that are replaced before the field's type applies: missing values, and the keys of `valueMap`.
    reserved_texts: HashSet<String>,
}

impl Column {
    fn new(
        index: usize,
        field: &Field,
        derived_fields: &[&Field],
        Description { schema, settings, .. }: &Description,
    ) -> Self {
        let file_settings = settings["files"].as_object().into_iter().flat_map(|files| files.values());
        let has_pattern = |settings: &Value| settings["datePatterns"][&field.name].is_string();
        let missing_values = field.missing_values.as_ref().or(schema.missing_values.as_ref());
        let mapped_texts =
            settings["valueMap"][&field.name].as_object().into_iter().flat_map(|map| map.keys());
        Self {
            index,
            name: field.name.clone(),
            dependent_names: derived_fields
                .iter()
                .filter(|derived| derived.has_operand(&field.name))
                .map(|derived| derived.name.clone())
                .collect(),
            value_type: field.get_cell_type(),
            has_date_pattern: field.get_date_pattern().is_some()
                || file_settings.chain([settings]).any(has_pattern),
            reserved_texts: missing_values
                .into_iter()
                .flatten()
                .map(format_entry)
                .chain(mapped_texts.cloned())
                .collect(),
        }
    }

    fn has_issue(&self, issue: &Issue) -> bool {
        issue.column.as_ref().is_some_and(|name| *name == self.name || self.dependent_names.contains(name))
    }

    fn create_cell<'a>(&self, raw: &'a str, value: Option<&'a str>) -> Cell<'a> {
        let is_reserved = |text: &str| self.reserved_texts.contains(text);
        let Some(value) = value.filter(|value| !raw.is_empty() && !is_reserved(raw) && !is_reserved(value))
        else {
            return create_raw_cell(raw);
        };
        let is_numeric = matches!(self.value_type, ValueType::Integer | ValueType::Number);
        match Cell::parse_typed(value.as_bytes(), self.value_type) {
            Some(Cell::Number(number, _)) if is_numeric && is_reserved(&number.to_string()) => {
                create_raw_cell(raw)
            }
            Some(cell) => cell,
            // Unlike the original text, ISO 8601 raises no question about the date order.
            None => Cell::from_text(if is_numeric || self.has_date_pattern { raw } else { value }),
        }
    }
}

/// A cell that was typed with a formula guard gets one more, since reading the file removes one.
fn create_raw_cell(raw: &str) -> Cell<'_> {
    if has_formula_guard(raw.as_bytes()) { Cell::from_text(format!("'{raw}")) } else { Cell::from_text(raw) }
}

pub struct RejectedWriter {
    /// The headers of the columns for file (optional), line and reason.
    annotations: Vec<String>,
    long_cell_reason: String,
    columns: Vec<Column>,
    sheet: Option<Sheet>,
    note_count: usize,
}

impl RejectedWriter {
    pub fn new(description: Description) -> Self {
        let names =
            description.annotations.clone().unwrap_or_else(|| ["file", "line", "reason"].map(String::from));
        let fields = description.schema.fields.iter();
        let derived_fields: Vec<_> = fields.clone().filter(|field| field.is_derived()).collect();
        let create_column = |(index, field)| Column::new(index, field, &derived_fields, &description);
        Self {
            columns: fields.enumerate().filter(|(_, field)| !field.is_derived()).map(create_column).collect(),
            annotations: names[usize::from(!description.has_several_files)..].into(),
            long_cell_reason: description.long_cell_reason.unwrap_or_else(|| LONG_CELL_REASON.into()),
            sheet: None,
            note_count: 0,
        }
    }

    /// The cells after the annotations. A record that could not be split is written whole to the first.
    fn create_cells<'a>(&self, row: &'a Row) -> Vec<Cell<'a>> {
        let Some(cells) = &row.cells else { return vec![create_raw_cell(&row.text)] };
        let create_cell = |column: &Column| {
            let raw = cells.get(column.index).and_then(Option::as_deref).unwrap_or_default();
            let is_cell_error =
                |issue: &Issue| issue.code == "cell-error" && issue.column.as_ref() == Some(&column.name);
            if row.issues.iter().any(is_cell_error) {
                // As text, it would be accepted the next time.
                return Cell::Error(
                    ERROR_VALUES.into_iter().find(|&code| code == raw).unwrap_or(ERROR_VALUES[0]),
                );
            }
            column.create_cell(raw, row.values.get(column.index).and_then(Option::as_deref))
        };
        self.columns.iter().map(create_cell).collect()
    }

    fn create_sheet(&self, page: &Page) -> Result<Sheet> {
        let file_width =
            page.file.as_ref().or(page.rows.first().and_then(|row| row.file.as_ref())).map_or(0, String::len);
        let annotation_layouts = [
            (NumberFormat::Text, file_width.min(24)),
            (NumberFormat::General, 0),
            (NumberFormat::General, REASON_WIDTH),
        ];
        let annotations = self.annotations.iter().zip(&annotation_layouts[3 - self.annotations.len()..]);
        let create_layout =
            |header, format, width| ColumnLayout { header, header_style: Style::Header, format, width };
        let mut layouts: Vec<_> = annotations
            .map(|(name, &(format, width))| create_layout(name, format, width))
            .chain(
                self.columns
                    .iter()
                    .map(|it| create_layout(&it.name, NumberFormat::for_type(it.value_type), 0)),
            )
            .collect();
        for row in page.rows.iter().filter(|row| row.cells.is_some()).take(SAMPLE_ROW_COUNT) {
            for (layout, cell) in layouts[self.annotations.len()..].iter_mut().zip(self.create_cells(row)) {
                layout.width = layout.width.max(cell.get_width());
            }
        }
        Sheet::new(&layouts, self.annotations.len() as u16)
    }

    /// The engine recognizes the file by a reason that cites its line, which an app's own message may not do.
    fn cite_line(&self, reason: String, line: u64) -> String {
        let mut citation = format!("{} {line}", self.annotations[self.annotations.len() - 2]);
        if reason.to_lowercase().contains(&citation.to_lowercase()) {
            return reason;
        }
        if let Some(initial) = citation.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        format!("{citation}: {reason}")
    }

    fn write_row(&mut self, sheet: &mut Sheet, row: &Row, file: Option<&str>) -> Result<()> {
        let mut cells = self.create_cells(row);
        let is_too_long = |cell: &Cell| matches!(cell, Cell::Text(text) if exceeds_cell_length(text));
        let long_cell_reason = cells.iter().any(is_too_long).then_some(self.long_cell_reason.as_str());
        let reason =
            Vec::from_iter(row.issues.iter().map(|issue| &*issue.message).chain(long_cell_reason)).join(" ");
        let reason = self.cite_line(reason, row.line);
        let annotations = [
            (Cell::from_text(file.unwrap_or_default()), Style::Plain),
            (Cell::Number(row.line as f64, NumberFormat::General), Style::Plain),
            (Cell::from_text(&reason[..reason.floor_char_boundary(MAX_CELL_LENGTH)]), Style::Wrapped),
        ];
        sheet.start_row("rejectedFormat")?;
        for (index, (cell, style)) in annotations[3 - self.annotations.len()..].iter().enumerate() {
            sheet.write_formatted_cell(index, cell, None, *style)?;
        }
        for (index, (column, cell)) in (self.annotations.len()..).zip(self.columns.iter().zip(&mut cells)) {
            let issues = row.issues.iter().filter(|it| row.cells.is_none() || column.has_issue(it));
            let mut reasons: Vec<_> = issues.map(|issue| &*issue.message).collect();
            if is_too_long(cell) {
                // A truncated text would be accepted the next time.
                *cell = Cell::Error(ERROR_VALUES[0]);
                reasons.push(&self.long_cell_reason);
            }
            if reasons.is_empty() {
                sheet.write_cell(index, cell, Style::Plain)?;
                continue;
            }
            sheet.write_formatted_cell(index, cell, get_correction_format(cell), Style::Invalid)?;
            if self.note_count < MAX_NOTE_COUNT {
                self.note_count += 1;
                sheet.add_note(index, &reasons.join("\n"))?;
            }
        }
        Ok(())
    }
}

/// The format of an invalid cell; `None` for that of its column, in which the spreadsheet parses a correction in the
/// user's locale. That would round a long number.
fn get_correction_format(cell: &Cell) -> Option<NumberFormat> {
    match cell {
        Cell::Text(text) if text.bytes().filter(u8::is_ascii_digit).count() as i64 <= DOUBLE_DIGITS => None,
        _ => cell.get_format(),
    }
}

impl Writer for RejectedWriter {
    fn write(&mut self, input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        for page in serde_json::Deserializer::from_slice(input).into_iter() {
            let page: Page = page?;
            let mut sheet = self.sheet.take().map_or_else(|| self.create_sheet(&page), Ok)?;
            for row in &page.rows {
                self.write_row(&mut sheet, row, row.file.as_deref().or(page.file.as_deref()))?;
            }
            self.sheet.insert(sheet).drain(output);
        }
        Ok(())
    }

    /// Without rows there is no file.
    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        self.sheet.as_mut().map_or(Ok(()), |sheet| sheet.finish(output))
    }
}
