//! The one row of `validateCells`, which arrives as JSON.

use super::{ReadFuture, TableSource};
use crate::core::batch::RecordBatch;
use crate::core::error::{Error, Result};
use crate::core::protocol::ByteStream;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct SingleRow {
    line: u64,
    /// Each cell's column name and text.
    pub cells: Vec<(String, String)>,
}

impl SingleRow {
    pub async fn read(mut stream: ByteStream, max_bytes: usize) -> Result<Self> {
        let mut json = Vec::new();
        while let chunk @ [_, ..] = stream.take(usize::MAX).await {
            json.extend_from_slice(chunk);
            if json.len() > max_bytes {
                let message = format!(
                    "The row is longer than {max_bytes} bytes. If that is right, raise limits.recordBytes."
                );
                return Err(Error::limit(message).with_limit("recordBytes", max_bytes));
            }
        }
        let row = serde_json::from_slice(&json).ok().filter(|row: &Self| !row.cells.is_empty());
        row.ok_or_else(|| {
            Error::options(r#"validateCells needs a row such as {"line":1,"cells":[["name","text"]]}."#)
        })
    }
}

pub struct SingleRowSource {
    batch: RecordBatch,
}

impl SingleRowSource {
    pub fn new(row: &SingleRow) -> Self {
        let mut batch = RecordBatch::default();
        batch.push_row(row.line, row.cells.iter().map(|cell| &cell.1));
        // As edits without an original, the cells are no evidence for a type or a format.
        batch.edited_originals.push((row.line, None));
        Self { batch }
    }
}

impl TableSource for SingleRowSource {
    fn read_batch(&mut self) -> ReadFuture<'_> {
        Box::pin(std::future::ready(Ok(!std::mem::replace(&mut self.batch.is_last, true))))
    }

    fn batch_mut(&mut self) -> &mut RecordBatch {
        &mut self.batch
    }

    fn batch(&self) -> &RecordBatch {
        &self.batch
    }
}
