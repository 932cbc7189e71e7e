//! Each cell's terrain, how many cells have each, and which block sight.

use super::hash::{Fact, Hash};
use crate::grid::{Block, Layout};
use crate::memory::{Allocated, Fallible, filled, mirror_fields};

/// Ids below this are counted in an array. The rest are in a sorted list, so that one high id costs little.
const COMMON: usize = 64;

pub struct Terrain {
    ids: Vec<u16>,
    common: [u32; COMMON],
    rare: Vec<(u16, u32)>,
    /// One bit for each terrain id, up to the highest that is opaque.
    opaque: Vec<u64>,
    ids_hash: Hash,
    opaque_hash: Hash,
}
mirror_fields!(Terrain { owned: ids, rare, opaque; plain: common, ids_hash, opaque_hash });

impl Default for Terrain {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            common: [0; COMMON],
            rare: Vec::new(),
            opaque: Vec::new(),
            ids_hash: Hash::default(),
            opaque_hash: Hash::default(),
        }
    }
}

impl Terrain {
    pub fn new(layout: &Layout) -> Allocated<Self> {
        let mut terrain = Self { ids: filled(layout.layer_len(), 0)?, ..Self::default() };
        terrain.common[0] = layout.whole().len() as u32;
        Ok(terrain)
    }

    #[inline]
    pub fn ids(&self) -> &[u16] {
        &self.ids
    }

    /// The ids that at least one surface has.
    pub fn in_use(&self) -> impl Iterator<Item = u16> {
        (0..)
            .zip(self.common)
            .chain(self.rare.iter().copied())
            .filter(|&(_, count)| count > 0)
            .map(|(id, _)| id)
    }

    /// Returns whether [`Self::in_use`] may have changed.
    #[inline]
    pub fn set(&mut self, layout: &Layout, block: Block, ids: &[u16]) -> Allocated<bool> {
        for &id in ids.iter().filter(|&&id| usize::from(id) >= COMMON) {
            if let Err(place) = self.find_rare(id) {
                self.rare.room_for_one()?;
                self.rare.insert(place, (id, 0));
            }
        }
        let mut use_changed = false;
        for (pos, &id) in block.cells().zip(ids) {
            let old = std::mem::replace(&mut self.ids[layout.index(pos)], id);
            self.ids_hash += Fact::Terrain.at(pos.place(), id);
            self.ids_hash -= Fact::Terrain.at(pos.place(), old);
            let is_surface = |id| id != 0 || pos.y < layout.height;
            use_changed |= is_surface(id) && self.count(id, 1) == 1;
            use_changed |= is_surface(old) && self.count(old, -1) == 0;
        }
        if use_changed {
            self.rare.retain(|&(_, count)| count > 0);
        }
        Ok(use_changed)
    }

    fn find_rare(&self, id: u16) -> Result<usize, usize> {
        self.rare.binary_search_by_key(&id, |&(id, _)| id)
    }

    #[inline]
    fn count(&mut self, id: u16, change: i32) -> u32 {
        let count = if usize::from(id) < COMMON {
            &mut self.common[usize::from(id)]
        } else {
            let (Ok(place) | Err(place)) = self.find_rare(id);
            &mut self.rare[place].1
        };
        *count = count.wrapping_add_signed(change);
        *count
    }

    pub fn set_opaque(&mut self, ids: &[u16]) -> Allocated {
        self.opaque = filled(ids.iter().max().map_or(0, |&id| usize::from(id) / 64 + 1), 0)?;
        for &id in ids {
            self.opaque[usize::from(id) / 64] |= 1 << (id % 64);
        }
        self.opaque_hash = self.opaque_ids().map(|id| Fact::Opaque.at(id.into(), 1)).sum();
        Ok(())
    }

    pub fn opaque_ids(&self) -> impl Iterator<Item = u16> + Clone {
        let listed = (0..=u16::MAX).take(self.opaque.len() * 64);
        listed.filter(|&id| self.opaque[usize::from(id) / 64] >> (id % 64) & 1 == 1)
    }

    pub fn hash(&self) -> Hash {
        self.ids_hash + self.opaque_hash
    }

    pub fn any_opaque(&self) -> bool {
        !self.opaque.is_empty()
    }

    #[inline]
    pub fn is_opaque(&self, index: usize) -> bool {
        let id = self.ids[index];
        self.opaque.get(usize::from(id) / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }
}
