//! Zones of control: where they lie, and what they do to a step.

use super::{IMPASSABLE, Reason, Rules, Step};
use crate::board::Placed;
use crate::grid::{Direction, Pos};

impl<'a> Rules<'a> {
    /// Whether a unit holds a zone, against the mover, over the neighbour in a direction from one of its cells.
    #[inline]
    fn holds(&self, other: &Placed, cell: Pos, direction: Direction) -> bool {
        let neighbour = cell + self.layout().offsets(cell)[direction];
        other.unit.has_zone
            && self.is_enemy(other)
            && !other.block().contains(neighbour)
            && (!other.unit.zone_by_step || self.could_step(other, cell, direction))
    }

    /// By its own profile's compiled steps, which know no overlay and no unit.
    #[inline(never)]
    fn could_step(&self, other: &Placed, cell: Pos, direction: Direction) -> bool {
        let (layout, tables) = (self.layout(), self.roster.tables(other.unit.profile));
        let barred = tables.exits.barred.get(layout.index(cell)).copied().unwrap_or(0);
        tables.classes[layout.index(cell + layout.offsets(cell)[direction])] != IMPASSABLE
            && barred >> layout.bearings(cell)[direction] & 1 == 0
    }

    /// Visits each cell of a unit's zone at least once, if that is against the mover.
    #[inline]
    pub(super) fn zone_of(&self, other: &Placed, mut visit: impl FnMut(Pos)) {
        for cell in other.block().cells() {
            for (direction, &offset) in self.layout().offsets(cell).iter().enumerate() {
                if self.holds(other, cell, direction) {
                    visit(cell + offset);
                }
            }
        }
    }

    /// The first holder of a zone over the mover at `pos` that `accepts` takes. It may be offered one several times.
    #[inline(always)]
    fn find_holder(&self, pos: Pos, mut accepts: impl FnMut(&'a Placed) -> bool) -> bool {
        let layout = self.layout();
        self.block(pos).cells().any(|cell| {
            layout.offsets(cell).iter().enumerate().any(|(direction, &offset)| {
                self.other(self.slot_at(cell + offset)).is_some_and(|other| {
                    self.holds(other, cell + offset, layout.opposite(direction)) && accepts(other)
                })
            })
        })
    }

    #[inline(never)]
    fn any_holder(&self, pos: Pos, accepts: &mut dyn FnMut(&'a Placed) -> bool) -> bool {
        self.find_holder(pos, accepts)
    }

    fn in_zone(&self, pos: Pos) -> bool {
        self.find_holder(pos, |_| true)
    }

    fn in_zone_of(&self, holder: &Placed, pos: Pos) -> bool {
        self.any_holder(pos, &mut |other| other.id == holder.id)
    }

    /// Of the enemies in whose zones the mover would be at `pos`, the one with the lowest y and then x.
    pub fn zone_holder(&self, pos: Pos) -> Option<&'a Placed> {
        let mut first: Option<&Placed> = None;
        self.any_holder(pos, &mut |other| {
            first = first.into_iter().chain([other]).min_by_key(|holder| holder.pos.key());
            false
        });
        first
    }

    /// The number of enemies in whose zones a step begins and does not end.
    pub(super) fn zones_left(&self, from: Pos, to: Pos) -> u32 {
        let (layout, mut count) = (self.layout(), 0);
        self.board.units.within(layout, layout.clip(self.block(from).grown(1)), |other| {
            count += u32::from(self.in_zone_of(other, from) && !self.in_zone_of(other, to));
        });
        count
    }

    #[inline(always)]
    pub fn zones_end_moves(&self) -> bool {
        self.heeds_zones && self.profile().zone_stops
    }

    /// Whether zones may bar a step or make it exhaust.
    #[inline(always)]
    pub fn zones_judge_steps(&self) -> bool {
        self.heeds_zones && (self.profile().zone_bars | self.profile().zone_exhausts)
    }

    /// What leaving `pos` adds to a step, or `None` if a zone has ended the move there.
    #[inline]
    pub fn leave_cost(&self, pos: Pos, first_step: bool) -> Option<u64> {
        if !self.heeds_zones || !self.in_zone(pos) {
            return Some(0);
        }
        (first_step || !self.zones_end_moves()).then_some(self.profile().zone_leave_cost.into())
    }

    /// A step between two positions on the board, as the zones at its ends leave it.
    #[inline(always)]
    pub(super) fn amid_zones(&self, from: Pos, to: Pos, step: Step) -> Result<Step, Reason> {
        if !self.zones_judge_steps() {
            return Ok(step);
        }
        Ok(Step { exhausts: self.zones_exhaust(from, to)? | step.exhausts, ..step })
    }

    #[inline(never)]
    fn zones_exhaust(&self, from: Pos, to: Pos) -> Result<bool, Reason> {
        match self.profile().zone_bars {
            true if self.in_zone(from) && self.in_zone(to) => Err(Reason::Zone),
            true => Ok(false),
            false => Ok(self.any_holder(from, &mut |holder| self.in_zone_of(holder, to))),
        }
    }
}
