//! A route by A* over (turn, cost), on a board without links.

use super::frontier::Frontier;
use super::ground::{Ground, HALTS};
use super::moves::PathTo;
use crate::support::abi::Searcher;
use crate::support::board::MOVE_POINTS;
use crate::support::build::kernels;
use crate::support::duel::Question;
use crate::support::peer::Node;
use tilemarch::ffi::*;

/// A route with `POINTS` a turn, on a board that has `zone_stops` if `ZONES`.
#[derive(Debug)]
pub struct RouteTo<const POINTS: u32 = { MOVE_POINTS as u32 }, const ZONES: bool = false>(pub PathTo);

#[derive(Default)]
pub struct Journey {
    pub(super) frontier: Frontier,
    /// Each cell, its turn, and its cost within that turn.
    pub listed: Vec<(TilemarchCell, u32, u32)>,
}

/// A time is all the points of the earlier turns and those spent in this one. This splits it.
#[inline(always)]
pub fn turn_and_cost<const POINTS: u32>(time: u32) -> (u32, u32) {
    let turn = time.div_ceil(POINTS).max(1);
    (turn, time - (turn - 1) * POINTS)
}

/// A route's states are the nodes, and then one for each unit's cell and number of points spent.
impl<const N: usize> Ground<N> {
    #[inline(always)]
    pub fn route_states<const POINTS: u32>(&self) -> usize {
        self.nodes() + self.units.len() * POINTS as usize
    }

    #[inline(always)]
    pub fn node_of<const POINTS: u32>(&self, state: Node) -> Node {
        state.checked_sub(self.nodes() as Node).map_or(state, |past| self.units[(past / POINTS) as usize])
    }
}

impl<const N: usize, const POINTS: u32, const ZONES: bool> Question<Ground<N>> for RouteTo<POINTS, ZONES> {
    type Answer = Journey;

    fn searcher(capacity: usize) -> Searcher {
        Searcher::new(kernels(), capacity).with_marks()
    }

    fn request(&self) -> TilemarchRequest {
        let PathTo(mover, goal) = &self.0;
        let flags = TILEMARCH_REQUEST_HAS_BUDGET | TILEMARCH_REQUEST_HAS_PER_TURN;
        let request = mover.request(TILEMARCH_QUERY_ROUTE);
        TilemarchRequest { flags, goal: *goal, budget: POINTS as i32, per_turn: POINTS as i32, ..request }
    }

    /// A stop needs only its earliest time. No turn can end on a friend, so a later arrival there with more
    /// points left may be the one that gets across: such a cell has a state for each number of points.
    fn ask_peer(&self, ground: &Ground<N>, Journey { frontier, listed }: &mut Journey) {
        let PathTo(mover, goal) = &self.0;
        let (start, end, view) =
            (ground.node(mover.start), ground.node(*goal), &ground.teams[mover.team as usize]);
        let nodes = ground.nodes() as Node;
        frontier.begin(ground.route_states::<POINTS>());
        frontier.push(start, start, 0, 0);
        listed.clear();
        while let Some((state, time)) = frontier.pop() {
            if state == end {
                listed.extend(frontier.trail(end).map(|(state, time)| {
                    let (turn, cost) = turn_and_cost::<POINTS>(time);
                    (ground.cell(ground.node_of::<POINTS>(state)), turn, cost)
                }));
                return listed.reverse();
            }
            let (turn_end, may_wait) = (time.next_multiple_of(POINTS), state < nodes);
            let node = ground.node_of::<POINTS>(state);
            let goes_on = !ZONES || view.marks[node as usize] & HALTS == 0;
            for (next, step) in ground.steps(view, node) {
                let mut offer = |to: Node, time: u32| {
                    if (step != 0) & frontier.improves(to, time) {
                        frontier.push(to, state, time, ground.least_cost(ground.cell(next), *goal));
                    }
                };
                let (affordable, holder) =
                    (goes_on & (time + step <= turn_end), Node::from(ground.holders[next as usize]));
                if holder == 0 {
                    if affordable | may_wait {
                        offer(next, if affordable { time } else { turn_end } + step);
                    }
                    continue;
                }
                for (allowed, time) in [(affordable, time + step), (may_wait, turn_end + step)] {
                    if allowed {
                        offer(nodes + (holder - 1) * POINTS + time % POINTS, time);
                    }
                }
            }
        }
    }

    fn agree(_: &Ground<N>, journey: &Journey, ours: &Searcher) -> bool {
        let end = ours.listed().last().map(|(at, cost)| (at, ours.result.turns, cost as u32));
        end == journey.listed.last().copied()
    }
}
