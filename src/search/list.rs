//! A path or an area, packed to nine bytes a cell. It needs no map to be read.

use crate::grid::{Layout, Pos};
use crate::memory::{Allocated, Fallible};
use crate::rules::Via;

/// The low bits of a tag are marks. The high half says which cell the entry points to.
pub struct Tag;

impl Tag {
    pub const STOP: u8 = 1;
    pub const TURN_END: u8 = 2;
    pub const MARKS: u8 = 0x0f;
    const LINK: u8 = 0xf0;

    /// A bearing of 255 points nowhere.
    #[inline]
    pub const fn toward(bearing: u8) -> u8 {
        bearing.wrapping_add(1) << 4
    }
}

/// The columns only ever grow, and hold leftovers past `len`.
#[derive(Default)]
pub struct List {
    pub layout: Layout,
    pub len: usize,
    pub keys: Vec<u32>,
    pub values: Vec<u32>,
    pub tags: Vec<u8>,
    /// Empty unless the safest moves were asked for.
    pub risks: Vec<u32>,
    /// For each entry that points through a link or a stair: its key and that of the far end.
    links: Vec<(u32, u32)>,
}

impl List {
    #[inline]
    pub fn begin(&mut self, layout: &Layout) {
        (self.layout, self.len) = (*layout, 0);
        self.links.clear();
        self.risks.clear();
    }

    #[inline]
    pub fn reserve(&mut self, len: usize) -> Allocated {
        if len <= self.tags.len() { Ok(()) } else { self.grow(len) }
    }

    #[cold]
    fn grow(&mut self, len: usize) -> Allocated {
        let len = len.max((2 * self.tags.len()).min(self.layout.layer_len()));
        self.links.room_for(64)?;
        self.keys.grow_to(len, 0)?;
        self.values.grow_to(len, 0)?;
        self.tags.grow_to(len, 0)
    }

    #[inline]
    pub fn push(&mut self, pos: Pos, value: u32, tag: u8) -> Allocated {
        if self.len == self.tags.len() {
            self.grow(self.len + self.len / 8 + 1)?;
        }
        (self.keys[self.len], self.values[self.len], self.tags[self.len]) = (pos.key(), value, tag);
        self.len += 1;
        Ok(())
    }

    /// For a list in which every entry has a risk.
    #[inline]
    pub fn push_risky(&mut self, pos: Pos, value: u32, risk: u32, tag: u8) -> Allocated {
        self.push(pos, value, tag)?;
        self.risks.room_for(self.tags.len())?;
        self.risks.push(risk);
        Ok(())
    }

    #[inline]
    pub fn risk(&self, entry: usize) -> u32 {
        self.risks.get(entry).copied().unwrap_or(0)
    }

    /// Makes the last entry point to `far`.
    #[inline]
    pub fn point_last(&mut self, far: Pos, via: Via) -> Allocated {
        let last = self.len - 1;
        self.tags[last] |= match via {
            Via::Step(bearing) => Tag::toward(bearing as u8),
            Via::Stair(_) | Via::Link => {
                self.links.try_push((self.keys[last], far.key()))?;
                Tag::LINK
            }
        };
        Ok(())
    }

    #[inline]
    pub fn pos(&self, entry: usize) -> Pos {
        Pos::from_key(self.keys[entry])
    }

    /// The cell that an entry of an area points to, or its own.
    #[inline]
    pub fn pointee(&self, entry: usize) -> Pos {
        let pos = self.pos(entry);
        match self.tags[entry] & !Tag::MARKS {
            0 => pos,
            Tag::LINK => Pos::from_key(self.links[self.links.partition_point(|link| link.0 < pos.key())].1),
            toward => pos + Layout::SQUARE_OFFSETS[usize::from(toward >> 4) - 1],
        }
    }

    /// For each high half of a tag, what to add to an entry's key for that of the cell it points to. `None` if
    /// that depends on the entry.
    #[inline]
    pub fn key_changes(&self) -> Option<[u32; 16]> {
        let mut changes = [0; 16];
        for (change, offset) in changes[1..].iter_mut().zip(Layout::SQUARE_OFFSETS) {
            *change = offset.key_change();
        }
        self.links.is_empty().then_some(changes)
    }

    /// The entry of an area for `pos`.
    #[inline]
    pub fn find(&self, pos: Pos) -> Option<usize> {
        self.keys[..self.len].binary_search(&pos.key()).ok()
    }

    /// The value of a path's last entry, which is its cost.
    #[inline]
    pub fn last_value(&self) -> u32 {
        self.values[..self.len].last().copied().unwrap_or(0)
    }

    /// Turns values that are levels into costs.
    #[inline(always)]
    pub fn scale(&mut self, unit: u32) {
        if unit != 1 {
            self.values[..self.len].iter_mut().for_each(|value| *value *= unit);
        }
    }

    /// Takes some entries out of a path whose tags are all 0.
    pub fn remove(&mut self, entries: std::ops::Range<usize>) {
        self.keys.copy_within(entries.end..self.len, entries.start);
        self.values.copy_within(entries.end..self.len, entries.start);
        self.len -= entries.len();
    }

    /// Turns round the entries from `first` on, whose tags are all 0.
    #[inline]
    pub fn reverse_from(&mut self, first: usize) {
        self.keys[first..self.len].reverse();
        self.values[first..self.len].reverse();
    }
}
