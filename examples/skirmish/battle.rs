//! The board and the two armies.

use std::collections::BTreeMap;
use tilemarch::{Area, Cell, Error, Grid, Map, Profile, Unit, UnitId, WallEdit, Weapon};

pub const BLUE: u8 = 0;
const RED: u8 = 1;
const FOOT: u8 = 0;
const HORSE: u8 = 1;

/// By terrain id: its symbol, its name, and what it costs on foot and on horseback. 0 is impassable.
pub const TERRAINS: [(char, &str, [u16; 2]); 4] =
    [('.', "plain", [1, 1]), ('&', "forest", [2, 3]), ('^', "mountain", [3, 0]), ('~', "water", [0, 0])];

/// Its letter, name, profile, move points and weapon. Capitals are blue, and small letters red.
pub const TROOPS: [(char, &str, u8, u32, &[u32]); 4] = [
    ('K', "knight", HORSE, 7, &[1]),
    ('S', "soldier", FOOT, 5, &[1]),
    ('A', "archer", FOOT, 5, &[2, 3]),
    ('R', "raider", FOOT, 8, &[1]),
];

/// Units stand on plain.
const BOARD: [&str; 16] = [
    "^^^&&....~~....&^^",
    "^^&&.....~~.....&^",
    "^&&.......~~..a..&",
    "&&....&&..~~......",
    "&....&&&..~~..s...",
    "......&...~~.&..k.",
    "..........~~.&&...",
    ".........~~....r..",
    "..A...............",
    ".......&.~~.......",
    "......&&S~~.&&..s.",
    ".........~~.......",
    ".&&.K....~~...&&..",
    "..&......~~..&&&..",
    "..S..............^",
    "&&......~~~..&&^^^",
];

const HEIGHTS: [&str; 16] = [
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
    "001110000000000000",
    "012221000000000000",
    "012221000000011100",
    "012222000000022100",
    "002222000000022100",
    "002222000000000000",
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
    "000000000000000000",
];

/// A yard with a gate, and a barricade before a bridge. Each run has its first cell, its length, and the
/// side of its cells on which it stands.
const WALLS: [(Cell, i32, Cell); 5] = [
    (Cell::new(5, 11), 3, SOUTH),
    (Cell::new(4, 12), 2, EAST),
    (Cell::new(7, 12), 2, EAST),
    (Cell::new(5, 13), 2, SOUTH),
    (Cell::new(11, 7), 3, EAST),
];
const EAST: Cell = Cell::new(1, 0);
const SOUTH: Cell = Cell::new(0, 1);

/// The cells on the two sides of each wall, the western or northern one first.
pub fn walls() -> impl Iterator<Item = (Cell, Cell)> + Clone {
    WALLS.into_iter().flat_map(|(first, length, side)| {
        let cells = (0..length).map(move |step| Cell::new(first.x + step * side.y, first.y + step * side.x));
        cells.map(move |cell| (cell, Cell::new(cell.x + side.x, cell.y + side.y)))
    })
}

pub struct Battle {
    pub map: Map,
    pub letters: BTreeMap<UnitId, char>,
}

impl Battle {
    pub fn new() -> Result<Battle, Error> {
        let mut map = Map::new(Grid::Square4, Area::new(0, 0, BOARD[0].len() as u32, BOARD.len() as u32))?;
        for number in [FOOT, HORSE] {
            let mut profile = Profile::new(&TERRAINS.map(|(.., costs)| costs[usize::from(number)]));
            (profile.climb, profile.drop, profile.climb_cost) = (Some(1), Some(2), 1);
            map.set_profile(number, &profile)?;
        }
        let heights: Vec<_> = HEIGHTS.concat().bytes().map(|digit| i16::from(digit - b'0')).collect();
        map.set_height_area(map.area(), &heights)?;
        map.edit_walls(walls().map(|(from, to)| WallEdit::add(from, to)))?;
        let mut letters = BTreeMap::new();
        for (y, row) in (0..).zip(BOARD) {
            for (x, symbol) in (0..).zip(row.chars()) {
                let cell = Cell::new(x, y);
                let terrain = TERRAINS.iter().position(|terrain| terrain.0 == symbol);
                map.set_terrain(cell, terrain.unwrap_or(0) as u16)?;
                let troop = TROOPS.iter().find(|troop| troop.0.eq_ignore_ascii_case(&symbol));
                if let Some(&(_, _, profile, move_points, weapon)) = troop {
                    let mut unit = Unit::new(cell);
                    unit.team = if symbol.is_uppercase() { BLUE } else { RED };
                    unit.profile = profile;
                    unit.move_points = move_points;
                    unit.weapon = Weapon::new(weapon)?;
                    letters.insert(map.add_unit(unit)?, symbol);
                }
            }
        }
        Ok(Battle { map, letters })
    }

    /// A copy of the map with level ground and no walls.
    pub fn levelled(&self) -> Result<Map, Error> {
        let mut map = self.map.try_clone()?;
        map.set_height_area(map.area(), &vec![0; BOARD[0].len() * BOARD.len()])?;
        map.edit_walls(walls().map(|(from, to)| WallEdit::remove(from, to)))?;
        Ok(map)
    }

    pub fn unit(&self, letter: char) -> UnitId {
        *self.letters.iter().find(|(_, own)| **own == letter).expect("the letter is on the board").0
    }
}
