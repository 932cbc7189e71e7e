//! One step from a set of cells, or back to it, before entry costs and units are heeded.

use crate::cpu::Lanes;
use crate::rules::sheet::Column;
use crate::search::frame::Frame;
use crate::search::windowed::Window;

/// For each bearing, the steps that can be taken.
#[derive(Clone, Copy)]
pub struct Gates<'a> {
    pub window: &'a Window,
    pub columns: &'a [Column; 8],
    pub is_slanted: bool,
}

/// On square4, where no step is barred.
#[inline(always)]
pub fn open_step<L: Lanes, const N: usize>(cells: Frame<L, N>) -> Frame<L, N> {
    (cells.east(1) | cells.west(1)) | (cells.north() | cells.south())
}

impl Gates<'_> {
    #[inline(always)]
    fn part<L: Lanes>(&self, bearing: usize, part: usize) -> L {
        let first = self.window.first_row as usize % 64 + 8 * part;
        L::load(self.columns[bearing].0[first..].first_chunk().expect("a column overhangs any frame"))
    }

    /// It works a vector at a time, since whole frames for eight bearings would not fit the registers.
    #[inline(always)]
    pub fn step<L: Lanes, const N: usize>(&self, cells: Frame<L, N>) -> Frame<L, N> {
        let (north, south, mut touched) = (cells.north(), cells.south(), cells);
        for part in 0..N {
            let (level, north, south) = (cells.0[part], north.0[part], south.0[part]);
            let (mut eastward, mut westward) = (level.and(self.part(0, part)), level.and(self.part(1, part)));
            if self.is_slanted {
                eastward = eastward.or(north.and(self.part(4, part)).or(south.and(self.part(6, part))));
                westward = westward.or(north.and(self.part(5, part)).or(south.and(self.part(7, part))));
            }
            let along = north.and(self.part(2, part)).or(south.and(self.part(3, part)));
            touched.0[part] = along.or(eastward.shift_up(1).or(westward.shift_down(1)));
        }
        touched
    }

    /// The cells from which a step leads to `cells`.
    #[inline(always)]
    pub fn step_back<L: Lanes, const N: usize>(&self, cells: Frame<L, N>) -> Frame<L, N> {
        let [mut level, mut southward, mut northward] = [cells; 3];
        for part in 0..N {
            let here = cells.0[part];
            let (west, east) = (here.shift_down(1), here.shift_up(1));
            let (mut south, mut north) = (here.and(self.part(2, part)), here.and(self.part(3, part)));
            if self.is_slanted {
                south = south.or(west.and(self.part(4, part)).or(east.and(self.part(5, part))));
                north = north.or(west.and(self.part(6, part)).or(east.and(self.part(7, part))));
            }
            level.0[part] = west.and(self.part(0, part)).or(east.and(self.part(1, part)));
            (southward.0[part], northward.0[part]) = (south, north);
        }
        level | (northward.north() | southward.south())
    }
}
