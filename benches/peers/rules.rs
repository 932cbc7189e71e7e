//! The boards and questions of the workloads that turn rules on.

use crate::support::abi::{area, cell, cells_of};
use crate::support::board::{Board, IMPASSABLE, MOVE_POINTS, RIVER, ROAD, hex_step, pick, reachable_pairs};
use crate::support::duel::{Duel, Question, Scene};
use crate::tuned::{CratePath, Exhausting, Ground, Mover, PathTo, RangeOf, Risks, RouteTo, Safest};
use crate::workloads::{Trial, battles, unprepared};
use fastrand::Rng;
use std::collections::HashSet;
use std::rc::Rc;
use tilemarch::ffi::*;

pub const BOARDS: usize = 8;
pub const PATHS_A_BOARD: usize = 2000;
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

/// Hexes, with a river that winds from top to bottom and two roads that bridge it from side to side.
fn edges(rng: &mut Rng) -> Board {
    let mut board = Board { grid: TILEMARCH_GRID_HEX_ODD_R, exhausts: true, ..plain(rng) };
    let mut bank = board.width / 2;
    let wind = |_| {
        bank = (bank + rng.i32(-1..=1)).clamp(4, board.width - 4);
        bank
    };
    let banks: Vec<_> = (0..board.height).map(wind).collect();
    let is_west = |at: TilemarchCell| at.x < banks[at.y as usize];
    for from in board.cells() {
        for to in [(1, 0), (0, 1), (-1, 1)].map(|way| hex_step(from, way)) {
            if board.contains(to) && is_west(from) != is_west(to) {
                board.edges.push((from, to, RIVER));
            }
        }
    }
    for y in [board.height / 4, board.height * 3 / 4] {
        let mut from = cell(0, y);
        loop {
            board.set(from, board.terrain[board.index(from)].max(1));
            let to = hex_step(from, [(1, 0), (1, 0), (1, -1), (0, 1)][rng.usize(..4)]);
            if !board.contains(to) {
                break;
            }
            board.edges.retain(|&(a, b, _)| (a, b) != (from, to) && (b, a) != (from, to));
            board.edges.push((from, to, ROAD));
            from = to;
        }
    }
    board
}

/// 40 passable cells, each with a risk from 1 to 3.
fn risks(board: &Board, rng: &mut Rng) -> Rc<Risks> {
    let mut cells = board.free_cells();
    rng.shuffle(&mut cells);
    Rc::new(cells[..40].iter().map(|&at| (at, rng.i32(1..=3))).unzip())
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
    duel::<_, N>(setting, rng, |board, _, movers, _| {
        let budget = MOVE_POINTS as u32 * board.rules.straight.max(1);
        movers.into_iter().map(|mover| RangeOf(mover, budget)).collect()
    })
}

/// A duel on the setting's boards, with the questions that `ask` makes for each.
fn duel<Q: Question<Ground<N>> + 'static, const N: usize>(
    setting: Setting,
    rng: &mut Rng,
    ask: impl Fn(&Board, &Ground<N>, Vec<Mover>, &mut Rng) -> Vec<Q>,
) -> Trial {
    let boards = deployments(setting, rng);
    unprepared(Duel::new(boards.iter().map(|board| {
        let (scene, movers) = cast::<_, N>(board, rng);
        Scene { questions: ask(board, &scene.peer, movers, rng), ..scene }
    })))
}

pub fn path_edges(rng: &mut Rng) -> Trial {
    duel::<_, 6>(edges, rng, |_, ground, movers, rng| {
        // A goal beyond a friend on the river's bank may have a path but no route.
        let (paths, mut journey) = (reachable(ground, &movers, PATHS_A_BOARD, rng), Default::default());
        let routes = paths.into_iter().map(|path| Exhausting::<RouteTo>(RouteTo(path)));
        routes
            .filter(|route| {
                route.ask_peer(ground, &mut journey);
                !journey.listed.is_empty()
            })
            .collect()
    })
}

pub fn range_edges(rng: &mut Rng) -> Trial {
    duel::<_, 6>(edges, rng, |_, _, movers, _| {
        movers.into_iter().map(|mover| Exhausting(RangeOf(mover, MOVE_POINTS as u32))).collect()
    })
}

pub fn path_risk(rng: &mut Rng) -> Trial {
    duel::<_, 4>(plain, rng, |board, ground, movers, rng| {
        let risks = risks(board, rng);
        reachable(ground, &movers, PATHS_A_BOARD, rng)
            .into_iter()
            .map(|path| Safest(path, risks.clone()))
            .collect()
    })
}

pub fn range_risk(rng: &mut Rng) -> Trial {
    duel::<_, 4>(plain, rng, |board, _, movers, rng| {
        let risks = risks(board, rng);
        movers.into_iter().map(|mover| Safest(RangeOf(mover, MOVE_POINTS as u32), risks.clone())).collect()
    })
}

pub fn route20(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(20, 6, rng).map(|board| {
        let route = |(start, goal)| -> RouteTo { RouteTo(PathTo(Mover { start, ..Mover::default() }, goal)) };
        Scene::<_, Ground<4>>::new(&board, reachable_pairs(&board, PATHS_A_BOARD, rng).into_iter().map(route))
    })))
}

pub fn path256_rules(rng: &mut Rng) -> Trial {
    let board = with_walls(Board::mixed(256, rng), 256 * 256 / 10, rng);
    let (scene, movers) = cast::<_, 4>(&with_zones(with_heights(board, rng)).with_armies(100, rng), rng);
    let questions = reachable(&scene.peer, &movers, 200, rng).into_iter().map(CratePath).collect();
    unprepared(Duel::new([Scene { questions, ..scene }]))
}
