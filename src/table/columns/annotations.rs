//! Recognises a rejected-rows file by the annotation columns that precede the table's own.

use crate::options::{ExtraColumns, Options};
use crate::source::CellValidator;
use crate::table::header::Layout;
use crate::table::names::{get_alternative_names, normalize_name};

/// The names that the engine and the element write, in each of the element's languages.
const ANNOTATION_NAMES: [[&str; 3]; 2] = [["file", "line", "reason"], ["datei", "zeile", "grund"]];

/// How many leading columns are annotations: 2, 3 with `file`, or 0 for any other file.
/// `validators` are the fields of a given schema.
pub fn count_annotation_columns(
    layout: &Layout,
    options: &Options,
    validators: &[&dyn CellValidator],
) -> usize {
    let header = layout.header.as_deref().unwrap_or_default();
    let is_prefix = |names: &&[&str]| {
        header.len() > names.len()
            && names.iter().zip(header).all(|(name, cell)| normalize_name(name) == normalize_name(cell))
    };
    let Some(names) = ANNOTATION_NAMES.iter().flat_map(|names| [&names[..], &names[1..]]).find(is_prefix)
    else {
        return 0;
    };
    let is_needed_by_field = |name: &&str| {
        let is_same = |other: &str| normalize_name(other) == normalize_name(name);
        let fields = validators.iter().map(|validator| validator.field());
        let field_count =
            fields.filter(|field| is_same(&field.name) || get_alternative_names(field).any(is_same)).count();
        header.iter().filter(|cell| is_same(cell)).count() <= field_count
    };
    // Where every column is data, the names alone must not drop any.
    let keeps_all_columns = validators.is_empty() || options.extra_columns == Some(ExtraColumns::Keep);
    let line_index = names.len() - 2;
    let cites_line = || match [line_index, line_index + 1].map(|index| layout.examples[index].first()) {
        [Some(line), Some(reason)] => {
            reason.to_lowercase().contains(&format!("{} {line}", names[line_index]))
        }
        _ => false,
    };
    if names.iter().any(is_needed_by_field) || keeps_all_columns && !cites_line() { 0 } else { names.len() }
}
