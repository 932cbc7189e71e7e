//! Zones of control.

use super::mover::Mover;
use crate::support::question::Question;
use crate::support::scene::{Area, Cell, Key, Unit};

impl<'a> Mover<'a> {
    fn zone_covers(&self, holder: &Unit, cell: Cell) -> bool {
        let grid = self.scene.grid;
        let can_step = |from| {
            let (question, unit) = (&Question::default(), holder.clone());
            let holder = Mover { scene: self.scene, question, unit, others: Vec::new(), minds_zones: false };
            grid.distance(from, cell) == 1 && holder.cell_step(from, cell).is_ok()
        };
        grid.gap(Area::square(cell, 1), holder.body()) == 1
            && (!holder.zone_by_step || holder.body().cells().any(can_step))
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
