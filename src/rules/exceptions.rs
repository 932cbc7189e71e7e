//! What holds for one query alone: the units that it ignores, and its overlay.

use super::{Perils, Risks};
use crate::board::{Board, Revision, Slot, UnitId};
use crate::error::{Result, check_range};
use crate::grid::{Block, Cell, Layout, Pos};
use crate::limits::MAX_COST;
use crate::memory::{Allocated, Fallible};

/// A change to one cell for one query. If a cell is listed twice, the extras add up.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverlayCell {
    cell: Cell,
    extra: i32,
    closed: u32,
}

impl OverlayCell {
    /// Makes a cell impassable, corners included.
    pub fn closed(cell: Cell) -> Self {
        Self { cell, extra: 0, closed: 1 }
    }

    /// Adds `extra`, unweighted, to any step or link into a cell. It may not be negative.
    pub fn extra(cell: Cell, extra: i32) -> Self {
        Self { cell, extra, closed: 0 }
    }

    /// Zero if the two are equal. It has no branch, so that whole lists are compared a vector at a time.
    #[inline(always)]
    fn difference(&self, other: &Self) -> u32 {
        let cells = (self.cell.x ^ other.cell.x) | (self.cell.y ^ other.cell.y);
        (cells | (self.extra ^ other.extra)) as u32 | (self.closed ^ other.closed)
    }
}

const CLOSED: u32 = u32::MAX;

/// An entry's key, and its extra unless it is closed.
#[inline(always)]
fn unpack(entry: u64) -> (u32, Option<u32>) {
    ((entry >> 32) as u32, Some(entry as u32).filter(|&extra| extra != CLOSED))
}

/// Makes `slots` those of the units that are on the board, in order and once each.
pub fn list_slots(board: &Board, ids: &[UnitId], slots: &mut Vec<Slot>) -> Result {
    slots.clear();
    for &id in ids {
        if let Some(placed) = board.units.find(id)? {
            slots.try_push(placed.slot())?;
        }
    }
    slots.sort_unstable();
    slots.dedup();
    Ok(())
}

#[derive(Default)]
pub struct Exceptions {
    ignored: Vec<Slot>,
    /// Whether the mover's friends are left out too.
    ignores_friends: bool,
    /// Of those two, unless they leave out nobody.
    ignore_revision: Revision,
    /// Stands for the friends and nobody else, so that what was drawn without them is found again.
    friends_revision: Revision,
    /// Whether the query asks for the safest moves.
    pub is_safest: bool,
    perils: Perils,
    has_overlay: bool,
    /// The last overlay, which a game often gives again: as it was given, on which board, and when.
    given: Vec<OverlayCell>,
    given_on: Layout,
    overlay_revision: Revision,
    /// The same in order: each cell's key above its extra cost or `CLOSED`.
    overlay: Vec<u64>,
}

impl Exceptions {
    pub fn reserve(&mut self, entries: usize) -> Allocated {
        self.friends_revision = Revision::fresh();
        self.ignored.room_for(entries)?;
        self.given.room_for(entries)?;
        self.overlay.room_for(entries)
    }

    #[inline]
    pub fn load(&mut self, board: &Board, ignore: &[UnitId], overlay: &[OverlayCell]) -> Result {
        self.ignored.clear();
        (self.ignore_revision, self.ignores_friends) = (Revision::default(), false);
        self.has_overlay = !overlay.is_empty();
        if !ignore.is_empty() {
            self.load_ignored(board, ignore)?;
        }
        if self.has_overlay { self.load_overlay(&board.layout, overlay) } else { Ok(()) }
    }

    fn load_ignored(&mut self, board: &Board, ignore: &[UnitId]) -> Result {
        list_slots(board, ignore, &mut self.ignored)?;
        self.ignore_revision = Revision::fresh();
        Ok(())
    }

    #[inline(never)]
    fn load_overlay(&mut self, layout: &Layout, overlay: &[OverlayCell]) -> Result {
        let difference = overlay.iter().zip(&self.given).fold(0, |any, (new, old)| any | new.difference(old));
        if difference == 0 && overlay.len() == self.given.len() && self.given_on == *layout {
            return Ok(());
        }
        self.given.clear();
        self.overlay.clear();
        for entry in overlay {
            let key = layout.locate("the overlay's cell", entry.cell)?.key();
            check_range("an overlay's extra cost", entry.extra, 0, MAX_COST.into())?;
            check_range("an overlay's closed field", entry.closed, 0, 1)?;
            let extra = if entry.closed == 1 { CLOSED } else { entry.extra as u32 };
            self.overlay.try_push(u64::from(key) << 32 | u64::from(extra))?;
        }
        self.overlay.sort_unstable();
        self.overlay.dedup_by(|later, kept| {
            let ((key, extra), (kept_key, kept_extra)) = (unpack(*later), unpack(*kept));
            if key == kept_key {
                let sum = extra.zip(kept_extra).map_or(CLOSED, |(a, b)| (a + b).min(MAX_COST + 1));
                *kept = u64::from(key) << 32 | u64::from(sum);
            }
            key == kept_key
        });
        self.given.room_for(self.overlay.capacity().max(overlay.len()))?;
        self.given.extend_from_slice(overlay);
        (self.given_on, self.overlay_revision) = (*layout, Revision::fresh());
        Ok(())
    }

    /// Adds one more unit to those ignored.
    pub fn ignore(&mut self, slot: Slot) -> Allocated {
        if let Err(place) = self.ignored.binary_search(&slot) {
            self.ignored.room_for_one()?;
            self.ignored.insert(place, slot);
            self.ignore_revision = Revision::fresh();
        }
        Ok(())
    }

    /// Asks for the safest moves, until the next query begins.
    pub fn load_risks(&mut self, board: &Board, risks: &Risks) -> Result {
        self.is_safest = true;
        self.perils.load(&board.layout, risks)
    }

    /// `None` unless the query asks for the safest moves.
    #[inline(always)]
    pub fn perils(&self) -> Option<&Perils> {
        self.is_safest.then_some(&self.perils)
    }

    /// Leaves out the friends of each mover that these exceptions serve.
    pub fn ignore_friends(&mut self) {
        self.ignores_friends = true;
        if self.ignored.is_empty() {
            self.ignore_revision = self.friends_revision;
        }
    }

    #[inline(always)]
    pub fn ignores_friends(&self) -> bool {
        self.ignores_friends
    }

    #[inline]
    pub fn has_overlay(&self) -> bool {
        self.has_overlay
    }

    #[inline(always)]
    pub fn overlay_revision(&self) -> Revision {
        if self.has_overlay { self.overlay_revision } else { Revision::default() }
    }

    #[inline(always)]
    pub fn ignore_revision(&self) -> Revision {
        self.ignore_revision
    }

    #[inline]
    pub fn ignores(&self, slot: Slot) -> bool {
        !self.ignored.is_empty() && self.lists(slot)
    }

    #[inline(never)]
    fn lists(&self, slot: Slot) -> bool {
        self.ignored.binary_search(&slot).is_ok()
    }

    /// The overlay's cells in the rows of `block`, with their extras, or `None` for those that are closed.
    pub fn overlay_within(&self, block: Block) -> impl Iterator<Item = (Pos, Option<u32>)> {
        let cells = &self.overlay[self.overlay.partition_point(|&entry| unpack(entry).0 < block.low.key())..];
        let cells = cells.iter().map(|&entry| unpack(entry));
        let within = cells.take_while(move |&(key, _)| self.has_overlay && key <= block.high.key());
        within.map(|(key, extra)| (Pos::from_key(key), extra))
    }

    /// The extra cost of entering a cell of the board, or `None` if it is closed.
    #[inline]
    pub fn extra(&self, pos: Pos) -> Option<u32> {
        if self.has_overlay { self.look_up(pos) } else { Some(0) }
    }

    #[inline(never)]
    fn look_up(&self, pos: Pos) -> Option<u32> {
        match self.overlay.binary_search_by_key(&pos.key(), |&entry| unpack(entry).0) {
            Ok(place) => unpack(self.overlay[place]).1,
            Err(_) => Some(0),
        }
    }
}
