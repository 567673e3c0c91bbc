//! Suggests the closest known name for a misspelled one.

use crate::core::error::{Error, Result};
use crate::core::report::quote_text;

/// Bounds the cost of the edit distance, which is quadratic.
const MAX_NAME_LENGTH: usize = 100;

/// The case-insensitive edit distance of two names; `usize::MAX` if either is too long to compare.
pub fn get_edit_distance(input: &str, known: &str) -> usize {
    if input.len().max(known.len()) > MAX_NAME_LENGTH {
        return usize::MAX;
    }
    strsim::osa_distance(&input.to_lowercase(), &known.to_lowercase())
}

/// The known name nearest to `input`, if any is close enough to suggest.
pub fn nearest<'a>(input: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = input.to_lowercase();
    let is_close = |&(distance, name): &(usize, &str)| {
        let name = name.to_lowercase();
        distance <= input.chars().count().div_ceil(3)
            || (lower.len().min(name.len()) >= 3 && (name.starts_with(&lower) || lower.starts_with(&name)))
    };
    known
        .into_iter()
        .map(|name| (get_edit_distance(input, name), name))
        .filter(is_close)
        .min_by_key(|pair| pair.0)
        .map(|pair| pair.1)
}

/// Names in quotes, separated by commas; a long list is truncated.
pub fn format_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED_NAMES: usize = 30;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MAX_LISTED_NAMES).map(quote_text).collect();
    match names.count() {
        0 => shown.join(", "),
        omitted_count => format!("{}, … (+{omitted_count})", shown.join(", ")),
    }
}

/// A sentence that suggests the nearest name, or else lists them all.
pub fn format_suggestion(input: &str, known: &[&str]) -> String {
    match nearest(input, known.iter().copied()) {
        Some(name) => format!("Did you mean \"{name}\"?"),
        None => format!("Use one of {}.", format_list(known.iter().copied())),
    }
}

/// The index in `columns` of the column `name`, which the option `option` refers to.
pub fn find_column_index(option: &str, name: &str, columns: &[impl AsRef<str>]) -> Result<usize> {
    columns.iter().position(|column| column.as_ref() == name).ok_or_else(|| {
        let suggestion = format_suggestion(name, &columns.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        Error::option(option, format!("names the column \"{name}\", which the table lacks. {suggestion}"))
    })
}
