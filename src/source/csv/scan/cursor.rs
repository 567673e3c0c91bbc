//! Builds rows from the offsets that the indexer lists.

use super::index::IN_QUOTES;
use crate::core::batch::{Row, Span, Text};
use crate::source::Position;

/// The row that is being scanned.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub next: Position,
    /// The index in `bounds` of its first cell.
    pub first_bound: usize,
    /// Line breaks so far inside its quoted cells.
    pub break_count: u32,
}

impl Cursor {
    /// Adds a row for each line end outside quotes. `false` at the first row that does not have `width` cells.
    /// `get_terminator(offset, is_crlf)` returns the size of the row's terminator and how many lines it ends.
    #[inline(never)]
    pub fn add_rows(
        &mut self,
        text: &Text,
        bounds: &[u32],
        width: usize,
        line_ends: &[u32],
        rows: &mut Vec<Row>,
        get_terminator: impl Fn(usize, bool) -> Option<(usize, u32)>,
    ) -> bool {
        let Self { mut next, mut first_bound, mut break_count } = *self;
        let last_bounds = bounds.get(width..).unwrap_or_default();
        let is_well_formed = line_ends.iter().all(|&entry| {
            let at = (entry & !IN_QUOTES) as usize;
            if at < next.at {
                return true;
            }
            let is_crlf = text.load(at) == b"\r\n";
            if last_bounds.get(first_bound) != Some(&(entry + 1)) {
                break_count += u32::from(!is_crlf);
                return entry & IN_QUOTES != 0;
            }
            let Some((size, line_count)) = get_terminator(at, is_crlf) else { return false };
            rows.push(Row { line: next.line, first: first_bound as u32, raw: Span::new(next.at, at) });
            next = Position { at: at + size, line: next.line + u64::from(line_count + break_count) };
            (first_bound, break_count) = (first_bound + width + size - 1, 0);
            true
        });
        *self = Self { next, first_bound, break_count };
        is_well_formed
    }
}
