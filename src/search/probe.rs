//! Spares a search from flooding the board when its goal is shut in.

use super::TYPICAL_CELLS;
use super::general::{continued, finished};
use crate::grid::{Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;

/// A probe may enter one cell for every so many that the search has visited, so it adds little to a search
/// that succeeds, and a hopeless one ends in a time that depends on the pocket and not on the board.
const SEARCH_SHARE: u32 = 16;

#[derive(Default)]
pub struct Probe {
    seen: Marks,
    waiting: Vec<u32>,
}

impl Probe {
    /// The cells that a search visits before its first probe.
    pub const FIRST: u32 = 2048;

    /// When the probe after one at `visited` is due.
    pub fn next(visited: u32) -> u32 {
        visited.saturating_mul(8)
    }

    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.waiting.room_for(TYPICAL_CELLS)?;
        self.seen.fit(layout)
    }

    /// Whether a short walk backward from `goal` runs out of cells without meeting the start.
    #[cold]
    pub fn is_shut_in(&mut self, rules: &Rules, goal: Pos, visited: u32) -> Allocated<bool> {
        let (Self { seen, waiting }, layout) = (self, rules.layout());
        seen.clear();
        seen.insert(layout.index(goal));
        waiting.clear();
        waiting.try_push(goal.key())?;
        for left in (0..=visited / SEARCH_SHARE).rev() {
            let Some(key) = waiting.pop() else { return Ok(true) };
            finished(rules.entrances(Pos::from_key(key), |from, _, _| {
                let open =
                    seen.insert(layout.index(from)) && rules.fits(from) && rules.blocker(from).is_none();
                continued(if open { waiting.try_push(from.key()) } else { Ok(()) })
            }))?;
            if waiting.len() >= left as usize || seen.contains(layout.index(rules.start)) {
                break;
            }
        }
        Ok(false)
    }
}
