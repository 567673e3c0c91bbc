//! The crate that wasm-pack builds for the modules that are loaded on demand, once for each feature.
//!
//! Cargo skips link-time optimization for a crate that is both an `rlib` and a `cdylib`, hence a separate crate.

#![cfg(target_arch = "wasm32")]

#[cfg(feature = "encodings")]
extern crate encodings;
#[cfg(feature = "gzip")]
extern crate gzip;
#[cfg(feature = "json-schema")]
extern crate json_schema;
#[cfg(feature = "patterns")]
extern crate patterns;
#[cfg(feature = "schemas")]
extern crate schemas;
#[cfg(feature = "workbook")]
extern crate workbook;
#[cfg(feature = "writers")]
extern crate writers;
