// Tilemarch for C++17: owning handles, and exceptions in place of statuses. MIT licence.
// tilemarch.h documents each call, struct and constant.

#ifndef TILEMARCH_HPP
#define TILEMARCH_HPP

#include "tilemarch.h"

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

namespace tilemarch {

// A failed call. what() is the library's message.
class Error : public std::runtime_error {
public:
  explicit Error(int32_t status) : std::runtime_error(tilemarch_error_message()), status_(status) {}
  // A TILEMARCH_ERROR_*.
  int32_t status() const noexcept { return status_; }

private:
  int32_t status_;
};

namespace detail {

inline void check(int32_t status) {
  if (status != TILEMARCH_OK) {
    throw Error(status);
  }
}

// A length that does not fit stays past every limit, so that the library refuses it.
inline uint32_t length(std::size_t size) { return size < UINT32_MAX ? static_cast<uint32_t>(size) : UINT32_MAX; }

template <class Struct> struct Sized : Struct {
  Sized() : Struct{} { this->struct_size = sizeof(Struct); }
};

// An array, vector, span or braced list, borrowed for the length of a call.
template <class T> struct List {
  List(std::initializer_list<T> items) : List(items.begin(), items.size()) {}
  template <class Items, class = std::enable_if_t<
                             std::is_convertible_v<decltype(std::data(std::declval<const Items &>())), const T *>>>
  List(const Items &items) : List(std::data(items), std::size(items)) {}

  const T *data;
  uint32_t count;

private:
  template <class Item> List(const Item *first, std::size_t size) : data(first), count(length(size)) {
    static_assert(sizeof(Item) == sizeof(T), "the items must be laid out as an array of the C type");
  }
};

// Calls a function whose last parameters are an array, its capacity and the count that it writes.
template <class T, class Fetch, class... Arguments> std::vector<T> fetch_all(Fetch fetch, Arguments... arguments) {
  std::vector<T> items;
  uint32_t count = 0;
  int32_t status = TILEMARCH_OK;
  do {
    items.resize(count);
    status = fetch(arguments..., items.data(), count, &count);
  } while (status == TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  check(status);
  items.resize(count);
  return items;
}

// As with any C++ object, no other thread may be using it when it is destroyed.
template <class Handle, int32_t (*destroy)(Handle)> class Owner {
public:
  Owner(Owner &&other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Owner &operator=(Owner &&other) noexcept {
    Owner taken(std::move(other));
    std::swap(handle_, taken.handle_);
    return *this;
  }
  ~Owner() {
    if (handle_.id != 0) {
      destroy(handle_);
    }
  }
  // For calls to the C functions. It is zero after a move.
  Handle handle() const noexcept { return handle_; }

protected:
  Owner() = default;
  Handle handle_{};
};

} // namespace detail

using Cell = TilemarchCell;
using Area = TilemarchArea;

// The C structs, made with struct_size set and every other field at its default.
using Profile = detail::Sized<TilemarchProfile>;
using Unit = detail::Sized<TilemarchUnit>;
using Request = detail::Sized<TilemarchRequest>;
using Result = detail::Sized<TilemarchResult>;

inline Cell on_floor(int32_t x, int32_t y, int32_t floor) { return tilemarch_cell_on_floor(x, y, floor); }
inline Area on_floor(Area area, int32_t floor) { return tilemarch_area_on_floor(area, floor); }
inline int32_t floor_of(Cell cell) { return tilemarch_cell_floor(cell); }
// The cell on floor 0 with the same x and y.
inline Cell column_of(Cell cell) { return tilemarch_cell_column(cell); }

// All that tilemarch_sight_get reads.
struct Sight {
  uint32_t eye = 0;
  std::vector<uint8_t> opaque_edges;
  std::vector<uint8_t> terrain_cover;
  std::vector<uint8_t> edge_cover;
};

// The parallel arrays of TilemarchBuffers. For COVER, `risks` is how many see each stop.
struct Lists {
  std::vector<Cell> cells;
  std::vector<int32_t> values;
  std::vector<uint8_t> marks;
  std::vector<Cell> next;
  std::vector<uint32_t> units;
  std::vector<int32_t> risks;
};

// One query's summary and list.
struct Answer : Result, Lists {};

// A batch's lists, one after another, and each request's summary with its status, offset and count.
struct Batch : Lists {
  std::vector<Result> results;
};

// A profile read from a map. It owns the lists that it points to, so it can be moved but not copied.
class OwnedProfile : public Profile {
public:
  OwnedProfile(OwnedProfile &&) = default;
  OwnedProfile &operator=(OwnedProfile &&) = default;

  std::vector<uint16_t> entry_costs() const { return {costs, costs + cost_count}; }

private:
  friend class Map;
  OwnedProfile() = default;
  std::vector<uint32_t> lists_;
};

// The geometry of a TILEMARCH_GRID_*, which needs no map.
struct GridGeometry {
  uint32_t kind = TILEMARCH_GRID_SQUARE4;

  // The same for cells of one board, whatever their floors, and by a TILEMARCH_METRIC_*.
  GridGeometry between_columns(uint32_t metric = TILEMARCH_METRIC_GRID) const {
    // A metric that does not fit stays unknown, so that the library refuses it.
    const uint32_t grid = kind % (1u << TILEMARCH_GEOMETRY_METRIC_SHIFT), known = metric < 255 ? metric : 255;
    return {grid | TILEMARCH_GEOMETRY_FLOORS | known << TILEMARCH_GEOMETRY_METRIC_SHIFT};
  }

  uint64_t distance(Cell from, Cell to) const {
    uint64_t steps = 0;
    detail::check(tilemarch_grid_distance(kind, from.x, from.y, to.x, to.y, &steps));
    return steps;
  }
  std::vector<Cell> neighbours(Cell cell) const {
    return detail::fetch_all<Cell>(tilemarch_grid_neighbours, kind, cell.x, cell.y);
  }
  std::vector<Cell> line(Cell from, Cell to) const {
    return detail::fetch_all<Cell>(tilemarch_grid_line, kind, from.x, from.y, to.x, to.y);
  }
  std::vector<Cell> within(Cell centre, int32_t min_distance, int32_t max_distance) const {
    return detail::fetch_all<Cell>(tilemarch_grid_within, kind, centre.x, centre.y, min_distance, max_distance);
  }
  std::vector<Cell> ring(Cell centre, int32_t radius) const { return within(centre, radius, radius); }
  std::vector<Cell> disc(Cell centre, int32_t radius) const { return within(centre, 0, radius); }
};

class Map : public detail::Owner<TilemarchMap, tilemarch_map_destroy> {
public:
  explicit Map(Area area, uint32_t grid = TILEMARCH_GRID_SQUARE4, uint32_t floors = 1, uint32_t storey = 4) {
    detail::Sized<TilemarchBoard> board;
    board.grid = grid;
    board.area = area;
    board.floors = floors;
    board.storey = storey;
    detail::check(tilemarch_map_create(&board, &handle_));
  }

  Map clone() const {
    Map copy;
    detail::check(tilemarch_map_clone(handle_, &copy.handle_));
    return copy;
  }
  void copy_from(const Map &source) { detail::check(tilemarch_map_copy(handle_, source.handle_)); }

  uint64_t hash() const {
    uint64_t out = 0;
    detail::check(tilemarch_map_hash(handle_, &out));
    return out;
  }
  std::vector<uint8_t> save() const { return detail::fetch_all<uint8_t>(tilemarch_map_save, handle_); }
  void load(detail::List<uint8_t> saved) { detail::check(tilemarch_map_load(handle_, saved.data, saved.count)); }
  static Map from_saved(detail::List<uint8_t> saved) {
    Map map(Area{0, 0, 1, 1});
    map.load(saved);
    return map;
  }

  TilemarchBoard board() const {
    detail::Sized<TilemarchBoard> out;
    detail::check(tilemarch_map_describe(handle_, &out));
    return out;
  }

  void set_terrain(Area area, detail::List<uint16_t> ids) {
    detail::check(tilemarch_terrain_set(handle_, &area, ids.data, ids.count));
  }
  uint16_t terrain(Cell cell) const { return read(tilemarch_terrain_get, cell); }
  void set_heights(Area area, detail::List<int16_t> heights) {
    detail::check(tilemarch_heights_set(handle_, &area, heights.data, heights.count));
  }
  int16_t height(Cell cell) const { return read(tilemarch_heights_get, cell); }
  int32_t elevation(Cell cell) const {
    int32_t out = 0;
    detail::check(tilemarch_elevation_get(handle_, cell.x, cell.y, &out));
    return out;
  }
  void set_opaque(detail::List<uint16_t> ids) { detail::check(tilemarch_opaque_set(handle_, ids.data, ids.count)); }
  std::vector<uint16_t> opaque() const { return detail::fetch_all<uint16_t>(tilemarch_opaque_get, handle_); }
  // 0 is none.
  void set_eye(uint32_t eye) {
    detail::Sized<TilemarchSight> settings;
    settings.eye = eye;
    set_sight(TILEMARCH_SIGHT_HAS_EYE, settings);
  }
  void set_opaque_edges(detail::List<uint8_t> kinds) {
    detail::Sized<TilemarchSight> settings;
    settings.opaque_edges = kinds.data;
    settings.opaque_edge_count = kinds.count;
    set_sight(TILEMARCH_SIGHT_HAS_OPAQUE_EDGES, settings);
  }
  // The levels by terrain id, and by kind of edge.
  void set_cover(detail::List<uint8_t> terrains, detail::List<uint8_t> edges) {
    detail::Sized<TilemarchSight> settings;
    settings.terrain_cover = terrains.data;
    settings.terrain_cover_count = terrains.count;
    settings.edge_cover = edges.data;
    settings.edge_cover_count = edges.count;
    set_sight(TILEMARCH_SIGHT_HAS_COVER, settings);
  }
  Sight sight() const {
    detail::Sized<TilemarchSight> out;
    const std::vector<uint32_t> lists = detail::fetch_all<uint32_t>(tilemarch_sight_get, handle_, &out);
    const auto copy = [](const uint8_t *first, uint32_t count) { return std::vector<uint8_t>(first, first + count); };
    return {out.eye, copy(out.opaque_edges, out.opaque_edge_count), copy(out.terrain_cover, out.terrain_cover_count),
            copy(out.edge_cover, out.edge_cover_count)};
  }
  void set_walls(detail::List<TilemarchWall> walls) {
    detail::check(tilemarch_walls_set(handle_, walls.data, walls.count));
  }
  std::vector<TilemarchWall> walls(Area area) const {
    return detail::fetch_all<TilemarchWall>(tilemarch_walls_get, handle_, &area);
  }
  void set_edges(detail::List<TilemarchEdge> edges) {
    detail::check(tilemarch_edges_set(handle_, edges.data, edges.count));
  }
  std::vector<TilemarchEdge> edges(Area area) const {
    return detail::fetch_all<TilemarchEdge>(tilemarch_edges_get, handle_, &area);
  }
  void set_links(detail::List<TilemarchLink> links) {
    detail::check(tilemarch_links_set(handle_, links.data, links.count));
  }
  std::vector<TilemarchLink> links(Area area) const {
    return detail::fetch_all<TilemarchLink>(tilemarch_links_get, handle_, &area);
  }

  // `costs` replaces any in `settings`. With none, each terrain id is its own entry cost.
  void set_profile(uint32_t profile, detail::List<uint16_t> costs, TilemarchProfile settings = Profile()) {
    settings.costs = costs.data;
    settings.cost_count = costs.count;
    detail::check(tilemarch_profile_set(handle_, profile, &settings));
  }
  OwnedProfile profile(uint32_t number) const {
    OwnedProfile out;
    out.lists_ = detail::fetch_all<uint32_t>(tilemarch_profile_get, handle_, number, &out);
    return out;
  }
  void prepare(uint32_t profile) { detail::check(tilemarch_profile_prepare(handle_, profile, {})); }
  void prepare(uint32_t profile, const Map &prepared_clone) {
    detail::check(tilemarch_profile_prepare(handle_, profile, prepared_clone.handle_));
  }
  uint32_t preparation(uint32_t profile) const {
    uint32_t out = 0;
    detail::check(tilemarch_profile_preparation(handle_, profile, &out));
    return out;
  }
  void set_allied(uint32_t team, uint32_t other_team, bool allied) {
    detail::check(tilemarch_alliance_set(handle_, team, other_team, allied ? 1 : 0));
  }
  bool are_friends(uint32_t team, uint32_t other_team) const {
    uint32_t out = 0;
    detail::check(tilemarch_alliance_get(handle_, team, other_team, &out));
    return out != 0;
  }

  uint32_t add_unit(const TilemarchUnit &settings) {
    uint32_t id = 0;
    detail::check(tilemarch_unit_add(handle_, &settings, &id));
    return id;
  }
  void set_unit(uint32_t id, const TilemarchUnit &settings) {
    detail::check(tilemarch_unit_set(handle_, id, &settings));
  }
  void move_unit(uint32_t id, Cell to) { detail::check(tilemarch_unit_move(handle_, id, to.x, to.y)); }
  void set_absent(uint32_t id, bool absent) {
    Unit settings = unit(id);
    settings.flags &= ~uint32_t{TILEMARCH_UNIT_ABSENT};
    settings.flags |= absent ? uint32_t{TILEMARCH_UNIT_ABSENT} : 0;
    set_unit(id, settings);
  }
  void remove_unit(uint32_t id) { detail::check(tilemarch_unit_remove(handle_, id)); }
  Unit unit(uint32_t id) const {
    Unit out;
    detail::check(tilemarch_unit_get(handle_, id, &out));
    return out;
  }
  // 0 if no unit covers the cell.
  uint32_t unit_at(Cell cell) const {
    uint32_t id = 0;
    detail::check(tilemarch_unit_at(handle_, cell.x, cell.y, &id));
    return id;
  }
  std::vector<uint32_t> units() const { return detail::fetch_all<uint32_t>(tilemarch_unit_list, handle_); }

private:
  Map() = default;

  void set_sight(uint32_t part, TilemarchSight settings) {
    settings.flags = part;
    detail::check(tilemarch_sight_set(handle_, &settings));
  }

  template <class T> T read(int32_t (*get)(TilemarchMap, const Area *, T *, uint32_t), Cell cell) const {
    const Area one{cell.x, cell.y, 1, 1};
    T out = 0;
    detail::check(get(handle_, &one, &out, 1));
    return out;
  }
};

namespace detail {

inline TilemarchBuffers resize(Lists &lists, std::size_t size) {
  lists.cells.resize(size);
  lists.values.resize(size);
  lists.marks.resize(size);
  lists.next.resize(size);
  lists.units.resize(size);
  lists.risks.resize(size);
  Sized<TilemarchBuffers> buffers;
  buffers.capacity = length(size);
  buffers.cells = lists.cells.data();
  buffers.values = lists.values.data();
  buffers.marks = lists.marks.data();
  buffers.next = lists.next.data();
  buffers.units = lists.units.data();
  buffers.risks = lists.risks.data();
  return buffers;
}

} // namespace detail

class Searcher : public detail::Owner<TilemarchSearcher, tilemarch_searcher_destroy> {
public:
  explicit Searcher(uint32_t kernels = TILEMARCH_KERNELS_FASTEST) {
    detail::check(tilemarch_searcher_create(kernels, &handle_));
  }

  // Reuses the memory of `answer`, so that a warm query allocates nothing. `request` may point into it.
  void run(const Map &map, const TilemarchRequest &request, Answer &answer) {
    Result summary;
    detail::check(tilemarch_query_run(handle_, map.handle(), &request, nullptr, &summary));
    const TilemarchBuffers buffers = detail::resize(answer, summary.count);
    detail::check(tilemarch_result_fetch(handle_, &buffers, &answer));
  }

  Answer run(const Map &map, const TilemarchRequest &request) {
    Answer answer;
    run(map, request, answer);
    return answer;
  }

  // If the lists of `batch` have too little capacity, they are grown and the batch is run again.
  // If a request fails this throws, and `batch` still holds the answers to the others.
  void run_batch(const Map &map, detail::List<TilemarchRequest> requests, Batch &batch) {
    batch.results.assign(requests.count, Result());
    std::size_t room = 0, needed = batch.cells.capacity();
    int32_t status = TILEMARCH_OK;
    do {
      room = needed;
      const TilemarchBuffers buffers = detail::resize(batch, room);
      status =
          tilemarch_batch_run(handle_, map.handle(), requests.data, requests.count, &buffers, batch.results.data());
      needed = 0;
      for (const Result &result : batch.results) {
        needed += result.count;
      }
    } while (needed > room);
    detail::resize(batch, needed);
    detail::check(status);
  }

  std::vector<TilemarchVisit> trace() const {
    return detail::fetch_all<TilemarchVisit>(tilemarch_trace_fetch, handle_);
  }
};

} // namespace tilemarch

#endif
