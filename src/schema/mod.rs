//! Table Schema v2 as typed structs, with this package's field extensions.

mod derive;
mod descriptor;
mod lint;
mod overlay;
mod parse;
mod serialize;

pub use crate::values::FieldType;
pub use derive::{Derive, Operation, SplitPart};
pub use descriptor::*;
pub use overlay::{DatePattern, Overlay};

pub const PROFILE: &str = "https://datapackage.org/profiles/2.0/tableschema.json";
