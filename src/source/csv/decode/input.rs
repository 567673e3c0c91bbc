//! One pass over a file, decoded to UTF-8.

use super::encoding::{Encoding, UTF_8};
use super::{not_csv, wide_text};
use crate::core::batch::Text;
use crate::core::error::Result;
use crate::core::host::Decoder;
use crate::core::protocol::ByteStream;
use std::rc::Rc;
use wide::u8x16;

/// The number of leading bytes that identify the file format.
const HEAD_SIZE: usize = 8 << 10;
const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

pub struct Input {
    encoding: Rc<Encoding>,
    stream: ByteStream,
    /// Bytes that were read but not delivered: the head, or an incomplete character.
    pending: Vec<u8>,
    /// The length of the incomplete character in `pending`.
    partial_length: usize,
    decoder: Option<Box<dyn Decoder>>,
    /// Input buffer of `decoder`.
    encoded: Vec<u8>,
    has_started: bool,
    has_ended: bool,
    has_invalid: bool,
}

impl Input {
    pub fn open(encoding: Rc<Encoding>, looks_ahead: bool) -> Self {
        Self {
            stream: encoding.channel.open(encoding.file, looks_ahead),
            encoding,
            pending: Vec::new(),
            partial_length: 0,
            decoder: None,
            encoded: Vec::new(),
            has_started: false,
            has_ended: false,
            has_invalid: false,
        }
    }

    /// Whether any bytes so far were invalid. They stay in the text, as invalid UTF-8.
    pub fn has_invalid(&self) -> bool {
        self.has_invalid
    }

    /// Appends the complete characters in the next `size` bytes. Returns true at the end of the file.
    pub async fn fill(&mut self, text: &mut Text, size: usize) -> Result<bool> {
        if !self.has_started {
            self.start().await?;
        }
        if self.has_ended {
            return Ok(true);
        }
        let size = size + std::mem::take(&mut self.partial_length);
        let mut encoded = std::mem::take(&mut self.encoded);
        if self.decoder.is_some() {
            encoded.resize(size, 0);
            let count = self.read(&mut encoded).await;
            encoded.truncate(count);
        } else {
            let count = self.read(&mut text.spare(size)[..size]).await;
            let bytes = &text.spare(count)[..count];
            if let Some(length) = self.take_as_utf8(bytes, count < size).await? {
                text.advance(length);
                self.has_ended = count < size;
                return Ok(self.has_ended);
            }
            encoded = bytes.to_vec();
        }
        self.has_ended = encoded.len() < size;
        if let Some(decoder) = &mut self.decoder {
            self.has_invalid |= !decoder.decode(&encoded, self.has_ended, text);
        }
        self.encoded = encoded;
        Ok(self.has_ended)
    }

    /// Returns the length of the prefix to keep as UTF-8, or `None` after creating the `decoder` that `bytes` need.
    async fn take_as_utf8(&mut self, bytes: &[u8], is_last: bool) -> Result<Option<usize>> {
        let (complete, partial) =
            bytes.split_at(bytes.len() - if is_last { 0 } else { count_partial_bytes(bytes) });
        if self.encoding.name().is_some() || !is_ascii(complete) {
            let is_valid = simdutf8::basic::from_utf8(complete).is_ok();
            if is_valid {
                self.encoding.select(UTF_8);
            } else if self.encoding.name().is_none() {
                self.encoding.detect().await?;
            }
            self.decoder = self.encoding.create_decoder().await;
            if self.decoder.is_some() {
                return Ok(None);
            }
            self.has_invalid |= !is_valid;
        }
        self.pending.splice(..0, partial.iter().copied());
        self.partial_length = partial.len();
        Ok(Some(complete.len()))
    }

    /// Rejects non-CSV formats, and selects the encoding from a byte order mark or the `encoding` option.
    async fn start(&mut self) -> Result<()> {
        let option_name = self.encoding.resolve_option().await?;
        let mut head = vec![0; HEAD_SIZE];
        let size = self.read(&mut head).await;
        head.truncate(size);
        not_csv::reject_by_signature(&head)?;
        wide_text::reject_utf32(&head)?;

        let (bom_name, mut body) = match head.as_slice() {
            [0xFF, 0xFE, body @ ..] => (Some("utf-16le"), body),
            [0xFE, 0xFF, body @ ..] => (Some("utf-16be"), body),
            all => (all.starts_with(UTF_8_BOM).then_some(UTF_8), all),
        };
        // Some programs prepend a byte order mark to a file that already has one.
        while let Some(rest) = body.strip_prefix(UTF_8_BOM).filter(|_| bom_name == Some(UTF_8)) {
            body = rest;
        }
        if let Some(name) = bom_name.or(option_name.as_deref()) {
            self.encoding.select(name);
        }

        if self.encoding.name().is_some_and(|name| name.starts_with("utf-16"))
            && let Some(mut decoder) = self.encoding.create_decoder().await
        {
            let mut text = Text::default();
            decoder.decode(body, false, &mut text);
            not_csv::reject_by_content(text.bytes())?;
        } else {
            wide_text::reject_utf16_without_bom(body)?;
            not_csv::reject_by_content(body)?;
        }
        self.pending = body.to_vec();
        self.has_started = true;
        Ok(())
    }

    /// Fills `buffer`, unless the file ends first.
    async fn read(&mut self, buffer: &mut [u8]) -> usize {
        let mut count = self.pending.len().min(buffer.len());
        buffer[..count].copy_from_slice(self.pending.drain(..count).as_slice());
        while count < buffer.len()
            && let bytes @ [_, ..] = self.stream.take(buffer.len() - count).await
        {
            buffer[count..][..bytes.len()].copy_from_slice(bytes);
            count += bytes.len();
        }
        count
    }
}

/// Returns the length of an incomplete UTF-8 sequence at the end of `bytes`.
fn count_partial_bytes(bytes: &[u8]) -> usize {
    // The leading ones of a lead byte give the sequence length. A continuation byte has exactly one.
    let lengths = bytes.iter().rev().take(3).map(|byte| byte.leading_ones() as usize);
    match lengths.zip(1..).find(|&(length, _)| length != 1) {
        Some((length, present)) if length > present => present,
        _ => 0,
    }
}

/// `<[u8]>::is_ascii` tests only four bytes at a time in WebAssembly.
fn is_ascii(bytes: &[u8]) -> bool {
    let (lanes, rest) = bytes.as_chunks();
    let bits = lanes.iter().fold(u8x16::splat(0), |bits, &lane| bits | u8x16::from_array(lane));
    bits.to_array().is_ascii() && rest.is_ascii()
}
