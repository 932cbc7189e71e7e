//! Whether a cell is too far for a mover to hit this turn, told without a search.

use super::Rules;
use crate::board::Weapon;
use crate::grid::{Block, Grid, Metric, Pos};
use crate::limits::MAX_SIDE;

/// Past this many links, a search costs less than following them.
const LINKS_WORTH_FOLLOWING: u32 = 64;

impl Rules<'_> {
    /// False only if no stop within the budget has the cell in its reach. No link ends nearer to the cell than `landing`.
    #[inline]
    pub fn may_hit(&self, weapon: &Weapon, budget: u32, cell: Pos, landing: u32) -> bool {
        let reach = weapon.reach_down(self.board.highest() - self.board.elevation(cell)) as u32;
        // In the grid's steps, a diagonal of another metric may count as two.
        let is_stretched =
            self.layout().grid == Grid::Square4 && !matches!(weapon.metric, Metric::Grid | Metric::Manhattan);
        let reach = reach << u32::from(is_stretched);
        self.may_come_within(self.start, budget, (cell, reach, landing), &mut { LINKS_WORTH_FOLLOWING })
    }

    fn may_come_within(
        &self,
        from: Pos,
        budget: u32,
        goal @ (cell, reach, landing): (Pos, u32, u32),
        fuel: &mut u32,
    ) -> bool {
        let (layout, last_step) = (self.layout(), self.profile().last_step);
        let cheapest = self.tables.cheapest_step(layout.grid).max(1);
        let steps = if last_step { budget.div_ceil(cheapest) } else { budget / cheapest }.min(2 * MAX_SIDE);
        if layout.gap(self.block(from), Block::square(cell, 1)) <= steps + reach {
            return true;
        }
        if !self.uses_links() || landing > steps + reach + 2 * (self.size - 1) as u32 {
            return false;
        }
        let near = layout.over_and_under(Block::square(from, 1), steps as i32);
        near.flat_map(|block| self.board.links.leaving_block(block)).any(|link| {
            let before = u64::from(layout.distance(from, link.near())) * u64::from(cheapest);
            let after = before + u64::from(link.cost);
            let is_affordable = if last_step { before < budget.into() } else { after <= budget.into() };
            is_affordable && {
                *fuel = fuel.saturating_sub(1);
                *fuel == 0
                    || self.may_come_within(
                        link.far(),
                        u64::from(budget).saturating_sub(after) as u32,
                        goal,
                        fuel,
                    )
            }
        })
    }
}
