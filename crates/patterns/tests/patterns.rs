use csv_preflight_patterns::Pattern;

/// A pattern, values that match it, and values that don't.
#[rustfmt::skip]
const CASES: &[(&str, &[&str], &[&str])] = &[
    ("", &[""], &["a"]),
    ("a|ab", &["a", "ab"], &["abc", "xa", "", "a\n"]),
    (r"[A-Z]{2}-\d{3,4}", &["AB-123", "AB-1234", "AB-١٢٣"], &["AB-12", "ab-123", "AB-12345"]),
    ("^a.*$", &["a", "abc", "a😀"], &["ba", "^a", "a\nb", "a\rb"]),
    (r"^\d+$|^-$", &["12", "-"], &["12$", "^12", "-$", "^-"]),
    (r"(^a$|^b$)", &["a", "b"], &["a$", "^b"]),
    (r"\A\d\z", &["1"], &["11"]),
    (r"$\d+", &["$12"], &["12"]),
    (r"($|€)\d+", &["$12", "€12"], &["12"]),
    (r"^$?\d+$?$", &["12", "$12", "12$"], &["12$$"]),
    (r"^(^a$|$)$", &["a", ""], &["^a", "a$", "$"]),
    (r"US$\d+", &["US$5"], &["US5"]),
    (r"\d^\d", &["2^3"], &["23"]),
    (r"(\d+(;|$))+", &["1;2", "1;2;"], &["1;;", "1$"]),
    (r"((^|;)\d)+", &["1;2"], &["12", "^1"]),
    (".{2}", &["é😀", "ab"], &["é", "abc"]),
    (r"\w+", &["snake_case", "Größe2", "東京"], &["a b", "a-b", "a+b"]),
    (r"\W\S\D", &["-aa"], &["aaa", "- a", "-a1"]),
    (r"\s", &[" ", "\t"], &["\u{A0}"]),
    (r"\i\c*", &["_a.b-1", "é:x"], &["1a", "-a", "a b"]),
    (r"\I\C", &["1 "], &["a ", "11"]),
    (r"\p{Lu}\p{Ll}+\P{L}", &["Élan1", "Иван!"], &["élan1", "Élan"]),
    (r"\p{IsBasicLatin}+\p{IsLatin-1Supplement}", &["café"], &["cafe", "cafő"]),
    (r"\p{IsGreek}\P{IsCyrillic}\p{Han}", &["αa東"], &["aa東", "αи東"]),
    ("[a-z-[aeiou]]+", &["xyz"], &["xaz", "-"]),
    ("[^a-z-[0-9]]", &["A"], &["a", "1"]),
    ("[a-z-[a-f-[c]]]", &["c", "g"], &["a", "f"]),
    (r"[\w-[\d_]]", &["é"], &["1", "_"]),
    (r"[\w-.]+", &["a-b.c"], &["a/b"]),
    ("[-a][a-][+--]", &["--,", "aa+"], &["bb+"]),
    ("[a&&b~~[^$]+", &["a&b~[^$"], &["c"]),
    (r"[\[\]\\\-]+", &[r"[]\-"], &["a"]),
    (r"[^\S\n]", &[" "], &["\n", "a"]),
    (r"(?:a+?)(?<rest>b??)\/\<\ #", &["aa/< #"], &["aa"]),
    (r"(?i)^é[a-c]$", &["ÉB"], &["eb", "^éb"]),
    (r"\x41\u00E9[\u{1F600}-\u{1F64F}]", &["Aé😀"], &["Ae😀"]),
    (r"^(?=.*[A-Z])(?=.*\d).{4,}$", &["aB3d", "1éÉZ"], &["ab3d", "aBcd", "B3d"]),
    (r"(?!0000)\d{4}", &["0001"], &["0000", "00001"]),
    ("((?!ab).)*", &["", "ba", "aacb"], &["ab", "cabc"]),
    (r"^(?!$)(?!.*\s$).*", &["a", "$5", "a $b"], &["", "a "]),
    ("(?=a(?!b)).+|x(?=y).", &["a", "ac", "xy"], &["ab", "xz", "b"]),
    ("(?i)(?!null$).+", &["nulls"], &["NULL", "null"]),
    ("P(?=.)(1D)?(T(?=.)(1H)?)?", &["P1D", "PT1H"], &["P", "PT", "P1DT"]),
    ("(?=a)?(?=b)*b(?!.)|(?!)c|(?=)d", &["b", "d"], &["c", "a"]),
    ("{a}]", &["{a}]"], &["a"]),
    (r"[\p{L} ]{1,255}", &["Zoë Weiß"], &[""]),
];

#[test]
fn values_match_as_a_whole() {
    for &(source, matching, others) in CASES {
        let mut pattern = Pattern::new(source).unwrap_or_else(|error| panic!("{source}: {error}"));
        let values = matching.iter().chain(others).map(|value| value.as_bytes());
        let failed: Vec<_> = pattern.mismatches(values).map(|position| position as usize).collect();
        assert_eq!(failed, Vec::from_iter(matching.len()..matching.len() + others.len()), "{source}");
    }
}

#[test]
fn reports_invalid_patterns() {
    let cases = [
        ("(a", "unclosed group"),
        ("a)", "unopened group"),
        ("[a", "never closed"),
        ("[]", "empty"),
        ("[z-a]", "range"),
        ("a{2", "never closed"),
        ("a{3,2}", "range"),
        ("*a", "repetition"),
        ("a++", "one repeat follows another"),
        ("a\\", "lone backslash"),
        (&"(?=a)".repeat(101), "look-aheads"),
        ("(?<!a)b", "look-behind"),
        (r"(a)\1", "back-references"),
        (r"\ba", "whole value"),
        (r"\q", "no known escape"),
        (r"\uD83D", "names no character"),
        (r"\p{Letters}", "no Unicode category"),
        (r"\p{IsKlingon}", "no Unicode category"),
        ("[[:alpha:]]", "POSIX"),
        ("[a-[b]c]", "must end its class"),
        ("/^a$/i", "slashes"),
        ("((a{1000}){1000}){1000}", "too large"),
        (&"(".repeat(50_000), "unclosed group"),
        (&format!("{}a{}", "(".repeat(40_000), ")".repeat(40_000)), "nested"),
        (&"[a-".repeat(1_000), "nested too deeply"),
        (&r"\w".repeat(40_000), "too long"),
        (&"a".repeat(200_000), "too long"),
    ];
    for (source, expected) in cases {
        let error = Pattern::new(source).err();
        assert!(error.as_ref().is_some_and(|it| it.contains(expected)), "{source:.40}: {error:?}");
    }
}

#[test]
fn does_not_backtrack_exponentially() {
    let long = "a".repeat(100_000);
    for source in ["(a+)+b", "(a|aa)*b", "(.*a){20}b", "((?=(a+)+b).)+b"] {
        let mut pattern = Pattern::new(source).unwrap();
        assert!(!pattern.matches(long.as_bytes()) && pattern.matches(format!("{long}b").as_bytes()));
    }
}

/// This automaton has more states than its cache holds, so the cache is cleared on the way.
#[test]
fn results_are_correct_after_the_cache_is_cleared() {
    let mut pattern = Pattern::new("[01]*1[01]{20}").unwrap();
    for count in 0..4_000_u64 {
        let bits = count.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 24;
        assert_eq!(pattern.matches(format!("{bits:040b}").as_bytes()), bits >> 20 & 1 == 1);
    }
}
