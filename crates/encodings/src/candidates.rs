//! Lists the encodings that a sample may have: chardetng's guesses, and any that decodes it more plausibly.

use crate::alphabets::{MULTI_BYTE, list_known_encodings};
use crate::decoder::decode_lossy;
use crate::plausibility::compute_penalty;
use crate::sample::Word;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// With fewer non-ASCII bytes than this, chardetng confuses scripts.
const MIN_SCRIPT_BYTES: usize = 16;
/// One word or byte in this many may be foreign or malformed without counting against an encoding.
const OUTLIER_RATIO: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    pub encoding: String,
    /// A word on which the candidates differ, decoded with `encoding`, and its line number.
    pub example: String,
    pub line: u64,
}

/// Returns the candidates, most plausible first. No two decode `words` identically.
pub fn list_candidates(words: &[Word], region: Option<&str>) -> Vec<Candidate> {
    let encodings = list_encodings(words, region);
    let count_differing_pairs = |word: &&Word| {
        let pairs = encodings.iter().flat_map(|left| encodings.iter().map(move |right| (left, right)));
        pairs.filter(|(left, right)| decodes_differently(word, left, right)).count()
    };
    let example = words.iter().rev().max_by_key(count_differing_pairs);
    let create_candidate = |encoding: &String| Candidate {
        encoding: encoding.clone(),
        example: example.map(|word| format_example(word, encoding, &encodings)).unwrap_or_default(),
        line: example.map_or(1, |word| word.line),
    };
    encodings.iter().map(create_candidate).collect()
}

fn list_encodings(words: &[Word], region: Option<&str>) -> Vec<String> {
    // chardetng panics on a malformed domain, and ignores those that are sold worldwide.
    let tld = region.map(str::to_ascii_lowercase).filter(|tld| {
        tld.bytes().all(|byte| byte.is_ascii_alphabetic())
            && EncodingDetector::tld_may_affect_guess(Some(tld.as_bytes()))
    });
    // With no hint, chardetng decodes `£12.50` as `Ł12.50`. With a Western hint, it decodes `Łódź` as `£ódŸ`.
    let hints = if tld.is_some() { &[tld.as_deref()][..] } else { &[Some("uk"), None] };
    let guesses =
        guess_despite_malformed(words, hints).unwrap_or_else(|| guess_encodings(words.iter(), hints));
    let mut encodings = Vec::new();
    extend_distinct(&mut encodings, guesses.iter().map(String::as_str), words);
    // Rows that were appended as UTF-8 would be decoded as `CafÃ©`.
    let is_utf8 =
        |word: &Word| str::from_utf8(&word.bytes).is_ok() && compute_penalty(&word.bytes, "utf-8", None) == 0;
    let has_utf8_rows = encodings[0] == "windows-1252" && words.iter().any(is_utf8);
    add_alternatives(&mut encodings, words, tld.as_deref());
    extend_distinct(&mut encodings, has_utf8_rows.then_some("utf-8").into_iter(), words);
    encodings
}

/// Adds to chardetng's guesses each encoding with a clearly lower penalty, and sorts by penalty.
fn add_alternatives(encodings: &mut Vec<String>, words: &[Word], region: Option<&str>) {
    let (sample, guess) = (join_words(words.iter()), encodings[0].clone());
    let penalties = encodings.iter().map(|encoding| compute_penalty(&sample, encoding, region));
    let (best, worst) =
        penalties.fold((usize::MAX, 0), |(min, max), penalty| (min.min(penalty), max.max(penalty)));
    // These three guesses are rarely wrong, even for one word.
    let accepts_ties = region.is_none()
        && count_non_ascii(&sample) < MIN_SCRIPT_BYTES
        && !["windows-1252", "windows-1251", "shift_jis"].contains(&guess.as_str());
    let is_alternative = |encoding: &&str| {
        let penalty = compute_penalty(&sample, encoding, region);
        // On the words that differ, the penalty must be less than half that of the guess.
        let compute_margin = || {
            let differing =
                join_words(words.iter().filter(|word| decodes_differently(word, encoding, &guess)));
            compute_penalty(&differing, encoding, region) + count_non_ascii(&differing) / OUTLIER_RATIO
        };
        penalty <= best && (accepts_ties || worst > penalty + compute_margin())
    };
    if worst > 0 || accepts_ties {
        extend_distinct(encodings, list_known_encodings().filter(is_alternative), words);
        encodings.sort_by_cached_key(|encoding| compute_penalty(&sample, encoding, region));
    }
}

/// Returns chardetng's guess for each top-level domain in `hints`.
fn guess_encodings<'a>(words: impl Iterator<Item = &'a Word>, hints: &[Option<&str>]) -> Vec<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&join_words(words), false);
    let guesses = hints.iter().map(|hint| detector.guess(hint.map(str::as_bytes), Utf8Detection::Deny));
    guesses.map(|encoding| encoding.name().to_ascii_lowercase()).collect()
}

/// chardetng excludes an encoding on one malformed sequence, so this retries without a few malformed words.
fn guess_despite_malformed(words: &[Word], hints: &[Option<&str>]) -> Option<Vec<String>> {
    MULTI_BYTE.iter().find_map(|&(encoding, _)| {
        let is_valid =
            |word: &&Word| !decode_lossy(encoding, &word.bytes).contains(char::REPLACEMENT_CHARACTER);
        let malformed_count = words.len() - words.iter().filter(is_valid).count();
        (1..=words.len().div_ceil(OUTLIER_RATIO))
            .contains(&malformed_count)
            .then(|| guess_encodings(words.iter().filter(is_valid), hints))
            .filter(|guesses| malformed_count < words.len() && guesses.iter().all(|guess| guess == encoding))
    })
}

/// Appends each of `additions` that decodes `words` differently from all of `encodings`.
fn extend_distinct<'a>(
    encodings: &mut Vec<String>,
    additions: impl Iterator<Item = &'a str>,
    words: &[Word],
) {
    for addition in additions {
        if encodings
            .iter()
            .all(|encoding| words.iter().any(|word| decodes_differently(word, encoding, addition)))
        {
            encodings.push(addition.to_owned());
        }
    }
}

fn count_non_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

fn join_words<'a>(words: impl Iterator<Item = &'a Word>) -> Vec<u8> {
    words.flat_map(|word| word.bytes.iter().chain(b" ")).copied().collect()
}

fn decodes_differently(word: &Word, left: &str, right: &str) -> bool {
    left != right && decode_lossy(left, &word.bytes) != decode_lossy(right, &word.bytes)
}

/// Decodes `word`, and trims it to the characters around the first difference between `all_encodings`.
fn format_example(word: &Word, encoding: &str, all_encodings: &[String]) -> String {
    const CONTEXT_LENGTH: usize = 16;
    let text = decode_lossy(encoding, &word.bytes);
    let count_common_prefix = |other: &String| {
        text.chars()
            .zip(decode_lossy(other, &word.bytes).chars())
            .take_while(|(left, right)| left == right)
            .count()
    };
    let start =
        all_encodings.iter().map(count_common_prefix).min().unwrap_or(0).saturating_sub(CONTEXT_LENGTH);
    text.chars().skip(start).take(2 * CONTEXT_LENGTH).collect()
}
