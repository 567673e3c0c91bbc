//! The encodings that are compared with chardetng's guess, and the alphabets of each.

use icu_locale::exemplar_chars::{ExemplarCharacters, ExemplarCharactersBorrowed};
use icu_locale::subtags::Language;
use icu_locale::{LanguageIdentifier, LocaleExpander};

/// One alphabet, as Western lists of names mix languages. It omits Icelandic and Finnish, whose `ð`, `þ` and `š`
/// are more often misdecoded Turkish or Mac Roman.
const WESTERN: &[&str] = &["ca+da+de+es+fr+it+nl+pt+sv"];
const CENTRAL: &[&str] = &["cs", "hr", "hu", "pl", "ro", "sk"];
const CYRILLIC: &[&str] = &["ru", "sr", "uk"];

/// Encoding names with their alphabets. Of two that decode a sample identically, the first is reported.
type EncodingTable = &'static [(&'static str, &'static [&'static str])];

const SINGLE_BYTE: EncodingTable = &[
    ("windows-1252", WESTERN),
    ("windows-1250", CENTRAL),
    ("windows-1254", &["tr"]),
    ("windows-1257", &["et", "lt", "lv"]),
    ("iso-8859-15", WESTERN),
    ("iso-8859-2", CENTRAL),
    ("macintosh", WESTERN),
    ("ibm850", WESTERN),
    ("ibm852", CENTRAL),
    ("windows-1251", CYRILLIC),
    ("koi8-u", CYRILLIC),
    ("ibm866", CYRILLIC),
    ("windows-1253", &["el"]),
    ("iso-8859-7", &["el"]),
    ("windows-1255", &["he"]),
    ("windows-1256", &["ar", "fa"]),
    ("windows-874", &["th"]),
];
pub const MULTI_BYTE: EncodingTable = &[
    ("shift_jis", &["ja"]),
    ("euc-jp", &["ja"]),
    ("gbk", &["zh"]),
    ("big5", &["zh-Hant"]),
    ("euc-kr", &["ko"]),
];

pub fn list_known_encodings() -> impl Iterator<Item = &'static str> {
    SINGLE_BYTE.iter().chain(MULTI_BYTE).map(|entry| entry.0)
}

/// The lowercase letters of one or more languages, from CLDR.
pub struct Alphabet(Vec<ExemplarCharactersBorrowed<'static>>);

impl Alphabet {
    /// The alphabet of the main language of `region`. Empty if there is no `region`.
    pub fn from_region(region: Option<&str>) -> Self {
        let mut language =
            LanguageIdentifier::from((Language::UNKNOWN, None, region.and_then(|code| code.parse().ok())));
        LocaleExpander::new_common().maximize(&mut language);
        Self::from_languages([language].into_iter())
    }

    fn from_languages(languages: impl Iterator<Item = LanguageIdentifier>) -> Self {
        Self(languages.flat_map(|language| ExemplarCharacters::try_new_main(&language.into())).collect())
    }

    pub fn contains(&self, letter: char) -> bool {
        self.0.iter().any(|letters| letters.contains(letter))
    }
}

/// Empty if `encoding` is in neither table.
pub fn list_alphabets(encoding: &str) -> Vec<Alphabet> {
    let entries = SINGLE_BYTE.iter().chain(MULTI_BYTE).filter(|entry| entry.0 == encoding);
    let load_alphabet = |tags: &&str| Alphabet::from_languages(tags.split('+').flat_map(str::parse));
    entries.flat_map(|entry| entry.1).map(load_alphabet).collect()
}
