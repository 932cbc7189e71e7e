//! The rules of a single step.

use crate::support::question::Question;
use crate::support::scene::{Area, Cell, Corners, Key, Profile, Scene, Unit, cell};
use tilemarch::ffi::*;

/// A cost, or the lowest `TILEMARCH_REASON_*` that forbids the step.
type Step = Result<i64, u32>;

#[derive(Clone)]
pub struct Mover<'a> {
    pub scene: &'a Scene,
    pub question: &'a Question,
    pub unit: Unit,
    /// The units that are present, other than the mover.
    pub others: Vec<(Key, &'a Unit)>,
    pub minds_zones: bool,
}

impl<'a> Mover<'a> {
    pub fn new(scene: &'a Scene, question: &'a Question) -> Mover<'a> {
        let unit = match question.unit {
            Some(key) => question.what_if.applied_to(&scene.units[&key]),
            None => Unit { profile: question.profile, ..Unit::new(question.start, question.team) },
        };
        let counts = |key: &Key| Some(*key) != question.unit && !question.ignore.contains(key);
        let others = scene.present().filter(|(key, _)| counts(key)).collect();
        Mover { scene, question, unit, others, minds_zones: true }
    }

    /// The same mover, starting elsewhere.
    pub fn placed(&self, at: Cell) -> Mover<'a> {
        Mover { unit: Unit { at, ..self.unit.clone() }, ..self.clone() }
    }

    pub fn without_zones(&self) -> Mover<'a> {
        Mover { minds_zones: false, ..self.clone() }
    }

    pub fn profile(&self) -> &'a Profile {
        &self.scene.profiles[&self.unit.profile]
    }

    pub fn body(&self, position: Cell) -> Area {
        Area::square(position, self.unit.size)
    }

    pub fn is_enemy(&self, other: &Unit) -> bool {
        let (a, b) = (self.unit.team, other.team);
        a != b && !self.scene.alliances.contains(&(a.min(b), a.max(b)))
    }

    fn entry_cost(&self, cell: Cell) -> Step {
        if !self.scene.area.contains(cell) {
            return Err(TILEMARCH_REASON_OFF_BOARD);
        }
        let (terrain, costs) = (self.scene.terrain[self.scene.area.index(cell)], &self.profile().costs);
        let cost =
            if costs.is_empty() { terrain } else { costs.get(usize::from(terrain)).copied().unwrap_or(0) };
        let closed = self.question.overlay.iter().any(|change| change.cell == cell && change.closed);
        if cost == 0 || closed { Err(TILEMARCH_REASON_IMPASSABLE) } else { Ok(cost.into()) }
    }

    fn extra(&self, cell: Cell) -> i64 {
        let changes = self.question.overlay.iter().filter(|change| change.cell == cell);
        changes.map(|change| i64::from(change.extra)).sum()
    }

    /// Rule 1, and what the step costs.
    fn enter(&self, from: Cell, to: Cell, weight: u32) -> Step {
        let (entry, profile) = (self.entry_cost(to)?, self.profile());
        let height = |cell| i64::from(self.scene.heights[self.scene.area.index(cell)]);
        let rise = height(to) - height(from);
        let exceeds = |limit: Option<u32>, change: i64| limit.is_some_and(|limit| change > limit.into());
        if exceeds(profile.climb, rise) || exceeds(profile.drop, -rise) {
            return Err(TILEMARCH_REASON_TOO_STEEP);
        }
        Ok(entry * i64::from(weight) + i64::from(profile.climb_cost) * rise.max(0) + self.extra(to))
    }

    fn wall(&self, from: Cell, to: Cell) -> bool {
        self.scene.walls.contains(&(from, to))
    }

    /// Rules 1 and 2.
    fn straight(&self, from: Cell, to: Cell) -> Step {
        let cost = self.enter(from, to, self.profile().straight)?;
        if self.wall(from, to) { Err(TILEMARCH_REASON_WALL) } else { Ok(cost) }
    }

    /// Rules 1 and 3.
    fn diagonal(&self, from: Cell, to: Cell) -> Step {
        let cost = self.enter(from, to, self.profile().diagonal)?;
        let mut ways = [cell(from.x, to.y), cell(to.x, from.y)].into_iter();
        let legal = |via| self.straight(from, via).is_ok() && self.straight(via, to).is_ok();
        let allowed = match self.profile().corners {
            Corners::Strict => ways.all(legal),
            Corners::OneSide => ways.any(legal),
            Corners::Free => ways.any(|via| !self.wall(from, via) && !self.wall(via, to)),
        };
        if allowed { Ok(cost) } else { Err(TILEMARCH_REASON_CORNER) }
    }

    fn straddles_a_wall(&self, position: Cell) -> bool {
        let body = self.body(position);
        self.unit.size > 1 && self.scene.walls.iter().any(|&(a, b)| body.contains(a) && body.contains(b))
    }

    /// Rule 5, of which a step of size 1 is the simplest case.
    fn walk(&self, from: Cell, to: Cell) -> Step {
        if self.scene.grid.distance(from, to) != 1 {
            return Err(TILEMARCH_REASON_NOT_ADJACENT);
        }
        let step = if self.scene.grid.share_a_side(from, to) { Self::straight } else { Self::diagonal };
        let steps = self.body(from).cells().zip(self.body(to).cells()).map(|(a, b)| step(self, a, b));
        let straddle = if self.straddles_a_wall(to) { Err(TILEMARCH_REASON_WALL) } else { Ok(0) };
        steps.fold(straddle, |a, b| match (a, b) {
            (Ok(a), Ok(b)) => Ok(a.max(b)),
            (Err(a), Err(b)) => Err(a.min(b)),
            _ => a.and(b),
        })
    }

    /// What a link costs, if there is one that the mover can use.
    fn link(&self, from: Cell, to: Cell) -> Option<i64> {
        let cost = self.scene.links.get(&(from, to)).filter(|_| self.unit.size == 1 && from != to)?;
        Some(i64::from(*cost) + self.extra(to))
    }

    /// Rules 1 to 5, and the cost of leaving a zone.
    pub fn step_among_no_units(&self, from: Cell, to: Cell) -> Step {
        if !self.body(to).cells().all(|cell| self.scene.area.contains(cell)) {
            return Err(TILEMARCH_REASON_OFF_BOARD);
        }
        let walk = self.walk(from, to);
        let cost = match self.link(from, to) {
            Some(link) => self.entry_cost(to).map(|_| link.min(walk.unwrap_or(link)))?,
            None => walk?,
        };
        let toll = self.profile().zone_leave_cost;
        Ok(if toll > 0 && self.in_zone(from) { cost + i64::from(toll) } else { cost })
    }

    /// Whether the way between two cells is a step, with no link that is cheaper.
    pub fn walks(&self, from: Cell, to: Cell) -> bool {
        self.walk(from, to).is_ok_and(|walk| self.link(from, to).is_none_or(|link| walk <= link))
    }

    pub fn step(&self, from: Cell, to: Cell) -> Step {
        let cost = self.step_among_no_units(from, to)?;
        if self.obstacle(to).is_some() { Err(TILEMARCH_REASON_UNIT) } else { Ok(cost) }
    }

    fn first_overlapped(&self, position: Cell, counts: impl Fn(&Unit) -> bool) -> Option<Key> {
        let on = |cell| self.others.iter().find(|(_, other)| other.body().contains(cell) && counts(other));
        self.body(position).cells().find_map(on).map(|&(key, _)| key)
    }

    /// Rule 6.
    pub fn obstacle(&self, position: Cell) -> Option<Key> {
        let Profile { cross_enemies, cross_friends, .. } = *self.profile();
        self.first_overlapped(
            position,
            |other| if self.is_enemy(other) { !cross_enemies } else { !cross_friends },
        )
    }

    pub fn occupant(&self, position: Cell) -> Option<Key> {
        self.first_overlapped(position, |_| true)
    }

    pub fn is_stop(&self, position: Cell) -> bool {
        position == self.unit.at || self.occupant(position).is_none()
    }

    pub fn fits(&self, position: Cell) -> bool {
        self.body(position).cells().all(|cell| self.entry_cost(cell).is_ok())
            && !self.straddles_a_wall(position)
    }

    /// The enemies in whose zones the mover would be.
    pub fn zone_holders(&self, position: Cell) -> impl Iterator<Item = (Key, &'a Unit)> {
        let borders = |other: &Unit, cell| self.scene.grid.gap(Area::square(cell, 1), other.body()) == 1;
        self.others.iter().copied().filter(move |(_, other)| {
            self.minds_zones
                && other.zone
                && self.is_enemy(other)
                && self.body(position).cells().any(|cell| borders(other, cell))
        })
    }

    fn in_zone(&self, position: Cell) -> bool {
        self.zone_holders(position).next().is_some()
    }

    /// Whether a step that ends here is the last of its move.
    pub fn halts_at(&self, position: Cell) -> bool {
        self.profile().zone_stops && self.in_zone(position)
    }

    /// The cells that a step or link might join to this one, either way. Neighbours come first, in order.
    pub fn around(&self, cell: Cell) -> Vec<Cell> {
        let links = self.scene.links.keys().filter(|&&(from, to)| from == cell || to == cell);
        let linked = links.map(|&(from, to)| if from == cell { to } else { from });
        self.scene
            .grid
            .neighbours(cell)
            .filter(|&other| self.scene.area.contains(other))
            .chain(linked)
            .collect()
    }
}
