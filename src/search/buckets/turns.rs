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
use crate::grid::{Pos, by_neighbours};
use crate::memory::{Allocated, Fallible};
use crate::rules::{Estimate, Neighbour, Rules, Via, View};
use crate::search::general::expand;
use crate::search::{Frontier, Landmarks, OVER, Watcher};

/// Under `last_step`, an estimate that one step can lower by more is of no use.
const MOST_OVERTIME: u64 = 1 << 20;

pub struct Turns<'a> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) calendar: Calendar,
    pub(super) points: [u32; 2],
    pub(super) estimate: Estimate,
    pub(super) landmarks: Option<Landmarks<'a>>,
    /// Each pass's index above a time at which it was entered. They are in order once the search is over.
    pub(super) passes: &'a mut Vec<u64>,
    /// The longest that a step may take for the ring to hold it.
    longest: u64,
}

/// The steps between stops, and whether they are all regular.
struct Timed<'a>(View<'a>, Calendar, bool);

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
        let steps = if self.2 {
            self.0.steps::<N, false, true>(index)
        } else {
            self.0.steps::<N, false, false>(index)
        }?;
        (self.0.rules.profile().pass_only.is_empty() || !self.is_near_pass(index)).then_some(steps)
    }

    #[inline(always)]
    fn costs_from(&self, label: u32) -> impl Fn(u32) -> u64 {
        self.1.delays(label)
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
        // Points that no steps could add up to would only weaken the estimate.
        let ([straight, diagonal], pace) =
            (rules.tables.weights(rules.layout().grid), u32::from(rules.tables.cheapest));
        let unit = if rules.is_uniform() && straight == diagonal { straight * pace } else { 1 };
        let points = points.map(|points| points - points % unit);
        let calendar = Calendar::new(points, overtime);
        Self { rules, calendar, points, estimate, landmarks, passes, longest: 0 }
    }

    /// Labels stops from the start for as long as `watch` says, and hurries through a bucket that has held more
    /// than `patience`. `None` if the costs are too high or too far apart.
    #[inline(never)]
    pub fn search(
        &mut self,
        cpu: Cpu,
        patience: Option<u32>,
        frontier: &mut Frontier,
        watch: &mut Watcher,
    ) -> Allocated<Option<Ending>> {
        let (Frontier { labels, queue, ring, notes, settled, .. }, rules) = (frontier, self.rules);
        self.passes.clear();
        let view = View::new(rules, notes);
        let graph = Timed(view, self.calendar, view.is_regular());
        let (rows, dearest) = (graph.0.rows, graph.0.dearest_step());
        self.longest = self.calendar.longest(dearest);
        let Some(course) = Course::new(&graph.0, &self.estimate, self.landmarks, self.longest) else {
            return Ok(None);
        };
        by_neighbours!(rows.layout.grid, |N| {
            let relax: &Relax = &|cells, labels, round| relax::<N, _>(&graph, &rows, cells, labels, round);
            let (guides, spacing, terms) =
                (course.guides::<N>(), course.spacing, Terms { wants_cells: true, ..Terms::default() });
            let guide = guides.best();
            let rounds = Rounds {
                cpu,
                rows,
                spacing,
                relax,
                guide,
                patience,
                terms,
                irregular: self,
                labels,
                ring,
                queue,
                settled,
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
}

impl Irregular for Turns<'_> {
    fn ask(&mut self, cell: usize, offers: &mut Offers) -> Allocated {
        let (pos, now) = (offers.rows.pos_at(cell), self.calendar.moment(offers.labels.get(cell)));
        if self.rules.is_stop(pos) {
            self.go_on(pos, now, now.time == 0, offers)?;
            self.go_on(pos, self.calendar.next_turn(now), true, offers)?;
        }
        Ok(())
    }

    /// A pass is gone on from at once, since it may be entered again before the ring gives it back.
    fn admits(&mut self, cell: usize, time: u32, offers: &mut Offers) -> Allocated<bool> {
        let (pos, last) = (offers.rows.pos_at(cell), offers.labels.get(cell));
        if self.rules.is_stop(pos) {
            return Ok(time < last);
        }
        let gains = self.gains(time, last);
        if gains {
            self.passes.try_push((cell as u64) << 32 | u64::from(time))?;
            self.go_on(pos, self.calendar.moment(time), false, offers)?;
        }
        Ok(gains)
    }
}
