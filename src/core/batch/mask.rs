//! Selects cells of a column by bit masks, to find the few that need the slow path.
//!
//! The predicate runs in a loop without branches or calls, so its constants stay in registers and no cell
//! causes a misprediction.

use super::Span;
use crate::core::simd::iterate_set_bits;

/// How many cells one mask covers.
pub const MASK_WIDTH: usize = 64;

/// A bit for each of up to `MASK_WIDTH` cells for which `predicate` holds.
#[inline(always)]
pub fn build_mask(cells: &[Span], mut predicate: impl FnMut(Span) -> bool) -> u64 {
    cells.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(predicate(cell)))
}

/// A bit for each of up to `MASK_WIDTH` cells that has a value.
#[inline(always)]
pub fn get_presence_mask(cells: &[Span]) -> u64 {
    match cells.iter().fold(u32::MAX, |min_end, cell| min_end.min(cell.end)) {
        0 => build_mask(cells, |cell| !cell.is_missing()),
        _ => u64::MAX >> (MASK_WIDTH - cells.len().max(1)),
    }
}

/// Whether `presence_mask` has enough cells that testing all of them is faster than testing each.
#[inline(always)]
pub fn is_dense(presence_mask: u64) -> bool {
    presence_mask.count_ones() >= 16
}

/// Calls `visit` with the index and span of each cell that has a value and fails `is_fast`.
#[inline(never)]
pub fn for_each_slow_cell(
    cells: &[Span],
    is_fast: impl Fn(Span) -> bool,
    mut visit: impl FnMut(usize, Span),
) {
    for (index, cells) in cells.chunks(MASK_WIDTH).enumerate() {
        for bit in iterate_set_bits(build_mask(cells, |cell| !(is_fast(cell) | cell.is_missing()))) {
            visit(index * MASK_WIDTH + bit, cells[bit]);
        }
    }
}
