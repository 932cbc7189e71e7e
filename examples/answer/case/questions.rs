//! The keys of each query that asks something.

use super::board::check_weapon;
use super::keys::Keys;
use crate::support::question::{Effect, OverlayCell, Query, Question, Shape, WhatIf};
use crate::support::scene::{Cell, Measure};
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
    ("area", Query::Area),
    ("cover", Query::Cover),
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
    /// The range is that of an earlier query, and is not run again.
    pub keeps_range: bool,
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
    } else if query == Query::Area {
        question.unit = keys.take("unit")?;
    } else if query == Query::Visible && keys.has("team") && !keys.has("from") {
        (question.whole_team, question.team) = (true, keys.need("team")?);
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
    if let Some(what_if) = keys.take::<WhatIf>("as")? {
        ensure!(question.unit.is_some(), "`as` needs a `unit`");
        check_weapon(what_if.weapon.as_deref().unwrap_or_default(), what_if.lob).context("`as`")?;
        let only_moves = what_if == WhatIf { at: what_if.at, ..WhatIf::default() };
        ensure!(query != Query::Area || only_moves, "`as` takes only `at` in `area`");
        let has_own_metric = query == Query::Visible && question.measure != Measure::default();
        ensure!(
            !has_own_metric || !what_if.changes_reach(),
            "`visible` cannot take both a `metric` and a weapon"
        );
        question.what_if = what_if;
    }
    question.ignore = keys.or_default("ignore")?;
    if matches!(query, Query::Sight | Query::Visible) {
        question.units_block = keys.or_default("units_block")?;
    } else if query != Query::Area {
        let overlay = keys.or_default::<Vec<_>>("overlay")?.into_iter().map(overlay_cell);
        question.overlay = overlay.collect::<Result<_>>().context("`overlay`")?;
    }
    if matches!(query, Query::Path | Query::Range | Query::RangePath | Query::Approach) {
        (question.safest, question.risks) = (keys.or_default("safest")?, keys.or_default("risks")?);
    }
    let from_range = query == Query::Path && keys.or_default("from_range")?;
    ensure!(!from_range || question.budget.is_some(), "`from_range` needs a `budget`");
    ensure!(
        !from_range || !question.trace && question.heuristic == 0,
        "`from_range` runs no search to the goal, so it takes no `heuristic` or `trace`"
    );
    Ok(Ask { question, from_range, keeps_range: false, details: keys.or_default("details")? })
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
        Query::Approach => Question { nearest: keys.or_default("nearest")?, ..targets(blank, keys)? },
        Query::Attack => blank,
        Query::AttackFrom | Query::Sight => {
            let (goal, question) =
                (keys.take("to")?, if keys.has("targets") { targets(blank, keys)? } else { blank });
            match (goal, question.all_enemies || !question.targets.is_empty()) {
                (Some(goal), false) => Question { goal, ..question },
                (None, true) => question,
                _ => bail!("`{name}` needs either `to` or a unit in `targets`"),
            }
        }
        Query::Threat | Query::ThreatAt => Question {
            goal: if blank.query == Query::ThreatAt { keys.need("at")? } else { blank.goal },
            only: keys.take("only")?,
            friends_move: keys.or_default("friends_move")?,
            ..blank
        },
        Query::Field => {
            let (cells, values): (Vec<_>, Option<Vec<_>>) = (keys.need("goals")?, keys.take("values")?);
            if let Some(values) = values.as_ref().filter(|values| values.len() != cells.len()) {
                bail!("`values` has {}, but `goals` has {}", values.len(), cells.len());
            }
            Question { cells, values: values.unwrap_or_default(), budget: keys.take("budget")?, ..blank }
        }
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
        Query::Visible => Question {
            radius: keys.need("radius")?,
            whole_team: blank.whole_team || keys.or_default("whole_team")?,
            measure: Measure { metric: keys.or_default("metric")?, ..Measure::default() },
            lit_walls: keys.or_default("lit_walls")?,
            ..blank
        },
        Query::Area => area(blank, keys)?,
        Query::Cover => Question { budget: keys.take("budget")?, ..targets(blank, keys)? },
    })
}

fn area(blank: Question, keys: &mut Keys) -> Result<Question> {
    let (shape, distances): (_, Vec<_>) = (keys.need("shape")?, keys.need("distances")?);
    check_weapon(&distances, None).context("`distances`")?;
    ensure!(shape != Shape::Burst || !keys.has("aim"), "a burst takes no `aim`");
    let aim = if shape == Shape::Burst { Cell::default() } else { keys.need("aim")? };
    let (metric, up, down) = (keys.or_default("metric")?, keys.take("up")?, keys.take("down")?);
    Ok(Question {
        goal: keys.need("from")?,
        measure: Measure { metric, up, down, lob: None },
        effect: Effect { shape, aim, distances, needs_sight: keys.or_default("needs_sight")? },
        ..blank
    })
}

fn targets(blank: Question, keys: &mut Keys) -> Result<Question> {
    let targets: Value = keys.need("targets")?;
    if targets == "enemies" {
        ensure!(blank.query != Query::Sight, "`sight` takes one unit in `targets`");
        return Ok(Question { all_enemies: true, ..blank });
    }
    let keys = Vec::deserialize(&targets)
        .with_context(|| format!("`targets`: {targets} is not a list of units or \"enemies\""))?;
    Ok(Question { targets: keys, ..blank })
}

fn overlay_cell((cell, change): (Cell, Value)) -> Result<OverlayCell> {
    if change == "closed" {
        return Ok(OverlayCell { cell, extra: 0, closed: true });
    }
    let extra =
        i32::deserialize(&change).with_context(|| format!("{change} is not an extra or \"closed\""))?;
    Ok(OverlayCell { cell, extra, closed: false })
}
