//! The keys of each query that asks something.

use super::keys::Keys;
use crate::support::question::{OverlayCell, Query, Question};
use crate::support::scene::Cell;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

pub const QUERIES: &[(&str, Query)] = &[
    ("path", Query::Path),
    ("range", Query::Range),
    ("range_path", Query::RangePath),
    ("approach", Query::Approach),
    ("attack", Query::Attack),
    ("attack_from", Query::AttackFrom),
    ("threat", Query::Threat),
    ("threat_at", Query::ThreatAt),
    ("field", Query::Field),
    ("route", Query::Route),
    ("steer", Query::Steer),
    ("validate", Query::Validate),
    ("sight", Query::Sight),
    ("visible", Query::Visible),
];

/// In the order of `TILEMARCH_HEURISTIC_*`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Heuristic {
    #[default]
    Auto,
    Manhattan,
    Euclidean,
    Chebyshev,
    Octile,
    None,
}

pub struct Ask {
    /// For `RangePath`, it also holds the mover and budget of the range.
    pub question: Question,
    /// The path is to be read out of a range.
    pub from_range: bool,
    /// The answer is to hold all that the reply does.
    pub details: bool,
}

pub fn read(name: &str, query: Query, keys: &mut Keys) -> Result<Ask> {
    let mut question = own_keys(name, Question { query, ..Question::default() }, keys)?;
    if matches!(query, Query::Threat | Query::ThreatAt) {
        match (keys.take("unit")?, keys.take("team")?) {
            (Some(unit), None) => question.unit = Some(unit),
            (None, Some(team)) => question.team = team,
            _ => bail!("`{name}` needs either `team` or `unit`"),
        }
    } else {
        match (keys.take("unit")?, keys.take("from")?) {
            (Some(unit), None) => question.unit = Some(unit),
            (None, Some(start)) => {
                (question.start, question.profile, question.team) =
                    (start, keys.or_default("profile")?, keys.or_default("team")?);
            }
            _ => bail!("`{name}` needs one mover: either `unit` or `from`"),
        }
    }
    question.ignore = keys.or_default("ignore")?;
    if !matches!(query, Query::Sight | Query::Visible) {
        let overlay = keys.or_default::<Vec<_>>("overlay")?.into_iter().map(overlay_cell);
        question.overlay = overlay.collect::<Result<_>>().context("`overlay`")?;
    }
    let from_range = query == Query::Path && keys.or_default("from_range")?;
    ensure!(!from_range || question.budget.is_some(), "`from_range` needs a `budget`");
    ensure!(
        !from_range || !question.trace && question.heuristic == 0,
        "`from_range` runs no search to the goal, so it takes no `heuristic` or `trace`"
    );
    Ok(Ask { question, from_range, details: keys.or_default("details")? })
}

fn own_keys(name: &str, blank: Question, keys: &mut Keys) -> Result<Question> {
    Ok(match blank.query {
        Query::Path => Question {
            goal: keys.need("to")?,
            budget: keys.take("budget")?,
            nearest: keys.or_default("nearest")?,
            any_optimal: keys.or_default("any_optimal")?,
            heuristic: keys.or_default::<Heuristic>("heuristic")? as u32,
            trace: keys.or_default("trace")?,
            ..blank
        },
        Query::Range => Question { budget: keys.take("budget")?, ..blank },
        Query::RangePath => Question { goal: keys.need("to")?, budget: keys.take("budget")?, ..blank },
        Query::Approach => Question { targets: keys.need("targets")?, ..blank },
        Query::Attack | Query::Threat => blank,
        Query::AttackFrom | Query::Sight => match (keys.take("to")?, keys.or_default::<Vec<_>>("targets")?) {
            (Some(goal), targets) if targets.is_empty() => Question { goal, ..blank },
            (None, targets) if !targets.is_empty() => Question { targets, ..blank },
            _ => bail!("`{name}` needs either `to` or a unit in `targets`"),
        },
        Query::ThreatAt => Question { goal: keys.need("at")?, ..blank },
        Query::Field => Question { cells: keys.need("goals")?, ..blank },
        Query::Route => Question {
            goal: keys.need("to")?,
            budget: keys.take("points")?,
            per_turn: keys.take("per_turn")?,
            ..blank
        },
        Query::Steer => Question {
            goal: keys.need("to")?,
            cells: keys.or_default("arrow")?,
            budget: keys.take("budget")?,
            ..blank
        },
        Query::Validate => Question { cells: keys.need("path")?, budget: keys.take("budget")?, ..blank },
        Query::Visible => Question { radius: keys.need("radius")?, ..blank },
    })
}

fn overlay_cell((cell, change): (Cell, Value)) -> Result<OverlayCell> {
    if change == "closed" {
        return Ok(OverlayCell { cell, extra: 0, closed: true });
    }
    let extra =
        i32::deserialize(&change).with_context(|| format!("{change} is not an extra or \"closed\""))?;
    Ok(OverlayCell { cell, extra, closed: false })
}
