//! The rejected rows as typed, each with its line and reason, for a person to open.

use super::encode::{BOM, CsvEncoder, CsvFlavor};
use super::{SinkOutput, TableSink};
use crate::core::error::Result;
use crate::table::formula_guard::has_formula_guard;
use crate::validate::{Record, ValidatedBatch};
use std::borrow::Cow;

pub struct RejectedSink {
    has_file_column: bool,
    has_header: bool,
    encoder: CsvEncoder,
}

impl RejectedSink {
    pub fn new(has_file_column: bool) -> Self {
        Self { has_file_column, has_header: false, encoder: CsvEncoder::new(CsvFlavor::Spreadsheet, false) }
    }
}

impl TableSink for RejectedSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        let skipped = usize::from(!self.has_file_column);
        // A derived value follows its operands when the file is read again.
        let columns: Vec<_> = (0..checked.rules.fields.len())
            .filter(|&column| !checked.rules.fields[column].is_derived())
            .collect();
        for record in checked.rejections() {
            if !std::mem::replace(&mut self.has_header, true) {
                output.bytes.push(BOM);
                let names = columns.iter().map(|&column| checked.columns[column].name.as_str());
                let names = ["file", "line", "reason"].into_iter().skip(skipped).chain(names);
                self.encoder
                    .write_record(&mut output.bytes, names.map(|name| escape_guard(name.as_bytes().into())));
            }
            let reasons: Vec<_> =
                checked.diagnostics(record).map(|diagnostic| diagnostic.format_with_location()).collect();
            let annotations = [
                checked.file.unwrap_or_default().to_owned(),
                checked.line(record).to_string(),
                reasons.join(" "),
            ];
            // A record that could not be split is written whole to the first column.
            let cells = columns.iter().map(|&column| match record {
                Record::Row(row, _) => checked.get_cell_as_text(row, column),
                Record::Malformed(record) if column == columns[0] => Cow::Owned(
                    String::from_utf8_lossy(checked.batch.text.get(record.raw)).into_owned().into_bytes(),
                ),
                Record::Malformed(_) => Cow::Borrowed(&b""[..]),
            });
            let annotations = annotations.into_iter().skip(skipped).map(|text| Cow::Owned(text.into_bytes()));
            self.encoder.write_record(&mut output.bytes, annotations.chain(cells.map(escape_guard)));
        }
        Ok(())
    }
}

/// A cell that was typed with a formula guard gets one more, since reading the file removes one.
fn escape_guard(cell: Cow<[u8]>) -> Cow<[u8]> {
    if has_formula_guard(&cell) { [b"'", &*cell].concat().into() } else { cell }
}
