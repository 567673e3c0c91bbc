//! Names the columns of a file, and pairs them with the fields of the table.
//!
//! `naming` names them by the header, `case` and the caller's `selection`. `pairing` then gives each field its
//! column, by `matching` their names, and reports what is `unmatched`.

mod annotations;
mod case;
mod matching;
mod naming;
mod pairing;
mod selection;
mod unmatched;

pub use annotations::count_annotation_columns;
pub use naming::name_columns;
pub use pairing::{get_extra_columns_policy, pair_by_exact_name, pair_columns};

use crate::core::report::Diagnostic;

/// A column of the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceColumn {
    /// After `columns` and `headerCase`. No two are the same.
    pub name: String,
    /// The header's text, as typed.
    pub header: Option<String>,
    /// The index in the file, from 0.
    pub index: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Pairing {
    /// Each field's column, if the file has it.
    pub fields: Vec<Option<SourceColumn>>,
    /// Columns that no field has, but that are written to the output.
    pub kept: Vec<SourceColumn>,
    /// An error among these invalidates the whole file.
    pub diagnostics: Vec<Diagnostic>,
}
