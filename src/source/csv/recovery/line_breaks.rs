//! Line breaks in cells that were not quoted.
//!
//! A break in a middle cell produces only malformed lines, which are joined if they form one row. A break in the
//! first or last cell produces a stray line beside a complete row, and those are joined only if
//! `joins_stray_lines`.

use super::{Neighbors, RecordOutcome, RecordRecovery};
use crate::core::report::Diagnostic;
use crate::core::report::codes::rows as codes;
use crate::source::cells::Quoting;
use crate::source::csv::Window;
use crate::source::csv::repair::RepairResult;
use crate::source::record::RawRecord;
use crate::source::stats::char_classes::starts_lowercase;

/// The maximum number of lines that are joined to a record.
const MAX_LINES: u64 = 24;

impl RecordRecovery {
    /// The outcome of a malformed `record`, which grows by the lines that are joined to it.
    pub(super) fn recover_with_neighbors(
        &mut self,
        window: Window,
        record: &mut RawRecord,
        neighbors: Neighbors,
    ) -> RecordOutcome {
        let (line, width) = (record.start.line, self.format.width);
        if self.format.wrapping.is_some() || width == 1 || self.misquoted_lines.contains(&line) {
            return self.repair_record(window, record);
        }
        self.update_profile(window);
        // An unclosed quote at the end of the file indicates a truncated file.
        if !record.is_terminated && record.split.quoting == Quoting::Unclosed {
            return self.reject(record);
        }
        let is_stray =
            self.get_logical_width(record) == 1 && record.count_quoted() == 0 && !neighbors.is_edited;
        if is_stray && self.is_complete_row(record) {
            return RecordOutcome::Repaired;
        }
        let last_line = self.find_last_line(window, record, neighbors.next_edited_line);
        let is_certain = last_line.as_ref().is_some_and(|last| self.is_continuation(last));
        let previous_line =
            (is_stray && !is_certain).then(|| self.find_previous_row(window, record, neighbors)).flatten();
        if let Some(previous_line) = previous_line {
            self.line_after_stray = line + 1;
            // Between two cells of prose, the line may belong to either.
            let is_ambiguous =
                last_line.is_some() && self.columns()[0].is_prose() && !starts_lowercase(&record.text);
            let is_joined = self.joins_stray_lines && !is_ambiguous;
            return if is_joined {
                RecordOutcome::ExtendsPreviousRow
            } else {
                self.suggest_join(previous_line)
            };
        }
        let Some(last) = last_line else { return self.repair_record(window, record) };
        let ends_in_row = self.get_logical_width(&last) == width;
        self.join_lines(&window.text[record.start.at..last.start.at + last.text.len()]);
        match (ends_in_row, if ends_in_row { self.joins_stray_lines } else { is_certain }) {
            (_, true) => {
                (record.end, record.next) = (last.end, last.next);
                RecordOutcome::Repaired
            }
            (true, false) => self.suggest_join(last.start.line),
            (false, false) => self.repair_record(window, record),
        }
    }

    fn suggest_join(&self, other_line: u64) -> RecordOutcome {
        let joined_row = self.format_row(&self.repairer.best);
        RecordOutcome::Rejected(
            Diagnostic::new(&codes::BROKEN_CELL).detail("other", other_line).detail("reading", joined_row),
        )
    }

    /// Parses `text` as one row, and returns the columns that then have an unquoted line break. `None` unless the
    /// repair is unique and each of those cells is text of several words.
    fn join_lines(&mut self, text: &[u8]) -> Option<Vec<usize>> {
        (self.repairer.repair_lines(text) == RepairResult::Unique).then_some(())?;
        let is_plausible = |&index: &usize| {
            let (column, cell) = (&self.columns()[index], self.repairer.best.cell(index));
            let first_line = cell.split(|byte| matches!(byte, b'\r' | b'\n')).next().unwrap_or_default();
            let is_text = !first_line.is_empty() && column.accepts(first_line) && !column.is_code();
            column.has_breaks() || is_text && (column.is_prose() || cell.contains(&b' '))
        };
        Some(self.repairer.get_broken_columns(text)).filter(|columns| columns.iter().all(is_plausible))
    }

    /// The last of the lines below `first` that, together with it, have the cells of one row.
    fn find_last_line(&mut self, window: Window, first: &RawRecord, edited_line: u64) -> Option<RawRecord> {
        let (line, width, first_width) = (first.start.line, self.format.width, self.get_logical_width(first));
        let (is_open, is_closed) =
            (first.split.quoting >= Quoting::Broken, first.split.cells[first.width() - 1].is_quoted);
        let is_unfinished = !is_closed && first_width < width || is_open && first_width <= width;
        (is_unfinished && !self.unjoinable_lines.contains(&line)).then_some(())?;
        let (mut cell_count, mut last) = (first_width, RawRecord::default());
        last.next = first.next;
        while last.next.line <= line + MAX_LINES {
            (last.next.at < window.text.len() && last.next.line < edited_line).then_some(())?;
            self.format.read(window.text, last.next, &mut last);
            cell_count += self.get_logical_width(&last) - 1;
            let starts_record = last.split.cells[0].is_quoted || self.format.starts_comment(&last.text);
            (cell_count <= width && !starts_record && (last.is_terminated || window.is_last)).then_some(())?;
            if cell_count == width && last.filled_count > 0 {
                // A complete row takes further lines only if they close its quote.
                let broken_columns =
                    self.join_lines(&window.text[first.start.at..last.start.at + last.text.len()]);
                if broken_columns.is_some_and(|it| if it.is_empty() { is_open } else { first_width < width })
                {
                    return Some(last);
                }
                is_open.then_some(())?;
            }
        }
        // Caches the failure, or each line in a long run of short lines would retry `MAX_LINES` lines.
        self.unjoinable_lines = line..line + MAX_LINES / 2;
        None
    }

    /// Whether `line` closes a quote or cannot start a row. If the first column is selective, only its cell is
    /// compared, as the other cells of a short row are shifted.
    fn is_continuation(&self, line: &RawRecord) -> bool {
        let (column, cell) = (&self.columns()[0], line.cell(0));
        let compared_count = if column.is_selective() { 1 } else { self.get_logical_width(line) };
        line.split.quoting == Quoting::Stray && cell.ends_with(b"\"")
            || starts_lowercase(cell) && column.is_capitalized()
            || cell.is_empty() && column.is_never_blank()
            || cell.contains(&b' ') && column.has_single_words()
            || !line
                .cells()
                .zip(self.columns())
                .take(compared_count)
                .all(|(cell, column)| column.accepts(cell))
    }

    /// Reads the previous row and the stray `record` as one row, and returns the line of that row.
    fn find_previous_row(&mut self, window: Window, record: &RawRecord, neighbors: Neighbors) -> Option<u64> {
        let (row, line, last) = (neighbors.previous_row?, record.start.line, self.format.width - 1);
        let between = window.text.get(row.raw.end as usize..record.start.at)?;
        let is_adjacent = matches!(between, b"\n" | b"\r" | b"\r\n") || self.line_after_stray == line;
        let is_closed = self.format.dialect.is_quote_at(window.text, (row.raw.end as usize).wrapping_sub(1));
        let is_text = self.columns()[last].is_prose()
            || self.columns()[last].has_breaks()
            || starts_lowercase(&record.text);
        (is_adjacent && is_text && !is_closed && line - row.line <= MAX_LINES).then_some(())?;
        let broken_columns =
            self.join_lines(&window.text[row.raw.start as usize..record.start.at + record.text.len()])?;
        broken_columns.contains(&last).then_some(row.line)
    }
}
