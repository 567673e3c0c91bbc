//! UUIDs, URIs and base64.

use crate::core::batch::{Span, Text};
use crate::core::simd::Lane;

#[inline]
pub fn is_uuid(text: &Text, cell: Span) -> bool {
    let bytes = text.load::<36>(cell.start as usize);
    let hexadecimal = |from: usize| {
        let lane = Lane::new(bytes[from..].first_chunk().expect("within the 36 bytes"));
        u64::from(lane.digits() | lane.between(b'a', b'f') | lane.between(b'A', b'F')) << from
    };
    const HYPHENS: [usize; 4] = [8, 13, 18, 23];
    let expected = HYPHENS.iter().fold((1 << 36) - 1, |mask, at| mask ^ 1 << at);
    cell.len() == 36
        && hexadecimal(0) | hexadecimal(16) | hexadecimal(20) == expected
        && HYPHENS.iter().all(|&at| bytes[at] == b'-')
}

/// An absolute URI by RFC 3986. Unless strict, it may hold what browsers show in an address unescaped.
pub fn is_uri(cell: &[u8], strict: bool) -> bool {
    let Some(colon) = cell.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"+-.".contains(byte))
    else {
        return false;
    };
    let (scheme, [b':', rest @ ..]) = cell.split_at(colon) else {
        return false;
    };
    let is_allowed = |(at, &byte): (usize, &u8)| match byte {
        b'%' => rest.get(at + 1..at + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
        b'{' | b'|' | b'}' | b'^' | 0x80.. => !strict,
        ..=b' ' | b'"' | b'<' | b'>' | b'\\' | b'`' | 0x7f => false,
        _ => true,
    };
    let is_web = ["http", "https", "ftp"].iter().any(|web| scheme.eq_ignore_ascii_case(web.as_bytes()));
    let has_host = matches!(rest, [b'/', b'/', first, ..] if !b"/?#:".contains(first));
    scheme.first().is_some_and(u8::is_ascii_alphabetic)
        && !rest.is_empty()
        && (has_host || !is_web)
        && rest.iter().enumerate().all(is_allowed)
        && (rest.is_ascii() || str::from_utf8(rest).is_ok_and(|rest| !rest.contains(char::is_whitespace)))
}

/// Padded base64 in the standard alphabet, perhaps broken into lines.
pub fn is_base64(cell: &[u8]) -> bool {
    let (mut digits, mut padding) = (0usize, 0);
    for byte in cell {
        match byte {
            b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9' | b'+' | b'/' if padding == 0 => digits += 1,
            b'=' => padding += 1,
            b'\r' | b'\n' => {}
            _ => return false,
        }
    }
    padding <= 2 && (digits + padding).is_multiple_of(4)
}
