//! The boards and questions of the workloads with floors: a block of four buildings.

use crate::columns::Columns;
use crate::rules::{BOARDS, PATHS_A_BOARD, Setting};
use crate::sight::View;
use crate::support::abi::{above, area, cell, cells_of};
use crate::support::board::{Board, IMPASSABLE, MOVE_POINTS, STOREY, column, floor, pick};
use crate::support::duel::{Duel, Question, Scene};
use crate::tuned::{Mover, PathTo, RangeOf, Storeys, WAYS};
use crate::workloads::{Trial, unprepared};
use fastrand::Rng;
use std::collections::HashSet;
use tilemarch::ffi::*;

const SIDE: i32 = 20;
const FLOORS: i32 = 3;
const OPEN_AIR: u16 = 0;
/// An impassable surface of an upper floor.
const CRATE: u16 = 4;

/// A room on some floor, with a flat roof.
#[derive(Clone, Copy)]
struct Room {
    corner: TilemarchCell,
    width: i32,
    height: i32,
}

impl Room {
    fn cell(self, dx: i32, dy: i32) -> TilemarchCell {
        cell(self.corner.x + dx, self.corner.y + dy)
    }

    fn cells(self) -> impl Iterator<Item = TilemarchCell> {
        cells_of(area(self.corner.x, self.corner.y, self.width as u32, self.height as u32))
    }

    /// Lays the roof, and a flight of stairs up to it along the outside of the west wall.
    fn build(self, board: &mut Board, rng: &mut Rng) {
        let tiles = Board::mixed(self.width.max(self.height), rng).terrain;
        for (at, tile) in self.cells().zip(tiles) {
            board.set(above(at, 1), if tile == IMPASSABLE { CRATE } else { tile });
        }
        for height in 0..STOREY {
            let stair = self.cell(-1, height - 1);
            let index = board.index(stair);
            (board.terrain[index], board.heights[index]) = (1, height as i16);
        }
        board.set(above(self.cell(0, STOREY - 2), 1), 1);
    }

    /// Walls it in, but for a door on the north side and, at ground level, one on the south.
    fn wall(self, board: &mut Board, rng: &mut Rng) {
        let mut doors = vec![(self.cell(rng.i32(0..self.width), 0), (0, -1))];
        if floor(self.corner) == 0 {
            doors.push((self.cell(rng.i32(0..self.width), self.height - 1), (0, 1)));
        }
        for (from, way) in self.cells().flat_map(|from| WAYS[..4].iter().map(move |&way| (from, way))) {
            let to = cell(from.x + way.0, from.y + way.1);
            if doors.contains(&(from, way)) {
                board.set(from, 1);
                board.set(to, 1);
            } else if self.cells().all(|inside| inside != to) {
                board.walls.push(TilemarchWall { from, to, flags: 0 });
            }
        }
    }

    /// Stands a ladder against the east wall. It costs what a step of that height would.
    fn add_ladder(self, board: &mut Board, rng: &mut Rng) {
        let along = rng.i32(0..self.height);
        let (foot, top) = (self.cell(self.width, along), above(self.cell(self.width - 1, along), 1));
        let (step, climb) = (board.rules.straight as i32, STOREY * board.rules.climb_cost);
        for (from, to, cost) in [(foot, top, step + climb), (top, foot, step)] {
            board.set(from, 1);
            board.links.push(TilemarchLink { from, to, cost, flags: 0 });
        }
    }
}

/// A building in each quarter of a mixed board, and a smaller room on the roofs of two.
fn block(rng: &mut Rng) -> (Board, Vec<Room>) {
    let mut board = Board { floors: FLOORS, costs: vec![0, 1, 2, 3, 0], ..Board::mixed(SIDE, rng) };
    board.terrain.resize((SIDE * SIDE * FLOORS) as usize, OPEN_AIR);
    board.heights = vec![0; board.terrain.len()];
    let mut rooms = vec![];
    for (x, y, is_tall) in [(0, 0, true), (10, 0, false), (0, 10, false), (10, 10, true)] {
        let (width, height) = if is_tall { (6, 6) } else { (rng.i32(5..=6), rng.i32(5..=6)) };
        let room = Room { corner: cell(x + rng.i32(2..=3), y + rng.i32(2..=3)), width, height };
        rooms.push(room);
        if is_tall {
            rooms.push(Room { corner: above(room.cell(2, 1), 1), width: 3, height: 4 });
        }
    }
    rooms.iter().for_each(|room| room.build(&mut board, rng));
    (board, rooms)
}

/// The stairs are the only way up or down.
pub fn floors(rng: &mut Rng) -> Board {
    let (mut board, _) = block(rng);
    let flags = TILEMARCH_PROFILE_HAS_CLIMB | TILEMARCH_PROFILE_HAS_DROP;
    board.rules = TilemarchProfile { flags, climb: 1, drop: 2, ..board.rules };
    board
}

/// The same with diagonals, walls, doors and ladders, and a drop from any roof.
pub fn xcom(rng: &mut Rng) -> Board {
    let (mut board, rooms) = block(rng);
    let flags = TILEMARCH_PROFILE_HAS_CLIMB;
    board.grid = TILEMARCH_GRID_SQUARE8;
    board.rules =
        TilemarchProfile { flags, straight: 2, diagonal: 3, climb: 1, climb_cost: 1, ..board.rules };
    for room in rooms {
        room.wall(&mut board, rng);
        room.add_ladder(&mut board, rng);
    }
    board
}

/// Boards of the setting with two armies of 6, each on any floor of its own half.
fn battles(setting: Setting, rng: &mut Rng) -> [Board; BOARDS] {
    [(); BOARDS].map(|()| {
        let mut board = setting(rng);
        for unit in 0..12 {
            let mut half = board.free_cells();
            half.retain(|&at| column(at).x * 2 / SIDE == unit % 2);
            board.units.push((pick(&half, rng), unit as u32 % 2));
        }
        board
    })
}

/// A bare mover of each team on each free cell, in no order.
fn movers(board: &Board, rng: &mut Rng) -> Vec<Mover> {
    let of_each_team = |start| [0, 1].map(|team| Mover { start, team, ..Mover::default() });
    let mut movers: Vec<_> = board.free_cells().into_iter().flat_map(of_each_team).collect();
    rng.shuffle(&mut movers);
    movers
}

pub fn paths<const N: usize>(setting: Setting, rng: &mut Rng) -> Trial {
    let scenes = battles(setting, rng).map(|board| {
        let scene = Scene::<PathTo, Storeys<N>>::new(&board, []);
        let (movers, goals) = (movers(&board, rng), board.free_cells());
        let (mut seen, mut walk) = (HashSet::new(), Default::default());
        let draw = || {
            let (number, goal) = (rng.usize(..movers.len()), pick(&goals, rng));
            let path = PathTo(movers[number].clone(), goal);
            path.ask_peer(&scene.peer, &mut walk);
            (walk.listed.len() > 1 && seen.insert((number, goal.x, goal.y))).then_some(path)
        };
        let questions = std::iter::repeat_with(draw).flatten().take(PATHS_A_BOARD).collect();
        Scene { questions, ..scene }
    });
    let paths = scenes.iter().flat_map(|scene| &scene.questions);
    let joined: HashSet<_> = paths.map(|PathTo(mover, goal)| (floor(mover.start), floor(*goal))).collect();
    assert_eq!(joined.len() as i32, FLOORS * FLOORS, "there are paths from each floor to each");
    unprepared(Duel::new(scenes))
}

pub fn ranges<const N: usize>(setting: Setting, rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(setting, rng).map(|board| {
        let budget = MOVE_POINTS as u32 * board.rules.straight.max(1);
        Scene::<_, Storeys<N>>::new(
            &board,
            movers(&board, rng).into_iter().map(|mover| RangeOf(mover, budget)),
        )
    })))
}

pub fn views(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(floors, rng).map(|board| {
        let mut scene = Scene::<_, Columns>::new(&board, board.free_cells().into_iter().map(View));
        rng.shuffle(&mut scene.questions);
        scene.map.set_opaque(&[IMPASSABLE, CRATE]).unwrap();
        scene
    })))
}
