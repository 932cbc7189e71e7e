//! What `prepare` learns about a profile from the steps that the ground allows a mover of one cell.
//!
//! Units, zones, overlays and a larger size only forbid steps or make them dearer, so it holds for every query.
//! So do many edits, and the rest are repaired.

mod landmarks;
mod measure;
mod regions;
mod repair;

pub use landmarks::Landmarks;
pub use measure::{Gauge, Measure};
pub use regions::Regions;
pub use repair::Allowance;

use super::jump::JumpGraph;
use crate::board::Revision;
use crate::grid::Pos;
use crate::memory::{Allocated, Mirror};
use crate::rules::{IMPASSABLE, Rules};

pub const LANDMARKS: usize = 15;
/// The place of a cell's lean among its [`Distances`].
const LEAN: usize = LANDMARKS;

/// A cell's distance from each landmark, and then its lean, in units of [`Gauge::scale`].
///
/// A step pays for the cell entered and for its rise, so costs are not symmetric, and a landmark would need a
/// distance each way. A step's *length* is twice its cost less the rise in lean, which comes to much the same
/// either way. Along a path those rises add up to the difference between its ends, so one distance gives a bound
/// in both directions.
///
/// Bounds rest on one fact alone: across any step, none of these numbers changes by more than the step's length.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Distances(pub [u16; LANDMARKS + 1]);

impl Distances {
    /// Those of a cell that no landmark reaches.
    pub const UNKNOWN: Self = Self([u16::MAX; LANDMARKS + 1]);
}

/// Empty unless the profile is prepared.
#[derive(Default)]
pub struct Prepared {
    pub regions: Regions,
    pub distances: Vec<Distances>,
    pub gauge: Gauge,
    /// When the regions or the distances last changed, so that undoing any other edit need not copy them.
    pub revision: Revision,
    pub graph: JumpGraph,
}

impl Mirror for Prepared {
    fn make_room(&mut self, source: &Self) -> Allocated {
        self.regions.make_room(&source.regions)?;
        self.distances.make_room(&source.distances)?;
        self.graph.make_room(&source.graph)
    }

    fn mirror(&mut self, Self { regions, distances, gauge, revision, graph }: &Self) {
        if self.revision != *revision {
            self.regions.mirror(regions);
            self.distances.mirror(distances);
        }
        (self.gauge, self.revision) = (*gauge, *revision);
        self.graph.mirror(graph);
    }
}

impl Prepared {
    const MOST_BYTES_A_CELL: usize = 64;

    /// What the regions and the landmarks leave for the graph.
    pub fn spare_bytes(&self, cells: usize) -> usize {
        (Self::MOST_BYTES_A_CELL * cells)
            .saturating_sub(self.regions.bytes() + size_of_val(&self.distances[..]))
    }

    /// Whether it shows that no path leads from the start to `goal`, where the mover fits.
    #[inline]
    pub fn separates(&self, rules: &Rules, goal: Pos) -> bool {
        let (start, goal) = (rules.layout().index(rules.start), rules.layout().index(goal));
        !self.distances.is_empty()
            && rules.tables.classes[start] != IMPASSABLE
            && self.regions.of(start) != self.regions.of(goal)
    }
}
