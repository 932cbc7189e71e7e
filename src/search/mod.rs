//! One general best-first loop, the fast kernels beside it, and the scratch memory that they share.

pub mod buckets;
pub mod cpu;
pub mod general;
pub mod jump;
mod labels;
mod list;
mod marks;
mod probe;
mod traceback;
pub mod wave;

pub use labels::{Labels, OVER};
pub use list::{List, Tag};
pub use marks::{Marks, ones};
pub use probe::Probe;
pub use traceback::{predecessor, trace_back};

use crate::grid::Layout;
use crate::memory::Allocated;
use crate::rules::Arrival;

/// Lists start with room for this many cells, so that on a typical board the first query warms them all.
pub const TYPICAL_CELLS: usize = 512;

#[derive(Default)]
pub struct Scratch {
    pub labels: Labels,
    pub queue: general::Queue,
    pub ring: buckets::Ring,
    pub stacks: buckets::Stacks,
    pub open: jump::Open,
    pub landings: jump::Landings,
    /// Those from the start of a search over the jump graph.
    pub first_jumps: Vec<Arrival>,
    pub marks: Marks,
    pub probe: Probe,
    /// The cells that searches have visited during this query.
    pub visited: u32,
}

impl Scratch {
    pub fn fit(&mut self, layout: &Layout) -> Allocated {
        self.labels.fit(layout)?;
        self.queue.reserve(2 * TYPICAL_CELLS)?;
        self.ring.reserve()?;
        self.marks.fit(layout)?;
        self.probe.fit(layout)
    }
}
