//! Exact costs by Dijkstra's method, and the path that the tie rules pick.

use super::mover::Mover;
use super::steps::{NO_BUDGET, Step};
use crate::support::question::Entry;
use crate::support::scene::Cell;
use std::collections::{BTreeMap, BTreeSet};

/// The running risk and cost of a move. Less risk is better, and then less cost.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub risk: i64,
    pub cost: i64,
}

impl Label {
    pub fn at(self, cell: Cell) -> Entry {
        Entry { risk: self.risk, ..Entry::new(cell, self.cost) }
    }
}

/// Where a move within a budget can go.
pub struct Reach {
    budget: i64,
    /// For each position the best move, and then each riskier one that is cheaper than all before it.
    labels: BTreeMap<Cell, Vec<Label>>,
}

impl Reach {
    pub fn best(&self) -> impl Iterator<Item = (Cell, Label)> {
        self.labels.iter().map(|(&cell, labels)| (cell, labels[0]))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.labels.contains_key(&cell)
    }
}

impl Mover<'_> {
    /// For each cell, the least of a source's value plus the total of `step` on a way to that source.
    pub fn flood(
        &self,
        sources: &[(Cell, i64)],
        step: impl Fn(Cell, Cell) -> Option<i64>,
    ) -> BTreeMap<Cell, i64> {
        let mut costs = BTreeMap::new();
        let mut open: BTreeSet<_> = sources.iter().map(|&(cell, value)| (value, cell)).collect();
        while let Some((cost, to)) = open.pop_first() {
            if *costs.entry(to).or_insert(cost) == cost {
                let unsettled = self.around(to).into_iter().filter(|from| !costs.contains_key(from));
                open.extend(unsettled.filter_map(|from| Some((cost + step(from, to)?, from))));
            }
        }
        costs
    }

    /// Each affordable step of a best move, which never comes back to its start, and the label that it gives.
    fn onward(&self, (from, before): (Cell, Label), to: Cell, budget: i64) -> Vec<(Step, Label)> {
        let steps = self.steps(from, to).ok().filter(|_| from == self.unit.at || !self.halts_at(from));
        let after = |step| {
            let cost = self.spend(before.cost, step, budget)?;
            Some((step, Label { risk: before.risk + self.risk(from, to), cost }))
        };
        steps.into_iter().flatten().filter_map(after).collect()
    }

    pub fn reach(&self, budget: i64) -> Reach {
        let mut labels: BTreeMap<Cell, Vec<Label>> = BTreeMap::new();
        // A riskier move is worth having only for the points that it saves.
        let is_wanted = |labels: &BTreeMap<Cell, Vec<Label>>, cell, cost| {
            let safer = labels.get(&cell).and_then(|known| known.last());
            safer.is_none_or(|safer| budget != NO_BUDGET && cost < safer.cost)
        };
        let mut open = BTreeSet::from([(Label::default(), self.unit.at)]);
        while let Some((label, from)) = open.pop_first() {
            if is_wanted(&labels, from, label.cost) {
                labels.entry(from).or_default().push(label);
                for to in self.around(from).into_iter().filter(|&to| is_wanted(&labels, to, label.cost)) {
                    open.extend(
                        self.onward((from, label), to, budget).into_iter().map(|(_, after)| (after, to)),
                    );
                }
            }
        }
        Reach { budget, labels }
    }

    pub fn stops(&self, reach: &Reach) -> Vec<(Cell, Label)> {
        reach.best().filter(|&(cell, _)| self.is_stop(cell)).collect()
    }

    /// The ways to a label. One that exhausts comes with the running cost before it is raised.
    pub fn ways(
        &self,
        reach: &Reach,
        (cell, label): (Cell, Label),
    ) -> Vec<(Option<i64>, (Cell, Step, Label))> {
        let mut ways = Vec::new();
        for from in self.around(cell) {
            for &before in reach.labels.get(&from).into_iter().flatten() {
                let steps = self.onward((from, before), cell, reach.budget).into_iter();
                ways.extend(steps.filter(|&(_, after)| after == label).map(|(step, _)| {
                    (step.exhausts.then_some(before.cost + step.cost), (from, step, before))
                }));
            }
        }
        ways
    }

    pub fn trace_back(&self, reach: &Reach, goal: Cell) -> Vec<Entry> {
        let mut path = vec![(goal, reach.labels[&goal][0])];
        while let Some(&end) = path.last().filter(|(cell, _)| *cell != self.unit.at) {
            path.push(first_in_tie_order(without_wandering(self.ways(reach, end))));
        }
        path.into_iter().rev().map(|(cell, label)| label.at(cell)).collect()
    }
}

/// Of the ways that exhaust, keeps only those that cost the least before they are raised.
pub fn without_wandering<T>(ways: Vec<(Option<i64>, T)>) -> Vec<T> {
    let least = ways.iter().filter_map(|way| way.0).min();
    ways.into_iter().filter(|way| way.0.is_none() || way.0 == least).map(|way| way.1).collect()
}

/// Steps come first, in the order of `Mover::around` in which they are given, and then links by their other end.
pub fn first_in_tie_order<T>(ways: Vec<(Cell, Step, T)>) -> (Cell, T) {
    let first = ways.into_iter().min_by_key(|&(cell, step, _)| step.is_link.then_some(cell));
    first.map(|(cell, _, rest)| (cell, rest)).expect("some step accounts for each cost")
}
