//! What a preparation and a route's estimate spare, in cells visited.

use crate::land::{Change, Land, ROCK, Rule};
use tilemarch::{
    Area, Cell, Grid, LinkEdit, Map, Mover, Outcome, PathOptions, Preparation, Profile, Searcher, Unit,
    WallEdit,
};

/// The cells that the same paths, and routes, visit.
fn visits(land: &mut Land) -> [u32; 2] {
    let (mut searcher, mut visits) = (Searcher::new(), [0; 2]);
    land.rng.seed(1);
    for place in 0..12 {
        let (goal, points) = (land.anywhere(), 10 * land.pace);
        let (map, mover) = (&land.map, Mover::unit(land.units[place]).overlay(&land.overlay));
        visits[0] += searcher.path(map, &mover, goal, &PathOptions::default()).unwrap().summary().visited;
        visits[1] += searcher.route(map, &mover, goal, points, points).unwrap().summary().visited;
    }
    visits
}

#[test]
fn a_preparation_spares_work_under_each_rule() {
    for (seed, rule) in (0..).zip(Rule::ALL) {
        let mut land = Land::new(seed, 128, &[rule]);
        let [path, route] = visits(&mut land);
        land.map.prepare(0).unwrap();
        let prepared = visits(&mut land);
        // A large unit pays for the dearest of its cells, which the landmarks of a small one know little of.
        let most = if rule == Rule::Large { path * 19 / 20 } else { path * 2 / 3 };
        assert!(prepared[0] < most && prepared[1] < route, "{rule:?}: {prepared:?} of {path} and {route}");
    }
}

#[test]
fn a_repaired_preparation_still_spares_work() {
    for (seed, change) in (0..).zip(Change::ALL) {
        let mut land =
            Land::new(seed, 128, &[Rule::Walls, Rule::Roads, Rule::Heights, Rule::Floors, Rule::Zones]);
        let [unprepared, _] = visits(&mut land);
        land.map.prepare(0).unwrap();
        for _ in 0..5 {
            let cell = land.anywhere();
            land.change(change, cell);
        }
        let [repaired, _] = visits(&mut land);
        assert_eq!(land.map.preparation(0), Ok(Preparation::Ready), "{change:?}");
        assert!(repaired < unprepared / 2, "{change:?}: {repaired} of {unprepared}");
    }
}

fn plain(grid: Grid, side: u32) -> Map {
    let mut map = Map::new(grid, Area::new(0, 0, side, side)).unwrap();
    map.set_terrain_area(map.area(), &vec![1; (side * side) as usize]).unwrap();
    map.set_profile(0, &Profile::default()).unwrap();
    map
}

#[test]
fn regions_know_walls_and_are_joined_by_any_edit() {
    let (cell, mut searcher) = (Cell::new, Searcher::new());
    let ways_in: [fn(&mut Map); 3] = [
        |map| map.edit_walls([WallEdit::remove(Cell::new(9, 5), Cell::new(10, 5))]).unwrap(),
        |map| map.set_terrain(Cell::new(5, 10), 1).unwrap(),
        |map| map.edit_links([LinkEdit::add(Cell::new(12, 12), Cell::new(8, 8), 9)]).unwrap(),
    ];
    for open in ways_in {
        let mut map = plain(Grid::Square4, 200);
        map.edit_walls((0..10).map(|y| WallEdit::add(cell(9, y), cell(10, y)))).unwrap();
        map.set_terrain_area(Area::new(0, 10, 10, 1), &[ROCK; 10]).unwrap();
        map.prepare(0).unwrap();
        let mut ask = |map: &Map| {
            let path =
                searcher.path(map, &Mover::at(cell(150, 150), 0, 0), cell(2, 2), &PathOptions::default());
            path.unwrap().summary()
        };
        assert_eq!((ask(&map).outcome, ask(&map).visited), (Outcome::Unreachable, 0));
        open(&mut map);
        assert_eq!((ask(&map).outcome, map.preparation(0)), (Outcome::Found, Ok(Preparation::Ready)));
    }
}

#[test]
fn each_continent_has_landmarks() {
    let mut land = Land::new(0, 160, &[]);
    land.map.set_terrain_area(Area::new(90, 0, 1, 160), &[ROCK; 160]).unwrap();
    let mut searcher = Searcher::new();
    for x in [5, 100] {
        let (start, goal) = (Cell::new(x, 5), Cell::new(x + 50, 150));
        [start, goal]
            .into_iter()
            .for_each(|end| land.map.set_terrain_area(Area::new(end.x, end.y, 3, 3), &[1; 9]).unwrap());
        let mut visits = |map: &Map| {
            searcher
                .path(map, &Mover::at(start, 0, 0), goal, &PathOptions::default())
                .unwrap()
                .summary()
                .visited
        };
        let mut prepared = land.map.try_clone().unwrap();
        prepared.prepare(0).unwrap();
        assert!(visits(&prepared) < visits(&land.map) / 3, "{} of {}", visits(&prepared), visits(&land.map));
    }
}

#[test]
fn a_route_over_open_ground_does_not_visit_every_equal_way() {
    let (start, mut searcher) = (Cell::new(200, 300), Searcher::new());
    for (grid, cost) in [(Grid::Square4, 1), (Grid::Square8, 1), (Grid::HexEvenQ, 2)] {
        let mut map = plain(grid, 1024);
        map.set_profile(0, &Profile::new(&[0, cost])).unwrap();
        map.set_terrain(Cell::new(260, 300), ROCK).unwrap();
        for goal in [Cell::new(700, 300), Cell::new(700, 800), Cell::new(100, 0)] {
            let route = searcher.route(&map, &Mover::at(start, 0, 0), goal, 7, 7).unwrap().summary();
            assert!(
                route.outcome == Outcome::Found && route.visited <= 40_000,
                "{grid:?}, {goal:?}: {route:?}"
            );
        }
    }
}

#[test]
fn a_route_over_open_ground_keeps_to_its_line() {
    for (grid, last_step) in [(Grid::Square4, false), (Grid::HexOddR, false), (Grid::Square4, true)] {
        let mut map = plain(grid, 1024);
        let mut profile = Profile::default();
        profile.last_step = last_step;
        map.set_profile(0, &profile).unwrap();
        map.add_unit(Unit::new(Cell::new(203, 500))).unwrap();
        let (mover, mut searcher) = (Mover::at(Cell::new(200, 500), 0, 0), Searcher::new());
        for (per_turn, turns) in [(6, 84), (i32::MAX as u32, 1)] {
            let route =
                searcher.route(&map, &mover, Cell::new(700, 500), per_turn, per_turn).unwrap().summary();
            assert_eq!(route.turns, turns);
            assert!(route.visited <= 20_000, "{} cells on {grid:?} with {per_turn} points", route.visited);
        }
    }
}
