//! Fast path for amounts such as `1.299,50`. Other cells fall back to `NumberParts`.

use crate::core::batch::{Span, Text};
use crate::core::simd::Lane;

/// Appends the canonical form of a cell of up to sixteen bytes that is nothing but digits in groups of three,
/// with at most a minus before them and a fraction after.
#[inline(always)]
pub fn remove_grouping(text: &mut Text, cell: Span, mark: u8, group: u8) -> Option<Span> {
    let bytes = *text.load::<16>(cell.start as usize);
    let (lane, size, sign) = (Lane::new(&bytes), cell.len().min(16), u32::from(bytes[0] == b'-'));
    let within = (1 << size) - 1;
    let mark_at = (lane.equal(mark) | 1 << size).trailing_zeros();
    // Every fourth byte before the mark. If the first digit would be among them, it cannot be both.
    let groups = (0x1111 << mark_at >> 16) & !sign;
    let is_valid = cell.len() <= 16
        && lane.equal(group) & within == groups
        && lane.digits() & within == within & !(sign | groups | 1 << mark_at)
        && matches!(bytes[sign as usize], b'1'..=b'9')
        && mark_at as usize + 1 != size;
    if !is_valid {
        return None;
    }
    let (out, mut length) = (&mut text.spare(16)[..16], 0);
    for &byte in &bytes[..size] {
        out[length % 16] = if byte == mark { b'.' } else { byte };
        length += usize::from(byte != group);
    }
    Some(text.advance(length))
}
