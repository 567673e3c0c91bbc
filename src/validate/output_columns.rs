//! A validated batch without the fields that have `output: false`.

use super::cells::Cells;
use super::rules::Rules;
use super::validated_batch::ValidatedBatch;
use crate::values::cast::ValueFormat;

/// Owns the per-column members of a `ValidatedBatch` that has only the written columns.
#[derive(Default)]
pub struct OutputColumns {
    rules: Rules,
    indexes: Vec<Option<usize>>,
    value_formats: Vec<ValueFormat>,
    columns: Vec<Cells>,
}

impl OutputColumns {
    /// `None` if all columns are written.
    pub fn new(checked: ValidatedBatch) -> Option<Self> {
        if checked.columns.iter().all(|cells| cells.is_output) {
            return None;
        }
        let mut output = Self::default();
        for (column, cells) in checked.columns.iter().enumerate().filter(|(_, cells)| cells.is_output) {
            output.columns.push(cells.clone());
            // A column that `rowSchema` added has no field.
            if let Some(rules) = checked.rules.fields.get(column) {
                output.rules.fields.push(rules.clone());
                output.indexes.push(checked.indexes[column]);
                output.value_formats.push(checked.value_formats[column]);
            }
        }
        Some(output)
    }

    /// The result has no errors or warnings, as those refer to the columns of `checked`.
    pub fn select<'a>(&'a self, checked: ValidatedBatch<'a>) -> ValidatedBatch<'a> {
        let Self { rules, indexes, value_formats, columns } = self;
        ValidatedBatch { rules, indexes, value_formats, columns, errors: &[], warnings: &[], ..checked }
    }
}
