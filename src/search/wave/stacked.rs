//! One floor's part in a wave that spreads over several, a level at a time.

use super::steps::Gates;
use super::{ENDS, FIRST, LEVELS, Level, MEMORY, Wave, paid_for};
use crate::cpu::Lanes;
use crate::grid::Pos;
use crate::rules::sheet::{Mask, Sheet};
use crate::search::frame::{Frame, Rows};
use crate::search::windowed::Course;
use std::hint::select_unpredictable;

/// What a floor's wave needs only while it spreads.
#[derive(Default)]
pub struct Front {
    /// The cells touched at each of the last few levels, each at its level modulo `MEMORY`.
    recent: [Rows; MEMORY],
    barred: Rows,
    /// The starts of the flights that have not been taken.
    untaken: Rows,
    /// Those that have just been.
    pub taken: Rows,
    /// The last level at which it held a new cell.
    grown: usize,
}

impl Wave {
    #[inline(always)]
    fn levels_mut(&mut self) -> &mut [Level; FIRST + LEVELS] {
        self.levels.first_chunk_mut().expect("the wave has been reserved")
    }

    /// Begins at a level, with nothing reached but the start if that is on this floor.
    #[inline(always)]
    pub fn open<L: Lanes, const N: usize>(
        &mut self,
        front: &mut Front,
        course: &Course,
        starts: &Mask,
        level: usize,
    ) {
        let (window, none) = (course.window, Frame::<L, N>::empty());
        let start = if level == 0 { Frame::cell(course.rules.start - window.corner()) } else { none };
        (self.window, self.has_ends) = (*window, course.rules.zones_end_moves());
        let ends = if self.has_ends { window.frame(&course.crowd.zones.0) - start } else { none };
        (self.last, front.grown) = (level, level);
        let levels = self.levels_mut();
        levels[ENDS].store(ends);
        levels[FIRST..=FIRST + level % LEVELS].iter_mut().for_each(|level| level.store(start));
        front.recent.iter_mut().for_each(|rows| none.store(&mut rows.0));
        course.others(true).frame::<L, N>().store(&mut front.barred.0);
        (window.frame(&starts.0) - ends).store(&mut front.untaken.0);
    }

    /// Whether it holds a cell of the frame within a level.
    #[inline(always)]
    pub fn holds(&self, level: usize, pos: Pos) -> bool {
        self.levels[FIRST + level].has(pos)
    }

    /// Enters a cell of the frame by a flight, even if the wave has died down. Returns whether no way there is cheaper.
    #[inline(always)]
    pub fn land(&mut self, front: &mut Front, level: usize, pos: Pos) -> bool {
        let (row, bit) = (pos.y as usize % 32, 1 << (pos.x as u32 % 32));
        if front.barred.0[row] & bit != 0 || self.holds(self.last.min(level - 1), pos) {
            return false;
        }
        if self.last < level {
            let still = self.levels[FIRST + self.last];
            self.levels[FIRST + self.last..=FIRST + level].fill(still);
        }
        self.levels[FIRST + level].rows.0[row] |= bit;
        (self.last, front.grown) = (level, level);
        true
    }

    /// Works out the next level. Returns whether some flights are taken at this one.
    #[inline(always)]
    pub fn advance<L: Lanes, const N: usize>(
        &mut self,
        front: &mut Front,
        sheet: &Sheet,
        level: usize,
    ) -> bool {
        let window = self.window;
        let (levels, level) = (self.levels_mut(), level % (LEVELS - 1));
        let reached = Frame::<L, N>::load(&levels[FIRST + level].rows.0);
        let gates = Gates { window: &window, columns: &sheet.gates, is_slanted: sheet.is_slanted };
        let touched = gates.step(reached - Frame::load(&levels[ENDS].rows.0));
        let paid = (touched & window.frame(&sheet.entries[0].0))
            | paid_for(&window, sheet, &front.recent, (level, sheet.dearer));
        touched.store(&mut front.recent[level % MEMORY].0);
        let entered = paid - Frame::load(&front.barred.0) - reached;
        levels[FIRST + level + 1].store(reached | entered);
        (self.last, front.grown) =
            (level + 1, select_unpredictable(entered.is_empty(), front.grown, level + 1));
        let untaken = Frame::load(&front.untaken.0);
        let takes = reached.meets(untaken);
        if takes {
            (reached & untaken).store(&mut front.taken.0);
            (untaken - reached).store(&mut front.untaken.0);
        }
        takes
    }

    /// Whether it has stood still for as long as the dearest step takes.
    #[inline(always)]
    pub fn has_died_down(&self, front: &Front, sheet: &Sheet) -> bool {
        self.last - front.grown > (sheet.dearer | 1).ilog2() as usize
    }

    /// Finds its stops, and returns how many cells it holds.
    #[inline(always)]
    pub fn close<L: Lanes, const N: usize>(&mut self, course: &Course) -> u32 {
        let reached = self.reached::<L, N>(self.last);
        ((reached - course.others(false).frame()) | self.reached(0)).store(&mut self.stops.0);
        reached.len()
    }
}
