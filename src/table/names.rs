//! Compares the names of columns.

use crate::core::{suggest, unicode};
use crate::schema::Field;

/// Whether `character` is part of a word. Includes combining accents and tone marks, which `is_alphanumeric` excludes.
pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || matches!(character, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{109f}' | '\u{3099}' | '\u{309a}')
}

/// `name` in upper case, without spaces and punctuation. A name of only punctuation, such as `#`, is just trimmed.
pub fn normalize_name(name: &str) -> String {
    // macOS writes `é` as two characters.
    let name = if name.is_ascii() { name } else { &unicode::normalize_nfkc(name) };
    let mut letters = name.to_uppercase();
    letters.retain(is_word_character);
    if letters.is_empty() { name.trim().to_owned() } else { letters }
}

/// The distance between two normalized names, if it is small enough for one to be a variant of the other.
pub fn get_name_distance(left: &str, right: &str) -> Option<usize> {
    let letters = |name| str::chars(name).filter(|it| !it.is_ascii_digit());
    let (shorter, longer) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    // Names that differ only in digits, such as `address1` and `address2`, are different columns.
    if shorter.len() == longer.len() && left != right && letters(left).eq(letters(right)) {
        return None;
    }
    let max_distance = longer.chars().count() / 3;
    let distance =
        (longer.len() - shorter.len() <= 2 * max_distance).then(|| suggest::get_edit_distance(left, right));
    let is_affix = shorter.len() >= 3 && (longer.starts_with(shorter) || longer.ends_with(shorter));
    distance.filter(|&distance| distance <= max_distance).or(is_affix.then_some(longer.len() - shorter.len()))
}

/// The names that a field's column may have, other than the field's own.
pub fn get_alternative_names(field: &Field) -> impl Iterator<Item = &str> {
    field.aliases.iter().flatten().chain(&field.title).map(String::as_str)
}

/// The name of a column that the file doesn't name.
pub fn get_positional_name(index: usize) -> String {
    format!("column_{}", index + 1)
}
