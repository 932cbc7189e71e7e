//! The cost and next step toward the nearest goal, from everywhere.

use super::{Answer, Mover, Searcher, Shape, Summary, Work};
use crate::error::{Error, Result};
use crate::grid::{Cell, Pos};
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Budget, Rules};
use crate::search::labelled::Labelled;
use crate::search::{OVER, Quest, Scratch, Tag};

/// What `field_with` may be asked besides its goals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldOptions<'a> {
    values: &'a [i32],
    budget: Option<u32>,
}

impl<'a> FieldOptions<'a> {
    /// What each goal costs to begin with. Give one for every goal, or none. Read the costs with
    /// [`Entry::signed_value`](crate::Entry::signed_value).
    pub fn values(self, values: &'a [i32]) -> Self {
        Self { values, ..self }
    }

    /// Leaves out each position whose cost is more than this above the lowest value of a goal.
    pub fn budget(self, budget: u32) -> Self {
        Self { budget: Some(budget), ..self }
    }
}

impl Searcher {
    /// Every position from which a goal can be reached, with the cost to the nearest and the next step.
    ///
    /// Zones and exhaustion are left out. A goal may be occupied, and one where the mover does not fit is dropped.
    pub fn field(&mut self, map: &Map, mover: &Mover, goals: &[Cell]) -> Result<Answer<'_>> {
        self.field_with(map, mover, goals, &FieldOptions::default())
    }

    /// As [`Self::field`], with options.
    pub fn field_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        goals: &[Cell],
        &FieldOptions { values, budget }: &FieldOptions,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Field, |exceptions, work| {
            let rules = mover.rules_anywhere(map, exceptions)?.without_zones();
            if !values.is_empty() && values.len() != goals.len() {
                return Err(Error::ValueCount { name: "goals", values: values.len(), cells: goals.len() });
            }
            let budget = Budget::plain(budget.unwrap_or(OVER));
            let lowest = work.list_goals(&rules, goals, values, budget)?;
            let Work { choice, scratch, sources, source_values, goals, area, .. } = work;
            area.begin(rules.layout());
            let quest =
                Quest { is_backward: true, budget, values: source_values, ..Quest::flood(&rules, OVER) };
            choice.flood(&rules, &quest, sources, scratch)?;
            let Scratch { frontier, marks, .. } = scratch;
            let list = |labelled: Labelled| {
                Labelled { goals, ..labelled }.list::<true>(choice.cpu, marks, budget.highest, area)
            };
            if !choice.read(&rules, frontier, list)? {
                return Err(Error::CostOverflow);
            }
            for (key, label) in goals.iter().map(|&goal| ((goal >> 32) as u32, goal as u32)) {
                // A way on may cost just what it does to stay.
                if let Some(entry) =
                    area.find(Pos::from_key(key)).filter(|&entry| area.values[entry] == label)
                {
                    area.tags[entry] &= Tag::MARKS;
                }
            }
            for value in area.values[..area.len].iter_mut().take_while(|_| lowest != 0) {
                *value = lowest.checked_add_unsigned(*value).ok_or(Error::CostOverflow)?.cast_unsigned();
            }
            Ok(Summary::default())
        })
    }
}

impl Work {
    /// Lists the sources of a field, and returns the lowest value, from which its labels are counted.
    fn list_goals(&mut self, rules: &Rules, cells: &[Cell], values: &[i32], budget: Budget) -> Result<i32> {
        let Self { sources, source_values, goals, .. } = self;
        sources.clear();
        source_values.clear();
        goals.clear();
        let fitting = |&cell: &Cell| rules.layout().pos(cell).filter(|&goal| rules.fits(goal));
        if values.is_empty() {
            cells.iter().filter_map(fitting).try_for_each(|goal| sources.try_push(goal))?;
            return Ok(0);
        }
        let valued = cells.iter().zip(values).filter_map(|(cell, &value)| Some((fitting(cell)?, value)));
        let lowest = valued.clone().map(|(_, value)| value).min().unwrap_or(0);
        let mut add = |pos, label| sources.try_push(pos).and_then(|()| source_values.try_push(label));
        for (goal, value) in valued {
            let label = value.abs_diff(lowest).min(OVER);
            if label > budget.highest {
                continue;
            }
            goals.try_push(u64::from(goal.key()) << 32 | u64::from(label))?;
            add(goal, label)?;
            // No way passes through an occupied goal, but one may end there.
            if rules.blocker(goal).is_some() {
                let mut added = Ok(());
                rules.each_joined(goal, true, &mut |from, step, _| {
                    added = added.and(budget.pay(label, step).map_or(Ok(()), |label| add(from, label)));
                });
                added?;
            }
        }
        goals.sort_unstable();
        Ok(lowest)
    }
}
