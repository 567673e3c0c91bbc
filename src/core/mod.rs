//! What every layer shares: record batches, errors, the report, and the interfaces to the caller and the host.

pub mod batch;
pub mod deserialize;
pub mod error;
pub mod host;
pub mod json_cell;
pub mod limits;
pub mod protocol;
pub mod report;
pub mod simd;
pub mod suggest;
pub mod unicode;
