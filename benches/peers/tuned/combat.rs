//! Approach and threat, on square4 without zones or links.

use super::frontier::Frontier;
use super::ground::{Ground, OPEN, View};
use super::moves::search;
use crate::support::abi::Searcher;
use crate::support::board::MOVE_POINTS;
use crate::support::duel::Question;
use crate::support::peer::{Node, Peer};
use crate::tactics::{Approach, Threat, in_reach};
use std::ops::ControlFlow::{Break, Continue};
use tilemarch::ffi::*;

const POINTS: u32 = MOVE_POINTS as u32;

#[derive(Default)]
pub struct Advance {
    ahead: Frontier,
    back: Frontier,
    stamp: u32,
    /// Holds the stamp where the weapon hits a target.
    fires: Vec<u32>,
    path: Vec<(TilemarchCell, u32)>,
    /// The outcome, the cost and what remains.
    summary: (u32, u32, u32),
}

impl Advance {
    /// The least left to go, then the least cost, and the stop that has them. The search runs back from
    /// `firing`, and ends as soon as that is settled.
    fn best_stop(
        &mut self,
        (ground, view): (&Ground<4>, &View<4>),
        firing: impl Iterator<Item = Node>,
        is_stop: impl Fn(Node) -> bool,
    ) -> Option<(u32, u32, Node)> {
        self.back.begin(ground.nodes());
        for node in firing {
            if self.back.improves(node, 0) {
                self.back.push(node, node, 0, 0);
            }
        }
        let mut best: Option<(u32, u32, Node)> = None;
        while let Some((node, remaining)) = self.back.pop() {
            if best.is_some_and(|(least, ..)| least < remaining) {
                break;
            }
            if let Some(cost) = self.ahead.cost(node).filter(|_| is_stop(node)) {
                best = best.filter(|&(_, least, _)| least <= cost).or(Some((remaining, cost, node)));
            }
            for (way, &offset) in ground.offsets.iter().enumerate() {
                let from = node.wrapping_add_signed(offset);
                let step = u32::from(view.steps[from as usize][way ^ 1]);
                if (1..=POINTS).contains(&step) & self.back.improves(from, remaining + step) {
                    self.back.push(from, node, remaining + step, 0);
                }
            }
        }
        best
    }

    fn finish(&mut self, ground: &Ground<4>, outcome: u32, remaining: u32, end: Node) {
        self.path.extend(self.ahead.trail(end).map(|(node, cost)| (ground.cell(node), cost)));
        self.summary = (outcome, self.path[0].1, remaining);
        self.path.reverse();
    }
}

impl Question<Ground<4>> for Approach {
    type Answer = Advance;

    fn request(&self) -> TilemarchRequest {
        Question::<Peer>::request(self)
    }

    fn ask_peer(&self, ground: &Ground<4>, advance: &mut Advance) {
        let (start, view) = (ground.node(self.start), &ground.teams[self.team]);
        let is_stop = |node| node == start || ground.is_stop(node, 0);
        let near_targets =
            || ground.armies[1 - self.team].iter().flat_map(|&target| in_reach(ground.stride, target));
        advance.stamp += 1;
        advance.fires.resize(ground.nodes(), 0);
        advance.path.clear();
        near_targets().for_each(|node| advance.fires[node as usize] = advance.stamp);

        let fires = |node: Node| advance.fires[node as usize] == advance.stamp && is_stop(node);
        let settle = |node, _| if fires(node) { Break(()) } else { Continue(()) };
        if let Some(end) = search(&mut advance.ahead, (ground, view), (start, POINTS), |_| 0, |_| 0, settle) {
            return advance.finish(ground, TILEMARCH_OUTCOME_IN_RANGE, 0, end);
        }
        for (outcome, view) in [(TILEMARCH_OUTCOME_CLOSER, view), (TILEMARCH_OUTCOME_BLOCKED, &ground.empty)]
        {
            let no_units = outcome == TILEMARCH_OUTCOME_BLOCKED;
            let fires = |&node: &Node| view.marks[node as usize] & OPEN != 0 && (no_units || is_stop(node));
            if let Some((remaining, _, end)) =
                advance.best_stop((ground, view), near_targets().filter(fires), is_stop)
            {
                return advance.finish(ground, outcome, remaining, end);
            }
        }
        advance.summary = (TILEMARCH_OUTCOME_UNREACHABLE, 0, 0);
    }

    fn agree(_: &Ground<4>, advance: &Advance, ours: &Searcher) -> bool {
        advance.summary == (ours.result.outcome, ours.result.cost as u32, ours.result.remaining as u32)
    }
}

impl Question<Ground<4>> for Threat {
    /// The search, and for each node how many enemies hit it and the number of the last that did.
    type Answer = (Frontier, Vec<(u8, u8)>);

    fn request(&self) -> TilemarchRequest {
        Question::<Peer>::request(self)
    }

    fn ask_peer(&self, ground: &Ground<4>, (frontier, hits): &mut Self::Answer) {
        hits.clear();
        hits.resize(ground.nodes(), (0, 0));
        for (number, &start) in (1..).zip(&ground.armies[1]) {
            let strike = |node, _| {
                if node == start || ground.is_stop(node, 0) {
                    for target in in_reach(ground.stride, node) {
                        let (count, last) = hits[target as usize];
                        hits[target as usize] = (count + u8::from(last != number), number);
                    }
                }
                Continue(())
            };
            search(frontier, (ground, &ground.teams[1]), (start, POINTS), |_| 0, |_| 0, strike);
        }
    }

    fn agree(ground: &Ground<4>, (_, hits): &Self::Answer, ours: &Searcher) -> bool {
        let counts = ground.cells().map(|at| (at, i32::from(hits[ground.node(at) as usize].0)));
        ours.listed().eq(counts.filter(|&(_, count)| count > 0))
    }
}
