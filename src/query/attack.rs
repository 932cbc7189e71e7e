//! What a unit can hit this turn, and from where.

use super::{Answer, Mover, Searcher, Shape, Summary, Target, Work};
use crate::board::{Board, Unit, Weapon};
use crate::error::Result;
use crate::grid::{Block, Pos};
use crate::map::Map;
use crate::rules::{Rules, hits, sees};
use crate::search::Tag;

impl Searcher {
    /// Every cell that a unit can hit this turn.
    pub fn attack(&mut self, map: &Map, mover: &Mover) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Area, |exceptions, work| {
            let (rules, placed) = mover.armed("attack", map, exceptions)?;
            work.begin_area(rules.layout());
            work.mark_attack(&rules, &placed.unit)?;
            work.area.reserve(work.scratch.marks.len())?;
            for index in work.scratch.marks.sorted() {
                work.area.push(rules.layout().pos_at(index), 0, 0)?;
            }
            Ok(Summary::default())
        })
    }

    /// The stops, with their costs, from which a unit can hit `target` this turn.
    pub fn attack_from(&mut self, map: &Map, mover: &Mover, target: Target) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Area, |exceptions, work| {
            let (rules, placed) = mover.armed("attack_from", map, exceptions)?;
            let target = target.block(rules.board, rules.exceptions)?;
            work.begin_area(rules.layout());
            work.list_firing_stops(&rules, &placed.unit)?;
            let Some(target) = target else { return Ok(Summary::default()) };
            work.each_firing_position(rules.board, &placed.unit.weapon, rules.size, target, |work, pos| {
                let Some(entry) = work.stops.find(pos) else { return Ok(()) };
                Ok(work.area.push(pos, work.stops.values[entry], Tag::STOP)?)
            })?;
            Ok(Summary::default())
        })
    }
}

/// What a unit may spend and still attack.
#[inline]
pub(super) fn budget_before_attack(unit: &Unit) -> u32 {
    if unit.weapon.stationary { 0 } else { unit.move_points }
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
        for pos in board.layout.clip(target.grown(weapon.reach() + size - 1)).cells() {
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
        self.list_firing_stops(rules, unit)?;
        self.footprint.load(layout, &unit.weapon, rules.size)?;
        let marks = &mut self.scratch.marks;
        marks.clear();
        for stop in (0..self.stops.len).map(|entry| self.stops.pos(entry)) {
            for span in self.footprint.spans(layout.shift(stop)) {
                let run = layout.clip(Block {
                    low: stop + Pos::new(span.first_dx, span.dy),
                    high: stop + Pos::new(span.last_dx, span.dy),
                });
                if run.low.y > run.high.y || run.low.x > run.high.x {
                    continue;
                }
                if !unit.weapon.needs_sight {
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
}
