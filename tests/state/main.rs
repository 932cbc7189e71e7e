//! The map as the one place where a game keeps its board: getters, absent units, the hash, saving and undo.

mod absent;
mod dice;
mod edges;
mod format;
mod getters;
mod properties;
