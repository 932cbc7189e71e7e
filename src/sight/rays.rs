//! One segment at a time over a relief. A long one leaps the tiles in which nothing is at its height.

use super::relief::{PLATES, Relief, SIDES, SOLID};
use crate::board::Slot;
use crate::grid::{Block, Pos};
use crate::rules::{Scene, Segment};
use std::hint::select_unpredictable;

/// A segment of fewer columns than this is followed all the way.
const LONG: i32 = 24;
/// The binary places of a level. With 64 levels and 4096 columns, rounding it down is exact.
const PLACES: u32 = 26;

/// An end of a segment, over an exact relief of squares.
#[derive(Clone, Copy)]
struct End {
    column: Pos,
    /// Its elevation, among the relief's levels.
    level: u32,
    /// What is solid in its column, but for itself.
    solid: u64,
}

/// The segments from one eye.
pub struct Rays<'a> {
    scene: &'a Scene<'a>,
    relief: &'a Relief,
    viewer: Slot,
    eye: Pos,
    /// The same, if segments can be followed over the records.
    end: Option<End>,
    eye_height: u32,
    /// How many columns from the eye the last long segment was blocked. The next is likely to be blocked there too.
    hint: Option<i32>,
    /// The columns passed and the leaps tried.
    pub steps: u32,
}

impl<'a> Rays<'a> {
    /// The relief covers the eye and all that it will look for.
    pub fn new(scene: &'a Scene, relief: &'a Relief, viewer: Slot, eye: Pos) -> Self {
        let (board, layout) = (scene.board, &scene.board.layout);
        let mut rays = Self {
            scene,
            relief,
            viewer,
            eye,
            end: None,
            eye_height: board.eye() as u32,
            hint: None,
            steps: 0,
        };
        if relief.is_exact && !layout.grid.is_hex() && board.has_depth() {
            rays.end = rays.end(layout.floor(eye), layout.column(eye));
        }
        rays
    }

    /// `None` for open air that is beyond the relief's levels.
    #[inline(always)]
    fn end(&self, floor: i32, column: Pos) -> Option<End> {
        let (board, relief) = (self.scene.board, self.relief);
        let (index, record) =
            (board.layout.index(board.layout.on_floor(column, floor)), relief.record(column));
        let elevation = i32::from(board.heights.at(index)) + floor * i32::from(board.layout.storey);
        let level = (elevation - relief.levels.start) as u32;
        if floor == 0 || board.terrain.ids()[index] != 0 {
            return Some(End { column, level, solid: relief.solid_above(record, level) });
        }
        let is_within =
            elevation >= relief.levels.start && elevation + (self.eye_height as i32) < relief.levels.end;
        is_within.then(|| End { column, level, solid: relief.words()[record + SOLID] })
    }

    /// Whether the eye sees the cell on a floor of a column.
    #[inline(always)]
    pub fn sees(&mut self, floor: i32, column: Pos) -> bool {
        if let Some(eye) = self.end
            && let Pos { x, y } = column - eye.column
            && (1..LONG).contains(&x.abs().max(y.abs()))
            && let Some(target) = self.end(floor, column)
        {
            let [high, low] = if eye.level >= target.level { [eye, target] } else { [target, eye] };
            self.steps = self.steps.saturating_add(x.unsigned_abs() + y.unsigned_abs());
            return self.descend(&high, &low, high.column, low.column);
        }
        self.sees_far(self.scene.board.layout.on_floor(column, floor))
    }

    #[inline(never)]
    fn sees_far(&mut self, target: Pos) -> bool {
        let (layout, levels) = (&self.scene.board.layout, &self.relief.levels);
        let segment = self.scene.segment(self.viewer, self.eye, target);
        let (Segment { columns: [first, last], start, fall, .. }, is_hex) = (segment, layout.grid.is_hex());
        let length = (last.x - first.x).abs().max((last.y - first.y).abs());
        if length < LONG || start >= levels.end || start - fall - (self.eye_height as i32) < levels.start {
            self.steps = self.steps.saturating_add(length as u32);
            return segment.is_clear();
        }
        let is_from_eye = first == layout.column(self.eye);
        let ends = self.end.and_then(|eye| {
            let target = self.end(layout.floor(target), layout.column(target))?;
            Some(if is_from_eye { [eye, target] } else { [target, eye] })
        });
        let is_clear = |rays: &Self, from, to| match &ends {
            Some([high, low]) => rays.descend_apart(high, low, from, to),
            None => segment.is_clear_between(from, to),
        };
        // The fewest steps that are taken at once, and how far a column may lie from the step that names it.
        let (least, slack) = if is_hex { (8, 4) } else { (4, 1) };
        let pace = |change: i32| (i64::from(change) << 32) / i64::from(length);
        let (pace_x, pace_y, pace_down) = (pace(last.x - first.x), pace(last.y - first.y), pace(fall));
        let column_at = |step: i32| {
            let along = |pace: i64| ((pace * i64::from(step) + (1 << 31)) >> 32) as i32;
            let near = first + Pos::new(along(pace_x), along(pace_y));
            if is_hex { segment.entered_near(near) } else { near }
        };
        let level_at = |step: i32| start - ((pace_down * i64::from(step.clamp(0, length))) >> 32) as i32;
        let turned = |step: i32| if is_from_eye { step } else { length - least - step };
        if let Some(step) = self.hint.map(turned).filter(|&step| step >= least && step + 2 * least <= length)
        {
            self.steps = self.steps.saturating_add(least as u32);
            if !is_clear(self, column_at(step), column_at(step + least)) {
                return false;
            }
        }
        let (mut step, mut from, mut stride) = (0, first, 4 * least);
        while step < length {
            let (next, to) = if step + stride + least > length {
                (length, last)
            } else {
                (step + stride, column_at(step + stride))
            };
            let columns = Block::square(from, 1).including(to).grown(i32::from(is_hex));
            self.steps = self.steps.saturating_add(1);
            if self.relief.is_void(
                columns,
                (level_at(next + slack) - 1).max(start - fall)..level_at(step - slack - 1) + 1,
            ) {
                (step, from, stride) = (next, to, 2 * stride);
            } else if stride > 2 * least {
                stride = (stride.min(next - step) / 2).max(least);
            } else {
                self.steps = self.steps.saturating_add((next - step) as u32);
                if !is_clear(self, from, to) {
                    let is_early = next - step < 2 * least || !is_clear(self, from, column_at(step + least));
                    self.hint = Some(turned(if is_early { step } else { step + least }));
                    return false;
                }
                (step, from) = (next, to);
            }
        }
        self.hint = None;
        true
    }

    #[inline(never)]
    fn descend_apart(&self, high: &End, low: &End, from: Pos, to: Pos) -> bool {
        self.descend(high, low, from, to)
    }

    /// As [`Segment::is_clear_between`], over the records.
    #[inline(always)]
    fn descend(&self, high: &End, low: &End, from: Pos, to: Pos) -> bool {
        let (relief, words) = (self.relief, self.relief.words());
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
        // A column blocks by what is solid at any level of the way through it, or by a plate above the lowest.
        let blocks = |solid: u64, plates: u64, entered: u64, left: u64| {
            let levels = (entered << 1).wrapping_sub(left);
            levels & (solid | plates & !left)
        };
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
}
