//! The files of a table. Each is opened when a pass first reaches it.

use super::context::Context;
use super::file::{File, FileMetadata};
use super::provisional_schema::ProvisionalSchema;
use crate::core::error::{Error, ErrorCode, Result};
use crate::core::protocol::{FileEntry, Request};
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, quote_text};
use crate::options::ExtraColumns;
use indexmap::IndexSet;
use std::rc::Rc;

pub struct FileSet {
    pub provisional: ProvisionalSchema,
    pub files: Vec<Rc<File>>,
    /// Warnings about files that hold no rows for the table, each with the file's index and name.
    pub skipped_files: Vec<(usize, Option<String>, Diagnostic)>,
    /// The table's columns that no given schema describes.
    extra_names: IndexSet<String>,
    entries: EntryCursor,
}

#[derive(Default)]
struct EntryCursor {
    next: usize,
    has_ended: bool,
    skipped_files: Vec<(usize, Option<String>, Diagnostic)>,
}

impl FileSet {
    /// Reads as much as it takes to know the table's columns. `given` is the schema that the caller gave.
    pub async fn open(context: &Context, given: Option<ProvisionalSchema>) -> Result<Self> {
        let keeps_extras = context.options.extra_columns == Some(ExtraColumns::Keep);
        let mut entries = EntryCursor::default();
        let metadata = entries.read_next_file(context, given.as_ref()).await?.ok_or_else(|| {
            Error::new(
                ErrorCode::Empty,
                "There is nothing to read: no file holds a table. Choose a CSV file with a header or rows.",
            )
        })?;
        let extra_names: IndexSet<_> =
            metadata.columns.iter().filter(|_| given.is_none()).map(|column| column.name.clone()).collect();
        let is_given = given.is_some();
        let provisional = match given {
            Some(provisional) => provisional,
            None => {
                ProvisionalSchema::new(context, &Vec::from_iter(extra_names.iter().cloned()), !keeps_extras)
                    .await?
            }
        };
        let mut source =
            Self { provisional, files: Vec::new(), skipped_files: Vec::new(), extra_names, entries };
        let initial_count = source.extra_names.len();
        source.add(context, metadata, is_given)?;
        // A header can't be written before every file has shown its columns.
        while keeps_extras && source.get_file(context, source.files.len()).await?.is_some() {}
        if keeps_extras || source.extra_names.len() > initial_count {
            source.provisional =
                ProvisionalSchema::new(context, &Vec::from_iter(source.extra_names.iter().cloned()), true)
                    .await?;
        }
        Ok(source)
    }

    pub async fn get_file(&mut self, context: &Context, index: usize) -> Result<Option<Rc<File>>> {
        if index == self.files.len() {
            self.files
                .last()
                .into_iter()
                .filter(|_| context.has_multiple_files)
                .for_each(|file| file.close());
            let explicit_schema = context.options.schema.is_some().then_some(&self.provisional);
            match self.entries.read_next_file(context, explicit_schema).await? {
                Some(metadata) => self.add(context, metadata, true)?,
                None => self.skipped_files.append(&mut self.entries.skipped_files),
            }
        }
        Ok(self.files.get(index).cloned())
    }

    fn add(&mut self, context: &Context, metadata: FileMetadata, needs_pairing: bool) -> Result<()> {
        let file = File::new(context, metadata, &self.provisional.rules, needs_pairing)?;
        self.extra_names.extend(file.kept.iter().map(|column| column.name.clone()));
        self.files.push(Rc::new(file));
        Ok(())
    }
}

impl EntryCursor {
    async fn read_next_file(
        &mut self,
        context: &Context,
        schema: Option<&ProvisionalSchema>,
    ) -> Result<Option<FileMetadata>> {
        while !self.has_ended {
            let index = self.next;
            self.next += 1;
            let Some(FileEntry { name, left_out, charset }) =
                context.channel.request(Request::File { index }).await?
            else {
                break;
            };
            let code = if left_out {
                &codes::FILE_LEFT_OUT
            } else {
                match FileMetadata::read(context, index, name.clone(), charset, schema).await {
                    Ok(metadata) => return Ok(Some(metadata)),
                    Err(error) if context.has_multiple_files && error.code == ErrorCode::Empty => {
                        &codes::FILE_EMPTY
                    }
                    Err(error) => {
                        return Err(error.in_file(name.as_deref().filter(|_| context.has_multiple_files)));
                    }
                }
            };
            let diagnostic =
                Diagnostic::new(code).detail("name", quote_text(name.as_deref().unwrap_or_default()));
            self.skipped_files.push((index, name, diagnostic));
        }
        self.has_ended = true;
        Ok(None)
    }
}
