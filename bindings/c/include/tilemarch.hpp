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

// The parallel arrays of TilemarchBuffers.
struct Lists {
  std::vector<Cell> cells;
  std::vector<int32_t> values;
  std::vector<uint8_t> marks;
  std::vector<Cell> next;
};

// One query's summary and list.
struct Answer : Result, Lists {};

// A batch's lists, one after another, and each request's summary with its status, offset and count.
struct Batch : Lists {
  std::vector<Result> results;
};

class Map : public detail::Owner<TilemarchMap, tilemarch_map_destroy> {
public:
  explicit Map(Area area, uint32_t grid = TILEMARCH_GRID_SQUARE4) {
    detail::Sized<TilemarchBoard> board;
    board.grid = grid;
    board.area = area;
    detail::check(tilemarch_map_create(&board, &handle_));
  }

  Map clone() const {
    Map copy;
    detail::check(tilemarch_map_clone(handle_, &copy.handle_));
    return copy;
  }
  void copy_from(const Map &source) { detail::check(tilemarch_map_copy(handle_, source.handle_)); }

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
  void set_opaque(detail::List<uint16_t> ids) { detail::check(tilemarch_opaque_set(handle_, ids.data, ids.count)); }
  void set_walls(detail::List<TilemarchWall> walls) {
    detail::check(tilemarch_walls_set(handle_, walls.data, walls.count));
  }
  void set_links(detail::List<TilemarchLink> links) {
    detail::check(tilemarch_links_set(handle_, links.data, links.count));
  }

  // `costs` replaces any in `settings`. With none, each terrain id is its own entry cost.
  void set_profile(uint32_t profile, detail::List<uint16_t> costs, TilemarchProfile settings = Profile()) {
    settings.costs = costs.data;
    settings.cost_count = costs.count;
    detail::check(tilemarch_profile_set(handle_, profile, &settings));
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

  uint32_t add_unit(const TilemarchUnit &settings) {
    uint32_t id = 0;
    detail::check(tilemarch_unit_add(handle_, &settings, &id));
    return id;
  }
  void set_unit(uint32_t id, const TilemarchUnit &settings) {
    detail::check(tilemarch_unit_set(handle_, id, &settings));
  }
  void move_unit(uint32_t id, Cell to) { detail::check(tilemarch_unit_move(handle_, id, to.x, to.y)); }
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
  std::vector<uint32_t> units() const;

private:
  Map() = default;

  template <class T> T read(int32_t (*get)(TilemarchMap, const Area *, T *, uint32_t), Cell cell) const {
    const Area one{cell.x, cell.y, 1, 1};
    T out = 0;
    detail::check(get(handle_, &one, &out, 1));
    return out;
  }
};

namespace detail {

template <class T, class Handle>
std::vector<T> fetch_all(int32_t (*fetch)(Handle, T *, uint32_t, uint32_t *), Handle handle) {
  std::vector<T> items;
  uint32_t count = 0;
  int32_t status = TILEMARCH_OK;
  do {
    items.resize(count);
    status = fetch(handle, items.data(), count, &count);
  } while (status == TILEMARCH_ERROR_BUFFER_TOO_SMALL);
  check(status);
  items.resize(count);
  return items;
}

inline TilemarchBuffers resize(Lists &lists, std::size_t size) {
  lists.cells.resize(size);
  lists.values.resize(size);
  lists.marks.resize(size);
  lists.next.resize(size);
  Sized<TilemarchBuffers> buffers;
  buffers.capacity = length(size);
  buffers.cells = lists.cells.data();
  buffers.values = lists.values.data();
  buffers.marks = lists.marks.data();
  buffers.next = lists.next.data();
  return buffers;
}

} // namespace detail

inline std::vector<uint32_t> Map::units() const { return detail::fetch_all(tilemarch_unit_list, handle_); }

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

  std::vector<TilemarchVisit> trace() const { return detail::fetch_all(tilemarch_trace_fetch, handle_); }
};

} // namespace tilemarch

#endif
