//! The least cost yet found to each cell, stored against a rising base so that no query clears them.

use crate::grid::{Layout, Marks};
use crate::memory::{Allocated, Fallible, count_work};
use crate::rules::Budget;

pub const OVER: u32 = Budget::OVER;

/// A label from an earlier search is below the base, so it reads as at least 2^32 minus this.
const HIGHEST_BASE: u32 = 1 << 30;

/// A higher label would soon use up the bases, so its run of cells is noted, and cleared before the next search.
const HIGHEST_CHEAP: u32 = 1 << 16;
const RUN: usize = 16;

#[derive(Default)]
pub struct Labels {
    stored: Vec<u32>,
    base: u32,
    highest: u32,
    /// How much of `stored` may be non-zero.
    used: usize,
    /// By their numbers, the runs that hold a label above `highest`.
    dear_runs: Marks,
}

impl Labels {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.dear_runs.fit_to(layout.layer_len().div_ceil(RUN))?;
        self.stored.grow_to(layout.layer_len().next_multiple_of(RUN), 0)
    }

    /// Forgets every label.
    #[inline]
    pub fn begin(&mut self, layout: &Layout) {
        if !self.dear_runs.is_empty() {
            self.clear_dear_runs();
        }
        self.base += self.highest + 1;
        self.highest = 0;
        if self.base > HIGHEST_BASE {
            count_work(self.used);
            self.stored[..self.used].fill(0);
            (self.base, self.used) = (1, 0);
        }
        self.used = self.used.max(layout.layer_len());
    }

    #[cold]
    fn clear_dear_runs(&mut self) {
        self.dear_runs.drain(|run| {
            count_work(RUN);
            self.stored[run * RUN..][..RUN].fill(0);
        });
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
        if cost <= HIGHEST_CHEAP { self.allow_up_to(cost) } else { self.note(index, cost) }
    }

    #[inline(never)]
    fn note(&mut self, index: usize, cost: u32) {
        if cost > self.highest {
            self.dear_runs.insert(index / RUN);
        }
    }

    /// As [`Self::allow_up_to`], if that is worth it to a search that has visited so many cells. If not, it returns
    /// false, and each cell that is written must be given to [`Self::note_written`].
    #[inline]
    pub fn allows(&mut self, cost: u32, visited: u32) -> bool {
        let is_cheap = cost / 1024 <= HIGHEST_CHEAP / 1024 + visited;
        self.allow_up_to(if is_cheap { cost } else { 0 });
        is_cheap
    }

    #[inline(never)]
    pub fn note_written(&mut self, cells: &[u32]) {
        cells.iter().for_each(|&cell| _ = self.dear_runs.insert(cell as usize / RUN));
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

#[cfg(test)]
mod tests {
    use crate::memory::WORK;
    use crate::{Area, Cell, Grid, Kernels, Map, Mover, OverlayCell, PathOptions, Profile, Searcher};

    #[test]
    fn dear_steps_do_not_make_a_short_path_clear_the_board() {
        let mut map = Map::new(Grid::Square4, Area::new(0, 0, 300, 300)).unwrap();
        map.set_profile(0, &Profile::new(&[1])).unwrap();
        map.set_profile(1, &Profile { straight: 1000, ..Profile::new(&[60000]) }).unwrap();
        let overlay = [OverlayCell::extra(Cell::new(101, 101), i32::MAX)];
        for (kernels, profile) in [(Kernels::Fastest, 0), (Kernels::General, 0), (Kernels::Fastest, 1)] {
            let mut searcher = Searcher::with_kernels(kernels);
            let mover = Mover::at(Cell::new(100, 100), profile, 0).overlay(&overlay);
            WORK.set(0);
            for _ in 0..100 {
                let path = searcher.path(&map, &mover, Cell::new(104, 100), &PathOptions::default()).unwrap();
                assert_eq!(path.len(), 5);
            }
            assert!(WORK.get() <= 100 * 400, "{} labels were cleared", WORK.get());
        }
    }
}
