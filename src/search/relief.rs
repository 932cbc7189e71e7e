//! The risk that no way to a goal can avoid.
//!
//! Labels settle by risk, so a search for a goal amid danger would first flood all that is safe. Taking that risk off
//! the steps near the goal changes no choice, and brings the goal level with the start.

use super::general::{Queue, Queued, expand};
use super::{Labels, OVER};
use crate::grid::Pos;
use crate::memory::Allocated;
use crate::rules::{Perils, Rules};

/// From any cell, the way to the goal risks at least `whole`, less the cell's own relief.
#[derive(Clone, Copy)]
pub struct Relief<'a> {
    pub goal: usize,
    pub whole: u32,
    /// The least risk from each cell to the goal, where that is below `whole`. Without it only the goal has relief.
    pub onward: Option<&'a Labels>,
}

impl Relief<'_> {
    #[inline(always)]
    pub fn at(&self, index: usize) -> u32 {
        match self.onward {
            Some(onward) => self.whole.saturating_sub(onward.get(index)),
            None => self.whole * u32::from(index == self.goal),
        }
    }
}

/// Searches back from the goal by risk, through at most so many cells. Returns a risk below which `onward` is exact,
/// or `None` if no move leads to the goal.
#[inline(never)]
pub fn survey(
    rules: &Rules,
    perils: &Perils,
    (goal, allowance): (Pos, usize),
    onward: &mut Labels,
    queue: &mut Queue,
) -> Allocated<Option<u32>> {
    let (layout, mut left) = (rules.layout(), allowance);
    onward.begin(layout);
    queue.clear();
    onward.set(layout.index(goal), 0);
    queue.push(goal, 0, 0)?;
    while let Some(Queued { pos: to, g: risk, .. }) = queue.pop() {
        if risk > onward.get(layout.index(to)) {
            continue;
        }
        if to == rules.start || left == 0 || risk > OVER / 2 {
            return Ok(Some(risk));
        }
        left -= 1;
        let offer: &mut dyn FnMut(Pos, _, _) -> _ = &mut |from, _, _| {
            let risk = risk + u32::from(rules.step_risk(perils, from, to));
            let goes_on = from == rules.start
                || (rules.fits(from)
                    && rules.blocker(from).is_none()
                    && rules.leave_cost(from, false).is_some());
            if !goes_on || risk >= onward.get(layout.index(from)) {
                return Ok(());
            }
            onward.set(layout.index(from), risk);
            queue.push(from, risk, risk.into())
        };
        expand(rules, to, true, true, offer)?;
    }
    Ok(None)
}
