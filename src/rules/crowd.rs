//! What other units mean for the mover: who bars a position, where it may stop, and zones of control.

use super::Rules;
use crate::board::{NOBODY, Placed, Slot};
use crate::grid::Pos;

impl<'a> Rules<'a> {
    /// The unit in `slot`, unless the mover takes no notice of it.
    #[inline]
    fn other(&self, slot: Slot) -> Option<&'a Placed> {
        (slot != NOBODY && slot != self.own)
            .then(|| self.board.units.in_slot(slot))
            .filter(|other| !self.ignores(other))
    }

    #[inline]
    pub(super) fn ignores(&self, other: &Placed) -> bool {
        self.exceptions.ignores(other.slot()) || (self.exceptions.ignores_friends() && !self.is_enemy(other))
    }

    #[inline]
    pub fn is_enemy(&self, other: &Placed) -> bool {
        !self.board.units.are_friends(self.team, other.unit.team)
    }

    #[inline]
    pub(super) fn is_barred_by(&self, other: &Placed) -> bool {
        !if self.is_enemy(other) { self.profile().cross_enemies } else { self.profile().cross_friends }
    }

    #[inline]
    fn slot_at(&self, pos: Pos) -> Slot {
        self.board.units.occupants()[self.layout().index(pos)]
    }

    #[inline]
    fn may_overlap(&self, pos: Pos) -> bool {
        self.heeds_units && (self.size > 1 || self.slot_at(pos) != NOBODY)
    }

    #[inline(never)]
    fn find_overlap(&self, pos: Pos, only_barring: bool) -> Option<&'a Placed> {
        let at =
            |cell| self.other(self.slot_at(cell)).filter(|other| !only_barring || self.is_barred_by(other));
        if self.size == 1 { at(pos) } else { self.block(pos).cells().find_map(at) }
    }

    /// A unit that the mover would overlap at `pos`.
    #[inline]
    pub fn occupant(&self, pos: Pos) -> Option<&'a Placed> {
        if self.may_overlap(pos) { self.find_overlap(pos, false) } else { None }
    }

    /// A unit that the mover would overlap at `pos`, and cannot cross.
    #[inline]
    pub fn blocker(&self, pos: Pos) -> Option<&'a Placed> {
        if self.may_overlap(pos) { self.find_overlap(pos, true) } else { None }
    }

    #[inline]
    pub fn is_stop(&self, pos: Pos) -> bool {
        pos == self.start || self.occupant(pos).is_none()
    }

    /// Whether a unit holds a zone of control, against the mover, over a neighbour of one of its cells.
    #[inline]
    fn holds(&self, other: &Placed, neighbour: Pos) -> bool {
        other.unit.has_zone && self.is_enemy(other) && !other.block().contains(neighbour)
    }

    /// Visits each cell of a unit's zone at least once, if that is against the mover.
    #[inline]
    pub(super) fn zone_of(&self, other: &Placed, mut visit: impl FnMut(Pos)) {
        for cell in other.block().cells() {
            let neighbours = self.layout().offsets(cell).iter().map(|&offset| cell + offset);
            neighbours.filter(|&neighbour| self.holds(other, neighbour)).for_each(&mut visit);
        }
    }

    /// The unit at `offset` from a cell, if it holds a zone over that cell.
    #[inline]
    fn holder(&self, cell: Pos, offset: Pos) -> Option<&'a Placed> {
        self.other(self.slot_at(cell + offset)).filter(|other| self.holds(other, cell))
    }

    fn in_zone(&self, pos: Pos) -> bool {
        let is_held =
            |cell| self.layout().offsets(cell).iter().any(|&offset| self.holder(cell, offset).is_some());
        self.block(pos).cells().any(is_held)
    }

    /// Of the enemies in whose zones the mover would be at `pos`, the one with the lowest y and then x.
    pub fn zone_holder(&self, pos: Pos) -> Option<&'a Placed> {
        let holders =
            |cell| self.layout().offsets(cell).iter().filter_map(move |&offset| self.holder(cell, offset));
        self.block(pos).cells().flat_map(holders).min_by_key(|holder| holder.pos.key())
    }

    #[inline(always)]
    pub fn zones_end_moves(&self) -> bool {
        self.heeds_zones && self.profile().zone_stops
    }

    /// What leaving `pos` adds to a step, or `None` if a zone has ended the move there.
    #[inline]
    pub fn leave_cost(&self, pos: Pos, first_step: bool) -> Option<u64> {
        if !self.heeds_zones || !self.in_zone(pos) {
            return Some(0);
        }
        (first_step || !self.zones_end_moves()).then_some(self.profile().zone_leave_cost.into())
    }
}
