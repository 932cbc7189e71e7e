//! Queries that must not flood the board, measured in cells visited and not in time.

use crate::judge::{build, searcher};
use crate::support::native::{Map, Searcher};
use crate::support::question::{Query, Question};
use crate::support::scene::{Area, Edit, Grid, Scene, Unit, cell};
use tilemarch::ffi::*;

const SIDE: i32 = 400;

fn open_country(grid: Grid) -> Scene {
    Scene::plain(grid, Area::square(cell(0, 0), SIDE))
}

fn fill(scene: &mut Scene, area: Area, terrain: u16) {
    scene.apply(&Edit::Terrain(area, vec![terrain; area.cells().count()]));
}

fn assert_brief(map: &Map, question: &Question, outcome: u32, most: u32) {
    for mut searcher in [searcher(), Searcher::new(TILEMARCH_KERNELS_GENERAL).unwrap()] {
        assert_eq!(searcher.ask(map, question).unwrap().outcome, outcome, "{question:?}");
        assert!(searcher.last.visited <= most, "{} cells for {question:?}", searcher.last.visited);
    }
}

fn ways_to_go(question: Question) -> [Question; 3] {
    let route = Question { query: Query::Route, budget: Some(5), per_turn: Some(5), ..question.clone() };
    [Question { any_optimal: true, ..question.clone() }, question, route]
}

#[test]
fn a_goal_in_a_pocket_is_refused_without_a_flood() {
    let mut rng = fastrand::Rng::with_seed(0);
    for grid in [Grid::Square4, Grid::Square8, Grid::HexOddR] {
        for dearest in [1, 3] {
            let mut scene = open_country(grid);
            scene.terrain.fill_with(|| rng.u16(1..=dearest));
            fill(&mut scene, Area::square(cell(300, 300), 10), 0);
            fill(&mut scene, Area::square(cell(301, 301), 8), 1);
            for question in ways_to_go(Question { goal: cell(305, 305), ..Question::default() }) {
                assert_brief(&build(&scene), &question, TILEMARCH_OUTCOME_UNREACHABLE, 8000);
            }
        }
    }
}

#[test]
fn a_goal_in_another_region_is_refused_at_once_after_prepare() {
    let mut scene = open_country(Grid::Square4);
    fill(&mut scene, Area { origin: cell(SIDE / 2, 0), width: 1, height: SIDE }, 0);
    let mut map = build(&scene);
    map.apply(&Edit::Prepare(0)).unwrap();
    for question in ways_to_go(Question { goal: cell(305, 305), ..Question::default() }) {
        assert_brief(&map, &question, TILEMARCH_OUTCOME_UNREACHABLE, 0);
    }
}

#[test]
fn the_graph_of_jumps_spares_work_even_after_a_cell_is_closed() {
    let (mut rng, mut scene) = (fastrand::Rng::with_seed(0), open_country(Grid::Square8));
    for _ in 0..60 {
        let origin = cell(rng.i32(20..SIDE - 60), rng.i32(20..SIDE - 60));
        fill(&mut scene, Area { origin, width: rng.i32(1..40), height: rng.i32(1..40) }, 0);
    }
    let profile = scene.profiles.get_mut(&0).unwrap();
    (profile.straight, profile.diagonal) = (985, 1393);
    let (mut map, mut searcher) = (build(&scene), searcher());
    let mut visits = |map: &Map| -> u32 {
        let across =
            |y| Question { start: cell(5, y), goal: cell(SIDE - 5, SIDE - y), ..Question::default() };
        let visited = |y| {
            searcher.ask(map, &Question { any_optimal: true, ..across(y) }).unwrap();
            assert_eq!(searcher.last.kernel, TILEMARCH_KERNEL_JUMP);
            searcher.last.visited
        };
        (10..SIDE).step_by(20).map(visited).sum()
    };
    let unprepared = visits(&map);
    map.apply(&Edit::Prepare(0)).unwrap();
    let with_graph = visits(&map);
    for side in [1, 3] {
        let corner = Area::square(cell(0, 0), side);
        map.apply(&Edit::Terrain(corner, vec![1; corner.cells().count()])).unwrap();
        assert_eq!(visits(&map), with_graph, "an edit of side {side} changed nothing");
    }
    map.apply(&Edit::Terrain(Area::square(cell(0, 0), 1), vec![0])).unwrap();
    assert_eq!(visits(&map), with_graph, "a closed corner is on no path");
    assert!(with_graph < unprepared, "{with_graph} {unprepared}");
}

#[test]
fn a_short_question_stays_near_its_ends() {
    for grid in [Grid::Square4, Grid::Square8, Grid::HexOddQ] {
        let mut scene = open_country(grid);
        let (start, goal) = (cell(200, 200), cell(230, 200));
        fill(&mut scene, Area::square(cell(215, 230), 5), 0);
        let soldier = |at, team| Unit { points: 3, weapon: vec![1], ..Unit::new(at, team) };
        scene.units = [(0, soldier(start, 0)), (1, soldier(goal, 1))].into();
        let (map, mover) = (build(&scene), Question { unit: Some(0), goal, ..Question::default() });
        let questions = [
            (Question { ignore: vec![1], ..mover.clone() }, TILEMARCH_OUTCOME_FOUND, 600),
            (
                Question { ignore: vec![1], budget: Some(29), ..mover.clone() },
                TILEMARCH_OUTCOME_UNREACHABLE,
                1,
            ),
            (Question { nearest: true, ..mover.clone() }, TILEMARCH_OUTCOME_PARTIAL, 600),
            (
                Question { nearest: true, goal: cell(217, 232), ..mover.clone() },
                TILEMARCH_OUTCOME_PARTIAL,
                2000,
            ),
            (
                Question { query: Query::Approach, targets: vec![1], ..mover.clone() },
                TILEMARCH_OUTCOME_CLOSER,
                1200,
            ),
            (Question { query: Query::ThreatAt, goal: start, ..mover }, TILEMARCH_OUTCOME_FOUND, 0),
        ];
        questions.iter().for_each(|(question, outcome, most)| assert_brief(&map, question, *outcome, *most));
    }
}
