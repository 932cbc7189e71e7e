//! Each cell's height. A board that has always been flat stores none.

use crate::grid::{Block, Layout};
use crate::memory::{Allocated, Fallible, mirror_fields};

#[derive(Default)]
pub struct Heights {
    levels: Vec<i16>,
    nonzero: usize,
}
mirror_fields!(Heights { owned: levels; plain: nonzero });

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
        for (index, &level) in layout.rows(block).flatten().zip(levels) {
            self.nonzero += usize::from(level != 0);
            self.nonzero -= usize::from(std::mem::replace(&mut self.levels[index], level) != 0);
        }
        Ok(())
    }
}
