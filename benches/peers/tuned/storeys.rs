//! Paths and ranges on a board with floors, whose steps are worked out once into a list for each surface.

use super::frontier::Frontier;
use super::ground::WAYS;
use super::moves::{PathTo, RangeOf, Walk};
use crate::support::abi::{Searcher, above, cell};
use crate::support::board::{Board, column, floor};
use crate::support::duel::{Question, Rival};
use crate::support::peer::Node;
use std::collections::HashSet;
use tilemarch::ffi::*;

type Flat = super::ground::Ground<4>;

/// The rules of one step, on a board without units, for a headroom of 1 and strict corners.
struct Rules<'a> {
    board: &'a Board,
    walls: HashSet<[i32; 4]>,
}

impl Rules<'_> {
    /// The levels risen, if `to` can be entered from `from`.
    fn rise(&self, from: TilemarchCell, to: TilemarchCell) -> Option<u32> {
        let (board, rules) = (self.board, &self.board.rules);
        let (left, entered) = board.is_passable(to).then(|| (board.elevation(from), board.elevation(to)))?;
        let rise = entered - left;
        let too_steep = rules.flags & TILEMARCH_PROFILE_HAS_CLIMB != 0 && rise > rules.climb as i32
            || rules.flags & TILEMARCH_PROFILE_HAS_DROP != 0 && -rise > rules.drop as i32;
        let cramped = |end| {
            let room = board.elevation(end)..=left.max(entered);
            board.surfaces(end).any(|other| other != end && room.contains(&board.elevation(other)))
        };
        let [a, b] = [from, to].map(|end| above(column(end), floor(from).max(floor(to))));
        let walled = self.walls.contains(&[a.x, a.y, b.x, b.y]);
        (!too_steep && !cramped(from) && !cramped(to) && !walled).then_some(rise.max(0) as u32)
    }

    fn step(&self, from: TilemarchCell, to: TilemarchCell, diagonal: bool) -> Option<u32> {
        let (rise, board) = (self.rise(from, to)?, self.board);
        if diagonal {
            (floor(from) == floor(to)).then_some(())?;
            for corner in [cell(to.x, from.y), cell(from.x, to.y)] {
                self.rise(from, corner)?;
                self.rise(corner, to)?;
            }
        }
        let weight = if diagonal { board.rules.diagonal } else { board.rules.straight };
        Some(u32::from(board.entry(to)) * weight.max(1) + rise * board.rules.climb_cost as u32)
    }

    /// Where each step and link from a cell leads, and its cost.
    fn leaving(&self, from: TilemarchCell, ways: usize) -> Vec<(TilemarchCell, u32)> {
        let links = self.board.links.iter().filter(|link| link.from == from);
        let mut steps: Vec<_> = links.map(|link| (link.to, link.cost as u32)).collect();
        for &(dx, dy) in &WAYS[..ways] {
            let step = |to| Some((to, self.step(from, to, dx != 0 && dy != 0)?));
            steps.extend(self.board.surfaces(cell(from.x + dx, column(from).y + dy)).filter_map(step));
        }
        steps
    }
}

/// The steps that one team's movers may take.
#[derive(Clone)]
struct Graph {
    /// Where each node's steps begin, and then where the last one's end.
    starts: Vec<u16>,
    /// The node entered and the cost.
    steps: Vec<(u16, u16)>,
}

#[derive(Clone, Copy)]
struct Place {
    x: u8,
    y: u8,
    floor: u8,
    elevation: u8,
}

/// A board of squares with `N` neighbours. No link is cheaper than the step that it stands in for.
#[derive(Clone)]
pub struct Storeys<const N: usize> {
    width: i32,
    height: i32,
    places: Vec<Place>,
    teams: [Graph; 2],
    occupied: Vec<bool>,
    /// The least that a straight step, a diagonal one and a level of climbing cost.
    least: [u32; 3],
}

impl<const N: usize> Rival for Storeys<N> {
    fn new(board: &Board) -> Self {
        let both_ways =
            |&TilemarchWall { from: a, to: b, .. }: &_| [[a.x, a.y, b.x, b.y], [b.x, b.y, a.x, a.y]];
        let rules = Rules { board, walls: board.walls.iter().flat_map(both_ways).collect() };
        let graph = |team: u32| {
            let is_enemy = |at| board.units.contains(&(at, 1 - team));
            let mut graph = Graph { starts: vec![0], steps: vec![] };
            for from in board.cells() {
                let steps = if board.is_passable(from) { rules.leaving(from, N) } else { vec![] };
                let open = steps.into_iter().filter(|&(to, _)| !is_enemy(to));
                graph.steps.extend(open.map(|(to, cost)| (board.index(to) as u16, cost as u16)));
                graph.starts.push(graph.steps.len().try_into().expect("the steps are numbered in 16 bits"));
            }
            graph
        };
        let place = |at: TilemarchCell| Place {
            x: at.x as u8,
            y: column(at).y as u8,
            floor: floor(at) as u8,
            elevation: board.elevation(at) as u8,
        };
        let TilemarchProfile { straight, diagonal, climb_cost, .. } = board.rules;
        Self {
            width: board.width,
            height: board.height,
            places: board.cells().map(place).collect(),
            teams: [0, 1].map(graph),
            occupied: board.cells().map(|at| board.units.iter().any(|&(held, _)| held == at)).collect(),
            least: [straight.max(1), diagonal.max(1), climb_cost as u32],
        }
    }
}

impl<const N: usize> Storeys<N> {
    #[inline(always)]
    fn node(&self, at: TilemarchCell) -> Node {
        ((floor(at) * self.height + column(at).y) * self.width + at.x) as Node
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> TilemarchCell {
        let place = self.places[node as usize];
        above(cell(place.x.into(), place.y.into()), place.floor.into())
    }

    #[inline(always)]
    fn steps(&self, team: u32, node: Node) -> impl Iterator<Item = (Node, u32)> {
        let Graph { starts, steps } = &self.teams[team as usize];
        let listed = &steps[starts[node as usize].into()..starts[node as usize + 1].into()];
        listed.iter().map(|&(to, cost)| (to.into(), cost.into()))
    }

    #[inline(always)]
    fn least_cost(&self, from: Node, to: Place) -> u32 {
        let (from, [straight, diagonal, level]) = (self.places[from as usize], self.least);
        let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
        if N == 4 {
            return (dx + dy) * straight;
        }
        dx.min(dy) * diagonal
            + dx.abs_diff(dy) * straight
            + u32::from(to.elevation.saturating_sub(from.elevation)) * level
    }
}

impl<const N: usize> Question<Storeys<N>> for PathTo {
    type Answer = Walk;

    fn request(&self) -> TilemarchRequest {
        Question::<Flat>::request(self)
    }

    fn ask_peer(&self, board: &Storeys<N>, Walk { frontier, listed, .. }: &mut Walk) {
        let (start, end) = (board.node(self.0.start), board.node(self.1));
        let goal = board.places[end as usize];
        listed.clear();
        begin(frontier, board, start);
        while let Some((node, spent)) = frontier.pop() {
            if node == end {
                listed.extend(frontier.trail(end).map(|(node, cost)| (board.cell(node), cost, false)));
                return listed.reverse();
            }
            for (next, step) in board.steps(self.0.team, node) {
                if frontier.improves(next, spent + step) {
                    frontier.push(next, node, spent + step, board.least_cost(next, goal));
                }
            }
        }
    }

    fn agree(_: &Storeys<N>, walk: &Walk, ours: &Searcher) -> bool {
        walk.ends_as(ours)
    }
}

impl<const N: usize> Question<Storeys<N>> for RangeOf {
    type Answer = Walk;

    fn searcher(capacity: usize) -> Searcher {
        <Self as Question<Flat>>::searcher(capacity)
    }

    fn request(&self) -> TilemarchRequest {
        Question::<Flat>::request(self)
    }

    fn ask_peer(&self, board: &Storeys<N>, Walk { frontier, listed, .. }: &mut Walk) {
        let &Self(ref mover, budget) = self;
        listed.clear();
        begin(frontier, board, board.node(mover.start));
        while let Some((node, spent)) = frontier.pop() {
            listed.push((board.cell(node), spent, !board.occupied[node as usize]));
            if spent == budget {
                continue;
            }
            for (next, step) in board.steps(mover.team, node) {
                if (spent + step <= budget) & frontier.improves(next, spent + step) {
                    frontier.push(next, node, spent + step, 0);
                }
            }
        }
    }

    fn agree(_: &Storeys<N>, walk: &Walk, ours: &Searcher) -> bool {
        walk.lists_as(ours)
    }
}

#[inline(always)]
fn begin<const N: usize>(frontier: &mut Frontier, board: &Storeys<N>, start: Node) {
    frontier.begin(board.places.len());
    frontier.push(start, start, 0, 0);
}
