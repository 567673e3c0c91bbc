//! gzip in both directions, a chunk at a time.

use flate2::write::GzEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};
use std::io::Write;
use wasm_bindgen::prelude::*;

/// A chunk can expand a thousandfold, so each call returns at most this many bytes.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
const WINDOW_BITS: u8 = 15;

/// Reads one member after another, and verifies the checksum and length of each.
#[wasm_bindgen]
#[derive(Default)]
pub struct Decompressor {
    /// `None` between members.
    member: Option<Decompress>,
    chunk: Vec<u8>,
    offset: usize,
}

#[wasm_bindgen]
impl Decompressor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Call this once `take` has given all that the last chunk held.
    pub fn push(&mut self, chunk: Vec<u8>) {
        (self.chunk, self.offset) = (chunk, 0);
    }

    /// The next chunk of output; empty if more input is needed.
    pub fn take(&mut self) -> Result<Vec<u8>, JsError> {
        let mut output = vec![0; MAX_OUTPUT_BYTES];
        let mut length = 0;
        while length < MAX_OUTPUT_BYTES {
            if self.member.is_none() {
                // Tools that write whole blocks pad the end with zeros, and scripts append a line break.
                self.offset += self.chunk[self.offset..]
                    .iter()
                    .take_while(|&&byte| byte == 0 || byte.is_ascii_whitespace())
                    .count();
                if self.offset == self.chunk.len() {
                    break;
                }
            }
            let member = self.member.get_or_insert_with(|| Decompress::new_gzip(WINDOW_BITS));
            let (read, written) = (member.total_in(), member.total_out());
            let status = member.decompress(
                &self.chunk[self.offset..],
                &mut output[length..],
                FlushDecompress::None,
            )?;
            self.offset += (member.total_in() - read) as usize;
            length += (member.total_out() - written) as usize;
            if status == Status::StreamEnd {
                self.member = None;
            } else if self.offset == self.chunk.len() {
                break;
            }
        }
        output.truncate(length);
        Ok(output)
    }

    /// Whether the input so far ends where a member does.
    #[wasm_bindgen(js_name = isComplete)]
    pub fn is_complete(&self) -> bool {
        self.member.is_none()
    }
}

#[wasm_bindgen]
pub struct Compressor(GzEncoder<Vec<u8>>);

impl Default for Compressor {
    fn default() -> Self {
        Self(GzEncoder::new(Vec::new(), Compression::default()))
    }
}

#[wasm_bindgen]
impl Compressor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The output that is ready after this chunk.
    pub fn push(&mut self, chunk: &[u8]) -> Result<Vec<u8>, JsError> {
        self.0.write_all(chunk)?;
        Ok(std::mem::take(self.0.get_mut()))
    }

    pub fn finish(&mut self) -> Result<Vec<u8>, JsError> {
        self.0.try_finish()?;
        Ok(std::mem::take(self.0.get_mut()))
    }
}
