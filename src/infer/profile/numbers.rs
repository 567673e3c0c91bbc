//! Statistics of the numbers in a column.

use super::ambiguous_forms::{AmbiguousForms, is_ip_address};
use crate::core::batch::{Span, Text, is_dense};
use crate::core::simd::iterate_set_bits;
use crate::values::number::{self, DecimalSeparator, FormatStats, Grouping, NumberParts, scan_short_plain};

const MIN_IDENTIFIER_LENGTH: usize = "600 123 456".len();

/// Statistics under the assumption of one decimal separator.
#[derive(Debug, Clone, Default)]
pub struct CandidateStats {
    pub has_fraction: bool,
    /// Some value does not round-trip through a double.
    pub is_too_precise: bool,
    pub has_large_integer: bool,
    pub separators: Vec<Vec<u8>>,
    pub ambiguous_forms: AmbiguousForms,
}

#[derive(Debug, Clone, Default)]
pub struct NumberStats {
    /// In the order of `DecimalSeparator::BOTH`.
    candidates: [CandidateStats; 2],
    pub has_negative: bool,
    /// `+66` is a dialling code, unless the column shows that it holds signed amounts.
    pub has_plus_integer: bool,
    /// `12E3` is a code, unless the column shows that it holds fractions.
    pub has_unsigned_exponent: bool,
    /// Cells like `1.23457E+15`, which count as no fraction.
    pub truncated_count: u64,
    /// Cells like `600 123 456`, of the same length as the first of them, and IP addresses.
    pub identifier_count: u64,
    identifier_length: Option<usize>,
    pub non_finite_count: u64,
    /// An edit has a fraction, which an `integer` field would reject.
    pub has_fractional_edit: bool,
}

/// The classification of a numeric cell.
pub enum NumberClass {
    Number,
    Truncated,
    /// Text that parsing as a number would change: `00123`, `1.`.
    Code,
}

impl NumberStats {
    pub fn get_candidate(&self, mark: DecimalSeparator) -> &CandidateStats {
        &self.candidates[usize::from(mark == DecimalSeparator::Comma)]
    }

    /// A typed cell has its fraction whichever separator the text cells use.
    pub fn share_fraction(&mut self) {
        self.candidates[1].has_fraction |= self.candidates[0].has_fraction;
    }

    /// Consumes the plain numbers among up to `MASK_WIDTH` cells that add nothing to `stats`. Returns the mask of the
    /// `get_presence_mask` cells that remain.
    #[inline(never)]
    pub fn observe_plain(&mut self, text: &Text, cells: &[Span], present: u64, stats: &FormatStats) -> u64 {
        let short = if is_dense(present) && (stats.has_whole_number || stats.is_conclusive()) {
            scan_short_plain(text, cells, stats.get_confirmed_mark())
        } else {
            Default::default()
        };
        let mut consumed = short.found & !short.padded;
        let has_fraction = &mut self.candidates[stats.get_leading_index()].has_fraction;
        self.has_negative |= consumed & short.negative != 0;
        *has_fraction |= consumed & short.with_mark != 0;
        for position in iterate_set_bits(present & !consumed) {
            let cell = cells[position];
            let Some(at) = stats.find_redundant_mark(text, cell) else { continue };
            let bytes = text.load::<2>(cell.start as usize);
            let sign = usize::from(bytes[0] == b'-');
            if bytes[sign] != b'0' || at == sign + 1 {
                self.has_negative |= sign == 1;
                *has_fraction |= at < cell.len();
                consumed |= 1 << position;
            }
        }
        present & !consumed
    }

    pub fn observe(
        &mut self,
        cell: &[u8],
        line: u64,
        stats: &mut FormatStats,
        is_strict: bool,
    ) -> Option<NumberClass> {
        let Some(parts) = NumberParts::split(cell, true) else {
            number::parse_non_finite(cell).filter(|name| *name != "NaN")?;
            self.non_finite_count += 1;
            self.candidates.iter_mut().for_each(|candidate| candidate.has_fraction = true);
            return Some(NumberClass::Number);
        };
        let grouping = if is_strict { Grouping::None } else { Grouping::Usual };
        let candidates = DecimalSeparator::BOTH.map(|mark| {
            parts
                .parse_digits(mark.as_str(), grouping)
                .filter(|_| !is_strict || mark == DecimalSeparator::Dot)
        });
        let any = candidates[0]
            .or(candidates[1])
            .filter(|_| parts.affixes.currency.is_none() && !(is_strict && parts.affixes.is_extended))?;
        let is_unsigned_exponent =
            any.fraction.is_none() && parts.exponent.get(1).is_some_and(u8::is_ascii_digit);
        if matches!(any.whole, [b'0', _, ..]) || any.fraction == Some(b"") {
            return Some(NumberClass::Code);
        }
        match is_strict {
            true => stats.confirm_dot(),
            false => stats.observe(&parts, cell, line, false),
        }
        let is_whole =
            candidates.iter().flatten().all(|digits| digits.fraction.is_none()) && parts.exponent.is_empty();
        self.has_unsigned_exponent |= is_unsigned_exponent;
        self.has_negative |= parts.affixes.is_negative;
        self.has_plus_integer |= parts.affixes.has_plus && is_whole;
        if is_whole && cell.len() >= MIN_IDENTIFIER_LENGTH && matches!(any.separator, b" " | b".") {
            let has_same_length = *self.identifier_length.get_or_insert(cell.len()) == cell.len();
            self.identifier_count += u64::from(has_same_length || is_ip_address(any));
        }
        let is_truncated = parts.has_lost_digits();
        for ((candidate, digits), mark) in
            self.candidates.iter_mut().zip(candidates).zip(DecimalSeparator::BOTH)
        {
            let Some(digits) = digits else { continue };
            let has_decimal_comma =
                mark == DecimalSeparator::Comma && (digits.fraction.is_some() || cell.ends_with(b",-"));
            candidate.ambiguous_forms.observe(&parts, digits, has_decimal_comma, cell, line);
            let is_integer = digits.fraction.is_none() && parts.exponent.is_empty();
            candidate.has_fraction |= !is_integer && !is_truncated && !is_unsigned_exponent;
            if !digits.separator.is_empty()
                && candidate.separators.iter().all(|known| known != digits.separator)
            {
                candidate.separators.push(digits.separator.to_vec());
            }
            if (cell.len() > 15 || parts.exponent.len() > 3)
                && !(candidate.is_too_precise && (candidate.has_large_integer || !is_integer))
            {
                let mut value = vec![0; cell.len() + 2];
                let length = parts.write(digits, &mut value);
                candidate.has_large_integer |= is_integer && !number::is_safe_integer(&value[..length]);
                candidate.is_too_precise |= !number::round_trips_through_double(&value[..length]);
            }
        }
        self.truncated_count += u64::from(is_truncated);
        Some(if is_truncated { NumberClass::Truncated } else { NumberClass::Number })
    }
}
