//! Random maps and edits, and all that a map shows of itself.

use fastrand::Rng;
use tilemarch::*;

pub const GRIDS: [Grid; 6] =
    [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenR, Grid::HexOddQ, Grid::HexEvenQ];

pub fn saved(map: &Map) -> Vec<u8> {
    let mut bytes = vec![7; 100];
    map.save(&mut bytes).unwrap();
    bytes
}

pub fn any_cell(area: Area, rng: &mut Rng) -> Cell {
    Cell::new(area.x + rng.u32(..area.width) as i32, area.y + rng.u32(..area.height) as i32)
}

/// The area of each floor.
pub fn floors(map: &Map) -> Vec<Area> {
    (0..map.floors()).map(|floor| if floor == 0 { map.area() } else { map.area().on_floor(floor) }).collect()
}

pub fn any_floor(map: &Map, rng: &mut Rng) -> Area {
    rng.choice(floors(map)).unwrap()
}

/// One in three is uniform ground, on which jump point search keeps tables that follow the units.
pub fn any_map(rng: &mut Rng) -> Map {
    let (uniform, most) = (rng.u8(..3) == 0, if rng.bool() { 8 } else { 48 });
    let [x, y] = [(); 2].map(|()| rng.choice([0, -7, i32::MIN, i32::MAX - 48]).unwrap());
    let floor_count = if uniform || most > 8 { 1 } else { rng.choice([1, 2, 3, 16]).unwrap() };
    let y = if floor_count > 1 { y.clamp(-32768, 32760) } else { y };
    let area = Area::new(x, y, rng.u32(1..=most), rng.u32(1..=most));
    let grid = if uniform { Grid::Square8 } else { GRIDS[rng.usize(..6)] };
    let mut map = Map::with_floors(grid, area, floor_count, rng.choice([4, 4, 2, 9]).unwrap()).unwrap();
    for (floor, area) in floors(&map).into_iter().enumerate() {
        let terrain = (0..area.width * area.height).map(|_| rng.u16(..if floor == 0 { 8 } else { 2 }).min(3));
        map.set_terrain_area(area, &Vec::from_iter(terrain)).unwrap();
    }
    map.set_profile(0, &Profile::new(&[0, 1, 1, 1])).unwrap();
    (0..rng.u8(..20)).for_each(|_| edit_units(&mut map, rng));
    if !uniform {
        (0..rng.u8(..60)).for_each(|_| edit(&mut map, rng));
    }
    if rng.bool() {
        map.prepare(0).unwrap();
    }
    map
}

fn any_profile(rng: &mut Rng) -> Profile {
    let mut profile = Profile::new(&(0..rng.u8(..6)).map(|_| rng.u16(..4)).collect::<Vec<_>>());
    (profile.straight, profile.diagonal) = (rng.u16(1..3), rng.u16(1..4));
    profile.corners = rng.choice([Corners::Strict, Corners::OneSide, Corners::Free]).unwrap();
    [profile.cross_friends, profile.cross_enemies, profile.zone_stops] = [(); 3].map(|()| rng.bool());
    [profile.climb, profile.drop] = [(); 2].map(|()| rng.bool().then(|| rng.u16(..3)));
    (profile.climb_cost, profile.zone_leave_cost) = (rng.u32(..2), rng.u32(..2));
    if rng.bool() {
        for kind in [255, 1, 2] {
            let mut crossing = Crossing::default().with_extra(rng.u32(..2));
            (crossing.entry, crossing.exhausts) = (rng.bool().then(|| rng.u16(1..3)), rng.bool());
            profile.edges.extend(rng.bool().then_some((kind, crossing)));
        }
        [profile.exhausting, profile.pass_only] =
            [(); 2].map(|()| (0..rng.u8(..3)).map(|_| rng.u16(..4)).collect());
        [profile.last_step, profile.zone_exhausts, profile.zone_bars] = [(); 3].map(|()| rng.bool());
        profile.risks = (0..rng.u8(..4)).map(|_| rng.u8(..2)).collect();
        (profile.zone_leave_risk, profile.headroom) = (rng.u8(..2), rng.u16(1..4));
    }
    profile
}

fn any_team(rng: &mut Rng) -> u8 {
    rng.choice([0, 1, 2, 5, 255]).unwrap()
}

fn any_unit(map: &Map, rng: &mut Rng) -> Unit {
    let mut unit = Unit::new(any_cell(any_floor(map, rng), rng));
    let profiles: Vec<_> = map.profiles().collect();
    (unit.team, unit.profile) = (any_team(rng), rng.choice(profiles).unwrap().0);
    (unit.move_points, unit.size) = (rng.u32(..7), rng.u8(..6).saturating_sub(3).max(1));
    unit.weapon = Weapon::new(&[1, 3, 0][..rng.usize(..4)]).unwrap();
    if rng.u8(..3) == 0 {
        unit.weapon.metric = rng
            .choice([
                Metric::Grid,
                Metric::Grid,
                Metric::Manhattan,
                Metric::Chebyshev,
                Metric::Alternating,
                Metric::Round,
            ])
            .unwrap();
        [unit.weapon.up, unit.weapon.down] = [(); 2].map(|()| rng.bool().then(|| rng.u16(..3)));
        (unit.weapon.lob, unit.peeks) = (rng.bool().then(|| rng.u16(1..3)), rng.bool());
    }
    [unit.weapon.needs_sight, unit.weapon.stationary, unit.has_zone] = [(); 3].map(|()| rng.bool());
    (unit.absent, unit.zone_by_step) = (rng.u8(..5) == 0, rng.u8(..4) == 0);
    unit
}

/// Some of these are refused, for want of room, and must then change nothing.
pub fn edit_units(map: &mut Map, rng: &mut Rng) {
    let (unit, ids) = (any_unit(map, rng), map.units().map(|(id, _)| id).collect::<Vec<_>>());
    _ = match (rng.u8(..8), rng.choice(ids)) {
        (0 | 1, Some(id)) => map.move_unit(id, unit.cell),
        (2, Some(id)) => map.set_unit(id, unit),
        (3, Some(id)) => map.set_absent(id, rng.bool()),
        (4, Some(id)) => map.remove_unit(id),
        (5, _) => map.set_allied(unit.team, any_team(rng), rng.bool()),
        _ => map.add_unit(unit).map(drop),
    };
}

pub fn edit(map: &mut Map, rng: &mut Rng) {
    let (cell, other) = (any_cell(any_floor(map, rng), rng), any_cell(any_floor(map, rng), rng));
    let beside = rng.choice(map.grid().neighbours(cell).collect::<Vec<_>>()).unwrap();
    let old_link = map.links(map.area()).unwrap().last().map_or((cell, other), |link| link.cells());
    let kind = rng.choice([0, 1, 2, 255]).unwrap();
    _ = match rng.u8(..21) {
        0 | 1 => map.set_terrain(cell, rng.choice([0, 1, 2, 3, 70, 300, 65535]).unwrap()),
        2 | 3 => map.set_height_area(Area::new(cell.x, cell.y, 2, 1), &[rng.i16(-2..3), 0]),
        4 => map.set_opaque(&[2, 0, 65535, 2][..rng.usize(..5)]),
        5 => map.edit_walls([WallEdit::add(cell, beside)]),
        6 => map.edit_walls([WallEdit::add(cell, beside), WallEdit::remove(cell, beside).one_way()]),
        7 => map.edit_links([LinkEdit::add(cell, other, 9), LinkEdit::add(cell, other, rng.u32(1..4))]),
        8 if rng.bool() => map.edit_links([LinkEdit::remove(old_link.0, old_link.1)]),
        8 => map.edit_links([LinkEdit::add(old_link.0, old_link.1, rng.u32(1..4)).of_kind(kind)]),
        9 => map.set_profile(rng.choice([0, 1, 255]).unwrap(), &any_profile(rng)),
        10 => map.prepare(0),
        11 => map.edit_edges([EdgeEdit::set(cell, beside, kind)]),
        12 => map.edit_edges([EdgeEdit::set(cell, beside, 2), EdgeEdit::set(cell, beside, kind).one_way()]),
        13 => map.set_eye(rng.bool().then(|| rng.u16(1..4))),
        14 => map.set_opaque_edges(&[255, 1, 2, 2][rng.usize(..3)..rng.usize(2..5)]),
        15 => map.set_cover(&[1, 0, 2, 255][..rng.usize(..5)], &[0, 2, 0, 1][..rng.usize(..5)]),
        _ => return edit_units(map, rng),
    };
}

/// What the getters give.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub shape: (Grid, Area, u32, u32),
    pub eye: Option<u16>,
    pub opaque_edges: Vec<u8>,
    pub cover: [Vec<u8>; 2],
    pub terrain: Vec<u16>,
    pub heights: Vec<i16>,
    pub opaque: Vec<u16>,
    pub walls: Vec<WallEdit>,
    pub edges: Vec<EdgeEdit>,
    pub links: Vec<LinkEdit>,
    pub profiles: Vec<(u8, Profile)>,
    pub alliances: Vec<(u8, u8)>,
    pub units: Vec<(UnitId, Unit)>,
}

pub fn facts(map: &Map) -> Facts {
    let floors = || floors(map).into_iter();
    let teams = [0, 1, 2, 5, 255].into_iter();
    let pairs = teams.clone().flat_map(|team| teams.clone().map(move |other| (team, other)));
    Facts {
        shape: (map.grid(), map.area(), map.floors(), map.storey()),
        eye: map.eye(),
        opaque_edges: map.opaque_edges().collect(),
        cover: [map.terrain_cover().to_vec(), map.edge_cover().to_vec()],
        terrain: floors().flat_map(|area| map.terrain_area(area).unwrap()).collect(),
        heights: floors().flat_map(|area| map.height_area(area).unwrap()).collect(),
        opaque: map.opaque().collect(),
        walls: floors().flat_map(|area| map.walls(area).unwrap()).collect(),
        edges: floors().flat_map(|area| map.edges(area).unwrap()).collect(),
        links: floors().flat_map(|area| map.links(area).unwrap()).collect(),
        profiles: map.profiles().map(|(number, profile)| (number, profile.clone())).collect(),
        alliances: pairs.filter(|&(team, other)| team != other && map.are_friends(team, other)).collect(),
        units: map.units().collect(),
    }
}

/// Answers of several kinds for the first units, and bare paths, without what may differ between kernels.
pub fn answers(map: &Map, kernels: Kernels) -> Vec<String> {
    let (mut searcher, mut rng) = (Searcher::with_kernels(kernels), Rng::with_seed(0));
    let text = |answer: Result<Answer, Error>| {
        let whole = |answer: Answer| {
            let Summary { outcome, cost, remaining, unit, .. } = answer.summary();
            (outcome, cost, remaining, unit, answer.entries().collect::<Vec<_>>())
        };
        format!("{:?}", answer.map(whole))
    };
    let (ids, mut answers) = (map.units().map(|(id, _)| id).collect::<Vec<_>>(), vec![]);
    for &id in ids.iter().take(4) {
        let mover = &Mover::unit(id);
        answers.push(text(searcher.range(map, mover, 12)));
        answers.push(text(searcher.approach(map, mover, &ids[ids.len() / 2..])));
        answers.push(text(searcher.threat(map, mover)));
        answers.push(text(searcher.visible(map, mover, 4)));
        answers.push(text(searcher.cover(map, mover, Targets::Enemies, 3)));
    }
    for _ in 0..6 {
        let (mover, goal) =
            (&Mover::at(any_cell(map.area(), &mut rng), 0, 9), any_cell(any_floor(map, &mut rng), &mut rng));
        answers.push(text(searcher.path(map, mover, goal, &PathOptions::default())));
        let any = searcher.path(map, mover, goal, &PathOptions::default().any_optimal(true));
        answers.push(format!("{:?}", any.map(|path| (path.summary().outcome, path.summary().cost))));
    }
    answers
}
