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
use crate::grid::{Block, Layout, Pos};
use crate::memory::{Allocated, Fallible};
use wide::u64x4;

/// The longest weapon that leaves a useful part of a word for the stops.
pub const REACH: i32 = 48;
/// The most rows of stops that are taken together.
const ROWS: i32 = 32;

/// One row of each quadrant.
type Row = u64x4;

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
    transparent: Vec<Row>,
    stops: Vec<Row>,
    /// The stops that see along the present way, so far.
    seeing: Vec<Row>,
    hit: Vec<Row>,
    layout: Layout,
    weapon: Weapon,
    /// The rows worked through.
    pub steps: u32,
}

impl Volley {
    /// Adds to `hit` what a weapon of at most `REACH` hits from any of `stops`.
    pub fn fire(
        &mut self,
        blockers: &Blockers,
        weapon: &Weapon,
        stops: &BitRows,
        hit: &mut BitRows,
    ) -> Allocated {
        (self.layout, self.weapon) = (blockers.upright.layout, *weapon);
        let (bounds, width) = (stops.block(), 64 - weapon.reach());
        for y in (bounds.low.y..=bounds.high.y).step_by(ROWS as usize) {
            for x in (bounds.low.x..=bounds.high.x).step_by(width as usize) {
                let tile = Block { low: Pos::new(x, y), high: Pos::new(x + width - 1, y + ROWS - 1) };
                self.fire_from(blockers, stops, tile.within(bounds), hit)?;
            }
        }
        Ok(())
    }

    fn fire_from(
        &mut self,
        blockers: &Blockers,
        stops: &BitRows,
        tile: Block,
        hit: &mut BitRows,
    ) -> Allocated {
        let quadrants = Quadrant::over(tile);
        let rows_of = |rows: &mut Vec<Row>, count: i32, read: &dyn Fn(&Quadrant, i32) -> u64| -> Allocated {
            rows.room_for(rows.len() + count as usize)?;
            rows.extend(
                (0..count)
                    .map(|row| Row::from_array(quadrants.each_ref().map(|quadrant| read(quadrant, row)))),
            );
            Ok(())
        };
        for rows in [&mut self.transparent, &mut self.stops, &mut self.seeing, &mut self.hit] {
            rows.clear();
        }
        let (height, columns) = (tile.high.y - tile.low.y + 1, u64::MAX >> (64 - tile.width()));
        rows_of(&mut self.stops, height, &|quadrant, row| quadrant.read(stops, row, 0) & columns)?;
        if self.stops.iter().all(|&row| row == Row::ZERO) {
            return Ok(());
        }
        let rows = height + self.weapon.reach();
        self.seeing.grow_to(height as usize, Row::ZERO)?;
        self.hit.grow_to(rows as usize, Row::ZERO)?;
        let clear = |any: bool, bits: &BitRows, quadrant: &Quadrant, row| {
            if any { !quadrant.read(bits, row, 0) } else { u64::MAX }
        };
        rows_of(&mut self.transparent, rows, &|quadrant, row| {
            clear(blockers.any_cell, &blockers.cells, quadrant, row)
        })?;
        self.pool.grow_to(2 * rows as usize, Row::ZERO)?;
        for row in 0..rows {
            let across = |side: fn(&Quadrant) -> usize| {
                Row::from_array(quadrants.each_ref().map(|quadrant| {
                    clear(
                        blockers.any_side,
                        &blockers.sides[self.layout.opposite(side(quadrant))],
                        quadrant,
                        row,
                    )
                }))
            };
            self.pool[row as usize] = across(Quadrant::inner_side);
            self.pool[(rows + row) as usize] = across(|quadrant| quadrant.near_side(false));
        }
        let axis = |x, y, place| Way { step: Pos::new(x, y), by_left: place, by_right: place };
        let (right, left) = (axis(1, 0, 0), axis(0, 1, rows as usize));
        self.shoot(right);
        self.shoot(left);
        self.divide(left, right, 2 * rows as usize)?;
        for (row, cells) in (0..).zip(&self.hit) {
            for (quadrant, cells) in quadrants.iter().zip(cells.to_array()) {
                hit.add(quadrant.first_of(row, 0), quadrant.mirrored(cells));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn distance(&self, step: Pos) -> i32 {
        self.layout.distance(Pos::new(0, 0), step) as i32
    }

    /// Shoots along every direction between two neighbouring ones. The pool is free from `free` on.
    fn divide(&mut self, left: Way, right: Way, free: usize) -> Allocated {
        let (step, reach) = (left.step + right.step, self.weapon.reach());
        if self.distance(step) > reach {
            return Ok(());
        }
        // A way is also needed beyond the stops, wherever it is the second part of a longer one.
        let is_part = self.distance(step + left.step).min(self.distance(step + right.step)) <= reach;
        let beyond = if is_part { reach * left.step.y / self.distance(left.step) - step.y } else { 0 };
        let rows = self.stops.len() + beyond as usize;
        let grazes = step.x & step.y & 1 == 1;
        let way = Way { step, by_left: free, by_right: free + if grazes { rows } else { 0 } };
        self.pool.grow_to(way.by_right + rows, Row::ZERO)?;
        self.join((left.by_right, left.step), right.by_right, way.by_left, rows);
        if grazes {
            self.join((right.by_left, right.step), left.by_left, way.by_right, rows);
        }
        self.shoot(way);
        if is_part {
            self.divide(left, way, way.by_right + rows)?;
            self.divide(way, right, way.by_right + rows)?;
        }
        Ok(())
    }

    /// Stores at `sum` the cells from which one way is clear, then the cell at its end, then a second way.
    #[inline(always)]
    fn join(&mut self, (first, step): (usize, Pos), second: usize, sum: usize, rows: usize) {
        self.steps = self.steps.saturating_add(rows as u32);
        let (known, sum) = self.pool.split_at_mut(sum);
        let onward =
            known[second + step.y as usize..][..rows].iter().zip(&self.transparent[step.y as usize..]);
        for ((sum, &first), (&second, &between)) in sum.iter_mut().zip(&known[first..]).zip(onward) {
            *sum = first & (second & between) >> step.x as u32;
        }
    }

    /// Marks what the stops hit along one way, at each of its multiples.
    #[inline(always)]
    fn shoot(&mut self, way: Way) {
        let (length, mut from) = (self.distance(way.step), Pos::new(0, 0));
        let (mut distance, reach) = (length, self.weapon.reach());
        while distance <= reach {
            let (to, skipped) = (from + way.step, from.y as usize);
            let ways = self.pool[way.by_left + skipped..].iter().zip(&self.pool[way.by_right + skipped..]);
            let rows = self.seeing.iter_mut().zip(&mut self.hit[to.y as usize..]).zip(ways);
            let hits = Row::splat(if self.weapon.hits_at(distance as u32) { u64::MAX } else { 0 });
            if distance == length {
                for (((seeing, hit), (&left, &right)), &stops) in rows.zip(&self.stops) {
                    *seeing = stops & (left | right);
                    *hit |= (*seeing & hits) << to.x as u32;
                }
            } else {
                for (((seeing, hit), (&left, &right)), &between) in rows.zip(&self.transparent[skipped..]) {
                    *seeing &= ((left | right) & between) >> from.x as u32;
                    *hit |= (*seeing & hits) << to.x as u32;
                }
            }
            (from, distance) = (to, distance + length);
        }
    }
}
