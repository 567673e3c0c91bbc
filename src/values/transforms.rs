//! The `transforms` of a field, which change a cell's text before anything reads it.
//!
//! A cell that is not UTF-8 is left for its row to be rejected.

use crate::core::batch::{Span, Text};
use crate::core::simd::Lane;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;
use tsify::Tsify;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Transform {
    Trim,
    CollapseSpaces,
    Lower,
    Upper,
    Capitalize,
}

pub fn apply(transforms: &[Transform], text: &mut Text, cell: Span) -> Span {
    transforms.iter().fold(cell, |cell, &transform| match transform {
        Transform::Trim => trim(text, cell),
        _ if !text.has(cell, |lane| lane.between(0x80, 0xff)) => transform_ascii(transform, text, cell),
        _ => match str::from_utf8(text.get(cell)).map(|raw| transform_unicode(transform, raw)) {
            Ok(changed) => text.push(changed.as_bytes()),
            Err(_) => cell,
        },
    })
}

/// The cell without the white space around it.
#[inline]
pub fn trim(text: &Text, cell: Span) -> Span {
    let raw = text.get(cell);
    let trimmed = super::trim(raw);
    let start = cell.start as usize + (trimmed.as_ptr().addr() - raw.as_ptr().addr());
    Span::new(start, start + trimmed.len())
}

fn transform_ascii(transform: Transform, text: &mut Text, cell: Span) -> Span {
    let (first, rest) = match transform {
        Transform::Upper => (b'a', b'a'),
        Transform::Capitalize => (b'a', b'A'),
        Transform::Lower => (b'A', b'A'),
        _ => return collapse_ascii(text, cell),
    };
    // The letters from this `a` on get the other case.
    let flip = |byte: u8, a: u8| byte ^ u8::from(byte.wrapping_sub(a) < 26) << 5;
    let lead = flip(text.load::<1>(cell.start as usize)[0], first);
    for at in (0..cell.len()).step_by(16) {
        let changed = text.load::<16>(cell.start as usize + at).map(|byte| flip(byte, rest));
        text.spare(at + 16)[at..][..16].copy_from_slice(&changed);
    }
    text.spare(1)[0] = lead;
    text.advance(cell.len())
}

fn collapse_ascii(text: &mut Text, cell: Span) -> Span {
    // A space that ends a lane may be the first of two.
    let may_change =
        |lane: Lane| lane.between(b'\t', b'\r') | lane.equal(b' ') & (lane.equal(b' ') >> 1 | 1 << 15);
    if !text.has(cell, may_change) {
        return cell;
    }
    let Ok(collapsed) = text.rewrite(cell, 0, |raw, collapsed| {
        let (mut len, mut follows_space) = (0, false);
        for &byte in raw {
            let is_space = matches!(byte, b' ' | b'\t'..=b'\r');
            collapsed[len] = if is_space { b' ' } else { byte };
            len += usize::from(!(is_space & follows_space));
            follows_space = is_space;
        }
        Ok::<_, Infallible>(len)
    });
    collapsed
}

fn transform_unicode(transform: Transform, raw: &str) -> String {
    match transform {
        Transform::Lower => raw.to_lowercase(),
        Transform::Upper => raw.to_uppercase(),
        Transform::Capitalize => capitalize(raw),
        _ => raw.chars().fold(String::with_capacity(raw.len()), |mut collapsed, character| {
            if !character.is_whitespace() {
                collapsed.push(character);
            } else if !collapsed.ends_with(' ') {
                collapsed.push(' ');
            }
            collapsed
        }),
    }
}

/// The first character in title case, and the rest in lower case.
fn capitalize(raw: &str) -> String {
    let Some(first) = raw.chars().next() else {
        return String::new();
    };
    let mut upper = first.to_uppercase();
    let mut title = String::with_capacity(raw.len());
    match first {
        'Ǆ'..='ǆ' => title.push('ǅ'),
        'Ǉ'..='ǉ' => title.push('ǈ'),
        'Ǌ'..='ǌ' => title.push('ǋ'),
        'Ǳ'..='ǳ' => title.push('ǲ'),
        // Georgian has capitals only for text that is all in them.
        'ა'..='ჿ' => title.push(first),
        _ => title.extend(upper.next().into_iter().chain(upper.flat_map(char::to_lowercase))),
    }
    // The whole is lowered at once, since a sigma's form depends on what precedes it.
    title.extend(raw.to_lowercase().chars().skip(first.to_lowercase().count()));
    title
}

#[cfg(test)]
mod tests {
    use super::*;
    use Transform::*;

    #[test]
    fn applies_transforms() {
        let cases: &[(&[Transform], &str, &str)] = &[
            (&[Trim], " \t a  b \r\n", "a  b"),
            (&[Trim], "\u{a0} é\u{3000}", "é"),
            (&[Trim], "   ", ""),
            (&[Trim, CollapseSpaces, Lower, Upper, Capitalize], "", ""),
            (&[CollapseSpaces], "  a \t b\r\nc ", " a b c "),
            (&[CollapseSpaces], "é\u{a0} b\u{200b}c", "é b\u{200b}c"),
            (&[CollapseSpaces], "fifteen letters  and", "fifteen letters and"),
            (&[Upper], "more than `sixteen` {letters}", "MORE THAN `SIXTEEN` {LETTERS}"),
            (&[Lower], "@AZ[", "@az["),
            (&[Trim, CollapseSpaces], "  a   b ", "a b"),
            (&[Lower], "Ann@Example.COM", "ann@example.com"),
            (&[Lower], "ΟΔΟΣ É", "οδος é"),
            (&[Upper], "sku-1a", "SKU-1A"),
            (&[Upper], "straße", "STRASSE"),
            (&[Capitalize], "mcDONALD", "Mcdonald"),
            (&[Capitalize], "mary Ann", "Mary ann"),
            (&[Capitalize], "éLAN", "Élan"),
            (&[Capitalize], "ßa", "Ssa"),
            (&[Capitalize], "ǆep", "ǅep"),
            (&[Capitalize], "ΩΣ", "Ως"),
            (&[Capitalize], "İZMIR", "İzmir"),
            (&[Capitalize], "თბილისი", "თბილისი"),
            (&[Capitalize, Trim], " ann", "ann"),
            (&[Trim, Capitalize], " ann", "Ann"),
        ];
        for &(transforms, raw, expected) in cases {
            let mut text = Text::from(raw.as_bytes());
            let changed = apply(transforms, &mut text, Span::new(0, raw.len()));
            assert_eq!(str::from_utf8(text.get(changed)), Ok(expected), "{raw:?}");
            assert!(text.bytes().starts_with(raw.as_bytes()), "{raw:?} is kept for its issues");
        }
    }
}
