// Passes structs of the first release's sizes to every export that takes one. Each ends where an unreadable
// page begins, so a library that reads or writes a later field crashes here. Never edit this file.

#define _DEFAULT_SOURCE

#include "tilemarch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

// A whole number of pages on every platform.
enum { SPAN = 65536, BATCH = 3 };

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define OK(call) CHECK((call) == TILEMARCH_OK)
#define AT_END(value) at_page_end(&(value), sizeof(value), 1)

static void fail(const char *text, int line) {
  fprintf(stderr, "line %d: %s does not hold; the last error was: %s\n", line, text, tilemarch_error_message());
  exit(1);
}

// `count` copies of a struct, with struct_size set, whose last byte is the last that can be read.
static void *at_page_end(const void *value, uint32_t size, uint32_t count) {
#ifdef _WIN32
  char *pages = VirtualAlloc(NULL, 2 * SPAN, MEM_RESERVE, PAGE_NOACCESS);
  CHECK(pages != NULL && VirtualAlloc(pages, SPAN, MEM_COMMIT, PAGE_READWRITE) != NULL);
#else
  char *pages = mmap(NULL, 2 * SPAN, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  CHECK(pages != MAP_FAILED && mprotect(pages, SPAN, PROT_READ | PROT_WRITE) == 0);
#endif
  char *first = pages + SPAN - size * count;
  for (uint32_t i = 0; i < count; i++) {
    memcpy(first + i * size, value, size);
    memcpy(first + i * size, &size, sizeof size);
  }
  return first;
}

int main(void) {
  const uint16_t costs[] = {3};
  const TilemarchBoard shape = {.area = {0, 0, 4, 1}}, no_board = {0};
  const TilemarchProfile profile = {.cost_count = 1, .costs = costs};
  const TilemarchUnit slow = {.move_points = 3}, quick = {.move_points = 9}, no_unit = {0};
  const TilemarchResult no_result = {0};
  TilemarchCell cells[9];
  const TilemarchBuffers lists = {.capacity = 9, .cells = cells};
  TilemarchRequest path = {.goal = {2, 0}};
  TilemarchMap map;
  TilemarchSearcher searcher;

  OK(tilemarch_searcher_create(0, &searcher));
  OK(tilemarch_map_create(AT_END(shape), &map));
  TilemarchBoard *board = AT_END(no_board);
  OK(tilemarch_map_describe(map, board));
  CHECK(board->struct_size == sizeof *board && board->area.width == 4 && board->area.height == 1);

  OK(tilemarch_profile_set(map, 0, AT_END(profile)));
  OK(tilemarch_unit_add(map, AT_END(slow), &path.unit));
  OK(tilemarch_unit_set(map, path.unit, AT_END(quick)));
  TilemarchUnit *unit = AT_END(no_unit);
  OK(tilemarch_unit_get(map, path.unit, unit));
  CHECK(unit->struct_size == sizeof *unit && unit->move_points == 9 && unit->size == 1);

  const TilemarchBuffers *buffers = AT_END(lists);
  TilemarchResult *result = AT_END(no_result), *again = AT_END(no_result);
  OK(tilemarch_query_run(searcher, map, AT_END(path), buffers, result));
  CHECK(result->struct_size == sizeof *result && result->cost == 6 && cells[2].x == 2);
  OK(tilemarch_result_fetch(searcher, buffers, again));
  CHECK(memcmp(result, again, sizeof *result) == 0);

  TilemarchRequest *requests = at_page_end(&path, sizeof path, BATCH);
  TilemarchResult *results = at_page_end(&no_result, sizeof no_result, BATCH);
  for (int32_t i = 0; i < BATCH; i++) {
    requests[i].goal.x = i + 1;
  }
  OK(tilemarch_batch_run(searcher, map, requests, BATCH, buffers, results));
  for (int32_t i = 0; i < BATCH; i++) {
    CHECK(results[i].struct_size == sizeof *results && results[i].cost == 3 * (i + 1));
    CHECK(cells[results[i].offset + results[i].count - 1].x == i + 1);
  }

  // Failures write results too.
  OK(tilemarch_map_destroy(map));
  CHECK(tilemarch_query_run(searcher, map, AT_END(path), buffers, result) == TILEMARCH_ERROR_BAD_HANDLE);
  CHECK(tilemarch_batch_run(searcher, map, requests, BATCH, buffers, results) == TILEMARCH_ERROR_BAD_HANDLE);
  CHECK(result->status == TILEMARCH_ERROR_BAD_HANDLE && results[BATCH - 1].status == TILEMARCH_ERROR_BAD_HANDLE);
  OK(tilemarch_searcher_destroy(searcher));
  return 0;
}
