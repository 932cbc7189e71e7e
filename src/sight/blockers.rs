//! What blocks sight in a part of a board. The shadows know nothing else of the board or its rules.

use super::bits::BitRows;
use super::upright::Upright;
use crate::board::{Board, Layer, Revision};
use crate::grid::{Block, Direction, Obstacles, Pos};
use crate::memory::Allocated;
use crate::search::ones;

/// What was gathered grows to take in later queries, up to this many cells, so that a battle is read once.
const BATTLEFIELD: usize = 8192;

/// In upright coordinates.
#[derive(Default)]
pub struct Blockers {
    pub upright: Upright,
    pub cells: BitRows,
    /// For each direction, the cells whose side blocks. Stale unless `any_side`.
    pub sides: [BitRows; 6],
    pub any_cell: bool,
    pub any_side: bool,
    gathered: Option<(Revision, Block)>,
}

impl Blockers {
    pub fn reserve(&mut self, words: usize) -> Allocated {
        self.sides.iter_mut().chain([&mut self.cells]).try_for_each(|bits| bits.reserve(words))
    }

    /// Covers whatever a segment between two cells of `block` can touch. Returns whether anything blocks.
    #[inline]
    pub fn cover(&mut self, board: &Board, block: Block) -> Allocated<bool> {
        if board.is_transparent() {
            return Ok(false);
        }
        let (upright, revision) =
            (Upright::new(&board.layout), board.revisions.of([Layer::Terrain, Layer::Opaque, Layer::Walls]));
        let block = upright.layout.clip(block.grown(1));
        let covered = self.gathered.filter(|&(made, _)| made == revision).map(|(_, covered)| covered);
        let both = covered.map_or(block, |covered| covered.including(block.low).including(block.high));
        if covered != Some(both) {
            let block = if both.len() <= BATTLEFIELD { both } else { block };
            (self.gathered, self.upright) = (None, upright);
            self.gather_cells(board, block)?;
            self.gather_sides(board, block)?;
            self.gathered = Some((revision, block));
        }
        Ok(self.any_cell || self.any_side)
    }

    fn gather_cells(&mut self, board: &Board, block: Block) -> Allocated {
        self.cells.reset(block)?;
        let (upright, mut any) = (self.upright, 0);
        if board.terrain.any_opaque() {
            let step = if upright.is_turned { board.layout.stride() } else { 1 };
            self.cells.update(block, |first, _| {
                let start = board.layout.index(upright.pos(first));
                let count = (block.high.x - first.x + 1).min(64) as usize;
                let is_opaque = |dx| u64::from(board.terrain.is_opaque(start + dx * step));
                let cells = (0..count).rev().fold(0, |cells, dx| cells << 1 | is_opaque(dx));
                any |= cells;
                cells
            });
        }
        self.any_cell = any != 0;
        Ok(())
    }

    fn gather_sides(&mut self, board: &Board, block: Block) -> Allocated {
        self.any_side = false;
        if board.walls.is_empty() {
            return Ok(());
        }
        self.sides.iter_mut().try_for_each(|bits| bits.reset(block))?;
        let (upright, layout) = (self.upright, &self.upright.layout);
        let on_board = upright.block(block);
        for (y, row) in (on_board.low.y..).zip(board.layout.rows(on_board)) {
            for (x, &exits) in (on_board.low.x..).zip(board.walls.barred_exits(row)) {
                for direction in ones(exits.into()) {
                    let pos = upright.pos(Pos::new(x, y));
                    self.sides[direction].insert(pos);
                    self.sides[layout.opposite(direction)].insert(pos + layout.offsets(pos)[direction]);
                    self.any_side = true;
                }
            }
        }
        Ok(())
    }
}

impl Obstacles for Blockers {
    #[inline]
    fn blocks_cell(&self, pos: Pos) -> bool {
        self.cells.contains(pos)
    }

    #[inline]
    fn blocks_side(&self, pos: Pos, direction: Direction) -> bool {
        self.any_side && self.sides[direction].contains(pos)
    }
}
