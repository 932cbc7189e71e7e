//! The eye's height, the kinds of edge that block sight, and what gives cover.

use super::edges::WALL;
use super::hash::{Fact, Hash};
use crate::error::{Result, check_limit, check_range};
use crate::grid::Layout;
use crate::memory::{Fallible, mirror_fields};

#[derive(Default)]
pub struct Optics {
    eye: Option<u16>,
    /// A bit for each kind whose opacity is not the default, under which only walls are opaque.
    changed_kinds: [u64; 4],
    /// Neither ends in a 0.
    terrain_cover: Vec<u8>,
    edge_cover: Vec<u8>,
    cover_hash: Hash,
    pub hash: Hash,
}
mirror_fields!(Optics { owned: terrain_cover, edge_cover; plain: eye, changed_kinds, cover_hash, hash });

impl Optics {
    #[inline]
    pub fn eye(&self) -> Option<u16> {
        self.eye
    }

    pub fn set_eye(&mut self, layout: &Layout, eye: Option<u16>) -> Result {
        eye.map_or(Ok(()), |eye| check_range("the eye's height", eye, 1, i64::from(layout.storey) - 1))?;
        self.eye = eye;
        self.rehash();
        Ok(())
    }

    #[inline]
    pub fn has_default_edges(&self) -> bool {
        self.changed_kinds == [0; 4]
    }

    #[inline]
    fn is_changed(&self, kind: u8) -> bool {
        self.changed_kinds[usize::from(kind / 64)] >> (kind % 64) & 1 == 1
    }

    #[inline]
    pub fn is_opaque_edge(&self, kind: u8) -> bool {
        self.is_changed(kind) != (kind == WALL)
    }

    pub fn opaque_edges(&self) -> impl Iterator<Item = u8> + Clone {
        (1..=u8::MAX).filter(|&kind| self.is_opaque_edge(kind))
    }

    pub fn set_opaque_edges(&mut self, kinds: &[u8]) -> Result {
        let mut opaque = [0; 4];
        for &kind in kinds {
            check_range("an opaque kind of edge", kind, 1, u8::MAX.into())?;
            opaque[usize::from(kind / 64)] |= 1 << (kind % 64);
        }
        opaque[0] ^= 1 << WALL;
        self.changed_kinds = opaque;
        self.rehash();
        Ok(())
    }

    #[inline]
    pub fn terrain_cover(&self) -> &[u8] {
        &self.terrain_cover
    }

    #[inline]
    pub fn edge_cover(&self) -> &[u8] {
        &self.edge_cover
    }

    pub fn set_cover(&mut self, terrains: &[u8], edges: &[u8]) -> Result {
        check_limit("the number of terrains with a level of cover", terrains.len() as u64, 1 << 16)?;
        check_limit("the number of kinds of edge with a level of cover", edges.len() as u64, 1 << 8)?;
        check_range("the cover of kind 0, which is no edge,", edges.first().copied().unwrap_or(0), 0, 0)?;
        self.terrain_cover.room_for(terrains.len())?;
        self.edge_cover.room_for(edges.len())?;
        self.cover_hash = Hash::default();
        for (kept, levels, fact) in [
            (&mut self.terrain_cover, terrains, Fact::TerrainCover),
            (&mut self.edge_cover, edges, Fact::EdgeCover),
        ] {
            kept.clear();
            kept.extend_from_slice(
                &levels[..levels.iter().rposition(|&level| level != 0).map_or(0, |last| last + 1)],
            );
            self.cover_hash += (0..).zip(&*kept).map(|(place, &level)| fact.at(place, level.into())).sum();
        }
        self.rehash();
        Ok(())
    }

    fn rehash(&mut self) {
        let kinds = (1..=u8::MAX).map(|kind| Fact::OpaqueEdge.at(kind.into(), self.is_changed(kind).into()));
        self.hash = Fact::Eye.at(0, self.eye.unwrap_or(0)) + kinds.sum() + self.cover_hash;
    }
}
