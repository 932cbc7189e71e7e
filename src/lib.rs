//! Exact, fast movement for tactics games. This is the safe Rust API, and [`ffi`] wraps it as a C ABI.
//!
//! ```
//! use tilemarch::{Area, Cell, Grid, Map, Mover, Outcome, PathOptions, Profile, Searcher};
//!
//! let mut map = Map::new(Grid::Square4, Area::new(0, 0, 20, 20))?;
//! map.set_profile(0, &Profile::new(&[1, 2, 3, 0]))?; // plain, forest, mountain, water
//! map.set_terrain(Cell::new(1, 0), 3)?;
//!
//! let mut searcher = Searcher::new();
//! let mover = Mover::at(Cell::new(0, 0), 0, 0);
//! let path = searcher.path(&map, &mover, Cell::new(2, 0), &PathOptions::default())?;
//! assert_eq!((path.summary().outcome, path.summary().cost), (Outcome::Found, 4));
//! # Ok::<(), tilemarch::Error>(())
//! ```

// Each module uses only those above it.
mod limits;

mod memory;

mod cpu;

mod grid;

mod error;

mod board;

mod rules;

mod search;

mod sight;

mod map;

mod query;

pub mod ffi;

pub use board::{EdgeEdit, LinkEdit, Unit, UnitId, WallEdit, Weapon};
pub use error::Error;
pub use grid::{Area, Cell, Grid, Metric};
pub use map::{Map, Preparation};
pub use query::{
    Answer, ApproachOptions, Entry, FieldOptions, Kernel, Kernels, Mover, Outcome, PathOptions, Searcher,
    SightOptions, Summary, Target, Targets, ThreatOptions, Visit,
};
pub use rules::{AreaShape, Corners, Crossing, Heuristic, OverlayCell, Profile, Reason, Risks};
