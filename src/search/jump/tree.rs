//! The best way yet found to each landing, and which is to be expanded next.

use super::gait::{ANY, Gait, Place};
use super::holders::{Holders, merit};
use super::open::Open;
use super::trail::write_path;
use super::{Trip, Verdict};
use crate::cpu::Lanes;
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use crate::search::{List, Probe, Walk};

use std::hint::select_unpredictable as select;

/// The first node stands for none: every way is better than its own.
pub const NOWHERE: u32 = 0;
const START: u32 = 1;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Node {
    pub place: Place,
    pub g: u32,
    pub parent: u32,
    /// Of its bucket.
    pub next: u32,
    /// Its cell's or its point's place among the holders.
    pub slot: u32,
}

pub struct Tree<'a, H: ?Sized> {
    nodes: &'a mut Vec<Node>,
    open: &'a mut Open,
    holders: &'a mut H,
    probe: &'a mut Probe,
    visited: &'a mut u32,
    rules: &'a Rules<'a>,
    goal: Pos,
    gait: Gait,
    /// All ones if any cheapest path will do, which makes a way of equal cost seem the worse.
    slack: u32,
    /// No dearer path is looked for.
    highest: u32,
    /// No f above this matters. It falls as the goal is reached.
    limit: u32,
    /// The goal's node.
    best: u32,
    /// Whether a node was left out for being over the limit.
    is_cut: bool,
    expanded: u32,
    /// In the time that another kernel takes over a cell. A lead that has paused has long lines to scan.
    work: u32,
    work_a_pause: u32,
    probe_at: u32,
}

impl<'a, H: Holders + ?Sized> Tree<'a, H> {
    /// The start, in `slot`, is the first node to be expanded. The holders are vacant.
    #[inline(always)]
    pub fn new(
        trip: &Trip<'a>,
        highest: u32,
        (holders, slot): (&'a mut H, usize),
        memory: Memory<'a>,
    ) -> Allocated<Self> {
        let (&Trip { rules, goal, gait, .. }, Memory { nodes, open, probe, visited }) = (trip, memory);
        plant(trip, slot, nodes, open)?;
        holders.hold(slot, START, 0);
        Ok(Self {
            nodes,
            open,
            holders,
            probe,
            visited,
            rules,
            goal,
            gait,
            slack: if trip.any_optimal { u32::MAX } else { 0 },
            highest,
            limit: highest,
            best: NOWHERE,
            is_cut: false,
            expanded: 0,
            work: 0,
            work_a_pause: (rules.layout().width + rules.layout().height) as u32 / 64,
            probe_at: Probe::FIRST,
        })
    }

    /// Whether a way is worth offering.
    #[inline(always)]
    pub fn may_gain(&self, slot: usize, place: Place, g: u32) -> bool {
        merit(place, g) | u64::from(self.slack) <= self.holders.holder(slot, self.nodes).1
    }

    /// Whether a path of this cost could still be the answer, and yet be unknown.
    #[inline(always)]
    pub fn awaits(&self, cost: u32) -> bool {
        (self.open.floor()..=self.limit).contains(&cost)
    }

    /// Takes a way that may gain. `ahead` gives a lower bound on the rest of the path, or `None` at the goal.
    #[inline(always)]
    pub fn offer(
        &mut self,
        (slot, place, g): (usize, Place, u32),
        parent: u32,
        ahead: impl FnOnce() -> Option<u32>,
    ) -> Allocated {
        if self.slack == 0
            && let (holder, held) = self.holders.holder(slot, self.nodes)
            && merit(place, g) == held & !u64::from(Place::CELL)
        {
            // The same jumps follow either way, so it need not be expanded again.
            let rival = self.nodes[holder].parent;
            let (new, old) = (self.nodes[parent as usize].place, self.nodes[rival as usize].place);
            let is_earlier = self.gait.rank(new, place) < self.gait.rank(old, place);
            self.nodes[holder].parent = select(is_earlier, parent, rival);
            return Ok(());
        }
        let number = self.nodes.len() as u32;
        let next = if let Some(ahead) = ahead() {
            self.open.queue(number, g + ahead)
        } else {
            (self.best, self.limit) = (number, self.limit.min(g.wrapping_add(self.slack)));
            NOWHERE
        };
        super::push(self.nodes, Node { place, g, parent, next, slot: slot as u32 })?;
        self.holders.hold(slot, number, merit(place, g));
        Ok(())
    }

    /// The next node to expand, and its number. For the default path that is every node whose f is within the
    /// path's cost, since any of them may lead to a jump of lower rank.
    #[inline(always)]
    pub fn next(&mut self) -> Allocated<Option<(u32, Node)>> {
        while let Some(number) = self.open.pop(self.nodes) {
            let node = self.nodes[number as usize];
            if self.open.floor().max(node.g) > self.limit {
                self.is_cut = true;
                if self.open.floor() > self.limit {
                    break;
                }
            } else if self.holders.holder(node.slot as usize, self.nodes).0 == number as usize {
                self.expanded += 1;
                let is_pause = H::HAS_PAUSES && self.gait.is_lead(node.place.direction());
                self.work = self.work.saturating_add(select(is_pause, self.work_a_pause, 2));
                if self.work > self.probe_at && self.is_shut_in()? {
                    break;
                }
                return Ok(Some((number, node)));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn is_shut_in(&mut self) -> Allocated<bool> {
        self.probe_at = Probe::next(self.work);
        let is_shut_in = self.probe.is_shut_in(self.rules, Walk::Back, self.goal, self.work)?;
        if is_shut_in {
            (self.best, self.is_cut) = (NOWHERE, false);
        }
        Ok(is_shut_in)
    }

    /// Appends the path, if one was found.
    #[inline(always)]
    pub fn finish<L: Lanes>(self, path: &mut List) -> Allocated<Verdict> {
        *self.visited = self.visited.saturating_add(self.expanded);
        if self.nodes[self.best as usize].g <= self.highest {
            write_path::<L>(self.nodes, self.best, self.gait, path)?;
            return Ok(Verdict::Found);
        }
        Ok(if self.is_cut || self.best != NOWHERE { Verdict::Dearer } else { Verdict::None })
    }
}

#[inline(never)]
fn plant(trip: &Trip, slot: usize, nodes: &mut Vec<Node>, open: &mut Open) -> Allocated {
    let Trip { rules, goal, gait, .. } = *trip;
    open.begin(gait.straight, gait.direct(rules.start, goal))?;
    nodes.room_for(128)?;
    let place = Place::new(rules.start, ANY);
    let start = Node { place, g: 0, parent: NOWHERE, next: open.queue(START, 0), slot: slot as u32 };
    nodes.extend([Node { g: u32::MAX, ..start }, start]);
    Ok(())
}

/// What a tree borrows from a searcher. It has no nodes.
pub struct Memory<'a> {
    pub nodes: &'a mut Vec<Node>,
    pub open: &'a mut Open,
    pub probe: &'a mut Probe,
    pub visited: &'a mut u32,
}
