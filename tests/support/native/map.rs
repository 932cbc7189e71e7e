//! A map handle, built and edited from plain data.

use super::{Refusal, checked, distance_bits, flags, size, table};
use crate::support::scene::{Area, Edit, Grid, Key, Measure, Profile, Scene, Unit, cell};
use std::collections::BTreeMap;
use tilemarch::ffi::*;

pub struct Map {
    pub handle: TilemarchMap,
    ids: BTreeMap<Key, u32>,
    /// As last set. A what-if that changes part of a weapon must send the rest.
    units: BTreeMap<Key, Unit>,
}

impl Map {
    pub fn new(scene: &Scene) -> Result<Map, Refusal> {
        Map::from_edits(scene, &scene.edits())
    }

    /// A map of the scene's shape that holds only what `edits` put on it.
    pub fn from_edits(scene: &Scene, edits: &[Edit]) -> Result<Map, Refusal> {
        let (grid, area) = (scene.grid as u32, area(scene.area));
        let (floors, storey) = (scene.floors() as u32, scene.storey.map_or(0, u32::from));
        let board = TilemarchBoard { struct_size: size::<TilemarchBoard>(), grid, area, floors, storey };
        let mut handle = TilemarchMap::default();
        checked(unsafe { tilemarch_map_create(&board, &mut handle) })?;
        let mut map = Map { handle, ids: BTreeMap::new(), units: BTreeMap::new() };
        edits.iter().try_for_each(|edit| map.apply(edit))?;
        Ok(map)
    }

    pub fn try_clone(&self) -> Result<Map, Refusal> {
        let mut handle = TilemarchMap::default();
        checked(unsafe { tilemarch_map_clone(self.handle, &mut handle) })?;
        Ok(Map { handle, ids: self.ids.clone(), units: self.units.clone() })
    }

    /// A new map, loaded from the bytes that this one saves.
    pub fn reloaded(&self) -> Result<Map, Refusal> {
        let mut count = 0;
        unsafe { tilemarch_map_save(self.handle, std::ptr::null_mut(), 0, &mut count) };
        let mut bytes = vec![0; count as usize];
        checked(unsafe { tilemarch_map_save(self.handle, bytes.as_mut_ptr(), count, &mut count) })?;
        let one_cell = Scene::plain(Grid::Square4, Area::square(cell(0, 0), 1));
        let mut loaded = Map::from_edits(&one_cell, &[])?;
        checked(unsafe { tilemarch_map_load(loaded.handle, bytes.as_ptr(), count) })?;
        loaded.ids.clone_from(&self.ids);
        loaded.units.clone_from(&self.units);
        Ok(loaded)
    }

    pub fn copy_from(&mut self, source: &Map) -> Result<(), Refusal> {
        self.ids.clone_from(&source.ids);
        self.units.clone_from(&source.units);
        checked(tilemarch_map_copy(self.handle, source.handle))
    }

    pub fn adopt_preparation(&mut self, profile: u32, clone: &Map) -> Result<(), Refusal> {
        checked(tilemarch_profile_prepare(self.handle, profile, clone.handle))
    }

    pub fn preparation(&self, profile: u32) -> Result<u32, Refusal> {
        let mut preparation = 0;
        checked(unsafe { tilemarch_profile_preparation(self.handle, profile, &mut preparation) })?;
        Ok(preparation)
    }

    pub fn id(&self, key: Key) -> u32 {
        self.ids[&key]
    }

    pub(super) fn unit(&self, key: Key) -> &Unit {
        &self.units[&key]
    }

    pub fn key(&self, id: u32) -> Key {
        *self.ids.iter().find(|(_, known)| **known == id).expect("the library named an unknown unit").0
    }

    pub fn apply(&mut self, edit: &Edit) -> Result<(), Refusal> {
        let map = self.handle;
        checked(match *edit {
            Edit::Terrain(cells, ref values) => unsafe {
                tilemarch_terrain_set(map, &area(cells), values.as_ptr(), values.len() as u32)
            },
            Edit::Heights(cells, ref values) => unsafe {
                tilemarch_heights_set(map, &area(cells), values.as_ptr(), values.len() as u32)
            },
            Edit::Opaque(ref ids) => unsafe { tilemarch_opaque_set(map, ids.as_ptr(), ids.len() as u32) },
            Edit::OpaqueEdges(ref kinds) => {
                let (opaque_edges, opaque_edge_count) = (kinds.as_ptr(), kinds.len() as u32);
                let part = sight(TILEMARCH_SIGHT_HAS_OPAQUE_EDGES);
                unsafe {
                    tilemarch_sight_set(map, &TilemarchSight { opaque_edges, opaque_edge_count, ..part })
                }
            }
            Edit::Eye(eye) => {
                let part = TilemarchSight { eye: eye.map_or(0, u32::from), ..sight(TILEMARCH_SIGHT_HAS_EYE) };
                unsafe { tilemarch_sight_set(map, &part) }
            }
            Edit::Cover(ref cover) => {
                let (terrain, edges) = (table(&cover.terrain), table(&cover.edges));
                let part = TilemarchSight {
                    terrain_cover_count: terrain.len() as u32,
                    edge_cover_count: edges.len() as u32,
                    terrain_cover: terrain.as_ptr(),
                    edge_cover: edges.as_ptr(),
                    ..sight(TILEMARCH_SIGHT_HAS_COVER)
                };
                unsafe { tilemarch_sight_set(map, &part) }
            }
            Edit::Wall { from, to, one_way, remove } => {
                let flags = flags([(one_way, TILEMARCH_EDGE_ONE_WAY), (remove, TILEMARCH_EDGE_REMOVE)]);
                let wall = TilemarchWall { from: from.into(), to: to.into(), flags };
                unsafe { tilemarch_walls_set(map, &wall, 1) }
            }
            Edit::Edge(from, to, kind) => {
                let (from, to, kind) = (from.into(), to.into(), kind.into());
                let edge = TilemarchEdge { from, to, kind, flags: TILEMARCH_EDGE_ONE_WAY };
                unsafe { tilemarch_edges_set(map, &edge, 1) }
            }
            Edit::LinkOfKind(from, to, cost, kind) => {
                let flags = u32::from(kind) << TILEMARCH_LINK_KIND_SHIFT;
                unsafe {
                    tilemarch_links_set(
                        map,
                        &TilemarchLink { from: from.into(), to: to.into(), cost, flags },
                        1,
                    )
                }
            }
            Edit::Link(from, to, cost) => {
                let flags = flags([(cost.is_none(), TILEMARCH_EDGE_REMOVE)]);
                let link = TilemarchLink { from: from.into(), to: to.into(), cost: cost.unwrap_or(0), flags };
                unsafe { tilemarch_links_set(map, &link, 1) }
            }
            Edit::Profile(number, ref settings) => set_profile(map, number, settings),
            Edit::Alliance(team, other, allied) => tilemarch_alliance_set(map, team, other, allied.into()),
            Edit::Unit(key, ref settings) => match self.ids.get(&key) {
                Some(&id) => unsafe { tilemarch_unit_set(map, id, &unit(settings)) },
                None => unsafe { tilemarch_unit_add(map, &unit(settings), self.ids.entry(key).or_default()) },
            },
            Edit::MoveUnit(key, to) => tilemarch_unit_move(map, self.id(key), to.x, to.y),
            Edit::RemoveUnit(key) => tilemarch_unit_remove(map, self.ids.remove(&key).unwrap_or(0)),
            Edit::Prepare(number) => tilemarch_profile_prepare(map, number, TilemarchMap::default()),
        })?;
        if let Edit::Unit(key, settings) = edit {
            self.units.insert(*key, settings.clone());
        }
        Ok(())
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        tilemarch_map_destroy(self.handle);
    }
}

fn area(Area { origin, width, height }: Area) -> TilemarchArea {
    TilemarchArea { x: origin.x, y: origin.y, width: width as u32, height: height as u32 }
}

/// Settings that change only the part named.
fn sight(flags: u32) -> TilemarchSight {
    TilemarchSight { struct_size: size::<TilemarchSight>(), flags, ..Default::default() }
}

fn set_profile(map: TilemarchMap, number: u32, profile: &Profile) -> i32 {
    let edges = Vec::from_iter(profile.edges.iter().map(|(&kind, crossing)| TilemarchCrossing {
        kind: kind.into(),
        extra: crossing.extra,
        entry: crossing.entry.unwrap_or(0).into(),
        flags: flags([(crossing.exhausts, TILEMARCH_CROSSING_EXHAUSTS)]),
    }));
    let risks = table(&profile.risks);
    let settings = TilemarchProfile {
        struct_size: size::<TilemarchProfile>(),
        flags: flags([
            (!profile.cross_friends, TILEMARCH_PROFILE_FRIENDS_BLOCK),
            (profile.cross_enemies, TILEMARCH_PROFILE_CROSS_ENEMIES),
            (profile.zone_stops, TILEMARCH_PROFILE_ZONE_STOPS),
            (profile.climb.is_some(), TILEMARCH_PROFILE_HAS_CLIMB),
            (profile.drop.is_some(), TILEMARCH_PROFILE_HAS_DROP),
            (profile.last_step, TILEMARCH_PROFILE_LAST_STEP),
            (profile.zone_exhausts, TILEMARCH_PROFILE_ZONE_EXHAUSTS),
            (profile.zone_bars, TILEMARCH_PROFILE_ZONE_BARS),
        ]),
        straight: profile.straight,
        diagonal: profile.diagonal,
        corners: profile.corners as u32,
        climb: profile.climb.unwrap_or(0),
        drop: profile.drop.unwrap_or(0),
        climb_cost: profile.climb_cost,
        zone_leave_cost: profile.zone_leave_cost,
        cost_count: profile.costs.len() as u32,
        costs: profile.costs.as_ptr(),
        zone_leave_risk: profile.zone_leave_risk.into(),
        edge_count: edges.len() as u32,
        exhausting_count: profile.exhausting.len() as u32,
        pass_only_count: profile.pass_only.len() as u32,
        risk_count: risks.len() as u32,
        edges: edges.as_ptr(),
        exhausting: profile.exhausting.as_ptr(),
        pass_only: profile.pass_only.as_ptr(),
        risks: risks.as_ptr(),
        headroom: profile.headroom.into(),
    };
    unsafe { tilemarch_profile_set(map, number, &settings) }
}

fn unit(unit: &Unit) -> TilemarchUnit {
    let Measure { metric, up, down, lob } = unit.measure;
    TilemarchUnit {
        struct_size: size::<TilemarchUnit>(),
        flags: flags([
            (!unit.zone, TILEMARCH_UNIT_NO_ZONE),
            (unit.needs_sight, TILEMARCH_UNIT_NEEDS_SIGHT),
            (unit.stationary, TILEMARCH_UNIT_STATIONARY_WEAPON),
            (unit.absent, TILEMARCH_UNIT_ABSENT),
            (unit.zone_by_step, TILEMARCH_UNIT_ZONE_BY_STEP),
            (unit.peeks, TILEMARCH_UNIT_PEEKS),
            (up.is_some(), TILEMARCH_UNIT_HAS_UP),
            (down.is_some(), TILEMARCH_UNIT_HAS_DOWN),
        ]),
        cell: unit.at.into(),
        weapon: distance_bits(&unit.weapon),
        team: unit.team,
        profile: unit.profile,
        move_points: unit.points,
        size: unit.size as u32,
        metric: metric as u32,
        up: up.map_or(0, u32::from),
        down: down.map_or(0, u32::from),
        lob: lob.map_or(0, u32::from),
    }
}
