//! Drives detection, the reader and the row classifier over a text, window by window.

use crate::core::batch::{RecordBatch, SkipReason};
use crate::core::error::Result;
use crate::options::Options;
use crate::source::csv::{CsvReader, ReaderConfig};
use crate::source::record::RawRecord;
use crate::source::{ReadFuture, TableSource};
use crate::table::non_data_rows::{RowClassifier, SuspectKind, Suspects};
use crate::table::tests::detection::{Detection, detect};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RecordResult {
    Row { cells: Vec<String>, repair: Option<&'static str> },
    Rejected { code: &'static str, message: String },
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub records: BTreeMap<u64, RecordResult>,
    pub warnings: Vec<(u64, &'static str)>,
    pub skipped: u64,
    pub skip_reasons: Vec<(u64, SkipReason)>,
    pub questions: Vec<&'static str>,
}

pub const WINDOW_BYTES: usize = 128 << 10;

/// A source whose window grows by `step` bytes.
struct SteppedSource<'a> {
    rest: &'a [u8],
    step: usize,
    reader: CsvReader,
    batch: RecordBatch,
    has_started: bool,
}

impl TableSource for SteppedSource<'_> {
    fn read_batch(&mut self) -> ReadFuture<'_> {
        Box::pin(async {
            if self.batch.is_last {
                return Ok(false);
            }
            if std::mem::replace(&mut self.has_started, true) {
                self.reader.advance(&mut self.batch);
                let size = if self.reader.is_paused() { 0 } else { self.batch.window.max(self.step) };
                self.batch.text.push(self.rest.split_off(..size.min(self.rest.len())).unwrap());
                self.batch.window = self.batch.text.len();
            }
            self.reader.read(&mut self.batch, self.rest.is_empty()).map(|()| true)
        })
    }

    fn batch_mut(&mut self) -> &mut RecordBatch {
        &mut self.batch
    }

    fn batch(&self) -> &RecordBatch {
        &self.batch
    }

    fn split_record(&self, raw: &[u8]) -> RawRecord {
        self.reader.format().parse(raw)
    }
}

/// `options` is JSON. The window grows by `step` bytes, once detection has its sample.
pub fn read_table(text: &str, options: &str, step: usize) -> Result<Table> {
    let (text, options) = (text.as_bytes(), &Options::from_json(options)?);
    let mut size = text.len().min(WINDOW_BYTES);
    let Detection { format, layout, questions } = loop {
        match detect(&text[..size], size == text.len(), options)? {
            Some(detection) => break detection,
            None => size = text.len().min(size * 2),
        }
    };
    let questions = Rc::new(RefCell::new(questions));
    let suspects = Suspects::new(&questions)?;
    let config = ReaderConfig {
        format: &format,
        bounds: &layout.bounds,
        options,
        validators: Vec::new(),
        joins_stray_lines: suspects.get_answer(SuspectKind::BrokenCell) == Some("join"),
        splits_multiline_cells: suspects.get_answer(SuspectKind::RowsInCell) == Some("split"),
    };
    let (reader, (first, rest)) =
        (CsvReader::new(config, &text[..size], size == text.len()), text.split_at(size));
    let batch = RecordBatch { text: first.into(), window: size, ..RecordBatch::default() };
    let mut source = SteppedSource { rest, step, reader, batch, has_started: false };
    let (mut classifier, mut table) = (RowClassifier::new(&layout, &[], suspects), Table::default());
    loop {
        let poll = source.read_batch().as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(has_batch) = poll else { unreachable!("the source never waits") };
        if !has_batch? {
            table.questions = questions.borrow().open.iter().map(|question| question.code).collect();
            return Ok(table);
        }
        if !options.is_strict() {
            classifier.classify_batch(&mut source);
        }
        table.add(&source.batch, layout.bounds.width);
    }
}

impl Table {
    fn add(&mut self, batch: &RecordBatch, width: usize) {
        let mut repaired = batch.repairs.iter().peekable();
        let rows = batch.rows.iter().map(|&row| {
            let cells =
                (0..width).map(|column| String::from_utf8_lossy(&batch.cell(row, column)).into_owned());
            let repair =
                repaired.next_if(|repaired| repaired.line == row.line).map(|repaired| repaired.code.id);
            (row.line, RecordResult::Row { cells: cells.collect(), repair })
        });
        let malformed = batch.malformed.iter().map(|malformed| {
            (
                malformed.line,
                RecordResult::Rejected {
                    code: malformed.diagnostic.code.id,
                    message: malformed.diagnostic.message(),
                },
            )
        });
        for (line, result) in rows.chain(malformed) {
            assert_eq!(self.records.insert(line, result), None, "line {line} came twice");
        }
        assert!(repaired.next().is_none(), "a repair has no row");
        self.warnings.extend(batch.warnings.iter().map(|warning| (warning.line.unwrap(), warning.code.id)));
        self.skipped += batch.skipped.iter().map(|lines| lines.count).sum::<u64>();
        self.skip_reasons.extend(
            batch.skipped.iter().filter(|it| it.reason != SkipReason::Blank).map(|it| (it.line, it.reason)),
        );
    }

    /// The result of each line from `first` on: `a|b`, `a|b (repair)`, `!error`, `?warning` or `-Reason` for a
    /// skipped line.
    pub fn describe_lines(&self, first: u64) -> Vec<String> {
        let records = self.records.iter().map(|(&line, result)| match result {
            RecordResult::Row { cells, repair: None } => (line, cells.join("|")),
            RecordResult::Row { cells, repair: Some(code) } => {
                (line, format!("{} ({code})", cells.join("|")))
            }
            RecordResult::Rejected { code, .. } => (line, format!("!{code}")),
        });
        let warnings = self.warnings.iter().map(|(line, code)| (*line, format!("?{code}")));
        let has_warning = |line: u64| self.warnings.contains(&(line, "footer"));
        let skip_reasons = self
            .skip_reasons
            .iter()
            .filter(|it| !has_warning(it.0))
            .map(|(line, reason)| (*line, format!("-{reason:?}")));
        let mut events: Vec<_> =
            records.chain(warnings).chain(skip_reasons).filter(|event| event.0 >= first).collect();
        events.sort_by_key(|event| event.0);
        events.into_iter().map(|event| event.1).collect()
    }
}
