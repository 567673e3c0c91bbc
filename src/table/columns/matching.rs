//! Finds each field's column by name.

use super::SourceColumn;
use super::naming::{make_unique, trim_name};
use crate::schema::Field;
use crate::table::names::{get_alternative_names, normalize_name};
use indexmap::IndexMap;

/// Keeps the work linear when thousands of columns share a name.
const MAX_CANDIDATES: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Match {
    None,
    /// An index into the named columns.
    Unique(usize),
    /// Columns that fit equally well, or one that another field fits as well.
    Ambiguous(Vec<usize>),
    /// An answer said that the file lacks the field.
    Declined,
}

impl Match {
    pub fn column(&self) -> Option<usize> {
        if let Self::Unique(column_index) = *self { Some(column_index) } else { None }
    }
}

/// Maps a name to the key by which it is compared.
type Key = fn(&str) -> String;

/// Matches the fields that are still `Match::None`: by exact name, then by title or alias, then by each of
/// those in any case, and then normalized. A column that one round has paired is excluded from the next.
pub fn match_by_name(fields: &[&Field], named: &[SourceColumn], is_strict: bool, matches: &mut [Match]) {
    // An older schema may repeat a name, just as a header may.
    let own_names = make_unique(fields.iter().map(|field| field.name.clone()).collect());
    let own_names: Vec<_> = own_names.iter().map(|name| vec![name.as_str()]).collect();
    let aliases: Vec<_> = fields.iter().map(|field| get_alternative_names(field).collect()).collect();
    let is_answered: Vec<_> = matches.iter().map(|it| *it != Match::None).collect();
    // `Tax` and `Tax %` differ in punctuation alone.
    let keys: &[Key] =
        if is_strict { &[str::to_owned] } else { &[str::to_owned, str::to_lowercase, normalize_name] };
    for &key in keys {
        match_round(&own_names, key, named, matches);
        match_round(&aliases, key, named, matches);
    }
    mark_duplicate_headers(named, matches, &is_answered);
}

/// Matches the fields that have no column yet by their `names`.
fn match_round(names: &[Vec<&str>], key: Key, named: &[SourceColumn], matches: &mut [Match]) {
    if !matches.contains(&Match::None) {
        return;
    }
    let mut columns: IndexMap<String, Vec<usize>> = IndexMap::new();
    for column_index in get_unpaired_indexes(named.len(), matches) {
        columns.entry(key(&named[column_index].name)).or_default().push(column_index);
    }
    let mut match_counts = vec![0; named.len()];
    let mut found = Vec::new();
    for field in (0..names.len()).filter(|&field| matches[field] == Match::None) {
        let candidates = names[field].iter().filter_map(|name| columns.get(&key(name))).flatten();
        let mut candidates: Vec<_> = candidates.take(MAX_CANDIDATES).copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        candidates.iter().for_each(|&column_index| match_counts[column_index] += 1);
        found.push((field, candidates));
    }
    for (field, candidates) in found {
        matches[field] = match candidates[..] {
            [] => Match::None,
            [only] if match_counts[only] == 1 => Match::Unique(only),
            _ => Match::Ambiguous(candidates),
        };
    }
}

/// Where the header has a field's name twice, being first makes neither column the right one.
fn mark_duplicate_headers(named: &[SourceColumn], matches: &mut [Match], is_answered: &[bool]) {
    let header = |column_index: usize| {
        named[column_index].header.as_deref().map(trim_name).filter(|text| !text.is_empty())
    };
    let mut duplicates: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for column_index in get_unpaired_indexes(named.len(), matches) {
        let is_numbered = named[column_index]
            .name
            .rsplit_once('_')
            .is_some_and(|(_, number)| number.parse::<u32>().is_ok());
        if let Some(text) = header(column_index).filter(|_| is_numbered) {
            duplicates.entry(text).or_default().push(column_index);
        }
    }
    for (found, _) in matches.iter_mut().zip(is_answered).filter(|(_, is_answered)| !**is_answered) {
        if let Match::Unique(column_index) = *found
            && let Some(others) = header(column_index).and_then(|text| duplicates.swap_remove(text))
        {
            *found =
                Match::Ambiguous([column_index].into_iter().chain(others).take(MAX_CANDIDATES).collect());
        }
    }
}

/// The indexes of the columns that no field has.
pub fn get_unpaired_indexes(columns: usize, matches: &[Match]) -> Vec<usize> {
    let mut is_paired = vec![false; columns];
    matches.iter().filter_map(Match::column).for_each(|column_index| is_paired[column_index] = true);
    (0..columns).filter(|&column_index| !is_paired[column_index]).collect()
}
