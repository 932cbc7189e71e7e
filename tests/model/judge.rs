//! Puts a question to each choice of kernels, and holds the replies to the model and to each other.

use crate::slow::{self, mover::Mover, steps::NO_BUDGET};
use crate::support::native::{Map, Refusal, Searcher};
use crate::support::question::{Query, Question, Reply};
use crate::support::scene::Scene;
use crate::{dice, report};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use tilemarch::ffi::*;

const CHOICES: [(u32, &str); 3] = [
    (TILEMARCH_KERNELS_GENERAL, "GENERAL"),
    (TILEMARCH_KERNELS_PORTABLE, "PORTABLE"),
    (TILEMARCH_KERNELS_FASTEST, "FASTEST"),
];

/// Its searchers live through a whole test, so each meets many maps and questions.
pub struct Judge {
    searchers: [Searcher; 3],
    /// The choice of kernels, the query and the kernel that ran.
    kernels: BTreeSet<(u32, Query, u32)>,
    always_fast: Vec<Query>,
    outcomes: BTreeSet<u32>,
    reasons: BTreeSet<u32>,
}

pub fn build(scene: &Scene) -> Map {
    Map::new(scene).unwrap_or_else(|refusal| panic!("{refusal}\n{}", report::draw(scene)))
}

pub fn searcher() -> Searcher {
    Searcher::new(TILEMARCH_KERNELS_FASTEST).unwrap()
}

/// As `Searcher::ask`, but a `RangePath` is preceded by the range that its question describes.
pub fn ask(searcher: &mut Searcher, map: &Map, question: &Question) -> Result<Reply, Refusal> {
    if question.query != Query::RangePath {
        return searcher.ask(map, question);
    }
    searcher.ask(map, &Question { query: Query::Range, ..question.clone() })?;
    searcher.ask(map, &Question { query: Query::RangePath, goal: question.goal, ..Question::default() })
}

impl Judge {
    pub fn new() -> Judge {
        let searchers = CHOICES.map(|(kernels, _)| Searcher::new(kernels).unwrap());
        let (kernels, outcomes, reasons) = Default::default();
        Judge { searchers, kernels, always_fast: Vec::new(), outcomes, reasons }
    }

    /// Panics unless every kernel gives the model's reply, which it returns.
    pub fn check(&mut self, scene: &Scene, map: &Map, question: &Question) -> Result<Reply, i32> {
        let right = slow::answer(scene, question);
        self.insist(scene, map, question, &right);
        right
    }

    pub fn check_all(&mut self, scene: &Scene, map: &Map, questions: &[Question]) {
        questions.iter().for_each(|question| _ = self.check(scene, map, question));
    }

    /// Holds the kernels to the general loop on a new, unprepared map: far quicker than the model.
    pub fn check_kernels(&mut self, scene: &Scene, map: &Map, questions: &[Question]) {
        let unedited = build(scene);
        for question in questions {
            let general = ask(&mut self.searchers[0], &unedited, question).map_err(|refusal| refusal.status);
            assert!(
                matches!(general, Ok(_) | Err(TILEMARCH_ERROR_COST_OVERFLOW)),
                "{general:?} for {question:?}"
            );
            self.insist(scene, map, question, &general);
        }
    }

    fn insist(&mut self, scene: &Scene, map: &Map, question: &Question, right: &Result<Reply, i32>) {
        if let Err(fault) = self.compare(scene, map, question, right) {
            let afresh = |scene: &Scene, question: &Question| {
                let mut judge = Judge { always_fast: self.always_fast.clone(), ..Judge::new() };
                judge.compare(scene, &build(scene), question, &slow::answer(scene, question)).err()
            };
            panic!("{}", report::explain(scene, question, fault, afresh));
        }
    }

    fn compare(
        &mut self,
        scene: &Scene,
        map: &Map,
        question: &Question,
        right: &Result<Reply, i32>,
    ) -> Result<()> {
        for (searcher, (choice, name)) in self.searchers.iter_mut().zip(CHOICES) {
            let given = ask(searcher, map, question);
            let TilemarchResult { kernel, proven, outcome, reason, .. } = searcher.last;
            self.kernels.insert((choice, question.query, kernel));
            self.outcomes.insert(outcome);
            self.reasons.insert(reason);
            ensure!(
                choice != TILEMARCH_KERNELS_GENERAL || kernel <= TILEMARCH_KERNEL_GENERAL,
                "GENERAL ran {kernel}"
            );
            let must_be_fast =
                choice != TILEMARCH_KERNELS_GENERAL && self.always_fast.contains(&question.query);
            ensure!(!must_be_fast || kernel != TILEMARCH_KERNEL_GENERAL, "{name} ran the general loop");
            let agrees = match (right, &given) {
                (Ok(right), Ok(given)) => accepts(scene, question, right, given, proven == 1),
                (Err(status), Err(refusal)) => *status == refusal.status,
                _ => false,
            };
            if !agrees {
                bail!("{name} ran kernel {kernel}, proven {proven}\n  right: {right:?}\n  given: {given:?}");
            }
        }
        Ok(())
    }

    /// Panics unless both the vector and the portable searcher used `kernel` for each of the queries.
    pub fn assert_ran(&self, kernel: u32, queries: &[Query]) {
        for &query in queries.iter().filter(|_| dice::is_full_run()) {
            for (choice, name) in &CHOICES[1..] {
                assert!(
                    self.kernels.contains(&(*choice, query, kernel)),
                    "{name} never ran {kernel} for {query:?}"
                );
            }
        }
    }

    /// From now on, it is a fault if the vector or the portable searcher leaves one of these to the general loop.
    pub fn expect_fast(&mut self, queries: &[Query]) {
        self.always_fast = queries.to_vec();
    }

    /// Panics unless the questions led to each of these outcomes and reasons.
    pub fn assert_met(&self, outcomes: &[u32], reasons: &[u32]) {
        for (wanted, met) in [(outcomes, &self.outcomes), (reasons, &self.reasons)] {
            assert!(
                !dice::is_full_run() || wanted.iter().all(|one| met.contains(one)),
                "only {met:?} of {wanted:?}"
            );
        }
    }
}

/// Whether `given` is the right reply, or differs only as far as the question allows.
fn accepts(scene: &Scene, question: &Question, right: &Reply, given: &Reply, proven: bool) -> bool {
    let mover = Mover::new(scene, question);
    let budget = question.budget.map_or(NO_BUDGET, i64::from);
    let is_legal = || {
        let mut checked = mover.validate(&given.cells(), budget);
        for index in 1..checked.entries.len() {
            let (before, to) = (checked.entries[index - 1], checked.entries[index].cell);
            checked.entries[index].risk = before.risk + mover.risk(before.cell, to);
        }
        checked.outcome == TILEMARCH_OUTCOME_LEGAL
            && checked.entries == given.entries
            && checked.entries.last().is_some_and(|end| (end.value, end.risk) == (given.cost, given.risk))
    };
    let summary = |reply: &Reply| (Reply { entries: Vec::new(), ..reply.clone() }, reply.cells().pop());
    if !proven {
        // An overestimate may find a dearer path, but changes no outcome.
        let same_end = given.outcome == right.outcome && given.cells().pop() == right.cells().pop();
        question.heuristic != TILEMARCH_HEURISTIC_AUTO && same_end && given.cost >= right.cost && is_legal()
    } else if given == right {
        true
    } else {
        question.any_optimal && summary(given) == summary(right) && is_legal()
    }
}
