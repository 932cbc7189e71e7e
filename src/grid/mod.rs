//! Geometry: cells, areas, neighbours, distances and lines.

mod cell;
mod layout;
mod line;
mod planes;
mod shapes;

pub use cell::{Area, Block, Cell, Pos};
pub use layout::{Direction, Grid, Layout};
pub use line::{Obstacles, line_is_clear};
pub use planes::Planes;
