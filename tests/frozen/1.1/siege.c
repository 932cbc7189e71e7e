// A small game, written against release 1.1. It is never edited: if it stops compiling or its story changes, the
// library has broken a game that shipped. Given a path, it writes the map that it builds there, and stops.

#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <tilemarch.h>

#define SIZED(Type, ...) ((Tilemarch##Type){.struct_size = sizeof(Tilemarch##Type), __VA_ARGS__})
#define QUERY(kind, ...) SIZED(Request, .query = TILEMARCH_QUERY_##kind, __VA_ARGS__)
#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))

enum { WIDTH = 12, HEIGHT = 6, FLOORS = 2, CELLS = WIDTH * HEIGHT * FLOORS, UNITS = 6 };
enum { GRASS, STONE, MARSH, FIRE, PIT, TREE };
enum { WALL = 1, PARAPET, RIVER, ROAD, LADDER, CURTAIN };

static const char *const PLAN[FLOORS][HEIGHT] = {
    {"000000000000", "005000001110", "000200001110", "000203001110", "004000000000", "000000500000"},
    {"000000000000", "000000001110", "000000001110", "000000001110", "000000000000", "000000000000"},
};
static const char *const NAMES[UNITS] = {"ranger", "sentry", "grenadier", "warden", "scout", "sniper"};

static TilemarchMap map;
static TilemarchSearcher searcher;
static TilemarchCell cells[4 * CELLS];
static int32_t values[4 * CELLS], risks[4 * CELLS];
static uint32_t listed[4 * CELLS], ids[UNITS];

static void ok(int32_t status) {
  if (status != TILEMARCH_OK) {
    fprintf(stderr, "%s: %s\n", tilemarch_status_name(status), tilemarch_error_message());
    exit(1);
  }
}

static TilemarchCell at(int32_t x, int32_t y, int32_t floor) { return tilemarch_cell_on_floor(x, y, floor); }

static void say_cell(const char *before, TilemarchCell cell) {
  printf("%s(%d, %d, %d)", before, cell.x, tilemarch_cell_column(cell).y, tilemarch_cell_floor(cell));
}

static const char *name_of(uint32_t id) {
  for (int i = 0; i < UNITS; i++) {
    if (ids[i] == id) {
      return NAMES[i];
    }
  }
  return "nobody";
}

static TilemarchUnit unit_of(uint32_t id) {
  TilemarchUnit unit = SIZED(Unit, .flags = 0);
  ok(tilemarch_unit_get(map, id, &unit));
  return unit;
}

static TilemarchResult ask(TilemarchRequest request) {
  TilemarchResult result = SIZED(Result, .status = 0);
  TilemarchBuffers buffers =
      SIZED(Buffers, .capacity = LENGTH(cells), .cells = cells, .values = values, .units = listed, .risks = risks);
  ok(tilemarch_query_run(searcher, map, &request, &buffers, &result));
  return result;
}

// Says an answer's summary, and a digest of its list.
static void tell(const char *what, TilemarchRequest request) {
  const TilemarchResult result = ask(request);
  uint32_t digest = 0;
  for (uint32_t i = 0; i < result.count; i++) {
    const uint32_t parts[] = {(uint32_t)cells[i].x, (uint32_t)cells[i].y, (uint32_t)values[i], (uint32_t)risks[i],
                              listed[i]};
    for (uint32_t part = 0; part < LENGTH(parts); part++) {
      digest = (digest ^ parts[part]) * 16777619u + (digest >> 16);
    }
  }
  printf("%s: outcome %u, cost %d, risk %d, %u cells, %08x\n", what, result.outcome, result.cost, result.risk,
         result.count, digest);
}

static void edge(TilemarchCell from, TilemarchCell to, uint32_t kind) {
  ok(tilemarch_edges_set(map, &(TilemarchEdge){from, to, kind, 0}, 1));
}

static void lay_out(void) {
  uint16_t terrain[CELLS];
  for (int i = 0; i < CELLS; i++) {
    terrain[i] = (uint16_t)(PLAN[i / (WIDTH * HEIGHT)][i / WIDTH % HEIGHT][i % WIDTH] - '0');
  }
  const TilemarchBoard board =
      SIZED(Board, .grid = TILEMARCH_GRID_SQUARE8, .area = {0, -2, WIDTH, HEIGHT}, .floors = FLOORS, .storey = 5);
  const int16_t stairs[] = {4, 2}, lookout = 1;
  const TilemarchArea turret = tilemarch_area_on_floor((TilemarchArea){10, -1, 1, 1}, 1);
  ok(tilemarch_map_create(&board, &map));
  ok(tilemarch_terrain_set(map, NULL, terrain, CELLS));
  ok(tilemarch_heights_set(map, &(TilemarchArea){10, 2, 1, 2}, stairs, 2));
  ok(tilemarch_heights_set(map, &turret, &lookout, 1));
  for (int32_t y = -2; y < 4; y++) {
    edge(at(3, y, 0), at(4, y, 0), y == -2 ? ROAD : RIVER);
  }
  for (int32_t y = -1; y < 2; y++) {
    edge(at(7, y, 0), at(8, y, 0), y == 0 ? CURTAIN : WALL);
    edge(at(7, y, 1), at(8, y, 1), PARAPET);
  }
  ok(tilemarch_links_set(map, &(TilemarchLink){at(7, -1, 0), at(8, -1, 1), 3, LADDER << TILEMARCH_LINK_KIND_SHIFT}, 1));

  const uint16_t tree = TREE;
  const uint8_t opaque[] = {WALL, CURTAIN}, terrain_cover[] = {0, 0, 0, 0, 0, 2}, edge_cover[] = {0, 2, 1};
  const uint32_t parts = TILEMARCH_SIGHT_HAS_EYE | TILEMARCH_SIGHT_HAS_OPAQUE_EDGES | TILEMARCH_SIGHT_HAS_COVER;
  ok(tilemarch_opaque_set(map, &tree, 1));
  ok(tilemarch_sight_set(map, &SIZED(Sight, .flags = parts, .eye = 3, .opaque_edges = opaque, .opaque_edge_count = 2,
                                     .terrain_cover = terrain_cover, .terrain_cover_count = LENGTH(terrain_cover),
                                     .edge_cover = edge_cover, .edge_cover_count = LENGTH(edge_cover))));
}

static void enlist(void) {
  const uint16_t costs[] = {2, 2, 3, 2, 2, 0}, marsh = MARSH, pit = PIT;
  const uint8_t burns[] = {0, 0, 0, 7};
  const TilemarchCrossing crossings[] = {{PARAPET, 2, 0, 0}, {RIVER, 0, 0, TILEMARCH_CROSSING_EXHAUSTS},
                                         {ROAD, 0, 1, 0},    {CURTAIN, 0, 0, 0}, {LADDER, 1, 0, 0}};
  for (uint32_t number = 0; number < 2; number++) {
    const uint32_t rules =
        number == 0 ? TILEMARCH_PROFILE_LAST_STEP | TILEMARCH_PROFILE_ZONE_EXHAUSTS : TILEMARCH_PROFILE_ZONE_BARS;
    ok(tilemarch_profile_set(
        map, number,
        &SIZED(Profile, .flags = rules | TILEMARCH_PROFILE_HAS_CLIMB, .straight = 2, .diagonal = 3, .climb = 2,
               .costs = costs, .cost_count = LENGTH(costs), .headroom = 2 + number, .edges = crossings,
               .edge_count = 5 - number, .exhausting = &marsh, .exhausting_count = 1, .pass_only = &pit,
               .pass_only_count = 1, .risks = burns, .risk_count = LENGTH(burns), .zone_leave_risk = 1)));
  }
  const uint32_t aims = TILEMARCH_UNIT_NEEDS_SIGHT | TILEMARCH_UNIT_PEEKS;
  const uint32_t fences = TILEMARCH_UNIT_HAS_UP | TILEMARCH_UNIT_HAS_DOWN | TILEMARCH_UNIT_ZONE_BY_STEP;
  const TilemarchUnit units[UNITS] = {
      SIZED(Unit, .cell = at(1, -1, 0), .flags = aims, .weapon = tilemarch_distances(1, 5),
            .metric = TILEMARCH_METRIC_ROUND),
      SIZED(Unit, .cell = at(8, 1, 1), .flags = aims, .weapon = tilemarch_distances(2, 3), .lob = 3),
      SIZED(Unit, .cell = at(0, 1, 0), .weapon = tilemarch_distances(0, 3), .metric = TILEMARCH_METRIC_ALTERNATING),
      SIZED(Unit, .cell = at(9, 0, 0), .flags = fences, .weapon = 2, .up = 2, .down = 3, .profile = 1),
      SIZED(Unit, .cell = at(0, 3, 0), .flags = fences, .weapon = 2, .up = 1, .down = 1,
            .metric = TILEMARCH_METRIC_MANHATTAN),
      SIZED(Unit, .cell = at(10, -1, 1), .flags = aims | TILEMARCH_UNIT_ABSENT, .weapon = tilemarch_distances(3, 6),
            .metric = TILEMARCH_METRIC_CHEBYSHEV),
  };
  for (uint32_t i = 0; i < UNITS; i++) {
    TilemarchUnit unit = units[i];
    unit.team = i % 2;
    unit.move_points = 14;
    ok(tilemarch_unit_add(map, &unit, &ids[i]));
  }
}

static uint64_t hash_of(TilemarchMap of) {
  uint64_t hash;
  ok(tilemarch_map_hash(of, &hash));
  return hash;
}

static void say_hash(const char *what) {
  const uint64_t hash = hash_of(map);
  printf("%s %08x%08x\n", what, (unsigned)(hash >> 32), (unsigned)hash);
}

static void read_back(void) {
  TilemarchBoard board = SIZED(Board, .grid = 0);
  TilemarchProfile profile = SIZED(Profile, .flags = 0);
  TilemarchSight sight = SIZED(Sight, .flags = 0);
  TilemarchEdge edges[32];
  TilemarchLink link;
  uint32_t words[2][64], count, edge_count;
  int32_t elevation;
  ok(tilemarch_map_describe(map, &board));
  ok(tilemarch_profile_get(map, 1, &profile, words[0], 64, &count));
  ok(tilemarch_sight_get(map, &sight, words[1], 64, &count));
  ok(tilemarch_edges_get(map, NULL, edges, LENGTH(edges), &edge_count));
  ok(tilemarch_links_get(map, NULL, &link, 1, &count));
  ok(tilemarch_elevation_get(map, 10, TILEMARCH_Y(-1, 1), &elevation));
  printf("%u floors of %u, headroom %u, eye %u, opaque %u, cover %u, %u edges, a link of kind %u, a turret at %d\n",
         board.floors, board.storey, profile.headroom, sight.eye, sight.opaque_edges[1], sight.edge_cover[PARAPET],
         edge_count, link.flags >> TILEMARCH_LINK_KIND_SHIFT, elevation);
  uint64_t apart;
  const uint32_t round = TILEMARCH_METRIC_ROUND << TILEMARCH_GEOMETRY_METRIC_SHIFT;
  ok(tilemarch_grid_distance(board.grid | TILEMARCH_GEOMETRY_FLOORS | round, 0, 3, link.to.x, link.to.y, &apart));
  printf("the ladder's top is %d away; the sentry lobs by %u\n", (int)apart, unit_of(ids[1]).lob);
}

static void scout_ahead(void) {
  const uint32_t ranger = ids[0], scout = ids[4], all = TILEMARCH_REQUEST_ALL_ENEMIES;
  const TilemarchCell goals[] = {at(9, 0, 1), at(11, 3, 0)};
  const int32_t worth[] = {-9, 0}, overwatch = 5;
  tell("to the roof", QUERY(PATH, .unit = ranger, .goal = goals[0]));
  tell("by the stairs",
       QUERY(PATH, .unit = ranger, .goal = goals[0], .flags = TILEMARCH_REQUEST_AS_PROFILE, .profile = 1));
  tell("safely", QUERY(PATH, .unit = scout, .goal = at(5, 1, 0), .flags = TILEMARCH_REQUEST_SAFEST,
                       .risk_cells = &(TilemarchCell){4, 2}, .risks = &overwatch, .risk_count = 1));
  tell("route", QUERY(ROUTE, .unit = scout, .goal = goals[0]));
  tell("range", QUERY(RANGE, .unit = scout));
  tell("field", QUERY(FIELD, .unit = scout, .cells = goals, .cell_count = 2, .values = worth, .value_count = 2));
  tell("danger", QUERY(THREAT, .unit = ranger, .flags = TILEMARCH_REQUEST_FRIENDS_MOVE));
  tell("cover", QUERY(COVER, .unit = ranger, .flags = all));
  tell("view", QUERY(VISIBLE, .unit = ranger, .radius = 8, .metric = TILEMARCH_METRIC_ROUND,
                     .flags = TILEMARCH_REQUEST_LIT_WALLS | TILEMARCH_REQUEST_UNITS_BLOCK));
  tell("their view", QUERY(VISIBLE, .team = 1, .radius = 9, .flags = TILEMARCH_REQUEST_WHOLE_TEAM));
  tell("a pike from the gate",
       QUERY(ATTACK_FROM, .unit = scout, .start = at(7, 0, 0), .weapon_low = 6, .up = 4, .move_points = 0,
             .flags = all | TILEMARCH_REQUEST_AS_START | TILEMARCH_REQUEST_AS_WEAPON | TILEMARCH_REQUEST_HAS_UP |
                      TILEMARCH_REQUEST_AS_MOVE_POINTS));
  for (uint32_t shape = TILEMARCH_SHAPE_BURST; shape <= TILEMARCH_SHAPE_LINE; shape++) {
    tell("area", QUERY(AREA, .shape = shape, .goal = at(8, 1, 1), .aim = at(0, 0, 0), .weapon_low = 0x3f,
                       .flags = TILEMARCH_REQUEST_HAS_DOWN, .down = 5, .weapon_flags_on = TILEMARCH_UNIT_NEEDS_SIGHT));
  }
}

static void fight(void) {
  int health[UNITS] = {5, 5, 5, 5, 5, 5};
  for (int turn = 0; turn < 20 * UNITS; turn++) {
    const uint32_t id = ids[turn % UNITS];
    if (unit_of(id).flags & TILEMARCH_UNIT_ABSENT) {
      continue;
    }
    const TilemarchResult move =
        ask(QUERY(APPROACH, .unit = id, .flags = TILEMARCH_REQUEST_ALL_ENEMIES | TILEMARCH_REQUEST_NEAREST));
    if (move.outcome == TILEMARCH_OUTCOME_UNREACHABLE) {
      printf("team %u wins\n", unit_of(id).team);
      return;
    }
    ok(tilemarch_unit_move(map, id, cells[move.count - 1].x, cells[move.count - 1].y));
    printf("%s", name_of(id));
    say_cell(" to ", cells[move.count - 1]);
    for (int i = 0; i < UNITS && move.outcome == TILEMARCH_OUTCOME_IN_RANGE; i++) {
      if (ids[i] == move.unit) {
        ask(QUERY(COVER, .unit = move.unit, .targets = &id, .target_count = 1, .flags = TILEMARCH_REQUEST_HAS_BUDGET));
        printf(", hits the %s in cover %d", NAMES[i], values[0]);
        TilemarchUnit target = unit_of(move.unit);
        health[i] -= 3 - values[0];
        target.flags |= health[i] <= 0 ? TILEMARCH_UNIT_ABSENT : 0;
        ok(tilemarch_unit_set(map, move.unit, &target));
      }
    }
    printf("\n");
  }
}

int main(int count, char **arguments) {
  static uint8_t bytes[4096];
  uint32_t size;
  lay_out();
  enlist();
  say_hash("built");
  if (count > 1) {
    FILE *file = fopen(arguments[1], "wb");
    ok(tilemarch_map_save(map, bytes, sizeof bytes, &size));
    return !file || fwrite(bytes, 1, size, file) != size || fclose(file);
  }

  FILE *file = fopen("tests/frozen/1.1/siege.tilemarch", "rb");
  size = file ? (uint32_t)fread(bytes, 1, sizeof bytes, file) : 0;
  ok(tilemarch_map_load(map, bytes, size));
  fclose(file);
  say_hash("loaded");
  ok(tilemarch_searcher_create(TILEMARCH_KERNELS_FASTEST, &searcher));
  read_back();
  scout_ahead();
  fight();
  ok(tilemarch_map_save(map, bytes, sizeof bytes, &size));
  ok(tilemarch_map_load(map, bytes, size));
  say_hash("saved");
  ok(tilemarch_searcher_destroy(searcher));
  ok(tilemarch_map_destroy(map));
  return 0;
}
