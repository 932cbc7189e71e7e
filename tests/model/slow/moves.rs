//! The queries about where a mover can go.

use super::mover::Mover;
use super::search::without_wandering;
use super::steps::NO_BUDGET;
use super::{listed, moved, outcome, stop};
use crate::support::question::{Entry, Reply};
use crate::support::scene::{Area, Cell};
use std::collections::{BTreeMap, BTreeSet};
use tilemarch::ffi::*;

impl Mover<'_> {
    /// Why no move can end on the goal, whatever lies on the way.
    fn refuse(&self, goal: Cell) -> Option<Reply> {
        if !self.scene.contains(goal) {
            Some(outcome(TILEMARCH_OUTCOME_GOAL_OFF_BOARD))
        } else if goal == self.unit.at {
            None
        } else if !self.fits(goal) {
            Some(outcome(TILEMARCH_OUTCOME_GOAL_IMPASSABLE))
        } else if !self.is_stop(goal) {
            Some(Reply { unit: self.occupant(goal), ..outcome(TILEMARCH_OUTCOME_GOAL_OCCUPIED) })
        } else {
            None
        }
    }

    pub fn path(&self, goal: Cell, budget: i64, nearest: bool) -> Reply {
        let exact = self.refuse(goal).unwrap_or_else(|| self.range_path(goal, budget));
        if !nearest || matches!(exact.outcome, TILEMARCH_OUTCOME_FOUND | TILEMARCH_OUTCOME_GOAL_OFF_BOARD) {
            return exact;
        }
        self.nearest(budget, |stop| self.scene.remoteness(Area::square(stop, 1), Area::square(goal, 1)))
    }

    /// The path to the stop with the least `distance`.
    pub fn nearest(&self, budget: i64, distance: impl Fn(Cell) -> i32) -> Reply {
        let reach = self.reach(budget);
        let ranked = self.stops(&reach).into_iter().map(|(cell, label)| (distance(cell), label, cell));
        let (.., end) = ranked.min().expect("the start is a stop");
        moved(TILEMARCH_OUTCOME_PARTIAL, self.trace_back(&reach, end))
    }

    pub fn range(&self, budget: i64) -> Reply {
        let entry = |(cell, label)| if self.is_stop(cell) { stop((cell, label)) } else { label.at(cell) };
        listed(self.reach(budget).best().map(entry))
    }

    pub fn range_path(&self, goal: Cell, budget: i64) -> Reply {
        let reach = self.reach(budget);
        if reach.contains(goal) {
            moved(TILEMARCH_OUTCOME_FOUND, self.trace_back(&reach, goal))
        } else {
            outcome(TILEMARCH_OUTCOME_UNREACHABLE)
        }
    }

    pub fn route(&self, goal: Cell, points: i64, per_turn: i64) -> Reply {
        if let Some(refusal) = self.refuse(goal) {
            return refusal;
        }
        let budget = |turn| if turn == 0 { points } else { per_turn };
        // For each turn, the stops first reached in it: what each way to one spends, and where it began.
        let mut turns: Vec<BTreeMap<Cell, Vec<_>>> = Vec::new();
        let mut starts = vec![self.unit.at];
        while !turns.last().is_some_and(|ends| ends.contains_key(&goal)) {
            if starts.is_empty() {
                return outcome(TILEMARCH_OUTCOME_UNREACHABLE);
            }
            let mut ends: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for &start in &starts {
                let mover = self.placed(start);
                let reach = mover.reach(budget(turns.len()));
                for (end, label) in mover.stops(&reach) {
                    if !turns.iter().any(|earlier| earlier.contains_key(&end)) {
                        let ways = mover.ways(&reach, (end, label)).into_iter().map(|way| way.0);
                        let ways = ways.chain((end == start).then_some(None));
                        ends.entry(end).or_default().extend(ways.map(|way| (label.cost, (way, start))));
                    }
                }
            }
            starts = ends.keys().copied().collect();
            turns.push(ends);
        }
        let (mut entries, mut end) = (Vec::new(), goal);
        for (turn, ends) in turns.iter().enumerate().rev() {
            let least = ends[&end].iter().map(|way| way.0).min();
            let cheapest = ends[&end].iter().filter(|way| Some(way.0) == least).map(|way| way.1);
            let start = without_wandering(cheapest.collect()).into_iter().min().expect("some way leads here");
            let mut leg = self.placed(start).range_path(end, budget(turn)).entries;
            if let Some(last) = leg.last_mut().filter(|_| turn + 1 < turns.len()) {
                last.marks = TILEMARCH_MARK_TURN_END;
            }
            entries = leg.into_iter().chain(entries.into_iter().skip(1)).collect();
            end = start;
        }
        Reply { turns: turns.len() as u32, ..moved(TILEMARCH_OUTCOME_FOUND, entries) }
    }

    /// The legal beginning of a move with its running costs, and why it goes no further if it is not the whole.
    pub fn follow(&self, cells: &[Cell], budget: i64) -> (Vec<Entry>, Option<u32>) {
        let mut legal = vec![Entry::new(self.unit.at, 0)];
        if cells.first() != Some(&self.unit.at) {
            return (legal, Some(TILEMARCH_REASON_WRONG_START));
        }
        for (index, pair) in cells.windows(2).enumerate() {
            let total = if index > 0 && self.halts_at(pair[0]) {
                Err(TILEMARCH_REASON_ZONE)
            } else {
                self.advance((pair[0], legal[index].value), pair[1], budget)
            };
            match total {
                Ok(total) => legal.push(Entry::new(pair[1], total)),
                Err(reason) => return (legal, Some(reason)),
            }
        }
        (legal, None)
    }

    pub fn validate(&self, cells: &[Cell], budget: i64) -> Reply {
        let (mut legal, fault) = self.follow(cells, budget);
        let last = legal.len() - 1;
        let (reason, step, unit) = match fault {
            None if self.is_stop(cells[last]) => return moved(TILEMARCH_OUTCOME_LEGAL, legal),
            None => (TILEMARCH_REASON_NOT_A_STOP, last, self.occupant(cells[last])),
            Some(reason @ TILEMARCH_REASON_WRONG_START) => (reason, 0, None),
            Some(reason @ TILEMARCH_REASON_UNIT) => (reason, last + 1, self.obstacle(cells[last + 1])),
            Some(reason @ TILEMARCH_REASON_ZONE) => {
                let has_halted = last > 0 && self.halts_at(cells[last]);
                let holder = self
                    .zone_holders(cells[if has_halted { last } else { last + 1 }])
                    .min_by_key(|(_, holder)| holder.at);
                (reason, last + 1, holder.map(|(key, _)| key))
            }
            Some(reason) => (reason, last + 1, None),
        };
        while legal.pop_if(|entry| !self.is_stop(entry.cell)).is_some() {}
        Reply { reason, step: step as u32, unit, ..moved(TILEMARCH_OUTCOME_ILLEGAL, legal) }
    }

    /// The longest beginning of `cells` that is legal, affordable and does not cross itself.
    fn arrow(&self, cells: &[Cell], budget: i64) -> Vec<Entry> {
        let mut seen = BTreeSet::new();
        self.follow(cells, budget).0.into_iter().take_while(|entry| seen.insert(entry.cell)).collect()
    }

    pub fn steer(&self, cells: &[Cell], cursor: Cell, budget: i64) -> Reply {
        let arrow = moved(TILEMARCH_OUTCOME_UNREACHABLE, self.arrow(cells, budget));
        let mut cells = arrow.cells();
        if let Some(index) = cells.iter().position(|&cell| cell == cursor) {
            return moved(TILEMARCH_OUTCOME_FOUND, arrow.entries[..=index].to_vec());
        }
        let cheapest = self.range_path(cursor, budget);
        if cheapest.outcome != TILEMARCH_OUTCOME_FOUND {
            return arrow;
        }
        let tip = cells.pop().expect("an arrow holds its start");
        let left = if budget == NO_BUDGET { budget } else { budget - arrow.cost };
        cells.extend(self.placed(tip).range_path(cursor, left).cells());
        let extended = moved(TILEMARCH_OUTCOME_FOUND, self.arrow(&cells, budget));
        if extended.cells().last() == Some(&cursor) { extended } else { cheapest }
    }
}
