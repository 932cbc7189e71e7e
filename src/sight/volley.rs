//! Many viewers on squares at once, one offset at a time.
//!
//! Every direction is the sum of two simpler ones with no centre between them, down to the two axes. The
//! segment along the sum crosses the same cells as one of those followed by the other, provided that a grazed
//! corner is passed on the side of the sum. So the cells from which a direction is clear take one shift and
//! one mask to find, however long it is.

use super::bits::BitRows;
use super::blockers::Blockers;
use super::quadrant::Quadrant;
use crate::board::Weapon;
use crate::cpu::{Cpu, Job, Lanes, one_at_a_time};
use crate::grid::{Block, Metric, Pos};
use crate::memory::{Allocated, Fallible};
use std::array::from_fn;

/// The longest weapon that leaves a useful part of a word for the stops.
pub const REACH: i32 = 48;
/// The most rows of stops that are taken together.
const ROWS: i32 = 32;

/// One row of each quadrant.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Row([u64; 4]);

/// A direction, and where in the pool the cells are from which it is clear, by the left of the corner that it
/// grazes and by the right. If it grazes none, those are one place.
#[derive(Clone, Copy)]
struct Way {
    step: Pos,
    by_left: usize,
    by_right: usize,
}

#[derive(Default)]
pub struct Volley {
    /// The rows of the ways that are being divided.
    pool: Vec<Row>,
    /// Neighbouring ways that are still to be divided, each pair with the first free row of the pool.
    wedges: Vec<(Way, Way, usize)>,
    transparent: Vec<Row>,
    stops: Vec<Row>,
    /// The stops that see along the present way, so far.
    seeing: Vec<Row>,
    hit: Vec<Row>,
    /// The rows worked through.
    pub steps: u32,
}

impl Volley {
    /// Adds to `hit` what a weapon of 1 to `REACH` hits from any of `stops`.
    pub fn fire(
        &mut self,
        cpu: Cpu,
        blockers: &Blockers,
        weapon: &Weapon,
        stops: &BitRows,
        hit: &mut BitRows,
    ) -> Allocated {
        if weapon.hits_at(0) {
            stops.words().for_each(|(first, cells)| hit.add(first, cells));
        }
        let (bounds, width) = (stops.block(), 64 - weapon.reach());
        for y in (bounds.low.y..=bounds.high.y).step_by(ROWS as usize) {
            for x in (bounds.low.x..=bounds.high.x).step_by(width as usize) {
                let tile =
                    Block { low: Pos::new(x, y), high: Pos::new(x + width - 1, y + ROWS - 1) }.within(bounds);
                let quadrants = Quadrant::over(tile);
                if !self.load(blockers, stops, &quadrants, tile, weapon.reach())? {
                    continue;
                }
                let weapon = Weapon { metric: weapon.metric.on(blockers.upright.layout.grid), ..*weapon };
                cpu.run(Sweep { volley: self, weapon })?;
                for (row, Row(cells)) in (0..).zip(&self.hit) {
                    for (quadrant, &cells) in quadrants.iter().zip(cells).filter(|(_, cells)| **cells != 0) {
                        hit.add(quadrant.first_of(row, 0), quadrant.mirrored(cells));
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads the stops of one tile and the ground round them. The pool begins with the ways along x and along y.
    /// Returns whether there is a stop.
    fn load(
        &mut self,
        blockers: &Blockers,
        stops: &BitRows,
        quadrants: &[Quadrant; 4],
        tile: Block,
        reach: i32,
    ) -> Allocated<bool> {
        let height = (tile.high.y - tile.low.y + 1) as usize;
        let rows = height + reach as usize;
        let (none, all, columns) = (0, u64::MAX, u64::MAX >> (64 - tile.width()));
        for (list, len, cells) in [
            (&mut self.stops, height, columns),
            (&mut self.seeing, height, none),
            (&mut self.hit, rows, none),
            (&mut self.transparent, rows, all),
        ] {
            list.clear();
            list.grow_to(len, Row([cells; 4]))?;
        }
        self.pool.grow_to(2 * rows, Row::default())?;
        self.pool[..2 * rows].fill(Row([all; 4]));
        let (along_x, along_y) = self.pool[..2 * rows].split_at_mut(rows);
        for (lane, quadrant) in quadrants.iter().enumerate() {
            let keep = |rows: &mut [Row], bits: &BitRows, flip: u64| {
                let read = bits.reader(quadrant.first_of(0, 0).x);
                for (row, Row(cells)) in (0..).zip(rows) {
                    cells[lane] &= quadrant.mirrored(read(quadrant.cell(row, 0).y)) ^ flip;
                }
            };
            keep(&mut self.stops, stops, none);
            if blockers.any_cell {
                keep(&mut self.transparent, &blockers.cells, all);
            }
            if blockers.any_side {
                let beyond = |side| &blockers.sides[blockers.upright.layout.opposite(side)];
                keep(along_x, beyond(quadrant.inner_side()), all);
                keep(along_y, beyond(quadrant.near_side(false)), all);
            }
        }
        Ok(self.stops.iter().any(|row| row.0[0] != 0))
    }
}

/// Shoots along every direction from the stops that were loaded.
struct Sweep<'a> {
    volley: &'a mut Volley,
    /// Its metric is named.
    weapon: Weapon,
}

impl Job for Sweep<'_> {
    type Output = Allocated;

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Allocated {
        let (rows, reach) = (self.volley.hit.len(), self.weapon.reach());
        let axis = |x, y, place| Way { step: Pos::new(x, y), by_left: place, by_right: place };
        let axes = [axis(0, 1, rows), axis(1, 0, 0)];
        for way in axes {
            self.shoot(way);
        }
        self.volley.wedges.clear();
        if self.distance(Pos::new(1, 1)) <= reach {
            self.volley.wedges.try_push((axes[0], axes[1], 2 * rows))?;
        }
        while let Some((left, right, free)) = self.volley.wedges.pop() {
            let step = left.step + right.step;
            let divides = [left, right].map(|side| self.distance(step + side.step) <= reach);
            // A way is also needed beyond the stops, wherever it is the second part of a longer one.
            let beyond = match divides {
                [false, false] => 0,
                _ => reach * left.step.y / self.distance(left.step) - step.y,
            };
            let rows = self.volley.stops.len() + beyond as usize;
            let grazes = step.x & step.y & 1 == 1;
            let way = Way { step, by_left: free, by_right: free + if grazes { rows } else { 0 } };
            self.volley.pool.grow_to(way.by_right + rows, Row::default())?;
            self.join((left.by_right, left.step), right.by_right, way.by_left, rows);
            if grazes {
                self.join((right.by_left, right.step), left.by_left, way.by_right, rows);
            }
            self.shoot(way);
            for (divides, (left, right)) in divides.into_iter().zip([(left, way), (way, right)]) {
                if divides {
                    self.volley.wedges.try_push((left, right, way.by_right + rows))?;
                }
            }
        }
        Ok(())
    }
}

impl Sweep<'_> {
    /// No more than the weapon's own measure, and in proportion to the step.
    #[inline(always)]
    fn distance(&self, step: Pos) -> i32 {
        if self.weapon.metric == Metric::Manhattan { step.x + step.y } else { step.x.max(step.y) }
    }

    /// Stores at `sum` the cells from which one way is clear, then the cell at its end, then a second way.
    #[inline(always)]
    fn join(&mut self, (first, step): (usize, Pos), second: usize, sum: usize, rows: usize) {
        let Volley { pool, transparent, steps, .. } = self.volley;
        *steps = steps.saturating_add(rows as u32);
        let (known, sum) = pool.split_at_mut(sum);
        let onward =
            known[second + step.y as usize..][..rows].iter().zip(&transparent[step.y as usize..][..rows]);
        for ((sum, &Row(first)), (&Row(second), &Row(between))) in
            sum[..rows].iter_mut().zip(&known[first..][..rows]).zip(onward)
        {
            *sum = Row(from_fn(|lane| first[lane] & (second[lane] & between[lane]) >> step.x));
            one_at_a_time();
        }
    }

    /// Marks what the stops hit along one way, at each of its multiples.
    #[inline(always)]
    fn shoot(&mut self, way: Way) {
        let (length, mut from) = (self.distance(way.step), Pos::new(0, 0));
        let (mut distance, reach) = (length, self.weapon.reach());
        let Volley { pool, transparent, stops, seeing, hit, .. } = self.volley;
        let rows = stops.len();
        while distance <= reach {
            let (to, skipped) = (from + way.step, from.y as usize);
            let ways =
                pool[way.by_left + skipped..][..rows].iter().zip(&pool[way.by_right + skipped..][..rows]);
            let results = seeing[..rows].iter_mut().zip(&mut hit[to.y as usize..][..rows]).zip(ways);
            let measure = match self.weapon.metric {
                Metric::Manhattan | Metric::Chebyshev => distance as u32,
                metric => metric.length(to.x as u32, to.y as u32),
            };
            let hits = if self.weapon.hits_at(measure) { u64::MAX } else { 0 };
            let strike = |seeing: &mut Row, hit: &mut Row, cells: [u64; 4]| {
                let before = hit.0;
                (*seeing, *hit) =
                    (Row(cells), Row(from_fn(|lane| before[lane] | (cells[lane] & hits) << to.x)));
                one_at_a_time();
            };
            if distance == length {
                for (((seeing, hit), (&Row(left), &Row(right))), &Row(stops)) in results.zip(&stops[..]) {
                    strike(seeing, hit, from_fn(|lane| stops[lane] & (left[lane] | right[lane])));
                }
            } else {
                for (((seeing, hit), (&Row(left), &Row(right))), &Row(between)) in
                    results.zip(&transparent[skipped..][..rows])
                {
                    let before = seeing.0;
                    strike(
                        seeing,
                        hit,
                        from_fn(|lane| before[lane] & ((left[lane] | right[lane]) & between[lane]) >> from.x),
                    );
                }
            }
            (from, distance) = (to, distance + length);
        }
    }
}
