//! The arrow that follows a player's cursor.

use super::{Answer, Mover, Outcome, Searcher, Shape, Summary, Work, returnable};
use crate::error::{Error, Result};
use crate::grid::{Cell, Pos};
use crate::map::Map;
use crate::rules::Rules;
use crate::search::{Aids, OVER};

impl Searcher {
    /// The arrow after the cursor moves. A cursor on it cuts it. Otherwise it is extended from its tip if the
    /// whole stays legal, affordable and uncrossed, and else replaced by the cheapest path. A cursor out of
    /// range leaves it as it was, with the outcome `Unreachable`.
    ///
    /// An empty arrow is the start alone, and one that is no longer legal is first cut to the part that is.
    pub fn steer(
        &mut self,
        map: &Map,
        mover: &Mover,
        budget: u32,
        arrow: &[Cell],
        cursor: Cell,
    ) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Path, |exceptions, work| {
            let (rules, budget) = (mover.rules(map, exceptions)?, budget.min(OVER));
            work.walk(&rules, budget, arrow)?;
            work.tally.clear();
            work.path.len = work.uncrossed_until(&rules, 0);
            let moved = match rules.layout().pos(cursor) {
                Some(cursor) => {
                    work.cut(cursor)
                        || work.extend(&rules, map.aids(&rules), budget, cursor)?
                        || work.replace(&rules, map.aids(&rules), budget, cursor)?
                }
                None => false,
            };
            returnable(work.path.last_value())?;
            Ok(Summary::of_path(if moved { Outcome::Found } else { Outcome::Unreachable }, &work.path))
        })
    }
}

impl Work {
    /// Adds the path's cells from `first` on to the tally, and returns the entry of the first that was there.
    fn uncrossed_until(&mut self, rules: &Rules, first: usize) -> usize {
        let crosses = |&entry: &usize| !self.tally.insert(rules.layout().index(self.path.pos(entry)));
        (first..self.path.len).find(crosses).unwrap_or(self.path.len)
    }

    fn cut(&mut self, cursor: Pos) -> bool {
        let entry = (0..self.path.len).find(|&entry| self.path.pos(entry) == cursor);
        self.path.len = entry.map_or(self.path.len, |entry| entry + 1);
        entry.is_some()
    }

    fn extend(&mut self, rules: &Rules, aids: &Aids, budget: u32, cursor: Pos) -> Result<bool> {
        let (len, spent) = (self.path.len, self.path.last_value());
        let tip = self.path.pos(len - 1);
        if len == 1 || rules.leave_cost(tip, false).is_none() {
            return Ok(false);
        }
        let left = if budget == OVER { OVER } else { budget.saturating_sub(spent) };
        let found = match self.cheapest_path(&Rules { start: tip, ..*rules }, aids, cursor, left) {
            Err(Error::CostOverflow) => false,
            found => found?,
        };
        if !found || self.uncrossed_until(rules, len + 1) < self.path.len {
            self.path.len = len;
            return Ok(false);
        }
        self.path.values[len..self.path.len].iter_mut().for_each(|cost| *cost += spent);
        self.path.remove(len - 1..len);
        Ok(true)
    }

    fn replace(&mut self, rules: &Rules, aids: &Aids, budget: u32, cursor: Pos) -> Result<bool> {
        let len = self.path.len;
        let found = self.cheapest_path(rules, aids, cursor, budget)?;
        if found {
            self.path.remove(0..len);
        }
        Ok(found)
    }
}
