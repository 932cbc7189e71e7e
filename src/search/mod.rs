//! The general best-first loop, the fast kernels beside it, and the scratch memory that they share.
//!
//! A kernel knows no rule. It is given step costs, as masks or a cell at a time, and gives back labels.

mod aids;
mod area;
pub mod buckets;
mod frame;
pub mod general;
pub mod jump;
pub mod labelled;
mod labels;
mod list;
mod prepared;
mod probe;
mod relief;
pub mod safest;
mod sweep;
pub mod tower;
pub mod trail;
mod wave;
pub mod windowed;

pub use aids::Aids;
pub use labels::{Labels, OVER};
pub use list::{List, Tag};
pub use prepared::{Allowance, Landmarks, Prepared};
pub use probe::{Probe, Walk};
pub use relief::{Relief, Tolls};

use crate::grid::{Layout, Marks};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Budget, Estimate, Notes, Rules};

/// Lists start with room for this many cells, so that on a typical board the first query warms them all.
pub const TYPICAL_CELLS: usize = 512;

/// A search that labels cells one at a time, from some sources.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    /// Whether it runs against the steps, and so labels the cost to the sources. It then leaves zones out.
    pub is_backward: bool,
    pub estimate: Estimate,
    pub landmarks: Option<Landmarks<'a>>,
    /// It raises the estimate. Only the general loop reads it.
    pub relief: Option<Relief<'a>>,
    pub budget: Budget,
    /// What each source costs. With none they all cost 0, and with any the least is 0.
    pub values: &'a [u32],
    pub watch: Watch,
}

/// What the watcher of a search needs to see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    Everything,
    /// Where each level begins.
    Levels,
    /// Each cell, in any order, since it lets the search run out.
    Cells,
}

impl Quest<'_> {
    pub fn flood(rules: &Rules, budget: u32) -> Self {
        Self {
            is_backward: false,
            estimate: Estimate::zero(rules),
            landmarks: None,
            relief: None,
            budget: rules.budget(budget),
            values: &[],
            watch: Watch::Everything,
        }
    }
}

/// A search as it is about to go on from some cells. Every cell whose f is below `level` has its exact label.
/// A cell may come again with a lower label.
pub struct Progress<'a> {
    pub level: u64,
    pub labels: &'a Labels,
    /// By their indexes.
    pub cells: &'a [u32],
    pub visited: u32,
    /// Whether the search would rather stop within this level than finish it.
    pub is_hurried: bool,
}

/// Says whether a search goes on.
pub type Watcher<'a> = dyn FnMut(&Progress) -> Allocated<bool> + 'a;

/// What a search by single cells writes.
#[derive(Default)]
pub struct Frontier {
    pub labels: Labels,
    queue: general::Queue,
    ring: buckets::Ring,
    settled: Marks,
    pub notes: Notes,
    /// That of the last search.
    pub budget: Budget,
}

#[derive(Default)]
pub struct Scratch {
    pub frontier: Frontier,
    pub jumps: jump::Scratch,
    pub marks: Marks,
    pub ancestry: trail::Ancestry,
    pub probe: Probe,
    pub tolls: Tolls,
    pub safest: safest::Safest,
    /// Where a route passes without stopping, and when.
    pub passes: Vec<u64>,
    /// The cells that searches have visited during this query.
    pub visited: u32,
}

impl Scratch {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        let frontier = &mut self.frontier;
        frontier.labels.fit(layout)?;
        frontier.queue.reserve(2 * TYPICAL_CELLS)?;
        frontier.ring.reserve()?;
        frontier.settled.fit(layout)?;
        frontier.notes.fit(layout)?;
        self.marks.fit(layout)?;
        self.passes.room_for(TYPICAL_CELLS)?;
        self.ancestry.fit(layout)?;
        self.tolls.fit(layout)?;
        self.probe.fit(layout)
    }
}
