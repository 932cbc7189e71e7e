//! The time that it takes to save, load and undo, from a small board to the largest.

use std::time::{Duration, Instant};
use tilemarch::{Area, Cell, Error, Grid, Map, Profile, Unit, WallEdit};

const UNITS: i32 = 24;

fn main() -> Result<(), Error> {
    println!(
        "{:>5} {:>10} {:>15} {:>15} {:>16}",
        "side", "bytes", "save, ns a cell", "load, ns a cell", "undo a move, ns"
    );
    for side in [256, 512, 1024, 2048, 4096] {
        let (mut map, mut bytes) = (board(side)?, Vec::new());
        let a_cell = |time: Duration| time.as_nanos() as f64 / f64::from(side * side);
        let save = a_cell(best_of(5, || map.save(&mut bytes))?);
        let load = a_cell(best_of(5, || Map::load(&bytes).map(drop))?);
        let (kept, ids) = (map.try_clone()?, Vec::from_iter(map.units().map(|(id, _)| id)));
        let undo =
            best_of(1000, || map.move_unit(ids[0], Cell::new(9, 9)).and_then(|()| map.copy_from(&kept)))?;
        println!("{side:>5} {:>10} {save:>15.2} {load:>15.2} {:>16}", bytes.len(), undo.as_nanos());
    }
    Ok(())
}

/// Mixed terrain and heights, a wall for each 16 cells, one profile and some units.
fn board(side: u32) -> Result<Map, Error> {
    let (area, mut rng) = (Area::new(0, 0, side, side), fastrand::Rng::with_seed(0));
    let mut map = Map::new(Grid::Square4, area)?;
    map.set_terrain_area(area, &Vec::from_iter((0..side * side).map(|_| rng.u16(..4))))?;
    map.set_height_area(area, &Vec::from_iter((0..side * side).map(|_| rng.i16(0..3))))?;
    let spaced = (0..side as i32).step_by(4);
    let walls = |y| spaced.clone().map(move |x| WallEdit::add(Cell::new(x, y), Cell::new(x + 1, y)));
    map.edit_walls(spaced.clone().flat_map(walls))?;
    map.set_profile(0, &Profile::new(&[1, 2, 3, 0]))?;
    (0..UNITS).try_for_each(|x| map.add_unit(Unit::new(Cell::new(x, 0))).map(drop))?;
    Ok(map)
}

fn best_of(rounds: usize, mut work: impl FnMut() -> Result<(), Error>) -> Result<Duration, Error> {
    (0..rounds).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed()))
    })
}
