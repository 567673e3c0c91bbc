//! The format `country`: ISO 3166-1 alpha-2 codes, from codes and names.

use super::word_map::{AMBIGUOUS_INDEX, WordMap};
use super::{Column, ParseError};
use crate::core::host::Host;
use crate::core::report::codes::formats::NOT_A_COUNTRY;
use crate::core::unicode::normalize_nfkd;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// The alpha-2, alpha-3 and numeric codes precede the names on each line of `Host::get_countries`.
const CODE_COUNT: usize = 3;

/// Each map gives the two letters of a code as an integer, or `AMBIGUOUS_INDEX`.
pub struct Reader {
    host: Rc<dyn Host>,
    /// The codes and the names. Each is built when a cell first needs it.
    indexes: [OnceCell<WordMap<u32>>; 2],
    cache: RefCell<WordMap<u32>>,
}

impl Reader {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, indexes: Default::default(), cache: WordMap::from_indexed(Vec::new()).into() }
    }

    pub fn read_all(&self, column: Column) {
        let cache = &mut *self.cache.borrow_mut();
        column.read(|text, cell| match cache.get_or_compute(text, cell, &|cell| self.find(cell)) {
            AMBIGUOUS_INDEX => Err(ParseError::Invalid(&NOT_A_COUNTRY)),
            code => {
                let letters = (code as u16).to_le_bytes();
                let is_canonical = cell.len() == 2 && *text.load(cell.start as usize) == letters;
                Ok(if is_canonical { cell } else { text.push(&letters) })
            }
        });
    }

    fn find(&self, cell: &[u8]) -> u32 {
        let cell = String::from_utf8_lossy(cell);
        let find_in = |is_code: bool| {
            let index = self.indexes[usize::from(is_code)].get_or_init(|| self.build_index(is_code));
            index.find_bytes(&create_key(cell.trim(), is_code))
        };
        find_in(true).or_else(|| find_in(false)).unwrap_or(AMBIGUOUS_INDEX)
    }

    fn build_index(&self, is_code: bool) -> WordMap<u32> {
        let mut entries = Vec::new();
        for line in self.host.get_countries().lines().filter(|line| !line.starts_with('#')) {
            let code = u32::from(u16::from_le_bytes([line.as_bytes()[0], line.as_bytes()[1]]));
            for (index, name) in line.split('\t').enumerate() {
                if (index < CODE_COUNT) == is_code && !name.is_empty() {
                    entries.push((create_key(name, is_code), code));
                }
            }
        }
        WordMap::from_indexed(entries)
    }
}

/// Ignores case and accents. Only a name ignores spaces and punctuation too, so `N/A` is not Namibia.
fn create_key(name: &str, is_code: bool) -> Vec<u8> {
    let mut key = String::new();
    for character in normalize_nfkd(name).to_uppercase().chars() {
        match character {
            '&' => key.push_str("AND"),
            // A modifier letter apostrophe is alphabetic, and so is one combining mark.
            '\u{2b9}'..='\u{36f}' => {}
            _ if is_code || character.is_alphanumeric() => key.push(character),
            _ => {}
        }
    }
    key.into_bytes()
}
