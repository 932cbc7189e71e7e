//! Exports that make, copy, save and destroy maps.

use super::growing::{SizedOut, read_sized};
use super::guard::guard;
use super::handles::MAPS;
use super::pointers::{CountedOut, Out, saved_bytes};
use super::types::{TilemarchBoard, TilemarchMap};
use crate::Map;

/// Makes a map and writes its handle to `out_map`. Every cell has terrain 0 and height 0.
/// Set a profile before adding units or asking for a move. Where terrain ids are costs, 0 is impassable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_create(
    board: *const TilemarchBoard,
    out_map: *mut TilemarchMap,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_map", out_map) }?;
        let map = unsafe { read_sized("board", board) }?.map()?;
        out.set(TilemarchMap { id: MAPS.insert(map)? });
        Ok(())
    })
}

/// Frees a map. If another thread is using it, the status is BUSY and the map lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_map_destroy(map: TilemarchMap) -> i32 {
    guard(|| MAPS.remove(map.id))
}

/// Makes an independent copy of a map, with the same unit ids, and writes its handle to `out_map`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_clone(map: TilemarchMap, out_map: *mut TilemarchMap) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_map", out_map) }?;
        let clone = MAPS.read(map.id)?.try_clone()?;
        out.set(TilemarchMap { id: MAPS.insert(clone)? });
        Ok(())
    })
}

/// Makes `map` the same as `source`, whatever its shape was, for look-ahead or undo.
/// It allocates nothing once `map` has held as much as `source` does. If the two were last the same a few unit
/// edits ago, it copies only those units, whatever the board's size.
/// `map` then gives the unit ids that `source` would, so moves played again after an undo get the same ids.
/// Forget any id that `source` does not know: it may come to name another unit.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_map_copy(map: TilemarchMap, source: TilemarchMap) -> i32 {
    guard(|| {
        let from = MAPS.read(source.id)?;
        if map != source {
            MAPS.write(map.id)?.copy_from(&from)?;
        }
        Ok(())
    })
}

/// Writes a map's grid, area, floors and storey to `out_board`, whose `struct_size` the caller sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_describe(map: TilemarchMap, out_board: *mut TilemarchBoard) -> i32 {
    guard(|| {
        let out = unsafe { SizedOut::new("out_board", out_board) }?;
        out.set(TilemarchBoard::of(&*MAPS.read(map.id)?));
        Ok(())
    })
}

/// Writes a hash of all that can be set on a map to `out_hash`. Each edit keeps it up to date, so it takes no time.
/// It is the same on every platform and in later versions, whatever order the map was built in.
/// Unit ids and preparation are no part of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_hash(map: TilemarchMap, out_hash: *mut u64) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_hash", out_hash) }?;
        out.set(MAPS.read(map.id)?.hash());
        Ok(())
    })
}

/// Writes the size of the saved map to `out_count` and, if `capacity` allows, the saved map to `out_bytes`.
/// The bytes are the same on every platform. Unit ids are saved, and preparation is not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_save(
    map: TilemarchMap,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_bytes", out_bytes, capacity, out_count) }?;
        let map = MAPS.read(map.id)?;
        out.fill(map.saved_len()?, |bytes| map.save_into(bytes))
    })
}

/// Makes `map` the one that was saved, whatever its shape was. Unit ids are as after `tilemarch_map_copy`.
/// Bad bytes are TRUNCATED_DATA, DAMAGED_DATA or NEWER_DATA, and leave `map` as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_load(map: TilemarchMap, bytes: *const u8, count: u32) -> i32 {
    guard(|| {
        let mut map = MAPS.write(map.id)?;
        *map = Map::load(unsafe { saved_bytes(bytes, count) }?)?;
        Ok(())
    })
}
