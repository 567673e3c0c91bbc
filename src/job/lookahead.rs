//! A second stream over a file, which gathers each column's statistics ahead of the rows being checked.

use super::batch_reader::BatchReader;
use super::column_batch::ColumnBatch;
use super::context::Context;
use super::file::File;
use super::value_questions::strip_percent_signs;
use crate::core::error::Result;
use crate::table::edits::swap_in_original_rows;
use crate::validate::Rules;
use crate::values::cast::Cast;
use crate::values::format_stats::FormatStats;
use crate::values::number::FileContext;
use std::rc::Rc;

enum Stream {
    Unopened,
    Open(Box<(BatchReader, ColumnBatch)>),
    Ended,
}

pub struct LookaheadReader<'a> {
    context: &'a Context,
    file: &'a Rc<File>,
    rules: &'a Rc<Rules>,
    stream: Stream,
    /// By column, from the file's first row on. Those of a number column stop growing once conclusive.
    pub stats: Vec<FormatStats>,
    /// The line of the last row that was read.
    pub last_line: u64,
}

impl<'a> LookaheadReader<'a> {
    pub fn new(context: &'a Context, file: &'a Rc<File>, rules: &'a Rc<Rules>) -> Self {
        let stats = vec![FormatStats::new(file.metadata.has_rejected_rows); rules.fields.len()];
        Self { context, file, rules, stream: Stream::Unopened, stats, last_line: 0 }
    }

    /// Gathers statistics from one more batch, for every column that may yet need them. `false` at the file's end.
    pub async fn read_batch(&mut self) -> Result<bool> {
        if matches!(self.stream, Stream::Unopened) {
            let records = BatchReader::open(self.context, self.file, self.rules, true).await?;
            self.stream = Stream::Open(Box::new((records, ColumnBatch::new(self.rules))));
        }
        let Stream::Open(stream) = &mut self.stream else { return Ok(false) };
        let (records, column_batch) = &mut **stream;
        let is_needed = |column: usize| match self.rules.fields[column].cast().scalar() {
            _ if self.rules.fields[column].is_operand && self.rules.fields[column].has_converter => true,
            Cast::Number(_) => !self.stats[column].numbers.is_conclusive(),
            Cast::Temporal(_) => true,
            _ => false,
        };
        let indexes = records.select_indexes(is_needed);
        let all_indexes = records.indexes.clone();
        let Some(batch) = records.read_batch().await? else {
            self.stream = Stream::Ended;
            return Ok(false);
        };
        self.last_line = batch.rows.last().map_or(self.last_line, |row| row.line);
        swap_in_original_rows(batch);
        column_batch.convert(self.context, self.file, self.rules, batch, &indexes).await?;
        for (column, cells) in column_batch.derive_evidence(self.file, self.rules, batch, &all_indexes)? {
            let cells_with_lines = cells.into_iter().zip(&batch.rows).map(|(cell, row)| (cell, row.line));
            self.stats[column].observe(self.rules.fields[column].cast(), &batch.text, cells_with_lines);
        }
        for (column, index) in
            indexes.iter().enumerate().filter_map(|(column, index)| Some((column, (*index)?)))
        {
            let (rules, cells) = (&self.rules.fields[column], &mut column_batch.columns[column]);
            if !rules.has_converter {
                rules.prepare(batch, index, cells, true);
            }
            strip_percent_signs(self.file, rules, &batch.text, &mut cells.spans)?;
            let cells_with_lines = cells.spans.iter().zip(&batch.rows).map(|(&cell, row)| (cell, row.line));
            self.stats[column].observe(rules.cast(), &batch.text, cells_with_lines);
        }
        let proof_counts = self.stats.iter().map(|stats| stats.numbers.count_proofs());
        let file_context = FileContext::new(proof_counts, self.file.has_semicolons());
        self.stats.iter_mut().for_each(|stats| stats.numbers.confirm_by_file(file_context));
        Ok(true)
    }

    /// The decimal separator evidence of all columns but `column`.
    pub fn get_file_context(&self, column: usize) -> FileContext {
        let proof_counts = self.stats.iter().map(|stats| stats.numbers.count_proofs());
        FileContext::new(proof_counts, self.file.has_semicolons())
            .exclude_column(self.stats[column].numbers.count_proofs())
    }
}
