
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
