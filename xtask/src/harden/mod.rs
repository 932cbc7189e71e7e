//! The checks that are too slow for `cargo xtask test`: valgrind, sanitizers, Mono's full AOT and the fuzzer.

mod full_aot;
mod fuzz;
mod sanitizers;
mod valgrind;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

const SHORT_FUZZ_SECONDS: u32 = 60;

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "cargo xtask harden needs Linux, for its sanitizers and valgrind");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => ["valgrind", "address", "thread", "aot", "fuzz"]
            .iter()
            .try_for_each(|&check| run(sh, &[check.into()])),
        ["valgrind"] => valgrind::run(sh).context("the C clients failed under valgrind"),
        ["address"] => sanitizers::address(sh).context("the tests failed under AddressSanitizer"),
        ["thread"] => sanitizers::thread(sh).context("the races failed under ThreadSanitizer"),
        ["aot"] => full_aot::run(sh).context("the sample failed under Mono's full AOT"),
        ["fuzz"] => fuzz::run(sh, SHORT_FUZZ_SECONDS),
        ["fuzz", seconds] => {
            let seconds = seconds.parse().ok().filter(|&seconds| seconds > 0);
            fuzz::run(sh, seconds.context("fuzz needs a whole number of seconds, 1 or more")?)
        }
        _ => bail!("usage: cargo xtask harden [valgrind | address | thread | aot | fuzz [SECONDS]]"),
    }
}
