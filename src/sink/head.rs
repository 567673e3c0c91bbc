//! The first accepted rows, for `report.head`.

use super::encode::write_objects;
use crate::core::batch::Text;
use crate::validate::ValidatedBatch;

pub struct Head {
    remaining_rows: usize,
    json: Text,
}

impl Head {
    pub fn new(remaining_rows: usize) -> Self {
        Self { remaining_rows, json: Text::default() }
    }

    pub fn is_full(&self) -> bool {
        self.remaining_rows == 0
    }

    pub fn add(&mut self, checked: ValidatedBatch) {
        let accepted = &checked.accepted[..checked.accepted.len().min(self.remaining_rows)];
        if accepted.is_empty() {
            return;
        }
        self.json.push(if self.json.is_empty() { b"" } else { b"," });
        write_objects(&mut self.json, ValidatedBatch { accepted, ..checked }, b",");
        self.remaining_rows -= accepted.len();
    }

    /// Discards the rows so far. Later rows do not replace them.
    pub fn discard_rows(&mut self) {
        self.json.clear();
    }

    pub fn into_json(self) -> String {
        format!("[{}]", String::from_utf8_lossy(self.json.bytes()))
    }
}
