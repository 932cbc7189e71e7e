//! The kind of each edge. A board that has never had one stores nothing, and one with only walls a byte a cell.

use super::hash::{Fact, Hash};
use crate::error::{Error, Result};
use crate::grid::{Block, Cell, Direction, Layout, Pos, ones};
use crate::memory::{Fallible, Mirror, mirror_fields};
use std::ops::Range;

/// The kind of edge that is a wall.
pub const WALL: u8 = 1;

/// A kind to give the edge between two neighbours, which may be diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeEdit {
    from: Cell,
    to: Cell,
    kind: u8,
    both_ways: bool,
    /// It came from a [`WallEdit`], so it needs a shared side, and clears no other kind.
    is_wall_edit: bool,
}

impl EdgeEdit {
    /// Replaces the edge's kind, both ways. Kind 0 is nothing, and kind 1 is a wall.
    pub fn set(from: Cell, to: Cell, kind: u8) -> Self {
        Self { from, to, kind, both_ways: true, is_wall_edit: false }
    }

    /// Means only the step from `from` to `to`.
    pub fn one_way(self) -> Self {
        Self { both_ways: false, ..self }
    }

    /// The cell that the step leaves, and the one that it enters.
    pub fn cells(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// The kind that it sets.
    pub fn kind(&self) -> u8 {
        self.kind
    }

    /// The two cells.
    pub(crate) fn block(&self, layout: &Layout) -> Result<Block> {
        self.locate(layout).map(|(from, to, _)| Block::square(from, 1).including(to))
    }

    fn locate(&self, layout: &Layout) -> Result<(Pos, Pos, Direction)> {
        let name = if self.is_wall_edit { "a wall's cell" } else { "an edge's cell" };
        let (from, to) = (layout.locate(name, self.from)?, layout.locate(name, self.to)?);
        match layout.direction(from, to) {
            Some(way) if !(self.is_wall_edit && layout.is_diagonal(way)) => Ok((from, to, way)),
            _ if self.is_wall_edit => Err(Error::NoSharedSide { from: self.from, to: self.to }),
            _ => Err(Error::NotNeighbours { from: self.from, to: self.to }),
        }
    }
}

/// A wall to put up or take away, between two cells that share a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallEdit(pub(crate) EdgeEdit);

impl WallEdit {
    /// Puts up a wall, both ways, in place of any other kind of edge.
    pub fn add(from: Cell, to: Cell) -> Self {
        Self(EdgeEdit { is_wall_edit: true, ..EdgeEdit::set(from, to, WALL) })
    }

    /// Takes a wall away, both ways. Any other kind of edge stays.
    pub fn remove(from: Cell, to: Cell) -> Self {
        Self(EdgeEdit { is_wall_edit: true, ..EdgeEdit::set(from, to, 0) })
    }

    /// Means only the step from `from` to `to`, as for a ledge.
    pub fn one_way(self) -> Self {
        Self(self.0.one_way())
    }

    /// The cell that the step leaves, and the one that it enters.
    pub fn cells(&self) -> (Cell, Cell) {
        self.0.cells()
    }
}

/// Some of a board's edges, as a byte for each cell with a bit for each direction in which one leaves it.
#[derive(Default)]
pub struct EdgeSet {
    exits: Vec<u8>,
    count: usize,
}
mirror_fields!(EdgeSet { owned: exits; plain: count });

impl EdgeSet {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn has(&self, index: usize, direction: Direction) -> bool {
        self.at(index) >> direction & 1 == 1
    }

    #[inline]
    pub fn at(&self, index: usize) -> u8 {
        self.exits.get(index).copied().unwrap_or(0)
    }

    /// The bytes of these cells. The set is not empty.
    #[inline]
    pub fn exits(&self, indexes: Range<usize>) -> &[u8] {
        &self.exits[indexes]
    }

    /// Whether it has that edge of `pos` in either direction.
    #[inline]
    pub fn divides(&self, layout: &Layout, pos: Pos, direction: Direction) -> bool {
        !self.is_empty()
            && (self.has(layout.index(pos), direction)
                || self.has(layout.index(pos + layout.offsets(pos)[direction]), layout.opposite(direction)))
    }

    fn set(&mut self, index: usize, direction: Direction, has: bool) {
        if self.has(index, direction) != has {
            self.exits[index] ^= 1 << direction;
            self.count = if has { self.count + 1 } else { self.count - 1 };
        }
    }
}

#[derive(Default)]
pub struct Edges {
    /// Those of kind 1, diagonal ones included.
    pub walls: EdgeSet,
    /// This and `kinds` are unused until there has been a kind above 1.
    all: EdgeSet,
    /// By cell and direction.
    kinds: Vec<[u8; 8]>,
    pub hash: Hash,
}
mirror_fields!(Edges { owned: walls, all, kinds; plain: hash });

impl Edges {
    /// Those of any kind but 0.
    #[inline]
    pub fn all(&self) -> &EdgeSet {
        if self.kinds.is_empty() { &self.walls } else { &self.all }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all().is_empty()
    }

    /// Whether there has never been a kind but the wall.
    #[inline]
    pub fn are_all_walls(&self) -> bool {
        self.kinds.is_empty()
    }

    #[inline]
    pub fn kind(&self, index: usize, direction: Direction) -> u8 {
        self.kinds
            .get(index)
            .map_or_else(|| self.walls.has(index, direction).into(), |kinds| kinds[direction])
    }

    /// Each edge that leaves a cell of `block` and has a kind, by cell and then by direction.
    pub fn leaving(&self, layout: &Layout, block: Block) -> impl Iterator<Item = Edge> + Clone {
        let cells = block.cells().take(if self.is_empty() { 0 } else { block.len() });
        cells.flat_map(move |from| {
            let index = layout.index(from);
            let edge = move |direction| Edge { from, direction, kind: self.kind(index, direction) };
            ones(self.all().at(index).into()).map(edge)
        })
    }

    /// Refuses a bad edge. Returns the highest kind that the edits set.
    pub fn check(layout: &Layout, mut edits: impl Iterator<Item = EdgeEdit>) -> Result<u8> {
        edits.try_fold(0, |highest, edit| edit.locate(layout).map(|_| edit.kind.max(highest)))
    }

    /// Makes room for kinds up to `highest`.
    pub fn reserve(&mut self, layout: &Layout, highest: u8) -> Result {
        let len = layout.layer_len();
        self.walls.exits.grow_to(len, 0)?;
        if highest > WALL && self.kinds.is_empty() {
            self.all.exits.room_for(len)?;
            self.kinds.room_for(len)?;
            self.all.mirror(&self.walls);
            self.kinds
                .extend(self.walls.exits.iter().map(|exits| std::array::from_fn(|way| exits >> way & 1)));
        }
        Ok(())
    }

    /// The edit has passed [`Self::check`], and has room.
    pub fn edit(&mut self, layout: &Layout, edit: EdgeEdit) -> Result {
        let (from, to, direction) = edit.locate(layout)?;
        let ways = [(from, direction), (to, layout.opposite(direction))];
        for &(from, direction) in &ways[..1 + usize::from(edit.both_ways)] {
            let (index, kind) = (layout.index(from), edit.kind);
            let old = self.kind(index, direction);
            if edit.is_wall_edit && kind == 0 && old != WALL {
                continue;
            }
            self.hash -= Edge { from, direction, kind: old }.term();
            self.hash += Edge { from, direction, kind }.term();
            self.walls.set(index, direction, kind == WALL);
            if let Some(kinds) = self.kinds.get_mut(index) {
                kinds[direction] = kind;
                self.all.set(index, direction, kind != 0);
            }
        }
        Ok(())
    }
}

/// One way between two neighbours.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Pos,
    pub direction: Direction,
    pub kind: u8,
}

impl Edge {
    /// Whether a [`WallEdit`] can put it up.
    pub fn is_side_wall(&self, layout: &Layout) -> bool {
        self.kind == WALL && !layout.is_diagonal(self.direction)
    }

    pub fn cells(&self, layout: &Layout) -> (Cell, Cell) {
        (layout.cell(self.from), layout.cell(self.from + layout.offsets(self.from)[self.direction]))
    }

    fn term(&self) -> Hash {
        let value =
            self.kind.checked_sub(WALL).map(|above| (u16::from(above) << 8) + self.direction as u16 + 1);
        Fact::Edge.at(self.from.place(), value.unwrap_or(0))
    }
}
