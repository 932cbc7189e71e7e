//! Exports that set and read terrain and heights, and what a null area means to any export.

use super::guard::guard;
use super::handles::MAPS;
use super::pointers::{CountedOut, Out, list, list_out, read_optional, room};
use super::status::Failure;
use super::types::{TilemarchArea, TilemarchMap};
use crate::memory::Allocated;
use crate::{Area, Cell, Error, Map};

/// The caller's area, or each floor of the board.
#[derive(Clone, Copy)]
struct Areas {
    first: Area,
    count: u32,
}

impl Areas {
    #[inline]
    unsafe fn new(map: &Map, area: *const TilemarchArea) -> Result<Self, Failure> {
        Ok(match unsafe { read_optional("area", area) }? {
            Some(area) => Self { first: area.into(), count: 1 },
            None => Self { first: map.area(), count: map.floors() },
        })
    }

    fn nth(self, floor: u32) -> Area {
        if floor == 0 { self.first } else { self.first.on_floor(floor) }
    }

    fn each(self) -> impl Iterator<Item = Area> {
        (0..self.count).map(move |floor| self.nth(floor))
    }
}

/// Lists what `items` gives for each area in turn.
pub(super) unsafe fn list_areas<T, Items: Iterator<Item = T>>(
    map: &Map,
    area: *const TilemarchArea,
    out: CountedOut<T>,
    items: impl Fn(Area) -> Result<Items, Error>,
) -> Result<(), Failure> {
    let areas = unsafe { Areas::new(map, area) }?;
    let count = areas.each().map(|area| items(area).map(Iterator::count)).sum::<Result<_, _>>()?;
    out.set_counted(count, areas.each().flat_map(items).flatten())
}

#[inline]
fn set_layer<T: Copy + Into<i32>>(
    map: &mut Map,
    areas: Areas,
    values: &[T],
    reserve: fn(&mut Map, &[T]) -> Allocated,
    set: fn(&mut Map, Area, &[T]) -> Result<(), Error>,
) -> Result<(), Error> {
    if areas.count == 1 {
        return set(map, areas.first, values);
    }
    let cells = map.cells_in(areas.first)?;
    if values.len() != cells * areas.count as usize {
        return Err(Error::WrongLength { given: values.len(), cells: cells * areas.count as usize });
    }
    reserve(map, values)?;
    // The greatest value takes whatever else the edit needs. With its floor first, no later one can fail.
    let greatest = (0..values.len()).max_by_key(|&place| values[place].into().abs()).unwrap_or(0);
    (0..areas.count as usize).try_for_each(|turn| {
        let floor = (greatest / cells + turn) % areas.count as usize;
        set(map, areas.nth(floor as u32), &values[floor * cells..][..cells])
    })
}

unsafe fn get_layer<T, Values: Iterator<Item = T>>(
    map: &Map,
    area: *const TilemarchArea,
    (name, out, capacity): (&'static str, *mut T, u32),
    get: impl Fn(Area) -> Result<Values, Error>,
) -> Result<(), Failure> {
    let areas = unsafe { Areas::new(map, area) }?;
    let cells = map.cells_in(areas.first)?;
    let out = room(name, out, capacity, cells * areas.count as usize)?;
    areas.each().enumerate().try_for_each(|(floor, area)| unsafe {
        list_out(name, out.add(floor * cells).as_ptr(), cells as u32, cells, get(area)?)
    })
}

/// Sets the terrain ids of `area`. One cell is a 1 x 1 area. Null is the whole board, floor after floor from 0.
/// `count` must be the number of cells in the area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_terrain_set(
    map: TilemarchMap,
    area: *const TilemarchArea,
    terrain: *const u16,
    count: u32,
) -> i32 {
    guard(|| {
        let mut map = MAPS.write(map.id)?;
        let areas = unsafe { Areas::new(&map, area) }?;
        let terrain = unsafe { list("terrain", terrain, count) }?;
        Ok(set_layer(
            &mut map,
            areas,
            terrain,
            |map, ids| map.board.terrain.census.reserve(ids),
            Map::set_terrain_area,
        )?)
    })
}

/// Reads the terrain ids of `area`, or of the whole board if it is null, into `out_terrain`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_terrain_get(
    map: TilemarchMap,
    area: *const TilemarchArea,
    out_terrain: *mut u16,
    capacity: u32,
) -> i32 {
    guard(|| {
        let map = MAPS.read(map.id)?;
        unsafe {
            get_layer(&map, area, ("out_terrain", out_terrain, capacity), |area| map.terrain_area(area))
        }
    })
}

/// Sets the heights of `area`, as `tilemarch_terrain_set` does terrain. Each counts from its own floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_heights_set(
    map: TilemarchMap,
    area: *const TilemarchArea,
    heights: *const i16,
    count: u32,
) -> i32 {
    guard(|| {
        let mut map = MAPS.write(map.id)?;
        let areas = unsafe { Areas::new(&map, area) }?;
        Ok(set_layer(
            &mut map,
            areas,
            unsafe { list("heights", heights, count) }?,
            |_, _| Ok(()),
            Map::set_height_area,
        )?)
    })
}

/// Reads the heights of `area`, as `tilemarch_terrain_get` does terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_heights_get(
    map: TilemarchMap,
    area: *const TilemarchArea,
    out_heights: *mut i16,
    capacity: u32,
) -> i32 {
    guard(|| {
        let map = MAPS.read(map.id)?;
        unsafe { get_layer(&map, area, ("out_heights", out_heights, capacity), |area| map.height_area(area)) }
    })
}

/// Writes a cell's elevation, which is its height and a storey for each floor below it, to `out_elevation`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tilemarch_elevation_get(
    map: TilemarchMap,
    x: i32,
    y: i32,
    out_elevation: *mut i32,
) -> i32 {
    guard(|| {
        let out = unsafe { Out::new("out_elevation", out_elevation) }?;
        out.set(MAPS.read(map.id)?.elevation(Cell::new(x, y))?);
        Ok(())
    })
}
