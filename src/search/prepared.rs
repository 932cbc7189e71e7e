//! What `prepare` learns about a profile. It holds while no entry cost falls and no link changes, because
//! every other rule and edit, but for the `entry` of an edge, only forbids steps or makes them dearer.

use super::jump::JumpGraph;
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Pos;
use crate::memory::mirror_fields;
use crate::rules::{Rules, Tables};

pub const LANDMARKS: usize = 16;

/// A cell's distance from each landmark, in units of [`Prepared::scale`].
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Distances(pub [u16; LANDMARKS]);

/// Empty unless the profile is prepared.
#[derive(Default)]
pub struct Prepared {
    /// Passable cells between which there can be no path have different numbers. Impassable ones have 0.
    pub regions: Vec<u32>,
    /// Empty too if the board has links.
    pub distances: Vec<Distances>,
    pub scale: u32,
    pub graph: JumpGraph,
}
mirror_fields!(Prepared { owned: regions, distances, graph; plain: scale });

impl Prepared {
    const MOST_BYTES_A_CELL: usize = 64;

    /// What the regions and the landmarks leave for the graph.
    pub fn spare_bytes(&self, cells: usize) -> usize {
        (Self::MOST_BYTES_A_CELL * cells)
            .saturating_sub(size_of_val(&self.regions[..]) + size_of_val(&self.distances[..]))
    }

    /// The length of a step between cells of these entry costs, the same either way.
    ///
    /// A step pays for the cell entered, so costs are not symmetric, and a landmark would need a distance each
    /// way. This length is at most twice the step's cost less `lightest` x the rise in entry cost. Along a path
    /// those rises add up to the difference between its ends, so one distance gives a bound in both directions.
    #[inline(always)]
    pub fn length(a: u32, b: u32, weight: u32, lightest: u32) -> u64 {
        2 * u64::from(weight) * u64::from(a.min(b)) + u64::from(lightest) * u64::from(a.abs_diff(b))
    }

    /// Whether it shows that no path leads to `goal`, where the mover fits.
    #[inline]
    pub fn separates(&self, rules: &Rules, goal: Pos) -> bool {
        let (a, b) = (rules.layout().index(rules.start), rules.layout().index(goal));
        matches!((self.regions.get(a), self.regions.get(b)), (Some(&a), Some(&b)) if a != b && a != 0)
    }
}

/// A lower bound on the cost to one goal, from the landmarks.
#[derive(Clone, Copy)]
pub struct Landmarks<'a> {
    pub tables: &'a Tables,
    pub distances: &'a [Distances],
    pub start: &'a Distances,
    pub goal: &'a Distances,
    start_cost: i64,
    scale: i64,
    lightest: i64,
    goal_cost: i64,
}

impl<'a> Landmarks<'a> {
    /// `None` if there are no landmarks, they know nothing of the start, or a kind of edge may undercut them.
    #[inline]
    pub fn toward(rules: &Rules<'a>, prepared: &'a Prepared, goal: Pos) -> Option<Self> {
        let (tables, layout) = (rules.tables, rules.layout());
        let (distances, start, goal) =
            (&prepared.distances[..], layout.index(rules.start), layout.index(goal));
        let (start_cost, goal_cost) = (tables.class_cost(start).into(), tables.class_cost(goal).into());
        let (scale, lightest) =
            (prepared.scale.into(), tables.weights(layout.grid).into_iter().min()?.into());
        let landmarks = Self {
            tables,
            distances,
            start: distances.get(start)?,
            goal: &distances[goal],
            start_cost,
            scale,
            lightest,
            goal_cost,
        };
        (start_cost != 0 && tables.profile.edge_entries().next().is_none()).then_some(landmarks)
    }

    /// The greater of `estimate` and the bound at a cell.
    #[inline(always)]
    pub fn raise<L: Lanes>(&self, estimate: u32, index: usize) -> u32 {
        let gap = L::widest_gap(&self.distances[index].0, &self.goal.0);
        (self.bound(gap, self.tables.class_cost(index)) as i32).max(estimate as i32) as u32
    }

    /// The bounds on a cell's cost from the start, and to the goal.
    pub fn bounds(&self, cpu: Cpu, index: usize) -> [i64; 2] {
        cpu.run(Bounds(self, index))
    }

    /// No bound is higher.
    pub fn highest(&self) -> u64 {
        self.bound(u16::MAX, 0) as u64
    }

    /// The bound at a cell of this entry cost, whose distances differ from the goal's by at most `gap`.
    #[inline(always)]
    pub fn bound(&self, gap: u16, entry_cost: u32) -> i64 {
        (self.scale * i64::from(gap) + self.lightest * (self.goal_cost - i64::from(entry_cost))) >> 1
    }
}

struct Bounds<'a>(&'a Landmarks<'a>, usize);

impl Job for Bounds<'_> {
    type Output = [i64; 2];

    #[inline(always)]
    fn run<L: Lanes>(self) -> [i64; 2] {
        let Self(landmarks, index) = self;
        let (here, entry_cost) = (&landmarks.distances[index].0, landmarks.tables.class_cost(index));
        let behind = landmarks.scale * i64::from(L::widest_gap(here, &landmarks.start.0))
            + landmarks.lightest * (i64::from(entry_cost) - landmarks.start_cost);
        [behind >> 1, landmarks.bound(L::widest_gap(here, &landmarks.goal.0), entry_cost)]
    }
}
