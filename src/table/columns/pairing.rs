//! Pairs fields with columns: by the user's answers, by name or by position.

use super::matching::{self, Match};
use super::unmatched::{NO_COLUMN, UnmatchedColumns};
use super::{Pairing, SourceColumn};
use crate::core::error::{Error, Result};
use crate::core::report::codes::header as codes;
use crate::core::report::{Diagnostic, Questions, quote_text};
use crate::core::suggest;
use crate::options::{ExtraColumns, Options};
use crate::schema::{Field, FieldsMatch};
use crate::source::CellValidator;
use crate::table::header::Layout;
use indexmap::IndexMap;

pub fn pair_columns(
    named: &[SourceColumn],
    layout: &Layout,
    validators: &[&dyn CellValidator],
    fields_match: Option<FieldsMatch>,
    options: &Options,
    questions: &mut Questions,
) -> Result<Pairing> {
    let fields: Vec<_> = validators.iter().map(|validator| validator.field()).collect();
    let rule =
        fields_match.unwrap_or(if options.is_strict() { FieldsMatch::Exact } else { FieldsMatch::Equal });
    let matches = find_matches(&fields, named, layout, options, questions)?;
    let mut unmatched = UnmatchedColumns::new(named, layout, &matches, rule);
    for (validator, found) in validators.iter().zip(&matches) {
        unmatched.report_field(*validator, found, questions)?;
    }

    let extra = unmatched.get_extra_columns(&matches);
    let mut kept = Vec::new();
    match get_extra_columns_policy(options, fields_match) {
        ExtraColumns::Error => {
            extra.iter().for_each(|column| unmatched.report_column(column, options.is_strict()))
        }
        ExtraColumns::Keep => kept = get_kept_columns(&fields, &extra),
        ExtraColumns::Ignore => {}
    }

    let paired: Vec<_> =
        matches.iter().map(|found| found.column().map(|column_index| named[column_index].clone())).collect();
    let names = || suggest::format_list(fields.iter().map(|field| field.name.as_str()));
    if unmatched.diagnostics.is_empty() && !fields.is_empty() && paired.iter().all(Option::is_none) {
        unmatched.add(Diagnostic::new(&codes::NO_KNOWN_COLUMN).detail("columns", names()));
    }
    if rule == FieldsMatch::Exact
        && let Some(field) = find_misordered_field(&matches)
    {
        unmatched
            .add(Diagnostic::new(&codes::COLUMN_ORDER).column(&fields[field].name).detail("order", names()));
    }
    Ok(Pairing { fields: paired, kept, diagnostics: unmatched.diagnostics })
}

/// The option `extraColumns`, or its default under the schema's `fieldsMatch`.
pub fn get_extra_columns_policy(options: &Options, fields_match: Option<FieldsMatch>) -> ExtraColumns {
    options.extra_columns.unwrap_or(match fields_match {
        Some(FieldsMatch::Subset | FieldsMatch::Partial) => ExtraColumns::Ignore,
        _ => ExtraColumns::Error,
    })
}

/// Pairs columns that a program has named after their fields. A field may lack its column.
pub fn pair_by_exact_name(named: &[SourceColumn], field_names: &[&str], policy: ExtraColumns) -> Pairing {
    let mut unpaired: IndexMap<_, _> =
        named.iter().map(|column| (column.name.as_str(), Some(column))).collect();
    let fields = field_names.iter().map(|name| unpaired.get_mut(name)?.take().cloned()).collect();
    let (extra, mut pairing) = (unpaired.into_values().flatten(), Pairing { fields, ..Pairing::default() });
    match policy {
        ExtraColumns::Error => pairing.diagnostics.extend(extra.map(|column| {
            Diagnostic::new(&codes::EXTRA_COLUMN).column(&column.name).value(column.name.as_bytes())
        })),
        ExtraColumns::Keep => pairing.kept.extend(extra.cloned()),
        ExtraColumns::Ignore => {}
    }
    pairing
}

/// Answers come first, then names. A file with no names at all is matched by position.
fn find_matches(
    fields: &[&Field],
    named: &[SourceColumn],
    layout: &Layout,
    options: &Options,
    questions: &Questions,
) -> Result<Vec<Match>> {
    let ids: Vec<_> = named.iter().map(|column| column.name.as_str()).chain([NO_COLUMN]).collect();
    let mut matches = vec![Match::None; fields.len()];
    let mut owners = vec![None; named.len()];
    let mut stale = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        match questions.answer(codes::WHICH_COLUMN.id, Some(&field.name), &ids) {
            Ok(None) => {}
            Ok(Some(column_index)) if column_index == named.len() => matches[index] = Match::Declined,
            Ok(Some(column_index)) => {
                if let Some(owner) = owners[column_index].replace(&field.name) {
                    let [column, one, other] = [ids[column_index], owner, &field.name].map(quote_text);
                    return Err(Error::options(format!(
                        "The answers give the column {column} to both {one} and {other}. Choose it for one of them."
                    )).with_detail("option", "answers"));
                }
                matches[index] = Match::Unique(column_index);
            }
            Err(error) => stale.push((index, error)),
        }
    }
    let answered = matches.clone();
    matching::match_by_name(fields, named, options.is_strict(), &mut matches);
    if layout.header.is_none() && options.columns.is_none() && matches.contains(&Match::None) {
        let by_position = |(column_index, found)| match found {
            Match::None if owners.get(column_index) == Some(&None) => Match::Unique(column_index),
            found => found,
        };
        matches = answered.into_iter().enumerate().map(by_position).collect();
    }
    // An answer that was saved from another file does no harm where this file names the field properly.
    match stale.into_iter().find(|(index, _)| !matches!(matches[*index], Match::Unique(_))) {
        Some((_, error)) => Err(error),
        None => Ok(matches),
    }
}

/// The columns to keep, renamed where a field that was paired with another column has their name.
fn get_kept_columns(fields: &[&Field], extra: &[&SourceColumn]) -> Vec<SourceColumn> {
    let names = fields.iter().map(|field| &field.name).chain(extra.iter().map(|column| &column.name));
    let names = super::naming::make_unique(names.cloned().collect()).into_iter().skip(fields.len());
    extra.iter().zip(names).map(|(&column, name)| SourceColumn { name, ..column.clone() }).collect()
}

/// The first field whose column stands before that of the field before it.
fn find_misordered_field(matches: &[Match]) -> Option<usize> {
    let mut previous = 0;
    matches.iter().position(|found| {
        found
            .column()
            .is_some_and(|column_index| std::mem::replace(&mut previous, column_index) > column_index)
    })
}
