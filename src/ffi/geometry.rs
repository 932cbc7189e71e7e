//! Exports for the geometry of a grid. They need no map.

use super::constants::TILEMARCH_MAX_SPAN;
use super::convert;
use super::guard::guard;
use super::pointers::{CountedOut, Out};
use super::types::TilemarchCell;
use crate::Cell;
use crate::error::{check_limit, check_range};

/// Writes the fewest steps between two cells of a `TILEMARCH_GRID_*` to `out_distance`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_grid_distance(
    grid: u32,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    out_distance: *mut u64,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_distance", out_distance) }?;
        out.set(convert::grid(grid)?.distance(Cell::new(from_x, from_y), Cell::new(to_x, to_y)));
        Ok(())
    })
}

/// Writes the number of a cell's neighbours, 8 at most, to `out_count` and, if `capacity` allows, those cells to
/// `out_cells`. They are in the order that breaks ties between paths. Any past the range of int32_t are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_grid_neighbours(
    grid: u32,
    x: i32,
    y: i32,
    out_cells: *mut TilemarchCell,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_cells", out_cells, capacity, out_count) }?;
        out.set(convert::grid(grid)?.neighbours(Cell::new(x, y)).map(Cell::into))
    })
}

/// Lists the fewest steps that keep closest to the segment between two centres, as `tilemarch_grid_neighbours`
/// lists its cells. Both ends are included, and from the other end the line has the same cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_grid_line(
    grid: u32,
    from_x: i32,
    from_y: i32,
    to_x: i32,
    to_y: i32,
    out_cells: *mut TilemarchCell,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_cells", out_cells, capacity, out_count) }?;
        let (grid, from, to) = (convert::grid(grid)?, Cell::new(from_x, from_y), Cell::new(to_x, to_y));
        let steps = grid.distance(from, to);
        check_limit("the distance between a line's ends", steps, TILEMARCH_MAX_SPAN)?;
        out.set_counted(steps as usize + 1, grid.line(from, to).map(Cell::into))
    })
}

/// Lists the cells from `min_distance` to `max_distance` away from a cell, as `tilemarch_grid_neighbours` lists
/// its cells, but by rising y, then rising x. For a ring the two are the same, and for a disc the first is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_grid_within(
    grid: u32,
    x: i32,
    y: i32,
    min_distance: i32,
    max_distance: i32,
    out_cells: *mut TilemarchCell,
    capacity: u32,
    out_count: *mut u32,
) -> i32 {
    guard(|| {
        let out = unsafe { CountedOut::new("out_cells", out_cells, capacity, out_count) }?;
        let (grid, centre) = (convert::grid(grid)?, Cell::new(x, y));
        let radius = convert::not_negative("the radius", max_distance)?;
        check_limit("the radius", radius.into(), TILEMARCH_MAX_SPAN)?;
        check_range("the least distance", min_distance, 0, radius.into())?;
        let distances = min_distance as u32..=radius;
        let count = grid.runs(centre, distances.clone()).map(|(_, columns)| columns.count()).sum();
        out.set_counted(count, grid.within(centre, distances).map(Cell::into))
    })
}
