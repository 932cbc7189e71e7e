//! Each cell's terrain, how many cells have each, and which block sight.

use super::census::Census;
use super::hash::{Fact, Hash};
use crate::grid::{Block, Layout};
use crate::memory::{Allocated, filled, mirror_fields};

#[derive(Default)]
pub struct Terrain {
    ids: Vec<u16>,
    pub census: Census,
    /// One bit for each terrain id, up to the highest that is opaque.
    opaque: Vec<u64>,
    ids_hash: Hash,
    opaque_hash: Hash,
}
mirror_fields!(Terrain { owned: ids, census, opaque; plain: ids_hash, opaque_hash });

impl Terrain {
    pub fn new(layout: &Layout) -> Allocated<Self> {
        let mut terrain = Self { ids: filled(layout.layer_len(), 0)?, ..Self::default() };
        terrain.census.count(0, layout.whole().len() as i32);
        Ok(terrain)
    }

    #[inline]
    pub fn ids(&self) -> &[u16] {
        &self.ids
    }

    /// The ids that at least one surface has.
    pub fn in_use(&self) -> impl Iterator<Item = u16> {
        (0..self.census.page_count()).flat_map(|page| self.census.in_page(page))
    }

    /// Returns whether [`Self::in_use`] may have changed.
    #[inline]
    pub fn set(&mut self, layout: &Layout, block: Block, ids: &[u16]) -> Allocated<bool> {
        self.census.reserve(ids)?;
        self.census.begin_edit();
        for (pos, &id) in block.cells().zip(ids) {
            let old = std::mem::replace(&mut self.ids[layout.index(pos)], id);
            self.ids_hash += Fact::Terrain.at(pos.place(), id);
            self.ids_hash -= Fact::Terrain.at(pos.place(), old);
            for (id, change) in [(id, 1), (old, -1)] {
                if id != 0 || pos.y < layout.height {
                    self.census.count(id, change);
                }
            }
        }
        Ok(self.census.has_changed())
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
