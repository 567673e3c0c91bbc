//! What makes a table of the records of any source: its header, its column names, and which records are rows.

pub mod columns;
pub mod edits;
pub mod header;
pub mod names;
pub mod non_data_rows;
pub mod rejected_rows;
#[cfg(test)]
mod tests;

pub use csv_preflight_formula_guard as formula_guard;
