//! Features of a cell that are cheap to compare with the rest of its column.

/// A bit set of the character classes in a cell.
pub type CharClassSet = u16;

pub const DIGIT: CharClassSet = 1;
pub const LETTER: CharClassSet = 1 << 1;
pub const LOWER: CharClassSet = 1 << 2;
pub const SPACE: CharClassSet = 1 << 3;
pub const DOT: CharClassSet = 1 << 4;
pub const AT: CharClassSet = 1 << 5;
pub const SLASH: CharClassSet = 1 << 6;
pub const DASH: CharClassSet = 1 << 7;
pub const COLON: CharClassSet = 1 << 8;
pub const BREAK: CharClassSet = 1 << 9;
pub const BRACKET: CharClassSet = 1 << 10;

static CLASSES: [CharClassSet; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b'a'..=b'z' => LETTER | LOWER,
            b'A'..=b'Z' | 0x80.. => LETTER,
            b' ' | b'\t' => SPACE,
            b'\n' | b'\r' => BREAK,
            b'.' => DOT,
            b'@' => AT,
            b'/' => SLASH,
            b'-' => DASH,
            b':' => COLON,
            b'(' | b'[' | b'{' | b')' | b']' | b'}' => BRACKET,
            _ => 0,
        };
        byte += 1;
    }
    table
};

pub fn classify(cell: &[u8]) -> CharClassSet {
    cell.iter().fold(0, |classes, &byte| classes | CLASSES[usize::from(byte)])
}

pub fn count_digits(cell: &[u8]) -> usize {
    cell.iter().filter(|byte| byte.is_ascii_digit()).count()
}

pub fn starts_lowercase(text: &[u8]) -> bool {
    text.trim_ascii_start().first().is_some_and(u8::is_ascii_lowercase)
}

/// Whether `text` has at least two spaces, and so about three words.
pub fn is_phrase(text: &[u8]) -> bool {
    text.iter().filter(|&&byte| byte == b' ').nth(1).is_some()
}

/// A hash that cells share if they differ only in which digits they have.
pub fn hash_shape(cell: &[u8]) -> u32 {
    hash(cell.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }))
}

/// A hash that ignores ASCII case.
pub fn hash_ignoring_case(cell: &[u8]) -> u32 {
    hash(cell.iter().map(u8::to_ascii_lowercase))
}

/// FNV-1a, which hashes an iterator, so mapped bytes need no buffer.
pub fn hash(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// `cell` without a leading or trailing `quote`, which is no evidence of its column.
pub fn strip_stray_quote(cell: &[u8], quote: Option<u8>) -> &[u8] {
    quote.and_then(|quote| cell.strip_prefix(&[quote]).or(cell.strip_suffix(&[quote]))).unwrap_or(cell)
}

/// Whether a cell may be the last group of an amount: `250.00`.
pub fn is_last_group(cell: &[u8]) -> bool {
    matches!(cell, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'.', b'0'..=b'9', ..])
}

/// Whether the commas in `number` separate groups of digits, as in `1,250.00` or `12,34,567`.
pub fn is_grouped(number: &[u8]) -> bool {
    let mut groups = number.split(|&byte| byte == b',');
    let count_leading_digits = |group: &[u8]| group.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&count_digits(first))
        && first.last().is_some_and(u8::is_ascii_digit)
        && first.iter().find(|byte| byte.is_ascii_digit()) != Some(&b'0')
        && !first.contains(&b'.')
        && groups.next_back().is_some_and(|last| count_leading_digits(last) == 3)
        && groups.all(|group| matches!(group.len(), 2 | 3) && count_leading_digits(group) == group.len())
}
