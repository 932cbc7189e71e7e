// Each bad call gets its status and a message that names the cause, and leaves the map as it was.

#include "battle.h"

#define REFUSED(call, status, cause) refused((call), "TILEMARCH_ERROR_" #status, (cause), __LINE__)

// All that can be read from a map. Profiles, walls, links and alliances show in what can be reached.
typedef struct Snapshot {
  uint64_t hash;
  uint16_t terrain[BATTLE_CELLS];
  int16_t heights[BATTLE_CELLS];
  uint32_t ids[2], unit_count;
  TilemarchUnit units[2];
  TilemarchCell reached[2][BATTLE_CELLS];
  int32_t costs[2][BATTLE_CELLS];
} Snapshot;

static Battle battle;
static TilemarchMap map;
static Snapshot original;

static void photograph(Snapshot *shot) {
  memset(shot, 0, sizeof *shot);
  OK(tilemarch_map_hash(map, &shot->hash));
  OK(tilemarch_terrain_get(map, NULL, shot->terrain, BATTLE_CELLS));
  OK(tilemarch_heights_get(map, NULL, shot->heights, BATTLE_CELLS));
  OK(tilemarch_unit_list(map, shot->ids, 2, &shot->unit_count));
  for (int i = 0; i < 2; i++) {
    shot->units[i].struct_size = sizeof(TilemarchUnit);
    OK(tilemarch_unit_get(map, shot->ids[i], &shot->units[i]));
    OK(tilemarch_query_run(
        battle.searcher, map, &QUERY(RANGE, .unit = shot->ids[i], .flags = TILEMARCH_REQUEST_HAS_BUDGET, .budget = 99),
        &SIZED(Buffers, .capacity = BATTLE_CELLS, .cells = shot->reached[i], .values = shot->costs[i]),
        &BLANK(Result)));
  }
}

static void refused(int32_t status, const char *expected, const char *cause, int line) {
  if (strcmp(tilemarch_status_name(status), expected) != 0 || !strstr(tilemarch_error_message(), cause)) {
    fprintf(stderr, "%s:%d: wanted %s naming \"%s\", got %s: %s\n", __FILE__, line, expected, cause,
            tilemarch_status_name(status), tilemarch_error_message());
    exit(1);
  }
  Snapshot now;
  photograph(&now);
  check(memcmp(&now, &original, sizeof now) == 0, "the map is unchanged", __FILE__, line);
}

static int32_t ask_with(TilemarchSearcher searcher, TilemarchMap on, TilemarchRequest request) {
  TilemarchResult result = SIZED(Result, .outcome = TILEMARCH_OUTCOME_FOUND);
  int32_t status = tilemarch_query_run(searcher, on, &request, NULL, &result);
  CHECK(result.status == status && (status == TILEMARCH_OK || result.outcome == TILEMARCH_OUTCOME_NONE));
  return status;
}

static int32_t ask(TilemarchRequest request) { return ask_with(battle.searcher, map, request); }

static int32_t create(TilemarchBoard board) {
  TilemarchMap made = {0};
  int32_t status = tilemarch_map_create(&board, &made);
  CHECK(made.id == 0);
  return status;
}

static int32_t add(TilemarchMap to, TilemarchUnit unit) {
  uint32_t id = 0;
  int32_t status = tilemarch_unit_add(to, &unit, &id);
  CHECK(id == 0);
  return status;
}

// A good edit comes first, to show that one bad edit refuses them all.
static int32_t wall(TilemarchWall bad) {
  const TilemarchWall walls[] = {{{-2, -1}, {-1, -1}, 0}, bad};
  return tilemarch_walls_set(map, walls, 2);
}

static int32_t link_cells(TilemarchLink bad) {
  const TilemarchLink links[] = {{{-2, -1}, {2, 2}, 1, 0}, bad};
  return tilemarch_links_set(map, links, 2);
}

static void null_pointers(void) {
  TilemarchSearcher searcher = battle.searcher;
  TilemarchRequest range = QUERY(RANGE, .unit = battle.knight);
  TilemarchMap made;
  uint32_t number;
  REFUSED(tilemarch_map_create(NULL, &made), NULL_POINTER, "board");
  REFUSED(tilemarch_map_create(&SIZED(Board, .area = {0, 0, 1, 1}), NULL), NULL_POINTER, "out_map");
  REFUSED(tilemarch_map_clone(map, NULL), NULL_POINTER, "out_map");
  REFUSED(tilemarch_map_describe(map, NULL), NULL_POINTER, "out_board");
  REFUSED(tilemarch_terrain_set(map, NULL, NULL, BATTLE_CELLS), NULL_POINTER, "terrain");
  REFUSED(tilemarch_terrain_get(map, NULL, NULL, BATTLE_CELLS), NULL_POINTER, "out_terrain");
  REFUSED(tilemarch_heights_set(map, NULL, NULL, BATTLE_CELLS), NULL_POINTER, "heights");
  REFUSED(tilemarch_heights_get(map, NULL, NULL, BATTLE_CELLS), NULL_POINTER, "out_heights");
  REFUSED(tilemarch_opaque_set(map, NULL, 1), NULL_POINTER, "terrain");
  REFUSED(tilemarch_walls_set(map, NULL, 1), NULL_POINTER, "walls");
  REFUSED(tilemarch_links_set(map, NULL, 1), NULL_POINTER, "links");
  REFUSED(tilemarch_profile_set(map, 0, NULL), NULL_POINTER, "settings");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .cost_count = 3)), NULL_POINTER, "costs");
  REFUSED(tilemarch_profile_preparation(map, 0, NULL), NULL_POINTER, "out_preparation");
  REFUSED(tilemarch_unit_add(map, NULL, &number), NULL_POINTER, "unit");
  REFUSED(tilemarch_unit_add(map, &SIZED(Unit, .cell = {0, 1}), NULL), NULL_POINTER, "out_id");
  REFUSED(tilemarch_unit_set(map, battle.knight, NULL), NULL_POINTER, "unit");
  REFUSED(tilemarch_unit_get(map, battle.knight, NULL), NULL_POINTER, "out_unit");
  REFUSED(tilemarch_unit_at(map, 0, 0, NULL), NULL_POINTER, "out_id");
  REFUSED(tilemarch_unit_list(map, NULL, 2, &number), NULL_POINTER, "out_ids");
  REFUSED(tilemarch_unit_list(map, NULL, 0, NULL), NULL_POINTER, "out_count");
  REFUSED(tilemarch_searcher_create(0, NULL), NULL_POINTER, "out_searcher");
  REFUSED(tilemarch_query_run(searcher, map, NULL, NULL, &BLANK(Result)), NULL_POINTER, "request");
  REFUSED(tilemarch_query_run(searcher, map, &range, NULL, NULL), NULL_POINTER, "result");
  REFUSED(tilemarch_batch_run(searcher, map, NULL, 1, NULL, &BLANK(Result)), NULL_POINTER, "requests");
  REFUSED(tilemarch_batch_run(searcher, map, &range, 1, NULL, NULL), NULL_POINTER, "results");
  REFUSED(tilemarch_result_fetch(searcher, NULL, NULL), NULL_POINTER, "result");
  REFUSED(tilemarch_trace_fetch(searcher, NULL, 0, NULL), NULL_POINTER, "out_count");
  REFUSED(ask(QUERY(RANGE, .unit = battle.knight, .ignore_count = 1)), NULL_POINTER, "ignore");
  REFUSED(ask(QUERY(RANGE, .unit = battle.knight, .overlay_count = 1)), NULL_POINTER, "overlay");
  REFUSED(ask(QUERY(APPROACH, .unit = battle.knight, .target_count = 1)), NULL_POINTER, "targets");
  REFUSED(ask(QUERY(FIELD, .unit = battle.knight, .cell_count = 1)), NULL_POINTER, "cells");
}

static void bad_handles(void) {
  Battle gone = battle_start();
  battle_end(gone);
  // These take the places of the destroyed ones.
  Battle successor = battle_start();
  TilemarchRequest range = QUERY(RANGE, .unit = battle.knight);

  const TilemarchMap maps[] = {gone.map, {0}, {battle.searcher.id}, {UINT64_MAX}, {0x0123456789abcdef}};
  for (uint32_t i = 0; i < LENGTH(maps); i++) {
    REFUSED(tilemarch_map_destroy(maps[i]), BAD_HANDLE, "map");
    REFUSED(tilemarch_map_copy(map, maps[i]), BAD_HANDLE, "map");
    REFUSED(tilemarch_unit_move(maps[i], battle.knight, 0, 1), BAD_HANDLE, "map");
    REFUSED(ask_with(battle.searcher, maps[i], range), BAD_HANDLE, "map");
    REFUSED(tilemarch_batch_run(battle.searcher, maps[i], &range, 1, NULL, &BLANK(Result)), BAD_HANDLE, "map");
  }
  const TilemarchSearcher searchers[] = {gone.searcher, {0}, {map.id}, {UINT64_MAX}};
  for (uint32_t i = 0; i < LENGTH(searchers); i++) {
    REFUSED(tilemarch_searcher_destroy(searchers[i]), BAD_HANDLE, "searcher");
    REFUSED(ask_with(searchers[i], map, range), BAD_HANDLE, "searcher");
  }
  battle_end(successor);
}

static void sizes_past_the_limits(void) {
  TilemarchWall one = {{0, 1}, {1, 1}, 0};
  uint16_t cost = 1;
  REFUSED(create(SIZED(Board, .area = {0, 0, TILEMARCH_MAX_SIDE + 1, 1})), LIMIT, "8193");
  REFUSED(create(SIZED(Board, .area = {0, 0, 4097, 4096})), LIMIT, "16777216");
  REFUSED(create(SIZED(Board, .area = {0, 0, UINT32_MAX, UINT32_MAX})), LIMIT, "4294967295");
  REFUSED(tilemarch_walls_set(map, &one, UINT32_MAX), LIMIT, "4294967295");
  REFUSED(tilemarch_profile_set(map, TILEMARCH_MAX_PROFILES, &BLANK(Profile)), LIMIT, "256");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .costs = &cost, .cost_count = 65537)), LIMIT, "65537");
  REFUSED(tilemarch_alliance_set(map, 0, TILEMARCH_MAX_TEAMS, 1), LIMIT, "team");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .size = TILEMARCH_MAX_UNIT_SIZE + 1)), LIMIT, "size");
}

static void bad_boards_and_terrain(void) {
  uint16_t terrain[BATTLE_CELLS] = {0};
  REFUSED(create(SIZED(Board, .area = {0, 0, 0, 5})), INVALID_ARGUMENT, "width is 0");
  REFUSED(create(SIZED(Board, .area = {INT32_MAX, 0, 2, 1})), INVALID_ARGUMENT, "2147483647");
  REFUSED(create(SIZED(Board, .grid = 99, .area = {0, 0, 1, 1})), UNSUPPORTED, "grid");
  REFUSED(create((TilemarchBoard){.area = {0, 0, 1, 1}}), INVALID_ARGUMENT, "struct_size");
  REFUSED(tilemarch_terrain_set(map, NULL, terrain, BATTLE_CELLS - 1), INVALID_ARGUMENT, "23");
  REFUSED(tilemarch_terrain_set(map, &(TilemarchArea){2, 1, 3, 1}, terrain, 3), OFF_BOARD, "(2, 1)");
  REFUSED(tilemarch_terrain_get(map, NULL, terrain, BATTLE_CELLS - 1), BUFFER_TOO_SMALL, "24");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .straight = 65536)), INVALID_ARGUMENT, "straight");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .climb_cost = -1)), INVALID_ARGUMENT, "climb_cost");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .flags = 1u << 31)), UNSUPPORTED, "flag");
  REFUSED(tilemarch_profile_prepare(map, 7, (TilemarchMap){0}), UNKNOWN_PROFILE, "7");
}

static void bad_walls_and_links(void) {
  REFUSED(wall((TilemarchWall){{0, 1}, {1, 2}, 0}), INVALID_ARGUMENT, "side");
  REFUSED(wall((TilemarchWall){{0, 1}, {0, 1}, 0}), INVALID_ARGUMENT, "side");
  REFUSED(wall((TilemarchWall){{3, 1}, {4, 1}, 0}), OFF_BOARD, "(4, 1)");
  REFUSED(wall((TilemarchWall){{0, 1}, {1, 1}, 1u << 31}), UNSUPPORTED, "flag");
  REFUSED(link_cells((TilemarchLink){{0, 1}, {0, 3}, 1, 0}), OFF_BOARD, "(0, 3)");
  REFUSED(link_cells((TilemarchLink){{-3, 1}, {0, 1}, 1, 0}), OFF_BOARD, "(-3, 1)");
  REFUSED(link_cells((TilemarchLink){{0, 1}, {2, 1}, 0, 0}), INVALID_ARGUMENT, "cost");
  REFUSED(link_cells((TilemarchLink){{0, 1}, {2, 1}, -4, 0}), INVALID_ARGUMENT, "-4");
}

static int32_t edge(TilemarchEdge bad) {
  TilemarchEdge edges[] = {{{0, 1}, {1, 1}, 2, 0}, bad};
  return tilemarch_edges_set(map, edges, LENGTH(edges));
}

static int32_t crossing(TilemarchCrossing bad) {
  TilemarchCrossing edges[] = {{.kind = 2}, bad};
  return tilemarch_profile_set(map, 0, &SIZED(Profile, .edges = edges, .edge_count = LENGTH(edges)));
}

static void bad_kinds_and_ground_rules(void) {
  REFUSED(edge((TilemarchEdge){{0, 1}, {2, 1}, 2, 0}), INVALID_ARGUMENT, "neighbours");
  REFUSED(edge((TilemarchEdge){{3, 1}, {4, 1}, 2, 0}), OFF_BOARD, "(4, 1)");
  REFUSED(edge((TilemarchEdge){{0, 1}, {1, 1}, 256, 0}), INVALID_ARGUMENT, "kind is 256");
  REFUSED(edge((TilemarchEdge){{0, 1}, {1, 1}, 2, 1u << 31}), UNSUPPORTED, "flag");
  REFUSED(tilemarch_edges_set(map, NULL, 1), NULL_POINTER, "edges");
  REFUSED(link_cells((TilemarchLink){{0, 1}, {2, 1}, 1, 256 << TILEMARCH_LINK_KIND_SHIFT}), INVALID_ARGUMENT,
          "kind is 256");
  REFUSED(link_cells((TilemarchLink){{0, 1}, {2, 1}, 1, 1u << 31}), UNSUPPORTED, "flag");
  REFUSED(crossing((TilemarchCrossing){.kind = 0}), INVALID_ARGUMENT, "is 0");
  REFUSED(crossing((TilemarchCrossing){.kind = 259}), INVALID_ARGUMENT, "is 259");
  REFUSED(crossing((TilemarchCrossing){.kind = 2}), INVALID_ARGUMENT, "twice");
  REFUSED(crossing((TilemarchCrossing){.kind = 3, .extra = -1}), INVALID_ARGUMENT, "extra is -1");
  REFUSED(crossing((TilemarchCrossing){.kind = 3, .entry = 65536}), INVALID_ARGUMENT, "entry is 65536");
  REFUSED(crossing((TilemarchCrossing){.kind = 3, .flags = 2}), UNSUPPORTED, "flag");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .zone_leave_risk = 256)), INVALID_ARGUMENT, "risk is 256");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .edge_count = 256)), LIMIT, "edge_count");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .risk_count = 65537)), LIMIT, "risk_count");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .pass_only_count = 1)), NULL_POINTER, "pass_only");
  REFUSED(tilemarch_profile_set(map, 0, &SIZED(Profile, .headroom = 65536)), INVALID_ARGUMENT, "headroom is 65536");
}

static void bad_units(void) {
  REFUSED(add(map, SIZED(Unit, .cell = {4, 0})), OFF_BOARD, "(4, 0)");
  REFUSED(add(map, SIZED(Unit, .cell = {3, 0}, .size = 2)), OFF_BOARD, "(3, 0)");
  REFUSED(add(map, SIZED(Unit, .cell = {3, 2})), OCCUPIED, "(3, 2)");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .profile = 7)), UNKNOWN_PROFILE, "7");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .move_points = -1)), INVALID_ARGUMENT, "move_points");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .up = 1)), INVALID_ARGUMENT, "TILEMARCH_UNIT_HAS_UP");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .down = 1)), INVALID_ARGUMENT, "TILEMARCH_UNIT_HAS_DOWN");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .lob = 65536)), INVALID_ARGUMENT, "lob is 65536");
  REFUSED(add(map, SIZED(Unit, .cell = {0, 1}, .metric = 99)), UNSUPPORTED, "metric");
  REFUSED(tilemarch_unit_set(map, battle.knight, &SIZED(Unit, .cell = {2, 1}, .size = 2)), OCCUPIED, "unit");
  REFUSED(tilemarch_unit_move(map, battle.knight, 3, 2), OCCUPIED, "(3, 2)");
  REFUSED(tilemarch_unit_move(map, battle.knight, INT32_MIN, INT32_MAX), OFF_BOARD, "-2147483648");
  REFUSED(tilemarch_unit_remove(map, 999), UNKNOWN_UNIT, "999");
  REFUSED(tilemarch_alliance_set(map, 1, 1, 0), INVALID_ARGUMENT, "team");

  TilemarchMap hexes;
  OK(tilemarch_map_create(&SIZED(Board, .grid = TILEMARCH_GRID_HEX_ODD_R, .area = {0, 0, 4, 4}), &hexes));
  OK(tilemarch_profile_set(hexes, 0, &BLANK(Profile)));
  REFUSED(add(hexes, SIZED(Unit, .size = 2)), INVALID_ARGUMENT, "hex");
  const uint32_t metric = TILEMARCH_METRIC_ROUND;
  uint64_t steps;
  REFUSED(add(hexes, SIZED(Unit, .metric = metric)), INVALID_ARGUMENT, "hex");
  REFUSED(ask_with(battle.searcher, hexes, QUERY(VISIBLE, .metric = metric)), INVALID_ARGUMENT, "hex");
  REFUSED(ask_with(battle.searcher, hexes, QUERY(AREA, .metric = metric)), INVALID_ARGUMENT, "hex");
  REFUSED(tilemarch_grid_distance(TILEMARCH_GRID_HEX_ODD_R | metric << TILEMARCH_GEOMETRY_METRIC_SHIFT, 0, 0, 1, 1,
                                  &steps),
          INVALID_ARGUMENT, "hex");
  OK(tilemarch_map_destroy(hexes));
}

static void bad_queries(void) {
  const uint32_t knight = battle.knight, nobody = 999;
  const TilemarchOverlayCell outside = {{9, 9}, 1, 0}, negative = {{0, 1}, -1, 0};
  const TilemarchOverlayCell dear[] = {{{-1, -1}, INT32_MAX, 0}, {{-2, 0}, INT32_MAX, 0}};
  REFUSED(ask(QUERY(PATH, .start = {-3, 0})), OFF_BOARD, "(-3, 0)");
  REFUSED(ask(QUERY(PATH, .start = {0, 1}, .profile = 7)), UNKNOWN_PROFILE, "7");
  REFUSED(ask(QUERY(PATH, .unit = nobody)), UNKNOWN_UNIT, "999");
  REFUSED(ask(QUERY(PATH, .unit = knight, .ignore = &nobody, .ignore_count = 1)), UNKNOWN_UNIT, "999");
  REFUSED(ask(QUERY(APPROACH, .unit = knight, .targets = &nobody, .target_count = 1)), UNKNOWN_UNIT, "999");
  REFUSED(ask(QUERY(PATH, .unit = knight, .overlay = &outside, .overlay_count = 1)), OFF_BOARD, "(9, 9)");
  REFUSED(ask(QUERY(PATH, .unit = knight, .overlay = &negative, .overlay_count = 1)), INVALID_ARGUMENT, "extra");
  REFUSED(ask(QUERY(PATH, .unit = knight, .goal = {0, 1}, .overlay = dear, .overlay_count = 2)), COST_OVERFLOW,
          "2147483647");
  REFUSED(ask(QUERY(RANGE, .unit = knight, .flags = TILEMARCH_REQUEST_HAS_BUDGET, .budget = -1)), INVALID_ARGUMENT,
          "budget");
  REFUSED(ask(QUERY(RANGE, .unit = knight, .flags = TILEMARCH_REQUEST_NEAREST)), INVALID_ARGUMENT, "NEAREST");
  REFUSED(ask(QUERY(VISIBLE, .unit = knight, .radius = -1)), INVALID_ARGUMENT, "radius");
  REFUSED(ask(QUERY(RANGE, .flags = TILEMARCH_REQUEST_AS_START)), INVALID_ARGUMENT, "a what-if needs a unit");
  REFUSED(ask(QUERY(RANGE, .unit = knight, .move_points = 2)), INVALID_ARGUMENT, "AS_MOVE_POINTS");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .weapon_high = 2)), INVALID_ARGUMENT, "AS_WEAPON");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .lob = 1)), INVALID_ARGUMENT, "AS_WEAPON");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .metric = 1)), INVALID_ARGUMENT, "AS_WEAPON");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .flags = TILEMARCH_REQUEST_HAS_UP)), INVALID_ARGUMENT, "AS_WEAPON");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .flags = TILEMARCH_REQUEST_AS_WEAPON, .down = 1)), INVALID_ARGUMENT,
          "HAS_DOWN");
  REFUSED(ask(QUERY(ATTACK, .unit = knight, .weapon_flags_on = 2, .weapon_flags_off = 2)), INVALID_ARGUMENT, "both");
  REFUSED(ask(QUERY(THREAT, .only = &knight, .only_count = 1)), INVALID_ARGUMENT, "HAS_ONLY");
  REFUSED(ask(QUERY(THREAT, .flags = TILEMARCH_REQUEST_HAS_ONLY, .only = &nobody, .only_count = 1)), UNKNOWN_UNIT,
          "999");
  REFUSED(ask(QUERY(APPROACH, .unit = knight, .flags = TILEMARCH_REQUEST_ALL_ENEMIES, .targets = &knight,
                    .target_count = 1)),
          INVALID_ARGUMENT, "all enemies");
  REFUSED(ask(QUERY(PATH, .unit = knight, .flags = 1u << 31)), UNSUPPORTED, "flag");
  REFUSED(ask(QUERY(PATH, .unit = knight, .heuristic = 99)), UNSUPPORTED, "heuristic");
  REFUSED(ask(SIZED(Request, .query = 99, .unit = knight)), UNSUPPORTED, "query");
  REFUSED(ask((TilemarchRequest){.unit = knight}), INVALID_ARGUMENT, "struct_size");

  TilemarchCell cells[2];
  REFUSED(tilemarch_query_run(battle.searcher, map, &QUERY(RANGE, .unit = knight),
                              &SIZED(Buffers, .capacity = 2, .cells = cells), &BLANK(Result)),
          BUFFER_TOO_SMALL, "10");
}

static int32_t ask_risky(uint32_t flags, TilemarchCell cell, int32_t risk) {
  return ask(QUERY(PATH, .unit = battle.knight, .flags = flags, .risk_cells = &cell, .risks = &risk, .risk_count = 1));
}

static void bad_risks_and_values(void) {
  const uint32_t safest = TILEMARCH_REQUEST_SAFEST;
  const TilemarchCell inside = {0, 1}, outside = {9, 9};
  const int32_t values[] = {1, 2};
  REFUSED(ask_risky(safest, inside, 256), INVALID_ARGUMENT, "risk is 256");
  REFUSED(ask_risky(safest, inside, -1), INVALID_ARGUMENT, "risk is -1");
  REFUSED(ask_risky(safest, outside, 1), OFF_BOARD, "(9, 9)");
  REFUSED(ask_risky(0, inside, 1), INVALID_ARGUMENT, "SAFEST");
  REFUSED(ask_risky(safest | TILEMARCH_REQUEST_TRACE, inside, 1), INVALID_ARGUMENT, "trace");
  REFUSED(ask(QUERY(RANGE, .flags = safest, .risk_cells = &inside, .risk_count = 1)), NULL_POINTER, "risks");
  REFUSED(ask(QUERY(ROUTE, .unit = battle.knight, .flags = safest)), INVALID_ARGUMENT, "SAFEST");
  REFUSED(ask(QUERY(FIELD, .cells = &inside, .cell_count = 1, .values = values, .value_count = 2)), INVALID_ARGUMENT,
          "2 values");
  REFUSED(ask(QUERY(RANGE, .values = values, .value_count = 2)), INVALID_ARGUMENT, "values");
}

static void bad_floors(void) {
  const TilemarchCell upstairs = tilemarch_cell_on_floor(0, 1, 1);
  const TilemarchArea attic = tilemarch_area_on_floor((TilemarchArea){0, 1, 1, 1}, 1);
  const uint16_t terrain[BATTLE_CELLS] = {0};
  int32_t elevation;
  REFUSED(create(SIZED(Board, .area = {0, 0, 1, 1}, .floors = TILEMARCH_MAX_FLOORS + 1)), LIMIT, "17");
  REFUSED(create(SIZED(Board, .area = {0, 0, 4096, 4096}, .floors = 2)), LIMIT, "16777216");
  REFUSED(create(SIZED(Board, .area = {0, 32767, 1, 2}, .floors = 2)), INVALID_ARGUMENT, "32767");
  REFUSED(create(SIZED(Board, .area = {0, 0, 1, 1}, .storey = 1)), INVALID_ARGUMENT, "storey");
  REFUSED(add(map, SIZED(Unit, .cell = upstairs)), OFF_BOARD, "no floor 1");
  REFUSED(ask(QUERY(RANGE, .start = upstairs)), OFF_BOARD, "no floor 1");
  REFUSED(link_cells((TilemarchLink){{0, 1}, upstairs, 1, 0}), OFF_BOARD, "no floor 1");
  REFUSED(tilemarch_terrain_set(map, &attic, terrain, 1), OFF_BOARD, "floor");
  REFUSED(tilemarch_elevation_get(map, upstairs.x, upstairs.y, &elevation), OFF_BOARD, "no floor 1");
  REFUSED(tilemarch_elevation_get(map, 0, 1, NULL), NULL_POINTER, "out_elevation");

  TilemarchMap house;
  OK(tilemarch_map_create(&SIZED(Board, .area = {0, 0, 2, 2}, .floors = 2), &house));
  REFUSED(tilemarch_terrain_set(house, NULL, terrain, 4), INVALID_ARGUMENT, "8");
  REFUSED(tilemarch_walls_set(house, &(TilemarchWall){{0, 0}, upstairs, 0}, 1), INVALID_ARGUMENT, "side");
  OK(tilemarch_map_destroy(house));
}

// The other parts are good, to show that one bad part refuses them all.
static int32_t sight(uint32_t eye, uint8_t opaque_kind, uint8_t cover_of_no_edge) {
  const uint8_t cover[] = {cover_of_no_edge, 2};
  const uint32_t flags = TILEMARCH_SIGHT_HAS_EYE | TILEMARCH_SIGHT_HAS_OPAQUE_EDGES | TILEMARCH_SIGHT_HAS_COVER;
  return tilemarch_sight_set(map, &SIZED(Sight, .flags = flags, .eye = eye, .opaque_edges = &opaque_kind,
                                         .opaque_edge_count = 1, .edge_cover = cover, .edge_cover_count = 2));
}

static void bad_sight_areas_and_cover(void) {
  const uint32_t nobody = 999;
  uint32_t count;
  REFUSED(sight(4, 2, 0), INVALID_ARGUMENT, "eye's height is 4");
  REFUSED(sight(65537, 2, 0), INVALID_ARGUMENT, "65537");
  REFUSED(sight(1, 0, 0), INVALID_ARGUMENT, "kind of edge is 0");
  REFUSED(sight(1, 2, 1), INVALID_ARGUMENT, "kind 0");
  REFUSED(tilemarch_sight_set(map, NULL), NULL_POINTER, "settings");
  REFUSED(tilemarch_sight_set(map, &SIZED(Sight, .eye = 1)), INVALID_ARGUMENT, "HAS_EYE");
  REFUSED(tilemarch_sight_set(map, &SIZED(Sight, .edge_cover_count = 1)), INVALID_ARGUMENT, "HAS_COVER");
  REFUSED(tilemarch_sight_set(map, &SIZED(Sight, .flags = TILEMARCH_SIGHT_HAS_COVER, .edge_cover_count = 1)),
          NULL_POINTER, "edge_cover");
  REFUSED(tilemarch_sight_set(map, &SIZED(Sight, .flags = 1u << 31)), UNSUPPORTED, "flag");
  REFUSED(tilemarch_sight_get(map, &BLANK(Sight), NULL, 0, &count), BUFFER_TOO_SMALL, "out_lists");

  REFUSED(ask(QUERY(AREA, .goal = {9, 9})), OFF_BOARD, "(9, 9)");
  REFUSED(ask(QUERY(AREA, .goal = {0, 1}, .shape = TILEMARCH_SHAPE_CONE, .aim = {0, 1})), INVALID_ARGUMENT, "origin");
  REFUSED(ask(QUERY(AREA, .goal = {0, 1}, .shape = TILEMARCH_SHAPE_LINE, .aim = {0, 1})), INVALID_ARGUMENT, "origin");
  REFUSED(ask(QUERY(AREA, .shape = 99)), UNSUPPORTED, "shape");
  REFUSED(ask(QUERY(AREA, .lob = 1)), INVALID_ARGUMENT, "lob");
  REFUSED(ask(QUERY(AREA, .up = 1)), INVALID_ARGUMENT, "HAS_UP");
  REFUSED(ask(QUERY(AREA, .flags = TILEMARCH_REQUEST_AS_START)), INVALID_ARGUMENT, "needs a unit");
  REFUSED(ask(QUERY(AREA, .flags = TILEMARCH_REQUEST_AS_WEAPON)), INVALID_ARGUMENT, "AS_WEAPON");
  REFUSED(ask(QUERY(PATH, .shape = TILEMARCH_SHAPE_CONE)), INVALID_ARGUMENT, "shape");
  REFUSED(ask(QUERY(PATH, .reserved = 1)), UNSUPPORTED, "field");
  REFUSED(ask(QUERY(SIGHT, .flags = TILEMARCH_REQUEST_LIT_WALLS)), INVALID_ARGUMENT, "LIT_WALLS");
  REFUSED(ask(QUERY(ATTACK, .flags = TILEMARCH_REQUEST_UNITS_BLOCK)), INVALID_ARGUMENT, "UNITS_BLOCK");
  REFUSED(ask(QUERY(VISIBLE, .metric = 99)), UNSUPPORTED, "metric");
  REFUSED(ask(QUERY(COVER, .unit = battle.knight, .targets = &nobody, .target_count = 1)), UNKNOWN_UNIT, "999");
  REFUSED(tilemarch_grid_neighbours(1u << TILEMARCH_GEOMETRY_METRIC_SHIFT, 0, 0, NULL, 0, &count), INVALID_ARGUMENT,
          "metric");
}

static void nothing_to_fetch(void) {
  TilemarchSearcher fresh;
  uint32_t count;
  REFUSED(tilemarch_searcher_create(99, &fresh), UNSUPPORTED, "kernels");
  OK(tilemarch_searcher_create(TILEMARCH_KERNELS_FASTEST, &fresh));
  REFUSED(tilemarch_result_fetch(fresh, NULL, &BLANK(Result)), NO_RESULT, "searcher");
  REFUSED(tilemarch_trace_fetch(fresh, NULL, 0, &count), NO_RESULT, "trace");
  REFUSED(ask_with(fresh, map, QUERY(RANGE_PATH, .goal = {0, 1})), NO_RESULT, "range");
  OK(tilemarch_searcher_destroy(fresh));
}

int main(void) {
  battle = battle_start();
  map = battle.map;
  photograph(&original);
  null_pointers();
  bad_handles();
  sizes_past_the_limits();
  bad_boards_and_terrain();
  bad_walls_and_links();
  bad_kinds_and_ground_rules();
  bad_units();
  bad_queries();
  bad_risks_and_values();
  bad_floors();
  bad_sight_areas_and_cover();
  nothing_to_fetch();
  battle_end(battle);
  return 0;
}
