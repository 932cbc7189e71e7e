//! Movement on boards with floors, on each kernel and on both sides of each window's size.

use crate::dice::{Dice, Rules, Tactic, is_full_run, seeds};
use crate::edits::apply;
use crate::judge::{Judge, build};
use crate::support::question::Query::{self, *};
use crate::support::question::Reply;
use crate::support::scene::Scene;
use tilemarch::ffi::*;

const MOVES: [Query; 12] =
    [Path, Path, Path, Path, Range, Range, RangePath, Approach, Attack, Threat, Field, Steer];

fn building(dice: &mut Dice, sides: &[i32], rules: Rules) -> Scene {
    dice.tactics.push(Tactic::Floors);
    let (width, height) = (dice.pick(sides), dice.pick(sides));
    dice.scene(width, height, rules)
}

fn changes_floor(scene: &Scene, reply: &Reply) -> bool {
    reply.entries.windows(2).any(|pair| scene.floor(pair[0].cell) != scene.floor(pair[1].cell))
}

#[test]
fn every_query_on_small_buildings() {
    let (mut judge, mut climbs) = (Judge::new(), 0);
    for mut dice in seeds(500) {
        let rules = dice.pick(&[Rules::Plain, Rules::All, Rules::All]);
        let scene = building(&mut dice, &[1, 2, 3, 4, 5, 6, 8], rules);
        let map = build(&scene);
        for question in dice.questions(&scene, &[&[Path; 6], &Query::ALL[..12]].concat(), 12, rules) {
            let reply = judge.check(&scene, &map, &question);
            climbs +=
                u32::from(question.query == Path && reply.is_ok_and(|path| changes_floor(&scene, &path)));
        }
    }
    assert!(climbs >= 100 || !is_full_run(), "only {climbs} paths changed floor");
    judge.assert_met(&[], &[TILEMARCH_REASON_TOO_STEEP, TILEMARCH_REASON_NOT_ADJACENT]);
}

#[test]
fn buildings_on_both_sides_of_each_window_between_edits() {
    let mut judge = Judge::new();
    for mut dice in seeds(120) {
        let rules = dice.pick(&[Rules::Plain, Rules::Plain, Rules::All]);
        let mut scene =
            building(&mut dice, &[3, 9, 15, 16, 17, 20, 20, 20, 31, 32, 33, 40, 63, 64, 65, 70], rules);
        let mut map = build(&scene);
        judge.check_all(&scene, &map, &dice.questions(&scene, &[Path, RangePath], 1, rules));
        let mut questions = dice.questions(&scene, &MOVES, 12, rules);
        judge.check_kernels(&scene, &map, &questions);

        // A searcher that has drawn this board must notice a new stair, and whatever else changes.
        dice.stair(&scene).iter().for_each(|edit| apply(edit, &mut scene, &mut map));
        judge.check_kernels(&scene, &map, &questions[..questions.len() / 2]);
        (0..4).for_each(|_| apply(&dice.edit(&scene, rules), &mut scene, &mut map));
        questions = dice.questions(&scene, &[Path, Path, Range, Route], 6, rules);
        judge.check_kernels(&scene, &map, &questions);
    }
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Path, Range]);
    judge.assert_ran(TILEMARCH_KERNEL_SWEEP, &[Path, Range]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path, Range, Field]);
}
