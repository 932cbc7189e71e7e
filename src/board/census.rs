//! How many surfaces have each terrain id. Ids are counted in pages, so that one high id costs little memory, and
//! what follows from the ids in use can be brought up to date a page at a time.

use crate::grid::ones;
use crate::memory::{Allocated, Fallible, mirror_fields};

/// Ids below this need no page of memory.
const COMMON: usize = 64;
const PAGE: usize = 256;
pub const PAGES: usize = (u16::MAX as usize + 1) / PAGE;

pub struct Census {
    common: [u32; COMMON],
    /// For each page up to the highest that has been used, one more than its place in `counts`, or 0.
    places: Vec<u16>,
    counts: Vec<[u32; PAGE]>,
    /// A bit for each page in which the last edit brought an id into use or out of it.
    changed: [u64; PAGES / 64],
}
mirror_fields!(Census { owned: places, counts; plain: common, changed });

impl Default for Census {
    fn default() -> Self {
        Self { common: [0; COMMON], places: Vec::new(), counts: Vec::new(), changed: [0; _] }
    }
}

impl Census {
    /// Makes room to count these ids.
    #[inline]
    pub fn reserve(&mut self, ids: &[u16]) -> Allocated {
        ids.iter()
            .filter(|&&id| usize::from(id) >= COMMON)
            .try_for_each(|&id| self.add_page(usize::from(id) / PAGE))
    }

    #[inline(never)]
    fn add_page(&mut self, page: usize) -> Allocated {
        self.places.grow_to(page + 1, 0)?;
        if self.places[page] == 0 {
            self.counts.room_for((self.counts.len() + 1).next_power_of_two())?;
            self.counts.push([0; PAGE]);
            self.places[page] = self.counts.len() as u16;
        }
        Ok(())
    }

    #[inline]
    pub fn begin_edit(&mut self) {
        self.changed = [0; _];
    }

    /// The id must have been reserved.
    #[inline]
    pub fn count(&mut self, id: u16, change: i32) {
        let (id, page) = (usize::from(id), usize::from(id) / PAGE);
        let count = match self.common.get_mut(id) {
            Some(count) => count,
            None => &mut self.counts[usize::from(self.places[page]) - 1][id % PAGE],
        };
        let old = std::mem::replace(count, count.wrapping_add_signed(change));
        if old == 0 || *count == 0 {
            self.changed[page / 64] |= 1 << (page % 64);
        }
    }

    #[inline]
    pub fn has_changed(&self) -> bool {
        self.changed != [0; _]
    }

    pub fn changed_pages(&self) -> impl Iterator<Item = usize> {
        (0..).step_by(64).zip(self.changed).flat_map(|(first, bits)| ones(bits).map(move |bit| first + bit))
    }

    /// No id is in use past so many pages.
    pub fn page_count(&self) -> usize {
        self.places.len().max(1)
    }

    /// The ids of one page that are in use.
    pub fn in_page(&self, page: usize) -> impl Iterator<Item = u16> {
        let common = &self.common[..if page == 0 { COMMON } else { 0 }];
        let place = self.places.get(page).and_then(|place| place.checked_sub(1));
        let rare = place.map_or(&[][..], |place| &self.counts[usize::from(place)][common.len()..]);
        (page * PAGE..)
            .zip(common.iter().chain(rare))
            .filter(|&(_, &count)| count > 0)
            .map(|(id, _)| id as u16)
    }
}
