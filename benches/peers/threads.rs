//! Batches of paths on one map from two threads, against the same from one.

use crate::support::abi::{Map, Searcher, path, sized};
use crate::support::board::{Board, Ends};
use crate::support::build::kernels;
use crate::support::peer::Peer;
use crate::support::timing::{Contest, time};
use std::time::Duration;
use tilemarch::ffi::*;

const BATCH: usize = 100;

pub struct Threads {
    map: Map,
    peer: Peer,
    pairs: Vec<Ends>,
    searchers: [Searcher; 2],
}

/// Returns the sum of the costs.
fn run_batches(searcher: &mut Searcher, map: &Map, pairs: &[Ends]) -> u32 {
    let mut results = [sized!(TilemarchResult {}); BATCH];
    let run = |batch: &[Ends; BATCH]| {
        searcher.batch(map, &batch.map(|(start, goal)| path(start, goal)), &mut results).unwrap();
        results.iter().map(|result| result.cost as u32).sum::<u32>()
    };
    pairs.as_chunks().0.iter().map(run).sum()
}

impl Threads {
    pub fn new(board: &Board, pairs: Vec<Ends>) -> Self {
        let searchers = [(); 2].map(|()| Searcher::new(kernels(), BATCH * board.terrain.len()));
        Self { map: board.map(), peer: Peer::new(board), pairs, searchers }
    }

    fn on_two_threads(&mut self) -> u32 {
        let ([ours, theirs], (first, second)) =
            (&mut self.searchers, self.pairs.split_at(self.pairs.len() / 2));
        std::thread::scope(|scope| {
            let other = scope.spawn(|| run_batches(theirs, &self.map, second));
            run_batches(ours, &self.map, first) + other.join().unwrap()
        })
    }

    fn on_one_thread(&mut self) -> u32 {
        run_batches(&mut self.searchers[0], &self.map, &self.pairs)
    }
}

impl Contest for Threads {
    fn queries(&self) -> usize {
        self.pairs.len()
    }

    fn check(&mut self) {
        let expected: u32 = self.pairs.iter().map(|&ends| self.peer.path4(ends).unwrap().1).sum();
        assert_eq!([self.on_one_thread(), self.on_two_threads()], [expected; 2], "the sums of costs differ");
    }

    fn our_round(&mut self) -> Duration {
        time(|| _ = self.on_two_threads())
    }

    fn other_round(&mut self) -> Duration {
        time(|| _ = self.on_one_thread())
    }
}
