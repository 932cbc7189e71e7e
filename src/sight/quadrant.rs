//! A quarter of a view, mirrored so that it runs toward +x and +y from a viewer at the origin.
//!
//! Points are in the whole numbers that the segment walk uses: a cell is 2 wide, and rows are 2 apart on
//! squares and 3 on hexes.

use super::bits::BitRows;
use crate::grid::{Block, Direction, Layout, Pos};

/// A ray's x over its y, rounded down to this many binary places. No y reaches 800, so the slopes of
/// different rays are at least 3 apart, and comparing them is exact. No x reaches 1024, so they fit.
const PLACES: u32 = 21;

#[inline(always)]
pub fn slope(x: i32, y: i32) -> i32 {
    (x << PLACES) / y
}

/// The least x at height `y` whose slope is at least `slope`.
#[inline(always)]
pub fn first_x(slope: i32, y: i32) -> i32 {
    ((i64::from(slope) * i64::from(y) + (1 << PLACES) - 1) >> PLACES) as i32
}

/// The greatest x at height `y` whose slope is at most `slope`.
#[inline(always)]
pub fn last_x(slope: i32, y: i32) -> i32 {
    (((i64::from(slope) + 1) * i64::from(y) - 1) >> PLACES) as i32
}

const HEADINGS: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

#[derive(Clone, Copy)]
pub struct Quadrant {
    viewer: Pos,
    /// 1 or -1 on each axis.
    heading: Pos,
    /// How far the first cell of an odd row is from the viewer's column.
    stagger: i32,
    pub is_hex: bool,
}

impl Quadrant {
    #[inline]
    pub fn all(layout: &Layout, viewer: Pos) -> [Self; 4] {
        let (is_hex, shift) = (layout.grid.is_hex(), layout.shift(viewer));
        HEADINGS.map(|(x, y)| {
            let stagger = if is_hex { shift - i32::from(x < 0) } else { 0 };
            Self { viewer, heading: Pos::new(x, y), stagger, is_hex }
        })
    }

    /// On squares, those that begin at the corners of `block` and take in all of it.
    #[inline]
    pub fn over(Block { low, high }: Block) -> [Self; 4] {
        HEADINGS.map(|(x, y)| {
            let viewer = Pos::new(if x > 0 { low.x } else { high.x }, if y > 0 { low.y } else { high.y });
            Self { viewer, heading: Pos::new(x, y), stagger: 0, is_hex: false }
        })
    }

    /// The x of the centre of a row's first cell.
    #[inline(always)]
    pub fn indent(&self, row: i32) -> i32 {
        row & i32::from(self.is_hex)
    }

    /// The y of a row's centres.
    #[inline(always)]
    pub fn height(&self, row: i32) -> i32 {
        row * (2 + i32::from(self.is_hex))
    }

    #[inline(always)]
    pub fn cell(&self, row: i32, column: i32) -> Pos {
        self.viewer + Pos::new(self.heading.x * column + (row & 1) * self.stagger, self.heading.y * row)
    }

    /// The last column and row that can lie between `low` and `high`.
    #[inline]
    pub fn extent(&self, low: Pos, high: Pos) -> Pos {
        let (ahead, behind) = (high - self.viewer, self.viewer - low);
        Pos::new(
            if self.heading.x > 0 { ahead.x } else { behind.x },
            if self.heading.y > 0 { ahead.y } else { behind.y },
        )
    }

    /// The cell with the lowest x among those of one word of a row.
    #[inline(always)]
    pub fn first_of(&self, row: i32, word: usize) -> Pos {
        self.cell(row, 64 * word as i32 + if self.heading.x > 0 { 0 } else { 63 })
    }

    /// Turns a word from the board's order to the quadrant's, or back.
    #[inline(always)]
    pub fn mirrored(&self, cells: u64) -> u64 {
        if self.heading.x > 0 { cells } else { cells.reverse_bits() }
    }

    #[inline(always)]
    pub fn read(&self, bits: &BitRows, row: i32, word: usize) -> u64 {
        self.mirrored(bits.read(self.first_of(row, word)))
    }

    /// The side of a cell that faces the viewer's column.
    #[inline]
    pub fn inner_side(&self) -> Direction {
        usize::from(self.heading.x < 0)
    }

    /// The side of a cell that faces the viewer's row. A hex has two: first the one nearer the viewer's column.
    #[inline]
    pub fn near_side(&self, second: bool) -> Direction {
        let upward = usize::from(self.heading.y < 0);
        if self.is_hex { 2 + 2 * upward + usize::from(second != (self.heading.x < 0)) } else { 2 + upward }
    }
}
