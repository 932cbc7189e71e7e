// What the header promises of statuses, handles, buffers and batches.

#include "battle.h"

static Battle battle;

static int32_t run(TilemarchRequest request, const TilemarchBuffers *buffers, TilemarchResult *result) {
  *result = BLANK(Result);
  return tilemarch_query_run(battle.searcher, battle.map, &request, buffers, result);
}

static TilemarchRequest path_to(int32_t x, int32_t y) { return QUERY(PATH, .unit = battle.knight, .goal = {x, y}); }

static void the_library_describes_itself(void) {
  CHECK(tilemarch_abi_version() >= TILEMARCH_ABI_VERSION);
  CHECK(strcmp(tilemarch_error_message(), "") == 0);
  CHECK(strcmp(tilemarch_status_name(TILEMARCH_OK), "TILEMARCH_OK") == 0);
  CHECK(tilemarch_status_name(-1) != NULL && tilemarch_status_name(INT32_MAX) != NULL);
}

static void a_path_lists_both_ends_with_running_costs(void) {
  TilemarchCell cells[4], next[4];
  int32_t values[4];
  TilemarchResult result;
  OK(run(path_to(1, -1), &SIZED(Buffers, .capacity = 4, .cells = cells, .values = values, .next = next), &result));
  CHECK(result.status == TILEMARCH_OK && result.outcome == TILEMARCH_OUTCOME_FOUND);
  CHECK(result.count == 4 && result.cost == 4 && result.proven == 1);
  const int32_t running[] = {0, 1, 3, 4};
  for (int i = 0; i < 4; i++) {
    CHECK(is_at(cells[i], i - 2, -1) && is_at(next[i], i - 2, -1) && values[i] == running[i]);
  }
}

static void no_path_is_an_outcome(void) {
  TilemarchResult result;
  OK(run(path_to(INT32_MAX, INT32_MIN), NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_GOAL_OFF_BOARD && result.count == 0);
  OK(run(path_to(0, 0), NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_GOAL_IMPASSABLE);
  OK(run(path_to(3, 2), NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_GOAL_OCCUPIED && result.unit == battle.ogre);

  TilemarchRequest penniless = path_to(-1, -1);
  penniless.flags = TILEMARCH_REQUEST_HAS_BUDGET;
  OK(run(penniless, NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_UNREACHABLE);
}

static void a_route_that_can_never_finish_is_unreachable(void) {
  TilemarchResult result;
  OK(run(QUERY(ROUTE, .unit = battle.knight, .goal = {0, -1},
               .flags = TILEMARCH_REQUEST_HAS_BUDGET | TILEMARCH_REQUEST_HAS_PER_TURN, .budget = 1, .per_turn = 1),
         NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_UNREACHABLE);
}

static void a_short_buffer_is_untouched_and_the_answer_can_be_fetched(void) {
  TilemarchCell cells[4] = {{7, 7}, {7, 7}, {7, 7}, {7, 7}};
  TilemarchBuffers buffers = SIZED(Buffers, .capacity = 3, .cells = cells);
  TilemarchResult result;
  CHECK(run(path_to(1, -1), &buffers, &result) == TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  CHECK(result.status == TILEMARCH_ERROR_BUFFER_TOO_SMALL && result.outcome == TILEMARCH_OUTCOME_FOUND);
  CHECK(result.count == 4 && result.cost == 4);
  for (int i = 0; i < 4; i++) {
    CHECK(is_at(cells[i], 7, 7));
  }
  buffers.capacity = result.count;
  OK(tilemarch_result_fetch(battle.searcher, &buffers, &result));
  CHECK(result.status == TILEMARCH_OK && is_at(cells[3], 1, -1));

  uint32_t ids[2] = {0, 0}, count = 0;
  CHECK(tilemarch_unit_list(battle.map, ids, 1, &count) == TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  CHECK(count == 2 && ids[0] == 0);
  OK(tilemarch_unit_list(battle.map, ids, count, &count));
  CHECK(ids[0] == battle.knight && ids[1] == battle.ogre);
}

static void null_and_zero_is_an_empty_list(void) {
  OK(tilemarch_opaque_set(battle.map, NULL, 0));
  OK(tilemarch_walls_set(battle.map, NULL, 0));
  OK(tilemarch_links_set(battle.map, NULL, 0));
  OK(tilemarch_batch_run(battle.searcher, battle.map, NULL, 0, NULL, NULL));
}

static void no_pointer_is_kept(void) {
  uint16_t *costs = malloc(3 * sizeof *costs);
  CHECK(costs != NULL);
  costs[0] = 5, costs[1] = 5, costs[2] = 5;
  OK(tilemarch_profile_set(battle.map, 1, &SIZED(Profile, .costs = costs, .cost_count = 3)));
  costs[0] = 9, costs[1] = 9, costs[2] = 9;
  TilemarchResult result;
  OK(run(QUERY(PATH, .profile = 1, .start = {0, 1}, .goal = {0, -1}), NULL, &result));
  CHECK(result.cost == 10);
  free(costs);
}

static void an_arrow_can_be_steered_in_place(void) {
  TilemarchCell arrow[8];
  TilemarchResult result = BLANK(Result);
  for (int32_t y = 0; y <= 2; y++) {
    OK(run(QUERY(STEER, .unit = battle.knight, .goal = {-2, y}, .cells = arrow, .cell_count = result.count),
           &SIZED(Buffers, .capacity = 8, .cells = arrow), &result));
    CHECK(result.count == (uint32_t)y + 2 && is_at(arrow[0], -2, -1) && is_at(arrow[y + 1], -2, y));
  }
}

static void a_trace_begins_at_the_start(void) {
  TilemarchRequest request = path_to(1, -1);
  request.flags = TILEMARCH_REQUEST_TRACE;
  request.heuristic = TILEMARCH_HEURISTIC_MANHATTAN;
  TilemarchResult result;
  OK(run(request, NULL, &result));
  TilemarchVisit visits[BATTLE_CELLS];
  uint32_t count = 0;
  CHECK(tilemarch_trace_fetch(battle.searcher, NULL, 0, &count) == TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  OK(tilemarch_trace_fetch(battle.searcher, visits, count, &count));
  CHECK(is_at(visits[0].cell, -2, -1) && visits[0].g == 0 && visits[0].h == 3 && visits[0].f == 3);
  CHECK(is_at(visits[count - 1].cell, 1, -1) && visits[count - 1].g == 4);
}

static void a_batch_packs_its_lists_and_outlives_a_failure(void) {
  TilemarchRequest requests[] = {path_to(1, -1), QUERY(RANGE, .unit = 999), path_to(0, 0), path_to(-2, 0)};
  TilemarchResult results[4] = {{.struct_size = sizeof results[0]}};
  TilemarchCell cells[6];
  TilemarchBuffers buffers = SIZED(Buffers, .capacity = 6, .cells = cells);
  CHECK(tilemarch_batch_run(battle.searcher, battle.map, requests, 4, &buffers, results) ==
        TILEMARCH_ERROR_UNKNOWN_UNIT);
  CHECK(results[0].status == TILEMARCH_OK && results[0].offset == 0 && results[0].count == 4);
  CHECK(results[1].status == TILEMARCH_ERROR_UNKNOWN_UNIT && results[1].count == 0);
  CHECK(results[2].status == TILEMARCH_OK && results[2].outcome == TILEMARCH_OUTCOME_GOAL_IMPASSABLE);
  CHECK(results[3].status == TILEMARCH_OK && results[3].offset == 4 && results[3].count == 2);
  CHECK(is_at(cells[3], 1, -1) && is_at(cells[5], -2, 0));

  requests[1] = path_to(0, 0);
  buffers.capacity = 5;
  CHECK(tilemarch_batch_run(battle.searcher, battle.map, requests, 4, &buffers, results) ==
        TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  CHECK(results[0].status == TILEMARCH_OK);
  CHECK(results[3].status == TILEMARCH_ERROR_BUFFER_TOO_SMALL && results[3].count == 2);
}

static void a_clone_is_independent_and_a_copy_undoes(void) {
  TilemarchMap saved;
  uint32_t id = 0;
  OK(tilemarch_map_clone(battle.map, &saved));
  OK(tilemarch_unit_move(battle.map, battle.knight, 0, 1));
  OK(tilemarch_unit_at(saved, 0, 1, &id));
  CHECK(id == 0);
  OK(tilemarch_map_copy(battle.map, saved));
  OK(tilemarch_map_destroy(saved));
  OK(tilemarch_unit_at(battle.map, -2, -1, &id));
  CHECK(id == battle.knight);
}

static void an_answer_outlives_its_map(void) {
  TilemarchResult result;
  OK(run(QUERY(RANGE, .unit = battle.knight), NULL, &result));
  OK(tilemarch_map_destroy(battle.map));
  TilemarchResult again = BLANK(Result);
  OK(tilemarch_result_fetch(battle.searcher, NULL, &again));
  CHECK(again.count == 10 && memcmp(&again, &result, sizeof result) == 0);
  OK(run(QUERY(RANGE_PATH, .goal = {1, -1}), NULL, &result));
  CHECK(result.outcome == TILEMARCH_OUTCOME_FOUND && result.cost == 4);
  OK(tilemarch_searcher_destroy(battle.searcher));
}

static void a_cell_on_a_floor_is_made_and_taken_apart(void) {
  static const int32_t rows[] = {-32768, -1, 0, 32767}, floors[] = {-32767, -1, 0, 1, 15, 32767};
  for (uint32_t i = 0; i < LENGTH(rows) * LENGTH(floors); i++) {
    const int32_t y = rows[i % LENGTH(rows)], floor = floors[i / LENGTH(rows)];
    const TilemarchCell cell = tilemarch_cell_on_floor(-7, y, floor);
    CHECK(is_at(cell, -7, TILEMARCH_Y(y, floor)) && is_at(tilemarch_cell_column(cell), -7, y));
    CHECK(tilemarch_cell_floor(cell) == floor);
  }
  CHECK(tilemarch_cell_floor(tilemarch_cell_on_floor(0, 0, 65537)) < 0);
  CHECK(tilemarch_cell_floor(tilemarch_cell_on_floor(0, 65536, 1)) < 0);
  CHECK(is_at(tilemarch_cell_on_floor(0, INT32_MAX, 0), 0, INT32_MAX));
  CHECK(tilemarch_distances(1, 2) == 6 && tilemarch_distances(0, 99) == UINT64_MAX);
  CHECK(tilemarch_distances(3, 2) == 0 && tilemarch_distances(64, 99) == 0);
}

static void a_null_area_is_every_floor(void) {
  const uint16_t terrain[] = {1, 2, 0, 300, 5, 6};
  const int16_t heights[] = {0, 0, 0, -1, 2, 0};
  const TilemarchWall walls[] = {{{0, -1}, {1, -1}, 0}, {{0, TILEMARCH_Y(-1, 2)}, {1, TILEMARCH_Y(-1, 2)}, 0}};
  TilemarchMap house;
  OK(tilemarch_map_create(&SIZED(Board, .area = {0, -1, 2, 1}, .floors = 3, .storey = 5), &house));
  OK(tilemarch_terrain_set(house, NULL, terrain, 6));
  OK(tilemarch_heights_set(house, NULL, heights, 6));
  OK(tilemarch_walls_set(house, walls, 2));

  uint16_t ids[6];
  TilemarchWall steps[4];
  TilemarchBoard board = BLANK(Board);
  uint32_t count;
  int32_t elevation;
  OK(tilemarch_map_describe(house, &board));
  OK(tilemarch_terrain_get(house, NULL, ids, 6));
  CHECK(board.floors == 3 && board.storey == 5 && memcmp(ids, terrain, sizeof ids) == 0);
  const TilemarchArea middle = tilemarch_area_on_floor(board.area, 1);
  OK(tilemarch_terrain_get(house, &middle, ids, 2));
  OK(tilemarch_elevation_get(house, 0, TILEMARCH_Y(-1, 2), &elevation));
  OK(tilemarch_walls_get(house, NULL, steps, 4, &count));
  CHECK(ids[1] == 300 && elevation == 12 && count == 4 && tilemarch_cell_floor(steps[3].from) == 2);
  OK(tilemarch_map_destroy(house));
}

int main(void) {
  the_library_describes_itself();
  battle = battle_start();
  a_path_lists_both_ends_with_running_costs();
  no_path_is_an_outcome();
  a_route_that_can_never_finish_is_unreachable();
  a_short_buffer_is_untouched_and_the_answer_can_be_fetched();
  null_and_zero_is_an_empty_list();
  no_pointer_is_kept();
  an_arrow_can_be_steered_in_place();
  a_trace_begins_at_the_start();
  a_batch_packs_its_lists_and_outlives_a_failure();
  a_clone_is_independent_and_a_copy_undoes();
  an_answer_outlives_its_map();
  a_cell_on_a_floor_is_made_and_taken_apart();
  a_null_area_is_every_floor();
  return 0;
}
