//! Exact readings of canonical numbers.

use crate::frame::Slot;

/// The count of significant digits that any double preserves.
pub const DOUBLE_DIGITS: i64 = 15;

/// A number of up to 16 characters, as the engine has parsed it: its digits as an integer, a sign bit, and four bits
/// for the count of its decimals.
#[derive(Clone, Copy)]
pub struct ShortNumber(pub u64);

/// Indexed by the low five bits of a `ShortNumber`.
static DIVISORS: [f64; 32] = {
    let (mut divisors, mut index) = ([0.0; 32], 0);
    while index < 32 {
        divisors[index] = 10_u64.pow(index as u32 % 16) as f64 * if index < 16 { 1.0 } else { -1.0 };
        index += 1;
    }
    divisors
};

impl ShortNumber {
    /// `None` if the value is missing.
    #[inline(always)]
    pub fn from_slot(slot: Slot) -> Option<Self> {
        Some(Self(u64::from_le_bytes(slot))).filter(|number| number.0 != u64::MAX)
    }

    #[inline(always)]
    pub fn get_digits(self) -> i64 {
        self.0 as i64 >> 5
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 & 16 != 0
    }

    #[inline(always)]
    pub fn get_scale(self) -> usize {
        self.0 as usize % 16
    }

    /// Whether it has at most `DOUBLE_DIGITS` digits.
    #[inline(always)]
    pub fn has_double_precision(self) -> bool {
        self.get_digits() < 10_i64.pow(DOUBLE_DIGITS as u32)
    }

    /// The nearest double. With decimals both operands are exact, so there is one rounding either way.
    #[inline(always)]
    pub fn to_double(self) -> f64 {
        self.get_digits() as f64 / DIVISORS[self.0 as usize % 32]
    }
}

impl std::fmt::Display for ShortNumber {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let scale = self.get_scale();
        let digits = format!("{:01$}", self.get_digits(), scale + 1);
        let (whole, fraction) = digits.split_at(digits.len() - scale);
        let (sign, mark) = (if self.is_negative() { "-" } else { "" }, if scale > 0 { "." } else { "" });
        write!(formatter, "{sign}{whole}{mark}{fraction}")
    }
}

/// A finite number of any length: `coefficient` × 10^`exponent`, where `coefficient` does not end in zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Decimal {
    /// Wraps around if `digit_count` exceeds 38.
    pub coefficient: i128,
    pub digit_count: i64,
    pub exponent: i64,
}

impl Decimal {
    /// `None` for `NaN`, an infinity, and anything else that is not a canonical number.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let unsigned = text.strip_prefix(b"-").unwrap_or(text);
        let mut parts = unsigned.splitn(2, |byte| matches!(byte, b'e' | b'E'));
        let mut body = parts.next()?.splitn(2, |&byte| byte == b'.');
        let (whole, fraction) =
            (body.next().filter(|whole| !whole.is_empty())?, body.next().unwrap_or_default());
        let exponent = parts.next().map_or(Some(0.0), parse_double)?.clamp(-1e15, 1e15) as i64;
        let (mut decimal, mut pending_zeros) = (Self::default(), 0);
        for &digit in whole.iter().chain(fraction) {
            match digit {
                b'0' => pending_zeros += i64::from(decimal.digit_count > 0),
                b'1'..=b'9' => {
                    let shifted = (0..=pending_zeros).fold(decimal.coefficient, |it, _| it.wrapping_mul(10));
                    decimal.coefficient = shifted.wrapping_add(i128::from(digit - b'0'));
                    decimal.digit_count += std::mem::take(&mut pending_zeros) + 1;
                }
                _ => return None,
            }
        }
        if unsigned.len() < text.len() {
            decimal.coefficient = decimal.coefficient.wrapping_neg();
        }
        if decimal.digit_count > 0 {
            decimal.exponent = exponent + pending_zeros - fraction.len() as i64;
        }
        Some(decimal)
    }

    /// The count of digits before the decimal mark. It is negative for zeros after the mark.
    pub fn get_magnitude(self) -> i64 {
        self.digit_count + self.exponent
    }

    /// Whether it has at most `DOUBLE_DIGITS` significant digits, and lies in the range of normal doubles.
    pub fn has_double_precision(self) -> bool {
        self.digit_count <= DOUBLE_DIGITS && (-306..=308).contains(&self.get_magnitude())
    }
}

pub fn parse_double(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}
