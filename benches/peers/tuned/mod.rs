//! The tuned heap search, as a game would write it for its own rules: flat arrays in which the rules and the
//! units are already drawn, stamped labels, a binary heap of packed integers, and no allocation.
//!
//! A rule about single steps belongs in `ground`, and one about a whole move in the search that it changes.

mod combat;
mod exhaustion;
mod field;
mod frontier;
mod ground;
mod moves;
mod risk;
mod route;
mod sealed;
mod storeys;
mod uniform;

pub use exhaustion::Exhausting;
pub use field::FieldTo;
pub use frontier::Frontier;
pub use ground::{Ground, HEX_WAYS, WAYS};
pub use moves::{CratePath, Mover, PathTo, RangeOf, search};
pub use risk::{Risks, Safest};
pub use route::RouteTo;
pub use sealed::{Flooding, Labelled};
pub use storeys::Storeys;
pub use uniform::{DIAGONAL, LongPath, STRAIGHT, Uniform};
