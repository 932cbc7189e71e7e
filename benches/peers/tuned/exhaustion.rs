//! Ranges and routes under `last_step`, where some steps take all the points that are left.

use super::ground::{EXHAUSTS, Ground};
use super::moves::{PathTo, RangeOf, Walk};
use super::route::{Journey, RouteTo, turn_and_cost};
use crate::support::abi::Searcher;
use crate::support::board::MOVE_POINTS;
use crate::support::duel::Question;
use crate::support::peer::Node;
use tilemarch::ffi::*;

const POINTS: u32 = MOVE_POINTS as u32;
/// A route's label is its time in this many parts. They hold what the step onto the goal overspent.
const PARTS: u32 = 4;

/// The same question, about a board with these rules.
#[derive(Debug)]
pub struct Exhausting<Q>(pub Q);

/// The running cost after a step.
#[inline(always)]
fn spend(spent: u32, step: u32, budget: u32) -> u32 {
    let exhausts = step & u32::from(EXHAUSTS) != 0;
    (spent + (step & !u32::from(EXHAUSTS))).max(if exhausts { budget } else { 0 })
}

impl<const N: usize> Question<Ground<N>> for Exhausting<RangeOf> {
    type Answer = Walk;

    fn searcher(capacity: usize) -> Searcher {
        <RangeOf as Question<Ground<N>>>::searcher(capacity)
    }

    fn request(&self) -> TilemarchRequest {
        Question::<Ground<N>>::request(&self.0)
    }

    fn ask_peer(&self, ground: &Ground<N>, Walk { frontier, listed, .. }: &mut Walk) {
        let &Self(RangeOf(ref mover, budget)) = self;
        let (start, view) = (ground.node(mover.start), &ground.teams[mover.team as usize]);
        listed.clear();
        frontier.begin(ground.nodes());
        frontier.push(start, start, 0, 0);
        // The rim, where the points have run out, leads nowhere. So it is labelled but kept off the heap.
        frontier.rim.clear();
        while let Some((node, spent)) = frontier.pop() {
            listed.push((ground.cell(node), spent, ground.is_stop(node, mover.unit.1)));
            for (next, step) in ground.steps(view, node) {
                let cost = spend(spent, step, budget);
                if (step != 0) & (spent < budget) & frontier.improves(next, cost) {
                    if cost < budget {
                        frontier.push(next, node, cost, 0);
                    } else {
                        frontier.put_on_rim(next, node, cost);
                    }
                }
            }
        }
        let rim = frontier.rim.iter().filter(|&&(node, cost)| frontier.cost(node) == Some(cost));
        listed.extend(rim.map(|&(node, cost)| (ground.cell(node), cost, ground.is_stop(node, mover.unit.1))));
    }

    fn agree(ground: &Ground<N>, walk: &Walk, ours: &Searcher) -> bool {
        RangeOf::agree(ground, walk, ours)
    }
}

impl<const N: usize> Question<Ground<N>> for Exhausting<RouteTo> {
    type Answer = Journey;

    fn searcher(capacity: usize) -> Searcher {
        <RouteTo as Question<Ground<N>>>::searcher(capacity)
    }

    fn request(&self) -> TilemarchRequest {
        Question::<Ground<N>>::request(&self.0)
    }

    /// As for `RouteTo`, but any step can be paid for, and its time is at most the end of the turn.
    fn ask_peer(&self, ground: &Ground<N>, Journey { frontier, listed }: &mut Journey) {
        let Self(RouteTo(PathTo(mover, goal))) = self;
        let (start, end, view) =
            (ground.node(mover.start), ground.node(*goal), &ground.teams[mover.team as usize]);
        let nodes = ground.nodes() as Node;
        frontier.begin(ground.route_states::<POINTS>());
        frontier.push(start, start, 0, 0);
        listed.clear();
        while let Some((state, label)) = frontier.pop() {
            if state == end {
                listed.extend(frontier.trail(end).map(|(state, label)| {
                    let (turn, cost) = turn_and_cost::<POINTS>(label / PARTS);
                    (ground.cell(ground.node_of::<POINTS>(state)), turn, cost + label % PARTS)
                }));
                return listed.reverse();
            }
            let time = label / PARTS;
            let (turn_start, spent) = (time - time % POINTS, time % POINTS);
            for (next, step) in ground.steps(view, ground.node_of::<POINTS>(state)) {
                let mut offer = |to: Node, label: u32| {
                    if (step != 0) & frontier.improves(to, label) {
                        frontier.push(to, state, label, ground.least_cost(ground.cell(next), *goal) * PARTS);
                    }
                };
                let (cost, holder) = (spend(spent, step, POINTS), Node::from(ground.holders[next as usize]));
                if holder == 0 {
                    let overspent = if next == end { cost.saturating_sub(POINTS) } else { 0 };
                    offer(next, (turn_start + cost.min(POINTS)) * PARTS + overspent);
                    continue;
                }
                let after_waiting = (state < nodes, turn_start + POINTS, spend(0, step, POINTS));
                for (allowed, turn_start, cost) in [(true, turn_start, cost), after_waiting] {
                    if allowed && cost < POINTS {
                        offer(nodes + (holder - 1) * POINTS + cost, (turn_start + cost) * PARTS);
                    }
                }
            }
        }
    }

    fn agree(ground: &Ground<N>, journey: &Journey, ours: &Searcher) -> bool {
        <RouteTo>::agree(ground, journey, ours)
    }
}
