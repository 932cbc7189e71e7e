//! The wavefront under each rule whose steps it takes from a chart, and at the limits of what it keeps.

use crate::dice::{Dice, Rules, is_full_run, seeds};
use crate::judge::{Judge, build};
use crate::support::question::Query::*;
use crate::support::question::{OverlayCell, Question};
use crate::support::scene::{Grid, Profile, Scene, cell};
use crate::worked::scene;
use tilemarch::ffi::*;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Climbing,
    Links,
    Overlay,
    Size,
}

/// A flat board of squares with small entry costs. Dearer steps fall on both sides of the most that a wave spans.
fn board(dice: &mut Dice, rules: &[Rule]) -> Scene {
    let sides = [3, 8, 9, 16, 17, 20, 24, 25, 31, 32];
    let (grid, width, height) = (dice.pick(&Grid::ALL[..2]), dice.pick(&sides), dice.pick(&sides));
    let mut scene = dice.empty(grid, width, height);
    let blocked = dice.pick(&[0, 3, 15]);
    scene.terrain.fill_with(|| if dice.percent(blocked) { 0 } else { dice.pick(&[1, 1, 1, 2, 3]) });
    let (weight, dearest) = (dice.pick(&[1, 1, 3]), dice.pick(&[1, 3, 3, 6]));
    let (costs, any) = (vec![0, 1, dearest.min(2), dearest], dice.profile(Rules::Plain));
    let mut profile = Profile { costs, straight: weight, diagonal: weight, ..any };
    if rules.contains(&Rule::Climbing) {
        scene.heights.fill_with(|| dice.pick(&[0, 0, 0, 1, 1, 2]));
        (profile.climb, profile.climb_cost) = (Some(1), weight as i32 * dice.pick(&[1, 1, 2, 3, 5]));
    }
    if rules.contains(&Rule::Links) {
        let costs = [1, 1, 2, 3, 7, 8, 8, 9].map(|levels| levels * weight as i32);
        let links = dice.several(1..=5, |dice| (dice.link_ends(&scene), dice.pick(&costs)));
        scene.links.extend(links);
    }
    scene.profiles.insert(0, profile);
    for key in 0..dice.roll(3..=12) as usize {
        let team = dice.pick(&[0, 1]);
        let mut unit = dice.unit(&scene, team, Rules::Plain);
        unit.size = if rules.contains(&Rule::Size) { dice.pick(&[2, 2, 3]) } else { 1 };
        if scene.has_room(key, unit.body()) {
            scene.units.insert(key, unit);
        }
    }
    scene
}

#[test]
fn climbs_links_overlays_and_large_movers_alone_and_together() {
    use Rule::*;
    let queries = [Path, Range, RangePath, Approach, Attack, Threat, Route];
    for rules in [&[Climbing][..], &[Links], &[Overlay], &[Size], &[Climbing, Links, Overlay, Size]] {
        let mut judge = Judge::new();
        for mut dice in seeds(40) {
            dice.tactics.clear();
            let scene = board(&mut dice, rules);
            let mut questions = dice.questions(&scene, &queries, 16, Rules::Plain);
            for question in questions.iter_mut().filter(|_| rules.contains(&Overlay)) {
                question.overlay = dice.several(1..=20, |dice| OverlayCell {
                    cell: dice.spot(&scene),
                    extra: dice.roll(0..=2) * scene.profiles[&0].straight as i32,
                    closed: dice.percent(10),
                });
            }
            judge.check_kernels(&scene, &build(&scene), &questions);
        }
        judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Path, Range, Approach, Attack, Threat, Route]);
    }
}

#[test]
fn safest_ranges_round_the_longest_budget_and_the_highest_risk_that_a_wave_weighs() {
    let mut judge = Judge::new();
    for mut dice in seeds(120) {
        dice.tactics.clear();
        let rules = dice.pick(&[&[][..], &[Rule::Climbing], &[Rule::Links]]);
        let scene = board(&mut dice, rules);
        let mut questions = dice.questions(&scene, &[Range, RangePath, RangePath], 6, Rules::Plain);
        for question in &mut questions {
            let (levels, highest) = (dice.pick(&[0, 1, 6, 6, 9, 23, 24, 25]), dice.pick(&[1, 3, 3, 90, 255]));
            (question.safest, question.budget) = (true, Some(levels * scene.profiles[&0].straight as i32));
            question.risks = dice.several(0..=150, |dice| (dice.spot(&scene), dice.roll(0..=highest) as u8));
        }
        judge.check_kernels(&scene, &build(&scene), &questions);
    }
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Range]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Range]);
}

#[test]
fn a_risk_that_fills_a_byte_is_still_exact() {
    let (board, mut judge) = (scene(Grid::Square4, "...."), Judge::new());
    let map = build(&board);
    for last in [53, 54, 55, 56] {
        let risks = vec![(cell(1, 0), 100), (cell(2, 0), 100), (cell(3, 0), last)];
        let question = Question { query: Range, safest: true, budget: Some(3), risks, ..Question::default() };
        let range = judge.check(&board, &map, &question).unwrap();
        let risks: Vec<_> = range.entries.iter().map(|entry| entry.risk).collect();
        assert_eq!(risks, [0, 100, 200, 200 + i64::from(last)]);
    }
}

#[test]
fn routes_of_more_turns_than_keep_their_labels() {
    let (mut judge, mut long) = (Judge::new(), 0);
    for mut dice in seeds(80) {
        dice.tactics.clear();
        let rules = dice.pick(&[&[][..], &[Rule::Climbing], &[Rule::Links]]);
        let mut scene = board(&mut dice, rules);
        let profile = scene.profiles.get_mut(&0).unwrap();
        // A last step that overspends is the sweep's.
        profile.last_step = dice.percent(40);
        let (per_turn, map) = (Some(dice.roll(1..=4) * profile.straight as i32), build(&scene));
        for _ in 0..4 {
            let (start, goal) = (dice.spot(&scene), dice.spot(&scene));
            let route =
                Question { query: Route, start, goal, budget: per_turn, per_turn, ..Question::default() };
            long += u32::from(judge.check(&scene, &map, &route).unwrap().turns > 8);
        }
    }
    assert!(long >= 20 || !is_full_run(), "only {long} routes were long");
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Route]);
    judge.assert_ran(TILEMARCH_KERNEL_SWEEP, &[Route]);
}
