//! Reads the little-endian fields of an xls or xlsb record, with bounds checks.

use crate::error::{Error, Result};

pub fn get_bytes(record: &[u8], offset: usize, length: usize) -> Result<&[u8]> {
    record
        .get(offset..)
        .and_then(|rest| rest.get(..length))
        .ok_or_else(|| Error::corrupt("a record is too short"))
}

/// An unsigned integer of `size` bytes, at most 4.
pub fn get_integer(record: &[u8], offset: usize, size: usize) -> Result<u32> {
    Ok(get_bytes(record, offset, size)?.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte)))
}
