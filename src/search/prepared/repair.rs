//! Mends a preparation after an edit that may have opened a step or made one cheaper.
//!
//! A distance need not be the true one, so long as it changes by no more than each step's length. Where it now
//! does, either end may give way. Lowering the far end spreads over all that lies behind it, which is mostly
//! little and sometimes half the board. Raising the near end spreads along a strip back to the landmark.
//! The two are tried in turn, each for longer than the last.

use super::{Distances, Gauge, LANDMARKS, LEAN, Measure, Prepared};
use crate::board::{Board, Layer, Revision};
use crate::grid::{Block, ones};
use crate::memory::{Fallible, OutOfMemory, count_work};
use crate::rules::{Exceptions, Rules, Tables};
use crate::search::general::Queue;

/// The cells that the first try for one landmark may visit.
const FIRST_TRY: u32 = 256;

/// The cells that the repairs after one edit may still visit, whatever the board's size.
#[derive(Clone, Copy)]
pub struct Allowance(u32);

impl Allowance {
    const AN_EDIT: u32 = 1 << 16;
    /// What each part of an edit adds, such as one wall of many.
    const A_PART: u32 = 1 << 8;

    #[inline(always)]
    fn spend(&mut self) -> Result<(), Abandoned> {
        self.0 = self.0.checked_sub(1).ok_or(Abandoned)?;
        count_work(1);
        Ok(())
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self(Self::AN_EDIT)
    }
}

/// The allowance or the memory ran out, and the preparation no longer holds.
pub struct Abandoned;

impl From<OutOfMemory> for Abandoned {
    fn from(_: OutOfMemory) -> Self {
        Self
    }
}

struct Repair<'a> {
    measure: Measure<'a>,
    gauge: &'a mut Gauge,
    distances: &'a mut [Distances],
    allowance: &'a mut Allowance,
    queue: Queue,
    /// The steps of the cell in hand: each one's other end and length.
    steps: Vec<(usize, u16)>,
}

impl Prepared {
    /// Follows a patch of the tables. It allocates nothing unless a distance has to change.
    #[inline(never)]
    pub fn repair(
        &mut self,
        (board, tables): (&Board, &Tables),
        (layer, block): (Layer, Block),
        allowance: &mut Allowance,
    ) -> Result<(), Abandoned> {
        let (Self { regions, distances, gauge, revision, .. }, layout) = (self, &board.layout);
        let none = Exceptions::default();
        let rules = Rules::of_ground(board, tables, &none);
        let measure = Measure::new(&rules);
        allowance.0 = allowance.0.saturating_add(Allowance::A_PART);
        // Every step that the edit changed begins at one of these cells.
        let each_cell = |visit: &mut dyn FnMut(usize) -> Result<(), Abandoned>| {
            let around = layout.over_and_under(block, i32::from(layer != Layer::Links));
            let cells = around.flat_map(|block| layout.rows(block)).flatten();
            cells.filter(|&index| measure.is_passable(index)).try_for_each(visit)
        };
        let (mut suspects, mut has_changed) = (Vec::new(), false);
        each_cell(&mut |index| {
            has_changed |= measure.lean(gauge, distances, index);
            Ok(())
        })?;
        each_cell(&mut |index| {
            let mut is_suspect = false;
            measure.each_exit(index, &mut |to, cost, _| {
                has_changed |= regions.join(index, to);
                gauge.dearest_step = gauge.dearest_step.max(cost);
                is_suspect |= broken(gauge, &distances[index], &distances[to], cost) != 0;
            });
            if is_suspect {
                allowance.spend()?;
                suspects.try_push(index as u32)?;
            }
            Ok(())
        })?;
        if has_changed || !suspects.is_empty() {
            *revision = Revision::fresh();
        }
        let mut repair =
            Repair { measure, gauge, distances, allowance, queue: Queue::default(), steps: Vec::new() };
        let landmarks = repair.level(&mut suspects)?;
        ones(landmarks.into()).try_for_each(|landmark| repair.mend(landmark, &suspects))
    }
}

/// A bit for each number that changes by too much across a step.
#[inline(never)]
fn broken(gauge: &Gauge, from: &Distances, to: &Distances, cost: u64) -> u16 {
    let length = gauge.length(from, to, cost);
    from.0.iter().zip(to.0).rev().fold(0, |bits, (from, to)| 2 * bits + u16::from(from.abs_diff(to) > length))
}

impl Repair<'_> {
    /// Lowers each lean that rises too steeply from a suspect, and suspects that cell too. Returns a bit for each
    /// landmark that may need mending.
    fn level(&mut self, suspects: &mut Vec<u32>) -> Result<u16, Abandoned> {
        let (mut landmarks, mut place) = (0, 0);
        while let Some(&from) = suspects.get(place) {
            let (from, mut pushed) = (from as usize, Ok(()));
            self.allowance.spend()?;
            self.measure.each_exit(from, &mut |to, cost, _| {
                let highest = u32::from(self.distances[from].0[LEAN]) + self.gauge.steepest(cost);
                if highest < self.distances[to].0[LEAN].into() {
                    self.distances[to].0[LEAN] = highest as u16;
                    pushed = pushed.and(suspects.try_push(to as u32));
                }
                self.gauge.dearest_step = self.gauge.dearest_step.max(cost);
                landmarks |= broken(self.gauge, &self.distances[from], &self.distances[to], cost);
            });
            pushed?;
            place += 1;
        }
        Ok(landmarks % (1 << LANDMARKS))
    }

    /// Mends one landmark's distances. Each step that is too short for them has an end among the suspects.
    fn mend(&mut self, landmark: usize, suspects: &[u32]) -> Result<(), Abandoned> {
        // Raising distances is lowering them with their bits flipped.
        let (mut flip, mut limit, mut left_over) = (0, FIRST_TRY, Vec::new());
        loop {
            for &index in if left_over.is_empty() { suspects } else { &left_over } {
                self.spread(landmark, flip, index as usize, true)?;
            }
            left_over.clear();
            let mut visited = 0;
            while let Some(next) = self.queue.pop() {
                let index = self.measure.rows.layout.index(next.pos);
                if next.f != u64::from(self.distances[index].0[landmark] ^ flip) {
                    continue;
                }
                // Raising cannot help a cell that the landmark has never reached, so that does not count.
                visited += u32::from(next.g != u16::MAX.into());
                if visited <= limit {
                    self.spread(landmark, flip, index, false)?;
                } else {
                    left_over.try_push(index as u32)?;
                }
            }
            if left_over.is_empty() {
                return Ok(());
            }
            (flip, limit) = (!flip, if flip == 0 { 32 * limit } else { 2 * limit });
        }
    }

    /// Lowers the cells round one, and if `pulls` that one first, and queues each with what it had before.
    #[inline(never)]
    fn spread(&mut self, landmark: usize, flip: u16, index: usize, pulls: bool) -> Result<(), Abandoned> {
        let (Self { measure, gauge, distances, allowance, queue, steps }, mut pushed) = (self, Ok(()));
        allowance.spend()?;
        steps.clear();
        measure.each_length(gauge, distances, index, &mut |other, length| {
            pushed = pushed.and(steps.try_push((other, length)));
        });
        pushed?;
        let mut lower = |from: usize, to: usize, length: u16| {
            let new = (distances[from].0[landmark] ^ flip).saturating_add(length);
            let old = distances[to].0[landmark] ^ flip;
            if new >= old {
                return Ok(());
            }
            distances[to].0[landmark] = new ^ flip;
            queue.push(measure.rows.pos_at(to), old.into(), new.into())
        };
        if pulls {
            steps.iter().try_for_each(|&(other, length)| lower(other, index, length))?;
        }
        Ok(steps.iter().try_for_each(|&(other, length)| lower(index, other, length))?)
    }
}

#[cfg(test)]
mod tests {
    use super::Allowance;
    use crate::memory::WORK;
    use crate::{Area, Cell, Grid, Map, Preparation, Profile};

    /// The cells visited to repair an edit on a board that a wall all but halves, and what came of it.
    fn repair(side: u32, cell: Cell, terrain: u16) -> (usize, Preparation) {
        let mut map = Map::new(Grid::Square4, Area::new(0, 0, side, side)).unwrap();
        map.set_terrain_area(map.area(), &vec![2; (side * side) as usize]).unwrap();
        map.set_terrain_area(Area::new(side as i32 / 2, 0, 1, side - 1), &vec![0; side as usize - 1])
            .unwrap();
        map.set_terrain_area(Area::new(0, 0, 2, 2), &[2, 0, 0, 0]).unwrap();
        map.set_profile(0, &Profile::default()).unwrap();
        map.prepare(0).unwrap();
        WORK.set(0);
        map.set_terrain(cell, terrain).unwrap();
        (WORK.get(), map.preparation(0).unwrap())
    }

    #[test]
    fn a_repair_is_bounded_whatever_the_board() {
        for side in [256, 512] {
            assert_eq!(repair(side, Cell::new(9, 9), 3), (0, Preparation::Ready));
            let (nook, preparation) = repair(side, Cell::new(1, 0), 2);
            assert!(preparation == Preparation::Ready && (1..200).contains(&nook), "{nook} cells");
            let (gate, preparation) = repair(side, Cell::new(side as i32 / 2, 1), 2);
            let bound = (Allowance::AN_EDIT + Allowance::A_PART) as usize;
            assert_eq!((gate, preparation), (bound, Preparation::Stale));
        }
    }
}
