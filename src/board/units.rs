//! The units of a board, and who covers each cell.

use super::alliances::Alliances;
use super::hash::{Fact, Hash};
use super::record::Value;
use super::{Board, Unit, UnitId};
use crate::cpu::prefetch;
use crate::error::{Error, Result, check_limit};
use crate::grid::{Area, Block, Cell, Layout, Pos};
use crate::limits::MAX_UNITS;
use crate::memory::{Allocated, Fallible, Mirror, filled, mirror_fields};

/// The low half of a unit's id, counted from 1. The high half is how often the slot has been reused.
pub type Slot = u16;
pub const NOBODY: Slot = 0;

const LAST_GENERATION: u32 = 0x7fff;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    OnBoard,
    Absent,
    Removed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placed {
    pub unit: Unit,
    pub pos: Pos,
    pub id: UnitId,
    state: State,
    /// The hash of all but its cell, so that a move need not work that out again.
    traits: Hash,
}

impl Placed {
    #[inline]
    pub fn block(&self) -> Block {
        Block::square(self.pos, self.unit.size.into())
    }

    #[inline]
    pub fn slot(&self) -> Slot {
        self.id.0 as Slot
    }

    /// The cells that it covers, unless it is absent or removed.
    #[inline]
    pub fn footprint(&self) -> Option<Block> {
        (self.state == State::OnBoard).then(|| self.block())
    }

    #[inline]
    fn term(&self) -> Hash {
        let Cell { x, y } = self.unit.cell;
        self.traits.with(u64::from(y as u32) << 32 | u64::from(x as u32))
    }

    /// Its slot has used up its generations, and is not filled again, so that no id comes round twice.
    fn is_last_of_its_slot(&self) -> bool {
        self.id.0 >> 16 == LAST_GENERATION
    }
}

#[derive(Default)]
pub struct Units {
    slots: Vec<Placed>,
    vacant: Vec<Slot>,
    occupants: Vec<Slot>,
    /// For each cell, how many units are on it or beside it, or may hold a zone over it from another floor.
    nearby: Vec<u8>,
    pub alliances: Alliances,
    count: u32,
    peekers: u32,
    hash: Hash,
}
mirror_fields!(Units { owned: slots, vacant, occupants, nearby, alliances; plain: count, peekers, hash });

impl Units {
    pub fn new(layout: &Layout) -> Allocated<Self> {
        let (occupants, nearby) = (filled(layout.layer_len(), NOBODY)?, filled(layout.layer_len(), 0)?);
        Ok(Self { occupants, nearby, ..Self::default() })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn any_peeks(&self) -> bool {
        self.peekers > 0
    }

    #[inline]
    pub fn nearby(&self) -> &[u8] {
        &self.nearby
    }

    /// Visits each unit that has a cell in `block`, which is on the board, by the shorter of two ways.
    #[inline]
    pub fn within(&self, layout: &Layout, block: Block, mut visit: impl FnMut(&Placed)) {
        if self.slots.len() <= block.len() / 8 {
            return self.iter().filter(|placed| placed.block().meets(block)).for_each(visit);
        }
        for row in layout.rows(block) {
            for (index, &slot) in row.clone().zip(&self.occupants[row]).filter(|&(_, &slot)| slot != NOBODY) {
                if layout.index(self.in_slot(slot).block().within(block).low) == index {
                    visit(self.in_slot(slot));
                }
            }
        }
    }

    #[inline]
    pub fn occupants(&self) -> &[Slot] {
        &self.occupants
    }

    #[inline]
    pub fn in_slot(&self, slot: Slot) -> &Placed {
        &self.slots[usize::from(slot) - 1]
    }

    /// A unit that is on the board or absent.
    #[inline]
    pub fn known(&self, id: UnitId) -> Result<&Placed> {
        let place = usize::from(id.0 as Slot).wrapping_sub(1);
        self.slots
            .get(place)
            .filter(|placed| placed.state != State::Removed && placed.id == id)
            .ok_or(Error::UnknownUnit(id.0))
    }

    /// A unit that is on the board, or `None` for one that is absent.
    #[inline]
    pub fn find(&self, id: UnitId) -> Result<Option<&Placed>> {
        self.known(id).map(|placed| (placed.state == State::OnBoard).then_some(placed))
    }

    /// A unit that is on the board.
    #[inline]
    pub fn get(&self, id: UnitId) -> Result<&Placed> {
        self.find(id)?.ok_or(Error::AbsentUnit(id.0))
    }

    /// The units on the board.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.slots.iter().filter(|placed| placed.state == State::OnBoard)
    }

    /// The last id that each slot gave, and its unit unless that was removed.
    pub fn slots(&self) -> impl Iterator<Item = (UnitId, Option<Unit>)> + Clone {
        self.slots.iter().map(|placed| (placed.id, (placed.state != State::Removed).then_some(placed.unit)))
    }

    /// The last id of each empty slot. The slot that will be filled next comes last.
    pub fn removed(&self) -> impl Iterator<Item = UnitId> {
        let retired =
            self.slots.iter().filter(|last| last.state == State::Removed && last.is_last_of_its_slot());
        retired.chain(self.vacant.iter().map(|&slot| self.in_slot(slot))).map(|placed| placed.id)
    }

    #[inline]
    pub fn are_friends(&self, team: u8, other: u8) -> bool {
        self.alliances.are_friends(team, other)
    }

    pub fn hash(&self) -> Hash {
        self.hash + self.alliances.hash
    }

    /// A saved map gives each slot's id in turn, as `saved_id`.
    pub fn add(&mut self, layout: &Layout, saved_id: Option<UnitId>, unit: Unit) -> Result<Placed> {
        let mut placed = self.describe(layout, UnitId(NOBODY.into()), unit)?;
        if let Some(slot) = self.vacant.pop() {
            placed.id = UnitId(self.in_slot(slot).id.0 + (1 << 16));
        } else {
            let slot = self.slots.len() as u32 + 1;
            check_limit(self.name_of_count(slot), slot.into(), MAX_UNITS)?;
            placed.id = saved_id.unwrap_or(UnitId(slot));
            if placed.id.0 & !(LAST_GENERATION << 16) != slot {
                return Err(Error::Damaged("a unit's id does not fit its place in the list"));
            }
            self.slots.try_push(placed)?;
        }
        self.place(layout, placed);
        Ok(placed)
    }

    /// What a refusal calls the number of slots.
    fn name_of_count(&self, slots: u32) -> &'static str {
        match slots > MAX_UNITS && self.removed().next().is_some() {
            true => {
                "the number of units, plus one for each place in their list that has given all its 32768 ids,"
            }
            false => "the number of units",
        }
    }

    /// Returns the unit as it was and as it is.
    pub fn replace(&mut self, layout: &Layout, id: UnitId, unit: Unit) -> Result<[Placed; 2]> {
        let (old, new) = (*self.known(id)?, self.describe(layout, id, unit)?);
        self.lift(layout, old.slot());
        self.place(layout, new);
        Ok([old, new])
    }

    /// Returns the unit's footprint as it was and as it is.
    #[inline]
    pub fn relocate(&mut self, layout: &Layout, id: UnitId, cell: Cell) -> Result<[Option<Block>; 2]> {
        let old = *self.known(id)?;
        let unit = Unit { cell, ..old.unit };
        // On a large map each of these rows misses the cache. Asked for together, they arrive together.
        for pos in layout.pos(cell).into_iter().chain([old.pos]) {
            prefetch(&self.occupants[layout.index(pos)]);
            (-1..=1).for_each(|y| prefetch(&self.nearby[layout.index(pos + Pos::new(0, y))]));
        }
        let new = Placed { unit, pos: self.find_room(layout, &unit, old.slot())?, ..old };
        self.lift(layout, old.slot());
        self.place(layout, new);
        Ok([old.footprint(), new.footprint()])
    }

    pub fn remove(&mut self, layout: &Layout, id: UnitId) -> Result<Placed> {
        let old = *self.known(id)?;
        if !old.is_last_of_its_slot() {
            self.vacant.try_push(old.slot())?;
        }
        self.lift(layout, old.slot());
        Ok(old)
    }

    /// Makes the board's units those of `source`, which has its shape. Room has been made for them.
    pub(super) fn catch_up(board: &mut Board, source: &Self, mut changed: impl FnMut(&Board, Block)) {
        // The other fields follow from the slots.
        let Self { slots, vacant, alliances, .. } = source;
        // All are lifted before any is placed, since two may have changed places.
        for place in 0..board.units.slots.len() {
            let own = &board.units.slots[place];
            if own.state != State::Removed && slots.get(place) != Some(own) {
                let (slot, footprint) = (own.slot(), own.footprint());
                board.units.lift(&board.layout, slot);
                footprint.into_iter().for_each(|block| changed(board, block));
            }
        }
        board.units.slots.truncate(slots.len());
        for (place, placed) in slots.iter().enumerate() {
            match board.units.slots.get(place) {
                Some(own) if own == placed => continue,
                Some(_) => {}
                None => board.units.slots.push(Placed { state: State::Removed, ..*placed }),
            }
            board.units.place(&board.layout, *placed);
            placed.footprint().into_iter().for_each(|block| changed(board, block));
        }
        board.units.vacant.mirror(vacant);
        board.units.alliances.mirror(alliances);
    }

    /// Checks a unit, which may stand where the one with this id does.
    fn describe(&self, layout: &Layout, id: UnitId, unit: Unit) -> Result<Placed> {
        unit.check(layout.grid)?;
        Ok(Placed {
            unit,
            pos: self.find_room(layout, &unit, id.0 as Slot)?,
            id,
            state: if unit.absent { State::Absent } else { State::OnBoard },
            traits: Fact::Unit.of(|term| Unit { cell: Cell::default(), ..unit }.write(term)),
        })
    }

    #[inline(always)]
    pub fn find_room(&self, layout: &Layout, unit: &Unit, own: Slot) -> Result<Pos> {
        if unit.absent {
            return Ok(Pos::default());
        }
        let block = Block::square(layout.locate("the unit's cell", unit.cell)?, unit.size.into());
        if !layout.holds(block) {
            let area = Area::new(unit.cell.x, unit.cell.y, unit.size.into(), unit.size.into());
            return Err(Error::AreaOffBoard { name: "the unit", area, board: layout.area() });
        }
        for pos in block.cells() {
            let other = self.occupants[layout.index(pos)];
            if other != NOBODY && other != own {
                return Err(Error::Occupied { cell: layout.cell(pos), unit: self.in_slot(other).id.0 });
            }
        }
        Ok(block.low)
    }

    /// Fills an empty slot.
    #[inline(always)]
    fn place(&mut self, layout: &Layout, placed: Placed) {
        self.slots[usize::from(placed.slot()) - 1] = placed;
        if placed.state != State::Removed {
            self.set_present(layout, placed.slot(), true);
        }
    }

    /// Empties a full slot.
    #[inline(always)]
    fn lift(&mut self, layout: &Layout, slot: Slot) {
        self.set_present(layout, slot, false);
        self.slots[usize::from(slot) - 1].state = State::Removed;
    }

    /// Counts a unit into, or out of, all that is derived from the slots.
    #[inline(always)]
    fn set_present(&mut self, layout: &Layout, slot: Slot, present: bool) {
        let placed = &self.slots[usize::from(slot) - 1];
        self.hash.toggle(placed.term(), present);
        let Some(block) = placed.footprint() else { return };
        let (change, occupant) = if present { (1, slot) } else { (-1, NOBODY) };
        block.cells().for_each(|pos| self.occupants[layout.index(pos)] = occupant);
        match layout.has_floors() && placed.unit.zone_by_step {
            true => count_on_each_floor(&mut self.nearby, layout, block, change),
            false => count(&mut self.nearby, layout, block.grown(1), change),
        }
        self.count = self.count.wrapping_add_signed(change.into());
        self.peekers = self.peekers.wrapping_add_signed(i32::from(change) * i32::from(placed.unit.peeks));
    }
}

#[inline(always)]
fn count(nearby: &mut [u8], layout: &Layout, block: Block, change: i8) {
    block.cells().for_each(|pos| {
        let units = &mut nearby[layout.index(pos)];
        *units = units.wrapping_add_signed(change);
    });
}

#[inline(never)]
fn count_on_each_floor(nearby: &mut [u8], layout: &Layout, block: Block, change: i8) {
    layout.over_and_under(block, 1).for_each(|around| count(nearby, layout, around, change));
}
