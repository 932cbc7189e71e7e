//! What a query is aimed at.

use super::Work;
use crate::board::{Board, Slot, UnitId};
use crate::error::Result;
use crate::grid::{Block, Cell};
use crate::memory::Fallible;
use crate::rules::{Exceptions, Rules};

/// What is to be hit or seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One cell.
    Cell(Cell),
    /// Any cell of a unit.
    Unit(UnitId),
}

/// The units that are to be hit. Those that are ignored or absent are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targets<'a> {
    /// These, in this order.
    Units(&'a [UnitId]),
    /// All the mover's enemies, by rising floor, y and x.
    Enemies,
}

/// A target with its cells. One that is a bare cell has no unit.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub unit: Option<UnitId>,
    pub block: Block,
}

impl Target {
    /// `None` if it is ignored or absent. The mover, given by its cells and slot, is where the query has it.
    #[inline(always)]
    pub(super) fn locate(
        self,
        board: &Board,
        exceptions: &Exceptions,
        (body, own): (Block, Slot),
    ) -> Result<Option<Located>> {
        Ok(match self {
            Self::Cell(cell) => Some(Located {
                unit: None,
                block: Block::square(board.layout.locate("the target", cell)?, 1),
            }),
            Self::Unit(id) => {
                let placed = board.units.find(id)?.filter(|placed| !exceptions.ignores(placed.slot()));
                let block = placed.map(|placed| if placed.slot() == own { body } else { placed.block() });
                block.map(|block| Located { unit: Some(id), block })
            }
        })
    }
}

impl Work {
    /// Adds a target to `self.targets`, unless it is ignored or absent.
    #[inline(always)]
    pub(super) fn add_target(&mut self, rules: &Rules, target: Target) -> Result {
        let mover = (rules.block(rules.start), rules.own);
        if let Some(located) = target.locate(rules.board, rules.exceptions, mover)? {
            self.targets.try_push(located)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn list_targets(&mut self, rules: &Rules, targets: Targets) -> Result {
        self.targets.clear();
        match targets {
            Targets::Units(ids) => ids.iter().try_for_each(|&id| self.add_target(rules, Target::Unit(id))),
            Targets::Enemies => self.list_enemies(rules),
        }
    }

    #[inline(never)]
    fn list_enemies(&mut self, rules: &Rules) -> Result {
        let units = &rules.board.units;
        self.tally.clear();
        for enemy in
            units.iter().filter(|other| rules.is_enemy(other) && !rules.exceptions.ignores(other.slot()))
        {
            self.tally.insert(rules.layout().index(enemy.pos));
        }
        for index in self.tally.sorted() {
            let enemy = units.in_slot(units.occupants()[index]);
            self.targets.try_push(Located { unit: Some(enemy.id), block: enemy.block() })?;
        }
        Ok(())
    }
}
