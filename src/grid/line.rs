//! The cells that the segment between two centres passes through, in exact integers.

use super::{Direction, Layout, Pos};

/// A cell's corners, anticlockwise, each with the direction across the side that leads to the next corner.
type Outline = &'static [(Pos, Direction)];

const fn corner(x: i32, y: i32, side: Direction) -> (Pos, Direction) {
    (Pos::new(x, y), side)
}

const SQUARE: Outline = &[corner(1, -1, 1), corner(1, 1, 3), corner(-1, 1, 0), corner(-1, -1, 2)];
// Stretched so that every corner is a whole number. Stretching keeps lines straight.
const HEX: Outline = &[
    corner(1, -1, 1),
    corner(1, 1, 5),
    corner(0, 2, 4),
    corner(-1, 1, 0),
    corner(-1, -1, 2),
    corner(0, -2, 3),
];

/// The segment between two centres of one floor.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    layout: &'a Layout,
    outline: Outline,
    from: Pos,
    heading: Pos,
    /// How far each corner of a cell is to the left of a parallel line through its centre.
    corners: [i32; 6],
    /// The most of those.
    widest: i32,
}

/// Where a line passes from a cell to a neighbour.
#[derive(Clone, Copy)]
pub struct Gate {
    pub direction: Direction,
    pub beyond: Pos,
    /// The fraction of the segment that lies before it.
    pub part: i32,
    pub whole: i32,
}

#[inline(always)]
fn cross(a: Pos, b: Pos) -> i32 {
    a.x * b.y - a.y * b.x
}

impl<'a> Line<'a> {
    #[inline]
    pub fn new(layout: &'a Layout, from: Pos, to: Pos) -> Self {
        let outline = if layout.grid.is_hex() { HEX } else { SQUARE };
        let from = centre(layout, from);
        let (heading, mut corners) = (centre(layout, to) - from, [0; 6]);
        corners.iter_mut().zip(outline).for_each(|(left, &(corner, _))| *left = cross(heading, corner));
        Self { layout, outline, from, heading, corners, widest: corners.into_iter().fold(0, i32::max) }
    }

    /// Whether it crosses the inside of a cell, and does not only graze it.
    #[inline(always)]
    pub fn enters(&self, pos: Pos) -> bool {
        cross(self.heading, centre(self.layout, pos) - self.from).abs() < self.widest
    }

    /// Where it leaves a cell that it enters or grazes. A corner that is on the line is left of it if `threshold`
    /// is 0, and right if 1.
    #[inline(always)]
    pub fn leave(&self, pos: Pos, threshold: i32) -> Gate {
        let middle = centre(self.layout, pos) - self.from;
        let (count, least) = (self.outline.len(), threshold - cross(self.heading, middle));
        let next = |i: usize| if i + 1 == count { 0 } else { i + 1 };
        let i = (0..count).find(|&i| self.corners[i] < least && self.corners[next(i)] >= least).unwrap_or(0);
        let (corner, direction) = self.outline[i];
        let side = self.outline[next(i)].0 - corner;
        let beyond = pos + self.layout.offsets(pos)[direction];
        Gate { direction, beyond, part: cross(middle + corner, side), whole: cross(self.heading, side) }
    }

    /// Whether it is clear from where it leaves one cell that it enters to where it leaves a later one. It ends in
    /// `end`, which does not block.
    pub fn is_clear_between(&self, mut pos: Pos, to: Pos, end: Pos, obstacles: &impl Obstacles) -> bool {
        while pos != to {
            let (next, clear) = self.advance(pos, 0, obstacles);
            if !(clear || self.advance(pos, 1, obstacles).1) || (next != end && obstacles.blocks_cell(next)) {
                return false;
            }
            pos = next;
        }
        true
    }

    /// Follows the line from `pos` to the next cell that it enters. Returns that, and whether the way was clear.
    fn advance(&self, mut pos: Pos, threshold: i32, obstacles: &impl Obstacles) -> (Pos, bool) {
        let mut clear = true;
        loop {
            let gate = self.leave(pos, threshold);
            clear &= !obstacles.blocks_side(pos, gate.direction);
            pos = gate.beyond;
            if self.enters(pos) {
                return (pos, clear);
            }
            clear &= !obstacles.blocks_cell(pos);
        }
    }
}

#[inline(always)]
fn centre(layout: &Layout, pos: Pos) -> Pos {
    if layout.grid.is_hex() {
        let centre = layout.hex_centre(pos);
        Pos::new(centre.x, 3 * centre.y)
    } else {
        pos + pos
    }
}

/// What can stop a line. Both are also asked about the cells just off the board.
pub trait Obstacles {
    fn blocks_cell(&self, pos: Pos) -> bool;
    fn blocks_side(&self, pos: Pos, direction: Direction) -> bool;
}

/// Whether nothing stands between two centres. Where the line only grazes a corner or runs along a side,
/// it is enough that one way round is clear.
pub fn line_is_clear(layout: &Layout, from: Pos, to: Pos, obstacles: &impl Obstacles) -> bool {
    Line::new(layout, from, to).is_clear_between(from, to, to, obstacles)
}
