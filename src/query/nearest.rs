//! The path to the stop that is least distant from a goal or target that cannot be had.

use super::targets::Located;
use super::{Kernel, Visit, Work, returnable};
use crate::board::Board;
use crate::error::Result;
use crate::grid::{Block, Pos, Rows};
use crate::memory::Fallible;
use crate::rules::{Estimate, Rules};
use crate::search::{Aids, Progress, Quest, Scratch, general};

impl Work {
    pub(super) fn nearest_path(&mut self, rules: &Rules, aids: &Aids, goal: Pos, budget: u32) -> Result {
        if !rules.exceptions.is_safest && (self.traced || self.choice.window(rules, budget, 0).is_none()) {
            return self.search_nearest(rules, goal, budget);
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

    fn search_nearest(&mut self, rules: &Rules, goal: Pos, budget: u32) -> Result {
        let Self {
            choice, scratch: Scratch { frontier, ancestry, visited, .. }, trace, traced, path, ..
        } = self;
        let (layout, rows, closest) =
            (rules.layout(), Rows::new(rules.layout()), least_possible_distance(rules, goal));
        let quest = Quest {
            estimate: Estimate::lower_bound(rules, goal).within(closest),
            ..Quest::flood(rules, budget)
        };
        let mut best = (u32::MAX, 0, 0);
        trace.clear();
        let watch = &mut |progress: &Progress| {
            if best.0 == closest && progress.level > u64::from(best.1) {
                return Ok(false);
            }
            if *traced {
                trace.try_push(Visit::of(layout, progress))?;
            }
            for &index in progress.cells {
                let pos = rows.pos_at(index as usize);
                let rank = (
                    remoteness(rules.board, Block::square(pos, 1), Block::square(goal, 1)),
                    progress.labels.get(index as usize),
                    pos.key(),
                );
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
        returnable(best.1)?;
        Ok(choice
            .read(rules, frontier, |labelled| labelled.trace(Pos::from_key(best.2), path, ancestry, None))?)
    }
}

/// The distance between two things, and if they are on different floors their difference in elevation too.
#[inline]
fn remoteness(board: &Board, a: Block, b: Block) -> u32 {
    let is_level = board.layout.floor(a.low) == board.layout.floor(b.low);
    board.layout.gap(a, b)
        + if is_level { 0 } else { board.elevation(a.low).abs_diff(board.elevation(b.low)) }
}

/// No stop is nearer to the goal than this. A search that reaches one so near need not flood the board.
fn least_possible_distance(rules: &Rules, goal: Pos) -> u32 {
    let layout = rules.layout();
    let nearest_within = |radius: u32| {
        let cells = layout.over_and_under(Block::square(goal, 1), radius as i32).flat_map(Block::cells);
        let stops = cells
            .filter(|&pos| pos != goal && (pos == rules.start || (rules.fits(pos) && rules.is_stop(pos))));
        stops
            .map(|pos| remoteness(rules.board, Block::square(pos, 1), Block::square(goal, 1)))
            .min()
            .filter(|&distance| distance <= radius)
    };
    [1, 4, 16, 64].into_iter().find_map(nearest_within).unwrap_or(65)
}
