//! Writes a reply as the answer of the case format.

use crate::case::Ask;
use crate::support::question::{Entry, Query, Question, Reply};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use tilemarch::ffi::*;

pub fn to_json(Ask { question, details, .. }: &Ask, reply: &Reply) -> Result<Value> {
    let rows = |more: &dyn Fn(usize, &Entry) -> Vec<Value>| -> Value {
        let row = |(index, entry): (usize, &Entry)| {
            Value::from([vec![entry.cell.x.into(), entry.cell.y.into()], more(index, entry)].concat())
        };
        reply.entries.iter().enumerate().map(row).collect()
    };
    let cells = |more: &dyn Fn(usize, &Entry) -> Vec<Value>| Ok(json!({ "cells": rows(more) }));
    match question.query {
        Query::Range => cells(&|_, entry| {
            let known = [entry.value.into(), (entry.marks & TILEMARCH_MARK_STOP != 0).into()];
            known.into_iter().chain(question.safest.then(|| entry.risk.into())).collect()
        }),
        Query::Visible if question.whole_team => {
            Ok(json!({ "cells": rows(&|_, _| vec![]), "units": reply.seen }))
        }
        Query::Attack | Query::Visible => cells(&|_, _| vec![]),
        Query::AttackFrom => cells(&|index, entry| vec![entry.value.into(), json!(reply.hits[index])]),
        Query::Field if *details => cells(&|_, entry| vec![entry.value.into(), json!(entry.next)]),
        Query::Threat | Query::ThreatAt | Query::Field | Query::Area => {
            cells(&|_, entry| vec![entry.value.into()])
        }
        Query::Cover => cells(&|_, entry| vec![entry.value.into(), entry.risk.into()]),
        _ => outcome_and_move(question, reply, *details),
    }
}

fn outcome_and_move(
    &Question { query, safest, .. }: &Question,
    reply: &Reply,
    details: bool,
) -> Result<Value> {
    let mut answer = json!({ "outcome": outcome_name(reply.outcome)? });
    if reply.outcome == TILEMARCH_OUTCOME_ILLEGAL {
        (answer["reason"], answer["step"]) = (reason_name(reply.reason)?.into(), reply.step.into());
    }
    if let Some(unit) = reply.unit.filter(|_| details) {
        answer["unit"] = unit.into();
    }
    if reply.entries.is_empty() {
        return Ok(answer);
    }
    answer["cost"] = reply.cost.into();
    if safest {
        answer["risk"] = reply.risk.into();
    }
    if query == Query::Route {
        (answer["turns"], answer["moves"]) = (reply.turns.into(), json!(reply.moves()));
    } else {
        answer["path"] = json!(reply.cells());
    }
    if query == Query::Approach && reply.outcome != TILEMARCH_OUTCOME_PARTIAL {
        answer["remaining"] = reply.remaining.into();
    }
    if details {
        answer["costs"] = reply.entries.iter().map(|entry| entry.value).collect();
    }
    Ok(answer)
}

fn outcome_name(outcome: u32) -> Result<&'static str> {
    Ok(match outcome {
        TILEMARCH_OUTCOME_FOUND => "found",
        TILEMARCH_OUTCOME_PARTIAL => "partial",
        TILEMARCH_OUTCOME_UNREACHABLE => "unreachable",
        TILEMARCH_OUTCOME_GOAL_OFF_BOARD => "goal_off_board",
        TILEMARCH_OUTCOME_GOAL_IMPASSABLE => "goal_impassable",
        TILEMARCH_OUTCOME_GOAL_OCCUPIED => "goal_occupied",
        TILEMARCH_OUTCOME_IN_RANGE => "in_range",
        TILEMARCH_OUTCOME_CLOSER => "closer",
        TILEMARCH_OUTCOME_BLOCKED => "blocked",
        TILEMARCH_OUTCOME_LEGAL => "legal",
        TILEMARCH_OUTCOME_ILLEGAL => "illegal",
        TILEMARCH_OUTCOME_SEEN => "seen",
        TILEMARCH_OUTCOME_HIDDEN => "hidden",
        TILEMARCH_OUTCOME_STALE => "stale",
        _ => bail!("the library gave the unexpected outcome {outcome}"),
    })
}

fn reason_name(reason: u32) -> Result<&'static str> {
    Ok(match reason {
        TILEMARCH_REASON_WRONG_START => "wrong_start",
        TILEMARCH_REASON_ZONE => "zone",
        TILEMARCH_REASON_OFF_BOARD => "off_board",
        TILEMARCH_REASON_NOT_ADJACENT => "not_adjacent",
        TILEMARCH_REASON_IMPASSABLE => "impassable",
        TILEMARCH_REASON_TOO_STEEP => "too_steep",
        TILEMARCH_REASON_WALL => "wall",
        TILEMARCH_REASON_CORNER => "corner",
        TILEMARCH_REASON_UNIT => "unit",
        TILEMARCH_REASON_OVER_BUDGET => "over_budget",
        TILEMARCH_REASON_NOT_A_STOP => "not_a_stop",
        _ => bail!("the library gave the unexpected reason {reason}"),
    })
}
