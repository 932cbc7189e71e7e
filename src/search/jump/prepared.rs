//! A* over a profile's jump graph, which knows nothing of units.

use super::gait::{ANY, Gait, Place};
use super::leaps::{Leaps, Reach};
use super::tree::Tree;
use super::{JumpGraph, Loan, Trip, Verdict};
use crate::cpu::{Cpu, Job, Lanes, prefetch};
use crate::grid::{Layout, Pos};
use crate::memory::Allocated;
use crate::rules::{Class, IMPASSABLE};
use crate::search::{List, Scratch};

/// Jumps are sifted so many at a time.
const BATCH: usize = 32;

pub struct OverGraph<'a> {
    pub trip: &'a Trip<'a>,
    pub graph: &'a JumpGraph,
    pub highest: u32,
    pub cpu: Cpu,
    pub scratch: &'a mut Scratch,
    pub path: &'a mut List,
}

impl Job for OverGraph<'_> {
    type Output = Allocated<Verdict>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { trip: &trip, graph, highest, cpu, scratch, path } = self;
        let (&Trip { rules, goal, gait, .. }, Loan { memory, merits, landings, first_jumps, .. }) =
            (&trip, Loan::of(scratch)?);
        let (layout, points) = (*rules.layout(), &graph.points);
        let (leaps, mut room) = (&Leaps::aimless(&layout, &graph.stops), Ok(()));
        let visit = &mut |place| room = room.and(super::push(first_jumps, points.arrival(place)));
        cpu.run(Reach { leaps, from: Place::new(rules.start, ANY), landings, visit });
        room?;
        let last_jump =
            LastJump { layout, classes: &rules.tables.classes, gait, goal, clear: leaps.clear_round(goal) };

        // A point's slot is its number. The two ends need be no points, and have the slots after those.
        let (cells, all_jumps, distances) = (points.cells(), &graph.jumps[..], &graph.distances[..]);
        let (listings, start_slot, goal_slot) =
            (&points.listings[..cells.len()], cells.len(), cells.len() + 1);
        let mut tree = Tree::new(&trip, highest, (merits.begin(goal_slot + 1)?, start_slot), memory)?;
        let mut kept = [(0, Place::ORIGIN, 0); BATCH];
        while let Some((parent, node)) = tree.next()? {
            let pos = node.place.pos();
            let whole = node.g + gait.direct(pos, goal);
            if tree.awaits(whole)
                && let Some(end) = last_jump.from(node.place)
                && tree.may_gain(goal_slot, end, whole)
            {
                tree.offer((goal_slot, end, whole), parent, || None)?;
                if trip.any_optimal {
                    continue;
                }
            }
            let jumps = match listings.get(node.slot as usize) {
                Some(listing) => &all_jumps[listing.after(node.place.direction())],
                None => &first_jumps[..],
            };
            for jumps in jumps.chunks(BATCH) {
                let mut len = 0;
                for &arrival in jumps {
                    let number = arrival as usize / 4;
                    let place = cells[number].entered(arrival as usize % 4);
                    let g = node.g + gait.direct(pos, place.pos());
                    prefetch(distances.as_ptr().wrapping_add(number));
                    kept[len % BATCH] = (number as u32, place, g);
                    len += usize::from(tree.may_gain(number, place, g));
                }
                for &(number, place, g) in &kept[..len] {
                    let number = number as usize;
                    prefetch(all_jumps.as_ptr().wrapping_add(listings[number].first as usize));
                    tree.offer(
                        (number, place, g),
                        parent,
                        #[inline(always)]
                        || {
                            let stored = || trip.distances().get(layout.index(place.pos()));
                            Some(trip.estimate::<L>(place.pos(), distances.get(number).or_else(stored)))
                        },
                    )?;
                }
            }
        }
        tree.finish::<L>(path)
    }
}

/// The goal is no jump point, so each point that may lead to it in one jump is tried.
struct LastJump<'a> {
    layout: Layout,
    classes: &'a [Class],
    gait: Gait,
    goal: Pos,
    /// The passable cells in line beside the goal, in each straight direction.
    clear: [u32; 4],
}

impl LastJump<'_> {
    /// How one jump enters the goal, if it can.
    #[inline(always)]
    fn from(&self, from: Place) -> Option<Place> {
        let [lead, tail] = self.gait.runs(from.pos(), self.goal);
        if tail.steps > self.clear[Layout::opposite_bearing(tail.direction) % 4] {
            return None;
        }
        let Pos { x, y } = Layout::SQUARE_OFFSETS[lead.direction];
        let (across, down) = (x as isize, y as isize * self.layout.stride() as isize);
        // On square4 nothing is across, and the cell itself is passable.
        let is_open = |index: isize| self.classes[index as usize] != IMPASSABLE;
        let is_clear = (0..lead.steps as isize).all(|step| {
            let index = self.layout.index(from.pos()) as isize + step * (across + down);
            is_open(index + across) & is_open(index + down) & is_open(index + across + down)
        });
        let last = [tail, lead].into_iter().find(|run| run.steps > 0);
        is_clear.then(|| last.map_or(from, |run| Place::new(self.goal, run.direction)))
    }
}
