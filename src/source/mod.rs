//! Input formats. Each implements `TableSource`, and knows nothing of headers, totals or column names.

pub mod cells;
pub mod csv;
pub mod json_rows;
pub mod record;
pub mod single_row;
pub mod stats;
pub mod workbook;

use crate::core::batch::RecordBatch;
use crate::core::error::Result;
use crate::schema::Field;
use record::RawRecord;
use std::pin::Pin;

pub type ReadFuture<'a> = Pin<Box<dyn Future<Output = Result<bool>> + 'a>>;

/// One pass over one file, a batch at a time.
pub trait TableSource {
    /// Replaces the batch with the next one, which starts at `RecordBatch::resume_at` if the caller has set that.
    /// Resolves to `false` after the last batch.
    fn read_batch(&mut self) -> ReadFuture<'_>;

    fn batch_mut(&mut self) -> &mut RecordBatch;

    fn batch(&self) -> &RecordBatch;

    /// The cells of a malformed record of the batch, however many it has.
    fn split_record(&self, raw: &[u8]) -> RawRecord {
        RawRecord::from_cells([raw])
    }
}

/// What the schema says of one column. It is evidence for header detection and for repair.
pub trait CellValidator {
    fn field(&self) -> &Field;
    /// Whether the field's type or constraints rule out most text, so that a valid cell is evidence.
    fn is_selective(&self) -> bool;
    /// Whether `cell`, which may be empty, passes the field's type in any format, and its constraints.
    fn fits(&self, cell: &[u8]) -> bool;
}

/// The start of a physical line: its byte offset in a batch's window, and its number from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub at: usize,
    pub line: u64,
}

/// Where the rows of a table lie in a source. `table::header` finds it in a sample.
#[derive(Debug, Clone, Default)]
pub struct TableBounds {
    pub width: usize,
    /// Blank cells that follow the last column in the header.
    pub trailing_cell_count: usize,
    /// The physical lines of each header row.
    pub header_rows: Vec<std::ops::Range<u64>>,
    /// The first line below the header.
    pub body: Position,
}
