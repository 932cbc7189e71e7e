//! The path to the stop that is least distant from a goal or target that cannot be had.

use super::targets::Located;
use super::{Kernel, Visit, Work, returnable};
use crate::board::Board;
use crate::error::Result;
use crate::grid::{Block, Pos, Rows};
use crate::memory::Fallible;
use crate::rules::{Estimate, Heuristic, Rules};
use crate::search::windowed::Window;
use crate::search::{Aids, Probe, Progress, Quest, Scratch, Walk, general};

/// Under `safest`, the stops that are this near a goal are few enough to try one by one.
const FARTHEST_TRIED: u32 = 4;

impl Work {
    pub(super) fn nearest_path(&mut self, rules: &Rules, aids: &Aids, goal: Pos, budget: u32) -> Result {
        let is_short = rules.exceptions.is_safest && Window::steps(rules, budget) < 32;
        if self.traced || (!is_short && self.window(rules, budget, 0)?.is_none()) {
            let (least, cost, stop) = self.search_nearest(rules, goal, budget)?;
            if !rules.exceptions.is_safest {
                returnable(cost)?;
                let Self { choice, scratch: Scratch { frontier, ancestry, .. }, path, .. } = self;
                return Ok(
                    choice.read(rules, frontier, |labelled| labelled.trace(stop, path, ancestry, None))?
                );
            }
            if let Some(stop) = self.safest_as_near(rules, goal, least, budget)? {
                return self.cheapest_path(rules, aids, stop, budget).map(drop);
            }
        }
        self.list_stops(rules, budget)?;
        let stops = &self.stops;
        let best = (0..stops.len).min_by_key(|&entry| {
            (
                remoteness(rules.board, Block::square(stops.pos(entry), 1), Block::square(goal, 1)),
                stops.risk(entry),
                stops.values[entry],
            )
        });
        self.cheapest_path(rules, aids, best.map_or(rules.start, |entry| stops.pos(entry)), budget).map(drop)
    }

    /// There is at least one target.
    pub(super) fn nearest_to_targets(&mut self, rules: &Rules, aids: &Aids, budget: u32) -> Result {
        self.list_stops(rules, budget)?;
        let (layout, stops) = (rules.layout(), &self.stops);
        let farthest =
            (0..stops.len).map(|entry| layout.distance(rules.start, stops.pos(entry))).fold(0, u32::max);
        let gap = |pos, target: &Located| remoteness(rules.board, rules.block(pos), target.block);
        let from_start = self.targets.iter().map(|target| gap(rules.start, target)).fold(u32::MAX, u32::min);
        let mut best = (from_start, 0, 0, rules.start.key());
        for target in &self.targets {
            if layout.gap(rules.block(rules.start), target.block).saturating_sub(farthest) <= best.0 {
                let rank = |entry| {
                    (gap(stops.pos(entry), target), stops.risk(entry), stops.values[entry], stops.keys[entry])
                };
                best = (0..stops.len).map(rank).fold(best, Ord::min);
            }
        }
        self.cheapest_path(rules, aids, Pos::from_key(best.3), budget).map(drop)
    }

    /// Of the stops that are as near as can be had, the safest. `None` if they are too many to try one by one.
    fn safest_as_near(&mut self, rules: &Rules, goal: Pos, least: u32, budget: u32) -> Result<Option<Pos>> {
        let Some(perils) = rules.exceptions.perils().filter(|_| least <= FARTHEST_TRIED) else {
            return Ok(None);
        };
        let mut best = None;
        for (stop, _) in stops_within(rules, goal, least).filter(|&(_, distance)| distance == least) {
            self.search_safest(rules, perils, budget, Some(stop))?;
            let rank = self.scratch.safest.risk_and_cost(rules.layout().index(stop));
            best = best.into_iter().chain(rank.map(|rank| (rank, stop.key()))).min();
        }
        Ok(best.map(|(_, key)| Pos::from_key(key)))
    }

    /// The least distance of a stop that can be had, and the cheapest such stop with its cost. Risk plays no part.
    fn search_nearest(&mut self, rules: &Rules, goal: Pos, budget: u32) -> Result<(u32, u32, Pos)> {
        let Self { choice, scratch: Scratch { frontier, probe, visited, .. }, trace, traced, .. } = self;
        let (layout, rows) = (rules.layout(), Rows::new(rules.layout()));
        let nearest_within = |radius| stops_within(rules, goal, radius).map(|(_, distance)| distance).min();
        // No stop that can be had is nearer than this, so a search that reaches one so near need not go on for long.
        let mut closest = [1, 4, 16, 64].into_iter().find_map(nearest_within).unwrap_or(65);
        let estimate = if *traced {
            Estimate::named(rules, goal, Heuristic::Auto).0
        } else {
            Estimate::lower_bound(rules, goal)
        };
        let (quest, mut probe_at) =
            (Quest { estimate: estimate.within(closest), ..Quest::flood(rules, budget) }, Probe::FIRST);
        // The most that the estimate is at a stop so near.
        let (mut best, mut leeway) = ((u32::MAX, 0, 0), 0);
        trace.clear();
        let watch = &mut |progress: &Progress| {
            if best.0 > closest && progress.visited >= probe_at && !*traced {
                probe_at = progress.visited.saturating_mul(2);
                let looked_at = u64::from(best.0).pow(2).saturating_mul(layout.floors.into());
                if looked_at <= progress.visited.into()
                    && let nearer = &mut stops_within(rules, goal, best.0 - 1).map(|(pos, _)| pos)
                    && probe.runs_out(rules, Walk::BackInOneMove, nearer, progress.visited, &|pos| {
                        pos == rules.start
                    })?
                {
                    (leeway, closest) = (estimate.dearest_step() * u64::from(best.0 - closest), best.0);
                }
            }
            if best.0 == closest && progress.level > u64::from(best.1) + leeway {
                return Ok(false);
            }
            if *traced {
                trace.try_push(Visit::of(layout, progress))?;
            }
            for &index in progress.cells {
                let pos = rows.pos_at(index as usize);
                let distance = remoteness(rules.board, Block::square(pos, 1), Block::square(goal, 1));
                let rank = (distance, progress.labels.get(index as usize), pos.key());
                if rank < best && rules.is_stop(pos) {
                    best = rank;
                }
            }
            Ok(true)
        };
        let (_, count) = if *traced {
            choice.ran = Kernel::General;
            general::search(rules, &quest, &[rules.start], frontier, watch)?
        } else {
            choice.search(rules, &quest, &[rules.start], frontier, watch)?
        };
        *visited = visited.saturating_add(count);
        Ok((best.0, best.1, Pos::from_key(best.2)))
    }
}

/// The distance between two things, and if they are on different floors their difference in elevation too.
#[inline]
fn remoteness(board: &Board, a: Block, b: Block) -> u32 {
    let is_level = board.layout.floor(a.low) == board.layout.floor(b.low);
    board.layout.gap(a, b)
        + if is_level { 0 } else { board.elevation(a.low).abs_diff(board.elevation(b.low)) }
}

/// The stops besides the goal that are within a distance of it, with their distances, whether or not they can be had.
fn stops_within(rules: &Rules, goal: Pos, radius: u32) -> impl Iterator<Item = (Pos, u32)> {
    let target = Block::square(goal, 1);
    let cells = rules.layout().over_and_under(target, radius as i32).flat_map(Block::cells);
    let stops = cells
        .filter(move |&pos| pos != goal && (pos == rules.start || (rules.fits(pos) && rules.is_stop(pos))));
    let measured = stops.map(move |pos| (pos, remoteness(rules.board, Block::square(pos, 1), target)));
    measured.filter(move |&(_, distance)| distance <= radius)
}
