//! Who a query is asked for.

use crate::board::{Placed, Unit, UnitId, Weapon};
use crate::error::{Error, Result};
use crate::grid::{Cell, Pos};
use crate::map::Map;
use crate::rules::{Body, Exceptions, OverlayCell, Risks, Rules, Scene};

/// A unit, or a bare start cell with a profile and a team; and what holds for this query alone.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    unit: Option<UnitId>,
    start: Cell,
    profile: u8,
    team: u8,
    ignore: &'a [UnitId],
    overlay: &'a [OverlayCell],
    what_if: Option<WhatIf>,
    risks: Option<&'a Risks<'a>>,
}

/// What one query changes about its unit.
#[derive(Clone, Copy, Debug, Default)]
struct WhatIf {
    cell: Option<Cell>,
    profile: Option<u8>,
    move_points: Option<u32>,
    weapon: Option<Weapon>,
}

impl<'a> Mover<'a> {
    /// A unit on the map.
    #[inline]
    pub fn unit(id: UnitId) -> Self {
        Self { unit: Some(id), ..Self::team(0) }
    }

    /// A mover of one cell that is not on the map.
    #[inline]
    pub fn at(start: Cell, profile: u8, team: u8) -> Self {
        Self { unit: None, start, profile, team, ignore: &[], overlay: &[], what_if: None, risks: None }
    }

    /// Only a team, which is all that `threat` and `visible_to_team` need.
    #[inline]
    pub fn team(team: u8) -> Self {
        Self::at(Cell::default(), 0, team)
    }

    /// These units are absent for the query.
    #[inline]
    pub fn ignoring(self, ignore: &'a [UnitId]) -> Self {
        Self { ignore, ..self }
    }

    /// These cells are closed or dearer for the query.
    #[inline]
    pub fn overlay(self, overlay: &'a [OverlayCell]) -> Self {
        Self { overlay, ..self }
    }

    /// Has `path`, `range` and `approach` choose the moves with the least risk, and of those the cheapest. What can
    /// be reached stays the same. Other queries take no notice.
    #[inline]
    pub fn safest(self, risks: &'a Risks<'a>) -> Self {
        Self { risks: Some(risks), ..self }
    }

    #[inline(always)]
    pub(super) fn load_risks(&self, map: &Map, exceptions: &mut Exceptions) -> Result {
        self.risks.map_or(Ok(()), |risks| exceptions.load_risks(&map.board, risks))
    }

    /// What if the unit stood here? As with the other what-ifs, the answer is the one that the same edit to the
    /// map would give, and what the map would refuse is refused.
    pub fn standing_at(self, cell: Cell) -> Self {
        self.supposing(|what_if| what_if.cell = Some(cell))
    }

    /// What if the unit had this profile?
    pub fn with_profile(self, profile: u8) -> Self {
        self.supposing(|what_if| what_if.profile = Some(profile))
    }

    /// What if the unit had these move points? A query that is given a budget keeps to that.
    pub fn with_move_points(self, move_points: u32) -> Self {
        self.supposing(|what_if| what_if.move_points = Some(move_points))
    }

    /// What if the unit had this weapon?
    pub fn with_weapon(self, weapon: Weapon) -> Self {
        self.supposing(|what_if| what_if.weapon = Some(weapon))
    }

    fn supposing(mut self, change: impl FnOnce(&mut WhatIf)) -> Self {
        change(self.what_if.get_or_insert_default());
        self
    }

    /// Loads the exceptions, and gives the unit as the query sees it. A changed one is written to `supposed`.
    ///
    /// The map still has the unit as it was. That does no harm, since no rule heeds the mover's own slot.
    #[inline(always)]
    pub(super) fn load<'m>(
        &self,
        map: &'m Map,
        exceptions: &mut Exceptions,
        supposed: &'m mut Option<Placed>,
    ) -> Result<Option<&'m Placed>> {
        exceptions.load(&map.board, self.ignore, self.overlay)?;
        match self.what_if {
            None => self.unit.map(|id| map.board.units.get(id)).transpose(),
            Some(what_if) => Ok(Some(supposed.insert(what_if.apply(map, self.unit)?))),
        }
    }

    #[inline(always)]
    pub(super) fn rules<'m>(&self, map: &'m Map, exceptions: &'m mut Exceptions) -> Result<Rules<'m>> {
        match self.load(map, exceptions, &mut None)? {
            Some(placed) => rules_for(map, exceptions, placed),
            None => {
                let start = map.board.layout.locate("the start", self.start)?;
                Ok(Rules::new(
                    &map.board,
                    (&map.profiles.get(self.profile)?.tables, &map.profiles),
                    exceptions,
                    start,
                    self.team,
                ))
            }
        }
    }

    /// The rules for a query that has no use for the start.
    pub(super) fn rules_anywhere<'m>(
        &self,
        map: &'m Map,
        exceptions: &'m mut Exceptions,
    ) -> Result<Rules<'m>> {
        Self { start: map.board.layout.cell(Pos::new(0, 0)), ..*self }.rules(map, exceptions)
    }

    #[inline(always)]
    pub(super) fn armed<'m>(
        &self,
        query: &'static str,
        map: &'m Map,
        exceptions: &'m mut Exceptions,
        supposed: &'m mut Option<Placed>,
    ) -> Result<(Rules<'m>, &'m Unit)> {
        let placed = self.load(map, exceptions, supposed)?.ok_or(Error::NeedsUnit(query))?;
        Ok((rules_for(map, exceptions, placed)?, &placed.unit))
    }

    /// The mover's unit with its what-ifs.
    pub(super) fn as_supposed(&self, unit: &Unit) -> Unit {
        self.what_if.unwrap_or_default().change(unit)
    }

    /// The mover's team, given what [`Self::load`] returned.
    #[inline]
    pub(super) fn team_of(&self, own: Option<&Placed>) -> u8 {
        own.map_or(self.team, |own| own.unit.team)
    }

    /// The board as a mover that stays where it is has it.
    #[inline(always)]
    pub(super) fn scene<'m>(
        &self,
        map: &'m Map,
        exceptions: &'m mut Exceptions,
        supposed: &'m mut Option<Placed>,
    ) -> Result<Scene<'m>> {
        let own = self.load(map, exceptions, supposed)?;
        Ok(Scene::new(&map.board, &map.profiles, exceptions, own))
    }

    /// The mover as a viewer in its scene.
    #[inline(always)]
    pub(super) fn viewer(&self, scene: &Scene) -> Result<Body> {
        Ok(match scene.standing {
            Some(own) => scene.body(&own.unit, own.pos, own.slot()),
            None => scene.bare(scene.board.layout.locate("the start", self.start)?),
        })
    }
}

impl WhatIf {
    fn change(&self, unit: &Unit) -> Unit {
        Unit {
            cell: self.cell.unwrap_or(unit.cell),
            profile: self.profile.unwrap_or(unit.profile),
            move_points: self.move_points.unwrap_or(unit.move_points),
            weapon: self.weapon.unwrap_or(unit.weapon),
            ..*unit
        }
    }

    #[inline(never)]
    fn apply(self, map: &Map, id: Option<UnitId>) -> Result<Placed> {
        let board = &map.board;
        let mut placed = *board.units.get(id.ok_or(Error::NeedsUnit("a what-if"))?)?;
        placed.unit = self.change(&placed.unit);
        map.profiles.get(placed.unit.profile)?;
        placed.unit.check(board.layout.grid)?;
        placed.pos = board.units.find_room(&board.layout, &placed.unit, placed.slot())?;
        Ok(placed)
    }
}

#[inline(always)]
pub(super) fn rules_for<'m>(map: &'m Map, exceptions: &'m Exceptions, placed: &Placed) -> Result<Rules<'m>> {
    let tables = &map.profiles.get(placed.unit.profile)?.tables;
    let bare = Rules::new(&map.board, (tables, &map.profiles), exceptions, placed.pos, placed.unit.team);
    Ok(Rules { size: placed.unit.size.into(), own: placed.slot(), ..bare })
}
