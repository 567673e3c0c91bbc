//! How unlikely a repair candidate is. One unit of weight roughly halves the odds.

use std::ops::{Add, AddAssign};

/// The best candidate is unique only if every other one weighs at least this much more.
pub const AMBIGUITY_MARGIN: u32 = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub weight: u32,
    /// An implausible candidate is never accepted, but it still makes a slightly cheaper one ambiguous.
    pub is_implausible: bool,
}

impl Cost {
    pub const ZERO: Self = Self::new(0);

    pub const fn new(weight: u32) -> Self {
        Self { weight, is_implausible: false }
    }

    pub const fn implausible(weight: u32) -> Self {
        Self { weight, is_implausible: true }
    }

    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            weight: self.weight + other.weight,
            is_implausible: self.is_implausible | other.is_implausible,
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The weight of a feature that occurs in `count` of `total` cells.
///
/// It is capped, so that "rarely" and "never" differ too little to decide between two columns.
pub fn get_rarity(count: u32, total: u32) -> u32 {
    let odds = ((4 * total + 2) / (4 * count + 1)).max(1).ilog2();
    odds.clamp(if count == 0 { AMBIGUITY_MARGIN } else { 0 }, 6)
}
