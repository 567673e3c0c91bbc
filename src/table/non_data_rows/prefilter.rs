//! The test that every row gets. It flags a superset of the rows that are not data, with a few loads per row.

use super::{RowClassifier, totals};
use crate::core::batch::{RecordBatch, Row, SkipReason};
use crate::source::record::RawRecord;
use crate::source::stats::ColumnStats;
use crate::values::cell_type::is_placeholder;

/// A row's first cell is compared with this many of the header's names, as another table may have them reordered.
const MAX_COMPARED_NAMES: usize = 50;

pub struct RowPrefilter {
    /// By the first byte of a row's first cell, then by the low bits of its second byte, which are the same in either
    /// case: a bit for each cell length that is flagged.
    lengths: Box<[[u64; 8]; 256]>,
    /// Two columns of numbers or dates, in which another table's header has words.
    probe_columns: Option<[usize; 2]>,
}

impl RowPrefilter {
    pub fn new(header: &[RawRecord]) -> Self {
        // An empty cell is flagged whatever bytes follow it.
        let mut lengths = Box::new([[get_length_bit(0); 8]; 256]);
        let labels = totals::WORDS.iter().chain(&totals::EXPLICIT_LABELS).map(|label| label.as_bytes());
        let names = header.iter().flat_map(|row| row.cells().take(MAX_COMPARED_NAMES));
        for word in names.filter(|name| !name.is_empty()).chain(labels) {
            for first in [word[0].to_ascii_lowercase(), word[0].to_ascii_uppercase()] {
                for low_bits in (0..8).filter(|&bits| word.get(1).is_none_or(|second| second % 8 == bits)) {
                    // A label may have a colon.
                    lengths[usize::from(first)][usize::from(low_bits)] |=
                        get_length_bit(word.len()) | get_length_bit(word.len() + 1);
                }
            }
        }
        // The last two are Ctrl-Z and the start of a byte order mark.
        b" \t*=_\x1a\xef".iter().for_each(|&first| lengths[usize::from(first)] = [u64::MAX; 8]);
        // This is `--`, and also a number that starts with `-5`.
        lengths[usize::from(b'-')][usize::from(b'-' % 8)] = u64::MAX;
        Self { lengths, probe_columns: None }
    }

    pub fn set_probe_columns(&mut self, columns: &[ColumnStats]) {
        let mut typed = (0..columns.len()).filter(|&column| columns[column].cell_type().is_value());
        self.probe_columns = typed.next().map(|first| [first, typed.next().unwrap_or(first)]);
    }

    /// The index of the first flagged row. The loop makes no calls, so it stays in registers.
    #[inline(never)]
    fn find_row<const HAS_QUOTES: bool>(&self, batch: &RecordBatch, rows: &[Row]) -> Option<usize> {
        let (text, bounds, quote) = (&batch.text, &batch.bounds[..], batch.quote);
        let count_quotes = |at: u32| u32::from(HAS_QUOTES && Some(text.load::<1>(at as usize)[0]) == quote);
        let starts_with_letter =
            |at: u32| is_letter_start(text.load::<1>((at + count_quotes(at)) as usize)[0]);
        let (lengths, probe_columns) = (&*self.lengths, self.probe_columns);
        rows.iter().position(|row| {
            let get_bound = |column: usize| bounds[row.first as usize + column];
            let (start, quote_size) = (get_bound(0), count_quotes(get_bound(0)));
            let (start, end) = ((start + quote_size) as usize, (get_bound(1) - 1 - quote_size) as usize);
            let first_bytes: &[u8; 4] = text.load(start);
            let flagged_lengths = lengths[usize::from(first_bytes[0])][usize::from(first_bytes[1] % 8)];
            flagged_lengths & get_length_bit(end - start) != 0
                || end - start > 5 && totals::may_be_phrase(*first_bytes, *text.load(end - 4))
                || probe_columns.is_some_and(|[one, other]| {
                    starts_with_letter(get_bound(one)) && starts_with_letter(get_bound(other))
                })
        })
    }
}

#[inline(always)]
fn is_letter_start(byte: u8) -> bool {
    // From 0xc3 on, a byte starts a character past the signs of Latin-1.
    byte.is_ascii_alphabetic() | (byte >= 0xc3)
}

#[inline(always)]
fn get_length_bit(length: usize) -> u64 {
    1 << length.min(63)
}

impl RowClassifier {
    /// Skips blank rows, and returns the lines of the other flagged ones.
    pub(super) fn flag_rows(&self, batch: &mut RecordBatch) -> Vec<u64> {
        let (mut blank_lines, mut flagged_lines, mut rest) = (Vec::new(), Vec::new(), &batch.rows[..]);
        let find_row = if batch.may_have_quotes() {
            RowPrefilter::find_row::<true>
        } else {
            RowPrefilter::find_row::<false>
        };
        while let Some(index) = find_row(&self.prefilter, batch, rest) {
            let row = rest[index];
            rest = &rest[index + 1..];
            let get_cell = |column| batch.text.get(batch.inner_span(row, column).0).trim_ascii();
            match (0..self.width()).map(get_cell).find(|cell| !matches!(cell, [] | [0x1a])) {
                // In a table of one column, `""` is a row with an empty cell.
                None if self.width() == 1 && batch.inner_span(row, 0).1 => {}
                None => blank_lines.push((row.line, SkipReason::Blank)),
                Some(label) if self.may_be_non_data(label, get_cell) => flagged_lines.push(row.line),
                Some(_) => {}
            }
        }
        batch.skip_records(blank_lines);
        flagged_lines
    }

    /// A second, narrower test, which spares most flagged rows the cost of classification.
    /// `label` is the row's first filled cell.
    fn may_be_non_data<'a>(&self, label: &[u8], get_cell: impl Fn(usize) -> &'a [u8]) -> bool {
        let is_name = |name: &[u8]| name.eq_ignore_ascii_case(label);
        let is_word = |&column: &usize| {
            let cell = get_cell(column);
            cell.first().is_some_and(|&byte| is_letter_start(byte)) && !is_placeholder(cell)
        };
        let headers = &self.layout.header_records;
        get_cell(0).is_empty() && self.columns[0].is_never_blank()
            || matches!(label, [b'-', b'-', ..] | [b'=', b'=', ..] | [b'_', b'_', ..] | [0xef, 0xbb, ..])
            || totals::classify_label(label).is_some()
            || headers.iter().any(|header| header.cells().take(MAX_COMPARED_NAMES).any(is_name))
            || self.prefilter.probe_columns.is_some_and(|columns| columns.iter().all(is_word))
    }
}
