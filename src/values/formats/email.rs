//! Common email addresses: no quoted local parts or comments, and a domain with a dot.

use crate::core::batch::{Span, Text};
use crate::core::simd::Lane;

pub fn is_valid(cell: &[u8]) -> bool {
    let Some((local, domain)) = str::from_utf8(cell).ok().and_then(|address| address.split_once('@')) else {
        return false;
    };
    // Scripts with combining marks need more than letters and digits, but nothing invisible.
    let is_letter = |character: char| match character {
        '\u{2000}'..='\u{206f}' | '\u{3000}'..='\u{3002}' | '\u{feff}' | '\u{fffd}' => false,
        _ => character.is_ascii_alphanumeric() || character > '¿',
    };
    let is_atom = |atom: &str| {
        !atom.is_empty()
            && atom.chars().all(|character| is_letter(character) || "!#$%&'*+-/=?^_`{|}~".contains(character))
    };
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && !label.starts_with('-')
            && !label.ends_with('-')
            && label.chars().all(|character| is_letter(character) || character == '-')
    };
    let is_top_level = |label: &str| label.len() >= 2 && !label.ends_with(|last: char| last.is_ascii_digit());
    cell.len() <= 254
        && local.len() <= 64
        && local.split('.').all(is_atom)
        && domain.split('.').all(is_label)
        && domain.rsplit_once('.').is_some_and(|(_, last)| is_top_level(last))
}

/// Fast path for runs of ASCII letters and digits with single punctuation marks between them. `is_valid` checks all
/// other cells.
#[inline]
pub fn is_simple_ascii(text: &Text, cell: Span) -> bool {
    let len = cell.len();
    if !(6..=48).contains(&len) {
        return false;
    }
    let lanes = text.load::<48>(cell.start as usize).as_chunks().0;
    let classify = |index: usize| {
        let lane = Lane::new(&lanes[index]);
        let words = lane.between(b'a', b'z') | lane.between(b'A', b'Z') | lane.digits();
        [words, lane.equal(b'@'), lane.equal(b'.'), lane.equal(b'-'), lane.any_of(*b"_+")]
            .map(|mask| u64::from(mask) << (index * 16))
    };
    let join = |one: [u64; 5], other: [u64; 5]| std::array::from_fn(|class| one[class] | other[class]);
    let mut masks = join(classify(0), classify(1));
    if len > 32 {
        masks = join(masks, classify(2));
    }
    let inside = (1 << len) - 1;
    let [words, at, dots, hyphens, local_marks] = masks.map(|mask| mask & inside);
    let marks = at | dots | hyphens | local_marks;
    let edges = 1 | 0b11 << (len - 2);
    // With one `@`, a mask is greater than its bit exactly if it has a bit in the domain.
    (words | marks == inside)
        & (marks & (marks << 1 | edges) == 0)
        & at.is_power_of_two()
        & (dots > at)
        & (local_marks < at)
        & !text.get(cell)[len - 1].is_ascii_digit()
}
