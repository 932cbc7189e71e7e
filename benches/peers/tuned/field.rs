//! A flow field on square4 where only terrain counts.

use super::frontier::Frontier;
use crate::support::abi::{Searcher, sized};
use crate::support::build::kernels;
use crate::support::duel::Question;
use crate::support::peer::{Peer, steps};
use tilemarch::ffi::*;

#[derive(Debug)]
pub struct FieldTo(pub TilemarchCell);

impl Question for FieldTo {
    /// Its labels are the costs, and its parents the next steps.
    type Answer = Frontier;

    fn searcher(capacity: usize) -> Searcher {
        Searcher::new(kernels(), capacity).with_next()
    }

    fn request(&self) -> TilemarchRequest {
        sized!(TilemarchRequest { query: TILEMARCH_QUERY_FIELD, cells: &self.0, cell_count: 1 })
    }

    fn ask_peer(&self, peer: &Peer, field: &mut Frontier) {
        let (goal, entry, square) = (peer.node(self.0), &peer.entry[0][..], peer.square());
        field.begin(entry.len());
        field.push(goal, goal, 0, 0);
        while let Some((node, spent)) = field.pop() {
            let cost = spent + u32::from(entry[node as usize]);
            for (from, _) in steps(entry, node, square) {
                if field.improves(from, cost) {
                    field.push(from, node, cost, 0);
                }
            }
        }
    }

    fn agree(peer: &Peer, field: &Frontier, ours: &Searcher) -> bool {
        let cost = |at| field.cost(peer.node(at)).map(|cost| cost as i32);
        let entry = |at| i32::from(peer.ground[peer.node(at) as usize]);
        let leads_on = |((_, value), &next)| value == 0 || cost(next) == Some(value - entry(next));
        ours.listed().eq(peer.cells().filter_map(|at| Some((at, cost(at)?))))
            && ours.listed().zip(&ours.next).all(leads_on)
    }
}
