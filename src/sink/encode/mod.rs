//! Encoders that several sinks share.

mod column_runs;
mod csv_rows;
mod json_objects;
mod json_values;
mod segments;

pub use csv_rows::{BOM, CsvEncoder, CsvFlavor};
pub use json_objects::write_objects;
pub use json_values::{
    JsonColumns, NumberStyle, write_cell, write_json, write_list, write_span, write_string,
};
