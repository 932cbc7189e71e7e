//! One segment at a time over a relief. A long one leaps the tiles in which nothing is at its height.

use super::descent::{Descent, End};
use super::relief::{Relief, SOLID};
use crate::board::Slot;
use crate::grid::{Block, Pos};
use crate::rules::{Scene, Segment};

/// A segment of fewer columns than this is followed all the way.
const LONG: i32 = 24;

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
        if relief.is_exact && board.has_depth() {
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
            && !self.scene.board.layout.grid.is_hex()
            && let Pos { x, y } = column - eye.column
            && (1..LONG).contains(&x.abs().max(y.abs()))
            && let Some(target) = self.end(floor, column)
        {
            let [high, low] = if eye.level >= target.level { [eye, target] } else { [target, eye] };
            self.steps = self.steps.saturating_add(x.unsigned_abs() + y.unsigned_abs());
            let descent = Descent { relief: self.relief, high, low, eye_height: self.eye_height };
            return descent.over_squares(high.column, low.column);
        }
        self.sees_far(self.scene.board.layout.on_floor(column, floor))
    }

    #[inline(never)]
    fn sees_far(&mut self, target: Pos) -> bool {
        let (layout, levels) = (&self.scene.board.layout, &self.relief.levels);
        let segment = self.scene.segment(self.viewer, self.eye, target);
        let (Segment { columns: [first, last], start, fall, .. }, is_hex) = (segment, layout.grid.is_hex());
        let length = (last.x - first.x).abs().max((last.y - first.y).abs());
        if length == 0 || start >= levels.end || start - fall - (self.eye_height as i32) < levels.start {
            self.steps = self.steps.saturating_add(length as u32);
            return segment.is_clear();
        }
        let is_from_eye = first == layout.column(self.eye);
        let descent = self.end.and_then(|eye| {
            let target = self.end(layout.floor(target), layout.column(target))?;
            let [high, low] = if is_from_eye { [eye, target] } else { [target, eye] };
            Some(Descent { relief: self.relief, high, low, eye_height: self.eye_height })
        });
        let is_clear = |from, to| match &descent {
            Some(descent) => descent.is_clear_between(layout, &segment, from, to),
            None => segment.is_clear_between(from, to),
        };
        if length < LONG {
            self.steps = self.steps.saturating_add(length as u32);
            return is_clear(first, last);
        }
        // The fewest steps that are taken at once, and how far a column may lie from the step that names it.
        let (least, slack) = if is_hex { (8, 4) } else { (4, 1) };
        let pace = |change: i32| (i64::from(change) << 32) / i64::from(length);
        let (pace_x, pace_y, pace_down) = (pace(last.x - first.x), pace(last.y - first.y), pace(fall));
        let column_at = |step: i32| {
            let along = |pace: i64| ((pace * i64::from(step) + (1 << 31)) >> 32) as i32;
            let near = first + Pos::new(along(pace_x), along(pace_y));
            if is_hex { segment.entered_near(near) } else { near }
        };
        let level_at = |step: i32| start + ((-pace_down * i64::from(step.clamp(0, length))) >> 32) as i32;
        let turned = |step: i32| if is_from_eye { step } else { length - least - step };
        if let Some(step) = self.hint.map(turned).filter(|&step| step >= least && step + 2 * least <= length)
        {
            self.steps = self.steps.saturating_add(least as u32);
            if !is_clear(column_at(step), column_at(step + least)) {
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
            if self.relief.is_void(columns, level_at(next + slack)..level_at(step - slack) + 1) {
                (step, from, stride) = (next, to, 2 * stride);
            } else if stride > 2 * least {
                stride = (stride.min(next - step) / 2).max(least);
            } else {
                self.steps = self.steps.saturating_add((next - step) as u32);
                if !is_clear(from, to) {
                    let is_early = next - step < 2 * least || !is_clear(from, column_at(step + least));
                    self.hint = Some(turned(if is_early { step } else { step + least }));
                    return false;
                }
                (step, from) = (next, to);
            }
        }
        self.hint = None;
        true
    }
}
