//! Geometry: cells, areas, neighbours, distances and lines.

mod cell;
mod floors;
mod layout;
mod line;
mod marks;
mod metric;
mod planes;
mod rows;
mod shapes;

pub use cell::{Area, Block, Cell, Pos};
pub use layout::{Bearing, Direction, Grid, Layout};
pub use line::{Gate, Line, Obstacles, line_is_clear};
pub use marks::{Marks, ones};
pub use metric::Metric;
pub use planes::Planes;
pub use rows::Rows;
pub(crate) use rows::by_neighbours;
