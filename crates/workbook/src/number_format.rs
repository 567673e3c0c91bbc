//! What a cell's number format says about its type. It never rounds or decorates a value.

use std::collections::HashMap;

/// The token for a literal dot, slash or space, as in `000\.000\.000\-00`. Such a mask gives only its digits, since a dot
/// would be read as a decimal mark.
const PUNCTUATION: u8 = b'\\';

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum NumberFormat {
    #[default]
    Number,
    /// Such as `00000` or `000-00-0000`. Bit `n` of `dashes` is set if a dash precedes the last `n` digits.
    ZeroPadded {
        digit_count: u8,
        dashes: u32,
    },
    Date,
    Time,
    DateTime,
    /// Elapsed time, such as `[h]:mm`.
    Duration,
}

impl NumberFormat {
    pub const MAX_PADDED_DIGITS: u8 = 30;

    /// `custom` has the formats that the workbook defines, which may replace a built-in one.
    pub fn from_id(id: u32, custom: &HashMap<u32, Self>) -> Self {
        // ECMA-376, 18.8.30. Those from 27 to 36 and from 50 up are East Asian and Thai.
        custom.get(&id).copied().unwrap_or(match id {
            14..=17 | 27..=31 | 34..=36 | 50..=58 | 71..=74 | 81 => Self::Date,
            18..=21 | 32 | 33 | 45 | 47 | 75 | 76 | 78 | 80 => Self::Time,
            22 | 77 => Self::DateTime,
            46 | 79 => Self::Duration,
            _ => Self::Number,
        })
    }

    /// Classifies an Excel format code by its first section.
    pub fn from_code(code: &str) -> Self {
        let (tokens, has_literal_text) = extract_tokens(code);
        // `Standard` is the German and Scandinavian name of `General`.
        let tokens =
            tokens.replace("general", "@").replace("standard", "@").replace("am/pm", "h").replace("a/p", "h");
        // Zeros after the seconds are their fraction.
        let is_digit = |(index, token): (usize, char)| {
            matches!(token, '#' | '?' | '@')
                || token == '0' && !tokens[..index].trim_end_matches(['0', '.', ',']).ends_with(['s', '['])
        };
        let has_date =
            tokens.contains(['y', 'd', 'e', 'g', 'b']) || tokens.contains("aaa") || tokens.contains("mmm");
        match (tokens.char_indices().any(is_digit), has_date, tokens.contains(['h', 's'])) {
            (true, ..) if has_literal_text => Self::Number,
            (true, ..) => Self::from_digit_mask(tokens.trim()).unwrap_or_default(),
            _ if tokens.contains('[') => Self::Duration,
            (_, true, true) => Self::DateTime,
            (_, false, true) => Self::Time,
            _ if has_date || tokens.contains('m') => Self::Date,
            _ => Self::Number,
        }
    }

    fn from_digit_mask(mask: &str) -> Option<Self> {
        let (mut digit_count, mut dashes) = (0, 0);
        // After a leading zero, `#` pads as well.
        for token in mask.bytes().rev() {
            match token {
                b'0' | b'#' if digit_count < Self::MAX_PADDED_DIGITS => digit_count += 1,
                b'-' if digit_count > 0 => dashes |= 1 << digit_count,
                PUNCTUATION | b' ' => {}
                _ => return None,
            }
        }
        if mask.as_bytes().contains(&PUNCTUATION) {
            dashes = 0;
        }
        (digit_count > 1 && mask.starts_with('0')).then_some(Self::ZeroPadded { digit_count, dashes })
    }
}

/// The first section in lower case, with `[` for an elapsed unit, and without colors, padding and literals other than
/// dashes and `PUNCTUATION`. Also returns whether there were such literals.
fn extract_tokens(code: &str) -> (String, bool) {
    /// Excel's limit.
    const MAX_CODE_CHARS: usize = 255;
    let mut characters = code.chars().take(MAX_CODE_CHARS).map(|it| it.to_ascii_lowercase());
    let (mut tokens, mut has_literal_text) = (String::new(), false);
    while let Some(character) = characters.next() {
        let literal: String = match character {
            ';' => break,
            '"' => characters.by_ref().take_while(|&it| it != '"').collect(),
            '\\' => characters.next().into_iter().collect(),
            '_' | '*' => {
                characters.next();
                continue;
            }
            '[' => {
                let inner: String = characters.by_ref().take_while(|&it| it != ']').collect();
                if ['h', 'm', 's']
                    .iter()
                    .any(|&unit| inner.starts_with(unit) && inner.chars().all(|it| it == unit))
                {
                    tokens.push('[');
                }
                // A currency, as in `[$€-407]`, or a condition. `[$-407]` is only a locale.
                has_literal_text |= inner.starts_with(['$', '<', '>', '=']) && !inner.starts_with("$-");
                continue;
            }
            _ => {
                tokens.push(character);
                continue;
            }
        };
        match literal.trim() {
            "-" => tokens.push('-'),
            "." | "/" | "" if !literal.is_empty() && tokens.ends_with(['0', '#']) => {
                tokens.push(PUNCTUATION.into())
            }
            _ => has_literal_text |= !literal.is_empty(),
        }
    }
    (tokens, has_literal_text)
}

#[cfg(test)]
mod tests {
    use super::NumberFormat::{self, *};

    #[test]
    fn codes_are_classified_by_their_tokens() {
        let cases = [
            ("General", Number),
            ("0", Number),
            ("0.00E+00", Number),
            ("00.0", Number),
            ("#,##0.00 EUR", Number),
            ("0\" days\"", Number),
            ("00\" h\"", Number),
            ("00%", Number),
            ("[$€-407]00", Number),
            ("[Magenta]0.0", Number),
            ("\"TRUE\";\"TRUE\";\"FALSE\"", Number),
            ("@", Number),
            ("00000", ZeroPadded { digit_count: 5, dashes: 0 }),
            ("[$-407]00000_ ;@", ZeroPadded { digit_count: 5, dashes: 0 }),
            ("000\\-00\\-0000", ZeroPadded { digit_count: 9, dashes: 1 << 4 | 1 << 6 }),
            (r"000\.000\.000\-00", ZeroPadded { digit_count: 11, dashes: 0 }),
            (r#"00"."000"."000"/"0000"-"00"#, ZeroPadded { digit_count: 14, dashes: 0 }),
            (r###"0#" "##" "##" "##" "##"###, ZeroPadded { digit_count: 10, dashes: 0 }),
            (r"000\ 00", ZeroPadded { digit_count: 5, dashes: 0 }),
            (r"#\ ##0", Number),
            (r"00\ \h", Number),
            ("Standard", Number),
            ("0.##", Number),
            ("##00", Number),
            (r"0\.", Number),
            (r"ss\.00", Time),
            ("DD.MM.YYYY", Date),
            ("[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", Date),
            ("yyyy\"年\"m\"月\"d\"日\";@", Date),
            ("mm", Date),
            ("h:mm AM/PM", Time),
            ("mm:ss.000", Time),
            ("yyyy\\-mm\\-dd\\Thh:mm:ss.00", DateTime),
            ("[h]:mm:ss", Duration),
            ("[ss].00", Duration),
        ];
        for (code, expected) in cases {
            assert_eq!(NumberFormat::from_code(code), expected, "{code}");
        }
    }
}
