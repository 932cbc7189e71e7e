//! Tries to break the C ABI: hostile calls, races, scarce memory, and the far side of every limit.
//! `cargo xtask harden` runs these tests again under AddressSanitizer and ThreadSanitizer.

mod allocations;
mod battles;
mod calls;
mod handle_model;
mod limits;
mod out_of_memory;
mod overflow;
mod races;
mod saving;
mod sequences;
mod support;
mod wrap_around;
