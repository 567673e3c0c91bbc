//! Recognises plain numbers: digits, with at most a minus before them and one mark between them.
//!
//! Most numbers are like this, and need no more work. The test runs on bit masks, in which each cell has a
//! field of its own, so eight short cells cost little more than two.

use crate::core::batch::{Span, Text};
use crate::core::simd::{Block, Lane};

/// The lowest bit of each of eight fields.
const FIELD_LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// A bit for each byte. `first` and `last` have the outer bits of each field.
#[derive(Clone, Copy)]
struct Masks {
    first: u64,
    last: u64,
    /// The cells' own bytes; what follows a cell in its field is arbitrary.
    within: u64,
    digits: u64,
    marks: u64,
    minuses: u64,
}

impl Masks {
    /// The last bit of each field in which `bits` has any.
    #[inline(always)]
    fn any(self, bits: u64) -> u64 {
        let lower = self.last - self.first;
        (((bits & lower) + lower) | bits) & self.last
    }

    /// Bytes that are neither a digit nor the sign.
    #[inline(always)]
    fn get_non_digits(self) -> u64 {
        self.within & !self.digits & !(self.minuses & self.first)
    }

    /// The last bit of each plain number's field.
    #[inline(always)]
    fn scan_plain(self) -> u64 {
        let (others, digits) = (self.get_non_digits(), self.digits & self.within);
        let between_digits = digits << 1 & digits >> 1 & !(self.first | self.last);
        let not_the_lowest = (others | self.last) - self.first;
        self.any(digits) & !self.any(others & (not_the_lowest | !(self.marks & between_digits)))
    }
}

/// If the cell is a plain number of up to 15 bytes: where its mark is, or else its length.
#[inline(always)]
pub fn scan_plain(text: &Text, cell: Span, mark: u8) -> Option<usize> {
    scan_lanes::<1>(text, cell, mark)
}

/// The same for up to 31 bytes, such as the seventeen digits with which programs write a double.
#[inline(always)]
pub fn scan_long_plain(text: &Text, cell: Span, mark: u8) -> Option<usize> {
    scan_lanes::<2>(text, cell, mark)
}

#[inline(always)]
fn scan_lanes<const LANES: usize>(text: &Text, cell: Span, mark: u8) -> Option<usize> {
    let lanes = text.load::<32>(cell.start as usize).as_chunks().0;
    let mask = |of: &dyn Fn(Lane) -> u32| {
        (0..LANES).fold(0, |mask, lane| mask | u64::from(of(Lane::new(&lanes[lane]))) << (16 * lane))
    };
    let end = 1u64 << (if cell.len() < 16 * LANES { cell.len() } else { 0 });
    let (digits, marks, minuses) =
        (mask(&Lane::digits), mask(&|lane| lane.equal(mark)), mask(&|lane| lane.equal(b'-')));
    let masks = Masks { first: 1, last: 1 << (16 * LANES - 1), within: end - 1, digits, marks, minuses };
    (masks.scan_plain() != 0).then_some((masks.get_non_digits() | end).trailing_zeros() as usize)
}

/// A bit for each of some cells, the first lowest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ShortPlainMasks {
    /// Plain numbers of up to eight bytes. The other masks hold only among these.
    pub found: u64,
    pub with_mark: u64,
    pub negative: u64,
    /// As in `007`.
    pub padded: u64,
}

/// Looks at up to 64 cells, eight at a time. Any after the last eight are not found.
#[inline(always)]
pub fn scan_short_plain(text: &Text, cells: &[Span], mark: Option<u8>) -> ShortPlainMasks {
    const WITHIN: [u8; 10] = [0, 1, 3, 7, 15, 31, 63, 127, 255, 0];
    let mut all = ShortPlainMasks::default();
    for cells in cells.as_chunks::<8>().0.iter().rev() {
        let word = |at: usize| u64::from_le_bytes(*text.load(cells[at].start as usize));
        let block = Block::of_words([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)]);
        let within =
            cells.iter().rev().fold(0, |within, cell| within << 8 | u64::from(WITHIN[cell.len().min(9)]));
        let (digits, marks) = (block.digits() & within, mark.map_or(0, |mark| block.equal(mark)));
        let masks = Masks {
            first: FIELD_LOW_BITS,
            last: FIELD_LOW_BITS << 7,
            within,
            digits,
            marks,
            minuses: block.equal(b'-'),
        };
        let signs = masks.minuses & FIELD_LOW_BITS;
        // The product gathers the last bit of each field in its top byte.
        let add =
            |mask: &mut u64, bits: u64| *mask = *mask << 8 | bits.wrapping_mul(0x0002_0408_1020_4081) >> 56;
        add(&mut all.found, masks.scan_plain());
        add(&mut all.with_mark, masks.any(masks.get_non_digits()));
        add(&mut all.negative, signs << 7);
        add(&mut all.padded, masks.any((FIELD_LOW_BITS | signs << 1) & block.equal(b'0') & digits >> 1));
    }
    all
}
