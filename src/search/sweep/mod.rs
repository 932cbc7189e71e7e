//! The sweep, for a window under any rules. A label is a byte, and a row of labels is a vector or two.
//!
//! Each pass relaxes every row from its neighbours, outward from the start's, until no label that matters changes.

mod back;
mod listing;
mod passes;
mod stacked;
mod trail;

pub use stacked::{Ledger, Share};

use super::windowed::{Course, Flood, Window};
use crate::cpu::Cpu;
use crate::grid::{Block, Pos};
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Fallible};
use crate::rules::sheet::{Chart, Extent, Line, Mask, NO_LEVEL, Shelf};
use crate::rules::{Estimate, Turn};
use passes::{Limit, Passes, Stage};
use std::ops::Range;

pub const MOST_LEVELS: u32 = NO_LEVEL as u32 - 1;
const PLANE_ROWS: usize = Extent::SIDE as usize + 2;

/// A byte for each cell of an extent. Row y is at y + 1, so that the rows beside any can be read.
#[derive(Default)]
struct Plane(Vec<[Line; 2]>);

impl Plane {
    fn reserve(&mut self) -> Allocated {
        self.0.grow_to(PLANE_ROWS, [Line::NONE; 2])
    }

    #[inline(always)]
    fn rows(&self) -> &[[Line; 2]; PLANE_ROWS] {
        self.0.first_chunk().expect("the plane has been reserved")
    }

    #[inline(always)]
    fn rows_mut(&mut self) -> &mut [[Line; 2]; PLANE_ROWS] {
        self.0.first_chunk_mut().expect("the plane has been reserved")
    }

    /// The cell is in the extent's coordinates, or next to it. Its column wraps round.
    #[inline(always)]
    fn at(&self, Pos { x, y }: Pos) -> u8 {
        self.rows()[(y + 1) as usize][x as usize / 32 % 2].0[x as usize % 32]
    }

    #[inline(always)]
    fn at_mut(&mut self, Pos { x, y }: Pos) -> &mut u8 {
        &mut self.rows_mut()[(y + 1) as usize][x as usize / 32 % 2].0[x as usize % 32]
    }
}

/// A finished sweep, with all but the chart that is needed to read paths from it.
#[derive(Default)]
pub struct Sweep {
    window: Window,
    /// Those of the extent that were swept. The labels of the two beside them are `NO_LEVEL`.
    rows: Range<usize>,
    labels: Plane,
    /// Each label with what it takes to leave its cell.
    leaving: Plane,
    /// The level at which a turn is spent, if there is one.
    spent: Option<u8>,
    /// In the extent's coordinates, and only if no goal was reached: the cells within the budget, and the stops.
    reached: Mask,
    pub stops: Mask,
}

/// What a sweep needs only while it runs.
#[derive(Default)]
pub struct Workings {
    scratch: Scratch,
    back: Sweep,
    /// The lines of a chart, for steps against it.
    reversed: Vec<Line>,
}

#[derive(Default)]
pub struct Scratch {
    /// What it takes to leave each cell.
    tolls: Plane,
    /// No cell is fewer levels from the goal.
    estimates: Plane,
    /// In the extent's coordinates.
    barred: Mask,
}

impl Scratch {
    pub fn reserve(&mut self) -> Allocated {
        self.tolls.reserve()?;
        self.estimates.reserve()
    }
}

impl Workings {
    pub fn reserve(&mut self) -> Allocated {
        self.scratch.reserve()?;
        self.back.reserve()
    }
}

/// Whether levels can tell every running cost that ends a turn.
fn holds_turn(chart: &Chart, Turn { points, last_step }: Turn) -> bool {
    let highest = u64::from(points) + 4 * chart.dearest_part;
    let room = (u64::from(MOST_LEVELS) * u64::from(chart.unit)).min(MAX_COST.into());
    chart.levels(points) * chart.unit == points
        && (!last_step || (highest <= room && chart.least_omitted == u64::MAX))
}

impl Sweep {
    pub fn reserve(&mut self) -> Allocated {
        self.labels.reserve()?;
        self.leaving.reserve()
    }

    /// Labels the cells within the budget, or those that the way to the goal needs. Returns whether it reached the
    /// goal, and how many cells it labelled, unless the chart or the window does not reach that far.
    #[inline(never)]
    pub fn flood(
        &mut self,
        cpu: Cpu,
        course: &Course,
        charts: &mut Shelf<Chart>,
        workings: &mut Workings,
        flood: &Flood,
    ) -> Allocated<Option<(bool, u32)>> {
        let has_turn = course.rules.budget(flood.budget).turn.is_some();
        let chart = charts.chart(cpu, course.rules, course.window.extent, has_turn, &course.crowd.zones)?;
        Ok(self.label(cpu, course, chart, workings, flood))
    }

    #[inline(always)]
    fn label(
        &mut self,
        cpu: Cpu,
        course: &Course,
        chart: &Chart,
        workings: &mut Workings,
        flood: &Flood,
    ) -> Option<(bool, u32)> {
        let (rules, extent, scratch) = (course.rules, &chart.extent, &mut workings.scratch);
        let trusted = if chart.least_omitted == u64::MAX {
            u32::MAX
        } else {
            chart.levels((chart.least_omitted - 1).min(u32::MAX.into()) as u32)
        };
        let (wanted, has_leaps) = (chart.levels(flood.budget), !chart.leaps.is_empty());
        let levels = wanted.min(trusted).min(MOST_LEVELS).min(if chart.unit < 1 << 23 {
            u32::MAX
        } else {
            MAX_COST / chart.unit
        });
        let is_whole =
            levels == wanted && flood.budget <= MAX_COST && u64::from(flood.budget) < chart.least_omitted;
        let turn = if chart.has_turn { rules.budget(flood.budget).turn } else { None };
        if turn.is_some_and(|turn| {
            !is_whole || !holds_turn(chart, turn) || (has_leaps && !course.window.is_whole_board)
        }) {
            return None;
        }
        self.spent = turn.map(|_| levels as u8);
        self.window = if has_leaps { course.window.opened() } else { *course.window };
        let start = rules.start - extent.corner;
        self.rows = self.window.first_row as usize..(self.window.first_row + self.window.rows) as usize;
        let mut pivot = start.y as usize;
        if !has_leaps && is_whole {
            let steps =
                if chart.least_levels == 1 { levels } else { levels.div_ceil(chart.least_levels.into()) }
                    as usize;
            let mut ends = [pivot; 2];
            if let Some(sources) = flood.sources {
                let mut rows = self.rows.clone().filter(|&y| extent.row(sources, y) != 0);
                ends = [rows.clone().next(), rows.next_back()].map(|y| y.unwrap_or(pivot));
            }
            self.keep_near(ends, steps);
            if let (Some(goal), Some(_), true) = (flood.goal, flood.sources, flood.wants_only_goal) {
                self.keep_near([(goal.y - extent.corner.y) as usize; 2], steps);
            }
            pivot = pivot.clamp(ends[0], ends[1]);
        }
        let goal = flood.goal.map(|goal| goal - extent.corner);
        let goal = goal.filter(|goal| {
            extent.bit(*goal + extent.corner).is_some() && self.rows.contains(&(goal.y as usize))
        });
        let aim = flood.goal.filter(|_| flood.wants_only_goal && turn.is_none());
        let estimate = aim.map(|aim| Estimate::lower_bound(rules, aim));
        if !is_whole
            && estimate
                .is_none_or(|estimate| estimate.at(rules.start) > u64::from(levels) * u64::from(chart.unit))
        {
            return None;
        }
        course.others(true).write(&mut scratch.barred);
        let passes = Passes {
            sweep: self,
            scratch,
            chart,
            lines: chart.lines().0,
            sources: flood.sources.ok_or(start),
            zones: rules.heeds_zones.then(|| (&course.crowd.zones, rules.zones_end_moves())),
            slopes: estimate
                .zip(aim)
                .map(|(estimate, aim)| (estimate.in_levels(chart.unit), aim - extent.corner)),
            pivot,
            limit: goal.map_or(Limit::Levels, Limit::Cell),
            levels: levels as u8,
            longest_back: None,
            turn,
            stage: Stage::All,
        };
        let (limit, visited) = passes.run(cpu);
        let has_goal = goal.is_some_and(|goal| self.labels.at(goal) <= limit);
        if !(has_goal || is_whole) || (has_leaps && !self.holds_leaps(course, chart, flood)) {
            return None;
        }
        if !has_goal && !flood.wants_only_goal {
            self.find_stops(course, chart, flood.sources);
        }
        Some((has_goal, visited))
    }

    #[inline(always)]
    fn find_stops(&mut self, course: &Course, chart: &Chart, sources: Option<&Mask>) {
        let extent = &chart.extent;
        course.others(false).write(&mut self.stops);
        let stops = self.stops.0[..extent.words().next_multiple_of(32)].iter_mut();
        for ((stops, reached), pass_only) in stops.zip(&self.reached.0).zip(&chart.pass_only.0) {
            *stops = reached & !(*stops | pass_only);
        }
        match sources {
            Some(sources) => self
                .stops
                .0
                .iter_mut()
                .zip(&sources.0[..extent.words()])
                .for_each(|(stops, sources)| *stops |= sources),
            None => extent.bit(course.rules.start).into_iter().for_each(|bit| self.stops.add(bit)),
        }
    }

    /// Leaves out the rows that are more than `steps` from those between two.
    #[inline(always)]
    fn keep_near(&mut self, [first, last]: [usize; 2], steps: usize) {
        self.rows = self.rows.start.max(first.saturating_sub(steps))..self.rows.end.min(last + steps + 1);
    }

    /// Whether the window holds all that the budget allows after each leap.
    fn holds_leaps(&self, course: &Course, chart: &Chart, flood: &Flood) -> bool {
        let (rules, block) = (course.rules, self.window.block());
        self.window.is_whole_board
            || chart.leaps.iter().filter(|leap| block.contains(leap.from)).all(|leap| {
                let level = self.leaving.at(leap.from - chart.extent.corner).saturating_add(leap.levels);
                let left = u64::from(flood.budget).checked_sub(u64::from(level) * u64::from(chart.unit));
                left.is_none_or(|left| {
                    let reach = rules.block(leap.to).grown(Window::steps(rules, left as u32) + flood.margin);
                    let reach: Block = rules.layout().clip(reach, leap.to);
                    reach.within(block) == reach
                })
            })
    }
}
