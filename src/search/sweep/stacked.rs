//! One floor's part in a sweep over several, a few passes at a time.

use super::passes::{Limit, Passes, Stage, UNSETTLED};
use super::{Plane, Scratch, Sweep};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Pos;
use crate::memory::Allocated;
use crate::rules::sheet::{Chart, Line, Mask, NO_LEVEL};
use crate::search::windowed::Course;
use std::ops::Range;

/// Between looks at the flights, which cost about as much as a pass.
const PASSES_AT_A_TIME: u32 = 3;

/// Which starts of flights have a label that the other floors have not been told of.
#[derive(Default)]
pub struct Ledger {
    /// What it took to leave each cell at the last look.
    told: Plane,
    /// Those of that look, in the words that `words` names.
    pub news: Mask,
    pub words: u128,
    /// Unless the sweep has a goal, its estimates know nothing of links.
    is_aimed: bool,
}

impl Ledger {
    pub fn reserve(&mut self) -> Allocated {
        self.told.reserve()
    }
}

/// Cells are in the extent's coordinates, and no label above `limit` matters.
pub struct Share<'a> {
    pub cpu: Cpu,
    pub sweep: &'a mut Sweep,
    pub scratch: &'a mut Scratch,
    pub ledger: &'a mut Ledger,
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
        self.ledger.told.0[first + 1..=end].fill([Line::NONE; 2]);
        self.ledger.is_aimed = slopes.is_some();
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

    /// Brings the ledger's news up to date for these starts.
    #[inline(always)]
    pub fn look(&mut self, starts: &Mask) {
        self.cpu.run(Look(self, starts));
    }

    /// Enters a cell by a flight, unless a cheaper way there is known. Returns whether that lowered a label which matters.
    #[inline(always)]
    pub fn land(&mut self, pos: Pos, label: u8) -> Option<bool> {
        let old = self.sweep.rows.contains(&(pos.y as usize)).then(|| self.sweep.labels.at(pos))?;
        if label >= old {
            return (label == old).then_some(false);
        }
        let leaving = label.saturating_add(self.scratch.tolls.at(pos));
        (*self.sweep.labels.at_mut(pos), *self.sweep.leaving.at_mut(pos)) = (label, leaving);
        let ahead = if self.ledger.is_aimed { self.scratch.estimates.at(pos) } else { 1 };
        Some(leaving.saturating_add(ahead) <= self.limit)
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

struct Look<'a, 's>(&'a mut Share<'s>, &'a Mask);

impl Job for Look<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(Share { sweep, scratch, ledger, chart, limit, .. }, starts) = self;
        let (shift, highest, mut words) = (usize::from(chart.extent.is_wide), L::splat_byte(*limit), 0);
        let (leaving, estimates, told) =
            (sweep.leaving.rows(), scratch.estimates.rows(), ledger.told.rows_mut());
        for place in (sweep.rows.start << shift..sweep.rows.end << shift).map(|place| place % 128) {
            let (y, word) = ((place >> shift) % 64 + 1, place & shift);
            let now = L::read_bytes(&leaving[y][word].0);
            let ahead = if ledger.is_aimed { L::read_bytes(&estimates[y][word].0) } else { L::splat_byte(1) };
            let f = now.plus_bytes(ahead);
            let is_new =
                f.min_bytes(highest).equal_bytes(f).without(now.equal_bytes(L::read_bytes(&told[y][word].0)));
            (told[y][word].0, ledger.news.0[place]) = (now.to_bytes(), is_new.byte_bits() & starts.0[place]);
            words |= u128::from(ledger.news.0[place] != 0) << place;
        }
        ledger.words = words;
    }
}

impl Sweep {
    #[inline(always)]
    pub fn label_at(&self, pos: Pos) -> u8 {
        if self.rows.contains(&(pos.y as usize)) { self.labels.at(pos) } else { NO_LEVEL }
    }

    /// The label of a cell that it has reached, without and with what it takes to leave it.
    #[inline(always)]
    pub fn labels_at(&self, pos: Pos) -> [u8; 2] {
        [self.labels.at(pos), self.leaving.at(pos)]
    }
}
