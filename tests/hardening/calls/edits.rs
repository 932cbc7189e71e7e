//! Steps that edit the present map or read it back.

use super::Session;
use super::memory::{Memory, read};
use super::tape::Tape;
use crate::support::abi::{call, cell_count, sized};
use std::fmt::Debug;
use std::ptr::null;
use tilemarch::ffi::*;

/// A patch or the whole board, and about as many cells as it has.
fn region(session: &mut Session, whole: bool) -> (TilemarchArea, *const TilemarchArea, u32) {
    let (board, Session { tape, memory, .. }) = (session.board(), session);
    let area = if whole { board.area } else { tape.patch(board) };
    let pointer = if whole && !tape.one_in(4) { null() } else { memory.input(tape, &[area]) };
    let most = cell_count(board);
    let cells =
        if whole && pointer.is_null() { most } else { area.width.wrapping_mul(area.height).min(most) };
    let slip = if tape.spoils() { tape.pick(&[-1, 1]) } else { 0 };
    (area, pointer, cells.saturating_add_signed(slip))
}

pub fn lay_terrain(session: &mut Session, whole: bool) {
    let (area, pointer, cells) = region(session, whole);
    let layer = session.tape.layer(cells as usize);
    let (terrain, count) = session.memory.list(&mut session.tape, &layer);
    let about = ("terrain_set", area, count, &layer);
    session.edit(about, |map| call!(tilemarch_terrain_set(map, pointer, terrain, count)));
}

pub fn set_terrain(session: &mut Session) {
    let whole = session.tape.one_in(8);
    lay_terrain(session, whole);
}

pub fn set_heights(session: &mut Session) {
    let whole = session.tape.one_in(2);
    let (area, pointer, cells) = region(session, whole);
    let layer: Vec<i16> =
        session.tape.layer(cells as usize).iter().map(|&level| (level ^ 1) as i16).collect();
    let (heights, count) = session.memory.list(&mut session.tape, &layer);
    let about = ("heights_set", area, count, &layer);
    session.edit(about, |map| call!(tilemarch_heights_set(map, pointer, heights, count)));
}

pub fn set_opaque(session: &mut Session) {
    let ids = session.tape.list(3, |tape| tape.cost(4) as u16);
    let (terrain, count) = session.memory.list(&mut session.tape, &ids);
    session.edit(("opaque_set", &ids), |map| call!(tilemarch_opaque_set(map, terrain, count)));
}

pub fn set_sight(session: &mut Session) {
    let Session { tape, memory, .. } = session;
    let mut sight = sized!(TilemarchSight { flags: tape.flags(3, 2) });
    let mut most = |flag, most| if sight.flags & flag != 0 || tape.spoils() { most } else { 0 };
    let [eyes, kinds, levels] = [
        most(TILEMARCH_SIGHT_HAS_EYE, 3),
        most(TILEMARCH_SIGHT_HAS_OPAQUE_EDGES, 3),
        most(TILEMARCH_SIGHT_HAS_COVER, 5),
    ];
    let opaque = tape.list(kinds, |tape| tape.kind() as u8);
    let [terrains, mut edges] = [(); 2].map(|()| tape.list(levels, |tape| tape.risk() as u8));
    if !edges.is_empty() && !tape.spoils() {
        edges[0] = 0;
    }
    sight.eye = tape.number(eyes + 1);
    (sight.opaque_edges, sight.opaque_edge_count) = memory.list(tape, &opaque);
    (sight.terrain_cover, sight.terrain_cover_count) = memory.list(tape, &terrains);
    (sight.edge_cover, sight.edge_cover_count) = memory.list(tape, &edges);
    let settings = memory.sized_input(tape, &[sight]);
    session
        .edit(("sight_set", sight, opaque, terrains, edges), |map| call!(tilemarch_sight_set(map, settings)));
}

pub fn set_walls(session: &mut Session) {
    let board = session.board();
    let list = session.tape.list(6, |tape| {
        let from = tape.cell(board);
        TilemarchWall { from, to: tape.beside(from), flags: tape.flags(2, 3) }
    });
    let (walls, count) = session.memory.list(&mut session.tape, &list);
    let was_set = session.edit(("walls_set", &list), |map| call!(tilemarch_walls_set(map, walls, count)));
    if was_set && session.tape.one_in(4) {
        let flags = TILEMARCH_EDGE_REMOVE;
        let undo: Vec<_> = list.iter().map(|&wall| TilemarchWall { flags, ..wall }).collect();
        session.edit(("walls_set", &undo), |map| call!(tilemarch_walls_set(map, undo.as_ptr(), count)));
    }
}

/// Edges here and there, or a river or a road along a stroll.
pub fn set_edges(session: &mut Session) {
    let (board, tape) = (session.board(), &mut session.tape);
    let (mut at, is_stroll) = (tape.cell(board), tape.one_in(2));
    let list = tape.list(12, |tape| {
        let from = if is_stroll { at } else { tape.cell(board) };
        at = tape.beside(from);
        TilemarchEdge { from, to: at, kind: tape.kind(), flags: tape.flags(1, 4).rotate_left(1) }
    });
    // One edge that leaves the board refuses its whole list.
    for part in list.chunks(3) {
        let (edges, count) = session.memory.list(&mut session.tape, part);
        session.edit(("edges_set", part), |map| call!(tilemarch_edges_set(map, edges, count)));
    }
}

pub fn set_links(session: &mut Session) {
    let board = session.board();
    let mut list = session.tape.list(5, |tape| {
        let from = tape.cell(board);
        let to = if tape.one_in(4) { tape.beside(from) } else { tape.cell(board) };
        let flags = tape.flags(1, 6) | tape.kind() << TILEMARCH_LINK_KIND_SHIFT;
        TilemarchLink { from, to, cost: tape.cost(9).saturating_add(1), flags }
    });
    if let Some(&first) = list.first() {
        list.push(TilemarchLink { cost: session.tape.cost(9), flags: session.tape.flags(1, 2), ..first });
    }
    let (links, count) = session.memory.list(&mut session.tape, &list);
    session.edit(("links_set", &list), |map| call!(tilemarch_links_set(map, links, count)));
}

/// Returns the lists, to be printed.
fn add_ground_rules(
    tape: &mut Tape,
    memory: &mut Memory,
    rules: &mut TilemarchProfile,
) -> impl Debug + use<> {
    let mut edges = vec![];
    for kind in [3, 2, 1, 255] {
        if tape.one_in(2) {
            let (extra, entry) = (tape.cost(3), tape.pick(&[0, 0, 1, 2, 65535]));
            let (kind, entry) = (tape.or_extreme(kind), tape.or_extreme(entry));
            edges.push(TilemarchCrossing { kind, extra, entry, flags: tape.flags(1, 3) });
        }
    }
    let [exhausting, pass_only] = [(); 2].map(|()| tape.list(2, |tape| tape.pick(&[2, 3, 1, 0, 65535u16])));
    let risks = tape.list(5, |tape| tape.risk() as u8);
    rules.flags |= tape.flags(3, 4).wrapping_mul(TILEMARCH_PROFILE_LAST_STEP);
    (rules.zone_leave_risk, rules.headroom) = (tape.risk(), tape.number(6));
    (rules.edges, rules.edge_count) = memory.list(tape, &edges);
    (rules.exhausting, rules.exhausting_count) = memory.list(tape, &exhausting);
    (rules.pass_only, rules.pass_only_count) = memory.list(tape, &pass_only);
    (rules.risks, rules.risk_count) = memory.list(tape, &risks);
    (edges, exhausting, pass_only, risks)
}

pub fn define_profile(session: &mut Session, profile: u32) {
    let Session { tape, memory, .. } = session;
    let weights =
        [(0, 0), (1, 1), (0, 0), (10, 14), (985, 1393), (2, 3), (1, 2), (3, 2), (1, 65535), (65535, 65535)];
    let (straight, diagonal) = tape.pick(&weights);
    let length = if tape.spoils() { tape.pick(&[65536, 65537]) } else { tape.pick(&[0, 0, 0, 0, 2, 4, 10]) };
    let table = tape.layer(length);
    let (costs, cost_count) = memory.list(tape, &table);
    let mut rules = sized!(TilemarchProfile {
        flags: tape.flags(5, 6),
        straight: tape.or_extreme(straight),
        diagonal: tape.or_extreme(diagonal),
        corners: if tape.one_in(3) { tape.number(3) } else { TILEMARCH_CORNERS_STRICT },
        climb_cost: if tape.one_in(4) { tape.cost(4) } else { 0 },
        zone_leave_cost: if tape.one_in(8) { tape.cost(4) } else { 0 },
        costs,
        cost_count,
    });
    let mut limit = |flag| if rules.flags & flag == 0 { tape.or_extreme(0) } else { tape.number(4) };
    (rules.climb, rules.drop) = (limit(TILEMARCH_PROFILE_HAS_CLIMB), limit(TILEMARCH_PROFILE_HAS_DROP));
    let lists = tape.one_in(3).then(|| add_ground_rules(tape, memory, &mut rules));
    let settings = memory.sized_input(tape, &[rules]);
    let about = ("profile_set", profile, rules, &table[..length.min(10)], lists);
    session.edit(about, |map| call!(tilemarch_profile_set(map, profile, settings)));
}

pub fn set_profile(session: &mut Session) {
    let profile = if session.tape.one_in(2) { session.tape.number(4) } else { session.tape.profile() };
    define_profile(session, profile);
}

/// Prepares in place, or takes the tables of another map, which may or may not be a fresh clone.
pub fn prepare(session: &mut Session) {
    let (profile, twin) = (session.tape.profile(), session.tables[0].maps.twin.0);
    let donor = session.tape.one_in(2).then(|| session.tape.below(session.tables.len() as u32) as usize);
    let donors = donor.map(|at| &session.tables[at].maps).map(|maps| (maps.tested.0, maps.twin.0));
    let (clone, twin_clone) = session.bad_map().map(|bad| (bad, bad)).or(donors).unwrap_or_default();
    session.edit_pair(
        ("profile_prepare", profile, clone),
        |map| call!(tilemarch_profile_prepare(map, profile, clone)),
        || call!(tilemarch_profile_prepare(twin, profile, twin_clone)),
    );
}

pub fn set_alliance(session: &mut Session) {
    let (team, other, allied) = (session.tape.team(), session.tape.team(), session.tape.number(3));
    let about = ("alliance_set", team, other, allied);
    session.edit(about, |map| call!(tilemarch_alliance_set(map, team, other, allied)));
}

fn any_unit(session: &mut Session) -> (TilemarchUnit, *const TilemarchUnit) {
    let (cell, Session { tape, memory, .. }) = (session.cell(), session);
    let weapon = tape.pick(&[0b10, 0b110, 0b110, 0b1100, 0b10_1000, 0, 1 << 31, 1 << 63, !0, 0b111]);
    let (flags, lobs) = (tape.flags(8, 5), tape.one_in(5));
    let unit = sized!(TilemarchUnit {
        flags,
        metric: tape.metric(),
        up: tape.levels(flags & TILEMARCH_UNIT_HAS_UP != 0),
        down: tape.levels(flags & TILEMARCH_UNIT_HAS_DOWN != 0),
        lob: tape.levels(lobs),
        cell,
        weapon,
        team: tape.team(),
        profile: tape.profile(),
        move_points: tape.cost(18),
        size: if tape.one_in(6) { tape.number(TILEMARCH_MAX_UNIT_SIZE + 1) } else { 0 },
    });
    (unit, memory.sized_input(tape, &[unit]))
}

pub fn add_unit(session: &mut Session) {
    let ((about, unit), twin) = (any_unit(session), session.tables[0].maps.twin.0);
    let (out_id, mut twin_id) = (session.memory.output(&mut session.tape, 1), 0);
    let added = session.edit_pair(
        ("unit_add", about),
        |map| call!(tilemarch_unit_add(map, unit, out_id)),
        || call!(tilemarch_unit_add(twin, unit, &mut twin_id)),
    );
    if added {
        assert_eq!(unsafe { read(out_id, 1) }, Some(vec![twin_id]), "a failed call used up an id");
        session.tables[0].units.push(twin_id);
    }
}

pub fn change_unit(session: &mut Session) {
    let id = session.unit();
    match session.tape.below(4) {
        0 | 1 => {
            let to = session.cell();
            session.edit(("unit_move", id, to), |map| call!(tilemarch_unit_move(map, id, to.x, to.y)));
        }
        2 => {
            let (about, unit) = any_unit(session);
            session.edit(("unit_set", id, about), |map| call!(tilemarch_unit_set(map, id, unit)));
        }
        _ => {
            let removed = session.edit(("unit_remove", id), |map| call!(tilemarch_unit_remove(map, id)));
            if removed && !session.tape.one_in(8) {
                session.tables[0].units.retain(|&other| other != id);
            }
        }
    }
}

/// A getter is an edit that changes nothing.
pub fn read_back(session: &mut Session) {
    let whole = session.tape.one_in(2);
    let ((area, patch, cells), id, at) = (region(session, whole), session.unit(), session.cell());
    let Session { tape, memory, .. } = session;
    let (number, profile, capacity) = (memory.output::<u32>(tape, 1), tape.profile(), tape.below(12));
    match tape.below(8) {
        7 => {
            let out = memory.output(tape, 1);
            session.edit(("elevation_get", at), |map| call!(tilemarch_elevation_get(map, at.x, at.y, out)))
        }
        0 => {
            let out = memory.output(tape, cells);
            session.edit(("terrain_get", area), |map| call!(tilemarch_terrain_get(map, patch, out, cells)))
        }
        1 => {
            let out = memory.output(tape, cells);
            session.edit(("heights_get", area), |map| call!(tilemarch_heights_get(map, patch, out, cells)))
        }
        2 => {
            let out = memory.sized_output(tape, &[sized!(TilemarchBoard {})]);
            session.edit("map_describe", |map| call!(tilemarch_map_describe(map, out)))
        }
        3 => {
            let out = memory.sized_output(tape, &[sized!(TilemarchUnit {})]);
            session.edit(("unit_get", id), |map| call!(tilemarch_unit_get(map, id, out)))
        }
        4 => {
            let out = memory.output(tape, capacity);
            session
                .edit(("unit_list", capacity), |map| call!(tilemarch_unit_list(map, out, capacity, number)))
        }
        5 => session.edit(("unit_at", at), |map| call!(tilemarch_unit_at(map, at.x, at.y, number))),
        _ => session.edit("preparation", |map| call!(tilemarch_profile_preparation(map, profile, number))),
    };
}

/// The getters that write a list and its length.
pub fn read_lists(session: &mut Session) {
    let whole = session.tape.one_in(2);
    let (area, patch, _) = region(session, whole);
    let Session { tape, memory, .. } = session;
    let (count, room, profile) = (memory.output::<u32>(tape, 1), tape.below(12), tape.profile());
    match tape.below(8) {
        7 => {
            let (out, lists) =
                (memory.sized_output(tape, &[sized!(TilemarchSight {})]), memory.output(tape, room));
            session.edit("sight_get", |map| call!(tilemarch_sight_get(map, out, lists, room, count)))
        }
        5 => {
            let out = memory.output(tape, room);
            session.edit(("edges_get", area), |map| call!(tilemarch_edges_get(map, patch, out, room, count)))
        }
        0 => {
            let out = memory.output(tape, room);
            session.edit(("walls_get", area), |map| call!(tilemarch_walls_get(map, patch, out, room, count)))
        }
        1 => {
            let out = memory.output(tape, room);
            session.edit(("links_get", area), |map| call!(tilemarch_links_get(map, patch, out, room, count)))
        }
        2 => {
            let out = memory.output(tape, room);
            session.edit("opaque_get", |map| call!(tilemarch_opaque_get(map, out, room, count)))
        }
        3 => {
            let (out, lists) =
                (memory.sized_output(tape, &[sized!(TilemarchProfile {})]), memory.output(tape, room));
            session.edit("profile_get", |map| {
                call!(tilemarch_profile_get(map, profile, out, lists, room, count))
            })
        }
        4 => {
            let (team, other) = (tape.team(), tape.team());
            session.edit("alliance_get", |map| call!(tilemarch_alliance_get(map, team, other, count)))
        }
        _ => {
            let out = memory.output(tape, 1);
            session.edit("map_hash", |map| call!(tilemarch_map_hash(map, out)))
        }
    };
}
