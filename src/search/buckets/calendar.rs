//! The turns of a route laid end to end, so that one number says both the turn and what has been spent in it.

use crate::rules::{NO_STEP, Step};
use std::hint::select_unpredictable as select;

/// A time runs on by what each step costs, and skips what a turn leaves unspent. A turn with no points left is at
/// its very end.
#[derive(Clone, Copy)]
pub struct Calendar {
    first_end: u64,
    per_turn: u64,
    /// What a turn lasts beyond its points, so that no last step takes less time than it lowers the estimate by.
    overtime: u64,
    last_step: bool,
}

/// A time within a turn.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time: u64,
    /// When that turn ends.
    pub end: u64,
    /// The points that are left.
    pub left: u64,
}

impl Calendar {
    /// With `overtime`, `last_step` holds.
    pub fn new([points, per_turn]: [u32; 2], overtime: Option<u32>) -> Self {
        let (last_step, overtime) = (overtime.is_some(), overtime.unwrap_or(0).into());
        Self { first_end: u64::from(points) + overtime, per_turn: per_turn.into(), overtime, last_step }
    }

    /// How long each turn but the first lasts.
    #[inline(always)]
    pub fn span(&self) -> u64 {
        self.per_turn + self.overtime
    }

    /// No step of this cost takes longer, with any wait before it.
    pub fn longest(&self, cost: u64) -> u64 {
        if self.last_step { cost + self.overtime } else { 2 * cost }
    }

    #[inline(always)]
    pub fn moment(&self, time: u32) -> Moment {
        let later = u64::from(time).saturating_sub(self.first_end) as u32;
        let end = self.first_end + u64::from(later.div_ceil(self.span().max(1) as u32)) * self.span();
        Moment { time: time.into(), end, left: (end - u64::from(time)).saturating_sub(self.overtime) }
    }

    #[inline(always)]
    pub fn is_first_turn(&self, moment: Moment) -> bool {
        moment.end == self.first_end
    }

    /// The start of the turn after that of `moment`.
    #[inline(always)]
    pub fn next_turn(&self, moment: Moment) -> Moment {
        Moment { time: moment.end, end: moment.end + self.span(), left: self.per_turn }
    }

    /// How long a step of each cost takes from a stop at this time, with any wait for the next turn.
    /// [`NO_STEP`] stays as it is, and is given for a step that no turn can pay for.
    #[inline(always)]
    pub fn delays(&self, time: u32) -> impl Fn(u32) -> u64 {
        let Moment { time, end, left } = self.moment(time);
        let (wait, per_turn, last_step) = (end - time, self.per_turn, self.last_step);
        // Under `last_step` all steps are taken in one turn: this, or the next if no point is left.
        let (skipped, points, length) =
            if left == 0 { (wait, per_turn, self.span()) } else { (0, left, wait) };
        move |cost| {
            let (cost, none) = (u64::from(cost), u64::from(NO_STEP));
            if last_step {
                select((cost == none) | (points == 0), none, skipped + select(cost < points, cost, length))
            } else {
                select(cost <= left, cost, select(cost <= per_turn, wait + cost, none))
            }
        }
    }

    /// The time after a step, or [`u64::MAX`] if it is not affordable.
    #[inline(always)]
    pub fn after(&self, Moment { time, end, left }: Moment, Step { cost, exhausts }: Step) -> u64 {
        let is_affordable = if self.last_step { left > 0 } else { cost <= left };
        select(is_affordable, select(exhausts | (cost >= left), end, time + cost), u64::MAX)
    }
}
