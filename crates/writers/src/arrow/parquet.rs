//! The settings of the Parquet writer.

use crate::{Error, Result};
use arrow_schema::SchemaRef;
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{Compression, Encoding, Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};

/// The encoded size of a row group, which bounds the writer's memory.
const MAX_ROW_GROUP_BYTES: usize = 16 << 20;
/// A column of strings falls back to plain encoding at this size, so one of distinct values wastes little time.
const MAX_DICTIONARY_BYTES: usize = 64 << 10;
/// The values that are encoded between checks of the page's size.
const WRITE_BATCH_SIZE: usize = 8192;

pub fn create_writer(schema: &SchemaRef) -> Result<ArrowWriter<Vec<u8>>> {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_max_row_group_bytes(Some(MAX_ROW_GROUP_BYTES))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_write_batch_size(WRITE_BATCH_SIZE)
        .set_dictionary_enabled(false)
        .set_dictionary_page_size_limit(MAX_DICTIONARY_BYTES);
    // For numbers, a dictionary takes up to twice the time and gives no smaller file.
    for column in ArrowSchemaConverter::new().convert(schema)?.columns() {
        let path = column.path().clone();
        properties = match column.physical_type() {
            Type::INT32 | Type::INT64 => properties.set_column_encoding(path, Encoding::DELTA_BINARY_PACKED),
            Type::BYTE_ARRAY => properties.set_column_dictionary_enabled(path, true),
            _ => properties,
        };
    }
    Ok(ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties.build()))?)
}

impl From<ParquetError> for Error {
    fn from(error: ParquetError) -> Self {
        Self::internal(error)
    }
}
