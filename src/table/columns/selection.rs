//! Applies the option `columns`. The result is each chosen column's index in the file, and its name.

use crate::core::error::{Error, Result};
use crate::core::report::{format_count, quote_text};
use crate::core::suggest;
use crate::table::names::normalize_name;
use indexmap::{IndexMap, IndexSet};

/// One of `names` for each column. `raw_names` are the header's own names, empty where there are none.
pub fn select_by_list(names: &[String], raw_names: &[String]) -> Result<Vec<(usize, String)>> {
    if names.len() != raw_names.len() {
        return Err(Error::option(
            "columns",
            format!(
                "has {}, but the file has {}. Give one name for each.",
                format_count(names.len(), "name"),
                format_count(raw_names.len(), "column")
            ),
        ));
    }
    check_distinct(names)?;
    // If the header has exactly these names, its order takes precedence.
    let in_file: IndexSet<_> = raw_names.iter().map(|name| normalize_name(name)).collect();
    let found: IndexSet<_> =
        names.iter().filter_map(|name| in_file.get_index_of(&normalize_name(name))).collect();
    let index = |position| if found.len() == names.len() { found[position] } else { position };
    Ok(names.iter().enumerate().map(|(position, name)| (index(position), name.clone())).collect())
}

/// The columns that the keys of `mapping` name, by `raw_names` or by `cased_names`, which have `headerCase` applied.
pub fn select_by_mapping(
    mapping: &IndexMap<String, String>,
    raw_names: &[String],
    cased_names: &[String],
    is_strict: bool,
) -> Result<Vec<(usize, String)>> {
    check_distinct(mapping.values())?;
    let exact: IndexMap<&str, usize> =
        [cased_names, raw_names].iter().flat_map(|names| names.iter().map(String::as_str).zip(0..)).collect();
    let mut by_normalized_name: IndexMap<String, Option<usize>> = IndexMap::new();
    for (index, name) in raw_names.iter().enumerate().filter(|_| !is_strict) {
        by_normalized_name.entry(normalize_name(name)).and_modify(|only| *only = None).or_insert(Some(index));
    }
    let mut used = vec![false; raw_names.len()];
    let find = |(key, name): (&String, &String)| {
        let found =
            exact.get(key.as_str()).copied().or_else(|| *by_normalized_name.get(&normalize_name(key))?);
        let index = found.ok_or_else(|| create_unknown_column_error(key, raw_names))?;
        if std::mem::replace(&mut used[index], true) {
            return Err(Error::option(
                "columns",
                format!("asks for {} twice.", quote_text(&raw_names[index])),
            ));
        }
        Ok((index, name.clone()))
    };
    mapping.iter().map(find).collect()
}

fn create_unknown_column_error(key: &str, raw_names: &[String]) -> Error {
    let names = raw_names.iter().map(String::as_str);
    let hint =
        suggest::nearest(key, names.clone()).map(|near| format!(" Did you mean {}?", quote_text(near)));
    Error::option(
        "columns",
        format!(
            "asks for {}, but the file's columns are {}.{}",
            quote_text(key),
            suggest::format_list(names),
            hint.unwrap_or_default()
        ),
    )
}

fn check_distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let mut seen = IndexSet::new();
    let problem = match names.into_iter().find(|&name| name.is_empty() || !seen.insert(name)) {
        None => return Ok(()),
        Some(name) if name.is_empty() => "an empty one".into(),
        Some(name) => format!("{} twice", quote_text(name)),
    };
    Err(Error::option("columns", format!("must give each column a name of its own, but has {problem}.")))
}
