//! Rewrites an XML Schema regular expression in the syntax of the regex crates.
//!
//! Syntax from other dialects is accepted where it is invalid in XML Schema and has one meaning, such as `(?:…)`,
//! `*?` and `\/`.

use crate::classes::{Source, escape_literal};
use crate::lookahead::NEGATIVE_PREFIX;

enum Token {
    Open(String),
    Close,
    Or,
    Caret,
    Dollar,
    Repeat(String),
    Flags(String),
    Atom(String),
}

pub fn translate(pattern: &str) -> Result<String, String> {
    if pattern.starts_with("/^") && pattern.contains("$/") {
        return Err("it is wrapped in slashes. Leave them out".to_owned());
    }
    let mut source = Source(pattern);
    let mut tokens = Vec::new();
    while let Some(character) = source.next() {
        let token = parse_token(character, &mut source)?;
        if matches!((tokens.last(), &token), (Some(Token::Repeat(_)), Token::Repeat(_))) {
            return Err("one repeat follows another. Put the first in brackets, or leave one out".to_owned());
        }
        tokens.push(token);
    }

    // XML Schema has no look-ahead, so a pattern with one is in a dialect in which ^ and $ are always anchors.
    let has_lookahead =
        tokens.iter().any(|token| matches!(token, Token::Open(text) if text.starts_with("(?<")));
    let leading = find_edge_tokens(tokens.iter(), true);
    let trailing = find_edge_tokens(tokens.iter().rev(), false);
    // In XML Schema, ^ and $ are plain characters, yet schemas use them as anchors. At the edges of a
    // pattern they are anchors; inside it, whichever fits.
    let text = tokens.iter().enumerate().map(|(at, token)| match token {
        Token::Caret if has_lookahead || leading[at] => "^",
        Token::Caret => r"(?:^|\^)",
        Token::Dollar if has_lookahead || trailing[tokens.len() - 1 - at] => "$",
        Token::Dollar if leading[at] => r"\$",
        Token::Dollar => r"(?:$|\$)",
        Token::Close => ")",
        Token::Or => "|",
        Token::Open(text) | Token::Repeat(text) | Token::Flags(text) | Token::Atom(text) => text,
    });
    Ok(text.collect())
}

/// For each token, whether nothing that matches a character lies between it and where the walk began.
fn find_edge_tokens<'a>(tokens: impl Iterator<Item = &'a Token>, is_forward: bool) -> Vec<bool> {
    let mut groups = Vec::new();
    let mut is_at_edge = true;
    let step = |token: &Token| {
        let before = is_at_edge;
        match (token, is_forward) {
            (Token::Open(_), true) | (Token::Close, false) => groups.push(is_at_edge),
            (Token::Open(_) | Token::Close, _) => {
                groups.pop();
                is_at_edge = false;
            }
            (Token::Or, _) => is_at_edge = groups.last().copied().unwrap_or(true),
            (Token::Flags(_) | Token::Repeat(_), _) | (Token::Caret, true) | (Token::Dollar, false) => {}
            _ => is_at_edge = false,
        }
        before
    };
    tokens.map(step).collect()
}

fn parse_token(character: char, source: &mut Source) -> Result<Token, String> {
    Ok(match character {
        '(' => parse_group(source)?,
        ')' => Token::Close,
        '|' => Token::Or,
        '^' | '$' if source.0.starts_with(['?', '*', '+', '{']) => Token::Atom(escape_literal(character)),
        '^' => Token::Caret,
        '$' => Token::Dollar,
        '.' => Token::Atom(r"[^\n\r]".to_owned()),
        '[' => Token::Atom(source.parse_class(0)?),
        '\\' if source.consume("A") => Token::Atom("^".to_owned()),
        '\\' if source.consume("z") || source.consume("Z") => Token::Atom("$".to_owned()),
        '\\' => Token::Atom(source.parse_escape()?.into_text()),
        '*' | '+' | '?' => parse_repeat(character.to_string(), source),
        '{' if source.0.starts_with(|next: char| next.is_ascii_digit() || next == ',') => {
            let counts = source.take_until('}').ok_or("a { is never closed")?;
            parse_repeat(format!("{{{counts}}}"), source)
        }
        _ => Token::Atom(escape_literal(character)),
    })
}

fn parse_repeat(text: String, source: &mut Source) -> Token {
    // Whether a repeat is lazy makes no difference to a match of the whole value.
    source.consume("?");
    Token::Repeat(text)
}

fn parse_group(source: &mut Source) -> Result<Token, String> {
    if source.consume("?<=") || source.consume("?<!") {
        return Err("look-behind is not supported".to_owned());
    }
    // The parser has no look-ahead, so it becomes a named group. The remaining length makes the name unique.
    for (start, name) in [("?=", "is"), ("?!", NEGATIVE_PREFIX)] {
        if source.consume(start) {
            return Ok(Token::Open(format!("(?<{name}{}>", source.0.len())));
        }
    }
    if source.consume("?i)") {
        return Ok(Token::Flags("(?i)".to_owned()));
    }
    if source.consume("?i:") {
        return Ok(Token::Open("(?i:".to_owned()));
    }
    if source.consume("?<") || source.consume("?P<") {
        source.take_until('>').ok_or("a group's name is never closed")?;
    } else if !source.consume("?:") && source.consume("?") {
        return Err(
            "of the groups that start with (?, only (?:…), (?=…), (?!…), (?<name>…) and (?i) are supported"
                .to_owned(),
        );
    }
    Ok(Token::Open("(?:".to_owned()))
}
