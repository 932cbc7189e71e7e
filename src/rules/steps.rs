//! Which steps and links the ground allows, and what they cost.

use super::{Corners, Crossing, Profile, Rules, Step, within};
use crate::board::Link;
use crate::grid::{Bearing, Direction, Pos};
use std::ops::ControlFlow;

/// Why a move is illegal. Of several reasons for one step, the first here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// The move is empty or does not begin at the start.
    WrongStart = 1,
    /// The step follows one that ended in a zone of control, or leads from zone to zone under `zone_bars`.
    Zone,
    /// The step leaves the board.
    OffBoard,
    /// The two cells are neither neighbours nor linked.
    NotAdjacent,
    /// The cell entered is impassable or closed.
    Impassable,
    /// The step rises or falls too far, or has no room under another floor.
    TooSteep,
    /// The step crosses a barred edge, such as a wall, or a large unit would straddle one.
    Wall,
    /// A diagonal step breaks the corner rule.
    Corner,
    /// A unit bars the step.
    Unit,
    /// The step takes the move past its budget.
    OverBudget,
    /// The move ends on another unit, or on terrain that is only crossed.
    NotAStop,
}

/// How a position is joined to another.
#[derive(Clone, Copy)]
pub enum Via {
    /// From or to the neighbour on this bearing.
    Step(Bearing),
    /// The same, on another floor.
    Stair(Bearing),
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

    /// How the mover crosses an edge, unless it is barred.
    #[inline(always)]
    fn crossing(&self, index: usize, direction: Direction) -> Option<Crossing> {
        match self.board.edges.all().has(index, direction) {
            true => self.profile().crossing(self.board.edges.kind(index, direction)),
            false => Some(Crossing::default()),
        }
    }

    /// Whether the mover at `pos` covers a terrain that its profile lists.
    #[inline(never)]
    pub(super) fn covers(&self, pos: Pos, is_listed: fn(&Profile, u16) -> bool) -> bool {
        let mut terrains = self.layout().rows(self.block(pos)).flat_map(|row| &self.board.terrain.ids()[row]);
        terrains.any(|&terrain| is_listed(self.profile(), terrain))
    }

    /// What the change of height adds to a step, if it is allowed.
    #[inline]
    fn climb(&self, from: Pos, to: Pos) -> Option<u64> {
        if !self.uses_heights() {
            return Some(0);
        }
        let (profile, rise) = (self.profile(), self.board.elevation(to) - self.board.elevation(from));
        let has_room = || !self.layout().has_floors() || self.has_room(from, to);
        (within(profile.climb, rise) && within(profile.drop, -rise) && has_room())
            .then(|| rise.max(0) as u64 * u64::from(profile.climb_cost))
    }

    #[inline(never)]
    fn corner_allows(&self, from: Pos, to: Pos) -> bool {
        let (layout, corners) = (self.layout(), self.profile().corners);
        let is_open = |index, direction| self.crossing(index, direction).is_some_and(|edge| !edge.fences());
        let (along_x, along_y) = (usize::from(to.x > from.x), 2 + usize::from(to.y > from.y));
        let first = layout.index(from);
        let way = |pos: Pos, out: Direction, on: Direction| {
            let middle = layout.index(pos);
            let walkable = || {
                self.entry(pos).is_some() && self.climb(from, pos).is_some() && self.climb(pos, to).is_some()
            };
            is_open(first, out) && is_open(middle, on) && (corners == Corners::Free || walkable())
        };
        let x_first = way(Pos::new(to.x, from.y), along_x, along_y);
        let y_first = || way(Pos::new(from.x, to.y), along_y, along_x);
        if corners == Corners::Strict { x_first && y_first() } else { x_first || y_first() }
    }

    /// The step meets the edge that leaves `edge_of`.
    #[inline(always)]
    pub(super) fn cell_step(
        &self,
        from: Pos,
        to: Pos,
        edge_of: Pos,
        direction: Direction,
    ) -> Result<Step, Reason> {
        let (layout, profile) = (self.layout(), self.profile());
        let (entry, extra) = self.entry(to).ok_or(Reason::Impassable)?;
        let climb = self.climb(from, to).ok_or(Reason::TooSteep)?;
        let edge = self.crossing(layout.index(edge_of), direction).ok_or(Reason::Wall)?;
        let weight = match layout.is_diagonal(direction) {
            true => self.corner_allows(from, to).then_some(profile.diagonal).ok_or(Reason::Corner)?,
            false => profile.straight,
        };
        let cost =
            edge.entry.map_or(entry, u64::from) * u64::from(weight) + u64::from(edge.extra) + climb + extra;
        Ok(Step { cost, exhausts: edge.exhausts })
    }

    #[inline(never)]
    fn large_step(&self, from: Pos, to: Pos, direction: Direction) -> Result<Step, Reason> {
        if !self.layout().holds(self.block(to)) {
            return Err(Reason::OffBoard);
        }
        let whole = if self.straddles_wall(to) { Err(Reason::Wall) } else { Ok(Step::default()) };
        self.block(from).cells().fold(whole, |whole, cell| {
            match (whole, self.cell_step(cell, cell + (to - from), cell, direction)) {
                (Ok(a), Ok(b)) => Ok(Step { cost: a.cost.max(b.cost), exhausts: a.exhausts | b.exhausts }),
                (Err(a), Err(b)) => Err(a.min(b)),
                (Err(reason), _) | (_, Err(reason)) => Err(reason),
            }
        })
    }

    pub(super) fn straddles_wall(&self, pos: Pos) -> bool {
        let (block, layout) = (self.block(pos), self.layout());
        let divides = |cell: Pos, direction| {
            let beyond = layout.index(cell + layout.offsets(cell)[direction]);
            self.crossing(layout.index(cell), direction).is_none()
                || self.crossing(beyond, layout.opposite(direction)).is_none()
        };
        !self.board.edges.is_empty()
            && block.cells().any(|cell| {
                (cell.x < block.high.x && divides(cell, TOWARD_HIGH_X))
                    || (cell.y < block.high.y && divides(cell, TOWARD_HIGH_Y))
            })
    }

    /// The step from a position to its neighbour `to` on the same floor, with units and zones left out.
    #[inline(always)]
    pub(super) fn step(&self, from: Pos, to: Pos, direction: Direction) -> Result<Step, Reason> {
        let step = match self.size {
            1 => self.cell_step(from, to, from, direction),
            _ => self.large_step(from, to, direction),
        }?;
        self.land(to, step)
    }

    /// The same for a link that ends at `to`. One that does not serve the mover is as if it were not there.
    #[inline(never)]
    pub(super) fn link(&self, to: Pos, link: &Link) -> Result<Step, Reason> {
        let crossing = self.profile().crossing(link.kind).filter(|_| link.kind != 0 || self.size == 1);
        let Crossing { extra, exhausts, .. } = crossing.ok_or(Reason::NotAdjacent)?;
        if !self.layout().holds(self.block(to)) {
            return Err(Reason::OffBoard);
        }
        let dearest = |dearest: u64, cell| Some(dearest.max(self.entry(cell)?.1));
        let overlay = self.block(to).cells().try_fold(0, dearest).ok_or(Reason::Impassable)?;
        if self.straddles_wall(to) {
            return Err(Reason::Wall);
        }
        self.land(to, Step { cost: u64::from(link.cost) + u64::from(extra) + overlay, exhausts })
    }

    #[inline(always)]
    pub(super) fn land(&self, to: Pos, Step { cost, exhausts }: Step) -> Result<Step, Reason> {
        let exhausts =
            exhausts || (!self.profile().exhausting.is_empty() && self.covers(to, Profile::exhausts));
        if cost <= self.step_limit { Ok(Step { cost, exhausts }) } else { Err(Reason::OverBudget) }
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

    /// The step and the link between two cells of the board, of which at least one is allowed. What it costs to
    /// leave a zone is left out.
    pub fn steps_between(&self, from: Pos, to: Pos) -> Result<[Option<Step>; 2], Reason> {
        if !self.layout().holds(self.block(to)) {
            return Err(Reason::OffBoard);
        }
        let amid = self.amid_zones(from, to, Step::default())?;
        let step = match self.layout().direction(from, to) {
            Some(direction) => self.step(from, to, direction),
            None if self.layout().floor(from) != self.layout().floor(to) => self.stair_between(from, to),
            None => Err(Reason::NotAdjacent),
        };
        let link = self.board.links.between(from, to);
        let steps = match link.map_or(Err(Reason::NotAdjacent), |link| self.link(to, link)) {
            Err(Reason::NotAdjacent) => [Some(step?), None],
            link => [step.ok(), Some(link?)],
        };
        let amid = |step: Step| Step { exhausts: step.exhausts | amid.exhausts, ..step };
        if self.blocker(to).is_some() { Err(Reason::Unit) } else { Ok(steps.map(|step| step.map(amid))) }
    }

    /// Offers each position one step, link or stair after `from`, each of the three in the order of the tie rule.
    /// Units are left out, as is what happens on leaving a zone.
    #[inline(always)]
    pub fn exits<B>(&self, from: Pos, offer: impl FnMut(Pos, Step, Via) -> ControlFlow<B>) -> ControlFlow<B> {
        self.joined::<B, false>(from, offer)
    }

    /// As [`Self::exits`], for the positions one step or link before `to`. The mover need not fit there.
    #[inline(always)]
    pub fn entrances<B>(
        &self,
        to: Pos,
        offer: impl FnMut(Pos, Step, Via) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.joined::<B, true>(to, offer)
    }

    /// The exits, or if `is_back` the entrances, for callers that gain little from a copy of their own.
    #[inline(never)]
    pub fn each_joined(&self, pos: Pos, is_back: bool, visit: &mut dyn FnMut(Pos, Step, Via)) {
        let each = |other, step, via| {
            visit(other, step, via);
            ControlFlow::<()>::Continue(())
        };
        _ = if is_back { self.entrances(pos, each) } else { self.exits(pos, each) };
    }

    #[inline(always)]
    fn joined<B, const BACK: bool>(
        &self,
        pos: Pos,
        mut offer: impl FnMut(Pos, Step, Via) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (layout, offsets) = (self.layout(), self.layout().offsets(pos));
        let has_links = self.board.links.has_end(layout.index(pos)) && self.uses_links();
        let mut links = has_links.then(|| self.board.links.at(pos, BACK));
        for way in 0.. {
            let link = if way < offsets.len() { None } else { links.as_mut().and_then(Iterator::next) };
            if link.is_none() && way >= offsets.len() {
                break;
            }
            let other = link.map_or_else(|| pos + offsets[way], Link::far);
            let (from, to) = if BACK { (other, pos) } else { (pos, other) };
            let step = match link {
                _ if BACK && !layout.holds(self.block(from)) => continue,
                Some(link) => self.link(to, link),
                None => self.step(from, to, if BACK { layout.opposite(way) } else { way }),
            };
            if let Ok(step) = step.and_then(|step| self.amid_zones(from, to, step)) {
                let via =
                    layout.bearings(pos).get(way).map_or(Via::Link, |&bearing| Via::Step(bearing.into()));
                offer(other, step, via)?;
            }
        }
        if self.uses_stairs() { self.stairs(pos, BACK, &mut offer) } else { ControlFlow::Continue(()) }
    }
}
