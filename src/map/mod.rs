//! A map: the board's facts, and for each profile what has been compiled from them, kept in step.

mod edit;
mod layers;
mod profiles;
mod units;

pub use profiles::Preparation;

use crate::board::Board;
use crate::error::Result;
use crate::grid::{Area, Grid};
use crate::memory::{Mirror, mirror_fields};
use std::fmt;

/// A board with its terrain, heights, walls, links, profiles and units.
///
/// Queries only read it, so threads can share one. An edit that fails changes nothing.
pub struct Map {
    pub(crate) board: Board,
    pub(crate) profiles: profiles::Profiles,
}
mirror_fields!(Map { owned: board, profiles; plain: });

impl Map {
    /// A map on which every cell has terrain 0 and height 0. Set a profile before asking for a move.
    pub fn new(grid: Grid, area: Area) -> Result<Self> {
        Ok(Self { board: Board::new(grid, area)?, profiles: Default::default() })
    }

    /// How its cells adjoin.
    pub fn grid(&self) -> Grid {
        self.board.layout.grid
    }

    /// Its cells.
    pub fn area(&self) -> Area {
        self.board.layout.area()
    }

    /// An independent copy, with the same unit ids.
    pub fn try_clone(&self) -> Result<Self> {
        let mut clone = Self { board: Board::default(), profiles: Default::default() };
        clone.copy_from(self)?;
        Ok(clone)
    }

    /// Makes this map the same as `source`. It allocates nothing once it has held as much.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.make_room(source)?;
        self.mirror(source);
        Ok(())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Map").field("grid", &self.grid()).field("area", &self.area()).finish_non_exhaustive()
    }
}
