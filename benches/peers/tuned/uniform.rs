//! A path on a large board with one entry cost, where a byte says which ways lead on from a cell.

use super::frontier::Frontier;
use super::ground::{Ground, WAYS};
use crate::support::abi::{Searcher, cell, path};
use crate::support::board::{Board, Ends};
use crate::support::duel::{Question, Rival};
use crate::support::peer::Node;
use tilemarch::ffi::*;

/// The weights, whose ratio is the square root of 2 to seven digits.
pub const STRAIGHT: u32 = 985;
pub const DIAGONAL: u32 = 1393;

/// The board as team 0 finds it.
#[derive(Clone)]
pub struct Uniform<const N: usize> {
    width: u32,
    ways: Vec<u8>,
}

impl<const N: usize> Rival for Uniform<N> {
    fn new(board: &Board) -> Self {
        let rules = TilemarchProfile { straight: 1, diagonal: 1, ..board.rules };
        let ground = Ground::<N>::new(&Board { rules, ..board.clone() });
        let ways = |at| {
            let steps = ground.teams[0].steps[ground.node(at) as usize];
            (0..N).map(|way| u8::from(steps[way] != 0) << way).sum::<u8>()
        };
        Self { width: board.width as u32, ways: board.cells().map(ways).collect() }
    }
}

impl<const N: usize> Uniform<N> {
    #[inline(always)]
    fn node(&self, at: TilemarchCell) -> Node {
        at.y as u32 * self.width + at.x as u32
    }

    #[inline(always)]
    fn cell(&self, node: Node) -> TilemarchCell {
        cell((node % self.width) as i32, (node / self.width) as i32)
    }
}

#[derive(Debug)]
pub struct LongPath(pub Ends);

impl<const N: usize> Question<Uniform<N>> for LongPath {
    /// The search, and each cell of the path with its cost.
    type Answer = (Frontier, Vec<(TilemarchCell, u32)>);

    fn request(&self) -> TilemarchRequest {
        path(self.0.0, self.0.1)
    }

    fn ask_peer(&self, board: &Uniform<N>, (frontier, listed): &mut Self::Answer) {
        let (start, goal) = self.0;
        let (start, end) = (board.node(start), board.node(goal));
        let estimate = |x: i32, y: i32| {
            let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
            if N == 4 { (dx + dy) * STRAIGHT } else { dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT }
        };
        listed.clear();
        frontier.begin(board.ways.len());
        frontier.push(start, start, 0, 0);
        while let Some((node, spent)) = frontier.pop() {
            if node == end {
                listed.extend(frontier.trail(end).map(|(node, cost)| (board.cell(node), cost)));
                return listed.reverse();
            }
            let (at, ways) = (board.cell(node), board.ways[node as usize]);
            for (way, &(dx, dy)) in WAYS[..N].iter().enumerate() {
                let next = node.wrapping_add_signed(dx + dy * board.width as i32);
                let cost = spent + if way < 4 { STRAIGHT } else { DIAGONAL };
                if ways >> way & 1 != 0 && frontier.improves(next, cost) {
                    frontier.push(next, node, cost, estimate(at.x + dx, at.y + dy));
                }
            }
        }
    }

    fn agree(_: &Uniform<N>, (_, listed): &Self::Answer, ours: &Searcher) -> bool {
        let end = listed.last().map(|&(at, cost)| (at, cost as i32));
        ours.result.outcome == TILEMARCH_OUTCOME_FOUND && ours.listed().last() == end
    }
}
