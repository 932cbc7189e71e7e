//! What a team's enemies can hit.

use super::attack::budget_before_attack;
use super::mover::rules_for;
use super::{Answer, Mover, Searcher, Shape, Summary, Work};
use crate::board::{Board, Placed, Slot, UnitId};
use crate::error::Result;
use crate::grid::{Block, Cell, Pos, Rows};
use crate::map::Map;
use crate::memory::Fallible;
use crate::rules::{Exceptions, Scene, list_slots};
use crate::search::windowed::{Flood, Window};

/// What `threat_with` and `threat_at_with` may be asked. By default every enemy counts, with the rest in place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThreatOptions<'a> {
    only: Option<&'a [UnitId]>,
    friends_move: bool,
}

impl<'a> ThreatOptions<'a> {
    /// Count only those enemies that are among these units. The rest are still in the way.
    pub fn only(self, units: &'a [UnitId]) -> Self {
        Self { only: Some(units), ..self }
    }

    /// Work out each attacker as if its friends were absent, since they may move first.
    pub fn friends_move(self, friends_move: bool) -> Self {
        Self { friends_move, ..self }
    }
}

/// The units that count toward a threat.
#[derive(Clone, Copy)]
struct Attackers<'a> {
    board: &'a Board,
    exceptions: &'a Exceptions,
    /// The team that they threaten.
    team: u8,
    only: Option<&'a [Slot]>,
    /// The profile of the unit that they threaten, if it peeks.
    peeker: Option<u8>,
}

impl<'a> Attackers<'a> {
    #[inline]
    fn iter(self) -> impl Iterator<Item = &'a Placed> {
        self.board.units.iter().filter(move |other| {
            other.unit.weapon.distances != 0
                && !self.board.units.are_friends(self.team, other.unit.team)
                && !self.exceptions.ignores(other.slot())
                && self.only.is_none_or(|only| only.binary_search(&other.slot()).is_ok())
        })
    }

    /// No link ends nearer to a cell than this. The links are read only if that costs less than each attacker
    /// looking for its own.
    #[inline]
    fn nearest_landing(self, cell: Pos) -> u32 {
        let (links, layout) = (&self.board.links, &self.board.layout);
        if links.is_empty() || links.len() > 64 * self.iter().count() {
            return 0;
        }
        links.all().map(|link| layout.distance(link.far(), cell)).fold(u32::MAX, u32::min)
    }
}

impl Searcher {
    /// The cells that enemies of the mover's team can hit; each value is how many can.
    ///
    /// Give [`Mover::team`], or a unit, which is then ignored so that it shields nothing.
    pub fn threat(&mut self, map: &Map, mover: &Mover) -> Result<Answer<'_>> {
        self.threat_with(map, mover, &ThreatOptions::default())
    }

    /// As [`Self::threat`], with options.
    pub fn threat_with(&mut self, map: &Map, mover: &Mover, options: &ThreatOptions) -> Result<Answer<'_>> {
        self.answer_threat(map, mover, options, Shape::Area, |attackers, work| {
            if !work.framed_threat(map, attackers)? {
                work.tally_threat(map, attackers)?;
            }
            Ok(())
        })
    }

    /// As [`Self::threat`], for one cell: where the enemies that can hit it stand. Each value is a unit's id.
    pub fn threat_at(&mut self, map: &Map, mover: &Mover, cell: Cell) -> Result<Answer<'_>> {
        self.threat_at_with(map, mover, cell, &ThreatOptions::default())
    }

    /// As [`Self::threat_at`], with options.
    pub fn threat_at_with(
        &mut self,
        map: &Map,
        mover: &Mover,
        cell: Cell,
        options: &ThreatOptions,
    ) -> Result<Answer<'_>> {
        let (board, layout) = (&map.board, &map.board.layout);
        self.answer_threat(map, mover, options, Shape::AreaWithUnits, |attackers, work| {
            let pos = layout.locate("the cell", cell)?;
            work.units.clear();
            work.tally.clear();
            let (target, landing) = (Block::square(pos, 1), attackers.nearest_landing(pos));
            for enemy in attackers.iter().filter(|_| board.is_surface(pos)) {
                let (rules, unit) = (rules_for(map, attackers.exceptions, enemy)?, &enemy.unit);
                if !rules.may_hit(&unit.weapon, budget_before_attack(unit), pos, landing) {
                    continue;
                }
                work.list_firing_stops(&rules, unit)?;
                let scene = Scene { peeker: attackers.peeker, ..rules.scene() };
                if (0..work.stops.len).any(|entry| scene.hits(unit, work.stops.pos(entry), target)) {
                    work.tally.insert(layout.index(enemy.pos));
                }
            }
            for index in work.tally.sorted() {
                let enemy = board.units.in_slot(board.units.occupants()[index]);
                work.area.push(enemy.pos, enemy.id.0, 0)?;
                work.units.try_push(Some(enemy.id))?;
            }
            Ok(())
        })
    }

    /// Runs a query that fills the area.
    #[inline(always)]
    fn answer_threat(
        &mut self,
        map: &Map,
        mover: &Mover,
        options: &ThreatOptions,
        shape: Shape,
        query: impl FnOnce(Attackers, &mut Work) -> Result,
    ) -> Result<Answer<'_>> {
        let board = &map.board;
        self.answer(&board.layout, shape, |exceptions, work| {
            let supposed = &mut None;
            let own = mover.load(map, exceptions, supposed)?;
            if let Some(own) = own {
                exceptions.ignore(own.slot())?;
            }
            if options.friends_move {
                exceptions.ignore_friends();
            }
            if let Some(only) = options.only {
                list_slots(board, only, &mut work.only)?;
            }
            work.area.begin(&board.layout);
            let slots = std::mem::take(&mut work.only);
            let only = options.only.map(|_| &slots[..]);
            let peeker = own.and_then(|own| own.unit.peeking_profile(board));
            let ending = query(Attackers { board, exceptions, team: mover.team_of(own), only, peeker }, work);
            work.only = slots;
            ending.map(|()| Summary::default())
        })
    }
}

impl Work {
    fn framed_threat(&mut self, map: &Map, attackers: Attackers) -> Result<bool> {
        let (board, layout) = (&map.board, &map.board.layout);
        let Some(whole) = Window::whole_board(layout).filter(|window| !window.extent.is_wide) else {
            return Ok(false);
        };
        self.windowed.begin_threat();
        for (number, enemy) in (1..).zip(attackers.iter()) {
            let (rules, unit) = (rules_for(map, attackers.exceptions, enemy)?, &enemy.unit);
            let Some(window) =
                self.assigned(&rules, Some(whole).filter(|_| unit.weapon.is_stamped(board)))?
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
        self.windowed.list_threat(&whole, &mut self.area)?;
        Ok(true)
    }

    fn tally_threat(&mut self, map: &Map, attackers: Attackers) -> Result {
        let layout = &map.board.layout;
        // Until they are listed, the counts sit in the list's values at their cells' indexes.
        self.area.values.grow_to(layout.layer_len(), 0)?;
        self.tally.clear();
        for enemy in attackers.iter() {
            self.mark_attack(&rules_for(map, attackers.exceptions, enemy)?, &enemy.unit, attackers.peeker)?;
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
