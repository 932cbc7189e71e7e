//! The stops from which a unit can hit its targets.

use super::{Answer, Kernels, Mover, Searcher, Shape, Summary, Target, Targets, Work, returnable};
use crate::board::Unit;
use crate::error::{Result, check_limit};
use crate::grid::{Block, Layout, Pos};
use crate::limits::MAX_CELLS;
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::Rules;
use crate::search::{List, Tag};
use crate::sight::firing_columns;

impl Searcher {
    /// The stops, with their costs, from which a unit can hit `target` this turn.
    pub fn attack_from(&mut self, map: &Map, mover: &Mover, target: Target) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::AreaWithUnits, |exceptions, work| {
            let supposed = &mut None;
            let (rules, unit) = mover.armed("attack_from", map, exceptions, supposed)?;
            work.targets.clear();
            work.add_target(&rules, target)?;
            work.list_shots(&rules, unit)
        })
    }

    /// As [`Self::attack_from`]. A stop has an entry for each target that it hits, in the order of the targets.
    pub fn attack_from_many(&mut self, map: &Map, mover: &Mover, targets: Targets) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::AreaWithUnits, |exceptions, work| {
            let supposed = &mut None;
            let (rules, unit) = mover.armed("attack_from", map, exceptions, supposed)?;
            work.list_targets(&rules, targets)?;
            work.list_shots(&rules, unit)
        })
    }
}

impl Work {
    fn list_shots(&mut self, rules: &Rules, unit: &Unit) -> Result<Summary> {
        self.list_firing_stops(rules, unit)?;
        let bounds = self.columns_of_stops(rules);
        self.shots.clear();
        for target in 0..self.targets.len() {
            self.add_shots(rules, unit, target, bounds)?;
            check_limit("the number of pairs of a stop and a target", self.shots.len() as u64, MAX_CELLS)?;
        }
        self.shots.sort_unstable();
        self.area.begin(rules.layout());
        self.units.clear();
        for &shot in &self.shots {
            let (stop, target) = ((shot >> 32) as usize, shot as u32 as usize);
            self.area.push(self.stops.pos(stop), returnable(self.stops.values[stop])?, Tag::STOP)?;
            self.units.try_push(self.targets[target].unit)?;
        }
        Ok(Summary::default())
    }

    /// The block of columns that holds the stops.
    pub(super) fn columns_of_stops(&self, rules: &Rules) -> Block {
        let columns = (0..self.stops.len).map(|entry| rules.layout().column(self.stops.pos(entry)));
        columns.fold(Block::square(rules.layout().column(rules.start), 1), Block::including)
    }

    /// Adds the shots at one of the targets from the stops, which lie over `bounds`.
    fn add_shots(&mut self, rules: &Rules, unit: &Unit, target: usize, bounds: Block) -> Result {
        let Self { choice, sight, stops, targets, shots, .. } = self;
        let (board, layout, scene, block) =
            (rules.board, rules.layout(), rules.scene(), targets[target].block);
        let near = firing_columns(board, &unit.weapon, rules.size, block);
        if !near.meets(bounds) {
            return Ok(());
        }
        let near = near.within(bounds);
        let mut keep_stops = |hits_from: &dyn Fn(Pos) -> bool| {
            entries_over(layout, stops, near)
                .filter(|&entry| hits_from(stops.pos(entry)))
                .try_for_each(|entry| shots.try_push((entry as u64) << 32 | target as u64))
        };
        if choice.kernels == Kernels::General || !unit.weapon.casts_shadows(board) {
            keep_stops(&|stop| scene.hits(unit, stop, block))?;
        } else {
            let (target, scene) = (scene.target(block), scene.for_positions_of(Some(unit)));
            sight.want_positions(
                &scene,
                near,
                &mut entries_over(layout, stops, near).map(|entry| stops.pos(entry)),
                false,
            )?;
            if let Some(positions) = sight.firing_positions(&scene, &unit.weapon, rules.size, &target)? {
                keep_stops(&|stop| positions.contains(layout, stop))?;
            }
            self.count_sight();
        }
        Ok(())
    }
}

/// The entries of an area that lie over a block of the board's columns.
fn entries_over(layout: &Layout, area: &List, columns: Block) -> impl Iterator<Item = usize> {
    let (keys, Block { low, high }) = (&area.keys[..area.len], columns);
    let rows = layout.over_and_under(columns, 0).flat_map(|block| block.low.y..block.high.y + 1);
    rows.flat_map(move |y| {
        let first = keys.partition_point(|&key| key < Pos::new(low.x, y).key());
        (first..keys.len()).take_while(move |&entry| keys[entry] <= Pos::new(high.x, y).key())
    })
}
