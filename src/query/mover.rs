//! Who a query is asked for, and at what.

use crate::board::{Board, Placed, UnitId};
use crate::error::{Error, Result};
use crate::grid::{Block, Cell, Pos};
use crate::map::Map;
use crate::rules::{Exceptions, OverlayCell, Rules};

/// A unit, or a bare start cell with a profile and a team; and what holds for this query alone.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    unit: Option<UnitId>,
    start: Cell,
    profile: u8,
    team: u8,
    ignore: &'a [UnitId],
    overlay: &'a [OverlayCell],
}

/// What is to be hit or seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One cell.
    Cell(Cell),
    /// Any cell of a unit.
    Unit(UnitId),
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
        Self { unit: None, start, profile, team, ignore: &[], overlay: &[] }
    }

    /// Only a team, which is all that `threat` needs.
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

    #[inline]
    fn placed<'m>(&self, board: &'m Board) -> Result<Option<&'m Placed>> {
        self.unit.map(|id| board.units.get(id)).transpose()
    }

    #[inline(always)]
    pub(super) fn rules<'m>(&self, map: &'m Map, exceptions: &'m mut Exceptions) -> Result<Rules<'m>> {
        exceptions.load(&map.board, self.ignore, self.overlay)?;
        match self.placed(&map.board)? {
            Some(placed) => rules_for(map, exceptions, placed),
            None => {
                let start = map.board.layout.locate("the start", self.start)?;
                Ok(Rules::new(
                    &map.board,
                    &map.profiles.get(self.profile)?.tables,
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
    ) -> Result<(Rules<'m>, &'m Placed)> {
        let placed = self.placed(&map.board)?.ok_or(Error::NeedsUnit(query))?;
        Ok((self.rules(map, exceptions)?, placed))
    }

    /// The team, with the mover's own unit among those ignored.
    pub(super) fn side(&self, board: &Board, exceptions: &mut Exceptions) -> Result<u8> {
        exceptions.load(board, self.ignore, self.overlay)?;
        let Some(placed) = self.placed(board)? else { return Ok(self.team) };
        exceptions.ignore(placed.slot())?;
        Ok(placed.unit.team)
    }

    /// The cells that the mover sees from.
    pub(super) fn eyes(&self, board: &Board, exceptions: &mut Exceptions) -> Result<Block> {
        exceptions.load(board, self.ignore, self.overlay)?;
        match self.placed(board)? {
            Some(placed) => Ok(placed.block()),
            None => Ok(Block::square(board.layout.locate("the start", self.start)?, 1)),
        }
    }
}

#[inline(always)]
pub(super) fn rules_for<'m>(map: &'m Map, exceptions: &'m Exceptions, placed: &Placed) -> Result<Rules<'m>> {
    let tables = &map.profiles.get(placed.unit.profile)?.tables;
    let bare = Rules::new(&map.board, tables, exceptions, placed.pos, placed.unit.team);
    Ok(Rules { size: placed.unit.size.into(), own: placed.slot(), ..bare })
}

impl Target {
    /// Its cells, or `None` if it is ignored or absent.
    #[inline]
    pub(super) fn block(self, board: &Board, exceptions: &Exceptions) -> Result<Option<Block>> {
        match self {
            Self::Cell(cell) => Ok(Some(Block::square(board.layout.locate("the target", cell)?, 1))),
            Self::Unit(id) => Ok(board
                .units
                .find(id)?
                .filter(|placed| !exceptions.ignores(placed.slot()))
                .map(Placed::block)),
        }
    }
}
