//! Random boards that are too large for a window, each under some rules, and edits that ease them.

use fastrand::Rng;
use tilemarch::{
    Area, Cell, Corners, Crossing, EdgeEdit, Grid, LinkEdit, Map, OverlayCell, Profile, Unit, UnitId,
    WallEdit, Weapon,
};

pub const ROCK: u16 = 0;
const MARSH: u16 = 4;
pub const CHASM: u16 = 5;
const ROAD: u8 = 2;
const RIVER: u8 = 3;
const STOREY: i16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Zones,
    Overlay,
    Walls,
    Roads,
    Heights,
    Links,
    Floors,
    Large,
    Exhaustion,
    LastStep,
    PassOnly,
    Weights,
}

impl Rule {
    pub const ALL: [Self; 12] = [
        Self::Zones,
        Self::Overlay,
        Self::Walls,
        Self::Roads,
        Self::Heights,
        Self::Links,
        Self::Floors,
        Self::Large,
        Self::Exhaustion,
        Self::LastStep,
        Self::PassOnly,
        Self::Weights,
    ];
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Cheapen,
    Close,
    Repaint,
    RemoveWalls,
    AddWalls,
    BuildRoad,
    AddLink,
    RemoveLink,
    Level,
    BuildStair,
    Demolish,
}

impl Change {
    pub const ALL: [Self; 11] = [
        Self::Cheapen,
        Self::Close,
        Self::Repaint,
        Self::RemoveWalls,
        Self::AddWalls,
        Self::BuildRoad,
        Self::AddLink,
        Self::RemoveLink,
        Self::Level,
        Self::BuildStair,
        Self::Demolish,
    ];
}

pub struct Land {
    pub map: Map,
    pub rng: Rng,
    pub overlay: Vec<OverlayCell>,
    /// The teams alternate.
    pub units: Vec<UnitId>,
    /// What a straight step into the cheapest terrain costs.
    pub pace: u32,
    side: i32,
}

impl Land {
    pub fn new(seed: u64, side: i32, rules: &[Rule]) -> Self {
        let (mut rng, has) = (Rng::with_seed(seed), |rule| rules.contains(&rule));
        let grids = [Grid::Square4, Grid::Square8, Grid::HexOddR, Grid::HexEvenQ];
        let grid = grids[seed as usize % if has(Rule::Large) { 2 } else { 4 }];
        let (whole, floors) = (Area::new(0, 0, side as u32, side as u32), 1 + u32::from(has(Rule::Floors)));
        let mut map = Map::with_floors(grid, whole, floors, STOREY as u32).unwrap();
        let rocks = if has(Rule::Large) { 3 } else { 14 };
        let terrain =
            (0..side * side).map(|_| if rng.u32(..100) < rocks { ROCK } else { rng.u16(1..=CHASM) });
        map.set_terrain_area(whole, &terrain.collect::<Vec<_>>()).unwrap();
        let weights = [(2, 3), (10, 14), (985, 1393), (3, 2)];
        let (straight, diagonal) = if has(Rule::Weights) { weights[rng.usize(..4)] } else { (1, 1) };
        let [mut river, mut road] = [Crossing::default(); 2];
        (river.extra, river.exhausts, road.entry) = (straight.into(), has(Rule::Exhaustion), Some(1));
        let mut profile = Profile::new(&[0, 2, 3, 5, 4, 2]);
        (profile.straight, profile.diagonal) = (straight, diagonal);
        profile.corners = [Corners::Strict, Corners::OneSide, Corners::Free][rng.usize(..3)];
        for rule in rules {
            match rule {
                Rule::Zones => {
                    (profile.zone_stops, profile.zone_leave_cost) = (rng.bool(), 1);
                    profile.zone_exhausts = has(Rule::Exhaustion);
                }
                Rule::Roads => profile.edges = vec![(ROAD, road), (RIVER, river)],
                Rule::Heights | Rule::Floors => {
                    (profile.climb, profile.drop) = (Some(1), Some(2));
                    profile.climb_cost = u32::from(has(Rule::Heights)) * u32::from(straight);
                }
                Rule::Exhaustion => profile.exhausting = vec![MARSH],
                Rule::PassOnly => profile.pass_only = vec![CHASM],
                Rule::LastStep => profile.last_step = true,
                Rule::Overlay | Rule::Walls | Rule::Links | Rule::Large | Rule::Weights => {}
            }
        }
        map.set_profile(0, &profile).unwrap();
        let mut land = Self { map, rng, overlay: vec![], units: vec![], pace: 2 * u32::from(straight), side };
        let features = [
            (Rule::Walls, Change::AddWalls, side),
            (Rule::Roads, Change::BuildRoad, side / 8),
            (Rule::Heights, Change::Level, side),
            (Rule::Links, Change::AddLink, 4),
            (Rule::Floors, Change::BuildStair, side / 4),
        ];
        for (_, change, times) in features.into_iter().filter(|&(rule, ..)| has(rule)) {
            for _ in 0..times {
                let cell = land.anywhere();
                land.change(change, cell);
            }
        }
        for place in 0..if has(Rule::Overlay) { side } else { 0 } {
            let cell = land.anywhere();
            land.overlay.push(if place % 2 == 0 {
                OverlayCell::closed(cell)
            } else {
                OverlayCell::extra(cell, 3)
            });
        }
        while land.units.len() < 40 {
            let mut unit = Unit::new(land.anywhere());
            (unit.team, unit.size) = (land.units.len() as u8 % 2, 1 + u8::from(has(Rule::Large)));
            (unit.move_points, unit.weapon) = (4 * land.pace, Weapon::new(&[1, 2]).unwrap());
            land.units.extend(land.map.add_unit(unit).ok());
        }
        land
    }

    pub fn anywhere(&mut self) -> Cell {
        Cell::new(self.rng.i32(0..self.side), self.rng.i32(0..self.side))
    }

    /// A random walk on floor 0 from a cell's column, between cells that share a side.
    fn walk(&mut self, from: Cell, steps: usize) -> Vec<(Cell, Cell)> {
        let (mut from, mut walk) = (from.column(), vec![]);
        let ways = [[(1, 0), (0, 1)], [(-1, 0), (0, 1)], [(1, 0), (0, -1)]][self.rng.usize(..3)];
        for _ in 0..steps {
            let (x, y) = ways[self.rng.usize(..2)];
            let to = Cell::new(from.x + x, from.y + y);
            if self.map.terrain(to).is_ok() {
                walk.push((std::mem::replace(&mut from, to), to));
            }
        }
        walk
    }

    /// Makes an edit at or beside a cell.
    pub fn change(&mut self, change: Change, cell: Cell) {
        let (x, y) = (cell.x.min(self.side - 6), cell.column().y.min(self.side - 6));
        let (patch, top) = (Area::new(x, y, 6, 6), self.map.floors() - 1);
        match change {
            Change::Cheapen => self.map.set_terrain(cell, 1),
            Change::Close => self.map.set_terrain(cell, ROCK),
            Change::Repaint => self.map.set_terrain_area(patch, &[(); 36].map(|()| self.rng.u16(0..=2))),
            Change::RemoveWalls => {
                let walls: Vec<_> = self.map.walls(patch).unwrap().map(|wall| wall.cells()).collect();
                self.map.edit_walls(walls.iter().map(|&(from, to)| WallEdit::remove(from, to)))
            }
            Change::AddWalls => {
                let walls = [(); 4].map(|()| self.walk(cell, 6)).concat();
                let wall = |&(from, to): &(Cell, Cell)| WallEdit::add(from, to);
                self.map.edit_walls(
                    walls
                        .iter()
                        .map(|ends| if ends.0.x % 3 == 0 { wall(ends).one_way() } else { wall(ends) }),
                )
            }
            Change::BuildRoad => {
                let (walk, kind) = (self.walk(cell, 20), if self.rng.u32(..4) == 0 { RIVER } else { ROAD });
                self.map.edit_edges(walk.iter().map(|&(from, to)| EdgeEdit::set(from, to, kind)))
            }
            Change::AddLink => {
                let to = self.walk(cell, 12).last().map_or(cell, |&(_, to)| to);
                let kind = if self.rng.bool() { ROAD } else { 0 };
                self.map.edit_links([LinkEdit::add(cell, to, self.rng.u32(1..=4 * self.pace)).of_kind(kind)])
            }
            Change::RemoveLink => {
                let link = self.map.links(self.map.area()).unwrap().next().map(|link| link.cells());
                self.map.edit_links(link.map(|(from, to)| LinkEdit::remove(from, to)))
            }
            Change::Level => self.map.set_height_area(patch, &[self.rng.i16(-1..=2); 36]),
            Change::BuildStair => {
                let ramp: Vec<_> =
                    (0..36).map(|place| [1 - STOREY, -1, 0, 0, -1, 1 - STOREY][place % 6]).collect();
                self.map.set_terrain_area(patch.on_floor(top), &[1; 36]).unwrap();
                self.map.set_height_area(patch.on_floor(top), &ramp)
            }
            Change::Demolish => self.map.set_terrain_area(patch.on_floor(top), &[ROCK; 36]),
        }
        .unwrap();
    }
}
