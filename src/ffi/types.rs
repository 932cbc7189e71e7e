//! The structs of the C ABI. None has implicit padding, and those with `struct_size` grow at the end.

/// A handle to a board with its terrain, profiles and units. Zero is no map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchMap {
    /// Opaque.
    pub id: u64,
}

/// A handle to one thread's scratch memory and last result. It works with any map. Zero is no searcher.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchSearcher {
    /// Opaque.
    pub id: u64,
}

/// A cell, laid out as Unity's `Vector2Int`. On a board with floors, `y` holds the floor too: see
/// `tilemarch_cell_on_floor`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchCell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// A rectangle of cells on one floor. Its values are listed row by row:
/// `(x - area.x) + (y - area.y) * area.width`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchArea {
    /// The lowest column.
    pub x: i32,
    /// The lowest row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// The shape of a map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchBoard {
    /// `sizeof(TilemarchBoard)`.
    pub struct_size: u32,
    /// A `TILEMARCH_GRID_*`.
    pub grid: u32,
    /// The cells of floor 0, at least 1 x 1. With more floors, its rows must lie from -32768 to 32767.
    pub area: TilemarchArea,
    /// The number of floors, up to `TILEMARCH_MAX_FLOORS`. 0 means 1. Above floor 0, terrain 0 is open air.
    pub floors: u32,
    /// The levels from one floor to the next, from 2 to 65535. 0 means 4.
    pub storey: u32,
}

/// What blocks sight besides terrain, and what gives cover. A part whose flag is not set stays as the map has it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TilemarchSight {
    /// `sizeof(TilemarchSight)`.
    pub struct_size: u32,
    /// `TILEMARCH_SIGHT_*` flags.
    pub flags: u32,
    /// The height of an eye, below the storey. It makes sight three-dimensional. 0 is none, which floors take as 1.
    pub eye: u32,
    /// The length of `opaque_edges`.
    pub opaque_edge_count: u32,
    /// The length of `terrain_cover`, up to 65536.
    pub terrain_cover_count: u32,
    /// The length of `edge_cover`, up to 256.
    pub edge_cover_count: u32,
    /// The kinds of edge that block sight, each from 1. At first that is 1, the wall.
    pub opaque_edges: *const u8,
    /// The cover level of each terrain id. It is 0 for a terrain past the end.
    pub terrain_cover: *const u8,
    /// The cover level of each kind of edge. It must be 0 for kind 0, and is for a kind past the end.
    pub edge_cover: *const u8,
}

/// How a profile crosses one kind of edge or link. With only `kind` set, it is as if nothing were there.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchCrossing {
    /// From 1 to 255. A ghost lists 1, the wall.
    pub kind: u32,
    /// Added to the step or link, unweighted: a fence, a door or a ford.
    pub extra: i32,
    /// Unless it is 0, it stands in for the entry cost of the cell entered: a road. Up to 65535. Links ignore it.
    pub entry: u32,
    /// 0 or `TILEMARCH_CROSSING_EXHAUSTS`.
    pub flags: u32,
}

/// How one class of unit moves. A step costs `entry cost x weight + climb_cost x levels risen`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TilemarchProfile {
    /// `sizeof(TilemarchProfile)`.
    pub struct_size: u32,
    /// `TILEMARCH_PROFILE_*` flags.
    pub flags: u32,
    /// The weight of a straight or hex step, up to 65535. 0 means 1.
    pub straight: u32,
    /// The weight of a diagonal step, up to 65535. 0 means 1.
    pub diagonal: u32,
    /// A `TILEMARCH_CORNERS_*`.
    pub corners: u32,
    /// The most that a step may rise, up to 65535. Needs `TILEMARCH_PROFILE_HAS_CLIMB`.
    pub climb: u32,
    /// The most that a step may fall, up to 65535. Needs `TILEMARCH_PROFILE_HAS_DROP`.
    pub drop: u32,
    /// Added for each level risen.
    pub climb_cost: i32,
    /// Added to every step that begins in an enemy's zone of control.
    pub zone_leave_cost: i32,
    /// The length of `costs`, up to 65536. If it is 0, each terrain id is its own entry cost.
    pub cost_count: u32,
    /// The entry cost of each terrain id. 0 is impassable, and so is a terrain past the end.
    pub costs: *const u16,
    /// The risk of stepping out of one enemy's zone of control, up to 255.
    pub zone_leave_risk: u32,
    /// The length of `edges`, up to 255.
    pub edge_count: u32,
    /// The length of `exhausting`, up to 65536.
    pub exhausting_count: u32,
    /// The length of `pass_only`, up to 65536.
    pub pass_only_count: u32,
    /// The length of `risks`, up to 65536.
    pub risk_count: u32,
    /// The levels that a step needs clear of any surface overhead, up to 65535. 0 means 1.
    pub headroom: u32,
    /// The kinds of edge and link that it may cross, each once. Any other but 0 is barred.
    pub edges: *const TilemarchCrossing,
    /// The terrain ids that take all the points left to enter.
    pub exhausting: *const u16,
    /// The terrain ids that can be crossed but not stood on.
    pub pass_only: *const u16,
    /// The risk of entering each terrain id. It is 0 for a terrain past the end.
    pub risks: *const u8,
}

/// A unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchUnit {
    /// `sizeof(TilemarchUnit)`.
    pub struct_size: u32,
    /// `TILEMARCH_UNIT_*` flags.
    pub flags: u32,
    /// Where it stands: the lowest x and y that it covers.
    pub cell: TilemarchCell,
    /// Bit d is set if it hits at distance d, from 0 to 63: `1ull << 1 | 1ull << 2`, or `tilemarch_distances(1, 2)`.
    pub weapon: u64,
    /// Its team. Different teams are enemies unless allied.
    pub team: u32,
    /// How it moves. The profile must have been set.
    pub profile: u32,
    /// What it can spend in a turn.
    pub move_points: i32,
    /// It covers size x size cells, on square grids only. 0 means 1.
    pub size: u32,
    /// The `TILEMARCH_METRIC_*` that measures its weapon's distances.
    pub metric: u32,
    /// The most that a target may be above it, up to 65535. Needs `TILEMARCH_UNIT_HAS_UP`.
    pub up: u32,
    /// The most that a target may be below it, up to 65535. Needs `TILEMARCH_UNIT_HAS_DOWN`.
    pub down: u32,
    /// Unless it is 0, its weapon reaches 1 further for each `lob` levels by which it is higher. Up to 65535.
    pub lob: u32,
}

/// A wall between two cells that share a side.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchWall {
    /// The cell on one side.
    pub from: TilemarchCell,
    /// The cell on the other.
    pub to: TilemarchCell,
    /// `TILEMARCH_EDGE_*` flags. With none, the wall is put up both ways.
    pub flags: u32,
}

/// The edge between two neighbours, which may be diagonal.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchEdge {
    /// The cell that the step leaves.
    pub from: TilemarchCell,
    /// The cell that it enters.
    pub to: TilemarchCell,
    /// 0 is nothing and 1 is a wall. Each profile says what the kinds up to 255 mean to it.
    pub kind: u32,
    /// 0 for both ways, or `TILEMARCH_EDGE_ONE_WAY`.
    pub flags: u32,
}

/// A one-way ladder or teleporter.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchLink {
    /// Where it is entered.
    pub from: TilemarchCell,
    /// Where it leads.
    pub to: TilemarchCell,
    /// What it costs, 1 or more. Not read when the link is removed.
    pub cost: i32,
    /// `TILEMARCH_EDGE_REMOVE`, or `kind << TILEMARCH_LINK_KIND_SHIFT`. A kind other than 0 serves only the
    /// profiles that list it, and serves large units too.
    pub flags: u32,
}

/// A change to one cell for one query. If a cell is listed twice, the extras add up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchOverlayCell {
    /// A cell on the board.
    pub cell: TilemarchCell,
    /// Added, unweighted, to any step or link into the cell.
    pub extra: i32,
    /// 1 makes the cell impassable.
    pub closed: u32,
}

/// A question. The comment on each `TILEMARCH_QUERY_*` says which fields it reads.
/// The mover is `unit`, or if that is 0, a bare mover made of `start`, `profile` and `team`.
/// A flag, heuristic or list that the query cannot use is refused, not ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TilemarchRequest {
    /// `sizeof(TilemarchRequest)`.
    pub struct_size: u32,
    /// A `TILEMARCH_QUERY_*`.
    pub query: u32,
    /// `TILEMARCH_REQUEST_*` flags.
    pub flags: u32,
    /// The id of the unit that moves, or 0.
    pub unit: u32,
    /// Where a bare mover stands. For a unit, it is read only with `TILEMARCH_REQUEST_AS_START`.
    pub start: TilemarchCell,
    /// A bare mover's profile. For a unit, it is read only with `TILEMARCH_REQUEST_AS_PROFILE`.
    pub profile: u32,
    /// A bare mover's team.
    pub team: u32,
    /// The goal, cursor or target cell, or the origin of an AREA.
    pub goal: TilemarchCell,
    /// The most that the move may cost. Needs `TILEMARCH_REQUEST_HAS_BUDGET`.
    pub budget: i32,
    /// A route's points in each later turn. Needs `TILEMARCH_REQUEST_HAS_PER_TURN`.
    pub per_turn: i32,
    /// How far VISIBLE looks.
    pub radius: i32,
    /// A `TILEMARCH_HEURISTIC_*`, for PATH. One that overestimates is used as asked; see `proven`.
    pub heuristic: u32,
    /// The length of `ignore`.
    pub ignore_count: u32,
    /// The length of `overlay`.
    pub overlay_count: u32,
    /// The length of `targets`.
    pub target_count: u32,
    /// The length of `cells`.
    pub cell_count: u32,
    /// Ids of units that are absent for this query.
    pub ignore: *const u32,
    /// Cells that are closed or dearer for this query.
    pub overlay: *const TilemarchOverlayCell,
    /// Ids of the units to attack, see or take cover from.
    pub targets: *const u32,
    /// A field's goals, the arrow so far, or the move to validate.
    pub cells: *const TilemarchCell,
    /// What the unit can spend in a turn. Needs `TILEMARCH_REQUEST_AS_MOVE_POINTS`.
    pub move_points: i32,
    /// Bit d is set if the unit hits at distance d, from 0 to 31. Needs `TILEMARCH_REQUEST_AS_WEAPON`, or AREA.
    pub weapon_low: u32,
    /// Likewise, bit d - 32 for the distances from 32 to 63.
    pub weapon_high: u32,
    /// A what-if: those of `TILEMARCH_UNIT_NEEDS_SIGHT` and `TILEMARCH_UNIT_STATIONARY_WEAPON` that the unit has.
    pub weapon_flags_on: u32,
    /// Likewise, those that it lacks. A flag that is in neither stays as the map has it.
    pub weapon_flags_off: u32,
    /// The length of `only`.
    pub only_count: u32,
    /// Ids of the units that a threat counts, if they are enemies. Needs `TILEMARCH_REQUEST_HAS_ONLY`.
    pub only: *const u32,
    /// The length of `risk_cells`, and of `risks`. Needs `TILEMARCH_REQUEST_SAFEST`.
    pub risk_count: u32,
    /// The length of `values`: 0, or `cell_count`.
    pub value_count: u32,
    /// Cells that are risky to enter. The `cells` of a THREAT will do.
    pub risk_cells: *const TilemarchCell,
    /// The risk of each, from 0 to 255; those of one cell add up. The `values` of a THREAT will do.
    pub risks: *const i32,
    /// What each goal of a field costs to begin with, which may be negative.
    pub values: *const i32,
    /// A `TILEMARCH_METRIC_*`, for VISIBLE, for AREA, or with `TILEMARCH_REQUEST_AS_WEAPON`.
    pub metric: u32,
    /// As a unit's. Needs `TILEMARCH_REQUEST_HAS_UP`.
    pub up: u32,
    /// As a unit's. Needs `TILEMARCH_REQUEST_HAS_DOWN`.
    pub down: u32,
    /// As a unit's. Needs `TILEMARCH_REQUEST_AS_WEAPON`.
    pub lob: u32,
    /// A `TILEMARCH_SHAPE_*`, for AREA.
    pub shape: u32,
    /// Leave it 0.
    pub reserved: u32,
    /// A cell that a cone or a line points at, outside the column of its origin.
    pub aim: TilemarchCell,
}

/// Where a query's list is written: parallel arrays, any of which may be null.
/// A path is listed from its start, and an area by rising floor, y and x.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TilemarchBuffers {
    /// `sizeof(TilemarchBuffers)`.
    pub struct_size: u32,
    /// The length of each array that is not null.
    pub capacity: u32,
    /// The cells.
    pub cells: *mut TilemarchCell,
    /// Each cell's cost; its count for THREAT, its unit for THREAT_AT, its cover for COVER, and 0 for ATTACK,
    /// VISIBLE and AREA.
    pub values: *mut i32,
    /// Each cell's `TILEMARCH_MARK_*` bits.
    pub marks: *mut u8,
    /// In a field, the next step from each cell. On a goal, and for other queries, the cell itself.
    pub next: *mut TilemarchCell,
    /// A unit's id or 0: the target hit for ATTACK_FROM, the enemy for THREAT_AT, a unit seen by a whole team,
    /// or the unit on the cell for AREA.
    pub units: *mut u32,
    /// With `TILEMARCH_REQUEST_SAFEST`, the risk of the move to each cell. For COVER, how many see it. Else 0.
    pub risks: *mut i32,
}

/// What a query found. Fields that do not apply are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchResult {
    /// `sizeof(TilemarchResult)`, set by the caller.
    pub struct_size: u32,
    /// The status of this query.
    pub status: i32,
    /// A `TILEMARCH_OUTCOME_*`.
    pub outcome: u32,
    /// The length of the list, even if the buffers were too small for it.
    pub count: u32,
    /// In a batch, where the list begins in the buffers.
    pub offset: u32,
    /// The cost of the listed path.
    pub cost: i32,
    /// For APPROACH, the cost from the end of the path to a firing position.
    pub remaining: i32,
    /// For ROUTE, the number of turns, counting the present one.
    pub turns: u32,
    /// For VALIDATE, a `TILEMARCH_REASON_*`.
    pub reason: u32,
    /// For VALIDATE, the index in the move of the cell that cannot be entered or stopped on.
    pub step: u32,
    /// The unit that is in the way or holds the zone (GOAL_OCCUPIED, ILLEGAL), or the first target that can be hit (IN_RANGE).
    pub unit: u32,
    /// 1 unless a named heuristic may have missed a cheaper path.
    pub proven: u32,
    /// The `TILEMARCH_KERNEL_*` that searched. For profiling only: it may differ between releases.
    pub kernel: u32,
    /// The cells that the search visited. For profiling only, as `kernel` is.
    pub visited: u32,
    /// With `TILEMARCH_REQUEST_SAFEST`, the risk of the listed path.
    pub risk: i32,
    /// Always 0.
    pub reserved: u32,
}

/// One cell that A* visited.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TilemarchVisit {
    /// The cell.
    pub cell: TilemarchCell,
    /// The cost from the start. This, `h` and `f` are capped at 2147483647.
    pub g: i32,
    /// The estimate to the goal.
    pub h: i32,
    /// g + h.
    pub f: i32,
}
