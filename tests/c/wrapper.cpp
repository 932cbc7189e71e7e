// The C++ wrapper: ownership, errors, and each call once.

#include <tilemarch.hpp>

#include "check.h"

#include <array>
#include <string>

using namespace tilemarch;

static_assert(!std::is_copy_constructible_v<Map> && std::is_nothrow_move_constructible_v<Map>);
static_assert(!std::is_copy_assignable_v<Searcher> && std::is_nothrow_move_assignable_v<Searcher>);

namespace {

constexpr Area ROW{0, 0, 4, 1};

// Plain, forest, plain, plain.
Map make_map() {
  Map map(ROW);
  map.set_terrain(ROW, std::array<uint16_t, 4>{0, 1, 0, 0});
  map.set_profile(0, {1, 2});
  return map;
}

Request path_to(int32_t x) {
  Request request;
  request.goal = {x, 0};
  return request;
}

bool is_live(TilemarchMap map) {
  uint32_t id = 0;
  return tilemarch_unit_at(map, 0, 0, &id) == TILEMARCH_OK;
}

template <class Call> bool fails(int32_t status, const char *cause, Call call) {
  try {
    call();
  } catch (const Error &error) {
    return error.status() == status && std::string(error.what()).find(cause) != std::string::npos;
  }
  return false;
}

void a_handle_has_one_owner() {
  TilemarchMap first{}, second{};
  {
    Map map = make_map(), other = map.clone();
    first = map.handle();
    second = other.handle();
    map = std::move(other);
    CHECK(!is_live(first) && map.handle().id == second.id);
    CHECK(fails(TILEMARCH_ERROR_BAD_HANDLE, "map", [&] { other.units(); }));
    const Map last(std::move(map));
    CHECK(is_live(second));
  }
  CHECK(!is_live(second));
}

void failures_throw() {
  Map map = make_map();
  CHECK(fails(TILEMARCH_ERROR_LIMIT, "9000", [] { Map({0, 0, 9000, 1}); }));
  CHECK(fails(TILEMARCH_ERROR_OFF_BOARD, "(4, 0)", [&] { map.terrain({4, 0}); }));
  CHECK(fails(TILEMARCH_ERROR_NO_RESULT, "trace", [] { Searcher().trace(); }));
}

void edits_show_in_the_next_query() {
  Map map = make_map();
  const Map saved = map.clone();
  Searcher searcher;
  CHECK(map.board().area.width == 4 && map.terrain({1, 0}) == 1);
  CHECK(searcher.run(map, path_to(3)).values == (std::vector<int32_t>{0, 2, 3, 4}));

  Profile climber;
  climber.climb_cost = 10;
  map.set_profile(0, std::vector<uint16_t>{1, 2}, climber);
  map.set_heights({3, 0, 1, 1}, {2});
  CHECK(map.height({3, 0}) == 2 && searcher.run(map, path_to(3)).cost == 24);

  map.set_walls({{{1, 0}, {2, 0}, 0}});
  CHECK(searcher.run(map, path_to(3)).outcome == TILEMARCH_OUTCOME_UNREACHABLE);
  map.set_links({{{0, 0}, {3, 0}, 7, 0}});
  CHECK(searcher.run(map, path_to(3)).cost == 7);

  map.copy_from(saved);
  CHECK(searcher.run(map, path_to(3)).cost == 4);
  Request sight = path_to(3);
  sight.query = TILEMARCH_QUERY_SIGHT;
  map.set_opaque({1});
  CHECK(searcher.run(map, sight).outcome == TILEMARCH_OUTCOME_HIDDEN);
  map.set_opaque({});
  CHECK(searcher.run(map, sight).outcome == TILEMARCH_OUTCOME_SEEN);

  Map clone = map.clone();
  clone.prepare(0);
  CHECK(map.preparation(0) == TILEMARCH_PREPARATION_NONE);
  map.prepare(0, clone);
  CHECK(map.preparation(0) == TILEMARCH_PREPARATION_READY);
}

void units_come_and_go() {
  Map map = make_map();
  Searcher searcher;
  Unit guard;
  guard.cell = {1, 0};
  const uint32_t id = map.add_unit(guard);
  guard.team = 1;
  map.set_unit(id, guard);
  map.move_unit(id, {2, 0});
  CHECK(map.unit(id).team == 1 && map.unit_at({2, 0}) == id && map.units() == std::vector<uint32_t>{id});
  CHECK(searcher.run(map, path_to(3)).outcome == TILEMARCH_OUTCOME_UNREACHABLE);
  map.set_allied(0, 1, true);
  CHECK(searcher.run(map, path_to(3)).outcome == TILEMARCH_OUTCOME_FOUND);
  map.remove_unit(id);
  CHECK(map.units().empty());
}

void what_is_set_is_read_back_saved_and_hashed() {
  Map map = make_map(), rebuilt = make_map();
  Profile climber;
  climber.climb_cost = 10;
  map.set_profile(3, {4, 5, 6}, climber);
  map.set_walls({{{1, 0}, {2, 0}, 0}});
  map.set_links({{{0, 0}, {3, 0}, 7, 0}});
  map.set_opaque({9, 1});
  const OwnedProfile profile = map.profile(3);
  CHECK(profile.climb_cost == 10 && profile.entry_costs() == (std::vector<uint16_t>{4, 5, 6}));
  CHECK(map.walls(ROW).size() == 2 && map.links(ROW)[0].cost == 7 && map.opaque()[0] == 1);
  CHECK(rebuilt.hash() != map.hash());
  rebuilt.set_profile(3, profile.entry_costs(), profile);
  rebuilt.set_walls(map.walls(ROW));
  rebuilt.set_links(map.links(ROW));
  rebuilt.set_opaque(map.opaque());
  CHECK(rebuilt.hash() == map.hash());

  map.set_allied(0, 1, true);
  const uint32_t id = map.add_unit(Unit());
  map.set_absent(id, true);
  std::vector<uint8_t> saved = map.save();
  Map loaded = Map::from_saved(saved);
  CHECK(loaded.hash() == map.hash() && loaded.are_friends(1, 0) && loaded.unit_at({0, 0}) == 0);
  loaded.set_absent(id, false);
  CHECK(loaded.unit_at({0, 0}) == id);
  saved.pop_back();
  CHECK(fails(TILEMARCH_ERROR_TRUNCATED_DATA, "cut short", [&] { loaded.load(saved); }));
}

void geometry_needs_no_map() {
  const GridGeometry hexes{TILEMARCH_GRID_HEX_ODD_R};
  CHECK(hexes.distance({0, 0}, {1, 2}) == 2 && is_at(hexes.line({0, 0}, {1, 2})[1], 0, 1));
  CHECK(hexes.neighbours({0, 0}).size() == 6 && hexes.ring({0, 0}, 2).size() == 12);
  CHECK(hexes.disc({0, 0}, 2).size() == 19);
}

void an_answer_is_reused() {
  const Map map = make_map();
  Searcher searcher;
  Answer answer = searcher.run(map, path_to(3));
  const Cell *memory = answer.cells.data();
  Request steer = path_to(1);
  steer.query = TILEMARCH_QUERY_STEER;
  steer.flags = TILEMARCH_REQUEST_HAS_BUDGET;
  steer.budget = 9;
  steer.cells = memory;
  steer.cell_count = answer.count;
  searcher.run(map, steer, answer);
  CHECK(answer.cells.data() == memory && answer.cells.size() == 2 && answer.cost == 2);

  Request traced = path_to(3);
  traced.flags = TILEMARCH_REQUEST_TRACE;
  searcher.run(map, traced, answer);
  CHECK(searcher.trace().size() == 4 && searcher.trace().back().g == 4);
}

void a_batch_grows_to_fit_and_outlives_a_failure() {
  const Map map = make_map();
  Searcher searcher;
  Batch batch;
  searcher.run_batch(map, {path_to(3), path_to(1)}, batch);
  CHECK(batch.cells.size() == 6 && batch.results[1].offset == 4 && is_at(batch.cells[5], 1, 0));

  std::vector<Request> requests(4, path_to(3));
  requests[1].unit = 999;
  CHECK(fails(TILEMARCH_ERROR_UNKNOWN_UNIT, "999", [&] { searcher.run_batch(map, requests, batch); }));
  CHECK(batch.cells.size() == 12 && batch.results[3].status == TILEMARCH_OK && batch.values[11] == 4);

  searcher.run_batch(map, {}, batch);
  CHECK(batch.results.empty() && batch.cells.empty());
}

void a_what_if_names_the_enemy_that_it_would_hit() {
  Map map = make_map();
  Unit enemy;
  enemy.cell = {3, 0};
  enemy.team = 1;
  Request request;
  request.query = TILEMARCH_QUERY_ATTACK_FROM;
  request.unit = map.add_unit(Unit());
  request.flags = TILEMARCH_REQUEST_ALL_ENEMIES | TILEMARCH_REQUEST_AS_START | TILEMARCH_REQUEST_AS_WEAPON;
  request.start = {1, 0};
  request.weapon_low = 1u << 2;
  const uint32_t target = map.add_unit(enemy);
  const Answer answer = Searcher().run(map, request);
  CHECK(answer.units == std::vector<uint32_t>{target} && is_at(answer.cells[0], 1, 0));
}

void a_toll_and_a_risk_are_read_back_and_paid() {
  Map map(Area{0, 0, 4, 1});
  const TilemarchCrossing gate{2, 5, 0, 0};
  const uint8_t risks[] = {3};
  const uint16_t chasms[] = {7, 9};
  Profile settings;
  settings.edges = &gate;
  settings.risks = risks;
  settings.pass_only = chasms;
  settings.edge_count = settings.risk_count = 1;
  settings.pass_only_count = 2;
  map.set_profile(0, {1}, settings);
  map.set_edges({TilemarchEdge{{0, 0}, {1, 0}, 2, 0}});
  const OwnedProfile read = map.profile(0);
  CHECK(read.edge_count == 1 && read.edges[0].extra == 5 && read.risks[0] == 3 && read.pass_only[1] == 9);
  CHECK(map.edges(Area{1, 0, 1, 1}).at(0).kind == 2 && map.walls(Area{0, 0, 4, 1}).empty());

  Request request = path_to(2);
  request.flags = TILEMARCH_REQUEST_SAFEST;
  const Answer answer = Searcher().run(map, request);
  CHECK(answer.cost == 7 && answer.risk == 6 && answer.risks == (std::vector<int32_t>{0, 3, 6}));
}

void a_road_runs_under_a_bridge() {
  Map map(ROW, TILEMARCH_GRID_SQUARE4, 2, 3);
  map.set_terrain(on_floor(ROW, 1), {0, 1, 1, 0});
  Profile tall;
  tall.headroom = 4;
  map.set_profile(0, {1, 1});
  map.set_profile(1, {1, 1}, tall);
  CHECK(map.board().floors == 2 && map.elevation(on_floor(1, 0, 1)) == 3 && map.profile(1).headroom == 4);

  Request request = path_to(3);
  CHECK(floor_of(Searcher().run(map, request).cells.at(1)) == 0);
  request.profile = 1;
  const Cell over = Searcher().run(map, request).cells.at(1);
  CHECK(floor_of(over) == 1 && is_at(column_of(over), 1, 0));
  CHECK(GridGeometry{}.between_columns().distance(over, {4, 4}) == 7);
  CHECK(GridGeometry{}.between_columns(TILEMARCH_METRIC_ROUND).distance(over, {4, 4}) == 5);
  CHECK(fails(TILEMARCH_ERROR_OFF_BOARD, "floor 2", [&] { map.elevation(on_floor(0, 0, 2)); }));
}

void a_window_gives_cover_and_lets_a_blast_through() {
  Map map = make_map();
  map.set_eye(2);
  map.set_opaque_edges({3, 1});
  map.set_cover({}, {0, 2, 1});
  map.set_edges({TilemarchEdge{{0, 0}, {1, 0}, 2, 0}});
  const Sight read = map.sight();
  CHECK(read.eye == 2 && read.opaque_edges == (std::vector<uint8_t>{1, 3}) && read.terrain_cover.empty());
  CHECK(read.edge_cover == (std::vector<uint8_t>{0, 2, 1}));

  Unit enemy;
  enemy.cell = {3, 0};
  enemy.team = 1;
  const uint32_t shooter = map.add_unit(enemy);
  Request request;
  request.query = TILEMARCH_QUERY_COVER;
  request.flags = TILEMARCH_REQUEST_ALL_ENEMIES;
  const Answer cover = Searcher().run(map, request);
  CHECK(cover.values == std::vector<int32_t>{1} && cover.risks == std::vector<int32_t>{1});

  Request blast;
  blast.query = TILEMARCH_QUERY_AREA;
  blast.weapon_low = static_cast<uint32_t>(tilemarch_distances(2, 3));
  blast.weapon_flags_on = TILEMARCH_UNIT_NEEDS_SIGHT;
  CHECK(Searcher().run(map, blast).units == (std::vector<uint32_t>{0, shooter}));
}

} // namespace

int main() {
  a_handle_has_one_owner();
  failures_throw();
  edits_show_in_the_next_query();
  units_come_and_go();
  what_is_set_is_read_back_saved_and_hashed();
  geometry_needs_no_map();
  an_answer_is_reused();
  a_batch_grows_to_fit_and_outlives_a_failure();
  a_what_if_names_the_enemy_that_it_would_hit();
  a_toll_and_a_risk_are_read_back_and_paid();
  a_road_runs_under_a_bridge();
  a_window_gives_cover_and_lets_a_blast_through();
}
