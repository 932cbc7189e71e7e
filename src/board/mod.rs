//! The stored facts of a map. Nothing here knows what they mean for a move.

mod alliances;
pub mod census;
mod edges;
mod hash;
mod heights;
mod links;
mod optics;
mod pages;
pub mod record;
mod revisions;
mod terrain;
mod unit;
mod units;

pub use edges::{EdgeEdit, Edges, WALL, WallEdit};
pub use hash::{Fact, Hash};
pub use links::{Link, LinkEdit, Links};
pub use revisions::{Layer, Revision, Revisions};
pub use unit::{Unit, UnitId, Weapon};
pub use units::{NOBODY, Placed, Slot, Units};

use crate::error::{Error, Result, check_limit, check_range};
use crate::grid::{Area, Block, Cell, Grid, Layout, Pos};
use crate::limits::{MAX_CELLS, MAX_FLOORS, MAX_SIDE};
use crate::memory::{Mirror, mirror_fields};
use record::{Sink, Value};

#[derive(Default)]
pub struct Board {
    pub layout: Layout,
    pub terrain: terrain::Terrain,
    pub heights: heights::Heights,
    pub edges: Edges,
    pub links: Links,
    pub optics: optics::Optics,
    pub units: Units,
    pub revisions: revisions::Revisions,
}
mirror_fields!(Board { owned: terrain, heights, edges, links, optics, units; plain: layout, revisions });

impl Board {
    pub fn layout(grid: Grid, area: Area, floors: u32, storey: u32) -> Result<Layout> {
        for (name, side) in [("the board's width", area.width), ("the board's height", area.height)] {
            check_limit(name, side.into(), MAX_SIDE)?;
            check_range(name, side, 1, MAX_SIDE.into())?;
        }
        check_limit("the number of floors", floors.into(), MAX_FLOORS)?;
        check_range("the number of floors", floors, 1, MAX_FLOORS.into())?;
        check_range("the storey", storey, 2, u16::MAX.into())?;
        check_limit("the number of cells", (area.width * area.height * floors).into(), MAX_CELLS)?;
        if floors > 1 {
            let highest = i64::from(i16::MAX) - i64::from(area.height) + 1;
            check_range("the y of a board with floors", area.y, i16::MIN.into(), highest)?;
        }
        for (name, low, side) in
            [("the board's x", area.x, area.width), ("the board's y", area.y, area.height)]
        {
            check_range(name, low, i32::MIN.into(), i64::from(i32::MAX) - i64::from(side) + 1)?;
        }
        let ground = Layout::new(grid, Cell::new(area.x, area.y), area.width as i32, area.height as i32);
        Ok(ground.stacked(floors as u8, storey as u16))
    }

    pub fn new(layout: Layout) -> Result<Self> {
        Ok(Self {
            layout,
            terrain: terrain::Terrain::new(&layout)?,
            units: Units::new(&layout)?,
            revisions: revisions::Revisions::fresh(),
            ..Self::default()
        })
    }

    /// Whether a cell of the board is ground, or something built above it. Any other is open air.
    #[inline]
    pub fn is_surface(&self, pos: Pos) -> bool {
        pos.y < self.layout.height || self.terrain.ids()[self.layout.index(pos)] != 0
    }

    /// That of a cell of the board. Open air has one too.
    #[inline]
    pub fn elevation(&self, pos: Pos) -> i32 {
        let layout = &self.layout;
        i32::from(self.heights.at(layout.index(pos))) + layout.floor(pos) * i32::from(layout.storey)
    }

    /// Each layer keeps the sum of its own terms.
    pub fn hash(&self) -> Hash {
        let Self { layout, terrain, heights, edges, links, optics, units, revisions: _ } = self;
        let shape = Fact::Board.of(|term| layout.describe(term));
        shape + terrain.hash() + heights.hash + edges.hash + links.hash + optics.hash + units.hash()
    }

    /// As `mirror`, but it skips the layers that are the same. On a board of the same shape it moves only
    /// the units that differ, and calls `unit_changed` after it has lifted or placed each.
    pub fn catch_up(&mut self, source: &Self, unit_changed: impl FnMut(&Self, Block)) {
        if self.layout != source.layout {
            return self.mirror(source);
        }
        let Self { layout: _, terrain, heights, edges, links, optics, units, revisions } = source;
        let own = std::mem::replace(&mut self.revisions, *revisions);
        let differs = |layer| own.of([layer]) != revisions.of([layer]);
        if differs(Layer::Terrain) || differs(Layer::Opaque) {
            self.terrain.mirror(terrain);
        }
        if differs(Layer::Opaque) {
            self.optics.mirror(optics);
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
    /// Writes the grid, the area and any floors, for a hash or a saved map.
    pub fn describe(&self, sink: &mut impl Sink) {
        ((self.grid, self.origin), (self.width, self.height)).write(sink);
        if self.has_floors() || self.storey != Self::DEFAULT_STOREY {
            (self.floors, self.storey).write(sink);
        }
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
        let corner = Cell::new(area.x, area.y);
        let lacks_floor = self.pos(corner).is_none() && self.pos(corner.column()).is_some();
        let name = if lacks_floor { "the area, which is on a floor that the board lacks," } else { name };
        self.pos(corner)
            .filter(|&low| {
                area.width <= (self.width - low.x) as u32
                    && area.height <= (self.height - self.column(low).y) as u32
            })
            .map(|low| Block { low, high: low + Pos::new(area.width as i32 - 1, area.height as i32 - 1) })
            .ok_or_else(|| Error::AreaOffBoard { name, area, board: self.area() })
    }
}
