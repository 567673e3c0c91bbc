//! Samples a bounded number of words for chardetng, which is too slow for a whole file.
//!
//! Each non-ASCII byte value has a budget, and a word is sampled while one of its bytes has budget left.
//! So a byte value that first occurs in the last line is still sampled.

use std::collections::BTreeSet;
use wide::u8x16;

/// A new word costs its length, and a repeated word costs 1.
const BUDGET_PER_BYTE_VALUE: usize = 600;

pub struct Word {
    pub bytes: Vec<u8>,
    pub line: u64,
}

pub struct Sample {
    words: Vec<Word>,
    seen_words: BTreeSet<Vec<u8>>,
    /// Indexed by byte value minus 0x80.
    budgets: [usize; 128],
    /// Bitmap of nonzero `budgets` for SIMD lookup: the low nibble is the index, the high nibble the bit.
    budget_bitmap: [u8; 16],
    line: u64,
}

impl Default for Sample {
    fn default() -> Self {
        let budgets = [BUDGET_PER_BYTE_VALUE; 128];
        Self { words: Vec::new(), seen_words: BTreeSet::new(), budgets, budget_bitmap: [0xFF; 16], line: 1 }
    }
}

impl Sample {
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// `block` must not split a word or a CRLF.
    pub fn add_block(&mut self, mut block: &[u8]) {
        while let Some(index) = self.find_budgeted_byte(block) {
            let start = block[..index].iter().rposition(is_separator).map_or(0, |separator| separator + 1);
            let end =
                block[index..].iter().position(is_separator).map_or(block.len(), |length| index + length);
            self.line += count_line_ends(&block[..start]);
            self.add_word(&block[start..end]);
            block = &block[end..];
        }
        self.line += count_line_ends(block);
    }

    fn add_word(&mut self, word: &[u8]) {
        let is_new = !self.seen_words.contains(word);
        if is_new {
            self.seen_words.insert(word.to_vec());
            self.words.push(Word { bytes: word.to_vec(), line: self.line });
        }
        for index in word.iter().filter_map(|byte| byte.checked_sub(0x80)).map(usize::from) {
            self.budgets[index] = self.budgets[index].saturating_sub(if is_new { word.len() } else { 1 });
            if self.budgets[index] == 0 {
                self.budget_bitmap[index % 16] &= !(1 << (index / 16));
            }
        }
    }

    fn find_budgeted_byte(&self, bytes: &[u8]) -> Option<usize> {
        let bits = u8x16::from_array([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        let bitmap = u8x16::from_array(self.budget_bitmap);
        let has_no_match = |vector: &&[u8; 16]| {
            let vector = u8x16::from_array(**vector);
            bitmap.shuffle(vector & u8x16::splat(15)) & bits.shuffle(vector >> 4) == u8x16::splat(0)
        };
        let offset = 16 * bytes.as_chunks().0.iter().take_while(has_no_match).count();
        let has_budget = |&byte: &u8| byte >= 0x80 && self.budgets[usize::from(byte - 0x80)] > 0;
        bytes[offset..].iter().position(has_budget).map(|index| offset + index)
    }
}

/// Unlike `|` and `\`, these bytes are never part of a multi-byte character.
fn is_separator(byte: &u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b',' | b';')
}

fn count_line_ends(bytes: &[u8]) -> u64 {
    let Some(&first) = bytes.first() else { return 0 };
    let count_one =
        |previous: u8, byte: u8| u8::from((byte == b'\r') | ((byte == b'\n') & (previous != b'\r')));
    // Sums that fit in a u8 let the compiler vectorize over 16 lanes.
    let count_chunk = |(previous, chunk): (&[u8], &[u8])| {
        u64::from(previous.iter().zip(chunk).fold(0_u8, |sum, (&left, &right)| sum + count_one(left, right)))
    };
    u64::from(count_one(0, first))
        + bytes.chunks(240).zip(bytes[1..].chunks(240)).map(count_chunk).sum::<u64>()
}
