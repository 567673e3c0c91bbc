//! Splits a record at every delimiter, ignoring quotes. Each cell of a candidate is a run of these tokens.

use crate::source::csv::repair::TableProfile;
use crate::source::csv::scan::Dialect;
use crate::source::stats::char_classes::{self, BRACKET, CharClassSet};

/// A record with more tokens than the column count plus this is not searched.
const MAX_EXTRA_TOKENS: usize = 10_000;

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    /// `start` and `end` without the surrounding spaces and tabs.
    pub text_start: usize,
    pub text_end: usize,
    pub classes: CharClassSet,
    pub quote_count: usize,
    /// Quotes that follow a backslash.
    pub escaped_quotes: usize,
    /// Both ignore surrounding spaces.
    pub starts_with_quote: bool,
    pub ends_with_quote: bool,
    pub is_blank: bool,
    /// The delimiter before it looks like punctuation: a space follows it, or brackets enclose it.
    pub is_prose: bool,
}

/// A token buffer that is reused for each record.
#[derive(Default)]
pub struct Tokenizer(Vec<Token>);

impl Tokenizer {
    /// `None` if `text` exceeds `MAX_EXTRA_TOKENS`.
    pub fn split(&mut self, text: &[u8], dialect: &Dialect, profile: &TableProfile) -> Option<&[Token]> {
        let tokens = &mut self.0;
        tokens.clear();
        let mut start = 0;
        while tokens.len() < profile.columns.len() + MAX_EXTRA_TOKENS {
            let token = Token::parse(text, start, dialect, profile);
            tokens.push(token);
            if token.end == text.len() {
                mark_bracketed(text, tokens);
                return Some(tokens);
            }
            start = token.end + dialect.delimiter.len();
        }
        None
    }
}

impl Token {
    #[inline]
    fn parse(text: &[u8], start: usize, dialect: &Dialect, profile: &TableProfile) -> Self {
        let (mut end, mut quote_count, mut escaped_quotes) = (dialect.find_special_byte(text, start), 0, 0);
        while end < text.len() && !dialect.is_delimiter_at(text, end) {
            if dialect.is_quote_at(text, end) {
                quote_count += 1;
                escaped_quotes += usize::from(end > 0 && text[end - 1] == b'\\');
            }
            end = dialect.find_special_byte(text, end + 1 + usize::from(dialect.is_escape_at(text, end)));
        }
        let raw = &text[start..end];
        let is_text = |byte: &u8| !matches!(byte, b' ' | b'\t');
        let text_start = raw.iter().position(is_text).map_or(end, |offset| start + offset);
        let text_end = raw.iter().rposition(is_text).map_or(end, |offset| start + offset + 1);
        Self {
            start,
            end,
            text_start,
            text_end,
            classes: char_classes::classify(&text[text_start..text_end]),
            quote_count,
            escaped_quotes,
            starts_with_quote: quote_count > 0 && dialect.is_quote_at(text, text_start),
            ends_with_quote: quote_count > 0 && dialect.is_quote_at(text, text_end - 1),
            is_blank: text_end == text_start || text_end - text_start == 2 && quote_count == 2,
            is_prose: start > 0 && profile.continues_prose(raw),
        }
    }
}

/// Sets `is_prose` for the delimiters inside `(3,4)` or `{"a":1,"b":2}`. Brackets in quoted cells are ignored.
fn mark_bracketed(text: &[u8], tokens: &mut [Token]) {
    let (mut depth, mut opening) = (0usize, 0);
    for index in 0..tokens.len() {
        let token = tokens[index];
        if token.classes & BRACKET == 0 || depth == 0 && (token.starts_with_quote || token.ends_with_quote) {
            continue;
        }
        if depth == 0 {
            opening = index;
        }
        for byte in &text[token.text_start..token.text_end] {
            depth = (depth + usize::from(b"([{".contains(byte)))
                .saturating_sub(usize::from(b")]}".contains(byte)));
        }
        if depth == 0 {
            tokens[opening + 1..=index].iter_mut().for_each(|inside| inside.is_prose = true);
        }
    }
}
