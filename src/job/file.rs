//! The encoding, layout and columns of one file, which every pass shares.

use super::context::Context;
use super::detection::Table;
use super::provisional_schema::ProvisionalSchema;
use super::sheet::SelectedSheet;
use crate::core::error::Result;
use crate::core::protocol::{Request, Verb};
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, FileId, IssueCollector, Questions, Severity};
use crate::options::Options;
use crate::source::CellValidator;
use crate::source::csv::decode::Encoding;
use crate::source::single_row::SingleRow;
use crate::table::columns::{self, Pairing, SourceColumn};
use crate::table::header::Layout;
use crate::validate::{FieldRules, Rules};
use crate::values::cast::ValueFormat;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub struct FileMetadata {
    pub index: usize,
    pub name: Option<String>,
    pub options: Options,
    pub questions: Rc<RefCell<Questions>>,
    pub encoding: Rc<Encoding>,
    /// `None` for rows that arrive as JSON.
    pub table: Option<Table>,
    /// The input of `validateCells`.
    pub single_row: Option<SingleRow>,
    pub columns: Vec<SourceColumn>,
    /// It is a rejected-rows file, whose annotation columns are not among `columns`.
    pub has_rejected_rows: bool,
}

impl FileMetadata {
    pub async fn read(
        context: &Context,
        index: usize,
        name: Option<String>,
        charset: Option<String>,
        schema: Option<&ProvisionalSchema>,
    ) -> Result<Self> {
        let options = context.options.for_file(name.as_deref());
        let questions = Questions::new(
            name.as_deref(),
            context.has_multiple_files,
            options.answers.clone().unwrap_or_default(),
        );
        let questions = Rc::new(RefCell::new(questions));
        let encoding = Encoding::new(
            &options,
            charset,
            index,
            questions.clone(),
            context.parse_context.host.clone(),
            context.channel.clone(),
        );
        let mut metadata = Self {
            index,
            name,
            options,
            questions,
            encoding,
            table: None,
            single_row: None,
            columns: Vec::new(),
            has_rejected_rows: false,
        };
        let validators = schema.map(|provisional| provisional.rules.get_validators()).unwrap_or_default();
        if context.call.verb == Verb::ValidateRows {
            metadata.columns = create_columns(validators.iter().map(|validator| &validator.field().name));
            return Ok(metadata);
        }
        if context.call.verb == Verb::ValidateCells {
            let max_bytes = metadata.options.limits().record_bytes;
            let row = SingleRow::read(context.channel.open(index, false), max_bytes).await?;
            metadata.columns = create_columns(row.cells.iter().map(|cell| &cell.0));
            // The cells are the result of any edits that the settings list.
            metadata.options.edits = None;
            return Ok(Self { single_row: Some(row), ..metadata });
        }
        let table =
            Table::detect(&metadata.encoding, &metadata.options, &validators, &metadata.questions).await?;
        let layout = &table.layout;
        let renamed = match layout
            .header
            .as_ref()
            .filter(|_| context.call.renames_headers)
            .map(|_| layout.names.clone())
        {
            Some(headers) => Some(context.channel.request(Request::Rename { headers }).await?),
            None => None,
        };
        let annotation_count = columns::count_annotation_columns(layout, &metadata.options, &validators);
        metadata.has_rejected_rows = annotation_count > 0;
        metadata.columns = columns::name_columns(layout, &metadata.options, renamed, annotation_count)?;
        if table.sheet.is_some() && layout.header.is_some() && !metadata.options.is_strict() {
            // The margin of a table that starts in column B or later.
            let margin =
                layout.get_empty_columns().into_iter().zip(0..).take_while(|it| it.0 == it.1).count();
            metadata.columns.retain(|column| column.index >= margin || metadata.options.columns.is_some());
        }
        Ok(Self { table: Some(table), ..metadata })
    }

    pub fn get_sheet(&self) -> Option<&SelectedSheet> {
        self.table.as_ref()?.sheet.as_ref()
    }

    pub fn get_layout(&self) -> Option<&Layout> {
        self.table.as_ref().map(|table| &table.layout)
    }
}

fn create_columns<'a>(names: impl Iterator<Item = &'a String>) -> Vec<SourceColumn> {
    names.enumerate().map(|(index, name)| SourceColumn { name: name.clone(), header: None, index }).collect()
}

pub struct File {
    pub metadata: FileMetadata,
    /// The file's column for each field that the table had when the file was opened, except the derived ones.
    paired: Vec<Option<SourceColumn>>,
    /// Its other columns, which are added to the table.
    pub kept: Vec<SourceColumn>,
    /// By the file's own columns. They are the same in every pass, and so are its repairs.
    pub validators: Vec<Option<Rc<dyn CellValidator>>>,
    diagnostics: Vec<Diagnostic>,
    /// For each column of the table, the value format that inference resolved from the whole file.
    pub resolved_formats: RefCell<Vec<Option<ValueFormat>>>,
    /// The value formats at the end of the last pass.
    pub final_formats: RefCell<Vec<ValueFormat>>,
}

impl File {
    /// Unless it `needs_pairing`, the table's columns are this file's.
    pub fn new(
        context: &Context,
        mut metadata: FileMetadata,
        rules: &Rules,
        needs_pairing: bool,
    ) -> Result<Self> {
        if let Some(table) = &mut metadata.table {
            // Where an empty cell is a value, a dump's `\N` must stay distinct from it.
            table.format.dialect.has_null_marker &= rules.fields.iter().all(|field| field.empty_is_missing);
        }
        // In these sources, a column that is named after a derived field holds an outdated value of it.
        let may_have_derived = metadata.has_rejected_rows || metadata.single_row.is_some() || !needs_pairing;
        for derivation in rules.derivations.iter().filter(|_| may_have_derived) {
            metadata.columns.retain(|column| column.name != rules.fields[derivation.column].field.name);
        }
        let Pairing { fields: paired, kept, mut diagnostics } = match metadata.get_layout() {
            Some(layout) if needs_pairing => {
                let questions = &mut metadata.questions.borrow_mut();
                columns::pair_columns(
                    &metadata.columns,
                    layout,
                    &rules.get_validators(),
                    rules.fields_match,
                    &metadata.options,
                    questions,
                )?
            }
            None if needs_pairing && metadata.single_row.is_some() => {
                let policy = columns::get_extra_columns_policy(&metadata.options, rules.fields_match);
                let names: Vec<_> = rules.iterate_inputs().map(|rules| rules.field.name.as_str()).collect();
                columns::pair_by_exact_name(&metadata.columns, &names, policy)
            }
            _ => {
                Pairing { fields: metadata.columns.iter().cloned().map(Some).collect(), ..Pairing::default() }
            }
        };
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.code.severity == Severity::Error);
        let mut validators = vec![None; metadata.get_layout().map_or(0, |layout| layout.bounds.width)];
        for (rules, column) in rules.iterate_inputs().zip(&paired) {
            match column.as_ref().and_then(|column| validators.get_mut(column.index)) {
                Some(validator) if context.options.schema.is_some() || rules.is_selective() => {
                    *validator = Some(rules.clone() as Rc<dyn CellValidator>)
                }
                None if column.is_none() && rules.is_required && !has_errors => {
                    diagnostics.push(Diagnostic::new(&codes::REQUIRED_COLUMN).column(&rules.field.name));
                }
                _ => {}
            }
        }
        Ok(Self {
            metadata,
            paired,
            kept,
            validators,
            diagnostics,
            resolved_formats: RefCell::default(),
            final_formats: RefCell::default(),
        })
    }

    pub fn get_id(&self) -> FileId<'_> {
        (self.metadata.index, self.metadata.name.as_deref())
    }

    /// The file's column for each of the table's.
    pub fn get_columns(&self, rules: &Rules) -> Vec<Option<&SourceColumn>> {
        let kept: HashMap<_, _> = self.kept.iter().map(|column| (&column.name, column)).collect();
        let mut paired = self.paired.iter();
        let find_column = |rules: &Rc<FieldRules>| match rules.is_derived() {
            true => None,
            false => paired.next().map_or_else(|| kept.get(&rules.field.name).copied(), Option::as_ref),
        };
        rules.fields.iter().map(find_column).collect()
    }

    /// Called when a pass starts on the file.
    pub fn report_header_issues(&self, collector: &mut IssueCollector) {
        for diagnostic in self
            .metadata
            .get_layout()
            .into_iter()
            .flat_map(|layout| &layout.diagnostics)
            .chain(&self.diagnostics)
        {
            collector.add_file_issue(self.get_id(), diagnostic.clone());
        }
    }

    /// Called when a pass has read the file, since the encoding may be undecided until then.
    pub fn report_encoding_issues(&self, collector: &mut IssueCollector) {
        self.metadata
            .encoding
            .diagnostics()
            .into_iter()
            .for_each(|diagnostic| collector.add_file_issue(self.get_id(), diagnostic));
    }

    pub fn has_open_encoding(&self) -> bool {
        self.metadata
            .encoding
            .diagnostics()
            .iter()
            .any(|diagnostic| diagnostic.code.severity == Severity::Error)
    }

    /// Also true of a workbook: as with semicolons, nothing suggests that a dot in its text marks decimals.
    pub fn has_semicolons(&self) -> bool {
        let table = self.metadata.table.as_ref();
        table.is_some_and(|table| table.sheet.is_some() || table.format.dialect.delimiter.contains(';'))
    }

    pub fn close(&self) {
        self.metadata.table.iter().for_each(Table::close);
    }
}
