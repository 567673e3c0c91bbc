//! Detects the encoding of a whole file. Input is regrouped into blocks, so chunk sizes do not affect the result.

use crate::candidates::{Candidate, list_candidates};
use crate::sample::Sample;

const BLOCK_SIZE: usize = 1 << 16;
/// The number of non-ASCII lines that distinguishes UTF-8 with invalid bytes from another encoding.
const MAX_VOTING_LINES: usize = 2_000;

#[derive(Default)]
pub struct Detector {
    block: Vec<u8>,
    utf8_line_count: usize,
    other_line_count: usize,
    sample: Sample,
}

impl Detector {
    /// Consumes the next bytes of the file. Returns false if further input cannot change the result.
    pub fn feed(&mut self, mut bytes: &[u8]) -> bool {
        while let Some(head @ [_, ..]) = bytes.split_off(..bytes.len().min(BLOCK_SIZE - self.block.len())) {
            self.block.extend_from_slice(head);
            if self.block.len() == BLOCK_SIZE {
                self.consume_block(find_block_end(&self.block));
            }
        }
        !(self.is_vote_complete() && self.is_utf8())
    }

    /// Returns one candidate, or several if the file is ambiguous. `region` is a country code.
    pub fn finish(&mut self, region: Option<&str>) -> Vec<Candidate> {
        self.consume_block(self.block.len());
        if self.is_utf8() {
            return vec![Candidate { encoding: "utf-8".to_owned(), example: String::new(), line: 1 }];
        }
        list_candidates(self.sample.words(), region)
    }

    fn consume_block(&mut self, length: usize) {
        let block = &self.block[..length];
        if !self.is_vote_complete() && !block.is_ascii() {
            for line in block.split(|&byte| is_line_end(byte)).filter(|line| !line.is_ascii()) {
                *if is_mostly_utf8(line) { &mut self.utf8_line_count } else { &mut self.other_line_count } +=
                    1;
            }
        }
        self.sample.add_block(block);
        self.block.drain(..length);
    }

    fn is_vote_complete(&self) -> bool {
        self.utf8_line_count + self.other_line_count >= MAX_VOTING_LINES
    }

    fn is_utf8(&self) -> bool {
        self.utf8_line_count >= self.other_line_count
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Returns the last line boundary in `block`, or else the last character boundary. Never splits a CRLF.
fn find_block_end(block: &[u8]) -> usize {
    let find_last = |is_boundary: fn(u8) -> bool| {
        block.array_windows().rposition(|&[previous, byte]| is_boundary(byte) && previous != b'\r')
    };
    find_last(is_line_end).or_else(|| find_last(|byte| byte < b'0')).map_or(block.len(), |index| index + 1)
}

/// About one in four characters of a two-byte encoding is valid UTF-8 by chance.
fn is_mostly_utf8(line: &[u8]) -> bool {
    let (mut valid_count, mut invalid_count) = (0, 0);
    for chunk in line.utf8_chunks() {
        valid_count += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        invalid_count += chunk.invalid().len();
    }
    valid_count > 3 * invalid_count
}
