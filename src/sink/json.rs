//! The format `"json"`: an array of objects.

use super::encode::write_objects;
use super::{SinkOutput, TableSink};
use crate::core::error::Result;
use crate::validate::{Cells, ValidatedBatch};

#[derive(Default)]
pub struct JsonSink {
    has_rows: bool,
}

impl TableSink for JsonSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if !checked.accepted.is_empty() {
            output.bytes.push(if std::mem::replace(&mut self.has_rows, true) { b",\n" } else { b"[\n" });
            write_objects(&mut output.bytes, checked, b",\n");
        }
        Ok(())
    }

    fn finish(&mut self, _: &[Cells], output: &mut SinkOutput) {
        output.bytes.push(if self.has_rows { b"\n]\n" } else { b"[]\n" });
    }

    fn uses_doubles(&self) -> bool {
        true
    }
}
