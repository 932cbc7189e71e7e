//! Zones of control: where they lie, and what they do to a step.

use super::{Exceptions, IMPASSABLE, Reason, Rules, Step};
use crate::board::Placed;
use crate::grid::{Block, Direction, Pos};
use std::ops::ControlFlow;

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

    fn has_zone_by_stairs(&self, other: &Placed) -> bool {
        other.unit.zone_by_step && other.unit.has_zone && self.is_enemy(other)
    }

    /// Offers each cell that a unit could step to from one of its own, by a stair.
    fn stairs_of(&self, other: &Placed, cell: Pos, offer: &mut dyn FnMut(Pos) -> ControlFlow<()>) -> bool {
        let none = Exceptions::default();
        let rules = Rules::of_ground(self.board, self.roster.tables(other.unit.profile), &none);
        rules.stairs(cell, false, &mut |to, _, _| offer(to)).is_break()
    }

    /// As [`Self::find_holder`], among the units on other floors.
    #[inline(never)]
    fn find_holder_by_stairs(&self, pos: Pos, accepts: &mut dyn FnMut(&'a Placed) -> bool) -> bool {
        let (layout, own) = (self.layout(), self.layout().floor(pos));
        let is_near_unit = |&cell: &Pos| self.board.units.nearby()[layout.index(cell)] != 0;
        self.block(pos).cells().filter(is_near_unit).any(|cell| {
            let is_cell =
                &mut |to| if to == cell { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            layout.each_floor().filter(|&floor| floor != own).any(|floor| {
                layout.offsets(cell).iter().map(|&offset| layout.on_floor(cell + offset, floor - own)).any(
                    |from| {
                        self.other(self.slot_at(from)).is_some_and(|other| {
                            self.has_zone_by_stairs(other)
                                && self.stairs_of(other, from, is_cell)
                                && accepts(other)
                        })
                    },
                )
            })
        })
    }

    /// Visits each unit that may hold a zone over a block, which is on the floor of its lowest cell.
    #[inline]
    pub(super) fn units_around(&self, block: Block, mut visit: impl FnMut(&Placed)) {
        for around in self.layout().over_and_under(block, 1) {
            self.board.units.within(self.layout(), around, &mut visit);
        }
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
            if self.layout().has_floors() && self.has_zone_by_stairs(other) {
                self.stairs_of(other, cell, &mut |to| {
                    visit(to);
                    ControlFlow::Continue(())
                });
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
        }) || (layout.has_floors() && self.find_holder_by_stairs(pos, &mut accepts))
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

    /// Of the enemies in whose zones the mover would be at `pos`, the one with the lowest floor, y and x.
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
        let mut count = 0;
        self.units_around(self.block(from), |other| {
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
