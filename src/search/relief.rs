//! What no way to a goal can avoid: the risk or the surplus cost of its last few steps.
//!
//! A search for a goal amid danger or dear cells would first flood all that is safer or cheaper. Counting that toll
//! from the start, and taking it off the steps near the goal, changes no choice and spares the flood.

use super::OVER;
use super::general::{Queue, Queued, expand_apart};
use crate::grid::{Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Rules, Step};

/// The least toll from each of the cells round a goal.
#[derive(Default)]
pub struct Tolls {
    known: Marks,
    /// In order: each index above its toll.
    by_index: Vec<u64>,
    queue: Queue,
}

/// From any cell, the toll on the way to the goal is at least `whole`, less the cell's own relief.
#[derive(Clone, Copy)]
pub struct Relief<'a> {
    pub goal: usize,
    pub whole: u32,
    /// Without them only the goal has relief.
    pub tolls: Option<&'a Tolls>,
}

impl Relief<'_> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> u32 {
        match self.tolls {
            Some(tolls) if tolls.known.contains(index) => self.whole.saturating_sub(tolls.of(index)),
            _ => self.whole * u32::from(index == self.goal),
        }
    }
}

impl Tolls {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.by_index.room_for(64)?;
        self.queue.reserve(256)?;
        self.known.fit(layout)
    }

    #[inline(never)]
    fn of(&self, index: usize) -> u32 {
        self.by_index[self.by_index.partition_point(|&entry| entry >> 32 < index as u64)] as u32
    }

    /// Searches back from the goal through at most so many cells. Returns a toll that no other cell's is below, and
    /// that the start's is not below either, or `None` if no move leads to the goal.
    #[inline(never)]
    pub fn survey(
        &mut self,
        rules: &Rules,
        (goal, allowance): (Pos, usize),
        toll_of: &dyn Fn(Pos, Pos, Step) -> u64,
    ) -> Allocated<Option<u32>> {
        let (Self { known, by_index, queue }, layout) = (self, rules.layout());
        known.clear();
        by_index.clear();
        queue.clear();
        queue.push(goal, 0, 0)?;
        let whole = loop {
            let Some(Queued { pos: to, g: toll, .. }) = queue.pop() else { break None };
            if known.contains(layout.index(to)) {
                continue;
            }
            if to == rules.start || by_index.len() > allowance {
                break Some(toll);
            }
            by_index.try_push((layout.index(to) as u64) << 32 | u64::from(toll))?;
            known.insert(layout.index(to));
            let offer = &mut |from: Pos, step, _| {
                let goes_on =
                    !known.contains(layout.index(from)) && (from == rules.start || rules.can_pass(from));
                let toll = || (u64::from(toll) + toll_of(from, to, step)).min(OVER.into());
                goes_on.then(toll).map_or(Ok(()), |toll| queue.push(from, toll as u32, toll))
            };
            expand_apart(rules, to, true, true, offer)?;
        };
        by_index.sort_unstable();
        Ok(whole)
    }
}
