//! A slow model of docs/rules.md that shares no code with the library. It is meant to be read against
//! that page, so it keeps no tables and takes no shortcuts.

mod area;
mod combat;
mod cover;
mod field;
mod fraction;
pub mod geometry;
pub mod mover;
mod moves;
mod relief;
mod search;
pub mod sight;
pub mod steps;
mod views;
mod zones;

use crate::support::question::{Entry, Query, Question, Reply};
use crate::support::scene::{Cell, Key, Scene, Unit};
use mover::Mover;
use search::Label;
use steps::NO_BUDGET;
use tilemarch::ffi::*;

/// The reply that the library must give, or the status of its refusal.
/// For `RangePath`, the question also holds the mover and budget of the range.
pub fn answer(scene: &Scene, question: &Question) -> Result<Reply, i32> {
    let mover = Mover::new(scene, question);
    if let Some(key) = question.unit {
        may_move(scene, key, &mover.unit)?;
    }
    is_well_formed(scene, question)?;
    let points = question.unit.map_or(NO_BUDGET, |_| mover.unit.points.into());
    let budget = question.budget.map_or(points, i64::from);
    let (goal, given_budget) = (question.goal, question.budget.map_or(NO_BUDGET, i64::from));
    let reply = match question.query {
        Query::Path => mover.path(goal, given_budget, question.nearest),
        Query::Range => mover.range(budget),
        Query::RangePath => returnable(mover.range(budget)).map(|_| mover.range_path(goal, budget))?,
        Query::Approach => mover.approach(),
        Query::Attack => listed(mover.attack().map(|cell| Entry::new(cell, 0))),
        Query::AttackFrom => mover.attack_from(),
        Query::Threat => mover.threat(),
        Query::ThreatAt => mover.threat_at(goal),
        Query::Field => mover.without_zones().field(&question.cells, &question.values, given_budget),
        Query::Route => mover.route(goal, budget, question.per_turn.map_or(points, i64::from)),
        Query::Steer => mover.steer(&question.cells, goal, budget),
        Query::Validate => mover.validate(&question.cells, budget),
        Query::Sight => mover.sight(),
        Query::Visible if question.whole_team => mover.visible_to_team(question.radius),
        Query::Visible => mover.visible(question.radius),
        Query::Area => mover.area(),
        Query::Cover => mover.cover(budget),
    };
    returnable(reply)
}

/// A what-if is refused as the same edit would be, so an ignored unit is still in its way.
fn may_move(scene: &Scene, key: Key, unit: &Unit) -> Result<(), i32> {
    if unit.absent {
        Err(TILEMARCH_ERROR_ABSENT_UNIT)
    } else if !scene.profiles.contains_key(&unit.profile) {
        Err(TILEMARCH_ERROR_UNKNOWN_PROFILE)
    } else if !unit.body().cells().all(|cell| scene.contains(cell)) {
        Err(TILEMARCH_ERROR_OFF_BOARD)
    } else if !scene.has_room(key, unit.body()) {
        Err(TILEMARCH_ERROR_OCCUPIED)
    } else {
        Ok(())
    }
}

fn is_well_formed(scene: &Scene, question: &Question) -> Result<(), i32> {
    let watches_the_search = question.trace || question.heuristic != TILEMARCH_HEURISTIC_AUTO;
    if (question.safest && watches_the_search) || ![0, question.cells.len()].contains(&question.values.len())
    {
        Err(TILEMARCH_ERROR_INVALID_ARGUMENT)
    } else if !question.risks.iter().all(|&(cell, _)| scene.contains(cell)) {
        Err(TILEMARCH_ERROR_OFF_BOARD)
    } else {
        Ok(())
    }
}

fn returnable(reply: Reply) -> Result<Reply, i32> {
    let mut costs = reply.entries.iter().flat_map(|entry| [entry.value, entry.risk]).chain([reply.remaining]);
    if costs.any(|cost| cost > i32::MAX.into()) { Err(TILEMARCH_ERROR_COST_OVERFLOW) } else { Ok(reply) }
}

fn outcome(outcome: u32) -> Reply {
    Reply { outcome, ..Reply::default() }
}

fn listed(entries: impl Iterator<Item = Entry>) -> Reply {
    Reply { entries: entries.collect(), ..outcome(TILEMARCH_OUTCOME_FOUND) }
}

fn moved(result: u32, entries: Vec<Entry>) -> Reply {
    let (cost, risk) = entries.last().map_or((0, 0), |end| (end.value, end.risk));
    Reply { cost, risk, entries, ..outcome(result) }
}

fn stop((cell, label): (Cell, Label)) -> Entry {
    Entry { marks: TILEMARCH_MARK_STOP, ..label.at(cell) }
}
