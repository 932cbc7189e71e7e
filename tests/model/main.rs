//! Holds the library, through its C ABI, to a slow model of the rules and to the case files.
//!
//! `TILEMARCH_CASES=10` runs ten times as many random boards, and `0.1` a tenth.
//! `TILEMARCH_SEED=N` runs only the board that a failure named.

#[path = "../../examples/answer/case/mod.rs"]
mod case;
#[path = "../../examples/answer/json.rs"]
mod json;
#[path = "../../examples/answer/replay.rs"]
mod replay;
#[path = "../support/mod.rs"]
mod support;

mod dice;
mod judge;
mod report;
mod slow;

mod case_format;
mod cases;
mod edits;
mod effort;
mod floors;
mod ground;
mod heuristics;
mod journeys;
mod kernels;
mod laws;
mod queries;
mod refusals;
mod shadows;
mod sight_laws;
mod tactics;
mod waves;
mod what_ifs;
mod worked;
