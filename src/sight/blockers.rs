//! What blocks sight in a part of a board. The shadows know nothing else of the board or its rules.

use super::bits::BitRows;
use super::upright::Upright;
use crate::board::{Board, Layer, Revision};
use crate::grid::{Block, Direction, Obstacles, Pos};
use crate::memory::Allocated;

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
            (Upright::new(&board.layout), board.revisions.of([Layer::Terrain, Layer::Opaque, Layer::Edges]));
        let block = upright.layout.clip(block.grown(1), Pos::default());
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
        if board.edges.walls.is_empty() {
            return Ok(());
        }
        self.sides.iter_mut().try_for_each(|bits| bits.reset(block))?;
        let (upright, layout) = (self.upright, &self.upright.layout);
        let step = if upright.is_turned { board.layout.stride() } else { 1 };
        for (first, _) in self.cells.words() {
            let (start, count) =
                (board.layout.index(upright.pos(first)), (block.high.x - first.x + 1).min(64) as usize);
            let (mut exits, all) = ([0; 64], board.edges.walls.exits(start..start + (count - 1) * step + 1));
            match upright.is_turned {
                true => exits
                    .iter_mut()
                    .zip(all.iter().step_by(step))
                    .for_each(|(exits, &barred)| *exits = barred),
                false => exits[..count].copy_from_slice(all),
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
