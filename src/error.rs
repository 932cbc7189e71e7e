//! What can go wrong. "No path" is not here: it is an [`Outcome`](crate::Outcome).

use crate::grid::{Area, Cell, Metric};
use crate::memory::OutOfMemory;

/// Why a call was refused. A call that fails changes no map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error("{name} is {value}, but must be from {min} to {max}")]
    OutOfRange { name: &'static str, value: i64, min: i64, max: i64 },
    #[error("{name} is {value}, past the limit of {max}")]
    Limit { name: &'static str, value: u64, max: u64 },
    #[error("{name} {cell} is off the board, which is {board}{}", MissingFloor(*.cell, *.board))]
    OffBoard { name: &'static str, cell: Cell, board: Area },
    #[error("{name} ({area}) is not wholly on the board, which is {board}")]
    AreaOffBoard { name: &'static str, area: Area, board: Area },
    #[error("{given} values were given for an area of {cells} cells")]
    WrongLength { given: usize, cells: usize },
    #[error("profile {0} has not been set on this map")]
    UnknownProfile(u8),
    #[error("there is no unit {0} on this map")]
    UnknownUnit(u32),
    #[error("{cell} is occupied by unit {unit}")]
    Occupied { cell: Cell, unit: u32 },
    #[error("a wall needs two cells that share a side, and {from} and {to} do not")]
    NoSharedSide { from: Cell, to: Cell },
    #[error("a unit of size {0} needs a square grid, and this one is hex")]
    LargeUnitOnHex(u8),
    #[error("team {0} cannot be made its own ally or enemy")]
    SameTeam(u8),
    #[error("{0} needs a unit, with its weapon and move points, and not a bare start cell")]
    NeedsUnit(&'static str),
    #[error(
        "the clone's preparation of profile {0} does not fit this map: it is missing or stale, or costs or links differ"
    )]
    PreparationDiffers(u8),
    #[error("{values} values were given for the {cells} cells of the {name}")]
    ValueCount { name: &'static str, values: usize, cells: usize },
    #[error("the safest path cannot be had with a named heuristic or a trace")]
    SafestIsExact,
    #[error("the answer holds a cost past 2147483647")]
    CostOverflow,
    #[error("out of memory: {bytes} bytes could not be allocated")]
    OutOfMemory { bytes: usize },
    #[error("the searcher holds no {0}")]
    NoResult(&'static str),
    #[error("unit {0} is absent, so it cannot move, attack or see")]
    AbsentUnit(u32),
    #[error("the saved map is cut short: it has {given} bytes, and needs at least {needed}")]
    Truncated { given: usize, needed: usize },
    #[error("the saved map is damaged: {0}")]
    Damaged(&'static str),
    #[error("the saved map is from a later release: this one does not know {name} {value}")]
    NewerData { name: &'static str, value: u32 },
    #[error("the saved map is from a later release: this one does not know the section {}", .0.escape_ascii())]
    NewerSection([u8; 4]),
    #[error("an edge needs two cells that are neighbours, and {from} and {to} are not")]
    NotNeighbours { from: Cell, to: Cell },
    #[error("the profile lists the kind of edge {0} twice")]
    RepeatedKind(u8),
    #[error("the metric {0:?} needs a square grid, and this one is hex")]
    MetricOnHex(Metric),
    #[error("a cone or a line needs a cell to aim at")]
    NeedsAim,
    #[error("a cone or a line has no direction: its aim {0} is in the column of its origin")]
    AimAtOrigin(Cell),
}

/// Names the floor of a cell that is off the board though its column is not.
struct MissingFloor(Cell, Area);

impl std::fmt::Display for MissingFloor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self(cell, Area { x, y, width, height }) = *self;
        let is_within = |own: i32, low: i32, len: u32| (own.wrapping_sub(low) as u32) < len;
        match is_within(cell.x, x, width) && is_within(cell.column().y, y, height) {
            true => write!(f, " and has no floor {}", cell.floor()),
            false => Ok(()),
        }
    }
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory(bytes): OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
    }
}

#[inline]
pub fn check_range(name: &'static str, value: impl Into<i64>, min: i64, max: i64) -> Result {
    let value = value.into();
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name, value, min, max }) }
}

#[inline]
pub fn check_limit(name: &'static str, value: u64, max: u32) -> Result {
    if value <= max.into() { Ok(()) } else { Err(Error::Limit { name, value, max: max.into() }) }
}
