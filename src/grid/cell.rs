//! Coordinates: the caller's, and the board's own.

use std::fmt;
use std::ops::{Add, Sub};

/// A cell, in the caller's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of cells. Its values are listed row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The lowest column.
    pub x: i32,
    /// The lowest row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Area {
    /// `width` x `height` cells, of which the lowest is `(x, y)`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {} from ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A cell counted from the board's origin, or an offset. Small enough that arithmetic cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// A cell of the board in one word. Keys sort by y, then x.
    #[inline]
    pub const fn key(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }

    #[inline]
    pub const fn from_key(key: u32) -> Self {
        Self::new((key & 0xffff) as i32, (key >> 16) as i32)
    }

    #[inline]
    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

impl Add for Pos {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle in the board's own coordinates, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub low: Pos,
    pub high: Pos,
}

impl Block {
    #[inline]
    pub fn square(low: Pos, size: i32) -> Self {
        Self { low, high: low + Pos::new(size - 1, size - 1) }
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self { low: self.low - Pos::new(by, by), high: self.high + Pos::new(by, by) }
    }

    #[inline]
    pub fn including(self, pos: Pos) -> Self {
        let Self { low, high } = self;
        Self {
            low: Pos::new(low.x.min(pos.x), low.y.min(pos.y)),
            high: Pos::new(high.x.max(pos.x), high.y.max(pos.y)),
        }
    }

    /// The part that is also in `other`. If there is none, `low` is past `high`.
    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            low: Pos::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y)),
            high: Pos::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y)),
        }
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        (self.low.x..=self.high.x).contains(&pos.x) && (self.low.y..=self.high.y).contains(&pos.y)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        let Self { low, high } = self.within(other);
        (low.x <= high.x) & (low.y <= high.y)
    }

    #[inline]
    pub fn width(self) -> usize {
        (self.high.x - self.low.x + 1) as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.width() * (self.high.y - self.low.y + 1) as usize
    }

    /// Its cells, by y and then x.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let Self { low, high } = self;
        let mut next = if low.x <= high.x { low } else { Pos::new(low.x, high.y + 1) };
        std::iter::from_fn(move || {
            let pos = next;
            next = if pos.x < high.x { Pos::new(pos.x + 1, pos.y) } else { Pos::new(low.x, pos.y + 1) };
            (pos.y <= high.y).then_some(pos)
        })
    }
}
