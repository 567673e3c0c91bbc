//! Reads rows that arrive as JSON, one object per line, into the same batches as CSV.

use super::csv::WINDOW_BYTES;
use super::{ReadFuture, TableSource};
use crate::core::batch::{MalformedRecord, RecordBatch, Span};
use crate::core::error::{Error, Result};
use crate::core::json_cell::to_cell_text;
use crate::core::protocol::ByteStream;
use crate::core::report::Diagnostic;
use crate::core::report::codes::values as codes;
use serde_json::{Map, Value};

/// How one property of each object becomes a cell.
pub struct JsonProperty {
    pub name: String,
    pub is_required: bool,
    /// Whether the value may be an array or an object.
    pub allows_nesting: bool,
    pub list_delimiter: Option<String>,
    /// The issue for a value that the list cannot hold, without its column and value.
    pub invalid_list: Diagnostic,
}

pub struct JsonRows {
    stream: ByteStream,
    properties: Vec<JsonProperty>,
    allows_extras: bool,
    max_record_bytes: usize,
    batch: RecordBatch,
    consumed: usize,
    line: u64,
    is_at_end: bool,
}

impl JsonRows {
    /// Each row has one cell for each of `properties`. Any other property rejects it, unless `allows_extras`.
    pub fn new(
        stream: ByteStream,
        properties: Vec<JsonProperty>,
        allows_extras: bool,
        max_record_bytes: usize,
    ) -> Self {
        let batch = RecordBatch::default();
        Self {
            stream,
            properties,
            allows_extras,
            max_record_bytes,
            batch,
            consumed: 0,
            line: 0,
            is_at_end: false,
        }
    }

    async fn read_next_batch(&mut self) -> Result<bool> {
        if self.is_at_end {
            return Ok(false);
        }
        self.batch.advance(self.consumed);
        if self.batch.window > self.max_record_bytes {
            return Err(Error::limit(format!(
                "Row {} is longer than {} bytes. If that is right, raise limits.recordBytes.",
                self.line + 1,
                self.max_record_bytes
            ))
            .with_limit("recordBytes", self.max_record_bytes)
            .with_detail("line", self.line + 1));
        }
        let chunk = self.stream.take(WINDOW_BYTES.max(self.batch.window)).await;
        self.is_at_end = chunk.is_empty();
        self.batch.text.push(chunk);
        (self.batch.window, self.consumed) = (self.batch.text.len(), 0);
        while self.consumed < self.batch.window {
            let rest = &self.batch.text.bytes()[self.consumed..self.batch.window];
            let Some(length) = memchr::memchr(b'\n', rest).or(self.is_at_end.then_some(rest.len())) else {
                break;
            };
            let raw = Span::new(self.consumed, self.consumed + length);
            self.line += 1;
            match self.parse_cells(&rest[..length]) {
                Ok(cells) => self.batch.push_row(self.line, cells),
                Err(diagnostic) => self.batch.malformed.push(MalformedRecord {
                    line: self.line,
                    raw,
                    diagnostic: diagnostic.line(self.line),
                }),
            }
            self.consumed = (raw.end as usize + 1).min(self.batch.window);
        }
        self.batch.is_last = self.is_at_end;
        Ok(true)
    }

    fn parse_cells(&self, json: &[u8]) -> Result<Vec<String>, Diagnostic> {
        let mut object: Map<String, Value> =
            serde_json::from_slice(json).map_err(|_| Diagnostic::new(&codes::NOT_A_ROW).value(json))?;
        let cells = self.properties.iter().map(|property| {
            let value = object.swap_remove(&property.name).unwrap_or_default();
            let locate = |diagnostic: Diagnostic| {
                diagnostic.column(&property.name).value(value.to_string().as_bytes())
            };
            match &value {
                Value::Null if property.is_required => {
                    Err(Diagnostic::new(&codes::REQUIRED).column(&property.name))
                }
                Value::Null => Ok(String::new()),
                Value::Array(_) | Value::Object(_) if !property.allows_nesting => {
                    Err(locate(Diagnostic::new(&codes::NESTED_VALUE)))
                }
                _ => to_cell_text(&value, property.list_delimiter.as_deref())
                    .ok_or_else(|| locate(property.invalid_list.clone())),
            }
        });
        let cells = cells.collect::<Result<_, _>>()?;
        match object.keys().next().filter(|_| !self.allows_extras) {
            Some(name) => Err(Diagnostic::new(&codes::UNKNOWN_PROPERTY).column(name)),
            None => Ok(cells),
        }
    }
}

impl TableSource for JsonRows {
    fn read_batch(&mut self) -> ReadFuture<'_> {
        Box::pin(self.read_next_batch())
    }

    fn batch_mut(&mut self) -> &mut RecordBatch {
        &mut self.batch
    }

    fn batch(&self) -> &RecordBatch {
        &self.batch
    }
}
