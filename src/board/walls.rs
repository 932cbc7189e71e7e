//! Walls between cells. A board that has never had one stores nothing.

use super::hash::{Fact, Hash};
use crate::error::{Error, Result};
use crate::grid::{Block, Cell, Direction, Layout, Pos};
use crate::memory::{Fallible, mirror_fields};

/// A wall to put up or take away, between two cells that share a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallEdit {
    from: Cell,
    to: Cell,
    both_ways: bool,
    stands: bool,
}

impl WallEdit {
    /// Puts up a wall, both ways.
    pub fn add(from: Cell, to: Cell) -> Self {
        Self { from, to, both_ways: true, stands: true }
    }

    /// Takes a wall away, both ways.
    pub fn remove(from: Cell, to: Cell) -> Self {
        Self { stands: false, ..Self::add(from, to) }
    }

    /// Means only the step from `from` to `to`, as for a ledge.
    pub fn one_way(self) -> Self {
        Self { both_ways: false, ..self }
    }

    /// The cell that the step leaves, and the one that it enters.
    pub fn cells(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// The two cells.
    pub(crate) fn block(&self, layout: &Layout) -> Result<Block> {
        self.locate(layout).map(|(from, to, _)| Block::square(from, 1).including(to))
    }

    fn locate(&self, layout: &Layout) -> Result<(Pos, Pos, Direction)> {
        let (from, to) =
            (layout.locate("a wall's cell", self.from)?, layout.locate("a wall's cell", self.to)?);
        match layout.direction(from, to) {
            Some(direction) if !layout.is_diagonal(direction) => Ok((from, to, direction)),
            _ => Err(Error::NoSharedSide { from: self.from, to: self.to }),
        }
    }
}

#[derive(Default)]
pub struct Walls {
    /// For each cell, one bit for each direction in which it cannot be left.
    exits: Vec<u8>,
    count: usize,
    pub hash: Hash,
}
mirror_fields!(Walls { owned: exits; plain: count, hash });

impl Walls {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn bars(&self, index: usize, direction: Direction) -> bool {
        self.exits.get(index).is_some_and(|exits| exits >> direction & 1 == 1)
    }

    /// For each of these cells, one bit for each direction in which it cannot be left. There is a wall.
    #[inline]
    pub fn barred_exits(&self, indexes: std::ops::Range<usize>) -> &[u8] {
        &self.exits[indexes]
    }

    /// Whether that side of `pos` has a wall in either direction.
    #[inline]
    pub fn divides(&self, layout: &Layout, pos: Pos, direction: Direction) -> bool {
        !self.is_empty()
            && (self.bars(layout.index(pos), direction)
                || self.bars(layout.index(pos + layout.offsets(pos)[direction]), layout.opposite(direction)))
    }

    /// Each step that begins in `block` and is barred, by cell and then by direction.
    pub fn leaving(&self, layout: &Layout, block: Block) -> impl Iterator<Item = (Pos, Direction)> + Clone {
        let cells = block.cells().take(if self.is_empty() { 0 } else { block.len() });
        cells.filter(|&pos| self.exits[layout.index(pos)] != 0).flat_map(move |pos| {
            let directions = 0..layout.offsets(pos).len();
            directions.filter(move |&way| self.bars(layout.index(pos), way)).map(move |way| (pos, way))
        })
    }

    /// Refuses a bad wall. Returns whether the edits put one up.
    pub fn check(layout: &Layout, mut edits: impl Iterator<Item = WallEdit>) -> Result<bool> {
        edits.try_fold(false, |stands, edit| edit.locate(layout).map(|_| stands | edit.stands))
    }

    /// The edits have passed [`Self::check`].
    pub fn edit(&mut self, layout: &Layout, edits: impl Iterator<Item = WallEdit>) -> Result {
        self.exits.grow_to(layout.layer_len(), 0)?;
        for edit in edits {
            let (from, to, direction) = edit.locate(layout)?;
            self.set(layout, from, direction, edit.stands);
            if edit.both_ways {
                self.set(layout, to, layout.opposite(direction), edit.stands);
            }
        }
        Ok(())
    }

    fn set(&mut self, layout: &Layout, pos: Pos, direction: Direction, stands: bool) {
        let index = layout.index(pos);
        if self.bars(index, direction) != stands {
            self.exits[index] ^= 1 << direction;
            self.count = if stands { self.count + 1 } else { self.count - 1 };
            self.hash.toggle(Fact::Wall.at(pos.key(), direction as u16 + 1), stands);
        }
    }
}
