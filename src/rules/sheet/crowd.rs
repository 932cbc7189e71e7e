//! What units mean for the mover within an extent, as masks of positions.

use super::{Extent, Mask};
use crate::board::NOBODY;
use crate::grid::Block;
use crate::rules::Rules;

/// The positions where the mover would overlap one of some units, and those where it would overlap two.
#[derive(Default)]
pub struct Bodies {
    pub once: Mask,
    /// Left as it was for a mover of one cell.
    pub twice: Mask,
}

/// The mover counts among the units here, so that one crowd serves its whole team.
#[derive(Default)]
pub struct Crowd {
    pub occupied: Bodies,
    pub barred: Bodies,
    /// Those in a zone of control, if the profile heeds them.
    pub zones: Mask,
}

impl Bodies {
    #[inline(always)]
    fn add(&mut self, extent: &Extent, positions: Block) {
        if positions.low == positions.high {
            return extent.bit(positions.low).into_iter().for_each(|bit| self.once.add(bit));
        }
        extent.each_row(positions, |y, cells| {
            let overlap = extent.row(&self.once, y) & cells;
            extent.add_to_row(&mut self.twice, y, overlap);
            extent.add_to_row(&mut self.once, y, cells);
        });
    }
}

impl Crowd {
    /// The positions that the mover's own unit adds to the occupied ones, or to the barred ones. That is where
    /// the map has it, which under a what-if is not the start.
    #[inline(always)]
    pub fn own_body(rules: &Rules, of_barred: bool) -> Option<Block> {
        let is_left_out = rules.exceptions.ignores_friends() || rules.exceptions.ignores(rules.own);
        let is_painted = rules.own != NOBODY && !(is_left_out || of_barred && rules.profile().cross_friends);
        is_painted.then(|| rules.positions_covering(rules.board.units.in_slot(rules.own).block()))
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, rules: &Rules, extent: Extent) {
        let profile = rules.profile();
        (self.occupied.once, self.barred.once) = (Mask::EMPTY, Mask::EMPTY);
        if rules.size > 1 {
            (self.occupied.twice, self.barred.twice) = (Mask::EMPTY, Mask::EMPTY);
        }
        if profile.minds_zones() {
            self.zones = Mask::EMPTY;
        }
        rules.units_around(extent.block(), |other| {
            if rules.ignores(other) {
                return;
            }
            self.occupied.add(&extent, rules.positions_covering(other.block()));
            if rules.is_barred_by(other) {
                self.barred.add(&extent, rules.positions_covering(other.block()));
            }
            if profile.minds_zones() {
                rules.zone_of(other, |cell| {
                    extent.paint(&mut self.zones, rules.positions_covering(Block::square(cell, 1)))
                });
            }
        });
    }
}
