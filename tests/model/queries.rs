//! Each query against the model, on small boards with every rule.

use crate::dice::{Rules, seeds};
use crate::judge::{Judge, build, searcher};
use crate::support::question::Query::{self, *};
use crate::support::question::Question;
use tilemarch::ffi::*;

fn hold_to_model(queries: &[Query], boards: u32) -> Judge {
    let mut judge = Judge::new();
    for mut dice in seeds(boards) {
        let rules = dice.pick(&[Rules::Plain, Rules::All, Rules::All]);
        let scene = dice.small_scene(rules);
        judge.check_all(&scene, &build(&scene), &dice.questions(&scene, queries, 8, rules));
    }
    judge
}

#[test]
fn path() {
    let outcomes = Vec::from_iter(TILEMARCH_OUTCOME_FOUND..=TILEMARCH_OUTCOME_GOAL_OCCUPIED);
    hold_to_model(&[Path], 3000).assert_met(&outcomes, &[]);
}

#[test]
fn range_and_its_paths() {
    hold_to_model(&[Range, RangePath], 2000);
}

#[test]
fn approach() {
    let outcomes = [
        TILEMARCH_OUTCOME_IN_RANGE,
        TILEMARCH_OUTCOME_CLOSER,
        TILEMARCH_OUTCOME_BLOCKED,
        TILEMARCH_OUTCOME_PARTIAL,
        TILEMARCH_OUTCOME_UNREACHABLE,
    ];
    hold_to_model(&[Approach], 1500).assert_met(&outcomes, &[]);
}

#[test]
fn attack() {
    hold_to_model(&[Attack, AttackFrom], 1200);
}

#[test]
fn threat() {
    hold_to_model(&[Threat, ThreatAt], 500);
}

#[test]
fn field() {
    hold_to_model(&[Field], 800);
}

#[test]
fn route() {
    hold_to_model(&[Route], 550).assert_met(&[TILEMARCH_OUTCOME_FOUND, TILEMARCH_OUTCOME_UNREACHABLE], &[]);
}

#[test]
fn steer() {
    hold_to_model(&[Steer], 2000).assert_met(&[TILEMARCH_OUTCOME_FOUND, TILEMARCH_OUTCOME_UNREACHABLE], &[]);
}

#[test]
fn validate() {
    let reasons = Vec::from_iter(TILEMARCH_REASON_NONE..=TILEMARCH_REASON_NOT_A_STOP);
    hold_to_model(&[Validate], 4000).assert_met(&[TILEMARCH_OUTCOME_LEGAL], &reasons);
}

#[test]
fn sight() {
    hold_to_model(&[Sight, Visible], 1200)
        .assert_met(&[TILEMARCH_OUTCOME_SEEN, TILEMARCH_OUTCOME_HIDDEN], &[]);
}

#[test]
fn area() {
    hold_to_model(&[Area], 600);
}

#[test]
fn cover() {
    hold_to_model(&[Cover], 400);
}

#[test]
fn every_query_on_long_boards() {
    let mut judge = Judge::new();
    for mut dice in seeds(90) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let (long, short) = (dice.roll(30..=80), dice.roll(2..=9));
        let (width, height) = dice.pick(&[(long, short), (short, long)]);
        let scene = dice.scene(width, height, rules);
        let mut questions = dice.questions(&scene, &Query::ALL, 8, rules);
        questions
            .iter_mut()
            .filter(|question| question.query == Visible)
            .for_each(|question| question.radius *= 6);
        judge.check_all(&scene, &build(&scene), &questions);
    }
}

#[test]
fn boards_thick_with_links() {
    let mut judge = Judge::new();
    for mut dice in seeds(60) {
        let mut scene = dice.scene(12, 12, Rules::All);
        let count = dice.pick(&[30, 255, 256, 257]);
        while scene.links.len() < count {
            scene.links.insert(dice.link_ends(&scene), dice.link_cost());
        }
        let questions =
            dice.questions(&scene, &[Path, Path, RangePath, Approach, Field, Route], 8, Rules::All);
        judge.check_all(&scene, &build(&scene), &questions);
    }
}

#[test]
fn a_batch_gives_what_its_questions_give_one_by_one() {
    let (mut batched, mut single) = (searcher(), searcher());
    for mut dice in seeds(400) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let scene = dice.small_scene(rules);
        let map = build(&scene);
        let mut questions = dice.questions(&scene, &Query::ALL, 20, rules);
        for question in &mut questions {
            if question.query == RangePath {
                // It reads whichever range came before it, or fails for want of one.
                *question = Question { query: RangePath, goal: question.goal, ..Question::default() };
            } else if dice.percent(5) {
                question.budget = Some(-1);
            }
        }
        questions.splice(..0, dice.questions(&scene, &[Range], 1, rules));
        let singly =
            questions.iter().map(|question| single.ask(&map, question).map_err(|refusal| refusal.status));
        assert_eq!(batched.ask_batch(&map, &questions), singly.collect::<Vec<_>>(), "{questions:?}");
    }
}
