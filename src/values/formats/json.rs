//! Cells that hold JSON. They stay text, so that no digit is rounded, and nothing here recurses.

use crate::core::batch::{Span, Text};
use crate::core::report::Code;
use crate::core::report::codes::formats::JSON_TOO_DEEP;
use serde::de::IgnoredAny;

/// The cell without spaces between its tokens, if it is JSON that starts with `opening`.
pub fn read(
    text: &mut Text,
    cell: Span,
    opening: u8,
    depth_limit: usize,
) -> Result<Option<Span>, &'static Code> {
    let raw = text.get(cell);
    if raw.trim_ascii_start().first() != Some(&opening) || serde_json::from_slice::<IgnoredAny>(raw).is_err()
    {
        return Ok(None);
    }
    // Each level takes two brackets.
    if raw.len() / 2 <= depth_limit && !text.has(cell, |lane| lane.between(0, b' ')) {
        return Ok(Some(cell));
    }
    let mut len = 0;
    for (depth, token) in tokenize(raw) {
        if depth > depth_limit {
            return Err(&JSON_TOO_DEEP);
        }
        len += token.len();
    }
    if len == raw.len() {
        return Ok(Some(cell));
    }
    let mut minified = Vec::with_capacity(len);
    tokenize(raw).for_each(|(_, token)| minified.extend_from_slice(token));
    Ok(Some(text.push(&minified)))
}

/// The tokens of valid JSON, each with the number of brackets that are open after it.
fn tokenize(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0usize;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let len = match rest.first()? {
            b'[' | b'{' => {
                depth += 1;
                1
            }
            b']' | b'}' => {
                depth = depth.saturating_sub(1);
                1
            }
            b',' | b':' => 1,
            b'"' => {
                let mut end = 1;
                while *rest.get(end)? != b'"' {
                    end += if rest[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => rest
                .iter()
                .position(|byte| matches!(byte, b',' | b']' | b'}' | ..=b' '))
                .unwrap_or(rest.len()),
        };
        Some((depth, rest.split_off(..len.max(1))?))
    })
}

/// The number of items of an array, or of members of an object.
pub fn get_length(canonical: &[u8]) -> usize {
    let commas = tokenize(canonical).filter(|&(depth, token)| depth == 1 && token == b",").count();
    if canonical.len() > 2 { commas + 1 } else { 0 }
}

/// The value with its members sorted, and each number and string in canonical form.
pub fn get_key(canonical: &[u8]) -> Vec<u8> {
    let mut key = Vec::with_capacity(canonical.len());
    // For each open bracket, where in `get_key` its items start.
    let mut open: Vec<Vec<usize>> = Vec::new();
    for (_, token) in tokenize(canonical) {
        match token[0] {
            b'[' | b'{' => {
                key.push(token[0]);
                open.push(vec![key.len()]);
            }
            b',' | b']' | b'}' => {
                key.push(b',');
                open.last_mut().into_iter().for_each(|starts| starts.push(key.len()));
                if token != b"," {
                    let starts = open.pop().unwrap_or_default();
                    if token == b"}" && starts.len() > 2 {
                        let mut members: Vec<_> =
                            starts.windows(2).map(|pair| &key[pair[0]..pair[1]]).collect();
                        members.sort_unstable();
                        let sorted = members.concat();
                        key[starts[0]..].copy_from_slice(&sorted);
                    }
                    key.push(token[0]);
                }
            }
            b'"' if token.contains(&b'\\') => {
                let normalized =
                    serde_json::from_slice::<String>(token).and_then(|text| serde_json::to_vec(&text));
                key.extend_from_slice(normalized.as_deref().unwrap_or(token));
            }
            b'-' | b'0'..=b'9' => {
                key.extend_from_slice(get_number_key(token).as_ref().map_or(token, |key| key.as_bytes()))
            }
            _ => key.extend_from_slice(token),
        }
    }
    key
}

/// The significant digits and the exponent, so that `1.50` and `15e-1` are the same.
fn get_number_key(token: &[u8]) -> Option<String> {
    let number = str::from_utf8(token).ok()?;
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    let shift = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    let sign = if whole.starts_with('-') { "-" } else { "" };
    Some(match significant.trim_start_matches(['-', '0']) {
        "" => "0".into(),
        significant => format!("{sign}{significant}e{}", exponent.parse::<i64>().ok()?.checked_add(shift)?),
    })
}

/// The maximum nesting depth of the brackets in `json`.
pub fn get_depth(json: &[u8]) -> usize {
    tokenize(json).map(|(depth, _)| depth).max().unwrap_or(0)
}

/// The JSON text of each item of a canonical array.
pub fn split_array(canonical: &[u8]) -> impl Iterator<Item = &[u8]> {
    let (mut start, mut end) = (1, 0);
    tokenize(canonical).filter_map(move |(depth, token)| {
        end += token.len();
        let is_delimiter = depth == 0 || depth == 1 && token == b",";
        is_delimiter
            .then(|| &canonical[std::mem::replace(&mut start, end)..end - 1])
            .filter(|item| !item.is_empty())
    })
}
