//! The two steps of the fast writers. Column by column, the few cells that cannot be copied unchanged are
//! rewritten. Then each row is joined from segments, in a loop without calls.

use crate::core::batch::{Span, Text};

/// Set in both ends of a segment that lies in the rewritten text, and not in the batch.
const REWRITTEN: u32 = 1 << 31;

/// The segment from `start` to the end of the `rewritten` text.
#[inline]
pub fn get_rewritten_segment(start: usize, rewritten: &Text) -> Span {
    Span { start: start as u32 | REWRITTEN, end: rewritten.len() as u32 | REWRITTEN }
}

#[inline(always)]
pub fn is_rewritten(segment: Span) -> bool {
    segment.start >= REWRITTEN
}

pub fn sum_lengths(segments: &[Span]) -> usize {
    segments.iter().map(|segment| segment.len()).sum()
}

/// Copies a segment of the batch or of the rewritten text to `offset`, and returns where it ends. `out` needs slack.
#[inline(always)]
pub fn write_segment(
    out: &mut [u8],
    mut offset: usize,
    [batch, rewritten]: [&Text; 2],
    segment: Span,
) -> usize {
    let source = if is_rewritten(segment) { rewritten } else { batch };
    let (mut from, end) = ((segment.start & !REWRITTEN) as usize, offset + segment.len());
    loop {
        out[offset..][..32].copy_from_slice(source.load::<32>(from));
        (offset, from) = (offset + 32, from + 32);
        if offset >= end {
            return end;
        }
    }
}
