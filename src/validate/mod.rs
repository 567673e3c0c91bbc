//! Applies a schema to rows, a column at a time: missing values, types, constraints and keys.

mod array_item;
mod cells;
mod constraints;
mod derivation;
mod field;
mod json_rules;
mod keys;
mod literal;
mod members;
mod messages;
mod output_columns;
mod output_schema;
mod rules;
mod typed_cells;
mod unmatched_values;
mod validated_batch;
mod value_map;

pub use cells::{CellError, Cells, ErrorDetail};
pub use derivation::Derivation;
pub use field::FieldRules;
pub use json_rules::get_json_rule;
pub use keys::{KeyIndex, hash_key};
pub use literal::create_canonical_field;
pub use messages::to_warning_code;
pub use output_columns::OutputColumns;
pub use output_schema::create_output_schema;
pub use rules::Rules;
pub use typed_cells::format_cell_address;
pub use unmatched_values::UnmatchedValues;
pub use validated_batch::{Record, ValidatedBatch};
