//! Decodes a stream with encoding_rs, or with yore for the code pages that encoding_rs lacks or decodes more slowly.

use encoding_rs::{DecoderResult, Encoding};
use std::borrow::Cow;
use yore::code_pages::{CP437, CP850, CP852, CP1250, CP1251, CP1252, CP1254, CP1256};

/// Replaces a malformed sequence. Unlike U+FFFD it is invalid UTF-8, so it never collides with the input.
const MALFORMED_MARKER: u8 = 0xFF;

type DecodeFn = fn(&[u8]) -> Cow<'_, str>;

fn find_code_page(name: &str) -> Option<DecodeFn> {
    match name {
        "ibm437" => Some(|bytes| CP437.decode(bytes)),
        "ibm850" => Some(|bytes| CP850.decode(bytes)),
        "ibm852" => Some(|bytes| CP852.decode(bytes)),
        "windows-1250" => Some(|bytes| CP1250.decode(bytes)),
        "windows-1251" => Some(|bytes| CP1251.decode(bytes)),
        "windows-1252" => Some(|bytes| CP1252.decode(bytes)),
        "windows-1254" => Some(|bytes| CP1254.decode(bytes)),
        "windows-1256" => Some(|bytes| CP1256.decode(bytes)),
        _ => None,
    }
}

/// The lowercase encoding name for a WHATWG label or a DOS code page label.
pub fn resolve_label(label: &str) -> Option<String> {
    let dos_name = label.trim().to_ascii_lowercase().replace("cp", "ibm");
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        Some(encoding) => Some(encoding.name().to_ascii_lowercase()),
        None => find_code_page(&dos_name).and(Some(dos_name)),
    }
}

/// Decodes `bytes` in one call, with U+FFFD for each malformed sequence.
pub(crate) fn decode_lossy<'a>(name: &str, bytes: &'a [u8]) -> Cow<'a, str> {
    match find_code_page(name) {
        Some(decode) => decode(bytes),
        None => {
            let encoding = Encoding::for_label(name.as_bytes()).expect("`name` is a supported encoding");
            encoding.decode_without_bom_handling(bytes).0
        }
    }
}

pub struct Decoder {
    backend: Backend,
    output: Vec<u8>,
}

enum Backend {
    CodePage(DecodeFn),
    Whatwg(encoding_rs::Decoder),
}

impl Decoder {
    /// A byte order mark is decoded like any other character.
    pub fn new(name: &str) -> Option<Self> {
        let backend = match find_code_page(name) {
            Some(decode) => Backend::CodePage(decode),
            None => Backend::Whatwg(
                Encoding::for_label_no_replacement(name.as_bytes())?.new_decoder_without_bom_handling(),
            ),
        };
        Some(Self { backend, output: Vec::new() })
    }

    /// Returns `bytes` as UTF-8, with 0xFF for each malformed sequence, and whether all of it was valid.
    pub fn decode(&mut self, mut bytes: &[u8], is_last: bool) -> (&[u8], bool) {
        let decoder = match &mut self.backend {
            Backend::Whatwg(decoder) => decoder,
            Backend::CodePage(decode) => {
                // Freed first, so that the next output reuses the allocation.
                self.output = Vec::new();
                self.output = decode(bytes).into_owned().into_bytes();
                return (&self.output, true);
            }
        };
        // This bound allows for U+FFFD, so the one-byte marker fits too.
        let capacity = decoder.max_utf8_buffer_length(bytes.len()).expect("the length fits in usize");
        self.output.resize(capacity.max(self.output.len()), 0);
        let (mut length, mut is_valid) = (0, true);
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut self.output[length..], is_last);
            bytes = &bytes[read..];
            length += written;
            match result {
                DecoderResult::InputEmpty => return (&self.output[..length], is_valid),
                DecoderResult::OutputFull => unreachable!("`output` has the worst-case capacity"),
                DecoderResult::Malformed(..) => {
                    self.output[length] = MALFORMED_MARKER;
                    length += 1;
                    is_valid = false;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_code_pages_match_the_whatwg_standard() {
        let bytes = Vec::from_iter(0..=u8::MAX);
        for name in (1250..=1258).map(|number| format!("windows-{number}")) {
            let expected =
                Encoding::for_label(name.as_bytes()).unwrap().decode_without_bom_handling(&bytes).0;
            assert_eq!(decode_lossy(&name, &bytes), expected, "{name}");
        }
    }
}
