//! Validates a pattern, and corrects common mistakes for the suggestion in the error message.

use super::syntax::{MISTYPED_HOUR, MONDAY_WEEK, SUNDAY_WEEK, Token, ZERO_BASED_WEEKDAY};

const DATE: &[u8] = b"yuYMLdD";
pub const HOUR: &[u8] = b"HhKk";
const WEEK: &[u8] = &[b'w', MONDAY_WEEK, SUNDAY_WEEK];
const WEEKDAY_NUMBER: &[u8] = &[b'e', ZERO_BASED_WEEKDAY];
const DAY_OR_WEEK: &[u8] = &[b'd', b'D', b'w', MONDAY_WEEK, SUNDAY_WEEK];

pub fn has(tokens: &[Token], letters: &[u8]) -> bool {
    tokens.iter().any(|token| matches!(token, Token::Field(letter, _) if letters.contains(letter)))
}

/// Replaces the letters of other libraries, and those in the wrong case, by Java's.
pub fn correct_tokens(parsed: &[Token]) -> Vec<Token> {
    let letter_of = |token: &Token| if let Token::Field(letter, _) = *token { Some(letter) } else { None };
    let mut tokens: Vec<Token> = Vec::with_capacity(parsed.len());
    for (at, &token) in parsed.iter().enumerate() {
        let previous = tokens.iter().rev().find_map(letter_of).unwrap_or_default();
        let next = parsed[at + 1..].iter().find_map(letter_of).unwrap_or_default();
        let is_in_time = HOUR.contains(&previous)
            && (tokens.last() == Some(&Token::Literal(':')) || !DATE.contains(&next));
        let is_in_date = !HOUR.contains(&previous) && (DATE.contains(&previous) || DATE.contains(&next));
        let Token::Field(letter, count) = token else {
            tokens.push(token);
            continue;
        };
        tokens.push(match (letter, count) {
            (b'T', 1) => Token::Literal('T'),
            (b'Y', _) if !has(parsed, b"w") => Token::Field(b'y', count),
            (b'y', _) if has(parsed, b"w") => Token::Field(b'Y', count),
            (b'D', ..=2) if has(parsed, b"ML") || is_month(parsed, at) => Token::Field(b'd', count),
            (b'd', 3..) => Token::Field(b'E', count),
            (b'M', ..=2) if is_in_time => Token::Field(b'm', count),
            (b'm', _) if is_in_date => Token::Field(b'M', count),
            (b'h' | b'K' | MISTYPED_HOUR, _) if !has(parsed, b"aAt") => Token::Field(b'H', count),
            (b'k' | MISTYPED_HOUR, _) if has(parsed, b"aAt") => Token::Field(b'h', count),
            (b'S', ..=2) if previous == b'm' => Token::Field(b's', count),
            (b's' | b'f', _) if previous == b's' => Token::Field(b'S', count),
            (b'A' | b't', _) => Token::Field(b'a', 1),
            _ => token,
        });
    }
    tokens
}

/// Whether the field at `at` is next to an `m` without an hour, which is a mistyped month.
fn is_month(parsed: &[Token], at: usize) -> bool {
    let neighbors = &parsed[at.saturating_sub(2)..parsed.len().min(at + 3)];
    has(neighbors, b"m") && !has(neighbors, HOUR)
}

/// The tokens, if they describe a date, a time or both. The error ends a sentence about the pattern.
pub fn check_tokens(tokens: Vec<Token>) -> Result<Vec<Token>, String> {
    /// Each part, with its letters, and the part that it means nothing without.
    const PARTS: [(&str, &[u8], &[u8], &str); 15] = [
        ("a year", b"yuY", b"yuY", ""),
        ("a month", b"ML", b"yu", "year"),
        ("a day", b"d", b"ML", "month"),
        ("a day of the year", b"D", b"yu", "year"),
        ("a week", b"w", &[b'e', b'E', ZERO_BASED_WEEKDAY], "day of the week"),
        ("a week", &[MONDAY_WEEK, SUNDAY_WEEK], b"yu", "year"),
        ("a day of the week", WEEKDAY_NUMBER, DAY_OR_WEEK, "week"),
        ("a weekday", b"E", DAY_OR_WEEK, "day"),
        ("an hour", HOUR, HOUR, ""),
        ("a minute", b"m", b"HhKks", "hour"),
        ("a second", b"s", b"m", "minute"),
        ("a fraction", b"S", b"s", "second"),
        ("AM or PM", b"a", HOUR, "hour"),
        ("an offset", b"XxZOz", b"HhKkdD", "hour or day"),
        ("a time zone", b"V", b"dD", "day"),
    ];
    for &token in &tokens {
        if let Token::Field(letter, count) = token
            && (count > 9
                || letter == b'V' && count != 2
                || PARTS.iter().all(|part| !part.1.contains(&letter)))
        {
            let field = char::from(letter).to_string().repeat(count.into());
            return Err(format!("has \"{field}\", which can't be read. Put plain text in single quotes"));
        }
    }
    let has_sections = tokens.contains(&Token::Open);
    for (name, letters, needs, needed) in PARTS {
        match tokens.chunks(1).filter(|token| has(token, letters)).count() {
            0 => {}
            2.. if !has_sections => return Err(format!("has {name} twice")),
            _ if !has(&tokens, needs) => return Err(format!("has {name} but no {needed}")),
            _ => {}
        }
    }
    // `%W` and `%U` may accompany a full date, which they must then agree with.
    let has_deciding_week = has(&tokens, b"w") || has(&tokens, WEEK) && !has(&tokens, b"dD");
    let calendar_count =
        [has(&tokens, b"ML"), has(&tokens, b"D"), has_deciding_week].into_iter().filter(|&has| has).count();
    if calendar_count > 1 || has(&tokens, &[MONDAY_WEEK]) && has(&tokens, &[SUNDAY_WEEK]) {
        return Err("counts the days of the year in two ways".into());
    }
    let has_year = has(&tokens, b"yuY");
    if has_year && has(&tokens, b"m") && !has(&tokens, HOUR) {
        return Err("has a minute but no hour".into());
    }
    if !has_year && (has(&tokens, b"w") || !has(&tokens, b"HhKkm")) {
        return Err("needs a year or an hour".into());
    }
    Ok(tokens)
}
