//! Lists where cells and lines end, 64 bytes at a time.
//!
//! Each step makes bit masks of the quotes, delimiters and line ends. A prefix xor of the quotes marks what
//! is inside a quoted cell, and two shifts show any quote that neither opens nor closes a cell.

use super::Dialect;
use crate::core::batch::Text;
use crate::core::simd::{self, Block};

/// Set in the position of a line end that is inside a quoted cell.
pub const IN_QUOTES: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub struct Indexer {
    delimiter: u8,
    pub second_byte: Option<u8>,
    quote: Option<u8>,
    escape: Option<u8>,
    /// The next block's start, and the end of the text.
    pub at: usize,
    end: usize,
    carry: Carry,
    delimiter_carry: u64,
    pub has_quotes: bool,
}

impl Indexer {
    /// `None` unless the delimiter is one byte, or two different bytes.
    pub fn new(dialect: &Dialect, at: usize, end: usize) -> Option<Self> {
        let (delimiter, second_byte) = match *dialect.delimiter.as_bytes() {
            [byte] => (byte, None),
            // Two different bytes, as in ", ", can't overlap with the next two.
            [first, second_byte] if first != second_byte => (first, Some(second_byte)),
            _ => return None,
        };
        let (quote, escape) = (dialect.quote, dialect.escape);
        Some(Self {
            delimiter,
            second_byte,
            quote,
            escape,
            at,
            end,
            carry: Carry::default(),
            delimiter_carry: 0,
            has_quotes: false,
        })
    }

    /// Whether indexing has reached `end`, invalid quoting or the escape byte. No later line end is listed.
    pub fn is_done(&self) -> bool {
        self.at >= self.end
    }

    /// Indexes about `size` more bytes: writes the offset after each cell to `bounds`, and that of each CR or LF to
    /// `line_ends`. Each needs `size + 64` slots. Returns the two counts.
    #[inline(never)]
    pub fn index_chunk(
        &mut self,
        text: &Text,
        size: usize,
        bounds: &mut [u32],
        line_ends: &mut [u32],
    ) -> (usize, usize) {
        match (self.second_byte, self.quote, self.escape) {
            // Specialized for the common dialects, so that the loop's variables fit in registers.
            (None, Some(quote), None) => {
                self.index_chunk_with(text, size, bounds, line_ends, (None, Some(quote), None))
            }
            others => self.index_chunk_with(text, size, bounds, line_ends, others),
        }
    }

    #[inline(always)]
    fn index_chunk_with(
        &mut self,
        text: &Text,
        size: usize,
        bounds: &mut [u32],
        line_ends: &mut [u32],
        (second_byte, quote, escape): (Option<u8>, Option<u8>, Option<u8>),
    ) -> (usize, usize) {
        let Self { delimiter, at: mut base, end, mut carry, .. } = *self;
        let (stop, mut bound_count, mut line_count) = (end.min(base + size), 0, 0);
        while base < stop {
            let block = Block::new(text.load(base));
            let mut breaks = block.either(b'\n', b'\r');
            let mut starts = block.equal(delimiter);
            let mut ends = starts;
            if let Some(second_byte) = second_byte {
                starts &= Block::new(text.load(base + 1)).equal(second_byte);
                ends = starts << 1 | std::mem::replace(&mut self.delimiter_carry, starts >> 63);
            }
            let quotes = quote.map_or(0, |quote| block.equal(quote));
            self.has_quotes |= quotes != 0;
            let (inside, mut irregular) = carry.advance(quotes, starts | ends | breaks);
            irregular |= escape.map_or(0, |escape| block.equal(escape));
            let first = base as u32;
            base += 64;
            if irregular != 0 || base > end {
                let past_end = if base > end { u64::MAX << (end + 64 - base) } else { 0 };
                breaks &= (irregular | past_end).wrapping_sub(1) & !(irregular | past_end);
                base = end;
            }
            bound_count +=
                write_bit_positions::<8, 4>(&mut bounds[bound_count..], (ends | breaks) & !inside, first + 1);
            let listed = &mut line_ends[line_count..];
            line_count += write_bit_positions::<2, 2>(listed, breaks, first);
            if breaks & inside != 0 {
                for position in &mut listed[..breaks.count_ones() as usize] {
                    *position |= (inside >> (*position - first) & 1) as u32 * IN_QUOTES;
                }
            }
        }
        (self.at, self.carry) = (base, carry);
        (bound_count, line_count)
    }
}

/// Writes `first` plus the index of each set bit to `slots`. It writes `INITIAL_COUNT` slots and then `GROUP_SIZE`
/// at a time, even past the last bit, because an exact loop count is mispredicted in most blocks.
#[inline(always)]
fn write_bit_positions<const INITIAL_COUNT: usize, const GROUP_SIZE: usize>(
    slots: &mut [u32],
    mut bits: u64,
    first: u32,
) -> usize {
    let count = bits.count_ones() as usize;
    let (initial, rest) = slots[..64].split_at_mut(INITIAL_COUNT);
    let mut fill = |slots: &mut [u32]| {
        for slot in slots {
            *slot = first + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        bits == 0
    };
    if !fill(initial) {
        rest.as_chunks_mut::<GROUP_SIZE>().0.iter_mut().any(|slots| fill(slots));
    }
    count
}

/// The quote state at the end of the previous block.
#[derive(Default, Clone, Copy)]
struct Carry {
    /// All ones if it ended inside quotes.
    inside: u64,
    /// 1 if it ended on a closing quote.
    closed: u64,
    /// 1 if it ended where no quote may open.
    mid_cell: u64,
}

impl Carry {
    /// Returns the masks of the bytes inside quotes and of the bytes at which the quoting is invalid.
    #[inline(always)]
    fn advance(&mut self, quotes: u64, separators: u64) -> (u64, u64) {
        if quotes | self.closed == 0 {
            self.mid_cell = !separators >> 63;
            return (self.inside, 0);
        }
        let inside = simd::prefix_xor(quotes) ^ self.inside;
        let (opening, closing) = (quotes & inside, quotes & !inside);
        // A doubled quote closes the cell and opens it again.
        let mid_cell = !(separators | closing);
        let opens_mid_cell = opening & (mid_cell << 1 | self.mid_cell);
        let text_after_closing = (closing << 1 | self.closed) & !(separators | quotes);
        *self =
            Self { inside: ((inside as i64) >> 63) as u64, closed: closing >> 63, mid_cell: mid_cell >> 63 };
        (inside, opens_mid_cell | text_after_closing)
    }
}
