//! The sample, split in one dialect.

use super::context::{MAX_SAMPLE_BYTES, has_unspaced_delimiter};
use super::{COMMON_DELIMITERS, Context};
use crate::core::report::Questions;
use crate::core::report::codes::header as codes;
use crate::options::Options;
use crate::source::cells::Quoting;
use crate::source::csv::scan::dump::QUOTE_NULL;
use crate::source::csv::{RowFormat, Window};
use crate::source::record::{RawRecord, get_dominant_width};
use std::borrow::Cow;

/// The most records in a sample, and the most once they exceed `MAX_SAMPLE_BYTES`.
const MAX_ROWS: usize = 150;
const MAX_LONG_ROWS: usize = 12;
/// With fewer, the caller has to supply more of the file.
const MIN_ROWS: usize = 4;
/// A spreadsheet may save a million cleared rows below the table.
const MAX_BLANK_LINES: u64 = 1000;

pub struct DialectCandidate {
    pub format: RowFormat,
    /// The records that are not blank.
    pub rows: Vec<RawRecord>,
    /// The text ended before enough records were read.
    pub is_truncated: bool,
}

impl DialectCandidate {
    pub fn read(context: &Context, format: RowFormat) -> Self {
        let (Window { text, is_last }, limits) = (context.sample, context.options.limits());
        let header_lines = context.options.get_header_lines();
        let last_header_line = header_lines.last().copied().unwrap_or(0);
        let (mut rows, mut start, mut byte_count) = (Vec::<RawRecord>::new(), context.start, 0);
        let needs_more_text = loop {
            let gap = rows.last().map_or(0, |last| start.line - last.next.line);
            let max_rows = if byte_count > MAX_SAMPLE_BYTES { MAX_LONG_ROWS } else { MAX_ROWS };
            let has_enough =
                (rows.len() >= max_rows || gap > MAX_BLANK_LINES) && start.line > last_header_line;
            if has_enough || start.at == text.len() {
                break !has_enough && !is_last;
            }
            let (is_header, mut row) = (header_lines.contains(&start.line), RawRecord::default());
            let is_comment = !is_header && format.starts_comment(&text[start.at..]);
            format.read(
                if is_comment { &text[..format.find_next_line(text, start.at)] } else { text },
                start,
                &mut row,
            );
            let may_close = row.split.quoting == Quoting::Unclosed && text.len() < limits.record_bytes;
            let is_unfinished = !is_last && (row.next.at == text.len() || may_close && !is_comment);
            // Such a record is kept, so that the error names the right limit.
            let is_too_wide = is_unfinished && row.width() > limits.columns.saturating_add(1);
            if is_unfinished && !is_too_wide {
                break true;
            }
            if let Some(cells) = row.split.join_json_cells(&row.text, &format.dialect) {
                (row.continuation_count, row.split.quoting) =
                    (row.width() - cells.len(), row.split.quoting.min(Quoting::Stray));
            }
            (start, row.follows_blank, byte_count) = (row.next, gap > 0, byte_count + row.text.len());
            rows.extend((is_header || is_too_wide || row.filled_count > 0 && !is_comment).then_some(row));
            if is_too_wide {
                break false;
            }
        };
        // In a double-spaced file a blank line separates nothing.
        if rows.len() > 3 && rows[1..].iter().all(|row| row.follows_blank) {
            rows.iter_mut().for_each(|row| row.follows_blank = false);
        }
        let is_truncated = needs_more_text && (rows.len() < MIN_ROWS || start.line <= last_header_line);
        Self { format, rows, is_truncated }
    }

    /// The same sample with a `change` of format.
    pub fn read_variant(&self, context: &Context, change: impl FnOnce(&mut RowFormat)) -> Option<Self> {
        let mut format = self.format.clone();
        change(&mut format);
        Some(Self::read(context, format)).filter(|variant| !variant.rows.is_empty())
    }

    /// The rows without the opening comments, unless the first of those may be the header.
    pub fn get_uncommented_rows(&self) -> &[RawRecord] {
        let index = self.rows.iter().position(|row| !row.is_comment()).unwrap_or(0);
        let may_be_header =
            |first: &RawRecord| first.width() > 1 && first.width() == self.rows[index].width();
        &self.rows[if self.rows.len() > index + 1 && !may_be_header(&self.rows[0]) { index } else { 0 }..]
    }

    /// The rows from the first that the delimiter splits, without closing text. All rows if it splits none.
    pub fn get_table_rows(&self) -> &[RawRecord] {
        let rows = self.get_uncommented_rows();
        let rows = &rows[rows.iter().position(|row| row.width() > 1).unwrap_or(0)..];
        let is_row = |it: &RawRecord| {
            it.logical_width() > 1 || it.count_quoted() == 0 && has_unspaced_delimiter(&it.text)
        };
        let end = rows.iter().rposition(is_row).map_or(rows.len(), |last| last + 1);
        &rows[..(end.max(2)..rows.len()).find(|&index| rows[index].follows_blank).unwrap_or(rows.len())]
    }

    /// The share of the table's rows, from 0 to 1, that satisfy `predicate`.
    pub fn get_share(&self, predicate: impl Fn(&RawRecord) -> bool) -> f32 {
        let rows = self.get_table_rows();
        rows.iter().filter(|row| predicate(row)).count() as f32 / rows.len().max(1) as f32
    }

    /// Gives a first row the width of the rows below it, if it has another common delimiter than they do, or if it
    /// lacks the name that R's `write.table` omits above its row names.
    pub fn resplit_first_row(mut self, context: &Context) -> Self {
        let [first, below @ ..] = &mut self.rows[..] else { return self };
        let width = get_dominant_width(&*below);
        if context.options.is_strict() || first.width() >= width || below[0].follows_blank {
            return self;
        }
        let has_row_names = first.count_quoted() == first.width()
            && !first.cells().any(|name| name.contains(&b'"'))
            // A spare comma in each row may also be a decimal comma.
            && (self.format.dialect.delimiter != "," || below[0].cell(0) == b"1")
            && below.iter().all(|row| row.split.cells[0].is_quoted && row.width() == first.width() + 1);
        let mut others = COMMON_DELIMITERS.iter().map(|it| context.create_format(it).parse(&first.text));
        let is_header =
            |row: &RawRecord| row.width() == width && row.value_count() == width && row.has_only_text();
        let resplit = match has_row_names {
            true => Some(RawRecord::from_cells([&b""[..]].into_iter().chain(first.cells()))),
            false => others
                .find(is_header)
                .filter(|_| first.width() == 1 && below[0].count_named_values(&below[1..]) == 0),
        };
        if let Some(resplit) = resplit {
            first.set_cells(resplit.cells());
            first.is_resplit = true;
        }
        self
    }
}

impl RowFormat {
    /// Replaces each cell by its value. Unless `is_strict`, it also unwraps cells whose quotes the splitter took for
    /// text: after a space or `=`, or around a quote that is not doubled.
    pub fn unescape_cells(&self, record: &mut RawRecord, is_strict: bool) {
        const MAX_PARTS: usize = 8;
        let is_misquoted = !is_strict && record.split.quoting > Quoting::Padded;
        let cells = Vec::from_iter(record.split.texts(&record.text, &self.dialect));
        if !is_misquoted && cells.iter().all(|cell| matches!(cell, Cow::Borrowed(_))) {
            return;
        }
        let (quote, mut rest, mut values) = (self.dialect.quote.unwrap_or(b'"'), &cells[..], Vec::new());
        while let Some(cell) = rest.first() {
            let unwrap = |count: usize| {
                let joined = rest[..count].join(self.dialect.delimiter.as_bytes());
                let text = joined.trim_ascii().strip_prefix(b"=").unwrap_or(joined.trim_ascii());
                let inner = text.strip_prefix(&[quote])?.strip_suffix(&[quote])?;
                (count == 1 || !inner.contains(&quote)).then(|| (count, inner.to_vec()))
            };
            let unwrapped = (1..=rest.len().min(MAX_PARTS))
                .filter(|_| is_misquoted && cell.contains(&quote))
                .find_map(unwrap);
            let (count, value) = unwrapped.unwrap_or_else(|| (1, cell.to_vec()));
            values.push(if is_misquoted && value == QUOTE_NULL { Vec::new() } else { value });
            rest = &rest[count..];
        }
        if !values.iter().eq(record.split.cells.iter().map(|cell| cell.inner(&record.text))) {
            record.set_cells(values);
        }
    }

    /// The options that repeat this dialect. They leave out what is still asked, so that it is asked again.
    pub fn get_settings(&self, questions: &Questions) -> Options {
        let (dialect, is_settled) = (&self.dialect, !questions.is_open(&codes::WHICH_DELIMITER));
        let has_quoting = is_settled && !questions.is_open(&codes::BACKSLASHES);
        let to_text =
            |byte: Option<u8>| byte.filter(|_| has_quoting).map(|byte| char::from(byte).to_string());
        Options {
            delimiter: is_settled.then(|| dialect.delimiter.clone()),
            quote: to_text(dialect.quote),
            escape: to_text(dialect.escape.or(dialect.quote)),
            process_quotes: has_quoting.then_some(dialect.quote.is_some()),
            ..Options::default()
        }
    }
}
