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

/// A side by which a line may leave a hex.
#[derive(Clone, Copy)]
pub struct Exit {
    pub direction: Direction,
    /// From the hex's centre to that of the next.
    step: Pos,
    /// From the side's first corner to its second.
    side: Pos,
    /// What the first corner adds to the part of a gate there.
    part: i32,
    whole: i32,
}

/// A line's way over hexes, for as long as it grazes no corner.
pub struct Course {
    heading: Pos,
    /// From the line's start to the centre of the present hex.
    middle: Pos,
    /// From right to left, and how far to the left the two corners between them are.
    exits: [Exit; 3],
    corners: [i32; 2],
}

impl Course {
    /// The side by which it leaves the present hex, the part and the whole of a [`Gate`] there, and whether it
    /// grazes a corner instead.
    #[inline(always)]
    pub fn ahead(&self) -> (&Exit, [i32; 2], bool) {
        let ([right, left], line) = (self.corners, -cross(self.heading, self.middle));
        let exit = &self.exits[usize::from(line > right) + usize::from(line > left)];
        (exit, [cross(self.middle, exit.side) + exit.part, exit.whole], line == right || line == left)
    }

    #[inline(always)]
    pub fn take(&mut self, exit: Exit) {
        self.middle = self.middle + exit.step;
    }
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

    /// Its way on from a hex that it enters.
    #[inline]
    pub fn course(&self, hex: Pos) -> Course {
        let left = |corner: usize| self.corners[corner % 6];
        let first = (0..6)
            .find(|&corner| left(corner) == -self.widest && left(corner + 1) > left(corner))
            .unwrap_or(0);
        let exits = [first, first + 1, first + 2].map(|place| {
            let ((corner, direction), (next, _)) = (HEX[place % 6], HEX[(place + 1) % 6]);
            let side = next - corner;
            Exit {
                direction,
                step: corner + next,
                side,
                part: cross(corner, side),
                whole: cross(self.heading, side),
            }
        });
        let middle = centre(self.layout, hex) - self.from;
        Course { heading: self.heading, middle, exits, corners: [left(first + 1), left(first + 2)] }
    }

    /// Moves a course to another hex that the line enters.
    #[inline]
    pub fn resume(&self, course: &mut Course, hex: Pos) {
        course.middle = centre(self.layout, hex) - self.from;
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
