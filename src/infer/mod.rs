//! Infers each column's type from all of its cells, losslessly.
//!
//! A `profile` of each column grows batch by batch. After the last, `infer_field` makes a field of it.

mod field;
mod profile;

pub use field::{FileColumn, infer_field};
pub use profile::{Profile, Profiler};
