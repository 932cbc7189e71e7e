//! Jump point search over bit-packed rows and columns, for uniform terrain.
//!
//! It gives the default path on square4, and on square8 under strict corners where a diagonal costs from as much as
//! a straight step to just under twice that. There, each turn of that path is one that [`leaps`] allows, so the
//! path is a chain of jumps, and [`gait`] says which of two equally cheap jumps it takes.

mod detours;
mod gait;
mod graph;
mod holders;
mod leaps;
mod lines;
mod open;
mod points;
mod prepared;
mod repair;
mod scan;
mod stops;
mod trail;
mod tree;
mod upkeep;

pub use graph::{JumpGraph, survey};
pub use upkeep::KeptStops;

use super::prepared::Distances;
use super::{Aids, Labels, Landmarks, List, Walk};
use crate::cpu::{Cpu, Lanes};
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::Rules;
use gait::Gait;
use holders::Merits;
use leaps::{Landings, NO_LANDINGS};
use points::Arrival;
use prepared::OverGraph;
use scan::Scan;
use stops::JumpStops;
use tree::Memory;

/// Costs stay far from wrapping below this, and another kernel takes over above it.
const HIGHEST_COST: u32 = 1 << 29;
/// Keeps one jump across the largest board below `HIGHEST_COST`.
const DEAREST_STEP: u32 = 1 << 15;

#[derive(Default)]
pub struct Scratch {
    nodes: Vec<tree::Node>,
    open: open::Open,
    merits: Merits,
    /// One, once the kernel has run.
    landings: Vec<Landings>,
    /// Those from the start of a search over the graph.
    first_jumps: Vec<Arrival>,
    detours: detours::Detours,
}

/// [`Fallible::try_push`] for an inner loop: the item stays in registers. These lists can be a good share of a
/// searcher's memory, so they grow by less than doubling.
#[inline(always)]
fn push<T>(items: &mut Vec<T>, item: T) -> Allocated {
    #[cold]
    #[inline(never)]
    fn grow<T>(items: &mut Vec<T>) -> Allocated {
        items.room_for(items.len() + items.len() / 8 + 128)
    }
    while items.len() == items.capacity() {
        grow(items)?;
    }
    items.push(item);
    Ok(())
}

/// A searcher's memory, in parts that can be borrowed apart.
struct Loan<'a> {
    memory: Memory<'a>,
    labels: &'a mut Labels,
    merits: &'a mut Merits,
    landings: &'a mut Landings,
    first_jumps: &'a mut Vec<Arrival>,
}

impl<'a> Loan<'a> {
    #[inline(always)]
    fn of(scratch: &'a mut super::Scratch) -> Allocated<Self> {
        let super::Scratch { frontier, jumps, probe, visited, .. } = scratch;
        jumps.begin()?;
        let Scratch { nodes, open, merits, landings, first_jumps, .. } = jumps;
        let (memory, labels) = (Memory { nodes, open, probe, visited }, &mut frontier.labels);
        Ok(Self { memory, labels, merits, landings: &mut landings[0], first_jumps })
    }
}

impl Scratch {
    #[inline(never)]
    fn begin(&mut self) -> Allocated {
        self.merits.clear(&self.nodes);
        self.nodes.clear();
        self.first_jumps.clear();
        if self.landings.is_empty() { self.landings.grow_to(1, NO_LANDINGS) } else { Ok(()) }
    }
}

/// Whether this kernel can search a profile's uniform ground.
pub fn suits(rules: &Rules, aids: &Aids) -> bool {
    aids.jump_stops.get().is_some() && gait(rules).diagonal <= DEAREST_STEP
}

fn gait(rules: &Rules) -> Gait {
    let grid = rules.layout().grid;
    Gait::new(grid, rules.tables.weights(grid).map(|weight| weight * u32::from(rules.tables.cheapest)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Jumps,
    Detours,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Found,
    /// There is no path in the part of the board that was in sight.
    None,
    /// Any path is dearer than was looked for.
    Dearer,
}

#[derive(Clone, Copy)]
pub struct Trip<'a> {
    rules: &'a Rules<'a>,
    goal: Pos,
    gait: Gait,
    any_optimal: bool,
    landmarks: Option<Landmarks<'a>>,
}

impl Trip<'_> {
    #[inline(never)]
    fn scan(
        &self,
        cpu: Cpu,
        stops: &JumpStops,
        highest: u32,
        scratch: &mut super::Scratch,
        path: &mut List,
    ) -> Allocated<Verdict> {
        cpu.run(Scan { trip: self, stops, highest, scratch, path })
    }

    /// Units only take paths away, so the default path without them is the default with them, unless one is on it.
    #[inline(never)]
    fn over_graph(
        &self,
        cpu: Cpu,
        graph: &JumpGraph,
        highest: u32,
        scratch: &mut super::Scratch,
        path: &mut List,
    ) -> Allocated<Option<Verdict>> {
        let (first, rules) = (path.len, self.rules);
        let verdict = cpu.run(OverGraph { trip: self, graph, highest, cpu, scratch, path })?;
        if rules.heeds_units && (first + 1..path.len).any(|entry| rules.blocker(path.pos(entry)).is_some()) {
            path.len = first;
            return Ok(None);
        }
        Ok(Some(verdict))
    }

    /// Each cell's from the landmarks, or none.
    #[inline(always)]
    fn distances(&self) -> &[Distances] {
        self.landmarks.map_or(&[], |landmarks| landmarks.distances)
    }

    /// A lower bound on the cost from `pos` to the goal.
    #[inline(always)]
    fn estimate<L: Lanes>(&self, pos: Pos, distances: Option<&Distances>) -> u32 {
        let direct = self.gait.direct(pos, self.goal);
        let (Some(landmarks), Some(distances)) = (&self.landmarks, distances) else { return direct };
        direct.max(landmarks.bound::<L>(distances))
    }
}

/// Appends the default path to `goal`, or with `any_optimal` a cheapest. Returns whether there is one within the
/// budget and which kernel told, or `None` if none of these can.
pub fn find_path(
    cpu: Cpu,
    rules: &Rules,
    aids: &Aids,
    (goal, budget, any_optimal): (Pos, u32, bool),
    scratch: &mut super::Scratch,
    path: &mut List,
) -> Allocated<Option<(bool, Method)>> {
    let (layout, gait, graph) = (rules.layout(), gait(rules), &aids.prepared.graph);
    let Some(stops) = aids.jump_stops.get() else { return Ok(None) };
    if goal == rules.start {
        return path.push(goal, 0, 0).map(|()| Some((true, Method::Jumps)));
    }
    let landmarks = Landmarks::toward(rules, &aids.prepared, goal);
    let trip = &Trip { rules, goal, gait, any_optimal, landmarks };
    let highest = budget.min(HIGHEST_COST);
    let told = |verdict, method| {
        Ok((verdict != Verdict::Dearer || highest == budget).then_some((verdict == Verdict::Found, method)))
    };

    // On open ground a jump scans to the edge of the board, so a near goal is first looked for near by.
    let is_near = |radius: u32| 8 * radius < layout.width.max(layout.height) as u32;
    let mut radius = (2 * layout.distance(rules.start, goal) + 12).min(highest / gait.straight + 1);
    let mut tries_graph = !graph.is_empty() && rules.fits(rules.start);
    if tries_graph && !is_near(radius) {
        if let Some(verdict) = trip.over_graph(cpu, graph, highest, scratch, path)? {
            return told(verdict, Method::Jumps);
        }
        tries_graph = false;
    }
    if gait.is_four_way
        && stops.is_scattered()
        && let Some(verdict) = detours::find_path(trip, stops, highest, scratch, path)?
    {
        return told(verdict, Method::Detours);
    }
    while is_near(radius) {
        let highest = highest.min(radius * gait.straight);
        let verdict = trip.scan(cpu, stops, highest, scratch, path)?;
        if verdict == Verdict::Found || highest == budget {
            return Ok(Some((verdict == Verdict::Found, Method::Jumps)));
        }
        if scratch.probe.is_shut_in(rules, Walk::Back, goal, 64 * radius)? {
            return told(Verdict::None, Method::Jumps);
        }
        radius *= 4;
    }
    if tries_graph && let Some(verdict) = trip.over_graph(cpu, graph, highest, scratch, path)? {
        return told(verdict, Method::Jumps);
    }
    told(trip.scan(cpu, stops, highest, scratch, path)?, Method::Jumps)
}
