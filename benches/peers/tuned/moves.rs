//! Paths by A* and ranges by Dijkstra's search.

use super::frontier::Frontier;
use super::ground::{Ground, HALTS, LINKED, Link, View};
use crate::support::abi::{Searcher, sized};
use crate::support::build::kernels;
use crate::support::duel::Question;
use crate::support::peer::{Node, Path};
use pathfinding::prelude::astar;
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;
use tilemarch::ffi::*;

#[derive(Clone, Debug, Default)]
pub struct Mover {
    /// The unit's id in the map and its number in the peer, or zeros for a bare mover.
    pub unit: (u32, u8),
    pub start: TilemarchCell,
    pub team: u32,
    pub overlay: Rc<[TilemarchOverlayCell]>,
}

impl Mover {
    #[inline(always)]
    pub fn request(&self, query: u32) -> TilemarchRequest {
        let (overlay, overlay_count) = (self.overlay.as_ptr(), self.overlay.len() as u32);
        let (unit, start, team) = (self.unit.0, self.start, self.team);
        sized!(TilemarchRequest { query, unit, start, team, overlay, overlay_count })
    }
}

/// Settles the nodes within `budget` of `start` until `settle` breaks off.
#[inline(always)]
pub fn search<const N: usize>(
    frontier: &mut Frontier,
    (ground, view): (&Ground<N>, &View<N>),
    (start, budget): (Node, u32),
    extra: impl Fn(Node) -> u32,
    estimate: impl Fn(Node) -> u32,
    mut settle: impl FnMut(Node, u32) -> ControlFlow<()>,
) -> Option<Node> {
    frontier.begin(ground.nodes());
    frontier.push(start, start, 0, 0);
    while let Some((node, spent)) = frontier.pop() {
        if settle(node, spent).is_break() {
            return Some(node);
        }
        let marks = view.marks[node as usize];
        if spent == budget || marks & HALTS != 0 && node != start {
            continue;
        }
        for (next, step) in ground.steps(view, node) {
            let cost = spent + step + extra(next);
            if (step != 0) & (cost <= budget) & frontier.improves(next, cost) {
                frontier.push(next, node, cost, estimate(next));
            }
        }
        if marks & LINKED != 0 {
            for link in view.links.iter().filter(|link| link.from == node) {
                let cost = spent + link.cost + extra(link.to);
                if cost <= budget && frontier.improves(link.to, cost) {
                    frontier.push(link.to, node, cost, estimate(link.to));
                }
            }
        }
    }
    None
}

/// What a path or a range keeps between questions.
#[derive(Default)]
pub struct Walk {
    pub(super) frontier: Frontier,
    /// The overlay of the present question, by node.
    extras: Vec<u8>,
    /// The cell where each link is entered, and the least that the goal can cost by way of it.
    shortcuts: Vec<(TilemarchCell, u32)>,
    /// Each cell, its cost, and whether it is a stop.
    pub listed: Vec<(TilemarchCell, u32, bool)>,
}

impl Walk {
    /// Whether our path has this one's end and cost.
    pub(super) fn ends_as(&self, ours: &Searcher) -> bool {
        let end = self.listed.last().map(|&(at, cost, _)| (at, cost as i32));
        ours.result.outcome == TILEMARCH_OUTCOME_FOUND && ours.listed().last() == end
    }

    /// Whether our range has this one's cells, costs and stops.
    pub(super) fn lists_as(&self, ours: &Searcher) -> bool {
        let mut expected = self.listed.clone();
        expected.sort_unstable_by_key(|(at, ..)| (at.y, at.x));
        let stops = ours.marks.iter().map(|mark| mark & TILEMARCH_MARK_STOP != 0);
        ours.listed().zip(stops).map(|((at, cost), stop)| (at, cost as u32, stop)).eq(expected)
    }
}

/// `search` for a mover, with its overlay drawn in for the while.
#[inline(always)]
fn search_as<const N: usize>(
    (frontier, extras): (&mut Frontier, &mut Vec<u8>),
    ground: &Ground<N>,
    (mover, budget): (&Mover, u32),
    estimate: impl Fn(Node) -> u32,
    settle: impl FnMut(Node, u32) -> ControlFlow<()>,
) -> Option<Node> {
    let (board, from) = ((ground, &ground.teams[mover.team as usize]), (ground.node(mover.start), budget));
    if mover.overlay.is_empty() {
        return search(frontier, board, from, |_| 0, estimate, settle);
    }
    extras.resize(ground.nodes(), 0);
    mover.overlay.iter().for_each(|dear| extras[ground.node(dear.cell) as usize] += dear.extra as u8);
    let end = search(frontier, board, from, |node| extras[node as usize].into(), estimate, settle);
    mover.overlay.iter().for_each(|dear| extras[ground.node(dear.cell) as usize] = 0);
    end
}

/// Finds the links that could shorten a way to `goal`, alone or after one another.
fn find_shortcuts<const N: usize>(
    ground: &Ground<N>,
    links: &[Link],
    goal: TilemarchCell,
    shortcuts: &mut Vec<(TilemarchCell, u32)>,
) {
    shortcuts.clear();
    let direct =
        |link: &Link| (ground.cell(link.from), link.cost + ground.least_cost(ground.cell(link.to), goal));
    shortcuts.extend(links.iter().map(direct));
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (index, link) in links.iter().enumerate() {
            let cost = link.cost + by_shortcuts(ground, shortcuts, ground.cell(link.to), u32::MAX);
            improved |= cost < shortcuts[index].1;
            shortcuts[index].1 = shortcuts[index].1.min(cost);
        }
    }
    shortcuts.retain(|&(entrance, cost)| cost < ground.least_cost(entrance, goal));
}

#[inline(always)]
fn by_shortcuts<const N: usize>(
    ground: &Ground<N>,
    shortcuts: &[(TilemarchCell, u32)],
    from: TilemarchCell,
    direct: u32,
) -> u32 {
    shortcuts
        .iter()
        .fold(direct, |least, &(entrance, rest)| least.min(ground.least_cost(from, entrance) + rest))
}

#[derive(Debug)]
pub struct PathTo(pub Mover, pub TilemarchCell);

impl<const N: usize> Question<Ground<N>> for PathTo {
    type Answer = Walk;

    fn request(&self) -> TilemarchRequest {
        TilemarchRequest { goal: self.1, ..self.0.request(TILEMARCH_QUERY_PATH) }
    }

    fn ask_peer(&self, ground: &Ground<N>, walk: &mut Walk) {
        let (Self(mover, goal), Walk { frontier, extras, shortcuts, listed }) = (self, walk);
        let (end, links) = (ground.node(*goal), &ground.teams[mover.team as usize].links);
        let direct = |node| ground.least_cost(ground.cell(node), *goal);
        let arrive = |node, _| if node == end { Break(()) } else { Continue(()) };
        let found = if links.is_empty() {
            search_as((frontier, extras), ground, (mover, u32::MAX), direct, arrive)
        } else {
            find_shortcuts(ground, links, *goal, shortcuts);
            let estimate = |node| by_shortcuts(ground, shortcuts, ground.cell(node), direct(node));
            search_as((frontier, extras), ground, (mover, u32::MAX), estimate, arrive)
        };
        listed.clear();
        if found.is_some() {
            listed.extend(frontier.trail(end).map(|(node, cost)| (ground.cell(node), cost, false)));
            listed.reverse();
        }
    }

    fn agree(_: &Ground<N>, walk: &Walk, ours: &Searcher) -> bool {
        walk.ends_as(ours)
    }
}

/// A path on square4 without links or an overlay, by the `pathfinding` crate over the same steps.
#[derive(Debug)]
pub struct CratePath(pub PathTo);

impl Question<Ground<4>> for CratePath {
    type Answer = Path;

    fn request(&self) -> TilemarchRequest {
        Question::<Ground<4>>::request(&self.0)
    }

    fn ask_peer(&self, ground: &Ground<4>, path: &mut Path) {
        let PathTo(mover, goal) = &self.0;
        let (start, end, view) =
            (ground.node(mover.start), ground.node(*goal), &ground.teams[mover.team as usize]);
        let successors = |&node: &Node| {
            let goes_on = view.marks[node as usize] & HALTS == 0 || node == start;
            ground.steps(view, node).into_iter().filter(move |&(_, cost)| goes_on & (cost != 0))
        };
        *path = astar(
            &start,
            successors,
            |&node| ground.least_cost(ground.cell(node), *goal),
            |&node| node == end,
        );
    }

    fn agree(_: &Ground<4>, path: &Path, ours: &Searcher) -> bool {
        let cost = path.as_ref().map(|&(_, cost)| cost as i32);
        ours.result.outcome == TILEMARCH_OUTCOME_FOUND && cost == Some(ours.result.cost)
    }
}

/// A range with this budget.
#[derive(Debug)]
pub struct RangeOf(pub Mover, pub u32);

impl<const N: usize> Question<Ground<N>> for RangeOf {
    type Answer = Walk;

    fn searcher(capacity: usize) -> Searcher {
        Searcher::new(kernels(), capacity).with_marks()
    }

    fn request(&self) -> TilemarchRequest {
        let (flags, budget) = (TILEMARCH_REQUEST_HAS_BUDGET, self.1 as i32);
        TilemarchRequest { flags, budget, ..self.0.request(TILEMARCH_QUERY_RANGE) }
    }

    fn ask_peer(&self, ground: &Ground<N>, walk: &mut Walk) {
        let (Self(mover, budget), Walk { frontier, extras, listed, .. }) = (self, walk);
        listed.clear();
        let list = |node, cost| {
            listed.push((ground.cell(node), cost, ground.is_stop(node, mover.unit.1)));
            Continue(())
        };
        search_as((frontier, extras), ground, (mover, *budget), |_| 0, list);
    }

    fn agree(_: &Ground<N>, walk: &Walk, ours: &Searcher) -> bool {
        walk.lists_as(ours)
    }
}
