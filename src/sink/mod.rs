//! Output formats. Each has a module and implements `TableSink`. `encode` has their shared encoders, and
//! `head` collects the first rows for the report.
//!
//! To add a file format, add its module, a variant of `Format`, and an arm in `create_file_sink`.

mod csv;
mod encode;
mod frames;
mod head;
mod json;
mod keys;
mod ndjson;
mod rejected;
mod review;
mod rows;
mod staged;

pub use encode::{write_cell, write_string};
pub use head::Head;
pub use keys::KeySink;
pub use rejected::RejectedSink;
pub use review::{RejectedPageSink, ReviewSink};
pub use rows::{RowSink, encode_rows};
pub use staged::BlockSink;

use crate::core::batch::Text;
use crate::core::error::Result;
use crate::core::protocol::Request;
use crate::options::Format;
use crate::validate::{Cells, ValidatedBatch};

/// Consumes the validated batches of a table, in order.
pub trait TableSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()>;

    /// Called after the last batch, even if there was none, unless the output is discarded.
    fn finish(&mut self, _columns: &[Cells], _output: &mut SinkOutput) {}

    /// Whether consumers read numbers as doubles. If so, an integer that a double would round is rejected.
    fn uses_doubles(&self) -> bool {
        false
    }
}

/// What a sink has produced and the job has not yet sent to its caller.
#[derive(Default)]
pub struct SinkOutput {
    /// The next bytes of a file.
    pub bytes: Text,
    /// Output that is not a file.
    pub requests: Vec<Request>,
}

/// With `marks_empty`, the empty string is kept distinct from a missing value.
pub fn create_file_sink(format: Format, marks_empty: bool) -> Box<dyn TableSink> {
    match format {
        Format::Csv => Box::new(csv::CsvSink::new(encode::CsvFlavor::Plain, marks_empty)),
        Format::Spreadsheet => Box::new(csv::CsvSink::new(encode::CsvFlavor::Spreadsheet, marks_empty)),
        Format::Json => Box::new(json::JsonSink::default()),
        Format::Ndjson => Box::new(ndjson::NdjsonSink),
        Format::Xlsx => Box::new(frames::FrameSink),
    }
}
