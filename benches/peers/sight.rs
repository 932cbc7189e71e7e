//! Sight against a walk along the segment to each cell, and the boards on which that walk takes seconds.

use crate::rules::with_walls;
use crate::support::abi::{Map, Searcher, cell, sized};
use crate::support::board::{Board, IMPASSABLE};
use crate::support::build::kernels;
use crate::support::duel::{Duel, Question, Rival, Scene};
use crate::support::timing::{Contest, time};
use crate::tuned::{Frontier, Ground, search};
use crate::workloads::{Trial, battles, unprepared};
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::time::Duration;
use tilemarch::ffi::*;

/// Of a `View`.
pub const RADIUS: i32 = 10;
const RIFLE_MOVE: i32 = 8;
const RIFLE_REACH: i32 = 17;
/// In `Lines::blockers`, beside a bit for each of the four sides.
const OPAQUE: u8 = 1 << 4;

/// The library's walk for a single pair, cut down to square4 and flat arrays.
#[derive(Clone)]
pub struct Lines {
    ground: Ground<4>,
    width: i32,
    height: i32,
    blockers: Vec<u8>,
}

impl Rival for Lines {
    fn new(board: &Board) -> Self {
        let mut blockers = vec![0; board.terrain.len()];
        for &TilemarchWall { from, to, .. } in &board.walls {
            for (from, to) in [(from, to), (to, from)] {
                let step = (to.x - from.x, to.y - from.y);
                blockers[board.index(from)] |= 1 << SIDES.iter().position(|&side| side == step).unwrap();
            }
        }
        Self { ground: Rival::new(board), width: board.width, height: board.height, blockers }
    }
}

/// A cell's corners, anticlockwise, and the step across the side that leads from each to the next.
const CORNERS: [(i32, i32); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

impl Lines {
    #[inline(always)]
    fn index(&self, at: TilemarchCell) -> usize {
        (at.y * self.width + at.x) as usize
    }

    #[inline(always)]
    fn sees(&self, from: TilemarchCell, to: TilemarchCell) -> bool {
        let cross = |(x, y): (i32, i32)| (to.x - from.x) * y - (to.y - from.y) * x;
        let corners = CORNERS.map(cross);
        // A place is a cell's index, and how far its centre is to the left of the line.
        let advance = |(mut index, mut left): (usize, i32), threshold| {
            let mut clear = true;
            loop {
                let leaves =
                    |&i: &usize| left + corners[i] < threshold && left + corners[(i + 1) % 4] >= threshold;
                let side = (0..4).find(leaves).unwrap_or(0);
                clear &= self.blockers[index] >> side & 1 == 0;
                index = index.wrapping_add_signed((SIDES[side].1 * self.width + SIDES[side].0) as isize);
                left += 2 * cross(SIDES[side]);
                if corners.iter().any(|&corner| left + corner < 0)
                    && corners.iter().any(|&corner| left + corner > 0)
                {
                    return ((index, left), clear);
                }
                clear &= self.blockers[index] & OPAQUE == 0;
            }
        };
        let (mut place, end) = ((self.index(from), 0), self.index(to));
        while place.0 != end {
            let (next, clear) = advance(place, 0);
            if !(clear || advance(place, 1).1) || next.0 != end && self.blockers[next.0] & OPAQUE != 0 {
                return false;
            }
            place = next;
        }
        true
    }

    /// Calls `each` for the cells within `radius`, by y and then x.
    #[inline(always)]
    fn around(&self, centre: TilemarchCell, radius: i32, mut each: impl FnMut(TilemarchCell)) {
        for y in (centre.y - radius).max(0)..(centre.y + radius + 1).min(self.height) {
            let spread = radius - (y - centre.y).abs();
            for x in (centre.x - spread).max(0)..(centre.x + spread + 1).min(self.width) {
                each(cell(x, y));
            }
        }
    }
}

#[derive(Debug)]
pub struct View(pub TilemarchCell);

impl View {
    #[inline(always)]
    pub fn visible(&self) -> TilemarchRequest {
        sized!(TilemarchRequest { query: TILEMARCH_QUERY_VISIBLE, start: self.0, radius: RADIUS })
    }
}

impl Question<Lines> for View {
    type Answer = Vec<TilemarchCell>;

    fn request(&self) -> TilemarchRequest {
        self.visible()
    }

    fn ask_peer(&self, lines: &Lines, seen: &mut Self::Answer) {
        seen.clear();
        lines.around(self.0, RADIUS, |at| seen.extend(lines.sees(self.0, at).then_some(at)));
    }

    fn agree(_: &Lines, seen: &Self::Answer, ours: &Searcher) -> bool {
        ours.listed().map(|(at, _)| at).eq(seen.iter().copied())
    }
}

pub fn visible20(rng: &mut Rng) -> Trial {
    unprepared(Duel::new(battles(20, 6, rng).map(|board| {
        let mut scene = Scene::<_, Lines>::new(&board, board.free_cells().into_iter().map(View));
        rng.shuffle(&mut scene.questions);
        scene.map.set_opaque(&[IMPASSABLE]).unwrap();
        for (blockers, &terrain) in scene.peer.blockers.iter_mut().zip(&board.terrain) {
            *blockers |= OPAQUE * u8::from(terrain == IMPASSABLE);
        }
        scene
    })))
}

#[derive(Debug)]
struct Rifles;

impl Question<Lines> for Rifles {
    /// The search, and for each cell how many enemies hit it and the number of the last that did.
    type Answer = (Frontier, Vec<(u8, u8)>);

    fn request(&self) -> TilemarchRequest {
        sized!(TilemarchRequest { query: TILEMARCH_QUERY_THREAT })
    }

    fn ask_peer(&self, lines: &Lines, (frontier, hits): &mut Self::Answer) {
        let ground = &lines.ground;
        hits.clear();
        hits.resize(lines.blockers.len(), (0, 0));
        for (number, &start) in (1..).zip(&ground.armies[1]) {
            let fire = |node, _| {
                if node == start || ground.is_stop(node, 0) {
                    let stop = ground.cell(node);
                    lines.around(stop, RIFLE_REACH, |at| {
                        let (count, last) = &mut hits[lines.index(at)];
                        if *last != number && at != stop && lines.sees(stop, at) {
                            (*count, *last) = (*count + 1, number);
                        }
                    });
                }
                Continue(())
            };
            search(frontier, (ground, &ground.teams[1]), (start, RIFLE_MOVE as u32), |_| 0, |_| 0, fire);
        }
    }

    fn agree(lines: &Lines, (_, hits): &Self::Answer, ours: &Searcher) -> bool {
        let counts = lines.ground.cells().map(|at| (at, i32::from(hits[lines.index(at)].0)));
        ours.listed().eq(counts.filter(|&(_, count)| count > 0))
    }
}

fn rifleman(cell: TilemarchCell, size: u32, move_points: i32, reach: i32) -> TilemarchUnit {
    let (flags, weapon) = (TILEMARCH_UNIT_NEEDS_SIGHT, u64::MAX >> (63 - reach) & !1);
    sized!(TilemarchUnit { cell, team: 1, flags, size, move_points, weapon })
}

pub fn rifles60(rng: &mut Rng) -> Trial {
    unprepared(Duel::new([(); 8].map(|()| {
        let mut board = with_walls(Board::mixed(60, rng), 300, rng);
        let map = board.map();
        board.deploy(1, 12, 0..board.width, rng);
        for &(at, _) in &board.units {
            map.add_unit(rifleman(at, 1, RIFLE_MOVE, RIFLE_REACH)).unwrap();
        }
        Scene::<_, Lines> { map, ..Scene::new(&board, [Rifles]) }
    })))
}

/// What is in the way on a large board.
#[derive(Clone, Copy)]
pub enum Clutter {
    OneCell,
    /// From rim to rim, 8 cells from the viewer.
    Column,
    /// One cell in a hundred, which is about as slow as pillars get: more of them end the view sooner.
    Forest,
    /// Rooms of 16 x 16 with wide doors.
    Maze,
}

/// One long query, against the same with nothing in the way.
struct LongLook {
    maps: [Map; 2],
    side: i32,
    request: TilemarchRequest,
    searcher: Searcher,
}

/// `visible` with radius 255 on 520 x 520.
pub fn view255(grid: u32, size: u32, clutter: Clutter, rng: &mut Rng) -> Trial {
    long_look(TILEMARCH_QUERY_VISIBLE, 520, grid, size, clutter, rng)
}

/// `attack` with move 6 and a weapon of 1 to 63 on 128 x 128.
pub fn attack63(grid: u32, size: u32, clutter: Clutter, rng: &mut Rng) -> Trial {
    long_look(TILEMARCH_QUERY_ATTACK, 128, grid, size, clutter, rng)
}

fn long_look(query: u32, side: i32, grid: u32, size: u32, clutter: Clutter, rng: &mut Rng) -> Trial {
    /// It can be walked through, so that the unit has the same stops on both boards.
    const OPAQUE_TERRAIN: u16 = 2;
    let open =
        Board { costs: vec![0, 1, 1, 1], ..Board::new(grid, side, side, vec![1; (side * side) as usize]) };
    let (mut board, middle) = (open.clone(), side / 2 + 4);
    for at in open.cells() {
        let is_opaque = match clutter {
            Clutter::OneCell => at == cell(middle + 20, middle + 3),
            Clutter::Column => at.x == middle - 8,
            Clutter::Forest => rng.u32(..100) == 0,
            Clutter::Maze => {
                let doors = [(cell(at.x - 1, at.y), at.x, at.y), (cell(at.x, at.y - 1), at.y, at.x)];
                let walls = doors
                    .into_iter()
                    .filter(|&(to, across, along)| open.contains(to) && across % 16 == 0 && along % 16 < 8);
                board.walls.extend(walls.map(|(to, ..)| TilemarchWall { from: at, to, flags: 0 }));
                false
            }
        };
        board.set(at, if is_opaque { OPAQUE_TERRAIN } else { 1 });
    }
    let maps = [board.map(), open.map()];
    maps[0].set_opaque(&[OPAQUE_TERRAIN]).unwrap();
    let [unit, _] =
        maps.each_ref().map(|map| map.add_unit(rifleman(cell(middle, middle), size, 6, 63)).unwrap());
    let request = sized!(TilemarchRequest { query, unit, radius: 255 });
    unprepared(LongLook { maps, side, request, searcher: Searcher::new(kernels(), open.terrain.len()) })
}

impl LongLook {
    fn round(&mut self, side: usize) -> Duration {
        // As after any edit, the searcher has to read the board again.
        self.maps[side].set_cell(cell(0, 0), 1).unwrap();
        time(|| _ = self.searcher.run(&self.maps[side], &self.request).unwrap())
    }
}

impl Contest for LongLook {
    fn queries(&self) -> usize {
        1
    }

    /// A walk to every cell would take minutes, so some cells are put to it one by one.
    fn check(&mut self) {
        let mut listed = |side| {
            self.round(side);
            self.searcher.listed().map(|(at, _)| (at.x, at.y)).collect::<HashSet<_>>()
        };
        let (seen, in_range) = (listed(0), listed(1));
        let (mut walker, rng) = (Searcher::new(TILEMARCH_KERNELS_GENERAL, 1024), &mut Rng::with_seed(0));
        let is_view = self.request.query == TILEMARCH_QUERY_VISIBLE;
        for _ in 0..200 {
            let goal = cell(rng.i32(0..self.side), rng.i32(0..self.side));
            let query = if is_view { TILEMARCH_QUERY_SIGHT } else { TILEMARCH_QUERY_ATTACK_FROM };
            let result =
                walker.run(&self.maps[0], &TilemarchRequest { query, goal, ..self.request }).unwrap();
            let walked = result.outcome == TILEMARCH_OUTCOME_SEEN || result.count > 0;
            let at = (goal.x, goal.y);
            assert_eq!(seen.contains(&at), walked && in_range.contains(&at), "the walk disagrees on {at:?}");
        }
    }

    fn our_round(&mut self) -> Duration {
        self.round(0)
    }

    fn other_round(&mut self) -> Duration {
        self.round(1)
    }
}

/// The same short views and attacks in one patch of 4096 x 4096, against a board that is only that patch.
struct ShortLooks {
    maps: [Map; 2],
    requests: Vec<TilemarchRequest>,
    searchers: [Searcher; 2],
}

pub fn sight4096(rng: &mut Rng) -> Trial {
    let mut patch = with_walls(Board::mixed(64, rng), 300, rng);
    let mut vast = Board { walls: patch.walls.clone(), ..Board::mixed(4096, rng) };
    patch.cells().zip(&patch.terrain).for_each(|(at, &terrain)| vast.set(at, terrain));
    let maps = [vast.map(), patch.map()];
    maps.iter().for_each(|map| map.set_opaque(&[IMPASSABLE]).unwrap());
    patch.deploy(1, 100, 0..48, rng);
    let mut requests = vec![];
    // No look reaches the two rims that only the patch has.
    for &(at, _) in patch.units.iter().filter(|(at, _)| at.y < 48) {
        let [unit, _] = maps.each_ref().map(|map| map.add_unit(rifleman(at, 1, 4, 10)).unwrap());
        let queries = [TILEMARCH_QUERY_VISIBLE, TILEMARCH_QUERY_ATTACK];
        requests.extend(queries.map(|query| sized!(TilemarchRequest { query, unit, radius: 10 })));
    }
    unprepared(ShortLooks { maps, requests, searchers: [(); 2].map(|()| Searcher::new(kernels(), 1024)) })
}

impl ShortLooks {
    fn round(&mut self, side: usize) -> Duration {
        let (map, searcher) = (&self.maps[side], &mut self.searchers[side]);
        time(|| self.requests.iter().for_each(|request| _ = searcher.run(map, request).unwrap()))
    }
}

impl Contest for ShortLooks {
    fn queries(&self) -> usize {
        self.requests.len()
    }

    fn check(&mut self) {
        for request in &self.requests {
            for (searcher, map) in self.searchers.iter_mut().zip(&self.maps) {
                searcher.run(map, request).unwrap();
            }
            assert!(self.searchers[0].listed().eq(self.searchers[1].listed()), "{request:?}");
        }
    }

    fn our_round(&mut self) -> Duration {
        self.round(0)
    }

    fn other_round(&mut self) -> Duration {
        self.round(1)
    }
}
