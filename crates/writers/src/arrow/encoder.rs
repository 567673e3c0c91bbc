//! Serializes record batches as an Arrow IPC stream or as Parquet.

use crate::Result;
use arrow_array::RecordBatch;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::SchemaRef;

#[derive(Clone, Copy)]
pub enum FileFormat {
    Arrow,
    #[cfg(feature = "parquet")]
    Parquet,
}

pub enum Encoder {
    Arrow(Box<StreamWriter<Vec<u8>>>),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::arrow::ArrowWriter<Vec<u8>>>),
}

impl Encoder {
    pub fn new(format: FileFormat, schema: &SchemaRef) -> Result<Self> {
        Ok(match format {
            FileFormat::Arrow => Self::Arrow(StreamWriter::try_new(Vec::new(), schema)?.into()),
            #[cfg(feature = "parquet")]
            FileFormat::Parquet => Self::Parquet(super::parquet::create_writer(schema)?.into()),
        })
    }

    pub fn write_batch(&mut self, batch: &RecordBatch) -> Result<()> {
        match self {
            Self::Arrow(writer) => writer.write(batch)?,
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.write(batch)?,
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        match self {
            Self::Arrow(writer) => writer.finish()?,
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => _ = writer.finish()?,
        }
        Ok(())
    }

    /// Moves the bytes that are complete to `output`. Both writers count their own offsets.
    pub fn drain(&mut self, output: &mut Vec<u8>) {
        let bytes = match self {
            Self::Arrow(writer) => writer.get_mut(),
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.inner_mut(),
        };
        if output.is_empty() {
            std::mem::swap(output, bytes);
        } else {
            output.append(bytes);
        }
    }
}
