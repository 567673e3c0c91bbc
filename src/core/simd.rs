//! Converts bytes to bit masks, one bit per byte, least significant first. `wide` maps this to simd128, SSE2 or NEON.

use wide::{i8x16, u8x16, u64x2};

/// Sixteen bytes: enough for most numbers and dates.
#[derive(Clone, Copy)]
pub struct Lane(u8x16);

impl Lane {
    #[inline]
    pub fn new(bytes: &[u8; 16]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    #[inline]
    pub fn equal(self, byte: u8) -> u32 {
        self.any_of([byte])
    }

    #[inline]
    pub fn any_of<const N: usize>(self, bytes: [u8; N]) -> u32 {
        bytes
            .iter()
            .fold(u8x16::splat(0), |found, &byte| found | self.0.simd_eq(u8x16::splat(byte)))
            .to_bitmask()
    }

    #[inline]
    pub fn between(self, low: u8, high: u8) -> u32 {
        // Shifted so that `high` becomes the largest signed byte, the range takes one comparison.
        let shifted: i8x16 = wide::bytemuck::cast(self.0 + u8x16::splat(127u8.wrapping_sub(high)));
        shifted.simd_gt(i8x16::splat(126u8.wrapping_sub(high - low) as i8)).to_bitmask()
    }

    #[inline]
    pub fn digits(self) -> u32 {
        self.between(b'0', b'9')
    }
}

/// Sixty-four bytes.
pub struct Block([Lane; 4]);

impl Block {
    #[inline]
    pub fn new(bytes: &[u8; 64]) -> Self {
        let lanes = bytes.as_chunks::<16>().0;
        Self(std::array::from_fn(|lane| Lane::new(&lanes[lane])))
    }

    /// Eight little-endian words.
    #[inline(always)]
    pub fn of_words([a, b, c, d, e, f, g, h]: [u64; 8]) -> Self {
        let lane = |low, high| Lane(wide::bytemuck::cast(u64x2::from([low, high])));
        Self([lane(a, b), lane(c, d), lane(e, f), lane(g, h)])
    }

    #[inline(always)]
    pub fn digits(&self) -> u64 {
        self.mask(Lane::digits)
    }

    #[inline]
    pub fn equal(&self, byte: u8) -> u64 {
        self.mask(|lane| lane.equal(byte))
    }

    #[inline]
    pub fn either(&self, one: u8, other: u8) -> u64 {
        self.mask(|lane| lane.any_of([one, other]))
    }

    #[inline]
    fn mask(&self, get_mask: impl Fn(Lane) -> u32) -> u64 {
        let [a, b, c, d] = self.0;
        u64::from(get_mask(a) | get_mask(b) << 16) | u64::from(get_mask(c) | get_mask(d) << 16) << 32
    }
}

/// Each bit becomes the parity of the bits up to and including it.
#[inline]
pub fn prefix_xor(mask: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].iter().fold(mask, |mask, shift| mask ^ mask << shift)
}

/// The indexes of the set bits, lowest first.
#[inline]
pub fn iterate_set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
