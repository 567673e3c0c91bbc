//! Scores a decoded sample by the characters that real text would not contain.
//!
//! chardetng has no confidence value and no model of Mac Roman or DOS, so this penalty is what exposes `MŸller`.

use crate::alphabets::{Alphabet, list_alphabets};
use crate::decoder::decode_lossy;
use std::collections::BTreeMap;

/// Adds 2 for each misplaced non-ASCII character, and 1 for each letter outside the best-matching alphabet of
/// `encoding` or `region`. If `encoding` has no alphabets, any letter matches.
pub fn compute_penalty(bytes: &[u8], encoding: &str, region: Option<&str>) -> usize {
    let padded: Vec<_> = format!("  {}  ", decode_lossy(encoding, bytes)).chars().collect();
    let regional = Alphabet::from_region(region);
    let (mut misplaced_count, mut letter_counts) = (0, BTreeMap::new());
    for &window in padded.array_windows().filter(|window: &&[char; 5]| !window[2].is_ascii()) {
        let lowercase = window[2].to_lowercase().next().unwrap_or(window[2]);
        if is_misplaced(window) || has_rare_context(window) && !regional.contains(lowercase) {
            misplaced_count += 1;
        } else if is_letter(window[2]) {
            *letter_counts.entry(lowercase).or_insert(0) += 1;
        }
    }
    let count_foreign = |alphabet: &Alphabet| -> usize {
        letter_counts.iter().filter(|(letter, _)| !alphabet.contains(**letter)).map(|(_, count)| count).sum()
    };
    let foreign_count = list_alphabets(encoding).iter().map(count_foreign).min().unwrap_or(0);
    2 * misplaced_count + foreign_count.min(count_foreign(&regional))
}

/// Excludes symbols that Unicode classifies as letters, and half- and full-width forms, which CLDR omits.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'º' | 'ª' | 'µ' | '\u{ff00}'..='\u{ffef}')
}

/// Catches misdecodings that alphabets accept: `Gdañsk`, `Jaunzçlande`, `Plzeò`, `Gyõr`, `Repœblica`, `Û20`.
fn has_rare_context([_, previous, current, next, _]: [char; 5]) -> bool {
    let precedes_vowel = "aeiouyAEIOUYáãéíóõú".contains(next);
    match current {
        'ñ' | 'Ñ' => !precedes_vowel,
        'ç' => is_letter(next) && !precedes_vowel,
        'è' | 'È' | 'ò' => precedes_vowel,
        'õ' | 'Õ' => !"eE".contains(next),
        'œ' => !"uil".contains(next),
        'û' | 'Û' => !is_letter(previous),
        // Word-final forms of Hebrew and Greek.
        'ך' | 'ם' | 'ן' | 'ף' | 'ץ' | 'ς' => is_letter(next),
        _ => false,
    }
}

/// Tests the character class of `current` against its neighbours.
fn is_misplaced([second_previous, previous, current, next, second_next]: [char; 5]) -> bool {
    let (follows_letter, precedes_letter) = (is_letter(previous), is_letter(next));
    match current {
        // Controls, malformed bytes, box drawing and spacing diacritics.
        '\u{80}'..='\u{9f}' | '\u{fffd}' | '─'..='▓' | '¤' | '¦' | '¨' | '¯' | '¸' | '˜' => true,
        // Mixed scripts. CJK has no spaces, so only an isolated character counts: `Tシャツ` is valid.
        '\u{3000}'.. => previous.is_ascii() && next.is_ascii() && (follows_letter || precedes_letter),
        '\u{370}'..'\u{2000}' if previous.is_ascii_alphabetic() || next.is_ascii_alphabetic() => true,
        '\u{370}'..'\u{2000}' if !is_letter(current) => false,
        // `Garc’a` and `L—pez`, unlike `dell’anno`, `it’s` and `yes—no`.
        '’' if follows_letter && next.is_lowercase() => {
            let is_contraction = "dlmrstv".contains(next) && !"aiou".contains(second_next);
            is_letter(second_previous) && !"dlnu".contains(previous) && !is_contraction
        }
        '—' if follows_letter => !(is_letter(second_previous) && precedes_letter && is_letter(second_next)),
        '–' | '…' if follows_letter && precedes_letter => next.is_lowercase() || previous.is_uppercase(),
        // A case change inside a word, or a Latin word with no ASCII letter.
        _ if is_letter(current) => {
            let is_unanchored = !previous.is_ascii() && !next.is_ascii() && current < '\u{370}';
            current.is_uppercase() && (previous.is_lowercase() || follows_letter && next.is_lowercase())
                || current.is_lowercase() && current != 'ß' && next.is_uppercase()
                || is_unanchored
                    && !second_previous.is_ascii_alphabetic()
                    && !second_next.is_ascii_alphabetic()
        }
        // The symbols that may occur inside, after and before a word.
        _ => match (follows_letter, precedes_letter) {
            (true, true) => !"’´·\u{a0}\u{ad}".contains(current),
            (true, false) => !"’‘”“»«…–®™©°²³ºª´€\u{a0}".contains(current),
            (false, true) => !"’‘“„«»–—¿¡°µº•\u{a0}".contains(current),
            (false, false) => false,
        },
    }
}
