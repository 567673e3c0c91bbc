//! Maps the full-width forms that Chinese, Japanese and Korean input methods produce to ASCII.

use std::borrow::Cow;

/// The first UTF-8 byte of every full-width form.
const LEAD_BYTE: u8 = 0xef;

pub fn is_digit(character: char) -> bool {
    matches!(character, '０'..='９')
}

/// `cell` with ASCII in place of full-width forms. It is borrowed if it has none.
#[inline]
pub fn fold(cell: &[u8]) -> Cow<'_, [u8]> {
    let folded = cell.contains(&LEAD_BYTE).then(|| fold_text(str::from_utf8(cell).ok()?)).flatten();
    folded.map_or(Cow::Borrowed(cell), |folded| Cow::Owned(folded.into_bytes()))
}

#[cold]
fn fold_text(text: &str) -> Option<String> {
    let fold_char = |(index, character): (usize, char)| match character {
        // It separates thousands or list items, and must not become a decimal comma.
        '，' if text[index..].chars().skip(1).take(3).filter(|next| next.is_numeric()).count() < 3 => {
            character
        }
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    };
    Some(text.char_indices().map(fold_char).collect::<String>()).filter(|folded| folded != text)
}
