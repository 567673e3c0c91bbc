//! Gives each column its name, by the header and the options `columns` and `headerCase`.

use super::{SourceColumn, case, selection};
use crate::core::error::Result;
use crate::options::{Columns, Options};
use crate::table::formula_guard::has_formula_guard;
use crate::table::header::Layout;
use crate::table::names::get_positional_name;
use indexmap::IndexMap;

/// The columns in output order. `renamed` is what a `headerCase` function made of `layout.names`.
/// The first `annotation_count` columns, those that a rejected-rows file adds, are left out.
pub fn name_columns(
    layout: &Layout,
    options: &Options,
    renamed: Option<Vec<String>>,
    annotation_count: usize,
) -> Result<Vec<SourceColumn>> {
    let header = |index: usize| layout.header.as_ref().map(|cells| &cells[index]);
    let clean_name = |name: &str| {
        let name = if annotation_count > 0 && has_formula_guard(name.as_bytes()) { &name[1..] } else { name };
        if options.is_strict() { name.to_owned() } else { trim_name(name).to_owned() }
    };
    let raw_names: Vec<_> = (annotation_count..layout.bounds.width)
        .map(|index| layout.names.get(index).map_or_else(String::new, |it| clean_name(it)))
        .collect();
    let cased_names = match (renamed, options.header_case) {
        (Some(mut names), _) if names.len() == layout.bounds.width => names.split_off(annotation_count),
        (_, Some(case)) => raw_names.iter().map(|name| case::convert_case(case, name)).collect(),
        _ => raw_names.clone(),
    };
    let chosen: Vec<(usize, String)> = match &options.columns {
        None => make_unique(cased_names).into_iter().enumerate().collect(),
        Some(Columns::Names(names)) => selection::select_by_list(names, &raw_names)?,
        Some(Columns::Mapping(mapping)) => selection::select_by_mapping(
            mapping,
            &make_unique(raw_names),
            &make_unique(cased_names),
            options.is_strict(),
        )?,
    };
    Ok(chosen
        .into_iter()
        .map(|(index, name)| (annotation_count + index, name))
        .map(|(index, name)| SourceColumn { name, header: header(index).cloned(), index })
        .collect())
}

/// Removes surrounding spaces, and the invisible characters that pasted names often contain.
pub(super) fn trim_name(name: &str) -> &str {
    name.trim_matches(|it: char| {
        it.is_whitespace() || matches!(it, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
    })
}

/// Names the blank ones and numbers the repeats, never taking a name that another column has.
pub(super) fn make_unique(names: Vec<String>) -> Vec<String> {
    // For each name that is taken, the last number that was tried after it; 0 until its column is reached.
    let mut taken: IndexMap<String, usize> = names.iter().map(|name| (name.clone(), 0)).collect();
    let rename = |(index, name): (usize, String)| {
        let is_blank = name.is_empty();
        let base = if is_blank { get_positional_name(index) } else { name };
        let mut number = match taken.get(&base) {
            Some(0) if is_blank => 1,
            tried => tried.copied().unwrap_or(0),
        };
        let mut name = base.clone();
        number += 1;
        while number > 1 {
            name = format!("{base}_{number}");
            if !taken.contains_key(&name) {
                taken.insert(name.clone(), 1);
                break;
            }
            number += 1;
        }
        if !is_blank || number == 1 {
            taken.insert(base, number);
        }
        name
    };
    names.into_iter().enumerate().map(rename).collect()
}
