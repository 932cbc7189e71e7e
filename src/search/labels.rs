//! The least cost yet found to each cell, stored against a rising base so that no query clears them.

use crate::grid::Layout;
use crate::memory::{Allocated, Fallible};
use crate::rules::Budget;

pub const OVER: u32 = Budget::OVER;

/// A label from an earlier search is below the base, so it reads as at least 2^32 minus this.
const HIGHEST_BASE: u32 = 1 << 30;

#[derive(Default)]
pub struct Labels {
    stored: Vec<u32>,
    base: u32,
    highest: u32,
    /// How much of `stored` may be non-zero.
    used: usize,
}

impl Labels {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.stored.grow_to(layout.layer_len(), 0)
    }

    /// Forgets every label.
    #[inline]
    pub fn begin(&mut self, layout: &Layout) {
        self.base += self.highest + 1;
        self.highest = 0;
        if self.base > HIGHEST_BASE {
            self.stored[..self.used].fill(0);
            (self.base, self.used) = (1, 0);
        }
        self.used = self.used.max(layout.layer_len());
    }

    /// More than [`OVER`] if the cell has no label.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        self.stored[index].wrapping_sub(self.base)
    }

    /// The stored labels, and the base that is added to each.
    #[inline(always)]
    pub fn stored(&self) -> (&[u32], u32) {
        (&self.stored, self.base)
    }

    #[inline]
    pub fn set(&mut self, index: usize, cost: u32) {
        self.stored[index] = self.base + cost;
        self.allow_up_to(cost);
    }

    /// Notes that labels up to `cost` may be written through [`Self::raw`].
    #[inline]
    pub fn allow_up_to(&mut self, cost: u32) {
        self.highest = self.highest.max(cost);
    }

    /// As [`Self::stored`], for writing.
    #[inline(always)]
    pub fn raw(&mut self) -> (&mut [u32], u32) {
        (&mut self.stored, self.base)
    }
}
