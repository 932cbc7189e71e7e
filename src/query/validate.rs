//! Checking a move that came from elsewhere.

use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Work, returnable};
use crate::error::Result;
use crate::grid::Cell;
use crate::map::Map;
use crate::memory::Allocated;
use crate::rules::{Reason, Rules, Step};

impl Searcher {
    /// Checks a move, which begins with the start, and lists it up to its last legal stop.
    pub fn validate(&mut self, map: &Map, mover: &Mover, budget: u32, cells: &[Cell]) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            let rules = mover.rules(map, exceptions)?;
            let barred = work.walk(&rules, budget, cells)?;
            let path = &mut work.path;
            let cannot_stop = !rules.is_stop(path.pos(path.len - 1));
            while !rules.is_stop(path.pos(path.len - 1)) {
                path.len -= 1;
            }
            returnable(path.last_value())?;
            let (step, reason) = match barred {
                Some(barred) => barred,
                None if cannot_stop => (cells.len() - 1, Reason::NotAStop),
                None => return Ok(Summary::of_path(Outcome::Legal, path)),
            };
            let pos = |step: usize| rules.layout().pos(cells[step]);
            let in_the_way = match reason {
                Reason::Unit => pos(step).and_then(|pos| rules.blocker(pos)),
                Reason::NotAStop => pos(step).and_then(|pos| rules.occupant(pos)),
                // A zone has ended the move, or else bars the step into it.
                Reason::Zone => pos(step - 1)
                    .filter(|&pos| rules.leave_cost(pos, step == 1).is_none())
                    .or(pos(step))
                    .and_then(|pos| rules.zone_holder(pos)),
                _ => None,
            };
            let unit = in_the_way.map(|other| other.id);
            Ok(Summary {
                reason: Some(reason),
                step: step as u32,
                unit,
                ..Summary::of_path(Outcome::Illegal, path)
            })
        })
    }
}

impl Work {
    /// Lists the start and then `cells` for as long as they are one legal, affordable move.
    /// Returns the index of the first that is not, and why.
    pub(super) fn walk(
        &mut self,
        rules: &Rules,
        budget: u32,
        cells: &[Cell],
    ) -> Allocated<Option<(usize, Reason)>> {
        let (layout, mut from, mut spent) = (rules.layout(), rules.start, 0);
        let budget = rules.budget(budget);
        self.path.push(from, 0, 0)?;
        if cells.first() != Some(&layout.cell(from)) {
            return Ok(Some((0, Reason::WrongStart)));
        }
        for (step, &cell) in cells.iter().enumerate().skip(1) {
            let taken = rules.leave_cost(from, step == 1).ok_or(Reason::Zone).and_then(|leaving| {
                let to = layout.pos(cell).ok_or(Reason::OffBoard)?;
                let pay = |step: Step| budget.pay(spent, Step { cost: step.cost + leaving, ..step });
                let total = rules.steps_between(from, to)?.into_iter().flatten().filter_map(pay).min();
                Ok((to, total.ok_or(Reason::OverBudget)?))
            });
            match taken {
                Ok(taken) => (from, spent) = taken,
                Err(reason) => return Ok(Some((step, reason))),
            }
            self.path.push(from, spent, 0)?;
        }
        Ok(None)
    }
}
