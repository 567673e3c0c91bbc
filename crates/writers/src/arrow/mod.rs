//! The formats `"arrow"` and `"parquet"`, through the arrow-rs crates.
//!
//! A column's type depends on its values, but is written before them. The writer fixes the types from a survey pass if
//! the engine makes one, and from the first `SAMPLE_BYTES` of frames. A later value that needs another type is an
//! error with the limit `"column-type"`, after which the caller may repeat the job with a survey.

mod arrays;
mod encoder;
#[cfg(feature = "parquet")]
mod parquet;
mod profile;

pub use encoder::FileFormat;

use crate::description::Description;
use crate::frame::{Frame, iterate_frames};
use crate::{Error, Result, Writer};
use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
use encoder::Encoder;
use profile::{ColumnType, Profile};
use std::sync::Arc;

const SAMPLE_BYTES: usize = 2 << 20;

pub struct ColumnarWriter {
    description: Description,
    format: FileFormat,
    is_surveying: bool,
    /// By column.
    profiles: Vec<Profile>,
    /// The frames that wait for the types to be fixed.
    sample: Vec<u8>,
    file: Option<OpenFile>,
}

struct OpenFile {
    types: Vec<ColumnType>,
    schema: SchemaRef,
    encoder: Encoder,
}

impl OpenFile {
    fn write_frame(&mut self, frame: &Frame) -> Result<()> {
        if frame.get_row_count() == 0 {
            return Ok(());
        }
        let columns = frame.columns.iter().zip(&self.types);
        let arrays = columns.map(|(column, column_type)| arrays::build_array(column, column_type));
        self.encoder.write_batch(&RecordBatch::try_new(self.schema.clone(), arrays.collect::<Result<_>>()?)?)
    }
}

impl ColumnarWriter {
    pub fn new(description: Description, format: FileFormat) -> Self {
        let is_surveying = description.has_survey;
        Self { description, format, is_surveying, profiles: Vec::new(), sample: Vec::new(), file: None }
    }

    /// Adds the values of `frame` to the profiles. Fails at the first value that its column's type cannot hold.
    fn observe_frame(&mut self, frame: &Frame) -> Result<()> {
        if self.sample.is_empty() && self.file.is_none() {
            // The output has the columns of its first frame. The survey may have found more.
            self.profiles.truncate(frame.columns.len());
            let fields = self.description.schema.index_fields();
            let added_columns = &frame.columns[self.profiles.len()..];
            self.profiles.extend(added_columns.iter().map(|it| Profile::new(fields.get(&*it.name).copied())));
        }
        frame.check_column_count(self.profiles.len())?;
        for (index, (column, profile)) in frame.columns.iter().zip(&mut self.profiles).enumerate() {
            let fixed_type = self.file.as_ref().map(|file| &file.types[index]);
            let mut previous = profile.clone();
            profile.observe_column(column);
            if profile.check_type(fixed_type).is_ok() {
                continue;
            }
            for row in 0..frame.get_row_count() {
                previous.observe_column(&column.select_row(row));
                previous.check_type(fixed_type).map_err(|error| {
                    let value = crate::error::quote_text(&column.get_value(row).to_text());
                    frame.locate_error(
                        Error { message: format!("has {value}{}", error.message), ..error },
                        row,
                        index,
                    )
                })?;
            }
        }
        Ok(())
    }

    /// Fixes the types, and writes the sample.
    fn open_file(&mut self) -> Result<OpenFile> {
        let sample = std::mem::take(&mut self.sample);
        let types = self.profiles.iter_mut().map(Profile::fix_type).collect::<Result<Vec<_>>>()?;
        let columns = iterate_frames(&sample).next().map(|frame| frame.columns).unwrap_or_default();
        let fields = columns.iter().zip(&types).map(|(column, it)| arrays::create_field(&column.name, it));
        let schema = Arc::new(Schema::new(Vec::from_iter(fields)));
        let mut file = OpenFile { encoder: Encoder::new(self.format, &schema)?, types, schema };
        iterate_frames(&sample).try_for_each(|frame| file.write_frame(&frame))?;
        Ok(file)
    }
}

impl Writer for ColumnarWriter {
    fn write(&mut self, input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        for frame in iterate_frames(input) {
            self.observe_frame(&frame)?;
            if self.is_surveying {
                self.is_surveying = frame.get_row_count() > 0;
            } else if let Some(file) = &mut self.file {
                file.write_frame(&frame)?;
            } else {
                self.sample.extend(frame.bytes);
                if self.sample.len() >= SAMPLE_BYTES {
                    self.file = Some(self.open_file()?);
                }
            }
        }
        self.file.iter_mut().for_each(|file| file.encoder.drain(output));
        Ok(())
    }

    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        let mut encoder = self.file.take().map_or_else(|| self.open_file(), Ok)?.encoder;
        encoder.finish()?;
        encoder.drain(output);
        Ok(())
    }
}

impl From<arrow_schema::ArrowError> for Error {
    fn from(error: arrow_schema::ArrowError) -> Self {
        Self::internal(error)
    }
}
