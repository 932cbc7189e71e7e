//! Everything that a map holds, as plain data, and the edits that change it.

use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Cells sort by y, then x, as the library lists them. A floor is part of y.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

pub const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

impl Cell {
    pub fn offset(self, dx: i32, dy: i32) -> Cell {
        cell(self.x + dx, self.y + dy)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Cell {
        cell(x, y)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> (i32, i32) {
        (cell.x, cell.y)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub origin: Cell,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn square(origin: Cell, size: i32) -> Area {
        Area { origin, width: size, height: size }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |dy| (0..self.width).map(move |dx| self.origin.offset(dx, dy)))
    }

    pub fn contains(self, cell: Cell) -> bool {
        let within =
            |value, low, length| (0..i64::from(length)).contains(&(i64::from(value) - i64::from(low)));
        within(cell.x, self.origin.x, self.width) && within(cell.y, self.origin.y, self.height)
    }

    pub fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell:?} is outside {self:?}");
        ((cell.y - self.origin.y) * self.width + (cell.x - self.origin.x)) as usize
    }
}

/// In the order of `TILEMARCH_GRID_*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grid {
    #[default]
    Square4,
    Square8,
    HexOddR,
    HexEvenR,
    HexOddQ,
    HexEvenQ,
}

/// In the order of `TILEMARCH_CORNERS_*`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Corners {
    Strict,
    OneSide,
    Free,
}

/// How a profile crosses one kind of edge or link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Crossing {
    pub extra: i32,
    pub entry: Option<u16>,
    pub exhausts: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Profile {
    /// By terrain id. If it is empty, each id is its own cost.
    #[serde(skip)]
    pub costs: Vec<u16>,
    pub straight: u32,
    pub diagonal: u32,
    pub corners: Corners,
    pub cross_friends: bool,
    pub cross_enemies: bool,
    pub climb: Option<u32>,
    pub drop: Option<u32>,
    pub climb_cost: i32,
    pub headroom: u16,
    pub zone_stops: bool,
    pub zone_leave_cost: i32,
    /// By kind.
    #[serde(skip)]
    pub edges: BTreeMap<u8, Crossing>,
    #[serde(skip)]
    pub exhausting: Vec<u16>,
    #[serde(skip)]
    pub pass_only: Vec<u16>,
    pub last_step: bool,
    pub zone_exhausts: bool,
    pub zone_bars: bool,
    /// By terrain id.
    #[serde(skip)]
    pub risks: BTreeMap<u16, u8>,
    #[serde(skip)]
    pub zone_leave_risk: u8,
}

impl Default for Profile {
    fn default() -> Profile {
        Profile {
            costs: Vec::new(),
            straight: 1,
            diagonal: 1,
            corners: Corners::Strict,
            cross_friends: true,
            cross_enemies: false,
            climb: None,
            drop: None,
            climb_cost: 0,
            headroom: 1,
            zone_stops: false,
            zone_leave_cost: 0,
            edges: BTreeMap::new(),
            exhausting: Vec::new(),
            pass_only: Vec::new(),
            last_step: false,
            zone_exhausts: false,
            zone_bars: false,
            risks: BTreeMap::new(),
            zone_leave_risk: 0,
        }
    }
}

/// In the order of `TILEMARCH_METRIC_*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    #[default]
    Grid,
    Manhattan,
    Chebyshev,
    Alternating,
    Round,
}

/// How the distances of a weapon, an area or a view are measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measure {
    pub metric: Metric,
    pub up: Option<u16>,
    pub down: Option<u16>,
    pub lob: Option<u16>,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub at: Cell,
    pub size: i32,
    pub team: u32,
    pub profile: u32,
    pub points: i32,
    pub zone: bool,
    pub zone_by_step: bool,
    /// The distances at which it hits.
    pub weapon: Vec<i32>,
    pub measure: Measure,
    pub needs_sight: bool,
    pub stationary: bool,
    pub peeks: bool,
    pub absent: bool,
}

impl Unit {
    pub fn new(at: Cell, team: u32) -> Unit {
        Unit {
            at,
            size: 1,
            team,
            profile: 0,
            points: 0,
            zone: true,
            zone_by_step: false,
            weapon: Vec::new(),
            measure: Measure::default(),
            needs_sight: false,
            stationary: false,
            peeks: false,
            absent: false,
        }
    }

    pub fn body(&self) -> Area {
        Area::square(self.at, self.size)
    }
}

/// Names a unit in a scene. Each map made from the scene has its own id for it.
pub type Key = usize;

/// Levels of cover. Whatever is not listed gives none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cover {
    pub terrain: BTreeMap<u16, u8>,
    pub edges: BTreeMap<u8, u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub grid: Grid,
    /// That of floor 0.
    pub area: Area,
    pub upper_floors: i32,
    pub storey: Option<u16>,
    /// Each floor in turn, as are the heights.
    pub terrain: Vec<u16>,
    pub heights: Vec<i16>,
    pub opaque: Vec<u16>,
    /// Without a list, kind 1 alone is opaque.
    pub opaque_edges: Option<Vec<u8>>,
    pub eye: Option<u16>,
    pub cover: Cover,
    /// The edges of kind 1. Each is one way.
    pub walls: BTreeSet<(Cell, Cell)>,
    /// The edges of kinds above 1.
    pub edges: BTreeMap<(Cell, Cell), u8>,
    pub links: BTreeMap<(Cell, Cell), i32>,
    /// A link that is not here is of kind 0.
    pub link_kinds: BTreeMap<(Cell, Cell), u8>,
    pub profiles: BTreeMap<u32, Profile>,
    /// The lower team comes first.
    pub alliances: BTreeSet<(u32, u32)>,
    pub units: BTreeMap<Key, Unit>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Terrain(Area, Vec<u16>),
    Heights(Area, Vec<i16>),
    Opaque(Vec<u16>),
    OpaqueEdges(Vec<u8>),
    Eye(Option<u16>),
    Cover(Cover),
    Wall {
        from: Cell,
        to: Cell,
        one_way: bool,
        remove: bool,
    },
    /// Gives one direction a kind.
    Edge(Cell, Cell, u8),
    /// A link of kind 0. Without a cost, whatever link is there is removed.
    Link(Cell, Cell, Option<i32>),
    /// A link with a cost and a kind.
    LinkOfKind(Cell, Cell, i32, u8),
    Profile(u32, Profile),
    Alliance(u32, u32, bool),
    /// Adds the unit, or changes the one with that key.
    Unit(Key, Unit),
    MoveUnit(Key, Cell),
    RemoveUnit(Key),
    Prepare(u32),
}

impl Scene {
    /// A flat board of terrain 1, with the default profile as number 0.
    pub fn plain(grid: Grid, area: Area) -> Scene {
        let count = area.cells().count();
        let profiles = [(0, Profile::default())].into();
        Scene { grid, area, terrain: vec![1; count], heights: vec![0; count], profiles, ..Scene::default() }
    }

    pub fn terrain_at(&self, cell: Cell) -> u16 {
        self.terrain[self.index(cell)]
    }

    pub fn edge(&self, from: Cell, to: Cell) -> u8 {
        self.edges.get(&(from, to)).copied().unwrap_or_else(|| self.walls.contains(&(from, to)).into())
    }

    pub fn link_kind(&self, from: Cell, to: Cell) -> u8 {
        self.link_kinds.get(&(from, to)).copied().unwrap_or(0)
    }

    /// The units that are not absent.
    pub fn present(&self) -> impl Iterator<Item = (Key, &Unit)> {
        self.units.iter().filter(|(_, unit)| !unit.absent).map(|(&key, unit)| (key, unit))
    }

    /// Whether the unit with this key could be put on `body`.
    pub fn has_room(&self, key: Key, body: Area) -> bool {
        let is_free = |cell| self.present().all(|(other, unit)| other == key || !unit.body().contains(cell));
        body.cells().all(|cell| self.contains(cell) && is_free(cell))
    }

    pub fn apply(&mut self, edit: &Edit) {
        fn paint<T>(indices: Vec<usize>, layer: &mut [T], values: Vec<T>) {
            indices.into_iter().zip(values).for_each(|(index, value)| layer[index] = value);
        }
        let indices = |area: Area| area.cells().map(|cell| self.index(cell)).collect();
        fn include<T: Ord>(set: &mut BTreeSet<T>, item: T, present: bool) {
            set.remove(&item);
            set.extend(present.then_some(item));
        }
        match edit.clone() {
            Edit::Terrain(area, values) => paint(indices(area), &mut self.terrain, values),
            Edit::Heights(area, values) => paint(indices(area), &mut self.heights, values),
            Edit::Opaque(terrain) => self.opaque = terrain,
            Edit::OpaqueEdges(kinds) => self.opaque_edges = Some(kinds),
            Edit::Eye(eye) => self.eye = eye,
            Edit::Cover(cover) => self.cover = cover,
            Edit::Wall { from, to, one_way, remove } => {
                for (from, to) in [(from, to), (to, from)].into_iter().take(if one_way { 1 } else { 2 }) {
                    if !remove || self.edge(from, to) == 1 {
                        self.apply(&Edit::Edge(from, to, (!remove).into()));
                    }
                }
            }
            Edit::Edge(from, to, kind) => {
                include(&mut self.walls, (from, to), kind == 1);
                self.edges.remove(&(from, to));
                self.edges.extend((kind > 1).then_some(((from, to), kind)));
            }
            Edit::Link(from, to, cost) => {
                self.links.remove(&(from, to));
                self.link_kinds.remove(&(from, to));
                self.links.extend(cost.map(|cost| ((from, to), cost)));
            }
            Edit::LinkOfKind(from, to, cost, kind) => {
                self.links.insert((from, to), cost);
                self.link_kinds.insert((from, to), kind);
            }
            Edit::Profile(number, profile) => _ = self.profiles.insert(number, profile),
            Edit::Alliance(a, b, allied) => include(&mut self.alliances, (a.min(b), a.max(b)), allied),
            Edit::Unit(key, unit) => _ = self.units.insert(key, unit),
            Edit::MoveUnit(key, to) => _ = self.units.entry(key).and_modify(|unit| unit.at = to),
            Edit::RemoveUnit(key) => _ = self.units.remove(&key),
            Edit::Prepare(_) => {}
        }
    }

    /// The edits that turn a new map into this scene. Any order will do that keeps profiles before units.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits = vec![Edit::Opaque(self.opaque.clone())];
        let size = (self.terrain.len() / self.floors() as usize).max(1);
        for (floor, (terrain, heights)) in (0..).zip(self.terrain.chunks(size).zip(self.heights.chunks(size)))
        {
            edits.push(Edit::Terrain(self.floor_area(floor), terrain.to_vec()));
            if heights.iter().any(|&height| height != 0) {
                edits.push(Edit::Heights(self.floor_area(floor), heights.to_vec()));
            }
        }
        edits.extend(self.opaque_edges.clone().map(Edit::OpaqueEdges));
        edits.extend(self.eye.map(|eye| Edit::Eye(Some(eye))));
        edits.extend((self.cover != Cover::default()).then(|| Edit::Cover(self.cover.clone())));
        let edges = self.walls.iter().chain(self.edges.keys());
        edits.extend(edges.map(|&(from, to)| Edit::Edge(from, to, self.edge(from, to))));
        edits.extend(self.links.iter().map(|(&(from, to), &cost)| match self.link_kind(from, to) {
            0 => Edit::Link(from, to, Some(cost)),
            kind => Edit::LinkOfKind(from, to, cost, kind),
        }));
        edits.extend(self.profiles.iter().map(|(&number, profile)| Edit::Profile(number, profile.clone())));
        edits.extend(self.alliances.iter().map(|&(a, b)| Edit::Alliance(a, b, true)));
        edits.extend(self.units.iter().map(|(&key, unit)| Edit::Unit(key, unit.clone())));
        edits
    }
}
