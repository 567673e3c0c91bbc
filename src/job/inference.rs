//! The pass that infers types: it reads every file to its end, and completes the schema.

use super::batch_reader::BatchReader;
use super::column_batch::ColumnBatch;
use super::context::Context;
use super::file_set::FileSet;
use crate::core::batch::{RecordBatch, Span};
use crate::core::error::Result;
use crate::core::report::{Diagnostic, IssueCollector};
use crate::infer::{FileColumn, Profile, Profiler, infer_field};
use crate::schema::{FieldType, Schema};
use crate::table::edits::{find_edited_rows, swap_in_original_rows};
use crate::values::number::FileContext;
use crate::values::{infer_type, trim};

pub struct InferenceResult {
    /// The schema for validation. It has no formats, because those are resolved per file.
    pub schema: Schema,
    /// `schema` with the formats that all files share, for the report.
    pub reported: Schema,
    /// Each with the index of its file.
    pub warnings: Vec<(usize, Diagnostic)>,
    /// By column.
    pub missing: Vec<u64>,
    /// Some cells of a workbook are errors, which no type fits.
    pub has_error_cells: bool,
}

/// `create_collector` receives all issues except those about cell values.
pub async fn infer_schema(
    context: &Context,
    source: &mut FileSet,
    collector: &mut IssueCollector,
) -> Result<InferenceResult> {
    let rules = source.provisional.rules.clone();
    let profiler = Profiler::new(context.options.array_separator.clone(), &context.parse_context);
    let mut column_batch = ColumnBatch::new(&rules);
    let mut scratch_cells = column_batch.columns[0].clone();
    let (mut profiles, mut has_error_cells) = (Vec::<Vec<Profile>>::new(), false);
    while let Some(file) = source.get_file(context, profiles.len()).await? {
        let mut records = BatchReader::open(context, &file, &rules, false).await?;
        let indexes = records.indexes.clone();
        let mut file_profiles = vec![Profile::new(file.metadata.has_rejected_rows); indexes.len()];
        file.report_header_issues(collector);
        while let Some(batch) = records.read_batch().await? {
            let corrected: Vec<_> = (file_profiles.iter_mut().zip(&*indexes))
                .map(|(profile, index)| {
                    index.map_or(Vec::new(), |index| observe_edits(profile, batch, index))
                })
                .collect();
            let edited_rows = swap_in_original_rows(batch);
            column_batch.convert(context, &file, &rules, batch, &indexes).await?;
            for (column, profile) in file_profiles.iter_mut().enumerate() {
                let rules = &rules.fields[column];
                // Columns without a converter share one scratch buffer, which keeps it in the CPU cache.
                let cells =
                    if rules.has_converter { &mut column_batch.columns[column] } else { &mut scratch_cells };
                match indexes[column] {
                    None => cells.fill_missing(batch.rows.len()),
                    Some(index) if !rules.has_converter => {
                        rules.prepare(batch, index, cells, profiler.needs_text(profile))
                    }
                    Some(_) => {}
                }
                for line in &corrected[column] {
                    if let Ok(row) = batch.rows.binary_search_by_key(line, |row| row.line) {
                        cells.spans[row] = Span::MISSING;
                    }
                }
                has_error_cells |= !cells.error_rows.is_empty();
                if let (true, Some(index)) = (batch.is_sheet, indexes[column]) {
                    profile.observe_typed_fractions(batch, index, cells);
                }
                profiler.observe(profile, batch, cells);
            }
            if let Some(rows) = edited_rows {
                batch.rows = rows;
            }
            for malformed in &batch.malformed {
                collector.add(file.get_id(), malformed.diagnostic.code, || malformed.diagnostic.clone());
            }
            collector.add_batch(file.get_id(), batch, batch.rows.len());
            context.end_batch(collector).await;
        }
        file.report_encoding_issues(collector);
        profiles.push(file_profiles);
    }
    complete_schema(context, source, &profiles, has_error_cells)
}

/// Records the edits in the file's column `index` that need the type `number`. Returns the lines on which an edit
/// replaces text by a value or an empty cell: that text is no longer an outlier, and was no evidence of a format.
fn observe_edits(profile: &mut Profile, batch: &RecordBatch, index: usize) -> Vec<u64> {
    let mut corrected_lines = Vec::new();
    for (position, original) in find_edited_rows(batch, index) {
        let row = batch.rows[position];
        let edit = batch.cell(row, index);
        let edit_type = infer_type(&edit);
        profile.numbers.has_fractional_edit |= edit_type == Some(FieldType::Number);
        let replaces_text =
            original.is_some_and(|original| infer_type(&batch.cell(original, index)).is_none());
        if replaces_text && (edit_type.is_some() || trim(&edit).is_empty()) {
            corrected_lines.push(row.line);
        }
    }
    corrected_lines
}

fn complete_schema(
    context: &Context,
    source: &FileSet,
    profiles: &[Vec<Profile>],
    has_error_cells: bool,
) -> Result<InferenceResult> {
    let file_contexts = source.files.iter().zip(profiles).map(|(file, profiles)| {
        let has_semicolons = file.has_semicolons();
        let proof_counts = profiles.iter().map(|profile| profile.count_shared_proofs(has_semicolons));
        (FileContext::new(proof_counts, has_semicolons), profiles.iter().any(Profile::is_date_column))
    });
    let file_contexts: Vec<_> = file_contexts.collect();
    let provisional = &source.provisional;
    let (mut schema, mut reported) = (provisional.schema.clone(), provisional.schema.clone());
    let (mut warnings, mut missing) = (Vec::new(), vec![0; provisional.is_untyped.len()]);
    source.files.iter().for_each(|file| file.resolved_formats.borrow_mut().resize(missing.len(), None));
    let fields = schema.fields.iter_mut().zip(&mut reported.fields).enumerate();
    for (column, (field, reported)) in fields.filter(|(column, _)| provisional.is_untyped[*column]) {
        let get_file_column = |file: usize| FileColumn {
            profile: &profiles[file][column],
            file_context: file_contexts[file].0.exclude_column(
                profiles[file][column].count_shared_proofs(file_contexts[file].0.has_semicolons),
            ),
            has_date_column: file_contexts[file].1,
            questions: &source.files[file].metadata.questions,
        };
        let files: Vec<_> = (0..profiles.len()).map(get_file_column).collect();
        let name = &provisional.rules.fields[column].field.name;
        let inferred = infer_field(name, &files, context.options.array_separator.as_deref())?;
        inferred.apply_type(field);
        *reported = field.clone();
        inferred.apply_format(reported);
        for (file, value_format) in source.files.iter().zip(inferred.value_formats) {
            file.resolved_formats.borrow_mut()[column] = Some(value_format);
        }
        warnings.extend(inferred.warnings);
        missing[column] = inferred.missing;
    }
    Ok(InferenceResult { schema, reported, warnings, missing, has_error_cells })
}
