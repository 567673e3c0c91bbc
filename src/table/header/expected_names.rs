//! The column names that the schema or the `columns` option gives.

use crate::options::{Columns, Options};
use crate::source::CellValidator;
use crate::source::record::RawRecord;
use crate::table::names::{get_alternative_names, get_name_distance, normalize_name};
use indexmap::IndexSet;

pub struct ExpectedColumns {
    /// Normalized, with titles and aliases.
    names: IndexSet<String>,
    pub column_count: usize,
}

impl ExpectedColumns {
    pub fn new(options: &Options, validators: &[&dyn CellValidator]) -> Self {
        let fields = validators.iter().map(|validator| validator.field());
        let field_names = fields.flat_map(|field| get_alternative_names(field).chain([field.name.as_str()]));
        let (names, column_count): (Vec<&str>, _) = match &options.columns {
            Some(Columns::Mapping(mapping)) => (mapping.keys().map(String::as_str).collect(), mapping.len()),
            Some(Columns::Names(names)) => (names.iter().map(String::as_str).collect(), names.len()),
            None => (field_names.collect(), validators.len()),
        };
        Self { names: names.into_iter().map(normalize_name).collect(), column_count }
    }

    /// How many different expected names are among `cells`.
    pub fn count_matches(&self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> usize {
        let find_index = |cell: &[u8]| self.names.get_index_of(&normalize_name(str::from_utf8(cell).ok()?));
        let cells = cells.into_iter().take_while(|_| !self.names.is_empty());
        IndexSet::<usize>::from_iter(cells.filter_map(|cell| find_index(cell.as_ref()))).len()
    }

    /// How many cells of `row` resemble an expected name.
    pub fn count_similar(&self, row: &RawRecord) -> usize {
        const MAX_COMPARED: usize = 50;
        let is_similar = |cell: &String| {
            self.names.iter().take(MAX_COMPARED).any(|it| get_name_distance(it, cell).is_some())
        };
        let names = row.cells().take(MAX_COMPARED).map(|cell| normalize_name(&String::from_utf8_lossy(cell)));
        names.filter(is_similar).count()
    }
}
