//! Places a profile's landmarks, and measures each cell's distance from them.

use super::guide::Blind;
use super::relax::{Graph, Relax, relax};
use super::ring::{Ring, Spacing};
use super::rounds::Rounds;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::grid::{Layout, Pos, Rows, by_neighbours};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Exceptions, NO_STEP, Neighbour, Rules, Tables};
use crate::search::general::Queue;
use crate::search::prepared::{Distances, LANDMARKS, Prepared};
use crate::search::{Labels, OVER};

/// A longer step counts as this long, which keeps it within the ring and the bound a bound.
const LONGEST_STEP: u32 = 4000;

/// The steps that terrain allows, in [`Prepared::length`], each rounded down so that bounds stay consistent.
#[derive(Clone, Copy)]
pub struct Measure<'a> {
    pub rows: Rows,
    pub tables: &'a Tables,
    /// Empty unless only terrain bars a step, since a preparation outlasts edits to walls and heights.
    barred: &'a [u8],
    weights: [u32; 2],
    scale: u32,
    /// 2^32 / `scale`, rounded down, so that a step needs no division. Exact quotients are mended.
    inverse: u64,
}

impl<'a> Measure<'a> {
    pub fn new(board: &Board, tables: &'a Tables) -> Self {
        let is_smooth = Rules::of_ground(board, tables, &Exceptions::default()).is_smooth();
        let barred = if is_smooth { &tables.exits.barred[..] } else { &[] };
        let (rows, weights) = (Rows::new(&board.layout), tables.weights(board.layout.grid));
        Self { rows, tables, barred, weights, scale: 1, inverse: 1 << 32 }
    }
}

impl Graph for Measure<'_> {
    #[inline(always)]
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        assert!(self.rows.has_neighbours(index));
        let (here, barred) = (self.tables.class_cost(index), self.barred.get(index).copied().unwrap_or(0));
        let lightest = self.weights[0].min(self.weights[1]);
        Some(self.rows.neighbours::<N>(index).map(|(index, bearing)| {
            let (there, weight) = (self.tables.class_cost(index), self.weights[usize::from(bearing >= 4)]);
            let length = Prepared::length(here, there, weight, lightest).min(u32::MAX.into());
            let quotient = (length * self.inverse) >> 32;
            let cost = (quotient + u64::from((quotient + 1) * u64::from(self.scale) <= length))
                .min(LONGEST_STEP.into());
            let is_barred = (there == 0) | (barred >> bearing & 1 == 1);
            Neighbour { index, bearing, cost: cost as u32 | (NO_STEP * u32::from(is_barred)) }
        }))
    }
}

pub struct Survey<'a> {
    layout: Layout,
    measure: Measure<'a>,
    ring: Ring,
    labels: Labels,
    /// The lengths of the cheapest straight and diagonal steps.
    shortest: [u64; 2],
}

impl<'a> Survey<'a> {
    pub fn new(measure: Measure<'a>) -> Allocated<Self> {
        let (layout, mut ring, mut labels) = (measure.rows.layout, Ring::default(), Labels::default());
        ring.reserve()?;
        labels.fit(&layout)?;
        let cheapest = measure.tables.dearest_class_cost().min(measure.tables.cheapest.into());
        let shortest = measure.weights.map(|weight| Prepared::length(cheapest, cheapest, weight, 0));
        Ok(Self { layout, measure, ring, labels, shortest })
    }

    #[inline(never)]
    fn measure(&mut self, from: Pos, scale: u32, limit: u32) -> Allocated {
        let graph = Measure { scale, inverse: (1 << 32) / u64::from(scale), ..self.measure };
        let relax: &Relax = by_neighbours!(self.layout.grid, |N| &|cells, labels, round| relax::<N, _>(
            &graph,
            &graph.rows,
            cells,
            labels,
            round
        ));
        let rounds = Rounds {
            cpu: Cpu::default(),
            rows: graph.rows,
            spacing: Spacing::WIDEST_EXACT,
            relax,
            guide: &Blind,
            patience: None,
            asked: None,
            labels: &mut self.labels,
            ring: &mut self.ring,
            queue: &mut Queue::default(),
        };
        rounds.search(&[from], &mut |progress| Ok(progress.level < limit.into())).map(drop)
    }

    /// The cells that the last measurement reached, with their distances.
    fn reached(&self) -> impl Iterator<Item = (Pos, u32)> {
        let layout = self.layout;
        layout
            .whole()
            .cells()
            .map(move |pos| (pos, self.labels.get(layout.index(pos))))
            .filter(|&(_, distance)| distance <= OVER)
    }

    /// Of the scales from `least` to twice that, the one that rounds least off the cheapest steps.
    #[inline(never)]
    fn roundest_scale(&self, least: u64) -> u32 {
        let least = least.clamp(1, 1 << 30);
        let loss =
            |scale: u64| self.shortest.iter().map(|length| ((length % scale) << 20) / length).sum::<u64>();
        (least..2 * least).take(4096).min_by_key(|&scale| loss(scale)).unwrap_or(least) as u32
    }

    /// On each of some rays from the middle of the board, the cell that is the longest walk from there.
    /// A landmark helps most when it lies beyond one end of a path.
    fn outposts(&mut self, scale: u32) -> Allocated<[Option<Pos>; LANDMARKS]> {
        let size = Pos::new(self.layout.width, self.layout.height);
        // Stretched so that the board is a square, and the rays pass through its corners.
        let from_middle =
            |pos: Pos| (i64::from((2 * pos.x - size.x) * size.y), i64::from((2 * pos.y - size.y) * size.x));
        let middle = self
            .reached()
            .map(|(pos, _)| pos)
            .min_by_key(|&pos| from_middle(pos).0.abs() + from_middle(pos).1.abs());
        self.measure(middle.unwrap_or_default(), scale, OVER)?;
        let mut farthest = [None; LANDMARKS];
        self.reached().for_each(|(pos, distance)| {
            let (x, y) = from_middle(pos);
            let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
            // The rays have slopes of 0, 1/2 and 1 within each eighth of the board.
            if let Some(slope) = (0..3).find(|slope| 16 * (2 * short - slope * long).abs() <= long) {
                let (across, up) = (usize::from(x < 0), usize::from(y < 0));
                let ray = match (slope, x.abs() > y.abs()) {
                    (0, true) => across,
                    (0, false) => 2 + up,
                    (1, flat) => 4 + 4 * usize::from(flat) + 2 * up + across,
                    _ => 12 + 2 * up + across,
                };
                farthest[ray] = farthest[ray].max(Some((distance, pos.key())));
            }
        });
        Ok(farthest.map(|found| found.map(|(_, key)| Pos::from_key(key))))
    }

    #[inline(never)]
    pub fn place_landmarks(mut self, seed: Pos, prepared: &mut Prepared) -> Allocated {
        let layout = self.layout;
        let rough = self.roundest_scale(self.shortest[0].min(self.shortest[1]) / 32);
        let (mut loneliest, mut diameter) = (seed, 0);
        for _ in 0..2 {
            self.measure(loneliest, rough, OVER)?;
            (loneliest, diameter) = self.reached().max_by_key(|&(_, distance)| distance).unwrap_or((seed, 0));
        }
        prepared.scale = self
            .roundest_scale((u64::from(diameter) * u64::from(rough) / 60000 + 1).max(u64::from(rough) / 4));
        prepared.distances.grow_to(layout.layer_len(), Distances([u16::MAX; LANDMARKS]))?;
        let mut outposts = self.outposts(rough)?.into_iter().flatten();
        for number in 0..LANDMARKS {
            // A ray that meets no cell gives way to the cell farthest from every landmark so far.
            self.measure(outposts.next().unwrap_or(loneliest), prepared.scale, u16::MAX.into())?;
            let mut farthest = (0, seed.key());
            self.reached().for_each(|(pos, distance)| {
                let distances = &mut prepared.distances[layout.index(pos)].0;
                distances[number] = distance.min(u16::MAX.into()) as u16;
                farthest = farthest.max((distances.iter().copied().fold(u16::MAX, u16::min), pos.key()));
            });
            loneliest = Pos::from_key(farthest.1);
        }
        Ok(())
    }
}
