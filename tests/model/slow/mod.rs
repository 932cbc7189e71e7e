//! A slow model of docs/rules.md that shares no code with the library. It is meant to be read against
//! that page, so it keeps no tables and takes no shortcuts.

mod combat;
pub mod geometry;
pub mod mover;
mod moves;
mod search;
pub mod sight;

use crate::support::question::{Entry, Query, Question, Reply};
use crate::support::scene::{Cell, Key, Scene, Unit};
use mover::Mover;
use tilemarch::ffi::*;

/// The reply that the library must give, or the status of its refusal.
/// For `RangePath`, the question also holds the mover and budget of the range.
pub fn answer(scene: &Scene, question: &Question) -> Result<Reply, i32> {
    let mover = Mover::new(scene, question);
    if let Some(key) = question.unit {
        may_move(scene, key, &mover.unit)?;
    }
    let points = question.unit.map_or(i64::MAX, |_| mover.unit.points.into());
    let budget = question.budget.map_or(points, i64::from);
    let goal = question.goal;
    let reply = match question.query {
        Query::Path => mover.path(goal, question.budget.map_or(i64::MAX, i64::from), question.nearest),
        Query::Range => mover.range(budget),
        Query::RangePath => returnable(mover.range(budget)).map(|_| mover.range_path(goal, budget))?,
        Query::Approach => mover.approach(),
        Query::Attack => listed(mover.attack().map(|cell| Entry::new(cell, 0))),
        Query::AttackFrom => mover.attack_from(),
        Query::Threat => mover.threat(),
        Query::ThreatAt => mover.threat_at(goal),
        Query::Field => mover.field(&question.cells),
        Query::Route => mover.route(goal, budget, question.per_turn.map_or(points, i64::from)),
        Query::Steer => mover.steer(&question.cells, goal, budget),
        Query::Validate => mover.validate(&question.cells, budget),
        Query::Sight => mover.sight(),
        Query::Visible if question.whole_team => mover.visible_to_team(question.radius),
        Query::Visible => mover.visible(question.radius),
    };
    returnable(reply)
}

/// A what-if is refused as the same edit would be, so an ignored unit is still in its way.
fn may_move(scene: &Scene, key: Key, unit: &Unit) -> Result<(), i32> {
    if unit.absent {
        Err(TILEMARCH_ERROR_ABSENT_UNIT)
    } else if !scene.profiles.contains_key(&unit.profile) {
        Err(TILEMARCH_ERROR_UNKNOWN_PROFILE)
    } else if !unit.body().cells().all(|cell| scene.area.contains(cell)) {
        Err(TILEMARCH_ERROR_OFF_BOARD)
    } else if !scene.has_room(key, unit.body()) {
        Err(TILEMARCH_ERROR_OCCUPIED)
    } else {
        Ok(())
    }
}

fn returnable(reply: Reply) -> Result<Reply, i32> {
    let mut costs = reply.entries.iter().map(|entry| entry.value).chain([reply.remaining]);
    if costs.any(|cost| cost > i32::MAX.into()) { Err(TILEMARCH_ERROR_COST_OVERFLOW) } else { Ok(reply) }
}

fn outcome(outcome: u32) -> Reply {
    Reply { outcome, ..Reply::default() }
}

fn listed(entries: impl Iterator<Item = Entry>) -> Reply {
    Reply { entries: entries.collect(), ..outcome(TILEMARCH_OUTCOME_FOUND) }
}

fn moved(result: u32, entries: Vec<Entry>) -> Reply {
    Reply { cost: entries.last().map_or(0, |entry| entry.value), entries, ..outcome(result) }
}

fn stop((cell, cost): (Cell, i64)) -> Entry {
    Entry { marks: TILEMARCH_MARK_STOP, ..Entry::new(cell, cost) }
}
