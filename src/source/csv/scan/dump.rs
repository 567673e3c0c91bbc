//! The text format of PostgreSQL's `COPY` and MySQL's `INTO OUTFILE`, which has backslashes in place of quotes.

/// The marker of a null cell.
pub const NULL: &[u8] = b"\\N";
/// MySQL's null marker if the quote is also the escape character.
pub const QUOTE_NULL: &[u8] = b"\"N";

/// The value of `cell`. `None` if it is not database output: it is a Windows path or has an unknown escape.
pub fn unescape_cell(cell: &[u8], delimiter: &str) -> Option<Vec<u8>> {
    let (mut unescaped, mut rest, mut has_codes) = (Vec::with_capacity(cell.len()), cell, false);
    while let Some(at) = memchr::memchr(b'\\', rest) {
        let next = *rest.get(at + 1)?;
        let is_literal = b"\\\n\r".contains(&next) || delimiter.as_bytes().first() == Some(&next);
        // These three codes are far rarer than words such as `back\forward`.
        if b"bfv".contains(&next) && rest.get(at + 2).is_some_and(u8::is_ascii_lowercase) {
            return None;
        }
        unescaped.extend_from_slice(&rest[..at]);
        unescaped.push(if is_literal { next } else { decode_control_character(next)? });
        has_codes |= !is_literal;
        rest = &rest[at + 2..];
    }
    unescaped.extend_from_slice(rest);
    (!(has_codes && starts_like_path(cell))).then_some(unescaped)
}

/// Only the codes that either database writes. Both accept a few more on input.
fn decode_control_character(code: u8) -> Option<u8> {
    Some(match code {
        b'0' => 0,
        b'b' => 0x08,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'r' => b'\r',
        _ => return None,
    })
}

/// Whether `cell` starts like `C:\temp`, `..\temp` or `\\nas\temp`. A dump would double these backslashes.
fn starts_like_path(cell: &[u8]) -> bool {
    match *cell {
        [drive, b':', b'\\', next, ..] => drive.is_ascii_alphabetic() && next != b'\\',
        [b'.', b'\\', next, ..] | [b'.', b'.', b'\\', next, ..] | [b'\\', b'\\', next, ..] => next != b'\\',
        _ => false,
    }
}

/// Whether each backslash in `text` is one that MySQL writes if it encloses cells in quotes.
pub fn has_only_quoted_escapes(text: &[u8]) -> bool {
    let mut bytes = text.iter();
    let mut escaped = std::iter::from_fn(|| bytes.find(|&&byte| byte == b'\\').map(|_| bytes.next()));
    escaped.all(|byte| byte.is_some_and(|byte| b"\\\"\n\r,0N".contains(byte)))
}
