//! The stored facts of a map. Nothing here knows what they mean for a move.

mod heights;
mod links;
mod revisions;
mod terrain;
mod unit;
mod units;
mod walls;

pub use links::{Link, LinkEdit};
pub use revisions::{Layer, Revision};
pub use unit::{Unit, UnitId, Weapon};
pub use units::{NOBODY, Placed, Slot, Units};
pub use walls::{WallEdit, Walls};

use crate::error::{Error, Result, check_limit, check_range};
use crate::grid::{Area, Block, Cell, Grid, Layout, Pos};
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::memory::mirror_fields;

#[derive(Default)]
pub struct Board {
    pub layout: Layout,
    pub terrain: terrain::Terrain,
    pub heights: heights::Heights,
    pub walls: walls::Walls,
    pub links: links::Links,
    pub units: Units,
    pub revisions: revisions::Revisions,
}
mirror_fields!(Board { owned: terrain, heights, walls, links, units; plain: layout, revisions });

impl Board {
    pub fn new(grid: Grid, area: Area) -> Result<Self> {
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
        let layout = Layout {
            grid,
            origin: Cell::new(area.x, area.y),
            width: area.width as i32,
            height: area.height as i32,
        };
        Ok(Self {
            layout,
            terrain: terrain::Terrain::new(&layout)?,
            units: Units::new(&layout)?,
            revisions: revisions::Revisions::fresh(),
            ..Self::default()
        })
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
