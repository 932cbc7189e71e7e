//! Measures each cell's distance from some others, over a table of the steps' lengths.

use super::guide::Blind;
use super::irregular::{Irregular, Offers};
use super::relax::{Graph, Relax, relax};
use super::ring::Spacing;
use super::rounds::{Rounds, Terms};
use crate::cpu::{Cpu, prefetch};
use crate::grid::{Bearing, Grid, Marks, Pos, Rows, by_neighbours};
use crate::memory::{Allocated, filled};
use crate::rules::{Neighbour, Via};
use crate::search::general::Queue;
use crate::search::prepared::{Gauge, Measure, Prepared};
use crate::search::{Labels, OVER};

/// A longer step counts as this long, which keeps it within the ring and the bound a bound.
const LONGEST_STEP: u16 = 4000;

pub struct Survey<'a> {
    pub measure: Measure<'a>,
    pub labels: Labels,
    ring: super::Ring,
    /// For each pair of neighbours, the shorter of the steps between them, or all ones.
    lengths: Vec<u16>,
    longest: u16,
    /// The cells that also have a link or a stair.
    far: Marks,
}

/// The lines through a cell along which its neighbours may lie.
const fn axes(is_square4: bool) -> usize {
    if is_square4 { 2 } else { 4 }
}

/// Where the table has the length between a cell and its neighbour on a bearing: with whichever comes first.
#[inline(always)]
fn place(axes: usize, index: usize, neighbour: usize, bearing: Bearing) -> usize {
    let is_later = 0b1100_1010 >> bearing & 1 == 1;
    axes * if is_later { index } else { neighbour } + (0x2332_1100 >> (4 * bearing) & 3)
}

#[derive(Clone, Copy)]
struct Table<'a> {
    rows: Rows,
    lengths: &'a [u16],
    far: Option<&'a Marks>,
}

impl Table<'_> {
    /// On a large board each cell of a round misses the cache in several rows. Asked for together, they arrive together.
    #[inline(never)]
    fn warm(&self, cells: &[u32], labels: &Labels, axes: usize) {
        let (labels, stride) = (labels.stored().0.as_ptr(), self.rows.layout.stride());
        for &cell in cells {
            let above = (cell as usize).wrapping_sub(stride);
            for row in 0..3 {
                prefetch(labels.wrapping_add(above.wrapping_add(row * stride)));
            }
            for row in 0..2 {
                prefetch(
                    self.lengths.as_ptr().wrapping_add(axes.wrapping_mul(above.wrapping_add(row * stride))),
                );
            }
        }
    }
}

impl Graph for Table<'_> {
    #[inline(always)]
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        assert!(self.rows.has_neighbours(index));
        if self.far.is_some_and(|far| far.contains(index)) {
            return None;
        }
        let mut steps = [Neighbour::default(); N];
        for (step, (other, bearing)) in steps.iter_mut().zip(self.rows.neighbours::<N>(index)) {
            // All ones widen to all ones, which is no step.
            let cost = self.lengths[place(axes(N == 4), index, other, bearing)] as i16 as u32;
            *step = Neighbour { index: other, bearing, cost };
        }
        Some(steps)
    }
}

struct FarSteps<'a>(Measure<'a>, &'a Prepared);

impl Irregular for FarSteps<'_> {
    fn ask(&mut self, cell: usize, offers: &mut Offers) -> Allocated {
        let (Self(measure, prepared), from, mut offered) = (self, offers.labels.get(cell), Ok(()));
        measure.each_length(&mut { prepared.gauge }, &prepared.distances, cell, &mut |other, length| {
            let label = (from + u32::from(length)).min(OVER);
            if label < offers.labels.get(other) {
                offered = offered.and(offers.queue(measure.rows.pos_at(other), label));
            }
        });
        offered
    }
}

impl<'a> Survey<'a> {
    pub fn new(measure: Measure<'a>) -> Allocated<Self> {
        let layout = &measure.rows.layout;
        let lengths = filled(layout.layer_len() * axes(layout.grid == Grid::Square4), 0)?;
        let mut survey = Self {
            measure,
            labels: Labels::default(),
            ring: Default::default(),
            lengths,
            longest: 0,
            far: Marks::default(),
        };
        survey.labels.fit(layout)?;
        survey.far.fit(layout)?;
        Ok(survey)
    }

    /// Sets the gauge and the leans, joins the regions, and fills the table.
    #[inline(never)]
    pub fn tabulate(&mut self, Prepared { regions, distances, gauge, .. }: &mut Prepared, scale: u32) {
        let (measure, lengths) = (self.measure, &mut self.lengths[..]);
        let (mut own, axes) = (Gauge::new(measure.rules, scale), lengths.len() / distances.len());
        let passable = (0..distances.len()).filter(|&index| measure.is_passable(index));
        passable.clone().for_each(|index| _ = measure.lean(&mut own, distances, index));
        lengths.fill(u16::MAX);
        for from in passable {
            if measure.leads_far(from) {
                self.far.insert(from);
            }
            measure.each_step(from, false, |to, cost, via| {
                regions.join(from, to);
                own.dearest_step = own.dearest_step.max(cost);
                if let Via::Step(bearing) = via {
                    let length = own.length(&distances[from], &distances[to], cost).min(LONGEST_STEP);
                    let known = &mut lengths[place(axes, from, to, bearing)];
                    (*known, self.longest) = (length.min(*known), length.max(self.longest));
                }
            });
        }
        *gauge = own;
    }

    /// Labels each cell that is nearer than `limit` to a source.
    #[inline(never)]
    pub fn search(&mut self, prepared: &Prepared, sources: &[Pos], limit: u32) -> Allocated {
        let buckets = (usize::from(self.longest) + 2).next_power_of_two().max(8);
        let (rows, spacing) = (self.measure.rows, Spacing { buckets, shift: 0 });
        self.ring.fit(buckets)?;
        let table =
            Table { rows, lengths: &self.lengths, far: Some(&self.far).filter(|far| !far.is_empty()) };
        let relax: &Relax = by_neighbours!(rows.layout.grid, |N| &|cells, labels, round| {
            table.warm(cells, labels, axes(N == 4));
            relax::<N, _>(&table, &rows, cells, labels, round);
        });
        let rounds = Rounds {
            cpu: Cpu::default(),
            rows,
            spacing,
            relax,
            guide: &Blind,
            patience: None,
            terms: Terms::default(),
            irregular: &mut FarSteps(self.measure, prepared),
            labels: &mut self.labels,
            ring: &mut self.ring,
            queue: &mut Queue::default(),
            settled: &mut Marks::default(),
        };
        rounds.search(sources, &mut |progress| Ok(progress.level < limit.into())).map(drop)
    }
}
