//! Sets of cells between which there can be no path. An edit can join two at once, however large they are.

use crate::memory::{Allocated, filled, mirror_fields};

/// Set in the entry of the cell that names its region. The other bits count the region's cells.
const NAMES: u32 = 1 << 31;

/// Each cell's entry is another cell of its region, nearer to the one that names it.
#[derive(Default)]
pub struct Regions {
    entries: Vec<u32>,
}
mirror_fields!(Regions { owned: entries; plain: });

impl Regions {
    /// Each cell is alone.
    pub fn new(cells: usize) -> Allocated<Self> {
        Ok(Self { entries: filled(cells, NAMES | 1)? })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// The cell that names this one's region.
    #[inline(always)]
    pub fn of(&self, mut index: usize) -> usize {
        while self.entries[index] < NAMES {
            index = self.entries[index] as usize;
        }
        index
    }

    /// The cells of the region that a cell names, or 0 if it names none.
    #[inline(always)]
    pub fn size(&self, index: usize) -> u32 {
        self.entries[index].saturating_sub(NAMES)
    }

    /// Returns whether they were apart. The larger region keeps its name, so no chain has more than 24 cells.
    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.of(a), self.of(b));
        if a != b {
            let (small, large) = if self.entries[a] < self.entries[b] { (a, b) } else { (b, a) };
            self.entries[large] += self.size(small);
            self.entries[small] = large as u32;
        }
        a != b
    }
}
