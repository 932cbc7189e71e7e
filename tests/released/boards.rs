//! Seeded boards and edits with the first release's rules. Each rule is on for some boards only, so that
//! it is met both alone and with the others.

use crate::dice::Dice;
use crate::support::scene::{Area, Cell, Corners, Edit, Grid, Key, Profile, Scene, Unit, cell};

const GRIDS: [Grid; 8] = [
    Grid::Square4,
    Grid::Square8,
    Grid::HexOddR,
    Grid::HexEvenR,
    Grid::HexOddQ,
    Grid::HexEvenQ,
    Grid::Square4,
    Grid::Square8,
];
const PROFILES: [u32; 2] = [0, 9];
const TEAMS: [u32; 8] = [0, 0, 1, 1, 2, 3, 4, 255];
/// An empty table makes each terrain id its own cost.
const COSTS: [&[u16]; 8] = [
    &[],
    &[0, 1, 1, 1, 1],
    &[0, 1, 2, 3],
    &[0, 1, 2, 3, 8],
    &[2, 1, 9, 0, 4],
    &[0, 10, 15, 35, 20],
    &[0, 2, 3, 250, 7],
    &[0, 300, 500, 65535, 1000],
];
const WEIGHTS: [(u32, u32); 8] = [(1, 1), (1, 1), (1, 1), (2, 3), (10, 14), (985, 1393), (1, 3), (3, 2)];

pub struct Board {
    pub scene: Scene,
    /// A rule is turned on once in this many chances.
    rarity: i32,
    pub has_overlays: bool,
    has_walls: bool,
    has_heights: bool,
    has_links: bool,
    has_large_units: bool,
    units_added: Key,
}

impl Board {
    /// Also returns the edits that make it from a new map.
    pub fn new(seed: u64, dice: &mut Dice) -> (Board, Vec<Edit>) {
        let (least, most) = match seed / 8 % 15 {
            0 => (101, 140),
            1..=4 => (33, 70),
            5..=9 => (12, 32),
            _ => (2, 12),
        };
        let origin = if dice.one_in(2) { cell(0, 0) } else { cell(dice.roll(-99, 9), dice.roll(-99, 9)) };
        let area = Area { origin, width: dice.roll(least, most), height: dice.roll(least, most) };
        let (grid, rarity) = (GRIDS[seed as usize % 8], dice.pick(&[1, 2, 2, 4, 4, 12]));
        let mut board = Board {
            scene: Scene::plain(grid, area),
            rarity,
            has_overlays: dice.one_in(rarity),
            has_walls: dice.one_in(rarity),
            has_heights: dice.one_in(rarity),
            has_links: dice.one_in(rarity),
            has_large_units: dice.one_in(rarity) && matches!(grid, Grid::Square4 | Grid::Square8),
            units_added: 0,
        };
        let (cells, blocked) = (area.width * area.height, dice.pick(&[4, 10, 10, 40]));
        let terrain = area
            .cells()
            .map(|_| if dice.one_in(blocked) { 0 } else { dice.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 4]) });
        let mut edits = vec![Edit::Terrain(area, terrain.collect()), opaque(dice)];
        edits.extend(PROFILES.map(|number| Edit::Profile(number, board.profile(dice))));
        edits.extend(dice.several(0, 3, alliance));
        if board.has_heights {
            edits.extend(dice.several(1, 1 + cells / 12, |dice| board.heights(dice)));
        }
        if board.has_walls {
            edits.extend(dice.several(1, 1 + cells / 5, |dice| board.wall(dice)));
        }
        edits.iter().for_each(|edit| board.apply(edit));
        if board.has_links {
            for _ in 0..dice.roll(1, 10) {
                edits.push(board.link(dice));
                board.apply(&edits[edits.len() - 1]);
            }
        }
        let wanted = dice.roll(2, (cells / 8).clamp(2, 24)) as usize;
        for _ in 0..100 {
            if board.scene.units.len() < wanted {
                edits.extend(board.unit(board.units_added, dice).inspect(|edit| board.apply(edit)));
            }
        }
        if dice.one_in(4) {
            edits.push(Edit::Prepare(0));
        }
        (board, edits)
    }

    fn apply(&mut self, edit: &Edit) {
        self.units_added += usize::from(matches!(edit, Edit::Unit(key, _) if *key == self.units_added));
        self.scene.apply(edit);
    }

    /// Makes one edit to the scene, and returns it.
    pub fn edit(&mut self, dice: &mut Dice) -> Edit {
        loop {
            let key = self.any_unit(dice);
            let edit = match dice.roll(0, 11) {
                0 | 1 => {
                    Some(Edit::Terrain(Area::square(self.any_cell(dice), 1), vec![dice.roll(0, 4) as u16]))
                }
                2 => self.has_heights.then(|| self.heights(dice)),
                3 => self.has_walls.then(|| self.wall(dice)),
                4 => self.has_links.then(|| self.link(dice)),
                5 => Some(if dice.one_in(2) { opaque(dice) } else { alliance(dice) }),
                6 => Some(Edit::Profile(dice.pick(&PROFILES), self.profile(dice))),
                7 => self.unit(dice.pick(&[key, self.units_added]), dice),
                8 | 9 => {
                    let to = self.near(self.scene.units[&key].at, 3, dice);
                    self.has_room(key, Area::square(to, self.scene.units[&key].size))
                        .then_some(Edit::MoveUnit(key, to))
                }
                10 => (self.scene.units.len() > 2).then_some(Edit::RemoveUnit(key)),
                _ => Some(Edit::Prepare(self.any_profile(dice))),
            };
            if let Some(edit) = edit {
                self.apply(&edit);
                return edit;
            }
        }
    }

    pub fn any_cell(&self, dice: &mut Dice) -> Cell {
        self.near(self.scene.area.origin, 1000, dice)
    }

    /// A cell of the board that is at most `reach` from `centre` on each axis.
    pub fn near(&self, centre: Cell, reach: i32, dice: &mut Dice) -> Cell {
        let Area { origin, width, height } = self.scene.area;
        let mut axis = |at: i32, low: i32, length: i32| {
            dice.roll((at - reach).max(low), (at + reach).min(low + length - 1))
        };
        cell(axis(centre.x, origin.x, width), axis(centre.y, origin.y, height))
    }

    pub fn any_unit(&self, dice: &mut Dice) -> Key {
        dice.pick(&self.scene.units.keys().copied().collect::<Vec<_>>())
    }

    pub fn any_profile(&self, dice: &mut Dice) -> u32 {
        PROFILES[usize::from(dice.one_in(4))]
    }

    pub fn any_team(&self, dice: &mut Dice) -> u32 {
        dice.pick(&TEAMS)
    }

    /// About the cost of up to `most` steps over terrain 1.
    pub fn points(&self, profile: u32, most: i32, dice: &mut Dice) -> i32 {
        let profile = &self.scene.profiles[&profile];
        let step = i32::from(profile.costs.get(1).copied().unwrap_or(1)) * profile.straight as i32;
        dice.roll(0, most) * step + dice.roll(0, step - 1)
    }

    fn profile(&self, dice: &mut Dice) -> Profile {
        let (straight, diagonal) = dice.pick(&WEIGHTS);
        let costs = COSTS[dice.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7])].to_vec();
        let mut profile = Profile { costs, straight, diagonal, ..Profile::default() };
        if dice.one_in(self.rarity) {
            profile.corners = dice.pick(&[Corners::Strict, Corners::OneSide, Corners::Free]);
        }
        (profile.cross_friends, profile.cross_enemies) = (!dice.one_in(5), dice.one_in(6));
        profile.climb = (!dice.one_in(3)).then(|| dice.roll(0, 2) as u32);
        profile.drop = (!dice.one_in(3)).then(|| dice.roll(0, 3) as u32);
        profile.climb_cost = dice.pick(&[0, 1, 1, 2, 300]);
        profile.zone_stops = dice.one_in(self.rarity + 1);
        profile.zone_leave_cost = if dice.one_in(self.rarity + 2) { dice.pick(&[1, 2, 20]) } else { 0 };
        profile
    }

    fn heights(&self, dice: &mut Dice) -> Edit {
        let origin = self.any_cell(dice);
        let far = self.near(origin, 4, dice);
        let area =
            Area { origin, width: (far.x - origin.x).max(0) + 1, height: (far.y - origin.y).max(0) + 1 };
        Edit::Heights(area, vec![dice.roll(-1, 3) as i16; area.cells().count()])
    }

    /// A cell that shares a side with `from`. It may be off the board.
    fn beside(&self, from: Cell, dice: &mut Dice) -> Cell {
        let shift = |line: i32, shifted: i32| if line & 1 == shifted { 1 } else { -1 };
        let mut offsets = vec![(-1, 0), (1, 0), (0, -1), (0, 1)];
        match self.scene.grid {
            Grid::Square4 | Grid::Square8 => {}
            Grid::HexOddR => offsets.extend([-1, 1].map(|dy| (shift(from.y, 1), dy))),
            Grid::HexEvenR => offsets.extend([-1, 1].map(|dy| (shift(from.y, 0), dy))),
            Grid::HexOddQ => offsets.extend([-1, 1].map(|dx| (dx, shift(from.x, 1)))),
            Grid::HexEvenQ => offsets.extend([-1, 1].map(|dx| (dx, shift(from.x, 0)))),
        }
        let (dx, dy) = dice.pick(&offsets);
        from.offset(dx, dy)
    }

    fn wall(&self, dice: &mut Dice) -> Edit {
        let standing: Vec<_> = self.scene.walls.iter().copied().collect();
        let remove = !standing.is_empty() && dice.one_in(2);
        loop {
            let from = self.any_cell(dice);
            let (from, to) = if remove { dice.pick(&standing) } else { (from, self.beside(from, dice)) };
            if self.scene.area.contains(to) {
                return Edit::Wall { from, to, one_way: dice.one_in(4), remove };
            }
        }
    }

    fn link(&self, dice: &mut Dice) -> Edit {
        if let Some(&(from, to)) = self.scene.links.keys().next().filter(|_| dice.one_in(3)) {
            return Edit::Link(from, to, None);
        }
        let from = self.any_cell(dice);
        let to = self.near(from, dice.pick(&[1, 8, 1000]), dice);
        Edit::Link(from, to, Some(if dice.one_in(12) { i32::MAX } else { 1 + self.points(0, 3, dice) }))
    }

    /// Sets the unit with this key, if there is room where it lands. Units gather, so that they meet.
    fn unit(&self, key: Key, dice: &mut Dice) -> Option<Edit> {
        let at = match self.scene.units.values().next_back() {
            Some(last) if !dice.one_in(4) => self.near(last.at, 6, dice),
            _ => self.any_cell(dice),
        };
        let (profile, reach) = (self.any_profile(dice), dice.pick(&[1, 2, 2, 3, 5, 12]));
        let unit = Unit {
            size: if self.has_large_units { dice.pick(&[1, 1, 1, 2, 2, 3]) } else { 1 },
            profile,
            points: self.points(profile, dice.pick(&[6, 8, 8, 20]), dice),
            zone: !dice.one_in(5),
            weapon: dice.several(0, 5, |dice| dice.roll(1, reach)),
            needs_sight: dice.one_in(self.rarity + 1),
            stationary: dice.one_in(8),
            ..Unit::new(at, self.any_team(dice))
        };
        self.has_room(key, unit.body()).then_some(Edit::Unit(key, unit))
    }

    fn has_room(&self, key: Key, body: Area) -> bool {
        let is_held =
            |cell| self.scene.units.iter().any(|(&other, unit)| other != key && unit.body().contains(cell));
        body.cells().all(|cell| self.scene.area.contains(cell) && !is_held(cell))
    }
}

fn opaque(dice: &mut Dice) -> Edit {
    Edit::Opaque(dice.pick(&[&[][..], &[0], &[0], &[0, 3], &[2]]).to_vec())
}

fn alliance(dice: &mut Dice) -> Edit {
    Edit::Alliance(dice.roll(0, 1) as u32, dice.pick(&[2, 3, 4, 255]), !dice.one_in(4))
}
