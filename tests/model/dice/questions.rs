//! Random questions that the library must accept.

use super::{Dice, Rules};
use crate::slow::mover::Mover;
use crate::support::question::{OverlayCell, Query, Question, WhatIf};
use crate::support::scene::{Area, Cell, Key, Scene};
use std::ops::RangeInclusive;

impl Query {
    pub const ALL: [Query; 16] = {
        use Query::*;
        [
            Path, Range, RangePath, Approach, Attack, AttackFrom, Threat, ThreatAt, Field, Route, Steer,
            Validate, Sight, Visible, Area, Cover,
        ]
    };
}

impl Dice {
    pub fn key(&mut self, scene: &Scene) -> Option<Key> {
        (!scene.units.is_empty()).then(|| self.pick(&scene.units.keys().copied().collect::<Vec<_>>()))
    }

    fn keys(&mut self, scene: &Scene, count: RangeInclusive<i32>) -> Vec<Key> {
        self.several(count, |dice| dice.key(scene)).into_iter().flatten().collect()
    }

    /// Any of the changes, to where the unit has room.
    pub fn what_if(&mut self, scene: &Scene, key: Key) -> WhatIf {
        let (unit, at) = (&scene.units[&key], self.spot(scene));
        let profile = self.percent(40).then(|| self.profile_number(scene));
        let what_if = WhatIf {
            at: (self.percent(70) && scene.has_room(key, Area::square(at, unit.size))).then_some(at),
            profile,
            points: self.percent(40).then(|| self.budget(&scene.profiles[&profile.unwrap_or(unit.profile)])),
            weapon: self.percent(40).then(|| self.weapon()),
            needs_sight: self.percent(20).then(|| self.percent(50)),
            stationary: self.percent(20).then(|| self.percent(50)),
            ..WhatIf::default()
        };
        self.tactical_what_if(scene, what_if)
    }

    /// Who asks, and what they leave out or add. Nothing is asked yet.
    pub fn mover(&mut self, scene: &Scene, rules: Rules) -> Question {
        let mut question = match self.key(scene).filter(|key| !scene.units[key].absent && self.percent(75)) {
            Some(key) if self.percent(20) => {
                Question { unit: Some(key), what_if: self.what_if(scene, key), ..Question::default() }
            }
            Some(key) => Question { unit: Some(key), ..Question::default() },
            None => Question {
                start: self.spot(scene),
                profile: self.profile_number(scene),
                team: self.team(scene),
                ..Question::default()
            },
        };
        if self.percent(25) {
            question.ignore = self.keys(scene, 1..=3);
        }
        if rules == Rules::All && self.percent(20) {
            let start = Mover::new(scene, &question).unit.at;
            question.overlay = self.several(1..=6, |dice| OverlayCell {
                cell: dice.spot_near(scene, start, 4),
                extra: dice.pick(&[0, 1, 1, 2, 5, 1000]),
                closed: dice.percent(30),
            });
        }
        question
    }

    /// `count` questions of the given kinds, less those that need more units than there are.
    pub fn questions(&mut self, scene: &Scene, queries: &[Query], count: i32, rules: Rules) -> Vec<Question> {
        let question = |dice: &mut Dice| {
            let query = dice.pick(queries);
            dice.question(scene, query, rules)
        };
        self.several(count..=count, question).into_iter().flatten().collect()
    }

    fn question(&mut self, scene: &Scene, query: Query, rules: Rules) -> Option<Question> {
        let base = Question { query, ..self.mover(scene, rules) };
        let mover = Mover::new(scene, &base);
        let mut question = base.clone();
        let given = if base.unit.is_some() { 60 } else { 95 };
        let points = |dice: &mut Dice| {
            ((base.unit.is_none() && query == Query::Route) || dice.percent(given))
                .then(|| dice.budget(mover.profile()))
        };
        let on_board =
            if self.percent(40) { self.spot_near(scene, mover.unit.at, 4) } else { self.spot(scene) };
        let anywhere =
            if self.percent(5) { on_board.offset(self.roll(-9..=9), self.roll(-9..=9)) } else { on_board };
        match query {
            Query::Path => {
                question.goal = anywhere;
                question.budget = self.percent(30).then(|| self.budget(mover.profile()));
                question.nearest = self.percent(25);
                question.any_optimal = self.percent(20);
            }
            Query::Range => question.budget = points(self),
            Query::RangePath => (question.budget, question.goal) = (points(self), anywhere),
            Query::Approach | Query::AttackFrom => {
                base.unit?;
                question.goal = on_board;
                question.nearest = query == Query::Approach && self.percent(40);
                question.all_enemies = self.percent(20);
                let most = if question.all_enemies { 0 } else { self.pick(&[1, 4, 4, 4, 70]) };
                question.targets = self.keys(scene, 0..=most);
            }
            Query::Attack => _ = base.unit?,
            Query::Sight => (question.goal, question.targets) = (on_board, self.keys(scene, 0..=1)),
            Query::Threat | Query::ThreatAt => {
                question.goal = on_board;
                question.only = self.percent(25).then(|| self.keys(scene, 0..=5));
                question.friends_move = self.percent(30);
            }
            Query::Field => {
                question.cells = self.several(0..=2, |dice| dice.spot(scene));
                question.cells.extend(self.percent(90).then_some(anywhere));
            }
            Query::Route => {
                (question.budget, question.per_turn, question.goal) = (points(self), points(self), anywhere);
            }
            Query::Steer | Query::Validate => {
                question.budget = points(self);
                question.cells = self.wander(&mover);
                if query == Query::Steer {
                    let tip = question.cells.last().copied().filter(|&tip| scene.contains(tip));
                    let nearby = self.spot_near(scene, tip.unwrap_or(on_board), 2);
                    question.goal = self.pick(&[nearby, nearby, anywhere]);
                }
            }
            Query::Visible => {
                question.radius = self.pick(&[0, 1, 2, 3, 5, 8, 13]);
                question.whole_team = self.percent(30);
            }
            Query::Area => {
                question.goal = on_board;
                self.aim(scene, &mut question);
            }
            Query::Cover => {
                question.budget = if self.percent(20) { Some(0) } else { points(self) };
                question.all_enemies = self.percent(40);
                question.targets = self.keys(scene, 0..=if question.all_enemies { 0 } else { 5 });
            }
        }
        if matches!(query, Query::Sight | Query::Visible | Query::Area) {
            question.overlay.clear();
        }
        self.tactical_question(scene, &mut question);
        if rules == Rules::All {
            self.ground_question(scene, mover.unit.at, &mut question);
        }
        Some(question)
    }

    /// A walk from the mover's start that is mostly legal.
    fn wander(&mut self, mover: &Mover) -> Vec<Cell> {
        let mut cells = vec![mover.unit.at];
        for _ in 0..self.roll(0..=6) {
            let from = cells[cells.len() - 1];
            let mut choices = mover.around(from);
            choices.retain(|&to| mover.steps(from, to).is_ok() && (!cells.contains(&to) || self.percent(20)));
            if choices.is_empty() || self.percent(15) {
                let reach = self.pick(&[1, 1, 1, 2]);
                let stray = from.offset(self.roll(-reach..=reach), self.roll(-reach..=reach));
                let floor = if self.percent(50) { mover.scene.floor(from) } else { self.roll(0..=2) };
                cells.push(if mover.scene.upper_floors > 0 {
                    mover.scene.on_floor(stray, floor)
                } else {
                    stray
                });
                break;
            }
            cells.push(self.pick(&choices));
        }
        cells.split_off(usize::from(self.percent(4)))
    }
}
