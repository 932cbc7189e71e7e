//! The tuned heap search, as a game would write it for its own rules: flat arrays in which the rules and the
//! units are already drawn, stamped labels, a binary heap of packed integers, and no allocation.
//!
//! A rule about single steps belongs in `ground`, and one about a whole move in the search that it changes.

mod combat;
mod exhaustion;
mod frontier;
mod ground;
mod moves;
mod risk;
mod route;
mod uniform;

pub use exhaustion::Exhausting;
pub use frontier::Frontier;
pub use ground::{Ground, HEX_WAYS};
pub use moves::{CratePath, Mover, PathTo, RangeOf, search};
pub use risk::{Risks, Safest};
pub use route::RouteTo;
pub use uniform::{DIAGONAL, LongPath, STRAIGHT, Uniform};
