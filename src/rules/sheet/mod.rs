//! One query's steps for a whole window at once: as masks where they are simple, and else as planes of costs.
//! A searcher keeps the last few, since a game asks many questions between edits.

mod chart;
mod crowd;
mod mask;
mod masks;
mod reduced;
mod shelf;
mod stairway;
mod zoned;

pub use chart::{Chart, Line, NO_LEVEL};
pub use crowd::Crowd;
pub use mask::{Extent, Mask};
pub use masks::{Column, Sheet};
pub use reduced::Extras;
pub use shelf::{Shelf, Shelves};
pub use stairway::{Flight, Stairway};
