//! The queries about weapons.

use super::mover::Mover;
use super::search::Label;
use super::views::Target;
use super::{listed, moved, outcome, stop};
use crate::support::question::{Entry, Question, Reply};
use crate::support::scene::{Area, Cell, Key, Measure, Scene, Unit};
use std::collections::BTreeMap;
use tilemarch::ffi::*;

impl<'a> Mover<'a> {
    fn hits(&self, position: Cell, target: Target) -> bool {
        self.scene.reaches(&self.unit.weapon, self.unit.measure, self.body(position), target.body())
            && (!self.unit.needs_sight || self.sees(position, target))
    }

    fn enemies(&self) -> Vec<(Key, &'a Unit)> {
        let mut enemies: Vec<_> =
            self.others.iter().copied().filter(|(_, other)| self.is_enemy(other)).collect();
        enemies.sort_by_key(|(_, enemy)| enemy.at);
        enemies
    }

    pub fn targets(&self) -> Vec<(Key, &Unit)> {
        if self.question.all_enemies {
            return self.enemies();
        }
        let unit = |key| if Some(key) == self.question.unit { &self.unit } else { &self.scene.units[&key] };
        let keys = self.question.targets.iter().copied();
        keys.filter(|key| !self.question.ignore.contains(key) && !unit(*key).absent)
            .map(|key| (key, unit(key)))
            .collect()
    }

    /// The cell that is the target of a question which names no unit as one.
    pub fn target_cell(&self) -> Option<Target<'a>> {
        let Question { ref targets, all_enemies, goal, .. } = *self.question;
        (targets.is_empty() && !all_enemies).then_some(Target::Cell(goal))
    }

    fn targets_hit(&self, position: Cell) -> Vec<Key> {
        let is_hit = |&(key, unit): &(Key, &Unit)| match Some(key) == self.question.unit {
            // It is no longer there to peek.
            true => self.hits(position, Target::Unit(&Unit { peeks: false, ..unit.clone() })),
            false => self.hits(position, Target::Unit(unit)),
        };
        self.targets().into_iter().filter(is_hit).map(|(key, _)| key).collect()
    }

    fn stops_to_attack_from(&self) -> Vec<(Cell, Label)> {
        self.stops(&self.reach(if self.unit.stationary { 0 } else { self.unit.points.into() }))
    }

    pub fn attack(&self) -> impl Iterator<Item = Cell> {
        let stops = self.stops_to_attack_from();
        let cells = self.scene.cells().filter(|&cell| self.scene.is_surface(cell));
        cells.filter(move |&cell| stops.iter().any(|&(stop, _)| self.hits(stop, Target::Cell(cell))))
    }

    pub fn attack_from(&self) -> Reply {
        let mut stops = self.stops_to_attack_from();
        stops.retain(|&(stop, _)| match self.target_cell() {
            Some(cell) => self.hits(stop, cell),
            None => !self.targets_hit(stop).is_empty(),
        });
        let hits = stops.iter().map(|&(stop, _)| self.targets_hit(stop)).collect();
        Reply { hits, ..listed(stops.into_iter().map(stop)) }
    }

    /// The enemies that count toward a threat, each as a mover.
    fn attackers(&self) -> impl Iterator<Item = (Key, Mover<'_>)> {
        let counts = |key: &Key| self.question.only.as_ref().is_none_or(|only| only.contains(key));
        self.enemies().into_iter().filter(move |(key, _)| counts(key)).map(|(key, enemy)| {
            let attacker = Mover { unit: enemy.clone(), quarry: Some(&self.unit), ..self.clone() };
            let stays = |&(other, unit): &(Key, &Unit)| {
                other != key && (!self.question.friends_move || attacker.is_enemy(unit))
            };
            (key, Mover { others: self.others.iter().copied().filter(stays).collect(), ..attacker })
        })
    }

    pub fn threat(&self) -> Reply {
        let mut counts = BTreeMap::new();
        for (_, enemy) in self.attackers() {
            enemy.attack().for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
        }
        listed(counts.into_iter().map(|(cell, count)| Entry::new(cell, count)))
    }

    pub fn threat_at(&self, cell: Cell) -> Reply {
        let attackers = self.attackers().filter(|(_, enemy)| enemy.attack().any(|hit| hit == cell));
        listed(attackers.map(|(key, enemy)| Entry::new(enemy.unit.at, key as i64)))
    }

    pub fn approach(&self) -> Reply {
        let points = self.unit.points.into();
        let reach = self.reach(points);
        let target_from = |position| self.targets_hit(position).first().copied();
        let best_stop = |mover: Mover| {
            let may_stand = |cell| cell == self.unit.at || (mover.fits(cell) && mover.is_stop(cell));
            let cells = self.scene.cells();
            let firing = cells.filter(|&cell| may_stand(cell) && target_from(cell).is_some());
            let step = |from, to| {
                let on_board = mover.body(from).cells().all(|cell| self.scene.contains(cell));
                let steps = on_board.then(|| mover.steps(from, to))?.ok()?.into_iter();
                steps.filter(|&step| mover.spend(0, step, points).is_some()).map(|step| step.cost).min()
            };
            let remaining = mover.flood(&firing.map(|cell| (cell, 0)).collect::<Vec<_>>(), step);
            let stops = self.stops(&reach).into_iter();
            stops.filter_map(|(cell, label)| Some((*remaining.get(&cell)?, label, cell))).min()
        };
        let reply =
            |result, (remaining, _, end)| Reply { remaining, ..moved(result, self.trace_back(&reach, end)) };
        match best_stop(self.without_zones()) {
            Some(best @ (0, label, end)) if label.cost == 0 || !self.unit.stationary => {
                Reply { unit: target_from(end), ..reply(TILEMARCH_OUTCOME_IN_RANGE, best) }
            }
            Some(best) => reply(TILEMARCH_OUTCOME_CLOSER, best),
            None => match best_stop(Mover { others: Vec::new(), ..self.without_zones() }) {
                Some(best) => reply(TILEMARCH_OUTCOME_BLOCKED, best),
                None if self.question.nearest && !self.targets().is_empty() => self.nearest(points, |stop| {
                    let gap = |(_, target): (_, &Unit)| self.scene.remoteness(self.body(stop), target.body());
                    self.targets().into_iter().map(gap).min().expect("there is a target")
                }),
                None => outcome(TILEMARCH_OUTCOME_UNREACHABLE),
            },
        }
    }
}

impl Scene {
    /// Whether a weapon or an effect with these distances gets from one thing to another, sight apart.
    pub fn reaches(&self, distances: &[i32], measure: Measure, from: Area, to: Area) -> bool {
        let (distance, rise) =
            (self.gap(measure.metric, from, to), self.elevation(to.origin) - self.elevation(from.origin));
        let allows = |limit: Option<u16>, change| limit.is_none_or(|limit| change <= limit.into());
        let bonus = measure.lob.map_or(0, |lob| (-rise).max(0) / i32::from(lob));
        let is_lobbed = distances.iter().max().is_some_and(|&most| (most..=most + bonus).contains(&distance));
        (distances.contains(&distance) || is_lobbed)
            && allows(measure.up, rise)
            && allows(measure.down, -rise)
    }
}
