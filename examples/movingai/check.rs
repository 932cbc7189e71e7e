//! Runs one map's scenarios, and measures each path without the library's help.

use crate::files::{Scenario, Terrain};
use anyhow::{Context, Result, ensure};
use tilemarch::{Area, Cell, Grid, Kernels, Map, Mover, PathOptions, Profile, Searcher};

/// The published lengths are rounded, some to two decimals.
const TOLERANCE: f64 = 0.006;

/// A line for each path that is not a legal one of the published length, or is a default one and not that of the
/// general loop.
pub fn misses(terrain: &Terrain, scenarios: &[Scenario]) -> Result<Vec<String>> {
    ensure!(!scenarios.is_empty(), "there are no scenarios");
    let area = Area::new(0, 0, terrain.width, terrain.height);
    let mut map = Map::new(Grid::Square8, area)?;
    map.set_terrain_area(area, &terrain.open.iter().map(|&open| open.into()).collect::<Vec<u16>>())?;
    let mut profile = Profile::new(&[0, 1]);
    // 1393 / 985 is sqrt 2 to within a millionth.
    (profile.straight, profile.diagonal) = (985, 1393);
    map.set_profile(0, &profile)?;

    let ask = |searcher: &mut Searcher, map: &Map, scenario: &Scenario, any_optimal| {
        let (mover, options) =
            (Mover::at(scenario.start.into(), 0, 0), PathOptions::default().any_optimal(any_optimal));
        let path = searcher.path(map, &mover, scenario.goal.into(), &options)?;
        anyhow::Ok((path.cells().collect::<Vec<_>>(), path.summary().outcome))
    };
    let (mut general, mut searcher) = (Searcher::with_kernels(Kernels::General), Searcher::new());
    let mut prepared_map = map.try_clone()?;
    prepared_map.prepare(0)?;

    let mut misses = Vec::new();
    for scenario @ &Scenario { start, goal, length } in scenarios {
        let trip = format!("{start:?} to {goal:?}");
        let (default, _) = ask(&mut general, &map, scenario, false).context(trip.clone())?;
        for (prepared, any_optimal) in [(false, false), (false, true), (true, false), (true, true)] {
            let asked = || format!("{trip}, any_optimal {any_optimal}, prepared {prepared}");
            let map = if prepared { &prepared_map } else { &map };
            let (cells, outcome) = ask(&mut searcher, map, scenario, any_optimal).with_context(asked)?;
            let joins_ends = cells.first() == Some(&start.into()) && cells.last() == Some(&goal.into());
            let found = match measure(terrain, &cells).filter(|_| joins_ends) {
                Some(measured) if (measured - length).abs() > TOLERANCE => format!("{measured:.5}"),
                Some(_) if any_optimal || cells == default => continue,
                Some(_) => "that length by another path than the general loop's".into(),
                None if cells.is_empty() => format!("{outcome:?}"),
                None => "an illegal path".into(),
            };
            misses.push(format!("{}: published {length}, found {found}", asked()));
        }
    }
    Ok(misses)
}

/// The length with the true sqrt 2, unless a step jumps, enters a blocked cell or cuts a corner.
fn measure(terrain: &Terrain, cells: &[Cell]) -> Option<f64> {
    let is_open = |x: i32, y: i32| terrain.open[y as usize * terrain.width as usize + x as usize];
    let step = |pair: &[Cell]| {
        let (from, to) = (pair[0], pair[1]);
        let (dx, dy) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let is_legal =
            dx.max(dy) == 1 && is_open(to.x, to.y) && is_open(from.x, to.y) && is_open(to.x, from.y);
        is_legal.then(|| f64::from(dx + dy).sqrt())
    };
    cells.windows(2).map(step).sum()
}
