//! Seeded maps with hills, buildings and every rule of sight.

use fastrand::Rng;
use tilemarch::*;

pub const GRIDS: [Grid; 6] =
    [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenR, Grid::HexOddQ, Grid::HexEvenQ];

pub const FLOOR: u16 = 1;
/// Opaque, and can be stood on.
pub const THICKET: u16 = 2;
/// Opaque and impassable.
pub const PILLAR: u16 = 3;

/// A map on which all costs 1, but for pillars.
pub fn bare(grid: Grid, area: Area, floors: u32, storey: u32) -> Map {
    let mut map = Map::with_floors(grid, area, floors, storey).unwrap();
    map.set_profile(0, &Profile::new(&[1, 1, 1, 0])).unwrap();
    map.set_opaque(&[THICKET, PILLAR]).unwrap();
    map
}

pub fn fill(map: &mut Map, area: Area, terrain: u16) {
    map.set_terrain_area(area, &vec![terrain; (area.width * area.height) as usize]).unwrap();
}

pub fn raise(map: &mut Map, area: Area, height: i16) {
    map.set_height_area(area, &vec![height; (area.width * area.height) as usize]).unwrap();
}

pub fn rifleman(cell: Cell, move_points: u32, reach: u32) -> Unit {
    let mut unit = Unit::new(cell);
    (unit.team, unit.move_points, unit.weapon) =
        (1, move_points, Weapon::new(&Vec::from_iter(1..=reach)).unwrap());
    unit.weapon.needs_sight = true;
    unit
}

pub fn cell(map: &Map, rng: &mut Rng) -> Cell {
    let Area { x, y, width, height } = map.area();
    let floor = if rng.bool() { 0 } else { rng.u32(..map.floors()) };
    Cell::on_floor(x + rng.u32(..width) as i32, y + rng.u32(..height) as i32, floor)
}

fn patch(map: &Map, rng: &mut Rng) -> Area {
    let (board, low) = (map.area(), cell(map, rng).column());
    let mut side =
        |low: i32, first: i32, len: u32| rng.u32(1..=(len - (low - first) as u32).min(len / 3 + 2));
    Area::new(low.x, low.y, side(low.x, board.x, board.width), side(low.y, board.y, board.height))
}

pub fn metric(map: &Map, rng: &mut Rng) -> Metric {
    let metrics = [Metric::Grid, Metric::Manhattan, Metric::Chebyshev, Metric::Alternating, Metric::Round];
    if GRIDS[..2].contains(&map.grid()) { metrics[rng.usize(..5)] } else { Metric::Grid }
}

pub fn weapon(map: &Map, reach: u32, rng: &mut Rng) -> Weapon {
    let (least, most) = (rng.u32(..3), rng.u32(1..=reach));
    let has_holes = rng.u8(..4) == 0;
    let mut weapon =
        Weapon::new(&Vec::from_iter((least..=most).filter(|_| !has_holes || rng.bool()))).unwrap();
    (weapon.metric, weapon.needs_sight) = (metric(map, rng), rng.u8(..4) > 0);
    [weapon.up, weapon.down, weapon.lob] =
        [0, 0, 1].map(|least| (rng.u8(..4) == 0).then(|| rng.u16(least..6)));
    weapon
}

pub fn edit(map: &mut Map, rng: &mut Rng) {
    let at = cell(map, rng);
    let is_level =
        map.floors() == 1 && map.height_area(map.area()).unwrap().take(50).all(|height| height == 0);
    match rng.u8(..5) {
        0 if !is_level => raise(map, Area::new(at.x, at.y, 1, 1), rng.i16(-1..3)),
        0..3 => map.set_terrain(at, rng.u16(..4)).unwrap(),
        _ => add_edge(map, at, rng),
    }
}

fn add_edge(map: &mut Map, at: Cell, rng: &mut Rng) {
    let neighbours = Vec::from_iter(map.grid().neighbours(at));
    let edge = EdgeEdit::set(at, neighbours[rng.usize(..neighbours.len())], rng.u8(1..4));
    // One that leads off the board is refused.
    _ = map.edit_edges([if rng.bool() { edge } else { edge.one_way() }]);
}

/// Long maps are mostly open, so that long segments are clear too.
pub fn map(width: u32, height: u32, reach: u32, rng: &mut Rng) -> Map {
    let grid = GRIDS[if rng.u8(..3) > 0 { rng.usize(..2) } else { rng.usize(2..6) }];
    let floors = [1, 1, 1, 1, 2, 2, 3, 3, 8, 16][rng.usize(..if width * height < 150 { 10 } else { 8 })];
    let scale = [1, 1, 1, 1, 1, 1, 30, 3000][rng.usize(..8)];
    let storey = rng.u16(2..if floors > 3 { 3 } else { 6 }) * scale;
    let mut map = bare(grid, Area::new(rng.i32(-9..9), rng.i32(-9..9), width, height), floors, storey.into());
    map.set_eye((rng.u8(..3) > 0).then(|| rng.u16(1..storey))).unwrap();
    map.set_opaque_edges([&[1][..], &[1, 3], &[2], &[]][rng.usize(..4)]).unwrap();
    map.set_cover(&[0, 0, 1, 2], &[0, 3, 1]).unwrap();
    let tallest = [0, 1, 3, 9][rng.usize(..4)] * scale as i16;
    for _ in 0..rng.u32(..8) {
        let (hill, building) = (patch(&map, rng), patch(&map, rng));
        raise(&mut map, hill.on_floor(rng.u32(..floors)), rng.i16(-tallest / 3..=tallest));
        (1..rng.u32(1..=floors)).for_each(|floor| fill(&mut map, building.on_floor(floor), FLOOR));
    }
    let clutter = width * height * floors / [6, 20, 100, 600][rng.usize(..4)];
    for _ in 0..rng.u32(..=clutter) {
        let at = cell(&map, rng);
        if rng.bool() { map.set_terrain(at, rng.u16(..4)).unwrap() } else { add_edge(&mut map, at, rng) }
    }
    for _ in 0..rng.u32(..3) * rng.u32(..4) {
        map.edit_links([LinkEdit::add(cell(&map, rng), cell(&map, rng), rng.u32(1..4))]).unwrap();
    }
    let mut profile = Profile::new(&[1, 1, 2, 0]);
    (profile.last_step, profile.edges) = (rng.u8(..5) == 0, vec![(2, Crossing::default().with_entry(1))]);
    map.set_profile(0, &profile).unwrap();
    let may_peek = rng.bool();
    while map.units().count() < 2 || rng.u8(..8) > 0 {
        let mut unit = Unit::new(cell(&map, rng));
        (unit.team, unit.move_points, unit.weapon) = (rng.u8(..2), rng.u32(..5), weapon(&map, reach, rng));
        (unit.size, unit.peeks) = (if rng.u8(..6) == 0 { rng.u8(2..4) } else { 1 }, may_peek && rng.bool());
        if map.add_unit(unit).is_err() && map.units().count() >= 2 {
            break;
        }
    }
    map
}
