//! The formats `"csv"` and `"spreadsheet"`.

use super::encode::{BOM, CsvEncoder, CsvFlavor};
use super::{SinkOutput, TableSink};
use crate::core::batch::Text;
use crate::core::error::{Error, Result};
use crate::core::report::quote_text;
use crate::validate::{Cells, ValidatedBatch};

pub struct CsvSink {
    flavor: CsvFlavor,
    encoder: CsvEncoder,
    /// The number of columns in the header, once it is written.
    width: Option<usize>,
}

impl CsvSink {
    pub fn new(flavor: CsvFlavor, marks_empty: bool) -> Self {
        Self { flavor, encoder: CsvEncoder::new(flavor, marks_empty), width: None }
    }

    /// Writes the header on the first call, and returns its width.
    fn ensure_header(&mut self, columns: &[Cells], out: &mut Text) -> usize {
        *self.width.get_or_insert_with(|| {
            if self.flavor == CsvFlavor::Spreadsheet {
                out.push(BOM);
            }
            self.encoder.write_record(out, columns.iter().map(|cells| &cells.name));
            columns.len()
        })
    }
}

impl TableSink for CsvSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if checked.accepted.is_empty() {
            return Ok(());
        }
        let width = self.ensure_header(checked.columns, &mut output.bytes);
        if let Some(added) = checked.columns.get(width) {
            let name = quote_text(&added.name);
            let message = format!(
                "rowSchema added {name} only after the header was written. Give every row that property."
            );
            return Err(Error::options(message).with_detail("option", "rowSchema"));
        }
        self.encoder.write_rows(&mut output.bytes, checked);
        Ok(())
    }

    fn finish(&mut self, columns: &[Cells], output: &mut SinkOutput) {
        self.ensure_header(columns, &mut output.bytes);
    }
}
