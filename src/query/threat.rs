//! What a team's enemies can hit.

use super::attack::{budget_before_attack, casts_shadows};
use super::mover::rules_for;
use super::{Answer, Mover, Searcher, Shape, Summary, Work};
use crate::board::{Board, Placed};
use crate::error::Result;
use crate::grid::{Block, Cell, Rows};
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Estimate, Exceptions, hits};
use crate::search::windowed::{Flood, Window};

impl Searcher {
    /// The cells that enemies of the mover's team can hit; each value is how many can.
    ///
    /// Give [`Mover::team`], or a unit, which is then ignored so that it shields nothing.
    pub fn threat(&mut self, map: &Map, mover: &Mover) -> Result<Answer<'_>> {
        self.answer(&map.board.layout, Shape::Area, |exceptions, work| {
            let team = mover.side(&map.board, exceptions)?;
            work.area.begin(&map.board.layout);
            if !work.framed_threat(map, exceptions, team)? {
                work.tally_threat(map, exceptions, team)?;
            }
            Ok(Summary::default())
        })
    }

    /// As [`Self::threat`], for one cell: where the enemies that can hit it stand. Each value is a unit's id.
    pub fn threat_at(&mut self, map: &Map, mover: &Mover, cell: Cell) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer(layout, Shape::Area, |exceptions, work| {
            let team = mover.side(board, exceptions)?;
            let pos = layout.locate("the cell", cell)?;
            work.area.begin(layout);
            work.tally.clear();
            for enemy in armed_enemies(board, exceptions, team) {
                let (rules, unit) = (rules_for(map, exceptions, enemy)?, &enemy.unit);
                let least_cost = Estimate::lower_bound(&rules, pos)
                    .within((unit.weapon.reach() + 2 * (rules.size - 1)) as u32);
                if !rules.uses_links() && least_cost.at(enemy.pos) > budget_before_attack(unit).into() {
                    continue;
                }
                work.list_firing_stops(&rules, unit)?;
                let hits_from = |entry| {
                    hits(board, &unit.weapon, rules.block(work.stops.pos(entry)), Block::square(pos, 1))
                };
                if (0..work.stops.len).any(hits_from) {
                    work.tally.insert(layout.index(enemy.pos));
                }
            }
            for index in work.tally.sorted() {
                let enemy = board.units.in_slot(board.units.occupants()[index]);
                work.area.push(enemy.pos, enemy.id.0, 0)?;
            }
            Ok(Summary::default())
        })
    }
}

#[inline]
fn armed_enemies<'a>(
    board: &'a Board,
    exceptions: &'a Exceptions,
    team: u8,
) -> impl Iterator<Item = &'a Placed> {
    board.units.iter().filter(move |other| {
        other.unit.weapon.reach() > 0
            && !board.units.are_friends(team, other.unit.team)
            && !exceptions.ignores(other.slot())
    })
}

impl Work {
    fn framed_threat(&mut self, map: &Map, exceptions: &Exceptions, team: u8) -> Result<bool> {
        let (board, layout) = (&map.board, &map.board.layout);
        let Some(window) = Window::whole_board(layout).filter(|window| !window.extent.is_wide) else {
            return Ok(false);
        };
        self.windowed.begin_threat();
        for (number, enemy) in (1..).zip(armed_enemies(board, exceptions, team)) {
            let (rules, unit) = (rules_for(map, exceptions, enemy)?, &enemy.unit);
            let Some(window) =
                self.choice.assign(&rules, window).filter(|_| !casts_shadows(board, &unit.weapon))
            else {
                return Ok(false);
            };
            self.footprint.load(layout, &unit.weapon, rules.size)?;
            if !self.windowed.count_attack(
                &rules,
                &window,
                &Flood::within(budget_before_attack(unit)),
                &self.footprint,
                number,
            )? {
                return Ok(false);
            }
        }
        self.windowed.list_threat(&window, &mut self.area)?;
        Ok(true)
    }

    fn tally_threat(&mut self, map: &Map, exceptions: &Exceptions, team: u8) -> Result {
        let layout = &map.board.layout;
        // Until they are listed, the counts sit in the list's values at their cells' indexes.
        self.area.values.grow_to(layout.layer_len(), 0)?;
        self.tally.clear();
        for enemy in armed_enemies(&map.board, exceptions, team) {
            self.mark_attack(&rules_for(map, exceptions, enemy)?, &enemy.unit)?;
            for index in self.scratch.marks.sorted() {
                let count = &mut self.area.values[index];
                *count = if self.tally.insert(index) { 1 } else { *count + 1 };
            }
        }
        self.area.reserve(self.tally.len())?;
        let rows = Rows::new(layout);
        for index in self.tally.sorted() {
            self.area.push(rows.pos_at(index), self.area.values[index], 0)?;
        }
        Ok(())
    }
}
