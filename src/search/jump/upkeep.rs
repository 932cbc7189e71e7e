//! Keeps a profile's jump stops in step with edits, at next to no cost while its entry costs differ.

use super::JumpStops;
use crate::board::{Board, Layer};
use crate::grid::{Block, Pos, ones};
use crate::memory::{Allocated, filled, mirror_fields};
use crate::rules::Tables;

/// The side of the squares by which edits are put off.
const TILE: i32 = 16;

#[derive(Default)]
pub struct KeptStops {
    stops: JumpStops,
    /// A bit for each tile where an edit has been put off.
    owed: Vec<u64>,
    across: i32,
    is_behind: bool,
}
mirror_fields!(KeptStops { owned: stops, owed; plain: across, is_behind });

impl KeptStops {
    #[inline(never)]
    pub fn new(board: &Board, tables: &Tables) -> Allocated<Self> {
        let layout = &board.layout;
        let mut kept = Self { stops: JumpStops::new(layout, &tables.profile)?, ..Self::default() };
        if !kept.stops.is_empty() {
            kept.across = layout.width / TILE + 1;
            kept.owed = filled((kept.across * (layout.height / TILE + 1)) as usize / 64 + 1, 0)?;
            kept.redraw(board, tables, layout.whole());
        }
        Ok(kept)
    }

    /// The stops, if the profile has any and they are up to date.
    #[inline(always)]
    pub fn get(&self) -> Option<&JumpStops> {
        (!self.stops.is_empty() && !self.is_behind).then_some(&self.stops)
    }

    /// Follows an edit of the terrain or the units. `is_felt` unless it leaves every stop as it was.
    #[inline(always)]
    pub fn patch(&mut self, board: &Board, tables: &Tables, layer: Layer, block: Block, is_felt: bool) {
        if self.stops.is_empty() {
            return;
        }
        let is_uniform = tables.cheapest == tables.dearest;
        if is_felt && !is_uniform && block.len() <= (TILE * TILE) as usize {
            self.put_off(block);
        } else if is_felt || (is_uniform && self.is_behind) {
            self.follow(board, tables, layer, block);
        }
    }

    #[inline(always)]
    fn put_off(&mut self, Block { low, high }: Block) {
        let tile = |pos: Pos| Pos::new(pos.x >> TILE.ilog2(), pos.y >> TILE.ilog2());
        for Pos { x, y } in (Block { low: tile(low), high: tile(high) }).cells() {
            let number = (y * self.across + x) as usize;
            self.owed[number / 64] |= 1 << (number % 64);
        }
        self.is_behind = true;
    }

    #[inline(never)]
    fn follow(&mut self, board: &Board, tables: &Tables, layer: Layer, block: Block) {
        if layer == Layer::Units {
            self.stops.patch_crowd(&board.layout, board.units.nearby(), block);
        } else {
            self.stops.patch_ground(&board.layout, &tables.classes, block);
        }
        if tables.cheapest == tables.dearest && std::mem::take(&mut self.is_behind) {
            for word in 0..self.owed.len() {
                for bit in ones(std::mem::take(&mut self.owed[word])) {
                    let number = (64 * word + bit) as i32;
                    let low = Pos::new(number % self.across * TILE, number / self.across * TILE);
                    self.redraw(board, tables, Block::square(low, TILE).within(board.layout.whole()));
                }
            }
        }
    }

    #[inline(never)]
    fn redraw(&mut self, board: &Board, tables: &Tables, block: Block) {
        self.stops.patch_ground(&board.layout, &tables.classes, block);
        self.stops.patch_crowd(&board.layout, board.units.nearby(), block);
    }
}
