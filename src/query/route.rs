//! A path over several turns.

use super::kernels::stops_among;
use super::path::{failure, is_open};
use super::{Answer, Kernel, Mover, Outcome, Searcher, Shape, Summary, Work, returnable};
use crate::error::{Result, check_range};
use crate::grid::{Cell, Pos};
use crate::limits::MAX_COST;
use crate::map::Map;
use crate::memory::{Allocated, Fallible};
use crate::rules::{Estimate, Rules};
use crate::search::buckets::{Itinerary, PATIENCE, Turns};
use crate::search::windowed::Window;
use crate::search::{Aids, Landmarks, OVER, Probe, Progress, Quest, Scratch, Tag, Walk};

impl Searcher {
    /// A path to `goal` with the fewest turns, and then the least spent in the last. `points` are those left
    /// this turn. Each cell is listed once, with the cost within its turn and whether another begins there.
    pub fn route(
        &mut self,
        map: &Map,
        mover: &Mover,
        goal: Cell,
        points: u32,
        per_turn: u32,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            let rules = mover.rules(map, exceptions)?;
            check_range("the points left this turn", points, 0, MAX_COST.into())?;
            check_range("the points per turn", per_turn, 0, MAX_COST.into())?;
            let Some(goal) = rules.layout().pos(goal) else { return Ok(Summary::of(Outcome::GoalOffBoard)) };
            let aids = map.aids(&rules);
            let is_hopeless = !is_open(&rules, goal) || aids.prepared.separates(&rules, goal);
            Ok(match if is_hopeless { 0 } else { work.find_route(&rules, aids, goal, [points, per_turn])? } {
                0 => failure(&rules, goal),
                turns => Summary { turns, ..Summary::of_path(Outcome::Found, &work.path) },
            })
        })
    }
}

/// Probes from the goal if that is `due`, over the steps that some turn can pay for.
fn is_shut_in(
    probe: &mut Probe,
    due: &mut u32,
    visited: u32,
    rules: &Rules,
    goal: Pos,
    points: [u32; 2],
) -> Allocated<bool> {
    if visited < *due {
        return Ok(false);
    }
    *due = Probe::next(visited);
    probe.is_shut_in(
        &Rules { step_limit: rules.dearest_payable(points[0].max(points[1])), ..*rules },
        Walk::Back,
        goal,
        visited,
    )
}

impl Work {
    /// Writes the path, and returns how many turns it takes, or 0 if there is none.
    fn find_route(&mut self, rules: &Rules, aids: &Aids, goal: Pos, points: [u32; 2]) -> Result<u32> {
        if let Some(window) = &self.assigned(rules, Window::whole_board(rules.layout()))?
            && let Some(turns) = self.windowed.route(
                rules,
                window,
                (goal, points),
                &mut self.scratch.ancestry,
                &mut self.path,
            )?
        {
            return Ok(turns);
        }
        if self.list_turn_ends(rules, aids, goal, points)? {
            self.join_turns(rules, aids, points)
        } else {
            Ok(0)
        }
    }

    /// Lists in `self.stops` where each turn ends, the last first. Returns whether there is a route.
    fn list_turn_ends(&mut self, rules: &Rules, aids: &Aids, goal: Pos, points: [u32; 2]) -> Result<bool> {
        self.stops.begin(rules.layout());
        if self.choice.is_free()
            && let Some(found) = self.search_turns(rules, aids, goal, points)?
        {
            return Ok(found);
        }
        let found = self.play_turns(rules, goal, points)?;
        if found {
            self.trace_turns(rules, goal, points[1])?;
        }
        Ok(found)
    }

    /// The same by one search toward the goal, unless its costs are too high for that.
    fn search_turns(
        &mut self,
        rules: &Rules,
        aids: &Aids,
        goal: Pos,
        points: [u32; 2],
    ) -> Result<Option<bool>> {
        let Self {
            choice,
            scratch: Scratch { frontier, passes, marks, probe, visited, .. },
            sources,
            stops: ends,
            tally,
            ..
        } = self;
        let estimates = (Estimate::lower_bound(rules, goal), Landmarks::toward(rules, &aids.prepared, goal));
        let mut turns = Turns::new(rules, points, estimates, passes);
        let (index, steps) = (rules.layout().index(goal), rules.layout().distance(rules.start, goal));
        // The time before a step that spends the turn cannot be worked out from the one after it.
        let mut patience = (!rules.profile().minds_budget()).then_some(PATIENCE + 4 * steps);
        loop {
            let mut probe_at = Probe::FIRST;
            let watch = &mut |progress: &Progress| {
                let time = progress.labels.get(index);
                let is_shut_in =
                    time > OVER && is_shut_in(probe, &mut probe_at, progress.visited, rules, goal, points)?;
                Ok(!is_shut_in && progress.level + u64::from(progress.is_hurried) <= time.into())
            };
            let Some(ending) = turns.search(choice.cpu, patience.take(), frontier, watch)? else {
                return Ok(None);
            };
            (choice.ran, *visited) = (Kernel::Buckets, visited.saturating_add(ending.visited));
            let (labels, time) = (&frontier.labels, frontier.labels.get(index));
            if time > OVER {
                return Ok(Some(false));
            }
            let unsettled = (ending.level <= time.into()).then(|| (time, Estimate::from_start(rules, goal)));
            // Past this, settling them all is quicker.
            let most =
                if unsettled.is_some() { PATIENCE + 32 * steps + steps * steps / 32 } else { u32::MAX };
            let itinerary = Itinerary { turns: &turns, labels, unsettled, dead_ends: tally };
            let mut left = most;
            let is_listed = itinerary.list((goal, &mut left), (marks, sources), ends)?;
            *visited = visited.saturating_add(most - left);
            if is_listed {
                return Ok(Some(true));
            }
            ends.len = 0;
        }
    }

    /// Plays turn after turn, each from all the stops that the one before was the first to reach, until one ends
    /// on the goal. The sources then hold the stops of each turn but that, and `self.turns` where each turn's begin.
    fn play_turns(&mut self, rules: &Rules, goal: Pos, [points, per_turn]: [u32; 2]) -> Result<bool> {
        let (Self { choice, scratch, tally: known, sources, turns, .. }, layout) = (self, rules.layout());
        let mut probe_at = Probe::FIRST;
        known.clear();
        sources.clear();
        turns.clear();
        loop {
            let (budget, starts) = turns
                .last()
                .map_or((points, std::slice::from_ref(&rules.start)), |&first| (per_turn, &sources[first..]));
            if starts.is_empty() {
                return Ok(false);
            }
            choice.flood(rules, &Quest::flood(rules, budget), starts, scratch)?;
            if scratch.frontier.labels.get(layout.index(goal)) <= scratch.frontier.budget.highest {
                return Ok(true);
            }
            turns.try_push(sources.len())?;
            let stops = stops_among(rules, &mut scratch.marks, &scratch.frontier);
            stops
                .filter(|&(pos, _)| known.insert(layout.index(pos)))
                .try_for_each(|(pos, _)| sources.try_push(pos))?;
            if is_shut_in(
                &mut scratch.probe,
                &mut probe_at,
                scratch.visited,
                rules,
                goal,
                [points, per_turn],
            )? {
                return Ok(false);
            }
        }
    }

    /// Finds where each turn began, by a search toward its end from the stops of the turn before.
    fn trace_turns(&mut self, rules: &Rules, goal: Pos, per_turn: u32) -> Result {
        let Self { choice, scratch: Scratch { frontier, ancestry, .. }, sources, turns, stops: ends, .. } =
            self;
        let mut end = goal;
        ends.push(end, 0, 0)?;
        while let Some(first) = turns.pop() {
            let quest =
                Quest { estimate: Estimate::lower_bound(rules, end), ..Quest::flood(rules, per_turn) };
            let index = rules.layout().index(end);
            let watch = &mut |progress: &Progress| Ok(progress.level <= progress.labels.get(index).into());
            choice.search(rules, &quest, &sources[first..], frontier, watch)?;
            returnable(frontier.labels.get(index))?;
            end = choice.read(rules, frontier, |labelled| labelled.first_source(end, ancestry))?;
            ends.push(end, 0, 0)?;
            sources.truncate(first);
        }
        Ok(())
    }

    /// Lists the default path of each turn, and returns how many there are.
    fn join_turns(&mut self, rules: &Rules, aids: &Aids, [points, per_turn]: [u32; 2]) -> Result<u32> {
        let (mut start, mut budget) = (rules.start, points);
        self.path.push(start, 0, 0)?;
        for turn in (0..self.stops.len).rev() {
            // Each path begins with the cell that ended the last, and that entry is kept as it was.
            let (end, joint) = (self.stops.pos(turn), self.path.len - 1);
            let kept = (self.path.values[joint], self.path.tags[joint]);
            self.path.len = joint;
            self.cheapest_path(&Rules { start, ..*rules }, aids, end, budget)?;
            (self.path.values[joint], self.path.tags[joint]) = kept;
            self.path.tags[self.path.len - 1] = if turn > 0 { Tag::TURN_END } else { 0 };
            (start, budget) = (end, per_turn);
        }
        Ok(self.stops.len as u32)
    }
}
