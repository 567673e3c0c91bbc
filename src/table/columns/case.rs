//! Rewrites a name in snake case or camel case, in any script.

use crate::options::HeaderCase;
use crate::table::names::is_word_character;

/// A name with no letter or digit, such as `#`, stays as it is.
pub fn convert_case(case: HeaderCase, name: &str) -> String {
    let mut words = split_words(name);
    match case {
        _ if words.is_empty() => name.to_owned(),
        HeaderCase::Snake => words.join("_"),
        HeaderCase::Camel => {
            for word in &mut words[1..] {
                let mut rest = word.chars();
                *word = rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect();
            }
            words.concat()
        }
    }
}

/// The words in lower case. They end at spaces and punctuation, and at the case changes in `orderID` or `HTTPCode`.
fn split_words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().filter(|it| !matches!(it, '\'' | '’')).collect();
    let mut words = Vec::new();
    for run in letters.split(|&it| !is_word_character(it)).filter(|run| !run.is_empty()) {
        let is_lower = |index: usize| run.get(index).is_some_and(|it| it.is_lowercase());
        // The "s" of "IDs" starts no word.
        let starts_word =
            |index: usize| is_lower(index + 1) && (run[index + 1] != 's' || is_lower(index + 2));
        let is_word_boundary =
            |&index: &usize| run[index].is_uppercase() && (is_lower(index - 1) || starts_word(index));
        let mut start = 0;
        for end in (1..run.len()).filter(is_word_boundary).chain([run.len()]) {
            words.push(String::from_iter(&run[start..end]).to_lowercase());
            start = end;
        }
    }
    words
}
