// Tilemarch: movement for tactics games. MIT licence. Generated from src/ffi; do not edit.
//
// Make a map, give it terrain and a profile, make a searcher, then call tilemarch_query_run.
//
// Status    Functions return TILEMARCH_OK or a TILEMARCH_ERROR_*, and tilemarch_error_message names the
//           cause. A call that fails changes no map and writes no out_ value but a count; a result gets the
//           status. "No path" is an outcome, not an error.
// Structs   Zero a struct that begins with struct_size, then set that field to its sizeof. Zero is the
//           default of every other field. The size from any earlier header works, and so does that from a
//           later one while the later fields are zero. Too small a size is INVALID_ARGUMENT.
// Memory    The library keeps no pointer of yours after a call. (NULL, 0) is a valid empty list.
// Handles   A handle is a checked id. A stale, foreign or zero one is TILEMARCH_ERROR_BAD_HANDLE.
//           Maps and searchers can be destroyed in any order, on any thread.
// Threads   A map takes many queries or one edit at a time, and a searcher one call at a time. The call
//           that loses gets TILEMARCH_ERROR_BUSY and never waits. Give each thread its own searcher.

#ifndef TILEMARCH_H
#define TILEMARCH_H

#include <stddef.h>
#include <stdint.h>

// The ABI that this header describes. A library whose `tilemarch_abi_version` is the same or higher serves it.
#define TILEMARCH_ABI_VERSION 2

// Limit: cells along one side of a board.
#define TILEMARCH_MAX_SIDE 8192

// Limit: cells on all the floors of a board, and entries in any list that is passed in.
#define TILEMARCH_MAX_CELLS 16777216

// Limit: floors of a board.
#define TILEMARCH_MAX_FLOORS 16

// Limit: profiles are numbered from 0 to one less than this.
#define TILEMARCH_MAX_PROFILES 256

// Limit: teams are numbered from 0 to one less than this.
#define TILEMARCH_MAX_TEAMS 256

// Limit: units on a map.
#define TILEMARCH_MAX_UNITS 65535

// Limit: cells along one side of a unit.
#define TILEMARCH_MAX_UNIT_SIZE 8

// Limit: the radius of `TILEMARCH_QUERY_VISIBLE`, once it is cut to what the board can hold.
#define TILEMARCH_MAX_RADIUS 255

// Limit: the distance that a `tilemarch_grid_*` list may span. No two cells of a board are so far apart.
#define TILEMARCH_MAX_SPAN 16384

// Limit: the ways to one cell that `TILEMARCH_REQUEST_SAFEST` may weigh, each riskier and cheaper than the last.
#define TILEMARCH_MAX_LABELS_A_CELL 1024

// Limit: such ways to all cells together, besides the first to each.
#define TILEMARCH_MAX_SPARE_LABELS 2097152

// Status: the call succeeded.
#define TILEMARCH_OK 0

// Status: a required pointer is null.
#define TILEMARCH_ERROR_NULL_POINTER 1

// Status: a handle is zero, destroyed, of the other kind, or was never given out.
#define TILEMARCH_ERROR_BAD_HANDLE 2

// Status: another thread is using the map or searcher.
#define TILEMARCH_ERROR_BUSY 3

// Status: a value is out of its range or makes no sense here.
#define TILEMARCH_ERROR_INVALID_ARGUMENT 4

// Status: a cell, area or unit is not wholly on the board.
#define TILEMARCH_ERROR_OFF_BOARD 5

// Status: the profile has not been set on this map.
#define TILEMARCH_ERROR_UNKNOWN_PROFILE 6

// Status: no unit on this map has that id.
#define TILEMARCH_ERROR_UNKNOWN_UNIT 7

// Status: a unit would stand on another.
#define TILEMARCH_ERROR_OCCUPIED 8

// Status: a size or count is past a `TILEMARCH_MAX_*` limit.
#define TILEMARCH_ERROR_LIMIT 9

// Status: the buffer is too short. Nothing was written to it, and the count needed is reported.
#define TILEMARCH_ERROR_BUFFER_TOO_SMALL 10

// Status: the answer holds a cost past 2147483647.
#define TILEMARCH_ERROR_COST_OVERFLOW 11

// Status: memory could not be had.
#define TILEMARCH_ERROR_OUT_OF_MEMORY 12

// Status: a flag, constant or field comes from a later version than this library.
#define TILEMARCH_ERROR_UNSUPPORTED 13

// Status: the searcher does not hold the result, range or trace that was asked for.
#define TILEMARCH_ERROR_NO_RESULT 14

// Status: a bug in Tilemarch. Please report the message.
#define TILEMARCH_ERROR_INTERNAL 15

// Status: the unit that a query is about is absent.
#define TILEMARCH_ERROR_ABSENT_UNIT 16

// Status: a saved map is cut short.
#define TILEMARCH_ERROR_TRUNCATED_DATA 17

// Status: the bytes are not a saved map, or have changed since it was saved.
#define TILEMARCH_ERROR_DAMAGED_DATA 18

// Status: a saved map uses something from a later version than this library.
#define TILEMARCH_ERROR_NEWER_DATA 19

// Grid: squares with four neighbours. Distance is Manhattan.
#define TILEMARCH_GRID_SQUARE4 0

// Grid: squares with eight neighbours. Distance is Chebyshev.
#define TILEMARCH_GRID_SQUARE8 1

// Grid: hexes, odd rows shifted half a cell toward +x. Both of Unity's hex Tilemaps use this.
#define TILEMARCH_GRID_HEX_ODD_R 2

// Grid: hexes, even rows shifted half a cell toward +x.
#define TILEMARCH_GRID_HEX_EVEN_R 3

// Grid: hexes, odd columns shifted half a cell toward +y.
#define TILEMARCH_GRID_HEX_ODD_Q 4

// Grid: hexes, even columns shifted half a cell toward +y.
#define TILEMARCH_GRID_HEX_EVEN_Q 5

// Metric: the fewest steps on the grid. Hexes have no other.
#define TILEMARCH_METRIC_GRID 0

// Metric: dx + dy.
#define TILEMARCH_METRIC_MANHATTAN 1

// Metric: the greater of dx and dy.
#define TILEMARCH_METRIC_CHEBYSHEV 2

// Metric: the greater of dx and dy, plus half the lesser, rounded down.
#define TILEMARCH_METRIC_ALTERNATING 3

// Metric: the straight line, rounded to the nearest whole.
#define TILEMARCH_METRIC_ROUND 4

// Add it to the grid of a `tilemarch_grid_*` call for two cells of one board, whatever their floors. A distance is
// then between their columns, and a line keeps to the floor of its start.
#define TILEMARCH_GEOMETRY_FLOORS 256

// Add `metric << TILEMARCH_GEOMETRY_METRIC_SHIFT` to the grid, for a distance or the cells within one.
#define TILEMARCH_GEOMETRY_METRIC_SHIFT 16

// Sight flag: `eye` is set.
#define TILEMARCH_SIGHT_HAS_EYE 1

// Sight flag: `opaque_edges` is set. An empty list is real.
#define TILEMARCH_SIGHT_HAS_OPAQUE_EDGES 2

// Sight flag: `terrain_cover` and `edge_cover` are set. An empty list is real.
#define TILEMARCH_SIGHT_HAS_COVER 4

// Corners: a diagonal step needs both ways round it to be legal.
#define TILEMARCH_CORNERS_STRICT 0

// Corners: a diagonal step needs one way round it to be legal.
#define TILEMARCH_CORNERS_ONE_SIDE 1

// Corners: a diagonal step needs only one way round it without a wall.
#define TILEMARCH_CORNERS_FREE 2

// Profile flag: friends are obstacles. By default they can be crossed.
#define TILEMARCH_PROFILE_FRIENDS_BLOCK 1

// Profile flag: enemies can be crossed. By default they are obstacles.
#define TILEMARCH_PROFILE_CROSS_ENEMIES 2

// Profile flag: entering an enemy's zone of control ends the move.
#define TILEMARCH_PROFILE_ZONE_STOPS 4

// Profile flag: `climb` is set. By default there is no limit.
#define TILEMARCH_PROFILE_HAS_CLIMB 8

// Profile flag: `drop` is set. By default there is no limit.
#define TILEMARCH_PROFILE_HAS_DROP 16

// Profile flag: any step is affordable while a point is left, so a cost may pass the budget.
#define TILEMARCH_PROFILE_LAST_STEP 32

// Profile flag: a step within the zone of one enemy takes all the points left.
#define TILEMARCH_PROFILE_ZONE_EXHAUSTS 64

// Profile flag: a step from a zone into a zone, of one enemy or two, is forbidden.
#define TILEMARCH_PROFILE_ZONE_BARS 128

// Crossing flag: the step or link takes all the points left.
#define TILEMARCH_CROSSING_EXHAUSTS 1

// Preparation: the profile has not been prepared.
#define TILEMARCH_PREPARATION_NONE 0

// Preparation: queries use it.
#define TILEMARCH_PREPARATION_READY 1

// Preparation: an edit has outdated it beyond a quick repair. Queries are still right, but may be slower.
#define TILEMARCH_PREPARATION_STALE 2

// Unit flag: it has no zone of control.
#define TILEMARCH_UNIT_NO_ZONE 1

// Unit flag: its weapon needs sight of the target.
#define TILEMARCH_UNIT_NEEDS_SIGHT 2

// Unit flag: its weapon cannot be used after moving.
#define TILEMARCH_UNIT_STATIONARY_WEAPON 4

// Unit flag: it is off the board for now. It keeps its id, every query ignores it, and its cell may be any.
#define TILEMARCH_UNIT_ABSENT 8

// Unit flag: its zone covers only the cells that it could step to, and so stops at walls and cliffs.
#define TILEMARCH_UNIT_ZONE_BY_STEP 16

// Unit flag: on squares, it also looks and is seen round the ends of a wall beside it.
#define TILEMARCH_UNIT_PEEKS 32

// Unit flag: `up` is set. By default there is no limit.
#define TILEMARCH_UNIT_HAS_UP 64

// Unit flag: `down` is set. By default there is no limit.
#define TILEMARCH_UNIT_HAS_DOWN 128

// Wall or link flag: take it away. Taking away what is not there does nothing.
#define TILEMARCH_EDGE_REMOVE 1

// Wall or edge flag: only the step from `from` to `to` is meant, as for a ledge. Links are always one way.
#define TILEMARCH_EDGE_ONE_WAY 2

// A link's flags hold its kind, from 0 to 255, as `kind << TILEMARCH_LINK_KIND_SHIFT`.
#define TILEMARCH_LINK_KIND_SHIFT 8

// Query: a cheapest move to `goal`, within `budget` if there is one.
// Lists the path from start to goal, with running costs.
// Outcome: FOUND, PARTIAL, UNREACHABLE, GOAL_OFF_BOARD, GOAL_IMPASSABLE or GOAL_OCCUPIED.
#define TILEMARCH_QUERY_PATH 0

// Query: every position within `budget`, which defaults to a unit's move points, and to no limit for a bare
// mover. Lists them with their costs, and marks the stops.
#define TILEMARCH_QUERY_RANGE 1

// Query: the path to `goal`, stop or not, read from the searcher's last range without a search.
// It takes no mover, and does not look at the map. Outcome: FOUND or UNREACHABLE.
// A range is kept until the next RANGE. `TILEMARCH_REQUEST_CURRENT` asks whether it still holds.
#define TILEMARCH_QUERY_RANGE_PATH 2

// Query: this turn's best move for `unit` toward attacking one of `targets`.
// Lists the path and sets `remaining`. Outcome: IN_RANGE, CLOSER, BLOCKED, PARTIAL or UNREACHABLE.
#define TILEMARCH_QUERY_APPROACH 3

// Query: lists every cell that `unit` can hit this turn.
#define TILEMARCH_QUERY_ATTACK 4

// Query: lists the stops, with their costs, from which `unit` can hit a unit in `targets` this
// turn, or the cell `goal` if `targets` is empty. A stop is listed once for each target that it hits,
// in the order of `targets`, and the buffers' `units` says which.
#define TILEMARCH_QUERY_ATTACK_FROM 5

// Query: lists the cells that enemies of `team` can hit; each value is how many can.
// If `unit` is set, its team is meant and it is ignored, so that it shields nothing.
#define TILEMARCH_QUERY_THREAT 6

// Query: as THREAT, for the one cell `goal`. Lists where those enemies stand; each value is a unit's id.
#define TILEMARCH_QUERY_THREAT_AT 7

// Query: lists every position from which one of the goals in `cells` can be reached, with the cost to
// the nearest and the next step. Zones are left out, and `start` is not read. Each goal begins at its
// item of `values`, or 0. A `budget` leaves out what costs more than that above the lowest of them.
#define TILEMARCH_QUERY_FIELD 8

// Query: a path to `goal` over several turns, with `budget` points now and `per_turn` afterwards; both
// default to a unit's move points. Lists the cells once each, with the cost within their turn, and marks
// where each turn ends. Sets `turns`, and `cost` to that of the last. Outcomes are those of PATH.
#define TILEMARCH_QUERY_ROUTE 9

// Query: the arrow in `cells` after the cursor moves to `goal`. `budget` is as for RANGE.
// An empty arrow is the start alone. `cells` may be the buffer that the new arrow is written to.
// Outcome: FOUND, or UNREACHABLE with the arrow unchanged.
#define TILEMARCH_QUERY_STEER 10

// Query: checks the move in `cells`, which begins with the start. `budget` is as for RANGE.
// Outcome: LEGAL, or ILLEGAL with `reason` and `step`. Lists the move up to its last legal stop.
#define TILEMARCH_QUERY_VALIDATE 11

// Query: whether `unit`, or the cell `start`, sees the one unit in `targets`, or the cell `goal` if
// `targets` is empty. Outcome: SEEN or HIDDEN.
#define TILEMARCH_QUERY_SIGHT 12

// Query: lists the cells within `radius`, by `metric`, that `unit`, or the cell `start`, sees.
#define TILEMARCH_QUERY_VISIBLE 13

// Query: lists the surfaces that an effect of `shape` covers from the cell `goal`; the buffers' `units` has the unit
// on each. It reaches as a weapon does, by `weapon_low`, `weapon_high`, `metric`, `up` and `down`, and needs sight if
// `weapon_flags_on` says so. The one what-if that it takes is `TILEMARCH_REQUEST_AS_START`.
#define TILEMARCH_QUERY_AREA 14

// Query: lists each stop within `budget`, which is as for RANGE. Each value is its least cover against those of
// `targets` that see it there, and the buffers' `risks` says how many do. Where none does, both are 0.
#define TILEMARCH_QUERY_COVER 15

// Shape: every cell at the effect's distances.
#define TILEMARCH_SHAPE_BURST 0

// Shape: those at most 45 degrees from `aim`, or 30 on hexes.
#define TILEMARCH_SHAPE_CONE 1

// Shape: those no further to the side than half as far as they are ahead. On hexes it is a cone.
#define TILEMARCH_SHAPE_NARROW_CONE 2

// Shape: those that the ray through `aim` crosses.
#define TILEMARCH_SHAPE_LINE 3

// Request flag: `budget` is set. A budget of 0 is real.
#define TILEMARCH_REQUEST_HAS_BUDGET 1

// Request flag, for ROUTE: `per_turn` is set.
#define TILEMARCH_REQUEST_HAS_PER_TURN 2

// Request flag, for PATH and APPROACH: if the goal, or an attack, cannot be had, go to the nearest stop.
#define TILEMARCH_REQUEST_NEAREST 4

// Request flag, for PATH: any cheapest path will do, which spares a large uniform map the settling of ties.
#define TILEMARCH_REQUEST_ANY_OPTIMAL 8

// Request flag, for PATH: run plain A* and record it for `tilemarch_trace_fetch`.
#define TILEMARCH_REQUEST_TRACE 16

// Request flag, a what-if: `unit` stands at `start`. A what-if holds for this query alone. It gives the answer
// that the same edit to the map would, and is refused where that edit would be.
#define TILEMARCH_REQUEST_AS_START 32

// Request flag, a what-if: `unit` has `profile`.
#define TILEMARCH_REQUEST_AS_PROFILE 64

// Request flag, a what-if: `unit` has `move_points`.
#define TILEMARCH_REQUEST_AS_MOVE_POINTS 128

// Request flag, a what-if: `unit` hits at the distances in `weapon_low` and `weapon_high`, and its weapon has
// the request's `metric`, `up`, `down` and `lob`.
#define TILEMARCH_REQUEST_AS_WEAPON 256

// Request flag, for THREAT and THREAT_AT: `only` is set. An empty list is real.
#define TILEMARCH_REQUEST_HAS_ONLY 512

// Request flag, for THREAT and THREAT_AT: each attacker is worked out as if its friends were absent.
#define TILEMARCH_REQUEST_FRIENDS_MOVE 1024

// Request flag, for APPROACH, ATTACK_FROM and COVER, in place of `targets`: all enemies, by rising floor, y and x.
#define TILEMARCH_REQUEST_ALL_ENEMIES 2048

// Request flag, for VISIBLE: every unit of `team`, or of the team of `unit`, looks, and so do their allies.
// The buffers' `units` names each unit that is seen once, at the first of its cells in the list.
#define TILEMARCH_REQUEST_WHOLE_TEAM 4096

// Request flag, for RANGE_PATH: the outcome is STALE if the map has been edited or loaded since the range, or is
// another. A copy of the map as it was, such as an undo makes, will do.
#define TILEMARCH_REQUEST_CURRENT 8192

// Request flag, for ATTACK_FROM: an empty `targets` is real, and does not mean the cell `goal`.
#define TILEMARCH_REQUEST_HAS_TARGETS 16384

// Request flag, for PATH, RANGE and APPROACH: choose the moves with the least risk, and of those the cheapest.
// What can be reached stays the same. It cannot be had with a named heuristic or a trace.
#define TILEMARCH_REQUEST_SAFEST 32768

// Request flag, for AREA or with `TILEMARCH_REQUEST_AS_WEAPON`: `up` is set.
#define TILEMARCH_REQUEST_HAS_UP 65536

// Request flag, likewise: `down` is set.
#define TILEMARCH_REQUEST_HAS_DOWN 131072

// Request flag, for VISIBLE: also list the opaque cells that border on what is seen, such as all the walls of a room.
#define TILEMARCH_REQUEST_LIT_WALLS 262144

// Request flag, for SIGHT and VISIBLE: other units' cells are opaque.
#define TILEMARCH_REQUEST_UNITS_BLOCK 524288

// Heuristic: picked for the map, and always admissible.
#define TILEMARCH_HEURISTIC_AUTO 0

// Heuristic: dx + dy.
#define TILEMARCH_HEURISTIC_MANHATTAN 1

// Heuristic: the straight line.
#define TILEMARCH_HEURISTIC_EUCLIDEAN 2

// Heuristic: the greater of dx and dy.
#define TILEMARCH_HEURISTIC_CHEBYSHEV 3

// Heuristic: diagonal steps, then straight ones, at the profile's weights.
#define TILEMARCH_HEURISTIC_OCTILE 4

// Heuristic: none, which is Dijkstra's search.
#define TILEMARCH_HEURISTIC_NONE 5

// Outcome: the query failed; see the status.
#define TILEMARCH_OUTCOME_NONE 0

// Outcome: the path was found, or the area was listed.
#define TILEMARCH_OUTCOME_FOUND 1

// Outcome: the path leads to the stop nearest to the goal, or to a target.
#define TILEMARCH_OUTCOME_PARTIAL 2

// Outcome: no legal move gets there.
#define TILEMARCH_OUTCOME_UNREACHABLE 3

// Outcome: the goal is outside the board.
#define TILEMARCH_OUTCOME_GOAL_OFF_BOARD 4

// Outcome: the mover does not fit on the goal.
#define TILEMARCH_OUTCOME_GOAL_IMPASSABLE 5

// Outcome: another unit is on the goal, or it is terrain that is only crossed.
#define TILEMARCH_OUTCOME_GOAL_OCCUPIED 6

// Outcome: the unit can attack from the end of the path.
#define TILEMARCH_OUTCOME_IN_RANGE 7

// Outcome: the path ends as close to an attack as this turn allows.
#define TILEMARCH_OUTCOME_CLOSER 8

// Outcome: units bar every way, and the path queues behind them.
#define TILEMARCH_OUTCOME_BLOCKED 9

// Outcome: the move is legal.
#define TILEMARCH_OUTCOME_LEGAL 10

// Outcome: the move is not legal.
#define TILEMARCH_OUTCOME_ILLEGAL 11

// Outcome: there is a line of sight.
#define TILEMARCH_OUTCOME_SEEN 12

// Outcome: there is no line of sight.
#define TILEMARCH_OUTCOME_HIDDEN 13

// Outcome: the map has been edited since the last range.
#define TILEMARCH_OUTCOME_STALE 14

// Reason: the move is not illegal.
#define TILEMARCH_REASON_NONE 0

// Reason: the move is empty or does not begin at the start. Of several reasons, the lowest is given.
#define TILEMARCH_REASON_WRONG_START 1

// Reason: the step follows one that ended in a zone of control, or `TILEMARCH_PROFILE_ZONE_BARS` forbids it.
#define TILEMARCH_REASON_ZONE 2

// Reason: the step leaves the board.
#define TILEMARCH_REASON_OFF_BOARD 3

// Reason: the two cells are neither neighbours nor linked.
#define TILEMARCH_REASON_NOT_ADJACENT 4

// Reason: the cell entered is impassable or closed.
#define TILEMARCH_REASON_IMPASSABLE 5

// Reason: the step rises or falls too far.
#define TILEMARCH_REASON_TOO_STEEP 6

// Reason: the step crosses a wall or other barred edge, or a large unit would straddle one.
#define TILEMARCH_REASON_WALL 7

// Reason: a diagonal step breaks the corner rule.
#define TILEMARCH_REASON_CORNER 8

// Reason: a unit bars the step.
#define TILEMARCH_REASON_UNIT 9

// Reason: the step takes the move past its budget.
#define TILEMARCH_REASON_OVER_BUDGET 10

// Reason: the move ends on another unit, or on terrain that is only crossed.
#define TILEMARCH_REASON_NOT_A_STOP 11

// Mark, in a range or among the stops of ATTACK_FROM: the mover may end its move here.
#define TILEMARCH_MARK_STOP 1

// Mark, in a route: a turn ends here and the next begins. On the start, the first turn is spent waiting.
#define TILEMARCH_MARK_TURN_END 2

// Kernels: the fastest that the processor allows. All three choices give the same answers.
#define TILEMARCH_KERNELS_FASTEST 0

// Kernels: none that needs a processor extension.
#define TILEMARCH_KERNELS_PORTABLE 1

// Kernels: the general loop alone, to rule the others out in a bug report.
#define TILEMARCH_KERNELS_GENERAL 2

// Kernel: no search was needed.
#define TILEMARCH_KERNEL_NONE 0

// Kernel: the general best-first loop, which knows every rule.
#define TILEMARCH_KERNEL_GENERAL 1

// Kernel: the bit-parallel wavefront.
#define TILEMARCH_KERNEL_WAVEFRONT 2

// Kernel: bucket-queue search.
#define TILEMARCH_KERNEL_BUCKETS 3

// Kernel: jump point search.
#define TILEMARCH_KERNEL_JUMP 4

// Kernel: sweeps over rows of labels.
#define TILEMARCH_KERNEL_SWEEP 5

// A rectangle of cells on one floor. Its values are listed row by row:
// `(x - area.x) + (y - area.y) * area.width`.
typedef struct TilemarchArea {
  // The lowest column.
  int32_t x;
  // The lowest row.
  int32_t y;
  // The number of columns.
  uint32_t width;
  // The number of rows.
  uint32_t height;
} TilemarchArea;

// The shape of a map.
typedef struct TilemarchBoard {
  // `sizeof(TilemarchBoard)`.
  uint32_t struct_size;
  // A `TILEMARCH_GRID_*`.
  uint32_t grid;
  // The cells of floor 0, at least 1 x 1. With more floors, its rows must lie from -32768 to 32767.
  struct TilemarchArea area;
  // The number of floors, up to `TILEMARCH_MAX_FLOORS`. 0 means 1. Above floor 0, terrain 0 is open air.
  uint32_t floors;
  // The levels from one floor to the next, from 2 to 65535. 0 means 4.
  uint32_t storey;
} TilemarchBoard;

// A handle to a board with its terrain, profiles and units. Zero is no map.
typedef struct TilemarchMap {
  // Opaque.
  uint64_t id;
} TilemarchMap;

// A cell, laid out as Unity's `Vector2Int`. On a board with floors, `y` holds the floor too: see
// `tilemarch_cell_on_floor`.
typedef struct TilemarchCell {
  // The column.
  int32_t x;
  // The row.
  int32_t y;
} TilemarchCell;

// A wall between two cells that share a side.
typedef struct TilemarchWall {
  // The cell on one side.
  struct TilemarchCell from;
  // The cell on the other.
  struct TilemarchCell to;
  // `TILEMARCH_EDGE_*` flags. With none, the wall is put up both ways.
  uint32_t flags;
} TilemarchWall;

// The edge between two neighbours, which may be diagonal.
typedef struct TilemarchEdge {
  // The cell that the step leaves.
  struct TilemarchCell from;
  // The cell that it enters.
  struct TilemarchCell to;
  // 0 is nothing and 1 is a wall. Each profile says what the kinds up to 255 mean to it.
  uint32_t kind;
  // 0 for both ways, or `TILEMARCH_EDGE_ONE_WAY`.
  uint32_t flags;
} TilemarchEdge;

// A one-way ladder or teleporter.
typedef struct TilemarchLink {
  // Where it is entered.
  struct TilemarchCell from;
  // Where it leads.
  struct TilemarchCell to;
  // What it costs, 1 or more. Not read when the link is removed.
  int32_t cost;
  // `TILEMARCH_EDGE_REMOVE`, or `kind << TILEMARCH_LINK_KIND_SHIFT`. A kind other than 0 serves only the
  // profiles that list it, and serves large units too.
  uint32_t flags;
} TilemarchLink;

// How a profile crosses one kind of edge or link. With only `kind` set, it is as if nothing were there.
typedef struct TilemarchCrossing {
  // From 1 to 255. A ghost lists 1, the wall.
  uint32_t kind;
  // Added to the step or link, unweighted: a fence, a door or a ford.
  int32_t extra;
  // Unless it is 0, it stands in for the entry cost of the cell entered: a road. Up to 65535. Links ignore it.
  uint32_t entry;
  // 0 or `TILEMARCH_CROSSING_EXHAUSTS`.
  uint32_t flags;
} TilemarchCrossing;

// How one class of unit moves. A step costs `entry cost x weight + climb_cost x levels risen`.
typedef struct TilemarchProfile {
  // `sizeof(TilemarchProfile)`.
  uint32_t struct_size;
  // `TILEMARCH_PROFILE_*` flags.
  uint32_t flags;
  // The weight of a straight or hex step, up to 65535. 0 means 1.
  uint32_t straight;
  // The weight of a diagonal step, up to 65535. 0 means 1.
  uint32_t diagonal;
  // A `TILEMARCH_CORNERS_*`.
  uint32_t corners;
  // The most that a step may rise, up to 65535. Needs `TILEMARCH_PROFILE_HAS_CLIMB`.
  uint32_t climb;
  // The most that a step may fall, up to 65535. Needs `TILEMARCH_PROFILE_HAS_DROP`.
  uint32_t drop;
  // Added for each level risen.
  int32_t climb_cost;
  // Added to every step that begins in an enemy's zone of control.
  int32_t zone_leave_cost;
  // The length of `costs`, up to 65536. If it is 0, each terrain id is its own entry cost.
  uint32_t cost_count;
  // The entry cost of each terrain id. 0 is impassable, and so is a terrain past the end.
  const uint16_t *costs;
  // The risk of stepping out of one enemy's zone of control, up to 255.
  uint32_t zone_leave_risk;
  // The length of `edges`, up to 255.
  uint32_t edge_count;
  // The length of `exhausting`, up to 65536.
  uint32_t exhausting_count;
  // The length of `pass_only`, up to 65536.
  uint32_t pass_only_count;
  // The length of `risks`, up to 65536.
  uint32_t risk_count;
  // The levels that a step needs clear of any surface overhead, up to 65535. 0 means 1.
  uint32_t headroom;
  // The kinds of edge and link that it may cross, each once. Any other but 0 is barred.
  const struct TilemarchCrossing *edges;
  // The terrain ids that take all the points left to enter.
  const uint16_t *exhausting;
  // The terrain ids that can be crossed but not stood on.
  const uint16_t *pass_only;
  // The risk of entering each terrain id. It is 0 for a terrain past the end.
  const uint8_t *risks;
} TilemarchProfile;

// What blocks sight besides terrain, and what gives cover. A part whose flag is not set stays as the map has it.
typedef struct TilemarchSight {
  // `sizeof(TilemarchSight)`.
  uint32_t struct_size;
  // `TILEMARCH_SIGHT_*` flags.
  uint32_t flags;
  // The height of an eye, below the storey. It makes sight three-dimensional. 0 is none, which floors take as 1.
  uint32_t eye;
  // The length of `opaque_edges`.
  uint32_t opaque_edge_count;
  // The length of `terrain_cover`, up to 65536.
  uint32_t terrain_cover_count;
  // The length of `edge_cover`, up to 256.
  uint32_t edge_cover_count;
  // The kinds of edge that block sight, each from 1. At first that is 1, the wall.
  const uint8_t *opaque_edges;
  // The cover level of each terrain id. It is 0 for a terrain past the end.
  const uint8_t *terrain_cover;
  // The cover level of each kind of edge. It must be 0 for kind 0, and is for a kind past the end.
  const uint8_t *edge_cover;
} TilemarchSight;

// A unit.
typedef struct TilemarchUnit {
  // `sizeof(TilemarchUnit)`.
  uint32_t struct_size;
  // `TILEMARCH_UNIT_*` flags.
  uint32_t flags;
  // Where it stands: the lowest x and y that it covers.
  struct TilemarchCell cell;
  // Bit d is set if it hits at distance d, from 0 to 63: `1ull << 1 | 1ull << 2`, or `tilemarch_distances(1, 2)`.
  uint64_t weapon;
  // Its team. Different teams are enemies unless allied.
  uint32_t team;
  // How it moves. The profile must have been set.
  uint32_t profile;
  // What it can spend in a turn.
  int32_t move_points;
  // It covers size x size cells, on square grids only. 0 means 1.
  uint32_t size;
  // The `TILEMARCH_METRIC_*` that measures its weapon's distances.
  uint32_t metric;
  // The most that a target may be above it, up to 65535. Needs `TILEMARCH_UNIT_HAS_UP`.
  uint32_t up;
  // The most that a target may be below it, up to 65535. Needs `TILEMARCH_UNIT_HAS_DOWN`.
  uint32_t down;
  // Unless it is 0, its weapon reaches 1 further for each `lob` levels by which it is higher. Up to 65535.
  uint32_t lob;
} TilemarchUnit;

// A handle to one thread's scratch memory and last result. It works with any map. Zero is no searcher.
typedef struct TilemarchSearcher {
  // Opaque.
  uint64_t id;
} TilemarchSearcher;

// A change to one cell for one query. If a cell is listed twice, the extras add up.
typedef struct TilemarchOverlayCell {
  // A cell on the board.
  struct TilemarchCell cell;
  // Added, unweighted, to any step or link into the cell.
  int32_t extra;
  // 1 makes the cell impassable.
  uint32_t closed;
} TilemarchOverlayCell;

// A question. The comment on each `TILEMARCH_QUERY_*` says which fields it reads.
// The mover is `unit`, or if that is 0, a bare mover made of `start`, `profile` and `team`.
// A flag, heuristic or list that the query cannot use is refused, not ignored.
typedef struct TilemarchRequest {
  // `sizeof(TilemarchRequest)`.
  uint32_t struct_size;
  // A `TILEMARCH_QUERY_*`.
  uint32_t query;
  // `TILEMARCH_REQUEST_*` flags.
  uint32_t flags;
  // The id of the unit that moves, or 0.
  uint32_t unit;
  // Where a bare mover stands. For a unit, it is read only with `TILEMARCH_REQUEST_AS_START`.
  struct TilemarchCell start;
  // A bare mover's profile. For a unit, it is read only with `TILEMARCH_REQUEST_AS_PROFILE`.
  uint32_t profile;
  // A bare mover's team.
  uint32_t team;
  // The goal, cursor or target cell, or the origin of an AREA.
  struct TilemarchCell goal;
  // The most that the move may cost. Needs `TILEMARCH_REQUEST_HAS_BUDGET`.
  int32_t budget;
  // A route's points in each later turn. Needs `TILEMARCH_REQUEST_HAS_PER_TURN`.
  int32_t per_turn;
  // How far VISIBLE looks.
  int32_t radius;
  // A `TILEMARCH_HEURISTIC_*`, for PATH. One that overestimates is used as asked; see `proven`.
  uint32_t heuristic;
  // The length of `ignore`.
  uint32_t ignore_count;
  // The length of `overlay`.
  uint32_t overlay_count;
  // The length of `targets`.
  uint32_t target_count;
  // The length of `cells`.
  uint32_t cell_count;
  // Ids of units that are absent for this query.
  const uint32_t *ignore;
  // Cells that are closed or dearer for this query.
  const struct TilemarchOverlayCell *overlay;
  // Ids of the units to attack, see or take cover from.
  const uint32_t *targets;
  // A field's goals, the arrow so far, or the move to validate.
  const struct TilemarchCell *cells;
  // What the unit can spend in a turn. Needs `TILEMARCH_REQUEST_AS_MOVE_POINTS`.
  int32_t move_points;
  // Bit d is set if the unit hits at distance d, from 0 to 31. Needs `TILEMARCH_REQUEST_AS_WEAPON`, or AREA.
  uint32_t weapon_low;
  // Likewise, bit d - 32 for the distances from 32 to 63.
  uint32_t weapon_high;
  // A what-if: those of `TILEMARCH_UNIT_NEEDS_SIGHT` and `TILEMARCH_UNIT_STATIONARY_WEAPON` that the unit has.
  uint32_t weapon_flags_on;
  // Likewise, those that it lacks. A flag that is in neither stays as the map has it.
  uint32_t weapon_flags_off;
  // The length of `only`.
  uint32_t only_count;
  // Ids of the units that a threat counts, if they are enemies. Needs `TILEMARCH_REQUEST_HAS_ONLY`.
  const uint32_t *only;
  // The length of `risk_cells`, and of `risks`. Needs `TILEMARCH_REQUEST_SAFEST`.
  uint32_t risk_count;
  // The length of `values`: 0, or `cell_count`.
  uint32_t value_count;
  // Cells that are risky to enter. The `cells` of a THREAT will do.
  const struct TilemarchCell *risk_cells;
  // The risk of each, from 0 to 255; those of one cell add up. The `values` of a THREAT will do.
  const int32_t *risks;
  // What each goal of a field costs to begin with, which may be negative.
  const int32_t *values;
  // A `TILEMARCH_METRIC_*`, for VISIBLE, for AREA, or with `TILEMARCH_REQUEST_AS_WEAPON`.
  uint32_t metric;
  // As a unit's. Needs `TILEMARCH_REQUEST_HAS_UP`.
  uint32_t up;
  // As a unit's. Needs `TILEMARCH_REQUEST_HAS_DOWN`.
  uint32_t down;
  // As a unit's. Needs `TILEMARCH_REQUEST_AS_WEAPON`.
  uint32_t lob;
  // A `TILEMARCH_SHAPE_*`, for AREA.
  uint32_t shape;
  // Leave it 0.
  uint32_t reserved;
  // A cell that a cone or a line points at, outside the column of its origin.
  struct TilemarchCell aim;
} TilemarchRequest;

// Where a query's list is written: parallel arrays, any of which may be null.
// A path is listed from its start, and an area by rising floor, y and x.
typedef struct TilemarchBuffers {
  // `sizeof(TilemarchBuffers)`.
  uint32_t struct_size;
  // The length of each array that is not null.
  uint32_t capacity;
  // The cells.
  struct TilemarchCell *cells;
  // Each cell's cost; its count for THREAT, its unit for THREAT_AT, its cover for COVER, and 0 for ATTACK,
  // VISIBLE and AREA.
  int32_t *values;
  // Each cell's `TILEMARCH_MARK_*` bits.
  uint8_t *marks;
  // In a field, the next step from each cell. On a goal, and for other queries, the cell itself.
  struct TilemarchCell *next;
  // A unit's id or 0: the target hit for ATTACK_FROM, the enemy for THREAT_AT, a unit seen by a whole team,
  // or the unit on the cell for AREA.
  uint32_t *units;
  // With `TILEMARCH_REQUEST_SAFEST`, the risk of the move to each cell. For COVER, how many see it. Else 0.
  int32_t *risks;
} TilemarchBuffers;

// What a query found. Fields that do not apply are 0.
typedef struct TilemarchResult {
  // `sizeof(TilemarchResult)`, set by the caller.
  uint32_t struct_size;
  // The status of this query.
  int32_t status;
  // A `TILEMARCH_OUTCOME_*`.
  uint32_t outcome;
  // The length of the list, even if the buffers were too small for it.
  uint32_t count;
  // In a batch, where the list begins in the buffers.
  uint32_t offset;
  // The cost of the listed path.
  int32_t cost;
  // For APPROACH, the cost from the end of the path to a firing position.
  int32_t remaining;
  // For ROUTE, the number of turns, counting the present one.
  uint32_t turns;
  // For VALIDATE, a `TILEMARCH_REASON_*`.
  uint32_t reason;
  // For VALIDATE, the index in the move of the cell that cannot be entered or stopped on.
  uint32_t step;
  // The unit that is in the way or holds the zone (GOAL_OCCUPIED, ILLEGAL), or the first target that can be hit (IN_RANGE).
  uint32_t unit;
  // 1 unless a named heuristic may have missed a cheaper path.
  uint32_t proven;
  // The `TILEMARCH_KERNEL_*` that searched. For profiling only: it may differ between releases.
  uint32_t kernel;
  // The cells that the search visited. For profiling only, as `kernel` is.
  uint32_t visited;
  // With `TILEMARCH_REQUEST_SAFEST`, the risk of the listed path.
  int32_t risk;
  // Always 0.
  uint32_t reserved;
} TilemarchResult;

// One cell that A* visited.
typedef struct TilemarchVisit {
  // The cell.
  struct TilemarchCell cell;
  // The cost from the start. This, `h` and `f` are capped at 2147483647.
  int32_t g;
  // The estimate to the goal.
  int32_t h;
  // g + h.
  int32_t f;
} TilemarchVisit;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's ABI version. Check at load that it is at least `TILEMARCH_ABI_VERSION`.
uint32_t tilemarch_abi_version(void);

// The name of a status, such as "TILEMARCH_ERROR_BUSY". The text is static and never null.
const char *tilemarch_status_name(int32_t status);

// Why this thread's last failed call failed, in UTF-8; empty if none has. Never null.
// The text belongs to the library, and the thread's next failure overwrites it.
const char *tilemarch_error_message(void);

// Makes a map and writes its handle to `out_map`. Every cell has terrain 0 and height 0.
// Set a profile before adding units or asking for a move. Where terrain ids are costs, 0 is impassable.
int32_t tilemarch_map_create(const struct TilemarchBoard *board, struct TilemarchMap *out_map);

// Frees a map. If another thread is using it, the status is BUSY and the map lives on.
int32_t tilemarch_map_destroy(struct TilemarchMap map);

// Makes an independent copy of a map, with the same unit ids, and writes its handle to `out_map`.
int32_t tilemarch_map_clone(struct TilemarchMap map, struct TilemarchMap *out_map);

// Makes `map` the same as `source`, whatever its shape was, for look-ahead or undo.
// It allocates nothing once `map` has held as much as `source` does. If the two were last the same a few unit
// edits ago, it copies only those units, whatever the board's size.
// `map` then gives the unit ids that `source` would, so moves played again after an undo get the same ids.
// Forget any id that `source` does not know: it may come to name another unit.
int32_t tilemarch_map_copy(struct TilemarchMap map, struct TilemarchMap source);

// Writes a map's grid, area, floors and storey to `out_board`, whose `struct_size` the caller sets.
int32_t tilemarch_map_describe(struct TilemarchMap map, struct TilemarchBoard *out_board);

// Writes a hash of all that can be set on a map to `out_hash`. Each edit keeps it up to date, so it takes no time.
// It is the same on every platform and in later versions, whatever order the map was built in.
// Unit ids and preparation are no part of it.
int32_t tilemarch_map_hash(struct TilemarchMap map,
                           uint64_t *out_hash);

// Writes the size of the saved map to `out_count` and, if `capacity` allows, the saved map to `out_bytes`.
// The bytes are the same on every platform. Unit ids are saved, and preparation is not.
int32_t tilemarch_map_save(struct TilemarchMap map,
                           uint8_t *out_bytes,
                           uint32_t capacity,
                           uint32_t *out_count);

// Makes `map` the one that was saved, whatever its shape was. Unit ids are as after `tilemarch_map_copy`.
// Bad bytes are TRUNCATED_DATA, DAMAGED_DATA or NEWER_DATA, and leave `map` as it was.
int32_t tilemarch_map_load(struct TilemarchMap map, const uint8_t *bytes, uint32_t count);

// Sets the terrain ids of `area`. One cell is a 1 x 1 area. Null is the whole board, floor after floor from 0.
// `count` must be the number of cells in the area.
int32_t tilemarch_terrain_set(struct TilemarchMap map,
                              const struct TilemarchArea *area,
                              const uint16_t *terrain,
                              uint32_t count);

// Reads the terrain ids of `area`, or of the whole board if it is null, into `out_terrain`.
int32_t tilemarch_terrain_get(struct TilemarchMap map,
                              const struct TilemarchArea *area,
                              uint16_t *out_terrain,
                              uint32_t capacity);

// Sets the heights of `area`, as `tilemarch_terrain_set` does terrain. Each counts from its own floor.
int32_t tilemarch_heights_set(struct TilemarchMap map,
                              const struct TilemarchArea *area,
                              const int16_t *heights,
                              uint32_t count);

// Reads the heights of `area`, as `tilemarch_terrain_get` does terrain.
int32_t tilemarch_heights_get(struct TilemarchMap map,
                              const struct TilemarchArea *area,
                              int16_t *out_heights,
                              uint32_t capacity);

// Writes a cell's elevation, which is its height and a storey for each floor below it, to `out_elevation`.
int32_t tilemarch_elevation_get(struct TilemarchMap map, int32_t x, int32_t y, int32_t *out_elevation);

// Names the terrain ids that block sight, in place of any named before. At first none does.
int32_t tilemarch_opaque_set(struct TilemarchMap map, const uint16_t *terrain, uint32_t count);

// Writes the number of terrain ids that block sight to `out_count` and, if `capacity` allows, those ids to
// `out_terrain`, from the lowest.
int32_t tilemarch_opaque_get(struct TilemarchMap map,
                             uint16_t *out_terrain,
                             uint32_t capacity,
                             uint32_t *out_count);

// Puts up or takes away walls, in order. Walls that are not listed stay. One bad wall refuses them all.
// A wall is an edge of kind 1. Putting one up replaces any other kind, and taking one away clears no other.
int32_t tilemarch_walls_set(struct TilemarchMap map, const struct TilemarchWall *walls, uint32_t count);

// Lists each step that a wall forbids from a cell of `area`, or of the whole board if it is null, as
// `tilemarch_opaque_get` lists its ids. Each has `TILEMARCH_EDGE_ONE_WAY`, so a wall of both ways comes twice.
// They go by cell, then in the order of `tilemarch_grid_neighbours`, and can be passed to `tilemarch_walls_set`.
int32_t tilemarch_walls_get(struct TilemarchMap map,
                            const struct TilemarchArea *area,
                            struct TilemarchWall *out_walls,
                            uint32_t capacity,
                            uint32_t *out_count);

// Sets the kinds of edges, in order. Edges that are not listed stay. One bad edge refuses them all.
int32_t tilemarch_edges_set(struct TilemarchMap map, const struct TilemarchEdge *edges, uint32_t count);

// Lists each edge whose kind is not 0, walls among them, as `tilemarch_walls_get` lists the walls between cells
// that share a side. They can be passed to `tilemarch_edges_set`.
int32_t tilemarch_edges_get(struct TilemarchMap map,
                            const struct TilemarchArea *area,
                            struct TilemarchEdge *out_edges,
                            uint32_t capacity,
                            uint32_t *out_count);

// Adds or takes away links, in order. A link replaces any with the same two ends, and links that are not
// listed stay. One bad link refuses them all.
int32_t tilemarch_links_set(struct TilemarchMap map, const struct TilemarchLink *links, uint32_t count);

// Lists each link that is entered in `area`, or on the whole board if it is null, as `tilemarch_opaque_get` lists
// its ids. They go by start, then by end, and can be passed to `tilemarch_links_set`.
int32_t tilemarch_links_get(struct TilemarchMap map,
                            const struct TilemarchArea *area,
                            struct TilemarchLink *out_links,
                            uint32_t capacity,
                            uint32_t *out_count);

// Makes or replaces the profile with the number `profile`, from 0 to 255.
int32_t tilemarch_profile_set(struct TilemarchMap map,
                              uint32_t profile,
                              const struct TilemarchProfile *settings);

// Writes a profile to `out_settings`, whose `struct_size` the caller sets. Its lists, such as `costs`, are copied
// into `out_lists`, and it points there. The number of words that they need is written to `out_count`; if
// `capacity` is less, nothing else is written. A profile that has not been set is UNKNOWN_PROFILE.
int32_t tilemarch_profile_get(struct TilemarchMap map,
                              uint32_t profile,
                              struct TilemarchProfile *out_settings,
                              uint32_t *out_lists,
                              uint32_t capacity,
                              uint32_t *out_count);

// Spends time, and up to 64 bytes a cell, to speed up a profile's long paths, approaches and routes, under every rule.
// It changes no cost and no default path. Units may move freely afterwards, and an edit that opens a step or makes
// one cheaper repairs it, within a bound on the work. Past that bound, or if the profile is replaced, it is STALE.
// Pass a zero `prepared_clone` to do the work now. Or prepare a clone on another thread and pass that:
// its tables are copied, unless this profile's costs or the links have changed since (INVALID_ARGUMENT).
// Other edits since the clone was made are repaired as one.
int32_t tilemarch_profile_prepare(struct TilemarchMap map,
                                  uint32_t profile,
                                  struct TilemarchMap prepared_clone);

// Writes a profile's `TILEMARCH_PREPARATION_*` to `out_preparation`.
int32_t tilemarch_profile_preparation(struct TilemarchMap map, uint32_t profile, uint32_t *out_preparation);

// Makes two different teams friends of each other, or enemies again if `allied` is 0.
// A friend's friend is not thereby a friend.
int32_t tilemarch_alliance_set(struct TilemarchMap map, uint32_t team, uint32_t other_team, uint32_t allied);

// Writes 1 to `out_friends` if two teams are allies or are the same team, and 0 if they are enemies.
int32_t tilemarch_alliance_get(struct TilemarchMap map,
                               uint32_t team,
                               uint32_t other_team,
                               uint32_t *out_friends);

// Replaces those parts of a map's sight and cover that the flags of `settings` name.
int32_t tilemarch_sight_set(struct TilemarchMap map, const struct TilemarchSight *settings);

// Writes every part to `out_settings`, with its flag, as `tilemarch_profile_get` writes a profile and its lists.
int32_t tilemarch_sight_get(struct TilemarchMap map,
                            struct TilemarchSight *out_settings,
                            uint32_t *out_lists,
                            uint32_t capacity,
                            uint32_t *out_count);

// Puts a unit on the board, on any terrain but on no other unit, and writes its id to `out_id`.
// An id is from 1 to 2147483647, and a map does not give the same one twice, unless
// `tilemarch_map_copy` or `tilemarch_map_load` takes it back to before it gave that one.
int32_t tilemarch_unit_add(struct TilemarchMap map, const struct TilemarchUnit *unit, uint32_t *out_id);

// Changes everything about a unit but its id.
int32_t tilemarch_unit_set(struct TilemarchMap map, uint32_t id, const struct TilemarchUnit *unit);

// Puts a unit on another cell. It does not check that the unit could walk there. An absent unit stays so.
int32_t tilemarch_unit_move(struct TilemarchMap map, uint32_t id, int32_t x, int32_t y);

// Takes a unit away for good. Its id is then unknown. To keep the id, set `TILEMARCH_UNIT_ABSENT` instead.
int32_t tilemarch_unit_remove(struct TilemarchMap map, uint32_t id);

// Writes a unit to `out_unit`, whose `struct_size` the caller sets.
int32_t tilemarch_unit_get(struct TilemarchMap map, uint32_t id, struct TilemarchUnit *out_unit);

// Writes the id of the unit that covers a cell to `out_id`, or 0 if none does or the cell is off the board.
int32_t tilemarch_unit_at(struct TilemarchMap map, int32_t x, int32_t y, uint32_t *out_id);

// Writes the number of units to `out_count` and, if `capacity` allows, their ids to `out_ids`.
// Absent units are among them. They are in the order added, except that a new unit takes the place of the
// one last removed.
int32_t tilemarch_unit_list(struct TilemarchMap map,
                            uint32_t *out_ids,
                            uint32_t capacity,
                            uint32_t *out_count);

// Makes a searcher and writes its handle to `out_searcher`. `kernels` is a `TILEMARCH_KERNELS_*`, usually 0.
// Its scratch memory grows to suit the maps and questions that it meets; after that a query allocates nothing.
int32_t tilemarch_searcher_create(uint32_t kernels,
                                  struct TilemarchSearcher *out_searcher);

// Frees a searcher. If another thread is using it, the status is BUSY and the searcher lives on.
int32_t tilemarch_searcher_destroy(struct TilemarchSearcher searcher);

// Answers one question, and writes its summary to `result` and its list to `buffers`.
// `buffers` may be null if only the summary is wanted. If they are too small, `result` is still complete:
// grow them to `result->count` and call `tilemarch_result_fetch`.
int32_t tilemarch_query_run(struct TilemarchSearcher searcher,
                            struct TilemarchMap map,
                            const struct TilemarchRequest *request,
                            const struct TilemarchBuffers *buffers,
                            struct TilemarchResult *result);

// Answers `count` questions of any kinds in one call, and packs their lists into `buffers` one after another.
// `results[i]` gets the status, `offset` and `count` of `requests[i]`. Set `struct_size` in every request, and in
// `results[0]`. A question that fails, or whose list does not fit, does not stop the others; the call then
// returns the first such status. The sum of the counts is the capacity that the whole batch needs.
// Each array is stepped through by its first `struct_size`. If a handle is refused, every result says so.
int32_t tilemarch_batch_run(struct TilemarchSearcher searcher,
                            struct TilemarchMap map,
                            const struct TilemarchRequest *requests,
                            uint32_t count,
                            const struct TilemarchBuffers *buffers,
                            struct TilemarchResult *results);

// Writes the answer to the searcher's last question again, without a search. The map need not still exist.
int32_t tilemarch_result_fetch(struct TilemarchSearcher searcher,
                               const struct TilemarchBuffers *buffers,
                               struct TilemarchResult *result);

// After a PATH with `TILEMARCH_REQUEST_TRACE`, writes the number of cells visited to `out_count` and, if
// `capacity` allows, those cells to `out_visits` in the order of their visits.
int32_t tilemarch_trace_fetch(struct TilemarchSearcher searcher,
                              struct TilemarchVisit *out_visits,
                              uint32_t capacity,
                              uint32_t *out_count);

// Writes the fewest steps between two cells of a `TILEMARCH_GRID_*` to `out_distance`.
// For cells on floors, or for a metric, add the `TILEMARCH_GEOMETRY_*` parts to `grid`.
int32_t tilemarch_grid_distance(uint32_t grid,
                                int32_t from_x,
                                int32_t from_y,
                                int32_t to_x,
                                int32_t to_y,
                                uint64_t *out_distance);

// Writes the number of a cell's neighbours, 8 at most, to `out_count` and, if `capacity` allows, those cells to
// `out_cells`. They are in the order that breaks ties between paths. Any past the range of int32_t are left out.
int32_t tilemarch_grid_neighbours(uint32_t grid,
                                  int32_t x,
                                  int32_t y,
                                  struct TilemarchCell *out_cells,
                                  uint32_t capacity,
                                  uint32_t *out_count);

// Lists the fewest steps that keep closest to the segment between two centres, as `tilemarch_grid_neighbours`
// lists its cells. Both ends are included, and from the other end the line has the same cells.
int32_t tilemarch_grid_line(uint32_t grid,
                            int32_t from_x,
                            int32_t from_y,
                            int32_t to_x,
                            int32_t to_y,
                            struct TilemarchCell *out_cells,
                            uint32_t capacity,
                            uint32_t *out_count);

// Lists the cells from `min_distance` to `max_distance` away from a cell, as `tilemarch_grid_neighbours` lists
// its cells, but by rising y, then rising x. For a ring the two are the same, and for a disc the first is 0.
int32_t tilemarch_grid_within(uint32_t grid,
                              int32_t x,
                              int32_t y,
                              int32_t min_distance,
                              int32_t max_distance,
                              struct TilemarchCell *out_cells,
                              uint32_t capacity,
                              uint32_t *out_count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// Cells on floors, and sets of distances. These need no library.

// The y of row `y`, from -32768 to 32767, on a floor. It is a constant if they are: `{3, TILEMARCH_Y(4, 1)}`.
#define TILEMARCH_Y(y, floor) ((y) + 65536 * (floor))

// The cell at (x, y) on a floor. If no board could have that row or floor, it is on a floor that none has.
static inline TilemarchCell tilemarch_cell_on_floor(int32_t x, int32_t y, int32_t floor_number) {
  TilemarchCell cell;
  cell.x = x;
  if (floor_number == 0) {
    cell.y = y;
  } else if (y >= -32768 && y <= 32767 && floor_number >= -32767 && floor_number <= 32767) {
    cell.y = TILEMARCH_Y(y, floor_number);
  } else {
    cell.y = INT32_MIN;
  }
  return cell;
}

// The cell on floor 0 with the same x and y. Its `y` is the row.
static inline TilemarchCell tilemarch_cell_column(TilemarchCell cell) {
  cell.y = ((cell.y & 0xffff) ^ 0x8000) - 0x8000;
  return cell;
}

// The floor that a cell is on.
static inline int32_t tilemarch_cell_floor(TilemarchCell cell) {
  return cell.y / 65536 + (cell.y % 65536 >= 32768) - (cell.y % 65536 < -32768);
}

// An area of floor 0, moved to another floor.
static inline TilemarchArea tilemarch_area_on_floor(TilemarchArea area, int32_t floor_number) {
  area.y = tilemarch_cell_on_floor(area.x, area.y, floor_number).y;
  return area;
}

// The bits of a `weapon` that hits from `least` to `most`. Distances past 63 are left out.
static inline uint64_t tilemarch_distances(uint32_t least, uint32_t most) {
  return least > 63 ? 0 : UINT64_MAX << least & UINT64_MAX >> (most < 63 ? 63 - most : 0);
}

#endif  /* TILEMARCH_H */
