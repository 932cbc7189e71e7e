//! A segment from its higher end, followed over the records of an exact relief.

use super::relief::{PLATES, Relief, SIDES, SOLID, side_word};
use crate::grid::{Layout, Pos};
use crate::rules::Segment;
use std::hint::select_unpredictable;

/// The binary places of a level. With 64 levels and 4096 columns, rounding it down is exact.
const PLACES: u32 = 26;

/// An end of a segment.
#[derive(Clone, Copy)]
pub struct End {
    pub column: Pos,
    /// Its elevation, among the relief's levels.
    pub level: u32,
    /// What is solid in its column, but for itself.
    pub solid: u64,
}

pub struct Descent<'a> {
    pub relief: &'a Relief,
    pub high: End,
    pub low: End,
    pub eye_height: u32,
}

/// A column blocks by what is solid at any level of the way through it, or by a surface above the lowest. The way is
/// given by a bit for the level at which it is entered, and one for that at which it is left.
#[inline(always)]
fn blocks(solid: u64, plates: u64, entered: u64, left: u64) -> u64 {
    (entered << 1).wrapping_sub(left) & (solid | plates & !left)
}

impl Descent<'_> {
    /// As [`Segment::is_clear_between`].
    #[inline(never)]
    pub fn is_clear_between(&self, layout: &Layout, segment: &Segment, from: Pos, to: Pos) -> bool {
        if layout.grid.is_hex() {
            self.over_hexes(layout, segment, from, to)
        } else {
            self.over_squares(from, to)
        }
    }

    /// The same on squares.
    #[inline(always)]
    pub fn over_squares(&self, from: Pos, to: Pos) -> bool {
        let (Self { relief, high, low, .. }, words) = (self, self.relief.words());
        let (heading, done) = (low.column - high.column, from - high.column);
        let (across, along) = (heading.x.unsigned_abs(), heading.y.unsigned_abs());
        let (halves_x, halves_y) = (2 * done.x.unsigned_abs() + 1, 2 * done.y.unsigned_abs() + 1);
        // For each axis: what a step adds to a record's place, and where the side is that it crosses.
        let axis = |heading: i32, step: usize, side: usize| match heading < 0 {
            true => (step.wrapping_neg(), side.wrapping_sub(step)),
            false => (step, side),
        };
        let ((step_x, side_x), (step_y, side_y)) =
            (axis(heading.x, SIDES + 2, SIDES), axis(heading.y, (SIDES + 2) * relief.width, SIDES + 1));
        let (start, fall) = (high.level + self.eye_height, (high.level - low.level) << (PLACES - 1));
        let (drop_x, drop_y) = (fall / across.max(1), fall / along.max(1));
        // The levels at which the next side of each axis is crossed, and which of the two comes first.
        let mut level_x = (start << PLACES).wrapping_sub(drop_x.wrapping_mul(halves_x));
        let mut level_y = (start << PLACES).wrapping_sub(drop_y.wrapping_mul(halves_y));
        let mut lead = (halves_x * along) as i32 - (halves_y * across) as i32;
        let (mut at, end, is_first) = (relief.record(from), relief.record(to), from == high.column);
        let (mut solid, mut plates, mut least) =
            if is_first { (high.solid, words[at + PLATES], high.level) } else { (0, 0, 0) };
        let mut entered = 1u64 << (start % 64);
        while at != end {
            let is_x = lead < 0;
            let left = 1u64 << (select_unpredictable(is_x, level_x, level_y) >> PLACES).max(least);
            let mut hit = blocks(solid, plates, entered, left);
            if lead == 0 {
                let way = |out: usize, step: usize, on: usize| {
                    let middle = at.wrapping_add(step);
                    words[at.wrapping_add(out)] | words[middle + SOLID] | words[middle.wrapping_add(on)]
                };
                hit |= way(side_x, step_x, side_y) & way(side_y, step_y, side_x) & left;
                (at, lead, level_x) =
                    (at.wrapping_add(step_x), 2 * along as i32, level_x.wrapping_sub(2 * drop_x));
            } else {
                hit |= words[at.wrapping_add(select_unpredictable(is_x, side_x, side_y))] & left;
            }
            if hit != 0 {
                return false;
            }
            at = at.wrapping_add(select_unpredictable(is_x, step_x, step_y));
            lead += select_unpredictable(is_x, 2 * along as i32, -2 * across as i32);
            level_x = level_x.wrapping_sub(select_unpredictable(is_x, 2 * drop_x, 0));
            level_y = level_y.wrapping_sub(select_unpredictable(is_x, 0, 2 * drop_y));
            (solid, plates, entered, least) = (words[at + SOLID], words[at + PLATES], left, 0);
        }
        match to == low.column {
            true => blocks(low.solid, plates, entered, 1 << ((low.level + self.eye_height) % 64)) == 0,
            false => {
                blocks(solid, plates, entered, 1 << (if lead < 0 { level_x } else { level_y } >> PLACES)) == 0
            }
        }
    }

    /// Where the segment grazes a corner, the walk takes it round.
    #[inline(always)]
    fn over_hexes(&self, layout: &Layout, segment: &Segment, from: Pos, to: Pos) -> bool {
        let (Self { relief, high, low, .. }, words) = (self, self.relief.words());
        let (start, fall, base) = (high.level + self.eye_height, high.level - low.level, relief.levels.start);
        let (mut course, mut column, mut at) = (segment.line.course(from), from, relief.record(from));
        let (mut solid, mut plates, mut least) =
            if from == high.column { (high.solid, words[at + PLATES], high.level) } else { (0, 0, 0) };
        let mut entered = start;
        while column != low.column {
            let (&exit, [part, whole], grazes) = course.ahead();
            let left = (start - (fall * part as u32).div_ceil(whole as u32)).max(least);
            let is_blocked = blocks(solid, plates, 1 << entered, 1 << left) != 0;
            if is_blocked || column == to {
                return !is_blocked;
            }
            if grazes {
                let Some((next, level)) = segment.go_round((column, left as i32 + base)) else {
                    return false;
                };
                segment.line.resume(&mut course, next);
                (column, at, entered) = (next, relief.record(next), (level - base) as u32);
            } else {
                let next = column + layout.offsets(column)[exit.direction];
                let beyond = relief.record(next);
                let across = || beyond + side_word(layout, layout.opposite(exit.direction)).unwrap_or(SIDES);
                if words[side_word(layout, exit.direction).map_or_else(across, |word| at + word)] >> left & 1
                    == 1
                {
                    return false;
                }
                course.take(exit);
                (column, at, entered) = (next, beyond, left);
            }
            (solid, plates, least) = (words[at + SOLID], words[at + PLATES], 0);
        }
        blocks(low.solid, plates, 1 << entered, 1 << (start - fall)) == 0
    }
}
