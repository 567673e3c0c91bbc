//! The whole engine, from bytes to report, a module for each topic.

mod clean;
mod codes;
mod constraints;
mod databases;
mod dates;
mod edited_values;
mod encodings;
mod evidence;
mod fuzz_regressions;
mod headers;
mod inference;
mod keys;
mod libraries;
mod lossless;
mod non_data_rows;
mod not_csv;
mod numbers;
mod output;
mod properties;
mod rejected_rows;
mod report;
mod schemas;
mod support;
mod well_formed;
mod workbooks;
