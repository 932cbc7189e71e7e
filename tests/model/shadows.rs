//! Sight over whole areas: against the model, against the segment walk, and by the work that it takes.

use crate::dice::{Dice, seeds};
use crate::judge::{Judge, build, searcher};
use crate::slow;
use crate::support::question::{Query, Question};
use crate::support::scene::{Area, Cell, Edit, Grid, Scene, Unit, cell};
use std::collections::BTreeSet;

const CLEAR: u16 = 1;
/// Opaque, and passable so that viewers stand in it too.
const FOG: u16 = 2;

fn field(grid: Grid, side: i32) -> Scene {
    Scene { opaque: vec![FOG], ..Scene::plain(grid, Area::square(cell(0, 0), side)) }
}

fn fog(scene: &mut Scene, is_fog: impl FnMut(Cell) -> bool) {
    scene.terrain = scene.area.cells().map(is_fog).map(|is_fog| if is_fog { FOG } else { CLEAR }).collect();
}

/// Each wall is set one way, so a side that is picked from both its cells has two.
fn wall(scene: &mut Scene, mut has_wall: impl FnMut(Cell, Cell) -> bool) {
    let (grid, area) = (scene.grid, scene.area);
    let sides = area.cells().flat_map(|from| grid.neighbours(from).map(move |to| (from, to)));
    scene.walls = sides
        .filter(|&(from, to)| area.contains(to) && grid.share_a_side(from, to) && has_wall(from, to))
        .collect();
}

fn rifleman(at: Cell, size: i32, points: i32, weapon: impl IntoIterator<Item = i32>) -> Unit {
    Unit { size, points, weapon: weapon.into_iter().collect(), needs_sight: true, ..Unit::new(at, 0) }
}

fn ask(query: Query, radius: i32) -> Question {
    Question { query, radius, unit: Some(0), ..Question::default() }
}

/// Blockers of about `thickness` in a thousand, scattered or on a lattice, where many rays are grazed twice.
fn cluttered(dice: &mut Dice, width: i32, height: i32, thickness: i32) -> Scene {
    let grid = dice.pick(&[&Grid::ALL[..2], &Grid::ALL[..]].concat());
    let mut scene = Scene { opaque: vec![FOG], ..dice.empty(grid, width, height) };
    let (cells, sides) = dice.pick(&[(thickness, 0), (0, thickness / 2), (thickness / 2, thickness / 4)]);
    let period = dice.pick(&[1, 1, 2, 3]);
    let mut blocks = |at: Cell, thickness: i32| {
        at.x % period == 0 && at.y % period == 0 && dice.roll(0..=999) < thickness * period * period
    };
    fog(&mut scene, |at| blocks(at, cells));
    wall(&mut scene, |at, _| blocks(at, sides));
    scene
}

/// Adds a unit with a weapon that needs sight, if there is room.
fn arm(dice: &mut Dice, scene: &mut Scene, largest: i32, reach: i32, points: i32) {
    let size = if scene.grid.is_hex() || dice.percent(50) { 1 } else { dice.roll(1..=largest) };
    let size = size.min(scene.area.width).min(scene.area.height);
    let body =
        Area { width: scene.area.width - size + 1, height: scene.area.height - size + 1, ..scene.area };
    let (least, share) = (dice.pick(&[1, 1, reach / 2 + 1]), dice.pick(&[100, 100, 40]));
    let weapon: Vec<_> =
        (least..=reach).filter(|&distance| distance == reach || dice.percent(share)).collect();
    let key = scene.units.len();
    let unit = Unit { team: key as u32, ..rifleman(dice.cell(body), size, dice.roll(0..=points), weapon) };
    if scene.has_room(key, unit.body()) {
        scene.units.insert(key, unit);
    }
}

fn combat_questions(dice: &mut Dice, scene: &Scene) -> Vec<Question> {
    let goal = dice.cell(scene.area);
    let mut questions = [Query::Attack, Query::AttackFrom, Query::Threat, Query::ThreatAt]
        .map(|query| Question { goal, ..ask(query, 0) })
        .to_vec();
    if scene.units.len() > 1 {
        let at_enemy = |query| Question { targets: vec![1], ..ask(query, 0) };
        questions.extend([Query::AttackFrom, Query::Approach].map(at_enemy));
    }
    questions
}

#[test]
fn small_boards_agree_with_the_model() {
    let mut judge = Judge::new();
    for mut dice in seeds(400) {
        let (width, height, thickness) = (dice.roll(1..=12), dice.roll(1..=12), dice.pick(&[40, 120, 300]));
        let mut scene = cluttered(&mut dice, width, height, thickness);
        (0..2).for_each(|_| arm(&mut dice, &mut scene, 3, 7, 2));
        let mut questions = combat_questions(&mut dice, &scene);
        questions.push(ask(Query::Visible, dice.pick(&[0, 3, 8, 1000])));
        judge.check_all(&scene, &build(&scene), &questions);
    }
}

#[test]
fn views_agree_with_the_walk() {
    let mut judge = Judge::new();
    for mut dice in seeds(600) {
        let (width, height) = (dice.roll(1..=45), dice.roll(1..=45));
        let thickness = dice.pick(&[10, 40, 100, 200, 400]);
        let scene = cluttered(&mut dice, width, height, thickness);
        let questions = dice.several(12..=12, |dice| Question {
            unit: None,
            start: dice.cell(scene.area),
            ..ask(Query::Visible, dice.roll(0..=40))
        });
        judge.check_kernels(&scene, &build(&scene), &questions);
    }
}

#[test]
fn weapons_agree_with_the_walk() {
    let mut judge = Judge::new();
    for mut dice in seeds(250) {
        let (long, short) = (dice.roll(10..=150), dice.roll(1..=16));
        let (width, height) = dice.pick(&[(long, short), (short, long), (30, 30)]);
        let (thickness, reach) = (dice.pick(&[10, 40, 150]), dice.pick(&[4, 12, 30, 63]));
        let mut scene = cluttered(&mut dice, width, height, thickness);
        let (largest, points) = dice.pick(&[(8, 1), (3, 3), (1, 6)]);
        (0..2).for_each(|_| arm(&mut dice, &mut scene, largest, reach, points));
        if dice.percent(30) {
            scene.links.insert((scene.units[&0].at, dice.cell(scene.area)), 1);
        }
        let mut questions = combat_questions(&mut dice, &scene);
        questions.push(ask(Query::Visible, reach));
        judge.check_kernels(&scene, &build(&scene), &questions);
    }
}

#[test]
fn stops_far_apart_agree_with_the_walk() {
    let mut judge = Judge::new();
    for mut dice in seeds(20) {
        let mut scene = cluttered(&mut dice, 150, 150, 60);
        let start = dice.cell(scene.area);
        scene.units.insert(0, rifleman(start, 1, 3, 2..=9));
        scene.links.extend(dice.several(6..=6, |dice| ((start, dice.cell(scene.area)), 1)));
        judge.check_kernels(&scene, &build(&scene), &combat_questions(&mut dice, &scene));
    }
}

#[test]
fn a_long_move_agrees_with_the_walk() {
    let mut judge = Judge::new();
    for mut dice in seeds(30) {
        let mut scene = cluttered(&mut dice, 110, 70, 80);
        let reach = dice.pick(&[1, 2, 9, 47, 48, 49]);
        let (start, points) = (dice.cell(scene.area), if reach < 10 { 45 } else { 18 });
        scene.units.insert(0, rifleman(start, 1, points, [(reach / 3).max(1), reach]));
        judge.check_kernels(&scene, &build(&scene), &[ask(Query::Attack, 0)]);
    }
}

#[test]
fn a_searcher_sees_each_edit() {
    for mut dice in seeds(60) {
        let mut scene = cluttered(&mut dice, 14, 14, 100);
        scene.units.insert(0, rifleman(dice.cell(scene.area), 1, 2, 1..=9));
        let (mut map, mut kept) = (build(&scene), searcher());
        for _ in 0..12 {
            let terrain = dice.pick(&[CLEAR, FOG]);
            let remove = dice.percent(30);
            let edit = match dice.roll(0..=4) {
                0 => Edit::Opaque(vec![terrain]),
                1 | 2 => Edit::Terrain(Area::square(dice.cell(scene.area), 1), vec![terrain]),
                _ => dice.wall(&scene, remove).unwrap_or(Edit::Opaque(vec![])),
            };
            scene.apply(&edit);
            map.apply(&edit).unwrap();
            for question in [ask(Query::Visible, dice.roll(2..=20)), ask(Query::Attack, 0)] {
                let right = searcher().ask(&build(&scene), &question).unwrap();
                assert_eq!(kept.ask(&map, &question).unwrap(), right, "after {edit:?}");
            }
        }
    }
}

#[test]
fn the_longest_views_agree_with_the_walk_and_the_model() {
    let mut judge = Judge::new();
    for mut dice in seeds(16) {
        let (width, height, largest) = dice.pick(&[(270, 270, 1), (530, 12, 8), (12, 530, 8), (256, 60, 2)]);
        let thickness = dice.pick(&[4, 8, 20]);
        let mut scene = cluttered(&mut dice, width, height, thickness);
        arm(&mut dice, &mut scene, largest, 1, 0);
        let (map, question) = (build(&scene), ask(Query::Visible, 255));
        judge.check_kernels(&scene, &map, std::slice::from_ref(&question));
        let seen = BTreeSet::from_iter(searcher().ask(&map, &question).unwrap().cells());
        let body = scene.units[&0].body();
        for target in dice.several(20..=20, |dice| dice.cell(scene.area)) {
            let right = scene.grid.gap(body, Area::square(target, 1)) <= 255
                && body.cells().any(|eye| slow::sight::sees(&scene, eye, target));
            assert_eq!(seen.contains(&target), right, "{target:?} from {body:?}");
        }
    }
}

/// Boards on which a walk to every cell takes seconds, with the viewer near `middle`.
fn hard_boards(grid: Grid, side: i32, middle: i32) -> [(&'static str, Scene); 5] {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut boards =
        ["one cell", "a column", "pillars", "a forest", "a maze"].map(|name| (name, field(grid, side)));
    let is_far = |at: Cell| (at.x - middle - 4).abs().max((at.y - middle - 4).abs()) > 10;
    fog(&mut boards[0].1, |at| at == cell(middle + 20, middle + 3));
    fog(&mut boards[1].1, |at| at.x == middle - 8);
    fog(&mut boards[2].1, |at| at.x % 12 == 0 && at.y % 12 == 0);
    fog(&mut boards[3].1, |_| rng.u32(..100) == 0);
    wall(&mut boards[4].1, |from, to| {
        is_far(from) && (from.x / 16, from.y / 16) < (to.x / 16, to.y / 16) && (from.x + from.y) % 16 < 10
    });
    boards
}

/// The least is there because the walk counts nothing, so that falling back to it fails too.
fn assert_work(name: &str, scene: &Scene, question: &Question, least: u32, most: u32) {
    let mut searcher = searcher();
    searcher.ask(&build(scene), question).unwrap();
    let (visited, grid, size) = (searcher.last.visited, scene.grid, scene.units[&0].size);
    assert!((least..=most).contains(&visited), "{visited} for {name} on {grid:?}, size {size}: {question:?}");
}

const VIEWERS: [(Grid, &[i32]); 4] =
    [(Grid::Square4, &[1]), (Grid::Square8, &[1, 4, 8]), (Grid::HexOddR, &[1]), (Grid::HexEvenQ, &[1])];

#[test]
fn the_longest_view_takes_fewer_steps_than_it_has_cells() {
    for (grid, sizes) in VIEWERS {
        for (name, mut scene) in hard_boards(grid, 520, 257) {
            for &size in sizes {
                scene.units.insert(0, rifleman(cell(257, 257), size, 0, []));
                assert_work(name, &scene, &ask(Query::Visible, 255), 1000, 25_000 * (size * size) as u32);
            }
        }
    }
}

#[test]
fn the_longest_weapon_looks_once_from_each_cell_that_it_covers() {
    for (grid, sizes) in VIEWERS {
        for (name, mut scene) in hard_boards(grid, 128, 61) {
            for &size in sizes {
                scene.units.insert(0, rifleman(cell(61, 61), size, 6, 1..=63));
                let eyes = ((12 + size) * (12 + size)) as u32;
                assert_work(name, &scene, &ask(Query::Attack, 0), 2000, 2000 * eyes);
                let at_corner = Question { goal: cell(90, 70), ..ask(Query::AttackFrom, 0) };
                assert_work(name, &scene, &at_corner, 0, 500);
            }
        }
    }
}

#[test]
fn a_short_look_takes_the_same_work_on_any_board() {
    for grid in Grid::ALL {
        let work = |side| {
            let mut scene = field(grid, side);
            fog(&mut scene, |at| (at.x * 7 + at.y * 3) % 11 == 0);
            scene.walls.insert((cell(33, 31), cell(34, 31)));
            scene.units.insert(0, rifleman(cell(32, 32), 1, 4, 1..=8));
            let (map, mut searcher) = (build(&scene), searcher());
            [ask(Query::Visible, 10), ask(Query::Attack, 0)]
                .map(|question| (searcher.ask(&map, &question).unwrap(), searcher.last.visited))
        };
        assert_eq!(work(64), work(1024), "{grid:?}");
    }
}
