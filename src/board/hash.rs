//! A map's hash is the sum of one term for each fact that is not a default. So an edit takes some terms away
//! and adds others, and their order is of no account. Games keep hashes, so no number here ever changes.

use super::record::Sink;
use std::iter::Sum;
use std::ops::{Add, AddAssign, SubAssign};

#[derive(Clone, Copy)]
pub enum Fact {
    Board = 1,
    Terrain = 2,
    Height = 3,
    Edge = 4,
    Link = 5,
    Opaque = 6,
    Alliance = 7,
    Profile = 8,
    Unit = 9,
    Eye = 10,
    OpaqueEdge = 11,
    TerrainCover = 12,
    EdgeCover = 13,
}

/// One term, or a sum of them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Hash(pub u64);

impl Fact {
    /// The term for a small value at some place, such as a cell's. The value 0 is the default.
    #[inline(always)]
    pub fn at(self, place: u64, value: u16) -> Hash {
        let word = (self as u64) << 56 | place << 16 | u64::from(value);
        Hash(if value == 0 { 0 } else { mix(word) })
    }

    /// The term for all that `describe` writes.
    pub fn of(self, describe: impl FnOnce(&mut Hash)) -> Hash {
        let mut term = Hash(mix(self as u64));
        describe(&mut term);
        term
    }
}

impl Hash {
    /// A term that also depends on `word`.
    #[inline(always)]
    pub fn with(self, word: u64) -> Self {
        Self(mix(self.0 ^ word))
    }

    /// Adds the term of a fact that has come to hold, or takes away that of one which has ceased to.
    #[inline(always)]
    pub fn toggle(&mut self, term: Self, holds: bool) {
        if holds { *self += term } else { *self -= term }
    }
}

impl Sink for Hash {
    #[inline(never)]
    fn number(&mut self, value: u64, _: usize) {
        *self = self.with(value);
    }
}

/// The output of the SplitMix64 generator at this place in its sequence.
#[inline(always)]
fn mix(place: u64) -> u64 {
    let word = place.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl Add for Hash {
    type Output = Self;

    #[inline(always)]
    fn add(self, term: Self) -> Self {
        Self(self.0.wrapping_add(term.0))
    }
}

impl AddAssign for Hash {
    #[inline(always)]
    fn add_assign(&mut self, term: Self) {
        *self = *self + term;
    }
}

impl SubAssign for Hash {
    #[inline(always)]
    fn sub_assign(&mut self, term: Self) {
        self.0 = self.0.wrapping_sub(term.0);
    }
}

impl Sum for Hash {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
