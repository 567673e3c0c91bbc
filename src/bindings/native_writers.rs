//! The writers of `crates/writers` outside WebAssembly, where they are linked in.

use super::native::{output_schema, translate_schema};
use crate::core::error::{Error, ErrorCode, Result};
use crate::core::protocol::{Destination, Request};
use crate::options::SpreadsheetFormat;
use csv_preflight_writers::{self as writers, Content, Writer, create_writer};
use serde_json::{Value, json};
use std::collections::VecDeque;

/// Passes a job's output through the writers that the job opens.
#[derive(Default)]
pub struct Writers {
    open: Vec<(Destination, Box<dyn Writer>)>,
    /// The requests for the job's caller.
    pending: VecDeque<Request>,
}

impl Writers {
    pub fn take_request(&mut self) -> Option<Request> {
        self.pending.pop_front()
    }

    pub fn handle_request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::OpenWriter { to, description } => {
                let writer = match to {
                    Destination::Output => {
                        let json: Value = serde_json::from_str(&description).unwrap_or_default();
                        let format = json["settings"]["format"].as_str().unwrap_or_default();
                        create_writer(Content::Output, format, &description)
                    }
                    Destination::Rejected => create_writer(Content::Rejected, "xlsx", &description),
                };
                self.open.push((to, writer?));
            }
            Request::Write { to, bytes: input }
                if let Some((_, writer)) = self.open.iter_mut().find(|it| it.0 == to) =>
            {
                let mut bytes = Vec::new();
                writer.write(&input, &mut bytes)?;
                self.push_write(to, bytes);
            }
            Request::Done { refusal: None, .. } => {
                for (to, mut writer) in std::mem::take(&mut self.open) {
                    let mut bytes = Vec::new();
                    writer.finish(&mut bytes)?;
                    self.push_write(to, bytes);
                }
                self.pending.push_back(request);
            }
            request => self.pending.push_back(request),
        }
        Ok(())
    }

    fn push_write(&mut self, to: Destination, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.pending.push_back(Request::Write { to, bytes });
        }
    }
}

impl From<writers::Error> for Error {
    fn from(writers::Error { code, message, details }: writers::Error) -> Self {
        let code = match code {
            writers::ErrorCode::Limit => ErrorCode::Limit,
            writers::ErrorCode::Options => ErrorCode::Options,
            writers::ErrorCode::Internal => ErrorCode::Internal,
        };
        Self { code, message, details: details.into_iter().collect() }
    }
}

/// A file with the header of `schema` and an example row. As xlsx, it has typed columns and drop-down lists.
///
/// ```
/// use csv_preflight::{SpreadsheetFormat, create_template};
///
/// let schema = serde_json::json!({ "fields": [{ "name": "sku", "example": "A-1" }, { "name": "due", "type": "date" }] });
/// assert_eq!(create_template(&schema, SpreadsheetFormat::Csv)?, "\u{feff}sku,due\r\nA-1,2026-03-31\r\n".as_bytes());
/// # Ok::<(), csv_preflight::Error>(())
/// ```
pub fn create_template(schema: &Value, format: SpreadsheetFormat) -> Result<Vec<u8>> {
    let mut schema = schema.clone();
    translate_schema(&mut schema)?;
    let description = json!({ "outputSchema": output_schema(&schema)?, "schema": schema });
    let format = match format {
        SpreadsheetFormat::Csv => "csv",
        SpreadsheetFormat::Xlsx => "xlsx",
    };
    let mut bytes = Vec::new();
    create_writer(Content::Template, format, &description.to_string())?.finish(&mut bytes)?;
    Ok(bytes)
}
