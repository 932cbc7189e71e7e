//! Small questions and edits on large boards, each beside a like one that has no reason to be slow.

use crate::SPAN;
use crate::support::abi::{Map, Searcher, Status, area, cell, cells_of, path, sized};
use crate::support::board::{Board, IMPASSABLE, MOVE_POINTS};
use crate::support::timing::{Preparation, duration, medians, prepare, time};
use fastrand::Rng;
use std::fmt::{self, Display, Formatter};
use tilemarch::ffi::*;

pub struct Case {
    pub name: &'static str,
    pub input: &'static str,
    pub beside: &'static str,
    pub run: fn() -> [Cost; 2],
}

const fn case(name: &'static str, input: &'static str, beside: &'static str, run: fn() -> [Cost; 2]) -> Case {
    Case { name, input, beside, run }
}

/// Runs only when it is named.
pub const SLOW_CASE: &str = "prepare4096";

pub const CASES: &[Case] = &[
    case("approach_walled", "`approach` from within 8 impassable cells", "`path`", || shut_in(false)),
    case("approach_ringed", "`approach` from within 8 enemies", "`path`", || shut_in(true)),
    case("nearest_sealed", "`nearest` to a sealed room of 2 cells", "without `nearest`", nearest_sealed),
    case("route_east", "`route` to 500 cells east", "`path`", route_east),
    case("threat_at_link", "`threat_at` with 2,000 enemies and a far link", "with no link", threat_at_link),
    case("overlay_dearest", "A short path beside an extra of 2^31 - 1", "beside an extra of 2", || {
        overlay_dearest(TILEMARCH_KERNELS_FASTEST)
    }),
    case("overlay_general", "The same on the general loop", "beside an extra of 2", || {
        overlay_dearest(TILEMARCH_KERNELS_GENERAL)
    }),
    case("approach_crowd", "`approach` with 6,000 targets, in range", "with one", approach_crowd),
    case("link_calls", "50,000 calls that each add a link", "one call", link_calls),
    case("terrain_ids", "65,536 calls that each set a new terrain id", "two ids", terrain_ids),
    case("unit_churn", "32,767 removals and additions among 65,535 units", "among 12", unit_churn),
    case("edit4096", "1,000 edits of a cell on 4096 x 4096", "on 64 x 64", edit4096),
    case("prepare512", "`prepare` on 512 x 512, mixed", "on 256 x 256", || preparations([512, 256], mixed)),
    case("prepare512_octile", "`prepare` on 512 x 512, square8 with one cost", "on 256 x 256", || {
        preparations([512, 256], octile)
    }),
    case(SLOW_CASE, "`prepare` on 4096 x 4096, mixed", "on 1024 x 1024", || {
        preparations([4096, 1024], mixed)
    }),
];

/// Times are in seconds.
pub enum Cost {
    Query { time: f64, visited: u32 },
    Edits(f64),
    Preparing(Preparation),
}

impl Display for Cost {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Query { time, visited } => write!(out, "{}, {visited} visited", duration(time)),
            Self::Edits(time) => write!(out, "{}", duration(time)),
            Self::Preparing(Preparation { seconds, bytes_a_cell }) => {
                write!(out, "{}, {bytes_a_cell:.1} bytes a cell", duration(seconds))
            }
        }
    }
}

const MIDDLE: TilemarchCell = cell(512, 512);
const MELEE: u64 = 1 << 1;

const fn from_middle(dx: i32, dy: i32) -> TilemarchCell {
    cell(MIDDLE.x + dx, MIDDLE.y + dy)
}

fn open(side: i32) -> Map {
    Board::new(TILEMARCH_GRID_SQUARE4, side, side, vec![1; (side * side) as usize]).map()
}

fn add_unit(map: &Map, cell: TilemarchCell, team: u32, weapon: u64) -> u32 {
    map.add_unit(sized!(TilemarchUnit { cell, team, move_points: MOVE_POINTS, weapon })).unwrap()
}

fn approach(unit: u32, targets: &[u32]) -> TilemarchRequest {
    let (targets, target_count) = (targets.as_ptr(), targets.len() as u32);
    sized!(TilemarchRequest { query: TILEMARCH_QUERY_APPROACH, unit, targets, target_count })
}

fn query(map: &Map, request: TilemarchRequest, is_right: impl Fn(&TilemarchResult) -> bool) -> Cost {
    query_on(TILEMARCH_KERNELS_FASTEST, map, request, is_right)
}

/// Times a warm query, once its answer has passed `is_right`.
fn query_on(
    kernels: u32,
    map: &Map,
    request: TilemarchRequest,
    is_right: impl Fn(&TilemarchResult) -> bool,
) -> Cost {
    let mut searcher = Searcher::new(kernels, 4096);
    let result = *searcher.run(map, &request).unwrap();
    assert!(is_right(&result), "{request:?} gave {result:?}");
    let [time] = medians(SPAN, || [time(|| _ = searcher.run(map, &request).unwrap())]);
    Cost::Query { time, visited: searcher.result.visited }
}

fn outcome(expected: u32, cost: i32) -> impl Fn(&TilemarchResult) -> bool {
    move |result| result.outcome == expected && result.cost == cost
}

/// Times edits, on a new copy of the map in each round.
fn edits(map: &Map, edit: impl Fn(&Map) -> Status) -> Cost {
    let round = || {
        let copy = map.try_clone().unwrap();
        [time(|| edit(&copy).unwrap())]
    };
    Cost::Edits(medians(SPAN, round)[0])
}

/// The target is 8 away.
fn shut_in(by_enemies: bool) -> [Cost; 2] {
    let map = open(1024);
    for at in cells_of(area(MIDDLE.x - 1, MIDDLE.y - 1, 3, 3)).filter(|&at| at != MIDDLE) {
        if by_enemies {
            add_unit(&map, at, 1, MELEE);
        } else {
            map.set_cell(at, IMPASSABLE).unwrap();
        }
    }
    let (unit, targets) = (add_unit(&map, MIDDLE, 0, MELEE), [add_unit(&map, from_middle(8, 0), 1, MELEE)]);
    let ending = if by_enemies { TILEMARCH_OUTCOME_BLOCKED } else { TILEMARCH_OUTCOME_UNREACHABLE };
    let walk = TilemarchRequest { unit, ..path(MIDDLE, from_middle(7, 0)) };
    [
        query(&map, approach(unit, &targets), outcome(ending, 0)),
        query(&map, walk, outcome(TILEMARCH_OUTCOME_UNREACHABLE, 0)),
    ]
}

/// The room is 5 away.
fn nearest_sealed() -> [Cost; 2] {
    let (map, room) = (open(1024), [from_middle(5, 0), from_middle(6, 0)]);
    for at in cells_of(area(MIDDLE.x + 4, MIDDLE.y - 1, 4, 3)).filter(|at| !room.contains(at)) {
        map.set_cell(at, IMPASSABLE).unwrap();
    }
    let walk = path(MIDDLE, room[0]);
    let nearest = TilemarchRequest { flags: TILEMARCH_REQUEST_NEAREST, ..walk };
    [
        query(&map, nearest, outcome(TILEMARCH_OUTCOME_PARTIAL, 3)),
        query(&map, walk, outcome(TILEMARCH_OUTCOME_UNREACHABLE, 0)),
    ]
}

fn route_east() -> [Cost; 2] {
    let (map, walk) = (open(1024), path(from_middle(-250, 0), from_middle(250, 0)));
    let route = TilemarchRequest {
        query: TILEMARCH_QUERY_ROUTE,
        flags: TILEMARCH_REQUEST_HAS_BUDGET | TILEMARCH_REQUEST_HAS_PER_TURN,
        budget: MOVE_POINTS,
        per_turn: MOVE_POINTS,
        ..walk
    };
    [
        query(&map, route, |result| (result.turns, result.cost) == (84, 2)),
        query(&map, walk, outcome(TILEMARCH_OUTCOME_FOUND, 500)),
    ]
}

/// The enemies stand 20 apart, so that just one can hit the cell.
fn threat_at_link() -> [Cost; 2] {
    let map = open(1024);
    cells_of(area(1, 1, 50, 40)).for_each(|at| _ = add_unit(&map, cell(20 * at.x, 20 * at.y), 1, MELEE));
    let request = sized!(TilemarchRequest { query: TILEMARCH_QUERY_THREAT_AT, goal: cell(503, 502) });
    let without = query(&map, request, |result| result.count == 1);
    map.set_links(&[TilemarchLink { from: cell(5, 1000), to: cell(1000, 1000), cost: 1, flags: 0 }]).unwrap();
    [query(&map, request, |result| result.count == 1), without]
}

/// Four steps on 4096 x 4096.
fn overlay_dearest(kernels: u32) -> [Cost; 2] {
    let map = open(4096);
    [i32::MAX, 2].map(|extra| {
        let dear = TilemarchOverlayCell { cell: from_middle(1, 1), extra, closed: 0 };
        let request =
            TilemarchRequest { overlay: &dear, overlay_count: 1, ..path(MIDDLE, from_middle(4, 0)) };
        query_on(kernels, &map, request, outcome(TILEMARCH_OUTCOME_FOUND, 4))
    })
}

/// The weapon reaches from 1 to 63, and the targets stand 10 apart.
fn approach_crowd() -> [Cost; 2] {
    let map = open(1024);
    let unit = add_unit(&map, from_middle(-7, -7), 0, !1);
    let place = |at: TilemarchCell| add_unit(&map, cell(10 * at.x, 10 * at.y), 1, MELEE);
    let targets: Vec<_> = cells_of(area(1, 21, 100, 60)).map(place).collect();
    let nearest = [targets[29 * 100 + 49]];
    [&targets[..], &nearest]
        .map(|targets| query(&map, approach(unit, targets), outcome(TILEMARCH_OUTCOME_IN_RANGE, 0)))
}

/// The links come in no order.
fn link_calls() -> [Cost; 2] {
    let (map, rng) = (open(1024), &mut Rng::with_seed(8));
    let mut anywhere = || cell(rng.i32(0..1024), rng.i32(0..1024));
    let link = |_| TilemarchLink { from: anywhere(), to: anywhere(), cost: 1, flags: 0 };
    let links: Vec<_> = (0..50_000).map(link).collect();
    [1, links.len()]
        .map(|each| edits(&map, |map| links.chunks(each).try_for_each(|links| map.set_links(links))))
}

/// Without a table of costs, each id is its own cost.
fn terrain_ids() -> [Cost; 2] {
    let map = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 256, 256)).unwrap();
    let mut cells: Vec<_> = cells_of(area(0, 0, 256, 256)).collect();
    Rng::with_seed(9).shuffle(&mut cells);
    let ids: [fn(u16) -> u16; 2] = [|number| number, |number| 2 + number % 2];
    ids.map(|id| {
        edits(&map, |map| {
            cells.iter().zip(0..=u16::MAX).try_for_each(|(&at, number)| map.set_cell(at, id(number)))
        })
    })
}

/// A full map has one place for the unit, which gives 32,768 ids.
fn unit_churn() -> [Cost; 2] {
    [65_535, 12].map(|count| {
        let map = open(256);
        let place = |at| add_unit(&map, at, 0, MELEE);
        let first = cells_of(area(0, 0, 256, 256)).take(count).map(place).collect::<Vec<_>>()[0];
        let replace = |map: &Map, unit| {
            map.remove_unit(unit)?;
            map.add_unit(sized!(TilemarchUnit { cell: cell(0, 0) }))
        };
        edits(&map, |map| (0..32_767).try_fold(first, |unit, _| replace(map, unit)).map(drop))
    })
}

/// The edits stay in one 64 x 64 patch, and each round undoes the last.
fn edit4096() -> [Cost; 2] {
    let mut cells: Vec<_> = cells_of(area(0, 0, 64, 64)).collect();
    Rng::with_seed(10).shuffle(&mut cells);
    [4096, 64].map(|side| {
        let (map, mut terrain) = (mixed(side).map(), IMPASSABLE);
        let round = || {
            terrain = 1 - terrain;
            [time(|| cells[..1000].iter().for_each(|&at| map.set_cell(at, terrain).unwrap()))]
        };
        Cost::Edits(medians(SPAN, round)[0])
    })
}

fn mixed(side: i32) -> Board {
    Board::mixed(side, &mut Rng::with_seed(11))
}

/// A tenth is impassable, which makes the most jump points.
fn octile(side: i32) -> Board {
    let mut board = Board { grid: TILEMARCH_GRID_SQUARE8, ..mixed(side) };
    board.terrain.iter_mut().for_each(|terrain| *terrain = u16::from(*terrain != IMPASSABLE));
    (board.rules.straight, board.rules.diagonal) = (985, 1393);
    board
}

fn preparations(sides: [i32; 2], board: fn(i32) -> Board) -> [Cost; 2] {
    sides.map(board).map(|board| Cost::Preparing(prepare(&board.map(), board.terrain.len())))
}
