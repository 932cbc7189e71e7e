//! A path over several turns.

use super::kernels::stops_among;
use super::path::{failure, is_open};
use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Work, returnable};
use crate::error::{Result, check_range};
use crate::grid::{Cell, Pos};
use crate::limits::MAX_COST;
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Estimate, Rules};
use crate::search::{Aids, Probe, Progress, Quest, Scratch, Tag, Walk};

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
            if !is_open(&rules, goal)
                || aids.prepared.separates(&rules, goal)
                || !work.list_turn_ends(&rules, goal, [points, per_turn])?
            {
                return Ok(failure(&rules, goal));
            }
            let turns = work.join_turns(&rules, aids, [points, per_turn])?;
            Ok(Summary { turns, ..Summary::of_path(Outcome::Found, &work.path) })
        })
    }
}

impl Work {
    /// Lists in `self.stops` where each turn ends, the last first. Returns whether there is a route.
    fn list_turn_ends(&mut self, rules: &Rules, goal: Pos, points: [u32; 2]) -> Result<bool> {
        self.stops.begin(rules.layout());
        if let Some(window) = self.choice.whole_window(rules)
            && let Some(found) = self.windowed.route(
                rules,
                window,
                goal,
                points,
                &mut self.scratch.ancestry,
                &mut self.stops,
            )?
        {
            return Ok(found);
        }
        let found = self.play_turns(rules, goal, points)?;
        if found {
            self.trace_turns(rules, goal, points[1])?;
        }
        Ok(found)
    }

    /// Plays turn after turn, each from all the stops that the one before was the first to reach, until one ends
    /// on the goal. The sources then hold the stops of each turn but that, and `self.turns` where each turn's begin.
    fn play_turns(&mut self, rules: &Rules, goal: Pos, [points, per_turn]: [u32; 2]) -> Result<bool> {
        let (Self { choice, scratch, tally: known, sources, turns, .. }, layout) = (self, rules.layout());
        let (payable, mut probe_at) =
            (Rules { step_limit: rules.dearest_payable(points.max(per_turn)), ..*rules }, Probe::FIRST);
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
            if scratch.visited >= probe_at {
                if scratch.probe.is_shut_in(&payable, Walk::Back, goal, scratch.visited)? {
                    return Ok(false);
                }
                probe_at = Probe::next(scratch.visited);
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
