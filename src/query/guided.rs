//! A path by A*, a cell at a time.

use super::{Kernel, Visit, Work, returnable};
use crate::error::Result;
use crate::grid::Pos;
use crate::memory::Fallible;
use crate::rules::{Estimate, Rules};
use crate::search::{Landmarks, OVER, Prepared, Probe, Progress, Quest, Scratch, Walk, Watch, general};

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
            scratch: Scratch { frontier, ancestry, probe, visited, .. },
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
        trace.clear();
        let watch = &mut |progress: &Progress| {
            if progress.visited >= probe_at {
                (is_shut_in, probe_at) = (
                    probe.is_shut_in(rules, Walk::BackInOneMove, goal, progress.visited)?,
                    Probe::next(progress.visited),
                );
            }
            if is_shut_in || progress.level > limit {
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
        let (level, count) = if plain.is_some() {
            choice.ran = Kernel::General;
            general::search(rules, &quest, &[rules.start], frontier, watch)?
        } else {
            choice.search(rules, &Quest { watch: Watch::Levels, ..quest }, &[rules.start], frontier, watch)?
        };
        *visited = visited.saturating_add(count);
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
