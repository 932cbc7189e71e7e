//! What the library's answers owe to each other. The model has no say here.

use crate::dice::{Dice, Rules, seeds};
use crate::judge::{build, searcher};
use crate::report::draw;
use crate::support::question::{Entry, Query, Question, Reply};
use crate::support::scene::{Grid, Profile, Scene};
use tilemarch::ffi::*;

pub type Ask<'a> = &'a mut dyn FnMut(&Question) -> Reply;

/// Prints the board and the last question if a law fails on it.
struct Evidence<'a>(&'a Scene, Question);

impl Drop for Evidence<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{:?}\n{}", self.1, draw(self.0));
        }
    }
}

pub fn on_boards(count: u32, make: fn(&mut Dice) -> Scene, law: impl Fn(&mut Dice, &Scene, Ask)) {
    let mut searcher = searcher();
    for mut dice in seeds(count) {
        let scene = make(&mut dice);
        let (map, mut evidence) = (build(&scene), Evidence(&scene, Question::default()));
        law(&mut dice, &scene, &mut |question| {
            evidence.1 = question.clone();
            searcher.ask(&map, question).unwrap()
        });
    }
}

fn any_scene(dice: &mut Dice) -> Scene {
    let rules = dice.pick(&[Rules::Plain, Rules::All]);
    dice.small_scene(rules)
}

#[test]
fn a_stop_is_in_range_exactly_when_path_finds_it() {
    on_boards(600, any_scene, |dice, scene, ask| {
        let mover = Question { budget: Some(dice.roll(0..=20)), ..dice.mover(scene, Rules::All) };
        let mover =
            Question { safest: dice.percent(30), risks: dice.risks(scene, scene.area.origin), ..mover };
        let range = ask(&Question { query: Query::Range, ..mover.clone() });
        for goal in scene.cells() {
            let path = ask(&Question { goal, ..mover.clone() });
            let stop =
                range.entries.iter().find(|entry| entry.cell == goal && entry.marks == TILEMARCH_MARK_STOP);
            assert_eq!(
                stop.map(|entry| (entry.value, entry.risk)),
                (path.outcome == TILEMARCH_OUTCOME_FOUND).then_some((path.cost, path.risk))
            );
            // The range is still there after the path.
            let read = ask(&Question { query: Query::RangePath, goal, ..Question::default() });
            assert!(stop.is_none() || read == path, "{read:?} is not {path:?}");
        }
    });
}

#[test]
fn a_field_agrees_with_path() {
    let without_zones_or_pass_only = |dice: &mut Dice| {
        let mut scene = any_scene(dice);
        scene.units.values_mut().for_each(|unit| unit.zone = false);
        scene.profiles.values_mut().for_each(|profile| profile.pass_only.clear());
        scene
    };
    on_boards(400, without_zones_or_pass_only, |dice, scene, ask| {
        let (profile, team, goal) = (dice.profile_number(scene), dice.team(scene), dice.spot(scene));
        let on_goal = scene.units.iter().filter(|(_, unit)| unit.body().contains(goal));
        let mover =
            Question { profile, team, ignore: on_goal.map(|(&key, _)| key).collect(), ..Question::default() };
        let field = ask(&Question { query: Query::Field, cells: vec![goal], ..mover.clone() });
        for start in scene.cells() {
            let path = ask(&Question { start, goal, ..mover.clone() });
            match field.entries.iter().find(|entry| entry.cell == start) {
                Some(entry) => assert_eq!((path.outcome, path.cost), (TILEMARCH_OUTCOME_FOUND, entry.value)),
                // A path may begin where the mover does not fit, and a field leaves such cells out.
                None if path.outcome == TILEMARCH_OUTCOME_FOUND => {
                    assert!(
                        ask(&Question { query: Query::Field, cells: vec![start], ..mover.clone() })
                            .entries
                            .is_empty()
                    );
                }
                None => {}
            }
        }
    });
}

impl Profile {
    fn may_exhaust(&self) -> bool {
        self.zone_exhausts || !self.exhausting.is_empty() || self.edges.values().any(|edge| edge.exhausts)
    }
}

#[test]
fn validate_accepts_every_path_at_its_cost() {
    on_boards(2000, any_scene, |dice, scene, ask| {
        for question in dice.questions(scene, &[Query::Path, Query::Approach], 6, Rules::All) {
            let path = ask(&question);
            if !path.entries.is_empty() {
                let profile = question.unit.map_or(question.profile, |key| {
                    question.what_if.profile.unwrap_or(scene.units[&key].profile)
                });
                let Question { unit, start, team, what_if, ignore, overlay, .. } = question.clone();
                let mover = Question {
                    unit,
                    start,
                    profile: question.profile,
                    team,
                    what_if,
                    ignore,
                    overlay,
                    ..Question::default()
                };
                let budget = match question.query {
                    // Without a budget nothing exhausts, and `validate` cannot do without one for a unit.
                    Query::Path if question.budget.is_none() && scene.profiles[&profile].may_exhaust() => {
                        continue;
                    }
                    Query::Path => question.budget.or(Some(path.cost as i32)),
                    _ => None,
                };
                let verdict = ask(&Question { query: Query::Validate, cells: path.cells(), budget, ..mover });
                let costs = path.entries.iter().map(|&entry| Entry { risk: 0, ..entry }).collect();
                assert_eq!(
                    (verdict.outcome, verdict.cost, verdict.entries),
                    (TILEMARCH_OUTCOME_LEGAL, path.cost, costs)
                );
            }
        }
    });
}

#[test]
fn a_path_on_an_empty_square_board_bends_at_most_once() {
    let empty = |dice: &mut Dice| {
        let (grid, width, height) = (dice.pick(&Grid::ALL[..2]), dice.roll(1..=45), dice.roll(1..=45));
        let mut scene = dice.empty(grid, width, height);
        let (straight, diagonal) = dice.pick(&[(1, 1), (2, 3), (10, 14), (985, 1393), (100, 199)]);
        scene.profiles.insert(0, Profile { straight, diagonal, ..Profile::default() });
        scene
    };
    on_boards(500, empty, |dice, scene, ask| {
        for _ in 0..10 {
            let (start, goal) = (dice.spot(scene), dice.spot(scene));
            let cells = ask(&Question { start, goal, ..Question::default() }).cells();
            let mut headings: Vec<_> =
                cells.windows(2).map(|pair| (pair[1].x - pair[0].x, pair[1].y - pair[0].y)).collect();
            headings.dedup();
            assert!(headings.len() <= 2 && cells.last() == Some(&goal), "{cells:?}");
        }
    });
}
