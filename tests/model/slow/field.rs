//! The way from everywhere to some goals.

use super::listed;
use super::mover::Mover;
use super::search::first_in_tie_order;
use crate::support::question::{Entry, Reply};
use crate::support::scene::Cell;

impl Mover<'_> {
    /// `values` is empty, or has one for each goal. The mover is one that minds no zones.
    pub fn field(&self, goals: &[Cell], values: &[i32], budget: i64) -> Reply {
        let values = values.iter().map(|&value| i64::from(value)).chain(std::iter::repeat(0));
        let goals: Vec<_> = goals.iter().copied().zip(values).filter(|&(goal, _)| self.fits(goal)).collect();
        // The steps that end the way on a goal, whoever stands there, each with the cost by that way.
        let ending = |from, to| {
            let values = goals.iter().filter(move |(goal, _)| *goal == to);
            values.flat_map(move |&(_, value)| {
                let steps = self.steps_among_no_units(from, to).into_iter().flatten();
                steps.map(move |step| (step, value + step.cost))
            })
        };
        let mut sources = goals.clone();
        for &(goal, _) in &goals {
            for from in self.around(goal).into_iter().filter(|&from| self.fits(from)) {
                sources.extend(ending(from, goal).map(|(_, cost)| (from, cost)));
            }
        }
        let costs = self.flood(&sources, |from, to| {
            self.fits(from).then(|| self.steps(from, to))?.ok()?.iter().map(|step| step.cost).min()
        });
        let next = |from, cost| {
            let mut ways = Vec::new();
            for (to, rest) in self.around(from).into_iter().filter_map(|to| Some((to, *costs.get(&to)?))) {
                let passing = self.steps(from, to).into_iter().flatten().map(|step| (step, rest + step.cost));
                let cheapest = passing.chain(ending(from, to)).filter(|&(_, total)| total == cost);
                ways.extend(cheapest.map(|(step, _)| (to, step, ())));
            }
            first_in_tie_order(ways).0
        };
        let lowest = goals.iter().map(|&(_, value)| value).min().unwrap_or(0);
        listed(costs.iter().filter(|&(_, cost)| cost - lowest <= budget).map(|(&cell, &cost)| Entry {
            next: if goals.contains(&(cell, cost)) { cell } else { next(cell, cost) },
            // A cost too far above the lowest value overflows, however low that is.
            ..Entry::new(cell, if cost - lowest > i32::MAX.into() { cost - lowest } else { cost })
        }))
    }
}
