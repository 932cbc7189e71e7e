//! Both sides of every limit.

use crate::battles::soldier;
use crate::support::abi::{
    Failure, Map, Searcher, Status, above, area, call, cell, cells_of, message, path, range, sized,
};
use crate::support::meter::measure;
use crate::support::snapshot::answer;
use tilemarch::ffi::*;

const LIMIT: i32 = TILEMARCH_ERROR_LIMIT;
const INVALID: i32 = TILEMARCH_ERROR_INVALID_ARGUMENT;

/// A board on which every step costs 1.
pub fn open_map(grid: u32, area: TilemarchArea) -> Status<Map> {
    let map = Map::new(grid, area)?;
    map.set_profile(0, sized!(TilemarchProfile {}), &[1])?;
    Ok(map)
}

fn square(width: u32, height: u32) -> Status<Map> {
    open_map(TILEMARCH_GRID_SQUARE4, area(0, 0, width, height))
}

fn ask(map: &Map, request: TilemarchRequest) -> Status<TilemarchResult> {
    Searcher::new(TILEMARCH_KERNELS_FASTEST, 0).summarise(map, &request).copied()
}

/// `last` is accepted, and `beyond` is refused with a message that shows it.
#[track_caller]
fn assert_edge<T: ToString + Copy, R>(last: T, beyond: T, refusal: i32, attempt: impl Fn(T) -> Status<R>) {
    attempt(last).unwrap();
    assert_eq!(attempt(beyond).err(), Some(Failure(refusal)));
    assert!(message().contains(&beyond.to_string()), "{}", message());
}

#[track_caller]
fn assert_most<R>(most: u32, refusal: i32, attempt: impl Fn(u32) -> Status<R>) {
    assert_edge(most, most + 1, refusal, attempt);
}

/// At each fork of a row, a step is risky and the link over it is dearer by as much. So each total of risk has a label.
#[test]
fn the_labels_of_one_cell() {
    assert_most(TILEMARCH_MAX_LABELS_A_CELL, LIMIT, |labels| {
        let risks = [1, 2, 4, 8, 16, 32, 64, 128, 255, 255, 255, labels as i32 - 1021];
        let (map, forks) = (square(2 * risks.len() as u32 + 1, 1)?, (0..).step_by(2).zip(risks));
        let over =
            |(x, risk)| TilemarchLink { from: cell(x, 0), to: cell(x + 2, 0), cost: 2 + risk, flags: 0 };
        map.set_links(&Vec::from_iter(forks.clone().map(over)))?;
        let cells = Vec::from_iter(forks.map(|(x, _)| cell(x + 1, 0)));
        let request = TilemarchRequest {
            flags: TILEMARCH_REQUEST_HAS_BUDGET | TILEMARCH_REQUEST_SAFEST,
            risk_cells: cells.as_ptr(),
            risks: risks.as_ptr(),
            risk_count: risks.len() as u32,
            ..range(cell(0, 0), 2 * risks.len() as i32 + labels as i32 - 1)
        };
        ask(&map, request)
    });
}

#[test]
fn the_sides_of_a_board() {
    for shape in [|side| square(side, 1), |side| square(1, side)] {
        assert_most(TILEMARCH_MAX_SIDE, LIMIT, shape);
        assert_edge(1, 0, INVALID, shape);
    }
}

#[test]
fn the_cells_of_a_board() {
    let (width, height) = (TILEMARCH_MAX_SIDE, TILEMARCH_MAX_CELLS / TILEMARCH_MAX_SIDE);
    let corner = cell(width as i32 - 1, height as i32 - 1);
    assert_eq!(ask(&square(width, height).unwrap(), range(corner, 2)).unwrap().count, 6);
    for (width, height) in [(width, height + 1), (4097, 4096), (65536, 65536), (u32::MAX, u32::MAX)] {
        let (refusal, usage) = measure(|| square(width, height).err());
        assert_eq!((refusal, usage.allocations), (Some(Failure(LIMIT)), 0), "{width} x {height}");
    }
}

fn tower(area: TilemarchArea, floors: u32, storey: u32) -> Status<Map> {
    let map = Map::of(sized!(TilemarchBoard { area, floors, storey }))?;
    map.set_profile(0, sized!(TilemarchProfile {}), &[1, 1])?;
    Ok(map)
}

#[test]
fn the_floors_of_a_board() {
    let small = area(0, 0, 2, 2);
    assert_most(TILEMARCH_MAX_FLOORS, LIMIT, |floors| tower(small, floors, 0));
    assert_most(65535, INVALID, |storey| tower(small, 2, storey));
    assert_edge(2, 1, INVALID, |storey| tower(small, 2, storey));
    assert_edge(-32768, -32769, INVALID, |y| tower(area(0, y, 2, 2), 2, 0));
    assert_edge(32766, 32767, INVALID, |y| tower(area(0, y, 2, 2), 2, 0));

    let map = tower(area(0, 0, 1024, 1024), TILEMARCH_MAX_FLOORS, 0).unwrap();
    let corner = above(cell(1023, 1023), 15);
    map.set_cell(corner, 1).unwrap();
    assert_eq!(ask(&map, range(corner, 1)).unwrap().count, 3, "the corner, and a drop on each side");
    assert_eq!(map.set_cell(above(corner, 1), 1), Err(Failure(TILEMARCH_ERROR_OFF_BOARD)));
    let (refusal, usage) = measure(|| tower(area(0, 0, 1024, 1025), TILEMARCH_MAX_FLOORS, 0).err());
    assert_eq!((refusal, usage.allocations), (Some(Failure(LIMIT)), 0));
}

#[test]
fn the_highest_drop() {
    let (map, roof) = (tower(area(0, 0, 2, 1), TILEMARCH_MAX_FLOORS, 65535).unwrap(), above(cell(0, 0), 15));
    map.set_cell(roof, 1).unwrap();
    call!(tilemarch_heights_set(map.0, &area(roof.x, roof.y, 1, 1), &i16::MAX, 1)).unwrap();
    let mut elevation = 0;
    call!(tilemarch_elevation_get(map.0, roof.x, roof.y, &mut elevation)).unwrap();
    assert_eq!(elevation, 15 * 65535 + 32767);
    map.set_profile(0, sized!(TilemarchProfile { climb_cost: 2000, headroom: 65535 }), &[1, 1]).unwrap();
    assert_eq!(ask(&map, path(cell(1, 0), roof)).unwrap().cost, 1 + 2000 * elevation);
    assert_eq!(ask(&map, path(roof, cell(1, 0))).unwrap().cost, 1);
    map.set_profile(0, sized!(TilemarchProfile { climb_cost: i32::MAX }), &[1, 1]).unwrap();
    assert_eq!(ask(&map, path(cell(1, 0), roof)), Err(Failure(TILEMARCH_ERROR_COST_OVERFLOW)));
}

#[test]
fn the_ends_of_the_coordinates() {
    let (low, high) = (i32::MIN, i32::MAX - 39);
    for grid in 0..=TILEMARCH_GRID_HEX_EVEN_Q {
        let costs = [(0, 0), (low, low), (low, high), (high, low), (high, high)].map(|(x, y)| {
            let map = open_map(grid, area(x, y, 40, 40)).unwrap();
            let far_off =
                TilemarchRequest { flags: TILEMARCH_REQUEST_NEAREST, ..path(cell(x, y), cell(-100, -100)) };
            assert_eq!(ask(&map, far_off).unwrap().outcome, TILEMARCH_OUTCOME_GOAL_OFF_BOARD);
            let corner = cell(x + 39, y + 39);
            (ask(&map, path(cell(x, y), corner)).unwrap().cost, ask(&map, range(corner, 5)).unwrap().count)
        });
        assert_eq!(costs, [costs[0]; 5], "grid {grid}");
        assert_eq!(open_map(grid, area(high + 1, 0, 40, 40)).err(), Some(Failure(INVALID)));
        assert_eq!(open_map(grid, area(0, high + 1, 40, 40)).err(), Some(Failure(INVALID)));
    }
}

#[test]
fn the_length_of_a_list() {
    let (map, ids) = (square(1, 1).unwrap(), vec![0; TILEMARCH_MAX_CELLS as usize + 1]);
    assert_most(TILEMARCH_MAX_CELLS, LIMIT, |length| map.set_opaque(&ids[..length as usize]));
    assert_most(65536, LIMIT, |length| {
        map.set_profile(1, sized!(TilemarchProfile {}), &ids[..length as usize])
    });
}

#[test]
fn the_numbers_of_profiles_and_teams() {
    let map = square(8, 8).unwrap();
    let (last_profile, last_team) = (TILEMARCH_MAX_PROFILES - 1, TILEMARCH_MAX_TEAMS - 1);
    assert_most(last_profile, LIMIT, |profile| map.set_profile(profile, sized!(TilemarchProfile {}), &[1]));
    assert_most(last_profile, LIMIT, |profile| {
        ask(&map, TilemarchRequest { profile, ..range(cell(0, 0), 1) })
    });
    assert_most(last_profile, LIMIT, |profile| map.prepare(profile));
    assert_most(last_team, LIMIT, |team| ask(&map, TilemarchRequest { team, ..range(cell(0, 0), 1) }));
    assert_most(last_team, LIMIT, |team| call!(tilemarch_alliance_set(map.0, 0, team, 1)));
    assert_most(last_team, LIMIT, |team| {
        map.add_unit(soldier(cell(4, 4), team)).and_then(|id| map.remove_unit(id))
    });
}

#[test]
fn the_settings_of_a_profile() {
    let map = square(1, 1).unwrap();
    let set = |rules| map.set_profile(0, rules, &[]);
    let flags = TILEMARCH_PROFILE_HAS_CLIMB | TILEMARCH_PROFILE_HAS_DROP;
    assert_most(65535, INVALID, |straight| set(sized!(TilemarchProfile { straight })));
    assert_most(65535, INVALID, |diagonal| set(sized!(TilemarchProfile { diagonal })));
    assert_most(65535, INVALID, |climb| set(sized!(TilemarchProfile { flags, climb })));
    assert_most(65535, INVALID, |drop| set(sized!(TilemarchProfile { flags, drop })));
    assert_most(65535, INVALID, |headroom| set(sized!(TilemarchProfile { headroom })));
    assert_edge(0, -1, INVALID, |climb_cost| set(sized!(TilemarchProfile { climb_cost })));
    assert_edge(0, -1, INVALID, |zone_leave_cost| set(sized!(TilemarchProfile { zone_leave_cost })));
}

#[test]
fn the_steepest_step() {
    let map = square(2, 1).unwrap();
    map.set_heights(&[i16::MIN, i16::MAX]).unwrap();
    let outcomes = [65535, 65534].map(|climb| {
        let rules = sized!(TilemarchProfile { flags: TILEMARCH_PROFILE_HAS_CLIMB, climb, climb_cost: 2 });
        map.set_profile(0, rules, &[1]).unwrap();
        ask(&map, path(cell(0, 0), cell(1, 0))).map(|result| (result.outcome, result.cost)).unwrap()
    });
    assert_eq!(outcomes, [(TILEMARCH_OUTCOME_FOUND, 1 + 2 * 65535), (TILEMARCH_OUTCOME_UNREACHABLE, 0)]);
}

#[test]
fn the_number_of_units() {
    let map = square(256, 256).unwrap();
    let mut added: Vec<_> = cells_of(area(0, 0, 256, 256)).map(|at| map.add_unit(soldier(at, 1))).collect();
    assert_eq!(added.pop(), Some(Err(Failure(LIMIT))));
    assert_eq!(added.iter().flatten().count(), TILEMARCH_MAX_UNITS as usize);

    let last = added.pop().unwrap().unwrap();
    let step = TilemarchRequest { unit: last, ..path(cell(0, 0), cell(255, 255)) };
    assert_eq!(ask(&map, step).unwrap().cost, 1);
    map.remove_unit(last).unwrap();
    map.add_unit(soldier(cell(255, 255), 1)).unwrap();
}

#[test]
fn the_size_points_and_weapon_of_a_unit() {
    let (map, unit) = (square(130, 9).unwrap(), soldier(cell(0, 0), 0));
    let place = |unit| map.add_unit(unit).and_then(|id| map.remove_unit(id));
    assert_most(TILEMARCH_MAX_UNIT_SIZE, LIMIT, |size| place(TilemarchUnit { size, ..unit }));
    assert_edge(0, -1, INVALID, |move_points| place(TilemarchUnit { move_points, ..unit }));
    let flags = TILEMARCH_UNIT_HAS_UP | TILEMARCH_UNIT_HAS_DOWN;
    assert_most(65535, INVALID, |up| place(TilemarchUnit { flags, up, ..unit }));
    assert_most(65535, INVALID, |down| place(TilemarchUnit { flags, down, ..unit }));
    assert_most(65535, INVALID, |lob| place(TilemarchUnit { lob, ..unit }));
    assert_most(TILEMARCH_METRIC_ROUND, TILEMARCH_ERROR_UNSUPPORTED, |metric| {
        place(TilemarchUnit { metric, ..unit })
    });

    let archer = map.add_unit(TilemarchUnit { weapon: 1 << 63, move_points: 0, ..unit }).unwrap();
    let attack = sized!(TilemarchRequest { query: TILEMARCH_QUERY_ATTACK, unit: archer });
    let hit = answer(&mut Searcher::new(TILEMARCH_KERNELS_FASTEST, 0), &map, &attack).unwrap().cells;
    assert!(hit.into_iter().eq((0..9).map(|y| cell(63 - y, y))));
}

#[test]
fn budgets_and_added_costs() {
    let (map, from, to) = (square(3, 1).unwrap(), cell(0, 0), cell(2, 0));
    assert_edge(0, -1, INVALID, |budget| ask(&map, range(from, budget)));
    assert_eq!(ask(&map, range(from, i32::MAX)).unwrap().count, 3);
    assert_edge(1, 0, INVALID, |cost| map.set_links(&[TilemarchLink { from, to, cost, flags: 0 }]));
    assert_edge(0, -1, INVALID, |extra| {
        let overlay = &TilemarchOverlayCell { cell: to, extra, closed: 0 };
        ask(&map, TilemarchRequest { overlay, overlay_count: 1, ..path(from, to) })
    });
}

#[test]
fn the_radius_of_sight() {
    let visible =
        |map: &Map, radius| ask(map, sized!(TilemarchRequest { query: TILEMARCH_QUERY_VISIBLE, radius }));
    let (wide, snug) = (square(600, 1).unwrap(), square(TILEMARCH_MAX_RADIUS + 1, 1).unwrap());
    assert_most(TILEMARCH_MAX_RADIUS, LIMIT, |radius| visible(&wide, radius as i32));
    assert_edge(0, -1, INVALID, |radius| visible(&wide, radius));
    assert_eq!(visible(&snug, i32::MAX).unwrap().count, TILEMARCH_MAX_RADIUS + 1);
}

#[test]
fn the_eye_and_the_lists_of_cover() {
    for storey in [2, 4, 65535] {
        let map = tower(area(0, 0, 1, 1), 1, storey).unwrap();
        assert_most(storey - 1, INVALID, |eye| map.set_sight(eye, &[], &[], &[]));
    }
    let (map, levels) = (square(1, 1).unwrap(), vec![0; 65537]);
    assert_most(65536, LIMIT, |count| map.set_sight(0, &[], &levels[..count as usize], &[]));
    assert_most(256, LIMIT, |count| map.set_sight(0, &[], &[], &levels[..count as usize]));
}

#[test]
fn the_reach_and_shape_of_an_area() {
    let map = square(130, 1).unwrap();
    let flags = TILEMARCH_REQUEST_HAS_UP | TILEMARCH_REQUEST_HAS_DOWN;
    let widest = sized!(TilemarchRequest {
        query: TILEMARCH_QUERY_AREA,
        flags,
        weapon_low: !0,
        weapon_high: !0,
        goal: cell(64, 0),
        aim: cell(i32::MAX, 0)
    });
    assert_most(65535, INVALID, |up| ask(&map, TilemarchRequest { up, ..widest }));
    assert_most(65535, INVALID, |down| ask(&map, TilemarchRequest { down, ..widest }));
    assert_most(TILEMARCH_SHAPE_LINE, TILEMARCH_ERROR_UNSUPPORTED, |shape| {
        ask(&map, TilemarchRequest { shape, ..widest })
    });
    assert_eq!(
        [0, 1, 2, 3].map(|shape| ask(&map, TilemarchRequest { shape, ..widest }).unwrap().count),
        [127, 63, 63, 63]
    );
}

/// A lob from the highest cell to the lowest reaches far past the board, and the distance 63.
#[test]
fn the_longest_lob() {
    let (map, mut heights) = (square(300, 2).unwrap(), [i16::MIN; 600]);
    heights[0] = i16::MAX;
    map.set_heights(&heights).unwrap();
    let unit = map
        .add_unit(TilemarchUnit { weapon: 0b10, lob: 1, move_points: 0, ..soldier(cell(0, 0), 0) })
        .unwrap();
    assert_eq!(
        ask(&map, sized!(TilemarchRequest { query: TILEMARCH_QUERY_ATTACK, unit })).unwrap().count,
        599
    );
}

#[test]
fn the_capacity_of_a_buffer() {
    let (map, request) = (square(9, 1).unwrap(), path(cell(0, 0), cell(8, 0)));
    let statuses =
        [9, 8].map(|capacity| Searcher::new(0, capacity).run(&map, &request).map(|result| result.count));
    assert_eq!(statuses, [Ok(9), Err(Failure(TILEMARCH_ERROR_BUFFER_TOO_SMALL))]);
}
