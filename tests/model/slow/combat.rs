//! The queries about weapons and what can be seen.

use super::mover::Mover;
use super::search::Label;
use super::sight::sees;
use super::{listed, moved, outcome, stop};
use crate::support::question::{Entry, Question, Reply};
use crate::support::scene::{Area, Cell, Key, Unit};
use std::collections::BTreeMap;
use tilemarch::ffi::*;

impl<'a> Mover<'a> {
    fn sees(&self, position: Cell, target: Area) -> bool {
        self.body(position).cells().any(|eye| target.cells().any(|cell| sees(self.scene, eye, cell)))
    }

    fn hits(&self, position: Cell, target: Area) -> bool {
        self.unit.weapon.contains(&self.scene.grid.gap(self.body(position), target))
            && (!self.unit.needs_sight || self.sees(position, target))
    }

    fn enemies(&self) -> Vec<(Key, &'a Unit)> {
        let mut enemies: Vec<_> =
            self.others.iter().copied().filter(|(_, other)| self.is_enemy(other)).collect();
        enemies.sort_by_key(|(_, enemy)| enemy.at);
        enemies
    }

    fn targets(&self) -> Vec<(Key, Area)> {
        if self.question.all_enemies {
            return self.enemies().into_iter().map(|(key, enemy)| (key, enemy.body())).collect();
        }
        let unit = |key| if Some(key) == self.question.unit { &self.unit } else { &self.scene.units[&key] };
        let keys = self.question.targets.iter().copied();
        keys.filter(|key| !self.question.ignore.contains(key) && !unit(*key).absent)
            .map(|key| (key, unit(key).body()))
            .collect()
    }

    /// The cell that is the target of a question which names no unit as one.
    fn target_cell(&self) -> Option<Area> {
        let Question { ref targets, all_enemies, goal, .. } = *self.question;
        (targets.is_empty() && !all_enemies).then(|| Area::square(goal, 1))
    }

    fn targets_hit(&self, position: Cell) -> Vec<Key> {
        self.targets()
            .into_iter()
            .filter(|&(_, body)| self.hits(position, body))
            .map(|(key, _)| key)
            .collect()
    }

    fn stops_to_attack_from(&self) -> Vec<(Cell, Label)> {
        self.stops(&self.reach(if self.unit.stationary { 0 } else { self.unit.points.into() }))
    }

    pub fn attack(&self) -> impl Iterator<Item = Cell> {
        let stops = self.stops_to_attack_from();
        let cells = self.scene.area.cells();
        cells.filter(move |&cell| stops.iter().any(|&(stop, _)| self.hits(stop, Area::square(cell, 1))))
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
    fn attackers(&self) -> impl Iterator<Item = (Key, Mover<'a>)> {
        let counts = |key: &Key| self.question.only.as_ref().is_none_or(|only| only.contains(key));
        self.enemies().into_iter().filter(move |(key, _)| counts(key)).map(|(key, enemy)| {
            let attacker = Mover { unit: enemy.clone(), ..self.clone() };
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
            let cells = self.scene.area.cells();
            let firing = cells.filter(|&cell| may_stand(cell) && target_from(cell).is_some());
            let step = |from, to| {
                let on_board = mover.body(from).cells().all(|cell| self.scene.area.contains(cell));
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
                    let gap = |(_, target)| self.scene.grid.gap(self.body(stop), target);
                    self.targets().into_iter().map(gap).min().expect("there is a target")
                }),
                None => outcome(TILEMARCH_OUTCOME_UNREACHABLE),
            },
        }
    }

    pub fn sight(&self) -> Reply {
        let target = self.target_cell().or(self.targets().first().map(|&(_, body)| body));
        let seen = target.is_some_and(|body| self.sees(self.unit.at, body));
        outcome(if seen { TILEMARCH_OUTCOME_SEEN } else { TILEMARCH_OUTCOME_HIDDEN })
    }

    pub fn visible(&self, radius: i32) -> Reply {
        listed(
            self.scene
                .area
                .cells()
                .filter(|&cell| self.has_in_view(cell, radius))
                .map(|cell| Entry::new(cell, 0)),
        )
    }

    fn has_in_view(&self, cell: Cell, radius: i32) -> bool {
        let cell = Area::square(cell, 1);
        self.scene.grid.gap(self.unit.body(), cell) <= radius && self.sees(self.unit.at, cell)
    }

    pub fn visible_to_team(&self, radius: i32) -> Reply {
        let own = self.question.unit.filter(|key| !self.question.ignore.contains(key));
        let units: Vec<_> = self.others.iter().copied().chain(own.map(|key| (key, &self.unit))).collect();
        let friends = units.iter().filter(|(_, other)| !self.is_enemy(other));
        let viewers: Vec<_> =
            friends.map(|&(_, unit)| Mover { unit: unit.clone(), ..self.clone() }).collect();
        let is_seen = |&cell: &Cell| viewers.iter().any(|viewer| viewer.has_in_view(cell, radius));
        let cells: Vec<_> = self.scene.area.cells().filter(is_seen).collect();
        let first_cell = |unit: &Unit| unit.body().cells().find(|cell| cells.contains(cell));
        let seen: BTreeMap<_, _> =
            units.iter().filter_map(|&(key, unit)| Some((first_cell(unit)?, key))).collect();
        let seen = seen.into_values().collect();
        Reply { seen, ..listed(cells.into_iter().map(|cell| Entry::new(cell, 0))) }
    }
}
