//! Coordinates: the caller's, and the board's own.

use std::fmt;
use std::ops::{Add, Sub};

/// A cell, in the caller's coordinates.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row, plus 65536 for each floor above the ground. See [`Cell::on_floor`].
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell at `(x, y)` on a floor of a board that has several, where `y` is from -32768 to 32767.
    pub const fn on_floor(x: i32, y: i32, floor: u32) -> Self {
        // No board has the highest floor that a cell can name, so a higher one does not wrap round to a real one.
        let floor = if floor < i16::MAX as u32 { floor as i32 } else { i16::MAX as i32 };
        Self { x, y: y.wrapping_add(floor << Self::FLOOR_SHIFT) }
    }

    /// Its floor, on a board that has several.
    pub const fn floor(self) -> i32 {
        ((self.y as i64 - i16::MIN as i64) >> Self::FLOOR_SHIFT) as i32
    }

    /// The cell of floor 0 in its column, on a board that has several floors.
    pub const fn column(self) -> Self {
        Self { x: self.x, y: self.y as i16 as i32 }
    }

    pub(crate) const FLOOR_SHIFT: u32 = 16;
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

/// A rectangle of cells on one floor. Its values are listed row by row.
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

    /// The same columns on a floor of a board that has several.
    pub const fn on_floor(self, floor: u32) -> Self {
        Self { y: Cell::on_floor(self.x, self.y as i16 as i32, floor).y, ..self }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} x {} from ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A cell counted from the board's origin, or an offset. Small enough that arithmetic cannot overflow.
/// The rows of each floor follow those of the one below.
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

    pub const KEY_SHIFT: u32 = 14;

    /// A cell of the board in one word. Keys sort by floor, y and x.
    #[inline]
    pub const fn key(self) -> u32 {
        (self.y as u32) << Self::KEY_SHIFT | self.x as u32
    }

    /// What an offset adds to a key.
    #[inline]
    pub const fn key_change(self) -> u32 {
        (self.y << Self::KEY_SHIFT).wrapping_add(self.x) as u32
    }

    /// What stands for the cell in a map's hash.
    #[inline]
    pub const fn place(self) -> u64 {
        (self.y as u64) << 16 | self.x as u64
    }

    #[inline]
    pub const fn from_key(key: u32) -> Self {
        Self::new((key % (1 << Self::KEY_SHIFT)) as i32, (key >> Self::KEY_SHIFT) as i32)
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
