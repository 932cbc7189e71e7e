//! A board's rules, worked out once into the cost of each step.

use crate::support::abi::{area, cell, cells_of};
use crate::support::board::{Board, RIVER, ROAD, ROAD_ENTRY, hex_step};
use crate::support::duel::Rival;
use crate::support::peer::Node;
use std::collections::{HashMap, HashSet};
use tilemarch::ffi::*;

/// Wide enough that a weapon of reach 2 needs no test for the rim.
const MARGIN: i32 = 2;
/// Opposite ways differ in their lowest bit.
pub const WAYS: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];
/// The same on `hex_odd_r`, where each row is shifted back by half its y so that all rows have the same ways.
pub const HEX_WAYS: [(i32, i32); 6] = [(-1, 0), (1, 0), (0, -1), (0, 1), (1, -1), (-1, 1)];

/// Added to the cost of a step that exhausts, on a board with such rules.
pub const EXHAUSTS: u8 = 128;

/// A move ends here, unless it began here.
pub const HALTS: u8 = 1;
pub const LINKED: u8 = 2;
/// The mover fits here.
pub const OPEN: u8 = 4;
/// In `Ground::holders`, a position that overlaps more than one unit.
const SEVERAL: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Link {
    pub from: Node,
    pub to: Node,
    pub cost: u32,
}

/// The board as one team's movers find it.
#[derive(Clone)]
pub struct View<const N: usize> {
    /// The cost of leaving each node by each way, with 0 where that is barred.
    pub steps: Vec<[u8; N]>,
    pub marks: Vec<u8>,
    pub links: Vec<Link>,
}

/// A board with `N` neighbours.
#[derive(Clone)]
pub struct Ground<const N: usize> {
    pub stride: i32,
    pub offsets: [i32; N],
    places: Vec<[i16; 2]>,
    area: TilemarchArea,
    pub teams: [View<N>; 2],
    /// As if there were no units.
    pub empty: View<N>,
    /// The number, from 1, of the unit that a mover at each node would overlap.
    pub holders: Vec<u8>,
    /// Where each unit stands, by its number less 1.
    pub units: Vec<Node>,
    pub armies: [Vec<Node>; 2],
    /// The least that a straight step and a diagonal one cost.
    least: (u32, u32),
}

/// The rules of one step, on a board without units.
struct Rules<'a> {
    board: &'a Board,
    walls: HashSet<[i32; 4]>,
    edges: HashMap<[i32; 4], u8>,
}

impl<'a> Rules<'a> {
    fn new(board: &'a Board) -> Self {
        let both_ways = |a: TilemarchCell, b: TilemarchCell| [[a.x, a.y, b.x, b.y], [b.x, b.y, a.x, a.y]];
        let edges = board.edges.iter().flat_map(|&(a, b, kind)| both_ways(a, b).map(|ends| (ends, kind)));
        let walls = board.walls.iter().flat_map(|wall| both_ways(wall.from, wall.to));
        Self { board, walls: walls.collect(), edges: edges.collect() }
    }

    fn body(&self, at: TilemarchCell) -> impl Iterator<Item = TilemarchCell> + use<> {
        cells_of(area(at.x, at.y, self.board.unit_size, self.board.unit_size))
    }

    /// The levels risen, if `to` can be entered from `from`.
    fn rise(&self, from: TilemarchCell, to: TilemarchCell) -> Option<u32> {
        let (board, rules) = (self.board, &self.board.rules);
        let rise = board.is_passable(to).then(|| board.elevation(to) - board.elevation(from))?;
        let too_steep = rules.flags & TILEMARCH_PROFILE_HAS_CLIMB != 0 && rise > rules.climb as i32
            || rules.flags & TILEMARCH_PROFILE_HAS_DROP != 0 && -rise > rules.drop as i32;
        (!too_steep && !self.walls.contains(&[from.x, from.y, to.x, to.y])).then_some(rise.max(0) as u32)
    }

    /// One cell's step, with strict corners.
    fn cell_step(&self, from: TilemarchCell, (dx, dy): (i32, i32)) -> Option<u32> {
        let (to, rules) = (cell(from.x + dx, from.y + dy), &self.board.rules);
        let (rise, diagonal) = (self.rise(from, to)?, dx != 0 && dy != 0);
        if diagonal {
            for corner in [cell(to.x, from.y), cell(from.x, to.y)] {
                self.rise(from, corner)?;
                self.rise(corner, to)?;
            }
        }
        let entry = self.board.entry(to);
        let weight = if diagonal { rules.diagonal } else { rules.straight };
        Some(u32::from(entry) * weight.max(1) + rise * rules.climb_cost as u32)
    }

    fn hex_step(&self, from: TilemarchCell, way: (i32, i32)) -> Option<u32> {
        let to = hex_step(from, way);
        let entry = self.board.is_passable(to).then(|| self.board.entry(to))?;
        Some(match self.edges.get(&[from.x, from.y, to.x, to.y]) {
            Some(&ROAD) => ROAD_ENTRY.into(),
            Some(&RIVER) => u32::from(entry) + u32::from(EXHAUSTS),
            _ => entry.into(),
        })
    }

    fn fits(&self, at: TilemarchCell) -> bool {
        self.body(at).all(|part| self.board.is_passable(part))
    }

    fn step(&self, from: TilemarchCell, way: (i32, i32)) -> Option<u32> {
        self.body(from).try_fold(0, |dearest, part| Some(self.cell_step(part, way)?.max(dearest)))
    }
}

impl<const N: usize> Rival for Ground<N> {
    fn new(board: &Board) -> Self {
        let stride = board.width + 2 * MARGIN;
        let nodes = (stride * (board.height + 2 * MARGIN)) as usize;
        let empty = View { steps: vec![[0; N]; nodes], marks: vec![0; nodes], links: vec![] };
        let ways: &[_] = if N == 6 { &HEX_WAYS } else { &WAYS };
        let least = |weight: u32| weight.max(1) * u32::from(board.costs[1]);
        let straight = least(board.rules.straight);
        let mut ground = Self {
            stride,
            offsets: std::array::from_fn(|way| ways[way].0 + ways[way].1 * stride),
            places: vec![[0; 2]; nodes],
            area: area(0, 0, board.width as u32, board.height as u32),
            teams: [empty.clone(), empty.clone()],
            empty,
            holders: vec![0; nodes],
            units: vec![],
            armies: Default::default(),
            least: (straight, if N == 8 { least(board.rules.diagonal) } else { 2 * straight }),
        };
        for at in cells_of(area(-MARGIN, -MARGIN, stride as u32, (board.height + 2 * MARGIN) as u32)) {
            let node = ground.node(at) as usize;
            ground.places[node] = [at.x as i16, at.y as i16];
        }
        ground.draw_terrain(board);
        ground.draw_units(board);
        ground
    }
}

impl<const N: usize> Ground<N> {
    fn draw_terrain(&mut self, board: &Board) {
        let rules = Rules::new(board);
        for at in board.cells().filter(|&at| rules.fits(at)) {
            let node = self.node(at) as usize;
            let step =
                |way| if N == 6 { rules.hex_step(at, HEX_WAYS[way]) } else { rules.step(at, WAYS[way]) };
            let cost = |way| step(way).unwrap_or(0).try_into().expect("a step fits a byte");
            (self.empty.steps[node], self.empty.marks[node]) = (std::array::from_fn(cost), OPEN);
        }
        for link in &board.links {
            let link = Link { from: self.node(link.from), to: self.node(link.to), cost: link.cost as u32 };
            self.empty.marks[link.from as usize] |= LINKED;
            self.empty.links.push(link);
        }
        self.teams = [self.empty.clone(), self.empty.clone()];
    }

    fn draw_units(&mut self, board: &Board) {
        let (size, zones) = (board.unit_size, board.rules.flags & TILEMARCH_PROFILE_ZONE_STOPS != 0);
        assert!(board.units.len() < SEVERAL.into(), "the peer numbers units with a byte");
        for (number, &(at, team)) in (1..).zip(&board.units) {
            self.units.push(self.node(at));
            self.armies[team as usize].push(self.node(at));
            let (reach, side) = (size as i32 - 1, 2 * size - 1);
            for overlapping in cells_of(area(at.x - reach, at.y - reach, side, side)) {
                let node = self.node(overlapping);
                let (holder, view) = (&mut self.holders[node as usize], &mut self.teams[1 - team as usize]);
                *holder = if *holder == 0 { number } else { SEVERAL };
                view.marks[node as usize] &= !OPEN;
                view.links.retain(|link| link.to != node);
                for (way, &offset) in self.offsets.iter().enumerate() {
                    let beside = node.wrapping_add_signed(offset) as usize;
                    view.steps[beside][way ^ 1] = 0;
                    view.marks[beside] |= if zones { HALTS } else { 0 };
                    for (cost, along) in view.steps[beside].iter_mut().zip(self.offsets) {
                        let stays_in_zone = self.offsets.contains(&(offset + along));
                        *cost |= if board.exhausts && stays_in_zone && *cost != 0 { EXHAUSTS } else { 0 };
                    }
                }
            }
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = TilemarchCell> {
        cells_of(self.area)
    }

    #[inline(always)]
    pub fn nodes(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn node(&self, at: TilemarchCell) -> Node {
        let shift = if N == 6 { at.y >> 1 } else { 0 };
        ((at.y + MARGIN) * self.stride + at.x + MARGIN - shift) as Node
    }

    #[inline(always)]
    pub fn cell(&self, node: Node) -> TilemarchCell {
        let [x, y] = self.places[node as usize];
        cell(x.into(), y.into())
    }

    /// Whether a mover may end on `node`. `own` is its number, or 0 for a bare one.
    #[inline(always)]
    pub fn is_stop(&self, node: Node, own: u8) -> bool {
        let holder = self.holders[node as usize];
        holder == 0 || holder == own
    }

    /// The least that the way between two cells can cost without a link.
    #[inline(always)]
    pub fn least_cost(&self, from: TilemarchCell, to: TilemarchCell) -> u32 {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        if N == 4 {
            (dx + dy) * self.least.0
        } else if N == 6 {
            let halves = (2 * from.x + (from.y & 1)).abs_diff(2 * to.x + (to.y & 1));
            (dy + halves.saturating_sub(dy) / 2) * self.least.0
        } else {
            dx.min(dy) * self.least.1 + dx.abs_diff(dy) * self.least.0
        }
    }

    /// Each way's neighbour of `node` and the cost of the step to it, which is 0 if it is barred.
    #[inline(always)]
    pub fn steps(&self, view: &View<N>, node: Node) -> [(Node, u32); N] {
        let costs = view.steps[node as usize];
        std::array::from_fn(|way| (node.wrapping_add_signed(self.offsets[way]), costs[way].into()))
    }
}
