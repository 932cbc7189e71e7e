//! The stored facts of a map. Nothing here knows what they mean for a move.

mod alliances;
mod edges;
mod hash;
mod heights;
mod links;
pub mod record;
mod revisions;
mod terrain;
mod unit;
mod units;

pub use edges::{EdgeEdit, Edges, WallEdit};
pub use hash::{Fact, Hash};
pub use links::{Link, LinkEdit};
pub use revisions::{Layer, Revision, Revisions};
pub use unit::{Unit, UnitId, Weapon};
pub use units::{NOBODY, Placed, Slot, Units};

use crate::error::{Error, Result, check_limit, check_range};
use crate::grid::{Area, Block, Cell, Grid, Layout, Pos};
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::memory::{Mirror, mirror_fields};
use record::{Sink, Value};

#[derive(Default)]
pub struct Board {
    pub layout: Layout,
    pub terrain: terrain::Terrain,
    pub heights: heights::Heights,
    pub edges: Edges,
    pub links: links::Links,
    pub units: Units,
    pub revisions: revisions::Revisions,
}
mirror_fields!(Board { owned: terrain, heights, edges, links, units; plain: layout, revisions });

impl Board {
    pub fn layout(grid: Grid, area: Area) -> Result<Layout> {
        for (name, side) in [("the board's width", area.width), ("the board's height", area.height)] {
            check_limit(name, side.into(), MAX_SIDE)?;
            check_range(name, side, 1, MAX_SIDE.into())?;
        }
        check_limit("the number of cells", (area.width * area.height).into(), MAX_CELLS)?;
        for (name, low, side) in
            [("the board's x", area.x, area.width), ("the board's y", area.y, area.height)]
        {
            check_range(name, low, i32::MIN.into(), i64::from(i32::MAX) - i64::from(side) + 1)?;
        }
        Ok(Layout {
            grid,
            origin: Cell::new(area.x, area.y),
            width: area.width as i32,
            height: area.height as i32,
        })
    }

    pub fn new(grid: Grid, area: Area) -> Result<Self> {
        let layout = Self::layout(grid, area)?;
        Ok(Self {
            layout,
            terrain: terrain::Terrain::new(&layout)?,
            units: Units::new(&layout)?,
            revisions: revisions::Revisions::fresh(),
            ..Self::default()
        })
    }

    /// Each layer keeps the sum of its own terms.
    pub fn hash(&self) -> Hash {
        let Self { layout, terrain, heights, edges, links, units, revisions: _ } = self;
        let shape = Fact::Board.of(|term| layout.describe(term));
        shape + terrain.hash() + heights.hash + edges.hash + links.hash + units.hash()
    }

    /// As `mirror`, but it skips the layers that are the same. On a board of the same shape it moves only
    /// the units that differ, and calls `unit_changed` after it has lifted or placed each.
    pub fn catch_up(&mut self, source: &Self, unit_changed: impl FnMut(&Self, Block)) {
        if self.layout != source.layout {
            return self.mirror(source);
        }
        let Self { layout: _, terrain, heights, edges, links, units, revisions } = source;
        let own = std::mem::replace(&mut self.revisions, *revisions);
        let differs = |layer| own.of([layer]) != revisions.of([layer]);
        if differs(Layer::Terrain) || differs(Layer::Opaque) {
            self.terrain.mirror(terrain);
        }
        if differs(Layer::Heights) {
            self.heights.mirror(heights);
        }
        if differs(Layer::Edges) {
            self.edges.mirror(edges);
        }
        if differs(Layer::Links) {
            self.links.mirror(links);
        }
        if differs(Layer::Units) {
            Units::catch_up(self, units, unit_changed);
        }
    }
}

impl Layout {
    /// Writes the grid and the area, for a hash or a saved map.
    pub fn describe(&self, sink: &mut impl Sink) {
        ((self.grid, self.origin), (self.width, self.height)).write(sink);
    }
}

/// The checks that turn a caller's coordinates into the board's.
impl Layout {
    #[inline]
    pub fn locate(&self, name: &'static str, cell: Cell) -> Result<Pos> {
        self.pos(cell).ok_or_else(|| Error::OffBoard { name, cell, board: self.area() })
    }

    #[inline]
    pub fn locate_area(&self, name: &'static str, area: Area) -> Result<Block> {
        check_range("the area's width", area.width, 1, u32::MAX.into())?;
        check_range("the area's height", area.height, 1, u32::MAX.into())?;
        self.pos(Cell::new(area.x, area.y))
            .filter(|low| {
                area.width <= (self.width - low.x) as u32 && area.height <= (self.height - low.y) as u32
            })
            .map(|low| Block { low, high: low + Pos::new(area.width as i32 - 1, area.height as i32 - 1) })
            .ok_or_else(|| Error::AreaOffBoard { name, area, board: self.area() })
    }
}
