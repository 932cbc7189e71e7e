//! Long paths on large maps: those of Moving AI, and a strategy game's world.

use crate::files;
use crate::support::abi::cell;
use crate::support::board::{Board, Ends, IMPASSABLE, distinct, hex_step, pick};
use crate::support::duel::{Duel, PathBetween, Question, Rival, Scene};
use crate::support::peer::Peer;
use crate::support::timing::{duration, prepare, time};
use crate::tuned::{DIAGONAL, Ground, HEX_WAYS, LongPath, Mover, PathTo, RouteTo, STRAIGHT, Uniform};
use crate::workloads::{Trial, on_one_board};
use anyhow::Result;
use fastrand::Rng;
use std::path::Path;
use tilemarch::ffi::*;

const WORLD_SIDE: i32 = 512;
const WORLD_PAIRS: usize = 50;
/// In a world, a terrain's id is its entry cost.
const PAVED: u16 = 1;

/// A Moving AI map, and `most` scenarios spread evenly over its file.
fn moving_ai(folder: &Path, name: &str, grid: u32, most: usize) -> Result<(Board, Vec<Ends>)> {
    let terrain = files::read_map(&folder.join(format!("{name}.map")))?;
    let scenarios = files::read_scenarios(&folder.join(format!("{name}.map.scen")), &terrain)?;
    let open = terrain.open.iter().map(|&open| u16::from(open)).collect();
    let mut board = Board::new(grid, terrain.width as i32, terrain.height as i32, open);
    (board.rules.straight, board.rules.diagonal) = (STRAIGHT, DIAGONAL);
    let count = scenarios.len().min(most);
    let pairs = (0..count).map(|number| {
        let files::Scenario { start, goal, .. } = scenarios[(2 * number + 1) * scenarios.len() / (2 * count)];
        (cell(start.0, start.1), cell(goal.0, goal.1))
    });
    Ok((board, pairs.collect()))
}

pub fn octile<const PREPARED: bool>(folder: &Path, name: &str, _: &mut Rng) -> Result<Trial> {
    let (board, pairs) = moving_ai(folder, name, TILEMARCH_GRID_SQUARE8, 200)?;
    let questions = pairs.into_iter().map(PathBetween::<8, TILEMARCH_REQUEST_ANY_OPTIMAL>);
    Ok(on_one_board::<_, Peer>(&board, PREPARED, questions))
}

/// The default path among 12 units. A scenario that they spoil is left out.
pub fn default<const N: usize, const PREPARED: bool>(
    folder: &Path,
    name: &str,
    rng: &mut Rng,
) -> Result<Trial> {
    let grid = if N == 8 { TILEMARCH_GRID_SQUARE8 } else { TILEMARCH_GRID_SQUARE4 };
    let (board, mut pairs) = moving_ai(folder, name, grid, 50)?;
    let board = board.with_armies(6, rng);
    let regions = board.regions();
    pairs.retain(|&(start, goal)| {
        board.is_free(start)
            && board.is_free(goal)
            && regions[board.index(start)] == regions[board.index(goal)]
    });
    Ok(on_one_board::<_, Uniform<N>>(&board, PREPARED, pairs.into_iter().map(LongPath)))
}

/// Each cell's rank, from 0 up to 1, in three octaves of value noise.
fn smooth_noise(rng: &mut Rng) -> Vec<f32> {
    let side = WORLD_SIDE as usize;
    let mut noise = vec![0.0f32; side * side];
    for period in [32, 16, 8] {
        let row = side / period + 1;
        let knots: Vec<_> = (0..row * row).map(|_| rng.f32() * period as f32).collect();
        let blend = |low: f32, high: f32, along: usize| {
            let part = (along % period) as f32 / period as f32;
            low + (high - low) * part * part * (3.0 - 2.0 * part)
        };
        for (index, sum) in noise.iter_mut().enumerate() {
            let (x, y) = (index % side, index / side);
            let across = |knot: usize| blend(knots[knot], knots[knot + 1], x);
            let knot = y / period * row + x / period;
            *sum += blend(across(knot), across(knot + row), y);
        }
    }
    let mut order: Vec<_> = (0..noise.len()).collect();
    order.sort_by(|&a, &b| noise[a].total_cmp(&noise[b]));
    order.iter().enumerate().for_each(|(rank, &index)| noise[index] = rank as f32 / order.len() as f32);
    noise
}

/// Hexes whose costs run smoothly from 2 to 6, with lakes on a fifth of them, four roads from rim to rim, and
/// two armies of 100 with zones of control.
fn world(rng: &mut Rng) -> Board {
    let (lakes, roughness) = (smooth_noise(rng), smooth_noise(rng));
    let terrain = |(&depth, &rough)| if depth < 0.2f32 { IMPASSABLE } else { 2 + (5f32 * rough) as u16 };
    let terrain = lakes.iter().zip(&roughness).map(terrain).collect();
    let mut board = Board::new(TILEMARCH_GRID_HEX_ODD_R, WORLD_SIDE, WORLD_SIDE, terrain);
    board.costs = (0..=6).collect();
    board.rules.flags = TILEMARCH_PROFILE_ZONE_STOPS;
    let (east, south) = ([(1, 0), (1, 0), (1, -1), (0, 1)], [(0, 1), (0, 1), (-1, 1), (-1, 1)]);
    for place in [WORLD_SIDE / 3, WORLD_SIDE * 2 / 3] {
        for (mut at, ways) in [(cell(0, place), east), (cell(place, 0), south)] {
            while board.contains(at) {
                board.set(at, PAVED);
                at = hex_step(at, ways[rng.usize(..ways.len())]);
            }
        }
    }
    board.with_armies(100, rng)
}

/// The board with the enemies' zones impassable, so that what is joined on it is joined under `zone_stops`.
fn beyond_zones(world: &Board) -> Board {
    let mut board = world.clone();
    for &(enemy, _) in world.units.iter().filter(|&&(_, team)| team != 0) {
        let zone = HEX_WAYS.map(|way| hex_step(enemy, way));
        zone.into_iter().filter(|&at| world.contains(at)).for_each(|at| board.set(at, IMPASSABLE));
    }
    board
}

/// A prepared world on which `roads` cells are then paved one by one, with pairs that have a path.
fn on_a_world<Q: Question<Ground<6>> + 'static>(roads: usize, rng: &mut Rng, ask: fn(PathTo) -> Q) -> Trial {
    let mut board = world(rng);
    let (map, land) = (board.map(), beyond_zones(&board).mainland(rng));
    let mut note = prepare(&map, board.terrain.len()).to_string();
    let pairs = distinct(WORLD_PAIRS, || (pick(&land, rng), pick(&land, rng)));
    if roads > 0 {
        let paved: Vec<_> = (0..roads).map(|_| pick(&land, rng)).collect();
        paved.iter().for_each(|&at| board.set(at, PAVED));
        let took = time(|| paved.iter().for_each(|&at| map.set_cell(at, PAVED).unwrap()));
        note += &format!("; {roads} edits: {}", duration(took.as_secs_f64()));
    }
    let path = |(start, goal)| ask(PathTo(Mover { start, ..Mover::default() }, goal));
    let questions = pairs.into_iter().map(path).collect();
    let scene = Scene { map, peer: Ground::<6>::new(&board), cells: board.terrain.len(), questions };
    Trial { contest: Box::new(Duel::new([scene])), note }
}

pub fn world_path(roads: usize, rng: &mut Rng) -> Trial {
    on_a_world(roads, rng, |path| path)
}

pub fn world_route(rng: &mut Rng) -> Trial {
    on_a_world(0, rng, RouteTo::<12, true>)
}
