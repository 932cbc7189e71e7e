//! The ground rules, of which each seed has none, a few or many.

use super::Dice;
use crate::support::question::{Query, Question};
use crate::support::scene::{Cell, Crossing, Edit, Profile, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    EdgeKinds,
    LinkKinds,
    /// Of edges and links, as well as of terrain.
    Exhaustion,
    ZoneExhausts,
    LastStep,
    PassOnly,
    ZoneByStep,
    ZoneBars,
    Risk,
    FieldValues,
}

/// The last is at the limit.
const KINDS: [u8; 5] = [1, 2, 3, 4, 255];

impl Ground {
    pub const ALL: [Ground; 10] = {
        use Ground::*;
        [
            EdgeKinds,
            LinkKinds,
            Exhaustion,
            ZoneExhausts,
            LastStep,
            PassOnly,
            ZoneByStep,
            ZoneBars,
            Risk,
            FieldValues,
        ]
    };

    /// Alone, a rule shows on a fast kernel what the others would hide. Together they show how they meet.
    pub fn some(rng: &mut fastrand::Rng) -> Vec<Ground> {
        let mut rules = Ground::ALL.to_vec();
        rng.shuffle(&mut rules);
        rules.truncate([0, 0, 0, 1, 1, 2, 3, 5, 7, 10][rng.usize(..10)]);
        rules
    }
}

impl Dice {
    /// Whether the seed has this rule, and uses it this time.
    pub(super) fn uses(&mut self, rule: Ground, chance: i32) -> bool {
        self.ground.contains(&rule) && self.percent(chance)
    }

    fn terrains(&mut self) -> Vec<u16> {
        self.pick(&[&[2][..], &[2], &[3], &[2, 4], &[1], &[0, 3, 65535]]).to_vec()
    }

    fn risk(&mut self) -> u8 {
        self.pick(&[0, 1, 1, 1, 2, 3, 5, 130, 255])
    }

    fn crossing(&mut self) -> Crossing {
        Crossing {
            extra: self.pick(&[0, 0, 0, 0, 1, 2, 7, 300]),
            entry: self.pick(&[None, None, None, Some(1), Some(1), Some(4), Some(300)]),
            exhausts: self.uses(Ground::Exhaustion, 40),
        }
    }

    pub(super) fn ground_profile(&mut self, mut profile: Profile) -> Profile {
        for kind in KINDS {
            let chance = if kind == 1 { 15 } else { 75 };
            if self.uses(Ground::EdgeKinds, chance) || self.uses(Ground::LinkKinds, chance) {
                profile.edges.insert(kind, self.crossing());
            }
        }
        if self.uses(Ground::Exhaustion, 60) {
            profile.exhausting = self.terrains();
        }
        if self.uses(Ground::PassOnly, 80) {
            profile.pass_only = self.terrains();
        }
        if self.uses(Ground::Risk, 70) {
            profile.risks = self.terrains().into_iter().map(|terrain| (terrain, self.risk())).collect();
        }
        if self.uses(Ground::Risk, 50) {
            profile.zone_leave_risk = self.risk();
        }
        profile.zone_stops |= self.uses(Ground::ZoneByStep, 60);
        profile.last_step = self.uses(Ground::LastStep, 80);
        profile.zone_exhausts = self.uses(Ground::ZoneExhausts, 80);
        profile.zone_bars = self.uses(Ground::ZoneBars, 70);
        profile
    }

    pub(super) fn add_ground(&mut self, scene: &mut Scene) {
        let mut edits = Vec::new();
        if self.uses(Ground::EdgeKinds, 90) {
            for _ in 0..self.roll(1..=scene.terrain.len() as i32).min(200) {
                if let Some(Edit::Edge(from, to, kind)) = self.edge(scene) {
                    edits.push(Edit::Edge(from, to, kind));
                    edits.extend(self.percent(70).then_some(Edit::Edge(to, from, kind)));
                }
            }
        }
        if self.uses(Ground::LinkKinds, 90) {
            edits.extend(self.several(1..=10, |dice| dice.link_of_a_kind(scene)));
        }
        // Walls out of a unit's cells are what cut its zone short.
        for unit in scene.units.values().filter(|unit| unit.zone_by_step && !unit.absent) {
            let sides =
                unit.body().cells().flat_map(|from| scene.grid.neighbours(from).map(move |to| (from, to)));
            let walled = sides.filter(|&(_, to)| scene.contains(to) && self.percent(30));
            edits.extend(walled.map(|(from, to)| Edit::Edge(from, to, 1)));
        }
        edits.iter().for_each(|edit| scene.apply(edit));
    }

    pub(super) fn ground_edit(&mut self, scene: &Scene) -> Option<Edit> {
        if self.uses(Ground::LinkKinds, 40) {
            Some(self.link_of_a_kind(scene))
        } else if self.uses(Ground::EdgeKinds, 100) {
            self.edge(scene)
        } else {
            None
        }
    }

    /// Often an edge that has a kind already, which may be set again, cleared, or taken for a wall.
    pub(super) fn edge(&mut self, scene: &Scene) -> Option<Edit> {
        let from = self.spot(scene);
        let fresh = (from, self.beside(scene, from, 1));
        let standing: Vec<_> = scene.edges.keys().chain(&scene.walls).copied().chain([fresh]).collect();
        let (from, to) = if self.percent(40) { self.pick(&standing) } else { fresh };
        if scene.grid.share_a_side(from, to) && self.percent(10) {
            return Some(Edit::Wall { from, to, one_way: self.percent(50), remove: self.percent(50) });
        }
        let kind = if self.percent(15) { 0 } else { self.pick(&KINDS) };
        (scene.grid.distance(from, to) == 1).then_some(Edit::Edge(from, to, kind))
    }

    /// Often from beside a unit, so that large ones meet it, or in place of another link.
    fn link_of_a_kind(&mut self, scene: &Scene) -> Edit {
        let (from, to) = self.link_ends(scene);
        let mut ends = vec![(from, to)];
        ends.extend(self.key(scene).map(|key| (self.spot_near(scene, scene.units[&key].at, 1), to)));
        if self.percent(30) {
            ends.extend(scene.links.keys());
        }
        let (from, to) = self.pick(&ends);
        Edit::LinkOfKind(from, to, self.link_cost(), self.pick(&KINDS))
    }

    pub fn risks(&mut self, scene: &Scene, start: Cell) -> Vec<(Cell, u8)> {
        self.several(0..=20, |dice| (dice.spot_near(scene, start, 4), dice.risk()))
    }

    pub(super) fn ground_question(&mut self, scene: &Scene, start: Cell, question: &mut Question) {
        use Query::*;
        if matches!(question.query, Path | Range | RangePath | Approach) && self.uses(Ground::Risk, 80) {
            (question.safest, question.risks) = (self.percent(90), self.risks(scene, start));
        }
        if question.query == Field && self.uses(Ground::FieldValues, 80) {
            // Goals on units are where the waiver of rule 6 matters.
            question.cells.extend(self.key(scene).map(|key| scene.units[&key].at));
            question.cells.extend(self.several(0..=3, |dice| dice.spot(scene)));
            let spread = self.pick(&[2, 9, 9, 100, i32::MAX]);
            if self.percent(85) {
                question.values = question.cells.iter().map(|_| self.roll(-spread..=spread)).collect();
            }
            question.budget = self.percent(50).then(|| self.pick(&[0, 1, 3, 6, 10, 50, i32::MAX]));
        }
    }
}
