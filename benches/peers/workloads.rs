//! The boards and questions of each workload.

use crate::edits::Edits;
use crate::floors::{self, xcom};
use crate::large;
use crate::rules::{self, Setting, paths, ranges};
use crate::sight::Clutter::{Column, Forest, Maze, OneCell};
use crate::sight::{self, attack63, view255};
use crate::support::abi::{area, cell, cells_of};
use crate::support::board::{Board, Ends, IMPASSABLE, MOVE_POINTS, distinct, pick, reachable_pairs};
use crate::support::duel::{Duel, PathBetween, Question, RangeFrom, Rival, Scene};
use crate::support::peer::Peer;
use crate::support::timing::{Contest, prepare};
use crate::tactics::{Approach, Threat};
use crate::threads::Threads;
use crate::tuned::{FieldTo, Flooding, Ground, Labelled, Mover, PathTo};
use anyhow::Result;
use fastrand::Rng;
use std::path::Path;
use tilemarch::ffi::*;

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub against: &'static str,
    pub target: f64,
    pub source: Source,
    /// An export that came with the rules that it uses. An older build without it cannot run the workload.
    pub export: Option<&'static str>,
}

impl Workload {
    const fn needs(self, export: &'static str) -> Self {
        Self { export: Some(export), ..self }
    }
}

/// Risk came with the kinds of edge.
const EDGES: &str = "tilemarch_edges_set";
const FLOORS: &str = "tilemarch_elevation_get";
const SIGHT: &str = "tilemarch_sight_set";

#[derive(Clone, Copy)]
pub enum Source {
    Seeded(fn(&mut Rng) -> Trial),
    /// A trial on each of these Moving AI maps.
    MovingAi(&'static [&'static str], OnMap),
}

/// Makes a trial from a folder and the name of a map in it.
pub type OnMap = fn(&Path, &str, &mut Rng) -> Result<Trial>;

pub struct Trial {
    pub contest: Box<dyn Contest>,
    /// What its set-up cost, where that is of interest.
    pub note: String,
}

const MAPS: &[&str] = &["brc202d", "Aftershock", "maze512-32-0", "32room_000", "random512-10-0"];
const STRUCTURED: &[&str] = MAPS.split_at(4).0;
const CLUTTERED: &[&str] = MAPS.split_at(4).1;

const fn seeded(
    name: &'static str,
    against: &'static str,
    target: f64,
    build: fn(&mut Rng) -> Trial,
) -> Workload {
    Workload { name, against, target, source: Source::Seeded(build), export: None }
}

const fn moving_ai(
    name: &'static str,
    against: &'static str,
    target: f64,
    maps: &'static [&'static str],
    build: OnMap,
) -> Workload {
    Workload { name, against, target, source: Source::MovingAi(maps, build), export: None }
}

/// For a workload that need only be no slower than in the last release.
pub const NO_TARGET: f64 = 0.0;
const TUNED: &str = "tuned heap search";
const LABELS: &str = "region labels";
const WALK: &str = "a walk to each cell";
const OPEN: &str = "ours, nothing in the way";

pub const WORKLOADS: &[Workload] = &[
    seeded("path20", "astar", 12.0, |rng| path20::<4>(rng, |_| {})),
    seeded("path20_8way", "astar", 8.0, |rng| path20::<8>(rng, |board| board.grid = TILEMARCH_GRID_SQUARE8)),
    seeded("path20_general", "astar", 4.0, |rng| path20::<4>(rng, |board| board.costs = vec![0, 10, 15, 35])),
    seeded("approach20", "dijkstra_reach, both ways", 8.0, |rng| approach::<Peer>(rules::plain, rng)),
    seeded("range20", "dijkstra_reach", 12.0, range20),
    seeded("path256", "astar", 6.0, |rng| path256(rng, false)),
    seeded("threat20", "dijkstra_reach, stamping", 15.0, |rng| threat::<Peer>(rules::plain, rng)),
    seeded("hex32", "dijkstra_reach", 8.0, hex32),
    seeded("field256", TUNED, NO_TARGET, field256),
    moving_ai("octile", "astar", 150.0, MAPS, large::octile::<false>),
    moving_ai("octile_prepared", "astar", 400.0, MAPS, large::octile::<true>),
    seeded("path256_prepared", "astar", 15.0, |rng| path256(rng, true)),
    seeded("pocket1024", "tuned, with a flood", NO_TARGET, pocket1024),
    seeded("pocket1024_prepared", LABELS, NO_TARGET, pocket1024_prepared),
    seeded("split1024", LABELS, NO_TARGET, split1024),
    seeded("edit1024", "our range alone", 0.25, |rng| unprepared(Edits::new(Board::mixed(1024, rng), rng))),
    seeded("threads2", "ours on one thread", 1.8, threads2),
    seeded("path_plain", TUNED, NO_TARGET, |rng| paths::<4>(rules::plain, rng)),
    seeded("range_plain", TUNED, NO_TARGET, |rng| ranges::<4>(rules::plain, rng)),
    seeded("path_walls", TUNED, 8.0, |rng| paths::<4>(rules::walls, rng)),
    seeded("range_walls", TUNED, 8.0, |rng| ranges::<4>(rules::walls, rng)),
    seeded("path_heights", TUNED, 8.0, |rng| paths::<4>(rules::heights, rng)),
    seeded("range_heights", TUNED, 8.0, |rng| ranges::<4>(rules::heights, rng)),
    seeded("path_links", TUNED, 12.0, |rng| paths::<4>(rules::links, rng)),
    seeded("range_links", TUNED, 8.0, |rng| ranges::<4>(rules::links, rng)),
    seeded("path_overlay", TUNED, 8.0, |rng| paths::<4>(rules::overlay, rng)),
    seeded("range_overlay", TUNED, 8.0, |rng| ranges::<4>(rules::overlay, rng)),
    seeded("path_large", TUNED, 12.0, |rng| paths::<4>(rules::large, rng)),
    seeded("range_large", TUNED, 8.0, |rng| ranges::<4>(rules::large, rng)),
    seeded("path_diagonals", TUNED, 7.0, |rng| paths::<8>(rules::diagonals, rng)),
    seeded("range_diagonals", TUNED, 7.0, |rng| ranges::<8>(rules::diagonals, rng)),
    seeded("path_zones48", TUNED, 5.0, |rng| paths::<4>(rules::zones48, rng)),
    seeded("range_zones48", TUNED, NO_TARGET, |rng| ranges::<4>(rules::zones48, rng)),
    seeded("path_everything", TUNED, 12.0, |rng| paths::<8>(rules::everything, rng)),
    seeded("range_everything", TUNED, 8.0, |rng| ranges::<8>(rules::everything, rng)),
    seeded("path_edges", TUNED, 7.0, rules::path_edges).needs(EDGES),
    seeded("range_edges", TUNED, 7.0, rules::range_edges).needs(EDGES),
    seeded("path_risk", TUNED, 3.0, rules::path_risk).needs(EDGES),
    seeded("range_risk", TUNED, 3.0, rules::range_risk).needs(EDGES),
    seeded("path_floors", TUNED, 6.0, |rng| floors::paths::<4>(floors::floors, rng)).needs(FLOORS),
    seeded("range_floors", TUNED, 6.0, |rng| floors::ranges::<4>(floors::floors, rng)).needs(FLOORS),
    seeded("path_xcom", TUNED, NO_TARGET, |rng| floors::paths::<8>(xcom, rng)).needs(FLOORS),
    seeded("range_xcom", TUNED, NO_TARGET, |rng| floors::ranges::<8>(xcom, rng)).needs(FLOORS),
    seeded("approach_rules", TUNED, 8.0, |rng| approach::<Ground<4>>(rules::walls_and_heights, rng)),
    seeded("threat_rules", TUNED, 8.0, |rng| threat::<Ground<4>>(rules::walls_and_heights, rng)),
    seeded("route20", TUNED, 6.0, rules::route20),
    seeded("path256_rules", "astar", 6.0, rules::path256_rules),
    moving_ai("default8", TUNED, 50.0, STRUCTURED, large::default::<8, false>),
    moving_ai("default4", TUNED, 25.0, STRUCTURED, large::default::<4, false>),
    moving_ai("default8_prepared", TUNED, 150.0, STRUCTURED, large::default::<8, true>),
    moving_ai("default4_prepared", TUNED, 70.0, STRUCTURED, large::default::<4, true>),
    moving_ai("cluttered", TUNED, 1.0, CLUTTERED, large::default::<4, false>),
    seeded("world", TUNED, 10.0, |rng| large::world_path(0, rng)),
    seeded("world_edited", TUNED, 8.0, |rng| large::world_path(20, rng)),
    seeded("world_route", TUNED, 4.0, large::world_route),
    seeded("visible20", WALK, 15.0, sight::visible20),
    seeded("visible_floors", WALK, 4.0, floors::views).needs(SIGHT),
    seeded("rifles60", WALK, 25.0, sight::rifles60),
    seeded("sight4096", "ours on 64 x 64", NO_TARGET, sight::sight4096),
    seeded("view255", OPEN, NO_TARGET, |rng| view255(TILEMARCH_GRID_SQUARE8, 1, OneCell, rng)),
    seeded("view255_forest", OPEN, NO_TARGET, |rng| view255(TILEMARCH_GRID_SQUARE8, 1, Forest, rng)),
    seeded("view255_hex", OPEN, NO_TARGET, |rng| view255(TILEMARCH_GRID_HEX_ODD_Q, 1, Forest, rng)),
    seeded("view255_maze", OPEN, NO_TARGET, |rng| view255(TILEMARCH_GRID_SQUARE8, 1, Maze, rng)),
    seeded("view255_size8", OPEN, NO_TARGET, |rng| view255(TILEMARCH_GRID_SQUARE8, 8, Forest, rng)),
    seeded("attack63", OPEN, NO_TARGET, |rng| attack63(TILEMARCH_GRID_SQUARE8, 1, Column, rng)),
    seeded("attack63_size4", OPEN, NO_TARGET, |rng| attack63(TILEMARCH_GRID_SQUARE8, 4, Column, rng)),
    seeded("attack63_size8", OPEN, NO_TARGET, |rng| attack63(TILEMARCH_GRID_SQUARE8, 8, Forest, rng)),
    seeded("attack63_hex", OPEN, NO_TARGET, |rng| attack63(TILEMARCH_GRID_HEX_ODD_Q, 1, Forest, rng)),
    seeded("attack63_maze", OPEN, NO_TARGET, |rng| attack63(TILEMARCH_GRID_SQUARE8, 1, Maze, rng)),
];

pub fn unprepared(contest: impl Contest + 'static) -> Trial {
    Trial { contest: Box::new(contest), note: String::new() }
}

pub fn on_one_board<Q: Question<P> + 'static, P: Rival + 'static>(
    board: &Board,
    prepared: bool,
    questions: impl Iterator<Item = Q>,
) -> Trial {
    let scene = Scene::<Q, P>::new(board, questions);
    let note = if prepared { prepare(&scene.map, board.terrain.len()).to_string() } else { String::new() };
    Trial { contest: Box::new(Duel::new([scene])), note }
}

/// Eight mixed boards with two armies each.
pub fn battles(side: i32, army: usize, rng: &mut Rng) -> [Board; 8] {
    [(); 8].map(|()| Board::mixed(side, rng).with_armies(army, rng))
}

fn path20<const WAYS: u8>(rng: &mut Rng, adjust: fn(&mut Board)) -> Trial {
    unprepared(Duel::new(battles(20, 6, rng).map(|mut board| {
        adjust(&mut board);
        Scene::new(&board, reachable_pairs(&board, 2000, rng).into_iter().map(PathBetween::<WAYS>))
    })))
}

/// A range from every free cell for each team, in no order.
fn every_range<const HEX: bool>(board: &Board, budget: i32, rng: &mut Rng) -> Scene<RangeFrom<HEX>> {
    let for_each_team = |start| [0, 1].map(|team| RangeFrom { start, team, budget });
    let mut scene = Scene::new(board, board.free_cells().into_iter().flat_map(for_each_team));
    rng.shuffle(&mut scene.questions);
    scene
}

fn range20(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(20, 6, rng).map(|board| every_range::<false>(&board, MOVE_POINTS, rng))))
}

fn hex32(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(32, 12, rng).map(|mut board| {
        board.grid = TILEMARCH_GRID_HEX_ODD_R;
        board.rules.flags = TILEMARCH_PROFILE_ZONE_STOPS;
        every_range::<true>(&board, 8, rng)
    })))
}

/// A board has only a question or twelve to ask, so its units are deployed many times over.
fn redeployed<Q: Question<P> + 'static, P: Rival + 'static>(
    setting: Setting,
    rng: &mut Rng,
    scene: fn(Board, &mut Rng) -> Scene<Q, P>,
) -> Trial {
    let boards = [(); 8].map(|()| setting(rng).with_armies(6, rng));
    let boards = boards.into_iter().flat_map(|board| std::iter::repeat_n(board, 100));
    unprepared(Duel::new(boards.map(|board| scene(board, rng))))
}

fn approach<P: Rival + 'static>(setting: Setting, rng: &mut Rng) -> Trial
where
    Approach: Question<P>,
{
    redeployed::<_, P>(setting, rng, |board, rng| {
        let board = board.with_armies(6, rng);
        let mut scene = Scene::new(&board, []);
        let ids = scene.map.units().unwrap();
        scene.questions.extend(board.units.iter().zip(&ids).map(|(&(start, team), &unit)| {
            let team = team as usize;
            Approach { unit, team, start, targets: ids.as_chunks().0[1 - team] }
        }));
        scene
    })
}

fn threat<P: Rival + 'static>(setting: Setting, rng: &mut Rng) -> Trial
where
    Threat: Question<P>,
{
    redeployed::<_, P>(setting, rng, |mut board, rng| {
        board.units.clear();
        board.deploy(1, 20, 0..board.width, rng);
        Scene::new(&board, [Threat])
    })
}

fn path256(rng: &mut Rng, prepared: bool) -> Trial {
    let board = Board::mixed(256, rng);
    on_one_board(&board, prepared, reachable_pairs(&board, 200, rng).into_iter().map(PathBetween::<4>))
}

fn field256(rng: &mut Rng) -> Trial {
    let board = Board::mixed(256, rng);
    let mut goals = board.mainland(rng);
    rng.shuffle(&mut goals);
    on_one_board(&board, false, goals.into_iter().take(20).map(FieldTo))
}

/// Enough for a round of refusals to outlast the clock's own cost many times over.
const REFUSALS: usize = 1000;

fn bare_paths(pairs: Vec<Ends>) -> impl Iterator<Item = PathTo> {
    pairs.into_iter().map(|(start, goal)| PathTo(Mover { start, ..Mover::default() }, goal))
}

/// Goals in rooms of 100, 100, 64 and 16 cells, all in the right half, with the starts in the left.
fn pockets(rng: &mut Rng) -> (Board, Vec<Ends>) {
    let mut board = Board::mixed(1024, rng);
    let mut starts = board.mainland(rng);
    starts.retain(|start| start.x < 480);
    let rooms = [(100, 10, 10), (300, 25, 4), (500, 8, 8), (700, 4, 4)].map(|(y, width, height)| {
        let x = rng.i32(544..960);
        cells_of(area(x - 1, y - 1, width + 2, height + 2)).for_each(|at| board.set(at, IMPASSABLE));
        let floor: Vec<_> = cells_of(area(x, y, width, height)).collect();
        floor.iter().for_each(|&at| board.set(at, 1));
        floor
    });
    (board, distinct(REFUSALS, || (pick(&starts, rng), pick(&rooms[rng.usize(..rooms.len())], rng))))
}

fn pocket1024(rng: &mut Rng) -> Trial {
    let (board, pairs) = pockets(rng);
    on_one_board(&board, false, bare_paths(pairs).map(Flooding))
}

fn pocket1024_prepared(rng: &mut Rng) -> Trial {
    let (board, pairs) = pockets(rng);
    on_one_board::<_, Labelled>(&board, true, bare_paths(pairs))
}

fn split1024(rng: &mut Rng) -> Trial {
    let mut board = Board::mixed(1024, rng);
    let clear_of_the_wall = board.mainland(rng).into_iter().filter(|at| at.x.abs_diff(512) > 32);
    let (left, right): (Vec<_>, Vec<_>) = clear_of_the_wall.partition(|at| at.x < 512);
    (0..1024).for_each(|y| board.set(cell(512, y), IMPASSABLE));
    let crossing = || {
        let (west, east) = (pick(&left, rng), pick(&right, rng));
        if rng.bool() { (west, east) } else { (east, west) }
    };
    on_one_board::<_, Labelled>(&board, true, bare_paths(distinct(REFUSALS, crossing)))
}

fn threads2(rng: &mut Rng) -> Trial {
    let [board, ..] = battles(20, 6, rng);
    unprepared(Threads::new(&board, reachable_pairs(&board, 80_000, rng)))
}
