//! The rules of reach, sight and cover, of which each seed has none, a few or all.

use super::Dice;
use crate::support::question::{Effect, Query, Question, Shape, WhatIf};
use crate::support::scene::{Cell, Cover, Edit, Measure, Metric, Scene, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tactic {
    Floors,
    Metrics,
    /// `up`, `down` and `lob`.
    Heights,
    DistanceZero,
    OpaqueEdges,
    Eye,
    Peeking,
    LitWalls,
    UnitsBlock,
}

impl Tactic {
    pub const ALL: [Tactic; 9] = {
        use Tactic::*;
        [Floors, Metrics, Heights, DistanceZero, OpaqueEdges, Eye, Peeking, LitWalls, UnitsBlock]
    };

    pub fn some(rng: &mut fastrand::Rng) -> Vec<Tactic> {
        let mut rules = Tactic::ALL[1..].to_vec();
        rng.shuffle(&mut rules);
        rules.truncate([0, 0, 0, 1, 1, 2, 3, 4, 6, 8][rng.usize(..10)]);
        rules.extend((rng.u32(..5) == 0).then_some(Tactic::Floors));
        rules
    }
}

impl Dice {
    /// Whether the seed has this rule, and plays it this time.
    pub fn plays(&mut self, rule: Tactic, chance: i32) -> bool {
        self.tactics.contains(&rule) && self.percent(chance)
    }

    pub fn metric(&mut self, scene: &Scene) -> Metric {
        use Metric::*;
        if scene.grid.is_hex() {
            Grid
        } else {
            self.pick(&[Grid, Manhattan, Chebyshev, Alternating, Round, Round])
        }
    }

    fn limit(&mut self) -> Option<u16> {
        self.pick(&[None, None, None, Some(0), Some(1), Some(2), Some(4), Some(65535)])
    }

    fn measure(&mut self, scene: &Scene) -> Measure {
        let mut measure = Measure::default();
        if self.plays(Tactic::Metrics, 80) {
            measure.metric = self.metric(scene);
        }
        if self.plays(Tactic::Heights, 80) {
            (measure.up, measure.down) = (self.limit(), self.limit());
            measure.lob = self.pick(&[None, None, Some(1), Some(1), Some(2), Some(3), Some(65535)]);
        }
        measure
    }

    pub(super) fn tactical_unit(&mut self, scene: &Scene, mut unit: Unit) -> Unit {
        unit.measure = self.measure(scene);
        unit.peeks = self.plays(Tactic::Peeking, 65);
        for rule in [Tactic::OpaqueEdges, Tactic::Eye, Tactic::Peeking] {
            unit.needs_sight |= self.plays(rule, 25);
        }
        unit
    }

    pub(super) fn tactical_what_if(&mut self, scene: &Scene, what_if: WhatIf) -> WhatIf {
        let Measure { metric, up, down, lob } =
            if self.percent(40) { self.measure(scene) } else { Measure::default() };
        WhatIf { metric: (metric != Metric::Grid).then_some(metric), up, down, lob, ..what_if }
    }

    fn opaque_edges(&mut self) -> Vec<u8> {
        self.pick(&[&[][..], &[1], &[2], &[1, 3], &[3, 2, 2, 255], &[1, 2, 3, 4]]).to_vec()
    }

    fn eye(&mut self, scene: &Scene) -> u16 {
        let highest = scene.storey() as u16 - 1;
        self.pick(&[1, 1, highest.min(2), highest])
    }

    fn cover(&mut self) -> Cover {
        let level = |dice: &mut Dice| dice.pick(&[0, 1, 1, 2, 2, 3, 255]);
        let terrain = self.several(0..=4, |dice| (dice.pick(&[0, 0, 2, 3, 4, 300]), level(dice)));
        let edges = self.several(0..=5, |dice| (dice.pick(&[1, 1, 2, 3, 4, 255]), level(dice)));
        Cover { terrain: terrain.into_iter().collect(), edges: edges.into_iter().collect() }
    }

    /// What the rules of this seed need in order to matter.
    pub(super) fn add_tactics(&mut self, scene: &mut Scene) {
        scene.cover = if self.percent(80) { self.cover() } else { Cover::default() };
        if self.plays(Tactic::Eye, 90) {
            scene.storey = scene.storey.or(self.pick(&[None, None, Some(2), Some(7)]));
            scene.eye = Some(self.eye(scene));
        }
        let is_level = scene.upper_floors == 0 && scene.heights.iter().all(|&height| height == 0);
        if is_level && (self.plays(Tactic::Eye, 80) || self.plays(Tactic::Heights, 80)) {
            let (share, highest) = (self.pick(&[10, 40, 100]), self.pick(&[2, 3, 6, 12]));
            scene.heights.fill_with(|| if self.percent(share) { self.roll(0..=highest) as i16 } else { 0 });
        }
        if self.plays(Tactic::Peeking, 70) || self.plays(Tactic::LitWalls, 70) {
            scene.opaque = self.pick(&[&[0, 2][..], &[0, 3], &[0, 4]]).to_vec();
        }
        if self.plays(Tactic::OpaqueEdges, 90) {
            scene.opaque_edges = Some(self.opaque_edges());
            for _ in 0..self.roll(1..=scene.terrain.len() as i32).min(150) {
                self.edge(scene).iter().for_each(|edit| scene.apply(edit));
            }
        }
    }

    pub(super) fn tactical_edit(&mut self, scene: &Scene) -> Option<Edit> {
        if self.plays(Tactic::Eye, 35) {
            Some(Edit::Eye(self.percent(70).then(|| self.eye(scene))))
        } else if self.plays(Tactic::OpaqueEdges, 50) {
            Some(Edit::OpaqueEdges(self.opaque_edges()))
        } else {
            self.percent(30).then(|| Edit::Cover(self.cover()))
        }
    }

    /// Fills in an `Area` question that has its origin.
    pub(super) fn aim(&mut self, scene: &Scene, question: &mut Question) {
        let goal = question.goal;
        let nearby = self.spot_near(scene, goal, 3);
        let beyond = scene.column(nearby).offset(self.roll(-40..=40), 0);
        let aims = [nearby, nearby, self.spot(scene), beyond];
        let aim = self.pick(&aims);
        let shape = self.pick(&[Shape::Burst, Shape::Cone, Shape::NarrowCone, Shape::Line]);
        let distances = match self.percent(70) {
            true => (self.pick(&[0, 0, 1, 2])..=self.pick(&[1, 2, 4, 7, 12, 63])).collect(),
            false => self.weapon(),
        };
        let shape = if scene.column(aim) == scene.column(goal) { Shape::Burst } else { shape };
        let aim = if shape == Shape::Burst { Cell::default() } else { aim };
        question.effect = Effect { shape, aim, distances, needs_sight: self.percent(40) };
        question.measure =
            Measure { metric: self.metric(scene), up: self.limit(), down: self.limit(), lob: None };
        question.what_if = WhatIf { at: question.what_if.at, ..WhatIf::default() };
    }

    pub(super) fn tactical_question(&mut self, scene: &Scene, question: &mut Question) {
        if matches!(question.query, Query::Sight | Query::Visible) {
            question.units_block = self.plays(Tactic::UnitsBlock, 70);
        }
        if question.query == Query::Visible {
            question.lit_walls = self.plays(Tactic::LitWalls, 80);
            // A request has one metric, for its radius or for its what-if's weapon.
            question.what_if =
                WhatIf { weapon: None, metric: None, up: None, down: None, lob: None, ..question.what_if };
            question.measure.metric = self.measure(scene).metric;
        }
    }
}
