//! The parts of a pattern that stand for one character: escapes and classes.

use std::sync::LazyLock;
use unicode_blocks::{UnicodeBlock, find_unicode_block};

/// `NameStartChar` and the rest of `NameChar`, from XML 1.0, fifth edition.
const NAME_START: &str = concat!(
    r":A-Z_a-z\xC0-\xD6\xD8-\xF6\xF8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D\u2070-\u218F",
    r"\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\x{10000}-\x{EFFFF}",
);
const NAME_REST: &str = r"\-.0-9\xB7\u0300-\u036F\u203F\u2040";
/// XML Schema's own `\w` takes `$` and `+` but not `_`, which is not what those who write it mean.
const WORD: &str = r"\p{L}\p{M}\p{N}_";
const MAX_SUBTRACTION_DEPTH: usize = 32;
const UNCLOSED: &str = "a [ is never closed";

/// What is left of a pattern.
pub struct Source<'a>(pub &'a str);

pub enum Item {
    Character(char),
    Class(String),
}

impl Item {
    pub fn into_text(self) -> String {
        match self {
            Self::Character(character) => escape_literal(character),
            Self::Class(text) => text,
        }
    }
}

pub fn escape_literal(character: char) -> String {
    regex_syntax::escape(character.encode_utf8(&mut [0; 4]))
}

impl Iterator for Source<'_> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        let character = self.0.chars().next()?;
        self.0 = &self.0[character.len_utf8()..];
        Some(character)
    }
}

impl<'a> Source<'a> {
    pub fn consume(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).map(|rest| self.0 = rest).is_some()
    }

    /// Takes the text up to `end`, and drops that.
    pub fn take_until(&mut self, end: char) -> Option<&'a str> {
        let (text, rest) = self.0.split_once(end)?;
        self.0 = rest;
        Some(text)
    }

    /// A class, from after its `[`.
    pub fn parse_class(&mut self, depth: usize) -> Result<String, String> {
        let negation = if self.consume("^") { "^" } else { "" };
        let mut members = String::new();
        while !self.consume("]") {
            if !members.is_empty() && self.consume("-[") {
                if depth == MAX_SUBTRACTION_DEPTH {
                    return Err("its classes are nested too deeply".to_owned());
                }
                let subtracted = self.parse_class(depth + 1)?;
                if !self.consume("]") {
                    return Err("a subtraction must end its class, as in [a-z-[aeiou]]".to_owned());
                }
                return Ok(format!("[[{negation}{members}]--{subtracted}]"));
            }
            members.push_str(&self.parse_member()?);
        }
        if members.is_empty() {
            return Err(r"a class is empty. For the character ], write \]".to_owned());
        }
        Ok(format!("[{negation}{members}]"))
    }

    /// An item or a range.
    fn parse_member(&mut self) -> Result<String, String> {
        let is_posix = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        if self.0.strip_prefix("[:").and_then(|it| it.split_once(":]")).is_some_and(|it| is_posix(it.0)) {
            return Err(
                r"POSIX classes such as [:alpha:] are not supported. Use \p{L}, \d and the like".to_owned()
            );
        }
        let first = self.parse_item()?;
        let is_range = matches!(first, Item::Character(_))
            && !["-]", "-[", "--["].iter().any(|end| self.0.starts_with(end))
            && self.consume("-");
        if !is_range {
            return Ok(first.into_text());
        }
        Ok(match self.parse_item()? {
            Item::Character(last) => format!("{}-{}", first.into_text(), escape_literal(last)),
            Item::Class(class) => format!(r"{}\-{class}", first.into_text()),
        })
    }

    fn parse_item(&mut self) -> Result<Item, String> {
        match self.next().ok_or(UNCLOSED)? {
            '\\' => self.parse_escape(),
            character => Ok(Item::Character(character)),
        }
    }

    /// An escape, from after its backslash.
    pub fn parse_escape(&mut self) -> Result<Item, String> {
        let letter = self.next().ok_or("it ends in a lone backslash")?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        let create_class = |members: &str| Item::Class(format!("[{negation}{members}]"));
        Ok(match letter {
            'n' => Item::Character('\n'),
            'r' => Item::Character('\r'),
            't' => Item::Character('\t'),
            'f' => Item::Character('\x0C'),
            'v' => Item::Character('\x0B'),
            'x' => Item::Character(self.parse_code_point(2)?),
            'u' => Item::Character(self.parse_code_point(4)?),
            'd' | 'D' => create_class(r"\p{Nd}"),
            's' | 'S' => create_class(r" \t\n\r"),
            'w' | 'W' => create_class(WORD),
            'i' | 'I' => create_class(NAME_START),
            'c' | 'C' => create_class(&[NAME_START, NAME_REST].concat()),
            'p' | 'P' => create_class(&self.parse_property()?),
            '1'..='9' | 'k' => return Err("back-references are not supported".to_owned()),
            'b' | 'B' => {
                return Err(format!(r"\{letter} is not supported. A pattern always matches the whole value"));
            }
            _ if letter.is_alphanumeric() => return Err(format!(r"\{letter} is no known escape")),
            _ => Item::Character(letter),
        })
    }

    fn parse_code_point(&mut self, length: usize) -> Result<char, String> {
        let digits = if self.consume("{") {
            self.take_until('}')
        } else {
            self.0.split_at_checked(length).map(|(digits, rest)| {
                self.0 = rest;
                digits
            })
        };
        let character = digits.and_then(|it| u32::from_str_radix(it, 16).ok()).and_then(char::from_u32);
        character
            .ok_or_else(|| r"an escape names no character. Write it as \xE9, \u00E9 or \u{1F600}".to_owned())
    }

    /// The members of a category, script or block, from after its `\p`.
    fn parse_property(&mut self) -> Result<String, String> {
        let name = self.consume("{").then(|| self.take_until('}')).flatten();
        let name = name.ok_or(r"\p needs a name in braces, as in \p{L}")?;
        let members = match name.strip_prefix("Is") {
            Some(block_name) => find_block(block_name),
            None => Some(format!(r"\p{{{name}}}")).filter(|it| regex_syntax::parse(it).is_ok()),
        };
        members.ok_or_else(|| format!(r"\p{{{name}}} is no Unicode category, script or block"))
    }
}

fn normalize_block_name(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_ascii_lowercase()
}

static BLOCKS: LazyLock<Vec<(String, UnicodeBlock)>> = LazyLock::new(|| {
    // Blocks start at multiples of 16.
    let mut blocks: Vec<_> = ('\0'..=char::MAX).step_by(16).filter_map(find_unicode_block).collect();
    blocks.dedup();
    blocks.into_iter().map(|block| (normalize_block_name(block.name()), block)).collect()
});

fn find_block(name: &str) -> Option<String> {
    // XML Schema keeps the names that three blocks had in Unicode 3.1.
    let normalized = normalize_block_name(match name {
        "Greek" => "Greek and Coptic",
        "CombiningMarksforSymbols" => "Combining Diacritical Marks for Symbols",
        "PrivateUse" => "Private Use Area",
        _ => name,
    });
    let (_, block) = BLOCKS.iter().find(|block| block.0 == normalized)?;
    Some(format!(r"\x{{{:X}}}-\x{{{:X}}}", block.start(), block.end()))
}
