//! How many unambiguous cells ("proofs") it takes to resolve the ambiguous ones.
//!
//! Both thresholds are capped, so a streaming pass can stop counting at `CONCLUSIVE_COUNT`.

/// This many unambiguous cells decide any number of ambiguous ones.
pub const CONCLUSIVE_COUNT: u32 = 10;

/// This many cells that repeat a group separator, as `2,192,098` does, decide any number of ambiguous ones. A typo
/// rarely has that form, and amounts often have only a few values that large.
pub const CONCLUSIVE_GROUPED_COUNT: u32 = 2;

/// A daily series from the 1st to the 13th of a month must still resolve its date order.
const MAX_AMBIGUOUS_PER_PROOF: u32 = 12;

/// An `ambiguous_count` above this changes no result.
pub const SATURATED_COUNT: u32 = CONCLUSIVE_COUNT * MAX_AMBIGUOUS_PER_PROOF;

/// Whether `proof_count` cells decide `ambiguous_count` cells that have no default interpretation.
pub fn is_sufficient(proof_count: u32, ambiguous_count: u32) -> bool {
    is_majority(proof_count, ambiguous_count.div_ceil(MAX_AMBIGUOUS_PER_PROOF))
}

/// Whether `proof_count` cells override the default interpretation of `ambiguous_count` cells.
pub fn is_majority(proof_count: u32, ambiguous_count: u32) -> bool {
    proof_count >= ambiguous_count.min(CONCLUSIVE_COUNT)
}

/// Counts cells up to `SATURATED_COUNT`, and keeps the first as the example for a question.
#[derive(Debug, Clone, Default)]
pub struct CellCounter {
    pub count: u32,
    pub first: Option<Example>,
}

#[derive(Debug, Clone)]
pub struct Example {
    pub line: u64,
    pub cell: Vec<u8>,
}

impl CellCounter {
    pub fn add(&mut self, cell: &[u8], line: u64) {
        self.count = SATURATED_COUNT.min(self.count + 1);
        self.first.get_or_insert_with(|| Example { line, cell: cell.to_vec() });
    }
}
