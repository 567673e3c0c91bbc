//! Another table below the first: a line of names, above rows that do not fit the first table.

use super::records::{Record, Records};
use super::{LOOKAHEAD_RECORDS, RowClassifier};
use crate::table::names::normalize_name;

#[derive(Debug, Clone, Copy)]
pub struct SecondTable {
    start_line: u64,
    /// It has the first table's columns in another order, so its rows may fit that table by chance.
    is_reordered: bool,
}

impl RowClassifier {
    /// The line on which the second table starts, if `record` belongs to one. A row that fits the first ends it.
    pub(super) fn track_second_table(&mut self, records: &Records, record: &Record) -> Option<u64> {
        let continued = self.second_table.filter(|table| table.is_reordered || !self.fits_table(record));
        self.second_table = continued.or_else(|| self.detect_second_table(records, record));
        self.second_table.map(|table| table.start_line)
    }

    fn detect_second_table(&self, records: &Records, header: &Record) -> Option<SecondTable> {
        let cells = Some(&header.cells).filter(|cells| cells.value_count() > 1 && cells.has_only_text())?;
        let is_row = |it: &Record| {
            !it.follows_blank
                && (it.cells.is_aligned_with(cells) || it.cells.logical_width() == cells.width())
        };
        let rows =
            Vec::from_iter(records.iterate_from(header.line + 1).take(LOOKAHEAD_RECORDS).take_while(is_row));
        let names = Vec::from_iter(
            cells.cells().take(cells.types().len()).map(|it| normalize_name(&String::from_utf8_lossy(it))),
        );
        (!rows.is_empty() && !(header.has_table_width && names == self.names)).then_some(())?;
        let shared_count = names.iter().filter(|name| !name.is_empty() && self.names.contains(name)).count();
        let shares_names = shared_count > 1 && shared_count * 2 > cells.filled_count.min(names.len());
        let has_other_rows = !rows.iter().any(|row| self.fits_table(row));
        let (rows, has_conflict) = (
            Vec::from_iter(rows.into_iter().map(|row| row.cells)),
            self.measure_fit(cells).conflict_count > 0,
        );
        let is_header = match cells.count_named_values(&rows) {
            0 => header.follows_blank && (has_conflict || !header.has_table_width) && rows.len() > 1,
            _ => header.follows_blank || has_conflict || rows.len() > 1 && !header.is_row,
        };
        let table =
            SecondTable { start_line: header.line, is_reordered: shares_names && header.has_table_width };
        (shares_names || is_header && has_other_rows).then_some(table)
    }
}
