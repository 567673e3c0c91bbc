//! Parses the text before and after a number's digits: signs, brackets, a currency, a unit.

use super::debit_credit::Marker;
use crate::values::full_width;

#[rustfmt::skip]
const CURRENCIES: &[&str] = &[
    "$", "€", "£", "¥", "￥", "₹", "₽", "₩", "₺", "₪", "₫", "฿", "₴", "₦", "₱", "₡", "₲", "₵", "₸", "₼", "₾", "円", "元",
    "US$", "A$", "AU$", "C$", "CA$", "HK$", "NZ$", "S$", "R$", "MX$", "NT$", "kr", "kr.", "Fr.", "zł", "Kč", "Ft", "lei",
    "CN¥", "JP¥", "RMB", "원", "Euro", "Kr", "Kr.", "TL", "S/", "S/.", "руб", "руб.", "грн", "грн.", "лв", "лв.",
    "Rp", "RM", "Rs", "Rs.", "AED", "ARS", "AUD", "BGN", "BRL", "CAD", "CHF", "CLP", "CNY", "COP", "CZK", "DKK", "EGP",
    "EUR", "GBP", "HKD", "HUF", "IDR", "ILS", "INR", "ISK", "JPY", "KES", "KRW", "MXN", "MYR", "NGN", "NOK", "NZD", "PHP",
    "PKR", "PLN", "RON", "RUB", "SAR", "SEK", "SGD", "THB", "TRY", "TWD", "UAH", "USD", "VND", "ZAR",
];

const MINUS: [char; 4] = ['-', '−', '–', '－'];

#[derive(Debug, Clone, Copy, Default)]
pub struct Affixes {
    pub is_negative: bool,
    pub has_plus: bool,
    pub currency: Option<&'static str>,
    /// There is more than a leading ASCII sign.
    pub is_extended: bool,
    /// The sign follows the digits, or is a pair of brackets.
    pub has_trailing_sign: bool,
    /// There is text other than signs and spaces.
    pub has_unit: bool,
    pub marker: Option<Marker>,
}

impl Affixes {
    /// With `is_bare`, only signs and a currency are valid. Otherwise other text is ignored.
    #[inline]
    pub fn parse(prefix: &[u8], suffix: &[u8], is_bare: bool) -> Option<Self> {
        match (prefix, suffix) {
            (b"", b"") => Some(Self::default()),
            (b"-", b"") => Some(Self { is_negative: true, ..Self::default() }),
            (b"+", b"") => Some(Self { has_plus: true, ..Self::default() }),
            _ => Self::parse_extended(str::from_utf8(prefix).ok()?, str::from_utf8(suffix).ok()?, is_bare),
        }
    }

    fn parse_extended(prefix: &str, suffix: &str, is_bare: bool) -> Option<Self> {
        // "12,-" is twelve and no cents, not minus twelve.
        let suffix =
            suffix.strip_prefix([',', '.']).and_then(|rest| rest.strip_prefix(MINUS)).unwrap_or(suffix);
        let units = [prefix, suffix].map(trim_signs);
        let currency = match units {
            [unit, ""] | ["", unit] => find_currency(unit),
            _ => None,
        };
        let has_unit = units != ["", ""];
        let is_symbol = |unit: &&str| matches!(*unit, "" | "%") || find_currency(unit).is_some();
        let signs = if is_bare {
            (!has_unit || currency.is_some()).then(|| Self::parse_signs(prefix, suffix))?
        } else if units.iter().all(is_symbol) && prefix.contains('(') == suffix.contains(')') {
            Self::parse_signs(prefix, suffix)
        } else {
            Self::parse_within_text(prefix, suffix)
        };
        Some(Self { currency, has_unit, is_extended: true, ..signs? })
    }

    /// For affixes without free text, in which every sign and bracket must belong to the number.
    fn parse_signs(prefix: &str, suffix: &str) -> Option<Self> {
        let count = |text: &str, signs: &[char]| text.matches(signs).count();
        let bracket_count = count(prefix, &['(']).min(count(suffix, &[')']));
        let trailing_count = count(suffix, &MINUS) + count(suffix, &['+']) + bracket_count;
        let sign_count = count(prefix, &MINUS) + count(prefix, &['+']) + trailing_count;
        let is_valid = sign_count <= 1
            && prefix.matches(is_sign).count() + suffix.matches(is_sign).count()
                == sign_count + bracket_count;
        let has_plus = prefix.contains('+') || suffix.contains('+');
        is_valid.then_some(Self {
            is_negative: sign_count == 1 && !has_plus,
            has_plus,
            has_trailing_sign: trailing_count == 1,
            ..Self::default()
        })
    }

    /// For affixes with free text, in which hyphens and brackets are punctuation unless they are a leading minus.
    fn parse_within_text(prefix: &str, suffix: &str) -> Option<Self> {
        // In `5- kg` and `5 kg-` the hyphen may be a trailing minus or punctuation.
        let may_be_trailing_minus = suffix.trim_end().ends_with(MINUS)
            || suffix.strip_prefix(MINUS).is_some_and(|rest| rest.starts_with(char::is_whitespace));
        let has_digits = [prefix, suffix].iter().any(|text| text.contains(full_width::is_digit));
        if may_be_trailing_minus || has_digits || prefix.trim_end().ends_with("+/-") {
            return None;
        }
        let marker = Marker::find(prefix).or_else(|| Marker::find(suffix));
        Some(Self { is_negative: ends_with_minus(prefix), marker, ..Self::default() })
    }
}

/// True for `Balance -`, `-$` and `EUR - `; false for `COVID-`, `High - ` and `Pre-paid `.
fn ends_with_minus(prefix: &str) -> bool {
    let Some((before, after)) = prefix.rsplit_once(MINUS) else { return false };
    let last_word = before.split_whitespace().next_back();
    let follows_text = last_word.is_some_and(|word| find_currency(word).is_none());
    let is_punctuation = before.ends_with(char::is_alphabetic) || after.starts_with(char::is_whitespace);
    (after.trim().is_empty() || find_currency(after.trim()).is_some()) && !(follows_text && is_punctuation)
}

fn is_sign(character: char) -> bool {
    MINUS.contains(&character) || matches!(character, '+' | '(' | ')')
}

fn trim_signs(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_sign(character))
}

fn find_currency(text: &str) -> Option<&'static str> {
    if text.is_empty() {
        return None;
    }
    CURRENCIES.iter().copied().find(|known| *known == text)
}
