//! The hash of each row of a table that a foreign key refers to. Every column is part of the key.

use super::{SinkOutput, TableSink};
use crate::core::error::Result;
use crate::validate::{ValidatedBatch, hash_key};

pub struct KeySink;

impl TableSink for KeySink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        let key = Vec::from_iter(0..checked.rules.fields.len());
        for &row in checked.accepted {
            if let Some(hash) = hash_key(checked.rules, &key, checked.batch, checked.columns, row as usize) {
                output.bytes.push(&hash.to_le_bytes());
            }
        }
        Ok(())
    }
}
