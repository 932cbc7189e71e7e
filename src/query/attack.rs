//! What a unit can hit this turn.

use super::{Answer, Kernels, Mover, Searcher, Shape, Summary, Work};
use crate::board::{Board, Unit, Weapon};
use crate::error::Result;
use crate::grid::{Block, Pos};
use crate::map::Map;
use crate::rules::{Rules, hits, sees};
use crate::search::List;
use crate::search::windowed::Flood;

impl Searcher {
    /// Every cell that a unit can hit this turn.
    pub fn attack(&mut self, map: &Map, mover: &Mover) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Area, |exceptions, work| {
            let supposed = &mut None;
            let (rules, unit) = mover.armed("attack", map, exceptions, supposed)?;
            work.area.begin(rules.layout());
            work.mark_attack(&rules, unit)?;
            work.area.reserve(work.scratch.marks.len())?;
            for index in work.scratch.marks.sorted() {
                work.area.push(rules.layout().pos_at(index), 0, 0)?;
            }
            Ok(Summary::default())
        })
    }
}

/// What a unit may spend and still attack.
#[inline]
pub(super) fn budget_before_attack(unit: &Unit) -> u32 {
    if unit.weapon.stationary { 0 } else { unit.move_points }
}

#[inline]
pub(super) fn casts_shadows(board: &Board, weapon: &Weapon) -> bool {
    weapon.needs_sight && !board.is_transparent()
}

#[inline]
fn stops_of(list: &List) -> impl Iterator<Item = Pos> {
    (0..list.len).map(|entry| list.pos(entry))
}

impl Work {
    pub(super) fn list_firing_stops(&mut self, rules: &Rules, unit: &Unit) -> Result {
        self.list_stops(rules, budget_before_attack(unit))
    }

    /// Calls `found`, by rising y and then x, with each position at which an attacker of `size` is wholly on
    /// the board and hits `target`. Whether it could stand there is not asked.
    ///
    /// It touches no list, mark or label, so `found` may search. It may not ask about sight or weapons.
    pub(super) fn each_firing_position(
        &mut self,
        board: &Board,
        weapon: &Weapon,
        size: i32,
        target: Block,
        mut found: impl FnMut(&mut Self, Pos) -> Result,
    ) -> Result {
        if self.choice.kernels != Kernels::General {
            let mut sight = std::mem::take(&mut self.sight);
            let listed = match sight.firing_positions(board, weapon, size, target, board.layout.whole()) {
                Ok(Some(positions)) => positions.try_for_each(|pos| found(self, pos)),
                none => none.map(drop).map_err(Into::into),
            };
            self.sight = sight;
            self.count_sight();
            return listed;
        }
        for pos in board.layout.clip(target.grown(weapon.reach() + size - 1), target.low).cells() {
            let attacker = Block::square(pos, size);
            if board.layout.holds(attacker) && hits(board, weapon, attacker, target) {
                found(self, pos)?;
            }
        }
        Ok(())
    }

    /// Leaves the cells that the unit can hit in the scratch marks.
    pub(super) fn mark_attack(&mut self, rules: &Rules, unit: &Unit) -> Result {
        let layout = rules.layout();
        let needs_sight = casts_shadows(rules.board, &unit.weapon);
        let (budget, reach) = (budget_before_attack(unit), unit.weapon.reach());
        if !needs_sight
            && let Some(window) =
                self.choice.window(rules, budget, reach).filter(|window| !window.extent.is_wide)
        {
            self.footprint.load(layout, &unit.weapon, rules.size)?;
            self.scratch.marks.clear();
            if self.windowed.mark_attack(
                rules,
                &window,
                &Flood { margin: reach, ..Flood::within(budget) },
                &self.footprint,
                &mut self.scratch.marks,
            )? {
                return Ok(());
            }
        }
        self.list_firing_stops(rules, unit)?;
        self.scratch.marks.clear();
        if needs_sight && self.choice.kernels != Kernels::General {
            return self.mark_seen_attack(rules, &unit.weapon);
        }
        self.footprint.load(layout, &unit.weapon, rules.size)?;
        let marks = &mut self.scratch.marks;
        for stop in stops_of(&self.stops) {
            for span in self.footprint.spans(layout.shift(stop)) {
                let run = layout.clip(
                    Block {
                        low: stop + Pos::new(span.first_dx, span.dy),
                        high: stop + Pos::new(span.last_dx, span.dy),
                    },
                    stop,
                );
                if run.low.y > run.high.y || run.low.x > run.high.x {
                    continue;
                }
                if !needs_sight {
                    marks.insert_run(layout.index(run.low)..layout.index(run.high) + 1);
                    continue;
                }
                for cell in run.cells() {
                    if !marks.contains(layout.index(cell))
                        && sees(rules.board, rules.block(stop), Block::square(cell, 1))
                    {
                        marks.insert(layout.index(cell));
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes the stops in groups that lie close together, since links can scatter them over the board.
    fn mark_seen_attack(&mut self, rules: &Rules, weapon: &Weapon) -> Result {
        let Self { stops, sight, scratch, .. } = self;
        let mut first = 0;
        while first < stops.len {
            let (mut end, mut bounds) = (first + 1, Block::square(stops.pos(first), 1));
            while end < stops.len && bounds.including(stops.pos(end)).len() <= 4096 + 16 * (end - first) {
                (end, bounds) = (end + 1, bounds.including(stops.pos(end)));
            }
            let group = (first..end).map(|entry| stops.pos(entry));
            sight
                .strike(rules.board, weapon, rules.size, bounds, group)?
                .mark(rules.layout(), &mut scratch.marks);
            first = end;
        }
        self.count_sight();
        Ok(())
    }
}
