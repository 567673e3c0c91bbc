//! Unicode normalization.

/// Returns `text` in NFKC. WebAssembly builds use the JavaScript engine's tables, which keeps the module small.
pub fn normalize_nfkc(text: &str) -> String {
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFKC").into();
    #[cfg(not(target_arch = "wasm32"))]
    return unicode_normalization::UnicodeNormalization::nfkc(text).collect();
}

/// Returns `text` in NFKD, in which accents are characters of their own.
pub fn normalize_nfkd(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    #[cfg(target_arch = "wasm32")]
    return js_sys::JsString::from(text).normalize("NFKD").into();
    #[cfg(not(target_arch = "wasm32"))]
    return unicode_normalization::UnicodeNormalization::nfkd(text).collect();
}

/// Text that is equal for spellings that differ only in case and Unicode form.
pub fn fold_case(text: &str) -> String {
    // Lower case first, for `ẞ`. Turkish `İ` is the capital of `i`.
    let mut folded = String::new();
    for character in normalize_nfkd(text).to_lowercase().to_uppercase().chars() {
        if character != '\u{307}' || !folded.ends_with('I') {
            folded.push(character);
        }
    }
    folded
}
