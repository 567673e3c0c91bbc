//! The buffer that cells point into. It can be read and written sixteen bytes at a time, past any cell's end.

use crate::core::simd::Lane;

/// How far past the end of the text a fixed-size load may reach.
pub const SLACK: usize = 64;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// A cell with no value.
    pub const MISSING: Self = Self { start: 0, end: 0 };
    /// A cell whose value is the empty text.
    pub const EMPTY: Self = Self { start: 1, end: 1 };

    #[inline]
    pub fn is_missing(self) -> bool {
        self.end == 0
    }

    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.end.wrapping_sub(self.start) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// A growing buffer that always has `SLACK` readable bytes after its end.
#[derive(Debug, Clone)]
pub struct Text {
    bytes: Vec<u8>,
    len: usize,
}

impl Default for Text {
    fn default() -> Self {
        Self { bytes: vec![0; SLACK], len: 0 }
    }
}

impl Text {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[u8] {
        &self.bytes[span.start as usize..span.end as usize]
    }

    /// `N` bytes from `at`. Those past the end of the text are arbitrary.
    #[inline]
    pub fn load<const N: usize>(&self, at: usize) -> &[u8; N] {
        // Written so that a loop is left with one comparison.
        let last = self.bytes.len().checked_sub(N).expect("there is slack");
        assert!(at <= last);
        self.bytes[at..].first_chunk().expect("the slack covers a load")
    }

    /// At least `size` writable bytes after the end. `advance` keeps those that were written.
    #[inline]
    pub fn spare(&mut self, size: usize) -> &mut [u8] {
        if self.bytes.len() < self.len + size + SLACK {
            self.grow(size);
        }
        &mut self.bytes[self.len..]
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        self.bytes.resize(self.len + self.len / 2 + size + SLACK, 0);
    }

    #[inline]
    pub fn advance(&mut self, size: usize) -> Span {
        self.len += size;
        Span::new(self.len - size, self.len)
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) -> Span {
        self.spare(bytes.len())[..bytes.len()].copy_from_slice(bytes);
        self.advance(bytes.len())
    }

    /// Appends `size` bytes of arbitrary content, and returns them to be filled.
    pub fn allocate(&mut self, size: usize) -> &mut [u8] {
        self.spare(size);
        self.len += size;
        &mut self.bytes[self.len - size..self.len]
    }

    /// Appends a copy of some of its own bytes.
    #[inline]
    pub fn push_within(&mut self, span: Span) -> Span {
        self.spare(span.len());
        self.bytes.copy_within(span.start as usize..span.end as usize, self.len);
        self.advance(span.len())
    }

    /// Appends a copy of a span of at most 32 bytes, with the byte `at` changed if it lies within.
    #[inline(always)]
    pub fn push_replacing(&mut self, span: Span, at: usize, byte: u8) -> Span {
        let copy = *self.load::<32>(span.start as usize);
        let spare = &mut self.spare(32)[..32];
        spare.copy_from_slice(&copy);
        spare[at % 32] = byte;
        self.advance(span.len())
    }

    /// Appends the output of `write` for `span`, which is at most `growth` bytes longer. `write` returns its length.
    #[inline]
    pub fn rewrite<E>(
        &mut self,
        span: Span,
        growth: usize,
        write: impl FnOnce(&[u8], &mut [u8]) -> Result<usize, E>,
    ) -> Result<Span, E> {
        self.spare(span.len() + growth);
        let (text, spare) = self.bytes.split_at_mut(self.len);
        let size = write(text.get(span.start as usize..span.end as usize).unwrap_or_default(), spare)?;
        Ok(self.advance(size))
    }

    /// Up to fifteen bytes of a span as little-endian integers, padded with zeros.
    #[inline(always)]
    pub fn load_prefix_words(&self, span: Span) -> [u64; 2] {
        static MASKS: [[u8; 16]; 2] = [[u8::MAX; 16], [0; 16]];
        let mask = &MASKS.as_flattened()[16 - span.len().min(15)..][..16];
        let word = |bytes: &[u8], half: usize| u64::from_le_bytes(bytes.as_chunks().0[half]);
        [0, 1].map(|half| word(self.load::<16>(span.start as usize), half) & word(mask, half))
    }

    /// Whether `matcher` matches any byte of a span.
    #[inline(always)]
    pub fn has(&self, span: Span, matcher: impl Fn(Lane) -> u32) -> bool {
        let (mut at, mut remaining) = (span.start as usize, span.len());
        while remaining > 16 {
            if matcher(Lane::new(self.load(at))) != 0 {
                return true;
            }
            (at, remaining) = (at + 16, remaining - 16);
        }
        matcher(Lane::new(self.load(at))) & ((1 << remaining) - 1) != 0
    }

    /// Appends a span of `source` and then `suffix`, and returns whether `matcher` matches any byte of the span.
    #[inline(always)]
    pub fn copy_with(
        &mut self,
        source: &Text,
        span: Span,
        suffix: &[u8],
        matcher: impl Fn(Lane) -> u32,
    ) -> bool {
        let (start, size) = (span.start as usize, span.len());
        let spare = self.spare(size);
        let (mut at, mut found) = (0, 0);
        // Most cells take one iteration, so its end is seldom mispredicted.
        loop {
            let bytes = source.load::<32>(start + at);
            spare[at..][..32].copy_from_slice(bytes);
            let [low, high] = [0, 1].map(|half| matcher(Lane::new(&bytes.as_chunks().0[half])));
            let matches = u64::from(low | high << 16);
            if size - at <= 32 {
                found |= matches & ((1 << (size - at)) - 1);
                break;
            }
            (at, found) = (at + 32, found | matches);
        }
        spare[size..][..suffix.len()].copy_from_slice(suffix);
        self.len += size + suffix.len();
        found != 0
    }

    /// Appends a span of `source`. For short ones this is faster than `push`.
    #[inline(always)]
    pub fn copy(&mut self, source: &Text, span: Span) {
        self.copy_with(source, span, b"", |_| 0);
    }

    /// Like `copy`, and returns the span of the copy.
    #[inline]
    pub fn push_from(&mut self, source: &Text, span: Span) -> Span {
        self.copy(source, span);
        if span.is_empty() { Span::EMPTY } else { Span::new(self.len - span.len(), self.len) }
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }

    /// Drops everything but `span`, which moves to the front.
    pub fn keep(&mut self, span: Span) {
        self.bytes.copy_within(span.start as usize..span.end as usize, 0);
        self.len = span.len();
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl std::io::Write for Text {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        Ok(self.push(bytes).len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl From<&[u8]> for Text {
    fn from(bytes: &[u8]) -> Self {
        let mut text = Self::default();
        text.push(bytes);
        text
    }
}

/// Appends `cell` wrapped in `quote`, which is doubled inside.
pub fn push_quoted(text: &mut Text, cell: &[u8], quote: u8) {
    let spare = text.spare(cell.len() * 2 + 2);
    let (_, _, size) = csv_core::quote(cell, &mut spare[1..], quote, quote, true);
    spare[0] = quote;
    spare[size + 1] = quote;
    text.advance(size + 2);
}

/// Writes the inside of a quoted cell with each doubled quote made single, and returns its length.
/// `cell` must be sixteen bytes longer than `inner`.
pub fn undouble(mut inner: &[u8], quote: u8, cell: &mut [u8]) -> usize {
    let mut length = 0;
    while !inner.is_empty() {
        let bytes = inner
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|at| inner.get(at).copied().unwrap_or(0)));
        cell[length..][..16].copy_from_slice(&bytes);
        let quotes = Lane::new(&bytes).equal(quote);
        if quotes == 0 && inner.len() >= 16 {
            (inner, length) = (&inner[16..], length + 16);
        } else {
            let kept = inner.len().min(quotes.trailing_zeros() as usize + 1);
            (inner, length) = (&inner[inner.len().min(kept + 1)..], length + kept);
        }
    }
    length
}
