//! Spares a search from flooding the board when what it looks for is shut in.

use super::TYPICAL_CELLS;
use super::general::expand_apart;
use crate::grid::{Layout, Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;

/// A probe may enter one cell for every so many that the search has visited, so it adds little to a search
/// that succeeds, and a hopeless one ends in a time that depends on the pocket and not on the board.
const SEARCH_SHARE: u32 = 16;

/// Which way a probe walks. That is against the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Walk {
    Forward,
    /// Against the steps of any number of moves.
    Back,
    /// Against those of one move, which a zone may end.
    BackInOneMove,
}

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

    /// The cells that a probe may enter.
    pub fn allowance(visited: u32) -> usize {
        (visited / SEARCH_SHARE) as usize
    }

    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.waiting.room_for(TYPICAL_CELLS)?;
        self.seen.fit(layout)
    }

    /// Whether a short walk backward from `goal` runs out of cells without meeting the start.
    #[cold]
    pub fn is_shut_in(&mut self, rules: &Rules, walk: Walk, goal: Pos, visited: u32) -> Allocated<bool> {
        self.runs_out(rules, walk, &mut [goal].into_iter(), visited, &|pos| pos == rules.start)
    }

    /// Whether a short walk from some cells runs out without meeting one that `is_met` takes.
    #[cold]
    pub fn runs_out(
        &mut self,
        rules: &Rules,
        walk: Walk,
        seeds: &mut dyn Iterator<Item = Pos>,
        visited: u32,
        is_met: &dyn Fn(Pos) -> bool,
    ) -> Allocated<bool> {
        let (Self { seen, waiting }, layout, allowance) = (self, rules.layout(), Self::allowance(visited));
        let passing = if walk == Walk::BackInOneMove { *rules } else { rules.without_zones() };
        let mut has_met = false;
        seen.clear();
        waiting.clear();
        for seed in seeds.take(allowance + 1) {
            has_met |= is_met(seed);
            seen.insert(layout.index(seed));
            waiting.try_push(seed.key())?;
        }
        for left in (0..=allowance).rev() {
            if has_met || waiting.len() > left {
                break;
            }
            let Some(key) = waiting.pop() else { return Ok(true) };
            let offer = &mut |pos: Pos, _, _| {
                has_met |= is_met(pos);
                let is_open = seen.insert(layout.index(pos)) && passing.can_pass(pos);
                if is_open { waiting.try_push(pos.key()) } else { Ok(()) }
            };
            expand_apart(rules, Pos::from_key(key), walk != Walk::Forward, true, offer)?;
        }
        Ok(false)
    }
}
