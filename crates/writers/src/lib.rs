//! The file formats whose libraries are too large for the engine's own download.
//!
//! A `Writer` is a filter on the engine's output. It is created from a JSON `description` of the table, consumes the
//! bytes of each `Request::Write`, and returns the next bytes of the file. For accepted rows that input is a
//! sequence of `frame`s; for rejected rows it is JSON.

// Each format uses a part of the shared modules.
#![cfg_attr(not(feature = "xlsx"), allow(dead_code))]

mod description;
mod error;
mod frame;
mod number;
mod template;
mod temporal;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(feature = "xlsx")]
mod xlsx;

pub use error::{Error, ErrorCode, Result};

use description::Description;
use serde::Deserialize;

pub trait Writer {
    /// `input` must consist of whole frames or JSON values. The file's next bytes are appended to `output`.
    fn write(&mut self, input: &[u8], output: &mut Vec<u8>) -> Result<()>;

    /// Appends the rest of the file to `output`.
    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()>;
}

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    /// The accepted rows.
    Output,
    Rejected,
    /// A header and an example row. The writer takes no input.
    Template,
}

/// `format` is a value of the option of that name.
pub fn create_writer(content: Content, format: &str, description: &str) -> Result<Box<dyn Writer>> {
    let description: Description = serde_json::from_str(description)?;
    Ok(match (content, format) {
        (Content::Template, "csv") => Box::new(template::CsvTemplateWriter(description)),
        #[cfg(feature = "xlsx")]
        (Content::Template, "xlsx") => Box::new(xlsx::TemplateWriter(description)),
        #[cfg(feature = "xlsx")]
        (Content::Output, "xlsx") => Box::new(xlsx::TableWriter::new(description)),
        #[cfg(feature = "xlsx")]
        (Content::Rejected, "xlsx") => Box::new(xlsx::RejectedWriter::new(description)),
        _ => {
            let message = format!(
                "The format \"{format}\" needs csv-preflight's \"{format}\" feature. Turn it on in Cargo.toml."
            );
            return Err(Error::new(ErrorCode::Options, message));
        }
    })
}
