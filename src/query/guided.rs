//! A path by A*, a cell at a time.

use super::{Kernel, Visit, Work, returnable};
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::{Allocated, Fallible};
use crate::rules::{Estimate, Rules, Step};
use crate::search::{
    Landmarks, OVER, Prepared, Probe, Progress, Quest, Relief, Scratch, Tolls, Walk, Watch, general,
};

/// A search over this distance takes far longer than a probe.
const FAR: u32 = 320;

impl Work {
    /// Appends the default path, found with the best estimate that there is.
    pub(super) fn guided_path(
        &mut self,
        rules: &Rules,
        prepared: &Prepared,
        goal: Pos,
        budget: u32,
    ) -> Result<bool> {
        let landmarks = Landmarks::toward(rules, prepared, goal).filter(|_| self.choice.is_free());
        let quest =
            Quest { estimate: Estimate::lower_bound(rules, goal), landmarks, ..Quest::flood(rules, budget) };
        self.search_path(rules, goal, quest, None)
    }

    /// A* with the quest's estimate. With `plain`, the general loop runs and visits the goal, and that says
    /// whether the estimate is a lower bound.
    pub(super) fn search_path(
        &mut self,
        rules: &Rules,
        goal: Pos,
        quest: Quest,
        plain: Option<bool>,
    ) -> Result<bool> {
        let Self {
            choice,
            scratch: Scratch { frontier, ancestry, probe, tolls, visited, .. },
            path,
            trace,
            traced,
            ..
        } = self;
        let (layout, is_exact, mut probe_at, mut is_shut_in) =
            (rules.layout(), plain != Some(false), Probe::FIRST, false);
        let (goal_index, highest, mut has_arrived) = (layout.index(goal), quest.budget.highest, false);
        let limit = if is_exact && highest < OVER { highest.into() } else { u64::MAX };
        // The label before an exhausting step cannot be worked out from the one after it, so all must be settled.
        let settles_ties = is_exact && quest.budget.turn.is_some();
        // A far goal is worth a probe at once, unless regions have had their say.
        let head_start = 2
            * Probe::FIRST
            * u32::from(
                plain.is_none() && quest.landmarks.is_none() && layout.distance(rules.start, goal) >= FAR,
            );
        let mut toll = None;
        trace.clear();
        let watch = &mut |progress: &Progress| {
            if progress.visited.saturating_add(head_start) >= probe_at {
                let visited = progress.visited.saturating_add(head_start);
                is_shut_in = probe.is_shut_in(rules, Walk::BackInOneMove, goal, visited)?;
                probe_at = Probe::next(visited);
                if plain.is_none() && !settles_ties && progress.visited >= Probe::next(Probe::FIRST) {
                    toll = steep_toll(rules, &quest.estimate, goal, progress, tolls)?;
                }
            }
            if is_shut_in || toll.is_some() || progress.level > limit {
                return Ok(false);
            }
            if plain.is_none() || has_arrived {
                let (cost, hurries) = (progress.labels.get(goal_index), progress.is_hurried && !settles_ties);
                return Ok(cost > highest || progress.level + u64::from(hurries) <= cost.into());
            }
            if *traced {
                trace.try_push(Visit::of(layout, progress))?;
            }
            has_arrived = progress.cells[0] as usize == goal_index;
            Ok(!has_arrived || settles_ties)
        };
        let (mut level, count) = if plain.is_some() {
            choice.ran = Kernel::General;
            general::search(rules, &quest, &[rules.start], frontier, watch)?
        } else {
            choice.search(rules, &Quest { watch: Watch::Levels, ..quest }, &[rules.start], frontier, watch)?
        };
        *visited = visited.saturating_add(count);
        if let Some(whole) = toll {
            let quest =
                Quest { relief: Some(Relief { goal: goal_index, whole, tolls: Some(tolls) }), ..quest };
            let watch = &mut |progress: &Progress| {
                Ok(progress.level <= limit.min(progress.labels.get(goal_index).into()))
            };
            let (_, count) = general::search(rules, &quest, &[rules.start], frontier, watch)?;
            // Every cell that could be on a cheapest path has its label.
            (choice.ran, level, *visited) = (Kernel::General, u64::MAX, visited.saturating_add(count));
        }
        let cost = frontier.labels.get(goal_index);
        if cost > highest {
            return Ok(false);
        }
        returnable(cost)?;
        let from_start = if rules.uses_links() {
            Estimate::zero(rules)
        } else {
            Estimate::lower_bound(rules, rules.start)
        };
        let landmarks = quest.landmarks.filter(|_| choice.ran == Kernel::Buckets);
        let is_unsettled = |pos, g: u32| {
            let (g, ahead) = (u64::from(g), quest.estimate.at(pos));
            match landmarks {
                None => g + ahead == cost.into() && g >= from_start.at(pos),
                Some(_) if g + ahead > cost.into() => false,
                Some(landmarks) => {
                    let [behind, beyond] = landmarks.bounds(choice.cpu, layout.index(pos)).map(u64::from);
                    g + ahead.max(beyond) == cost.into() && g >= behind.max(from_start.at(pos))
                }
            }
        };
        let is_unsettled = (is_exact && level <= cost.into()).then_some(&is_unsettled as _);
        choice.read(rules, frontier, |labelled| labelled.trace(goal, path, ancestry, is_unsettled))?;
        Ok(true)
    }
}

/// What the last steps to the goal add to the estimate, if a search that has dragged on would need far longer to rise
/// by as much than a slower one that knows of it.
#[cold]
fn steep_toll(
    rules: &Rules,
    estimate: &Estimate,
    goal: Pos,
    progress: &Progress,
    tolls: &mut Tolls,
) -> Allocated<Option<u32>> {
    let surplus = &|from, to, step: Step| (step.cost + estimate.at(to)).saturating_sub(estimate.at(from));
    let toll = tolls.survey(rules, (goal, Probe::allowance(progress.visited) / 8), surplus)?;
    let risen = progress.level.saturating_sub(estimate.at(rules.start)) + 20 * estimate.dearest_step();
    Ok(toll.filter(|&toll| u64::from(toll) > 3 * risen))
}
