//! The format `"ndjson"`: one object per line.

use super::encode::write_objects;
use super::{SinkOutput, TableSink};
use crate::core::error::Result;
use crate::validate::ValidatedBatch;

pub struct NdjsonSink;

impl TableSink for NdjsonSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if !checked.accepted.is_empty() {
            write_objects(&mut output.bytes, checked, b"\n");
            output.bytes.push(b"\n");
        }
        Ok(())
    }

    fn uses_doubles(&self) -> bool {
        true
    }
}
