//! What holds for one query alone: the units that it ignores, and its overlay.

use crate::board::{Board, Slot, UnitId};
use crate::error::{Result, check_range};
use crate::grid::Cell;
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
}

const CLOSED: u32 = u32::MAX;

#[derive(Default)]
pub struct Exceptions {
    ignored: Vec<Slot>,
    /// By cell index: an extra cost, or `CLOSED`.
    overlay: Vec<(u32, u32)>,
}

impl Exceptions {
    pub fn reserve(&mut self, entries: usize) -> Allocated {
        self.ignored.room_for(entries)?;
        self.overlay.room_for(entries)
    }

    #[inline]
    pub fn load(&mut self, board: &Board, ignore: &[UnitId], overlay: &[OverlayCell]) -> Result {
        self.ignored.clear();
        self.overlay.clear();
        if ignore.is_empty() && overlay.is_empty() { Ok(()) } else { self.fill(board, ignore, overlay) }
    }

    fn fill(&mut self, board: &Board, ignore: &[UnitId], overlay: &[OverlayCell]) -> Result {
        for &id in ignore {
            if let Some(placed) = board.units.find(id)? {
                self.ignored.try_push(placed.slot())?;
            }
        }
        self.ignored.sort_unstable();
        self.ignored.dedup();
        for entry in overlay {
            let index = board.layout.index(board.layout.locate("the overlay's cell", entry.cell)?);
            check_range("an overlay's extra cost", entry.extra, 0, MAX_COST.into())?;
            check_range("an overlay's closed field", entry.closed, 0, 1)?;
            self.overlay
                .try_push((index as u32, if entry.closed == 1 { CLOSED } else { entry.extra as u32 }))?;
        }
        self.overlay.sort_unstable();
        self.overlay.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 = if later.1 == CLOSED { CLOSED } else { (kept.1 + later.1).min(MAX_COST + 1) };
            }
            later.0 == kept.0
        });
        Ok(())
    }

    /// Adds one more unit to those ignored.
    pub fn ignore(&mut self, slot: Slot) -> Allocated {
        if let Err(place) = self.ignored.binary_search(&slot) {
            self.ignored.room_for_one()?;
            self.ignored.insert(place, slot);
        }
        Ok(())
    }

    #[inline]
    pub fn ignores_none(&self) -> bool {
        self.ignored.is_empty()
    }

    #[inline]
    pub fn has_overlay(&self) -> bool {
        !self.overlay.is_empty()
    }

    #[inline]
    pub fn ignores(&self, slot: Slot) -> bool {
        !self.ignored.is_empty() && self.lists(slot)
    }

    #[inline(never)]
    fn lists(&self, slot: Slot) -> bool {
        self.ignored.binary_search(&slot).is_ok()
    }

    /// The extra cost of entering a cell, or `None` if it is closed.
    #[inline]
    pub fn extra(&self, index: usize) -> Option<u32> {
        if self.overlay.is_empty() { Some(0) } else { self.look_up(index) }
    }

    #[inline(never)]
    fn look_up(&self, index: usize) -> Option<u32> {
        match self.overlay.binary_search_by_key(&(index as u32), |&(index, _)| index) {
            Ok(place) => Some(self.overlay[place].1).filter(|&extra| extra != CLOSED),
            Err(_) => Some(0),
        }
    }
}
