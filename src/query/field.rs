//! The cost and next step toward the nearest goal, from everywhere.

use super::{Answer, Mover, Searcher, Shape, Summary, Work};
use crate::error::{Error, Result};
use crate::grid::Cell;
use crate::map::Map;
use crate::memory::Fallible;
use crate::search::{OVER, Quest, Scratch};

impl Searcher {
    /// Every position from which a goal can be reached, with the cost to the nearest and the next step.
    ///
    /// Zones are left out. A goal may be occupied, and one where the mover does not fit is dropped.
    pub fn field(&mut self, map: &Map, mover: &Mover, goals: &[Cell]) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Field, |exceptions, work| {
            let rules = mover.rules_anywhere(map, exceptions)?.without_zones();
            let Work { choice, scratch, sources, area, .. } = work;
            sources.clear();
            let on_board = goals.iter().filter_map(|&goal| rules.layout().pos(goal));
            on_board.filter(|&goal| rules.fits(goal)).try_for_each(|goal| sources.try_push(goal))?;
            area.begin(rules.layout());
            choice.flood(
                &rules,
                &Quest { is_backward: true, ..Quest::flood(&rules, OVER) },
                sources,
                scratch,
            )?;
            let Scratch { frontier, marks, .. } = scratch;
            let is_listed = choice
                .read(&rules, frontier, |labelled| labelled.list::<true>(choice.cpu, marks, OVER, area))?;
            if is_listed { Ok(Summary::default()) } else { Err(Error::CostOverflow) }
        })
    }
}
