//! The lower bounds that a preparation gives one query.

use super::{Distances, LEAN, Prepared};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Pos;
use crate::rules::{IMPASSABLE, Rules};

/// Bounds stay far from wrapping below this.
const HIGHEST_BOUND: u64 = 1 << 29;

/// A lower bound on the cost between a cell and one end of a search. It never falls by more than a step costs.
#[derive(Clone, Copy)]
pub struct Landmarks<'a> {
    pub distances: &'a [Distances],
    start: &'a Distances,
    end: &'a Distances,
    scale: i64,
    /// Twice the bound is `scale` x the widest gap + `per_lean` x the cell's lean + `offset`.
    per_lean: i64,
    offset: i64,
    /// Across a step, the bound rises by at most this more than the step costs.
    pub highest_lean: u64,
    /// No step or link lowers the bound by more.
    pub dearest_step: u64,
}

impl<'a> Landmarks<'a> {
    /// On the cost from a cell to `goal`. `None` if there are no landmarks, or they know nothing of an end.
    #[inline]
    pub fn toward(rules: &Rules, prepared: &'a Prepared, goal: Pos) -> Option<Self> {
        let of = |pos| {
            let index = rules.layout().index(pos);
            prepared.distances.get(index).filter(|_| rules.tables.classes[index] != IMPASSABLE)
        };
        let (start, end, gauge) = (of(rules.start)?, of(goal)?, &prepared.gauge);
        let scale = i64::from(gauge.scale);
        (u64::from(gauge.scale) * (u64::from(u16::MAX) + u64::from(gauge.highest_lean)) <= 2 * HIGHEST_BOUND)
            .then(|| Self {
                distances: &prepared.distances,
                start,
                end,
                scale,
                per_lean: -scale,
                offset: scale * i64::from(end.0[LEAN]),
                highest_lean: u64::from(gauge.scale) * u64::from(gauge.highest_lean),
                dearest_step: gauge.dearest_step,
            })
    }

    /// On the cost from the start to a cell, less `slack`, for a backward search.
    #[inline]
    pub fn back_to_start(rules: &Rules, prepared: &'a Prepared, slack: u32) -> Option<Self> {
        let behind = Self::toward(rules, prepared, rules.start)?.behind();
        Some(Self { offset: behind.offset - 2 * i64::from(slack), ..behind })
    }

    #[inline(always)]
    fn behind(&self) -> Self {
        let offset = -self.scale * i64::from(self.start.0[LEAN]);
        Self { end: self.start, per_lean: self.scale, offset, ..*self }
    }

    /// At a cell with these distances.
    #[inline(always)]
    pub fn bound<L: Lanes>(&self, here: &Distances) -> u32 {
        let gap = i64::from(L::widest_gap(&here.0, &self.end.0));
        ((self.scale * gap + self.per_lean * i64::from(here.0[LEAN]) + self.offset).max(0) >> 1) as u32
    }

    /// The greater of `estimate` and the bound at a cell.
    #[inline(always)]
    pub fn raise<L: Lanes>(&self, estimate: u32, index: usize) -> u32 {
        self.bound::<L>(&self.distances[index]).max(estimate)
    }

    /// The bounds on a cell's cost from the start, and to the goal.
    pub fn bounds(&self, cpu: Cpu, index: usize) -> [u32; 2] {
        cpu.run(Bounds(self, &self.distances[index]))
    }
}

struct Bounds<'a>(&'a Landmarks<'a>, &'a Distances);

impl Job for Bounds<'_> {
    type Output = [u32; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [u32; 2] {
        [self.0.behind().bound::<L>(self.1), self.0.bound::<L>(self.1)]
    }
}
