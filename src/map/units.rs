//! Editing and looking up units.

use super::Map;
use super::edit::Effect;
use crate::board::{Layer, NOBODY, Unit, UnitId};
use crate::error::Result;
use crate::grid::Cell;

impl Map {
    /// Puts a unit on the board, on any terrain but on no other unit.
    pub fn add_unit(&mut self, unit: Unit) -> Result<UnitId> {
        self.profiles.get(unit.profile)?;
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            let placed = board.units.add(&board.layout, unit)?;
            patch.changed(board, placed.block());
            Ok(placed.id)
        })
    }

    /// Changes everything about a unit but its id.
    pub fn set_unit(&mut self, id: UnitId, unit: Unit) -> Result {
        self.profiles.get(unit.profile)?;
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            for placed in board.units.replace(&board.layout, id, unit)? {
                patch.changed(board, placed.block());
            }
            Ok(())
        })
    }

    /// Puts a unit on another cell. It does not check that the unit could walk there.
    pub fn move_unit(&mut self, id: UnitId, cell: Cell) -> Result {
        self.set_unit(id, Unit { cell, ..self.unit(id)? })
    }

    /// Takes a unit off the board.
    pub fn remove_unit(&mut self, id: UnitId) -> Result {
        self.edit(Layer::Units, Effect::Fits, |board, patch| {
            let placed = board.units.remove(&board.layout, id)?;
            patch.changed(board, placed.block());
            Ok(())
        })
    }

    /// The unit with this id.
    pub fn unit(&self, id: UnitId) -> Result<Unit> {
        Ok(self.board.units.get(id)?.unit)
    }

    /// The unit that covers a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<UnitId> {
        let (layout, units) = (&self.board.layout, &self.board.units);
        let slot = units.occupants()[layout.index(layout.pos(cell)?)];
        (slot != NOBODY).then(|| units.in_slot(slot).id)
    }

    /// Every unit in the order added, except that a new one takes the place of the one last removed.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, Unit)> {
        self.board.units.iter().map(|placed| (placed.id, placed.unit))
    }

    /// Makes two different teams friends of each other, or enemies again.
    pub fn set_allied(&mut self, team: u8, other: u8, allied: bool) -> Result {
        self.edit(Layer::Units, Effect::Fits, |board, _| board.units.set_allied(team, other, allied))
    }
}
