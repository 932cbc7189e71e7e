//! Queries that must take work in keeping with their job, measured in cells visited and not in time.

use crate::dice::{FLOOR, GRIDS, PILLAR, bare, fill, raise, rifleman};
use fastrand::Rng;
use tilemarch::*;

#[track_caller]
fn assert_brief(answer: Result<Answer, Error>, most: usize) {
    let (visited, listed) = (answer.unwrap().summary().visited, answer.unwrap().len());
    assert!(listed > 0 && visited as usize <= most, "{visited} cells visited for {listed} listed");
}

fn field(grid: Grid, side: u32, floors: u32) -> Map {
    bare(grid, Area::new(0, 0, side, side), floors, 4)
}

fn scatter(map: &mut Map, count: usize, mut place: impl FnMut(&mut Map, Cell, &mut Rng)) {
    let (rng, side) = (&mut Rng::with_seed(1), map.area().width as i32 - 16);
    (0..count).for_each(|_| place(map, Cell::new(rng.i32(0..side), rng.i32(0..side)), rng));
}

fn army(map: &mut Map, count: usize, move_points: u32) {
    scatter(map, count, |map, cell, _| {
        let mut unit = rifleman(cell, move_points, 2);
        unit.weapon.needs_sight = false;
        _ = map.add_unit(unit);
    });
}

fn last_of_army(map: &Map) -> Cell {
    map.units().last().unwrap().1.cell
}

#[test]
fn threat_at_searches_only_for_enemies_that_may_get_there() {
    for (links, last_step) in [(0, true), (1, false), (1, true), (5000, false)] {
        let (mut map, mut profile) = (field(Grid::Square4, 512, 1), Profile::new(&[1]));
        profile.last_step = last_step;
        map.set_profile(0, &profile).unwrap();
        army(&mut map, 2000, 5);
        scatter(&mut map, links, |map, Cell { x, y }, _| {
            map.edit_links([LinkEdit::add(Cell::new(x + 1, y), Cell::new(x + 9, y + 5), 2)]).unwrap();
        });
        assert_brief(Searcher::new().threat_at(&map, &Mover::team(0), last_of_army(&map)), 300);
    }
}

#[test]
fn far_off_links_add_nothing_to_a_threat() {
    let mut map = field(Grid::Square4, 512, 1);
    army(&mut map, 200, 5);
    let plain = Searcher::new().threat(&map, &Mover::team(0)).unwrap().summary().visited;
    map.edit_links((0..500).map(|y| LinkEdit::add(Cell::new(511, y), Cell::new(510, 499 - y), 1))).unwrap();
    assert_brief(Searcher::new().threat(&map, &Mover::team(0)), 2 * plain as usize);
}

#[test]
fn an_approach_that_is_in_range_looks_no_further_than_its_stops() {
    for needs_sight in [false, true] {
        let mut map = field(Grid::Square8, 400, 1);
        for (x, y) in (0..6000).map(|number| (number % 100 * 3, number / 100 * 5)) {
            map.add_unit(Unit::new(Cell::new(x, y))).unwrap();
        }
        let mut archer = rifleman(Cell::new(100, 101), 6, 63);
        archer.weapon.needs_sight = needs_sight;
        let archer = Mover::unit(map.add_unit(archer).unwrap());
        // It hits from where it stands, after a few steps, or not this turn.
        for (x, outcome, most) in
            [(100, Outcome::InRange, 0), (364, Outcome::InRange, 2000), (399, Outcome::Closer, 4_000_000)]
        {
            let (searcher, mover) = (&mut Searcher::new(), archer.standing_at(Cell::new(x, 101)));
            let answer = searcher.approach_with(&map, &mover, Targets::Enemies, &ApproachOptions::default());
            assert_eq!(answer.unwrap().summary().outcome, outcome);
            assert_brief(answer, most);
        }
    }
}

/// A walk to each of these 200,000 cells would pass some 30 million.
#[test]
fn a_wide_view_in_three_dimensions_takes_a_few_steps_for_each_cell() {
    for grid in [GRIDS[1], GRIDS[2]] {
        for (scale, tower, each) in [(1, 0, 1), (1, 30, 40), (50, 30, 40)] {
            let mut map = field(grid, 460, 2);
            scatter(&mut map, 20, |map, Cell { x, y }, rng| {
                raise(map, Area::new(x, y, 9, 9), rng.i16(1..4) * scale);
                fill(map, Area::new(y, x, 6, 6).on_floor(1), FLOOR);
            });
            raise(&mut map, Area::new(230, 230, 1, 1), tower * scale);
            assert_brief(
                Searcher::new().visible(&map, &Mover::at(Cell::new(230, 230), 0, 0), 255),
                each * 460 * 460,
            );
        }
    }
}

#[test]
fn rifles_under_every_rule_take_a_fraction_of_a_walk_from_each_stop() {
    for (floors, peeks) in [(1, true), (3, false), (3, true)] {
        let mut map = field(Grid::Square4, 100, floors);
        scatter(&mut map, 400, |map, cell, _| map.set_terrain(cell, PILLAR).unwrap());
        (1..floors).for_each(|floor| fill(&mut map, Area::new(20, 60, 8, 8).on_floor(floor), FLOOR));
        let mut unit = rifleman(Cell::new(42, 42), 12, 40);
        unit.peeks = peeks;
        let mover = Mover::unit(map.add_unit(unit).unwrap());
        // There are some 300 stops, each with 3,000 cells in range.
        assert_brief(Searcher::new().attack(&map, &mover), 300_000);
    }
}

/// There are some 3,000 stops, and most cells that the highest could lob at from the nearest are out of reach.
#[test]
fn a_lob_over_hills_is_not_tried_from_every_stop_at_every_cell() {
    for grid in [GRIDS[0], GRIDS[4]] {
        let mut map = field(grid, 400, 1);
        let heights =
            Vec::from_iter((0..400 * 400).map(|cell| ((cell % 100 - 50i32).abs() + cell / 400 % 70) as i16));
        map.set_height_area(map.area(), &heights).unwrap();
        let mut unit = rifleman(Cell::new(200, 200), 36, 5);
        (unit.weapon.needs_sight, unit.weapon.lob) = (false, Some(1));
        let mover = Mover::unit(map.add_unit(unit).unwrap());
        assert_brief(Searcher::new().attack(&map, &mover), 30 * 400 * 400);
        // Nor is each of 2,000 targets tried from every position.
        (0..2000).for_each(|number| {
            _ = map.add_unit(Unit::new(Cell::new(number % 100 * 4, number / 100))).unwrap()
        });
        let (mover, options) = (mover.with_move_points(2), ApproachOptions::default());
        assert_brief(Searcher::new().approach_with(&map, &mover, Targets::Enemies, &options), 30 * 400 * 400);
    }
}

#[test]
fn cover_takes_a_view_from_each_enemy_and_not_a_walk_to_each_stop() {
    for (side, floors, each) in [(200, 1, 1), (200, 2, 1), (900, 1, 50)] {
        let mut map = field(Grid::Square4, side, floors);
        scatter(&mut map, 100, |map, cell, _| map.set_terrain(Cell::new(cell.y, cell.x), PILLAR).unwrap());
        army(&mut map, 50, 0);
        // There are some 1,800 stops.
        let mover = Mover::at(Cell::new(100, 100), 0, 0);
        assert_brief(Searcher::new().cover(&map, &mover, Targets::Enemies, 30), each * 50 * 1800);
    }
}
