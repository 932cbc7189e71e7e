//! Maps that between them reach every kernel, and a request of every kind to put to them.

use crate::support::abi::{Map, above, area, call, cell, cells_of, path, range, sized};
use tilemarch::ffi::*;

pub const KERNEL_CHOICES: [u32; 3] =
    [TILEMARCH_KERNELS_FASTEST, TILEMARCH_KERNELS_PORTABLE, TILEMARCH_KERNELS_GENERAL];

const START: TilemarchCell = cell(2, 2);
static WALK: [TilemarchCell; 3] = [START, cell(3, 2), cell(4, 2)];
static OVERLAY: [TilemarchOverlayCell; 2] = [
    TilemarchOverlayCell { cell: cell(3, 3), extra: 4, closed: 0 },
    TilemarchOverlayCell { cell: cell(5, 5), extra: 0, closed: 1 },
];

static RISKS: [i32; 3] = [0, 7, 255];
static GOAL_VALUES: [i32; 3] = [4, -2, 0];

pub struct Battle {
    pub name: &'static str,
    pub map: Map,
    pub side: i32,
    pub floors: u32,
    /// The mover, a friend, and two enemies.
    pub units: [u32; 4],
}

pub fn soldier(cell: TilemarchCell, team: u32) -> TilemarchUnit {
    sized!(TilemarchUnit { cell, team, move_points: 6, weapon: 0b110 })
}

/// Terrain 0 to 3, of which 0 is scattered too thinly to cut the board.
pub fn terrain(side: u32) -> Vec<u16> {
    let pick = |at: TilemarchCell| match (at.x * 7 + at.y * 3) % 11 {
        _ if at.x % 4 == 1 && at.y % 4 == 3 => 0,
        rest => [1, 1, 1, 2, 3][rest as usize % 5],
    };
    cells_of(area(0, 0, side, side)).map(pick).collect()
}

impl Battle {
    pub fn new(name: &'static str, grid: u32, side: i32, costs: &[u16]) -> Self {
        Self::with_floors(name, grid, side, costs, 1)
    }

    /// Each upper floor is a deck over the columns from 8 on, with a slope of one level a cell below it.
    fn with_floors(name: &'static str, grid: u32, side: i32, costs: &[u16], floors: u32) -> Self {
        let ground = area(0, 0, side as u32, side as u32);
        let map = Map::of(sized!(TilemarchBoard { grid, area: ground, floors })).unwrap();
        let decks = (1..floors).flat_map(|_| cells_of(ground).map(|at| u16::from(at.x >= 8 && at.y < 12)));
        map.set_terrain(&Vec::from_iter(terrain(side as u32).into_iter().chain(decks))).unwrap();
        if floors > 1 {
            call!(tilemarch_heights_set(map.0, &area(5, 0, 3, 1), [1, 2, 3].as_ptr(), 3)).unwrap();
        }
        map.set_profile(0, sized!(TilemarchProfile {}), costs).unwrap();
        let places = [(START, 0), (cell(2, 4), 0), (cell(6, 4), 1), (cell(side - 4, side - 6), 1)];
        let units = places.map(|(cell, team)| map.add_unit(soldier(cell, team)).unwrap());
        Self { name, map, side, floors, units }
    }

    fn prepared(self) -> Self {
        self.map.prepare(0).unwrap();
        self
    }

    fn with_every_rule(self, size: u32) -> Self {
        let Self { map, side, units, .. } = &self;
        let flags = TILEMARCH_PROFILE_ZONE_STOPS | TILEMARCH_PROFILE_HAS_CLIMB;
        let rules = sized!(TilemarchProfile { flags, climb: 2, climb_cost: 1, zone_leave_cost: 1 });
        map.set_profile(0, rules, &[0, 1, 2, 3]).unwrap();
        map.set_heights(&(0..side * side).map(|index| (index % 13 / 6) as i16).collect::<Vec<_>>()).unwrap();
        map.set_walls(&[TilemarchWall { from: cell(4, 4), to: cell(5, 4), flags: 0 }]).unwrap();
        map.set_links(&[TilemarchLink { from: cell(0, 2), to: cell(10, 10), cost: 2, flags: 0 }]).unwrap();
        map.set_opaque(&[0]).unwrap();
        map.remove_unit(units[0]).unwrap();
        let mover =
            map.add_unit(TilemarchUnit { size, flags: TILEMARCH_UNIT_NEEDS_SIGHT, ..soldier(START, 0) });
        Self { units: [mover.unwrap(), units[1], units[2], units[3]], ..self }
    }

    /// A road along y = 2, a river across it, a ladder of a kind, a marsh and a chasm.
    fn with_ground_rules(self) -> Self {
        let Self { map, side, units, .. } = &self;
        let (river, road, ladder) = (2, 3, 4);
        let crossings = [
            TilemarchCrossing { kind: river, flags: TILEMARCH_CROSSING_EXHAUSTS, ..Default::default() },
            TilemarchCrossing { kind: road, entry: 1, ..Default::default() },
            TilemarchCrossing { kind: ladder, extra: 1, ..Default::default() },
        ];
        let (marsh, chasm, risks) = (3, 2, [0, 0, 1, 4]);
        let rules = sized!(TilemarchProfile {
            flags: TILEMARCH_PROFILE_LAST_STEP | TILEMARCH_PROFILE_ZONE_EXHAUSTS,
            zone_leave_risk: 2,
            edges: crossings.as_ptr(),
            edge_count: 3,
            exhausting: &marsh,
            exhausting_count: 1,
            pass_only: &chasm,
            pass_only_count: 1,
            risks: risks.as_ptr(),
            risk_count: 4,
        });
        map.set_profile(0, rules, &[0, 2, 2, 3]).unwrap();
        let east = |x, y, kind| TilemarchEdge { from: cell(x, y), to: cell(x + 1, y), kind, flags: 0 };
        map.set_edges(&Vec::from_iter((0..side - 1).flat_map(|at| [east(at, 2, road), east(4, at, river)])))
            .unwrap();
        let flags = ladder << TILEMARCH_LINK_KIND_SHIFT;
        map.set_links(&[TilemarchLink { from: cell(0, 2), to: cell(10, 10), cost: 2, flags }]).unwrap();
        let guard = TilemarchUnit { flags: TILEMARCH_UNIT_ZONE_BY_STEP, ..soldier(cell(6, 4), 1) };
        call!(tilemarch_unit_set(map.0, units[2], &guard)).unwrap();
        self
    }

    /// Walls, windows and cover, a mover that peeks and lobs, and an enemy that peeks.
    fn with_sight_rules(self, eye: u32) -> Self {
        let Self { map, units, .. } = &self;
        map.set_opaque(&[0]).unwrap();
        map.set_sight(eye, &[1, 3], &[2, 0, 1], &[0, 2, 1]).unwrap();
        let east = |y, kind| TilemarchEdge { from: cell(5, y), to: cell(6, y), kind, flags: 0 };
        map.set_edges(&[east(4, 1), east(5, 2), east(6, 3)]).unwrap();
        let flags = TILEMARCH_UNIT_PEEKS | TILEMARCH_UNIT_NEEDS_SIGHT | TILEMARCH_UNIT_HAS_UP;
        for (id, unit) in [(units[0], soldier(START, 0)), (units[2], soldier(cell(6, 4), 1))] {
            let armed = TilemarchUnit { flags, weapon: 0b11111, up: 4, lob: 2, ..unit };
            call!(tilemarch_unit_set(map.0, id, &armed)).unwrap();
        }
        self
    }

    pub fn all() -> [Self; 14] {
        let (square4, square8) = (TILEMARCH_GRID_SQUARE4, TILEMARCH_GRID_SQUARE8);
        let (mixed, uniform) = (&[0, 1, 2, 3], &[0, 1, 1, 1]);
        [
            Self::new("small", square4, 20, mixed),
            Self::new("small hex", TILEMARCH_GRID_HEX_ODD_R, 20, mixed),
            Self::new("dear", square8, 20, &[0, 10, 15, 3500]),
            Self::new("large", square4, 40, mixed),
            Self::new("large and prepared", square4, 40, mixed).prepared(),
            Self::new("uniform", square8, 40, uniform),
            Self::new("uniform and prepared", square8, 40, uniform).prepared(),
            Self::new("every rule", square8, 20, mixed).with_every_rule(2),
            Self::new("every rule on hex", TILEMARCH_GRID_HEX_EVEN_Q, 20, mixed).with_every_rule(1),
            Self::new("ground rules", square8, 20, mixed).with_ground_rules(),
            Self::new("ground rules and large", square4, 40, mixed).with_ground_rules(),
            Self::with_floors("floors", square8, 20, mixed, 3).with_sight_rules(2),
            Self::new("sight rules", square4, 20, mixed).with_sight_rules(0),
            Self::with_floors("floors on hex", TILEMARCH_GRID_HEX_ODD_R, 20, mixed, 2),
        ]
    }

    /// They point into `self`. `RANGE_PATH` comes right after a range.
    pub fn requests(&self) -> Vec<TilemarchRequest> {
        let (goal, [unit, ..]) = (cell(self.side - 2, self.side - 4), self.units);
        let ask = |query| TilemarchRequest { query, unit, ..path(START, goal) };
        let flagged = |flags| TilemarchRequest { flags, ..ask(TILEMARCH_QUERY_PATH) };
        let targets = |query, ids: &[u32]| TilemarchRequest {
            targets: ids.as_ptr(),
            target_count: ids.len() as u32,
            ..ask(query)
        };
        let walk =
            |query| TilemarchRequest { cells: WALK.as_ptr(), cell_count: 3, goal: cell(4, 1), ..ask(query) };
        let fogged = |request| TilemarchRequest { ignore: &self.units[2], ignore_count: 1, ..request };
        let overlaid = |request| TilemarchRequest { overlay: OVERLAY.as_ptr(), overlay_count: 2, ..request };
        let with = |flags, query| TilemarchRequest { flags, ..ask(query) };
        let elsewhere = TILEMARCH_REQUEST_AS_START | TILEMARCH_REQUEST_AS_MOVE_POINTS;
        let few_move_first = TILEMARCH_REQUEST_HAS_ONLY | TILEMARCH_REQUEST_FRIENDS_MOVE;
        let safest = |request: TilemarchRequest| TilemarchRequest {
            flags: request.flags | TILEMARCH_REQUEST_SAFEST,
            risk_cells: WALK.as_ptr(),
            risks: RISKS.as_ptr(),
            risk_count: 3,
            ..request
        };
        let effect = |shape| TilemarchRequest {
            shape,
            goal: WALK[2],
            aim: goal,
            weapon_low: 0xff,
            ..ask(TILEMARCH_QUERY_AREA)
        };
        let crowded = TILEMARCH_REQUEST_LIT_WALLS | TILEMARCH_REQUEST_UNITS_BLOCK;
        vec![
            path(cell(0, 0), goal),
            flagged(0),
            path(START, above(cell(12, 6), self.floors as i32 - 1)),
            flagged(TILEMARCH_REQUEST_ANY_OPTIMAL),
            TilemarchRequest { goal: cell(13, 15), ..flagged(TILEMARCH_REQUEST_NEAREST) },
            TilemarchRequest { heuristic: TILEMARCH_HEURISTIC_EUCLIDEAN, ..flagged(0) },
            fogged(flagged(0)),
            overlaid(flagged(0)),
            range(cell(0, 0), i32::MAX),
            fogged(overlaid(ask(TILEMARCH_QUERY_RANGE))),
            ask(TILEMARCH_QUERY_RANGE),
            sized!(TilemarchRequest { query: TILEMARCH_QUERY_RANGE_PATH, goal: WALK[2] }),
            targets(TILEMARCH_QUERY_APPROACH, &self.units[2..]),
            targets(TILEMARCH_QUERY_APPROACH, &self.units[3..]),
            ask(TILEMARCH_QUERY_ATTACK),
            targets(TILEMARCH_QUERY_ATTACK_FROM, &self.units[2..3]),
            ask(TILEMARCH_QUERY_THREAT),
            TilemarchRequest { goal: WALK[2], ..ask(TILEMARCH_QUERY_THREAT_AT) },
            walk(TILEMARCH_QUERY_FIELD),
            ask(TILEMARCH_QUERY_ROUTE),
            walk(TILEMARCH_QUERY_STEER),
            walk(TILEMARCH_QUERY_VALIDATE),
            targets(TILEMARCH_QUERY_SIGHT, &self.units[3..]),
            TilemarchRequest { radius: 9, ..ask(TILEMARCH_QUERY_VISIBLE) },
            TilemarchRequest { start: cell(6, 0), move_points: 4, ..with(elsewhere, TILEMARCH_QUERY_ATTACK) },
            TilemarchRequest {
                only: &self.units[2],
                only_count: 1,
                ..with(few_move_first, TILEMARCH_QUERY_THREAT)
            },
            with(TILEMARCH_REQUEST_ALL_ENEMIES, TILEMARCH_QUERY_ATTACK_FROM),
            with(
                TILEMARCH_REQUEST_ALL_ENEMIES | TILEMARCH_REQUEST_AS_WEAPON | TILEMARCH_REQUEST_NEAREST,
                TILEMARCH_QUERY_APPROACH,
            ),
            TilemarchRequest { radius: 5, ..with(TILEMARCH_REQUEST_WHOLE_TEAM, TILEMARCH_QUERY_VISIBLE) },
            TilemarchRequest { radius: 7, ..with(crowded, TILEMARCH_QUERY_VISIBLE) },
            TilemarchRequest { weapon_flags_on: TILEMARCH_UNIT_NEEDS_SIGHT, ..effect(TILEMARCH_SHAPE_BURST) },
            effect(TILEMARCH_SHAPE_CONE),
            effect(TILEMARCH_SHAPE_LINE),
            with(TILEMARCH_REQUEST_ALL_ENEMIES, TILEMARCH_QUERY_COVER),
            safest(flagged(0)),
            safest(TilemarchRequest {
                budget: 20,
                ..flagged(TILEMARCH_REQUEST_HAS_BUDGET | TILEMARCH_REQUEST_NEAREST)
            }),
            safest(ask(TILEMARCH_QUERY_RANGE)),
            safest(targets(TILEMARCH_QUERY_APPROACH, &self.units[2..])),
            TilemarchRequest { values: GOAL_VALUES.as_ptr(), value_count: 3, ..walk(TILEMARCH_QUERY_FIELD) },
            flagged(TILEMARCH_REQUEST_TRACE),
        ]
    }
}
