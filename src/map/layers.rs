//! Editing and reading terrain, heights, edges and links.

use super::Map;
use super::edit::Effect;
use crate::board::{EdgeEdit, Edges, Layer, LinkEdit, WallEdit};
use crate::cpu::prefetch;
use crate::error::{Error, Result};
use crate::grid::{Area, Block, Cell};
use crate::rules::DEAR;

impl Map {
    /// Sets one cell's terrain id.
    pub fn set_terrain(&mut self, cell: Cell, terrain: u16) -> Result {
        self.board.layout.locate("the cell", cell)?;
        self.set_terrain_area(Area::new(cell.x, cell.y, 1, 1), &[terrain])
    }

    /// Sets the terrain ids of an area, row by row.
    pub fn set_terrain_area(&mut self, area: Area, terrain: &[u16]) -> Result {
        let block = self.block_for(area, terrain.len())?;
        let effect = if terrain.iter().any(|&id| id > DEAR.into()) { Effect::Roughens } else { Effect::Fits };
        self.edit(Layer::Terrain, effect, |board, patch| {
            let index = board.layout.index(block.low);
            // On a large map each profile misses the cache. Asked for together, they arrive together.
            patch.profiles.iter_mut().for_each(|compiled| prefetch(&compiled.tables.classes[index]));
            let use_changed = board.terrain.set(&board.layout, block, terrain)?;
            if use_changed {
                patch.profiles.iter_mut().for_each(|compiled| compiled.tables.summarise(board));
            }
            patch.changed(board, block);
            Ok(())
        })
    }

    /// One cell's terrain id.
    pub fn terrain(&self, cell: Cell) -> Result<u16> {
        let layout = &self.board.layout;
        Ok(self.board.terrain.ids()[layout.index(layout.locate("the cell", cell)?)])
    }

    /// The terrain ids of an area, row by row.
    pub fn terrain_area(&self, area: Area) -> Result<impl Iterator<Item = u16>> {
        Ok(self.indexes(area)?.map(|index| self.board.terrain.ids()[index]))
    }

    /// Sets the heights of an area, row by row.
    pub fn set_height_area(&mut self, area: Area, heights: &[i16]) -> Result {
        let block = self.block_for(area, heights.len())?;
        if self.board.heights.is_flat() && heights.iter().all(|&height| height == 0) {
            return Ok(());
        }
        self.edit(Layer::Heights, Effect::Roughens, |board, patch| {
            board.heights.set(&board.layout, block, heights)?;
            patch.changed(board, block);
            Ok(())
        })
    }

    /// The heights of an area, row by row.
    pub fn height_area(&self, area: Area) -> Result<impl Iterator<Item = i16>> {
        Ok(self.indexes(area)?.map(|index| self.board.heights.at(index)))
    }

    /// A cell's height, plus a storey for each floor below it.
    pub fn elevation(&self, cell: Cell) -> Result<i32> {
        Ok(self.board.elevation(self.board.layout.locate("the cell", cell)?))
    }

    /// Sets the kinds of edges, in order. One bad edge refuses them all.
    pub fn edit_edges(&mut self, edits: impl IntoIterator<Item = EdgeEdit, IntoIter: Clone>) -> Result {
        let edits = edits.into_iter();
        let highest = Edges::check(&self.board.layout, edits.clone())?;
        if highest == 0 && self.board.edges.is_empty() {
            return Ok(());
        }
        self.edit(Layer::Edges, Effect::Roughens, |board, patch| {
            board.edges.reserve(&board.layout, highest)?;
            edits.clone().try_for_each(|edit| board.edges.edit(&board.layout, edit))?;
            edits.flat_map(|edit| edit.block(&board.layout)).for_each(|block| patch.changed(board, block));
            Ok(())
        })
    }

    /// Each edge from a cell of `area` whose kind is not 0, as the one-way edit that would set it.
    /// They go by cell, and then in the order of [`Grid::neighbours`](crate::Grid::neighbours).
    pub fn edges(&self, area: Area) -> Result<impl Iterator<Item = EdgeEdit> + Clone> {
        let layout = &self.board.layout;
        Ok(self.board.edges.leaving(layout, layout.locate_area("the area", area)?).map(|edge| {
            let (from, to) = edge.cells(layout);
            EdgeEdit::set(from, to, edge.kind).one_way()
        }))
    }

    /// Puts up or takes away walls, in order. One bad wall refuses them all.
    pub fn edit_walls(&mut self, edits: impl IntoIterator<Item = WallEdit, IntoIter: Clone>) -> Result {
        self.edit_edges(edits.into_iter().map(|wall| wall.0))
    }

    /// Those of [`Self::edges`] that are walls between cells that share a side.
    pub fn walls(&self, area: Area) -> Result<impl Iterator<Item = WallEdit> + Clone> {
        let layout = &self.board.layout;
        let edges = self.board.edges.leaving(layout, layout.locate_area("the area", area)?);
        Ok(edges.filter(|edge| edge.is_side_wall(layout)).map(|edge| {
            let (from, to) = edge.cells(layout);
            WallEdit::add(from, to).one_way()
        }))
    }

    /// Adds or takes away links, in order. One bad link refuses them all.
    pub fn edit_links(&mut self, edits: impl IntoIterator<Item = LinkEdit>) -> Result {
        let changes = self.board.links.check(&self.board.layout, &mut edits.into_iter())?;
        if changes.is_empty() {
            return Ok(());
        }
        self.edit(Layer::Links, Effect::Fits, |board, patch| {
            board.links.edit(&board.layout, &changes)?;
            let ends = changes.iter().flat_map(|link| [link.near(), link.far()]);
            ends.for_each(|end| patch.changed(board, Block::square(end, 1)));
            Ok(())
        })
    }

    /// Each link that is entered in `area`, as the edit that would add it. They go by start, and then by end.
    pub fn links(&self, area: Area) -> Result<impl Iterator<Item = LinkEdit> + Clone> {
        let layout = &self.board.layout;
        let links = self.board.links.leaving_block(layout.locate_area("the area", area)?);
        Ok(links.map(|link| {
            LinkEdit::add(layout.cell(link.near()), layout.cell(link.far()), link.cost).of_kind(link.kind)
        }))
    }

    pub(crate) fn cells_in(&self, area: Area) -> Result<usize> {
        Ok(self.board.layout.locate_area("the area", area)?.len())
    }

    fn indexes(&self, area: Area) -> Result<impl Iterator<Item = usize> + use<>> {
        Ok(self.board.layout.rows(self.board.layout.locate_area("the area", area)?).flatten())
    }

    #[inline]
    fn block_for(&self, area: Area, given: usize) -> Result<Block> {
        let block = self.board.layout.locate_area("the area", area)?;
        if given == block.len() { Ok(block) } else { Err(Error::WrongLength { given, cells: block.len() }) }
    }
}
