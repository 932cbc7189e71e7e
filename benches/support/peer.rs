//! The `pathfinding` crate, used well: a node is an index into padded flat arrays in which units and zones
//! are already drawn, costs are integers, and no callback allocates.

use super::abi::{area, cells_of};
use super::board::{Board, Ends};
use pathfinding::prelude::{astar, dijkstra_reach};
use tilemarch::ffi::*;

pub type Node = u32;
pub type Path = Option<(Vec<Node>, u32)>;

/// Wide enough that a weapon of reach 2 needs no bounds check.
const MARGIN: i32 = 2;

#[derive(Clone)]
pub struct Peer {
    pub stride: i32,
    /// Entry costs, with 0 for impassable.
    pub ground: Vec<u8>,
    /// For each team, `ground` with its enemies impassable.
    pub entry: [Vec<u8>; 2],
    pub occupied: Vec<bool>,
    /// Where each team's units stand.
    pub armies: [Vec<Node>; 2],
    /// For each team, its enemies' zones of control on a hex board.
    zones: [Vec<bool>; 2],
    cheapest: u32,
    weights: (u32, u32),
}

/// The passable cells at `offsets` from `node`, with their entry costs.
#[inline(always)]
pub fn steps<const N: usize>(
    entry: &[u8],
    node: Node,
    offsets: [i32; N],
) -> impl Iterator<Item = (Node, u32)> {
    let neighbours = offsets.into_iter().map(move |offset| node.wrapping_add_signed(offset));
    neighbours.map(|next| (next, u32::from(entry[next as usize]))).filter(|&(_, cost)| cost != 0)
}

impl Peer {
    pub fn new(board: &Board) -> Self {
        let stride = board.width + 2 * MARGIN;
        let length = (stride * (board.height + 2 * MARGIN)) as usize;
        let mut peer = Self {
            stride,
            ground: vec![0; length],
            entry: Default::default(),
            occupied: vec![false; length],
            armies: Default::default(),
            zones: [vec![false; length], vec![false; length]],
            cheapest: board.costs[1].into(),
            weights: (board.rules.straight.max(1), board.rules.diagonal.max(1)),
        };
        for (at, &terrain) in board.cells().zip(&board.terrain) {
            let node = peer.node(at);
            peer.ground[node as usize] = board.costs[terrain as usize] as u8;
        }
        peer.entry = [peer.ground.clone(), peer.ground.clone()];
        for &(at, team) in &board.units {
            let (node, enemy) = (peer.node(at), 1 - team as usize);
            peer.armies[team as usize].push(node);
            peer.occupied[node as usize] = true;
            peer.entry[enemy][node as usize] = 0;
            for offset in peer.hex(node) {
                peer.zones[enemy][node.wrapping_add_signed(offset) as usize] = true;
            }
        }
        peer
    }

    #[inline(always)]
    pub fn node(&self, at: TilemarchCell) -> Node {
        ((at.y + MARGIN) * self.stride + at.x + MARGIN) as Node
    }

    pub fn cells(&self) -> impl Iterator<Item = TilemarchCell> {
        let (width, height) = (self.stride - 2 * MARGIN, self.ground.len() as i32 / self.stride - 2 * MARGIN);
        cells_of(area(0, 0, width as u32, height as u32))
    }

    #[inline(always)]
    pub fn square(&self) -> [i32; 4] {
        [-1, 1, -self.stride, self.stride]
    }

    /// Odd rows are shifted toward +x.
    #[inline(always)]
    fn hex(&self, node: Node) -> [i32; 6] {
        let (row, shift) = (self.stride, (node / self.stride as u32 % 2) as i32);
        [-1, 1, shift - row - 1, shift - row, shift + row - 1, shift + row]
    }

    /// How far a node is from `goal` along each axis.
    #[inline(always)]
    fn gaps_to(&self, goal: Node) -> impl Fn(Node) -> (u32, u32) {
        let stride = self.stride as u32;
        let (x, y) = (goal % stride, goal / stride);
        move |node| ((node % stride).abs_diff(x), (node / stride).abs_diff(y))
    }

    pub fn path4(&self, (start, goal): Ends) -> Path {
        let (goal, entry, square) = (self.node(goal), &self.entry[0][..], self.square());
        let gaps = self.gaps_to(goal);
        let manhattan = |&node: &Node| {
            let (dx, dy) = gaps(node);
            (dx + dy) * self.cheapest
        };
        astar(&self.node(start), |&node| steps(entry, node, square), manhattan, |&node| node == goal)
    }

    /// Eight ways with strict corners.
    pub fn path8(&self, (start, goal): Ends) -> Path {
        let (goal, row, (straight, diagonal)) = (self.node(goal), self.stride, self.weights);
        let (entry, ground, gaps) = (&self.entry[0][..], &self.ground[..], self.gaps_to(goal));
        let successors = |&node: &Node| {
            let [left, right, up, down] =
                self.square().map(|offset| ground[node.wrapping_add_signed(offset) as usize] != 0);
            let (mut found, mut count) = ([(0, 0); 8], 0);
            let mut offer = |offset: i32, weight: u32, clear: bool| {
                let next = node.wrapping_add_signed(offset);
                let cost = u32::from(entry[next as usize]) * weight;
                found[count % 8] = (next, cost);
                count += usize::from(clear & (cost != 0));
            };
            self.square().into_iter().for_each(|offset| offer(offset, straight, true));
            offer(-row - 1, diagonal, up & left);
            offer(-row + 1, diagonal, up & right);
            offer(row - 1, diagonal, down & left);
            offer(row + 1, diagonal, down & right);
            found.into_iter().take(count)
        };
        let octile = |&node: &Node| {
            let (dx, dy) = gaps(node);
            (dx.min(dy) * diagonal + dx.abs_diff(dy) * straight) * self.cheapest
        };
        astar(&self.node(start), successors, octile, |&node| node == goal)
    }

    /// Cells within `budget` on square4, cheapest first, as (cell, cost, parent).
    #[inline(always)]
    pub fn reach(&self, start: Node, team: usize, budget: u32) -> impl Iterator<Item = (Node, u32, Node)> {
        let (entry, square) = (&self.entry[team][..], self.square());
        dijkstra_reach(&start, move |&node| steps(entry, node, square))
            .take_while(move |item| item.total_cost <= budget)
            .map(|item| (item.node, item.total_cost, item.parent.unwrap_or(item.node)))
    }

    /// Cells within `budget` on hex, where a zone of control ends the move, with their costs.
    #[inline(always)]
    pub fn hex_reach(&self, start: Node, team: usize, budget: u32) -> impl Iterator<Item = (Node, u32)> {
        let (entry, zone) = (&self.entry[team][..], &self.zones[team][..]);
        let successors = move |&node: &Node| {
            let halted = zone[node as usize] && node != start;
            steps(entry, node, self.hex(node)).take(if halted { 0 } else { 6 })
        };
        dijkstra_reach(&start, successors)
            .take_while(move |item| item.total_cost <= budget)
            .map(|item| (item.node, item.total_cost))
    }
}
