//! This turn's best move toward attacking.

use super::targets::Located;
use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Targets, Work, returnable};
use crate::board::{Unit, UnitId};
use crate::error::Result;
use crate::grid::{Pos, Rows};
use crate::map::Map;
use crate::rules::{Estimate, Rules};
use crate::search::windowed::{Approached, Firing, Window};
use crate::search::{Aids, Landmarks, OVER, Prepared, Probe, Progress, Quest, Scratch, Walk};

/// What `approach_with` may be asked besides its targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ApproachOptions {
    nearest: bool,
}

impl ApproachOptions {
    /// If no firing position can ever be reached, go to the stop that is least distant from a target.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest }
    }
}

impl Searcher {
    /// The path to the stop within a unit's move points that leaves it the least to go before it can hit one
    /// of `targets`, and of those the cheapest.
    pub fn approach(&mut self, map: &Map, mover: &Mover, targets: &[UnitId]) -> Result<Answer<'_>> {
        self.approach_with(map, mover, Targets::Units(targets), &ApproachOptions::default())
    }

    /// As [`Self::approach`], with options.
    pub fn approach_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        targets: Targets,
        options: &ApproachOptions,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            mover.load_risks(map, exceptions)?;
            let supposed = &mut None;
            let (rules, unit) = mover.armed("approach", map, exceptions, supposed)?;
            work.list_targets(&rules, targets)?;
            let aids = map.aids(&rules);
            let Some(Approached { stop, remaining, blocked }) = work.approach(&rules, aids, unit)? else {
                if !options.nearest || work.targets.is_empty() {
                    return Ok(Summary::of(Outcome::Unreachable));
                }
                work.nearest_to_targets(&rules, aids, unit.move_points)?;
                return Ok(Summary::of_path(Outcome::Partial, &work.path));
            };
            let in_range = !blocked && remaining == 0 && (stop == rules.start || !unit.weapon.stationary);
            let outcome = match (in_range, blocked) {
                (true, _) => Outcome::InRange,
                (_, true) => Outcome::Blocked,
                _ => Outcome::Closer,
            };
            let can_hit = |target: &&Located| rules.scene().hits(unit, stop, target.block);
            let unit = in_range.then(|| work.targets.iter().find(can_hit)?.unit).flatten();
            Ok(Summary { remaining: returnable(remaining)?, unit, ..Summary::of_path(outcome, &work.path) })
        })
    }
}

/// The rules by which `remaining` is worked out: first with units in the way, then without.
fn onward_rules<'a>(rules: &Rules<'a>, unit: &Unit) -> [Rules<'a>; 2] {
    let onward = Rules { step_limit: rules.dearest_payable(unit.move_points), ..rules.without_zones() };
    [onward, Rules { heeds_units: false, ..onward }]
}

impl Work {
    #[inline]
    fn approach(&mut self, rules: &Rules, aids: &Aids, unit: &Unit) -> Result<Option<Approached>> {
        if !rules.exceptions.is_safest
            && let Some(window) = &self.assigned(rules, Window::whole_board(rules.layout()))?
        {
            let are_single = self.aim_in_window(rules, unit, window)?;
            let firing = Firing { cells: &self.sources, footprint: are_single.then_some(&self.footprint) };
            if let Some(approached) =
                self.windowed.approach(rules, window, unit.move_points, firing, &mut self.path)?
            {
                return Ok(approached);
            }
        }
        self.search_approach(rules, aids, unit)
    }

    fn search_approach(&mut self, rules: &Rules, aids: &Aids, unit: &Unit) -> Result<Option<Approached>> {
        if self.hits_from_start(rules, unit)? {
            return Ok(Some(Approached { stop: rules.start, remaining: 0, blocked: false }));
        }
        self.list_stops(rules, unit.move_points)?;
        self.list_nearest_firing_positions(rules, unit)?;
        self.sources.retain(|&pos| pos == rules.start || !aids.prepared.separates(rules, pos));
        let mut free = 0;
        for place in 0..self.sources.len() {
            if rules.is_stop(self.sources[place]) {
                self.sources.swap(place, free);
                free += 1;
            }
        }
        let [among_units, alone] = onward_rules(rules, unit);
        for (onward, firing, blocked) in [(among_units, free, false), (alone, self.sources.len(), true)] {
            if let Some((remaining, stop)) =
                self.best_stop(&onward, &aids.prepared, firing, unit.move_points)?
            {
                self.cheapest_path(rules, aids, stop, unit.move_points)?;
                return Ok(Some(Approached { stop, remaining, blocked }));
            }
        }
        Ok(None)
    }

    /// Searches back from the first so many sources until it meets the stops.
    fn best_stop(
        &mut self,
        rules: &Rules,
        prepared: &Prepared,
        firing: usize,
        move_points: u32,
    ) -> Result<Option<(u32, Pos)>> {
        let Self { choice, scratch: Scratch { frontier, marks, probe, visited, .. }, stops, sources, .. } =
            self;
        let (layout, rows) = (rules.layout(), Rows::new(rules.layout()));
        // Under `last_step` a stop may lie farther off than the move points.
        let farthest = stops.values[..stops.len].iter().copied().fold(move_points, u32::max);
        let Some(&origin) = sources[..firing].first() else { return Ok(None) };
        let (estimate, mut probe_at) =
            (Estimate::from_start(rules, origin).less(farthest.into()), Probe::FIRST);
        marks.clear();
        (0..stops.len).for_each(|entry| _ = marks.insert(layout.index(stops.pos(entry))));
        let mut best: Option<(u32, u32, u32, u32)> = None;
        let watch = &mut |progress: &Progress| {
            for &index in progress.cells.iter().filter(|&&index| marks.contains(index as usize)) {
                let pos = rows.pos_at(index as usize);
                let rank = stops.find(pos).map(|entry| {
                    (progress.labels.get(index as usize), stops.risk(entry), stops.values[entry], pos.key())
                });
                best = best.into_iter().chain(rank).min();
            }
            if best.is_none() && progress.visited >= probe_at {
                probe_at = Probe::next(progress.visited);
                let stops = &mut (0..stops.len).map(|entry| stops.pos(entry));
                let is_labelled = &|pos| progress.labels.get(layout.index(pos)) <= OVER;
                if probe.runs_out(rules, Walk::Forward, stops, progress.visited, is_labelled)? {
                    return Ok(false);
                }
            }
            Ok(best.is_none_or(|(remaining, ..)| progress.level <= remaining.into()))
        };
        let landmarks = Landmarks::back_to_start(rules, prepared, farthest).filter(|_| choice.is_free());
        let quest = Quest { is_backward: true, estimate, landmarks, ..Quest::flood(rules, OVER) };
        let (_, count) = choice.search(rules, &quest, &sources[..firing], frontier, watch)?;
        *visited = visited.saturating_add(count);
        Ok(best.map(|(remaining, .., key)| (remaining, Pos::from_key(key))))
    }
}
