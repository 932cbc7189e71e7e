//! The shape of a jump, its cost, and its rank under the tie rule.
//!
//! A jump is a *lead* and then a *tail*, either of which may be empty: diagonal steps and then straight ones, or on
//! square4, steps along y and then along x. The default path takes its steps in that order wherever it can.

use crate::grid::{Direction, Grid, Layout, Pos};
use std::hint::select_unpredictable as select;

/// The start's direction: it is left every way.
pub const ANY: Direction = 8;

/// A cell, and the direction of the step that entered it. Those of one cell sort in the tie order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Place(pub u32);

impl Place {
    pub const ORIGIN: Self = Self(0);
    const RANK_SHIFT: u32 = 2 * Pos::KEY_SHIFT;
    /// The bits that name the cell.
    pub const CELL: u32 = (1 << Self::RANK_SHIFT) - 1;

    #[inline(always)]
    pub fn new(pos: Pos, direction: Direction) -> Self {
        Self::cell(pos).entered(direction)
    }

    /// With no direction yet.
    #[inline(always)]
    pub fn cell(pos: Pos) -> Self {
        Self(pos.key_change())
    }

    /// The same cell, entered in this direction. The place has had none.
    #[inline(always)]
    pub fn entered(self, direction: Direction) -> Self {
        Self(self.0 | (reversed(direction) as u32) << Self::RANK_SHIFT)
    }

    #[inline(always)]
    pub fn pos(self) -> Pos {
        Pos::from_key(self.0 & Self::CELL)
    }

    /// Where the cell that it was entered from stands in the tie order.
    #[inline(always)]
    fn rank(self) -> u32 {
        self.0 >> Self::RANK_SHIFT
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        reversed(self.rank() as usize)
    }

    /// Only the cell changes. Off the board, the place means nothing.
    #[inline(always)]
    pub fn moved(self, direction: Direction, steps: u32) -> Self {
        Self(self.0.wrapping_add(steps.wrapping_mul(Layout::SQUARE_OFFSETS[direction % 8].key_change())))
    }
}

/// The tie order lists the offsets back from a cell, so a step's rank is its opposite, and the other way round.
#[inline(always)]
fn reversed(direction: Direction) -> Direction {
    direction ^ if direction < 4 { 1 } else { 3 * usize::from(direction < ANY) }
}

/// So many steps in one direction.
#[derive(Clone, Copy)]
pub struct Run {
    pub direction: Direction,
    pub steps: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Gait {
    pub is_four_way: bool,
    /// What a step costs. On square4 a diagonal is two straight ones.
    pub straight: u32,
    pub diagonal: u32,
}

impl Gait {
    #[inline(always)]
    pub fn new(grid: Grid, [straight, diagonal]: [u32; 2]) -> Self {
        let is_four_way = grid == Grid::Square4;
        Self {
            is_four_way,
            straight,
            diagonal: if is_four_way { straight.saturating_mul(2) } else { diagonal },
        }
    }

    #[inline(always)]
    pub fn is_lead(self, direction: Direction) -> bool {
        direction >= if self.is_four_way { 2 } else { 4 }
    }

    /// The cost between two cells on an empty board.
    #[inline(always)]
    pub fn direct(self, a: Pos, b: Pos) -> u32 {
        let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        self.straight * dx.max(dy) + (self.diagonal - self.straight) * dx.min(dy)
    }

    /// The lead and the tail of the jump between two cells.
    #[inline(always)]
    pub fn runs(self, from: Pos, to: Pos) -> [Run; 2] {
        let Pos { x, y } = to - from;
        let across = Run { direction: usize::from(x > 0), steps: x.unsigned_abs() };
        let down = Run { direction: 2 + usize::from(y > 0), steps: y.unsigned_abs() };
        if self.is_four_way {
            return [down, across];
        }
        let side = select(across.steps > down.steps, across.direction, down.direction);
        [
            Run { direction: 2 * down.direction + across.direction, steps: across.steps.min(down.steps) },
            Run { direction: side, steps: across.steps.abs_diff(down.steps) },
        ]
    }

    /// Of equally cheap jumps to one place, the default path takes the one with the lowest rank.
    ///
    /// Read backward, a jump is one or two runs and then the step into `from`. The tie rule leaves a run as soon as
    /// it can for a step that is earlier in the order, and as late as it can for any other.
    #[inline(always)]
    pub fn rank(self, from: Place, to: Place) -> u64 {
        let run = |steps: u32, own: u32, before: u32| {
            u64::from(select(before <= own, steps, u32::from(u16::MAX) - steps) << 4 | before)
        };
        let [lead, tail] = self.runs(from.pos(), to.pos());
        let lead_rank = reversed(lead.direction) as u32;
        select(
            (lead.steps == 0) | (tail.steps == 0),
            run(lead.steps + tail.steps, to.rank(), from.rank()) << 32,
            run(tail.steps, to.rank(), lead_rank) << 32 | run(lead.steps, lead_rank, from.rank()),
        )
    }
}
