//! Builds the report.

use super::context::Context;
use super::file::File;
use super::file_set::FileSet;
use super::pass::Pass;
use crate::core::error::{Error, ErrorCode, Result};
use crate::core::protocol::Verb;
use crate::core::report::{Column, Issue, Report, Sheet};
use crate::validate::{Rules, format_cell_address};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

pub fn create_report(
    context: &Context,
    source: &FileSet,
    rules: &Rules,
    schema: Value,
    pass: Pass,
) -> Result<Box<Report>> {
    let internal =
        |error| Error::new(ErrorCode::Internal, format!("The report could not be written: {error}."));
    let in_first_file = source.files[0].get_columns(rules);
    let columns = pass.column_batch.columns.iter().enumerate().map(|(column, cells)| {
        let source_column = in_first_file.get(column).copied().flatten();
        Column {
            name: cells.name.clone(),
            header: source_column.and_then(|source_column| source_column.header.clone()),
            index: source_column.map(|source_column| source_column.index),
            missing: pass.missing.get(column).copied().unwrap_or(0),
            output: (!cells.is_output).then_some(false),
            currency: list_currencies(source, column),
            unmatched_values: rules
                .fields
                .get(column)
                .and_then(|it| pass.unmatched_values[column].to_report(it)),
            value: pass.computed_cells.get(column).cloned().flatten(),
        }
    });
    let (valid, counts) = (pass.collector.is_valid(), pass.collector.counts);
    let mut totals = pass.collector.into_totals();
    add_cell_addresses(source, rules, &mut totals.issues);
    let report = Report {
        valid,
        counts,
        settings: collect_settings(context, source, rules),
        schema,
        columns: columns.collect(),
        head: RawValue::from_string(pass.head.into_json()).map_err(internal)?,
        issues: totals.issues,
        issue_counts: totals.issue_counts,
        repairs: totals.repairs,
        skipped: totals.skipped,
        questions: source
            .files
            .iter()
            .flat_map(|file| file.metadata.questions.borrow().open.clone())
            .collect(),
        sheets: list_sheets(context, source),
    };
    Ok(Box::new(report))
}

/// The distinct currencies that the files have in `column`.
fn list_currencies(source: &FileSet, column: usize) -> Option<String> {
    let mut currencies = Vec::new();
    for file in &source.files {
        let currency = file.final_formats.borrow().get(column).and_then(|format| format.numbers.currency);
        currencies.extend(currency.filter(|currency| !currencies.contains(currency)));
    }
    (!currencies.is_empty()).then(|| currencies.join(", "))
}

/// The issues of a row have their address already. This covers those that a column raises at one of its cells.
fn add_cell_addresses(source: &FileSet, rules: &Rules, issues: &mut [Issue]) {
    for file in source.files.iter().filter(|file| file.metadata.get_sheet().is_some()) {
        let columns = file.get_columns(rules);
        for issue in issues.iter_mut().filter(|it| it.file == file.metadata.name && it.value.is_some()) {
            let position = rules.fields.iter().position(|it| Some(&it.field.name) == issue.column.as_ref());
            if let (Some(line), Some(column)) = (issue.line, position.and_then(|position| columns[position]))
            {
                issue.details.insert("cell", format_cell_address(column.index, line));
            }
        }
    }
}

fn list_sheets(context: &Context, source: &FileSet) -> Vec<Sheet> {
    let mut sheets = Vec::new();
    for file in &source.files {
        for sheet in file.metadata.get_sheet().map_or(&[][..], |selected| &selected.sheets) {
            let file = file.metadata.name.clone().filter(|_| context.has_multiple_files);
            sheets.push(Sheet { name: sheet.name.clone(), hidden: sheet.hidden, file });
        }
    }
    sheets
}

/// The given options, with what was inferred of each file.
fn collect_settings(context: &Context, source: &FileSet, rules: &Rules) -> Map<String, Value> {
    let mut settings = context.options.to_json();
    for file in &source.files {
        let file_settings = match &file.metadata.name {
            Some(name) if context.has_multiple_files => {
                get_or_insert_object(get_or_insert_object(&mut settings, "files"), name)
            }
            None if source.files.len() > 1 => continue,
            _ => &mut settings,
        };
        let Some(table) = &file.metadata.table else { continue };
        file_settings.extend(table.get_settings(&file.metadata.questions.borrow()).to_json());
        let encoding = file.metadata.encoding.setting().filter(|_| table.sheet.is_none());
        file_settings.extend(encoding.map(|label| ("encoding".to_owned(), label.into())));
        if context.call.verb == Verb::Review {
            get_or_insert_object(file_settings, "answers").extend(get_format_answers(file, rules));
        }
    }
    settings
}

fn get_or_insert_object<'a>(object: &'a mut Map<String, Value>, name: &str) -> &'a mut Map<String, Value> {
    object
        .entry(name)
        .or_insert_with(|| Map::new().into())
        .as_object_mut()
        .expect("these options are objects")
}

/// With these, a row that is checked alone reads as it does in its file.
fn get_format_answers(file: &File, rules: &Rules) -> Map<String, Value> {
    let formats = file.final_formats.borrow();
    let get_column_answers = |(name, value_format): (&str, &crate::values::cast::ValueFormat)| {
        Vec::from_iter(
            value_format.to_answers().map(|(code, choice)| (format!("{code}:{name}"), choice.into())),
        )
    };
    rules.get_names().into_iter().zip(formats.iter()).flat_map(get_column_answers).collect()
}
