//! One floor's part in a sweep over several, a few passes at a time.

use super::passes::{Limit, Passes, Stage, UNSETTLED};
use super::{Scratch, Sweep};
use crate::cpu::Cpu;
use crate::grid::Pos;
use crate::rules::sheet::{Chart, Mask, NO_LEVEL};
use crate::search::windowed::Course;
use std::ops::Range;

/// Between looks at the flights, which cost about as much as a pass.
const PASSES_AT_A_TIME: u32 = 3;

/// Cells are in the extent's coordinates, and no label above `limit` matters.
pub struct Share<'a> {
    pub cpu: Cpu,
    pub sweep: &'a mut Sweep,
    pub scratch: &'a mut Scratch,
    pub chart: &'a Chart,
    pub limit: u8,
}

impl Share<'_> {
    #[inline(always)]
    fn passes(&mut self, stage: Stage) -> Passes<'_> {
        Passes {
            sweep: self.sweep,
            scratch: self.scratch,
            chart: self.chart,
            lines: self.chart.lines().0,
            sources: Ok(&Mask::EMPTY),
            zones: None,
            slopes: None,
            pivot: 0,
            limit: Limit::Levels,
            levels: self.limit,
            longest_back: None,
            turn: None,
            stage,
        }
    }

    /// Begins with nothing labelled but the start, if that is on this floor. Only the `built_rows` are swept.
    #[inline(always)]
    pub fn open(&mut self, course: &Course, built_rows: &Range<usize>, slopes: Option<([u8; 3], Pos)>) {
        let (cpu, rules, window) = (self.cpu, course.rules, course.window);
        let first = (window.first_row as usize).max(built_rows.start);
        let end = ((window.first_row + window.rows) as usize).min(built_rows.end).max(first);
        (self.sweep.window, self.sweep.rows, self.sweep.spent) = (*window, first..end, None);
        course.others(true).write(&mut self.scratch.barred);
        let has_start = window.extent.bit(rules.start).is_some();
        let passes = self.passes(Stage::Begin);
        Passes {
            sources: if has_start { Err(rules.start - window.extent.corner) } else { passes.sources },
            zones: rules.heeds_zones.then(|| (&course.crowd.zones, rules.zones_end_moves())),
            slopes,
            ..passes
        }
        .run(cpu);
    }

    /// Sweeps outward from a row. Returns whether a label that matters may still change.
    #[inline(always)]
    pub fn resume(&mut self, pivot: usize) -> bool {
        let cpu = self.cpu;
        Passes { pivot, ..self.passes(Stage::Continue(PASSES_AT_A_TIME)) }.run(cpu).1 == UNSETTLED
    }

    /// Enters a cell by a flight. Returns whether that lowered a label which matters. Unless the sweep `is_aimed`, its
    /// estimates know nothing of links.
    #[inline(always)]
    pub fn land(&mut self, pos: Pos, label: u8, is_aimed: bool) -> bool {
        if label >= self.sweep.label_at(pos) || !self.sweep.rows.contains(&(pos.y as usize)) {
            return false;
        }
        let leaving = label.saturating_add(self.scratch.tolls.at(pos));
        (*self.sweep.labels.at_mut(pos), *self.sweep.leaving.at_mut(pos)) = (label, leaving);
        leaving.saturating_add(if is_aimed { self.scratch.estimates.at(pos) } else { 1 }) <= self.limit
    }

    /// Ends, and returns how many cells it holds.
    #[inline(always)]
    pub fn close(&mut self, course: &Course, wants_stops: bool) -> u32 {
        let cpu = self.cpu;
        let (_, count) = self.passes(Stage::Finish).run(cpu);
        if wants_stops {
            self.sweep.find_stops(course, self.chart, None);
        }
        count
    }
}

impl Sweep {
    #[inline(always)]
    pub fn label_at(&self, pos: Pos) -> u8 {
        if self.rows.contains(&(pos.y as usize)) { self.labels.at(pos) } else { NO_LEVEL }
    }

    /// A cell's label with what it takes to leave it.
    #[inline(always)]
    pub fn leaving_at(&self, pos: Pos) -> u8 {
        if self.rows.contains(&(pos.y as usize)) { self.leaving.at(pos) } else { NO_LEVEL }
    }
}
