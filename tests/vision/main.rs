//! Reach, sight and cover on boards too large for the slow model, and the facts that they add to a map.

mod dice;
mod effort;
mod facts;
mod kernels;
mod refusals;
