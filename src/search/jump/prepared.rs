//! A* over a profile's jump graph. It knows nothing of units, so its path holds only if none is on it.

use super::leaps::{ANY, Leaps, Reach};
use super::open::{NONE, Node};
use super::{HIGHEST_COST, Scratch, Trip, direct, write_path};
use crate::cpu::{Cpu, Job, Lanes, prefetch};
use crate::grid::{Layout, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Class, IMPASSABLE};
use crate::search::Landmarks;

/// Jumps are sifted so many at a time.
const BATCH: usize = 32;

pub struct OverGraph<'s, 'a> {
    pub search: &'s mut Trip<'a>,
    pub landmarks: Landmarks<'a>,
    pub cpu: Cpu,
}

impl Job for OverGraph<'_, '_> {
    type Output = Allocated<Option<bool>>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self {
            search: &mut Trip { rules, aids, goal, budget, steps, ref mut scratch, ref mut path, .. },
            landmarks,
            cpu,
        } = self;
        let (labels, visited) = (&mut scratch.frontier.labels, &mut scratch.visited);
        let Scratch { open, landings, first_jumps } = &mut scratch.jumps;
        let (layout, graph) = (*rules.layout(), &aids.prepared.graph);
        let leaps = Leaps::aimless(&layout, &graph.stops);
        landings.reserve()?;
        first_jumps.clear();
        let visit = &mut |pos, last| first_jumps.try_push(graph.arrival(pos, last));
        cpu.run(Reach { leaps: &leaps, pos: rules.start, came: ANY, landings, visit })?;
        let last_jump =
            LastJump { layout, classes: &rules.tables.classes, goal, clear: leaps.clear_round(goal) };

        labels.begin(&layout);
        open.begin(steps[0], direct(steps, rules.start, goal))?;
        // A node's key is the arrival of its jump, until the path is written.
        let (mut place, mut pos, mut g, mut jumps) =
            (open.record(NONE, 0, NONE, 0)?, rules.start, 0, &first_jumps[..]);
        let (mut best, mut best_cost, mut level, mut count) = (NONE, u32::MAX, 0, 0);
        let mut kept = [(0, 0); BATCH];
        'search: loop {
            let whole = g + direct(steps, pos, goal);
            if (level..best_cost).contains(&whole) && last_jump.sees_goal(pos) {
                (best, best_cost, jumps) = (place, whole, &[]);
            }
            for jumps in jumps.chunks(BATCH) {
                let mut len = 0;
                for &arrival in jumps {
                    let (number, cost) = (arrival as usize / 4, g + direct(steps, pos, graph.pos(arrival)));
                    prefetch(graph.distances.as_ptr().wrapping_add(number));
                    kept[len % BATCH] = (arrival, cost);
                    len += usize::from(cost < labels.get(number));
                }
                for &(arrival, cost) in &kept[..len] {
                    let number = arrival as usize / 4;
                    prefetch(graph.jumps.as_ptr().wrapping_add(graph.firsts[arrival as usize] as usize));
                    labels.set(number, cost);
                    let bound = landmarks.bound::<L>(&graph.distances[number]);
                    let node = open.record(arrival, cost, place, 0)?;
                    open.queue(node, cost + direct(steps, graph.pos(arrival), goal).max(bound));
                }
            }
            let node = loop {
                let Some(next) = open.pop() else { break 'search };
                (place, level) = next;
                if level > HIGHEST_COST {
                    return Ok(None);
                }
                if level >= best_cost || level > budget {
                    break 'search;
                }
                let node = open.nodes[place as usize];
                if labels.get(node.key as usize / 4) == node.g {
                    break node;
                }
            };
            (pos, g) = (graph.pos(node.key), node.g);
            (jumps, count) = (graph.jumps_after(node.key), count + 1);
        }
        *visited = visited.saturating_add(count);
        if best == NONE || best_cost > budget {
            return Ok(Some(false));
        }
        let (last, first) = (open.record(goal.key(), best_cost, best, 0)?, path.len);
        while let Some(Node { key, parent, .. }) = open.nodes.get_mut(best as usize) {
            *key = if *parent == NONE { rules.start.key() } else { graph.pos(*key).key() };
            best = *parent;
        }
        write_path(&mut open.nodes, last, steps, path)?;
        if rules.heeds_units && (first + 1..path.len).any(|entry| rules.blocker(path.pos(entry)).is_some()) {
            path.len = first;
            return Ok(None);
        }
        Ok(Some(true))
    }
}

/// The goal is no jump point, so each point that may lead to it in one jump is tried.
struct LastJump<'a> {
    layout: Layout,
    classes: &'a [Class],
    goal: Pos,
    /// The passable cells in line beside the goal, in each straight direction.
    clear: [u32; 4],
}

impl LastJump<'_> {
    #[inline(always)]
    fn sees_goal(&self, from: Pos) -> bool {
        let Pos { x, y } = self.goal - from;
        let side = if x.abs() > y.abs() { usize::from(x < 0) } else { 2 + usize::from(y < 0) };
        if x.abs().abs_diff(y.abs()) > self.clear[side] {
            return false;
        }
        let (across, down) = (x.signum() as isize, y.signum() as isize * self.layout.stride() as isize);
        let is_open = |index: isize| self.classes[index as usize] != IMPASSABLE;
        (0..x.abs().min(y.abs()) as isize).all(|step| {
            let index = self.layout.index(from) as isize + step * (across + down);
            is_open(index + across) & is_open(index + down) & is_open(index + across + down)
        })
    }
}
