//! A path on square4 whose goal may be out of reach, and the two usual ways to learn that early.

use super::frontier::Frontier;
use super::ground::Ground;
use super::moves::{PathTo, Walk, search};
use crate::support::abi::Searcher;
use crate::support::board::Board;
use crate::support::duel::{Question, Rival};
use crate::support::peer::Node;
use std::ops::ControlFlow::{Break, Continue};
use tilemarch::ffi::*;

fn same_cost(cost: Option<u32>, ours: &Searcher) -> bool {
    match cost {
        Some(cost) => ours.result.outcome == TILEMARCH_OUTCOME_FOUND && ours.result.cost == cost as i32,
        None => ours.result.outcome == TILEMARCH_OUTCOME_UNREACHABLE,
    }
}

/// A board with a region label on each node.
#[derive(Clone)]
pub struct Labelled {
    ground: Ground<4>,
    regions: Vec<u32>,
}

impl Rival for Labelled {
    fn new(board: &Board) -> Self {
        let ground = Ground::new(board);
        let mut regions = vec![0; ground.nodes()];
        board
            .cells()
            .zip(board.regions())
            .for_each(|(at, region)| regions[ground.node(at) as usize] = region);
        Self { ground, regions }
    }
}

impl Question<Labelled> for PathTo {
    type Answer = Walk;

    fn request(&self) -> TilemarchRequest {
        Question::<Ground<4>>::request(self)
    }

    fn ask_peer(&self, Labelled { ground, regions }: &Labelled, walk: &mut Walk) {
        let region = |at| regions[ground.node(at) as usize];
        walk.listed.clear();
        if region(self.0.start) == region(self.1) {
            self.ask_peer(ground, walk);
        }
    }

    fn agree(_: &Labelled, walk: &Walk, ours: &Searcher) -> bool {
        same_cost(walk.listed.last().map(|&(_, cost, _)| cost), ours)
    }
}

/// With nothing worked out ahead, the peer floods one node back from the goal for each that it settles.
#[derive(Debug)]
pub struct Flooding(pub PathTo);

#[derive(Default)]
pub struct Flood {
    frontier: Frontier,
    stamp: u32,
    /// Holds the stamp where the flood has been.
    wet: Vec<u32>,
    pending: Vec<Node>,
    cost: Option<u32>,
}

impl Question<Ground<4>> for Flooding {
    type Answer = Flood;

    fn request(&self) -> TilemarchRequest {
        Question::<Ground<4>>::request(&self.0)
    }

    fn ask_peer(&self, ground: &Ground<4>, Flood { frontier, stamp, wet, pending, cost }: &mut Flood) {
        let Self(PathTo(mover, goal)) = self;
        let (start, end, view) =
            (ground.node(mover.start), ground.node(*goal), &ground.teams[mover.team as usize]);
        (*stamp, *cost) = (*stamp + 1, None);
        wet.resize(ground.nodes(), 0);
        wet[end as usize] = *stamp;
        pending.clear();
        pending.push(end);
        let settle = |settled, spent| {
            if settled == end {
                *cost = Some(spent);
                return Break(());
            }
            if wet[start as usize] != *stamp {
                let Some(node) = pending.pop() else { return Break(()) };
                for (way, &offset) in ground.offsets.iter().enumerate() {
                    let from = node.wrapping_add_signed(offset) as usize;
                    if view.steps[from][way ^ 1] != 0 && std::mem::replace(&mut wet[from], *stamp) != *stamp {
                        pending.push(from as Node);
                    }
                }
            }
            Continue(())
        };
        let estimate = |node| ground.least_cost(ground.cell(node), *goal);
        search(frontier, (ground, view), (start, u32::MAX), |_| 0, estimate, settle);
    }

    fn agree(_: &Ground<4>, flood: &Flood, ours: &Searcher) -> bool {
        same_cost(flood.cost, ours)
    }
}
