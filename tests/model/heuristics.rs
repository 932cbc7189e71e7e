//! Named heuristics and traces.

use crate::dice::{Rules, is_full_run, seeds};
use crate::judge::{Judge, build, searcher};
use crate::slow::{mover::Mover, steps::NO_BUDGET};
use crate::support::question::{Query, Question};
use crate::support::scene::{Cell, Grid, Profile};
use std::collections::BTreeMap;
use tilemarch::ffi::*;

#[test]
fn a_named_heuristic_gives_the_default_path_or_says_that_it_is_unproven() {
    let (mut judge, mut searcher, mut dearer) = (Judge::new(), searcher(), 0);
    for mut dice in seeds(1500) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let scene = dice.small_scene(rules);
        let map = build(&scene);
        for mut question in dice.questions(&scene, &[Query::Path], 6, rules) {
            (question.heuristic, question.safest) = (dice.roll(1..=5) as u32, false);
            let right = judge.check(&scene, &map, &question).unwrap();
            let is_dearer = searcher.ask(&map, &question).unwrap().cost > right.cost;
            assert!(searcher.last.proven == 1 || question.heuristic != TILEMARCH_HEURISTIC_NONE);
            if is_dearer {
                dearer += 1;
                let tight = Question { budget: Some(right.cost as i32), ..question };
                judge.check(&scene, &map, &tight).unwrap();
            }
        }
    }
    assert!(dearer > 0 || !is_full_run(), "an overestimate must be used as asked");
}

#[test]
fn a_trace_lists_exact_costs_in_the_order_of_a_star() {
    let (mut judge, mut searcher) = (Judge::new(), searcher());
    for mut dice in seeds(1000) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let scene = dice.small_scene(rules);
        let map = build(&scene);
        for question in dice.questions(&scene, &[Query::Path], 4, rules) {
            let question = Question {
                trace: true,
                nearest: false,
                safest: false,
                heuristic: dice.roll(0..=5) as u32,
                ..question
            };
            judge.check(&scene, &map, &question).unwrap();
            let reply = searcher.ask(&map, &question).unwrap();
            let trace = searcher.trace().unwrap();
            let context = format!("{question:?}\n{trace:?}");
            assert!(trace.iter().all(|visit| visit.f == visit.g + visit.h && visit.h >= 0), "{context}");
            if reply.entries.len() > 1 {
                let (first, last) = (trace[0], trace[trace.len() - 1]);
                assert_eq!((first.cell.into(), first.g), (reply.entries[0].cell, 0), "{context}");
                assert_eq!((last.cell.into(), last.h), (question.goal, 0), "{context}");
            }
            if searcher.last.proven == 1 && reply.outcome == TILEMARCH_OUTCOME_FOUND {
                let reach = Mover::new(&scene, &question).reach(question.budget.map_or(NO_BUDGET, i64::from));
                let mut exact: BTreeMap<_, _> =
                    reach.best().map(|(cell, label)| (cell, label.cost)).collect();
                let mut is_new_and_exact =
                    |visit: &TilemarchVisit| exact.remove(&Cell::from(visit.cell)) == Some(visit.g.into());
                assert!(trace.iter().all(&mut is_new_and_exact), "{context}");
                assert!(trace.is_sorted_by_key(|visit| visit.f), "{context}");
            }
        }
    }
}

#[test]
fn each_heuristic_is_the_formula_of_its_name() {
    // From (0, 0) to (3, 4), with weights 10 and 14.
    let estimates = [
        (TILEMARCH_HEURISTIC_MANHATTAN, 70, 0),
        (TILEMARCH_HEURISTIC_CHEBYSHEV, 40, 1),
        (TILEMARCH_HEURISTIC_OCTILE, 52, 1),
        (TILEMARCH_HEURISTIC_EUCLIDEAN, 50, 0),
        (TILEMARCH_HEURISTIC_NONE, 0, 1),
    ];
    let mut scene = crate::worked::scene(Grid::Square8, "..../..../..../..../....");
    scene.profiles.insert(0, Profile { straight: 10, diagonal: 14, ..Profile::default() });
    let (map, mut searcher) = (build(&scene), searcher());
    for (heuristic, estimate, proven) in estimates {
        searcher
            .ask(&map, &Question { goal: (3, 4).into(), trace: true, heuristic, ..Question::default() })
            .unwrap();
        assert_eq!((searcher.trace().unwrap()[0].h, searcher.last.proven), (estimate, proven), "{heuristic}");
    }
}

#[test]
fn a_heuristic_is_proven_exactly_when_no_step_or_link_undercuts_it() {
    // Whether Manhattan, Euclidean, Chebyshev and octile are proven, with straight steps of 10.
    let boards = [
        (Grid::Square4, 14, None, [1, 1, 1, 1]),
        (Grid::Square4, 21, None, [1, 1, 1, 0]),
        (Grid::Square8, 9, None, [0, 0, 0, 0]),
        (Grid::Square8, 10, None, [0, 0, 1, 1]),
        (Grid::Square8, 15, None, [0, 1, 1, 1]),
        (Grid::Square8, 19, None, [0, 1, 1, 1]),
        (Grid::Square8, 20, None, [1, 1, 1, 1]),
        (Grid::HexOddR, 14, None, [0, 0, 1, 0]),
        (Grid::Square4, 14, Some(70), [1, 1, 1, 1]),
        (Grid::Square4, 14, Some(69), [0, 1, 1, 1]),
        (Grid::Square4, 14, Some(51), [0, 1, 1, 0]),
        (Grid::Square4, 14, Some(49), [0, 0, 1, 0]),
        (Grid::Square4, 14, Some(39), [0, 0, 0, 0]),
    ];
    let (goal, mut searcher) = ((3, 4).into(), searcher());
    for (grid, diagonal, link, expected) in boards {
        let mut scene = crate::worked::scene(grid, "..../..../..../..../....");
        scene.profiles.insert(0, Profile { straight: 10, diagonal, ..Profile::default() });
        scene.links.extend(link.map(|cost| ((scene.area.origin, goal), cost)));
        let proven = [1, 2, 3, 4].map(|heuristic| {
            searcher.ask(&build(&scene), &Question { goal, heuristic, ..Question::default() }).unwrap();
            searcher.last.proven
        });
        assert_eq!(proven, expected, "{grid:?}, diagonal {diagonal}, link {link:?}");
    }
}
