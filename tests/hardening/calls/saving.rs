//! Steps that save and load maps.

use super::memory::read;
use super::{Pair, Session};
use crate::support::abi::{Failure, Map, area, call};
use crate::support::meter::Refuse;
use crate::support::reseal;
use crate::support::snapshot::{Facts, behaviour, facts};
use tilemarch::ffi::*;

/// A forged board that needs more is refused for want of memory, which keeps each sequence quick.
const MAP_BYTES: isize = 1 << 20;

pub fn save(session: &mut Session) {
    let wanted = session.tables[0].maps.twin.save().unwrap();
    let Session { tape, memory, .. } = session;
    let capacity = wanted.len() as u32 + 2 - tape.below(4);
    let (out, count) = (memory.output(tape, capacity), memory.output(tape, 1));
    if session.edit(("map_save", capacity), |map| call!(tilemarch_map_save(map, out, capacity, count))) {
        assert_eq!(unsafe { read(count, 1) }, Some(vec![wanted.len() as u32]));
        assert_eq!(unsafe { read(out, wanted.len()) }, Some(wanted));
    }
}

/// Loads one of the maps over the present one.
pub fn load(session: &mut Session) {
    let from = session.tape.below(session.tables.len() as u32) as usize;
    let source = &session.tables[from];
    let (board, units, original) =
        (source.board, source.units.clone(), source.maps.twin.try_clone().unwrap());
    let saved = source.maps.tested.save().unwrap();
    let (bytes, count) = (session.memory.input(&mut session.tape, &saved), saved.len() as u32);
    if session.edit(("map_load", from), |map| call!(tilemarch_map_load(map, bytes, count))) {
        let table = &mut session.tables[0];
        (table.board, table.units) = (board, units);
        let Pair { tested, .. } = &table.maps;
        let loaded = facts(tested);
        assert_eq!(loaded, Facts { preparations: loaded.preparations, ..facts(&original) });
        assert!(behaviour(tested) == behaviour(&original), "a loaded map acts differently");
    }
}

/// Changes a saved map, and mostly mends its checksums, so that the change reaches the sections.
pub fn load_forgery(session: &mut Session) {
    let (mut forged, tape) = (session.tables[0].maps.twin.save().unwrap(), &mut session.tape);
    for _ in 0..=tape.below(3) {
        // The layers are long and take any value, so most changes go to the two ends.
        let reach = tape.pick(&[48, 200, forged.len()]).min(forged.len());
        let depth = (usize::from(tape.byte()) << 8 | usize::from(tape.byte())) % reach;
        let place = if tape.one_in(3) { depth } else { forged.len() - 1 - depth };
        match tape.below(8) {
            0 => _ = forged.remove(place),
            1 => forged.insert(place, tape.byte()),
            2..5 => forged[place] = tape.below(12) as u8,
            _ => forged[place] = tape.byte(),
        }
    }
    match tape.below(8) {
        0 => forged.truncate(tape.byte().into()),
        _ => reseal(&mut forged),
    }
    let target = Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap();
    let before = facts(&target);
    let (bytes, count) = (session.memory.input(&mut session.tape, &forged), forged.len() as u32);
    let load = || call!(tilemarch_map_load(target.0, bytes, count));
    match session.attempt_with(Refuse::Over(MAP_BYTES), ("map_load", &forged), load) {
        Err(Failure(_)) => assert_eq!(facts(&target), before, "a failed load changed the map"),
        Ok(()) => {
            let loaded = facts(&target);
            behaviour(&target);
            target.load(&target.save().unwrap()).unwrap();
            assert_eq!(facts(&target), loaded, "a map that loaded does not survive saving");
        }
    }
}
