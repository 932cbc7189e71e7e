//! How a board's floors are stacked in a layer, and what lies over what.

use super::{Block, Layout, Pos};
use std::ops::Range;

impl Layout {
    pub const DEFAULT_STOREY: u16 = 4;

    pub fn stacked(self, floors: u8, storey: u16) -> Self {
        let per_floor = if floors > 1 { (1u64 << 32).div_ceil(self.pitch as u64) as u32 } else { 0 };
        let stacked_rows = (i32::from(floors) - 1) * self.pitch + self.height;
        Self { floors, storey, per_floor, stacked_rows, ..self }
    }

    #[inline(always)]
    pub fn has_floors(&self) -> bool {
        self.per_floor != 0
    }

    /// The floor of a cell of the board. With one floor it is 0 for any cell.
    #[inline(always)]
    pub fn floor(&self, pos: Pos) -> i32 {
        ((u64::from(pos.y as u32) * u64::from(self.per_floor)) >> 32) as i32
    }

    /// The cell of floor 0 under a cell of the board.
    #[inline(always)]
    pub fn column(&self, pos: Pos) -> Pos {
        Pos::new(pos.x, pos.y.wrapping_sub(self.floor(pos).wrapping_mul(self.pitch)))
    }

    /// The cell so many floors above one, or below it.
    #[inline(always)]
    pub fn on_floor(&self, column: Pos, floor: i32) -> Pos {
        Pos::new(column.x, column.y + floor * self.pitch)
    }

    /// The block of floor 0 under one whose lowest cell is on the board.
    #[inline(always)]
    pub fn columns(&self, block: Block) -> Block {
        self.raised(block, -self.floor(block.low))
    }

    #[inline(always)]
    pub fn raised(&self, block: Block, floors: i32) -> Block {
        Block { low: self.on_floor(block.low, floors), high: self.on_floor(block.high, floors) }
    }

    #[inline(always)]
    pub fn each_floor(&self) -> Range<i32> {
        0..self.floors.into()
    }

    #[inline(always)]
    pub fn floor_block(&self, floor: i32) -> Block {
        self.raised(self.whole(), floor)
    }

    pub fn floor_blocks(&self) -> impl Iterator<Item = Block> + Clone + use<> {
        let layout = *self;
        self.each_floor().map(move |floor| layout.floor_block(floor))
    }

    /// On each floor, the cells in the columns of a block of the board, or up to `margin` from them.
    #[inline]
    pub fn over_and_under(&self, block: Block, margin: i32) -> impl Iterator<Item = Block> + Clone + use<> {
        let (layout, columns) = (*self, self.columns(block).grown(margin).within(self.whole()));
        self.each_floor().map(move |floor| layout.raised(columns, floor))
    }

    /// Every floor, and the borders between them.
    #[inline]
    pub fn stack(&self) -> Block {
        Block { low: Pos::new(0, 0), high: Pos::new(self.width - 1, self.stacked_rows - 1) }
    }

    /// The cells of all floors.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.whole().len() * usize::from(self.floors)
    }
}
