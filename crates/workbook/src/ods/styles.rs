//! Resolves the name of an OpenDocument cell style to its number format.

use crate::error::Result;
use crate::number_format::NumberFormat;
use crate::xml::{Token, XmlReader, is_true};
use std::collections::HashMap;

type Name = Vec<u8>;

#[derive(Default)]
pub struct Styles {
    data_styles: HashMap<Name, NumberFormat>,
    /// The data style and the parent of each cell style.
    cell_styles: HashMap<Name, (Option<Name>, Option<Name>)>,
}

impl Styles {
    pub fn get_format<'a>(&'a self, mut name: &'a [u8]) -> NumberFormat {
        /// The parents of a damaged file may form a cycle.
        const MAX_DEPTH: usize = 16;
        for _ in 0..MAX_DEPTH {
            match self.cell_styles.get(name) {
                Some((Some(data_style), _)) => {
                    return self.data_styles.get(data_style).copied().unwrap_or_default();
                }
                Some((None, Some(parent))) => name = parent,
                _ => break,
            }
        }
        NumberFormat::Number
    }

    /// Reads the element whose tag is `token`, if it defines a style.
    pub fn read_element(&mut self, xml: &mut XmlReader, token: Token) -> Result<()> {
        let get_name = |attribute| xml.get_attribute(attribute).map(Name::from);
        let Some(name) = get_name("name") else { return Ok(()) };
        let format = match (token, xml.get_name()) {
            (_, b"style") if xml.get_attribute("family") == Some(b"table-cell") => {
                self.cell_styles.insert(name, (get_name("data-style-name"), get_name("parent-style-name")));
                return Ok(());
            }
            (_, b"time-style")
                if xml.get_attribute("truncate-on-overflow").is_some_and(|it| !is_true(it)) =>
            {
                NumberFormat::Duration
            }
            (Token::Start, b"date-style") => read_date_style(xml)?,
            (Token::Start, b"number-style") => read_number_style(xml)?,
            _ => return Ok(()),
        };
        self.data_styles.insert(name, format);
        Ok(())
    }
}

fn read_date_style(xml: &mut XmlReader) -> Result<NumberFormat> {
    let mut format = NumberFormat::Date;
    loop {
        match (xml.next_inner_token()?, xml.get_name()) {
            (Token::End, b"date-style") => return Ok(format),
            (_, b"hours" | b"minutes") => format = NumberFormat::DateTime,
            _ => {}
        }
    }
}

/// Recognizes the styles that correspond to the format codes `00000` and `000-00-0000`.
fn read_number_style(xml: &mut XmlReader) -> Result<NumberFormat> {
    let (mut digit_count, mut dashes, mut is_plain) = (0, 0, true);
    loop {
        match (xml.next_inner_token()?, xml.get_name()) {
            (Token::End, b"number-style") => break,
            (Token::Start | Token::Empty, b"number") => {
                digit_count = xml.get_integer("min-integer-digits").unwrap_or(0);
                is_plain &= xml.get_integer("decimal-places") == Some(0)
                    && !xml.get_attribute("grouping").is_some_and(is_true);
            }
            (Token::Start, b"embedded-text" | b"text") => {
                let (position, mut text) = (xml.get_integer("position"), String::new());
                xml.read_text(&mut text)?;
                match (position.filter(|it| (1..digit_count.min(32)).contains(it)), text.trim()) {
                    (Some(position), "-") => dashes |= 1 << position,
                    (_, text) => is_plain &= position.is_none() && text.is_empty(),
                }
            }
            _ => {}
        }
    }
    let is_padded = is_plain && (2..=NumberFormat::MAX_PADDED_DIGITS.into()).contains(&digit_count);
    Ok(if is_padded {
        NumberFormat::ZeroPadded { digit_count: digit_count as u8, dashes }
    } else {
        NumberFormat::Number
    })
}
