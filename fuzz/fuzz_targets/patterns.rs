//! A pattern compiles or is rejected, and grouping it changes nothing. The input is a pattern, then one value per line.

#![no_main]

use csv_preflight_patterns::Pattern;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut lines = input.lines();
    let source = lines.next().unwrap_or_default();
    let escape = |it: char| if it.is_ascii_punctuation() { format!("\\{it}") } else { it.to_string() };
    let mut literal =
        Pattern::new(&source.chars().map(escape).collect::<String>()).expect("a literal is rejected");
    assert!(literal.matches(source.as_bytes()), "a literal does not match itself");

    if let (Ok(mut bare), Ok(mut wrapped)) = (Pattern::new(source), Pattern::new(&format!("^({source})$"))) {
        for value in lines.map(str::as_bytes) {
            assert_eq!(bare.matches(value), wrapped.matches(value));
        }
    }
});
