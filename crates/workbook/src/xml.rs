//! A streaming tokenizer for the XML parts of a workbook, which are UTF-8 and have no DTD.
//!
//! A sheet has millions of tags of a few bytes each. This yields them as ranges of its buffer, where a general parser
//! copies and validates each. Nesting is not checked: the checksum of the part detects damage.

use crate::error::{Budget, Error, Result};
use memchr::{memchr, memmem};
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

const BLOCK_BYTES: usize = 128 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Start,
    /// A tag such as `<c/>`, which no `End` follows.
    Empty,
    End,
    CharacterData,
    /// A comment, a declaration or a processing instruction.
    Other,
    EndOfFile,
}

pub struct XmlReader {
    source: Box<dyn Read>,
    budget: Budget,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that have been read from `source`, and not yet tokenized.
    pending: Range<usize>,
    /// Of the last token: the text before it, its name without a prefix, and its attributes or character data.
    text: Range<usize>,
    name: Range<usize>,
    content: Range<usize>,
}

impl XmlReader {
    pub fn new(source: Box<dyn Read>, budget: Budget) -> Self {
        Self { source, budget, buffer: Vec::new(), pending: 0..0, text: 0..0, name: 0..0, content: 0..0 }
    }

    #[inline]
    pub fn get_name(&self) -> &[u8] {
        &self.buffer[self.name.clone()]
    }

    /// The size of the last token and the text before it, apart from its name.
    pub fn get_token_size(&self) -> usize {
        self.text.len() + self.content.len()
    }

    /// The bytes that follow the last token, as far as they have been read.
    #[inline]
    pub fn get_pending(&self) -> &[u8] {
        &self.buffer[self.pending.clone()]
    }

    /// Skips and returns the first `length` bytes of `get_pending`.
    #[inline]
    pub fn take_pending(&mut self, length: usize) -> &[u8] {
        self.pending.start += length;
        &self.buffer[self.pending.start - length..self.pending.start]
    }

    #[inline]
    pub fn next_token(&mut self) -> Result<Token> {
        loop {
            if let Some(token) = self.tokenize() {
                return Ok(token);
            }
            if !self.refill()? {
                return match self.get_pending().contains(&b'<') {
                    true => Err(Error::corrupt("an XML tag is not closed")),
                    false => Ok(Token::EndOfFile),
                };
            }
        }
    }

    /// Advances to the next `Start` or `Empty` tag. `false` at the end of the file.
    pub fn next_element(&mut self) -> Result<bool> {
        loop {
            match self.next_token()? {
                Token::Start | Token::Empty => return Ok(true),
                Token::EndOfFile => return Ok(false),
                _ => {}
            }
        }
    }

    /// Like `next_token`, inside an element.
    #[inline]
    pub fn next_inner_token(&mut self) -> Result<Token> {
        match self.next_token()? {
            Token::EndOfFile => Err(Error::corrupt("an XML element is not closed")),
            token => Ok(token),
        }
    }

    /// `None` if the pending bytes do not hold a whole token.
    #[inline]
    fn tokenize(&mut self) -> Option<Token> {
        let (bytes, start) = (&self.buffer[..self.pending.end], self.pending.start);
        let open =
            if bytes.get(start) == Some(&b'<') { start } else { start + memchr(b'<', &bytes[start..])? };
        self.text = start..open;
        let is_end = match *bytes.get(open + 1)? {
            b'!' | b'?' => return self.tokenize_markup(open),
            byte => byte == b'/',
        };
        let mut name_start = open + 1 + usize::from(is_end);
        let mut at = name_start;
        while let byte = *bytes.get(at)?
            && !matches!(byte, 0..=b' ' | b'/' | b'>')
        {
            at += 1;
            name_start = if byte == b':' { at } else { name_start };
        }
        self.name = name_start..at;
        while let byte = *bytes.get(at)?
            && byte != b'>'
        {
            at += 1;
            if matches!(byte, b'"' | b'\'') {
                at += bytes[at..].iter().position(|&it| it == byte)? + 1;
            }
        }
        (self.content, self.pending.start) = (self.name.end..at, at + 1);
        Some(match bytes[at - 1] {
            _ if is_end => Token::End,
            b'/' => Token::Empty,
            _ => Token::Start,
        })
    }

    #[cold]
    fn tokenize_markup(&mut self, open: usize) -> Option<Token> {
        let rest = &self.buffer[open..self.pending.end];
        let (token, prefix, suffix) = match () {
            () if rest.starts_with(b"<![CDATA[") => (Token::CharacterData, "<![CDATA[", "]]>"),
            () if rest.starts_with(b"<!--") => (Token::Other, "<!--", "-->"),
            () => (Token::Other, "<", ">"),
        };
        let length = memmem::find(&rest[prefix.len()..], suffix.as_bytes())?;
        (self.name, self.content) = (0..0, open + prefix.len()..open + prefix.len() + length);
        self.pending.start = self.content.end + suffix.len();
        Some(token)
    }

    /// The pending bytes at least double, so a long token is scanned only log(n) times. `false` at the end of the file.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let length = self.pending.len();
        // Markup is longer than the text that it holds.
        self.budget.check_record(length.saturating_sub(BLOCK_BYTES))?;
        self.buffer.copy_within(self.pending.clone(), 0);
        self.buffer.resize(length + length.max(BLOCK_BYTES), 0);
        self.pending = 0..length;
        while self.pending.end < self.buffer.len()
            && let count @ 1.. = self.source.read(&mut self.buffer[self.pending.end..])?
        {
            self.pending.end += count;
        }
        Ok(self.pending.end > length)
    }

    /// The attributes of the last tag: each name without its prefix, and its value as it is escaped.
    #[inline]
    pub fn iterate_attributes(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut rest = &self.buffer[self.content.clone()];
        std::iter::from_fn(move || {
            let (name, after) = rest.split_at(rest.iter().position(|&byte| byte == b'=')?);
            let (quote, after) = after[1..].trim_ascii_start().split_first()?;
            let (value, after) = after.split_at(after.iter().position(|byte| byte == quote)?);
            rest = &after[1..];
            Some((name.trim_ascii().rsplit(|&byte| byte == b':').next()?, value))
        })
    }

    pub fn get_attribute(&self, name: &str) -> Option<&[u8]> {
        self.iterate_attributes().find(|it| it.0 == name.as_bytes()).map(|it| it.1)
    }

    pub fn get_integer(&self, name: &str) -> Option<u32> {
        parse_integer(self.get_attribute(name)?)
    }

    /// Empty if the attribute is absent.
    pub fn get_string(&self, name: &str) -> Result<String> {
        Ok(unescape(decode(self.get_attribute(name).unwrap_or_default())?)?.into_owned())
    }

    /// After a `Start` tag, appends the text up to the next `End` tag.
    pub fn read_text(&mut self, text: &mut String) -> Result<()> {
        let start = text.len();
        loop {
            let token = self.next_inner_token()?;
            let raw = decode(&self.buffer[self.text.clone()])?;
            match raw.bytes().any(|byte| byte == b'&' || byte == b'\r') {
                true => text.push_str(&unescape(&normalize_line_ends(raw))?),
                false => text.push_str(raw),
            }
            match token {
                Token::End => return Ok(()),
                Token::CharacterData => {
                    text.push_str(&normalize_line_ends(decode(&self.buffer[self.content.clone()])?))
                }
                _ => {}
            }
            self.budget.check_record(text.len() - start)?;
        }
    }
}

fn decode(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(Error::corrupt)
}

fn unescape(text: &str) -> Result<Cow<'_, str>> {
    quick_xml::escape::unescape(text).map_err(Error::corrupt)
}

fn normalize_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[inline]
pub fn parse_integer(text: &[u8]) -> Option<u32> {
    let add_digit = |sum: u32, byte: &u8| sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?);
    Some(text.trim_ascii()).filter(|digits| !digits.is_empty())?.iter().try_fold(0, add_digit)
}

pub fn is_true(value: &[u8]) -> bool {
    matches!(value.trim_ascii(), b"1" | b"true" | b"TRUE")
}
