//! The constants of the C ABI. Each is a plain literal: csbindgen drops or miscomputes expressions.

/// The ABI that this header describes. A library whose `tilemarch_abi_version` is the same or higher serves it.
pub const TILEMARCH_ABI_VERSION: u32 = 2;

/// Limit: cells along one side of a board.
pub const TILEMARCH_MAX_SIDE: u32 = 8192;
/// Limit: cells on all the floors of a board, and entries in any list that is passed in.
pub const TILEMARCH_MAX_CELLS: u32 = 16777216;
/// Limit: floors of a board.
pub const TILEMARCH_MAX_FLOORS: u32 = 16;
/// Limit: profiles are numbered from 0 to one less than this.
pub const TILEMARCH_MAX_PROFILES: u32 = 256;
/// Limit: teams are numbered from 0 to one less than this.
pub const TILEMARCH_MAX_TEAMS: u32 = 256;
/// Limit: units on a map.
pub const TILEMARCH_MAX_UNITS: u32 = 65535;
/// Limit: cells along one side of a unit.
pub const TILEMARCH_MAX_UNIT_SIZE: u32 = 8;
/// Limit: the radius of `TILEMARCH_QUERY_VISIBLE`, once it is cut to what the board can hold.
pub const TILEMARCH_MAX_RADIUS: u32 = 255;
/// Limit: the distance that a `tilemarch_grid_*` list may span. No two cells of a board are so far apart.
pub const TILEMARCH_MAX_SPAN: u32 = 16384;
/// Limit: the ways to one cell that `TILEMARCH_REQUEST_SAFEST` may weigh, each riskier and cheaper than the last.
pub const TILEMARCH_MAX_LABELS_A_CELL: u32 = 1024;
/// Limit: such ways to all cells together, besides the first to each.
pub const TILEMARCH_MAX_SPARE_LABELS: u32 = 2097152;

/// Status: the call succeeded.
pub const TILEMARCH_OK: i32 = 0;
/// Status: a required pointer is null.
pub const TILEMARCH_ERROR_NULL_POINTER: i32 = 1;
/// Status: a handle is zero, destroyed, of the other kind, or was never given out.
pub const TILEMARCH_ERROR_BAD_HANDLE: i32 = 2;
/// Status: another thread is using the map or searcher.
pub const TILEMARCH_ERROR_BUSY: i32 = 3;
/// Status: a value is out of its range or makes no sense here.
pub const TILEMARCH_ERROR_INVALID_ARGUMENT: i32 = 4;
/// Status: a cell, area or unit is not wholly on the board.
pub const TILEMARCH_ERROR_OFF_BOARD: i32 = 5;
/// Status: the profile has not been set on this map.
pub const TILEMARCH_ERROR_UNKNOWN_PROFILE: i32 = 6;
/// Status: no unit on this map has that id.
pub const TILEMARCH_ERROR_UNKNOWN_UNIT: i32 = 7;
/// Status: a unit would stand on another.
pub const TILEMARCH_ERROR_OCCUPIED: i32 = 8;
/// Status: a size or count is past a `TILEMARCH_MAX_*` limit.
pub const TILEMARCH_ERROR_LIMIT: i32 = 9;
/// Status: the buffer is too short. Nothing was written to it, and the count needed is reported.
pub const TILEMARCH_ERROR_BUFFER_TOO_SMALL: i32 = 10;
/// Status: the answer holds a cost past 2147483647.
pub const TILEMARCH_ERROR_COST_OVERFLOW: i32 = 11;
/// Status: memory could not be had.
pub const TILEMARCH_ERROR_OUT_OF_MEMORY: i32 = 12;
/// Status: a flag, constant or field comes from a later version than this library.
pub const TILEMARCH_ERROR_UNSUPPORTED: i32 = 13;
/// Status: the searcher does not hold the result, range or trace that was asked for.
pub const TILEMARCH_ERROR_NO_RESULT: i32 = 14;
/// Status: a bug in Tilemarch. Please report the message.
pub const TILEMARCH_ERROR_INTERNAL: i32 = 15;
/// Status: the unit that a query is about is absent.
pub const TILEMARCH_ERROR_ABSENT_UNIT: i32 = 16;
/// Status: a saved map is cut short.
pub const TILEMARCH_ERROR_TRUNCATED_DATA: i32 = 17;
/// Status: the bytes are not a saved map, or have changed since it was saved.
pub const TILEMARCH_ERROR_DAMAGED_DATA: i32 = 18;
/// Status: a saved map uses something from a later version than this library.
pub const TILEMARCH_ERROR_NEWER_DATA: i32 = 19;

/// Grid: squares with four neighbours. Distance is Manhattan.
pub const TILEMARCH_GRID_SQUARE4: u32 = 0;
/// Grid: squares with eight neighbours. Distance is Chebyshev.
pub const TILEMARCH_GRID_SQUARE8: u32 = 1;
/// Grid: hexes, odd rows shifted half a cell toward +x. Both of Unity's hex Tilemaps use this.
pub const TILEMARCH_GRID_HEX_ODD_R: u32 = 2;
/// Grid: hexes, even rows shifted half a cell toward +x.
pub const TILEMARCH_GRID_HEX_EVEN_R: u32 = 3;
/// Grid: hexes, odd columns shifted half a cell toward +y.
pub const TILEMARCH_GRID_HEX_ODD_Q: u32 = 4;
/// Grid: hexes, even columns shifted half a cell toward +y.
pub const TILEMARCH_GRID_HEX_EVEN_Q: u32 = 5;

/// Metric: the fewest steps on the grid. Hexes have no other.
pub const TILEMARCH_METRIC_GRID: u32 = 0;
/// Metric: dx + dy.
pub const TILEMARCH_METRIC_MANHATTAN: u32 = 1;
/// Metric: the greater of dx and dy.
pub const TILEMARCH_METRIC_CHEBYSHEV: u32 = 2;
/// Metric: the greater of dx and dy, plus half the lesser, rounded down.
pub const TILEMARCH_METRIC_ALTERNATING: u32 = 3;
/// Metric: the straight line, rounded to the nearest whole.
pub const TILEMARCH_METRIC_ROUND: u32 = 4;

/// Add it to the grid of a `tilemarch_grid_*` call for two cells of one board, whatever their floors. A distance is
/// then between their columns, and a line keeps to the floor of its start.
pub const TILEMARCH_GEOMETRY_FLOORS: u32 = 256;
/// Add `metric << TILEMARCH_GEOMETRY_METRIC_SHIFT` to the grid, for a distance or the cells within one.
pub const TILEMARCH_GEOMETRY_METRIC_SHIFT: u32 = 16;

/// Sight flag: `eye` is set.
pub const TILEMARCH_SIGHT_HAS_EYE: u32 = 1;
/// Sight flag: `opaque_edges` is set. An empty list is real.
pub const TILEMARCH_SIGHT_HAS_OPAQUE_EDGES: u32 = 2;
/// Sight flag: `terrain_cover` and `edge_cover` are set. An empty list is real.
pub const TILEMARCH_SIGHT_HAS_COVER: u32 = 4;

/// Corners: a diagonal step needs both ways round it to be legal.
pub const TILEMARCH_CORNERS_STRICT: u32 = 0;
/// Corners: a diagonal step needs one way round it to be legal.
pub const TILEMARCH_CORNERS_ONE_SIDE: u32 = 1;
/// Corners: a diagonal step needs only one way round it without a wall.
pub const TILEMARCH_CORNERS_FREE: u32 = 2;

/// Profile flag: friends are obstacles. By default they can be crossed.
pub const TILEMARCH_PROFILE_FRIENDS_BLOCK: u32 = 1;
/// Profile flag: enemies can be crossed. By default they are obstacles.
pub const TILEMARCH_PROFILE_CROSS_ENEMIES: u32 = 2;
/// Profile flag: entering an enemy's zone of control ends the move.
pub const TILEMARCH_PROFILE_ZONE_STOPS: u32 = 4;
/// Profile flag: `climb` is set. By default there is no limit.
pub const TILEMARCH_PROFILE_HAS_CLIMB: u32 = 8;
/// Profile flag: `drop` is set. By default there is no limit.
pub const TILEMARCH_PROFILE_HAS_DROP: u32 = 16;
/// Profile flag: any step is affordable while a point is left, so a cost may pass the budget.
pub const TILEMARCH_PROFILE_LAST_STEP: u32 = 32;
/// Profile flag: a step within the zone of one enemy takes all the points left.
pub const TILEMARCH_PROFILE_ZONE_EXHAUSTS: u32 = 64;
/// Profile flag: a step from a zone into a zone, of one enemy or two, is forbidden.
pub const TILEMARCH_PROFILE_ZONE_BARS: u32 = 128;

/// Crossing flag: the step or link takes all the points left.
pub const TILEMARCH_CROSSING_EXHAUSTS: u32 = 1;

/// Preparation: the profile has not been prepared.
pub const TILEMARCH_PREPARATION_NONE: u32 = 0;
/// Preparation: queries use it.
pub const TILEMARCH_PREPARATION_READY: u32 = 1;
/// Preparation: an edit has outdated it beyond a quick repair. Queries are still right, but may be slower.
pub const TILEMARCH_PREPARATION_STALE: u32 = 2;

/// Unit flag: it has no zone of control.
pub const TILEMARCH_UNIT_NO_ZONE: u32 = 1;
/// Unit flag: its weapon needs sight of the target.
pub const TILEMARCH_UNIT_NEEDS_SIGHT: u32 = 2;
/// Unit flag: its weapon cannot be used after moving.
pub const TILEMARCH_UNIT_STATIONARY_WEAPON: u32 = 4;
/// Unit flag: it is off the board for now. It keeps its id, every query ignores it, and its cell may be any.
pub const TILEMARCH_UNIT_ABSENT: u32 = 8;
/// Unit flag: its zone covers only the cells that it could step to, and so stops at walls and cliffs.
pub const TILEMARCH_UNIT_ZONE_BY_STEP: u32 = 16;
/// Unit flag: on squares, it also looks and is seen round the ends of a wall beside it.
pub const TILEMARCH_UNIT_PEEKS: u32 = 32;
/// Unit flag: `up` is set. By default there is no limit.
pub const TILEMARCH_UNIT_HAS_UP: u32 = 64;
/// Unit flag: `down` is set. By default there is no limit.
pub const TILEMARCH_UNIT_HAS_DOWN: u32 = 128;

/// Wall or link flag: take it away. Taking away what is not there does nothing.
pub const TILEMARCH_EDGE_REMOVE: u32 = 1;
/// Wall or edge flag: only the step from `from` to `to` is meant, as for a ledge. Links are always one way.
pub const TILEMARCH_EDGE_ONE_WAY: u32 = 2;
/// A link's flags hold its kind, from 0 to 255, as `kind << TILEMARCH_LINK_KIND_SHIFT`.
pub const TILEMARCH_LINK_KIND_SHIFT: u32 = 8;

/// Query: a cheapest move to `goal`, within `budget` if there is one.
/// Lists the path from start to goal, with running costs.
/// Outcome: FOUND, PARTIAL, UNREACHABLE, GOAL_OFF_BOARD, GOAL_IMPASSABLE or GOAL_OCCUPIED.
pub const TILEMARCH_QUERY_PATH: u32 = 0;
/// Query: every position within `budget`, which defaults to a unit's move points, and to no limit for a bare
/// mover. Lists them with their costs, and marks the stops.
pub const TILEMARCH_QUERY_RANGE: u32 = 1;
/// Query: the path to `goal`, stop or not, read from the searcher's last range without a search.
/// It takes no mover, and does not look at the map. Outcome: FOUND or UNREACHABLE.
/// A range is kept until the next RANGE. `TILEMARCH_REQUEST_CURRENT` asks whether it still holds.
pub const TILEMARCH_QUERY_RANGE_PATH: u32 = 2;
/// Query: this turn's best move for `unit` toward attacking one of `targets`.
/// Lists the path and sets `remaining`. Outcome: IN_RANGE, CLOSER, BLOCKED, PARTIAL or UNREACHABLE.
pub const TILEMARCH_QUERY_APPROACH: u32 = 3;
/// Query: lists every cell that `unit` can hit this turn.
pub const TILEMARCH_QUERY_ATTACK: u32 = 4;
/// Query: lists the stops, with their costs, from which `unit` can hit a unit in `targets` this
/// turn, or the cell `goal` if `targets` is empty. A stop is listed once for each target that it hits,
/// in the order of `targets`, and the buffers' `units` says which.
pub const TILEMARCH_QUERY_ATTACK_FROM: u32 = 5;
/// Query: lists the cells that enemies of `team` can hit; each value is how many can.
/// If `unit` is set, its team is meant and it is ignored, so that it shields nothing.
pub const TILEMARCH_QUERY_THREAT: u32 = 6;
/// Query: as THREAT, for the one cell `goal`. Lists where those enemies stand; each value is a unit's id.
pub const TILEMARCH_QUERY_THREAT_AT: u32 = 7;
/// Query: lists every position from which one of the goals in `cells` can be reached, with the cost to
/// the nearest and the next step. Zones are left out, and `start` is not read. Each goal begins at its
/// item of `values`, or 0. A `budget` leaves out what costs more than that above the lowest of them.
pub const TILEMARCH_QUERY_FIELD: u32 = 8;
/// Query: a path to `goal` over several turns, with `budget` points now and `per_turn` afterwards; both
/// default to a unit's move points. Lists the cells once each, with the cost within their turn, and marks
/// where each turn ends. Sets `turns`, and `cost` to that of the last. Outcomes are those of PATH.
pub const TILEMARCH_QUERY_ROUTE: u32 = 9;
/// Query: the arrow in `cells` after the cursor moves to `goal`. `budget` is as for RANGE.
/// An empty arrow is the start alone. `cells` may be the buffer that the new arrow is written to.
/// Outcome: FOUND, or UNREACHABLE with the arrow unchanged.
pub const TILEMARCH_QUERY_STEER: u32 = 10;
/// Query: checks the move in `cells`, which begins with the start. `budget` is as for RANGE.
/// Outcome: LEGAL, or ILLEGAL with `reason` and `step`. Lists the move up to its last legal stop.
pub const TILEMARCH_QUERY_VALIDATE: u32 = 11;
/// Query: whether `unit`, or the cell `start`, sees the one unit in `targets`, or the cell `goal` if
/// `targets` is empty. Outcome: SEEN or HIDDEN.
pub const TILEMARCH_QUERY_SIGHT: u32 = 12;
/// Query: lists the cells within `radius`, by `metric`, that `unit`, or the cell `start`, sees.
pub const TILEMARCH_QUERY_VISIBLE: u32 = 13;
/// Query: lists the surfaces that an effect of `shape` covers from the cell `goal`; the buffers' `units` has the unit
/// on each. It reaches as a weapon does, by `weapon_low`, `weapon_high`, `metric`, `up` and `down`, and needs sight if
/// `weapon_flags_on` says so. The one what-if that it takes is `TILEMARCH_REQUEST_AS_START`.
pub const TILEMARCH_QUERY_AREA: u32 = 14;
/// Query: lists each stop within `budget`, which is as for RANGE. Each value is its least cover against those of
/// `targets` that see it there, and the buffers' `risks` says how many do. Where none does, both are 0.
pub const TILEMARCH_QUERY_COVER: u32 = 15;

/// Shape: every cell at the effect's distances.
pub const TILEMARCH_SHAPE_BURST: u32 = 0;
/// Shape: those at most 45 degrees from `aim`, or 30 on hexes.
pub const TILEMARCH_SHAPE_CONE: u32 = 1;
/// Shape: those no further to the side than half as far as they are ahead. On hexes it is a cone.
pub const TILEMARCH_SHAPE_NARROW_CONE: u32 = 2;
/// Shape: those that the ray through `aim` crosses.
pub const TILEMARCH_SHAPE_LINE: u32 = 3;

/// Request flag: `budget` is set. A budget of 0 is real.
pub const TILEMARCH_REQUEST_HAS_BUDGET: u32 = 1;
/// Request flag, for ROUTE: `per_turn` is set.
pub const TILEMARCH_REQUEST_HAS_PER_TURN: u32 = 2;
/// Request flag, for PATH and APPROACH: if the goal, or an attack, cannot be had, go to the nearest stop.
pub const TILEMARCH_REQUEST_NEAREST: u32 = 4;
/// Request flag, for PATH: any cheapest path will do, which spares a large uniform map the settling of ties.
pub const TILEMARCH_REQUEST_ANY_OPTIMAL: u32 = 8;
/// Request flag, for PATH: run plain A* and record it for `tilemarch_trace_fetch`.
pub const TILEMARCH_REQUEST_TRACE: u32 = 16;
/// Request flag, a what-if: `unit` stands at `start`. A what-if holds for this query alone. It gives the answer
/// that the same edit to the map would, and is refused where that edit would be.
pub const TILEMARCH_REQUEST_AS_START: u32 = 32;
/// Request flag, a what-if: `unit` has `profile`.
pub const TILEMARCH_REQUEST_AS_PROFILE: u32 = 64;
/// Request flag, a what-if: `unit` has `move_points`.
pub const TILEMARCH_REQUEST_AS_MOVE_POINTS: u32 = 128;
/// Request flag, a what-if: `unit` hits at the distances in `weapon_low` and `weapon_high`, and its weapon has
/// the request's `metric`, `up`, `down` and `lob`.
pub const TILEMARCH_REQUEST_AS_WEAPON: u32 = 256;
/// Request flag, for THREAT and THREAT_AT: `only` is set. An empty list is real.
pub const TILEMARCH_REQUEST_HAS_ONLY: u32 = 512;
/// Request flag, for THREAT and THREAT_AT: each attacker is worked out as if its friends were absent.
pub const TILEMARCH_REQUEST_FRIENDS_MOVE: u32 = 1024;
/// Request flag, for APPROACH, ATTACK_FROM and COVER, in place of `targets`: all enemies, by rising floor, y and x.
pub const TILEMARCH_REQUEST_ALL_ENEMIES: u32 = 2048;
/// Request flag, for VISIBLE: every unit of `team`, or of the team of `unit`, looks, and so do their allies.
/// The buffers' `units` names each unit that is seen once, at the first of its cells in the list.
pub const TILEMARCH_REQUEST_WHOLE_TEAM: u32 = 4096;
/// Request flag, for RANGE_PATH: the outcome is STALE if the map has been edited or loaded since the range, or is
/// another. A copy of the map as it was, such as an undo makes, will do.
pub const TILEMARCH_REQUEST_CURRENT: u32 = 8192;
/// Request flag, for ATTACK_FROM: an empty `targets` is real, and does not mean the cell `goal`.
pub const TILEMARCH_REQUEST_HAS_TARGETS: u32 = 16384;
/// Request flag, for PATH, RANGE and APPROACH: choose the moves with the least risk, and of those the cheapest.
/// What can be reached stays the same. It cannot be had with a named heuristic or a trace.
pub const TILEMARCH_REQUEST_SAFEST: u32 = 32768;
/// Request flag, for AREA or with `TILEMARCH_REQUEST_AS_WEAPON`: `up` is set.
pub const TILEMARCH_REQUEST_HAS_UP: u32 = 65536;
/// Request flag, likewise: `down` is set.
pub const TILEMARCH_REQUEST_HAS_DOWN: u32 = 131072;
/// Request flag, for VISIBLE: also list the opaque cells that border on what is seen, such as all the walls of a room.
pub const TILEMARCH_REQUEST_LIT_WALLS: u32 = 262144;
/// Request flag, for SIGHT and VISIBLE: other units' cells are opaque.
pub const TILEMARCH_REQUEST_UNITS_BLOCK: u32 = 524288;

/// Heuristic: picked for the map, and always admissible.
pub const TILEMARCH_HEURISTIC_AUTO: u32 = 0;
/// Heuristic: dx + dy.
pub const TILEMARCH_HEURISTIC_MANHATTAN: u32 = 1;
/// Heuristic: the straight line.
pub const TILEMARCH_HEURISTIC_EUCLIDEAN: u32 = 2;
/// Heuristic: the greater of dx and dy.
pub const TILEMARCH_HEURISTIC_CHEBYSHEV: u32 = 3;
/// Heuristic: diagonal steps, then straight ones, at the profile's weights.
pub const TILEMARCH_HEURISTIC_OCTILE: u32 = 4;
/// Heuristic: none, which is Dijkstra's search.
pub const TILEMARCH_HEURISTIC_NONE: u32 = 5;

/// Outcome: the query failed; see the status.
pub const TILEMARCH_OUTCOME_NONE: u32 = 0;
/// Outcome: the path was found, or the area was listed.
pub const TILEMARCH_OUTCOME_FOUND: u32 = 1;
/// Outcome: the path leads to the stop nearest to the goal, or to a target.
pub const TILEMARCH_OUTCOME_PARTIAL: u32 = 2;
/// Outcome: no legal move gets there.
pub const TILEMARCH_OUTCOME_UNREACHABLE: u32 = 3;
/// Outcome: the goal is outside the board.
pub const TILEMARCH_OUTCOME_GOAL_OFF_BOARD: u32 = 4;
/// Outcome: the mover does not fit on the goal.
pub const TILEMARCH_OUTCOME_GOAL_IMPASSABLE: u32 = 5;
/// Outcome: another unit is on the goal, or it is terrain that is only crossed.
pub const TILEMARCH_OUTCOME_GOAL_OCCUPIED: u32 = 6;
/// Outcome: the unit can attack from the end of the path.
pub const TILEMARCH_OUTCOME_IN_RANGE: u32 = 7;
/// Outcome: the path ends as close to an attack as this turn allows.
pub const TILEMARCH_OUTCOME_CLOSER: u32 = 8;
/// Outcome: units bar every way, and the path queues behind them.
pub const TILEMARCH_OUTCOME_BLOCKED: u32 = 9;
/// Outcome: the move is legal.
pub const TILEMARCH_OUTCOME_LEGAL: u32 = 10;
/// Outcome: the move is not legal.
pub const TILEMARCH_OUTCOME_ILLEGAL: u32 = 11;
/// Outcome: there is a line of sight.
pub const TILEMARCH_OUTCOME_SEEN: u32 = 12;
/// Outcome: there is no line of sight.
pub const TILEMARCH_OUTCOME_HIDDEN: u32 = 13;
/// Outcome: the map has been edited since the last range.
pub const TILEMARCH_OUTCOME_STALE: u32 = 14;

/// Reason: the move is not illegal.
pub const TILEMARCH_REASON_NONE: u32 = 0;
/// Reason: the move is empty or does not begin at the start. Of several reasons, the lowest is given.
pub const TILEMARCH_REASON_WRONG_START: u32 = 1;
/// Reason: the step follows one that ended in a zone of control, or `TILEMARCH_PROFILE_ZONE_BARS` forbids it.
pub const TILEMARCH_REASON_ZONE: u32 = 2;
/// Reason: the step leaves the board.
pub const TILEMARCH_REASON_OFF_BOARD: u32 = 3;
/// Reason: the two cells are neither neighbours nor linked.
pub const TILEMARCH_REASON_NOT_ADJACENT: u32 = 4;
/// Reason: the cell entered is impassable or closed.
pub const TILEMARCH_REASON_IMPASSABLE: u32 = 5;
/// Reason: the step rises or falls too far.
pub const TILEMARCH_REASON_TOO_STEEP: u32 = 6;
/// Reason: the step crosses a wall or other barred edge, or a large unit would straddle one.
pub const TILEMARCH_REASON_WALL: u32 = 7;
/// Reason: a diagonal step breaks the corner rule.
pub const TILEMARCH_REASON_CORNER: u32 = 8;
/// Reason: a unit bars the step.
pub const TILEMARCH_REASON_UNIT: u32 = 9;
/// Reason: the step takes the move past its budget.
pub const TILEMARCH_REASON_OVER_BUDGET: u32 = 10;
/// Reason: the move ends on another unit, or on terrain that is only crossed.
pub const TILEMARCH_REASON_NOT_A_STOP: u32 = 11;

/// Mark, in a range or among the stops of ATTACK_FROM: the mover may end its move here.
pub const TILEMARCH_MARK_STOP: u8 = 1;
/// Mark, in a route: a turn ends here and the next begins. On the start, the first turn is spent waiting.
pub const TILEMARCH_MARK_TURN_END: u8 = 2;

/// Kernels: the fastest that the processor allows. All three choices give the same answers.
pub const TILEMARCH_KERNELS_FASTEST: u32 = 0;
/// Kernels: none that needs a processor extension.
pub const TILEMARCH_KERNELS_PORTABLE: u32 = 1;
/// Kernels: the general loop alone, to rule the others out in a bug report.
pub const TILEMARCH_KERNELS_GENERAL: u32 = 2;

/// Kernel: no search was needed.
pub const TILEMARCH_KERNEL_NONE: u32 = 0;
/// Kernel: the general best-first loop, which knows every rule.
pub const TILEMARCH_KERNEL_GENERAL: u32 = 1;
/// Kernel: the bit-parallel wavefront.
pub const TILEMARCH_KERNEL_WAVEFRONT: u32 = 2;
/// Kernel: bucket-queue search.
pub const TILEMARCH_KERNEL_BUCKETS: u32 = 3;
/// Kernel: jump point search.
pub const TILEMARCH_KERNEL_JUMP: u32 = 4;
/// Kernel: sweeps over rows of labels.
pub const TILEMARCH_KERNEL_SWEEP: u32 = 5;
