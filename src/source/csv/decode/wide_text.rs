//! Rejects UTF-32, and UTF-16 without a byte order mark, which would be decoded with embedded NULs.

use crate::core::error::{Error, ErrorCode, Result};

pub fn reject_utf32(head: &[u8]) -> Result<()> {
    let units = head.as_chunks().0;
    let is_text = |read: fn([u8; 4]) -> u32| {
        units.iter().all(|&unit| (u32::from(b'\t')..=u32::from(char::MAX)).contains(&read(unit)))
    };
    if units.len() > 1 && (is_text(u32::from_le_bytes) || is_text(u32::from_be_bytes)) {
        let message = "The file is UTF-32 text, which cannot be read. Save it as CSV UTF-8.";
        return Err(Error::new(ErrorCode::Encoding, message));
    }
    Ok(())
}

/// In any script, the delimiters and line ends of UTF-16 have their NUL at the same offset in the code unit.
pub fn reject_utf16_without_bom(head: &[u8]) -> Result<()> {
    let units = head.as_chunks::<2>().0;
    let count_nuls =
        |offset: usize| units.iter().filter(|unit| unit[offset] == 0 && unit[1 - offset] != 0).count();
    let is_high_byte = |offset: usize| {
        // A NUL that ends each line of an 8-bit file may have a constant offset too, but its delimiters have no NUL.
        let is_separator = |unit: &&[u8; 2]| b",;\t\r\n".contains(&unit[1 - offset]);
        let separators = units.iter().filter(is_separator);
        count_nuls(offset) > (4 * count_nuls(1 - offset)).max(units.len() / 50).max(1)
            && 4 * separators.clone().filter(|unit| unit[offset] == 0).count() >= 3 * separators.count()
    };
    let Some((_, name)) = [(1, "utf-16le"), (0, "utf-16be")].into_iter().find(|entry| is_high_byte(entry.0))
    else {
        return Ok(());
    };
    let message = format!(
        "The file looks like UTF-16 text without a byte order mark. Save it as CSV UTF-8, or set encoding to \"{name}\"."
    );
    Err(Error::new(ErrorCode::Encoding, message))
}
