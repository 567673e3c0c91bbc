//! Unique and foreign keys, across all rows of all files.
//!
//! A key is stored as 88 bits of its hash and 40 bits for its line: 16 bytes per row, whatever its length. With a
//! billion rows, the probability of a collision is about one in a billion.

use super::cells::{CellError, Cells, ErrorDetail};
use super::rules::{ExternalKey, Rules};
use crate::core::batch::RecordBatch;
use crate::core::error::{Error, Result};
use crate::core::report::Diagnostic;
use crate::core::report::codes::values as codes;
use crate::core::suggest;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_128_with_seed;

const LINE_MASK: u64 = (1 << 40) - 1;

/// The low 64 bits of the hash; then its top 24 bits above the global line.
type Key = [u64; 2];

pub struct KeyIndex {
    rules: Rc<Rules>,
    /// One for each unique key, then one for what each foreign key and each external key may refer to.
    tables: Vec<HashTable<Key>>,
    /// Global lines continue across files. For each file: the global line before its first, and its name.
    files: Vec<(u64, Option<String>)>,
    last_global_line: u64,
    hashes: Vec<(u32, Key)>,
}

impl KeyIndex {
    pub fn new(rules: Rc<Rules>) -> Self {
        let table_count = rules.unique_keys.len() + rules.foreign_keys.len() + rules.external_keys.len();
        let tables = vec![HashTable::new(); table_count];
        Self { rules, tables, files: Vec::new(), last_global_line: 0, hashes: Vec::new() }
    }

    pub fn start_file(&mut self, name: Option<&str>) {
        self.files.push((self.last_global_line, name.map(str::to_owned)));
    }

    /// Records the values that foreign keys may refer to. This needs a separate pass, as a row may refer to a later
    /// one.
    pub fn collect(&mut self, batch: &RecordBatch, columns: &[Cells]) -> Result<()> {
        let rules = self.rules.clone();
        for (index, [_, referenced]) in rules.foreign_keys.iter().enumerate() {
            self.hash_rows(referenced, batch, columns);
            self.insert(rules.unique_keys.len() + index, |_| 0, |_, _| {})?;
        }
        Ok(())
    }

    /// Records the values that the external key at `index` may refer to. Each is a `hash_key`, in little-endian order.
    pub fn add_external(&mut self, index: usize, hashes: &[[u8; 16]]) -> Result<()> {
        self.hashes = hashes.iter().map(|&hash| (0, to_key(u128::from_le_bytes(hash)))).collect();
        self.insert(self.rules.unique_keys.len() + self.rules.foreign_keys.len() + index, |_| 0, |_, _| {})
    }

    pub fn check(
        &mut self,
        batch: &RecordBatch,
        columns: &[Cells],
        errors: &mut Vec<CellError>,
    ) -> Result<()> {
        let rules = self.rules.clone();
        let base = self.files.last().map_or(0, |file| file.0);
        self.last_global_line = batch.rows.last().map_or(self.last_global_line, |row| base + row.line);
        let error = |row: u32, key_columns: &[usize], code, key, first| CellError {
            detail: ErrorDetail::Key { key, first },
            ..CellError::new(row as usize, key_columns[0], code)
        };
        for (key, key_columns) in rules.unique_keys.iter().enumerate() {
            self.hash_rows(key_columns, batch, columns);
            self.insert(
                key,
                |row| base + batch.rows[row as usize].line,
                |row, first| {
                    let code = if first > base { &codes::DUPLICATE } else { &codes::DUPLICATE_ACROSS_FILES };
                    errors.push(error(row, key_columns, code, key, first));
                },
            )?;
        }
        let external_columns = rules.external_keys.iter().map(|key| &key.columns);
        for (key, key_columns) in
            rules.foreign_keys.iter().map(|key| &key[0]).chain(external_columns).enumerate()
        {
            self.hash_rows(key_columns, batch, columns);
            let known = &self.tables[rules.unique_keys.len() + key];
            let unknown =
                self.hashes.iter().filter(|(_, hash)| known.find(hash[0], |it| it == hash).is_none());
            errors.extend(unknown.map(|&(row, _)| error(row, key_columns, &codes::FOREIGN_KEY, key, 0)));
        }
        Ok(())
    }

    /// Hashing comes first, so that the lookups, which miss the cache, can overlap.
    fn hash_rows(&mut self, key: &[usize], batch: &RecordBatch, columns: &[Cells]) {
        self.hashes.clear();
        self.hashes.extend(
            (0..batch.rows.len()).filter_map(|row| {
                Some((row as u32, to_key(hash_key(&self.rules, key, batch, columns, row)?)))
            }),
        );
    }

    fn insert(
        &mut self,
        table: usize,
        get_global_line: impl Fn(u32) -> u64,
        mut on_duplicate: impl FnMut(u32, u64),
    ) -> Result<()> {
        let table = &mut self.tables[table];
        table.try_reserve(self.hashes.len(), |key| key[0]).map_err(|_| {
            Error::limit(format!(
                "There is not enough memory to remember more than {} unique keys. Split the file, or let the database check them.",
                table.len()
            )).with_detail("limit", "memory")
        })?;
        for &(row, [low, high]) in &self.hashes {
            match table.entry(low, |key| key[0] == low && key[1] & !LINE_MASK == high, |key| key[0]) {
                Entry::Occupied(first) => on_duplicate(row, first.get()[1] & LINE_MASK),
                Entry::Vacant(vacant) => _ = vacant.insert([low, high | get_global_line(row) & LINE_MASK]),
            }
        }
        Ok(())
    }

    /// Completes the diagnostic of an `ErrorDetail::Key`. `get_raw_cell` returns the row's cell in a column.
    pub fn describe(
        &self,
        diagnostic: Diagnostic,
        key: usize,
        first: u64,
        get_raw_cell: impl Fn(usize) -> Vec<u8>,
    ) -> Diagnostic {
        let list_names = |columns: &[usize]| {
            suggest::format_list(columns.iter().map(|&column| self.rules.fields[column].field.name.as_str()))
        };
        let (key_columns, diagnostic) = if diagnostic.code == &codes::FOREIGN_KEY {
            match self.rules.foreign_keys.get(key) {
                Some([key_columns, referenced]) => {
                    (key_columns, diagnostic.detail("referenced", list_names(referenced)))
                }
                None => {
                    let ExternalKey { columns, resource, names } =
                        &self.rules.external_keys[key - self.rules.foreign_keys.len()];
                    let names: Vec<_> = names.iter().map(|name| format!("{resource}.{name}")).collect();
                    let referenced = suggest::format_list(names.iter().map(String::as_str));
                    (columns, diagnostic.detail("referenced", referenced).detail("resource", resource))
                }
            }
        } else {
            let (base, name) =
                &self.files[self.files.partition_point(|file| file.0 < first).saturating_sub(1)];
            let diagnostic = diagnostic.detail("firstLine", first - base);
            (
                &self.rules.unique_keys[key],
                diagnostic.detail("firstFile", name.as_deref().unwrap_or_default()),
            )
        };
        let cells: Vec<_> = key_columns.iter().map(|&column| get_raw_cell(column)).collect();
        diagnostic.value(&cells.join(&b", "[..])).detail("columns", list_names(key_columns))
    }
}

/// The hash of the values of `row` in the columns `key`. As in SQL, a key that holds a missing value is left out.
#[inline]
pub fn hash_key(
    rules: &Rules,
    key: &[usize],
    batch: &RecordBatch,
    columns: &[Cells],
    row: usize,
) -> Option<u128> {
    key.iter().try_fold(0u128, |before, &column| {
        let cells = &columns[column];
        let value = batch.text.get(Some(cells.spans[row]).filter(|value| !value.is_missing())?);
        let rules = &rules.fields[column];
        let bytes = match cells.kind_overrides.get(row) {
            Some(Some(_)) => rules.get_replacement_key(value),
            _ => rules.cast().get_key(value),
        };
        Some(xxh3_128_with_seed(&bytes, before as u64) ^ (before >> 64 << 64))
    })
}

#[inline]
fn to_key(hash: u128) -> Key {
    [hash as u64, (hash >> 64) as u64 & !LINE_MASK]
}
