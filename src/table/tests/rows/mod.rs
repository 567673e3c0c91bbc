//! Reading the body of a file: scanning, repair and non-data rows.

mod cases;
mod damage;
mod limits;
mod reader;
mod well_formed;
