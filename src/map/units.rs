//! Editing and looking up units.

use super::Map;
use super::edit::Effect;
use crate::board::{Layer, NOBODY, Unit, UnitId};
use crate::error::Result;
use crate::grid::Cell;

impl Map {
    /// Puts a unit on the board, on any terrain but on no other unit. An absent unit only gets its id.
    pub fn add_unit(&mut self, unit: Unit) -> Result<UnitId> {
        self.add_unit_as(None, unit)
    }

    pub(super) fn add_unit_as(&mut self, saved_id: Option<UnitId>, unit: Unit) -> Result<UnitId> {
        self.profiles.get(unit.profile)?;
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            let placed = board.units.add(&board.layout, saved_id, unit)?;
            placed.footprint().into_iter().for_each(|block| patch.changed(board, block));
            Ok(placed.id)
        })
    }

    /// Changes everything about a unit but its id.
    pub fn set_unit(&mut self, id: UnitId, unit: Unit) -> Result {
        self.profiles.get(unit.profile)?;
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            for placed in board.units.replace(&board.layout, id, unit)? {
                placed.footprint().into_iter().for_each(|block| patch.changed(board, block));
            }
            Ok(())
        })
    }

    /// Puts a unit on another cell. It does not check that the unit could walk there. An absent unit stays so.
    pub fn move_unit(&mut self, id: UnitId, cell: Cell) -> Result {
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            for block in board.units.relocate(&board.layout, id, cell)?.into_iter().flatten() {
                patch.changed(board, block);
            }
            Ok(())
        })
    }

    /// Takes a unit off the board for now, or puts it back on its cell, which must then be free.
    pub fn set_absent(&mut self, id: UnitId, absent: bool) -> Result {
        self.set_unit(id, Unit { absent, ..self.unit(id)? })
    }

    /// Takes a unit away for good. Its id is then unknown.
    pub fn remove_unit(&mut self, id: UnitId) -> Result {
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            let placed = board.units.remove(&board.layout, id)?;
            placed.footprint().into_iter().for_each(|block| patch.changed(board, block));
            Ok(())
        })
    }

    /// The unit with this id.
    pub fn unit(&self, id: UnitId) -> Result<Unit> {
        Ok(self.board.units.known(id)?.unit)
    }

    /// The unit that covers a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        let (layout, units) = (&self.board.layout, &self.board.units);
        let slot = units.occupants()[layout.index(layout.pos(cell)?)];
        (slot != NOBODY).then(|| units.in_slot(slot).id)
    }

    /// Every unit, absent or not, in the order added, except that a new one takes the place of the one last removed.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, Unit)> + Clone {
        self.board.units.slots().filter_map(|(id, unit)| Some((id, unit?)))
    }

    /// Makes two different teams friends of each other, or enemies again.
    pub fn set_allied(&mut self, team: u8, other: u8, allied: bool) -> Result {
        self.edit(Layer::Units, Effect::Fits, |board, _| board.units.alliances.set(team, other, allied))
    }

    /// Whether two teams are allies, or are the same team.
    pub fn are_friends(&self, team: u8, other: u8) -> bool {
        self.board.units.are_friends(team, other)
    }
}
