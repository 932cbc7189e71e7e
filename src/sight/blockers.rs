//! What blocks sight in a part of a board. The shadows know nothing else of the board or its rules.

use super::bits::BitRows;
use super::upright::Upright;
use crate::board::{Board, Layer, Revision, Slot};
use crate::grid::{Block, Direction, Obstacles, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::Scene;

/// What was gathered grows to take in later queries, up to this many cells, so that a battle is read once.
pub const BATTLEFIELD: usize = 8192;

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
    /// The cells that block only for the units on them, until the next call.
    crowded: Vec<Pos>,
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
        self.gather(board, block)?;
        Ok(self.any_cell || self.any_side)
    }

    /// The same where units may block, all but the viewer.
    pub fn cover_scene(&mut self, scene: &Scene, viewer: Slot, block: Block) -> Allocated {
        self.gather(scene.board, block)?;
        let Self { upright, cells, crowded, any_cell, .. } = self;
        let mut ending = Ok(());
        if scene.units_block {
            scene.units_over(upright.block(cells.block().within(block.grown(1))), &mut |other| {
                for pos in upright.block(other.block()).cells().filter(|_| other.slot() != viewer) {
                    if !cells.contains(pos) {
                        ending = ending.and_then(|()| crowded.try_push(pos)).inspect(|()| cells.insert(pos));
                        *any_cell = true;
                    }
                }
            });
        }
        ending
    }

    #[inline]
    fn gather(&mut self, board: &Board, block: Block) -> Allocated {
        while let Some(pos) = self.crowded.pop() {
            self.cells.remove(pos, 1);
        }
        let (upright, revision) =
            (Upright::new(&board.layout), board.revisions.of([Layer::Terrain, Layer::Opaque, Layer::Edges]));
        let block = block.grown(1).within(upright.layout.whole());
        let covered = self.gathered.filter(|&(made, _)| made == revision).map(|(_, covered)| covered);
        let both = covered.map_or(block, |covered| covered.including(block.low).including(block.high));
        if covered != Some(both) {
            let block = if both.len() <= BATTLEFIELD { both } else { block };
            (self.gathered, self.upright) = (None, upright);
            self.gather_cells(board, block)?;
            self.gather_sides(board, block)?;
            self.gathered = Some((revision, block));
        }
        Ok(())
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
        if !board.any_opaque_edge() {
            return Ok(());
        }
        self.sides.iter_mut().try_for_each(|bits| bits.reset(block))?;
        let (upright, layout) = (self.upright, &self.upright.layout);
        let step = if upright.is_turned { board.layout.stride() } else { 1 };
        for (first, _) in self.cells.words() {
            let (start, count) =
                (board.layout.index(upright.pos(first)), (block.high.x - first.x + 1).min(64) as usize);
            let mut exits = [0; 64];
            if upright.is_turned || !board.only_walls_are_opaque() {
                (0..count).for_each(|dx| exits[dx] = board.opaque_exits(start + dx * step));
            } else {
                exits[..count].copy_from_slice(board.edges.walls.exits(start..start + count));
            }
            if exits == [0; 64] {
                continue;
            }
            self.any_side = true;
            for (direction, &offset) in layout.offsets(first).iter().enumerate() {
                if !layout.is_diagonal(direction) {
                    let barred = bit_of_each(&exits, direction);
                    self.sides[direction].add(first, barred);
                    self.sides[layout.opposite(direction)].add(first + offset, barred);
                }
            }
        }
        Ok(())
    }
}

/// One bit of each byte, in order.
#[inline]
fn bit_of_each(bytes: &[u8; 64], bit: usize) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        // The product gathers the lowest bit of each byte in its top byte.
        let lowest = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        bits << 8 | lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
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
