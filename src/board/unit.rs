//! A unit as the caller describes it.

use super::record::{choices, record};
use crate::error::{Error, Result, check_limit, check_range};
use crate::grid::{Cell, Grid, Metric};
use crate::limits::{MAX_COST, MAX_UNIT_SIZE};

/// Names a unit on one map and its copies. It is from 1 to `i32::MAX`.
///
/// A map gives none twice, unless a copy takes it back to before it gave one. Forget such an id.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u32);

/// The distances at which a unit hits. The default hits nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weapon {
    pub(crate) distances: u64,
    /// Whether it needs sight of its target.
    pub needs_sight: bool,
    /// Whether it cannot be used after moving.
    pub stationary: bool,
    /// How its distances are measured.
    pub metric: Metric,
    /// The most that the target's elevation may be above the attacker's.
    pub up: Option<u16>,
    /// The most that it may be below.
    pub down: Option<u16>,
    /// Each time so many levels by which the attacker is higher adds 1 to its greatest distance. It is 1 or more.
    pub lob: Option<u16>,
}
record!(Weapon, "weapon field", Weapon::default();
    1: distances, 2: needs_sight, 3: stationary, 4: metric, 5: up, 6: down, 7: lob);
choices!(Metric, "metric" {
    0: Metric::Grid, 1: Metric::Manhattan, 2: Metric::Chebyshev, 3: Metric::Alternating, 4: Metric::Round
});

impl Metric {
    #[inline]
    pub(crate) fn check(self, grid: Grid) -> Result {
        if self != Self::Grid && grid.is_hex() { Err(Error::MetricOnHex(self)) } else { Ok(()) }
    }
}

impl Weapon {
    /// A weapon that hits at these distances, each from 0 to 63.
    pub fn new(distances: &[u32]) -> Result<Self> {
        let mut weapon = Self::default();
        for &distance in distances {
            check_range("a weapon's distance", distance, 0, 63)?;
            weapon.distances |= 1 << distance;
        }
        Ok(weapon)
    }

    /// Whether `distance` is one of its distances.
    #[inline]
    pub fn hits_at(&self, distance: u32) -> bool {
        distance < 64 && self.distances >> distance & 1 == 1
    }

    /// Its greatest distance on level ground.
    #[inline]
    pub(crate) fn reach(&self) -> i32 {
        self.distances.checked_ilog2().unwrap_or(0) as i32
    }

    pub(crate) fn check(&self, grid: Grid) -> Result {
        self.metric.check(grid)?;
        self.lob.map_or(Ok(()), |lob| check_range("a weapon's lob", lob, 1, u16::MAX.into()))
    }
}

/// A unit. Start from [`Unit::new`] and set the fields that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// Where it stands: the lowest x and y that it covers.
    pub cell: Cell,
    /// Its team. Different teams are enemies unless allied.
    pub team: u8,
    /// How it moves.
    pub profile: u8,
    /// What it can spend in a turn, up to `i32::MAX`.
    pub move_points: u32,
    /// What it attacks with.
    pub weapon: Weapon,
    /// It covers `size` x `size` cells: up to 8, and only 1 on hex.
    pub size: u8,
    /// Whether it has a zone of control.
    pub has_zone: bool,
    /// Whether it is off the board for now: dead until an undo, carried, or not yet arrived.
    /// It keeps its id, every query ignores it, and its cell may be any.
    pub absent: bool,
    /// Whether its zone covers only the cells that it could step to, and so stops at walls and cliffs.
    pub zone_by_step: bool,
    /// Whether, beside something opaque, it also looks and is seen from the two cells next to it along that side.
    /// Only a unit of one cell on squares does.
    pub peeks: bool,
}
record!(Unit, "unit field", Unit::new(Cell::default());
    1: cell, 2: team, 3: profile, 4: move_points, 5: weapon, 6: size, 7: has_zone, 8: absent, 9: zone_by_step,
    10: peeks);

impl Unit {
    /// A unit of one cell, in team 0 and profile 0, with a zone of control but no move points or weapon.
    pub fn new(cell: Cell) -> Self {
        Self {
            cell,
            team: 0,
            profile: 0,
            move_points: 0,
            weapon: Weapon::default(),
            size: 1,
            has_zone: true,
            absent: false,
            zone_by_step: false,
            peeks: false,
        }
    }

    /// Checks all but its cell and its profile.
    pub(crate) fn check(&self, grid: Grid) -> Result {
        check_limit("a unit's size", self.size.into(), MAX_UNIT_SIZE)?;
        check_range("a unit's size", self.size, 1, MAX_UNIT_SIZE.into())?;
        check_range("move_points", self.move_points, 0, MAX_COST.into())?;
        self.weapon.check(grid)?;
        if self.size > 1 && grid.is_hex() { Err(Error::LargeUnitOnHex(self.size)) } else { Ok(()) }
    }
}
