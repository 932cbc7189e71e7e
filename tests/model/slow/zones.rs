//! Zones of control.

use super::mover::Mover;
use crate::support::scene::{Area, Cell, Key, Unit};

impl<'a> Mover<'a> {
    fn zone_covers(&self, holder: &Unit, cell: Cell) -> bool {
        if (cell.x - holder.at.x).abs() > holder.size {
            false
        } else if holder.zone_by_step {
            let can_step = |from| {
                self.scene.distance(from, cell) == 1
                    && Mover::alone(self.scene, holder).cell_step(from, cell).is_ok()
            };
            !holder.body().contains(cell) && holder.body().cells().any(can_step)
        } else {
            self.scene.floor(cell) == self.scene.floor(holder.at)
                && self.scene.grid.gap(Area::square(cell, 1), holder.body()) == 1
        }
    }

    pub fn in_zone_of(&self, other: &Unit, position: Cell) -> bool {
        self.minds_zones
            && other.zone
            && self.is_enemy(other)
            && self.body(position).cells().any(|cell| self.zone_covers(other, cell))
    }

    /// The enemies in whose zones the mover would be.
    pub fn zone_holders(&self, position: Cell) -> impl Iterator<Item = (Key, &'a Unit)> {
        self.others.iter().copied().filter(move |(_, other)| self.in_zone_of(other, position))
    }

    pub fn in_zone(&self, position: Cell) -> bool {
        self.zone_holders(position).next().is_some()
    }

    /// Whether a step that ends here is the last of its move.
    pub fn halts_at(&self, position: Cell) -> bool {
        self.profile().zone_stops && self.in_zone(position)
    }
}
