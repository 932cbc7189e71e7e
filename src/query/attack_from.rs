//! The stops from which a unit can hit its targets.

use super::attack::casts_shadows;
use super::{Answer, Kernels, Mover, Searcher, Shape, Summary, Target, Targets, Work, returnable};
use crate::board::{Unit, Weapon};
use crate::error::{Result, check_limit};
use crate::grid::{Block, Pos};
use crate::limits::MAX_CELLS;
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Rules, hits};
use crate::search::{List, Tag};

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
        let stops = (0..self.stops.len).map(|entry| self.stops.pos(entry));
        let bounds = stops.fold(Block::square(rules.start, 1), Block::including);
        self.shots.clear();
        for target in 0..self.targets.len() {
            self.add_shots(rules, &unit.weapon, target, bounds)?;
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

    /// Adds the shots at one of the targets from the stops, which lie within `bounds`.
    fn add_shots(&mut self, rules: &Rules, weapon: &Weapon, target: usize, bounds: Block) -> Result {
        let Self { choice, sight, stops, targets, shots, .. } = self;
        let (board, block) = (rules.board, targets[target].block);
        let near = rules.positions_covering(block).grown(weapon.reach());
        if !near.meets(bounds) {
            return Ok(());
        }
        let near = near.within(bounds);
        let mut keep_stops = |hits_from: &dyn Fn(Pos) -> bool| {
            entries_within(stops, near)
                .filter(|&entry| hits_from(stops.pos(entry)))
                .try_for_each(|entry| shots.try_push((entry as u64) << 32 | target as u64))
        };
        // One view from the target costs about as much as a few walks.
        let walks = stops.len.min(near.len()) * (rules.size * rules.size) as usize;
        if choice.kernels == Kernels::General || !casts_shadows(board, weapon) || walks < 4 {
            keep_stops(&|stop| hits(board, weapon, rules.block(stop), block))?;
        } else {
            if let Some(positions) = sight.firing_positions(board, weapon, rules.size, block, near)? {
                keep_stops(&|stop| positions.contains(stop))?;
            }
            self.count_sight();
        }
        Ok(())
    }
}

/// The entries of an area that lie in `block`, which is on the board.
fn entries_within(area: &List, Block { low, high }: Block) -> impl Iterator<Item = usize> {
    let keys = &area.keys[..area.len];
    (low.y..high.y + 1).flat_map(move |y| {
        let first = keys.partition_point(|&key| key < Pos::new(low.x, y).key());
        (first..keys.len()).take_while(move |&entry| keys[entry] <= Pos::new(high.x, y).key())
    })
}
