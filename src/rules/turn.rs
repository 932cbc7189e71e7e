//! How a step spends a budget.

use super::Rules;
use crate::limits::MAX_COST;

/// A step or a link that the rules allow.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub cost: u64,
    pub exhausts: bool,
}

/// A budget on which an exhausting step or the last step can act.
///
/// Either leaves no points, so only the last step of a move can be one. Below `points`, a search is an ordinary
/// one that leaves the exhausting steps out.
#[derive(Clone, Copy)]
pub struct Turn {
    pub points: u32,
    pub last_step: bool,
}

impl Turn {
    /// The running cost after a step, if it is affordable.
    #[inline]
    pub fn pay(self, spent: u32, step: Step) -> Option<u64> {
        let after = u64::from(spent) + step.cost;
        let is_affordable = if self.last_step { spent < self.points } else { after <= self.points.into() };
        is_affordable.then(|| if step.exhausts { after.max(self.points.into()) } else { after })
    }
}

/// What one move may spend.
#[derive(Clone, Copy)]
pub struct Budget {
    /// No running cost is higher. At most [`Self::OVER`].
    pub highest: u32,
    pub turn: Option<Turn>,
}

impl Budget {
    /// Stands for every cost too high to return. Costs stop here and never wrap.
    pub const OVER: u32 = MAX_COST + 1;

    /// One under which every step is ordinary.
    #[inline(always)]
    pub fn plain(points: u32) -> Self {
        Self { highest: points.min(Self::OVER), turn: None }
    }

    /// The running cost after a step, if it is affordable.
    #[inline(always)]
    pub fn pay(&self, spent: u32, step: Step) -> Option<u32> {
        let after = match self.turn {
            Some(turn) => turn.pay(spent, step)?,
            None => u64::from(spent) + step.cost,
        };
        Some(after.min(Self::OVER.into()) as u32).filter(|&after| after <= self.highest)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::plain(Self::OVER)
    }
}

impl Rules<'_> {
    /// With more points than any cost, there is no budget.
    #[inline(always)]
    pub fn budget(&self, points: u32) -> Budget {
        let last_step = self.profile().last_step;
        if points > MAX_COST || !self.profile().minds_budget() {
            return Budget::plain(points);
        }
        Budget {
            highest: if last_step { Budget::OVER } else { points },
            turn: Some(Turn { points, last_step }),
        }
    }

    /// No turn with these points can pay for a dearer step.
    #[inline(always)]
    pub fn dearest_payable(&self, points: u32) -> u64 {
        if self.profile().last_step && points > 0 { u64::MAX } else { points.into() }
    }
}
