//! Exports that edit and look up units.

use super::growing::{SizedOut, read_sized};
use super::guard::guard;
use super::handles::MAPS;
use super::pointers::{CountedOut, Out};
use super::types::{TilemarchMap, TilemarchUnit};
use crate::{Cell, UnitId};

/// Puts a unit on the board, on any terrain but on no other unit, and writes its id to `out_id`.
/// An id is from 1 to 2147483647, and a map does not give the same one twice, unless
/// `tilemarch_map_copy` or `tilemarch_map_load` takes it back to before it gave that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_unit_add(
    map: TilemarchMap,
    unit: *const TilemarchUnit,
    out_id: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_id", out_id) }?;
        let unit = unsafe { read_sized("unit", unit) }?.unit()?;
        out.set(MAPS.write(map.id)?.add_unit(unit)?.0);
        Ok(())
    })
}

/// Changes everything about a unit but its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_unit_set(map: TilemarchMap, id: u32, unit: *const TilemarchUnit) -> i32 {
    guard(|| {
        let unit = unsafe { read_sized("unit", unit) }?.unit()?;
        Ok(MAPS.write(map.id)?.set_unit(UnitId(id), unit)?)
    })
}

/// Puts a unit on another cell. It does not check that the unit could walk there. An absent unit stays so.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_unit_move(map: TilemarchMap, id: u32, x: i32, y: i32) -> i32 {
    guard(|| Ok(MAPS.write(map.id)?.move_unit(UnitId(id), Cell::new(x, y))?))
}

/// Takes a unit away for good. Its id is then unknown. To keep the id, set `TILEMARCH_UNIT_ABSENT` instead.
#[unsafe(no_mangle)]
pub extern "C" fn tilemarch_unit_remove(map: TilemarchMap, id: u32) -> i32 {
    guard(|| Ok(MAPS.write(map.id)?.remove_unit(UnitId(id))?))
}

/// Writes a unit to `out_unit`, whose `struct_size` the caller sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_unit_get(map: TilemarchMap, id: u32, out_unit: *mut TilemarchUnit) -> i32 {
    guard(|| {
        let out = unsafe { SizedOut::new("out_unit", out_unit) }?;
        out.set(TilemarchUnit::of(MAPS.read(map.id)?.unit(UnitId(id))?));
        Ok(())
    })
}

/// Writes the id of the unit that covers a cell to `out_id`, or 0 if none does or the cell is off the board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_unit_at(map: TilemarchMap, x: i32, y: i32, out_id: *mut u32) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_id", out_id) }?;
        out.set(MAPS.read(map.id)?.unit_at(Cell::new(x, y)).map_or(0, |id| id.0));
        Ok(())
    })
}

/// Writes the number of units to `out_count` and, if `capacity` allows, their ids to `out_ids`.
/// Absent units are among them. They are in the order added, except that a new unit takes the place of the
/// one last removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_unit_list(
    map: TilemarchMap,
    out_ids: *mut u32,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_ids", out_ids, capacity, out_count) }?;
        out.set(MAPS.read(map.id)?.units().map(|(id, _)| id.0))
    })
}
