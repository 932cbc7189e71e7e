//! Exports that set and read opaque terrain, edges, links, profiles and alliances.

use super::convert::{profile_id, team_id};
use super::growing::{SizedOut, read_sized};
use super::guard::guard;
use super::handles::MAPS;
use super::layers::list_areas;
use super::pointers::{Arena, CountedOut, Out, list};
use super::types::{
    TilemarchArea, TilemarchEdge, TilemarchLink, TilemarchMap, TilemarchProfile, TilemarchWall,
};

/// Names the terrain ids that block sight, in place of any named before. At first none does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_opaque_set(map: TilemarchMap, terrain: *const u16, count: u32) -> i32 {
    guard(|| Ok(MAPS.write(map.id)?.set_opaque(unsafe { list("terrain", terrain, count) }?)?))
}

/// Writes the number of terrain ids that block sight to `out_count` and, if `capacity` allows, those ids to
/// `out_terrain`, from the lowest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_opaque_get(
    map: TilemarchMap,
    out_terrain: *mut u16,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_terrain", out_terrain, capacity, out_count) }?;
        out.set(MAPS.read(map.id)?.opaque())
    })
}

/// Puts up or takes away walls, in order. Walls that are not listed stay. One bad wall refuses them all.
/// A wall is an edge of kind 1. Putting one up replaces any other kind, and taking one away clears no other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_walls_set(
    map: TilemarchMap,
    walls: *const TilemarchWall,
    count: u32,
) -> i32 {
    guard(|| {
        let walls = unsafe { list("walls", walls, count) }?;
        walls.iter().try_for_each(TilemarchWall::check)?;
        Ok(MAPS.write(map.id)?.edit_walls(walls.iter().map(TilemarchWall::edit))?)
    })
}

/// Lists each step that a wall forbids from a cell of `area`, or of the whole board if it is null, as
/// `tilemarch_opaque_get` lists its ids. Each has `TILEMARCH_EDGE_ONE_WAY`, so a wall of both ways comes twice.
/// They go by cell, then in the order of `tilemarch_grid_neighbours`, and can be passed to `tilemarch_walls_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_walls_get(
    map: TilemarchMap,
    area: *const TilemarchArea,
    out_walls: *mut TilemarchWall,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_walls", out_walls, capacity, out_count) }?;
        let map = MAPS.read(map.id)?;
        unsafe { list_areas(&map, area, out, |area| Ok(map.walls(area)?.map(TilemarchWall::of))) }
    })
}

/// Sets the kinds of edges, in order. Edges that are not listed stay. One bad edge refuses them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_edges_set(
    map: TilemarchMap,
    edges: *const TilemarchEdge,
    count: u32,
) -> i32 {
    guard(|| {
        let edges = unsafe { list("edges", edges, count) }?;
        edges.iter().try_for_each(TilemarchEdge::check)?;
        Ok(MAPS.write(map.id)?.edit_edges(edges.iter().map(TilemarchEdge::edit))?)
    })
}

/// Lists each edge whose kind is not 0, walls among them, as `tilemarch_walls_get` lists the walls between cells
/// that share a side. They can be passed to `tilemarch_edges_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_edges_get(
    map: TilemarchMap,
    area: *const TilemarchArea,
    out_edges: *mut TilemarchEdge,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_edges", out_edges, capacity, out_count) }?;
        let map = MAPS.read(map.id)?;
        unsafe { list_areas(&map, area, out, |area| Ok(map.edges(area)?.map(TilemarchEdge::of))) }
    })
}

/// Adds or takes away links, in order. A link replaces any with the same two ends, and links that are not
/// listed stay. One bad link refuses them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_links_set(
    map: TilemarchMap,
    links: *const TilemarchLink,
    count: u32,
) -> i32 {
    guard(|| {
        let links = unsafe { list("links", links, count) }?;
        links.iter().try_for_each(TilemarchLink::check)?;
        Ok(MAPS.write(map.id)?.edit_links(links.iter().map(TilemarchLink::edit))?)
    })
}

/// Lists each link that is entered in `area`, or on the whole board if it is null, as `tilemarch_opaque_get` lists
/// its ids. They go by start, then by end, and can be passed to `tilemarch_links_set`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_links_get(
    map: TilemarchMap,
    area: *const TilemarchArea,
    out_links: *mut TilemarchLink,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_links", out_links, capacity, out_count) }?;
        let map = MAPS.read(map.id)?;
        unsafe { list_areas(&map, area, out, |area| Ok(map.links(area)?.map(TilemarchLink::of))) }
    })
}

/// Makes or replaces the profile with the number `profile`, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_profile_set(
    map: TilemarchMap,
    profile: u32,
    settings: *const TilemarchProfile,
) -> i32 {
    guard(|| {
        let settings = unsafe { read_sized("settings", settings)?.profile() }?;
        Ok(MAPS.write(map.id)?.set_profile(profile_id(profile)?, &settings)?)
    })
}

/// Writes a profile to `out_settings`, whose `struct_size` the caller sets. Its lists, such as `costs`, are copied
/// into `out_lists`, and it points there. The number of words that they need is written to `out_count`; if
/// `capacity` is less, nothing else is written. A profile that has not been set is UNKNOWN_PROFILE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_profile_get(
    map: TilemarchMap,
    profile: u32,
    out_settings: *mut TilemarchProfile,
    out_lists: *mut u32,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { SizedOut::new("out_settings", out_settings) }?;
        let lists = unsafe { CountedOut::new("out_lists", out_lists, capacity, out_count) }?;
        let map = MAPS.read(map.id)?;
        let (profile, mut counter) = (map.profile(profile_id(profile)?)?, Arena::default());
        TilemarchProfile::of(profile, &mut counter);
        lists.fill(counter.words, |room| out.set(TilemarchProfile::of(profile, &mut Arena::new(room))))
    })
}

/// Spends time, and up to 64 bytes a cell, to speed up a profile's long paths, approaches and routes, under every rule.
/// It changes no cost and no default path. Units may move freely afterwards, and an edit that opens a step or makes
/// one cheaper repairs it, within a bound on the work. Past that bound, or if the profile is replaced, it is STALE.
/// Pass a zero `prepared_clone` to do the work now. Or prepare a clone on another thread and pass that:
/// its tables are copied, unless this profile's costs or the links have changed since (INVALID_ARGUMENT).
/// Other edits since the clone was made are repaired as one.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_profile_prepare(
    map: TilemarchMap,
    profile: u32,
    prepared_clone: TilemarchMap,
) -> i32 {
    guard(|| {
        let profile = profile_id(profile)?;
        if prepared_clone.id == 0 || prepared_clone == map {
            return Ok(MAPS.write(map.id)?.prepare(profile)?);
        }
        let clone = MAPS.read(prepared_clone.id)?;
        Ok(MAPS.write(map.id)?.adopt_preparation(profile, &clone)?)
    })
}

/// Writes a profile's `TILEMARCH_PREPARATION_*` to `out_preparation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_profile_preparation(
    map: TilemarchMap,
    profile: u32,
    out_preparation: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_preparation", out_preparation) }?;
        out.set(MAPS.read(map.id)?.preparation(profile_id(profile)?)? as u32);
        Ok(())
    })
}

/// Makes two different teams friends of each other, or enemies again if `allied` is 0.
/// A friend's friend is not thereby a friend.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_alliance_set(map: TilemarchMap, team: u32, other_team: u32, allied: u32) -> i32 {
    guard(|| Ok(MAPS.write(map.id)?.set_allied(team_id(team)?, team_id(other_team)?, allied != 0)?))
}

/// Writes 1 to `out_friends` if two teams are allies or are the same team, and 0 if they are enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_alliance_get(
    map: TilemarchMap,
    team: u32,
    other_team: u32,
    out_friends: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_friends", out_friends) }?;
        out.set(MAPS.read(map.id)?.are_friends(team_id(team)?, team_id(other_team)?).into());
        Ok(())
    })
}
