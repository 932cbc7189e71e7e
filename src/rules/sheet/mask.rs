//! A set of cells in a small part of the board, one bit each.

use crate::grid::{Bearing, Block, Layout, Pos, ones};

const WORDS: usize = 128;

/// The part of the board that some masks cover.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    pub corner: Pos,
    /// Up to [`Self::SIDE`].
    pub rows: u32,
    /// Whether a row is two words of 32 cells, and not one.
    pub is_wide: bool,
}

impl Extent {
    pub const SIDE: i32 = 64;

    #[inline(always)]
    pub fn row_words(&self) -> usize {
        1 + usize::from(self.is_wide)
    }

    /// The words that can hold a cell.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.rows as usize * self.row_words()
    }

    /// Its cells, some of which may be off the board.
    #[inline]
    pub fn block(&self) -> Block {
        Block {
            low: self.corner,
            high: self.corner + Pos::new(32 * self.row_words() as i32 - 1, self.rows as i32 - 1),
        }
    }

    /// The place of a cell's bit, if it has one.
    #[inline(always)]
    pub fn bit(&self, pos: Pos) -> Option<usize> {
        let (Pos { x, y }, width) = (pos - self.corner, 32 * self.row_words());
        ((x as usize) < width && (y as u32) < self.rows).then(|| y as usize * width + x as usize)
    }

    /// The cells of a mask, by y and then x.
    pub fn cells(self, mask: &Mask) -> impl Iterator<Item = Pos> {
        (0..self.rows as usize).flat_map(move |y| {
            ones(self.row(mask, y)).map(move |x| self.corner + Pos::new(x as i32, y as i32))
        })
    }

    #[inline(always)]
    pub fn row(&self, mask: &Mask, y: usize) -> u64 {
        match self.is_wide {
            true => u64::from(mask.0[2 * y]) | u64::from(mask.0[2 * y + 1]) << 32,
            false => mask.0[y].into(),
        }
    }

    #[inline(always)]
    pub fn add_to_row(&self, mask: &mut Mask, y: usize, cells: u64) {
        mask.0[y * self.row_words()] |= cells as u32;
        if self.is_wide {
            mask.0[2 * y + 1] |= (cells >> 32) as u32;
        }
    }

    #[inline(always)]
    pub fn take_from_row(&self, mask: &mut Mask, y: usize, cells: u64) {
        mask.0[y * self.row_words()] &= !cells as u32;
        if self.is_wide {
            mask.0[2 * y + 1] &= !(cells >> 32) as u32;
        }
    }

    /// Visits each row of the extent that has cells of `block`, with those cells.
    #[inline(always)]
    pub fn each_row(&self, block: Block, mut visit: impl FnMut(usize, u64)) {
        let Block { low, high } = block.within(self.block());
        if low.x <= high.x {
            let cells = u64::MAX >> (63 - (high.x - low.x)) << (low.x - self.corner.x);
            (low.y..high.y + 1).for_each(|y| visit((y - self.corner.y) as usize, cells));
        }
    }

    #[inline(never)]
    pub fn paint(&self, mask: &mut Mask, block: Block) {
        self.each_row(block, |y, cells| self.add_to_row(mask, y, cells));
    }

    /// The cells of one word of a row that are on the board.
    #[inline(always)]
    pub fn on_board(&self, layout: &Layout, word: usize) -> u32 {
        !(u64::MAX << (layout.width - self.corner.x - 32 * word as i32).clamp(0, 32)) as u32
    }

    /// For even rows and odd ones, the cells to which the cell on this bearing is a neighbour.
    #[inline]
    pub fn adjoining(&self, layout: &Layout, bearing: Bearing) -> [u32; 2] {
        if bearing < 4 || !layout.grid.is_hex() {
            return [u32::MAX; 2];
        }
        let adjoins =
            |x, y| u32::from(layout.bearings(self.corner + Pos::new(x, y)).contains(&(bearing as u8)));
        [0, 1].map(|y| (adjoins(0, y) + 2 * adjoins(1, y)) * (u32::MAX / 3))
    }
}

/// Rows of one or two words. Words past the extent are 0.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Mask(pub [u32; WORDS]);

impl Default for Mask {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Mask {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 32 % WORDS] >> (bit % 32) & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, bit: usize) {
        self.0[bit / 32 % WORDS] |= 1 << (bit % 32);
    }
}
