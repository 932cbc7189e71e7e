//! The fuzzer's driver on seeded input.

use crate::calls::{Reached, play};
use std::panic::{AssertUnwindSafe, catch_unwind};
use tilemarch::ffi::*;

const SEQUENCES: u64 = 800;

/// One bit for each constant from `first` to `last`.
fn all(first: u32, last: u32) -> u32 {
    (first..=last).map(|constant| 1 << constant).sum()
}

/// Set `SEQUENCE` to the number of one that failed, to play it alone.
#[test]
fn hostile_sequences_of_calls_break_nothing_and_reach_everything() {
    let chosen = std::env::var("SEQUENCE").ok().map(|seed| seed.parse().expect("SEQUENCE is a number"));
    let mut reached = Reached::default();
    for seed in chosen.map_or(0..SEQUENCES, |seed: u64| seed..seed + 1) {
        let mut bytes = [0; 2000];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let played = catch_unwind(AssertUnwindSafe(|| play(&bytes, &mut reached)));
        assert!(played.is_ok(), "run this test with SEQUENCE={seed} SHOW_CALLS=1 to see the calls");
    }
    if chosen.is_none() {
        let statuses = all(0, TILEMARCH_ERROR_NEWER_DATA as u32)
            & !(1 << TILEMARCH_ERROR_BUSY | 1 << TILEMARCH_ERROR_INTERNAL);
        assert_eq!(reached.statuses, statuses, "{reached:x?}");
        assert_eq!(reached.queries, all(0, TILEMARCH_QUERY_COVER), "{reached:x?}");
        assert_eq!(reached.outcomes, all(TILEMARCH_OUTCOME_FOUND, TILEMARCH_OUTCOME_STALE), "{reached:x?}");
        assert_eq!(reached.kernels, all(0, TILEMARCH_KERNEL_SWEEP), "{reached:x?}");
    }
}
