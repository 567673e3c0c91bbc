//! Exact decimal sums of canonical numbers.

use super::{ShortNumber, to_double};
use crate::core::batch::{Span, Text};

/// The most digits on either side of the decimal point. Without a limit, `1e999999999 + 1` would take a gigabyte.
const MAX_DIGITS: i32 = 1000;

#[derive(Default)]
pub struct Adder {
    /// Each number, and whether it is subtracted.
    pub terms: Vec<(Span, bool)>,
    /// Scratch: by power of ten, ascending, the sum of the terms' digits.
    digit_sums: Vec<i32>,
}

impl Adder {
    /// Appends the sum of `terms` divided by 10^`shift`, with the decimals of the most precise term. `None` if a term
    /// exceeds `MAX_DIGITS`.
    #[inline]
    pub fn write_sum(&mut self, text: &mut Text, shift: usize) -> Option<Span> {
        let Some((sum, scale)) = self.add_short_terms(text) else { return self.write_long_sum(text, shift) };
        let mut rest = sum.unsigned_abs();
        let digit_count = rest.checked_ilog10().unwrap_or(0) as usize + 1;
        Some(write_digits(text, sum < 0, digit_count, scale + shift, || {
            let digit = rest % 10;
            rest /= 10;
            digit as u8
        }))
    }

    /// The sum as an integer and its number of decimals, if it fits in 64 bits.
    #[inline]
    fn add_short_terms(&self, text: &Text) -> Option<(i64, usize)> {
        let rescale = |value: i64, from: usize, to: usize| {
            (from..to).try_fold(value, |value, _| (value.unsigned_abs() < 1 << 59).then(|| value * 10))
        };
        let (mut sum, mut scale) = (0, 0);
        for &(term, is_subtracted) in &self.terms {
            let (value, term_scale) = ShortNumber::parse(text, term)?.to_scaled_integer();
            let value = rescale(if is_subtracted { -value } else { value }, term_scale, scale)?;
            sum = rescale(sum, scale, term_scale)?.checked_add(value)?;
            scale = scale.max(term_scale);
        }
        Some((sum, scale))
    }

    #[inline(never)]
    fn write_long_sum(&mut self, text: &mut Text, shift: usize) -> Option<Span> {
        let (mut lowest, mut highest, mut non_finite_sum) = (0, 0, 0.0);
        for &(term, is_subtracted) in &self.terms {
            if !text.get(term).last()?.is_ascii_digit() {
                non_finite_sum += to_double(text, term) * if is_subtracted { -1.0 } else { 1.0 };
                continue;
            }
            for (power, _) in iterate_digits(text.get(term))? {
                (lowest, highest) = (lowest.min(power), highest.max(power));
            }
        }
        if non_finite_sum != 0.0 {
            let infinity: &[u8] = if non_finite_sum > 0.0 { b"INF" } else { b"-INF" };
            return Some(text.push(if non_finite_sum.is_nan() { b"NaN" } else { infinity }));
        }
        if highest >= MAX_DIGITS || lowest < -MAX_DIGITS {
            return None;
        }
        // A negative sum leaves a negative carry. It is then computed again with all signs inverted.
        for is_negative in [false, true] {
            self.digit_sums.clear();
            self.digit_sums.resize((highest - lowest) as usize + 10, 0);
            for &(term, is_subtracted) in &self.terms {
                let has_minus = text.get(term)[0] == b'-';
                let sign = if is_negative ^ is_subtracted ^ has_minus { -1 } else { 1 };
                for (power, digit) in iterate_digits(text.get(term))? {
                    self.digit_sums[(power - lowest) as usize] += sign * digit;
                }
            }
            let mut carry = 0;
            for digit in &mut self.digit_sums {
                (*digit, carry) = ((*digit + carry).rem_euclid(10), (*digit + carry).div_euclid(10));
            }
            if carry == 0 {
                let digit_count = self.digit_sums.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1;
                let (mut digits, scale) = (self.digit_sums.iter(), -lowest as usize + shift);
                let next_digit = || digits.next().map_or(0, |&digit| digit as u8);
                return Some(write_digits(text, is_negative, digit_count, scale, next_digit));
            }
        }
        None
    }
}

/// Each digit of a finite `number` with its power of ten. `None` if the exponent exceeds 16 bits.
fn iterate_digits(number: &[u8]) -> Option<impl Iterator<Item = (i32, i32)>> {
    let mut parts = number.strip_prefix(b"-").unwrap_or(number).split(|byte| byte | 0x20 == b'e');
    let body = parts.next()?;
    let exponent: i16 = parts.next().map_or(Some(0), |digits| str::from_utf8(digits).ok()?.parse().ok())?;
    let first_power = body.iter().take_while(|&&byte| byte != b'.').count() as i32 - 1 + i32::from(exponent);
    let digits = body.iter().filter(|byte| byte.is_ascii_digit());
    Some(digits.zip(0..).map(move |(digit, index)| (first_power - index, i32::from(digit - b'0'))))
}

/// `next_digit` yields the least significant digit first, and zeros after `digit_count`.
#[inline]
fn write_digits(
    text: &mut Text,
    is_negative: bool,
    digit_count: usize,
    scale: usize,
    mut next_digit: impl FnMut() -> u8,
) -> Span {
    let sign_size = usize::from(is_negative);
    let size = sign_size + digit_count.max(scale + 1) + usize::from(scale > 0);
    let out = &mut text.spare(size)[..size];
    out[0] = b'-';
    for (index, byte) in out[sign_size..].iter_mut().rev().enumerate() {
        *byte = if index == scale && scale > 0 { b'.' } else { b'0' + next_digit() };
    }
    text.advance(size)
}

/// A result of `Adder::write_sum` without trailing zeros in its fraction.
pub fn trim_trailing_zeros(text: &Text, number: Span) -> Span {
    let bytes = text.get(number);
    let Some(point) = bytes.iter().position(|&byte| byte == b'.') else { return number };
    let last = bytes.iter().rposition(|&byte| byte != b'0').unwrap_or(point);
    Span { end: number.start + (last + usize::from(last > point)) as u32, ..number }
}
