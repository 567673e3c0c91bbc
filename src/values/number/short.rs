//! Parses a canonical number of up to 16 bytes without an exponent in one SIMD vector.

use crate::core::batch::{Span, Text};
use wide::bytemuck::cast;
use wide::{i8x16, i16x8, u8x16, u16x8};

/// Its digits as an integer and, in the five bits below them, which of the `DIVISORS` it has.
#[derive(Clone, Copy, Default)]
pub struct ShortNumber(pub u64);

/// Powers of ten, and then the same below zero.
static DIVISORS: [f64; 32] = {
    let (mut divisors, mut index) = ([0.0; 32], 0);
    while index < 32 {
        divisors[index] = 10_u64.pow(index as u32 % 16) as f64 * if index < 16 { 1.0 } else { -1.0 };
        index += 1;
    }
    divisors
};

/// Sliced at a length: the shuffle that right-aligns that many bytes and pads with zeros.
static RIGHT_ALIGN_SHUFFLES: [u8; 32] = {
    let (mut indices, mut index) = ([0; 32], 0);
    while index < 32 {
        indices[index] = (index as u8).wrapping_sub(16);
        index += 1;
    }
    indices
};

/// Indexed by the dot's offset, or 16 for none: the shuffle that removes the dot.
static REMOVE_DOT_SHUFFLES: [[u8; 16]; 17] = {
    let (mut indices, mut index) = ([[0; 16]; 17], 0);
    while index < 17 * 16 {
        let (dot, at) = (index / 16, index % 16);
        indices[dot][at] = (at as u8).wrapping_sub((dot < 16 && at <= dot) as u8);
        index += 1;
    }
    indices
};

impl ShortNumber {
    #[inline(always)]
    pub fn parse(text: &Text, value: Span) -> Option<Self> {
        let bytes = text.load::<16>(value.start as usize);
        let to_end = u8x16::from_array(*RIGHT_ALIGN_SHUFFLES.get(value.len()..)?.first_chunk()?);
        let aligned = u8x16::from_array(*bytes).shuffle_zeroing(to_end);
        if cast::<_, i8x16>(aligned).simd_gt(i8x16::splat(b'9' as i8)).to_bitmask() != 0 {
            return None;
        }
        let dot = (aligned.simd_eq(u8x16::splat(b'.')).to_bitmask() | 1 << 16).trailing_zeros() as usize;
        // The minus is below the digits, and so becomes a leading zero.
        let digits = aligned
            .saturating_sub(u8x16::splat(b'0'))
            .shuffle_zeroing(u8x16::from_array(REMOVE_DOT_SHUFFLES[dot]));
        let pairs = (cast::<_, u16x8>(digits) * u16x8::splat(10 << 8 | 1)) >> 8_u32;
        let fours: [u32; 4] =
            cast(cast::<_, i16x8>(pairs).dot(i16x8::from([100, 1, 100, 1, 100, 1, 100, 1])));
        let whole =
            u64::from(fours[0] * 10_000 + fours[1]) * 100_000_000 + u64::from(fours[2] * 10_000 + fours[3]);
        Some(Self(whole << 5 | u64::from(bytes[0] == b'-') << 4 | 15_u64.saturating_sub(dot as u64)))
    }

    /// Its digits as a signed integer, and how many of them are decimals.
    #[inline(always)]
    pub fn to_scaled_integer(self) -> (i64, usize) {
        let digits = self.0 as i64 >> 5;
        (if self.0 & 16 == 0 { digits } else { -digits }, self.0 as usize % 16)
    }

    /// The nearest double. With a dot both operands are exact, so either way there is one rounding.
    #[inline(always)]
    pub fn to_double(self) -> f64 {
        (self.0 as i64 >> 5) as f64 / DIVISORS[self.0 as usize % 32]
    }
}
