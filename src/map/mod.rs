//! A map: the board's facts, and for each profile what has been compiled from them, kept in step.

mod copy;
mod edit;
mod layers;
mod optics;
mod profiles;
mod saved;
mod units;

pub use profiles::Preparation;

use crate::board::Board;
use crate::error::Result;
use crate::grid::{Area, Grid, Layout};
use std::fmt;

/// A board with its terrain, heights, edges, links, profiles and units.
///
/// Queries only read it, so threads can share one. An edit that fails changes nothing.
pub struct Map {
    pub(crate) board: Board,
    pub(crate) profiles: profiles::Profiles,
}

impl Map {
    /// A map on which every cell has terrain 0 and height 0. Set a profile before asking for a move.
    pub fn new(grid: Grid, area: Area) -> Result<Self> {
        Self::with_floors(grid, area, 1, Layout::DEFAULT_STOREY.into())
    }

    /// The same with 1 to 16 floors, each `storey` levels above the last: from 2 to 65535. Above floor 0, terrain 0
    /// is open air. With several floors, y must stay from -32768 to 32767.
    pub fn with_floors(grid: Grid, area: Area, floors: u32, storey: u32) -> Result<Self> {
        Self::of(Board::layout(grid, area, floors, storey)?)
    }

    fn of(layout: Layout) -> Result<Self> {
        Ok(Self { board: Board::new(layout)?, profiles: Default::default() })
    }

    /// How its cells adjoin.
    pub fn grid(&self) -> Grid {
        self.board.layout.grid
    }

    /// How many floors it has, counting the ground.
    pub fn floors(&self) -> u32 {
        self.board.layout.floors.into()
    }

    /// The levels from one floor to the next.
    pub fn storey(&self) -> u32 {
        self.board.layout.storey.into()
    }

    /// The cells of floor 0.
    pub fn area(&self) -> Area {
        self.board.layout.area()
    }

    /// A hash of all that can be set, which each edit keeps up to date. It is the same on every platform and
    /// in later releases, whatever order the map was built in. Unit ids and preparation are no part of it.
    pub fn hash(&self) -> u64 {
        (self.board.hash() + self.profiles.hash()).0
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Map").field("grid", &self.grid()).field("area", &self.area()).finish_non_exhaustive()
    }
}
