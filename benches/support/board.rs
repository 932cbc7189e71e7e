//! Seeded boards, from which both sides build their maps.

use super::abi::{Map, above, area, cell, cells_of, sized};
use fastrand::Rng;
use std::collections::HashSet;
use std::rc::Rc;
use tilemarch::ffi::*;

pub const IMPASSABLE: u16 = 0;
pub const MOVE_POINTS: i32 = 6;
/// The kind of edge that exhausts.
pub const RIVER: u8 = 2;
/// The kind of edge whose entry is `ROAD_ENTRY`.
pub const ROAD: u8 = 3;
pub const ROAD_ENTRY: u16 = 1;
pub const STOREY: i32 = 4;
const WEAPON: u64 = 1 << 1 | 1 << 2;

#[derive(Clone)]
pub struct Board {
    pub grid: u32,
    pub width: i32,
    pub height: i32,
    pub floors: i32,
    /// Floor after floor.
    pub terrain: Vec<u16>,
    /// The entry cost of each terrain. Terrain 1 is the cheapest.
    pub costs: Vec<u16>,
    pub rules: TilemarchProfile,
    /// Empty on a level board.
    pub heights: Vec<i16>,
    pub walls: Vec<TilemarchWall>,
    pub links: Vec<TilemarchLink>,
    /// Each is set both ways, and is a `RIVER` or a `ROAD`.
    pub edges: Vec<(TilemarchCell, TilemarchCell, u8)>,
    /// The profile lists both those kinds, and has `last_step` and `zone_exhausts`.
    pub exhausts: bool,
    /// What each question about this board passes.
    pub overlay: Rc<[TilemarchOverlayCell]>,
    pub unit_size: u32,
    /// Where each unit stands, and its team, which is 0 or 1.
    pub units: Vec<(TilemarchCell, u32)>,
}

impl Board {
    pub fn new(grid: u32, width: i32, height: i32, terrain: Vec<u16>) -> Self {
        let rules = sized!(TilemarchProfile {});
        Self {
            grid,
            width,
            height,
            floors: 1,
            terrain,
            costs: vec![0, 1, 2, 3],
            rules,
            heights: vec![],
            walls: vec![],
            links: vec![],
            edges: vec![],
            exhausts: false,
            overlay: Rc::default(),
            unit_size: 1,
            units: vec![],
        }
    }

    /// Entry costs 1, 2 and 3 on 60, 20 and 10% of cells, with 10% impassable, on square4.
    pub fn mixed(side: i32, rng: &mut Rng) -> Self {
        let terrain = (0..side * side).map(|_| [1, 1, 1, 1, 1, 1, 2, 2, 3, IMPASSABLE][rng.usize(..10)]);
        Self::new(TILEMARCH_GRID_SQUARE4, side, side, terrain.collect())
    }

    pub fn index(&self, at: TilemarchCell) -> usize {
        ((floor(at) * self.height + column(at).y) * self.width + at.x) as usize
    }

    pub fn contains(&self, at: TilemarchCell) -> bool {
        (0..self.width).contains(&at.x)
            && (0..self.height).contains(&column(at).y)
            && (0..self.floors).contains(&floor(at))
    }

    pub fn cells(&self) -> impl Iterator<Item = TilemarchCell> + use<> {
        let ground = area(0, 0, self.width as u32, self.height as u32);
        (0..self.floors).flat_map(move |floor| cells_of(ground).map(move |at| above(at, floor)))
    }

    pub fn entry(&self, at: TilemarchCell) -> u16 {
        self.costs[self.terrain[self.index(at)] as usize]
    }

    pub fn is_passable(&self, at: TilemarchCell) -> bool {
        self.contains(at) && self.entry(at) != 0
    }

    pub fn is_surface(&self, at: TilemarchCell) -> bool {
        self.contains(at) && (floor(at) == 0 || self.terrain[self.index(at)] != 0)
    }

    /// Those of a cell's column, of which there are none off the board.
    pub fn surfaces(&self, at: TilemarchCell) -> impl Iterator<Item = TilemarchCell> {
        (0..self.floors).map(move |floor| above(column(at), floor)).filter(|&at| self.is_surface(at))
    }

    pub fn elevation(&self, at: TilemarchCell) -> i32 {
        self.heights.get(self.index(at)).copied().map_or(0, i32::from) + floor(at) * STOREY
    }

    pub fn set(&mut self, at: TilemarchCell, terrain: u16) {
        let index = self.index(at);
        self.terrain[index] = terrain;
    }

    /// Whether a unit could be put at `at`.
    pub fn is_free(&self, at: TilemarchCell) -> bool {
        let size = self.unit_size;
        let apart =
            |&(held, _): &(TilemarchCell, u32)| held.x.abs_diff(at.x).max(held.y.abs_diff(at.y)) >= size;
        cells_of(area(at.x, at.y, size, size)).all(|part| self.is_passable(part))
            && self.units.iter().all(apart)
    }

    pub fn free_cells(&self) -> Vec<TilemarchCell> {
        self.cells().filter(|&at| self.is_free(at)).collect()
    }

    /// Adds `count` units of `team` on free cells of the given columns.
    pub fn deploy(&mut self, team: u32, count: usize, columns: std::ops::Range<i32>, rng: &mut Rng) {
        let wanted = self.units.len() + count;
        while self.units.len() < wanted {
            let at = cell(rng.i32(columns.clone()), rng.i32(0..self.height));
            if self.is_free(at) {
                self.units.push((at, team));
            }
        }
    }

    /// Replaces the units with two armies, each on its own half of the board.
    pub fn with_armies(mut self, each: usize, rng: &mut Rng) -> Self {
        self.units.clear();
        self.deploy(0, each, 0..self.width / 2, rng);
        self.deploy(1, each, self.width / 2..self.width, rng);
        self
    }

    /// For each cell, a number from 1 that those share which a mover of team 0 can join by steps along x and
    /// y, or 0 where it cannot be.
    pub fn regions(&self) -> Vec<u32> {
        let (mut open, mut regions) = (self.open(), vec![0; self.terrain.len()]);
        for (number, seed) in (1..).zip(self.cells()) {
            if open[self.index(seed)] {
                self.flood(seed, &mut open).into_iter().for_each(|at| regions[self.index(at)] = number);
            }
        }
        regions
    }

    /// The free cells of the region that fills most of the board, for a mover of team 0.
    pub fn mainland(&self, rng: &mut Rng) -> Vec<TilemarchCell> {
        let mut open = self.open();
        loop {
            let mut region = self.flood(cell(rng.i32(0..self.width), rng.i32(0..self.height)), &mut open);
            if region.len() > open.len() / 2 {
                region.retain(|&at| self.is_free(at));
                return region;
            }
        }
    }

    fn open(&self) -> Vec<bool> {
        let mut open: Vec<bool> = self.terrain.iter().map(|&terrain| terrain != IMPASSABLE).collect();
        for &(at, team) in &self.units {
            open[self.index(at)] = team == 0;
        }
        open
    }

    /// Takes the region of `seed` out of `open`.
    fn flood(&self, seed: TilemarchCell, open: &mut [bool]) -> Vec<TilemarchCell> {
        let (mut region, mut pending) = (vec![], vec![seed]);
        while let Some(at @ TilemarchCell { x, y }) = pending.pop() {
            if self.contains(at) && std::mem::take(&mut open[self.index(at)]) {
                region.push(at);
                pending.extend([cell(x, y - 1), cell(x, y + 1), cell(x - 1, y), cell(x + 1, y)]);
            }
        }
        region
    }

    pub fn map(&self) -> Map {
        let (grid, area) = (self.grid, area(0, 0, self.width as u32, self.height as u32));
        // A library from before floors takes only 0 for one floor.
        let floors = if self.floors > 1 { self.floors as u32 } else { 0 };
        let map = Map::of(sized!(TilemarchBoard { grid, area, floors })).unwrap();
        map.set_terrain(&self.terrain).unwrap();
        let kinds = [
            TilemarchCrossing {
                kind: RIVER.into(),
                flags: TILEMARCH_CROSSING_EXHAUSTS,
                ..Default::default()
            },
            TilemarchCrossing { kind: ROAD.into(), entry: ROAD_ENTRY.into(), ..Default::default() },
        ];
        let mut rules = self.rules;
        if self.exhausts {
            rules.flags |= TILEMARCH_PROFILE_LAST_STEP | TILEMARCH_PROFILE_ZONE_EXHAUSTS;
            (rules.edges, rules.edge_count) = (kinds.as_ptr(), kinds.len() as u32);
            let edge =
                |&(from, to, kind): &(_, _, u8)| TilemarchEdge { from, to, kind: kind.into(), flags: 0 };
            map.set_edges(&self.edges.iter().map(edge).collect::<Vec<_>>()).unwrap();
        }
        map.set_profile(0, rules, &self.costs).unwrap();
        if !self.heights.is_empty() {
            map.set_heights(&self.heights).unwrap();
        }
        map.set_walls(&self.walls).unwrap();
        map.set_links(&self.links).unwrap();
        let size = self.unit_size;
        for &(cell, team) in &self.units {
            let unit = sized!(TilemarchUnit { cell, team, size, move_points: MOVE_POINTS, weapon: WEAPON });
            map.add_unit(unit).unwrap();
        }
        map
    }
}

#[inline(always)]
pub fn floor(at: TilemarchCell) -> i32 {
    (at.y + 0x8000) >> 16
}

/// The same cell on floor 0.
#[inline(always)]
pub fn column(at: TilemarchCell) -> TilemarchCell {
    cell(at.x, (at.y as i16).into())
}

/// The neighbour on `hex_odd_r` in an axial direction.
pub fn hex_step(from: TilemarchCell, (dq, dy): (i32, i32)) -> TilemarchCell {
    cell(from.x + dq - (from.y >> 1) + ((from.y + dy) >> 1), from.y + dy)
}

pub type Ends = (TilemarchCell, TilemarchCell);

/// `count` different pairs from `draw`, none of which ends where it starts.
pub fn distinct(count: usize, draw: impl FnMut() -> Ends) -> Vec<Ends> {
    let mut seen = HashSet::new();
    let fresh = |&(from, to): &Ends| from != to && seen.insert((from.x, from.y, to.x, to.y));
    std::iter::repeat_with(draw).filter(fresh).take(count).collect()
}

pub fn pick(cells: &[TilemarchCell], rng: &mut Rng) -> TilemarchCell {
    cells[rng.usize(..cells.len())]
}

pub fn reachable_pairs(board: &Board, count: usize, rng: &mut Rng) -> Vec<Ends> {
    let cells = board.mainland(rng);
    distinct(count, || (pick(&cells, rng), pick(&cells, rng)))
}
