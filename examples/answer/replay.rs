//! Puts a case's queries to the library.

use crate::case::{Ask, Case, Step};
use crate::json::to_json;
use crate::support::native::{Map, Searcher};
use crate::support::question::{Query, Question, Reply};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use tilemarch::ffi::*;

/// One answer for each query. `kernels` is a `TILEMARCH_KERNELS_*`.
pub fn answers(case: &Case, kernels: u32) -> Result<Vec<Value>> {
    let (mut map, mut kept) = (Map::new(&case.scene()?)?, None);
    let mut searcher = Searcher::new(kernels)?;
    let mut take = |step| {
        match step {
            Step::Ask(ask) => return answer(&mut searcher, &map, &ask),
            Step::Edit(edit) => map.apply(&edit)?,
            Step::Reload => map = map.reloaded()?,
            Step::Keep => kept = Some(map.try_clone()?),
            Step::Restore => map.copy_from(kept.as_ref().context("no map is kept")?)?,
        }
        Ok(json!({}))
    };
    let steps = case.steps()?.into_iter().enumerate();
    steps.map(|(index, step)| take(step).with_context(|| format!("query {index}"))).collect()
}

fn answer(searcher: &mut Searcher, map: &Map, ask: &Ask) -> Result<Value> {
    let question = &ask.question;
    let reply = if ask.keeps_range {
        read_range(searcher, map, question)?
    } else if ask.from_range || question.query == Query::RangePath {
        from_range(searcher, map, question)?
    } else {
        searcher.ask(map, question)?
    };
    let mut answer = to_json(ask, &reply)?;
    if question.heuristic != TILEMARCH_HEURISTIC_AUTO {
        answer["proven"] = (searcher.last.proven == 1).into();
    }
    if question.trace {
        let row = |TilemarchVisit { cell, g, h, f }| json!([cell.x, cell.y, g, h, f]);
        answer["visits"] = searcher.trace()?.into_iter().map(row).collect();
    }
    Ok(answer)
}

fn from_range(searcher: &mut Searcher, map: &Map, path: &Question) -> Result<Reply> {
    let range = Question { query: Query::Range, nearest: false, any_optimal: false, ..path.clone() };
    let listed = searcher.ask(map, &range)?.entries;
    let is_stop =
        listed.iter().any(|entry| entry.cell == path.goal && entry.marks & TILEMARCH_MARK_STOP != 0);
    if is_stop || path.query == Query::RangePath {
        read_range(searcher, map, path)
    } else {
        // A range does not say why a cell is not among its stops, and `path` asks for the reason.
        Ok(searcher.ask(map, path)?)
    }
}

fn read_range(searcher: &mut Searcher, map: &Map, path: &Question) -> Result<Reply> {
    let Question { goal, current, .. } = *path;
    Ok(searcher.ask(map, &Question { query: Query::RangePath, goal, current, ..Question::default() })?)
}
