//! What the facts mean for one mover. Each rule stands here once, and every query goes through it.

mod cost_span;
mod cover;
mod crowd;
mod effect;
mod estimate;
mod exceptions;
mod exits;
mod opacity;
mod outreach;
mod profile;
mod risk;
mod scene;
mod segment;
pub mod sheet;
mod stairs;
mod steps;
mod tables;
mod turn;
mod view;
mod weapon;
mod zones;

pub use effect::{AreaShape, Wedge};
pub use estimate::{Estimate, Heuristic, Slopes};
pub use exceptions::{Exceptions, OverlayCell, list_slots};
pub use profile::{Corners, Crossing, Profile};
pub use risk::{Perils, Risks};
pub use scene::{Body, Scene};
pub use segment::Segment;
pub use steps::{Reason, Via};
pub use tables::{Class, DEAR, IMPASSABLE, NO_STEP, Patched, Tables};
pub use turn::{Budget, Step, Turn};
pub use view::{Neighbour, Notes, View};
pub use weapon::{Footprint, Span};

use crate::board::{Board, Slot};
use crate::grid::{Block, Layout, Pos};

/// The compiled profiles of a map.
pub trait Roster {
    /// The profile is that of a unit on the map.
    fn tables(&self, profile: u8) -> &Tables;
}

/// Where no unit is heeded, one profile's tables are enough.
impl Roster for Tables {
    fn tables(&self, _: u8) -> &Tables {
        self
    }
}

/// The rules as they apply to the mover of one query.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub board: &'a Board,
    pub tables: &'a Tables,
    pub roster: &'a dyn Roster,
    pub exceptions: &'a Exceptions,
    pub start: Pos,
    pub size: i32,
    pub team: u8,
    /// The mover's own slot, or nobody's for a bare mover.
    pub own: Slot,
    /// Off where a query leaves zones out, or they change nothing.
    pub heeds_zones: bool,
    /// Off where a query asks what would be if no unit were in the way.
    pub heeds_units: bool,
    /// A dearer step or link is not taken.
    pub step_limit: u64,
}

impl<'a> Rules<'a> {
    /// The rules of the ground alone, for a mover of one cell.
    pub fn of_ground(board: &'a Board, tables: &'a Tables, none: &'a Exceptions) -> Self {
        Self {
            heeds_zones: false,
            heeds_units: false,
            ..Self::new(board, (tables, tables), none, Pos::default(), 0)
        }
    }

    /// The rules for a bare mover of one cell.
    #[inline]
    pub fn new(
        board: &'a Board,
        (tables, roster): (&'a Tables, &'a dyn Roster),
        exceptions: &'a Exceptions,
        start: Pos,
        team: u8,
    ) -> Self {
        let heeds_units = !board.units.is_empty();
        let heeds_zones = heeds_units && tables.profile.minds_zones();
        Self {
            board,
            tables,
            roster,
            exceptions,
            start,
            size: 1,
            team,
            own: 0,
            heeds_zones,
            heeds_units,
            step_limit: u64::MAX,
        }
    }

    #[inline]
    pub fn layout(&self) -> &'a Layout {
        &self.board.layout
    }

    #[inline]
    pub fn profile(&self) -> &'a Profile {
        &self.tables.profile
    }

    /// The cells that the mover would cover at `pos`.
    #[inline]
    pub fn block(&self, pos: Pos) -> Block {
        Block::square(pos, self.size)
    }

    /// The positions at which the mover would cover a cell of `block`.
    #[inline(always)]
    pub fn positions_covering(&self, block: Block) -> Block {
        Block { low: block.low - Pos::new(self.size - 1, self.size - 1), ..block }
    }

    #[inline]
    pub fn without_zones(&self) -> Self {
        Self { heeds_zones: false, ..*self }
    }

    #[inline]
    pub fn uses_links(&self) -> bool {
        !self.board.links.is_empty() && (self.size == 1 || !self.profile().edges.is_empty())
    }

    /// Whether terrain is all that the board's ground means to the profile.
    #[inline]
    pub fn is_smooth(&self) -> bool {
        self.board.edges.is_empty() && !self.uses_heights()
    }

    /// Whether every passable cell is like every other to this mover, but for the units on them.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.size == 1
            && self.tables.cheapest == self.tables.dearest
            && self.is_smooth()
            && !self.uses_links()
            && !self.exceptions.has_overlay()
            && !self.heeds_zones
            && !self.profile().minds_budget()
            && self.step_limit == u64::MAX
    }

    #[inline]
    fn uses_heights(&self) -> bool {
        self.layout().has_floors() || (!self.board.heights.is_flat() && self.profile().minds_heights())
    }
}

/// Whether a change of elevation keeps to a limit, if there is one.
#[inline]
fn within(limit: Option<u16>, change: i32) -> bool {
    limit.is_none_or(|limit| change <= limit.into())
}
