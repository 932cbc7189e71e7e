//! What the hardening tests share with the fuzz target.
#![allow(dead_code, reason = "each program that includes this uses a part of it")]

pub mod abi;
pub mod meter;
pub mod snapshot;

use abi::{Map, Searcher, area};
use std::sync::Once;
use tilemarch::ffi::*;

/// The function that `call!` calls for an export. The benchmarks may look in another build.
macro_rules! locate {
    ($export:ident, $linked:expr) => {
        std::hint::black_box($linked)
    };
}

pub(crate) use locate;

/// The handle tables keep their memory for good, by design. This grows them past what all tests need at
/// once, so that a meter sees only what belongs to a map or a searcher.
pub fn reserve_handles() {
    static RESERVED: Once = Once::new();
    RESERVED.call_once(|| {
        let pair = |_| (Map::new(TILEMARCH_GRID_SQUARE4, area(0, 0, 1, 1)).unwrap(), Searcher::new(0, 0));
        drop((0..1000).map(pair).collect::<Vec<_>>());
    });
}

/// Mends the length and the two checksums of a saved map that has been changed.
pub fn reseal(saved: &mut [u8]) {
    let len = saved.len();
    saved[12..16].copy_from_slice(&(len as u32).to_le_bytes());
    for end in [16, len - 4] {
        let checksum = crc32fast::hash(&saved[..end]);
        saved[end..end + 4].copy_from_slice(&checksum.to_le_bytes());
    }
}
