//! Detects and decodes encodings other than UTF-8.

mod alphabets;
mod candidates;
mod decoder;
mod detector;
mod plausibility;
mod sample;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use candidates::Candidate;
pub use decoder::{Decoder, resolve_label};
pub use detector::Detector;
