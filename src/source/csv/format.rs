//! A file's row format, and the parsing of one record in it.

use super::scan::{Dialect, Wrapping, is_border};
use crate::core::batch::SkipReason;
use crate::options::LineEnd;
use crate::source::cells::{CellSplit, Quoting};
use crate::source::record::RawRecord;
use crate::source::{Position, TableBounds};

/// The byte with which DOS programs end a file.
pub const CONTROL_Z: u8 = 0x1a;
/// The byte with which a printed report starts a page.
pub const FORM_FEED: u8 = 0x0c;

/// The part of a file that is in memory.
#[derive(Debug, Clone, Copy)]
pub struct Window<'a> {
    pub text: &'a [u8],
    /// Whether the file ends where `text` does.
    pub is_last: bool,
}

impl Window<'_> {
    pub fn truncate(self, end: usize) -> Self {
        Self { text: &self.text[..end.min(self.text.len())], is_last: self.is_last && end >= self.text.len() }
    }
}

/// `sniff` sets the first three fields, and `fit_to_table` the others.
#[derive(Debug, Clone, Default)]
pub struct RowFormat {
    pub dialect: Dialect,
    pub wrapping: Option<Wrapping>,
    /// The sample does not rule out a database's backslash escapes, so the source checks later windows for them.
    pub may_have_escapes: bool,
    pub width: usize,
    /// Empty cells that follow the last column in nearly every row.
    pub trailing_cell_count: usize,
    /// Cells after the last column that the header or nearly every row has.
    pub unnamed_cell_count: usize,
    /// Many rows, but not nearly all, end in an extra delimiter.
    pub has_optional_trailing_cells: bool,
    /// A space follows each delimiter, so a space does not indicate prose.
    pub is_spaced: bool,
}

impl RowFormat {
    pub(super) fn fit_to_table(&mut self, bounds: &TableBounds, window: Window) {
        const MAX_RECORDS: usize = 32;
        let header_line = bounds.header_rows.first().map(|lines| lines.start as usize - 1);
        let header = header_line.and_then(|index| self.read_lines(window, 0).nth(index));
        self.is_spaced = self.dialect.delimiter.ends_with(' ')
            || header.is_some_and(|it| it.continuation_count > 0 && it.value_count() == 1);
        let count_trailing = |record: RawRecord| {
            let count = record.width().checked_sub(bounds.width)?;
            // A row with a comma in its prose and a blank last cell only appears to have a trailing delimiter.
            let has_prose = record.continuation_count > 0 && record.logical_width() > 2;
            let is_row = (bounds.width.min(2)..=bounds.width).contains(&record.extent)
                && record.split.quoting < Quoting::Broken;
            (is_row && (!has_prose || count > 0 && count == bounds.trailing_cell_count)).then_some(count)
        };
        let records = self.read_records(window, bounds.body.at).take(MAX_RECORDS);
        let mut counts = Vec::from_iter(records.filter_map(count_trailing));
        counts.sort_unstable();
        let median = counts.get(counts.len() / 2).copied().unwrap_or(0);
        let is_consistent = counts.iter().filter(|&&count| count == median).count() * 5 >= counts.len() * 4;
        let is_frequent = counts.len() > 3 && counts[counts.len() * 3 / 5] > 0;
        self.trailing_cell_count = if is_consistent { median } else { 0 };
        self.unnamed_cell_count = self.trailing_cell_count.max(bounds.trailing_cell_count);
        self.has_optional_trailing_cells = is_frequent && !is_consistent;
    }

    /// Reads the record at `start` into `record`, without its wrapping and its trailing delimiters.
    pub fn read(&self, text: &[u8], start: Position, record: &mut RawRecord) {
        let (outer, split) = (self.wrapping.map(|it| it.get_outer_dialect(&self.dialect)), &mut record.split);
        split.read(text, start.at, outer.as_ref().unwrap_or(&self.dialect));
        (record.start, record.end, record.is_terminated) = (start, split.end, split.line_end.is_some());
        record.next = Position { at: split.next, line: start.line + split.line_count };
        record.text.clear();
        record.text.extend_from_slice(&text[start.at..split.end]);
        split.cells.iter_mut().for_each(|it| (it.start, it.end) = (it.start - start.at, it.end - start.at));
        if let Some((wrapping, outer)) = self.wrapping.zip(outer) {
            let inner = wrapping.unwrap_row(split, &record.text, &outer, &self.dialect);
            let inner_split = CellSplit::at(&inner, 0, &self.dialect);
            if inner_split.end == inner.len() {
                (record.text, *split) = (inner, inner_split);
            }
        }
        for _ in 0..self.unnamed_cell_count.min(split.cells.len().saturating_sub(self.width)) {
            if split.cells.pop_if(|last| last.inner(&record.text).trim_ascii().is_empty()).is_some() {
                record.text.truncate(split.cells[split.cells.len() - 1].end);
            }
        }
        record.update_counts();
    }

    /// The first record of `text`.
    pub fn parse(&self, text: &[u8]) -> RawRecord {
        self.read_records(Window { text, is_last: true }, 0)
            .next()
            .unwrap_or_else(|| RawRecord::from_cells([b""]))
    }

    /// The complete records from the offset `at`.
    pub fn read_records(&self, window: Window, mut at: usize) -> impl Iterator<Item = RawRecord> {
        std::iter::from_fn(move || {
            let mut record = (at < window.text.len()).then(RawRecord::default)?;
            self.read(window.text, Position { at, line: 0 }, &mut record);
            at = record.next.at;
            (window.is_last || record.is_terminated).then_some(record)
        })
    }

    /// The physical lines from the offset `at`, ignoring quotes.
    pub fn read_lines(&self, window: Window, at: usize) -> impl Iterator<Item = RawRecord> {
        let read_line =
            move |at| self.read_records(window.truncate(self.find_next_line(window.text, at)), at).next();
        std::iter::successors(read_line(at), move |line| read_line(line.next.at))
    }

    /// The offset after the line that holds the offset `at`.
    pub fn find_next_line(&self, text: &[u8], at: usize) -> usize {
        let end = self.dialect.find_line_end(text, at);
        end + self.dialect.line_end_at(text, end).map_or(0, LineEnd::size)
    }

    pub fn is_well_formed(&self, record: &RawRecord) -> bool {
        record.split.quoting == Quoting::Valid && record.width() == self.width
    }

    /// Whether `text` starts with the `comment` option.
    pub fn starts_comment(&self, text: &[u8]) -> bool {
        self.dialect.comment.as_ref().is_some_and(|it| !it.is_empty() && text.starts_with(it.as_bytes()))
    }
}

/// Why `record` is skipped if it is blank. Its source text `raw` may be a border, which unwraps to nothing.
pub fn get_blank_reason(record: &RawRecord, raw: &[u8]) -> Option<SkipReason> {
    record.cells().flatten().all(|&byte| byte == CONTROL_Z).then(|| match raw {
        [b'(', ..] => SkipReason::Footer,
        _ if is_border(raw) => SkipReason::Separator,
        _ => SkipReason::Blank,
    })
}

/// Why `record`, which lies above the table and is not blank, is skipped.
pub fn get_preamble_reason(record: &RawRecord) -> SkipReason {
    match () {
        _ if record.is_comment() => SkipReason::Comment,
        _ if record.is_separator() => SkipReason::Separator,
        _ => SkipReason::Preamble,
    }
}
