//! Finds the cells of well-formed rows.
//!
//! `index` lists where cells and lines end, and a row is accepted if its last cell ends where its line does. The
//! scanner stops before the first irregular row and leaves it to the slow path.

mod cursor;
pub mod dump;
mod index;
pub mod line_ends;
mod scanned_rows;
pub mod split;
mod wrapping;

pub use scanned_rows::ScannedRows;
pub use wrapping::{Wrapping, is_border};

use crate::core::batch::{RecordBatch, Row, Span, Text};
use crate::options::LineEnd;
use crate::source::Position;
use cursor::Cursor;
use index::Indexer;

/// How a file separates and quotes its cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dialect {
    pub delimiter: String,
    /// `None`: no character is special at the start of a cell.
    pub quote: Option<u8>,
    /// Makes the next quote, or itself, literal. `None`: quotes are only doubled. A backslash with no `quote`
    /// selects the database `dump` format.
    pub escape: Option<u8>,
    /// Whether an unquoted `\N` is read as an empty cell.
    pub has_null_marker: bool,
    pub comment: Option<String>,
    /// The only line end that ends a record. `None`: each of them does.
    pub line_end: Option<LineEnd>,
    /// The maximum cell count of a record, as a `Cell` takes many times the memory of its delimiter.
    pub max_cells: usize,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            delimiter: ",".into(),
            quote: Some(b'"'),
            escape: None,
            has_null_marker: false,
            comment: None,
            line_end: None,
            max_cells: usize::MAX,
        }
    }
}

/// The bytes between the rows of a double-spaced file, such as the `\r\r\n` that Python writes on Windows.
#[derive(Clone, Copy)]
pub struct Spacing {
    bytes: u32,
    size: usize,
}

impl Spacing {
    /// `None` unless `between` is two line ends, and no byte after it can become a part of the second.
    pub fn from_span(text: &Text, between: Span) -> Option<Self> {
        let bytes = u32::from_le_bytes(*text.load(between.start as usize));
        matches!(text.get(between), b"\n\n" | b"\r\r\n" | b"\r\n\r\n")
            .then_some(Self { bytes, size: between.len() })
    }

    /// The size of the row's own line end.
    pub fn get_line_end_size(self) -> usize {
        self.size / 2
    }
}

/// Adds rows of `width` cells to `batch`, up to the offset `end`. Returns the start of the first line not added:
/// one that is badly quoted, of another width, unterminated, has the escape byte, or that `filter_rows` drops.
///
/// With a `spacing`, it adds only rows that are followed by those bytes, and skips the empty line in them.
pub fn scan(
    batch: &mut RecordBatch,
    dialect: &Dialect,
    width: usize,
    from: Position,
    end: usize,
    spacing: Option<Spacing>,
    filter_rows: impl Fn(&mut ScannedRows),
) -> Position {
    const MAX_CHUNK_BYTES: usize = 8192;
    // A CR that ends the window may be half of a CRLF.
    let end = end - usize::from(batch.text.bytes()[..end].ends_with(b"\r"));
    let Some(mut indexer) = Indexer::new(dialect, from.at, end) else { return from };
    let (delimiter_size, first_bound) = (dialect.delimiter.len() as u32, batch.bounds_used);
    batch.quote = dialect.quote;
    batch.line_ends.resize(MAX_CHUNK_BYTES + 64, 0);
    batch.push_bound(from.at);
    let mut cursor = Cursor { next: from, first_bound, break_count: 0 };
    let mut is_well_formed = true;
    // Indexing past an irregular row is wasted, so the chunk size starts at the previous scan's size and doubles.
    let previous_scan_size = batch.last_scan.min(512);

    // A row that has too many cells already need not be indexed to its end.
    while is_well_formed && !indexer.is_done() && batch.bounds_used <= cursor.first_bound + width + 1 {
        batch.spare_bounds::<{ MAX_CHUNK_BYTES + 64 }>();
        let RecordBatch { text, bounds, bounds_used, line_ends, rows, .. } = batch;
        let chunk_size =
            MAX_CHUNK_BYTES.min(previous_scan_size + (indexer.at - from.at)).next_multiple_of(64).max(64);
        let (bound_count, line_count) =
            indexer.index_chunk(text, chunk_size, &mut bounds[*bounds_used..], line_ends);
        *bounds_used += bound_count;
        let (bounds, previous_count) = (&bounds[..*bounds_used], rows.len());
        let line_ends = &line_ends[..line_count];
        is_well_formed = match spacing {
            None => cursor.add_rows(text, bounds, width, line_ends, rows, |_, is_crlf| {
                Some((1 + usize::from(is_crlf), 1))
            }),
            Some(Spacing { bytes, size }) => {
                cursor.add_rows(text, bounds, width, line_ends, rows, |at, _| {
                    ((u32::from_le_bytes(*text.load(at)) ^ bytes) << (32 - 8 * size) == 0)
                        .then_some((size, 2))
                })
            }
        };
        let (next_line, lines_per_row) = (cursor.next.line, 1 + u64::from(spacing.is_some()));
        let mut scanned = ScannedRows {
            text,
            rows: &rows[previous_count..],
            bounds,
            width,
            delimiter_size,
            next_line,
            lines_per_row,
        };
        filter_rows(&mut scanned);
        let kept_count = previous_count + scanned.rows.len();
        if let Some(&Row { line, first, raw }) = rows.get(kept_count) {
            (cursor.next, cursor.first_bound) = (Position { at: raw.start as usize, line }, first as usize);
            rows.truncate(kept_count);
            break;
        }
    }
    batch.last_scan = cursor.next.at - from.at;
    batch.has_scanned_quote |= indexer.has_quotes;
    batch.bounds_used = batch.bounds_used.min(cursor.first_bound + 1);
    if let Some(second_byte) = indexer.second_byte {
        narrow_delimiters(batch, first_bound, second_byte);
    }
    cursor.next
}

/// Copies the cells from `bounds[from]` on without each delimiter's `second_byte`, since a batch allows only one
/// byte between cells.
fn narrow_delimiters(batch: &mut RecordBatch, from: usize, second_byte: u8) {
    let mut start = std::mem::replace(&mut batch.bounds[from], batch.text.len() as u32) as usize;
    for bound in &mut batch.bounds[from + 1..batch.bounds_used] {
        let next = *bound as usize;
        let end = next - usize::from(batch.text.load::<1>(next - 1) == &[second_byte]);
        for at in (start..end).step_by(32) {
            let bytes = *batch.text.load::<32>(at);
            batch.text.spare(32)[..32].copy_from_slice(&bytes);
            batch.text.advance((end - at).min(32));
        }
        (start, *bound) = (next, batch.text.len() as u32);
    }
}
