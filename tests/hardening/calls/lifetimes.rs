//! Steps that make, copy and destroy maps and searchers.

use super::memory::read;
use super::{Pair, Session, Table, edits};
use crate::support::abi::{Failure, Map, Searcher, call};
use crate::support::meter::Refuse;
use crate::support::snapshot::facts;
use tilemarch::ffi::*;

const MOST_ALIVE: usize = 3;
/// Larger boards are refused for want of memory, which keeps each sequence quick.
const MAP_BYTES: isize = 256 << 10;

fn adopt(session: &mut Session, table: Table) {
    session.tables.insert(0, table);
    if session.tables.len() > MOST_ALIVE {
        session.destroyed.extend(session.tables.pop().map(|table| table.maps.tested.0.id));
    }
}

pub fn create_map(session: &mut Session) {
    let Session { tape, memory, .. } = session;
    let grid = if tape.one_in(3) { tape.number(6) } else { tape.below(2) };
    let shape = tape.board(grid);
    let (board, out) = (memory.sized_input(tape, &[shape]), memory.output(tape, 1));
    let refuse = if tape.spoils() { Refuse::Only(tape.below(8) as usize) } else { Refuse::Over(MAP_BYTES) };
    if session.attempt_with(refuse, shape, || call!(tilemarch_map_create(board, out))).is_ok() {
        let tested = Map(unsafe { read(out, 1) }.unwrap()[0]);
        // An older struct_size leaves out the floors.
        let shape = if session.memory.odd { facts(&tested).board } else { shape };
        let twin = Map::of(shape).unwrap();
        adopt(session, Table { maps: Pair { tested, twin }, board: shape, units: vec![] });
    }
}

/// A map that is ready for queries, so that no sequence has to stumble on one.
pub fn furnish_map(session: &mut Session) {
    session.tape.hostile = false;
    create_map(session);
    edits::lay_terrain(session, true);
    edits::define_profile(session, 0);
    (0..session.tape.below(6)).for_each(|_| edits::add_unit(session));
}

pub fn clone_map(session: &mut Session) {
    let out = session.memory.output(&mut session.tape, 1);
    if session.edit_pair("map_clone", |map| call!(tilemarch_map_clone(map, out)), || Ok(())) {
        let Table { maps, board, units } = &session.tables[0];
        let maps =
            Pair { tested: Map(unsafe { read(out, 1) }.unwrap()[0]), twin: maps.twin.try_clone().unwrap() };
        adopt(session, Table { maps, board: *board, units: units.clone() });
    }
}

/// The twin is replaced by a clone, so that whatever a copy leaves behind shows.
pub fn copy_map(session: &mut Session) {
    let from = session.tape.below(session.tables.len() as u32) as usize;
    let bad = session.bad_map();
    let source = bad.unwrap_or(session.tables[from].maps.tested.0);
    if session.edit_pair(("map_copy", source), |map| call!(tilemarch_map_copy(map, source)), || Ok(())) {
        assert_eq!(bad, None, "a copy took a bad source");
        let Table { maps, board, units } = &session.tables[from];
        let copied = (maps.twin.try_clone().unwrap(), *board, units.clone());
        let table = &mut session.tables[0];
        (table.maps.twin, table.board, table.units) = copied;
    }
}

pub fn switch_or_destroy_map(session: &mut Session) {
    if let Some(bad) = session.bad_map() {
        let status = session.attempt(("map_destroy", bad), || call!(tilemarch_map_destroy(bad)));
        assert_eq!(status, Err(Failure(TILEMARCH_ERROR_BAD_HANDLE)));
    } else if session.tables.len() > 1 && session.tape.one_in(3) {
        let map = session.map();
        session.attempt(("map_destroy", map), || call!(tilemarch_map_destroy(map))).unwrap();
        session.tables.remove(0);
        session.destroyed.push(map.id);
    } else {
        session.tables.rotate_left(1);
    }
}

pub fn create_or_destroy_searcher(session: &mut Session) {
    if let Some(bad) = session.bad_searcher() {
        let status = session.attempt(("searcher_destroy", bad), || call!(tilemarch_searcher_destroy(bad)));
        assert_eq!(status, Err(Failure(TILEMARCH_ERROR_BAD_HANDLE)));
    } else if session.searchers.len() == MOST_ALIVE {
        let oldest = session.searchers.remove(0);
        let handle = oldest.tested.handle;
        session.attempt(("searcher_destroy", handle), || call!(tilemarch_searcher_destroy(handle))).unwrap();
        session.destroyed.push(handle.id);
    } else {
        let (kernels, out) = (session.tape.number(3), session.memory.output(&mut session.tape, 1));
        let created =
            session.attempt(("searcher_create", kernels), || call!(tilemarch_searcher_create(kernels, out)));
        if created.is_ok() {
            let tested = Searcher::owning(unsafe { read(out, 1) }.unwrap()[0], 0);
            session.searchers.push(Pair { tested, twin: Searcher::new(TILEMARCH_KERNELS_GENERAL, 0) });
        }
    }
}
