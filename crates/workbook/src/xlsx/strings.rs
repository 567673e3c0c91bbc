//! The strings of an xlsx file: the table that cells share, and the rich text of one string.

use crate::error::{Error, Result};
use crate::package::Package;
use crate::xml::{Token, XmlReader};

/// One buffer holds all strings, which saves an allocation for each.
#[derive(Default)]
pub struct SharedStrings {
    text: String,
    /// The offset of each string, and the length of `text`.
    bounds: Vec<usize>,
}

impl SharedStrings {
    pub fn read(package: &Package, path: &str) -> Result<Self> {
        package.budget.check_shared_strings(package.get_size(path))?;
        let (mut xml, mut strings) = (package.open_xml(path)?, Self { text: String::new(), bounds: vec![0] });
        loop {
            match (xml.next_token()?, xml.get_name()) {
                (Token::EndOfFile, _) => return Ok(strings),
                (Token::Start, b"si") => read_rich_text(&mut xml, b"si", &mut strings.text)?,
                (Token::Empty, b"si") => {}
                _ => continue,
            }
            strings.bounds.push(strings.text.len());
        }
    }

    #[inline]
    pub fn get(&self, index: Option<u32>) -> Result<&[u8]> {
        match index.and_then(|index| self.bounds.get(index as usize..)) {
            Some(&[start, end, ..]) => Ok(&self.text.as_bytes()[start..end]),
            _ => Err(Error::corrupt("a shared string is missing")),
        }
    }
}

/// After the start tag of `element`, appends the text of its runs, without their phonetic guides.
pub fn read_rich_text(xml: &mut XmlReader, element: &[u8], text: &mut String) -> Result<()> {
    let mut is_phonetic = false;
    loop {
        match (xml.next_inner_token()?, xml.get_name()) {
            (Token::Start, b"t") if !is_phonetic => {
                // An escape does not span runs.
                let start = text.len();
                xml.read_text(text)?;
                decode_escapes(text, start);
            }
            (token, b"rPh") => is_phonetic = token == Token::Start,
            (Token::End, name) if name == element => return Ok(()),
            _ => {}
        }
    }
}

/// From the offset `start` on, replaces each `_x000D_` by the UTF-16 code unit that it stands for.
pub fn decode_escapes(text: &mut String, start: usize) {
    if !text.as_bytes()[start..].windows(2).any(|pair| pair == b"_x") {
        return;
    }
    let escaped = text.split_off(start);
    let (mut rest, mut units) = (escaped.as_str(), Vec::new());
    while let Some(character) = rest.chars().next() {
        let digits = rest.strip_prefix("_x").and_then(|it| it.get(..5)?.strip_suffix('_'));
        match digits.filter(|it| !it.starts_with('+')).and_then(|it| u16::from_str_radix(it, 16).ok()) {
            Some(unit) => {
                units.push(unit);
                rest = &rest["_x0000_".len()..];
            }
            None => {
                units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
                rest = &rest[character.len_utf8()..];
            }
        }
    }
    text.push_str(&String::from_utf16_lossy(&units));
}
