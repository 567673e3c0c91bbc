//! Runs a reader of single cells over a column.

use super::ParseError;
use crate::core::batch::{MASK_WIDTH, Span, Text, get_presence_mask, is_dense};
use crate::core::simd::iterate_set_bits;

/// Each cell is replaced by its value. An invalid cell is unchanged, and its index is added to `errors`.
pub struct Column<'a> {
    pub text: &'a mut Text,
    pub cells: &'a mut [Span],
    pub errors: &'a mut Vec<(u32, ParseError)>,
}

impl Column<'_> {
    #[inline(always)]
    pub fn read(self, read: impl FnMut(&mut Text, Span) -> Result<Span, ParseError>) {
        self.read_with_prefilter(|_, _| 0, read);
    }

    /// `prefilter` gets up to `MASK_WIDTH` cells and returns the mask of those that are already canonical, which `read`
    /// skips. The function is monomorphized so that each `read` is inlined in its own loop.
    #[inline(never)]
    pub fn read_with_prefilter(
        self,
        prefilter: impl Fn(&Text, &[Span]) -> u64,
        mut read: impl FnMut(&mut Text, Span) -> Result<Span, ParseError>,
    ) {
        let Self { text, cells, errors } = self;
        for (index, cells) in cells.chunks_mut(MASK_WIDTH).enumerate() {
            let remaining = get_presence_mask(cells);
            for at in iterate_set_bits(if is_dense(remaining) {
                remaining & !prefilter(text, cells)
            } else {
                remaining
            }) {
                match read(text, cells[at]) {
                    Ok(value) => cells[at] = value,
                    Err(error) => errors.push(((index * MASK_WIDTH + at) as u32, error)),
                }
            }
        }
    }
}
