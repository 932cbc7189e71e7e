//! The queries about where a mover can go.

use super::mover::Mover;
use super::{listed, moved, outcome, stop};
use crate::support::question::{Entry, Reply};
use crate::support::scene::Cell;
use std::collections::{BTreeMap, BTreeSet};
use tilemarch::ffi::*;

impl Mover<'_> {
    /// Why no move can end on the goal, whatever lies on the way.
    fn refuse(&self, goal: Cell) -> Option<Reply> {
        if !self.scene.area.contains(goal) {
            Some(outcome(TILEMARCH_OUTCOME_GOAL_OFF_BOARD))
        } else if goal == self.unit.at {
            None
        } else if !self.fits(goal) {
            Some(outcome(TILEMARCH_OUTCOME_GOAL_IMPASSABLE))
        } else {
            self.occupant(goal)
                .map(|key| Reply { unit: Some(key), ..outcome(TILEMARCH_OUTCOME_GOAL_OCCUPIED) })
        }
    }

    pub fn path(&self, goal: Cell, budget: i64, nearest: bool) -> Reply {
        let exact = self.refuse(goal).unwrap_or_else(|| self.range_path(goal, budget));
        if !nearest || matches!(exact.outcome, TILEMARCH_OUTCOME_FOUND | TILEMARCH_OUTCOME_GOAL_OFF_BOARD) {
            return exact;
        }
        self.nearest(budget, |stop| self.scene.grid.distance(stop, goal))
    }

    /// The path to the stop with the least `distance`.
    pub fn nearest(&self, budget: i64, distance: impl Fn(Cell) -> i32) -> Reply {
        let costs = self.reach(budget);
        let ranked = self.stops(&costs).into_iter().map(|(cell, cost)| (distance(cell), cost, cell));
        let (.., end) = ranked.min().expect("the start is a stop");
        moved(TILEMARCH_OUTCOME_PARTIAL, self.trace_back(&costs, end))
    }

    pub fn range(&self, budget: i64) -> Reply {
        let entry =
            |(cell, cost)| if self.is_stop(cell) { stop((cell, cost)) } else { Entry::new(cell, cost) };
        listed(self.reach(budget).into_iter().map(entry))
    }

    pub fn range_path(&self, goal: Cell, budget: i64) -> Reply {
        let costs = self.reach(budget);
        if costs.contains_key(&goal) {
            moved(TILEMARCH_OUTCOME_FOUND, self.trace_back(&costs, goal))
        } else {
            outcome(TILEMARCH_OUTCOME_UNREACHABLE)
        }
    }

    pub fn field(&self, goals: &[Cell]) -> Reply {
        let mover = self.without_zones();
        let goals: Vec<_> = goals.iter().copied().filter(|&goal| mover.fits(goal)).collect();
        let step = |from, to| {
            if goals.contains(&to) { mover.step_among_no_units(from, to) } else { mover.step(from, to) }
        };
        let costs =
            mover.flood(&goals, i64::MAX, |to, from| mover.fits(from).then(|| step(from, to).ok())?);
        listed(costs.iter().map(|(&cell, &cost)| {
            let fits = |next: &Cell| costs.get(next).is_some_and(|rest| step(cell, *next) == Ok(cost - rest));
            let next = if cost == 0 {
                cell
            } else {
                mover.first_in_tie_order(cell, fits, |&next| mover.walks(cell, next))
            };
            Entry { next, ..Entry::new(cell, cost) }
        }))
    }

    pub fn route(&self, goal: Cell, points: i64, per_turn: i64) -> Reply {
        if let Some(refusal) = self.refuse(goal) {
            return refusal;
        }
        // For each turn, the stops first reached in it: the least spent on each, and where that move began.
        let mut turns: Vec<BTreeMap<Cell, (i64, Cell)>> = Vec::new();
        let mut starts = vec![self.unit.at];
        while !turns.last().is_some_and(|ends| ends.contains_key(&goal)) {
            if starts.is_empty() {
                return outcome(TILEMARCH_OUTCOME_UNREACHABLE);
            }
            let mut ends = BTreeMap::new();
            for &start in &starts {
                let mover = self.placed(start);
                for (end, cost) in mover.stops(&mover.reach(if turns.is_empty() { points } else { per_turn }))
                {
                    if !turns.iter().any(|earlier| earlier.contains_key(&end)) {
                        let best = ends.entry(end).or_insert((cost, start));
                        *best = (cost, start).min(*best);
                    }
                }
            }
            starts = ends.keys().copied().collect();
            turns.push(ends);
        }
        let (mut entries, mut end) = (Vec::new(), goal);
        for (from_last, ends) in turns.iter().rev().enumerate() {
            let (cost, start) = ends[&end];
            let mut leg = self.placed(start).range_path(end, cost).entries;
            if let Some(last) = leg.last_mut().filter(|_| from_last > 0) {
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
            let total = match self.step(pair[0], pair[1]).map(|cost| legal[index].value + cost) {
                _ if index > 0 && self.halts_at(pair[0]) => Err(TILEMARCH_REASON_ZONE),
                Ok(total) if total > budget => Err(TILEMARCH_REASON_OVER_BUDGET),
                other => other,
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
                let holder = self.zone_holders(cells[last]).min_by_key(|(_, holder)| holder.at);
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
        cells.extend(self.placed(tip).range_path(cursor, i64::MAX).cells());
        let extended = moved(TILEMARCH_OUTCOME_FOUND, self.arrow(&cells, budget));
        if extended.cells().last() == Some(&cursor) { extended } else { cheapest }
    }
}
