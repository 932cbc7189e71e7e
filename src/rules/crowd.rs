//! What other units mean for the mover: who bars a position, and where it may stop.

use super::{Profile, Rules};
use crate::board::{NOBODY, Placed, Slot};
use crate::grid::Pos;

impl<'a> Rules<'a> {
    /// The unit in `slot`, unless the mover takes no notice of it.
    #[inline]
    pub(super) fn other(&self, slot: Slot) -> Option<&'a Placed> {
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
    pub(super) fn slot_at(&self, pos: Pos) -> Slot {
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

    /// Whether one move can enter `pos` and go on from there.
    #[inline(never)]
    pub fn can_pass(&self, pos: Pos) -> bool {
        self.fits(pos) && self.blocker(pos).is_none() && self.leave_cost(pos, false).is_some()
    }

    /// Whether the mover may stand at `pos`, where it fits, if no unit is there.
    #[inline]
    pub fn can_stand(&self, pos: Pos) -> bool {
        self.profile().pass_only.is_empty() || pos == self.start || !self.covers(pos, Profile::is_pass_only)
    }

    #[inline]
    pub fn is_stop(&self, pos: Pos) -> bool {
        pos == self.start || (self.occupant(pos).is_none() && self.can_stand(pos))
    }
}
