//! Splits a formatted number into sign, currency, digit groups and exponent.

use super::affixes::Affixes;
use crate::values::trim;

const GROUP_SEPARATORS: [&str; 8] = [",", ".", " ", "'", "\u{a0}", "\u{202f}", "\u{2009}", "’"];

#[derive(Debug, Clone, Copy, Default)]
pub struct NumberParts<'a> {
    pub affixes: Affixes,
    /// The digits, with their marks.
    pub body: &'a [u8],
    /// From its `E` on.
    pub exponent: &'a [u8],
}

#[derive(Debug, Clone, Copy)]
pub enum Grouping<'a> {
    None,
    /// Any of the usual separators, in groups of three (or as in India).
    Usual,
    Given {
        group: &'a str,
        any_size: bool,
    },
}

/// One interpretation of a number's body.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digits<'a> {
    /// Still with its separators.
    pub whole: &'a [u8],
    pub separator: &'a [u8],
    pub fraction: Option<&'a [u8]>,
}

impl Digits<'_> {
    /// Whether the group separator occurs more than once, as in `2,192,098`.
    pub fn has_repeated_separator(self) -> bool {
        !self.separator.is_empty()
            && self.whole.iter().filter(|byte| !byte.is_ascii_digit()).count() > self.separator.len()
    }

    /// As a whole number. pandas writes `12.0` where a column has gaps, but `12.000` may be thousands.
    pub fn as_whole(self, allows_zeros: bool) -> Option<Self> {
        let is_whole = self.fraction.is_none_or(|it| allows_zeros && matches!(it, b"0" | b"00"));
        is_whole.then_some(Self { fraction: None, ..self })
    }
}

impl<'a> NumberParts<'a> {
    /// Unless the number `is_bare`, any text may surround it.
    pub fn split(cell: &'a [u8], is_bare: bool) -> Option<Self> {
        let mut start = cell.iter().position(u8::is_ascii_digit)?;
        let mut end = cell.iter().rposition(u8::is_ascii_digit)? + 1;
        // The dot of "Fr.5" belongs to the currency.
        if let [before @ .., b'.' | b','] = &cell[..start] {
            start -= usize::from(!before.last().is_some_and(u8::is_ascii_alphabetic));
        }
        end += usize::from(&cell[end..] == b"." && cell[start..end].iter().all(u8::is_ascii_digit));
        let core = &cell[start..end];
        let (body, exponent) =
            core.split_at(core.iter().position(|byte| byte | 0x20 == b'e').unwrap_or(core.len()));
        if let [_, b'+' | b'-', power @ ..] | [_, power @ ..] = exponent
            && !power.iter().all(u8::is_ascii_digit)
        {
            return None;
        }
        let affixes = Affixes::parse(&cell[..start], &cell[end..], is_bare)?;
        Some(Self { affixes, body, exponent })
    }

    /// The interpretation with `mark` as the decimal separator, if it is valid.
    pub fn parse_digits(&self, mark: &str, grouping: Grouping) -> Option<Digits<'a>> {
        let body = self.body;
        let last_digits = body.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |at| at + 1);
        let (whole, fraction) = match body[..last_digits].strip_suffix(mark.as_bytes()) {
            Some(whole) => (whole, Some(&body[last_digits..])),
            None => (body, None),
        };
        let Some(first) = whole.iter().position(|byte| !byte.is_ascii_digit()) else {
            return Some(Digits { whole, separator: b"", fraction });
        };
        let length = whole[first..].iter().position(u8::is_ascii_digit)?;
        let separator = &whole[first..first + length];
        let is_allowed = match grouping {
            Grouping::None => false,
            Grouping::Usual => {
                (1..=3).contains(&first)
                    && whole[0] != b'0'
                    && GROUP_SEPARATORS.iter().any(|known| known.as_bytes() == separator)
            }
            // Spreadsheets write a no-break space where a schema's author types a plain one.
            Grouping::Given { group, any_size } => {
                first > 0
                    && (group.as_bytes() == separator
                        || !any_size && trim(group.as_bytes()).is_empty() && trim(separator).is_empty())
            }
        };
        if !is_allowed || separator == mark.as_bytes() {
            return None;
        }
        let (mut rest, mut middle, mut last) = (&whole[first..], None, None);
        while !rest.is_empty() {
            rest = rest.strip_prefix(separator)?;
            let size = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            if size == 0 || matches!(grouping, Grouping::Usual) && middle.is_some() && middle != last {
                return None;
            }
            (rest, middle, last) = (&rest[size..], last, Some(size));
        }
        let fits = match grouping {
            Grouping::Given { any_size, .. } => any_size || matches!(last, Some(3 | 4)),
            _ => {
                last == Some(3)
                    && (matches!(middle, None | Some(3))
                        || middle == Some(2) && first < 3 && separator == b",")
            }
        };
        fits.then_some(Digits { whole, separator, fraction })
    }

    /// Writes `digits` in the canonical format, and returns the length.
    pub fn write(&self, digits: Digits, out: &mut [u8]) -> usize {
        let mut length = 0;
        let mut put = |byte: &u8| {
            out[length] = *byte;
            length += 1;
        };
        if self.affixes.is_negative {
            put(&b'-');
        }
        if digits.whole.is_empty() {
            put(&b'0');
        }
        digits.whole.iter().filter(|byte| byte.is_ascii_digit()).for_each(&mut put);
        if let Some(fraction) = digits.fraction.filter(|fraction| !fraction.is_empty()) {
            put(&b'.');
            fraction.iter().for_each(&mut put);
        }
        self.exponent.iter().for_each(put);
        length
    }

    /// Writes out a round number such as `1e+05`, and returns its length. R formats one so where that is shorter;
    /// a format that saves nothing, or has a spreadsheet's `E`, may have been rounded.
    pub fn write_round(&self, out: &mut [u8]) -> Option<usize> {
        let (&[b'e', b'+', tens @ (b'0' | b'1'), ones], [first, rest @ ..]) = (self.exponent, self.body)
        else {
            return None;
        };
        let size = usize::from((tens - b'0') * 10 + (ones - b'0')) + 1;
        let rest = if let [b'.' | b',', rest @ ..] | rest @ [] = rest { rest } else { return None };
        let is_exact =
            self.body.len() + self.exponent.len() < size && (rest.len() < 3 || !self.has_lost_digits());
        if !is_exact || !(b'1'..=b'9').contains(first) || !rest.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let whole: Vec<_> = [*first].iter().chain(rest).copied().chain([b'0'; 20]).take(size).collect();
        let digits = Digits { whole: &whole, separator: b"", fraction: None };
        Some(Self { exponent: b"", ..*self }.write(digits, out))
    }

    /// Whether this is the rounded scientific notation in which spreadsheets save an integer of 12 or more digits.
    pub fn has_lost_digits(&self) -> bool {
        matches!(self.body, [_] | [_, b'.' | b',', ..])
            && matches!(self.exponent, [_, b'+', tens, ones] if [*tens, *ones] >= *b"11")
    }
}
