//! The cells that an effect covers.

use super::listed;
use super::mover::Mover;
use super::views::Target;
use crate::support::question::{Entry, Reply, Shape};
use crate::support::scene::{Area, Cell, Grid, Unit};

/// All three cells are columns.
fn covers(grid: Grid, shape: Shape, origin: Cell, aim: Cell, cell: Cell) -> bool {
    if shape == Shape::Burst {
        return true;
    }
    let (axis, arrow) = (grid.arrow(origin, aim), grid.arrow(origin, cell));
    let dot = |a, b| i128::from(grid.dot(a, b));
    let ahead = dot(axis, arrow);
    let has_squared_cosine =
        |over: i128, under: i128| ahead * ahead * under >= dot(axis, axis) * dot(arrow, arrow) * over;
    let sides = || grid.corner_sides(origin, aim, cell);
    ahead > 0
        && match shape {
            Shape::Line => sides().any(|side| side < 0) && sides().any(|side| side > 0),
            _ if grid.is_hex() => has_squared_cosine(3, 4),
            Shape::Cone => has_squared_cosine(1, 2),
            _ => has_squared_cosine(4, 5),
        }
}

impl Mover<'_> {
    pub fn area(&self) -> Reply {
        let (scene, question) = (self.scene, self.question);
        let (origin, effect) = (question.goal, &question.effect);
        let own = question.unit.filter(|key| !question.ignore.contains(key));
        let others = self.others.iter().copied().chain(own.map(|key| (key, &self.unit))).collect();
        let source = Mover { unit: Unit::new(origin, 0), others, ..self.clone() };
        let is_covered = |&cell: &Cell| {
            scene.is_surface(cell)
                && scene.reaches(
                    &effect.distances,
                    question.measure,
                    source.unit.body(),
                    Area::square(cell, 1),
                )
                && covers(
                    scene.grid,
                    effect.shape,
                    scene.column(origin),
                    scene.column(effect.aim),
                    scene.column(cell),
                )
                && (!effect.needs_sight || source.sees(origin, Target::Cell(cell)))
        };
        let entry = |cell| Entry::new(cell, source.occupant(cell).map_or(-1, |key| key as i64));
        listed(scene.cells().filter(is_covered).map(entry))
    }
}
