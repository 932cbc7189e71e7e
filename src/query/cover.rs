//! How well each stop is covered against the enemies that see it.

use super::attack::groups;
use super::{Answer, Kernels, Mover, Searcher, Shape, Summary, Targets, Work};
use crate::board::{NOBODY, Slot, Unit};
use crate::error::Result;
use crate::grid::{Block, Pos};
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Body, Rules};
use crate::search::Tag;

#[derive(Clone, Copy)]
pub(super) struct Shelter {
    /// The level of its sides in each direction.
    levels: [u8; 6],
    /// The last enemy that saw it, who may see it from several places.
    last_seer: Slot,
}

impl Searcher {
    /// Each stop within `budget`. Its value is its least cover against those of `targets` that see the mover there,
    /// and `seen_by` is how many do. Where none does, both are 0. A budget of 0 answers for where the mover stands.
    pub fn cover(&mut self, map: &Map, mover: &Mover, targets: Targets, budget: u32) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Cover, |exceptions, work| {
            let rules = mover.rules(map, exceptions)?;
            let unit =
                (rules.own != NOBODY).then(|| mover.as_supposed(&map.board.units.in_slot(rules.own).unit));
            work.list_targets(&rules, targets)?;
            work.list_stops(&rules, budget)?;
            work.list_cover(&rules, unit.as_ref())?;
            Ok(Summary::default())
        })
    }
}

impl Work {
    #[inline(never)]
    fn list_cover(&mut self, rules: &Rules, unit: Option<&Unit>) -> Result {
        let Self { choice, sight, stops, area, targets, shelters, tally, .. } = self;
        let (board, layout, scene) = (rules.board, rules.layout(), rules.scene());
        let own = unit.map(|_| board.units.in_slot(rules.own).id);
        tally.clear();
        targets.retain(|target| target.unit != own && tally.insert(layout.index(target.block.low)));
        area.begin(layout);
        area.reserve(stops.len)?;
        shelters.clear();
        for stop in (0..stops.len).map(|entry| stops.pos(entry)) {
            area.push_risky(stop, 0, 0, Tag::STOP)?;
            shelters
                .try_push(Shelter { levels: board.cover_by_side(rules.block(stop)), last_seer: NOBODY })?;
        }
        let reverse = scene.for_positions_of(unit);
        for (entries, bounds) in groups(layout, stops) {
            sight.want_positions(
                &reverse,
                bounds,
                &mut entries.clone().map(|entry| stops.pos(entry)),
                false,
            )?;
            if choice.kernels != Kernels::General {
                sight.expect(&reverse, &mut targets.iter().map(|target| target.block))?;
            }
            for target in targets.iter() {
                let (shooter, slot) =
                    (scene.target(target.block), board.units.occupants()[layout.index(target.block.low)]);
                for block in
                    [shooter.block].into_iter().chain(shooter.peeks().map(|pos| Block::square(pos, 1)))
                {
                    let viewer = Body { block, leans: 0, slot };
                    let seen = match choice.kernels {
                        Kernels::General => None,
                        _ => Some(sight.seen_positions(&reverse, &viewer, rules.size)?),
                    };
                    let is_seen = |stop: Pos| match seen {
                        Some(seen) => seen.contains(layout, stop),
                        None => scene.sees(&viewer, &reverse.target(rules.block(stop))),
                    };
                    for entry in entries.clone().filter(|&entry| is_seen(stops.pos(entry))) {
                        let Shelter { levels, last_seer } = &mut shelters[entry];
                        let level =
                            board.cover_against(rules.block(stops.pos(entry)), levels, block.low).into();
                        area.values[entry] =
                            if *last_seer == NOBODY { level } else { area.values[entry].min(level) };
                        area.risks[entry] += u32::from(std::mem::replace(last_seer, slot) != slot);
                    }
                }
            }
        }
        self.count_sight();
        Ok(())
    }
}
