//! How one class of unit moves.

use crate::error::{Result, check_limit, check_range};
use crate::grid::Grid;
use crate::limits::MAX_COST;
use crate::memory::mirror_fields;

/// What a diagonal step needs of the two ways round it, each made of two straight steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corners {
    /// Both are legal.
    #[default]
    Strict,
    /// One is legal.
    OneSide,
    /// One has no wall.
    Free,
}

/// How one class of unit moves. A step costs `entry cost x weight + climb_cost x levels risen`.
///
/// Start from [`Profile::new`] or [`Profile::default`], and set the fields that differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The entry cost of each terrain id. 0 is impassable, and so is a terrain past the end.
    /// If it is empty, each terrain id is its own entry cost.
    pub costs: Vec<u16>,
    /// The weight of a straight or hex step, 1 or more.
    pub straight: u16,
    /// The weight of a diagonal step, 1 or more.
    pub diagonal: u16,
    /// When a diagonal step may cut a corner.
    pub corners: Corners,
    /// Whether friends can be crossed. By default they can.
    pub cross_friends: bool,
    /// Whether enemies can be crossed.
    pub cross_enemies: bool,
    /// The most that one step may rise.
    pub climb: Option<u16>,
    /// The most that one step may fall.
    pub drop: Option<u16>,
    /// Added for each level risen.
    pub climb_cost: u32,
    /// Whether entering an enemy's zone of control ends the move.
    pub zone_stops: bool,
    /// Added to every step that begins in an enemy's zone of control.
    pub zone_leave_cost: u32,
}
mirror_fields!(Profile {
    owned: costs;
    plain: straight, diagonal, corners, cross_friends, cross_enemies, climb, drop, climb_cost, zone_stops, zone_leave_cost
});

impl Default for Profile {
    fn default() -> Self {
        Self {
            costs: Vec::new(),
            straight: 1,
            diagonal: 1,
            corners: Corners::Strict,
            cross_friends: true,
            cross_enemies: false,
            climb: None,
            drop: None,
            climb_cost: 0,
            zone_stops: false,
            zone_leave_cost: 0,
        }
    }
}

impl Profile {
    /// The default profile with these entry costs, one for each terrain id.
    pub fn new(costs: &[u16]) -> Self {
        Self { costs: costs.to_vec(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn entry_cost(&self, terrain: u16) -> u16 {
        let unlisted = if self.costs.is_empty() { terrain } else { 0 };
        self.costs.get(usize::from(terrain)).copied().unwrap_or(unlisted)
    }

    #[inline]
    pub(crate) fn minds_heights(&self) -> bool {
        self.climb.is_some() || self.drop.is_some() || self.climb_cost > 0
    }

    pub(crate) fn minds_corners(&self, grid: Grid) -> bool {
        grid == Grid::Square8 && self.corners != Corners::Free
    }

    #[inline]
    pub(crate) fn minds_zones(&self) -> bool {
        self.zone_stops || self.zone_leave_cost > 0
    }

    pub(crate) fn check(&self) -> Result {
        check_limit("the number of entry costs", self.costs.len() as u64, 1 << 16)?;
        check_range("straight", self.straight, 1, u16::MAX.into())?;
        check_range("diagonal", self.diagonal, 1, u16::MAX.into())?;
        check_range("climb_cost", self.climb_cost, 0, MAX_COST.into())?;
        check_range("zone_leave_cost", self.zone_leave_cost, 0, MAX_COST.into())
    }
}
