//! Reach, area, sight and cover against the model: each rule alone, all together, and over long distances.

use crate::dice::{Rules, Tactic, is_full_run, seeds};
use crate::edits::apply;
use crate::judge::{Judge, build};
use crate::slow;
use crate::support::question::Query::{self, *};
use crate::support::question::{Question, WhatIf};
use crate::support::scene::{Measure, Scene};

const COMBAT: [Query; 12] =
    [Approach, Attack, Attack, AttackFrom, Threat, ThreatAt, Sight, Sight, Visible, Visible, Area, Cover];

/// The same board and question under the first release's rules of reach and sight.
fn without_tactics(scene: &Scene, question: &Question) -> (Scene, Question) {
    let mut bare = Scene { eye: None, opaque_edges: None, ..scene.clone() };
    for unit in bare.units.values_mut() {
        (unit.measure, unit.peeks) = (Measure::default(), false);
        unit.weapon.retain(|&distance| distance > 0);
    }
    let what_if = WhatIf { metric: None, up: None, down: None, lob: None, ..question.what_if.clone() };
    (bare, Question { lit_walls: false, units_block: false, what_if, ..question.clone() })
}

#[test]
fn each_rule_alone_holds_in_every_query() {
    let mut judge = Judge::new();
    for &rule in &Tactic::ALL[1..] {
        let mut changed = 0;
        for mut dice in seeds(100) {
            dice.tactics = vec![rule];
            let scene = dice.small_scene(Rules::All);
            let map = build(&scene);
            for question in dice.questions(&scene, &COMBAT, 8, Rules::All) {
                let right = judge.check(&scene, &map, &question);
                if changed < 5 {
                    let (bare, plain) = without_tactics(&scene, &question);
                    changed += u32::from(right != slow::answer(&bare, &plain));
                }
            }
        }
        assert!(changed >= 5 || !is_full_run(), "{rule:?} changed only {changed} answers");
    }
}

#[test]
fn all_rules_together_between_edits() {
    let mut judge = Judge::new();
    for mut dice in seeds(250) {
        dice.tactics = Tactic::ALL[dice.roll(0..=1) as usize..].to_vec();
        let (width, height) = (dice.roll(2..=8), dice.roll(2..=8));
        let mut scene = dice.scene(width, height, Rules::All);
        let mut map = build(&scene);
        for _ in 0..4 {
            judge.check_all(&scene, &map, &dice.questions(&scene, &COMBAT, 3, Rules::All));
            (0..3).for_each(|_| apply(&dice.edit(&scene, Rules::All), &mut scene, &mut map));
            if dice.percent(15) {
                map = map.reloaded().unwrap();
            }
        }
    }
}

#[test]
fn long_views_on_wide_boards() {
    let mut judge = Judge::new();
    for mut dice in seeds(90) {
        let rules = [Tactic::Floors, Tactic::Eye, Tactic::Peeking, Tactic::Heights, Tactic::Metrics];
        let rule = dice.pick(&rules);
        dice.tactics.push(rule);
        let (long, short) = (dice.pick(&[20, 31, 33, 40, 65, 70]), dice.pick(&[3, 12, 20, 33]));
        let (width, height) = dice.pick(&[(long, short), (short, long)]);
        let mut scene = dice.scene(width, height, Rules::All);
        if dice.percent(60) {
            // Mostly clear and level, or no view would be long.
            let (size, share) = ((width * height) as usize, dice.pick(&[80, 95]));
            scene.terrain[..size].iter_mut().filter(|_| dice.percent(share)).for_each(|terrain| *terrain = 1);
            let level = scene.heights[0];
            scene.heights.iter_mut().filter(|_| dice.percent(share)).for_each(|height| *height = level);
        }
        let mut questions = dice.questions(&scene, &[Visible], 4, Rules::All);
        for question in &mut questions {
            question.radius = dice.pick(&[7, 10, 10, 15, 16, 17, 31, 32, 40, 80]);
            question.whole_team &= question.radius < 16;
        }
        let map = build(&scene);
        judge.check_all(&scene, &map, &[Question { whole_team: false, ..questions[0].clone() }]);
        judge.check_all(&scene, &map, &dice.questions(&scene, &[Sight, Area], 3, Rules::All));
        scene.units.values_mut().for_each(|unit| unit.points = unit.points.min(6));
        questions.extend(dice.questions(&scene, &COMBAT, 5, Rules::All));
        judge.check_kernels(&scene, &build(&scene), &questions);
    }
}
