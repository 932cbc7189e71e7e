//! The files in tests/cases, against the model and against the `answer` example.

use crate::case::{self, Ask, Case, Step};
use crate::json::to_json;
use crate::judge::{self, Judge};
use crate::support::question::Query::{Range, RangePath};
use crate::{replay, slow};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tilemarch::ffi::*;

fn for_each_case(check: fn(&Case) -> Result<()>) {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        case::for_each(&file, check).unwrap_or_else(|error| panic!("{error:#}"));
    }
}

/// `expect` may leave out the cells of paths, lists areas in any order, and says nothing of the search.
fn meets_expectation(query: &Value, answer: &Value) -> Result<()> {
    let expected = &query["expect"];
    let comparable = |answer: &Value| {
        let mut keys = answer.as_object().cloned().unwrap_or_default();
        keys.retain(|key, _| match key.as_str() {
            "path" | "moves" => expected.get(key).is_some(),
            key => key != "proven" && key != "visits",
        });
        if let Some(Value::Array(cells)) = keys.get_mut("cells") {
            cells.sort_by_key(Value::to_string);
        }
        keys
    };
    ensure!(comparable(answer) == comparable(expected), "{query} got {answer}");
    Ok(())
}

/// Whether a step reads a range that an edit has followed.
fn is_stale(steps: &[Step], index: usize) -> bool {
    let is_range =
        |ask: &Ask| !ask.keeps_range && (ask.from_range || matches!(ask.question.query, Range | RangePath));
    let mut since =
        steps[..index].iter().rev().take_while(|step| !matches!(step, Step::Ask(ask) if is_range(ask)));
    matches!(&steps[index], Step::Ask(ask) if ask.keeps_range)
        && since.any(|step| !matches!(step, Step::Ask(_)))
}

/// Each step, or `None` for one that is stale.
fn current_steps(case: &Case) -> Result<Vec<Option<Step>>> {
    let steps = case.steps()?;
    let stale: Vec<_> = (0..steps.len()).map(|index| is_stale(&steps, index)).collect();
    Ok(steps.into_iter().zip(stale).map(|(step, is_stale)| (!is_stale).then_some(step)).collect())
}

fn model_is_right(case: &Case) -> Result<()> {
    let (mut scene, mut kept) = (case.scene()?, None);
    for (query, step) in case.queries.iter().zip(current_steps(case)?) {
        let Some(step) = step else {
            meets_expectation(query, &json!({"outcome": "stale"}))?;
            continue;
        };
        match step {
            Step::Edit(edit) => scene.apply(&edit),
            Step::Reload => {}
            Step::Keep => kept = Some(scene.clone()),
            Step::Restore => scene = kept.clone().expect("`keep` comes first"),
            Step::Ask(ask) => {
                let reply = slow::answer(&scene, &ask.question).expect("no case is refused");
                meets_expectation(query, &to_json(&ask, &reply)?)?;
            }
        }
    }
    Ok(())
}

/// The judge checks that paths and moves are legal, cost what they claim and end where they should.
fn library_is_right(case: &Case) -> Result<()> {
    let (mut scene, mut kept, mut judge) = (case.scene()?, None, Judge::new());
    let mut map = judge::build(&scene);
    let mut answers = vec![];
    for kernels in [TILEMARCH_KERNELS_GENERAL, TILEMARCH_KERNELS_PORTABLE, TILEMARCH_KERNELS_FASTEST] {
        answers = replay::answers(case, kernels)?;
        ensure!(answers.len() == case.queries.len());
        case.queries.iter().zip(&answers).try_for_each(|(query, answer)| meets_expectation(query, answer))?;
    }
    for ((query, step), answer) in case.queries.iter().zip(current_steps(case)?).zip(answers) {
        let Some(step) = step else { continue };
        match step {
            Step::Edit(edit) => {
                scene.apply(&edit);
                map.apply(&edit)?;
            }
            Step::Reload => map = map.reloaded()?,
            Step::Keep => kept = Some(scene.clone()),
            Step::Restore => {
                scene = kept.clone().expect("`keep` comes first");
                map = judge::build(&scene);
            }
            Step::Ask(mut ask) => {
                ask.question.current = false;
                judge.check(&scene, &map, &ask.question).expect("no case is refused");
                let judged = to_json(&ask, &judge::ask(&mut judge::searcher(), &map, &ask.question)?)?;
                let same = |key| answer[key] == judged[key];
                ensure!(["path", "moves", "cells"].into_iter().all(same), "{query} printed {answer}");
            }
        }
    }
    Ok(())
}

#[test]
fn the_model_gets_every_case_right() {
    for_each_case(model_is_right);
}

#[test]
fn the_library_gets_every_case_right() {
    for_each_case(library_is_right);
}
