//! Decodes a file to UTF-8, and rejects formats other than delimited text.

mod encoding;
mod input;
mod not_csv;
#[cfg(test)]
mod tests;
mod wide_text;

pub use encoding::Encoding;
pub use input::Input;
