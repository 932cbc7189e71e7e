//! Exports for the geometry of a grid. They need no map.

use super::constants::{TILEMARCH_GEOMETRY_FLOORS, TILEMARCH_GEOMETRY_METRIC_SHIFT, TILEMARCH_MAX_SPAN};
use super::convert;
use super::guard::guard;
use super::pointers::{CountedOut, Out};
use super::status::Failure;
use super::types::TilemarchCell;
use crate::error::{check_limit, check_range};
use crate::{Cell, Error, Grid, Metric};

/// What the `grid` of a call holds.
struct Geometry {
    grid: Grid,
    metric: Metric,
    has_floors: bool,
}

impl Geometry {
    #[inline(never)]
    fn new(value: u32) -> Result<Self, Failure> {
        let grid =
            convert::grid((value % (1 << TILEMARCH_GEOMETRY_METRIC_SHIFT)) & !TILEMARCH_GEOMETRY_FLOORS)?;
        let metric = convert::metric(value >> TILEMARCH_GEOMETRY_METRIC_SHIFT)
            .map_err(|_| Failure::UnknownValue { name: "the grid with its metric", value })?;
        if !grid.has(metric) {
            return Err(Error::MetricOnHex(metric).into());
        }
        Ok(Self { grid, metric, has_floors: value & TILEMARCH_GEOMETRY_FLOORS != 0 })
    }

    /// For a shape that is made of steps.
    fn without_metric(self) -> Result<Self, Failure> {
        let unusable = Failure::Unusable { field: "a metric", context: "a line or a list of neighbours" };
        if self.metric == Metric::Grid { Ok(self) } else { Err(unusable) }
    }

    fn ends(&self, from: Cell, to: Cell) -> (Cell, Cell) {
        (from, if self.has_floors { to.level_with(from) } else { to })
    }
}

/// Writes the fewest steps between two cells of a `TILEMARCH_GRID_*` to `out_distance`.
/// For cells on floors, or for a metric, add the `TILEMARCH_GEOMETRY_*` parts to `grid`.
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
        let geometry = Geometry::new(grid)?;
        let (from, to) = geometry.ends(Cell::new(from_x, from_y), Cell::new(to_x, to_y));
        out.set(geometry.grid.measure(geometry.metric, from, to));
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
        out.set(Geometry::new(grid)?.without_metric()?.grid.neighbours(Cell::new(x, y)).map(Cell::into))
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
        let geometry = Geometry::new(grid)?.without_metric()?;
        let (grid, (from, to)) =
            (geometry.grid, geometry.ends(Cell::new(from_x, from_y), Cell::new(to_x, to_y)));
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
        let (Geometry { grid, metric, .. }, centre) = (Geometry::new(grid)?, Cell::new(x, y));
        let radius = convert::not_negative("the radius", max_distance)?;
        check_limit("the radius", radius.into(), TILEMARCH_MAX_SPAN)?;
        check_range("the least distance", min_distance, 0, radius.into())?;
        let distances = min_distance as u32..=radius;
        let count = grid.runs(metric, centre, distances.clone()).map(|(_, columns)| columns.count()).sum();
        out.set_counted(count, grid.band(metric, centre, distances).map(Cell::into))
    })
}
