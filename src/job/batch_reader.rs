//! One pass over one file: each batch from its source, without non-data rows and with the cell edits applied.

use super::context::Context;
use super::file::File;
use crate::core::batch::RecordBatch;
use crate::core::error::Result;
use crate::core::protocol::ByteStream;
use crate::core::report::Diagnostic;
use crate::core::report::codes::input::INVALID_BYTES;
use crate::core::report::codes::values::NOT_A_LIST;
use crate::options::{ExtraColumns, Options};
use crate::schema::FieldType;
use crate::source::TableSource;
use crate::source::json_rows::{JsonProperty, JsonRows};
use crate::source::single_row::SingleRowSource;
use crate::table::columns::get_extra_columns_policy;
use crate::table::edits::CellEdits;
use crate::table::non_data_rows::{RowClassifier, Suspects};
use crate::table::rejected_rows;
use crate::validate::Rules;
use crate::values::output_type::ValueKind;
use std::rc::Rc;

pub struct BatchReader {
    file: Rc<File>,
    source: Box<dyn TableSource>,
    classifier: Option<RowClassifier>,
    edits: CellEdits,
    has_several_files: bool,
    /// For each column of the table, its index in the file.
    pub indexes: Rc<[Option<usize>]>,
}

impl BatchReader {
    pub async fn open(
        context: &Context,
        file: &Rc<File>,
        rules: &Rc<Rules>,
        is_lookahead: bool,
    ) -> Result<Self> {
        let indexes: Rc<[_]> =
            file.get_columns(rules).into_iter().map(|column| Some(column?.index)).collect();
        let edits = CellEdits::new(&file.metadata.options, &rules.get_names(), &indexes)?;
        let (metadata, mut classifier) = (&file.metadata, None);
        let source: Box<dyn TableSource> = match &metadata.table {
            Some(table) => {
                let suspects = Suspects::new(&metadata.questions)?;
                let source =
                    table.open(&metadata.options, file.validators.clone(), &suspects, is_lookahead).await?;
                classifier = (!metadata.options.is_strict())
                    .then(|| RowClassifier::new(&table.layout, &file.validators, suspects));
                source
            }
            None if let Some(row) = &metadata.single_row => Box::new(SingleRowSource::new(row)),
            None => Box::new(open_json_rows(
                &context.options,
                context.channel.open(metadata.index, is_lookahead),
                rules,
            )),
        };
        Ok(Self {
            file: file.clone(),
            source,
            classifier,
            edits,
            has_several_files: context.has_multiple_files,
            indexes,
        })
    }

    /// `indexes`, with `None` for the columns that fail `is_selected`.
    pub fn select_indexes(&self, is_selected: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        self.indexes.iter().enumerate().map(|(column, index)| index.filter(|_| is_selected(column))).collect()
    }

    pub async fn read_batch(&mut self) -> Result<Option<&mut RecordBatch>> {
        let name = self.file.metadata.name.as_deref().filter(|_| self.has_several_files);
        if !self.source.read_batch().await.map_err(|error| error.in_file(name))? {
            return Ok(None);
        }
        if let Some(classifier) = &mut self.classifier {
            classifier.classify_batch(&mut *self.source);
        }
        let batch = self.source.batch_mut();
        let metadata = &self.file.metadata;
        let width = metadata.get_layout().map_or(metadata.columns.len(), |layout| layout.bounds.width);
        if metadata.has_rejected_rows {
            rejected_rows::remove_formula_guards(batch, width);
        }
        self.edits.apply(batch, width);
        if metadata.has_rejected_rows
            && let Some(first_index) = metadata.columns.iter().map(|column| column.index).min()
        {
            rejected_rows::reject_unsplit_records(batch, first_index..width);
        }
        if batch.has_invalid_bytes {
            reject_invalid_bytes(batch, &self.file);
        }
        Ok(Some(batch))
    }
}

fn open_json_rows(options: &Options, stream: ByteStream, rules: &Rules) -> JsonRows {
    let properties = rules.iterate_inputs().map(|rules| JsonProperty {
        name: rules.field.name.clone(),
        is_required: rules.is_required,
        allows_nesting: rules.output_type.list_delimiter.is_some()
            || rules.output_type.kind == ValueKind::Json
            || rules.field.field_type == Some(FieldType::Any),
        list_delimiter: rules.output_type.list_delimiter.clone(),
        invalid_list: rules.describe(Diagnostic::new(&NOT_A_LIST), Default::default()),
    });
    let allows_extras = get_extra_columns_policy(options, rules.fields_match) != ExtraColumns::Error;
    JsonRows::new(stream, properties.collect(), allows_extras, options.limits().record_bytes)
}

fn reject_invalid_bytes(batch: &mut RecordBatch, file: &File) {
    let is_invalid = |bytes: &[u8]| simdutf8::basic::from_utf8(bytes).is_err();
    let diagnostics = batch.rows.iter().filter(|&&row| is_invalid(batch.get_raw(row))).filter_map(|&row| {
        let column =
            file.metadata.columns.iter().find(|column| is_invalid(&batch.cell(row, column.index)))?;
        let diagnostic = Diagnostic::new(&INVALID_BYTES).line(row.line).column(&column.name);
        Some(
            diagnostic
                .value(&batch.cell(row, column.index))
                .detail("encoding", file.metadata.encoding.label()),
        )
    });
    batch.reject_records(diagnostics.collect());
}
