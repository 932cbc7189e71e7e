//! Reads paths out of the labels that a search by single cells has left.

use super::general::ways_from;
use super::trail::{Ancestry, Ties, Trail, Way, follow_by, through_unsettled};
use super::{Labels, List};
use crate::grid::{Bearing, Grid, Layout, Pos, Rows, by_neighbours};
use crate::memory::Allocated;
use crate::rules::{IMPASSABLE, Neighbour, Rules, Step, Turn, Via, View};

#[derive(Clone, Copy)]
pub struct Labelled<'a> {
    pub rules: &'a Rules<'a>,
    /// Without one, the step function is asked about every step.
    pub view: Option<&'a View<'a>>,
    pub labels: &'a Labels,
    pub turn: Option<Turn>,
    /// For a field whose goals have values: the key of each above its label, in order.
    pub goals: &'a [u64],
}

/// Whether a cell could have a label that A* has not given it.
type Unsettled<'a> = dyn Fn(usize, u32) -> bool + 'a;

/// `INWARD` says whether the labels are costs to the sources.
struct Ways<'a, const N: usize, const INWARD: bool> {
    search: &'a Labelled<'a>,
    /// It is slow, so with it only the first step is looked for.
    unsettled: Option<&'a Unsettled<'a>>,
}

impl<const N: usize, const INWARD: bool> Ways<'_, N, INWARD> {
    #[inline(never)]
    fn first(self, pos: Pos, label: u32) -> Option<Way> {
        Ties::of(self.layout().grid).first(&self, pos, label)
    }

    #[inline(always)]
    fn ask(&self, end: (Pos, u32), offer: &mut dyn FnMut(Pos, u32, Via)) {
        self.search.ask(INWARD, self.unsettled, end, offer);
    }
}

impl<const N: usize, const INWARD: bool> Trail for Ways<'_, N, INWARD> {
    #[inline(always)]
    fn layout(&self) -> &Layout {
        self.search.rules.layout()
    }

    #[inline(always)]
    fn steps(&self, pos: Pos, label: u32) -> (u8, impl Fn(Bearing) -> u32) {
        let (view, index) = (self.search.view, self.layout().index(pos));
        let steps = match view {
            _ if self.search.turn.is_some_and(|turn| label >= turn.points) => None,
            Some(view) if INWARD => view.steps::<N, false, false>(index),
            Some(view) => view.entrances::<N>(index),
            None => None,
        };
        let (mut bearings, mut labels) = (0, [0; 8]);
        if let Some(steps) = steps {
            for step in steps {
                let needed = label.wrapping_sub(step.cost);
                let is_tight = (step.cost <= label) & (self.search.labels.get(step.index) == needed);
                (bearings, labels[step.bearing]) = (bearings | u8::from(is_tight) << step.bearing, needed);
            }
            if let Some(unsettled) = self.unsettled {
                bearings |= sooner_unsettled(&steps, (bearings, label), unsettled);
            }
        } else {
            let (mut found, labels) = (0, &mut labels);
            self.ask((pos, label), &mut |_, label, via| {
                if let Via::Step(bearing) = via {
                    (found, labels[bearing]) = (found | 1 << bearing, label);
                }
            });
            bearings = found;
        }
        (bearings, move |bearing| labels[bearing])
    }

    fn links(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32)) {
        if self.search.rules.uses_links() {
            self.ask((pos, label), &mut |far, label, via| {
                matches!(via, Via::Link).then(|| offer(far, label)).unwrap_or(())
            });
        }
    }

    #[inline(always)]
    fn meets_stairs(&self, pos: Pos) -> bool {
        let Labelled { rules, view, .. } = *self.search;
        rules.uses_stairs() && view.is_none_or(|view| view.is_noted(rules.layout().index(pos)))
    }

    fn stairs(&self, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32, Bearing)) {
        self.ask((pos, label), &mut |far, label, via| {
            if let Via::Stair(bearing) = via {
                offer(far, label, bearing);
            }
        });
    }
}

/// The bearing of the first step from an unsettled cell, if that comes before all the `tight` ones.
#[inline(never)]
fn sooner_unsettled(steps: &[Neighbour], (tight, label): (u8, u32), unsettled: &Unsettled) -> u8 {
    let mut sooner = steps.iter().take_while(|step| tight >> step.bearing & 1 == 0);
    let first = sooner.find(|step| step.cost <= label && unsettled(step.index, label - step.cost));
    first.map_or(0, |step| 1 << step.bearing)
}

impl Labelled<'_> {
    /// Whether a way may end at `pos` with this label.
    #[inline]
    fn is_goal(&self, pos: Pos, label: u32) -> bool {
        self.goals.binary_search(&(u64::from(pos.key()) << 32 | u64::from(label))).is_ok()
    }

    /// Offers the ways to a cell by the step function.
    #[inline(never)]
    fn ask(
        &self,
        is_inward: bool,
        unsettled: Option<&Unsettled>,
        (pos, label): (Pos, u32),
        offer: &mut dyn FnMut(Pos, u32, Via),
    ) {
        let Self { rules, labels, turn, .. } = *self;
        if let Some(turn) = turn.filter(|turn| label >= turn.points) {
            return self.last_steps(turn, pos, label, offer);
        }
        let each = &mut |other: Pos, step: Step, via| {
            let index = rules.layout().index(other);
            let goes_on = |needed: u32| {
                let leaving = ways_from(rules, other, is_inward, labels.get(index) == 0)?;
                let needed = u64::from(needed).checked_sub(leaving)? as u32;
                let is_its =
                    labels.get(index) == needed || unsettled.is_some_and(|could| could(index, needed));
                (is_its && (needed == 0 || rules.blocker(other).is_none())).then_some(needed)
            };
            if !(step.exhausts && turn.is_some())
                && let Some(needed) = u64::from(label).checked_sub(step.cost).map(|needed| needed as u32)
                && let Some(needed) =
                    goes_on(needed).or_else(|| self.is_goal(other, needed).then_some(needed))
            {
                offer(other, needed, via);
            }
        };
        rules.each_joined(pos, !is_inward, each);
    }

    /// Offers the ways to a cell whose label has spent the turn.
    #[inline(never)]
    fn last_steps(&self, turn: Turn, pos: Pos, label: u32, offer: &mut dyn FnMut(Pos, u32, Via)) {
        let (rules, mut least) = (self.rules, u64::MAX);
        // The first round finds the least that an exhausting way costs before it is raised.
        for offers in [false, true] {
            rules.each_joined(pos, true, &mut |other, step, via| {
                let before = self.labels.get(rules.layout().index(other));
                if before < turn.points
                    && let Some(leaving) = rules.leave_cost(other, before == 0)
                    && turn.pay(before, Step { cost: step.cost + leaving, ..step }) == Some(label.into())
                {
                    let unraised = u64::from(before) + step.cost + leaving;
                    least = if step.exhausts { least.min(unraised) } else { least };
                    if offers && (!step.exhausts || unraised == least) {
                        offer(other, before, via);
                    }
                }
            });
        }
    }

    #[inline(always)]
    fn ways<const N: usize, const INWARD: bool>(&self) -> Ways<'_, N, INWARD> {
        Ways { search: self, unsettled: None }
    }

    /// Appends the default path to `goal`. `is_unsettled` says whether a cell could have a label that A* has not
    /// given it.
    pub fn trace(
        self,
        goal: Pos,
        path: &mut List,
        ancestry: &mut Ancestry,
        is_unsettled: Option<&dyn Fn(Pos, u32) -> bool>,
    ) -> Allocated {
        let (layout, first) = (self.rules.layout(), path.len);
        let step_back = |pos, label, unsettled: Option<&Unsettled>| {
            by_neighbours!(layout.grid, |N| Ways::<N, false> { search: &self, unsettled }.first(pos, label))
        };
        path.push(goal, self.labels.get(layout.index(goal)), 0)?;
        if let Some(is_unsettled) = is_unsettled {
            let is_open = |pos, label| pos != self.rules.start && is_unsettled(pos, label);
            let (rows, classes) = (Rows::new(layout), &self.rules.tables.classes);
            through_unsettled(layout, path, &mut ancestry.seen, &is_open, |pos, label, dead_ends| {
                let unsettled = |index: usize, needed: u32| {
                    needed < label.min(self.labels.get(index))
                        && classes[index] != IMPASSABLE
                        && !dead_ends.contains(index)
                        && is_open(rows.pos_at(index), needed)
                };
                step_back(pos, label, Some(&unsettled))
            })?;
        }
        let end = (path.pos(path.len - 1), path.last_value());
        path.len -= 1;
        follow_by(|pos, label| step_back(pos, label, None), end, |pos, label| path.push(pos, label, 0))?;
        path.reverse_from(first);
        Ok(())
    }

    #[inline(never)]
    pub fn first_source(self, end: Pos, ancestry: &mut Ancestry) -> Allocated<Pos> {
        let layout = self.rules.layout();
        let end = (end, self.labels.get(layout.index(end)));
        // With no view the number of neighbours does not matter, and one copy of the walk serves every grid.
        ancestry.first_source(&Self { view: None, ..self }.ways::<4, false>(), end)
    }

    /// The cell after `pos` on its way to a source, with how the two are joined.
    #[inline(never)]
    pub(super) fn next<const INWARD: bool>(self, pos: Pos, label: u32) -> Option<(Pos, u32, Via)> {
        let grid = self.rules.layout().grid;
        if self.is_goal(pos, label) {
            return None;
        }
        // Most cells that come here need the step function anyway, so only one grid has a copy that reads the view.
        let view = self.view.filter(|_| grid == Grid::Square4);
        Self { view, ..self }.ways::<4, INWARD>().first(pos, label)
    }
}
