//! What a unit can hit this turn.

use super::{Answer, Kernels, Mover, Searcher, Shape, Summary, Work};
use crate::board::Unit;
use crate::error::Result;
use crate::grid::{Block, Layout, Pos};
use crate::map::Map;
use crate::rules::{Rules, Scene};
use crate::search::List;
use crate::search::windowed::Flood;
use crate::sight::Stops;
use std::ops::Range;

impl Searcher {
    /// Every cell that a unit can hit this turn.
    pub fn attack(&mut self, map: &Map, mover: &Mover) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Area, |exceptions, work| {
            let supposed = &mut None;
            let (rules, unit) = mover.armed("attack", map, exceptions, supposed)?;
            work.area.begin(rules.layout());
            work.mark_attack(&rules, unit, None)?;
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

/// The entries of some stops in groups that lie close together, each with its block of columns. Links can scatter
/// stops over the board.
pub(super) fn groups<'a>(layout: &'a Layout, stops: &'a List) -> impl Iterator<Item = (Range<usize>, Block)> {
    let (column, mut first) = (|entry| layout.column(stops.pos(entry)), 0);
    std::iter::from_fn(move || {
        let (mut end, mut bounds) =
            (first + 1, (first < stops.len).then(|| Block::square(column(first), 1))?);
        while end < stops.len && bounds.including(column(end)).len() <= 4096 + 16 * (end - first) {
            (end, bounds) = (end + 1, bounds.including(column(end)));
        }
        Some((std::mem::replace(&mut first, end)..end, bounds))
    })
}

impl Work {
    pub(super) fn list_firing_stops(&mut self, rules: &Rules, unit: &Unit) -> Result {
        self.list_stops(rules, budget_before_attack(unit))
    }

    /// Leaves the cells that the unit can hit in the scratch marks. Each peeks by the profile `peeker`, if given.
    pub(super) fn mark_attack(&mut self, rules: &Rules, unit: &Unit, peeker: Option<u8>) -> Result {
        let (layout, is_stamped) = (rules.layout(), unit.weapon.is_stamped(rules.board));
        let (budget, reach) = (budget_before_attack(unit), unit.weapon.reach());
        if is_stamped
            && let Some(window) = self.window(rules, budget, reach)?.filter(|window| !window.extent.is_wide)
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
        let scene = Scene { peeker, ..rules.scene() };
        if is_stamped {
            return self.stamp_attack(rules, unit);
        }
        if self.choice.kernels == Kernels::General {
            self.walk_attack(&scene, unit);
            return Ok(());
        }
        let Self { stops, sight, scratch, .. } = self;
        for (entries, bounds) in groups(layout, stops) {
            sight.strike(&scene, unit, Stops { keys: &stops.keys[entries], bounds }, &mut scratch.marks)?;
        }
        self.count_sight();
        Ok(())
    }

    fn stamp_attack(&mut self, rules: &Rules, unit: &Unit) -> Result {
        let layout = rules.layout();
        self.footprint.load(layout, &unit.weapon, rules.size)?;
        for stop in (0..self.stops.len).map(|entry| self.stops.pos(entry)) {
            for span in self.footprint.spans(layout.shift(stop)) {
                let run = Block {
                    low: stop + Pos::new(span.first_dx, span.dy),
                    high: stop + Pos::new(span.last_dx, span.dy),
                };
                if run.meets(layout.whole()) {
                    let run = run.within(layout.whole());
                    self.scratch.marks.insert_run(layout.index(run.low)..layout.index(run.high) + 1);
                }
            }
        }
        Ok(())
    }

    /// Puts each pair of a stop and a cell to the rule.
    #[inline(never)]
    fn walk_attack(&mut self, scene: &Scene, unit: &Unit) {
        let (board, layout, marks) = (scene.board, &scene.board.layout, &mut self.scratch.marks);
        for stop in (0..self.stops.len).map(|entry| self.stops.pos(entry)) {
            let reach = unit.weapon.reach_down(board.elevation(stop) - board.lowest());
            for cell in
                layout.over_and_under(Block::square(stop, unit.size.into()), reach).flat_map(Block::cells)
            {
                if !marks.contains(layout.index(cell))
                    && board.is_surface(cell)
                    && scene.hits(unit, stop, Block::square(cell, 1))
                {
                    marks.insert(layout.index(cell));
                }
            }
        }
    }
}
