//! A ring of buckets that each hold the cells of one f.

use crate::memory::{Allocated, Fallible};

const MOST_BUCKETS: usize = 4096;
/// Costs stay far from wrapping below this, and the general loop takes over above it.
pub const HIGHEST_LEVEL: u32 = 1 << 29;
/// A tray is so many words of the pool: a link to the tray below, and then cells by their indexes in a layer.
pub const TRAY: usize = 64;
/// The top of an empty stack. Tray 0 is never used, so this also reads as a full tray.
pub const EMPTY: u32 = 0;

/// How f is divided into buckets.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub buckets: usize,
    /// A bucket holds 2^shift values of f. With more than one, a cell may be corrected and visited again.
    pub shift: u32,
}

impl Spacing {
    /// For a search in which one step raises f by at most `rise`, if a ring can hold that.
    #[inline]
    pub fn new(cheapest_step: u32, rise: u64) -> Option<Self> {
        let buckets = |shift: u32| (rise >> shift) + 2;
        let shift =
            (0..=cheapest_step.max(1).ilog2()).find(|&shift| buckets(shift) <= MOST_BUCKETS as u64)?;
        (rise < HIGHEST_LEVEL.into())
            .then(|| Self { buckets: (buckets(shift) as usize).next_power_of_two().max(8), shift })
    }
}

/// Buckets are stacks of trays in one pool, so memory follows the size of the frontier.
#[derive(Default)]
pub struct Ring {
    /// For each bucket, the place in the pool after its newest cell.
    tops: Vec<u32>,
    pool: Vec<u32>,
    /// The first of the trays that this search has finished with, and the first that it has not used.
    free: u32,
    fresh: usize,
    mask: usize,
    /// The trays in stacks.
    held: usize,
}

impl Ring {
    pub fn reserve(&mut self) -> Allocated {
        self.fit(MOST_BUCKETS)?;
        self.pool.grow_to(64 * TRAY, 0)
    }

    pub fn fit(&mut self, buckets: usize) -> Allocated {
        self.tops.grow_to(buckets, EMPTY)
    }

    #[inline(never)]
    pub fn begin(&mut self, buckets: usize) {
        self.tops[..buckets].fill(EMPTY);
        (self.free, self.fresh, self.mask, self.held) = (EMPTY, TRAY, buckets - 1, 0);
    }

    /// Makes sure of the trays that so many pushes could need.
    #[inline(always)]
    pub fn room_for(&mut self, cells: usize) -> Allocated {
        let needed = self.fresh + (1 + cells.min(self.mask + 2 + cells / (TRAY - 1))) * TRAY;
        if needed <= self.pool.len() { Ok(()) } else { self.grow(needed) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, needed: usize) -> Allocated {
        self.pool.grow_to(2 * needed, 0)
    }

    #[inline(never)]
    pub fn push(&mut self, cell: u32, level: u32) -> Allocated {
        self.room_for(1)?;
        self.push_all(std::iter::once((cell, level, true)));
        Ok(())
    }

    /// Takes each cell with its level, and whether it is wanted at all. One that is not is written all the same,
    /// past the top. There is room for them.
    #[inline(always)]
    pub fn push_all(&mut self, cells: impl Iterator<Item = (u32, u32, bool)>) {
        let Self { tops, pool, free, fresh, mask, held } = self;
        let (tops, pool) = (&mut tops[..=*mask], &mut pool[..]);
        let mask = tops.len() - 1;
        for (cell, level, is_wanted) in cells {
            let top = &mut tops[level as usize & mask];
            let mut place = *top as usize;
            if place.is_multiple_of(TRAY) {
                rarely();
                let tray = *free as usize;
                (place, *free, *fresh) =
                    if *free == EMPTY { (*fresh, EMPTY, *fresh + TRAY) } else { (tray, pool[tray], *fresh) };
                (pool[place..][..TRAY][0], place, *held) = (*top, place + 1, *held + 1);
            }
            // SAFETY: a top that does not end a tray is within one of the pool.
            *unsafe { pool.get_unchecked_mut(place) } = cell;
            *top = place as u32 + u32::from(is_wanted);
        }
    }

    /// The top of a level's stack.
    #[inline(always)]
    pub fn top(&mut self, level: u32) -> &mut u32 {
        &mut self.tops[level as usize & self.mask]
    }

    /// Takes up to `most` of a stack's newest cells. They are none only if the stack is now empty.
    #[inline(always)]
    pub fn pop(&mut self, top: &mut u32, most: usize) -> std::ops::Range<usize> {
        // An emptied tray is given up only now, because its bucket is often refilled at once.
        if *top as usize % TRAY == 1 {
            let tray = *top - 1;
            *top = std::mem::replace(&mut self.pool[tray as usize], self.free);
            (self.free, self.held) = (tray, self.held - 1);
        }
        let end = *top as usize;
        *top -= if *top == EMPTY { 0 } else { ((end - 1) % TRAY).min(most) as u32 };
        *top as usize..end
    }

    /// What [`Self::pop`] took, until the next push.
    #[inline(always)]
    pub fn cells(&self, places: std::ops::Range<usize>) -> &[u32] {
        &self.pool[places]
    }

    /// The first level from this one that has a tray.
    #[inline(always)]
    pub fn next_filled(&self, mut level: u32) -> Option<u32> {
        if self.held == 0 {
            return None;
        }
        loop {
            let (bucket, mut filled) = (level as usize & self.mask, 0u32);
            for (place, &top) in self.tops[bucket & !7..][..8].iter().enumerate() {
                filled |= u32::from(top != EMPTY) << place;
            }
            match filled >> (bucket % 8) {
                0 => level = (level | 7) + 1,
                ahead => return Some(level + ahead.trailing_zeros()),
            }
        }
    }
}

#[cold]
#[inline(always)]
fn rarely() {}
