//! Which steps and links the ground allows, and what they cost.

use super::{Corners, Rules};
use crate::grid::{Bearing, Direction, Pos};
use std::ops::ControlFlow;

/// Why a move is illegal. Of several reasons for one step, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// The move is empty or does not begin at the start.
    WrongStart = 1,
    /// The step follows one that ended in a zone of control.
    Zone,
    /// The step leaves the board.
    OffBoard,
    /// The two cells are neither neighbours nor linked.
    NotAdjacent,
    /// The cell entered is impassable or closed.
    Impassable,
    /// The step rises or falls too far.
    TooSteep,
    /// A straight step crosses a wall, or a large unit would straddle one.
    Wall,
    /// A diagonal step breaks the corner rule.
    Corner,
    /// A unit bars the step.
    Unit,
    /// The step takes the move past its budget.
    OverBudget,
    /// The move ends on another unit.
    NotAStop,
}

/// How a position is joined to another.
#[derive(Clone, Copy)]
pub enum Via {
    /// From or to the neighbour on this bearing.
    Step(Bearing),
    Link,
}

const TOWARD_HIGH_X: Direction = 1;
const TOWARD_HIGH_Y: Direction = 3;

impl Rules<'_> {
    /// A passable cell's entry cost and extra cost.
    #[inline]
    fn entry(&self, pos: Pos) -> Option<(u64, u64)> {
        match self.tables.entry_cost(self.board, self.layout().index(pos)) {
            0 => None,
            cost => Some((cost.into(), self.exceptions.extra(pos)?.into())),
        }
    }

    /// What the change of height adds to a step, if it is allowed.
    #[inline]
    fn climb(&self, from: usize, to: usize) -> Option<u64> {
        if !self.uses_heights() {
            return Some(0);
        }
        let (profile, heights) = (self.profile(), &self.board.heights);
        let rise = i32::from(heights.at(to)) - i32::from(heights.at(from));
        let within = |limit: Option<u16>, change: i32| limit.is_none_or(|limit| change <= limit.into());
        (within(profile.climb, rise) && within(profile.drop, -rise))
            .then(|| rise.max(0) as u64 * u64::from(profile.climb_cost))
    }

    #[inline(never)]
    fn corner_allows(&self, from: Pos, to: Pos) -> bool {
        let (layout, walls, corners) = (self.layout(), &self.board.walls, self.profile().corners);
        let (along_x, along_y) = (usize::from(to.x > from.x), 2 + usize::from(to.y > from.y));
        let (first, last) = (layout.index(from), layout.index(to));
        let way = |pos: Pos, out: Direction, on: Direction| {
            let middle = layout.index(pos);
            let walkable = || {
                self.entry(pos).is_some()
                    && self.climb(first, middle).is_some()
                    && self.climb(middle, last).is_some()
            };
            !walls.bars(first, out) && !walls.bars(middle, on) && (corners == Corners::Free || walkable())
        };
        let x_first = way(Pos::new(to.x, from.y), along_x, along_y);
        let y_first = || way(Pos::new(from.x, to.y), along_y, along_x);
        if corners == Corners::Strict { x_first && y_first() } else { x_first || y_first() }
    }

    #[inline(always)]
    fn cell_step(&self, from: Pos, to: Pos, direction: Direction) -> Result<u64, Reason> {
        let (layout, profile) = (self.layout(), self.profile());
        let (entry, extra) = self.entry(to).ok_or(Reason::Impassable)?;
        let climb = self.climb(layout.index(from), layout.index(to)).ok_or(Reason::TooSteep)?;
        let weight = if layout.is_diagonal(direction) {
            self.corner_allows(from, to).then_some(profile.diagonal).ok_or(Reason::Corner)?
        } else {
            (!self.board.walls.bars(layout.index(from), direction))
                .then_some(profile.straight)
                .ok_or(Reason::Wall)?
        };
        Ok(entry * u64::from(weight) + climb + extra)
    }

    #[inline(never)]
    fn large_step(&self, from: Pos, to: Pos, direction: Direction) -> Result<u64, Reason> {
        if !self.layout().holds(self.block(to)) {
            return Err(Reason::OffBoard);
        }
        let whole = if self.straddles_wall(to) { Err(Reason::Wall) } else { Ok(0) };
        self.block(from).cells().fold(whole, |whole, cell| {
            match (whole, self.cell_step(cell, cell + (to - from), direction)) {
                (Ok(dearest), Ok(cost)) => Ok(cost.max(dearest)),
                (Err(a), Err(b)) => Err(a.min(b)),
                (Err(reason), _) | (_, Err(reason)) => Err(reason),
            }
        })
    }

    pub(super) fn straddles_wall(&self, pos: Pos) -> bool {
        let (block, walls) = (self.block(pos), &self.board.walls);
        !walls.is_empty()
            && block.cells().any(|cell| {
                (cell.x < block.high.x && walls.divides(self.layout(), cell, TOWARD_HIGH_X))
                    || (cell.y < block.high.y && walls.divides(self.layout(), cell, TOWARD_HIGH_Y))
            })
    }

    /// The cost of the step from a position to its neighbour `to`, with units left out.
    #[inline(always)]
    pub(super) fn step(&self, from: Pos, to: Pos, direction: Direction) -> Result<u64, Reason> {
        let cost = if self.size == 1 {
            self.cell_step(from, to, direction)
        } else {
            self.large_step(from, to, direction)
        }?;
        self.within_limit(cost)
    }

    #[inline(never)]
    pub(super) fn link(&self, to: Pos, cost: u32) -> Result<u64, Reason> {
        let (_, extra) = self.entry(to).ok_or(Reason::Impassable)?;
        self.within_limit(u64::from(cost) + extra)
    }

    #[inline]
    fn within_limit(&self, cost: u64) -> Result<u64, Reason> {
        if cost <= self.step_limit { Ok(cost) } else { Err(Reason::OverBudget) }
    }

    /// Whether the ground has room for the mover at `pos`, which is on the board or its border.
    #[inline]
    pub fn fits(&self, pos: Pos) -> bool {
        if self.size == 1 { self.entry(pos).is_some() } else { self.large_fits(pos) }
    }

    #[inline(never)]
    fn large_fits(&self, pos: Pos) -> bool {
        let passable = |cell| self.entry(cell).is_some();
        self.layout().holds(self.block(pos))
            && self.block(pos).cells().all(passable)
            && !self.straddles_wall(pos)
    }

    /// The cost of the cheaper of the step and the link between two cells of the board, with zones left out.
    pub fn cost_between(&self, from: Pos, to: Pos) -> Result<u64, Reason> {
        if !self.layout().holds(self.block(to)) {
            return Err(Reason::OffBoard);
        }
        let step = self
            .layout()
            .direction(from, to)
            .ok_or(Reason::NotAdjacent)
            .and_then(|way| self.step(from, to, way));
        let link = self.board.links.leaving(from).iter().find(|link| link.far() == to && self.uses_links());
        let cost = match link {
            Some(link) => self.link(to, link.cost)?.min(step.unwrap_or(u64::MAX)),
            None => step?,
        };
        if self.blocker(to).is_some() { Err(Reason::Unit) } else { Ok(cost) }
    }

    /// Offers each position that the ground allows one step or link after `from`, in the order of the tie
    /// rule. Units and zones are left out.
    #[inline(always)]
    pub fn exits<B>(
        &self,
        from: Pos,
        mut offer: impl FnMut(Pos, u64, Via) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (direction, &offset) in self.layout().offsets(from).iter().enumerate() {
            if let Ok(cost) = self.step(from, from + offset, direction) {
                offer(from + offset, cost, Via::Step(self.layout().bearings(from)[direction].into()))?;
            }
        }
        if self.uses_links() {
            for link in self.board.links.leaving(from) {
                if let Ok(cost) = self.link(link.far(), link.cost) {
                    offer(link.far(), cost, Via::Link)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// As [`Self::exits`], for the positions one step or link before `to`. The mover need not fit there.
    #[inline(always)]
    pub fn entrances<B>(
        &self,
        to: Pos,
        mut offer: impl FnMut(Pos, u64, Via) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let layout = self.layout();
        for (direction, &offset) in layout.offsets(to).iter().enumerate() {
            let from = to + offset;
            if layout.holds(self.block(from))
                && let Ok(cost) = self.step(from, to, layout.opposite(direction))
            {
                offer(from, cost, Via::Step(layout.bearings(to)[direction].into()))?;
            }
        }
        if self.uses_links() {
            for link in self.board.links.arriving(to) {
                if let Ok(cost) = self.link(to, link.cost) {
                    offer(link.far(), cost, Via::Link)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
