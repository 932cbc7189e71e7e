//! Reads where each turn of a route ends, by the tie rule, out of the times that its search has left.
//!
//! On open ground a great many cells have the goal's own f, and the search may stop among them. Such a cell's time
//! follows from its estimate, so it is presumed, and the reading backs out of a turn that nothing leads to.

use super::calendar::Moment;
use super::turns::Turns;
use crate::cpu::Portable;
use crate::grid::{Marks, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Estimate, Step};
use crate::search::{Labels, List, OVER};

pub struct Itinerary<'a> {
    pub turns: &'a Turns<'a>,
    pub labels: &'a Labels,
    /// If the search stopped among them: the f of those cells, and a lower bound on the cost from the start.
    pub unsettled: Option<(u32, Estimate)>,
    /// The stops that are not reached as soon as was presumed.
    pub dead_ends: &'a mut Marks,
}

impl Itinerary<'_> {
    /// Lists the ends, the goal first. It counts `most` down for each cell that it looks at, and returns false at 0.
    #[inline(never)]
    pub fn list(
        self,
        (goal, most): (Pos, &mut u32),
        (seen, waiting): (&mut Marks, &mut Vec<Pos>),
        ends: &mut List,
    ) -> Allocated<bool> {
        let (layout, calendar) = (self.turns.rules.layout(), self.turns.calendar);
        self.dead_ends.clear();
        ends.push(goal, 0, 0)?;
        loop {
            let end = ends.pos(ends.len - 1);
            let label = self.labels.get(layout.index(end));
            let moment = calendar.moment(label.min(self.presumed(end)));
            let is_first = calendar.is_first_turn(moment);
            if is_first && moment.time == label.into() {
                return Ok(true);
            }
            match self.beginning((end, moment), (seen, waiting), most)? {
                _ if *most == 0 => return Ok(false),
                Some(_) if is_first => return Ok(true),
                Some(beginning) => ends.push(beginning, 0, 0)?,
                None => {
                    self.dead_ends.insert(layout.index(end));
                    ends.len -= 1;
                }
            }
        }
    }

    /// The time that would give a position the goal's f, if the search may have left that out. Else all ones.
    #[inline(never)]
    fn presumed(&self, pos: Pos) -> u32 {
        let Turns { rules, estimate, landmarks, .. } = self.turns;
        let index = rules.layout().index(pos);
        let time = self.unsettled.as_ref().and_then(|(f, from_start)| {
            let direct = estimate.at(pos).min(OVER.into()) as u32;
            let ahead =
                landmarks.as_ref().map_or(direct, |landmarks| landmarks.raise::<Portable>(direct, index));
            f.checked_sub(ahead).filter(|&time| u64::from(time) >= from_start.at(pos).max(1))
        });
        time.filter(|_| !self.dead_ends.contains(index) && rules.fits(pos) && rules.blocker(pos).is_none())
            .unwrap_or(u32::MAX)
    }

    /// What had been spent at a position in the turn from `begin` to `end`, if the mover could go on from there.
    fn spent_at(&self, pos: Pos, begin: u64, end: u64) -> Option<u32> {
        let Turns { rules, calendar, passes, .. } = self.turns;
        let (index, presumed) = (rules.layout().index(pos), self.presumed(pos));
        let mut time = self.labels.get(index).min(presumed);
        if time <= OVER && !rules.is_stop(pos) {
            let key = (index as u64) << 32 | begin;
            let later = passes.get(passes.partition_point(|&pass| pass <= key));
            let known =
                later.filter(|&&pass| pass >> 32 == index as u64).map_or(u32::MAX, |&pass| pass as u32);
            time = if u64::from(presumed) > begin { known.min(presumed) } else { known };
        }
        let moment = (time <= OVER).then(|| calendar.moment(time))?;
        if moment.end == begin {
            Some(0)
        } else {
            (moment.end == end && moment.left > 0).then(|| (moment.time - begin) as u32)
        }
    }

    /// Where the turn begins that first reaches a stop at this moment. It looks at up to `most` cells.
    ///
    /// A cheapest move here passes no stop that an earlier turn reaches, since a move from that one would be
    /// cheaper or sooner.
    fn beginning(
        &self,
        (stop, Moment { time, end, left }): (Pos, Moment),
        (seen, waiting): (&mut Marks, &mut Vec<Pos>),
        most: &mut u32,
    ) -> Allocated<Option<Pos>> {
        let Turns { rules, calendar, points, .. } = self.turns;
        let is_first = calendar.is_first_turn(Moment { time, end, left });
        let (begin, budget) =
            (if is_first { 0 } else { end - calendar.span() }, rules.budget(points[usize::from(!is_first)]));
        // Each way into a position: where from, what was spent before and after, and if it exhausts, its own total.
        let ways = |to: Pos, visit: &mut dyn FnMut(Pos, u32, u32, Option<u64>)| {
            rules.each_joined(to, true, &mut |from, step, _| {
                if let Some(before) = self.spent_at(from, begin, end)
                    && let Some(leaving) = rules.leave_cost(from, before == 0)
                    && let step = (Step { cost: step.cost + leaving, ..step })
                    && let Some(after) = budget.pay(before, step)
                {
                    visit(from, before, after, step.exhausts.then_some(u64::from(before) + step.cost));
                }
            });
        };
        let mut wanted = ((time - begin) as u32, u64::MAX);
        if budget.turn.is_some() {
            // A time does not say by how much the last step overspent, or what an exhausting one cost.
            wanted.0 = u32::MAX;
            ways(stop, &mut |_, _, after, own| wanted = wanted.min((after, own.unwrap_or(u64::MAX))));
        }
        let (mut to, mut first, mut pushed) = (stop, None, Ok(()));
        seen.clear();
        waiting.clear();
        while *most > 0 {
            *most -= 1;
            ways(to, &mut |from, before, after, own| {
                if after == wanted.0 && own.is_none_or(|own| own == wanted.1) {
                    if before == 0 {
                        first = Some(from.key().min(first.unwrap_or(u32::MAX)));
                    } else if seen.insert(rules.layout().index(from)) {
                        pushed = pushed.and(waiting.try_push(from));
                    }
                }
            });
            // The first turn has but one place to begin.
            let Some(next) = waiting.pop().filter(|_| !(is_first && first.is_some())) else { break };
            (to, wanted) = (next, (self.spent_at(next, begin, end).unwrap_or(0), u64::MAX));
        }
        pushed.map(|()| first.map(Pos::from_key))
    }
}
