//! Delimited text.
//!
//! ```text
//! bytes ─▶ decode ─▶ sniff ─▶ reader ─▶ scan ──────────────────────▶ batch
//!                   (once)                └─▶ recovery ─▶ repair ─────┘
//!                                        malformed
//! ```

pub mod decode;
mod dump;
mod format;
mod reader;
mod recovery;
mod repair;
pub mod scan;
pub mod sniff;

pub use format::{RowFormat, Window, get_preamble_reason};
pub use reader::{CsvReader, LineEdit, LineEdits, ReaderConfig};

use super::record::RawRecord;
use super::{ReadFuture, TableSource};
use crate::core::batch::RecordBatch;
use crate::core::error::Result;
use crate::core::report::Questions;
use crate::source::csv::decode::{Encoding, Input};
use dump::BackslashUsage;
use scan::split::count_breaks;
use std::cell::RefCell;
use std::rc::Rc;

/// Small enough that a window and its cell offsets stay in the CPU cache.
pub const WINDOW_BYTES: usize = 128 << 10;
const MAX_FILL_BYTES: usize = 4 << 20;

/// A stream of decoded text, and the window that has been read from it.
///
/// Window sizes do not depend on the caller's chunks, so every pass over a file gives the same batches.
pub struct TextWindow {
    input: Input,
    pub batch: RecordBatch,
    pub is_at_end: bool,
}

impl TextWindow {
    pub fn open(encoding: &Rc<Encoding>, is_lookahead: bool) -> Self {
        Self {
            input: Input::open(encoding.clone(), is_lookahead),
            batch: RecordBatch::default(),
            is_at_end: false,
        }
    }

    /// Appends at least `size` bytes. The window at least doubles, so a long record is reparsed only log(n) times.
    pub async fn grow(&mut self, size: usize) -> Result<()> {
        self.is_at_end = self.input.fill(&mut self.batch.text, size.max(self.batch.window)).await?;
        self.batch.window = self.batch.text.len();
        Ok(())
    }
}

pub struct CsvSource {
    window: TextWindow,
    reader: CsvReader,
    /// Work that is done once per column needs enough rows to amortize it.
    fill_size: usize,
    has_started: bool,
    /// Set while no backslash has shown whether the file is a database dump.
    dump_questions: Option<Rc<RefCell<Questions>>>,
}

impl CsvSource {
    /// `window` holds the text from which the dialect and the table's bounds were detected.
    pub fn new(window: TextWindow, config: ReaderConfig, questions: &Rc<RefCell<Questions>>) -> Self {
        Self {
            fill_size: (config.bounds.width << 10).clamp(2 * WINDOW_BYTES, MAX_FILL_BYTES),
            dump_questions: config.format.may_have_escapes.then(|| questions.clone()),
            reader: CsvReader::new(config, window.batch.text.bytes(), window.is_at_end),
            window,
            has_started: false,
        }
    }

    async fn read_next_batch(&mut self) -> Result<bool> {
        if self.window.batch.is_last {
            return Ok(false);
        }
        let mut first_line = 1;
        if std::mem::replace(&mut self.has_started, true) {
            first_line = self.reader.advance(&mut self.window.batch);
            if !self.reader.is_paused() {
                self.window.grow(self.fill_size).await?;
            }
        }
        self.watch_for_dump(first_line)?;
        self.reader.read(&mut self.window.batch, self.window.is_at_end)?;
        self.window.batch.has_invalid_bytes = self.window.input.has_invalid();
        Ok(true)
    }

    /// Up to its first backslash a dump reads like other text, so the question can wait until then.
    fn watch_for_dump(&mut self, first_line: u64) -> Result<()> {
        let Some(questions) = &self.dump_questions else { return Ok(()) };
        let RecordBatch { text, warnings, .. } = &mut self.window.batch;
        match dump::inspect_backslashes(text.bytes(), self.window.is_at_end, &self.reader.format().dialect) {
            BackslashUsage::None => return Ok(()),
            BackslashUsage::Literal => {}
            BackslashUsage::Escapes { first, .. } => {
                let line = first_line + count_breaks(&text.bytes()[..first.start]);
                warnings.extend(dump::ask_about_backslashes(
                    &text.bytes()[first],
                    line,
                    &mut questions.borrow_mut(),
                )?);
            }
        }
        self.dump_questions = None;
        Ok(())
    }
}

impl TableSource for CsvSource {
    fn read_batch(&mut self) -> ReadFuture<'_> {
        Box::pin(self.read_next_batch())
    }

    fn batch_mut(&mut self) -> &mut RecordBatch {
        &mut self.window.batch
    }

    fn batch(&self) -> &RecordBatch {
        &self.window.batch
    }

    fn split_record(&self, raw: &[u8]) -> RawRecord {
        self.reader.format().parse(raw)
    }
}
