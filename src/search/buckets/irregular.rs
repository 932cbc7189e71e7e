//! The steps from the cells that a graph does not know.

use super::guide::Guide;
use super::relax::Round;
use crate::grid::{Pos, Rows};
use crate::memory::Allocated;
use crate::rules::{IMPASSABLE, Rules, Via};
use crate::search::general::{Queue, expand};
use crate::search::{Labels, Quest};

pub trait Irregular {
    /// Offers the cells that come after this one.
    fn ask(&mut self, cell: usize, offers: &mut Offers) -> Allocated;

    /// Whether a cell takes a queued label, now that the search has come to it. It may queue others.
    fn admits(&mut self, cell: usize, label: u32, offers: &mut Offers) -> Allocated<bool> {
        Ok(label < offers.labels.get(cell) || label == 0)
    }
}

pub struct Offers<'a> {
    pub rows: &'a Rows,
    pub labels: &'a mut Labels,
    pub round: &'a mut Round,
    pub queue: &'a mut Queue,
    pub guide: &'a dyn Guide,
}

impl Offers<'_> {
    /// For a neighbour whose new label is near enough for the ring.
    #[inline(always)]
    pub fn improve(&mut self, index: usize, label: u32) {
        self.labels.set(index, label);
        self.round.improved.as_flattened_mut()[self.round.improved_len] = index as u32;
        self.round.improved_len += 1;
    }

    #[inline(never)]
    pub fn queue(&mut self, pos: Pos, label: u32) -> Allocated {
        self.queue.push(
            pos,
            label,
            u64::from(label) + u64::from(self.guide.estimate(self.rows.layout.index(pos))),
        )
    }
}

/// Asks the step function.
#[derive(Clone, Copy)]
pub struct ByRules<'a> {
    pub rules: &'a Rules<'a>,
    pub quest: &'a Quest<'a>,
    /// The dearest step that the ring can take.
    pub dearest: u64,
}

impl Irregular for ByRules<'_> {
    fn ask(&mut self, cell: usize, offers: &mut Offers) -> Allocated {
        let (Self { rules, quest, dearest }, spent) = (*self, offers.labels.get(cell));
        expand(rules, offers.rows.pos_at(cell), quest.is_backward, spent == 0, |next, step, via| {
            let index = rules.layout().index(next);
            let Some(g) = quest.budget.pay(spent, step) else { return Ok(()) };
            // No move comes from an impassable cell, unless it is the start.
            let is_passable = rules.tables.classes[index] != IMPASSABLE;
            if !(is_passable || next == rules.start) || g >= offers.labels.get(index) {
                Ok(())
            } else if u64::from(g - spent) <= dearest && matches!(via, Via::Step(_)) && is_passable {
                offers.improve(index, g);
                Ok(())
            } else {
                offers.queue(next, g)
            }
        })
    }
}
