//! A ring of buckets for the nodes still to be expanded.
//!
//! A bucket spans at most one step and is not sorted. A cell that is reached again in a better way is expanded
//! again, so the order decides only the work done and never the path.

use super::tree::Node;
use crate::memory::{Allocated, Fallible};

const BUCKETS: usize = 1024;
const END: u32 = u32::MAX;

#[derive(Default)]
pub struct Open {
    heads: Vec<u32>,
    /// One bit for each bucket. The head of an empty one is not read, so a search clears only these.
    filled: [u64; BUCKETS / 64],
    /// The bucket being emptied, counted without wrapping.
    level: u32,
    shift: u32,
}

impl Open {
    pub fn begin(&mut self, straight: u32, first_f: u32) -> Allocated {
        self.heads.grow_to(BUCKETS, END)?;
        (self.filled, self.shift) = ([0; BUCKETS / 64], straight.ilog2());
        self.level = first_f >> self.shift;
        Ok(())
    }

    /// A cost that no f still queued is below.
    #[inline(always)]
    pub fn floor(&self) -> u32 {
        self.level << self.shift
    }

    /// Returns the node that is next in its bucket. One whose f is beyond the ring goes in the last.
    #[inline(always)]
    pub fn queue(&mut self, node: u32, f: u32) -> u32 {
        let bucket = (f >> self.shift).clamp(self.level, self.level + BUCKETS as u32 - 1) as usize % BUCKETS;
        let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
        let next = std::hint::select_unpredictable(*word & bit == 0, END, self.heads[bucket]);
        self.heads[bucket] = node;
        *word |= bit;
        next
    }

    #[inline(always)]
    pub fn pop(&mut self, nodes: &[Node]) -> Option<u32> {
        let last = self.level + BUCKETS as u32;
        loop {
            let ahead = self.filled[self.level as usize % BUCKETS / 64] >> (self.level % 64);
            if ahead != 0 {
                self.level += ahead.trailing_zeros();
                break;
            }
            self.level = (self.level | 63) + 1;
            if self.level >= last {
                return None;
            }
        }
        let bucket = self.level as usize % BUCKETS;
        let node = self.heads[bucket];
        self.heads[bucket] = nodes[node as usize].next;
        self.filled[bucket / 64] ^= u64::from(self.heads[bucket] == END) << (bucket % 64);
        Some(node)
    }
}
