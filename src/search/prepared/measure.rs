//! The ground's steps in the units of a preparation: each cell's lean, and each step's length.

use super::{Distances, LEAN};
use crate::grid::{Pos, Rows};
use crate::rules::{IMPASSABLE, Rules, Via};

/// The units of one preparation, and the extremes that it has met.
#[derive(Clone, Copy, Default)]
pub struct Gauge {
    /// The cost that a length of 1 stands for.
    pub scale: u32,
    /// What each level above `lowest` adds to a lean, up to `most_for_height` in all.
    per_level: u32,
    lowest: i32,
    most_for_height: u32,
    pub highest_lean: u16,
    pub dearest_step: u64,
}

impl Gauge {
    pub fn new(rules: &Rules, scale: u32) -> Self {
        let (board, layout) = (rules.board, rules.layout());
        // A link that climbs for nothing would break the rule that no lean rises by more than a step costs.
        let per_level = if rules.uses_links() { 0 } else { rules.profile().climb_cost / scale };
        let cells = layout.whole().cells().take(if per_level > 0 { usize::MAX } else { 0 });
        let passable = cells.filter(|&pos| rules.tables.classes[layout.index(pos)] != IMPASSABLE);
        let lowest = passable.map(|pos| board.elevation(pos)).min().unwrap_or(0);
        // A fall raises a bound by as much, and that must fit the ring of buckets.
        let most_for_height = rules.tables.cheapest_step(layout.grid).max(16).saturating_mul(64) / scale;
        Self { scale, per_level, lowest, most_for_height, ..Self::default() }
    }

    /// Rounded down, which keeps a bound a bound.
    #[inline(always)]
    fn scaled(&self, cost: u64) -> u32 {
        let cost = cost.min(u32::MAX.into()) as u32;
        if self.scale == 1 { cost } else { cost / self.scale }
    }

    /// The most that a step of this cost may raise the lean by.
    #[inline(always)]
    pub fn steepest(&self, cost: u64) -> u32 {
        self.scaled(cost).min(u16::MAX.into())
    }

    #[inline(always)]
    pub fn length(&self, from: &Distances, to: &Distances, cost: u64) -> u16 {
        let length = i64::from(self.scaled(2 * cost)) + i64::from(from.0[LEAN]) - i64::from(to.0[LEAN]);
        length.clamp(0, u16::MAX.into()) as u16
    }
}

#[derive(Clone, Copy)]
pub struct Measure<'a> {
    /// Those of the ground alone.
    pub rules: &'a Rules<'a>,
    pub rows: Rows,
}

impl<'a> Measure<'a> {
    pub fn new(rules: &'a Rules<'a>) -> Self {
        Self { rules, rows: Rows::new(rules.layout()) }
    }

    #[inline(always)]
    pub fn is_passable(&self, index: usize) -> bool {
        self.rules.tables.classes[index] != IMPASSABLE
    }

    /// Whether a link or a stair may begin or end at a cell.
    #[inline(always)]
    pub fn leads_far(&self, index: usize) -> bool {
        let Rules { board, tables, .. } = self.rules;
        tables.exits.stairs.get(index).is_some_and(|&bearings| bearings != 0) || board.links.has_end(index)
    }

    /// Visits the other end and the cost of each step, link and stair from a passable cell, or if `is_back` to it
    /// from another.
    #[inline(always)]
    pub fn each_step(&self, index: usize, is_back: bool, mut visit: impl FnMut(usize, u64, Via)) {
        let (rules, pos) = (self.rules, self.rows.pos_at(index));
        match rules.tables.steps(rules.layout(), pos, is_back).filter(|_| !self.leads_far(index)) {
            Some(steps) => {
                steps.for_each(|step| visit(step.index, step.cost.into(), Via::Step(step.bearing)))
            }
            None => self.ask(pos, is_back, &mut visit),
        }
    }

    #[inline(never)]
    fn ask(&self, pos: Pos, is_back: bool, visit: &mut dyn FnMut(usize, u64, Via)) {
        self.rules.each_joined(pos, is_back, &mut |other, step, via| {
            let other = self.rows.layout.index(other);
            if self.is_passable(other) {
                visit(other, step.cost, via);
            }
        });
    }

    /// Visits the other end and the length of each step from a passable cell, and of each to it.
    #[inline(never)]
    pub fn each_length(
        &self,
        gauge: &mut Gauge,
        distances: &[Distances],
        index: usize,
        visit: &mut dyn FnMut(usize, u16),
    ) {
        for is_back in [false, true] {
            self.each_step(index, is_back, |other, cost, _| {
                let (from, to) = if is_back { (other, index) } else { (index, other) };
                gauge.dearest_step = gauge.dearest_step.max(cost);
                visit(other, gauge.length(&distances[from], &distances[to], cost));
            });
        }
    }

    /// Lowers a passable cell's lean to the least that entering it costs, with its height. Returns whether it fell.
    #[inline(always)]
    pub fn lean(&self, gauge: &mut Gauge, distances: &mut [Distances], index: usize) -> bool {
        let Rules { board, tables, .. } = self.rules;
        let height = |index| match gauge.per_level {
            0 => 0,
            per_level => {
                let levels = (board.elevation(self.rows.pos_at(index)) - gauge.lowest).max(0) as u32;
                levels.saturating_mul(per_level).min(gauge.most_for_height)
            }
        };
        let [straight, diagonal] = tables.weights(self.rows.layout.grid);
        let entering = u64::from(tables.class_cost(index) * straight.min(diagonal));
        let mut lean = gauge.steepest(entering).saturating_add(height(index));
        // Only a road or a link can cost less than the cell that it enters.
        if (!board.edges.is_empty() && tables.profile.edge_entries().next().is_some())
            || self.leads_far(index)
        {
            self.each_entrance(index, &mut |from, cost, _| {
                lean = lean.min(gauge.steepest(cost).saturating_add(height(from).min(height(index))));
            });
        }
        let old = distances[index].0[LEAN];
        let lean = lean.min(old.into()) as u16;
        (distances[index].0[LEAN], gauge.highest_lean) = (lean, gauge.highest_lean.max(lean));
        lean < old
    }

    #[inline(never)]
    fn each_entrance(&self, index: usize, visit: &mut dyn FnMut(usize, u64, Via)) {
        self.each_step(index, true, visit);
    }

    /// As [`Self::each_step`] from a cell, for callers that gain little from a copy of their own.
    #[inline(never)]
    pub fn each_exit(&self, index: usize, visit: &mut dyn FnMut(usize, u64, Via)) {
        self.each_step(index, false, visit);
    }
}
