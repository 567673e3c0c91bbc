//! Conversion and exact comparison of canonical numbers.

use super::ShortNumber;
use crate::core::batch::{Span, Text};
use std::borrow::Cow;
use std::cmp::Ordering;

/// The nearest double.
#[inline(always)]
pub fn to_double(text: &Text, value: Span) -> f64 {
    ShortNumber::parse(text, value).map_or_else(|| long_to_double(text.get(value)), ShortNumber::to_double)
}

#[inline(never)]
fn long_to_double(value: &[u8]) -> f64 {
    str::from_utf8(value).ok().and_then(|value| value.parse().ok()).unwrap_or(f64::NAN)
}

/// A finite number as sign × 0.digits × 10^power, with no zero at either end of the digits.
#[derive(PartialEq, Eq)]
struct ExactDecimal {
    sign: i8,
    power: i64,
    digits: Vec<u8>,
}

impl ExactDecimal {
    fn parse(value: &[u8]) -> Option<Self> {
        let (sign, value) = value.strip_prefix(b"-").map_or((1, value), |rest| (-1, rest));
        value.first().filter(|first| first.is_ascii_digit())?;
        let mut parts = value.splitn(2, |byte| byte | 0x20 == b'e');
        let body = parts.next()?;
        let shift = parts.next().map_or(0, |power| long_to_double(power).clamp(-1e15, 1e15) as i64);
        let mut digits: Vec<u8> = body.iter().copied().filter(u8::is_ascii_digit).collect();
        let Some(first) = digits.iter().position(|&digit| digit != b'0') else {
            return Some(Self { sign: 0, power: 0, digits: Vec::new() });
        };
        digits.truncate(digits.iter().rposition(|&digit| digit != b'0')? + 1);
        digits.drain(..first);
        let whole = body.iter().position(|&byte| byte == b'.').unwrap_or(body.len());
        Some(Self { sign, power: whole as i64 - first as i64 + shift, digits })
    }
}

/// The exact order of two numbers. `NaN` has none.
pub fn compare(one: &[u8], other: &[u8]) -> Option<Ordering> {
    let (Some(a), Some(b)) = (ExactDecimal::parse(one), ExactDecimal::parse(other)) else {
        return long_to_double(one).partial_cmp(&long_to_double(other));
    };
    let size = (a.power, &a.digits).cmp(&(b.power, &b.digits));
    Some(a.sign.cmp(&b.sign).then(if a.sign < 0 { size.reverse() } else { size }))
}

/// Bytes that are equal exactly when the numbers are: `01`, `1.0` and `1e0` all give `1`.
pub fn get_key(value: &[u8]) -> Cow<'_, [u8]> {
    /// Past this, zeros are not written out.
    const PLAIN_DIGITS: i64 = 40;
    if matches!(value, [b'1'..=b'9', ..])
        && value.len() <= PLAIN_DIGITS as usize
        && value.iter().all(u8::is_ascii_digit)
    {
        return Cow::Borrowed(value);
    }
    let Some(ExactDecimal { sign, power, mut digits }) = ExactDecimal::parse(value) else {
        return Cow::Borrowed(value);
    };
    if sign > 0 && (digits.len() as i64..=PLAIN_DIGITS).contains(&power) {
        digits.resize(power as usize, b'0');
    } else {
        digits.extend([b'e', sign as u8].into_iter().chain(power.to_le_bytes()));
    }
    Cow::Owned(digits)
}

/// Whether JavaScript's `number` tells this integer from its neighbours.
#[inline]
pub fn is_safe_integer(value: &[u8]) -> bool {
    value.len() < 16 || long_to_double(value).abs() < (1u64 << 53) as f64
}

/// Whether the nearest double prints as the same value.
pub fn round_trips_through_double(value: &[u8]) -> bool {
    let printed = serde_json::Number::from_f64(long_to_double(value)).map(|number| number.to_string());
    printed.is_some_and(|printed| ExactDecimal::parse(printed.as_bytes()) == ExactDecimal::parse(value))
}

/// Whether conversion to a double neither overflows nor underflows to zero.
pub(super) fn is_in_double_range(text: &Text, value: Span) -> bool {
    let double = to_double(text, value);
    double.is_finite() && (double != 0.0 || compare(text.get(value), b"0") == Some(Ordering::Equal))
}
