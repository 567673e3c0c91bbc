//! The effective options for one of several files.

use super::{Edit, Options};

/// The options that describe one file's layout. All others describe the table, which the files share.
pub(super) const FILE_OPTIONS: [&str; 14] = [
    "delimiter",
    "quote",
    "escape",
    "comment",
    "lineEnd",
    "processQuotes",
    "encoding",
    "region",
    "sheet",
    "header",
    "columns",
    "datePatterns",
    "answers",
    "edits",
];

impl Options {
    /// The shared options merged with the entry `name` of `files`, with only the edits that apply to that file.
    pub fn for_file(&self, name: Option<&str>) -> Self {
        let file_options = name.and_then(|name| self.files.as_ref()?.get(name)).cloned().unwrap_or_default();
        let applies = |edit: &&Edit| edit.file.is_none() || edit.file.as_deref() == name;
        let edits = self
            .edits
            .iter()
            .flatten()
            .filter(applies)
            .cloned()
            .chain(file_options.edits.into_iter().flatten());
        let answers = self.answers.iter().flatten().chain(file_options.answers.iter().flatten());
        Self {
            delimiter: file_options.delimiter.or_else(|| self.delimiter.clone()),
            quote: file_options.quote.or_else(|| self.quote.clone()),
            escape: file_options.escape.or_else(|| self.escape.clone()),
            comment: file_options.comment.or_else(|| self.comment.clone()),
            line_end: file_options.line_end.or(self.line_end),
            process_quotes: file_options.process_quotes.or(self.process_quotes),
            encoding: file_options.encoding.or_else(|| self.encoding.clone()),
            region: file_options.region.or_else(|| self.region.clone()),
            sheet: file_options.sheet.or_else(|| self.sheet.clone()),
            header: file_options.header.or_else(|| self.header.clone()),
            columns: file_options
                .columns
                .or_else(|| self.columns.clone())
                .filter(|columns| !columns.is_empty()),
            answers: Some(answers.map(|(id, choice)| (id.clone(), choice.clone())).collect()),
            edits: Some(edits.collect()),
            infer_types: self.infer_types,
            header_case: self.header_case,
            array_separator: self.array_separator.clone(),
            date_patterns: file_options.date_patterns.map(|file_options| {
                self.date_patterns.clone().into_iter().flatten().chain(file_options).collect()
            }),
            extra_columns: self.extra_columns,
            strict: self.strict,
            limits: self.limits,
            ..Self::default()
        }
    }
}
