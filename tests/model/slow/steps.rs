//! The rules of a single step.

use super::mover::Mover;
use crate::support::scene::{Cell, Corners, Crossing, cell};
use tilemarch::ffi::*;

/// The budget of a query that has none.
pub const NO_BUDGET: i64 = i64::MAX;

/// A value, or the lowest `TILEMARCH_REASON_*` that forbids the step.
type Ruling<T> = Result<T, u32>;

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub cost: i64,
    pub exhausts: bool,
    pub is_link: bool,
}

impl Mover<'_> {
    fn entry_cost(&self, cell: Cell) -> Ruling<i64> {
        if !self.scene.contains(cell) {
            return Err(TILEMARCH_REASON_OFF_BOARD);
        }
        let (terrain, costs) = (self.scene.terrain_at(cell), &self.profile().costs);
        let cost =
            if costs.is_empty() { terrain } else { costs.get(usize::from(terrain)).copied().unwrap_or(0) };
        let closed = self.question.overlay.iter().any(|change| change.cell == cell && change.closed);
        if cost == 0 || closed || !self.scene.is_surface(cell) {
            Err(TILEMARCH_REASON_IMPASSABLE)
        } else {
            Ok(cost.into())
        }
    }

    fn overlay_extra(&self, cell: Cell) -> i64 {
        let changes = self.question.overlay.iter().filter(|change| change.cell == cell);
        changes.map(|change| i64::from(change.extra)).sum()
    }

    /// How the mover crosses a kind of edge or link, unless that is barred.
    fn crossing(&self, kind: u8) -> Option<Crossing> {
        if kind == 0 { Some(Crossing::default()) } else { self.profile().edges.get(&kind).copied() }
    }

    fn has_room(&self, from: Cell, to: Cell) -> bool {
        let scene = self.scene;
        let ceiling = scene.elevation(from).max(scene.elevation(to)) + i32::from(self.profile().headroom);
        [from, to].into_iter().all(|end| {
            let mut others = scene.stack(end).filter(|&other| other != end && scene.is_surface(other));
            others.all(|other| !(scene.elevation(end)..ceiling).contains(&scene.elevation(other)))
        })
    }

    /// Rule 1. It gives the levels risen.
    fn rise(&self, from: Cell, to: Cell) -> Ruling<i64> {
        self.entry_cost(to)?;
        let rise = i64::from(self.scene.elevation(to) - self.scene.elevation(from));
        let exceeds = |limit: Option<u32>, change: i64| limit.is_some_and(|limit| change > limit.into());
        if exceeds(self.profile().climb, rise)
            || exceeds(self.profile().drop, -rise)
            || !self.has_room(from, to)
        {
            return Err(TILEMARCH_REASON_TOO_STEEP);
        }
        Ok(rise.max(0))
    }

    /// Rule 3.
    fn may_cut_corner(&self, from: Cell, to: Cell) -> bool {
        let is_open =
            |a, b| self.crossing(self.scene.edge(a, b)).is_some_and(|edge| edge.extra == 0 && !edge.exhausts);
        let unfenced = |via| is_open(from, via) && is_open(via, to);
        let legal = |via| unfenced(via) && self.rise(from, via).is_ok() && self.rise(via, to).is_ok();
        let mut ways = [cell(from.x, to.y), cell(to.x, from.y)].into_iter();
        match self.profile().corners {
            Corners::Strict => ways.all(legal),
            Corners::OneSide => ways.any(legal),
            Corners::Free => ways.any(unfenced),
        }
    }

    /// Rules 1 to 3, for one cell of the mover and one of a neighbouring column.
    pub fn cell_step(&self, from: Cell, to: Cell) -> Ruling<Step> {
        let (scene, floors) = (self.scene, (self.scene.floor(from), self.scene.floor(to)));
        let [left, entered] = [from, to].map(|end| scene.on_floor(end, floors.0.max(floors.1)));
        let is_straight = scene.grid.share_a_side(left, entered);
        if floors.0 != floors.1 && !is_straight {
            return Err(TILEMARCH_REASON_NOT_ADJACENT);
        }
        let (profile, rise) = (self.profile(), self.rise(from, to)?);
        let edge = self.crossing(scene.edge(left, entered)).ok_or(TILEMARCH_REASON_WALL)?;
        let weight = if is_straight {
            profile.straight
        } else if self.may_cut_corner(from, to) {
            profile.diagonal
        } else {
            return Err(TILEMARCH_REASON_CORNER);
        };
        let entry = edge.entry.map_or(self.entry_cost(to)?, i64::from);
        let extras = i64::from(edge.extra) + i64::from(profile.climb_cost) * rise + self.overlay_extra(to);
        Ok(Step { cost: entry * i64::from(weight) + extras, exhausts: edge.exhausts, is_link: false })
    }

    fn fit(&self, position: Cell) -> Ruling<()> {
        let body = self.body(position);
        body.cells().try_for_each(|cell| self.entry_cost(cell).map(drop))?;
        let is_barred = |a, b| body.contains(b) && self.crossing(self.scene.edge(a, b)).is_none();
        let sides = |a: Cell| [a.offset(-1, 0), a.offset(1, 0), a.offset(0, -1), a.offset(0, 1)];
        let straddles = body.cells().any(|a| sides(a).into_iter().any(|b| is_barred(a, b)));
        if straddles { Err(TILEMARCH_REASON_WALL) } else { Ok(()) }
    }

    pub fn fits(&self, position: Cell) -> bool {
        self.fit(position).is_ok()
    }

    /// Rule 5, of which a step of size 1 is the simplest case.
    fn walk(&self, from: Cell, to: Cell) -> Ruling<Step> {
        let changes_floor = self.scene.floor(from) != self.scene.floor(to);
        if self.scene.distance(from, to) != 1 || (changes_floor && self.unit.size > 1) {
            return Err(TILEMARCH_REASON_NOT_ADJACENT);
        }
        let steps = self.body(from).cells().zip(self.body(to).cells()).map(|(a, b)| self.cell_step(a, b));
        steps.fold(self.fit(to).map(|()| Step::default()), |a, b| match (a, b) {
            (Ok(a), Ok(b)) => Ok(Step { cost: a.cost.max(b.cost), exhausts: a.exhausts || b.exhausts, ..a }),
            (Err(a), Err(b)) => Err(a.min(b)),
            _ => a.and(b),
        })
    }

    /// The link between two positions, if there is one of a kind that the mover can use.
    fn link(&self, from: Cell, to: Cell) -> Option<Step> {
        let (cost, kind) = (*self.scene.links.get(&(from, to))?, self.scene.link_kind(from, to));
        let crossing = self.crossing(kind).filter(|_| from != to && (kind != 0 || self.unit.size == 1))?;
        let overlay = self.body(to).cells().map(|cell| self.overlay_extra(cell)).max()?;
        let cost = i64::from(cost) + i64::from(crossing.extra) + overlay;
        Some(Step { cost, exhausts: crossing.exhausts, is_link: true })
    }

    /// The step and the link between two positions, or whichever is legal, under every rule but 6.
    pub fn steps_among_no_units(&self, from: Cell, to: Cell) -> Ruling<Vec<Step>> {
        let profile = self.profile();
        if !self.body(to).cells().all(|cell| self.scene.contains(cell)) {
            return Err(TILEMARCH_REASON_OFF_BOARD);
        }
        if profile.zone_bars && self.in_zone(from) && self.in_zone(to) {
            return Err(TILEMARCH_REASON_ZONE);
        }
        let walk = self.walk(from, to);
        let mut steps = match self.link(from, to) {
            Some(link) => self.fit(to).map(|()| walk.into_iter().chain([link]).collect())?,
            None => vec![walk?],
        };
        let toll =
            if profile.zone_leave_cost > 0 && self.in_zone(from) { profile.zone_leave_cost } else { 0 };
        let exhausts = self.covers(to, &profile.exhausting)
            || (profile.zone_exhausts
                && self.zone_holders(from).any(|(_, holder)| self.in_zone_of(holder, to)));
        for step in &mut steps {
            step.cost += i64::from(toll);
            step.exhausts |= exhausts;
        }
        Ok(steps)
    }

    pub fn steps(&self, from: Cell, to: Cell) -> Ruling<Vec<Step>> {
        let steps = self.steps_among_no_units(from, to)?;
        if self.obstacle(to).is_some() { Err(TILEMARCH_REASON_UNIT) } else { Ok(steps) }
    }

    /// The running cost after a step, if it is affordable.
    pub fn spend(&self, before: i64, step: Step, budget: i64) -> Option<i64> {
        let after = before + step.cost;
        let affordable = if self.profile().last_step { before < budget } else { after <= budget };
        affordable.then(|| if step.exhausts && budget != NO_BUDGET { after.max(budget) } else { after })
    }

    /// The running cost at `to`, by the better of the step and the link.
    pub fn advance(&self, (from, before): (Cell, i64), to: Cell, budget: i64) -> Ruling<i64> {
        let costs = self.steps(from, to)?.into_iter().filter_map(|step| self.spend(before, step, budget));
        costs.min().ok_or(TILEMARCH_REASON_OVER_BUDGET)
    }

    /// A step's risk, as far as the question counts it.
    pub fn risk(&self, from: Cell, to: Cell) -> i64 {
        if !self.question.safest {
            return 0;
        }
        let of_cell = |cell| {
            let listed = self.question.risks.iter().filter(|(at, _)| *at == cell).map(|(_, risk)| risk);
            listed
                .chain(self.profile().risks.get(&self.scene.terrain_at(cell)))
                .map(|&risk| i64::from(risk))
                .sum()
        };
        let entered: i64 = self.body(to).cells().map(of_cell).max().expect("no body is empty");
        let left = self.zone_holders(from).filter(|(_, holder)| !self.in_zone_of(holder, to)).count();
        (entered + left as i64 * i64::from(self.profile().zone_leave_risk)).min(255)
    }
}
