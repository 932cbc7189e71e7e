//! A* that finds each point's jumps by scanning the board.

use super::leaps::{Landing, Leaps};
use super::tree::Tree;
use super::{JumpStops, Loan, Trip, Verdict};
use crate::cpu::{Job, Lanes, prefetch};
use crate::memory::Allocated;
use crate::search::{List, Scratch};

pub struct Scan<'a> {
    pub trip: &'a Trip<'a>,
    pub stops: &'a JumpStops,
    /// No dearer path is looked for, and so no more of the board is scanned than such a path could cross.
    pub highest: u32,
    pub scratch: &'a mut Scratch,
    pub path: &'a mut List,
}

impl Job for Scan<'_> {
    type Output = Allocated<Verdict>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let Self { trip: &trip, stops, highest, scratch, path } = self;
        let (&Trip { rules, goal, gait, landmarks, .. }, Loan { memory, labels, landings, .. }) =
            (&trip, Loan::of(scratch)?);
        let (layout, leaps) =
            (*rules.layout(), Leaps::new(rules, stops, goal, gait, highest / gait.straight));
        labels.begin(&layout);
        let mut tree = Tree::new(&trip, highest, (labels, layout.index(rules.start)), memory)?;
        while let Some((parent, node)) = tree.next()? {
            let found = leaps.from::<L>(node.place, node.g, !L::IS_FALLBACK, landings);
            // Sifting first, without a branch, lets the labels be fetched side by side.
            let mut kept = 0;
            for entry in 0..found.len() {
                let (landing, index) = (found[entry], layout.index(found[entry].place.pos()));
                found[kept] = landing;
                if let Some(landmarks) = &landmarks {
                    prefetch(&landmarks.distances[index]);
                }
                kept += usize::from(tree.may_gain(index, landing.place, landing.g));
            }
            for &Landing { place, g } in &found[..kept] {
                let (pos, index) = (place.pos(), layout.index(place.pos()));
                tree.offer(
                    (index, place, g),
                    parent,
                    #[inline(always)]
                    || (pos != goal).then_some(trip.estimate::<L>(pos, trip.distances().get(index))),
                )?;
            }
        }
        tree.finish::<L>(path)
    }
}
