//! This turn's best move toward attacking.

use super::{Answer, Kernel, Mover, Outcome, Searcher, Shape, Summary, Target, Work, returnable};
use crate::board::{Unit, UnitId};
use crate::error::Result;
use crate::grid::{Block, Pos};
use crate::map::Map;
use crate::rules::{Estimate, Rules, hits};
use crate::search::general::Search;
use crate::search::wave::{self, Approached, Window};

impl Searcher {
    /// The path to the stop within a unit's move points that leaves it the least to go before it can hit one
    /// of `targets`, and of those the cheapest.
    pub fn approach(&mut self, map: &Map, mover: &Mover, targets: &[UnitId]) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            let (rules, placed) = mover.armed("approach", map, exceptions)?;
            targets.iter().try_for_each(|&id| map.board.units.find(id).map(drop))?;
            let unit = &placed.unit;
            let Some(Approached { stop, remaining, blocked }) = work.approach(&rules, unit, targets)? else {
                return Ok(Summary::of(Outcome::Unreachable));
            };
            let in_range = !blocked && remaining == 0 && (stop == rules.start || !unit.weapon.stationary);
            let outcome = match (in_range, blocked) {
                (true, _) => Outcome::InRange,
                (_, true) => Outcome::Blocked,
                _ => Outcome::Closer,
            };
            let can_hit =
                |&(_, target): &(UnitId, Block)| hits(rules.board, &unit.weapon, rules.block(stop), target);
            let unit = in_range.then(|| present(&rules, targets).find(can_hit)).flatten().map(|(id, _)| id);
            Ok(Summary { remaining: returnable(remaining)?, unit, ..Summary::of_path(outcome, &work.path) })
        })
    }
}

/// The targets that are not ignored, with their cells.
#[inline]
fn present(rules: &Rules, targets: &[UnitId]) -> impl Iterator<Item = (UnitId, Block)> {
    targets.iter().filter_map(|&id| Some((id, Target::Unit(id).block(rules.board, rules.exceptions).ok()??)))
}

/// The rules by which `remaining` is worked out: first with units in the way, then without.
fn onward_rules<'a>(rules: &Rules<'a>, unit: &Unit) -> [Rules<'a>; 2] {
    let onward = Rules { step_limit: unit.move_points.into(), ..rules.without_zones() };
    [onward, Rules { heeds_units: false, ..onward }]
}

impl Work {
    #[inline]
    fn approach(&mut self, rules: &Rules, unit: &Unit, targets: &[UnitId]) -> Result<Option<Approached>> {
        let (layout, move_points) = (rules.layout(), unit.move_points);
        if let Some(window) = self.whole_window(layout)
            && Window::suits(rules, Window::levels(rules, move_points))
            && !unit.weapon.needs_sight
            && (!rules.board.units.any_large()
                || present(rules, targets).all(|(_, target)| target.len() == 1))
        {
            self.footprint.load(layout, &unit.weapon, 1)?;
            let targets = present(rules, targets).map(|(_, target)| target.low);
            let Self { wave, footprint, path, scratch, .. } = self;
            let job = wave::Approach {
                rules,
                move_points,
                targets,
                footprint,
                wave,
                path,
                visited: &mut scratch.visited,
            };
            if let Some(approached) = window.run(self.cpu, layout.grid, job)? {
                self.kernel = Kernel::Wavefront;
                return Ok(approached);
            }
        }
        self.general_approach(rules, unit, targets)
    }

    fn general_approach(
        &mut self,
        rules: &Rules,
        unit: &Unit,
        targets: &[UnitId],
    ) -> Result<Option<Approached>> {
        self.list_stops(rules, unit.move_points)?;
        for (onward, blocked) in onward_rules(rules, unit).iter().zip([false, true]) {
            if let Some((remaining, stop)) = self.best_stop(onward, unit, targets)? {
                self.cheapest_path(rules, stop, unit.move_points)?;
                return Ok(Some(Approached { stop, remaining, blocked }));
            }
        }
        Ok(None)
    }

    /// Searches back from the firing positions until it meets the stops.
    fn best_stop(&mut self, rules: &Rules, unit: &Unit, targets: &[UnitId]) -> Result<Option<(u32, Pos)>> {
        let estimate = match rules.uses_links() {
            true => Estimate::zero(rules),
            false => Estimate::lower_bound(rules, rules.start).less(unit.move_points.into()),
        };
        let mut search = Search::new(rules, &mut self.scratch, estimate, u32::MAX);
        for (_, target) in present(rules, targets) {
            for pos in rules.layout().clip(target.grown(unit.weapon.reach() + rules.size - 1)).cells() {
                let can_stand = pos == rules.start || (rules.fits(pos) && rules.is_stop(pos));
                if can_stand && hits(rules.board, &unit.weapon, rules.block(pos), target) {
                    search.offer(pos, 0)?;
                }
            }
        }
        let mut best: Option<(u32, u32, u32)> = None;
        while let Some(settled) = search.settle() {
            if best.is_some_and(|(remaining, ..)| settled.f > remaining.into()) {
                break;
            }
            if let Some(entry) = self.stops.find(settled.pos) {
                let rank = (settled.g, self.stops.values[entry], settled.pos.key());
                best = Some(best.map_or(rank, |best| best.min(rank)));
            }
            search.go_backward(settled)?;
        }
        Ok(best.map(|(remaining, _, key)| (remaining, Pos::from_key(key))))
    }
}
