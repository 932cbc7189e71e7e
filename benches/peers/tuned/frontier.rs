//! The labels and the heap of one search, kept from one to the next.

use crate::support::peer::Node;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

// An entry of the heap packs a priority, which is a cost, above an estimate above a node.
const COST_BITS: u32 = 23;
const ESTIMATE_BITS: u32 = 20;
const NODE_BITS: u32 = 21;
const COST_MASK: u64 = (1 << COST_BITS) - 1;

#[derive(Default)]
pub struct Frontier {
    /// A stamp above a cost. Stamps fall, so one comparison tells that a label is stale or dearer.
    labels: Vec<u64>,
    stamp: u64,
    parents: Vec<Node>,
    heap: BinaryHeap<Reverse<u64>>,
    /// Nodes that lead nowhere, each with a cost that may since have been beaten.
    pub rim: Vec<(Node, u32)>,
}

impl Frontier {
    #[inline(always)]
    pub fn begin(&mut self, nodes: usize) {
        if self.labels.len() < nodes {
            self.labels.resize(nodes, u64::MAX);
            self.parents.resize(nodes, 0);
        }
        self.stamp = self.stamp.checked_sub(1 << COST_BITS).unwrap_or(1 << 63);
        self.heap.clear();
    }

    #[inline(always)]
    pub fn improves(&self, node: Node, cost: u32) -> bool {
        self.stamp | u64::from(cost) < self.labels[node as usize]
    }

    /// Of equal priorities, the node with the least left to go comes out first.
    #[inline(always)]
    pub fn push(&mut self, node: Node, parent: Node, cost: u32, estimate: u32) {
        self.labels[node as usize] = self.stamp | u64::from(cost);
        self.parents[node as usize] = parent;
        let rank = u64::from(cost + estimate) << ESTIMATE_BITS | u64::from(estimate);
        self.heap.push(Reverse(rank << NODE_BITS | u64::from(node)));
    }

    #[inline(always)]
    pub fn put_on_rim(&mut self, node: Node, parent: Node, cost: u32) {
        self.labels[node as usize] = self.stamp | u64::from(cost);
        self.parents[node as usize] = parent;
        self.rim.push((node, cost));
    }

    /// The next node to settle, and its cost.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Node, u32)> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let (node, rank) = (entry % (1 << NODE_BITS), entry >> NODE_BITS);
            let cost = (rank >> ESTIMATE_BITS) - rank % (1 << ESTIMATE_BITS);
            if self.labels[node as usize] == self.stamp | cost {
                return Some((node as Node, cost as u32));
            }
        }
    }

    #[inline(always)]
    pub fn cost(&self, node: Node) -> Option<u32> {
        let label = self.labels[node as usize];
        (label & !COST_MASK == self.stamp).then_some((label & COST_MASK) as u32)
    }

    /// The nodes from `end` back to the start, which is its own parent, with their costs.
    #[inline(always)]
    pub fn trail(&self, end: Node) -> impl Iterator<Item = (Node, u32)> {
        let back = |&node: &Node| Some(self.parents[node as usize]).filter(|&parent| parent != node);
        std::iter::successors(Some(end), back)
            .map(|node| (node, (self.labels[node as usize] & COST_MASK) as u32))
    }
}
