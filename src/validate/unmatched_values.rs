//! Counts the distinct texts of a column that are no member of its `enum` or `categories`.

use super::field::FieldRules;
use crate::core::report::UnmatchedValue;
use crate::values::trim;
use crate::values::word_map::WordMap;

/// Distinct texts past this are not counted, which bounds the memory for a column of free text.
const MAX_COUNTED_VALUES: usize = 10_000;
const MAX_VALUE_BYTES: usize = 1000;
const MAX_REPORTED_VALUES: usize = 1000;
/// Bounds the edit distances that one column's suggestions take.
const MAX_COMPARISONS: usize = 100_000;

#[derive(Clone, Default)]
pub struct UnmatchedValues {
    /// By text, an index into `values`.
    indexes: Option<WordMap<u32>>,
    values: Vec<UnmatchedValue>,
}

impl UnmatchedValues {
    /// `cell` is the text in the file. It is counted under the key that `valueMap` needs for it.
    pub fn add(&mut self, rules: &FieldRules, cell: &[u8]) {
        let cell = match cell {
            _ if rules.is_strict => cell,
            // As in `Cells::unescape`.
            [b'=', b'"', inner @ .., b'"'] if !inner.contains(&b'"') => trim(inner),
            _ => trim(cell),
        };
        let indexes = self.indexes.get_or_insert_with(|| WordMap::from_indexed(Vec::new()));
        if let Some(index) = indexes.find_bytes(cell) {
            self.values[index as usize].count += 1;
        } else if self.values.len() < MAX_COUNTED_VALUES && cell.len() <= MAX_VALUE_BYTES {
            indexes.insert(cell, self.values.len() as u32);
            let value = String::from_utf8_lossy(cell).into_owned();
            self.values.push(UnmatchedValue { value, count: 1, suggestion: None });
        }
    }

    /// The commonest first. `None` if the field has no `enum` or `categories`.
    pub fn to_report(&self, rules: &FieldRules) -> Option<Vec<UnmatchedValue>> {
        let members = rules.members.as_ref().filter(|_| rules.has_enum())?;
        let mut order: Vec<_> =
            (0..self.values.len()).map(|index| (!self.values[index].count, index)).collect();
        order.sort_unstable();
        let max_suggestions = MAX_COMPARISONS.div_ceil(members.count_spellings().max(1));
        let create_entry = |(rank, &(_, index)): (usize, &(u64, usize))| {
            let entry: &UnmatchedValue = &self.values[index];
            let suggestion = (rank < max_suggestions).then(|| members.suggest(&entry.value)).flatten();
            UnmatchedValue { suggestion: suggestion.cloned(), ..entry.clone() }
        };
        Some(order.iter().take(MAX_REPORTED_VALUES).enumerate().map(create_entry).collect())
    }
}
