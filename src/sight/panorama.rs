//! A relief of few levels, packed for the octants.

use super::octants::{Column, Gaze, LEVELS, Octants, Outline, REACH};
use super::relief::{PLATES, Relief, SIDES, SOLID};
use super::stack::Stack;
use crate::board::{Board, Revision};
use crate::cpu::Cpu;
use crate::grid::{Block, Metric, Pos};
use crate::memory::{Allocated, Fallible};

#[derive(Default)]
pub struct Panorama {
    /// That of the relief, and whether it could be packed.
    edition: Revision,
    is_packed: bool,
    /// With a margin of the octants' reach.
    columns: Vec<Column>,
    octants: Octants,
    /// What the last gaze saw.
    pub seen: Stack,
}

/// The outline of a disc that is within the octants' reach. The metric is named.
#[inline]
pub fn disc(radius: i32, metric: Metric) -> Outline {
    let mut outline: Outline = [-1; _];
    (0..=radius).zip(&mut outline).for_each(|(x, last)| *last = metric.spread(radius, x) as i8);
    outline
}

/// The least outline round an eye that holds some cells, which are within the octants' reach.
#[inline(never)]
pub fn outline_of(cells: &Stack, eye: Pos) -> Outline {
    let mut outline: Outline = [-1; _];
    for (first, row) in cells.iter().flat_map(|floor| floor.words()).filter(|&(_, row)| row != 0) {
        let (before, after) =
            (eye.x - first.x - row.trailing_zeros() as i32, first.x + row.ilog2() as i32 - eye.x);
        let (dx, dy) = (before.max(after) as usize, (first.y - eye.y).unsigned_abs() as usize);
        outline[dx] = outline[dx].max(dy as i8);
        outline[dy] = outline[dy].max(dx as i8);
    }
    (1..outline.len()).rev().for_each(|x| outline[x - 1] = outline[x - 1].max(outline[x]));
    outline
}

/// The gates that a gaze passes.
pub fn gates_in(outline: &Outline) -> u32 {
    let rows = (0..).zip(outline).map(|(x, &last)| (x, (i32::from(last).min(x) + 1)));
    rows.map(|(x, rows)| rows * x + rows * (rows - 1) / 2).sum::<i32>() as u32
}

impl Panorama {
    /// Whether a gaze from `eye` can serve. No unit is in the relief.
    #[inline]
    pub fn suits(&mut self, board: &Board, relief: &Relief, eye: Pos) -> Allocated<bool> {
        if self.edition != relief.edition {
            self.is_packed = self.pack(board, relief)?;
            self.edition = relief.edition;
        }
        Ok(self.is_packed && board.is_surface(eye))
    }

    /// Leaves in `seen` the surfaces within an outline that an eye sees over a block, which holds it, is in the
    /// relief, and is within the octants' reach.
    #[inline(never)]
    pub fn gaze(
        &mut self,
        cpu: Cpu,
        board: &Board,
        relief: &Relief,
        eye: Pos,
        outline: &Outline,
        block: Block,
    ) -> Allocated {
        let (Self { columns, octants, seen, .. }, layout) = (self, &board.layout);
        let (frame, column) = (relief.block().grown(REACH), layout.column(eye));
        seen.set_floors(layout.floors.into())?;
        let gaze = Gaze {
            columns,
            stride: frame.width(),
            centre: place(frame, column),
            outline,
            eye: column,
            floor: layout.floor(eye) as u32,
            level: (board.elevation(eye) + board.eye() - relief.levels.start) as u32,
            height: board.eye() as u32,
            block,
        };
        octants.gaze(cpu, gaze, seen)
    }

    #[inline(never)]
    fn pack(&mut self, board: &Board, relief: &Relief) -> Allocated<bool> {
        let (layout, words, frame) = (&board.layout, relief.words(), relief.block().grown(REACH));
        let is_low = relief.levels.len() <= LEVELS as usize && u32::from(layout.floors) <= u8::BITS;
        self.edition = Revision::default();
        if !(relief.is_exact && is_low && board.has_depth()) || layout.grid.is_hex() {
            return Ok(false);
        }
        self.columns.clear();
        self.columns.room_for(Relief::room(layout, REACH))?;
        self.columns.grow_to(frame.len(), Column::default())?;
        for column in relief.block().cells() {
            let (record, place, mut surfaces) = (relief.record(column), place(frame, column), 0u32);
            for floor in
                layout.each_floor().rev().filter(|&floor| board.is_surface(layout.on_floor(column, floor)))
            {
                let level = (board.elevation(layout.on_floor(column, floor)) - relief.levels.start) as u32;
                let eye = level + board.eye() as u32;
                // The octants take it that nothing but a surface can block in the column of an end.
                let is_under_ceiling = words[record + PLATES] >> level >> 1 & ((1 << board.eye()) - 1) == 0;
                if surfaces >> 24 != 0 || (!is_under_ceiling && relief.solid_above(record, level) != 0) {
                    return Ok(false);
                }
                surfaces = surfaces << 8 | (floor as u32) << 4 | eye;
            }
            let masks = (words[record + SOLID] | words[record + PLATES] << 16) as u32;
            (self.columns[place].masks, self.columns[place].surfaces) = (masks, surfaces);
            for (axis, step) in [1, frame.width()].into_iter().enumerate() {
                let shut = words[record + SIDES + axis] as u32;
                self.columns[place].sides[axis] |= shut << 16;
                self.columns[place + step].sides[axis] |= shut;
            }
        }
        Ok(true)
    }
}

#[inline]
fn place(frame: Block, column: Pos) -> usize {
    (column.y - frame.low.y) as usize * frame.width() + (column.x - frame.low.x) as usize
}
