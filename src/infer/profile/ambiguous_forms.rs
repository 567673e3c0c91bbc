//! Locale forms that are also written for text: the band `1990-`, the lists `101,102,103` and `4,6`.
//!
//! Each form has its own counts of cells that can only be numbers and of cells that can be either.

use crate::values::evidence::{
    CONCLUSIVE_COUNT, CONCLUSIVE_GROUPED_COUNT, CellCounter, Example, is_majority, is_sufficient,
};
use crate::values::number::{Digits, FileContext, NumberParts};

/// The highest option number of a survey's multiple-choice answer.
const MAX_OPTION: u32 = 12;

/// Cells after which plain numbers take the fast path even if the decimal comma is still unproved.
const MAX_SAMPLED_CELLS: u32 = 1000;

#[derive(Debug, Clone, Default)]
struct FormStats {
    proof_count: u32,
    ambiguous: CellCounter,
}

impl FormStats {
    fn add(&mut self, is_proof: bool, cell: &[u8], line: u64) {
        match is_proof {
            true => self.proof_count = CONCLUSIVE_COUNT.min(self.proof_count + 1),
            false => self.ambiguous.add(cell, line),
        }
    }

    fn find_unproved(&self, threshold: fn(u32, u32) -> bool) -> Option<&Example> {
        self.ambiguous.first.as_ref().filter(|_| !threshold(self.proof_count, self.ambiguous.count))
    }
}

/// The forms of one column, read with one decimal mark.
#[derive(Debug, Clone, Default)]
pub struct AmbiguousForms {
    /// Trailing signs and brackets.
    signs: FormStats,
    groups: FormStats,
    /// The same without the ambiguous cells of two groups, which are common among amounts.
    long_groups: FormStats,
    /// The proofs among `groups` that repeat their separator.
    repeated_separator_count: u32,
    decimal_commas: FormStats,
    /// Some rising pair's second number is other than 5, and some has other than two digits.
    has_non_half: bool,
    has_non_cents: bool,
    /// A bit for each survey option that occurs first or alone, and for each that occurs second.
    first_options: u32,
    second_options: u32,
    has_non_option: bool,
    cell_count: u32,
}

impl AmbiguousForms {
    /// `digits` is one interpretation of `parts`; `has_decimal_comma` tells that its decimal separator is a comma.
    pub fn observe(
        &mut self,
        parts: &NumberParts,
        digits: Digits,
        has_decimal_comma: bool,
        cell: &[u8],
        line: u64,
    ) {
        self.cell_count = self.cell_count.saturating_add(1);
        let (is_grouped, fraction) = (!digits.separator.is_empty(), digits.fraction.unwrap_or_default());
        let is_unsigned = !parts.affixes.is_negative && !parts.affixes.has_plus && parts.exponent.is_empty();
        if parts.affixes.has_trailing_sign {
            self.signs.add(fraction.len() >= 2 || is_grouped && cell.contains(&b'('), cell, line);
        }
        if is_grouped && self.groups.proof_count < CONCLUSIVE_COUNT {
            let is_list = is_unsigned && fraction.is_empty() && is_list_of_groups(digits);
            self.groups.add(!is_list, cell, line);
            self.repeated_separator_count += u32::from(!is_list && digits.has_repeated_separator());
            if !is_list || digits.whole.len() > "101,102".len() {
                self.long_groups.add(!is_list, cell, line);
            }
        }
        if has_decimal_comma && self.decimal_commas.proof_count < CONCLUSIVE_COUNT {
            let is_pair = is_unsigned && !is_grouped && is_ascending_pair(digits.whole, fraction);
            self.decimal_commas.add(!is_pair, cell, line);
            self.has_non_half |= is_pair && fraction != b"5";
            self.has_non_cents |= is_pair && fraction.len() != 2;
        }
        if !self.has_non_option {
            let second = if fraction.is_empty() { Some(0) } else { parse_option(fraction) };
            match parse_option(digits.whole).zip(second) {
                Some((first, second)) => {
                    self.first_options |= first;
                    self.second_options |= second;
                }
                None => self.has_non_option = true,
            }
        }
    }

    /// Whether plain numbers must still be observed one by one.
    pub fn needs_plain_numbers(&self) -> bool {
        self.decimal_commas.ambiguous.count > 0
            && self.decimal_commas.proof_count < CONCLUSIVE_COUNT
            && self.cell_count < MAX_SAMPLED_CELLS
    }

    /// A cell whose trailing sign or brackets may be no sign.
    pub fn find_unproved_sign(&self) -> Option<&Example> {
        self.signs.find_unproved(is_sufficient)
    }

    /// A cell that may be a list of numbers.
    pub fn find_unproved_list(&self, has_whole_number: bool, file_context: FileContext) -> Option<&Example> {
        let [dot_count, comma_count] = file_context.proof_counts;
        let is_comma_expected = comma_count > 0 || file_context.has_semicolons && dot_count == 0;
        let has_uniform_fractions = !self.has_non_half && self.decimal_commas.ambiguous.count > 1
            || !self.has_non_cents && !has_whole_number;
        let is_decimal = has_uniform_fractions || is_comma_expected && !self.is_survey();
        let pair = self.decimal_commas.find_unproved(is_majority).filter(|_| !is_decimal);
        let group = self
            .groups
            .find_unproved(is_sufficient)
            .filter(|_| self.repeated_separator_count < CONCLUSIVE_GROUPED_COUNT);
        pair.or(self.long_groups.find_unproved(is_majority)).or(group)
    }

    /// Many rising pairs of small numbers, several of which occur in both positions.
    fn is_survey(&self) -> bool {
        let shared_count = (self.first_options & self.second_options).count_ones();
        !self.has_non_option
            && self.decimal_commas.proof_count == 0
            && shared_count.saturating_sub(1) * self.decimal_commas.ambiguous.count >= 20
    }
}

/// Whether the groups could be a list: three digits each, and no leading zero.
fn is_list_of_groups(digits: Digits) -> bool {
    matches!(digits.separator, b"," | b"." | b" ")
        && (is_ip_address(digits)
            || digits
                .whole
                .split(|byte| *byte == digits.separator[0])
                .all(|it| matches!(it, [b'1'..=b'9', _, _])))
}

pub fn is_ip_address(digits: Digits) -> bool {
    digits.separator == b"."
        && str::from_utf8(digits.whole).is_ok_and(|text| text.parse::<std::net::Ipv4Addr>().is_ok())
}

/// As `4,6` and `9,12`. In `3,14159` the second number is too long to be the first's neighbour in a list.
fn is_ascending_pair(first: &[u8], second: &[u8]) -> bool {
    [first, second].iter().all(|number| matches!(number, [b'1'..=b'9', ..]))
        && (second.len() == first.len() + 1 || second.len() == first.len() && second > first)
}

/// The bit for a survey option.
fn parse_option(text: &[u8]) -> Option<u32> {
    let number = match *text {
        [ones @ b'1'..=b'9'] => u32::from(ones - b'0'),
        [b'1', ones @ b'0'..=b'9'] => 10 + u32::from(ones - b'0'),
        _ => return None,
    };
    (number <= MAX_OPTION).then(|| 1 << number)
}
