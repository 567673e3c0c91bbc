//! The CSV source and the table layer together, below the level of a job.

mod detection;
mod header;
mod rows;
