//! The option `limits`, which the engine and its caller both enforce.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Sizes above which a call fails with the code `limit`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Limits {
    /// Bytes in one record. 16 MiB by default.
    pub record_bytes: usize,
    /// Columns in a file. 100,000 by default.
    pub columns: usize,
    /// Members of an archive. 10,000 by default.
    pub archive_members: u64,
    /// How many times its size an archive or a workbook may expand to, once past `expansionFreeBytes`. 500 by default.
    pub expansion: u64,
    /// Bytes that an archive or a workbook may always expand to. 256 MiB by default.
    pub expansion_free_bytes: u64,
    /// Bytes in the shared strings of a workbook, once expanded. 256 MiB by default.
    pub shared_string_bytes: u64,
    /// Levels in a JSON cell or a schema. 64 by default.
    pub depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            record_bytes: 16 << 20,
            columns: 100_000,
            archive_members: 10_000,
            expansion: 500,
            expansion_free_bytes: 256 << 20,
            shared_string_bytes: 256 << 20,
            depth: 64,
        }
    }
}
