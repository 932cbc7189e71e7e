//! Which node holds each slot, and how good its way is.

use super::gait::Place;
use super::tree::{NOWHERE, Node};
use crate::memory::{Allocated, Fallible};
use crate::search::Labels;
use std::hint::select_unpredictable as select;

/// Of two ways to one cell, the lower is the better. The bits below the direction are left clear.
#[inline(always)]
pub fn merit(place: Place, g: u32) -> u64 {
    u64::from(g) << 32 | u64::from(place.0 & !Place::CELL)
}

pub trait Holders {
    /// Whether a lead may land in a slot.
    const HAS_PAUSES: bool;

    /// The node's number, and its merit with anything in the clear bits.
    fn holder(&self, slot: usize, nodes: &[Node]) -> (usize, u64);
    fn hold(&mut self, slot: usize, node: u32, merit: u64);
}

/// For the cells of a board. A label is the number of a node.
impl Holders for Labels {
    const HAS_PAUSES: bool = true;

    #[inline(always)]
    fn holder(&self, slot: usize, nodes: &[Node]) -> (usize, u64) {
        let label = self.get(slot) as usize;
        let number = select(label < nodes.len(), label, NOWHERE as usize);
        (number, u64::from(nodes[number].g) << 32 | u64::from(nodes[number].place.0))
    }

    #[inline(always)]
    fn hold(&mut self, slot: usize, node: u32, _: u64) {
        self.set(slot, node);
    }
}

/// For the points of a graph, which are few enough for each to have its merit and its node in one word.
#[derive(Default)]
pub struct Merits {
    words: Vec<u64>,
    /// Whether the nodes of the last search hold some.
    is_used: bool,
}

impl Merits {
    const VACANT: u64 = !(Place::CELL as u64);

    /// Call it before the last search's nodes are forgotten.
    #[inline]
    pub fn clear(&mut self, nodes: &[Node]) {
        if std::mem::take(&mut self.is_used) {
            for node in nodes {
                self.words[node.slot as usize] = Self::VACANT;
            }
        }
    }

    pub fn begin(&mut self, slots: usize) -> Allocated<&mut [u64]> {
        self.words.grow_to(slots, Self::VACANT)?;
        self.is_used = true;
        Ok(&mut self.words)
    }
}

impl Holders for [u64] {
    const HAS_PAUSES: bool = false;

    #[inline(always)]
    fn holder(&self, slot: usize, _: &[Node]) -> (usize, u64) {
        ((self[slot] as u32 & Place::CELL) as usize, self[slot])
    }

    #[inline(always)]
    fn hold(&mut self, slot: usize, node: u32, merit: u64) {
        self[slot] = merit | u64::from(node);
    }
}
