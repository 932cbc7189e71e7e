//! Edge kinds, exhaustion, pass-only cells, the finer zones and risk: against the model, and by their laws.

use crate::dice::{Dice, Ground, Rules, is_full_run, seeds};
use crate::judge::{Judge, build};
use crate::laws::on_boards;
use crate::slow;
use crate::support::question::{Query, Question, Reply};
use crate::support::scene::{Grid, Profile, Scene, cell};
use crate::worked::scene;
use tilemarch::ffi::*;

/// The same board and question with every ground rule off, and no edge or link of a new kind.
fn without_ground(scene: &Scene, question: &Question) -> (Scene, Question) {
    let mut bare = scene.clone();
    bare.edges.clear();
    bare.link_kinds.clear();
    bare.units.values_mut().for_each(|unit| unit.zone_by_step = false);
    for profile in bare.profiles.values_mut() {
        let Profile { edges, exhausting, pass_only, .. } = Profile::default();
        let (last_step, zone_exhausts, zone_bars) = (false, false, false);
        *profile =
            Profile { edges, exhausting, pass_only, last_step, zone_exhausts, zone_bars, ..profile.clone() };
    }
    (bare, Question { safest: false, values: Vec::new(), ..question.clone() })
}

#[test]
fn each_rule_alone_holds_in_every_query() {
    let mut judge = Judge::new();
    for rule in Ground::ALL {
        let mut changed = 0;
        for mut dice in seeds(160) {
            dice.ground = vec![rule];
            let scene = dice.small_scene(Rules::All);
            let map = build(&scene);
            for question in dice.questions(&scene, &Query::ALL[..12], 10, Rules::All) {
                let (bare, plain) = without_ground(&scene, &question);
                changed += u32::from(judge.check(&scene, &map, &question) != slow::answer(&bare, &plain));
            }
        }
        assert!(changed >= 5 || !is_full_run(), "{rule:?} changed only {changed} answers");
    }
}

fn with_every_rule(dice: &mut Dice) -> Scene {
    dice.ground = Ground::ALL.to_vec();
    dice.small_scene(Rules::All)
}

#[test]
fn safest_never_changes_what_can_be_reached() {
    on_boards(1000, with_every_rule, |dice, scene, ask| {
        for question in dice.questions(scene, &[Query::Path, Query::Range, Query::Approach], 4, Rules::All) {
            let [cheapest, safest] =
                [false, true].map(|safest| ask(&Question { safest, ..question.clone() }));
            assert_eq!(
                (cheapest.outcome, cheapest.remaining, cheapest.risk),
                (safest.outcome, safest.remaining, 0)
            );
            if question.query == Query::Range {
                assert_eq!(cheapest.cells(), safest.cells());
                let mut pairs = cheapest.entries.iter().zip(&safest.entries);
                assert!(pairs.all(|(cheap, safe)| cheap.marks == safe.marks && cheap.value <= safe.value));
            }
        }
    });
}

#[test]
fn where_nothing_is_risky_the_safest_answer_is_the_default_one() {
    let harmless = |dice: &mut Dice| {
        let mut scene = with_every_rule(dice);
        scene
            .profiles
            .values_mut()
            .for_each(|profile| (profile.risks, profile.zone_leave_risk) = Default::default());
        scene
    };
    on_boards(600, harmless, |dice, scene, ask| {
        for drawn in dice.questions(scene, &[Query::Path, Query::Range, Query::Approach], 4, Rules::All) {
            let question = Question { risks: Vec::new(), any_optimal: false, ..drawn };
            let [cheapest, safest] =
                [false, true].map(|safest| ask(&Question { safest, ..question.clone() }));
            assert_eq!(cheapest, safest);
        }
    });
}

#[test]
fn validate_gives_each_move_of_a_range_its_cost_and_accepts_only_the_stops() {
    on_boards(400, with_every_rule, |dice, scene, ask| {
        let mover = Question { budget: Some(dice.roll(0..=12)), ..dice.mover(scene, Rules::All) };
        let (safest, risks) = (dice.percent(50), dice.risks(scene, scene.area.origin));
        for entry in ask(&Question { query: Query::Range, safest, risks, ..mover.clone() }).entries {
            let path = ask(&Question { query: Query::RangePath, goal: entry.cell, ..Question::default() });
            assert_eq!((path.cost, path.risk), (entry.value, entry.risk));
            let verdict = ask(&Question { query: Query::Validate, cells: path.cells(), ..mover.clone() });
            if entry.marks == TILEMARCH_MARK_STOP {
                assert_eq!((verdict.outcome, verdict.cost), (TILEMARCH_OUTCOME_LEGAL, entry.value));
            } else {
                assert_eq!(verdict.reason, TILEMARCH_REASON_NOT_A_STOP);
            }
        }
    });
}

#[test]
fn each_turn_of_a_route_is_the_path_within_that_turns_points() {
    on_boards(1000, with_every_rule, |dice, scene, ask| {
        let (profile, team) = (dice.profile_number(scene), dice.team(scene));
        let (start, goal) = (dice.spot(scene), dice.spot(scene));
        let [budget, per_turn] = [(); 2].map(|()| Some(dice.budget(&scene.profiles[&profile])));
        let mover = Question { start, goal, profile, team, budget, ..Question::default() };
        let route = ask(&Question { query: Query::Route, per_turn, ..mover.clone() });
        let path = ask(&mover);
        assert_eq!(route.turns == 1, path.outcome == TILEMARCH_OUTCOME_FOUND);
        for (turn, cells) in route.moves().into_iter().take(route.turns as usize).enumerate() {
            let (start, goal) = (cells[0], cells[cells.len() - 1]);
            let budget = if turn == 0 { budget } else { per_turn };
            assert_eq!(ask(&Question { start, goal, budget, ..mover.clone() }).cells(), cells);
        }
    });
}

#[test]
fn a_field_is_the_least_of_its_goals_own_fields() {
    on_boards(400, with_every_rule, |dice, scene, ask| {
        let field = Question { query: Query::Field, ..dice.mover(scene, Rules::All) };
        let cells = dice.several(1..=4, |dice| dice.spot(scene));
        let values: Vec<_> = cells.iter().map(|_| dice.roll(-9..=9)).collect();
        let costs = |reply: Reply| reply.entries.into_iter().map(|entry| (entry.cell, entry.value));
        let mut least = Vec::new();
        for (&goal, &value) in cells.iter().zip(&values) {
            let own = costs(ask(&Question { cells: vec![goal], ..field.clone() }));
            least.extend(own.map(|(cell, cost)| (cell, cost + i64::from(value))));
        }
        least.sort();
        least.dedup_by_key(|&mut (cell, _)| cell);
        assert_eq!(costs(ask(&Question { cells, values, ..field })).collect::<Vec<_>>(), least);
    });
}

#[test]
fn a_bad_question_about_risk_or_values_is_refused() {
    let board = scene(Grid::Square4, "..");
    let (map, mut judge) = (build(&board), Judge::new());
    let safest = Question { safest: true, ..Question::default() };
    let field = Question { query: Query::Field, cells: vec![cell(0, 0)], ..Question::default() };
    let refusals = [
        (Question { risks: vec![(cell(2, 0), 1)], ..safest.clone() }, TILEMARCH_ERROR_OFF_BOARD),
        (Question { trace: true, ..safest.clone() }, TILEMARCH_ERROR_INVALID_ARGUMENT),
        (Question { heuristic: TILEMARCH_HEURISTIC_MANHATTAN, ..safest }, TILEMARCH_ERROR_INVALID_ARGUMENT),
        (Question { values: vec![1, 2], ..field }, TILEMARCH_ERROR_INVALID_ARGUMENT),
    ];
    for (question, status) in refusals {
        assert_eq!(judge.check(&board, &map, &question), Err(status), "{question:?}");
    }
}
