//! Examples small enough to work out on paper. They hold the model, as well as the library, to docs/rules.md.

use crate::judge::{Judge, build};
use crate::support::floors::FLOOR;
use crate::support::question::{OverlayCell, Query, Question, Reply};
use crate::support::scene::{Area, Cell, Grid, Scene, Unit, cell};
use tilemarch::ffi::*;

/// Rows are separated by `/`. `O` is opaque, and `#` impassable.
pub fn scene(grid: Grid, rows: &str) -> Scene {
    let (width, height) = (rows.find('/').unwrap_or(rows.len()) as i32, rows.split('/').count() as i32);
    let mut scene = Scene::plain(grid, Area { origin: cell(0, 0), width, height });
    scene.terrain = rows.chars().filter_map(|symbol| "#.O".find(symbol)).map(|id| id as u16).collect();
    scene.opaque = vec![2];
    scene
}

fn ask(scene: &Scene, question: Question) -> Reply {
    Judge::new().check(scene, &build(scene), &question).unwrap()
}

fn cells(pairs: &[(i32, i32)]) -> Vec<Cell> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

fn sees(scene: &Scene, a: (i32, i32), b: (i32, i32)) -> bool {
    let [there, back] = [(a, b), (b, a)].map(|(a, b)| {
        ask(scene, Question { query: Query::Sight, start: a.into(), goal: b.into(), ..Question::default() })
    });
    assert_eq!(there, back);
    there.outcome == TILEMARCH_OUTCOME_SEEN
}

#[test]
fn opaque_cells_block_sight() {
    let examples = [
        (Grid::Square4, ".O.", (1, 0), true),
        (Grid::Square4, ".O.", (2, 0), false),
        (Grid::Square4, ".O/..", (1, 1), true),
        (Grid::Square4, ".O/O.", (1, 1), false),
        (Grid::Square4, ".O./...", (2, 1), false),
        // Opposite sides at two different corners do not add up.
        (Grid::Square8, ".O./.../.O.", (2, 2), true),
        // Along the side between (1,0) and (0,1).
        (Grid::HexOddR, ".O/..", (1, 1), true),
        (Grid::HexOddR, ".O/O.", (1, 1), false),
        // Along the board's edge, where the other side is no cell.
        (Grid::HexOddR, "./O/.", (0, 2), true),
    ];
    for (grid, rows, goal, seen) in examples {
        assert_eq!(sees(&scene(grid, rows), (0, 0), goal), seen, "{grid:?} {rows}");
    }
}

#[test]
fn a_wall_blocks_sight_both_ways_and_closes_one_way_round_a_corner() {
    let mut board = scene(Grid::Square4, "../..");
    board.walls.insert((cell(1, 0), cell(0, 0)));
    assert!(!sees(&board, (0, 0), (1, 0)));
    assert!(sees(&board, (0, 0), (1, 1)));
    board.walls.insert((cell(0, 1), cell(1, 1)));
    assert!(!sees(&board, (0, 0), (1, 1)));
}

/// A board of one row, from each floor as docs/rules.md draws it.
fn cross_section(floors: &[&str]) -> Scene {
    let mut board = scene(Grid::Square4, &".".repeat(floors[0].replace('I', "").len()));
    (board.upper_floors, board.eye) = (floors.len() as i32 - 1, Some(1));
    (board.terrain, board.heights) = (Vec::new(), Vec::new());
    for (floor, row) in (0..).zip(floors) {
        let mut at = cell(0, floor * FLOOR);
        for symbol in row.chars() {
            if symbol == 'I' {
                board.walls.insert((at.offset(-1, 0), at));
                continue;
            }
            board.terrain.push(u16::from(symbol != '_') + u16::from(symbol == 'O'));
            board.heights.push(symbol.to_digit(10).unwrap_or(0) as i16);
            at = at.offset(1, 0);
        }
    }
    board
}

#[test]
fn the_examples_of_sight_in_three_dimensions_are_as_the_rules_say() {
    let lines = include_str!("../../docs/rules.md").lines();
    let table = lines.skip_while(|line| !line.starts_with("| floor 0 | floor 1 |")).skip(2);
    let rows: Vec<_> = table.take_while(|line| line.starts_with('|')).collect();
    assert!(rows.len() >= 14);
    for row in rows {
        let items: Vec<_> = row.split('|').map(|item| item.trim_matches([' ', '`'])).collect();
        let floors: Vec<_> = items[1..3].iter().copied().filter(|floor| !floor.is_empty()).collect();
        let [from, to] = [items[3], items[4]].map(|end| {
            let (x, floor) = end.split_once(", ").unwrap();
            (x.parse().unwrap(), floor.parse::<i32>().unwrap() * FLOOR)
        });
        assert_eq!(if sees(&cross_section(&floors), from, to) { "yes" } else { "no" }, items[5], "{row}");
    }
}

#[test]
fn an_arrow_is_extended_until_it_costs_too_much() {
    let board = scene(Grid::Square4, ".../...");
    let steer = |cells, goal| {
        ask(&board, Question { query: Query::Steer, budget: Some(3), cells, goal, ..Question::default() })
            .cells()
    };
    let arrow = steer(cells(&[(0, 0), (0, 1), (1, 1)]), cell(1, 0));
    assert_eq!(arrow, cells(&[(0, 0), (0, 1), (1, 1), (1, 0)]));
    assert_eq!(steer(arrow, cell(2, 0)), cells(&[(0, 0), (1, 0), (2, 0)]));
}

#[test]
fn an_ambush_ends_the_move_at_the_last_stop() {
    let mut board = scene(Grid::Square4, "....");
    board.units = [(0, Unit::new(cell(1, 0), 0)), (1, Unit::new(cell(2, 0), 1))].into();
    let row = board.area.cells().collect();
    let verdict =
        ask(&board, Question { query: Query::Validate, budget: Some(9), cells: row, ..Question::default() });
    assert_eq!((verdict.reason, verdict.step, verdict.unit), (TILEMARCH_REASON_UNIT, 2, Some(1)));
    assert_eq!(verdict.cells(), [cell(0, 0)]);
}

#[test]
fn an_overlay_adds_a_cost_or_closes_a_cell() {
    let across = |extra, closed| {
        let overlay = vec![OverlayCell { cell: cell(1, 0), extra, closed }];
        ask(&scene(Grid::Square4, "..."), Question { goal: cell(2, 0), overlay, ..Question::default() })
    };
    assert_eq!(across(2, false).cost, 4);
    assert_eq!(across(0, true).outcome, TILEMARCH_OUTCOME_UNREACHABLE);
}

#[test]
fn ties_go_to_the_first_predecessor_in_order() {
    let examples: [(_, _, &[_]); 4] = [
        (Grid::Square4, ".../...", &[(0, 0), (0, 1), (1, 1), (2, 1)]),
        (Grid::Square8, ".../...", &[(0, 0), (1, 1), (2, 1)]),
        (Grid::HexOddR, "../..", &[(0, 0), (0, 1), (1, 1)]),
        (Grid::HexOddQ, "../..", &[(0, 0), (1, 0), (1, 1)]),
    ];
    for (grid, rows, path) in examples {
        let goal = Cell::from(path[path.len() - 1]);
        assert_eq!(
            ask(&scene(grid, rows), Question { goal, ..Question::default() }).cells(),
            cells(path),
            "{grid:?}"
        );
    }
}

#[test]
fn the_greatest_cost_is_returned_and_one_more_is_refused() {
    let mut board = scene(Grid::Square4, ".#..");
    board.links.insert((cell(0, 0), cell(2, 0)), i32::MAX);
    let to =
        |x| Judge::new().check(&board, &build(&board), &Question { goal: cell(x, 0), ..Question::default() });
    assert_eq!(to(2).unwrap().cost, i64::from(i32::MAX));
    assert_eq!(to(3), Err(TILEMARCH_ERROR_COST_OVERFLOW));
}
