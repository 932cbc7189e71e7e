//! Jump point search over bit-packed rows and columns, for uniform terrain when any cheapest path will do.

mod graph;
mod leaps;
mod lines;
mod open;
mod prepared;
mod stops;
mod successors;
mod survey;

pub use graph::JumpGraph;
pub use stops::JumpStops;
pub use survey::survey;

use super::{Aids, Landmarks, List, Probe};
use crate::cpu::{Cpu, Job, Lanes};
use crate::grid::Pos;
use crate::memory::Allocated;
use crate::rules::Rules;
use open::{NONE, Node};
use prepared::OverGraph;
use std::array::from_fn;
use successors::Jumper;

/// Costs stay far from wrapping below this, and another kernel takes over above it.
const HIGHEST_COST: u32 = 1 << 29;
/// Keeps one jump across the largest board below `HIGHEST_COST`.
const DEAREST_STEP: u32 = 1 << 15;

#[derive(Default)]
pub struct Scratch {
    open: open::Open,
    landings: leaps::Landings,
    /// Those from the start of a search over the graph.
    first_jumps: Vec<graph::Arrival>,
}

/// Whether this kernel can search a profile's uniform ground.
pub fn suits(rules: &Rules, aids: &Aids) -> bool {
    !aids.jump_stops.is_empty() && step_costs(rules)[1] <= DEAREST_STEP
}

fn step_costs(rules: &Rules) -> [u32; 2] {
    rules.tables.weights(rules.layout().grid).map(|weight| weight * u32::from(rules.tables.cheapest))
}

/// Appends a cheapest path to `goal`. Returns whether there is one, or `None` if this kernel cannot tell.
pub fn find_path(
    cpu: Cpu,
    rules: &Rules,
    aids: &Aids,
    goal: Pos,
    budget: u32,
    scratch: &mut super::Scratch,
    path: &mut List,
) -> Allocated<Option<bool>> {
    let landmarks = Landmarks::toward(rules, &aids.prepared, goal);
    let mut search = Trip { rules, aids, goal, budget, steps: step_costs(rules), landmarks, scratch, path };
    if let Some(landmarks) = landmarks.filter(|_| !aids.prepared.graph.is_empty())
        && let Some(found) = cpu.run(OverGraph { search: &mut search, landmarks, cpu })?
    {
        return Ok(Some(found));
    }
    cpu.run(search)
}

/// The cost between two cells on an empty board.
#[inline(always)]
fn direct([straight, diagonal]: [u32; 2], a: Pos, b: Pos) -> u32 {
    let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    straight * dx.max(dy) + (diagonal - straight) * dx.min(dy)
}

struct Trip<'a> {
    rules: &'a Rules<'a>,
    aids: &'a Aids,
    goal: Pos,
    budget: u32,
    /// What a straight and a diagonal step cost.
    steps: [u32; 2],
    landmarks: Option<Landmarks<'a>>,
    scratch: &'a mut super::Scratch,
    path: &'a mut List,
}

impl Job for Trip<'_> {
    type Output = Allocated<Option<bool>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { rules, aids, goal, budget, steps, landmarks, scratch, path } = self;
        let super::Scratch { frontier, jumps, probe, visited, .. } = scratch;
        let labels = &mut frontier.labels;
        labels.begin(rules.layout());
        let mut jumper = Jumper::<L>::new(rules, &aids.jump_stops, goal, steps, landmarks, labels, jumps)?;
        let (mut count, mut probe_at) = (0, Probe::FIRST);
        while let Some((place, level)) = jumper.open.pop() {
            if level > HIGHEST_COST {
                return Ok(None);
            }
            if level >= jumper.best_cost || level > budget {
                break;
            }
            count += 1;
            if count == probe_at {
                if probe.is_shut_in(rules, super::Walk::Back, goal, count)? {
                    break;
                }
                probe_at = Probe::next(count);
            }
            jumper.expand(place)?;
        }
        *visited = visited.saturating_add(count);
        if jumper.best == NONE || jumper.best_cost > budget {
            return Ok(Some(false));
        }
        write_path(&mut jumper.open.nodes, jumper.best, steps, path)?;
        Ok(Some(true))
    }
}

/// Each jump is diagonal steps and then straight ones. It turns the path's links round.
#[inline(always)]
fn write_path(nodes: &mut [Node], goal: u32, [straight, diagonal]: [u32; 2], path: &mut List) -> Allocated {
    const BLOCK: usize = 16;
    path.reserve(path.len + (nodes[goal as usize].g / straight) as usize + 1 + BLOCK)?;
    let (mut place, mut next) = (goal, NONE);
    while place != NONE {
        (place, next) = (std::mem::replace(&mut nodes[place as usize].parent, next), place);
    }
    let (first, mut node) = (path.len, nodes[next as usize]);
    let (mut key, mut g, mut len) = (node.key, 0u32, first);
    while let Some(&next) = nodes.get(node.parent as usize) {
        let Pos { x: dx, y: dy } = Pos::from_key(next.key) - Pos::from_key(node.key);
        let (slanted, steps) = (dx.abs().min(dy.abs()) as u32, dx.abs().max(dy.abs()) as u32);
        let (across, down) = (dx.signum() as u32, (dy.signum() << Pos::KEY_SHIFT) as u32);
        let along = if dx.abs() > dy.abs() { across } else { down };
        for (count, offset, cost) in
            [(slanted, across.wrapping_add(down), diagonal), (steps - slanted, along, straight)]
        {
            // Whole blocks are written, and the next run writes over what is too much.
            for done in (0..count.max(1)).step_by(BLOCK) {
                let run = |first: u32, change: u32| -> [u32; BLOCK] {
                    from_fn(|place| first.wrapping_add(change.wrapping_mul(done + place as u32)))
                };
                path.keys[len + done as usize..][..BLOCK].copy_from_slice(&run(key, offset));
                path.values[len + done as usize..][..BLOCK].copy_from_slice(&run(g, cost));
            }
            (key, g, len) =
                (key.wrapping_add(offset.wrapping_mul(count)), g + cost * count, len + count as usize);
        }
        node = next;
    }
    path.tags[first..len].fill(0);
    path.len = len;
    path.push(Pos::from_key(key), g, 0)
}
