//! The boards and questions of the workloads that turn rules on.

use crate::support::abi::{area, cell, cells_of};
use crate::support::board::{Board, IMPASSABLE, MOVE_POINTS, pick, reachable_pairs};
use crate::support::duel::{Duel, Question, Scene};
use crate::tuned::{CratePath, Ground, Mover, PathTo, RangeOf, RouteTo};
use crate::workloads::{Trial, battles, unprepared};
use fastrand::Rng;
use std::collections::HashSet;
use tilemarch::ffi::*;

const BOARDS: usize = 8;
const PATHS_A_BOARD: usize = 2000;
/// A large mover must be a unit, which has but one start. So its board's units are deployed this many times.
const DEPLOYMENTS: usize = 50;

/// Makes a board without units.
pub type Setting = fn(&mut Rng) -> Board;

pub fn plain(rng: &mut Rng) -> Board {
    Board::mixed(20, rng)
}

pub fn walls(rng: &mut Rng) -> Board {
    with_walls(plain(rng), 60, rng)
}

pub fn heights(rng: &mut Rng) -> Board {
    with_heights(plain(rng), rng)
}

pub fn walls_and_heights(rng: &mut Rng) -> Board {
    with_heights(walls(rng), rng)
}

pub fn links(rng: &mut Rng) -> Board {
    with_links(plain(rng), 4, rng)
}

pub fn overlay(rng: &mut Rng) -> Board {
    with_overlay(plain(rng), rng)
}

pub fn large(rng: &mut Rng) -> Board {
    let mut board = Board { unit_size: 2, ..plain(rng) };
    for terrain in &mut board.terrain {
        *terrain = if rng.u32(..100) < 3 { IMPASSABLE } else { [1, 1, 1, 1, 1, 1, 2, 2, 3][rng.usize(..9)] };
    }
    board
}

pub fn diagonals(rng: &mut Rng) -> Board {
    with_diagonals(plain(rng), (10, 14))
}

pub fn zones48(rng: &mut Rng) -> Board {
    with_zones(Board::mixed(48, rng))
}

pub fn everything(rng: &mut Rng) -> Board {
    let board = with_walls(with_diagonals(Board::mixed(40, rng), (2, 3)), 240, rng);
    with_zones(with_overlay(with_heights(with_links(board, 8, rng), rng), rng))
}

/// Walls both ways, each on a different side.
pub fn with_walls(mut board: Board, count: usize, rng: &mut Rng) -> Board {
    let mut taken = HashSet::new();
    while board.walls.len() < count {
        let (from, across) = (cell(rng.i32(0..board.width), rng.i32(0..board.height)), rng.i32(0..2));
        let to = cell(from.x + across, from.y + 1 - across);
        if board.contains(to) && taken.insert((from.x, from.y, across)) {
            board.walls.push(TilemarchWall { from, to, flags: 0 });
        }
    }
    board
}

/// A 4 x 4 patch for each 25 cells. Each is one level high, and they pile up where they overlap.
fn with_heights(mut board: Board, rng: &mut Rng) -> Board {
    board.heights = vec![0; board.terrain.len()];
    for _ in 0..board.terrain.len() / 25 {
        for at in cells_of(area(rng.i32(0..=board.width - 4), rng.i32(0..=board.height - 4), 4, 4)) {
            let index = board.index(at);
            board.heights[index] += 1;
        }
    }
    let flags = board.rules.flags | TILEMARCH_PROFILE_HAS_CLIMB | TILEMARCH_PROFILE_HAS_DROP;
    board.rules = TilemarchProfile { flags, climb: 1, drop: 2, climb_cost: 1, ..board.rules };
    board
}

/// Links between different passable cells, each as dear as one to three straight steps.
fn with_links(mut board: Board, count: usize, rng: &mut Rng) -> Board {
    let (mut cells, straight) = (board.free_cells(), board.rules.straight.max(1) as i32);
    rng.shuffle(&mut cells);
    let link = |&[from, to]: &[_; 2]| TilemarchLink { from, to, cost: rng.i32(1..=3) * straight, flags: 0 };
    board.links = cells.as_chunks().0[..count].iter().map(link).collect();
    board
}

fn with_overlay(board: Board, rng: &mut Rng) -> Board {
    let mut cells = board.free_cells();
    rng.shuffle(&mut cells);
    let overlay = cells[..20].iter().map(|&cell| TilemarchOverlayCell { cell, extra: 2, closed: 0 });
    Board { overlay: overlay.collect(), ..board }
}

fn with_diagonals(board: Board, (straight, diagonal): (u32, u32)) -> Board {
    Board {
        grid: TILEMARCH_GRID_SQUARE8,
        rules: TilemarchProfile { straight, diagonal, ..board.rules },
        ..board
    }
}

fn with_zones(mut board: Board) -> Board {
    board.rules.flags |= TILEMARCH_PROFILE_ZONE_STOPS;
    board
}

/// A scene without questions, and those who may move in it: its units if they are large, and otherwise a
/// bare mover of each team on each free cell.
fn cast<Q, const N: usize>(board: &Board, rng: &mut Rng) -> (Scene<Q, Ground<N>>, Vec<Mover>) {
    let scene = Scene::new(board, []);
    let mover = |unit, start, team| Mover { unit, start, team, overlay: board.overlay.clone() };
    let mut movers: Vec<_> = if board.unit_size > 1 {
        let units = scene.map.units().unwrap().into_iter().zip(1..).zip(&board.units);
        units.map(|(unit, &(start, team))| mover(unit, start, team)).collect()
    } else {
        board
            .free_cells()
            .into_iter()
            .flat_map(|start| [0, 1].map(|team| mover((0, 0), start, team)))
            .collect()
    };
    rng.shuffle(&mut movers);
    (scene, movers)
}

/// Boards of the setting with two armies of 6.
fn deployments(setting: Setting, rng: &mut Rng) -> Vec<Board> {
    let mut boards = vec![];
    for _ in 0..BOARDS {
        let board = setting(rng);
        let times = if board.unit_size > 1 { DEPLOYMENTS } else { 1 };
        boards.extend((0..times).map(|_| board.clone().with_armies(6, rng)));
    }
    boards
}

/// Different paths, each to a stop that the peer can reach.
fn reachable<const N: usize>(
    ground: &Ground<N>,
    movers: &[Mover],
    count: usize,
    rng: &mut Rng,
) -> Vec<PathTo> {
    let stops: Vec<_> = ground.cells().filter(|&at| ground.is_stop(ground.node(at), 0)).collect();
    let (mut seen, mut walk) = (HashSet::new(), Default::default());
    let draw = || {
        let (number, goal) = (rng.usize(..movers.len()), pick(&stops, rng));
        let path = PathTo(movers[number].clone(), goal);
        path.ask_peer(ground, &mut walk);
        (walk.listed.len() > 1 && seen.insert((number, goal.x, goal.y))).then_some(path)
    };
    std::iter::repeat_with(draw).flatten().take(count).collect()
}

pub fn paths<const N: usize>(setting: Setting, rng: &mut Rng) -> Trial {
    let boards = deployments(setting, rng);
    unprepared(Duel::new(boards.iter().map(|board| {
        let (scene, movers) = cast::<_, N>(board, rng);
        let questions = reachable(&scene.peer, &movers, BOARDS * PATHS_A_BOARD / boards.len(), rng);
        Scene { questions, ..scene }
    })))
}

pub fn ranges<const N: usize>(setting: Setting, rng: &mut Rng) -> Trial {
    unprepared(Duel::new(deployments(setting, rng).iter().map(|board| {
        let (scene, movers) = cast::<_, N>(board, rng);
        let budget = MOVE_POINTS as u32 * board.rules.straight.max(1);
        Scene { questions: movers.into_iter().map(|mover| RangeOf(mover, budget)).collect(), ..scene }
    })))
}

pub fn route20(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(20, 6, rng).map(|board| {
        let route = |(start, goal)| RouteTo(PathTo(Mover { start, ..Mover::default() }, goal));
        Scene::<_, Ground<4>>::new(&board, reachable_pairs(&board, PATHS_A_BOARD, rng).into_iter().map(route))
    })))
}

pub fn path256_rules(rng: &mut Rng) -> Trial {
    let board = with_walls(Board::mixed(256, rng), 256 * 256 / 10, rng);
    let (scene, movers) = cast::<_, 4>(&with_zones(with_heights(board, rng)).with_armies(100, rng), rng);
    let questions = reachable(&scene.peer, &movers, 200, rng).into_iter().map(CratePath).collect();
    unprepared(Duel::new([Scene { questions, ..scene }]))
}
