//! Every position within a budget, and the path to any of them.

use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Work};
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::map::Map;
use crate::rules::{Perils, Rules};
use crate::search::{Quest, Scratch};

/// Where the paths of the last range can be read.
#[derive(Clone, Copy, Default)]
pub(super) enum Kept {
    #[default]
    Nothing,
    /// Each entry of its list points to the one before it.
    InList,
    InWave,
    InTower,
    InExposure,
    /// Among the labels of the search for the safest moves.
    Safest,
}

impl Searcher {
    /// Every position that costs at most `budget`, with its cost and whether it is a stop.
    #[inline]
    pub fn range(&mut self, map: &Map, mover: &Mover, budget: u32) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Range, |exceptions, work| {
            mover.load_risks(map, exceptions)?;
            let rules = mover.rules(map, exceptions)?;
            (work.kept_range, work.range_revisions) = (Kept::Nothing, map.board.revisions);
            work.range.begin(rules.layout());
            if let Some(perils) = rules.exceptions.perils() {
                work.kept_range = work.safest_range(&rules, perils, budget)?;
            } else if let Some(window) = &mut work.window(&rules, budget, 0)?
                && work.windowed.range(&rules, window, budget, false, &mut work.range)?
            {
                work.kept_range = Kept::InWave;
            } else if work.tower_range(&rules, budget, false)? {
                work.kept_range = Kept::InTower;
            } else {
                work.searched_range(&rules, budget)?;
                work.kept_range = Kept::InList;
            }
            Ok(Summary::default())
        })
    }

    /// The path to any position of the last range, stop or not, without a search.
    ///
    /// A range is kept until the next range. Later edits to the map do not change it.
    pub fn range_path(&mut self, goal: Cell) -> Result<Answer<'_>> {
        let layout = self.work.range.layout;
        self.answer(&layout, Shape::Path, |_, work| {
            let entry = layout.pos(goal).and_then(|goal| work.range.find(goal));
            match (work.kept_range, entry) {
                (Kept::Nothing, _) => {
                    return Err(Error::NoResult("range: none has run, or the last one failed"));
                }
                (_, None) => return Ok(Summary::of(Outcome::Unreachable)),
                (Kept::InList, Some(entry)) => work.follow_list(entry)?,
                (Kept::Safest, Some(entry)) => work.scratch.safest.kept_path(entry, &mut work.path)?,
                (Kept::InExposure, Some(entry)) => {
                    work.windowed.safest_kept_path(work.range.pos(entry), &mut work.path)?
                }
                (Kept::InTower, Some(entry)) => {
                    work.tower.kept_path(work.range.pos(entry), work.range.values[entry], &mut work.path)?;
                }
                (Kept::InWave, Some(entry)) => {
                    work.windowed.kept_path(
                        work.range.pos(entry),
                        work.range.values[entry],
                        &mut work.path,
                    )?;
                }
            }
            Ok(Summary::of_path(Outcome::Found, &work.path))
        })
    }

    /// As [`Self::range_path`], but the outcome is `Stale` if `map` is not as it was for the range: it has been
    /// edited or loaded since, or is another. A copy of the map as it was, such as an undo makes, will do.
    pub fn current_range_path(&mut self, map: &Map, goal: Cell) -> Result<Answer<'_>> {
        if matches!(self.work.kept_range, Kept::Nothing) || self.work.range_revisions == map.board.revisions {
            return self.range_path(goal);
        }
        let layout = self.work.range.layout;
        self.answer(&layout, Shape::Path, |_, _| Ok(Summary::of(Outcome::Stale)))
    }
}

impl Work {
    #[inline(never)]
    fn safest_range(&mut self, rules: &Rules, perils: &Perils, budget: u32) -> Result<Kept> {
        if let Some(window) = &self.safest_window(rules, budget)?
            && self.windowed.safest_range(rules, perils, window, budget, &mut self.range)?
        {
            return Ok(Kept::InExposure);
        }
        self.search_safest(rules, perils, budget, None)?;
        self.scratch.safest.list(rules, false, &mut self.range)?;
        Ok(Kept::Safest)
    }

    fn searched_range(&mut self, rules: &Rules, budget: u32) -> Result {
        self.choice.flood(rules, &Quest::flood(rules, budget), &[rules.start], &mut self.scratch)?;
        let Scratch { frontier, marks, .. } = &mut self.scratch;
        let budget = frontier.budget.highest;
        let is_listed = self.choice.read(rules, frontier, |labelled| {
            labelled.list::<false>(self.choice.cpu, marks, budget, &mut self.range)
        })?;
        if is_listed { Ok(()) } else { Err(Error::CostOverflow) }
    }

    fn follow_list(&mut self, goal: usize) -> Result {
        let area = &self.range;
        let before = |&entry: &usize| area.find(area.pointee(entry)).filter(|&before| before != entry);
        for entry in std::iter::successors(Some(goal), before) {
            self.path.push(area.pos(entry), area.values[entry], 0)?;
        }
        self.path.reverse_from(0);
        Ok(())
    }
}
