//! Exports that make, copy and destroy maps.

use super::growing::{SizedOut, read_sized};
use super::guard::guard;
use super::handles::MAPS;
use super::pointers::Out;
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
        let board = unsafe { read_sized("board", board) }?;
        let map = Map::new(board.grid()?, board.area.into())?;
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
/// It allocates nothing once `map` has held as much as `source` does.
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

/// Writes a map's grid and area to `out_board`, whose `struct_size` the caller sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_map_describe(map: TilemarchMap, out_board: *mut TilemarchBoard) -> i32 {
    guard(|| {
        let out = unsafe { SizedOut::new("out_board", out_board) }?;
        out.set(TilemarchBoard::of(&*MAPS.read(map.id)?));
        Ok(())
    })
}
