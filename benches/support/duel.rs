//! A contest between the exported functions and the peer, over any kind of question.

use super::abi::{self, Map, Searcher, area};
use super::board::{Board, Ends};
use super::build::kernels;
use super::peer::{Node, Path, Peer};
use super::timing::{Contest, time};
use std::borrow::Cow;
use std::fmt::Debug;
use std::hint::black_box;
use std::time::Duration;
use tilemarch::ffi::*;

/// A peer's own copy of a board.
pub trait Rival: Clone {
    fn new(board: &Board) -> Self;
}

impl Rival for Peer {
    fn new(board: &Board) -> Self {
        Self::new(board)
    }
}

/// One kind of question, as each side asks it.
pub trait Question<P = Peer>: Debug {
    /// Where the peer leaves its answer. It is kept from one question to the next.
    type Answer: Default;
    fn searcher(capacity: usize) -> Searcher {
        Searcher::new(kernels(), capacity)
    }
    fn request(&self) -> TilemarchRequest;
    fn ask_peer(&self, peer: &P, answer: &mut Self::Answer);
    fn agree(peer: &P, answer: &Self::Answer, ours: &Searcher) -> bool;
}

pub struct Scene<Q, P = Peer> {
    pub map: Map,
    pub peer: P,
    pub cells: usize,
    pub questions: Vec<Q>,
}

impl<Q, P: Rival> Scene<Q, P> {
    pub fn new(board: &Board, questions: impl IntoIterator<Item = Q>) -> Self {
        Self {
            map: board.map(),
            peer: P::new(board),
            cells: board.terrain.len(),
            questions: questions.into_iter().collect(),
        }
    }
}

/// A game keeps one board in its caches, so where there are several scenes, each side copies the next one
/// before its clock starts.
pub struct Duel<Q: Question<P>, P = Peer> {
    pub scenes: Vec<Scene<Q, P>>,
    stage: Map,
    searcher: Searcher,
    answer: Q::Answer,
}

impl<Q: Question<P>, P> Duel<Q, P> {
    pub fn new(scenes: impl IntoIterator<Item = Scene<Q, P>>) -> Self {
        let scenes: Vec<_> = scenes.into_iter().collect();
        let searcher = Q::searcher(scenes[0].cells);
        let stage = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap();
        Self { scenes, stage, searcher, answer: Q::Answer::default() }
    }
}

impl<Q: Question<P>, P: Rival> Contest for Duel<Q, P> {
    fn queries(&self) -> usize {
        self.scenes.iter().map(|scene| scene.questions.len()).sum()
    }

    fn check(&mut self) {
        for (number, Scene { map, peer, questions, .. }) in self.scenes.iter().enumerate() {
            for question in questions {
                let result = *self.searcher.run(map, &question.request()).unwrap();
                question.ask_peer(peer, &mut self.answer);
                let agreed = Q::agree(peer, &self.answer, &self.searcher);
                assert!(agreed, "the peer disagrees in scene {number} on {question:?}: {result:?}");
            }
        }
    }

    fn our_round(&mut self) -> Duration {
        let several = self.scenes.len() > 1;
        let play = |scene: &Scene<Q, P>| {
            let mut map = &scene.map;
            if several {
                self.stage.copy_from(map).unwrap();
                map = &self.stage;
            }
            time(|| {
                for question in &scene.questions {
                    self.searcher.run(map, &question.request()).unwrap();
                }
            })
        };
        self.scenes.iter().map(play).sum()
    }

    fn other_round(&mut self) -> Duration {
        let several = self.scenes.len() > 1;
        let play = |scene: &Scene<Q, P>| {
            let peer = if several { Cow::Owned(scene.peer.clone()) } else { Cow::Borrowed(&scene.peer) };
            let peer = &*peer;
            time(|| {
                for question in &scene.questions {
                    question.ask_peer(peer, &mut self.answer);
                    black_box(&self.answer);
                }
            })
        };
        self.scenes.iter().map(play).sum()
    }
}

/// A path on square4 or square8, asked for with `FLAGS`.
#[derive(Debug)]
pub struct PathBetween<const WAYS: u8, const FLAGS: u32 = 0>(pub Ends);

impl<const WAYS: u8, const FLAGS: u32> Question for PathBetween<WAYS, FLAGS> {
    type Answer = Path;

    fn request(&self) -> TilemarchRequest {
        TilemarchRequest { flags: FLAGS, ..abi::path(self.0.0, self.0.1) }
    }

    fn ask_peer(&self, peer: &Peer, answer: &mut Path) {
        *answer = if WAYS == 4 { peer.path4(self.0) } else { peer.path8(self.0) };
    }

    fn agree(peer: &Peer, answer: &Path, ours: &Searcher) -> bool {
        let end = ours.listed().last().map(|(at, cost)| (peer.node(at), cost as u32));
        let outcome = if answer.is_some() { TILEMARCH_OUTCOME_FOUND } else { TILEMARCH_OUTCOME_UNREACHABLE };
        let expected = answer.as_ref().map(|(nodes, cost)| (nodes[nodes.len() - 1], *cost));
        ours.result.outcome == outcome && end == expected
    }
}

/// A range on square4, or on hex with zones of control.
#[derive(Debug)]
pub struct RangeFrom<const HEX: bool> {
    pub start: TilemarchCell,
    pub team: u32,
    pub budget: i32,
}

impl<const HEX: bool> Question for RangeFrom<HEX> {
    /// Each cell, its cost, and whether it is a stop.
    type Answer = Vec<(Node, u32, bool)>;

    fn searcher(capacity: usize) -> Searcher {
        Searcher::new(kernels(), capacity).with_marks()
    }

    fn request(&self) -> TilemarchRequest {
        TilemarchRequest { team: self.team, ..abi::range(self.start, self.budget) }
    }

    fn ask_peer(&self, peer: &Peer, answer: &mut Self::Answer) {
        let (start, team, budget) = (peer.node(self.start), self.team as usize, self.budget as u32);
        let entry = |node: Node, cost| (node, cost, !peer.occupied[node as usize]);
        answer.clear();
        if HEX {
            answer.extend(peer.hex_reach(start, team, budget).map(|(node, cost)| entry(node, cost)));
        } else {
            answer.extend(peer.reach(start, team, budget).map(|(node, cost, _)| entry(node, cost)));
        }
    }

    fn agree(peer: &Peer, answer: &Self::Answer, ours: &Searcher) -> bool {
        let mut expected = answer.clone();
        expected.sort_unstable();
        let stops = ours.marks.iter().map(|mark| mark & TILEMARCH_MARK_STOP != 0);
        ours.listed().zip(stops).map(|((at, cost), stop)| (peer.node(at), cost as u32, stop)).eq(expected)
    }
}
