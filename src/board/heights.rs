//! Each cell's height. A board that has always been flat stores none.

use super::hash::{Fact, Hash};
use crate::grid::{Block, Layout};
use crate::memory::{Allocated, Fallible, mirror_fields};

#[derive(Default)]
pub struct Heights {
    levels: Vec<i16>,
    nonzero: usize,
    /// No height is outside these two. An edit only widens them, until the board is flat again.
    pub lowest: i16,
    pub highest: i16,
    pub hash: Hash,
}
mirror_fields!(Heights { owned: levels; plain: nonzero, lowest, highest, hash });

impl Heights {
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.nonzero == 0
    }

    #[inline]
    pub fn at(&self, index: usize) -> i16 {
        self.levels.get(index).copied().unwrap_or(0)
    }

    pub fn set(&mut self, layout: &Layout, block: Block, levels: &[i16]) -> Allocated {
        self.levels.grow_to(layout.layer_len(), 0)?;
        for (pos, &level) in block.cells().zip(levels) {
            let old = std::mem::replace(&mut self.levels[layout.index(pos)], level);
            self.nonzero += usize::from(level != 0);
            self.nonzero -= usize::from(old != 0);
            self.hash += Fact::Height.at(pos.place(), level as u16);
            self.hash -= Fact::Height.at(pos.place(), old as u16);
            (self.lowest, self.highest) = (self.lowest.min(level), self.highest.max(level));
        }
        if self.is_flat() {
            (self.lowest, self.highest) = (0, 0);
        }
        Ok(())
    }
}
