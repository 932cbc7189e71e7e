//! A cheapest single move.

use super::kernels::Trip;
use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Work};
use crate::error::{Error, Result};
use crate::grid::{Cell, Layout, Pos};
use crate::limits::MAX_COST;
use crate::map::Map;
use crate::rules::{Estimate, Heuristic, Rules};
use crate::search::{OVER, Progress, Quest};

/// What `path` may be asked besides its goal. The default is the one cheapest path, at any cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PathOptions {
    budget: Option<u32>,
    nearest: bool,
    any_optimal: bool,
    heuristic: Heuristic,
    trace: bool,
}

impl PathOptions {
    /// The most that the move may cost.
    pub fn budget(self, budget: u32) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// If the goal cannot be had, go to the stop nearest to it.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Any cheapest path will do. Jump point search then stops at the first that it finds, which saves most where
    /// many paths cost the same.
    pub fn any_optimal(self, any_optimal: bool) -> Self {
        Self { any_optimal, ..self }
    }

    /// Search with this heuristic, even if it overestimates. See [`Summary::proven`].
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// Run plain A*, and record it for [`Searcher::trace`].
    pub fn trace(self, trace: bool) -> Self {
        Self { trace, ..self }
    }
}

/// One cell that A* visited. Its costs are capped at `i32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// The cell.
    pub cell: Cell,
    /// The cost from the start.
    pub g: u32,
    /// The estimate to the goal.
    pub h: u32,
    /// g + h.
    pub f: u32,
}

impl Searcher {
    /// A cheapest move to `goal`, from the start to the goal with the running cost at each cell.
    #[inline]
    pub fn path(
        &mut self,
        map: &Map,
        mover: &Mover,
        goal: Cell,
        options: &PathOptions,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            mover.load_risks(map, exceptions)?;
            let rules = mover.rules(map, exceptions)?;
            let is_named = options.trace || options.heuristic != Heuristic::Auto;
            if is_named && rules.exceptions.is_safest {
                return Err(Error::SafestIsExact);
            }
            work.trace.clear();
            work.traced = options.trace;
            let Some(goal) = rules.layout().pos(goal) else { return Ok(Summary::of(Outcome::GoalOffBoard)) };
            let budget = options.budget.unwrap_or(OVER).min(OVER);
            if is_open(&rules, goal) {
                let (found, proven) = if is_named {
                    work.named_path(&rules, goal, budget, options.heuristic)?
                } else {
                    let trip =
                        Trip { goal, budget, any_optimal: options.any_optimal, aids: map.aids(&rules) };
                    (work.find_path(&rules, trip)?, true)
                };
                if found {
                    return Ok(Summary { proven, ..Summary::of_path(Outcome::Found, &work.path) });
                }
            }
            if !options.nearest {
                return Ok(failure(&rules, goal));
            }
            work.nearest_path(&rules, map.aids(&rules), goal, budget)?;
            Ok(Summary::of_path(Outcome::Partial, &work.path))
        })
    }

    /// The cells that the last query visited, in order, if it was a `path` that asked for a trace.
    pub fn trace(&self) -> Result<&[Visit]> {
        let traced = self.last.is_some() && self.work.traced;
        traced
            .then_some(&self.work.trace[..])
            .ok_or(Error::NoResult("trace: the last query did not ask for one"))
    }
}

/// Whether a move could end on `goal`.
#[inline(always)]
pub(super) fn is_open(rules: &Rules, goal: Pos) -> bool {
    goal == rules.start || (rules.fits(goal) && rules.is_stop(goal))
}

/// Why no move ends on `goal`.
#[inline(never)]
pub(super) fn failure(rules: &Rules, goal: Pos) -> Summary {
    if is_open(rules, goal) {
        Summary::of(Outcome::Unreachable)
    } else if !rules.fits(goal) {
        Summary::of(Outcome::GoalImpassable)
    } else {
        Summary { unit: rules.occupant(goal).map(|other| other.id), ..Summary::of(Outcome::GoalOccupied) }
    }
}

impl Work {
    /// Returns whether a path was found, and whether it is sure to be a cheapest.
    fn named_path(
        &mut self,
        rules: &Rules,
        goal: Pos,
        budget: u32,
        heuristic: Heuristic,
    ) -> Result<(bool, bool)> {
        let (estimate, exact) = Estimate::named(rules, goal, heuristic);
        let found =
            self.search_path(rules, goal, Quest { estimate, ..Quest::flood(rules, budget) }, Some(exact));
        if exact
            || !matches!(found, Ok(false) | Err(Error::CostOverflow))
            || (found == Ok(false) && budget == OVER)
        {
            return Ok((found?, exact || goal == rules.start));
        }
        // The dearer path that an overestimate finds may break a limit that the cheapest keeps.
        self.named_path(rules, goal, budget, Heuristic::Auto)
    }
}

impl Visit {
    /// The general loop visits one cell at a time, and its level is that cell's f.
    pub(super) fn of(layout: &Layout, progress: &Progress) -> Self {
        let (index, capped) = (progress.cells[0] as usize, |cost: u64| cost.min(MAX_COST.into()) as u32);
        let (g, f) = (u64::from(progress.labels.get(index)), progress.level);
        Self { cell: layout.cell(layout.pos_at(index)), g: capped(g), h: capped(f - g), f: capped(f) }
    }
}
