//! Exports that set and read the eye, the opaque kinds of edge and the levels of cover.

use super::constants::*;
use super::convert::{check_flags, flagged};
use super::growing::{SizedOut, read_sized};
use super::guard::guard;
use super::handles::MAPS;
use super::pointers::{Arena, CountedOut, list};
use super::status::Failure;
use super::types::{TilemarchMap, TilemarchSight};
use crate::Map;
use crate::error::check_range;

const EVERY_PART: u32 = 2 * TILEMARCH_SIGHT_HAS_COVER - 1;

impl TilemarchSight {
    fn has(
        &self,
        flag: u32,
        flag_name: &'static str,
        field: &'static str,
        value: u32,
    ) -> Result<bool, Failure> {
        Ok(flagged(field, value, flag_name, self.flags & flag != 0)?.is_some())
    }

    unsafe fn set_on(&self, map: &mut Map) -> Result<(), Failure> {
        check_flags("a flag of the sight", self.flags, EVERY_PART)?;
        let has_eye = self.has(TILEMARCH_SIGHT_HAS_EYE, "TILEMARCH_SIGHT_HAS_EYE", "eye", self.eye)?;
        let has_opaque = self.has(
            TILEMARCH_SIGHT_HAS_OPAQUE_EDGES,
            "TILEMARCH_SIGHT_HAS_OPAQUE_EDGES",
            "opaque_edges",
            self.opaque_edge_count,
        )?;
        let has_cover = self.has(
            TILEMARCH_SIGHT_HAS_COVER,
            "TILEMARCH_SIGHT_HAS_COVER",
            "terrain_cover or edge_cover",
            self.terrain_cover_count | self.edge_cover_count,
        )?;
        let opaque = unsafe { list("opaque_edges", self.opaque_edges, self.opaque_edge_count) }?;
        let terrains = unsafe { list("terrain_cover", self.terrain_cover, self.terrain_cover_count) }?;
        let edges = unsafe { list("edge_cover", self.edge_cover, self.edge_cover_count) }?;
        if self.eye != 0 {
            check_range("the eye's height", self.eye, 1, (map.storey() - 1).into())?;
        }
        opaque.iter().try_for_each(|&kind| check_range("an opaque kind of edge", kind, 1, u8::MAX.into()))?;
        // Only the cover can still fail, so it goes first.
        if has_cover {
            map.set_cover(terrains, edges)?;
        }
        if has_opaque {
            map.set_opaque_edges(opaque)?;
        }
        if has_eye {
            map.set_eye(Some(self.eye as u16).filter(|&eye| eye != 0))?;
        }
        Ok(())
    }

    /// Its lists are copied to `arena`.
    #[inline(never)]
    fn of(map: &Map, arena: &mut Arena) -> Self {
        let mut kinds = [0; 256];
        let count = kinds.iter_mut().zip(map.opaque_edges()).map(|(place, kind)| *place = kind).count();
        Self {
            struct_size: 0,
            flags: EVERY_PART,
            eye: map.eye().unwrap_or(0).into(),
            opaque_edge_count: count as u32,
            terrain_cover_count: map.terrain_cover().len() as u32,
            edge_cover_count: map.edge_cover().len() as u32,
            opaque_edges: arena.copy(&kinds[..count], Clone::clone),
            terrain_cover: arena.copy(map.terrain_cover(), Clone::clone),
            edge_cover: arena.copy(map.edge_cover(), Clone::clone),
        }
    }
}

/// Replaces those parts of a map's sight and cover that the flags of `settings` name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_sight_set(map: TilemarchMap, settings: *const TilemarchSight) -> i32 {
    guard(|| unsafe { read_sized("settings", settings)?.set_on(&mut *MAPS.write(map.id)?) })
}

/// Writes every part to `out_settings`, with its flag, as `tilemarch_profile_get` writes a profile and its lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_sight_get(
    map: TilemarchMap,
    out_settings: *mut TilemarchSight,
    out_lists: *mut u32,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { SizedOut::new("out_settings", out_settings) }?;
        let lists = unsafe { CountedOut::new("out_lists", out_lists, capacity, out_count) }?;
        let (map, mut counter) = (MAPS.read(map.id)?, Arena::default());
        TilemarchSight::of(&map, &mut counter);
        lists.fill(counter.words, |room| out.set(TilemarchSight::of(&map, &mut Arena::new(room))))
    })
}
