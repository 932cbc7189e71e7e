//! Expands a jump point: which of its jumps improve on what is known, and where they are queued.

use super::leaps::{ANY, Landings, Leaps};
use super::open::{NONE, Open};
use super::{JumpStops, Scratch, direct};
use crate::cpu::{Lanes, prefetch};
use crate::grid::{Direction, Layout, Pos};
use crate::memory::Allocated;
use crate::rules::Rules;
use crate::search::{Labels, Landmarks};
use std::marker::PhantomData;

pub struct Jumper<'a, L> {
    layout: Layout,
    leaps: Leaps<'a>,
    landings: &'a mut Landings,
    goal: Pos,
    steps: [u32; 2],
    landmarks: Option<Landmarks<'a>>,
    labels: &'a mut Labels,
    pub open: &'a mut Open,
    /// The node by which the goal has been reached most cheaply.
    pub best: u32,
    pub best_cost: u32,
    lanes: PhantomData<L>,
}

impl<'a, L: Lanes> Jumper<'a, L> {
    #[inline(always)]
    pub fn new(
        rules: &'a Rules<'a>,
        stops: &'a JumpStops,
        goal: Pos,
        steps: [u32; 2],
        landmarks: Option<Landmarks<'a>>,
        labels: &'a mut Labels,
        Scratch { open, landings, .. }: &'a mut Scratch,
    ) -> Allocated<Self> {
        let (layout, leaps) = (*rules.layout(), Leaps::new(rules, stops, goal, steps));
        landings.reserve()?;
        let mut jumper = Self {
            layout,
            leaps,
            landings,
            goal,
            steps,
            landmarks,
            labels,
            open,
            best: NONE,
            best_cost: u32::MAX,
            lanes: PhantomData,
        };
        let first_f = jumper.estimate(rules.start);
        jumper.open.begin(steps[0], first_f)?;
        jumper.reach(rules.start, 0, NONE, ANY)?;
        Ok(jumper)
    }

    #[inline(always)]
    fn estimate(&self, pos: Pos) -> u32 {
        let direct = direct(self.steps, pos, self.goal);
        let Some(landmarks) = &self.landmarks else { return direct };
        landmarks.raise::<L>(direct, self.layout.index(pos))
    }

    #[inline(always)]
    fn reach(&mut self, pos: Pos, g: u32, parent: u32, direction: Direction) -> Allocated {
        self.labels.set(self.layout.index(pos), g);
        let place = self.open.record(pos.key(), g, parent, direction)?;
        if pos == self.goal {
            (self.best, self.best_cost) = (place, g);
        } else {
            self.open.queue(place, g + self.estimate(pos));
        }
        Ok(())
    }

    #[inline(always)]
    pub fn expand(&mut self, place: u32) -> Allocated {
        let node = self.open.nodes[place as usize];
        let pos = Pos::from_key(node.key);
        if self.labels.get(self.layout.index(pos)) != node.g {
            return Ok(());
        }
        let found = self.leaps.from::<L>(pos, node.g, node.direction(), !L::IS_FALLBACK, self.landings);
        // Sifting first, without a branch, lets the labels be fetched side by side. No two land on one cell.
        let mut kept = 0;
        for place in 0..found.len() {
            let (landing, index) = (found[place], self.layout.index(found[place].pos()));
            found[kept] = landing;
            if let Some(landmarks) = &self.landmarks {
                prefetch(&landmarks.distances[index]);
            }
            kept += usize::from(landing.g < self.labels.get(index));
        }
        for entry in 0..kept {
            let landing = self.landings.get(entry);
            self.reach(landing.pos(), landing.g, place, landing.direction())?;
        }
        Ok(())
    }
}
