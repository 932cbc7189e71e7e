//! The safest paths and ranges, on a board without zones or links.

use super::frontier::Frontier;
use super::ground::Ground;
use super::moves::{PathTo, RangeOf, search};
use crate::support::abi::Searcher;
use crate::support::duel::Question;
use crate::support::peer::Node;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;
use tilemarch::ffi::*;

/// A risk and a cost are packed into one number, with this many bits for the cost.
const COST_BITS: u32 = 12;
const COST: u32 = (1 << COST_BITS) - 1;

/// The same question with `safest`, and the risks that it passes.
#[derive(Debug)]
pub struct Safest<Q>(pub Q, pub Rc<Risks>);

/// Some cells, and the risk of each.
pub type Risks = (Vec<TilemarchCell>, Vec<i32>);

/// What a range knows of a node.
#[derive(Clone, Copy)]
struct Known {
    /// The best label offered, packed.
    best: u32,
    /// The cost of the last label settled. Later ones are riskier, so they must be cheaper.
    cheapest: u32,
}

const UNKNOWN: Known = Known { best: u32::MAX, cheapest: u32::MAX };

#[derive(Default)]
pub struct Caution {
    /// The risks of the present question by node, packed.
    risks: Vec<u32>,
    frontier: Frontier,
    known: Vec<Known>,
    /// A label, above its node, above its parent's place in `settled`.
    heap: BinaryHeap<Reverse<u64>>,
    /// Each label's node and parent, from which a path could be read.
    settled: Vec<(u16, u16)>,
    /// Each cell, its cost, whether it is a stop, and its risk.
    pub listed: Vec<(TilemarchCell, u32, bool, u32)>,
}

impl<Q> Safest<Q> {
    /// Runs `work` with the question's risks drawn in.
    #[inline(always)]
    fn with_risks<const N: usize>(
        &self,
        ground: &Ground<N>,
        caution: &mut Caution,
        work: impl FnOnce(&mut Caution),
    ) {
        caution.risks.resize(ground.nodes(), 0);
        caution.listed.clear();
        let (cells, risks) = &*self.1;
        for (&at, &risk) in cells.iter().zip(risks) {
            caution.risks[ground.node(at) as usize] += (risk as u32) << COST_BITS;
        }
        work(caution);
        cells.iter().for_each(|&at| caution.risks[ground.node(at) as usize] = 0);
    }

    /// `plain` with the option and the risks.
    fn safest(&self, plain: TilemarchRequest) -> TilemarchRequest {
        let (cells, risks) = &*self.1;
        TilemarchRequest {
            flags: plain.flags | TILEMARCH_REQUEST_SAFEST,
            risk_count: cells.len() as u32,
            risk_cells: cells.as_ptr(),
            risks: risks.as_ptr(),
            ..plain
        }
    }
}

impl<const N: usize> Question<Ground<N>> for Safest<PathTo> {
    type Answer = Caution;

    fn request(&self) -> TilemarchRequest {
        self.safest(Question::<Ground<N>>::request(&self.0))
    }

    /// With no budget a cell needs one label, so this is A* over packed numbers.
    fn ask_peer(&self, ground: &Ground<N>, caution: &mut Caution) {
        let PathTo(mover, goal) = &self.0;
        let (start, end, view) =
            (ground.node(mover.start), ground.node(*goal), &ground.teams[mover.team as usize]);
        self.with_risks(ground, caution, |Caution { risks, frontier, listed, .. }| {
            // Every way pays the goal's own risk. Without it the search would first flood all that is safe.
            let unavoidable = risks[end as usize];
            let estimate = |node| {
                if node == end { 0 } else { unavoidable + ground.least_cost(ground.cell(node), *goal) }
            };
            let arrive = |node, _| if node == end { Break(()) } else { Continue(()) };
            let risk = |node| risks[node as usize];
            if search(frontier, (ground, view), (start, u32::MAX), risk, estimate, arrive).is_some() {
                let entry = |(node, label)| (ground.cell(node), label & COST, false, label >> COST_BITS);
                listed.extend(frontier.trail(end).map(entry));
                listed.reverse();
            }
        });
    }

    fn agree(_: &Ground<N>, caution: &Caution, ours: &Searcher) -> bool {
        let end = caution.listed.last().map(|&(at, cost, _, risk)| ((at, cost as i32), risk as i32));
        ours.result.outcome == TILEMARCH_OUTCOME_FOUND
            && ours.listed().last().zip(Some(ours.result.risk)) == end
    }
}

impl<const N: usize> Question<Ground<N>> for Safest<RangeOf> {
    type Answer = Caution;

    fn searcher(capacity: usize) -> Searcher {
        <RangeOf as Question<Ground<N>>>::searcher(capacity).with_risks()
    }

    fn request(&self) -> TilemarchRequest {
        self.safest(Question::<Ground<N>>::request(&self.0))
    }

    /// Labels settle by risk and then cost, so a cell's first is its answer.
    fn ask_peer(&self, ground: &Ground<N>, caution: &mut Caution) {
        let RangeOf(ref mover, budget) = self.0;
        let (start, view) = (ground.node(mover.start), &ground.teams[mover.team as usize]);
        self.with_risks(ground, caution, |Caution { risks, known, heap, settled, listed, .. }| {
            known.resize(ground.nodes(), UNKNOWN);
            settled.drain(..).for_each(|(node, _)| known[usize::from(node)] = UNKNOWN);
            heap.push(Reverse(u64::from(start) << 16));
            while let Some(Reverse(entry)) = heap.pop() {
                let (label, node) = ((entry >> 32) as u32, Node::from((entry >> 16) as u16));
                let (spent, cheapest) = (label & COST, &mut known[node as usize].cheapest);
                if spent >= *cheapest {
                    continue;
                }
                if std::mem::replace(cheapest, spent) == UNKNOWN.cheapest {
                    listed.push((
                        ground.cell(node),
                        spent,
                        ground.is_stop(node, mover.unit.1),
                        label >> COST_BITS,
                    ));
                }
                let place = settled.len() as u64;
                settled.push((node as u16, entry as u16));
                if spent == budget {
                    continue;
                }
                for (next, step) in ground.steps(view, node) {
                    let (cost, offered) = (spent + step, label + step + risks[next as usize]);
                    let Known { best, cheapest } = &mut known[next as usize];
                    let is_new = (cost < *cheapest) & ((offered < *best) | (cost < *best & COST));
                    if (step != 0) & (cost <= budget) & is_new {
                        *best = offered.min(*best);
                        heap.push(Reverse(u64::from(offered) << 32 | u64::from(next) << 16 | place));
                    }
                }
            }
        });
    }

    fn agree(_: &Ground<N>, caution: &Caution, ours: &Searcher) -> bool {
        let mut expected = caution.listed.clone();
        expected.sort_unstable_by_key(|(at, ..)| (at.y, at.x));
        let stops = ours.marks.iter().map(|mark| mark & TILEMARCH_MARK_STOP != 0);
        let given = ours.listed().zip(stops).zip(&ours.risks);
        given.map(|(((at, cost), stop), &risk)| (at, cost as u32, stop, risk as u32)).eq(expected)
    }
}
