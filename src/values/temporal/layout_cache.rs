//! Caches the layouts of a column's cells, so that each shape is parsed once.
//!
//! A cell's shape is its text with every digit made `0`. Cells of one shape have one layout, so reading
//! the next is a vector comparison, and a shuffle that brings its digits into a fixed order.

use super::fast_path;
use super::fields::{self, DateTimeFields, Digits};
use super::layout::{Layout, Part};
use crate::core::batch::{Span, Text, build_mask};
use crate::values::FieldType;
use hashbrown::HashTable;
use wide::u8x16;

/// The longest cell whose shape is kept.
const MAX_CELL_BYTES: usize = 48;
/// Enough for the names of all weekdays and months, with unpadded days and a 12-hour clock.
const MAX_LAYOUTS: usize = 1024;

#[derive(Debug, Clone)]
pub struct CachedLayout {
    /// Zeros follow the end.
    shape: [u8; MAX_CELL_BYTES],
    /// How far each byte of a cell may lie above that of the shape: 9 for a digit, anything past the end.
    tolerance: [u8; MAX_CELL_BYTES],
    len: usize,
    /// The layout's `ShuffleIndices`, counted from the start of each lane in turn.
    shuffle_indices: [u8; MAX_CELL_BYTES],
    pub layout: Layout,
    /// Whether its cells are already what `convert` would write for their kind.
    pub is_canonical: bool,
    /// Their type, if they are eligible for `fast_path`.
    pub fast_path_type: Option<FieldType>,
}

impl CachedLayout {
    /// A cell of this shape.
    pub fn sample(&self) -> &[u8] {
        &self.shape[..self.len]
    }

    fn new(layout: Layout, cell: &[u8], shape: [u8; MAX_CELL_BYTES]) -> Self {
        let shuffle_indices = fields::get_shuffle_indices(&layout);
        Self {
            shape,
            tolerance: std::array::from_fn(|at| {
                cell.get(at).map_or(u8::MAX, |byte| 9 * u8::from(byte.is_ascii_digit()))
            }),
            len: cell.len(),
            shuffle_indices: std::array::from_fn(|at| {
                shuffle_indices[at % 16].wrapping_sub((at / 16 * 16) as u8)
            }),
            layout,
            is_canonical: layout[Part::Offset].len <= 1 && layout.is_iso(cell),
            fast_path_type: fast_path::get_type(&layout).filter(|_| cell.len() <= MAX_CELL_BYTES),
        }
    }

    #[inline(always)]
    fn matches_shape(&self, bytes: &[u8; MAX_CELL_BYTES], len: usize) -> bool {
        (len == self.len) & if len <= 16 { self.fits::<1>(bytes) } else { self.fits::<3>(bytes) }
    }

    #[inline(always)]
    fn fits<const LANES: usize>(&self, bytes: &[u8; MAX_CELL_BYTES]) -> bool {
        let excess = |index| {
            (load_lane(bytes, index) - load_lane(&self.shape, index))
                .saturating_sub(load_lane(&self.tolerance, index))
        };
        union::<LANES>(excess).simd_eq(u8x16::splat(0)).to_bitmask() == 0xffff
    }

    #[inline(always)]
    fn gather<const LANES: usize>(&self, bytes: &[u8; MAX_CELL_BYTES]) -> [u8; 16] {
        union::<LANES>(|index| {
            load_lane(bytes, index).shuffle_zeroing(load_lane(&self.shuffle_indices, index))
        })
        .to_array()
    }

    /// For a cell no longer than `MAX_CELL_BYTES`.
    #[inline(always)]
    pub fn get_digits(&self, text: &Text, cell: Span) -> Digits {
        let bytes = text.load(cell.start as usize);
        Digits::new(
            &self.layout,
            if cell.len() <= 16 { self.gather::<1>(bytes) } else { self.gather::<3>(bytes) },
        )
    }

    /// For a layout with a `fast_path_type`: the mask of the valid canonical cells of this shape among up to
    /// `MASK_WIDTH`.
    #[inline(never)]
    pub fn find_canonical(&self, text: &Text, cells: &[Span]) -> u64 {
        match self.len {
            _ if !self.is_canonical || !self.layout.orders.is_empty() => 0,
            10 if self.fast_path_type == Some(FieldType::Date) => self.find_canonical_in::<1>(text, cells),
            ..=32 => self.find_canonical_in::<2>(text, cells),
            _ => 0,
        }
    }

    #[inline(always)]
    fn find_canonical_in<const LANES: usize>(&self, text: &Text, cells: &[Span]) -> u64 {
        build_mask(cells, |cell| {
            let bytes = text.load(cell.start as usize);
            let Digits { date, time } = Digits::from_bytes(self.gather::<LANES>(bytes));
            let digits = Digits { date, time: if LANES == 1 { 0 } else { time } };
            (cell.len() == self.len)
                & self.fits::<LANES>(bytes)
                & fast_path::is_certainly_valid(digits, LANES == 1 || self.layout.has(Part::Year))
        })
    }

    #[inline]
    pub fn parse_fields<'a>(&'a self, text: &'a Text, cell: Span) -> DateTimeFields<'a> {
        match cell.len() {
            ..=MAX_CELL_BYTES => {
                DateTimeFields::new(&self.layout, text.get(cell), self.get_digits(text, cell))
            }
            _ => DateTimeFields::parse(&self.layout, text.get(cell)),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct DateLayoutCache {
    layouts: Vec<CachedLayout>,
    by_shape: HashTable<usize>,
    /// The position in `layouts` of the cached layout that was used last.
    recent: usize,
    /// The latest layout that could not be cached.
    uncached: Option<Box<CachedLayout>>,
    is_disabled: bool,
}

impl DateLayoutCache {
    /// For a parser whose result depends on the values of digits.
    pub fn disabled() -> Self {
        Self { is_disabled: true, ..Self::default() }
    }

    /// The cached layout that was used last.
    pub fn recent(&self) -> Option<&CachedLayout> {
        self.layouts.get(self.recent)
    }

    /// Every cached layout so far, unless some were not kept.
    pub fn all(&self) -> Option<&[CachedLayout]> {
        self.uncached.is_none().then_some(&self.layouts)
    }

    #[inline(always)]
    pub fn find(
        &mut self,
        text: &Text,
        cell: Span,
        parse: &dyn Fn(&[u8]) -> Option<Layout>,
    ) -> Option<&CachedLayout> {
        if self
            .recent()
            .is_some_and(|cached| cached.matches_shape(text.load(cell.start as usize), cell.len()))
        {
            return self.recent();
        }
        self.lookup(text, cell, parse)
    }

    #[inline(never)]
    fn lookup(
        &mut self,
        text: &Text,
        cell: Span,
        parse: &dyn Fn(&[u8]) -> Option<Layout>,
    ) -> Option<&CachedLayout> {
        let (bytes, len) = (text.load(cell.start as usize), cell.len());
        let is_cacheable = len <= MAX_CELL_BYTES && !self.is_disabled;
        let mut shape = [0; MAX_CELL_BYTES];
        if is_cacheable {
            let used = shape.as_chunks_mut().0.iter_mut().take(len.div_ceil(16));
            used.enumerate().for_each(|(index, lane)| *lane = shape_lane(bytes, len, index).to_array());
            if let Some(&found) =
                self.by_shape.find(hash(&shape), |&at| self.layouts[at].matches_shape(bytes, len))
            {
                self.recent = found;
                return self.layouts.get(found);
            }
        }
        let cached = CachedLayout::new(parse(text.get(cell))?, text.get(cell), shape);
        if !is_cacheable || self.layouts.len() == MAX_LAYOUTS {
            return Some(self.uncached.insert(Box::new(cached)));
        }
        self.recent = self.layouts.len();
        // Most columns have one shape, and a file may have thousands of columns.
        self.layouts.reserve_exact(self.layouts.is_empty().into());
        self.layouts.push(cached);
        self.by_shape.insert_unique(hash(&shape), self.recent, |&at| hash(&self.layouts[at].shape));
        self.layouts.last()
    }
}

#[inline]
fn load_lane(bytes: &[u8; MAX_CELL_BYTES], index: usize) -> u8x16 {
    u8x16::from_array(bytes.as_chunks().0[index])
}

#[inline(always)]
fn union<const LANES: usize>(get_lane: impl Fn(usize) -> u8x16) -> u8x16 {
    (1..LANES).fold(get_lane(0), |union, index| union | get_lane(index))
}

/// Sixteen bytes of the shape of the first `len` of `bytes`.
#[inline]
fn shape_lane(bytes: &[u8; MAX_CELL_BYTES], len: usize, index: usize) -> u8x16 {
    static INSIDE: [[u8; MAX_CELL_BYTES]; 2] = [[u8::MAX; MAX_CELL_BYTES], [0; MAX_CELL_BYTES]];
    let inside = INSIDE.as_flattened()[MAX_CELL_BYTES - len..]
        .first_chunk()
        .expect("the length is at most MAX_CELL_BYTES");
    let bytes = load_lane(bytes, index);
    let values = bytes - u8x16::splat(b'0');
    let is_digit = values.min(u8x16::splat(9)).simd_eq(values);
    (bytes - (values & is_digit)) & load_lane(inside, index)
}

#[inline]
fn hash(shape: &[u8; MAX_CELL_BYTES]) -> u64 {
    let words = shape.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    mix_hash(words.fold(0, |hash: u64, word| hash.rotate_left(11) ^ word))
}

/// A hash in which both halves depend on all of `get_key`: 32-bit targets use only the lower.
#[inline]
pub fn mix_hash(key: u64) -> u64 {
    let product = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}
