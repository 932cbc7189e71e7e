//! What a query returns.

use super::Shape;
use crate::board::UnitId;
use crate::grid::Cell;
use crate::rules::Reason;
use crate::search::{List, Tag};
use std::fmt;

/// How a query ended. None of these is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The path was found, or the area was listed.
    #[default]
    Found = 1,
    /// The path leads to the stop nearest to the goal, or to a target.
    Partial,
    /// No legal move gets there.
    Unreachable,
    /// The goal is outside the board.
    GoalOffBoard,
    /// The mover does not fit on the goal.
    GoalImpassable,
    /// Another unit is on the goal.
    GoalOccupied,
    /// The unit can attack from the end of the path.
    InRange,
    /// The path ends as close to an attack as this turn allows.
    Closer,
    /// Units bar every way, and the path queues behind them.
    Blocked,
    /// The move is legal.
    Legal,
    /// The move is not legal.
    Illegal,
    /// There is a line of sight.
    Seen,
    /// There is no line of sight.
    Hidden,
    /// The map has been edited since the last range.
    Stale,
}

/// The search that answered a query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// No search was needed.
    #[default]
    None = 0,
    /// The general best-first loop, which knows every rule.
    General,
    /// The bit-parallel wavefront.
    Wavefront,
    /// Bucket-queue search.
    Buckets,
    /// Jump point search.
    Jump,
    /// Sweeps over rows of labels.
    Sweep,
}

/// All of an answer but its list. Fields that do not apply are 0 or `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How the query ended.
    pub outcome: Outcome,
    /// The cost of the listed path; for a route, of its last turn.
    pub cost: u32,
    /// The risk of the listed path, if the safest moves were asked for.
    pub risk: u32,
    /// For `approach`, the cost from the end of the path to a firing position.
    pub remaining: u32,
    /// For `route`, the number of turns, counting the present one.
    pub turns: u32,
    /// For `validate`, why the move is illegal.
    pub reason: Option<Reason>,
    /// For `validate`, the index in the move of the cell that cannot be entered or stopped on.
    pub step: u32,
    /// The unit that is in the way or holds the zone, or for `approach` the first target that can be hit.
    pub unit: Option<UnitId>,
    /// True unless a named heuristic may have missed a cheaper path.
    pub proven: bool,
    /// The kernel that searched. For profiling only: it may differ between releases.
    pub kernel: Kernel,
    /// The cells that the search visited. For profiling only, as `kernel` is.
    pub visited: u32,
}

impl Default for Summary {
    #[inline]
    fn default() -> Self {
        Self::of(Outcome::Found)
    }
}

impl Summary {
    #[inline]
    pub(super) fn of(outcome: Outcome) -> Self {
        Self {
            outcome,
            cost: 0,
            risk: 0,
            remaining: 0,
            turns: 0,
            reason: None,
            step: 0,
            unit: None,
            proven: true,
            kernel: Kernel::None,
            visited: 0,
        }
    }

    #[inline]
    pub(super) fn of_path(outcome: Outcome, path: &List) -> Self {
        Self { cost: path.last_value(), risk: path.risks.last().copied().unwrap_or(0), ..Self::of(outcome) }
    }
}

/// One cell of an answer's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The cell.
    pub cell: Cell,
    /// Its cost; its count for `threat`, its unit's id for `threat_at`, its level for `cover`, and 0 for
    /// `attack`, `area` and `visible`.
    pub value: u32,
    /// If the safest moves were asked for, the risk of the move to here.
    pub risk: u32,
    /// In a range or among the stops of `attack_from`: whether the mover may end its move here.
    pub is_stop: bool,
    /// In a route: whether a turn ends here and the next begins. On the start, the first turn is spent waiting.
    pub ends_turn: bool,
    /// In a field, the next step. On a goal, and for other queries, the cell itself.
    pub next: Cell,
    /// The target hit for `attack_from`, the enemy for `threat_at`, a unit seen for `visible_to_team`, and the unit
    /// there for `area`.
    pub unit: Option<UnitId>,
    /// For `cover`, how many of the enemies see the mover here.
    pub seen_by: u32,
}

impl Entry {
    /// The value in a field whose goals have values, where it may be negative.
    pub fn signed_value(&self) -> i32 {
        self.value.cast_signed()
    }
}

/// A summary and a list: a path from its start, or an area by rising floor, y and x.
/// It borrows the searcher's memory until the next query.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    summary: &'a Summary,
    pub(crate) list: &'a List,
    pub(crate) units: Option<&'a Vec<Option<UnitId>>>,
    pub(crate) is_field: bool,
    is_cover: bool,
}

impl<'a> Answer<'a> {
    #[inline]
    pub(super) fn new(
        summary: &'a Summary,
        list: &'a List,
        units: Option<&'a Vec<Option<UnitId>>>,
        shape: Shape,
    ) -> Self {
        let (is_field, is_cover) = (matches!(shape, Shape::Field), matches!(shape, Shape::Cover));
        Self { summary, list, units, is_field, is_cover }
    }

    /// The outcome, the cost and the rest.
    #[inline]
    pub fn summary(&self) -> Summary {
        *self.summary
    }

    /// The length of the list.
    #[inline]
    pub fn len(&self) -> usize {
        self.list.len
    }

    /// Whether the list is empty.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The cells of the list.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + use<'a> {
        self.entries().map(|entry| entry.cell)
    }

    /// The list.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> + DoubleEndedIterator + use<'a> {
        let Self { list, units, is_field, is_cover, .. } = *self;
        (0..list.len).map(move |entry| Entry {
            cell: list.layout.cell(list.pos(entry)),
            value: list.values[entry],
            risk: if is_cover { 0 } else { list.risk(entry) },
            is_stop: list.tags[entry] & Tag::STOP != 0,
            ends_turn: list.tags[entry] & Tag::TURN_END != 0,
            next: list.layout.cell(if is_field { list.pointee(entry) } else { list.pos(entry) }),
            unit: units.and_then(|units| units[entry]),
            seen_by: if is_cover { list.risk(entry) } else { 0 },
        })
    }

    /// The units that the list's entries name.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + use<'a> {
        self.units.into_iter().flatten().flatten().copied()
    }
}

impl fmt::Debug for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Answer").field(self.summary).finish()?;
        f.debug_list().entries(self.entries()).finish()
    }
}
