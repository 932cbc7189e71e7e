//! What a mover sees: from its cells and the places that it peeks from, past other units, and over an area.

use super::mover::Mover;
use super::sight::sees_past;
use super::{listed, outcome};
use crate::support::question::{Entry, Reply};
use crate::support::scene::{Area, Cell, Grid, Scene, Unit, cell};
use std::collections::{BTreeMap, BTreeSet};
use tilemarch::ffi::*;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Cell(Cell),
    Unit(&'a Unit),
}

impl Target<'_> {
    pub fn body(self) -> Area {
        match self {
            Target::Cell(cell) => Area::square(cell, 1),
            Target::Unit(unit) => unit.body(),
        }
    }
}

impl Scene {
    /// The cells from which a unit at this position looks and is seen: its own, and those that it peeks from.
    pub fn places(&self, unit: &Unit, at: Cell) -> Vec<Cell> {
        let mut places: Vec<_> = Area::square(at, unit.size).cells().collect();
        if unit.peeks && unit.size == 1 && !self.grid.is_hex() {
            let is_screened = |side| self.is_opaque(side) || self.has_opaque_edge(at, side);
            let can_lean =
                |&to: &Cell| !is_screened(to) && Mover::alone(self, unit).cell_step(at, to).is_ok();
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                if is_screened(at.offset(dx, dy)) {
                    places.extend([at.offset(dy, dx), at.offset(-dy, -dx)].into_iter().filter(can_lean));
                }
            }
        }
        places
    }
}

impl Mover<'_> {
    fn places_of(&self, target: Target) -> Vec<Cell> {
        match target {
            Target::Unit(unit) => self.scene.places(unit, unit.at),
            Target::Cell(cell) => {
                let standing = self.others.iter().map(|&(_, other)| other).filter(|other| other.at == cell);
                let peekers = standing.chain(self.quarry).filter(|unit| unit.size == 1 && unit.peeks);
                peekers.flat_map(|unit| self.scene.places(unit, cell)).chain([cell]).collect()
            }
        }
    }

    pub fn sees(&self, position: Cell, target: Target) -> bool {
        let is_at_an_end = |body: &Area| body.contains(position) || body.contains(target.body().origin);
        let others = self.others.iter().filter(|_| self.question.units_block);
        let bodies: Vec<_> =
            others.map(|(_, other)| other.body()).filter(|body| !is_at_an_end(body)).collect();
        let (eyes, places) = (self.scene.places(&self.unit, position), self.places_of(target));
        eyes.iter().any(|&eye| places.iter().any(|&place| sees_past(self.scene, eye, place, &bodies)))
    }

    pub fn sight(&self) -> Reply {
        let target = self.target_cell().or(self.targets().first().map(|&(_, unit)| Target::Unit(unit)));
        let seen = target.is_some_and(|target| self.sees(self.unit.at, target));
        outcome(if seen { TILEMARCH_OUTCOME_SEEN } else { TILEMARCH_OUTCOME_HIDDEN })
    }

    /// The surfaces within the radius, seen or not.
    fn surroundings(&self, radius: i32) -> impl Iterator<Item = Cell> {
        let distance =
            |cell| self.scene.gap(self.question.measure.metric, self.unit.body(), Area::square(cell, 1));
        self.scene.cells().filter(move |&cell| self.scene.is_surface(cell) && distance(cell) <= radius)
    }

    fn view(&self, radius: i32) -> BTreeSet<Cell> {
        self.surroundings(radius).filter(|&cell| self.sees(self.unit.at, Target::Cell(cell))).collect()
    }

    /// Whether `clear`, which is seen, lights the opaque cell beside it.
    fn lights(&self, clear: Cell, wall: Cell) -> bool {
        let (scene, body) = (self.scene, self.unit.body());
        let is_open = |a, b| !scene.has_opaque_edge(a, b);
        if scene.grid.is_hex() {
            return is_open(clear, wall)
                && scene.distance(body.origin, clear) <= scene.distance(body.origin, wall);
        }
        let along_axes = |cell| {
            let (eye, cell) = (scene.column(body.origin), scene.column(cell));
            let outside = |offset: i32| (-offset).max(offset - (body.width - 1)).max(0);
            (outside(cell.x - eye.x), outside(cell.y - eye.y))
        };
        let (near, far) = (along_axes(clear), along_axes(wall));
        let ways = [cell(clear.x, wall.y), cell(wall.x, clear.y)];
        let touches = if scene.grid.share_a_side(clear, wall) {
            is_open(clear, wall)
        } else {
            ways.into_iter().any(|via| is_open(clear, via) && is_open(via, wall))
        };
        touches && near.0 <= far.0 && near.1 <= far.1
    }

    fn lit_walls(&self, view: &BTreeSet<Cell>, radius: i32) -> Vec<Cell> {
        let touching = if self.scene.grid.is_hex() { self.scene.grid } else { Grid::Square8 };
        let is_lit = |&wall: &Cell| {
            let mut seen = touching.neighbours(wall).filter(|other| view.contains(other));
            seen.any(|other| !self.scene.is_opaque(other) && self.lights(other, wall))
        };
        let walls =
            self.surroundings(radius).filter(|&cell| self.question.lit_walls && self.scene.is_opaque(cell));
        walls.filter(is_lit).collect()
    }

    pub fn visible(&self, radius: i32) -> Reply {
        let mut view = self.view(radius);
        view.extend(self.lit_walls(&view, radius));
        listed(view.into_iter().map(|cell| Entry::new(cell, 0)))
    }

    pub fn visible_to_team(&self, radius: i32) -> Reply {
        let own = self.question.unit.filter(|key| !self.question.ignore.contains(key));
        let units: Vec<_> = self.others.iter().copied().chain(own.map(|key| (key, &self.unit))).collect();
        let (mut cells, mut walls) = (BTreeSet::new(), Vec::new());
        for &(key, unit) in units.iter().filter(|(_, other)| !self.is_enemy(other)) {
            let others = units.iter().copied().filter(|&(other, _)| other != key).collect();
            let viewer = Mover { unit: unit.clone(), others, ..self.clone() };
            let view = viewer.view(radius);
            walls.extend(viewer.lit_walls(&view, radius));
            cells.extend(view);
        }
        cells.extend(walls);
        let first_cell = |unit: &Unit| unit.body().cells().find(|cell| cells.contains(cell));
        let seen: BTreeMap<_, _> =
            units.iter().filter_map(|&(key, unit)| Some((first_cell(unit)?, key))).collect();
        let seen = seen.into_values().collect();
        Reply { seen, ..listed(cells.into_iter().map(|cell| Entry::new(cell, 0))) }
    }
}
