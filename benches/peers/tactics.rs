//! Approach and threat, as each side asks them.

use crate::support::abi::{Searcher, sized};
use crate::support::board::MOVE_POINTS;
use crate::support::duel::Question;
use crate::support::peer::{Node, Peer, steps};
use pathfinding::prelude::dijkstra_reach;
use tilemarch::ffi::*;

/// The cells at distance 1 or 2, where a row has `row` nodes.
#[inline(always)]
pub fn in_reach(row: i32, node: Node) -> [Node; 12] {
    [-2 * row, -row - 1, -row, -row + 1, -2, -1, 1, 2, row - 1, row, row + 1, 2 * row]
        .map(|offset| node.wrapping_add_signed(offset))
}

#[derive(Debug)]
pub struct Approach {
    pub unit: u32,
    pub team: usize,
    pub start: TilemarchCell,
    pub targets: [u32; 6],
}

/// What the peer knows of a cell. It is out of date unless a stamp is that of the present question.
#[derive(Clone, Copy, Default)]
struct Note {
    fires: u32,
    stops: u32,
    cost: u32,
    parent: Node,
}

#[derive(Default)]
pub struct Advance {
    stamp: u32,
    notes: Vec<Note>,
    firing: Vec<Node>,
    path: Vec<Node>,
    /// The outcome, the cost and what remains.
    summary: (u32, u32, u32),
}

impl Advance {
    /// The stop with the least left to go and then the least cost, by a search back from `firing` that ends
    /// as soon as that is settled.
    fn best_stop(&self, peer: &Peer, entry: &[u8]) -> Option<(u32, u32, Node)> {
        // A corner of the padding stands for all the firing positions at once.
        let source = peer.stride as Node;
        let predecessors = |&node: &Node| {
            let (seeds, ways) = if node == source { (&self.firing[..], 0) } else { (&[][..], 4) };
            let cost = u32::from(entry[node as usize]);
            let back = steps(entry, node, peer.square()).take(ways).map(move |(from, _)| (from, cost));
            seeds.iter().map(|&seed| (seed, 0)).chain(back)
        };
        let mut best: Option<(u32, u32, Node)> = None;
        for item in dijkstra_reach(&source, predecessors) {
            if best.is_some_and(|(remaining, ..)| remaining < item.total_cost) {
                break;
            }
            let note = self.notes[item.node as usize];
            if note.stops == self.stamp && best.is_none_or(|(_, cost, _)| note.cost < cost) {
                best = Some((item.total_cost, note.cost, item.node));
            }
        }
        best
    }

    fn finish(&mut self, outcome: u32, (remaining, cost, mut node): (u32, u32, Node)) {
        self.summary = (outcome, cost, remaining);
        self.path.push(node);
        while self.notes[node as usize].parent != node {
            node = self.notes[node as usize].parent;
            self.path.push(node);
        }
        self.path.reverse();
    }
}

impl Question for Approach {
    type Answer = Advance;

    fn request(&self) -> TilemarchRequest {
        let (unit, targets, target_count) = (self.unit, self.targets.as_ptr(), self.targets.len() as u32);
        sized!(TilemarchRequest { query: TILEMARCH_QUERY_APPROACH, unit, targets, target_count })
    }

    fn ask_peer(&self, peer: &Peer, advance: &mut Advance) {
        let start = peer.node(self.start);
        let is_stop = |node: Node| node == start || !peer.occupied[node as usize];
        advance.stamp += 1;
        advance.notes.resize(peer.ground.len(), Note::default());
        advance.path.clear();
        let near_targets =
            || peer.armies[1 - self.team].iter().flat_map(|&target| in_reach(peer.stride, target));
        near_targets().for_each(|node| advance.notes[node as usize].fires = advance.stamp);

        for (node, cost, parent) in peer.reach(start, self.team, MOVE_POINTS as u32) {
            let note = &mut advance.notes[node as usize];
            (note.cost, note.parent) = (cost, parent);
            if is_stop(node) {
                note.stops = advance.stamp;
                if note.fires == advance.stamp {
                    return advance.finish(TILEMARCH_OUTCOME_IN_RANGE, (0, cost, node));
                }
            }
        }
        for outcome in [TILEMARCH_OUTCOME_CLOSER, TILEMARCH_OUTCOME_BLOCKED] {
            let no_units = outcome == TILEMARCH_OUTCOME_BLOCKED;
            let entry = if no_units { &peer.ground } else { &peer.entry[self.team] };
            let fires = |&node: &Node| entry[node as usize] != 0 && (no_units || is_stop(node));
            advance.firing.clear();
            advance.firing.extend(near_targets().filter(fires));
            if let Some(best) = advance.best_stop(peer, entry) {
                return advance.finish(outcome, best);
            }
        }
        advance.summary = (TILEMARCH_OUTCOME_UNREACHABLE, 0, 0);
    }

    fn agree(_: &Peer, advance: &Advance, ours: &Searcher) -> bool {
        advance.summary == (ours.result.outcome, ours.result.cost as u32, ours.result.remaining as u32)
    }
}

/// The threat to team 0.
#[derive(Debug)]
pub struct Threat;

impl Question for Threat {
    /// For each cell, how many enemies hit it and the number of the last that did.
    type Answer = Vec<(u8, u8)>;

    fn request(&self) -> TilemarchRequest {
        sized!(TilemarchRequest { query: TILEMARCH_QUERY_THREAT })
    }

    fn ask_peer(&self, peer: &Peer, hits: &mut Self::Answer) {
        hits.clear();
        hits.resize(peer.ground.len(), (0, 0));
        for (number, &start) in (1..).zip(&peer.armies[1]) {
            for (node, ..) in peer.reach(start, 1, MOVE_POINTS as u32) {
                if node == start || !peer.occupied[node as usize] {
                    for target in in_reach(peer.stride, node) {
                        let (count, last) = hits[target as usize];
                        hits[target as usize] = (count + u8::from(last != number), number);
                    }
                }
            }
        }
    }

    fn agree(peer: &Peer, hits: &Self::Answer, ours: &Searcher) -> bool {
        let counts = peer.cells().map(|at| (at, i32::from(hits[peer.node(at) as usize].0)));
        ours.listed().eq(counts.filter(|&(_, count)| count > 0))
    }
}
