//! Long queries on large boards, between edits and preparations.

use crate::dice::{Dice, Ground, Rules, Tactic, is_full_run, seeds};
use crate::edits::{apply, prepare};
use crate::judge::{Judge, ask, build, searcher};
use crate::slow::mover::Mover;
use crate::support::question::Query::{self, *};
use crate::support::question::Question;
use crate::support::scene::{Edit, Scene};
use tilemarch::ffi::*;

struct Campaign {
    judge: Judge,
    /// How many answers an edit has changed.
    changes: u32,
}

impl Campaign {
    fn new() -> Campaign {
        Campaign { judge: Judge::new(), changes: 0 }
    }

    /// Asks a question, edits the board where the answer runs, and asks again. The model judges that second
    /// answer, and the general loop on a new map judges the rest.
    fn run(&mut self, dice: &mut Dice, mut scene: Scene, queries: &[Query], rules: Rules) {
        let (mut map, mut scout) = (build(&scene), searcher());
        for (round, &query) in queries.iter().enumerate() {
            let Some(mut question) = dice.journey(&scene, query, rules) else { continue };
            let mover = Mover::new(&scene, &question).unit;
            match dice.roll(0..=9) {
                0 => {}
                1 => prepare(dice, &scene, &mut map),
                2..=5 if round > 0 => {}
                _ => map.apply(&Edit::Prepare(mover.profile)).unwrap(),
            }
            let before = ask(&mut scout, &map, &question).ok();
            let mut way = before.as_ref().map_or(Vec::new(), |reply| reply.cells());
            if query == Approach || way.len() < 2 {
                let goal = question.targets.first().map_or(question.goal, |key| scene.units[key].at);
                let onward =
                    Question { start: mover.at, profile: mover.profile, goal, ..Question::default() };
                way = ask(&mut scout, &map, &Question { nearest: true, ..onward }).unwrap().cells();
                way.push(mover.at);
            }
            for _ in 0..dice.roll(1..=3) {
                let mut edits = dice.roadworks(&scene, &way, rules);
                // The mover must still be there, and have room where a what-if puts it.
                edits.retain(|edit| match edit {
                    Edit::Unit(..) | Edit::MoveUnit(..) if question.what_if.at.is_some() => false,
                    Edit::Unit(key, _) => question.unit != Some(*key),
                    _ => true,
                });
                edits.iter().for_each(|edit| apply(edit, &mut scene, &mut map));
                self.judge.check_kernels(&scene, &map, std::slice::from_ref(&question));
            }
            self.changes += u32::from(ask(&mut scout, &map, &question).ok() != before);
            if rules == Rules::All && dice.percent(25) {
                question.overlay = dice.overlay_on(&way);
            }
            if is_quick_for_the_model(&scene, &question) {
                _ = self.judge.check(&scene, &map, &question);
            }
            let others = [Path, Path, Path, Approach, Route].map(|query| dice.journey(&scene, query, rules));
            let others: Vec<_> = others.into_iter().flatten().chain([question]).collect();
            self.judge.check_kernels(&scene, &map, &others);
            match dice.roll(0..=11) {
                0 => map = map.reloaded().unwrap(),
                1 => map = map.try_clone().unwrap(),
                2..=4 => apply(&dice.edit(&scene, rules), &mut scene, &mut map),
                _ => {}
            }
        }
    }
}

/// For a route, the model searches a whole turn from each cell.
fn is_quick_for_the_model(scene: &Scene, question: &Question) -> bool {
    let mover = Mover::new(scene, question);
    let turn = Question { query: Range, budget: question.per_turn, ..question.clone() };
    let cells = || ask(&mut searcher(), &build(scene), &turn).map_or(0, |range| range.entries.len());
    question.query != Route || (mover.unit.size == 1 && (2..=12).contains(&cells()))
}

#[test]
fn on_open_ground_with_armies() {
    let mut campaign = Campaign::new();
    for mut dice in seeds(20) {
        let scene = dice.country(true);
        let rules = dice.pick(&[Rules::Plain, Rules::Plain, Rules::All]);
        campaign.run(&mut dice, scene, &[Path, Path, Approach, Path, Route], rules);
    }
    assert!(campaign.changes >= 20 || !is_full_run(), "edits changed only {} answers", campaign.changes);
    campaign.judge.assert_ran(TILEMARCH_KERNEL_JUMP, &[Path]);
}

#[test]
fn under_every_rule() {
    let mut campaign = Campaign::new();
    for mut dice in seeds(20) {
        dice.ground.push(Ground::ALL[dice.seed as usize % Ground::ALL.len()]);
        dice.tactics.extend((dice.seed % 7 == 3).then_some(Tactic::Floors));
        let scene = dice.country(false);
        campaign.run(&mut dice, scene, &[Path, Approach, Route, Path], Rules::All);
    }
    assert!(campaign.changes >= 20 || !is_full_run(), "edits changed only {} answers", campaign.changes);
    campaign.judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path, Approach, Route]);
    campaign.judge.assert_met(&[TILEMARCH_OUTCOME_FOUND, TILEMARCH_OUTCOME_CLOSER], &[]);
}
