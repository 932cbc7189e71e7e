//! What both benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part of it")]

#[path = "../../tests/hardening/support/abi.rs"]
pub mod abi;
pub mod board;
pub mod build;
pub mod duel;
#[path = "../../tests/hardening/support/meter.rs"]
pub mod meter;
pub mod peer;
pub mod timing;

pub(crate) use build::locate;

/// The arguments after `--`, or none at all under `cargo test --benches`, whose build is not worth timing.
pub fn arguments() -> Option<impl Iterator<Item = String>> {
    if cfg!(debug_assertions) {
        eprintln!("this benchmark runs only under `cargo bench`");
        return None;
    }
    Some(std::env::args().skip(1).filter(|argument| argument != "--bench"))
}

/// Whether a name is the pattern, or begins as one that ends in `*` does.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |beginning| name.starts_with(beginning))
}
