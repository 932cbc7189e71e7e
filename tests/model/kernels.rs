//! The fast kernels, on both sides of each of their limits.

use crate::dice::{Dice, Rules, is_full_run, seeds};
use crate::judge::{Judge, build};
use crate::support::question::Query::{self, *};
use crate::support::question::Question;
use crate::support::scene::{Area, Cell, Corners, Edit, Grid, Profile, Scene};
use tilemarch::ffi::*;

const SEARCHES: [Query; 12] =
    [Path, Path, Path, Path, Range, RangePath, Approach, Attack, AttackFrom, Threat, Field, Steer];

/// One question goes to the model, and the rest to the general loop.
fn examine(judge: &mut Judge, dice: &mut Dice, scene: &Scene, queries: &[Query], count: i32) {
    let map = build(scene);
    let for_model: Vec<_> =
        queries.iter().copied().filter(|query| !matches!(query, Threat | Route)).collect();
    judge.check_all(scene, &map, &dice.questions(scene, &for_model, 1, Rules::Plain));
    judge.check_kernels(scene, &map, &dice.questions(scene, queries, count, Rules::Plain));
}

#[test]
fn boards_on_both_sides_of_a_machine_word() {
    let mut judge = Judge::new();
    for mut dice in seeds(450) {
        let sides = [1, 2, 7, 8, 9, 15, 16, 17, 20, 24, 25, 30, 31, 31, 32, 32, 32, 33, 33, 34];
        let (width, height) = (dice.pick(&sides), dice.pick(&sides));
        let scene = dice.scene(width, height, Rules::Plain);
        examine(&mut judge, &mut dice, &scene, &[&SEARCHES[..], &[Route]].concat(), 24);
    }
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Path, Range, Approach, Attack, Threat]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path, Range, Field]);
}

#[test]
fn no_rule_sends_a_query_to_the_general_loop() {
    let mut judge = Judge::new();
    judge.expect_fast(&[Range, Approach, Attack, AttackFrom, Threat, Field, Route]);
    for mut dice in seeds(350) {
        let sides = [2, 9, 20, 20, 20, 31, 32, 33, 40, 63, 64, 65, 70];
        let (width, height) = (dice.pick(&sides), dice.pick(&sides));
        let scene = dice.scene(width, height, Rules::All);
        let mut questions = dice.questions(&scene, &[&SEARCHES[..], &[Route]].concat(), 20, Rules::All);
        // Costs of hundreds of millions are the general loop's.
        questions.iter_mut().flat_map(|question| &mut question.values).for_each(|value| *value %= 1000);
        judge.check_kernels(&scene, &build(&scene), &questions);
    }
    judge.assert_ran(TILEMARCH_KERNEL_SWEEP, &[Path, Range, Approach, Attack, AttackFrom, Threat, Route]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path, Range, Approach, Field, Route]);
}

#[test]
fn windows_on_larger_boards() {
    let mut judge = Judge::new();
    for mut dice in seeds(120) {
        let sides = [1, 3, 31, 33, 40, 62, 63, 64, 65, 70, 97, 129];
        let (width, height) = (dice.pick(&sides[3..]), dice.pick(&sides));
        let (width, height) = dice.pick(&[(width, height), (height, width)]);
        let scene = dice.scene(width, height, Rules::Plain);
        examine(
            &mut judge,
            &mut dice,
            &scene,
            &[Range, Range, Range, RangePath, Attack, AttackFrom, Threat],
            40,
        );
    }
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Range]);
}

#[test]
fn winding_paths_with_entry_costs_around_eight() {
    let mut judge = Judge::new();
    for mut dice in seeds(120) {
        let (grid, width, height) = (dice.grid(), dice.roll(30..=33), dice.roll(30..=33));
        let mut scene = dice.empty(grid, width, height);
        let (dearest, spacing) = (dice.roll(7..=9), dice.pick(&[2, 4, 9]));
        let cheapest = dice.pick(&[1, dearest - 1, dearest]);
        for (index, terrain) in (0..).zip(&mut scene.terrain) {
            let (x, y) = (index % width, index / width);
            let gap = if y / spacing % 2 == 0 { width - 1 } else { 0 };
            *terrain = if y % spacing == 1 && x != gap { 0 } else { dice.roll(cheapest..=dearest) as u16 };
        }
        let map = build(&scene);
        let corner = scene.area.origin;
        let across =
            Question { start: corner, goal: corner.offset(0, (height - 1) & !1), ..Question::default() };
        let cost = judge.check(&scene, &map, &across).unwrap().cost as i32;
        assert!(cost >= 60, "the path must wind");
        for (query, budget) in
            [(Path, cost), (Path, cost - 1), (Range, cost), (RangePath, cost), (Range, i32::MAX)]
        {
            judge.check_kernels(&scene, &map, &[Question { query, budget: Some(budget), ..across.clone() }]);
        }
        examine(&mut judge, &mut dice, &scene, &[Path, Field], 6);
    }
    judge.assert_ran(TILEMARCH_KERNEL_WAVEFRONT, &[Path]);
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path]);
}

/// Walls in a part of the board, and gives a cell inside. Some rooms have a door.
fn add_room(dice: &mut Dice, scene: &mut Scene) -> Cell {
    let longest = dice.pick(&[3, 6, 12, 25, 200]);
    let room = dice.patch(scene.area, longest);
    let outer = Area { origin: room.origin.offset(-1, -1), width: room.width + 2, height: room.height + 2 };
    let ring: Vec<_> =
        outer.cells().filter(|&cell| !room.contains(cell) && scene.area.contains(cell)).collect();
    let door = (!ring.is_empty() && dice.percent(40)).then(|| dice.pick(&ring));
    for cell in ring {
        scene.terrain[scene.area.index(cell)] = u16::from(Some(cell) == door);
    }
    dice.cell(room)
}

#[test]
fn large_boards_with_pockets() {
    let mut judge = Judge::new();
    for mut dice in seeds(25) {
        let (width, height) = (dice.roll(100..=140), dice.roll(100..=140));
        let rules = dice.pick(&[Rules::Plain, Rules::Plain, Rules::All]);
        let mut scene = dice.scene(width, height, rules);
        let rooms = dice.several(4..=8, |dice| add_room(dice, &mut scene));
        if dice.percent(25) {
            scene.links.insert((dice.cell(scene.area), rooms[0]), 5);
        }
        let mut questions = dice.questions(&scene, &[Path], 12, rules);
        questions.iter_mut().zip(rooms.iter().cycle()).for_each(|(question, &room)| question.goal = room);
        questions.extend(dice.questions(&scene, &[Path, Path, Path, Approach, Field], 6, rules));
        let mut map = build(&scene);
        judge.check_all(&scene, &map, &questions[..2]);
        judge.check_kernels(&scene, &map, &questions);
        scene.profiles.keys().for_each(|&profile| map.apply(&Edit::Prepare(profile)).unwrap());
        judge.check_kernels(&scene, &map, &questions);
    }
    judge.assert_ran(TILEMARCH_KERNEL_BUCKETS, &[Path]);
    judge.assert_met(&[TILEMARCH_OUTCOME_FOUND, TILEMARCH_OUTCOME_UNREACHABLE], &[]);
}

#[test]
fn nearest_to_the_middle_of_a_lake() {
    let mut judge = Judge::new();
    for mut dice in seeds(60) {
        let (radius, grid) = (dice.pick(&[1, 3, 4, 5, 15, 16, 17, 63, 64, 65, 66]), dice.grid());
        let (width, height) = (2 * radius + 5, dice.roll(1..=radius.min(12) + 5));
        let mut scene = dice.empty(grid, width, height);
        let goal = scene.area.origin.offset(width / 2, height / 2);
        for cell in scene.area.cells() {
            let is_dry = grid.distance(cell, goal) >= radius + dice.roll(0..=1);
            scene.terrain[scene.area.index(cell)] = if is_dry { dice.roll(1..=12) as u16 } else { 0 };
        }
        let corner = scene.area.origin;
        scene.links.insert((corner, corner.offset(width - 1, 0)), dice.link_cost());
        let question =
            Question { start: corner, goal, nearest: true, trace: dice.percent(30), ..Question::default() };
        judge.check_all(&scene, &build(&scene), &[question]);
    }
}

/// One terrain with obstacles and units. The weights and corners are mostly those that jump search needs.
pub fn uniform_scene(dice: &mut Dice) -> Scene {
    let sides = [1, 2, 9, 31, 32, 33, 33, 40, 55, 56, 57, 62, 63, 64, 65, 66, 127, 128, 130];
    let (width, height) = (dice.pick(&sides[4..]), dice.pick(&sides[..16]));
    let (width, height) = dice.pick(&[(width, height), (height, width)]);
    let mut scene = dice.empty(Grid::Square8, width, height);
    let blocked = dice.pick(&[0, 0, 1, 3, 10, 25, 35]);
    scene.terrain.fill_with(|| u16::from(!dice.percent(blocked)));
    dice.several(0..=5, |dice| add_room(dice, &mut scene));
    let holds = [(1, 1), (2, 3), (10, 14), (985, 1393), (985, 1393), (100, 199), (100, 101)];
    let (straight, diagonal) =
        if dice.percent(80) { dice.pick(&holds) } else { dice.pick(&[(1, 2), (2, 5), (3, 2), (100, 99)]) };
    let any = dice.profile(Rules::Plain);
    let (corners, zone_stops) =
        if dice.percent(80) { (Corners::Strict, false) } else { (any.corners, any.zone_stops) };
    let costs = vec![0, dice.pick(&[1, 1, 1, 3, 200])];
    scene.profiles.insert(0, Profile { costs, straight, diagonal, corners, zone_stops, ..any });
    let crowd = dice.pick(&[0, 0, 6, 40, 120]);
    dice.add_units(&mut scene, crowd, &[0, 1, 9], Rules::Plain);
    scene
}

#[test]
fn jump_search_on_uniform_boards() {
    let mut judge = Judge::new();
    for mut dice in seeds(200) {
        let scene = uniform_scene(&mut dice);
        let mut map = build(&scene);
        let mut questions = dice.questions(&scene, &[Path], 16, Rules::Plain);
        questions.iter_mut().skip(2).for_each(|question| question.any_optimal = true);
        judge.check_all(&scene, &map, &questions[1..3]);
        judge.check_kernels(&scene, &map, &questions);
        map.apply(&Edit::Prepare(0)).unwrap();
        judge.check_kernels(&scene, &map, &questions);
    }
    judge.assert_ran(TILEMARCH_KERNEL_JUMP, &[Path]);
}

#[test]
fn costs_near_the_limit_are_exact_or_refused() {
    let (mut judge, mut refused) = (Judge::new(), 0);
    for mut dice in seeds(600) {
        let rules = dice.pick(&[Rules::Plain, Rules::All]);
        let (width, height) = (dice.pick(&[3, 6, 12, 40]), dice.roll(1..=6));
        let mut scene = dice.scene(width, height, rules);
        for profile in scene.profiles.values_mut() {
            let (small, large) = (dice.pick(&[1, 4096, 65535]), dice.pick(&[16384, 32768, 65535]));
            profile.costs = vec![0, small, dice.pick(&[small, large]), large, 65535];
            profile.straight = dice.pick(&[1, 8192, 32767, 32768, 65535]);
            profile.diagonal = dice.pick(&[profile.straight, 46341, 65535]);
            profile.climb_cost *= i32::MAX / 3;
            profile.edges.values_mut().for_each(|edge| edge.extra *= i32::MAX / 300);
            profile.zone_leave_cost *= i32::MAX / 2;
        }
        scene.links.values_mut().for_each(|cost| *cost = dice.pick(&[1, 1 << 30, i32::MAX - 1, i32::MAX]));
        scene.units.values_mut().for_each(|unit| unit.points = dice.pick(&[1 << 20, 1 << 30, i32::MAX]));
        let map = build(&scene);
        for mut question in dice.questions(&scene, &Query::ALL[..12], 8, rules) {
            question.overlay.iter_mut().for_each(|change| change.extra = dice.pick(&[1 << 30, i32::MAX]));
            refused += i32::from(judge.check(&scene, &map, &question).is_err());
        }
    }
    assert!(refused > 0 || !is_full_run());
}
