// Hashes every answer to a fixed set of boards and questions. Every platform and every choice of kernels
// must give the hashes below. If one changes, so has some shipped game's replay.
//
// C leaves the order of evaluation within an expression open, so no statement here rolls twice.

#include "check.h"

#define EXPECTED_HASH 0xdf52fbece07ea7dbull
// Of each board's saved bytes and its own hash, after play.
#define EXPECTED_STATE_HASH 0x64ac0bb5332e0427ull
// The same two for the boards with the rules of version 1.1.
#define EXPECTED_1_1_HASH 0xc5b0717ee04a2c90ull
#define EXPECTED_1_1_STATE_HASH 0xd2857e7c147ce1beull

enum { MOST_CELLS = 96 * 80, UNITS = 10, ROUNDS = 12, TERRAINS = 6, WATER = 4, PILLAR = 5 };

enum Feature { UNIFORM = 1, HEIGHTS = 2, EDGES = 4, ZONES = 8, GIANTS = 16, OVERLAYS = 32, PREPARED = 64 };
enum Feature_1_1 { GROUND = 128, SIGHT = 256, EYE = 512, FLOORS = 1024 };
enum { EVERY_RULE = HEIGHTS | EDGES | ZONES | OVERLAYS };

typedef struct Scenario {
  uint32_t grid;
  TilemarchArea area;
  uint32_t straight, diagonal, corners;
  int features;
} Scenario;

static const Scenario SCENARIOS[] = {
    {TILEMARCH_GRID_SQUARE4, {0, 0, 20, 20}, 1, 1, TILEMARCH_CORNERS_STRICT, 0},
    {TILEMARCH_GRID_SQUARE4, {-7, -9, 32, 32}, 1, 1, TILEMARCH_CORNERS_STRICT, ZONES},
    {TILEMARCH_GRID_SQUARE8, {3, -20, 20, 17}, 1, 1, TILEMARCH_CORNERS_STRICT, 0},
    {TILEMARCH_GRID_SQUARE8, {0, 0, 31, 9}, 1, 1, TILEMARCH_CORNERS_ONE_SIDE, ZONES},
    {TILEMARCH_GRID_SQUARE8, {-40, 5, 33, 32}, 10, 14, TILEMARCH_CORNERS_FREE, 0},
    {TILEMARCH_GRID_SQUARE4, {-50, -50, 96, 80}, 1, 1, TILEMARCH_CORNERS_STRICT, PREPARED},
    {TILEMARCH_GRID_SQUARE8, {0, 0, 96, 80}, 985, 1393, TILEMARCH_CORNERS_STRICT, UNIFORM | PREPARED},
    {TILEMARCH_GRID_SQUARE4, {1000000, -1000000, 24, 18}, 1, 1, TILEMARCH_CORNERS_STRICT, EVERY_RULE | GIANTS},
    {TILEMARCH_GRID_SQUARE8, {-5, -5, 40, 36}, 2, 3, TILEMARCH_CORNERS_ONE_SIDE, EVERY_RULE | GIANTS | PREPARED},
    {TILEMARCH_GRID_HEX_ODD_R, {-3, -3, 32, 32}, 1, 1, TILEMARCH_CORNERS_STRICT, ZONES},
    {TILEMARCH_GRID_HEX_EVEN_R, {0, 1, 50, 40}, 1, 1, TILEMARCH_CORNERS_STRICT, PREPARED},
    {TILEMARCH_GRID_HEX_ODD_Q, {-11, 0, 21, 19}, 1, 1, TILEMARCH_CORNERS_STRICT, 0},
    {TILEMARCH_GRID_HEX_EVEN_Q, {2, -8, 22, 26}, 3, 3, TILEMARCH_CORNERS_STRICT, EVERY_RULE},
};

static const Scenario SCENARIOS_1_1[] = {
    {TILEMARCH_GRID_SQUARE4, {-4, -6, 20, 20}, 1, 1, TILEMARCH_CORNERS_STRICT, EDGES | SIGHT},
    {TILEMARCH_GRID_SQUARE8, {0, 0, 40, 40}, 2, 3, TILEMARCH_CORNERS_ONE_SIDE, EVERY_RULE | GROUND | SIGHT | GIANTS},
    {TILEMARCH_GRID_SQUARE8, {9, 90000, 24, 18}, 1, 1, TILEMARCH_CORNERS_FREE, HEIGHTS | EDGES | SIGHT | EYE},
    {TILEMARCH_GRID_HEX_ODD_R, {-3, -3, 26, 22}, 1, 1, TILEMARCH_CORNERS_STRICT, EVERY_RULE | GROUND | SIGHT | EYE},
    {TILEMARCH_GRID_SQUARE4, {0, -32768, 16, 16}, 1, 1, TILEMARCH_CORNERS_STRICT, HEIGHTS | SIGHT | FLOORS},
    {TILEMARCH_GRID_SQUARE8, {-9, -9, 36, 34}, 2, 3, TILEMARCH_CORNERS_STRICT,
     EVERY_RULE | GROUND | SIGHT | EYE | FLOORS | GIANTS | PREPARED},
    {TILEMARCH_GRID_HEX_EVEN_Q, {2, -8, 18, 20}, 1, 1, TILEMARCH_CORNERS_STRICT, EVERY_RULE | GROUND | SIGHT | FLOORS},
};

static const Scenario *scenario;
static TilemarchMap map;
static TilemarchSearcher searcher;
static uint32_t units[UNITS];

static uint64_t dice, hash, state_hash;
static uint32_t kernels_seen, answer_count;

static TilemarchCell cells[MOST_CELLS], next[MOST_CELLS];
static int32_t values[MOST_CELLS], risks[MOST_CELLS];
static uint32_t listed_units[MOST_CELLS];
static uint8_t marks[MOST_CELLS];

static uint32_t roll(uint32_t sides) {
  dice = dice * 6364136223846793005ull + 1442695040888963407ull;
  return (uint32_t)(dice >> 33) % sides;
}

static int has(int feature) { return (scenario->features & feature) != 0; }

static uint32_t floor_count(void) { return has(FLOORS) ? 3 : 1; }

static uint32_t any_metric(void) {
  return scenario->grid <= TILEMARCH_GRID_SQUARE8 ? roll(TILEMARCH_METRIC_ROUND + 1) : TILEMARCH_METRIC_GRID;
}

static TilemarchCell any_cell(void) {
  TilemarchCell cell = {scenario->area.x, scenario->area.y};
  cell.x += (int32_t)roll(scenario->area.width);
  cell.y += (int32_t)roll(scenario->area.height);
  return has(FLOORS) ? tilemarch_cell_on_floor(cell.x, cell.y, (int32_t)roll(floor_count())) : cell;
}

static TilemarchCell near_to(TilemarchCell cell) {
  cell.x += (int32_t)roll(7) - 3;
  cell.y += (int32_t)roll(7) - 3;
  return cell;
}

// FNV-1a over values, not bytes, so that layout and byte order play no part.
static void mix_into(uint64_t *sum, uint64_t value) {
  *sum = (*sum ^ value) * 1099511628211ull;
  *sum ^= *sum >> 32;
}

static void mix(int64_t value) { mix_into(&hash, (uint64_t)value); }

static void mix_cell(TilemarchCell cell) {
  mix(cell.x);
  mix(cell.y);
}

static TilemarchResult ask(TilemarchRequest request) {
  TilemarchResult result = BLANK(Result);
  OK(tilemarch_query_run(
      searcher, map, &request,
      &SIZED(Buffers, .capacity = MOST_CELLS, .cells = cells, .values = values, .marks = marks, .next = next,
             .units = listed_units, .risks = risks),
      &result));
  kernels_seen |= 1u << result.kernel;
  answer_count++;
  mix(result.outcome);
  mix(result.cost);
  if (request.flags & TILEMARCH_REQUEST_ANY_OPTIMAL) {
    return result;
  }
  // The first release did not name the unit that holds a zone.
  const uint32_t unit = result.reason == TILEMARCH_REASON_ZONE ? 0 : result.unit;
  const int64_t summary[] = {result.count, result.remaining, result.turns, result.reason,
                             result.step,  unit,             result.proven};
  for (uint32_t i = 0; i < LENGTH(summary); i++) {
    mix(summary[i]);
  }
  for (uint32_t i = 0; i < result.count; i++) {
    mix_cell(cells[i]);
    mix_cell(next[i]);
    mix(values[i]);
    mix(marks[i]);
  }
  if (has(SIGHT)) {
    mix(result.risk);
    mix(result.unit);
    for (uint32_t i = 0; i < result.count; i++) {
      mix(listed_units[i]);
      mix(risks[i]);
    }
  }
  return result;
}

static void lay_terrain(void) {
  static uint16_t terrain[MOST_CELLS];
  static int16_t heights[MOST_CELLS];
  static const uint16_t mixed[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, WATER, WATER, PILLAR};
  const uint16_t opaque[] = {2, PILLAR};
  uint32_t ground = scenario->area.width * scenario->area.height, count = ground * floor_count();
  for (uint32_t i = 0; i < count; i++) {
    terrain[i] = mixed[roll(16)];
    // Half of each upper floor is decks, with holes.
    if (i >= ground && terrain[i] == 0 && i / 5 % 2 == 0) {
      terrain[i] = 1;
    }
    heights[i] = has(HEIGHTS) && roll(3) == 0 ? (int16_t)((int)roll(5) - 1) : 0;
  }
  OK(tilemarch_terrain_set(map, NULL, terrain, count));
  OK(tilemarch_heights_set(map, NULL, heights, count));
  OK(tilemarch_opaque_set(map, opaque, LENGTH(opaque)));
}

static void add_edges(void) {
  for (uint32_t i = 0; i < (has(SIGHT) ? 200u : 40u); i++) {
    TilemarchWall wall = {.from = any_cell(), .flags = i % 4 == 0 ? TILEMARCH_EDGE_ONE_WAY : 0};
    // Cells that differ by one in x or in y share a side on every grid.
    wall.to = (TilemarchCell){wall.from.x - (int32_t)(i % 2), wall.from.y - (int32_t)(1 - i % 2)};
    if (wall.to.x >= scenario->area.x &&
        (has(FLOORS) ? tilemarch_cell_column(wall.to) : wall.to).y >= scenario->area.y) {
      OK(has(SIGHT) ? tilemarch_edges_set(map, &(TilemarchEdge){wall.from, wall.to, 1 + i / 2 % 4, wall.flags}, 1)
                    : tilemarch_walls_set(map, &wall, 1));
    }
  }
  for (int32_t cost = 1; cost <= 8; cost++) {
    TilemarchLink link = {.from = any_cell(), .cost = cost};
    link.to = any_cell();
    link.flags = has(GROUND) && cost % 2 == 0 ? 2 << TILEMARCH_LINK_KIND_SHIFT : 0;
    OK(tilemarch_links_set(map, &link, 1));
  }
}

static void set_sight(void) {
  static const uint8_t opaque[] = {1, 3}, terrain_cover[TERRAINS] = {0, 0, 1, 0, 0, 2}, edge_cover[] = {0, 2, 1, 0, 1};
  const uint32_t flags = TILEMARCH_SIGHT_HAS_EYE | TILEMARCH_SIGHT_HAS_OPAQUE_EDGES | TILEMARCH_SIGHT_HAS_COVER;
  OK(tilemarch_sight_set(map, &SIZED(Sight, .flags = flags, .eye = has(EYE) ? 2 : 0, .opaque_edges = opaque,
                                     .opaque_edge_count = LENGTH(opaque), .terrain_cover = terrain_cover,
                                     .terrain_cover_count = TERRAINS, .edge_cover = edge_cover,
                                     .edge_cover_count = LENGTH(edge_cover))));
}

static void add_ground_rules(TilemarchProfile *profile, uint32_t number) {
  static const TilemarchCrossing crossings[] = {{2, 1, 0, 0}, {3, 0, 1, 0}, {4, 0, 0, TILEMARCH_CROSSING_EXHAUSTS}};
  static const uint32_t flags[3] = {TILEMARCH_PROFILE_LAST_STEP, TILEMARCH_PROFILE_ZONE_BARS,
                                    TILEMARCH_PROFILE_ZONE_EXHAUSTS};
  static const uint16_t marsh = 3, chasm = 2;
  static const uint8_t fire[] = {0, 2, 0, 9};
  profile->flags |= flags[number];
  profile->edges = crossings;
  profile->edge_count = 3 - number;
  profile->exhausting = &marsh;
  profile->exhausting_count = number == 1;
  profile->pass_only = &chasm;
  profile->pass_only_count = number == 2;
  profile->risks = fire;
  profile->risk_count = LENGTH(fire);
  profile->zone_leave_risk = number;
}

static void set_profiles(void) {
  static const uint16_t costs[3][TERRAINS] = {{1, 2, 3, 8, 0, 0}, {1, 3, 0, 2, 5, 0}, {1, 1, 1, 1, 0, 0}};
  static const uint32_t crossing[3] = {0, TILEMARCH_PROFILE_FRIENDS_BLOCK, TILEMARCH_PROFILE_CROSS_ENEMIES};
  for (uint32_t i = 0; i < 3; i++) {
    TilemarchProfile profile =
        SIZED(Profile, .flags = crossing[i], .straight = scenario->straight, .diagonal = scenario->diagonal,
              .corners = scenario->corners, .costs = costs[has(UNIFORM) ? 2 : i], .cost_count = TERRAINS);
    if (has(ZONES) && i < 2) {
      profile.flags |= TILEMARCH_PROFILE_ZONE_STOPS;
      profile.zone_leave_cost = (int32_t)i;
    }
    if (has(HEIGHTS)) {
      profile.flags |= TILEMARCH_PROFILE_HAS_CLIMB | TILEMARCH_PROFILE_HAS_DROP;
      profile.climb = 1 + i;
      profile.drop = 3;
      profile.climb_cost = (int32_t)i;
    }
    if (has(GROUND)) {
      add_ground_rules(&profile, i);
    }
    profile.headroom = has(FLOORS) ? 1 + i : 0;
    OK(tilemarch_profile_set(map, i, &profile));
  }
}

static void add_units(void) {
  static const uint64_t weapons[4] = {0x2, 0x6, 0x4, 0x28};
  static const uint32_t flags[5] = {0, 0, TILEMARCH_UNIT_NEEDS_SIGHT, TILEMARCH_UNIT_NO_ZONE,
                                    TILEMARCH_UNIT_STATIONARY_WEAPON};
  for (uint32_t i = 0; i < UNITS; i++) {
    TilemarchUnit unit =
        SIZED(Unit, .flags = flags[i % 5], .weapon = weapons[i % 4], .team = i % 3, .profile = i / 2 % 3,
              .move_points = (int32_t)((4 + i) * scenario->straight), .size = has(GIANTS) && i % 4 == 0 ? 2 : 1);
    if (has(SIGHT)) {
      unit.flags |= (i % 2 ? TILEMARCH_UNIT_PEEKS : TILEMARCH_UNIT_HAS_UP) | (i % 3 ? TILEMARCH_UNIT_NEEDS_SIGHT : 0);
      unit.flags |= has(GROUND) && i % 3 == 1 ? TILEMARCH_UNIT_ZONE_BY_STEP : 0;
      unit.weapon |= i % 4 == 1;
      unit.metric = any_metric();
      unit.up = i % 2 ? 0 : i / 2;
      unit.lob = i % 3;
    }
    int32_t status;
    do {
      unit.cell = any_cell();
      status = tilemarch_unit_add(map, &unit, &units[i]);
    } while (status == TILEMARCH_ERROR_OCCUPIED || status == TILEMARCH_ERROR_OFF_BOARD);
    OK(status);
  }
  OK(tilemarch_alliance_set(map, 0, 2, 1));
}

static TilemarchRequest as(uint32_t query, TilemarchRequest request, uint32_t flags) {
  request.query = query;
  request.flags = flags;
  return request;
}

static void ask_paths(TilemarchRequest base) {
  ask(base);
  ask(as(TILEMARCH_QUERY_PATH, base, TILEMARCH_REQUEST_ANY_OPTIMAL));
  ask(as(TILEMARCH_QUERY_ROUTE, base, 0));

  TilemarchRequest bounded = as(TILEMARCH_QUERY_PATH, base, TILEMARCH_REQUEST_NEAREST | TILEMARCH_REQUEST_HAS_BUDGET);
  bounded.budget = (int32_t)(roll(20) * scenario->straight);
  ask(bounded);

  TilemarchRequest bare = QUERY(PATH, .start = any_cell(), .team = 1, .goal = base.goal);
  ask(bare);
  bare.heuristic = 1 + roll(TILEMARCH_HEURISTIC_NONE);
  ask(bare);
  ask(as(TILEMARCH_QUERY_PATH, bare, TILEMARCH_REQUEST_TRACE));
  static TilemarchVisit visits[4 * MOST_CELLS];
  uint32_t count;
  OK(tilemarch_trace_fetch(searcher, visits, LENGTH(visits), &count));
  for (uint32_t i = 0; i < count; i++) {
    mix_cell(visits[i].cell);
    mix(visits[i].g);
    mix(visits[i].h);
    mix(visits[i].f);
  }
}

static void ask_about_the_move(TilemarchRequest base, TilemarchCell at) {
  uint32_t reached = ask(as(TILEMARCH_QUERY_RANGE, base, 0)).count;
  ask(QUERY(RANGE_PATH, .goal = cells[roll(reached)]));

  TilemarchCell arrow[64];
  base.cells = arrow;
  for (int i = 0; i < 3; i++) {
    base.goal = near_to(at);
    base.cell_count = ask(as(TILEMARCH_QUERY_STEER, base, 0)).count;
    CHECK(base.cell_count < LENGTH(arrow));
    memcpy(arrow, cells, base.cell_count * sizeof *arrow);
  }
  ask(as(TILEMARCH_QUERY_VALIDATE, base, 0));
  arrow[base.cell_count++] = near_to(at);
  ask(as(TILEMARCH_QUERY_VALIDATE, base, 0));

  arrow[0] = any_cell();
  arrow[1] = any_cell();
  base.cell_count = 2;
  ask(as(TILEMARCH_QUERY_FIELD, base, 0));
}

// Returns where the unit would go.
static TilemarchCell ask_about_the_fight(TilemarchRequest base, TilemarchCell at, const uint32_t *foe) {
  ask(as(TILEMARCH_QUERY_ATTACK, base, 0));
  ask(as(TILEMARCH_QUERY_THREAT, base, 0));
  ask(as(TILEMARCH_QUERY_THREAT_AT, base, 0));
  ask(QUERY(VISIBLE, .unit = base.unit, .radius = 6));
  ask(QUERY(SIGHT, .unit = base.unit, .targets = foe, .target_count = 1));
  ask(QUERY(SIGHT, .start = at, .goal = base.goal));
  base.targets = foe;
  base.target_count = 1;
  ask(as(TILEMARCH_QUERY_ATTACK_FROM, base, 0));
  uint32_t count = ask(as(TILEMARCH_QUERY_APPROACH, base, 0)).count;
  return count > 0 ? cells[count - 1] : at;
}

static void ask_about_sight_and_cover(TilemarchRequest base, TilemarchCell at) {
  ask(as(TILEMARCH_QUERY_COVER, base, TILEMARCH_REQUEST_ALL_ENEMIES));
  ask(as(TILEMARCH_QUERY_ATTACK_FROM, base, TILEMARCH_REQUEST_ALL_ENEMIES));
  ask(as(TILEMARCH_QUERY_THREAT, base, TILEMARCH_REQUEST_FRIENDS_MOVE));
  ask(as(TILEMARCH_QUERY_PATH, base, TILEMARCH_REQUEST_SAFEST));
  ask(as(TILEMARCH_QUERY_RANGE, base, TILEMARCH_REQUEST_SAFEST));
  ask(QUERY(VISIBLE, .unit = base.unit, .radius = 9, .metric = any_metric(),
            .flags = TILEMARCH_REQUEST_LIT_WALLS | TILEMARCH_REQUEST_UNITS_BLOCK));
  ask(QUERY(VISIBLE, .unit = base.unit, .radius = 5, .flags = TILEMARCH_REQUEST_WHOLE_TEAM));
  for (uint32_t shape = 0; shape <= TILEMARCH_SHAPE_LINE; shape++) {
    TilemarchRequest effect = QUERY(AREA, .goal = at, .shape = shape, .aim = base.goal, .weapon_low = 0x7f,
                                    .metric = any_metric(), .flags = TILEMARCH_REQUEST_HAS_DOWN, .down = 4);
    effect.weapon_flags_on = roll(2) * TILEMARCH_UNIT_NEEDS_SIGHT;
    effect.aim.x += effect.aim.x == at.x;
    ask(effect);
  }
  base = as(TILEMARCH_QUERY_ATTACK, base, TILEMARCH_REQUEST_AS_WEAPON | TILEMARCH_REQUEST_AS_MOVE_POINTS);
  base.weapon_low = 0x39;
  base.metric = any_metric();
  base.lob = 1;
  base.move_points = 2;
  ask(base);
}

static void play_round(uint32_t round) {
  TilemarchUnit unit = BLANK(Unit);
  TilemarchRequest base = QUERY(PATH, .unit = units[round % UNITS], .goal = any_cell());
  OK(tilemarch_unit_get(map, base.unit, &unit));
  if (round % 3 == 1) {
    base.ignore = &units[(round + 2) % UNITS];
    base.ignore_count = 1;
  }
  TilemarchOverlayCell overlay[16];
  if (has(OVERLAYS) && round % 2 == 1) {
    for (uint32_t i = 0; i < LENGTH(overlay); i++) {
      overlay[i] = (TilemarchOverlayCell){any_cell(), (int32_t)i, i % 3 == 0};
    }
    base.overlay = overlay;
    base.overlay_count = LENGTH(overlay);
  }
  ask_paths(base);
  ask_about_the_move(base, unit.cell);
  if (has(SIGHT)) {
    ask_about_sight_and_cover(base, unit.cell);
  }
  TilemarchCell end = ask_about_the_fight(base, unit.cell, &units[(round + 1) % UNITS]);
  OK(tilemarch_unit_move(map, base.unit, end.x, end.y));
}

static void save_and_load(void) {
  static uint8_t bytes[5 * MOST_CELLS];
  uint32_t count;
  uint64_t kept, loaded;
  OK(tilemarch_unit_remove(map, units[3]));
  OK(tilemarch_unit_set(map, units[5], &SIZED(Unit, .flags = TILEMARCH_UNIT_ABSENT, .cell = {-1, INT32_MIN})));
  OK(tilemarch_map_hash(map, &kept));
  OK(tilemarch_map_save(map, bytes, LENGTH(bytes), &count));
  OK(tilemarch_map_load(map, bytes, count));
  OK(tilemarch_map_hash(map, &loaded));
  CHECK(loaded == kept);
  mix_into(&state_hash, kept);
  for (uint32_t i = 0; i < count; i++) {
    mix_into(&state_hash, bytes[i]);
  }
}

static void play(void) {
  OK(tilemarch_map_create(&SIZED(Board, .grid = scenario->grid, .area = scenario->area, .floors = floor_count()),
                          &map));
  lay_terrain();
  if (has(EDGES)) {
    add_edges();
  }
  if (has(SIGHT)) {
    set_sight();
  }
  set_profiles();
  add_units();
  for (uint32_t round = 0; round < ROUNDS; round++) {
    // The first third is unprepared, and the last follows an edit that outdates the preparation.
    for (uint32_t profile = 0; has(PREPARED) && round == ROUNDS / 3 && profile < 3; profile++) {
      OK(tilemarch_profile_prepare(map, profile, (TilemarchMap){0}));
    }
    if (round == 2 * ROUNDS / 3) {
      const uint16_t plain[9] = {0};
      OK(tilemarch_terrain_set(map, &(TilemarchArea){scenario->area.x + 4, scenario->area.y + 4, 3, 3}, plain, 9));
    }
    play_round(round);
  }
  save_and_load();
  OK(tilemarch_map_destroy(map));
}

static void play_all(const char *name, const Scenario *scenarios, uint32_t count) {
  hash = state_hash = 14695981039346656037ull;
  answer_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    scenario = &scenarios[i];
    dice = i;
    play();
  }
  printf("%-8s %u answers, hash %08x%08x; saved maps %08x%08x\n", name, answer_count, (unsigned)(hash >> 32),
         (unsigned)hash, (unsigned)(state_hash >> 32), (unsigned)state_hash);
}

static int hashes_as_expected(const char *name, uint32_t kernels) {
  kernels_seen = 0;
  OK(tilemarch_searcher_create(kernels, &searcher));
  play_all(name, SCENARIOS, LENGTH(SCENARIOS));
  const int is_first_kept = hash == EXPECTED_HASH && state_hash == EXPECTED_STATE_HASH;
  play_all("  1.1", SCENARIOS_1_1, LENGTH(SCENARIOS_1_1));
  OK(tilemarch_searcher_destroy(searcher));

  // The hash says little unless the boards reach every kernel.
  uint32_t last_kernel = kernels == TILEMARCH_KERNELS_GENERAL ? TILEMARCH_KERNEL_GENERAL : TILEMARCH_KERNEL_SWEEP;
  CHECK(kernels_seen == (2u << last_kernel) - 1);
  return is_first_kept && hash == EXPECTED_1_1_HASH && state_hash == EXPECTED_1_1_STATE_HASH;
}

int main(void) {
  int fastest = hashes_as_expected("fastest", TILEMARCH_KERNELS_FASTEST);
  int portable = hashes_as_expected("portable", TILEMARCH_KERNELS_PORTABLE);
  int general = hashes_as_expected("general", TILEMARCH_KERNELS_GENERAL);
  CHECK(fastest && portable && general);
  return 0;
}
