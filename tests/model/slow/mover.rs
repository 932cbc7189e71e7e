//! Whoever a question is about, and where it can stand.

use crate::support::question::Question;
use crate::support::scene::{Area, Cell, Key, Profile, Scene, Unit};
use std::sync::LazyLock;

#[derive(Clone)]
pub struct Mover<'a> {
    pub scene: &'a Scene,
    pub question: &'a Question,
    pub unit: Unit,
    /// The units that are present, other than the mover.
    pub others: Vec<(Key, &'a Unit)>,
    pub minds_zones: bool,
    /// For an attacker in a threat, the unit that it is asked for.
    pub quarry: Option<&'a Unit>,
}

impl<'a> Mover<'a> {
    pub fn new(scene: &'a Scene, question: &'a Question) -> Mover<'a> {
        let unit = match question.unit {
            Some(key) => question.what_if.applied_to(&scene.units[&key]),
            None => Unit { profile: question.profile, ..Unit::new(question.start, question.team) },
        };
        let counts = |key: &Key| Some(*key) != question.unit && !question.ignore.contains(key);
        let others = scene.present().filter(|(key, _)| counts(key)).collect();
        Mover { scene, question, unit, others, minds_zones: true, quarry: None }
    }

    /// A unit as a mover that has the board to itself, with no overlay.
    pub fn alone(scene: &'a Scene, unit: &Unit) -> Mover<'a> {
        static NOTHING: LazyLock<Question> = LazyLock::new(Question::default);
        let (question, unit) = (&*NOTHING, unit.clone());
        Mover { scene, question, unit, others: Vec::new(), minds_zones: false, quarry: None }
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

    /// Whether the mover would be on any of these terrains.
    pub fn covers(&self, position: Cell, terrains: &[u16]) -> bool {
        self.body(position).cells().any(|cell| terrains.contains(&self.scene.terrain_at(cell)))
    }

    pub fn is_stop(&self, position: Cell) -> bool {
        position == self.unit.at
            || (self.occupant(position).is_none() && !self.covers(position, &self.profile().pass_only))
    }

    /// The cells that a step or link might join to this one, either way. Neighbours come first, in order.
    pub fn around(&self, cell: Cell) -> Vec<Cell> {
        let links = self.scene.links.keys().filter(|&&(from, to)| from == cell || to == cell);
        let linked = links.map(|&(from, to)| if from == cell { to } else { from });
        let columns = self.scene.grid.neighbours(self.scene.column(cell));
        let columns = columns.filter(|&column| self.scene.area.contains(column));
        columns.flat_map(|column| self.scene.stack(column)).chain(linked).collect()
    }
}
