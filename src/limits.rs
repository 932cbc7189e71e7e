//! The sizes past which input is refused.

/// Cells along one side of a board.
pub const MAX_SIDE: u32 = 8192;
/// Cells on a board, on all its floors.
pub const MAX_CELLS: u32 = 1 << 24;
/// Floors of a board.
pub const MAX_FLOORS: u32 = 16;
/// Units on a map.
pub const MAX_UNITS: u32 = 65535;
/// Cells along one side of a unit.
pub const MAX_UNIT_SIZE: u32 = 8;
/// The radius of `visible`, once it is cut to what the board can hold.
pub const MAX_RADIUS: u32 = 255;
/// The highest cost that an answer can hold.
pub const MAX_COST: u32 = i32::MAX as u32;
/// The most ways to one cell that a search for the safest moves keeps, each riskier and cheaper than the last.
pub const MAX_LABELS_A_CELL: u32 = 1024;
/// The most such ways to all cells together, besides the first to each.
pub const MAX_SPARE_LABELS: u32 = 1 << 21;
/// The bytes of a saved map, so that a C# array can hold them.
pub const MAX_SAVED_BYTES: u32 = i32::MAX as u32;
