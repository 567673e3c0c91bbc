//! A hash map for cell lookups: missing values, `enum` members, boolean words.

use crate::core::batch::{Span, Text};

/// A word of up to `MAX_TAG_LENGTH` bytes and its length, so that comparing two takes no loop.
type Tag = [u64; 2];
const MAX_TAG_LENGTH: usize = 15;
/// No cell has these tags.
const VACANT: Tag = [0, u64::MAX];
const LONG: Tag = [1, u64::MAX];

/// The value of a word that `WordMap::from_indexed` was given with two indexes.
pub const AMBIGUOUS_INDEX: u32 = u32::MAX;
/// The bounds of a map that `get_or_compute` fills.
const MAX_CACHED_WORDS: usize = 4096;
const MAX_CACHED_WORD_BYTES: usize = 256;

#[derive(Debug, Clone)]
pub struct WordMap<T> {
    /// Open addressing, at most a quarter full so that the first slot nearly always decides.
    tags: Vec<Tag>,
    words: Vec<Option<(Box<[u8]>, T)>>,
    multiplier: u64,
    word_count: usize,
}

impl WordMap<u32> {
    /// Like `new`, but a word with two different values gets `AMBIGUOUS_INDEX`.
    #[inline(never)]
    pub fn from_indexed(words: Vec<(Vec<u8>, u32)>) -> Self {
        let mut map = Self::new(words.iter().map(|word| (&word.0, word.1)));
        for (word, index) in &words {
            let slot = map.find_slot(word);
            if let Some(entry) = map.words[slot].as_mut().filter(|entry| entry.1 != *index) {
                entry.1 = AMBIGUOUS_INDEX;
            }
        }
        map
    }

    /// Adds a word that the map lacks.
    #[inline(never)]
    pub fn insert(&mut self, word: &[u8], value: u32) {
        self.word_count += 1;
        if self.word_count * 4 > self.words.len() {
            let mut words: Vec<_> = self.words.drain(..).flatten().collect();
            words.push((word.into(), value));
            *self = Self::build(&words, 0).0;
        } else {
            let slot = self.find_slot(word);
            (self.tags[slot], self.words[slot]) =
                (create_tag(word).unwrap_or(LONG), Some((word.into(), value)));
        }
    }

    /// Uses the map as a cache of `compute`, which then runs once for each distinct cell.
    #[inline(always)]
    pub fn get_or_compute(&mut self, text: &Text, cell: Span, compute: &dyn Fn(&[u8]) -> u32) -> u32 {
        self.find(text, cell).unwrap_or_else(|| {
            let value = compute(text.get(cell));
            if self.word_count < MAX_CACHED_WORDS && cell.len() <= MAX_CACHED_WORD_BYTES {
                self.insert(text.get(cell), value);
            }
            value
        })
    }
}

impl<T: Copy> WordMap<T> {
    /// Of two equal words the first counts.
    pub fn new<W: AsRef<[u8]>>(words: impl IntoIterator<Item = (W, T)>) -> Self {
        let words: Vec<_> = words.into_iter().map(|(word, value)| (word.as_ref().into(), value)).collect();
        // A small set is tried with several multipliers, until each word has the slot that is looked at first.
        let attempts = if words.len() <= 32 { 32 } else { 0 };
        let direct = (1..attempts).map(|attempt| Self::build(&words, attempt)).find(|build| build.1);
        direct.unwrap_or_else(|| Self::build(&words, 0)).0
    }

    /// Also returns whether every short word is in its first slot.
    fn build(words: &[(Box<[u8]>, T)], attempt: u64) -> (Self, bool) {
        let size = (words.len() * 4).next_power_of_two();
        let multiplier = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(attempt * 2 + 1);
        let (mut set, mut is_direct) = (
            Self { tags: vec![VACANT; size], words: vec![None; size], multiplier, word_count: words.len() },
            true,
        );
        for word in words {
            let (slot, tag) = (set.find_slot(&word.0), create_tag(&word.0));
            is_direct &= tag.is_none_or(|tag| slot == set.get_first_slot(tag));
            set.tags[slot] = tag.unwrap_or(LONG);
            set.words[slot].get_or_insert_with(|| word.clone());
        }
        (set, is_direct)
    }

    /// Branch-free prefilter. It has false negatives, but no false positives.
    #[inline(always)]
    pub fn contains_in_first_slot(&self, text: &Text, cell: Span) -> bool {
        let tag = load_tag(text, cell);
        are_equal(self.tags[self.get_first_slot(tag)], tag)
    }

    #[inline(always)]
    pub fn find(&self, text: &Text, cell: Span) -> Option<T> {
        let tag = load_tag(text, cell);
        let slot = self.get_first_slot(tag);
        match &self.words[slot] {
            Some(word) if are_equal(self.tags[slot], tag) => Some(word.1),
            None if cell.len() <= MAX_TAG_LENGTH => None,
            _ => self.find_bytes(text.get(cell)),
        }
    }

    #[inline(never)]
    pub fn find_bytes(&self, bytes: &[u8]) -> Option<T> {
        self.words[self.find_slot(bytes)].as_ref().map(|word| word.1)
    }

    #[inline(always)]
    fn get_first_slot(&self, tag: Tag) -> usize {
        let mixed = (tag[0] ^ tag[1].rotate_left(29)).wrapping_mul(self.multiplier);
        (((mixed >> 32) * self.tags.len() as u64) >> 32) as usize
    }

    /// Where the word is, or where it would go.
    fn find_slot(&self, bytes: &[u8]) -> usize {
        let mut slot =
            self.get_first_slot(create_tag(bytes).unwrap_or_else(|| [xxhash_rust::xxh3::xxh3_64(bytes), 0]));
        while self.words[slot].as_ref().is_some_and(|word| *word.0 != *bytes) {
            slot = (slot + 1) & (self.words.len() - 1);
        }
        slot
    }
}

#[inline(always)]
fn are_equal(one: Tag, other: Tag) -> bool {
    (one[0] ^ other[0]) | (one[1] ^ other[1]) == 0
}

/// The tag of a cell longer than `MAX_TAG_LENGTH` equals no word's tag.
#[inline(always)]
fn load_tag(text: &Text, cell: Span) -> Tag {
    let [low, high] = text.load_prefix_words(cell);
    [low, high | (cell.len().min(MAX_TAG_LENGTH + 1) as u64) << 56]
}

fn create_tag(bytes: &[u8]) -> Option<Tag> {
    let mut tag = [0; 16];
    tag[..MAX_TAG_LENGTH].get_mut(..bytes.len())?.copy_from_slice(bytes);
    tag[MAX_TAG_LENGTH] = bytes.len() as u8;
    let tag = u128::from_le_bytes(tag);
    Some([tag as u64, (tag >> 64) as u64])
}
