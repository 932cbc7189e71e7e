//! libFuzzer over sequences of calls, under AddressSanitizer. The corpus in `fuzz/corpus` grows from run to run.

use crate::{host, install};
use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const CARGO_FUZZ: &str = "cargo-fuzz@0.13.2";

pub fn run(sh: &Shell, seconds: u32) -> Result<()> {
    // Without the symbolizer, a report has addresses in place of lines.
    install::debian(sh, &[("c++", "g++"), ("llvm-symbolizer", "llvm")])?;
    let tools = install::once("cargo-fuzz", CARGO_FUZZ, |root| {
        Ok(cmd!(sh, "cargo install --quiet --locked --debug --root {root} {CARGO_FUZZ}").run()?)
    })?;
    let (fuzz, target) = (tools.join("bin/cargo-fuzz"), host::target().join("fuzz"));
    // Short inputs only set a map up, so the length is not left to grow slowly.
    let limits = [&format!("-max_total_time={seconds}"), "-timeout=20", "-max_len=1500", "-len_control=0"];
    // Bytes pick values from tables, so tracing comparisons would cost time and teach the fuzzer nothing.
    let build = ["--debug-assertions", "--no-trace-compares"];
    cmd!(sh, "{fuzz} run {build...} --target-dir {target} calls -- {limits...} -print_final_stats=1")
        .envs([host::UNSTABLE])
        .run()
        .context("the fuzzer failed; with SHOW_CALLS=1, replaying its artifact prints the calls")
}
