//! A route as one A* search, whose labels are times in a [`Calendar`].
//!
//! A stop needs only its earliest time, since the mover may wait there for the next turn. Any other position is
//! a *pass*, and is worth entering again in a later turn with more points left.

use super::calendar::{Calendar, Moment};
use super::irregular::{Irregular, Offers};
use super::relax::{Graph, Relax, relax};
use super::rounds::{Rounds, Terms};
use super::{Course, Ending};
use crate::cpu::Cpu;
use crate::grid::{Marks, Pos, by_neighbours};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Estimate, NO_STEP, Neighbour, Rules, Step, Via, View};
use crate::search::general::expand;
use crate::search::{Frontier, Labels, Landmarks, OVER, Watcher};

/// Under `last_step`, an estimate that one step can lower by more is of no use.
const MOST_OVERTIME: u64 = 1 << 20;

pub struct Turns<'a> {
    rules: &'a Rules<'a>,
    calendar: Calendar,
    per_turn: u32,
    estimate: Estimate,
    landmarks: Option<Landmarks<'a>>,
    /// Each pass's index above a time at which it was entered, and how many of them have been gone on from.
    passes: &'a mut Vec<u64>,
    followed: usize,
    /// The longest that a step may take for the ring to hold it.
    longest: u64,
}

/// The steps between stops.
struct Timed<'a>(View<'a>, Calendar);

impl Timed<'_> {
    #[inline(never)]
    fn is_near_pass(&self, index: usize) -> bool {
        let (rules, pos) = (self.0.rules, self.0.rows.pos_at(index));
        !rules.can_stand(pos)
            || rules.layout().offsets(pos).iter().any(|&offset| !rules.can_stand(pos + offset))
    }
}

impl Graph for Timed<'_> {
    #[inline(always)]
    fn steps<const N: usize>(&self, index: usize) -> Option<[Neighbour; N]> {
        let steps = self.0.steps::<N, false, false>(index)?;
        (self.0.rules.profile().pass_only.is_empty() || !self.is_near_pass(index)).then_some(steps)
    }

    #[inline(always)]
    fn costs_from(&self, label: u32) -> impl Fn(u32) -> u64 {
        let (calendar, now) = (self.1, self.1.moment(label));
        move |cost| {
            let step = Step { cost: cost.into(), exhausts: false };
            let then = calendar.after(now, step).min(calendar.after(calendar.next_turn(now), step));
            (then - now.time).min(NO_STEP.into()) | u64::from(NO_STEP * u32::from(cost == NO_STEP))
        }
    }
}

impl<'a> Turns<'a> {
    /// `points` are those of the first turn and of each later one.
    pub fn new(
        rules: &'a Rules<'a>,
        points: [u32; 2],
        (mut estimate, mut landmarks): (Estimate, Option<Landmarks<'a>>),
        passes: &'a mut Vec<u64>,
    ) -> Self {
        let overtime = rules.profile().last_step.then(|| {
            let mut fall = estimate.dearest_step();
            if rules.uses_links() && !estimate.is_zero() {
                fall = rules.board.links.all().fold(fall, |fall, link| fall.max(link.cost.into()));
            }
            if fall > MOST_OVERTIME {
                (estimate, fall) = (Estimate::zero(rules), 1);
            }
            // One very dear step would stretch every turn until the landmarks said less than the distance does.
            let worthwhile = (4 * (fall + u64::from(points[1]))).min(MOST_OVERTIME);
            landmarks = landmarks.filter(|landmarks| landmarks.dearest_step <= worthwhile);
            fall.max(landmarks.map_or(1, |landmarks| landmarks.dearest_step)) as u32 - 1
        });
        passes.clear();
        let calendar = Calendar::new(points, overtime);
        Self { rules, calendar, per_turn: points[1], estimate, landmarks, passes, followed: 0, longest: 0 }
    }

    /// Labels stops from the start for as long as `watch` says. `None` if the costs are too high or too far apart.
    #[inline(never)]
    pub fn search(
        &mut self,
        cpu: Cpu,
        frontier: &mut Frontier,
        watch: &mut Watcher,
    ) -> Allocated<Option<Ending>> {
        let (Frontier { labels, queue, ring, notes, .. }, rules) = (frontier, self.rules);
        let graph = Timed(View::new(rules, notes), self.calendar);
        let (rows, dearest) = (graph.0.rows, graph.0.dearest_step());
        self.longest = self.calendar.longest(dearest);
        let Some(course) = Course::new(&graph.0, &self.estimate, self.landmarks, self.longest) else {
            return Ok(None);
        };
        by_neighbours!(rows.layout.grid, |N| {
            let relax: &Relax = &|cells, labels, round| relax::<N, _>(&graph, &rows, cells, labels, round);
            let (guides, spacing, terms) = (course.guides::<N>(), course.spacing, Terms::default());
            let guide = guides.best();
            let rounds = Rounds {
                cpu,
                rows,
                spacing,
                relax,
                guide,
                patience: None,
                terms,
                irregular: self,
                labels,
                ring,
                queue,
            };
            let ending = rounds.search(&[rules.start], watch)?;
            self.passes.sort_unstable();
            Ok(Some(ending).filter(|ending| !ending.gave_up()))
        })
    }

    /// Whether a pass is worth entering at this time, given the last at which it was.
    fn gains(&self, time: u32, last: u32) -> bool {
        let left = |time| self.calendar.moment(time).left;
        left(time) > 0 && (time < last || left(time) > left(last))
    }

    /// Offers the steps from a position, within the turn of `now`.
    #[inline(never)]
    fn go_on(&self, pos: Pos, now: Moment, begins_move: bool, offers: &mut Offers) -> Allocated {
        let (rules, is_stop) = (self.rules, self.rules.is_stop(pos));
        let label = u64::from(offers.labels.get(rules.layout().index(pos)));
        expand(rules, pos, false, begins_move, |next, step, via| {
            let (index, then) = (rules.layout().index(next), self.calendar.after(now, step));
            let (time, last) = (then.min(OVER.into()) as u32, offers.labels.get(index));
            if then == u64::MAX {
                Ok(())
            } else if !rules.is_stop(next) {
                if time == OVER || self.gains(time, last) { offers.queue(next, time) } else { Ok(()) }
            } else if time >= last {
                Ok(())
            } else if is_stop && then - label <= self.longest && matches!(via, Via::Step(_)) {
                offers.improve(index, time);
                Ok(())
            } else {
                offers.queue(next, time)
            }
        })
    }

    /// What had been spent at a position in the turn that ends at `end`, if the mover could go on from there.
    fn spent_at(&self, labels: &Labels, pos: Pos, end: u64) -> Option<u32> {
        let (index, begin) = (self.rules.layout().index(pos), end - self.calendar.span());
        let mut time = labels.get(index);
        if time > OVER {
            return None;
        }
        if !self.rules.is_stop(pos) {
            let key = (index as u64) << 32 | begin;
            let later = &self.passes[self.passes.partition_point(|&pass| pass <= key)..];
            time = *later.first().filter(|&&pass| pass >> 32 == index as u64)? as u32;
        }
        let moment = self.calendar.moment(time);
        if moment.end == begin {
            Some(0)
        } else {
            (moment.end == end && moment.left > 0).then(|| (moment.time - begin) as u32)
        }
    }

    /// Where the turn that first reaches a stop begins, by the tie rule. `None` if it is the first turn.
    ///
    /// Every stop whose f is no more than this one's has been visited. A cheapest move here passes no stop that an
    /// earlier turn reaches, since a move from that one would be cheaper or sooner.
    #[inline(never)]
    pub fn beginning(
        &self,
        labels: &Labels,
        stop: Pos,
        seen: &mut Marks,
        waiting: &mut Vec<Pos>,
    ) -> Allocated<Option<Pos>> {
        let (rules, budget) = (self.rules, self.rules.budget(self.per_turn));
        let moment = self.calendar.moment(labels.get(rules.layout().index(stop)));
        if self.calendar.is_first_turn(moment) {
            return Ok(None);
        }
        // Each way into a position: where from, what was spent before and after, and if it exhausts, its own total.
        let ways = |to: Pos, visit: &mut dyn FnMut(Pos, u32, u32, Option<u64>)| {
            rules.each_joined(to, true, &mut |from, step, _| {
                if let Some(before) = self.spent_at(labels, from, moment.end)
                    && let Some(leaving) = rules.leave_cost(from, before == 0)
                    && let step = (Step { cost: step.cost + leaving, ..step })
                    && let Some(after) = budget.pay(before, step)
                {
                    visit(from, before, after, step.exhausts.then_some(u64::from(before) + step.cost));
                }
            });
        };
        // A time does not say by how much the last step overspent, or what an exhausting one cost.
        let mut least = (u32::MAX, u64::MAX);
        ways(stop, &mut |_, _, after, own| least = least.min((after, own.unwrap_or(u64::MAX))));
        let (mut to, mut first, mut pushed) = (stop, u32::MAX, Ok(()));
        seen.clear();
        waiting.clear();
        loop {
            ways(to, &mut |from, before, after, own| {
                if after == least.0 && own.is_none_or(|own| own == least.1) {
                    if before == 0 {
                        first = first.min(from.key());
                    } else if seen.insert(rules.layout().index(from)) {
                        pushed = pushed.and(waiting.try_push(from));
                    }
                }
            });
            let Some(next) = waiting.pop() else { return pushed.map(|()| Some(Pos::from_key(first))) };
            (to, least) = (next, (self.spent_at(labels, next, moment.end).unwrap_or(0), u64::MAX));
        }
    }
}

impl Irregular for Turns<'_> {
    fn ask(&mut self, cell: usize, offers: &mut Offers) -> Allocated {
        while let Some(&pass) = self.passes.get(self.followed) {
            self.followed += 1;
            let pos = offers.rows.pos_at((pass >> 32) as usize);
            self.go_on(pos, self.calendar.moment(pass as u32), false, offers)?;
        }
        let (pos, now) = (offers.rows.pos_at(cell), self.calendar.moment(offers.labels.get(cell)));
        if self.rules.is_stop(pos) {
            self.go_on(pos, now, now.time == 0, offers)?;
            self.go_on(pos, self.calendar.next_turn(now), true, offers)?;
        }
        Ok(())
    }

    fn admits(&mut self, cell: usize, time: u32, labels: &Labels) -> Allocated<bool> {
        if self.rules.is_stop(self.rules.layout().pos_at(cell)) {
            return Ok(time < labels.get(cell));
        }
        let gains = self.gains(time, labels.get(cell));
        if gains {
            self.passes.try_push((cell as u64) << 32 | u64::from(time))?;
        }
        Ok(gains)
    }
}
